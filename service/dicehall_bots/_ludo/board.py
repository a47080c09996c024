"""What every level needs to know of the board: the way round it, and who is on whose side."""

from functools import cache

from dicehall_rules.ludo import Board, Position, Rules

YARD, START = -1, 0
KILL_BONUS, GOAL_BONUS = 20, 10  # The further moves of Parchís.


@cache
def route(board: Board, arm: int) -> tuple[int | None, ...]:
    """By progress: a square's number, or None off the ring. `YARD` indexes the last."""
    return tuple(board.ring_square(arm, at) for at in (*range(board.before_start + 1), YARD))


@cache
def ring_ahead(board: Board, at: int, goes_round: bool) -> tuple[int, ...]:
    """The ring squares that a token has before it, as its own progress and nearest first."""
    ring = (*range(board.last_on_ring + 1), board.before_start)
    if at not in ring:
        return ()
    index = ring.index(at)
    if goes_round or at == board.before_start:
        return ring[index + 1 :] + ring[:index]
    return ring[index + 1 : -1]


def travelled(board: Board, at: int) -> int:
    return START if at > board.goal else at


def six_moves_seven(position: Position, seat: int) -> bool:
    return position.rules.variant == "parchis" and YARD not in tokens(position, seat)


def tokens(position: Position, seat: int) -> tuple[int, ...]:
    return position.progress[seat * 4 : seat * 4 + 4]


def side(rules: Rules, seat: int) -> tuple[int, ...]:
    """A seat, and then its partner if it has one."""
    return (seat, (seat + 2) % 4) if rules.partners else (seat,)


def needs_kill(position: Position, seat: int) -> bool:
    """Whether a seat's tokens are kept from the goal until it or its partner kills."""
    rules = position.rules
    return (rules.require_kill_to_ascend or rules.kill_to_enter_home) and not any(
        position.kills[each] for each in side(rules, seat)
    )


def goes_round(position: Position, seat: int) -> bool:
    return position.rules.kill_to_enter_home and needs_kill(position, seat)


def at_stake_on_a_six(position: Position) -> int | None:
    """The token that goes back to its yard if the roll that is due is a 6."""
    token_id = position.last_moved
    if token_id is None or position.sixes < 2:
        return None
    return token_id if position.progress[token_id] <= position.rules.board.last_on_ring else None
