"""A game as one screen of 80 by 24: the board, a panel beside it, and what can be done next."""

import shlex
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import zip_longest

from rich.text import Text

from dicehall.v1 import ActionType, DiceMode, EndReason, Game, OnTimeout, Seat, TurnClock
from dicehall_cli.games import kind_of
from dicehall_cli.games.canvas import Marks, Viewport
from dicehall_cli.games.notation import write_action
from dicehall_cli.render.escape import escape
from dicehall_cli.render.text import (
    bot_text,
    listed,
    player_name,
    reason_text,
    signal_text,
    span_text,
    time_text,
)
from dicehall_cli.render.waiting import head_count, is_waiting, links, was_called_off, what_follows

_WIDTH, _GUTTER = 80, 2
_LEAST_PANEL_ROWS, _MOST_FULL_SEATS = 15, 4
_DRAWS = {EndReason.END_REASON_STALEMATE, EndReason.END_REASON_LENGTH_LIMIT}


def screen(game: Game, log: Sequence[Text] = (), *, with_moves: bool = False) -> Text:
    kind = kind_of(game)
    board = kind.board(game, Viewport(), Marks()).lines()
    panel = list(seat_lines(game))
    if game.state.HasField("end_deadline"):
        panel.append(Text(f"  Ends {time_text(game.state.end_deadline)}"))
    panel.append(Text())
    panel += list(log)[max(0, len(log) - (max(len(board), _LEAST_PANEL_ROWS) - len(panel))) :]
    lines = [title(game), *_side_by_side(board, panel), status(game)]
    if is_waiting(game):
        lines.append(Text(what_follows(game)))
    return Text("\n").join([*lines, *_listed_moves(game)] if with_moves else lines)


def screen_with_advice(
    game: Game, log: Sequence[Text] = (), *, service_flags: Sequence[str] = (), stored: bool = True
) -> Text:
    """The screen with its moves, and the command that plays one of them."""
    state = game.state
    advice = act_command(game, "1", service_flags)
    if not stored:
        advice = "This is a preview: nothing was stored."
    elif not state.legal_actions or game.seats[state.turn_seat].bot:
        advice = ""
    notes = (Text(note, "dim") for note in (", ".join(links(game)), advice) if note)
    return Text("\n").join([screen(game, log, with_moves=bool(advice)), *notes])


def act_command(game: Game, moves: str, service_flags: Sequence[str]) -> str:
    """The `dicehall act` command that plays these moves at this version of the game."""
    moves = "roll DICE" if awaits_typed_dice(game) else moves
    flags = shlex.join(["--expected-version", str(game.state.version), *service_flags])
    return escape(f"dicehall act {game.id} {moves} {flags}")


def title(game: Game) -> Text:
    version = f"  version {game.state.version}", "dim"
    kind = kind_of(game)
    name = kind.variant_title(game.rules) or kind.title, "bold"
    # The warning comes before the id, which can be long enough to push it off a narrow screen.
    warning = "  (scripted dice)" if has_scripted_dice(game) else ""
    return Text.assemble(name, warning, f"  {escape(game.id)}", version)


def headline(game: Game) -> Text:
    """Who is to do what, or how the game ended."""
    if is_waiting(game):
        return Text(f"Waiting for players: {head_count(game)}.")
    if was_called_off(game):
        return Text("Game over (no show): it was called off, as not everyone came.")
    return _result(game) if game.state.HasField("outcome") else _task(game)


def status(game: Game) -> Text:
    line = headline(game)
    for deadline in "turn_deadline", "start_deadline":
        if game.state.HasField(deadline):
            line.append(f" Deadline: {time_text(getattr(game.state, deadline))}.")
    return line


def _task(game: Game) -> Text:
    kind, state = kind_of(game), game.state
    who = kind.side(game, state.turn_seat)
    if state.next_action_type == ActionType.ACTION_TYPE_ROLL:
        return Text.assemble(who, " to roll.")
    thrown = [value for value in kind.dice(state) if value <= 6]  # A higher one is a bonus.
    dice, steps = (" ".join(map(str, values)) for values in (thrown, kind.steps(state)))
    rolled = "" if dice == steps else f" (rolled {dice})"
    return Text.assemble(who, " to play ", (steps, "bold"), f"{rolled}.")


def _result(game: Game) -> Text:
    side, outcome = kind_of(game).side, game.state.outcome
    line = Text("Game over")
    if outcome.reason != EndReason.END_REASON_WON:
        line.append(f" ({reason_text(outcome.reason)})")
    names = [side(game, seat) for seat in outcome.winner_seats]
    if len(names) > 1:
        verb = "win" if outcome.HasField("winner_seat") else "share the win"
        return Text.assemble(line, ": ", listed(names), f" {verb}.")
    if names:
        line = Text.assemble(line, ": ", *names, " wins.")
    else:
        line.append(": a draw." if outcome.reason in _DRAWS else ": no winner.")
    ranked = [seat for seat in outcome.ranking if not game.seats[seat].open]
    # A table that waited may have been cancelled before anyone moved.
    if len(ranked) > 2 and (names or not game.settings.HasField("wait")):
        ranking = Text(", ").join(side(game, seat) for seat in ranked)
        line = Text.assemble(line, " Ranking: ", ranking, ".")
    return line


def seat_lines(
    game: Game, away: Container[int] = (), signals: Mapping[int, str] | None = None
) -> Iterator[Text]:
    """Two lines for each seat. A seat's signal takes the place of its second.

    At a large table only the seat on turn has a second line, which leaves room for the log.
    """
    kind, state = kind_of(game), game.state
    for number, seat in enumerate(game.seats):
        on_turn = state.HasField("turn_seat") and state.turn_seat == number
        line = Text.assemble("▶ " if on_turn else "  ", kind.side(game, number), " ")
        if (score := kind.score(state, number)) is not None:
            line.append(f"{score} pts ", "bold")
        remarks = "away" if number in away else "", _remark(seat, game)
        if remark := ", ".join(filter(None, remarks)):
            line.append(f"({remark}) ")
        yield line.append(player_name(seat, number))
        if code := (signals or {}).get(number):
            yield Text.assemble("  ", (f" says {signal_text(code)} ", "bold reverse"))
        elif on_turn or len(game.seats) <= _MOST_FULL_SEATS:
            yield Text.assemble("  ", kind.standing(game, number))
    yield from (Text.assemble("  ", line) for line in kind.summary(game))


def _remark(seat: Seat, game: Game) -> str:
    clock = game.settings.clock
    if seat.open:
        return ""
    if not seat.bot and (is_waiting(game) or was_called_off(game)):
        return "here" if seat.ready else "left" if seat.left_reason else "not here"
    if seat.left_reason:
        return reason_text(seat.left_reason)
    if seat.bot:
        return bot_text(seat) if seat.display_name or seat.player_id else ""
    remarks = []
    if has_lives(clock):
        lives = clock.max_timeouts - seat.timeouts
        remarks.append("1 life" if lives == 1 else f"{lives} lives")
    elif seat.timeouts:
        remarks.append(f"{seat.timeouts} timeout{'s' * (seat.timeouts > 1)}")
    if seat.HasField("bank_left"):
        remarks.append(f"bank {span_text(seat.bank_left.ToTimedelta().total_seconds())}")
    return ", ".join(remarks)


def has_lives(clock: TurnClock) -> bool:
    forfeits = clock.on_timeout == OnTimeout.ON_TIMEOUT_FORFEIT
    return clock.count_whole_game and clock.max_timeouts > 0 and not forfeits


def _side_by_side(board: list[Text], panel: list[Text]) -> Iterator[Text]:
    board_width = max(row.cell_len for row in board) + _GUTTER
    for row, note in zip_longest(board, panel, fillvalue=Text()):
        if not note:
            yield row
            continue
        line = Text.assemble(row, " " * (board_width - row.cell_len), note)
        line.truncate(_WIDTH, overflow="ellipsis")
        yield line


def has_scripted_dice(game: Game) -> bool:
    return game.settings.dice_mode == DiceMode.DICE_MODE_SCRIPTED


def awaits_typed_dice(game: Game) -> bool:
    return (
        game.settings.dice_mode == DiceMode.DICE_MODE_CALLER
        and game.state.next_action_type == ActionType.ACTION_TYPE_ROLL
    )


def _listed_moves(game: Game) -> Iterator[Text]:
    if awaits_typed_dice(game):
        yield Text("You supply the dice, as in: roll 6 3")
        return
    dice = kind_of(game).dice(game.state)
    moves = []
    for number, action in enumerate(game.state.legal_actions, start=1):
        notation, remark = write_action(action, game, dice)
        moves.append(Text.assemble((f"{number:>2})", "bold"), f" {notation} ", (remark, "italic")))
    width = max((move.cell_len for move in moves), default=0) + 1
    per_line = _WIDTH // width
    for first in range(0, len(moves), per_line):
        line = Text()
        for move in moves[first : first + per_line]:
            line.append(move + " " * (width - move.cell_len))
        line.rstrip()
        yield line
