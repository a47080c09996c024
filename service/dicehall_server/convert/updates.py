"""The messages that every move causes, serialized once for all who are sent them.

Protobuf reads fields that are laid end to end as one message, so these are joined from pieces.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from google.protobuf.message import Message

from dicehall import v1
from dicehall_server.convert import json_form, moves_as_json, to_proto
from dicehall_server.domain.model import Event, Game


class Serialized:
    """Stands for a message of that type, wherever a response is sent.

    Each form is made when a stream first needs it, and is kept for the others.
    """

    __slots__ = ("_binary", "_json", "_make_binary", "_make_json", "type")

    def __init__(
        self,
        message_type: type[Message],
        make_binary: Callable[[], bytes],
        make_json: Callable[[], bytes | None] | None = None,
    ) -> None:
        self.type = message_type
        self._make_binary = make_binary
        self._make_json = make_json  # A short cut, which may not apply.
        self._binary = self._json = b""

    def SerializeToString(self) -> bytes:  # noqa: N802
        self._binary = self._binary or self._make_binary()
        return self._binary

    def json(self) -> bytes:
        if not self._json:
            made = self._make_json and self._make_json()
            self._json = made or json_form.to_json(self.type, self.SerializeToString())
        return self._json


Response = Message | Serialized


def as_json(response: Response) -> bytes:
    if isinstance(response, Serialized):
        return response.json()
    return json_form.to_json(type(response), response.SerializeToString())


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

    __slots__ = ("_events", "_game", "_now_ms", "_pieces", "table")

    def __init__(
        self, game: Game, events: Sequence[Event], now_ms: int, *, stored: bool = True
    ) -> None:
        self.table = to_proto.serialize_table(game, stored=stored)  # Most moves leave it alone.
        self._game = game
        self._events = events
        self._now_ms = now_ms
        self._pieces: tuple[bytes, bytes, bytes] | None = None

    def for_watchers(self, *, labels: bool, compact: bool = False) -> Serialized:
        """A `compact` one has only the game's state and its `update_time`."""
        make_binary = partial(self._binary, _WATCH_TIME, labels=labels, compact=compact)
        make_json = partial(moves_as_json.compact_update, self._game, self._events, self._now_ms)
        return Serialized(v1.WatchGameResponse, make_binary, make_json if compact else None)

    def for_actor(self, *, labels: bool, replayed: bool) -> Serialized:
        """Both responses have the same numbers for the game and the events."""
        binary = self._binary(_ACT_TIME, labels=labels, compact=False)
        binary += brief_act_response(replayed).SerializeToString()
        return Serialized(v1.ActResponse, lambda: binary)

    def serialize(self) -> tuple[bytes, bytes, bytes]:
        """The game's state, the events and the time. Call it early to do that work in a thread."""
        if self._pieces is None:
            message = v1.WatchGameResponse()
            to_proto.events_to_proto(self._game, self._events, message.events)
            play, time = to_proto.serialize_play(self._game), to_proto.serialize_time(self._now_ms)
            self._pieces = play, message.SerializeToString(), time
        return self._pieces

    def _binary(self, time_field: int, *, labels: bool, compact: bool) -> bytes:
        game, events, time = self.serialize()
        if not compact:
            game = self.table + game
            if labels and self._game.table.labels:
                game += v1.Game(labels=self._game.table.labels).SerializeToString()
        return embedded(_GAME, game) + events + embedded(time_field, time)


@lru_cache(2)
def brief_act_response(replayed: bool) -> Serialized:
    return Serialized(v1.ActResponse, v1.ActResponse(replayed=replayed).SerializeToString)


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
