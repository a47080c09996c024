"""The Ludo board, with squares as large as there is room for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from dicehall.v1 import Game, GameState, LudoToken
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
from dicehall_cli.games.ludo import squares
from dicehall_cli.games.ludo.squares import (
    SIZE,
    TEAMS,
    TOKENS_EACH,
    Square,
    Team,
    square_of,
    token_name,
    turned,
)

_SQUARE_SIZES = [(7, 3), (5, 2), (4, 2), (3, 1)]  # In columns and rows.
_YARD_SIZE = 6
_BEFORE_START = 57  # The progress of a token that has missed its home column and laps the board.
_PAIRS = (0, 2), (1, 3)
_ARROWS = "↑→↓←"
# Every square sets both its colours, so the board looks the same on any terminal.
_TRACK, _CENTRE, _SHARED = ("color(231)", "color(253)"), "color(240)", "color(234)"
_WHITE, _GREY = "color(231)", "color(243)"


class _Face(NamedTuple):
    text: str  # Three characters at most.
    ink: str
    paint: str
    sign: str = ""  # Goes before the text, if there is room.


class _Grid(NamedTuple):
    width: int
    height: int

    @property
    def rows(self) -> int:
        return SIZE * self.height + int(2 * self._shift)

    @property
    def _shift(self) -> float:
        """Squares of an even height start half a row down, so that their text is in the middle."""
        return 0 if self.height % 2 else 0.5

    def box(self, square: Square, span: int = 1) -> Box:
        x, y = square
        top = (y - 1) * self.height + self._shift
        return Box((x - 1) * self.width, top, span * self.width, span * self.height)

    def text_row(self, y: int) -> int:
        return (y - 1) * self.height + self.height // 2


def board(game: Game, viewport: Viewport, marks: Marks) -> Canvas:
    grids = [_Grid(*size) for size in _SQUARE_SIZES]
    fitting = (g for g in grids if SIZE * g.width <= viewport.columns and g.rows <= viewport.rows)
    grid = next(fitting, grids[-1])
    canvas = Canvas(SIZE * grid.width, grid.rows, shaded=viewport.shaded)
    tokens = game.state.ludo.tokens
    for team in TEAMS.values():
        _draw_yard(canvas, grid, team, seated=any(TEAMS[token.team] == team for token in tokens))

    stacks = defaultdict(list)
    for token in tokens:
        stacks[square_of(token)].append(token)
    faces = dict(_empty_squares(safe=game.rules.ludo.safe_squares))
    faces |= {square: _stack(stack) for square, stack in stacks.items()}
    for square, face in faces.items():
        _draw_square(canvas, grid, square, _marked(face, square, stacks, marks))
    return canvas


def side(state: GameState, seat: int) -> Text:
    team = TEAMS[state.ludo.players[seat].team]
    return Text.assemble((team.name, f"bold {team.colour}"))


def standing(state: GameState, seat: int) -> Text:
    """Each token's progress, which also tells who is in a stack."""
    tokens = state.ludo.tokens[seat * TOKENS_EACH : (seat + 1) * TOKENS_EACH]
    return Text(" ".join(f"{token_name(token)}:{_progress(token):<4}" for token in tokens).rstrip())


def score(state: GameState, seat: int) -> int | None:
    player = state.ludo.players[seat]
    return player.score if player.HasField("score") else None


def summary(game: Game) -> Iterator[Text]:
    state = game.state
    if game.rules.ludo.partners:
        yield Text(" v ").join(_pair(state, seats) for seats in _PAIRS)
    if game.rules.ludo.points.turn_limit and state.HasField("turn_seat"):
        left = state.ludo.players[state.turn_seat].turns_left
        turns = "Last turn" if left == 1 else f"{left} turns left"
        yield Text.assemble(f"{turns} for ", side(state, state.turn_seat))


def _pair(state: GameState, seats: Sequence[int]) -> Text:
    names = Text("+").join(side(state, seat) for seat in seats)
    scores = [points for seat in seats if (points := score(state, seat)) is not None]
    return names.append(f" {sum(scores)}") if scores else names


def _progress(token: LudoToken) -> str:
    if token.ascend:
        return "goal"
    if token.progress == _BEFORE_START:
        return "lap"  # As a number it would seem to be past the goal.
    return "yard" if token.progress < 0 else str(token.progress)


def _empty_squares(*, safe: bool) -> Iterator[tuple[Square, _Face]]:
    """A square may come twice, and the later face counts."""
    yield (8, 8), _Face("◆", _WHITE, _CENTRE)
    for team in TEAMS.values():
        for square in squares.ARM:
            yield turned(square, team), _Face("·", _GREY, _TRACK[sum(square) % 2])
    for team in TEAMS.values():
        letter, arrow = team.letter.lower(), _ARROWS[team.quarter_turns]
        tinted = dict.fromkeys(squares.HOME_COLUMN, letter)
        tinted |= {squares.START: f"*{arrow}*" if safe else arrow, squares.GOAL: f"({letter})"}
        for square, text in tinted.items():
            yield turned(square, team), _Face(text, team.ink, team.tint)
        yield turned(squares.CENTRE_CORNER, team), _Face("", _WHITE, _CENTRE)
        if safe:
            yield turned(squares.STAR, team), _Face("*", "bold color(16)", "color(250)")


def _stack(tokens: Sequence[LudoToken]) -> _Face:
    teams = list(dict.fromkeys(TEAMS[token.team] for token in tokens))
    if len(teams) > 1:
        letters = "+".join(team.letter for team in teams) if len(teams) == 2 else f"+{len(tokens)}"
        return _Face(letters, solid(_WHITE, _SHARED), _SHARED)
    (team,) = teams
    text = token_name(tokens[0]) if len(tokens) == 1 else f"{team.letter}x{len(tokens)}"
    return _Face(text, solid(_WHITE, team.colour), team.colour)


def _marked(face: _Face, square: Place, stacks: Mapping[Square, object], marks: Marks) -> _Face:
    bare, occupied = face, square in stacks
    if not occupied and marks.chosen and square in marks.chosen.path:
        face = _Face("•", OPEN, OPEN_PAINT)
    elif face.text == "·" and any(square in route.path for route in marks.played):
        face = face._replace(text="∘", ink="bold color(16)")
    for route, style in marks.in_order():
        paint = CHOSEN_PAINT if style == CHOSEN else OPEN_PAINT
        if square == route.target:
            face = (
                _Face(bare.text, style, paint, "!")
                if occupied
                else _Face(f"[{route.key}]", style, paint)
            )
        elif square == route.origin:
            face = bare._replace(sign="▶" if style == CHOSEN else "▹", ink=f"underline {bare.ink}")
    return face


def _draw_square(canvas: Canvas, grid: _Grid, square: Square, face: _Face) -> None:
    box = grid.box(square)
    canvas.name(box, square)
    canvas.fill(box, face.paint)
    text = (face.sign + face.text)[-grid.width :]
    text = f"{text:>3}" if len(text) == 2 else f"{text:^3}"
    canvas.write(box.left + (grid.width - len(text)) // 2, grid.text_row(square[1]), text, face.ink)


def _draw_yard(canvas: Canvas, grid: _Grid, team: Team, *, seated: bool) -> None:
    corner = squares.yard_corner(team)
    box = grid.box(corner, _YARD_SIZE)
    canvas.fill(box, team.wash)
    margin = (grid.width - 3) // 2
    inside = box.width - 2 * margin - 2
    top, bottom = grid.text_row(corner[1]), grid.text_row(corner[1] + _YARD_SIZE - 1)
    title = f" {team.name} " if seated else ""
    walls = [f"│{'':{inside}}│"] * (bottom - top - 1)
    for y, row in enumerate([f"╭{title:─^{inside}}╮", *walls, f"╰{'':─^{inside}}╯"], start=top):
        canvas.write(box.left + margin, y, row, team.ink)
