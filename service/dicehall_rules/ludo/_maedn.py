"""Mensch ärgere dich nicht, the German game."""

from .._errors import RulesError
from ._board import START, TOKEN_IDS, YARD, tokens_of
from ._fields import PositionFields, has_finished
from ._moves import Move, find_enemies, new_move
from ._turns import P, after_move, finish, move_due, pass_turn, roll_due

TRIES = 3


def legal_moves(position: PositionFields, seat: int, dice: tuple[int, ...]) -> tuple[Move, ...]:
    progress = position.progress
    own = progress[tokens_of(seat)]
    board, (die,) = position.rules.board, dice
    targets = {
        token_id: target
        for token_id, origin in zip(TOKEN_IDS[seat], own, strict=True)
        if (target := _target(own, origin, die, board.goal)) is not None
    }
    if not targets:
        return ()
    movers = list(targets)
    if YARD in own:  # The start square must be cleared, or else a token brought out.
        on_start = [token_id for token_id in movers if progress[token_id] == START]
        movers = on_start or [each for each in movers if progress[each] == YARD] or movers
    team, _, enemies, _ = find_enemies(position.rules, progress, seat)
    return tuple(
        [
            new_move(
                board, team, 0, each, progress[each], targets[each], enemies.get(targets[each])
            )
            for each in movers
        ]
    )


def _target(own: tuple[int, ...], origin: int, die: int, goal: int) -> int | None:
    """Tokens jump over everything, but a square holds only one."""
    if origin == YARD and die != 6:
        return None
    target = START if origin == YARD else origin + die
    return None if target > goal or target in own else target


def why_not(position: PositionFields, seat: int, token_id: int) -> str:
    own, origin = position.progress[tokens_of(seat)], position.progress[token_id]
    (die,), goal = position.dice, position.rules.board.goal
    if origin == YARD and die != 6:
        return f"a token leaves the yard only on a 6, not on a {die}"
    if origin + die > goal:
        return f"a token may not overshoot the goal, and token {token_id} is {goal - origin} away"
    if _target(own, origin, die, goal) is None:
        return "a square holds one token, so a token may not land on one of its own seat"
    if position.moves[0].origin == START:
        return "the token on the start square must move first, while another is in the yard"
    return "a 6 must bring a token out of the yard if it can"


def roll(position: P, seat: int, dice: tuple[int, ...]) -> P:
    progress, kills = position.progress, position.kills
    sixes = position.sixes + 1 if dice == (6,) else 0
    if moves := legal_moves(position, seat, dice):
        return move_due(position, progress, kills, dice, (False,), moves, sixes, bonus=False)
    if sixes:
        return roll_due(position, progress, kills, seat, sixes)
    if position.tries + 1 < TRIES and _has_tries(position, seat):
        return roll_due(position, progress, kills, seat, 0)._replace(tries=position.tries + 1)
    return pass_turn(position, progress, kills, seat)


def _has_tries(position: PositionFields, seat: int) -> bool:
    own, goal = position.progress[tokens_of(seat)], position.rules.board.goal
    return position.rules.three_tries and not any(
        _target(own, origin, die, goal) for origin in own if origin != YARD for die in range(1, 7)
    )


def move(position: P, seat: int, played: Move) -> P:
    progress, kills = after_move(position, seat, played)
    if played.target >= played.board.first_goal and has_finished(position.rules, progress, seat):
        return finish(position._replace(progress=progress), seat)
    if position.sixes:
        return roll_due(position, progress, kills, seat, position.sixes)
    return pass_turn(position, progress, kills, seat)


def check(position: PositionFields) -> None:
    """Refuse a described position that no game could reach."""
    for seat in range(position.rules.player_count):
        on_board = [at for at in position.progress[tokens_of(seat)] if at != YARD]
        _, _, enemies, _ = find_enemies(position.rules, position.progress, seat)
        for at in on_board:
            if at in enemies or on_board.count(at) > 1:
                raise RulesError(f"progress puts two tokens on seat {seat}'s {at}, which holds one")
    if position.tries and (
        position.dice or position.turn is None or not _has_tries(position, position.turn)
    ):
        raise RulesError("tries needs three_tries, and a roll due for a seat that cannot move")
