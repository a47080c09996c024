"""The Tric-Trac board. White runs along the bottom and back along the top; Black the other way.

A place on it is a point, as White numbers them, or one of each side's two trays.
"""

from typing import NamedTuple

from rich.text import Text

from dicehall.v1 import Action, Game, GameState
from dicehall_cli.games.canvas import CHOSEN, Box, Canvas, Marks, Place, Route, Viewport

WHITE, BLACK = 0, 1
POINTS, QUARTER = 24, 6


def own_number(point: int, seat: int) -> int:
    """Convert a point from White's numbering to the seat's, or back."""
    return point if seat == WHITE else POINTS + 1 - point


def route(action: Action, _game: Game, seat: int) -> Route:
    if not action.HasField("tric_trac_move"):
        return Route()
    ends = action.tric_trac_move.from_point, action.tric_trac_move.to_point
    return Route(_place(ends[0], seat), _place(ends[1], seat), effect=ends)


def _place(point: int, seat: int) -> Place:
    if 1 <= point <= POINTS:
        return own_number(point, seat)
    return ("off" if point else "in"), seat


_NAMES, _CHECKERS = ("White", "Black"), "○●"
_QUARTER_NAMES = ("1st", "2nd", "3rd", "4th")
_POINT_SIZES = [(8, 3), (6, 2), (4, 2), (5, 1), (3, 1)]  # A point's columns, a checker's rows.
_DEPTH, _TRAY_WIDTH, _RIM = 5, 6, 3  # The rim is two rows of numbers and the frame.

# Everything inside the frame sets both its colours, so it looks the same on any terminal.
_WOOD, _FELT, _SPIKES = "#5a2e1e", "#1d6b4f", ("#b4553f", "#c49a58")
_ON_WOOD = "color(230)"
_CHECKER_PAINTS = ("color(231)", "color(16)")
_CHECKER_INKS = ("bold color(16)", "bold color(248)")
_CHECKER_EDGES = ("color(248)", "color(241)")
_DISC = "▟█▙", "███", "▜█▛"
_COLOURLESS_DISCS = ("╭─╮", "│ │", "╰─╯"), ("▗▄▖", "▐█▌", "▝▀▘")

# Points in White's numbering, from left to right.
_TOP, _BOTTOM = range(24, 12, -1), range(1, 13)


class _Grid(NamedTuple):
    width: int
    height: int

    @property
    def columns(self) -> int:
        return _TRAY_WIDTH + POINTS // 2 * self.width + 4

    @property
    def rows(self) -> int:
        return 2 * (_RIM + _DEPTH * self.height) + 1

    def left(self, point: int) -> int:
        index = (_TOP if point in _TOP else _BOTTOM).index(point)
        return _TRAY_WIDTH + 2 + index * self.width + index // QUARTER

    def row(self, point: int, inward: int) -> int:
        """The row that is `inward` rows from the frame at the point's foot."""
        return _RIM + inward if point in _TOP else self.rows - 1 - _RIM - inward

    def slot(self, point: int, depth: int) -> Box:
        """Where a point's first checker lies, or its second, and so on."""
        ends = depth * self.height, (depth + 1) * self.height - 1
        top = min(self.row(point, inward) for inward in ends)
        return Box(self.left(point), top, self.width, self.height)

    def middle(self, point: int, depth: int) -> tuple[int, int]:
        box = self.slot(point, depth)
        return box.left + (self.width - 1) // 2, int(box.top) + (self.height - 1) // 2


def board(game: Game, viewport: Viewport, marks: Marks) -> Canvas:
    grids = [_Grid(*size) for size in _POINT_SIZES]
    grid = next(
        (g for g in grids if g.columns <= viewport.columns and g.rows <= viewport.rows), grids[-1]
    )
    canvas = Canvas(grid.columns, grid.rows, shaded=viewport.shaded)
    _draw_frame(canvas, grid)
    for seat in (WHITE, BLACK):
        _draw_trays(canvas, grid, game.state, seat, marks)
    for point in range(1, POINTS + 1):
        sides = game.state.tric_trac.sides
        counts = [each.points[own_number(point, seat) - 1] for seat, each in enumerate(sides)]
        count, owner = max(counts), counts.index(max(counts))
        _draw_point(canvas, grid, point, count)
        for depth in range(min(count, _DEPTH)):
            label = str(count) if depth == _DEPTH - 1 and count > _DEPTH else ""
            _draw_checker(canvas, grid.slot(point, depth), owner, label)
        _mark_point(canvas, grid, point, count, marks, hostile=owner != game.state.turn_seat)
    return canvas


def side(_game: Game, seat: int) -> Text:
    checker = _CHECKERS[seat], "color(16) on color(250)"  # In black ink, or ● would look white.
    return Text.assemble(checker, " ", (_NAMES[seat], "bold"))


def standing(game: Game, seat: int) -> Text:
    checkers = game.state.tric_trac.sides[seat]
    return Text.assemble(
        f"waiting {checkers.waiting}  ",
        (f"hit {checkers.hit}", "bold color(160)" if checkers.hit else ""),
        f"  finished {checkers.finished}",
    )


def _draw_frame(canvas: Canvas, grid: _Grid) -> None:
    """Draw the frame, with the numbers of the points and quarters as each side counts them."""
    span = QUARTER * grid.width
    canvas.fill(Box(0, 0, grid.columns, grid.rows), _WOOD)
    for y in range(_RIM, grid.rows - _RIM):
        canvas.write(0, y, f"│{'':{_TRAY_WIDTH}}│{'':{span}}│{'':{span}}│", _ON_WOOD)
    for points, start, joint, end in [(_TOP, "╭", "┬", "╮"), (_BOTTOM, "╰", "┴", "╯")]:
        names = (f"{_quarter_names(point):─^{span}}" for point in (points[0], points[-1]))
        edge = start + joint.join(["─" * _TRAY_WIDTH, *names]) + end
        canvas.write(0, grid.row(points[0], -1), edge, _ON_WOOD)
        for seat, ink in [(WHITE, f"bold {_ON_WOOD}"), (BLACK, "color(222)")]:
            y = grid.row(points[0], -2 - seat)
            canvas.write(0, y, f"{_CHECKERS[seat]} {_NAMES[seat]}", ink)
            for point in points:
                canvas.write(grid.middle(point, 0)[0] - 1, y, f"{own_number(point, seat):>2}", ink)
    for point in (_TOP[0], _TOP[QUARTER]):
        canvas.fill(Box(grid.left(point), _RIM, span, grid.rows - 2 * _RIM), _FELT)


def _quarter_names(point: int) -> str:
    return "".join(
        f" {_CHECKERS[seat]} {_QUARTER_NAMES[(own_number(point, seat) - 1) // QUARTER]} "
        for seat in (WHITE, BLACK)
    )


def _draw_trays(canvas: Canvas, grid: _Grid, state: GameState, seat: int, marks: Marks) -> None:
    """A side enters from the tray by its point 1, and bears off to the one by its 24."""
    checkers = state.tric_trac.sides[seat]
    hit = f"hit{checkers.hit:>3}" if checkers.hit else ""
    entry = _RIM if seat == BLACK else grid.rows - _RIM - 3
    way_out = grid.rows // 2 + (1 if seat == BLACK else -2)
    trays = [("in", entry, checkers.waiting, [hit]), ("off", way_out, checkers.finished, [])]
    for name, top, count, notes in trays:
        canvas.name(Box(1, top, _TRAY_WIDTH, 2 + len(notes)), (name, seat))
        canvas.write(2, top, name, _ON_WOOD)
        canvas.fill(Box(1, top + 1, _TRAY_WIDTH, 1), _CHECKER_PAINTS[seat])
        canvas.write(2, top + 1, f"{_CHECKERS[seat]}{count:>3}", _CHECKER_INKS[seat])
        canvas.write(1, top + 2, "".join(notes), "bold color(231) on color(160)")
        for route, style in marks.in_order():
            if route.origin == (name, seat):
                canvas.write(1, top + 1, route.key or "▸", style)
            if route.target == (name, seat):
                canvas.write(1, top + 1, "◆" if style == CHOSEN else "◇", style)


def _draw_point(canvas: Canvas, grid: _Grid, point: int, count: int) -> None:
    length, left, paint = _DEPTH * grid.height, grid.left(point), _SPIKES[point % 2]
    top = min(grid.row(point, 0), grid.row(point, length - 1))
    canvas.name(Box(left, top, grid.width, length), point)
    for inward in range(length):
        y = grid.row(point, inward)
        inset, half = divmod(grid.width * inward // length, 2)
        width = grid.width - 2 * inset
        if half and canvas.shaded:
            inset, width = inset + 1, width - 2
            if inward >= count * grid.height or grid.height > 1:
                canvas.write(left + inset - 1, y, "▐" + " " * width + "▌", paint)
        canvas.fill(Box(left + inset, y, width, 1), paint)
    if not canvas.shaded:
        for depth in range(count, _DEPTH):
            foot = "▽" if point in _TOP else "△"
            canvas.write(*grid.middle(point, depth), "·" if depth else foot, "color(16)")


def _draw_checker(canvas: Canvas, slot: Box, seat: int, label: str) -> None:
    paint, ink, top = _CHECKER_PAINTS[seat], _CHECKER_INKS[seat], int(slot.top)
    if slot.height == 1:
        left = slot.left + (slot.width - 3) // 2
        canvas.write(left, top, f"{label or _CHECKERS[seat]:>2} ", f"{ink} on {paint}")
        return
    rows = int(slot.height)
    left, inside = slot.left + slot.width // 2 - rows, 2 * rows - 2
    upper, middle, lower = _DISC if canvas.shaded else _COLOURLESS_DISCS[seat]
    for y, row in enumerate([upper, *[middle] * (rows - 2), lower], start=top):
        canvas.write(left, y, row[0] + row[1] * inside + row[2], paint)
    if canvas.shaded:  # An edge, so that those in a stack can be counted.
        canvas.write(left + 1, top + rows - 1, "▁" * inside, f"{_CHECKER_EDGES[seat]} on {paint}")
    x = slot.left + (slot.width + 1) // 2 - len(label)  # Up to the middle: marks go after it.
    canvas.write(x, top + (rows - 1) // 2, label, f"{ink} on {paint}")


def _mark_point(
    canvas: Canvas, grid: _Grid, point: int, count: int, marks: Marks, *, hostile: bool
) -> None:
    x, y = grid.middle(point, max(0, min(count, _DEPTH) - 1))
    beside_top = x + 1, y
    if count and any(route.target == point for route in marks.played):
        canvas.write(*beside_top, "*", "bold color(231) on color(160)")
    for route, style in marks.in_order():
        if route.origin == point:
            x, y = grid.middle(point, 0)
            canvas.write(x - 1, y, route.key or "▸", style)
        if route.target == point:
            landing = "◆" if style == CHOSEN else "◇"
            if count and hostile:
                canvas.write(*beside_top, "!", style)
            elif count >= _DEPTH:
                canvas.write(*beside_top, landing, style)
            else:
                x, y = grid.middle(point, count)
                canvas.write(x - 1, y, f" {landing} ", style)
