"""Loads, commits and deletes games. A write succeeds only on the revision that was loaded."""

import itertools
import os
import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.schedule import Schedule
from dicehall_server.storage.redis.servers import Servers

_SIGNAL = b"signal:"  # Any other message on a game's channel is a revision.
_SIGNAL_MS = 1000


class Snapshot(NamedTuple):
    now_us: int
    revision: bytes  # Empty if there is no such game.
    format: bytes
    record: bytes
    origin: bytes
    events: list[bytes]
    attendance: bytes = b""
    older_receipts: bytes = b""  # Those that could be for the request that was named.
    alive: bytes = b""  # These two are the shard's record of outages.
    outages: bytes = b""
    former: bytes = b""  # The names of the indexes of the players who have lost or left a seat.
    online: bytes = b""  # Who was online at each timeout. Only with events.

    @property
    def now_ms(self) -> int:
        return self.now_us // 1000

    @property
    def former_indexes(self) -> frozenset[str]:
        return frozenset(_index_names(self.former))


class Header(NamedTuple):
    """Enough to delete a game that cannot be read."""

    revision: bytes
    uid: str
    indexes: list[str]


class Commit(NamedTuple):
    format: bytes
    record: bytes
    attendance: bytes
    older_receipt: bytes
    old_version: int | None  # None if `events` is the whole history.
    events: Sequence[bytes]
    due_ms: int | None
    on_a_clock: bool | None = None  # Whether that is a deadline. None at a table with no clock.
    notices: Sequence[Sequence[bytes]] = ()  # The names and values of each one's fields.
    uid: str = ""  # Only in a new game.
    origin: bytes = b""  # Only with the whole history.
    old_indexes: frozenset[str] = frozenset()  # Both are empty when they do not differ.
    indexes: frozenset[str] = frozenset()
    former: frozenset[str] | None = None  # These two are as in `Snapshot`, if they have changed.
    online: bytes = b""


class Games:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self.signature = os.urandom(8)  # Starts every revision that this process writes.
        self.schedule = Schedule(servers, keys)
        self._serials = itertools.count()
        self._servers = servers
        self._keys = keys

    async def load(
        self,
        game_id: str,
        after: int = 0,
        count: int = 0,
        *,
        origin: bool = False,
        fingerprint: bytes = b"",
    ) -> Snapshot:
        """The game, with up to `count` of its events after that version."""
        shard = self._keys.of(game_id)
        keys = shard.game(game_id), shard.events(game_id), shard.alive, shard.outages
        args = after, count, int(origin), _receipts_field(fingerprint)
        return Snapshot(*await self._servers.run(scripts.LOAD, shard, keys, args))

    async def commit(self, game_id: str, loaded: Snapshot, commit: Commit) -> bytes | None:
        """Returns the new revision. The names here are those in commit.lua, in the same order."""
        shard = self._keys.of(game_id)
        # Not the version, which repeats after a failover or a deletion.
        revision = self.signature + next(self._serials).to_bytes(6)
        due_ms = "" if commit.due_ms is None else commit.due_ms
        old_version = "" if commit.old_version is None else commit.old_version
        in_clocks = "" if commit.on_a_clock is None else _sign(commit.on_a_clock)
        keys = [shard.game(game_id), shard.events(game_id), shard.due, shard.clocks]
        args: list[Any] = [game_id, loaded.revision, revision, old_version, commit.format]
        args += [commit.record, commit.attendance, due_ms, in_clocks, loaded.now_us]
        args += [_receipts_field(commit.older_receipt), commit.older_receipt]
        args += _counted(commit.events)
        if commit.notices or commit.indexes or commit.origin or commit.online:  # Few moves do.
            indexes = sorted(commit.old_indexes | commit.indexes)
            signs = [_sign(name in commit.indexes) for name in indexes]
            keys += [shard.feed, *map(shard.index, indexes)]
            args += [*_counted(_more_fields(commit)), *_counted(signs)]
            args += _counted([self._keys.feed_channel, shard.number] if commit.notices else [])
            args += itertools.chain.from_iterable(map(_counted, commit.notices))
        return revision if await self._servers.run(scripts.COMMIT, shard, keys, args) else None

    async def set_attendance(self, game_id: str, revision: bytes, attendance: bytes) -> None:
        shard = self._keys.of(game_id)
        keys, args = [shard.game(game_id)], (revision, attendance)
        await self._servers.run(scripts.SET_ATTENDANCE, shard, keys, args)

    async def note_online(self, game_id: str, seats: Collection[int], lease_ms: int) -> list[int]:
        """Takes the seats that are online in this process, and returns those that are in any."""
        shard, bits = self._keys.of(game_id), sum(1 << seat for seat in seats)
        args = self.signature.hex(), bits, lease_ms, self.signature
        bits = await self._servers.run(scripts.PRESENCE, shard, [shard.presence(game_id)], args)
        return _seats(bits)

    async def presence_at_timeout(self, game_id: str) -> tuple[list[int], bytes]:
        """The seats that are online now, and the game's `online` field."""
        shard = self._keys.of(game_id)
        keys = shard.presence(game_id), shard.game(game_id)
        bits, noted = await self._servers.run(scripts.PRESENCE_AT_TIMEOUT, shard, keys)
        return _seats(bits), noted

    async def send_signal(self, game_id: str, seat: int, code: str) -> bool:
        """Returns False if that seat has sent one too recently."""
        shard, message = self._keys.of(game_id), b"%b%d:%b" % (_SIGNAL, seat, code.encode())
        keys = shard.game(game_id), shard.signalled(game_id, seat)
        return bool(await self._servers.run(scripts.SIGNAL, shard, keys, (message, _SIGNAL_MS)))

    async def header(self, game_id: str) -> Header:
        shard = self._keys.of(game_id)
        keys = [shard.game(game_id)]
        revision, uid, indexes = await self._servers.run(scripts.HEADER, shard, keys)
        return Header(revision, uid.decode(errors="replace"), _index_names(indexes))

    async def delete(self, game_id: str, revision: bytes, indexes: Collection[str]) -> bool:
        shard = self._keys.of(game_id)
        keys = [shard.game(game_id), shard.events(game_id), shard.lease(game_id)]
        keys += [shard.due, shard.clocks, *map(shard.index, indexes)]
        return bool(await self._servers.run(scripts.DELETE, shard, keys, (game_id, revision)))


def read_signal(message: bytes) -> tuple[int, str] | None:
    """The seat and the code, if this message on a game's channel is a signal."""
    if not message.startswith(_SIGNAL):
        return None
    seat, _, code = message.removeprefix(_SIGNAL).partition(b":")
    return int(seat), code.decode()


def _seats(bits: int) -> list[int]:
    return [seat for seat in range(bits.bit_length()) if bits >> seat & 1]


def _index_names(field: bytes) -> list[str]:
    return re.findall(r"[a-z0-9:]+", field.decode(errors="replace"))


def _receipts_field(fingerprint: bytes) -> bytes:
    """Older receipts are spread over 32 fields, so that a move reads and writes only a few."""
    return b"receipts:%d" % (fingerprint[0] % 32) if fingerprint else b""


def _more_fields(commit: Commit) -> list[object]:
    """The names and values of the hash's fields that most commits leave as they are."""
    fields = {
        "uid": commit.uid,
        "origin": commit.origin,
        "indexes": " ".join(commit.indexes),
        "online": commit.online,
    }
    more: list[object] = [each for name, value in fields.items() if value for each in (name, value)]
    return more if commit.former is None else [*more, "former", " ".join(commit.former)]


def _sign(is_member: bool) -> str:
    return "+" if is_member else "-"


def _counted(items: Sequence[object]) -> list[Any]:
    return [len(items), *items]
