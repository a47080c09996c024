"""Ludo's teams, and where things are on the board's 15 by 15 squares."""

from typing import NamedTuple

from dicehall.v1 import Action, GameState, LudoTeam, LudoToken
from dicehall_cli.games.canvas import Route

TOKENS_EACH = 4


class Team(NamedTuple):
    name: str
    colour: str  # A middle tone, legible on black and on white.
    tint: str  # The colour of the home column.
    wash: str  # The yard's colour, which is paler than the tint.
    ink: str  # The colour of text on the tint.
    quarter_turns: int  # Clockwise from the bottom left.

    @property
    def letter(self) -> str:
        return self.name[0]


TEAMS = {
    LudoTeam.LUDO_TEAM_BL: Team("Red", "color(160)", "color(217)", "color(224)", "color(124)", 0),
    LudoTeam.LUDO_TEAM_TL: Team("Blue", "color(27)", "color(117)", "color(189)", "color(20)", 1),
    LudoTeam.LUDO_TEAM_TR: Team("Yellow", "color(136)", "color(221)", "color(230)", "color(94)", 2),
    LudoTeam.LUDO_TEAM_BR: Team("Green", "color(28)", "color(114)", "color(194)", "color(22)", 3),
}


def token_name(token: LudoToken) -> str:
    return f"{TEAMS[token.team].letter}{token.id % TOKENS_EACH + 1}"


Square = tuple[int, int]

SIZE = 15

# The bottom left team's part of the board. The others' are the same, turned.
ARM = [(x, y) for x in (7, 8, 9) for y in range(10, 16)]
HOME_COLUMN = [(8, y) for y in range(10, 15)]
START, STAR, GOAL, CENTRE_CORNER = (7, 14), (3, 9), (8, 9), (7, 9)
_YARD_CORNERS = [(1, 10), (6, 15)]
_YARD_SLOTS = [(1, 2), (4, 2), (1, 3), (4, 3)]


def turned(square: Square, team: Team) -> Square:
    x, y = square
    for _ in range(team.quarter_turns):
        x, y = SIZE + 1 - y, x
    return x, y


def yard_corner(team: Team) -> Square:
    """The top left square of the team's yard."""
    xs, ys = zip(*(turned(corner, team) for corner in _YARD_CORNERS), strict=True)
    return min(xs), min(ys)


def square_of(token: LudoToken) -> Square:
    if token.progress >= 0:
        return token.coord.x, token.coord.y
    (left, top), (x, y) = yard_corner(TEAMS[token.team]), _YARD_SLOTS[token.id % TOKENS_EACH]
    return left + x, top + y


def route(action: Action, state: GameState, _seat: int) -> Route:
    move = action.ludo_move
    token, target = state.ludo.tokens[move.token_id], (move.to.x, move.to.y)
    die_value = (die.value for die in state.ludo.dice[move.die_index :][:1])
    return Route(
        origin=square_of(token),
        target=target,
        path=[(step.x, step.y) for step in move.path],
        # One die can bring a token to its start square from the yard, or round the board again.
        effect=(token.progress, target, *die_value),
        key=str(move.token_id % TOKENS_EACH + 1),
    )
