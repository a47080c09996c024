"""Builds the writes, each with what makes it safe to repeat."""

import gzip
import secrets
import uuid
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, TypedDict

from google.protobuf.duration_pb2 import Duration
from google.protobuf.field_mask_pb2 import FieldMask

from dicehall import v1
from dicehall._errors import InvalidRequest
from dicehall._fields import build, duration, enum

_LARGEST_MESSAGE = 4 * 2**20


class ImportOptions(TypedDict, total=False):
    """What any new game can be given. None is the same as leaving it out."""

    seats: Sequence[v1.Seat | str] | None
    """One for each player. A string is a person's `player_id`."""
    labels: Mapping[str, str] | None
    game_id: str | None
    request_id: str | None
    dice_mode: str | v1.DiceMode.ValueType | None
    """Who supplies the dice: "server", "caller", or "scripted" for a `dice_script`."""
    bot_delay: float | timedelta | None
    turn_timeout: float | timedelta | None
    """A person's time for a roll and its moves. The next six options need it."""
    on_timeout: str | v1.OnTimeout.ValueType | None
    """One of "auto_play", "forfeit" and "skip"."""
    max_timeouts: int | None
    """After this many timeouts in a row, the player is out. 0 is no limit."""
    replace_with: str | v1.BotLevel.ValueType | None
    """The level of the bot that takes the seat of a player who is out."""
    count_whole_game: bool | None
    """Makes `max_timeouts` a number of lives: the player's own actions never reset the count."""
    bank: float | timedelta | None
    """Each seat's reserve for the whole game, which pays for time beyond `turn_timeout`."""
    allow_return: bool | None
    """A player may take the seat back from the `replace_with` bot."""
    start_delay: float | timedelta | None
    """No clock starts and no bot plays until this long after creation."""
    idle_timeout: float | timedelta | None
    """A game with no clock is abandoned after this long without an event. 0 is never."""
    announce_turns: bool | None
    """Tell the feed each time the turn comes to a person."""
    auto_move: bool | None
    """The service plays a person's move when there is no real choice."""
    time_limit: float | timedelta | None
    """Under `points`, the game ends this long after it starts. It needs a `turn_timeout`."""
    wait: float | timedelta | None
    """The game starts when every person is ready, and waits at most this long for that."""
    if_missing: str | v1.IfMissing.ValueType | None
    """What happens when `wait` runs out: "call_off", "bot" or "forfeit"."""
    announce_seats: bool | None
    """Tell the feed when the game starts, and when a seat is joined, left or handed over."""
    allow_rematch: bool | None
    """Once the game has ended, a seat's token may ask for another."""


class TableOptions(ImportOptions, total=False):
    """What a game can be created with: all that an import takes, a position and a script."""

    start: v1.Position | None
    dice_script: Sequence[int] | None
    """Every die, in order and then round again. Only `dicehall sandbox` accepts it."""


def create_game(rules: v1.Rules, table: TableOptions) -> v1.CreateGameRequest:
    fields = _table_fields(table, TableOptions.__optional_keys__)
    clock = _given(v1.TurnClock, table)
    if "turn_timeout" not in clock:
        if needless := [name for name, value in clock.items() if value is not False]:
            raise InvalidRequest(f"{needless[0]} means nothing without turn_timeout")
        clock = {}
    wait = _wait(table)
    if wait and "timeout" not in wait:
        raise InvalidRequest("if_missing means nothing without wait")
    chosen = _given(v1.Settings, table)
    if (script := table.get("dice_script")) is not None:
        chosen.setdefault("dice_mode", v1.DICE_MODE_SCRIPTED)
    fields |= {"start": table.get("start"), "dice_script": script}
    return build(
        v1.CreateGameRequest, rules=rules, settings=_settings(chosen, clock, wait), **fields
    )


def import_game(content: bytes, table: ImportOptions, **flags: bool) -> v1.ImportGameRequest:
    fields = _table_fields(table, ImportOptions.__optional_keys__) | _changed_settings(table)
    request = build(v1.ImportGameRequest, content=content, **flags, **fields)
    if request.ByteSize() > _LARGEST_MESSAGE and not content.startswith(b"\x1f\x8b"):
        request.content = gzip.compress(content, 6, mtime=0)  # No time, so a repeat is the same.
    if request.ByteSize() > _LARGEST_MESSAGE:
        raise InvalidRequest("content does not fit in a message of 4 MiB, even gzipped")
    return request


def ludo_points(
    points: bool | Mapping[str, int] | v1.LudoPoints | None, **numbers: int | None
) -> v1.LudoPoints | None:
    """The numbers that are given override those in `points`."""
    given = {name: number for name, number in numbers.items() if number is not None}
    if points is False and given:
        raise InvalidRequest(f"{min(given)} means nothing with points=False")
    if points is None or isinstance(points, bool):
        return build(v1.LudoPoints, **given) if points or given else None
    if isinstance(points, v1.LudoPoints):
        points = {field.name: number for field, number in points.ListFields()}
    if not isinstance(points, Mapping):
        raise InvalidRequest(f"points must be True, a dict or a v1.LudoPoints, not {points!r}")
    return build(v1.LudoPoints, **{**points, **given})


def seat(value: v1.Seat | str) -> v1.Seat:
    return build(v1.Seat, player_id=value) if isinstance(value, str) else value


def act(actions: Sequence[v1.Action], request_id: str | None, **fields: object) -> v1.ActRequest:
    # A oneof would silently keep just one of them.
    actors = [name for name in ("seat", "player_id", "on_turn") if fields[name] is not None]
    if len(actors) > 1:
        raise InvalidRequest(f"Say who acts in one way only, not with {' and '.join(actors)}")
    request = build(
        v1.ActRequest, actions=actions, request_id=request_id or new_request_id(), **fields
    )
    for action in request.actions:  # Copies of the caller's.
        if action.HasField("roll") and not action.roll.dice and not action.roll.entropy:
            action.roll.entropy = secrets.token_urlsafe(16)
    return request


def new_request_id() -> str:
    return uuid.uuid4().hex


def _table_fields(table: ImportOptions, known: frozenset[str]) -> dict[str, Any]:
    if unknown := table.keys() - known:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    seats = table.get("seats") or ()
    if isinstance(seats, str):
        raise InvalidRequest("seats must be a list with one entry for each player, not a string")
    return {
        "request_id": table.get("request_id") or new_request_id(),
        "game_id": table.get("game_id"),
        "seats": list(map(seat, seats)),
        "labels": table.get("labels"),
    }


def _changed_settings(table: ImportOptions) -> dict[str, Any]:
    """The fields of an import that change the settings given, and keep the file's others."""
    fields, clock, wait = _given(v1.Settings, table), _given(v1.TurnClock, table), _wait(table)
    paths = [*fields, *(f"clock.{name}" for name in clock), *(f"wait.{name}" for name in wait)]
    # A setting that is in the mask and has no value is taken away.
    if fields.get("time_limit") == Duration():
        del fields["time_limit"]
    if clock.get("turn_timeout") == Duration():
        del clock["turn_timeout"]
        paths.append("clock")
    if wait.get("timeout") == Duration():
        del wait["timeout"]
        paths.append("wait")
    if not paths:
        return {}
    return {"settings": _settings(fields, clock, wait), "settings_mask": FieldMask(paths=paths)}


def _wait(table: ImportOptions) -> dict[str, Any]:
    timeout = duration("wait", table.get("wait"))
    return _given(v1.Wait, table) | ({} if timeout is None else {"timeout": timeout})


def _settings(
    fields: dict[str, Any], clock: dict[str, Any], wait: dict[str, Any]
) -> v1.Settings | None:
    if wait:
        fields = fields | {"wait": build(v1.Wait, **wait)}
    if clock:
        fields = fields | {"clock": build(v1.TurnClock, **clock)}
    return build(v1.Settings, **fields) if fields else None


def _given(kind: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are named after a field of that message, as protobuf takes them."""
    fields = {}
    for name, field in kind.DESCRIPTOR.fields_by_name.items():
        # The option `wait` is only that message's timeout.
        if (value := options.get(name)) is None or name == "wait":
            continue
        if field.enum_type:
            value = enum(name, field.enum_type, value)
        elif field.message_type is Duration.DESCRIPTOR:
            value = duration(name, value)
        fields[name] = value
    return fields
