"""The messages that every move causes, serialized once for all who are sent them.

Protobuf reads fields that are laid end to end as one message, so these are joined from pieces.
"""

from collections.abc import Sequence
from functools import lru_cache

from google.protobuf.message import Message

from dicehall import v1
from dicehall_server.convert import json_form, to_proto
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


def as_json(response: Response) -> bytes:
    if not isinstance(response, Serialized):
        return json_form.to_json(type(response), response.SerializeToString())
    if not response.json:
        response.json = json_form.to_json(response.type, response.binary)
    return response.json


def embedded(number: int, message: bytes) -> bytes:
    """A serialized message as a field of another. Setting the field would parse all of it first."""
    return _field_header(number, len(message)) + message


def multiplex_reply(tag: int, done: bool, field: str, response: Response | None) -> bytes:
    """A `MultiplexResponse` with this one reply. Join several to send them as one."""
    head, body = _tag_and_done(tag, done), b""
    if response is not None:
        body = response.SerializeToString()
        head += _field_header(_REPLY_FIELDS[field].number, len(body))
    return _field_header(_REPLIES, len(head) + len(body)) + head + body


def multiplex_reply_as_json(tag: int, done: bool, field: str, response: Response | None) -> bytes:
    """A `MultiplexReply`."""
    if response is None:
        return json_form.to_json(v1.MultiplexReply, _tag_and_done(tag, done))
    return b"%b%b}" % (_json_head(tag, done, field), as_json(response))


class Update:
    """A game and the events that led to it, for an `Act`'s caller and for the game's watchers."""

    __slots__ = ("_events", "_for_watchers", "_game", "_play", "_time", "table")

    def __init__(
        self, game: Game, events: Sequence[Event], now_ms: int, *, stored: bool = True
    ) -> None:
        message = v1.WatchGameResponse()
        to_proto.events_to_proto(game, events, message.events)
        self.table = to_proto.serialize_table(game, stored=stored)  # Most moves leave it alone.
        self._play = to_proto.serialize_play(game)
        self._events = message.SerializeToString()
        self._time = to_proto.serialize_time(now_ms)
        self._game = game
        self._for_watchers: dict[tuple[bool, bool], Serialized] = {}

    def for_watchers(self, *, labels: bool, compact: bool = False) -> Serialized:
        """A `compact` one has only the game's state and its `update_time`."""
        if (message := self._for_watchers.get((labels, compact))) is None:
            game = self._play if compact else self._whole_game(labels)
            binary = embedded(_GAME, game) + self._events + embedded(_WATCH_TIME, self._time)
            message = self._for_watchers[labels, compact] = Serialized(v1.WatchGameResponse, binary)
        return message

    def for_actor(self, *, labels: bool, replayed: bool) -> Serialized:
        """Both responses have the same numbers for the game and the events."""
        game = embedded(_GAME, self._whole_game(labels))
        rest = brief_act_response(replayed).binary + embedded(_ACT_TIME, self._time)
        return Serialized(v1.ActResponse, game + self._events + rest)

    def _whole_game(self, with_labels: bool) -> bytes:
        game, labels = self.table + self._play, self._game.table.labels
        if with_labels and labels:
            game += v1.Game(labels=labels).SerializeToString()
        return game


@lru_cache(2)
def brief_act_response(replayed: bool) -> Serialized:
    return Serialized(v1.ActResponse, v1.ActResponse(replayed=replayed).SerializeToString())


_GAME = v1.WatchGameResponse.GAME_FIELD_NUMBER
_WATCH_TIME = v1.WatchGameResponse.SERVER_TIME_FIELD_NUMBER
_ACT_TIME = v1.ActResponse.SERVER_TIME_FIELD_NUMBER
_REPLIES = v1.MultiplexResponse.REPLIES_FIELD_NUMBER
_REPLY_FIELDS = dict(v1.MultiplexReply.DESCRIPTOR.fields_by_name)


@lru_cache(8192)
def _field_header(number: int, size: int) -> bytes:
    return _varint(number << 3 | 2) + _varint(size)


def _varint(number: int) -> bytes:
    return (
        bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)
    )


@lru_cache(4096)  # A watch's tag comes again with each update.
def _tag_and_done(tag: int, done: bool) -> bytes:
    return v1.MultiplexReply(tag=tag, done=done).SerializeToString()


@lru_cache(4096)
def _json_head(tag: int, done: bool, field: str) -> bytes:
    """A reply's JSON up to its response."""
    empty = _tag_and_done(tag, done) + embedded(_REPLY_FIELDS[field].number, b"")
    return json_form.to_json(v1.MultiplexReply, empty).removesuffix(b"{}}")
