"""Describes Ludo positions to the network: how far each token is, and what is near it.

Every board has the same features. Progress is scaled to the standard board's, so that training
for another board can go on from its weights, but the gaps between tokens are counted as they are.
The positions of one call must have the same board.

Until the last step an array's last axis is the position, which is the quickest way round.
"""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicehall_rules.ludo import STANDARD_BOARD, Board, Position, Rules

from .._expert.network import Floats
from . import board
from .board import START, YARD

LAST_ON_RING, GOAL = STANDARD_BOARD.last_on_ring, STANDARD_BOARD.goal  # In scaled progress.
RACE = 1  # The feature that says how far a seat has come.
_OWN = 3  # So many of a token's features are also given apart from the other tokens'.
_NEVER = 127
_RANGES = (1, 6, 1.0), (7, 12, 1.0), (13, 26, 0.5), (27, _NEVER - 1, 0.3)  # From, to, scale.
_DANGER, _PREY, _PRIZE, _FAR_DANGER, _FAR_PREY = 6, 8, 10, 13, 15  # Among a token's features.

Array = NDArray[Any]


class Overview(NamedTuple):
    """The features, with the parts of them that the modes build on. Each is by seat first."""

    usual: Floats  # But this is by feature, then by seat.
    playing: Array
    needs_kill: Array
    race: Array
    travelled: Array  # This and the rest are then by token, from the seat's last.
    progress: Array  # The same, scaled.
    danger: Floats  # What it stands to lose to the enemies within one die.
    prey: Floats  # How many lone enemies it has within one die.
    prize: Floats  # The most that one of those stands to lose.
    far_danger: Floats  # Within two dice, but not one.
    far_prey: Floats


class _Tables(NamedTuple):
    """A place is where a token stands, with its arm and whether it must go round again."""

    gaps: Array  # How far an enemy on the second place must go to land on the first.
    squares: Array  # By place: its square's number, or -1 off the ring.
    safe: Array  # By place.
    scaled: Array  # By progress: what is as far along on the standard board. The yard is last.


def _place(shape: Board, arm: Any, progress: Any, goes_round: Any) -> Any:
    return (arm + shape.arms * goes_round) * (shape.before_start - YARD + 1) + progress - YARD


@cache
def _tables(shape: Board) -> _Tables:
    count = _place(shape, 0, YARD, 2)
    squares = np.full(count, -1, np.int8)
    gaps = np.full((shape.ring + 1, count), _NEVER, np.int8)  # The last row is off the ring.
    for arm, goes_round in product(range(shape.arms), (False, True)):
        numbers = {at: n for at, n in enumerate(board.route(shape, arm)) if n is not None}
        for at, number in numbers.items():
            place = _place(shape, arm, at, goes_round)
            squares[place] = number
            ahead = [numbers[each] for each in board.ring_ahead(shape, at, goes_round)]
            gaps[ahead, place] = range(1, len(ahead) + 1)
        # Leaving the yard counts as one whole die.
        ahead = [numbers[each] for each in (START, *board.ring_ahead(shape, START, goes_round))]
        gaps[ahead, _place(shape, arm, YARD, goes_round)] = range(6, len(ahead) + 6)
    safe = (squares >= 0) & np.isin(squares % shape.arm_length, list(shape.safe))
    ring = np.linspace(START, LAST_ON_RING, shape.last_on_ring + 1).round()
    home = np.arange(GOAL - (shape.goal - shape.last_on_ring), GOAL) + 1
    scaled = np.array([*ring, *home.clip(min=LAST_ON_RING + 1), YARD], np.int8)
    return _Tables(gaps[squares], squares, safe, scaled)


# By `tokens_to_win`, then from a seat's last token: how much each counts in the race.
_SHARES = np.array(
    [[0] * 4, [0.2, 0.3, 0.8, 2.7], [0.25, 0.5, 1.5, 1.75], [0.4, 1.1, 1.2, 1.3], [1] * 4],
    np.float32,
)

# By progress. The yard comes last, so that `YARD` indexes it.
_AT = np.array([*range(GOAL + 1), YARD])
_WORTH = ((_AT + 15) * (_AT > YARD) + 10 * (_AT > LAST_ON_RING)).astype(np.float32) / 45
_ZONES = np.array(
    [
        *(np.clip((_AT - start) / 13, 0, 1) for start in (0, 13, 26, 39)),
        *(at == _AT for at in (0, 55, GOAL)),
        _AT > 44,
        (_AT > LAST_ON_RING) * (GOAL - _AT) / 5,
    ],
    np.float32,
)


def features(positions: Sequence[Position]) -> Floats:
    return overview(positions).usual.T.copy()


def overview(positions: Sequence[Position]) -> Overview:
    shape = positions[0].rules.board
    size, tables = shape.arms, _tables(shape)
    table = np.frombuffer(b"".join([_numbers(each, size) for each in positions]), np.int8)
    table = table.reshape(len(positions), -1).T.copy()
    racing, wait, needs_kill, arms = table[4 * size : 8 * size].reshape(4, size, -1)
    playing = racing > 0
    (partners, round_rule, tokens_to_win), rules = table[8 * size :][:3], table[8 * size + 3 :]
    stands = table[: 4 * size].reshape(size, 4, -1)  # By seat.
    order = np.argsort(np.where(stands > shape.goal, START, stands), axis=1)
    stands = np.take_along_axis(stands, order, axis=1)  # From its last token.
    travelled = np.where(stands > shape.goal, START, stands)
    progress = tables.scaled[_packed(shape, travelled)]
    places = _place(shape, arms.astype(int)[:, None], stands, (round_rule * needs_kill)[:, None])
    sides = np.repeat(np.where(partners > 0, arms % 2, arms), 4, axis=0)

    count = playing.sum(axis=0)
    race: Array = (_WORTH[progress] * _SHARES[tokens_to_win].T).sum(axis=1) * playing
    second, first = np.sort(race, axis=0)[-2:]
    seats = [
        playing,
        race,
        needs_kill,
        needs_kill * race / 3,
        np.choose(race == first, (first, second)) / 3,  # The best of the others.
        (race.sum(axis=0) - race) / np.maximum(count - 1, 1) / 3,
        *(wait == turns for turns in range(3)),
    ]
    tokens = _token_features(tables, travelled, progress, places, sides, playing, wait == 0, rules)
    tokens = tokens.reshape(-1, size, 4, len(positions))
    parts = [
        np.array(seats, np.float32),
        *(tokens[:_OWN, :, token] for token in range(4)),
        tokens.sum(axis=2),
        _ZONES[:, progress].sum(axis=2),
        np.repeat(np.array([count == 2, count == 3, *rules])[:, None], size, axis=1),
    ]
    usual = np.concatenate(parts, dtype=np.float32)
    near = tokens[[_DANGER, _PREY, _PRIZE, _FAR_DANGER, _FAR_PREY]]
    return Overview(usual, playing, needs_kill, race, travelled, progress, *near)


def _packed(shape: Board, travelled: Array) -> Array:
    """Where each token needs a goal square of its own, it has arrived on the furthest free one."""
    if shape.first_goal == shape.goal:
        return travelled
    packed: Array = travelled + (travelled >= shape.first_goal) * np.arange(3, -1, -1)[:, None]
    return packed.clip(max=shape.goal)


def _numbers(position: Position, size: int) -> bytes:
    """Pads every table to a seat for each arm."""
    rules, progress, kills, turn = position[:4]
    absent = size - len(kills)
    needs_kill = []
    if rules.require_kill_to_ascend or rules.kill_to_enter_home:
        needs_kill = [board.needs_kill(position, seat) for seat in range(len(kills))]
    for seat in position.placed:  # Under `tokens_to_win`, some of its tokens are in the yard.
        progress = progress[: seat * 4] + (rules.board.goal,) * 4 + progress[seat * 4 + 4 :]
    first = (turn or 0) + bool(position.moves)
    return (
        array("b", progress + (YARD,) * (4 * absent)).tobytes()
        + _seating(size, len(kills), position.placed + position.left, first, rules.partners)
        + bytes(needs_kill).ljust(size, b"\0")
        + _house_rules(rules)
    )


@cache
def _seating(size: int, players: int, gone: tuple[int, ...], first: int, partners: bool) -> bytes:
    """Who may yet win, and then how many roll before each of them."""
    order = [seat for turns in range(players) if (seat := (first + turns) % players) not in gone]
    if partners:  # One that has finished never rolls, but may still win.
        return bytes([True] * 4 + [order.index(seat) if seat in order else 3 for seat in range(4)])
    waits = [order.index(seat) if seat in order else 0 for seat in range(size)]
    return bytes([seat in order for seat in range(size)] + waits)


@cache
def _house_rules(rules: Rules) -> bytes:
    """Each seat's arm comes first."""
    spare_arms = [arm for arm in range(rules.board.arms) if arm not in rules.arms]
    return bytes(
        [
            *rules.arms,
            *spare_arms,
            rules.partners,
            rules.kill_to_enter_home,
            rules.tokens_to_win,
            rules.arms == (0, 2),  # From here on, each is a feature as it stands.
            rules.has_safe_squares,
            rules.no_blocks,
            rules.three_sixes_forfeit,
            rules.bonus_roll_on_kill,
            rules.bonus_roll_on_ascend,
            6 not in rules.born_on or rules.variant == "parchis",
            *(rules.dice_count > dice for dice in (1, 2, 3)),
            *(len(rules.born_on) > faces for faces in (1, 2, 3)),
        ]
    )


def _token_features(
    tables: _Tables,
    travelled: Array,
    progress: Array,
    places: Array,
    sides: Array,
    playing: Array,
    on_turn: Array,
    rules: Array,
) -> Floats:
    """By feature, then by token."""
    safe_squares, no_blocks = rules[1:3] > 0
    at, places = progress.reshape(sides.shape), places.reshape(sides.shape)
    squares = tables.squares[places]
    friends = sides[:, None] == sides
    stacked = ((squares[:, None] == squares) & friends).sum(axis=1, dtype=np.int8) > 1
    behind = np.diff(travelled, axis=1, append=np.full_like(travelled[:, :1], _NEVER - 1))
    behind = behind.reshape(at.shape)  # The next token of its own.
    # Tokens on one square make one threat, or one wall.
    counted = (behind > 0) & np.repeat(playing, 4, axis=0)

    contested = (at > YARD) & (at <= LAST_ON_RING) & ~(safe_squares & tables.safe[places])
    lone, wall = contested & ~stacked, contested & stacked & counted & ~no_blocks
    stake = lone * (at + 8)
    columns = [(at + 8) / 32, at > YARD, at > LAST_ON_RING, lone, wall]
    columns.append((at > YARD) & (behind > 0) & (behind <= 6))

    gaps = tables.gaps.take(
        places[:, None] * len(tables.gaps) + places
    )  # By target, then by hunter.
    hunting = counted & ~friends
    for nearest, furthest, scale in _RANGES:
        hunts = (gaps >= nearest) & (gaps <= furthest) & hunting
        hunters = hunts.sum(axis=1, dtype=np.int8) * np.float32(scale)
        columns += [
            hunters * stake / 32,
            hunters * wall,
            (hunts & lone[:, None]).sum(axis=0, dtype=np.int8) * np.float32(scale),
            (hunts & wall[:, None]).sum(axis=0, dtype=np.int8),
            (hunts * stake[:, None]).max(axis=0) / 32,
        ]
        if nearest == 1:
            columns += [hunters * lone, hunters * stake / 32 * np.repeat(on_turn, 4, axis=0)]
    return np.array(columns, np.float32)
