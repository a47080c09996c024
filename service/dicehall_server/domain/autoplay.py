"""What the service does in a game by itself: it plays the bots, and acts when time runs out."""

import random
from collections.abc import Sequence

from msgspec.structs import replace

import dicehall_bots
from dicehall_server.domain import clock, waiting
from dicehall_server.domain.clock import Penalty
from dicehall_server.domain.events import Change
from dicehall_server.domain.limits import MAX_EVENTS
from dicehall_server.domain.model import (
    BotLevel,
    Cause,
    EndReason,
    Game,
    Move,
    Resign,
    SeatChange,
    Skip,
    Stop,
    TurnClock,
)

_tie_breaker = random.Random()


def needs_search(game: Game) -> bool:
    """Whether an expert is to move. Its search is too slow for the event loop."""
    expert = game.turn is not None and game.seats[game.turn].bot is BotLevel.EXPERT
    return expert and bool(game.position.moves)


def step(game: Game, now_ms: int, searched: Sequence[object] = ()) -> Change:
    """Does what is due: the end of a wait, a bot's roll or its moves, a timeout, or a stop.

    If the game `needs_search`, pass the moves that the search found.
    """
    seat, turn_clock = game.turn, game.table.settings.clock
    change = Change(game, now_ms)
    if seat is None:
        waiting.settle(change)
    elif clock.is_time_up(game, now_ms):
        change.add(Cause.SERVICE, None, Stop(EndReason.TIME_UP))
    elif level := game.seats[seat].bot:
        if game.position.moves:
            _play(change, Cause.BOT, seat, searched or _plan(game, level))
        else:
            change.roll(Cause.BOT, seat)
    elif turn_clock:
        _time_out(change, seat, turn_clock)
    else:
        change.add(Cause.SERVICE, None, Stop(EndReason.ABANDONED))
    change.stop_if_too_long()
    return change


def _time_out(change: Change, seat: int, turn_clock: TurnClock) -> None:
    holder = change.game.seats[seat]
    match clock.penalty(turn_clock, holder):
        case Penalty.AUTO_PLAY:
            if not change.game.position.moves:
                change.roll(Cause.TIMEOUT, seat)
            _play(change, Cause.TIMEOUT, seat, _plan(change.game, BotLevel.CASUAL))
        case Penalty.SKIP:
            change.add(Cause.TIMEOUT, seat, Skip())
        case Penalty.REPLACE:
            stand_in = replace(
                holder,
                bot=turn_clock.replace_with,
                timeouts=holder.timeouts + 1,
                replaced_by=Cause.TIMEOUT,
                bank_ms=clock.bank_left_ms(change.game, change.now_ms),
            )
            change.add(Cause.TIMEOUT, seat, SeatChange(stand_in))
        case Penalty.LEAVE:
            change.add(Cause.TIMEOUT, seat, Resign())


def _plan(game: Game, level: BotLevel) -> Sequence[object]:
    assert level is not BotLevel.EXPERT, "a search must not run on the event loop"
    # A test with scripted dice must see the same game each time that it runs.
    tie_breaker = random.Random(game.version) if game.table.dice_script else _tie_breaker
    return dicehall_bots.plan(game.position, dicehall_bots.Level[level.name], tie_breaker)


def _play(change: Change, cause: Cause, seat: int, moves: Sequence[object]) -> None:
    for move in moves[: max(0, MAX_EVENTS - change.game.version)]:
        if not change.game.is_finished:  # A no-show can end it in mid-roll.
            change.add(cause, seat, Move(move))
