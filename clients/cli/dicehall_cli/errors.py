"""The error that ends a command with one line of advice."""


class Failure(Exception):
    """Its text is one line that says what went wrong and what to do."""
