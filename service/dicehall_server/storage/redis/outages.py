"""Each shard's record of the times at which no replica with timers could write it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from dicehall_server.errors import Damaged
from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.errors import StoreError
from dicehall_server.storage.redis.games import Snapshot
from dicehall_server.storage.redis.keys import SHARDS, Keys, ShardKeys
from dicehall_server.storage.redis.servers import Servers, Share

Span = tuple[int, int]  # A start and an end.

_OUTAGE_MS = 2000  # A shorter gap between notes may only be a busy moment.
_SHORT_OUTAGE_MS = 700  # But a process that was cut off knows better, unless another has noted.
_LATEST = 32


class Note(NamedTuple):
    latest_outage: Span | None
    put_back_ms: int  # How far Redis's clock has been put back since the last note.


class OutageRecord:
    def __init__(self, servers: Servers, keys: Keys, *, has_timers: bool) -> None:
        self._servers = servers
        self._keys = keys
        self._has_timers = has_timers
        self._cut_off_from = set(keys.shards)  # At its start, and after a note has failed.
        # The shards that can be out only together. A Cluster's nodes fail one at a time.
        is_cluster = servers.url.layout == "cluster"
        self.groups = [[shard] for shard in keys.shards] if is_cluster else [keys.shards]

    async def keep_alive(self, group: Sequence[ShardKeys]) -> Note:
        """Notes that these shards can be written."""
        shares = [Share(s, (s.alive, s.outages, s.older_outages, s.due)) for s in group]
        args = _OUTAGE_MS, min(map(self._patience_ms, group)), _LATEST
        try:
            replies = await self._servers.run_on_each(scripts.KEEP_ALIVE, shares, args)
        except StoreError:
            self._cut_off_from.update(group)
            raise
        self._cut_off_from.difference_update(group)
        latest = (span for outages, _ in replies for span in _spans(outages)[-1:])
        return Note(max(latest, default=None), max(put_back_ms for _, put_back_ms in replies))

    async def latest(
        self, game_id: str, snapshot: Snapshot, after_ms: int, due_ms: int | None
    ) -> list[Span]:
        """The outages that ended after that time, oldest first, for a game that is due then."""
        now_ms, spans = snapshot.now_ms, _spans(snapshot.outages)
        found = []
        if spans and spans[-1][1] > after_ms:
            # One that ends in the future comes from a clock that was wrong.
            found = [span for span in spans if after_ms < span[1] <= now_ms]
        # A call can come before an outage is recorded. If we have timers, it ends that outage.
        start_ms = self._has_timers and self._out_since(game_id, snapshot, due_ms)
        if start_ms and await self._will_be_on_record(self._keys.of(game_id), start_ms):
            found.append((start_ms, now_ms))
        return found

    async def older(self, game_id: str, snapshot: Snapshot, after_ms: int) -> Sequence[Span]:
        """Those that came before the `latest`. Few games wait so long for a move."""
        spans, shard = _spans(snapshot.outages), self._keys.of(game_id)
        if len(spans) < _LATEST or spans[0][1] <= after_ms:
            return ()
        keys = [shard.older_outages]
        older = _spans.__wrapped__(
            await self._servers.run(scripts.OLDER_OUTAGES, shard, keys, [after_ms])
        )
        return [span for span in older if span[1] <= min(spans[0][0], snapshot.now_ms)]

    def _out_since(self, game_id: str, snapshot: Snapshot, due_ms: int | None) -> int | None:
        """This is `outage_start` of keep_alive.lua."""
        now_ms = snapshot.now_ms
        for alive_ms, lapses_ms in _spans(snapshot.alive):
            if self._cut_off_from:
                lapses_ms = min(lapses_ms, alive_ms + self._patience_ms(self._keys.of(game_id)))
            return alive_ms if now_ms >= lapses_ms else None
        return due_ms - 1 if due_ms and now_ms >= due_ms + _OUTAGE_MS else None

    async def _will_be_on_record(self, shard: ShardKeys, start_ms: int) -> bool:
        """A short outage is recorded only if our note is the first, so make that note now."""
        if shard in self._cut_off_from:
            with suppress(StoreError, Damaged):  # Then the outage goes on.
                outage = (await self.keep_alive([shard])).latest_outage
                return outage is not None and outage[1] > start_ms
        return True

    def _patience_ms(self, shard: ShardKeys) -> int:
        return _SHORT_OUTAGE_MS if shard in self._cut_off_from else _OUTAGE_MS


@lru_cache(4 * SHARDS)
def _spans(stored: bytes) -> tuple[Span, ...]:
    return tuple((int(start), int(end)) for start, end in re.findall(rb"(\d+) (\d+)", stored))
