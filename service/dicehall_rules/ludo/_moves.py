"""Lists the legal moves of a roll, and says why any other move is not one."""

from collections.abc import Sequence
from functools import cache
from operator import getitem
from typing import NamedTuple

from ._board import (
    BEFORE_START,
    GOAL,
    LAST_ON_RING,
    PROGRESS_AT,
    ROUTES,
    SAFE_SQUARES,
    START,
    TOKENS_PER_SEAT,
    YARD,
    YARD_SQUARE,
    Coord,
    round_the_ring,
    stepped_on,
)
from ._rules import Rules


class Move(NamedTuple):
    """One die played on one token, from progress `origin` to progress `target`."""

    die_index: int
    token_id: int
    team: int
    origin: int
    target: int
    killed_token_id: int | None

    @property
    def verbs(self) -> tuple[str, ...]:
        """What happens, out of "born", "ascend" and "kill", and then always "move"."""
        verbs: tuple[str, ...] = ("move",) if self.killed_token_id is None else ("kill", "move")
        if self.origin == YARD:
            return ("born", *verbs)
        return ("ascend", *verbs) if self.target == GOAL else verbs

    @property
    def to(self) -> Coord:
        return ROUTES[self.team][self.target]

    @property
    def path(self) -> tuple[Coord, ...]:
        """Each square stepped on, ending with `to`."""
        route = ROUTES[self.team]
        return tuple([route[at] for at in stepped_on(self.origin, self.target)])


def legal_moves(
    rules: Rules,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    seat: int,
    dice: tuple[int, ...],
    used: tuple[bool, ...],
) -> tuple[Move, ...]:
    """List a seat's moves by die index, then by token id."""
    team, enemies, crowded = find_enemies(rules, progress, seat)
    blocks = () if rules.no_blocks else crowded
    goal_is_closed = rules.require_kill_to_ascend and not has_kill(rules, kills, seat)
    furthest = GOAL - 1 if goal_is_closed else GOAL
    first = seat * TOKENS_PER_SEAT
    own_tokens = range(first, first + TOKENS_PER_SEAT)
    moves = []
    for die_index, die in enumerate(dice):
        if used[die_index]:
            continue
        may_be_born = die in rules.born_on
        for token_id in own_tokens:
            origin = progress[token_id]
            if origin != YARD:
                target = origin + die
            elif may_be_born:
                target = START
            else:
                continue
            if target > LAST_ON_RING:
                if rules.kill_to_enter_home and _goes_round(rules, kills, seat, origin):
                    target = round_the_ring(origin, die)
                elif target > furthest:
                    continue
            if blocks and _is_blocked(origin, target, blocks):
                continue
            killed = _victim(rules, enemies[target]) if target in enemies else None
            # Twice as quick as calling Move, whose constructor is written in Python.
            moves.append(tuple.__new__(Move, (die_index, token_id, team, origin, target, killed)))
    return tuple(moves)


def has_kill(rules: Rules, kills: tuple[int, ...], seat: int) -> bool:
    """Whether a seat has the kill that a rule asks for. Its partner's will do."""
    return kills[seat] > 0 or (rules.partners and kills[partner_of(seat)] > 0)


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def _goes_round(rules: Rules, kills: tuple[int, ...], seat: int, origin: int) -> bool:
    """Whether a token stays on the ring under `kill_to_enter_home`, however far it moves."""
    return origin == BEFORE_START or (origin <= LAST_ON_RING and not has_kill(rules, kills, seat))


def _is_blocked(origin: int, target: int, blocks: Sequence[int]) -> bool:
    return not set(blocks).isdisjoint(stepped_on(origin, target))


def why_not(
    rules: Rules,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    seat: int,
    dice: tuple[int, ...],
    used: tuple[bool, ...],
    token_id: int,
    die_index: int,
) -> str:
    """Say which rule keeps a move out of `legal_moves`. A new rule goes in both."""
    first = seat * TOKENS_PER_SEAT
    last = first + TOKENS_PER_SEAT - 1
    if not first <= token_id <= last:
        return f"seat {seat} moves only its own tokens, {first} to {last}, not token {token_id}"
    if not 0 <= die_index < len(dice):
        return f"this roll has no die at index {die_index}"
    if used[die_index]:
        return f"each die moves once, and the die at index {die_index} is used"
    return _why_token_stays(rules, progress, kills, seat, token_id, dice[die_index])


def _why_token_stays(
    rules: Rules,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    seat: int,
    token_id: int,
    die: int,
) -> str:
    origin = progress[token_id]
    target = START if origin == YARD else origin + die
    if origin == YARD and die not in rules.born_on:
        wanted = " or ".join(map(str, rules.born_on))
        return f"a token leaves the yard only on a {wanted}, not on a {die}"
    if origin == GOAL:
        return f"token {token_id} has ascended and moves no more"
    if origin != YARD and rules.kill_to_enter_home and _goes_round(rules, kills, seat, origin):
        target = round_the_ring(origin, die)
    elif target > GOAL:
        return f"a token may not overshoot the goal, and token {token_id} is {GOAL - origin} away"
    if target == GOAL:
        return "a player needs a kill before a token may ascend (require_kill_to_ascend)"
    team, _, blocks = find_enemies(rules, progress, seat)
    block = next(at for at in stepped_on(origin, target) if at in blocks)
    verb = "be born on" if origin == YARD else "land on" if block == target else "pass"
    return f"a token may not {verb} another team's block, and one stands on {ROUTES[team][block]}"


def find_enemies(
    rules: Rules, progress: tuple[int, ...], seat: int
) -> tuple[int, dict[int, list[int]], list[int]]:
    """Return a seat's team, the enemy tokens in its way, and where two or more of them stand.

    Squares are given as the seat's own progress. Tokens on safe squares are in nobody's way.
    """
    team, tables = _progress_tables(seat, rules.opposite_seats, rules.safe_squares, rules.partners)
    enemies: dict[int, list[int]] = {}
    crowded = []
    # Looks up each token's progress in that token's table. `map` is quicker than indexing here.
    for token_id, at in enumerate(map(getitem, tables, progress)):
        if at is None:
            continue
        if at in enemies:
            enemies[at].append(token_id)
            crowded.append(at)
        else:
            enemies[at] = [token_id]
    return team, enemies, crowded


def _victim(rules: Rules, token_ids: list[int]) -> int | None:
    """Pick the first of the tokens on a square that is the only one of its team there."""
    if rules.partners:  # All of a seat's enemies are one team.
        return token_ids[0] if len(token_ids) == 1 else None
    seats = [token_id // TOKENS_PER_SEAT for token_id in token_ids]
    for token_id, seat in zip(token_ids, seats, strict=True):
        if seats.count(seat) == 1:
            return token_id
    return None


@cache
def _progress_tables(
    seat: int, opposite_seats: bool, safe_squares: bool, partners: bool
) -> tuple[int, list[list[int | None]]]:
    """Return a seat's team, and for each token id a table from its progress to the seat's.

    A table gives None wherever the token cannot be in the seat's way.
    """
    teams = Rules(4, opposite_seats=opposite_seats).teams
    own = teams[seat]
    friends = (own, teams[partner_of(seat)]) if partners else (own,)
    ignored = {YARD_SQUARE, *(SAFE_SQUARES if safe_squares else ())}
    tables = []
    for team in teams:
        table = [
            None if team in friends or square in ignored else PROGRESS_AT[own].get(square)
            for square in ROUTES[team]
        ]
        tables += [table] * TOKENS_PER_SEAT
    return own, tables
