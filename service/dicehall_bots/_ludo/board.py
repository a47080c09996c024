"""What every level needs to know of the board: the way round it, and who is on whose side."""

from functools import cache

from dicehall_rules.ludo import Position, Rules, square

YARD, START, LAST_ON_RING, GOAL = -1, 0, 50, 56
BEFORE_START = 57  # Only a token that goes round again stands here.
RING = (*range(LAST_ON_RING + 1), BEFORE_START)

ROUTES = [[square(team, progress) for progress in range(BEFORE_START + 1)] for team in range(4)]
SAFE_SQUARES = {route[progress] for route in ROUTES for progress in (START, START + 8)}


@cache
def ring_ahead(at: int, goes_round: bool) -> tuple[int, ...]:
    """The ring squares that a token has before it, as its own progress and nearest first."""
    if at not in RING:
        return ()
    index = RING.index(at)
    if goes_round or at == BEFORE_START:
        return RING[index + 1 :] + RING[:index]
    return RING[index + 1 : -1]


def travelled(at: int) -> int:
    return START if at == BEFORE_START else at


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


def turns_left(position: Position) -> tuple[int, ...]:
    """By seat, or nothing if turns are not limited."""
    points = position.rules.points
    return position.turns_left if points and points.turn_limit else ()
