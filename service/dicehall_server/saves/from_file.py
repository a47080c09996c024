"""Reads a file in Dicehall's format, and holds it to the limits of a request."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum
from typing import Any, TypeGuard, TypeVar

import msgspec

from dicehall_rules import Ending, Position, RulesError
from dicehall_server.domain import limits
from dicehall_server.domain.model import (
    BotLevel,
    Cause,
    EndReason,
    Ready,
    Resign,
    Roll,
    Seat,
    SeatChange,
    Skip,
    Start,
    Stop,
)
from dicehall_server.domain.settings import check_script
from dicehall_server.errors import Refusal, invalid
from dicehall_server.kinds import KINDS
from dicehall_server.saves import file_format, settings
from dicehall_server.saves.file_format import member, word
from dicehall_server.saves.packing import bad_file
from dicehall_server.saves.save import STOP_CAUSES, Claim, Save, check_length

E = TypeVar("E", bound=Enum)

_LEFT_REASONS = (EndReason.RESIGNED, EndReason.TIMED_OUT)
_REPLACERS = (Cause.OPERATOR, Cause.TIMEOUT, Cause.SERVICE)
_EMPTY_EVENTS = {"resign": Resign(), "skip": Skip(), "ready": Ready(), "start": Start()}
_REASONS_BY_ENDING: dict[Ending | None, tuple[EndReason | None, ...]] = {
    None: (None, *STOP_CAUSES),
    Ending.WON: (EndReason.WON,),
    Ending.LEFT: _LEFT_REASONS,
    Ending.STALEMATE: (EndReason.STALEMATE,),
    Ending.TURN_LIMIT: (EndReason.TURN_LIMIT,),
}


def recognises(document: object) -> TypeGuard[dict[str, Any]]:
    return isinstance(document, dict) and document.get("format") == file_format.FORMAT


def parse(document: dict[str, Any]) -> file_format.File:
    version = document.get("format_version")
    if type(version) is not int or version < 1:
        raise bad_file("format_version must be a whole number, from 1")
    if version > file_format.FORMAT_VERSION:
        newest = f"this release reads up to {file_format.FORMAT_VERSION}: use a newer Dicehall"
        raise bad_file(f"the file has format_version {version}, and {newest}")
    if isinstance(events := document.get("events"), list):
        check_length("events", len(events), ended=bool(document.get("outcome")))
    try:
        return msgspec.convert(document, file_format.File)
    except msgspec.ValidationError as error:
        raise bad_file(error) from None


def read(file: file_format.File) -> tuple[Save, tuple[Seat, ...]]:
    """The save, and the seats at its start."""
    try:
        if file.game not in KINDS:
            raise invalid("game", f"must be {' or '.join(KINDS)}, not {file.game!r}")
        limits.identifier("id", file.id)
        limits.identifier("uid", file.uid)
        if file.previous_game_id:
            limits.identifier("previous_game_id", file.previous_game_id)
        position = _position(file, "position", file.position)
        count = position.rules.player_count
        chosen = settings.read(file.settings)
        save = Save(
            kind=file.game,
            settings=chosen,
            labels=limits.labels(file.labels),
            seats=_seats("seats", file.seats, count),
            start=_position(file, "start_position", file.start_position),
            claims=[_claim(f"events[{index}]", event) for index, event in enumerate(file.events)],
            position=position,
            ended=member("outcome.reason", file.outcome.reason, EndReason)
            if file.outcome
            else None,
            file=file,
            dice_script=check_script(file.dice_script, chosen),
        )
        return save, _seats("start_seats", file.start_seats, count)
    except Refusal as refusal:
        raise bad_file(refusal.message) from None


def check_ending(save: Save) -> None:
    position = save.position
    reasons = _REASONS_BY_ENDING[position.ending]
    if position.ending is Ending.WON and position.left:  # A board does not show which came last.
        reasons += _LEFT_REASONS
    if not position.scores:
        reasons = tuple(reason for reason in reasons if reason is not EndReason.TIME_UP)
    if save.ended not in reasons:
        allowed = " or ".join(word(reason) if reason else "absent" for reason in reasons)
        raise bad_file(f"outcome does not fit the position: its reason must be {allowed}")


def check_versions(file: file_format.File) -> None:
    for version, event in enumerate(file.events, start=1):
        if event.version == version:
            continue
        if 0 < event.version < version:
            raise bad_file(f"event {event.version} is repeated where event {version} should be")
        is_elsewhere = any(other.version == version for other in file.events)
        problem = "out of order" if is_elsewhere else "missing"
        raise bad_file(f"event {version} is {problem}: event {event.version} is in its place")


def _position(file: file_format.File, field: str, saved: dict[str, Any]) -> Position:
    try:
        position: Position = KINDS[file.game].file.load_position(file.rules, saved)
    except RulesError as error:
        raise invalid(f"rules or {field}", str(error)) from None
    return position


def _seats(field: str, saved: tuple[file_format.Seat, ...], count: int) -> tuple[Seat, ...]:
    if len(saved) != count:
        raise invalid(field, f"has {len(saved)} entries, and the game has {count} players")
    return tuple(_seat(f"{field}[{index}]", seat) for index, seat in enumerate(saved))


def _seat(field: str, saved: file_format.Seat) -> Seat:
    if saved.open and (saved.player_id or saved.display_name or saved.bot or saved.ready):
        raise invalid(f"{field}.open", "an open seat has no holder")
    return Seat(
        limits.text(f"{field}.player_id", saved.player_id),
        limits.text(f"{field}.display_name", saved.display_name),
        _optional(f"{field}.bot", saved.bot, BotLevel),
        saved.timeouts,
        _optional(f"{field}.left_reason", saved.left_reason, _LEFT_REASONS),
        _optional(f"{field}.replaced_by", saved.replaced_by, _REPLACERS),
        saved.bank_left_ms,
        saved.may_return,
        saved.open,
        saved.ready,
        saved.joined,
    )


def _claim(field: str, event: file_format.Event) -> Claim:
    payloads: list[Any] = [each for name, each in _EMPTY_EVENTS.items() if getattr(event, name)]
    if event.roll:
        entropy = limits.entropy(f"{field}.roll.entropy", event.roll.entropy)
        payloads.append(Roll(event.roll.dice, entropy))
    if event.move is not None:
        payloads.append(event.move)
    if event.seat_change:
        payloads.append(SeatChange(_seat(f"{field}.seat_change", event.seat_change)))
    if event.stop:
        payloads.append(Stop(member(f"{field}.stop.reason", event.stop.reason, EndReason)))
    if len(payloads) != 1:
        kinds = "roll, move, resign, seat_change, stop, skip, ready and start"
        raise invalid(field, f"needs exactly one of {kinds}")
    cause = member(f"{field}.cause", event.cause, Cause)
    return Claim(_time_ms(f"{field}.time", event.time), cause, event.seat, payloads[0])


def _time_ms(field: str, time: datetime) -> int:
    if not file_format.EPOCH <= time < file_format.EPOCH.replace(year=9999):
        raise invalid(field, "must be in the years 1970 to 9998")
    return (time - file_format.EPOCH) // file_format.MILLISECOND


def _optional(field: str, saved: str | None, members: Iterable[E]) -> E | None:
    return None if saved is None else member(field, saved, members)
