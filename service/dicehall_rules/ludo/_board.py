"""The boards, as data: how many arms each has, how long they are and which squares are safe."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

MAX_PLAYERS = 6
TOKENS_PER_SEAT = 4
TOKEN_IDS = tuple(  # By seat.
    tuple(range(seat * TOKENS_PER_SEAT, (seat + 1) * TOKENS_PER_SEAT))
    for seat in range(MAX_PLAYERS)
)
YARD = -1
START = 0


class Board(NamedTuple):
    """A token's progress is 0 on its start square, and grows by one a square."""

    name: str
    arms: int
    arm_length: int  # The squares from one start to the next.
    last_on_ring: int
    first_goal: int  # A token ascends as it reaches this, or passes it.
    goal: int
    safe: frozenset[int]  # Counted from each start. Ludo has them only under `safe_squares`.
    clockwise: bool

    @property
    def ring(self) -> int:
        return self.arms * self.arm_length

    @property
    def before_start(self) -> int:
        """The ring square that only a token that goes round again uses."""
        return self.goal + 1

    def has_ascended(self, progress: int) -> bool:
        return self.first_goal <= progress <= self.goal

    def ring_square(self, arm: int, progress: int) -> int | None:
        """Count a token's square from the start of arm 0. It is None off the ring."""
        if progress == self.before_start:
            progress = -1
        elif not START <= progress <= self.last_on_ring:
            return None
        return (arm * self.arm_length + progress) % self.ring

    def is_safe(self, progress: int) -> bool:
        return START <= progress <= self.last_on_ring and progress % self.arm_length in self.safe


def board_of(variant: str | None, player_count: int) -> Board:
    """A board has one arm for each player, and at least four."""
    return _board(variant, max(player_count, 4))


@cache
def _board(variant: str | None, arms: int) -> Board:
    if variant == "maedn":
        return Board(variant, arms, 10, 39, 40, 43, frozenset(), clockwise=True)
    if variant == "parchis":
        last = 17 * arms - 5
        safe = frozenset({0, 7, 12})
        return Board(variant, arms, 17, last, last + 8, last + 8, safe, clockwise=False)
    last = 13 * arms - 2
    return Board("ludo", arms, 13, last, last + 6, last + 6, frozenset({0, 8}), clockwise=True)


STANDARD = board_of(None, 4)
"""The board of ludo.js, which alone has teams and coordinates."""


@cache
def ring_of(board: Board) -> tuple[int, ...]:
    """The progress of each square of Ludo's ring, for a token that goes round again."""
    return (*range(START, board.last_on_ring + 1), board.before_start)


def round_the_ring(board: Board, origin: int, die: int) -> int:
    """Return where a token on the ring lands if it does not turn into its home column."""
    ring = ring_of(board)
    return ring[(ring.index(origin) + die) % len(ring)]


def stepped_on(board: Board, origin: int, target: int) -> Sequence[int]:
    """Return the progress of each square that a move steps on, ending with its target."""
    if origin < target <= board.goal:
        return range(origin + 1, target + 1)
    ring = ring_of(board)
    past_start = () if target == board.before_start else ring[: target + 1]
    return ring[ring.index(origin) + 1 :] + past_start


def seen_from(board: Board, own_arm: int, arm: int) -> list[int | None]:
    """Return a table from a progress on one arm to the same square's progress on another.

    It gives None where the two routes do not meet. The yard comes last, so that `YARD` indexes it.
    """
    every = range(board.before_start + 1)
    own = {board.ring_square(own_arm, at): at for at in reversed(every)}  # The lower progress wins.
    del own[None]
    return [*(own.get(board.ring_square(arm, at)) for at in every), None]


@cache
def tokens_of(seat: int) -> slice:
    """Return the slice of a list by token id that belongs to a seat."""
    return slice(seat * TOKENS_PER_SEAT, (seat + 1) * TOKENS_PER_SEAT)
