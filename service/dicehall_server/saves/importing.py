"""From a file of either format to a new game."""

from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from dicehall_rules import Position, RulesError
from dicehall_server.domain import new_game
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import EndReason, Origin, Seat, Settings
from dicehall_server.domain.new_game import Lifetimes, NewGame
from dicehall_server.domain.seats import check_bots
from dicehall_server.saves import from_file, ludo_js, packing
from dicehall_server.saves.save import Save, payload_of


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
    if seats:
        pairs = zip(seats, save.seats, strict=True)
        seats = tuple(structs.replace(new, left_reason=old.left_reason) for new, old in pairs)
    save = replace(
        save,
        settings=settings or save.settings,
        seats=seats or save.seats,
        labels=labels or save.labels,
    )
    check_bots("seats", save.seats, save.settings)
    return save


def create(wanted: Import, lifetimes: Lifetimes, now_ms: int) -> Change:
    save = wanted.save

    def start_at(position: Position, ended: EndReason | None) -> Change:
        origin = Origin(position, _seats_at(position, save.seats), ended)
        table = NewGame(
            wanted.game_id, wanted.fingerprint, save.kind, save.settings, save.labels, origin
        )
        return new_game.create(table, lifetimes, now_ms)

    if save.claims and not save.start.ending:
        change = start_at(save.start, None)
        if _replays(save, change):
            change.stop_if_too_long()
            return change
    return start_at(save.position, save.ended)


def _replays(save: Save, change: Change) -> bool:
    try:
        for claim in save.claims:
            time_ms = change.now_ms if claim.time_ms is None else claim.time_ms
            change.add_imported(time_ms, claim.cause, claim.seat, payload_of(claim, change.game))
    except RulesError:
        return False
    return save.has_board_of(change.game) and change.game.ended is save.ended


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
