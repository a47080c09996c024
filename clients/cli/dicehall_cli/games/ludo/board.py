"""A Ludo board, with squares as large as there is room for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from dicehall.v1 import Game
from dicehall_cli.games.canvas import (
    CHOSEN,
    CHOSEN_PAINT,
    OPEN,
    OPEN_PAINT,
    Box,
    Canvas,
    Marks,
    Place,
    Viewport,
    solid,
)
from dicehall_cli.games.ludo.squares import Plan, Square, Yard, plan_of, printed_number, square_of
from dicehall_cli.games.ludo.teams import (
    TEAMS,
    TOKENS_EACH,
    Team,
    arm_of,
    board_of,
    is_parchis,
    team_of,
    token_name,
)
from dicehall_rules.ludo import Board

_SQUARE_SIZES = [(7, 3), (5, 2), (4, 2), (3, 1)]  # In columns and rows.
_WIDEST_PLAN = 15  # Of the smallest squares, this many fit beside the panel in 80 columns.
_ARROWS = {(0, -1): "↑", (1, 0): "→", (0, 1): "↓", (-1, 0): "←"}
# Every square sets both its colours, so the board looks the same on any terminal.
_TRACK, _CENTRE, _SHARED = ("color(231)", "color(253)"), "color(240)", "color(234)"
_WHITE, _GREY = "color(231)", "color(243)"


class _Face(NamedTuple):
    text: str  # Three characters at most.
    ink: str
    paint: str
    sign: str = ""  # Goes before the text, if there is room.
    short: str = ""  # Stands for a text of three characters in a square of two.


@dataclass(frozen=True)
class _Grid:
    plan: Plan
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.plan.columns * self.width, self.plan.rows * self.height + int(2 * self._shift)

    @property
    def _shift(self) -> float:
        """Squares of an even height start half a row down, so that their text is in the middle."""
        return 0 if self.height % 2 else 0.5

    def box(self, square: Square) -> Box:
        x, y = square
        top = (y - 1) * self.height + self._shift
        return Box((x - 1) * self.width, top, self.width, self.height)


class _TightCross(_Grid):
    """The cross of Parchís in 44 columns by 17 rows, where even squares would take 57 by 19.

    The side arms have squares of two columns, and the hub is one row that holds the four goals.
    """

    @property
    def size(self) -> tuple[int, int]:
        return 44, 17

    def box(self, square: Square) -> Box:
        x, y = square[0] - 10, square[1] - 10  # From the middle.
        if abs(x) > 1:
            row = max(0, min(16, y + 8))  # A yard loses its outermost row.
            is_slot = abs(y) > 1 and abs(x) in (3, 8)  # It has room for a token and its sign.
            return Box(2 * x + (18 if x < 0 else 24) - is_slot, row, 2 + is_slot, 1)
        if abs(y) > 1:
            return Box(20 + 4 * x, y + (9 if y < 0 else 7), 4, 1)
        goals = [(-1, 0), (0, -1), (0, 1), (1, 0)]
        return Box(16 + 3 * goals.index((x, y)), 8, 3, 1) if (x, y) in goals else Box(0, 0, 0, 0)


def board(game: Game, viewport: Viewport, marks: Marks) -> Canvas:
    shape, state = board_of(game), game.state
    grid = _largest_grid(plan_of(shape), viewport)
    canvas = Canvas(*grid.size, shaded=viewport.shaded)
    seated = {arm_of(state, seat) for seat in range(len(state.ludo.players))}
    for arm, yard in enumerate(grid.plan.yards):
        _draw_yard(canvas, grid, yard, TEAMS[shape.name][arm], seated=arm in seated)

    stacks = defaultdict(list)
    for token in state.ludo.tokens:
        stacks[square_of(game, token.id, token.progress)].append(token.id)
    faces = dict(_empty_squares(shape, safe=game.rules.ludo.safe_squares or is_parchis(game)))
    faces |= {square: _stack(game, stack) for square, stack in stacks.items()}
    for square, face in faces.items():
        _draw_square(canvas, grid.box(square), square, _marked(face, square, stacks, marks))
    return canvas


def _largest_grid(plan: Plan, viewport: Viewport) -> _Grid:
    for grid in (_Grid(plan, *size) for size in _SQUARE_SIZES):
        columns, rows = grid.size
        if columns <= viewport.columns and rows <= viewport.rows:
            return grid
    return (_Grid if plan.columns <= _WIDEST_PLAN else _TightCross)(plan, *_SQUARE_SIZES[-1])


def _empty_squares(shape: Board, *, safe: bool) -> Iterator[tuple[Square, _Face]]:
    """A square may come twice, and the later face counts."""
    plan = plan_of(shape)
    yield from _hub(plan) if shape.arms == 4 else _links(plan)
    for index, square in enumerate(plan.ring):
        arm, progress = divmod(index, shape.arm_length)
        team, number = TEAMS[shape.name][arm], printed_number(shape, arm, progress) or ""
        if progress == 0:
            arrow = _ARROWS[_heading(square, plan.ring[index + 1])]
            text = f"{number}{arrow}" if number or not safe else f"*{arrow}*"
            yield square, _Face(text, team.ink, team.tint, short=f"*{arrow}")
        elif safe and shape.is_safe(progress):
            text = f"*{number}" if len(str(number)) < 3 else "*"
            yield square, _Face(text, "bold color(16)", "color(250)", short="*")
        else:
            text = str(number or ("○" if shape.name == "maedn" else "·"))
            # Numbers would run together if every narrow square had one.
            short = "·" if number and number % 2 else ""
            yield square, _Face(text, _GREY, _TRACK[sum(square) % 2], short=short)
    for team, route in zip(TEAMS[shape.name], plan.routes, strict=False):
        letter = team.letter.lower()
        for progress in range(shape.last_on_ring + 1, shape.goal + 1):
            text = f"({letter})" if shape.has_ascended(progress) else letter
            yield route[progress], _Face(text, team.ink, team.tint)


def _hub(plan: Plan) -> Iterator[tuple[Square, _Face]]:
    middle = (plan.rows + 1) // 2
    for x, y in product((-1, 0, 1), repeat=2):
        yield (middle + x, middle + y), _Face("" if x or y else "◆", _WHITE, _CENTRE)


def _links(plan: Plan) -> Iterator[tuple[Square, _Face]]:
    """Arrows from each arm to the next, over places that are not squares of the board."""
    for at, goal in zip(plan.ring, (*plan.ring[1:], plan.ring[0]), strict=True):
        while True:
            right, down = _heading(at, goal)
            at = at[0] + right, at[1] + down
            if at == goal:
                break
            yield at, _Face(_ARROWS[_heading(at, goal)], _GREY, "")


def _heading(square: Square, toward: Square) -> tuple[int, int]:
    """One step, along the row first."""
    right, down = (max(-1, min(1, b - a)) for a, b in zip(square, toward, strict=True))
    return (right, 0) if right else (0, down)


def _stack(game: Game, token_ids: Sequence[int]) -> _Face:
    state, count = game.state, len(token_ids)
    teams = list(dict.fromkeys(team_of(game, token_id // TOKENS_EACH) for token_id in token_ids))
    letters = [team.letter for team in teams]
    if len(teams) > 1:
        text = "+".join(letters) if len(teams) == 2 else f"+{count}"
        return _Face(text, solid(_WHITE, _SHARED), _SHARED, short="".join(letters))
    (team,), (letter,) = teams, letters
    face = _Face(token_name(game, token_ids[0]), solid(_WHITE, team.colour), team.colour)
    if count == 1:
        return face
    if is_parchis(game) and not state.ludo.tokens[token_ids[0]].ascend:
        return face._replace(text=f"{letter}={letter}", short=2 * letter)  # A barrier.
    return face._replace(text=f"{letter}x{count}")


def _marked(face: _Face, square: Place, stacks: Mapping[Square, object], marks: Marks) -> _Face:
    bare, occupied = face, square in stacks
    if not occupied and marks.chosen and square in marks.chosen.path:
        face = _Face("•", OPEN, OPEN_PAINT)
    elif face.paint in _TRACK and any(square in route.path for route in marks.played):
        face = face._replace(text="∘", short="", ink="bold color(16)")
    for route, style in marks.in_order():
        paint = CHOSEN_PAINT if style == CHOSEN else OPEN_PAINT
        if square == route.target:
            face = (
                _Face(bare.text, style, paint, "!", bare.short)
                if occupied
                else _Face(f"[{route.key}]", style, paint, short=f"[{route.key}")
            )
        elif square == route.origin:
            face = bare._replace(sign="▶" if style == CHOSEN else "▹", ink=f"underline {bare.ink}")
    return face


def _draw_square(canvas: Canvas, box: Box, square: Square, face: _Face) -> None:
    if not box.width:
        return
    canvas.name(box, square)
    canvas.fill(box, face.paint)
    if box.width < 3:
        text = f"{(face.short or face.text):>2}"
    else:
        text = (face.sign + face.text)[-box.width :]
        text = f"{text:>3}" if len(text) == 2 else f"{text:^3}"
    canvas.write(box.left + (box.width - len(text)) // 2, _text_row(box), text, face.ink)


def _text_row(box: Box) -> int:
    return int(box.top + box.height / 2)


def _draw_yard(canvas: Canvas, grid: _Grid, yard: Yard, team: Team, *, seated: bool) -> None:
    x, y = yard.corner
    first, last = grid.box((x, y)), grid.box((x + yard.columns - 1, y + yard.rows - 1))
    width = last.left + last.width - first.left
    canvas.fill(Box(first.left, first.top, width, last.top + last.height - first.top), team.wash)
    top, bottom = _text_row(first), _text_row(last)
    if yard.columns == 2:  # There is no room for walls.
        canvas.write(first.left, top, f"{team.name:^{width}}", team.ink)
        return
    margin = (grid.width - 3) // 2
    inside = width - 2 * margin - 2
    title = f" {team.name} " if seated else ""
    walls = [f"│{'':{inside}}│"] * (bottom - top - 1)
    for y, row in enumerate([f"╭{title:─^{inside}}╮", *walls, f"╰{'':─^{inside}}╯"], start=top):
        canvas.write(first.left + margin, y, row, team.ink)
