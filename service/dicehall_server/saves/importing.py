"""From a file of either format to a new game."""

from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

import msgspec
from msgspec import structs

from dicehall_rules import Position, RulesError
from dicehall_server.domain import attendance, new_game, waiting
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import DiceMode, EndReason, Game, Origin, Seat, Settings, Start
from dicehall_server.domain.new_game import Lifetimes, NewGame
from dicehall_server.domain.seats import check_bots, check_new
from dicehall_server.domain.settings import check, check_suits_rules
from dicehall_server.errors import invalid
from dicehall_server.kinds import KINDS
from dicehall_server.saves import file_format, from_file, ludo_js, packing, to_file
from dicehall_server.saves.save import Save, payload_of

_HOLDER = attrgetter("player_id", "display_name", "bot")


class Import(NamedTuple):
    """An `ImportGame` request."""

    game_id: str
    fingerprint: bytes
    save: Save  # With the request's settings, seats and labels.


def read_file(content: bytes) -> Save:
    document = packing.unpack(content)
    if from_file.recognises(document):
        save, _ = from_file.read(from_file.parse(document))
        from_file.check_ending(save)
        return save
    if ludo_js.recognises(document):
        return ludo_js.read(document)
    raise packing.bad_file("the file is JSON, but neither a Dicehall game nor a ludo.js state")


def override(
    save: Save, settings: Settings | None, seats: tuple[Seat, ...], labels: dict[str, str]
) -> Save:
    """Puts whichever of these the request gives in place of the file's."""
    settings = _keeping_wait(save, settings) if settings else save.settings
    has_started = not settings.wait or any(type(each.payload) is Start for each in save.claims)
    check_new(seats, structs.replace(settings, wait=None) if has_started else settings)
    if seats:
        pairs = zip(seats, save.seats, strict=True)
        seats = tuple(structs.replace(new, left_reason=old.left_reason) for new, old in pairs)
    newcomers = {
        i for i, new in enumerate(seats) if new.player_id != save.seats[i].player_id or new.bot
    }
    seats = seats or save.seats
    if not (has_started or save.ended):
        # Everyone gets a new token, and must say again that they are here.
        seats = tuple(structs.replace(each, ready=False, joined=False) for each in seats)
        newcomers = set(range(len(seats)))
    if not settings.wait and any(each.open and not each.left_reason for each in seats):
        raise invalid("settings.wait", "is needed for the file's open seats")
    save = replace(
        save,
        settings=settings,
        seats=seats,
        labels=labels or save.labels,
        dice_script=_script_under(settings, save),
        newcomers=frozenset(newcomers),
    )
    check_bots("seats", save.seats, save.settings)
    check_suits_rules(save.settings, save.position)
    return save


def _script_under(settings: Settings, save: Save) -> tuple[int, ...]:
    """An import brings no script of its own, so it can only go on with the file's."""
    if settings.dice_mode is not DiceMode.SCRIPTED:
        return ()
    if not save.dice_script:
        problem = "can be SCRIPTED only for a file whose dice `dicehall sandbox` scripted"
        raise invalid("settings.dice_mode", problem)
    return save.dice_script


def _keeping_wait(save: Save, settings: Settings) -> Settings:
    """Whether a game waited for its players is a part of its history."""
    if not save.claims or bool(settings.wait) == bool(save.settings.wait):
        return settings
    if settings.wait:
        raise invalid("settings.wait", "cannot be given to a game that has started")
    return check(structs.replace(settings, wait=save.settings.wait))


def why_history_is_dropped(wanted: Import) -> str:
    """Tells a repeated request what the first was told. Only a ludo.js save can lose it."""
    return "" if wanted.save.file else create(wanted, Lifetimes(0, 0, 0), 0)[1]


def create(wanted: Import, lifetimes: Lifetimes, now_ms: int) -> tuple[Change, str]:
    """The new game, and why it lacks the history of a ludo.js save if it does."""
    save = wanted.save

    def start_at(position: Position, ended: EndReason | None) -> Change:
        origin = Origin(position, _seats_at(position, save.seats), ended)
        table = NewGame(
            wanted.game_id,
            wanted.fingerprint,
            save.kind,
            save.settings,
            save.labels,
            origin,
            save.dice_script,
        )
        return new_game.create(table, lifetimes, now_ms, save.series(now_ms))

    if save.file:
        from_file.check_versions(save.file)
    fault = _fault_in_last_events(save)
    if save.claims and save.start.ending:
        fault = "event 1 cannot be replayed (the game was already over)"
    elif save.claims:
        change = start_at(save.start, None)
        fault = _replay(save, change) or _fault_at_end(save, change.game) or fault
        if not fault:
            noted = attendance.without(change.game.attendance, save.newcomers)
            change.game = structs.replace(change.game, attendance=noted)
            waiting.start_if_all_ready(change)
            change.stop_if_too_long()
            return change, ""
    if fault and save.file:
        raise packing.bad_file(fault)
    if fault and save.lacks_kills:
        fault = f'the save has a kill but no "kills", which is read as zeros, and {fault}'
    change = start_at(save.position, save.ended)
    waiting.start_if_all_ready(change)
    return change, fault or ""


def _replay(save: Save, change: Change) -> str | None:
    """Adds the file's events to the change. Returns what is wrong with the first that fails."""
    for index, claim in enumerate(save.claims):
        time_ms = change.now_ms if claim.time_ms is None else claim.time_ms
        try:
            change.add_imported(time_ms, claim.cause, claim.seat, payload_of(claim, change.game))
            if save.file:
                replayed = to_file.write_event(save.kind, change.events[-1])
                _check_results(save.file.events[index], replayed)
        except RulesError as error:
            return f"event {index + 1} cannot be replayed ({packing.printable(error)})"
    return None


def _check_results(saved: file_format.Event, replayed: file_format.Event) -> None:
    """A file need not say what came of an event, but what it does say must be so."""
    said, found = (
        {
            **(event.move or {}),
            "next_seat": event.next_seat,
            "next_action_type": event.next_action_type,
        }
        for event in (saved, replayed)
    )
    for field, value in found.items():
        if said.get(field) not in (None, value):
            raise RulesError(f"it gives {field} {_json(value)}, not {_json(said[field])}")


def _fault_at_end(save: Save, game: Game) -> str | None:
    write = KINDS[save.kind].file.save_position
    saved = write(save.position)
    differences = [
        f"{field} {_json(value)} where the file has {_json(saved.get(field))}"
        for field, value in write(game.position).items()
        if value != saved.get(field)
    ]
    if not differences and game.ended is save.ended:
        return None
    found = ", and ".join(differences) or "another outcome"
    doubt = f"event {game.version + 1} is missing, or something was altered"
    return packing.printable(f"{doubt}: the events up to event {game.version} lead to {found}")


def _fault_in_last_events(save: Save) -> str | None:
    """Finds what a replay cannot: that the game changed after the last event that the file has."""
    file = save.file
    if not file or file.update_time <= (file.events[-1].time if file.events else file.create_time):
        return None
    holders = list(file.start_seats)
    for event in file.events:
        if event.seat_change and not event.imported and event.seat in range(len(holders)):
            holders[event.seat or 0] = event.seat_change
    changed = {
        "seats": list(map(_HOLDER, holders)) != list(map(_HOLDER, file.seats)),
        "position": not file.events and file.position != file.start_position,
        "outcome": not file.events and save.ended and not save.start.ending,
    }
    if unexplained := [field for field, has_changed in changed.items() if has_changed]:
        return f"event {len(file.events) + 1} is missing: none leads to the file's {unexplained[0]}"
    return None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _seats_at(position: Position, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Only a seat that has left by then has a reason. Later ones get theirs from their events."""
    return tuple(
        structs.replace(
            seat,
            left_reason=(seat.left_reason or EndReason.RESIGNED)
            if index in position.left
            else None,
        )
        for index, seat in enumerate(seats)
    )
