"""A game as a file in Dicehall's format."""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum
from typing import Any

from dicehall_server.domain import dice
from dicehall_server.domain.model import (
    DiceMode,
    Event,
    EventPayload,
    Game,
    Move,
    Origin,
    Outcome,
    Ready,
    Resign,
    Roll,
    Seat,
    SeatChange,
    Skip,
    Start,
    Stop,
    Withdraw,
    winners,
)
from dicehall_server.kinds import KINDS
from dicehall_server.saves import file_format, settings
from dicehall_server.saves.file_format import word


def write(game: Game, origin: Origin, events: Sequence[Event], *, labels: bool) -> file_format.File:
    table, kind = game.table, KINDS[game.table.kind]
    return file_format.File(
        format=file_format.FORMAT,
        format_version=file_format.FORMAT_VERSION,
        id=table.id,
        uid=table.uid,
        previous_game_id=table.previous_game_id,
        game=table.kind,
        rules=kind.file.save_rules(game.position),
        settings=settings.write(table.settings),
        labels=dict(sorted(table.labels.items())) if labels else {},
        create_time=_time(table.created_ms),
        update_time=_time(game.updated_ms),
        fairness=_fairness(game),
        dice_script=table.dice_script,
        start_seats=tuple(map(write_seat, origin.seats)),
        start_position=kind.file.save_position(origin.position),
        seats=tuple(map(write_seat, game.seats)),
        position=kind.file.save_position(game.position),
        outcome=write_outcome(game),
        events=tuple(write_event(table.kind, event) for event in events),
    )


def write_outcome(game: Game) -> file_format.Outcome | None:
    if not game.ended:
        return None
    outcome = Outcome.of(game)
    won = winners(game.position, game.ended)
    return file_format.Outcome(
        word(outcome.reason), outcome.ranking, outcome.winner, won, game.position.scores
    )


def write_event(kind: str, event: Event) -> file_format.Event:
    return file_format.Event(
        version=event.version,
        time=_time(event.time_ms),
        cause=word(event.cause),
        imported=event.imported,
        seat=event.seat,
        next_seat=event.next_seat,
        next_action_type=_optional_word(event.next_action_type),
        bank_left_ms=event.bank_ms,
        **_payload(kind, event.payload),
    )


def _optional_word(member: Enum | None) -> str | None:
    return None if member is None else word(member)


def _payload(kind: str, payload: EventPayload) -> dict[str, Any]:
    match payload:
        case Roll():
            return {"roll": file_format.Roll(payload.dice, payload.entropy)}
        case Move():
            return {"move": KINDS[kind].file.save_move(payload.move)}
        case Resign() | Withdraw():
            return {"resign": file_format.Empty()}
        case SeatChange():
            return {"seat_change": write_seat(payload.seat)}
        case Skip():
            return {"skip": file_format.Empty()}
        case Ready():
            return {"ready": file_format.Empty()}
        case Start():
            return {"start": file_format.Empty()}
        case Stop():
            return {"stop": file_format.Stop(word(payload.reason))}


def _fairness(game: Game) -> file_format.Fairness | None:
    if game.table.settings.dice_mode is not DiceMode.SERVER:
        return None
    seed = game.table.seed
    return file_format.Fairness(
        dice.commitment(seed).hex(), seed.hex() if game.is_finished else None
    )


def write_seat(seat: Seat) -> file_format.Seat:
    return file_format.Seat(
        player_id=seat.player_id,
        display_name=seat.display_name,
        bot=_optional_word(seat.bot),
        timeouts=seat.timeouts,
        left_reason=_optional_word(seat.left_reason),
        replaced_by=_optional_word(seat.replaced_by),
        bank_left_ms=seat.bank_ms,
        may_return=seat.may_return,
        open=seat.open,
        ready=seat.ready,
        joined=seat.joined,
    )


def _time(ms: int) -> datetime:
    return file_format.EPOCH + ms * file_format.MILLISECOND
