"""Who plays on which board: each seat's arm and colour, and its tokens' names."""

from typing import NamedTuple

from dicehall import v1
from dicehall_rules import ludo

TOKENS_EACH = 4
YARD = -1


class Team(NamedTuple):
    name: str
    colour: str  # A middle tone, legible on black and on white.
    tint: str  # The colour of the home column.
    wash: str  # The yard's colour, which is paler than the tint.
    ink: str  # The colour of text on the tint.

    @property
    def letter(self) -> str:
        return self.name[0]


_RED = Team("Red", "color(160)", "color(217)", "color(224)", "color(124)")
_BLUE = Team("Blue", "color(27)", "color(117)", "color(189)", "color(20)")
_YELLOW = Team("Yellow", "color(136)", "color(221)", "color(230)", "color(94)")
_GREEN = Team("Green", "color(28)", "color(114)", "color(194)", "color(22)")
_PURPLE = Team("Purple", "color(163)", "color(212)", "color(225)", "color(89)")
_ORANGE = Team("Orange", "color(166)", "color(215)", "color(223)", "color(130)")
_BLACK = Team("Black", "color(242)", "color(248)", "color(254)", "color(16)")

TEAMS = {
    "ludo": (_RED, _BLUE, _YELLOW, _GREEN, _PURPLE, _ORANGE),
    "maedn": (_RED, _BLACK, _YELLOW, _GREEN),
    "parchis": (_YELLOW, _BLUE, _RED, _GREEN, _PURPLE, _ORANGE),
}
"""By board and then by arm. The browser has the same colours, as both may be at one table."""

_CORNERS = (v1.LUDO_TEAM_BL, v1.LUDO_TEAM_TL, v1.LUDO_TEAM_TR, v1.LUDO_TEAM_BR)
_VARIANTS = {v1.LUDO_VARIANT_MAEDN: "maedn", v1.LUDO_VARIANT_PARCHIS: "parchis"}


def board_of(game: v1.Game) -> ludo.Board:
    rules = game.rules.ludo
    return ludo.board_of(_VARIANTS.get(rules.variant), rules.player_count)


def is_parchis(game: v1.Game) -> bool:
    return game.rules.ludo.variant == v1.LUDO_VARIANT_PARCHIS


def arm_of(state: v1.GameState, seat: int) -> int:
    """Only the standard board names its corners. On any other, two players sit opposite."""
    players = state.ludo.players
    if corner := players[seat].team:
        return _CORNERS.index(corner)
    return 2 * seat if len(players) == 2 else seat


def token_arm(state: v1.GameState, token_id: int) -> int:
    return arm_of(state, token_id // TOKENS_EACH)


def team_of(game: v1.Game, seat: int) -> Team:
    return TEAMS[board_of(game).name][arm_of(game.state, seat)]


def token_name(game: v1.Game, token_id: int) -> str:
    seat, index = divmod(token_id, TOKENS_EACH)
    return f"{team_of(game, seat).letter}{index + 1}"
