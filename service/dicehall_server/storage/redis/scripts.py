"""The Lua scripts in lua/. A line such as `-- include writes.lua` stands for that file."""

import hashlib
import re
from importlib.resources import files

_INCLUDE = re.compile(r"^-- include (\S+)$", re.MULTILINE)


def _read(file_name: str) -> str:
    return (files(__package__) / "lua" / file_name).read_text(encoding="utf-8")


class Script:
    def __init__(self, name: str) -> None:
        self.source = _INCLUDE.sub(lambda line: _read(line[1]), _read(f"{name}.lua")).encode()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


BARRIER = Script("barrier")
BLANK_NOTICES = Script("blank_notices")
CLAIM = Script("claim")
COMMIT = Script("commit")
COUNT_GAMES = Script("count_games")
DELETE = Script("delete")
DROP_INDEXES = Script("drop_indexes")
FEED_ID = Script("feed_id")
HEADER = Script("header")
KEEP_ALIVE = Script("keep_alive")
LIST = Script("list")
LIST_DUE = Script("list_due")
LOAD = Script("load")
OLDER_OUTAGES = Script("older_outages")
OLDEST_DUE = Script("oldest_due")
POSTPONE = Script("postpone")
PRESENCE = Script("presence")
PRESENCE_AT_TIMEOUT = Script("presence_at_timeout")
PROBE = Script("probe")
READ_FEED = Script("read_feed")
RELEASE = Script("release")
RESCHEDULE = Script("reschedule")
SEARCH_FEED = Script("search_feed")
SET_ATTENDANCE = Script("set_attendance")
SIGNAL = Script("signal")
TRIM_FEED = Script("trim_feed")
WEBHOOK_CLAIM = Script("webhook_claim")
WEBHOOK_ENQUEUE = Script("webhook_enqueue")
WEBHOOK_RETRY = Script("webhook_retry")
WEBHOOK_SETTLE = Script("webhook_settle")
WEBHOOK_STATUS = Script("webhook_status")
