"""Builds the writes, each with what makes it safe to repeat."""

import gzip
import secrets
import uuid
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, TypedDict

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
    """Who supplies the dice: "server" or "caller"."""
    bot_delay: float | timedelta | None
    turn_timeout: float | timedelta | None
    """A person's time for a roll and its moves. The next three options need it."""
    on_timeout: str | v1.OnTimeout.ValueType | None
    """Either "auto_play" or "forfeit"."""
    max_timeouts: int | None
    """After this many timeouts in a row, the player is out. 0 is no limit."""
    replace_with: str | v1.BotLevel.ValueType | None
    """The level of the bot that takes the seat of a player who is out."""
    start_delay: float | timedelta | None
    """No clock starts and no bot plays until this long after creation."""
    idle_timeout: float | timedelta | None
    """A game with no clock is abandoned after this long without an event. 0 is never."""
    announce_turns: bool | None
    """Tell the feed each time the turn comes to a person."""


class TableOptions(ImportOptions, total=False):
    """What a game can be created with: all that an import takes, and a position."""

    start: v1.Position | None


def create_game(rules: v1.Rules, table: TableOptions) -> v1.CreateGameRequest:
    fields = _table_fields(table, TableOptions.__optional_keys__)
    return build(v1.CreateGameRequest, rules=rules, start=table.get("start"), **fields)


def import_game(content: bytes, validate_only: bool, table: ImportOptions) -> v1.ImportGameRequest:
    fields = _table_fields(table, ImportOptions.__optional_keys__)
    request = build(v1.ImportGameRequest, content=content, validate_only=validate_only, **fields)
    if request.ByteSize() > _LARGEST_MESSAGE and not content.startswith(b"\x1f\x8b"):
        request.content = gzip.compress(content, 6, mtime=0)  # No time, so a repeat is the same.
    if request.ByteSize() > _LARGEST_MESSAGE:
        raise InvalidRequest("content does not fit in a message of 4 MiB, even gzipped")
    return request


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
        "settings": _settings(table),
        "seats": list(map(seat, seats)),
        "labels": table.get("labels"),
    }


def _settings(table: ImportOptions) -> v1.Settings | None:
    """None if no setting is given, so that an import keeps the file's."""
    fields = {
        "dice_mode": enum("dice_mode", v1.DiceMode.DESCRIPTOR, table.get("dice_mode")),
        "clock": _clock(table),
        "bot_delay": duration("bot_delay", table.get("bot_delay")),
        "start_delay": duration("start_delay", table.get("start_delay")),
        "idle_timeout": duration("idle_timeout", table.get("idle_timeout")),
        "announce_turns": table.get("announce_turns"),
    }
    given = any(value is not None for value in fields.values())
    return build(v1.Settings, **fields) if given else None


def _clock(table: ImportOptions) -> v1.TurnClock | None:
    fields = {
        "on_timeout": enum("on_timeout", v1.OnTimeout.DESCRIPTOR, table.get("on_timeout")),
        "max_timeouts": table.get("max_timeouts"),
        "replace_with": enum("replace_with", v1.BotLevel.DESCRIPTOR, table.get("replace_with")),
    }
    turn_timeout = duration("turn_timeout", table.get("turn_timeout"))
    if turn_timeout is not None:
        return build(v1.TurnClock, turn_timeout=turn_timeout, **fields)
    if given := [name for name, value in fields.items() if value is not None]:
        raise InvalidRequest(f"{given[0]} means nothing without turn_timeout")
    return None
