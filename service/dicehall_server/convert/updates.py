"""The messages that every move causes, serialized once for all who are sent them.

Protobuf reads fields that are laid end to end as one message, so these are joined from pieces.
"""

from collections.abc import Sequence
from functools import lru_cache

from google.protobuf.message import Message

from dicehall import v1
from dicehall_server.convert import to_proto
from dicehall_server.domain.model import Event, Game


class Serialized:
    """Stands for a message of that type, wherever a response is sent."""

    __slots__ = ("binary", "json", "type")

    def __init__(self, message_type: type[Message], binary: bytes) -> None:
        self.type = message_type
        self.binary = binary
        self.json = b""  # The first stream that needs it leaves it here for the others.

    def SerializeToString(self) -> bytes:  # noqa: N802
        return self.binary


Response = Message | Serialized


def embedded(number: int, message: bytes) -> bytes:
    """A serialized message as a field of another. Setting the field would parse all of it first."""
    return field_header(number, len(message)) + message


@lru_cache(8192)
def field_header(number: int, size: int) -> bytes:
    header = [number << 3 | 2]  # This holds for numbers below 16.
    while size > 0x7F:
        header.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes((*header, size))


class Update:
    """A game and the events that led to it, for an `Act`'s caller and for the game's watchers."""

    __slots__ = ("_events", "_game", "_labels", "_time")

    def __init__(
        self, game: Game, events: Sequence[Event], now_ms: int, *, stored: bool = True
    ) -> None:
        message = v1.WatchGameResponse()
        to_proto.events_to_proto(game, events, message.events)
        self._events = message.SerializeToString()
        self._game = to_proto.serialize_game(game, stored=stored)
        self._labels = game.table.labels
        self._time = to_proto.serialize_time(now_ms)

    def for_watchers(self, *, labels: bool) -> Serialized:
        time = embedded(v1.WatchGameResponse.SERVER_TIME_FIELD_NUMBER, self._time)
        return Serialized(v1.WatchGameResponse, self._game_and_events(labels) + time)

    def for_actor(self, *, labels: bool, replayed: bool) -> Serialized:
        time = embedded(v1.ActResponse.SERVER_TIME_FIELD_NUMBER, self._time)
        mark = _REPLAYED if replayed else b""
        return Serialized(v1.ActResponse, self._game_and_events(labels) + mark + time)

    def _game_and_events(self, with_labels: bool) -> bytes:
        """Both responses have the same numbers for these two fields."""
        game = self._game
        if with_labels and self._labels:
            game += v1.Game(labels=self._labels).SerializeToString()
        return embedded(v1.ActResponse.GAME_FIELD_NUMBER, game) + self._events


_REPLAYED = v1.ActResponse(replayed=True).SerializeToString()
