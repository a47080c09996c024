"""Lists the legal moves of a roll in Ludo, and says why any other move is not one."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from .._errors import RulesError
from ._board import (
    STANDARD,
    START,
    TOKEN_IDS,
    TOKENS_PER_SEAT,
    YARD,
    Board,
    round_the_ring,
    seen_from,
    stepped_on,
)
from ._coords import ROUTES, Coord, square_name
from ._rules import Rules


class Move(NamedTuple):
    """One die played on one token, from progress `origin` to progress `target`."""

    die_index: int
    token_id: int
    team: int
    origin: int
    target: int
    killed_token_id: int | None
    bounces: bool = False  # It goes to the goal, and counts the rest backward.
    board: Board = STANDARD

    def __repr__(self) -> str:
        shown = self._fields[: 7 if self.bounces else 6]
        return f"Move({', '.join(f'{name}={getattr(self, name)}' for name in shown)})"

    @property
    def verbs(self) -> tuple[str, ...]:
        """What happens, out of "born", "ascend" and "kill", and then always "move"."""
        verbs: tuple[str, ...] = ("move",) if self.killed_token_id is None else ("kill", "move")
        if self.origin == YARD:
            return ("born", *verbs)
        ascends = self.board.has_ascended(self.target) and self.origin < self.board.first_goal
        return ("ascend", *verbs) if ascends else verbs

    @property
    def steps(self) -> tuple[int, ...]:
        """The progress of each square stepped on, ending with `target`."""
        if self.bounces:
            goal = self.board.goal
            return (*range(self.origin + 1, goal), *range(goal, self.target - 1, -1))
        return tuple(stepped_on(self.board, self.origin, self.target))

    @property
    def to(self) -> Coord:
        return self._route()[self.target]

    @property
    def path(self) -> tuple[Coord, ...]:
        """Each square stepped on, ending with `to`."""
        return tuple(map(self._route().__getitem__, self.steps))

    def _route(self) -> tuple[Coord, ...]:
        if self.board != STANDARD:
            raise RulesError("only the standard board has coordinates, so use target and steps")
        return ROUTES[self.team]


def new_move(
    board: Board,
    team: int,
    die_index: int,
    token_id: int,
    origin: int,
    target: int,
    victims: Sequence[int] | None,
) -> Move:
    """Make a move that kills the first of the victims, if there are any."""
    killed = victims[0] if victims else None
    return tuple.__new__(Move, (die_index, token_id, team, origin, target, killed, False, board))


def legal_moves(
    rules: Rules,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    seat: int,
    dice: tuple[int, ...],
    used: tuple[bool, ...],
) -> tuple[Move, ...]:
    """List a seat's moves by die index, then by token id."""
    team, board, enemies, crowded = find_enemies(rules, progress, seat)
    blocks = set(crowded) if crowded and not rules.no_blocks else None
    goal_is_closed = rules.require_kill_to_ascend and not has_kill(rules, kills, seat)
    last_on_ring = board.last_on_ring
    moves = []
    for die_index, die in enumerate(dice):
        if used[die_index]:
            continue
        may_be_born = die in rules.born_on
        for token_id in TOKEN_IDS[seat]:
            origin = progress[token_id]
            if origin == YARD and not may_be_born:
                continue
            target = START if origin == YARD else origin + die
            if target > last_on_ring:
                if rules.kill_to_enter_home and _goes_round(rules, kills, seat, origin):
                    target = round_the_ring(board, origin, die)
                elif target > board.goal - goal_is_closed:
                    if rules.bounce_back and origin != board.goal:  # No enemy is ever in its way.
                        back = 2 * board.goal - target
                        moves.append(
                            Move(die_index, token_id, team, origin, back, None, True, board)
                        )
                    continue
            if blocks and not blocks.isdisjoint(stepped_on(board, origin, target)):
                continue
            killed = _victim(rules, enemies[target]) if target in enemies else None
            # Twice as quick as calling Move, whose constructor is written in Python.
            fields = die_index, token_id, team, origin, target, killed, False, board
            moves.append(tuple.__new__(Move, fields))
    return tuple(moves)


def has_kill(rules: Rules, kills: tuple[int, ...], seat: int) -> bool:
    """Whether a seat has the kill that a rule asks for. Its partner's will do."""
    return kills[seat] > 0 or (rules.partners and kills[partner_of(seat)] > 0)


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def _goes_round(rules: Rules, kills: tuple[int, ...], seat: int, origin: int) -> bool:
    """Whether a token stays on the ring under `kill_to_enter_home`, however far it moves."""
    board = rules.board
    return origin > board.goal or (
        origin <= board.last_on_ring and not has_kill(rules, kills, seat)
    )


def why_not(
    rules: Rules,
    progress: tuple[int, ...],
    kills: tuple[int, ...],
    seat: int,
    token_id: int,
    die: int,
) -> str:
    """Say which rule keeps a move out of `legal_moves`. A new rule goes in both."""
    team, board, _, blocks = find_enemies(rules, progress, seat)
    origin, goal = progress[token_id], board.goal
    target = START if origin == YARD else origin + die
    if origin == YARD and die not in rules.born_on:
        wanted = " or ".join(map(str, rules.born_on))
        return f"a token leaves the yard only on a {wanted}, not on a {die}"
    if origin == goal:
        return f"token {token_id} has ascended and moves no more"
    if origin != YARD and rules.kill_to_enter_home and _goes_round(rules, kills, seat, origin):
        target = round_the_ring(board, origin, die)
    elif target > goal:
        return f"a token may not overshoot the goal, and token {token_id} is {goal - origin} away"
    if target == goal and rules.require_kill_to_ascend and not has_kill(rules, kills, seat):
        return "a player needs a kill before a token may ascend (require_kill_to_ascend)"
    block = next(at for at in stepped_on(board, origin, target) if at in blocks)
    verb = "be born on" if origin == YARD else "land on" if block == target else "pass"
    where = square_name(board, team, block)
    return f"a token may not {verb} another team's block, and one stands on {where}"


def find_enemies(
    rules: Rules, progress: tuple[int, ...], seat: int
) -> tuple[int, Board, dict[int, list[int]], list[int]]:
    """Return a seat's team, the board, the enemies in its way, and where two or more stand.

    Squares are given as the seat's own progress. Under `safe_squares`, tokens on those are in
    nobody's way.
    """
    team, board, tables = _progress_tables(
        seat,
        rules.player_count,
        rules.variant,
        rules.opposite_seats,
        rules.clockwise_turns,
        rules.safe_squares,
        rules.partners,
    )
    enemies: dict[int, list[int]] = {}
    crowded = []
    for token_id, table in tables:
        if (at := table[progress[token_id]]) is None:
            continue
        if at in enemies:
            enemies[at].append(token_id)
            crowded.append(at)
        else:
            enemies[at] = [token_id]
    return team, board, enemies, crowded


def _victim(rules: Rules, there: list[int]) -> int | None:
    """Pick the first of the tokens on a square that is the only one of its team there."""
    if rules.partners:  # All of a seat's enemies are one team.
        return there[0] if len(there) == 1 else None
    seats = [token_id // TOKENS_PER_SEAT for token_id in there]
    for token_id, seat in zip(there, seats, strict=True):
        if seats.count(seat) == 1:
            return token_id
    return None


@cache
def _progress_tables(
    seat: int,
    player_count: int,
    variant: str | None,
    opposite_seats: bool,
    clockwise_turns: bool,
    safe_squares: bool,
    partners: bool,
) -> tuple[int, Board, list[tuple[int, list[int | None]]]]:
    """Return a seat's team, the board, and each enemy token's id with a table.

    The table turns the token's progress into the seat's, or into None where it is not in the way.
    """
    rules = Rules(
        player_count,
        variant=variant,
        opposite_seats=opposite_seats,
        clockwise_turns=clockwise_turns,
    )
    board, arms = rules.board, rules.arms
    friends = (seat, partner_of(seat)) if partners else (seat,)
    tables = []
    for other, arm in enumerate(arms):
        table = [
            None if at is None or (safe_squares and board.is_safe(at)) else at
            for at in seen_from(board, arms[seat], arm)
        ]
        if other not in friends:
            tables += [(token_id, table) for token_id in TOKEN_IDS[other]]
    return rules.teams[seat], board, tables
