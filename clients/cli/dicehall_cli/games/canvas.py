"""What a board is drawn on, and the marks that show moves on it.

A canvas holds background colours in half rows, text on top of them, and the place in the game
that each cell belongs to, so that a click can be traced to a piece.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

Place = Hashable
"""Somewhere that a piece can be, in a game's own terms."""


class Viewport(NamedTuple):
    """The space that a board may take up. It draws itself at its smallest if nothing fits."""

    columns: int = 0
    rows: int = 0
    shaded: bool = False
    """Whether block characters may paint half a cell. Without colour they would be clutter."""


class Box(NamedTuple):
    """In columns and rows. `top` and `height` may end in a half."""

    left: int
    top: float
    width: int
    height: float


def solid(ink: str, paper: str) -> str:
    """A style that is still a filled patch when its colours are taken away."""
    return f"bold reverse {paper} on {ink}"


class Canvas:
    def __init__(self, width: int, height: int, *, shaded: bool) -> None:
        self.width, self.height, self.shaded = width, height, shaded
        self._paint = [[""] * width for _ in range(2 * height)]
        self._text: dict[tuple[int, int], tuple[str, str]] = {}
        self._places: list[tuple[Box, Place]] = []

    def fill(self, box: Box, colour: str) -> None:
        for half in range(int(2 * box.top), int(2 * (box.top + box.height))):
            self._paint[half][box.left : box.left + box.width] = [colour] * box.width

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        """Characters of one column each. A style with no background lets the paint show."""
        for column, character in enumerate(text, start=x):
            self._text[column, y] = character, style

    def name(self, box: Box, place: Place) -> None:
        self._places.append((box, place))

    def place_at(self, x: int, y: int) -> Place:
        for (left, top, width, height), place in self._places:
            if left <= x < left + width and top <= y + 0.5 < top + height:
                return place
        return None

    def runs(self, y: int) -> Iterator[tuple[str, str]]:
        """A row, as pieces of text with their styles."""
        cells = (self._cell(x, y) for x in range(self.width))
        for style, run in groupby(cells, key=lambda cell: cell[1]):
            yield "".join(character for character, _ in run), style

    def lines(self) -> list[Text]:
        return [Text.assemble(*self.runs(y)) for y in range(self.height)]

    def _cell(self, x: int, y: int) -> tuple[str, str]:
        upper, lower = self._paint[2 * y][x], self._paint[2 * y + 1][x]
        character, style = self._text.get((x, y), (" ", ""))
        if upper != lower and character == " " and self.shaded:
            if not lower:
                return "▀", upper
            return "▄", f"{lower} on {upper}" if upper else lower
        return character, f"{style} on {lower}" if lower and " on " not in style else style


# Moves are marked in violet, which no side of any game has. Ludo's Purple is nearer to pink.
OPEN_PAINT, CHOSEN_PAINT = "color(183)", "color(92)"
OPEN = f"bold color(53) on {OPEN_PAINT}"
CHOSEN = solid("color(231)", CHOSEN_PAINT)


class Route(NamedTuple):
    origin: Place = None
    target: Place = None
    path: Sequence[Place] = ()
    effect: Hashable = None
    """Moves that differ only in which of two like pieces they take have the same effect.

    If this is None, the move counts as different from every other.
    """
    key: str = ""
    """The digit that plays it. If this is empty, the move's number in the list is used."""


class Marks(NamedTuple):
    legal: Sequence[Route] = ()
    chosen: Route | None = None
    played: Sequence[Route] = ()
    """The last roll's moves. Their origins are not to be relied on."""

    def in_order(self) -> list[tuple[Route, str]]:
        """Each legal move with its style. Drawn in this order, the chosen one is on top."""
        others = [(route, OPEN) for route in reversed(self.legal)]
        return [*others, (self.chosen, CHOSEN)] if self.chosen else others
