"""The Lua scripts in lua/."""

import hashlib
from importlib.resources import files


class Script:
    def __init__(self, name: str) -> None:
        self.source = (files(__package__) / "lua" / f"{name}.lua").read_bytes()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


BARRIER = Script("barrier")
CLAIM = Script("claim")
COMMIT = Script("commit")
DELETE = Script("delete")
FEED_ID = Script("feed_id")
HEADER = Script("header")
LIST = Script("list")
LOAD = Script("load")
POSTPONE = Script("postpone")
PROBE = Script("probe")
READ_FEED = Script("read_feed")
TRIM_FEED = Script("trim_feed")
