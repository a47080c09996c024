"""From a file of either format to a new game."""

from dataclasses import replace
from typing import NamedTuple

import msgspec
from msgspec import structs

from dicehall_rules import Position, RulesError
from dicehall_server.domain import attendance, new_game
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import EndReason, Game, Origin, Seat, Settings
from dicehall_server.domain.new_game import Lifetimes, NewGame
from dicehall_server.domain.seats import check_bots
from dicehall_server.domain.settings import check_suits_rules
from dicehall_server.kinds import KINDS
from dicehall_server.saves import from_file, ludo_js, packing
from dicehall_server.saves.save import Save, payload_of


class Import(NamedTuple):
    """An `ImportGame` request."""

    game_id: str
    fingerprint: bytes
    save: Save  # With the request's settings, seats and labels.


def read_file(content: bytes) -> Save:
    return _read(packing.unpack(content))


def _read(document: object) -> Save:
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
    if seats:
        pairs = zip(seats, save.seats, strict=True)
        seats = tuple(structs.replace(new, left_reason=old.left_reason) for new, old in pairs)
    save = replace(
        save,
        settings=settings or save.settings,
        seats=seats or save.seats,
        labels=labels or save.labels,
        newcomers=frozenset(
            i for i, new in enumerate(seats) if new.player_id != save.seats[i].player_id or new.bot
        ),
    )
    check_bots("seats", save.seats, save.settings)
    check_suits_rules(save.settings, save.position)
    return save


def create(wanted: Import, lifetimes: Lifetimes, now_ms: int) -> Change:
    return _create(wanted, lifetimes, now_ms)[0]


def why_history_is_dropped(content: bytes) -> str | None:
    """None if an import of this file keeps its history, or if it has none."""
    document = packing.unpack(content)
    _, fault = _create(Import("trial", b"", _read(document)), Lifetimes(0, 0, 0), 0)
    if fault and ludo_js.recognises(document) and ludo_js.lacks_its_kills(document):
        return f'the save has a kill but no "kills", which is read as zeros, and {fault}'
    return fault


def _create(wanted: Import, lifetimes: Lifetimes, now_ms: int) -> tuple[Change, str | None]:
    """The new game, and why it lacks the file's history if it does."""
    save = wanted.save

    def start_at(position: Position, ended: EndReason | None) -> Change:
        origin = Origin(position, _seats_at(position, save.seats), ended)
        table = NewGame(
            wanted.game_id, wanted.fingerprint, save.kind, save.settings, save.labels, origin
        )
        return new_game.create(table, lifetimes, now_ms)

    fault = None
    if save.claims and save.start.ending:
        fault = "the game was over before its first event"
    elif save.claims:
        change = start_at(save.start, None)
        fault = _replay(save, change) or _fault_at_end(save, change.game)
        if not fault:
            noted = attendance.without(change.game.attendance, save.newcomers)
            change.game = structs.replace(change.game, attendance=noted)
            change.stop_if_too_long()
            return change, None
    return start_at(save.position, save.ended), fault


def _replay(save: Save, change: Change) -> str | None:
    """Adds the file's events to the change. Returns what is wrong with the first that fails."""
    for version, claim in enumerate(save.claims, start=1):
        time_ms = change.now_ms if claim.time_ms is None else claim.time_ms
        try:
            change.add_imported(time_ms, claim.cause, claim.seat, payload_of(claim, change.game))
        except RulesError as error:
            return f"event {version} cannot be replayed ({packing.printable(error)})"
    return None


def _fault_at_end(save: Save, game: Game) -> str | None:
    write = KINDS[save.kind].file.save_position
    saved = write(save.position)
    differences = [
        f"{field} {msgspec.json.encode(value).decode()}"
        f" where the file has {msgspec.json.encode(saved.get(field)).decode()}"
        for field, value in write(game.position).items()
        if value != saved.get(field)
    ]
    if differences:
        return packing.printable(f"its events lead to {', and '.join(differences)}")
    return None if game.ended is save.ended else "its events do not lead to its outcome"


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
