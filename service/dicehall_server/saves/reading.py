"""Reads a file in Dicehall's format, and holds it to the limits of a request."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum
from typing import Any, TypeGuard, TypeVar

import msgspec

from dicehall_rules import Ending, Position, RulesError
from dicehall_server.errors import Refusal, invalid
from dicehall_server.games import fields, settings
from dicehall_server.games.acting import MAX_ENTROPY_BYTES
from dicehall_server.games.kinds import KINDS
from dicehall_server.games.model import (
    BotLevel,
    Cause,
    Clock,
    DiceMode,
    EndReason,
    OnTimeout,
    Resign,
    Roll,
    Seat,
    SeatChange,
    Settings,
    Stop,
)
from dicehall_server.saves import schema
from dicehall_server.saves.packing import bad_file
from dicehall_server.saves.save import STOP_CAUSES, Claim, Save, check_length
from dicehall_server.saves.writing import word

E = TypeVar("E", bound=Enum)

_LEFT_REASONS = (EndReason.RESIGNED, EndReason.TIMED_OUT)
_REPLACERS = (Cause.OPERATOR, Cause.TIMEOUT)
_REASONS_BY_ENDING: dict[Ending | None, tuple[EndReason | None, ...]] = {
    None: (None, *STOP_CAUSES),
    Ending.WON: (EndReason.WON,),
    Ending.LEFT: _LEFT_REASONS,
    Ending.STALEMATE: (EndReason.STALEMATE,),
}


def recognises(document: object) -> TypeGuard[dict[str, Any]]:
    return isinstance(document, dict) and document.get("format") == schema.FORMAT


def parse(document: dict[str, Any]) -> schema.File:
    version = document.get("format_version")
    if type(version) is not int or version < 1:
        raise bad_file("format_version must be a whole number, from 1")
    if version > schema.FORMAT_VERSION:
        newest = f"this release reads up to {schema.FORMAT_VERSION}: use a newer Dicehall"
        raise bad_file(f"the file has format_version {version}, and {newest}")
    if isinstance(events := document.get("events"), list):
        check_length("events", len(events), ended=bool(document.get("outcome")))
    try:
        return msgspec.convert(document, schema.File)
    except msgspec.ValidationError as error:
        raise bad_file(error) from None


def read(file: schema.File) -> tuple[Save, tuple[Seat, ...]]:
    """The save, and the seats at its start."""
    try:
        if file.game not in KINDS:
            raise invalid("game", f"must be {' or '.join(KINDS)}, not {file.game!r}")
        fields.identifier("id", file.id)
        fields.identifier("uid", file.uid)
        position = _position(file, "position", file.position)
        count = position.rules.player_count
        save = Save(
            kind=file.game,
            settings=_settings(file.settings),
            labels=fields.labels(file.labels),
            seats=_seats("seats", file.seats, count),
            start=_position(file, "start_position", file.start_position),
            claims=[_claim(f"events[{index}]", event) for index, event in enumerate(file.events)],
            position=position,
            ended=_member("outcome.reason", file.outcome.reason, EndReason)
            if file.outcome
            else None,
        )
        return save, _seats("start_seats", file.start_seats, count)
    except Refusal as refusal:
        raise bad_file(refusal.message) from None


def check_ending(save: Save) -> None:
    position = save.position
    reasons = _REASONS_BY_ENDING[position.ending]
    if position.ending is Ending.WON and position.left:  # A board does not show which came last.
        reasons += _LEFT_REASONS
    if save.ended not in reasons:
        allowed = " or ".join(word(reason) if reason else "absent" for reason in reasons)
        raise bad_file(f"outcome does not fit the position: its reason must be {allowed}")


def _position(file: schema.File, field: str, saved: dict[str, Any]) -> Position:
    try:
        position: Position = KINDS[file.game].load_position(file.rules, saved)
    except RulesError as error:
        raise invalid(f"rules or {field}", str(error)) from None
    return position


def _settings(saved: schema.Settings) -> Settings:
    clock = None
    if saved.clock:
        clock = Clock(
            saved.clock.turn_timeout_ms,
            _member("settings.clock.on_timeout", saved.clock.on_timeout, OnTimeout),
            saved.clock.max_timeouts,
            _optional("settings.clock.replace_with", saved.clock.replace_with, BotLevel),
        )
    unchecked = Settings(
        _member("settings.dice_mode", saved.dice_mode, DiceMode),
        clock,
        saved.bot_delay_ms,
        saved.start_delay_ms,
        saved.idle_timeout_ms,
        saved.announce_turns,
    )
    as_a_request = settings.describe(unchecked)
    return settings.read(as_a_request)


def _seats(field: str, saved: tuple[schema.Seat, ...], count: int) -> tuple[Seat, ...]:
    if len(saved) != count:
        raise invalid(field, f"has {len(saved)} entries, and the game has {count} players")
    return tuple(_seat(f"{field}[{index}]", seat) for index, seat in enumerate(saved))


def _seat(field: str, saved: schema.Seat) -> Seat:
    return Seat(
        fields.text(f"{field}.player_id", saved.player_id),
        fields.text(f"{field}.display_name", saved.display_name),
        _optional(f"{field}.bot", saved.bot, BotLevel),
        saved.timeouts,
        _optional(f"{field}.left_reason", saved.left_reason, _LEFT_REASONS),
        _optional(f"{field}.replaced_by", saved.replaced_by, _REPLACERS),
    )


def _claim(field: str, event: schema.Event) -> Claim:
    deeds: list[Any] = []
    if event.roll:
        if len(event.roll.entropy.encode()) > MAX_ENTROPY_BYTES:
            raise invalid(f"{field}.roll.entropy", f"may have {MAX_ENTROPY_BYTES} bytes")
        deeds.append(Roll(event.roll.dice, event.roll.entropy))
    if event.move is not None:
        deeds.append(event.move)
    if event.resign:
        deeds.append(Resign())
    if event.seat_change:
        deeds.append(SeatChange(_seat(f"{field}.seat_change", event.seat_change)))
    if event.stop:
        deeds.append(Stop(_member(f"{field}.stop.reason", event.stop.reason, EndReason)))
    if len(deeds) != 1:
        raise invalid(field, "needs exactly one of roll, move, resign, seat_change and stop")
    cause = _member(f"{field}.cause", event.cause, Cause)
    return Claim(_time_ms(f"{field}.time", event.time), cause, event.seat, deeds[0])


def _time_ms(field: str, time: datetime) -> int:
    if not schema.EPOCH <= time < schema.EPOCH.replace(year=9999):
        raise invalid(field, "must be in the years 1970 to 9998")
    return (time - schema.EPOCH) // schema.MILLISECOND


def _member(field: str, saved: str, members: Iterable[E]) -> E:
    for member in members:
        if word(member) == saved:
            return member
    raise invalid(field, f"must be {' or '.join(map(word, members))}, not {saved!r}")


def _optional(field: str, saved: str | None, members: Iterable[E]) -> E | None:
    return None if saved is None else _member(field, saved, members)
