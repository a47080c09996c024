"""What can go wrong in the store. The messages are for the log, not for callers."""


class StoreError(Exception):
    pass


class StoreUnavailable(StoreError):
    """No usable answer came. A write may or may not have happened."""


class StoreFull(StoreError):
    """Redis is out of memory, and wrote nothing."""
