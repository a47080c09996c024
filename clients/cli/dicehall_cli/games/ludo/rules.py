"""Ludo's rules, as flags and as an explanation for someone at the board."""

from dataclasses import asdict, dataclass
from typing import Annotated, Literal

from cyclopts import Parameter

from dicehall import v1
from dicehall.v1 import Rules

_Face = Literal[1, 2, 3, 4, 5, 6]


@dataclass(frozen=True, kw_only=True)
class LudoFlags:
    players: Literal[2, 3, 4] = 4
    """How many seats there are."""
    dice_count: Literal[1, 2, 3, 4] = 1
    """The dice in a roll."""
    require_kill_to_ascend: bool = False
    """A player who has killed no token may not land on the goal."""
    safe_squares: bool = False
    """No kills or blocks on the start squares, nor eight steps after them."""
    no_blocks: bool = False
    """Stacks stop nobody, and cannot be killed."""
    three_sixes_forfeit: bool = False
    """The third 6 in a row is void and ends the turn."""
    bonus_roll_on_kill: bool = False
    """A kill earns another roll."""
    bonus_roll_on_ascend: bool = False
    """Reaching the goal earns another roll."""
    born_on: Annotated[tuple[_Face, ...], Parameter(consume_multiple=True, show_default="6")] = ()
    """The die values that bring a token out of the yard."""
    opposite_seats: bool = False
    """Two players sit across from each other."""
    play_for_places: bool = False
    """Play on after the first player is home, until one is left."""

    def message(self) -> v1.Rules:
        rules = asdict(self)
        return v1.Rules(ludo=v1.LudoRules(player_count=rules.pop("players"), **rules))


def guide(rules: Rules) -> dict[str, list[str]]:
    births = " or ".join(map(str, rules.ludo.born_on))
    return {
        "Rules": [
            "Be first to bring four tokens clockwise round the board and up to your goal.",
            f"It takes a {births} for a token to be born: to leave the yard for its start square.",
            "Each die moves one token by its full value, and the goal must be reached exactly. "
            "You must move if you can.",
            "Land on a lone enemy to kill it, which sends it back to its yard.",
            "Two or more tokens of one team block their square: enemies cannot stop there or pass.",
            "A roll with a 6 earns another.",
        ],
        "The board": [
            "R1 is Red's first token, Rx2 a stack of two, and R+G a square that teams share.",
            "An arrow is a start square, r is Red's home column, (r) its goal and * a safe square.",
            "▹R1 can move, and key 1 moves it to [1]. !G2 is a token that a move lands on.",
            "▶ is the chosen move's token and • its way. ∘ is the way that the last roll went.",
        ],
    }
