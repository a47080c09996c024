"""Ludo's rules, as flags and as an explanation for someone at the board."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Annotated, Literal

from cyclopts import Parameter
from cyclopts.validators import Number

from dicehall import v1
from dicehall.v1 import Rules

_Face = Literal[1, 2, 3, 4, 5, 6]
_PointsNumber = Annotated[int | None, Parameter(validator=Number(gte=0, lte=1000))]

_USUAL_GOAL_BONUS = 56
_TOKENS = {1: "one token", 2: "two tokens", 3: "three tokens", 4: "four tokens"}
_BLOCKS = "Two or more tokens of one team block their square: enemies cannot stop there or pass."
_LAP = "R1:lap is a token on the square before its start, on its way round again."
_MARKS = (
    "▹R1 can move, and key 1 moves it to [1]. !G2 is a token that a move lands on.",
    "▶ is the chosen move's token and • its way. ∘ is the way that the last roll went.",
)
_SIDE_BY_SIDE = "The arms stand side by side. Grey arrows join them, and are not squares."
_TITLES = {v1.LUDO_VARIANT_MAEDN: "Mensch ärgere dich nicht", v1.LUDO_VARIANT_PARCHIS: "Parchís"}


@dataclass(frozen=True, kw_only=True)
class LudoFlags:
    preset: Literal["classic", "master", "quick", "points"] | None = None
    """A mode, which fills in the other rules. Yours stand, as does --no-blocks=false."""
    variant: Literal["maedn", "parchis"] | None = None
    """The German or the Spanish game, on its own board. It takes few of the other rules."""
    players: Literal[2, 3, 4, 5, 6] = 4
    """How many seats there are. Five or six play on a board with that many arms."""
    dice_count: Literal[1, 2, 3, 4] = 1
    """The dice in a roll."""
    require_kill_to_ascend: bool | None = None
    """A player who has killed no token may not land on the goal."""
    safe_squares: bool | None = None
    """No kills or blocks on the start squares, nor eight steps after them."""
    no_blocks: bool | None = None
    """Stacks stop nobody, and cannot be killed."""
    three_sixes_forfeit: bool | None = None
    """The third 6 in a row is void and ends the turn."""
    bonus_roll_on_kill: bool | None = None
    """A kill earns another roll."""
    bonus_roll_on_ascend: bool | None = None
    """Reaching the goal earns another roll."""
    born_on: Annotated[tuple[_Face, ...], Parameter(consume_multiple=True, show_default="6")] = ()
    """The die values that bring a token out of the yard."""
    opposite_seats: bool | None = None
    """Two players sit across from each other."""
    play_for_places: bool | None = None
    """Play on after the first player is home, until one is left."""
    partners: bool | None = None
    """Four play as two pairs, across the board. Partners never block or kill each other."""
    tokens_to_win: Literal[1, 2, 3, 4] | None = None
    """How many of a player's tokens must reach the goal. Default: 4."""
    start_on_board: Literal[0, 1, 2, 3, 4] | None = None
    """How many of a player's tokens begin on the start square. Default: 0."""
    killed_to_start: bool | None = None
    """A killed token goes to its start square instead of its yard."""
    kill_to_enter_home: bool | None = None
    """A player with no kill cannot turn into the home column, and goes round again."""
    clockwise_turns: bool | None = None
    """The turn goes round the standard board the way that the tokens do."""
    bounce_back: bool | None = None
    """A token that would overshoot the goal counts the rest backward."""
    three_tries: bool | None = None
    """In maedn, a player who cannot move has three rolls in which to get a 6."""
    points: bool | None = None
    """Keep scores: a point for each step, and the bonuses."""
    goal_bonus: _PointsNumber = None
    """The points for each token on the goal. Implies --points. Default: 56."""
    kill_bonus: _PointsNumber = None
    """The points for each kill. Implies --points. Default: 0."""
    turn_limit: _PointsNumber = None
    """The top score wins after this many turns each. Implies --points. Default: no limit."""

    def message(self) -> v1.Rules:
        rules = asdict(self)
        rules["without"] = [name for name, value in rules.items() if value is False]
        rules["player_count"] = rules.pop("players")
        rules["preset"] = self.preset and f"LUDO_PRESET_{self.preset.upper()}"
        rules["variant"] = self.variant and f"LUDO_VARIANT_{self.variant.upper()}"
        numbers = {name: rules.pop(name) for name in ("goal_bonus", "kill_bonus", "turn_limit")}
        keeps_scores = self.points or any(number is not None for number in numbers.values())
        rules["points"] = numbers if keeps_scores else None
        return v1.Rules(ludo=v1.LudoRules(**rules))


def variant_title(rules: Rules) -> str:
    return _TITLES.get(rules.ludo.variant, "")


def guide(rules: Rules) -> dict[str, list[str]]:
    ludo = rules.ludo
    guides = {v1.LUDO_VARIANT_MAEDN: _maedn_guide, v1.LUDO_VARIANT_PARCHIS: _parchis_guide}
    play, board = guides.get(ludo.variant, _ludo_guide)(ludo)
    return {
        "Rules": [*_aim(ludo), *play],
        "The board": [
            *board,
            *([_SIDE_BY_SIDE] if ludo.player_count > 4 else []),
            *_MARKS,
            *([_LAP] if ludo.kill_to_enter_home else []),
        ],
    }


def _ludo_guide(ludo: v1.LudoRules) -> tuple[list[str], list[str]]:
    births = " or ".join(map(str, ludo.born_on))
    killed_to = "start square" if ludo.killed_to_start else "yard"
    overshoot = "A token that overshoots it counts the rest backward. " if ludo.bounce_back else ""
    return [
        f"It takes a {births} for a token to be born: to leave the yard for its start square.",
        "Each die moves one token by its full value, and the goal must be reached exactly. "
        + overshoot
        + "You must move if you can.",
        f"Land on a lone enemy to kill it, which sends it back to its {killed_to}.",
        *([] if ludo.no_blocks else [_BLOCKS]),
        "A roll with a 6 earns another.",
    ], [
        "R1 is Red's first token, Rx2 a stack of two, and R+G a square that teams share.",
        "An arrow is a start square, r is Red's home column, (r) its goal and * a safe square.",
    ]


def _maedn_guide(ludo: v1.LudoRules) -> tuple[list[str], list[str]]:
    tries = "If no die could move a token of yours on the board, you have three tries for a 6."
    return [
        "A 6 must bring a token out of the yard, and earns another roll. While a token is in your "
        "yard, the one on your start square must move first.",
        "A square holds one token, in the goal too. Tokens jump over everything, and you must move "
        "if you can. Land on an enemy to kill it, which sends it back to its yard.",
        *([tries] if ludo.three_tries else []),
    ], [
        "R1 is Red's first token, an arrow a start square, and (r) one of Red's goal squares.",
        "R1:g2 is a token on the second of them.",
    ]


def _parchis_guide(_ludo: v1.LudoRules) -> tuple[list[str], list[str]]:
    return [
        "A 5 must bring a token out of the yard. You must move if you can, and the goal must be "
        "reached exactly.",
        "A square holds two tokens. Two of one colour are a barrier, which no token may pass.",
        "Land on a lone enemy to kill it, except on a safe square. A kill earns a move of 20, and "
        "reaching the goal a move of 10.",
        "A 6 earns another roll, must open a barrier of yours, and moves 7 if your yard is empty. "
        "A third 6 sends the token that you moved last back to its yard, if it is on the ring.",
    ], [
        "R1 is Red's first token, R=R or RR a barrier, and R+G or RG a square that two share.",
        "An arrow is a start square, which is safe, as is *. r is Red's home column, (r) its goal.",
        "R1:22 is a token on square 22, and R1:h3 one on the third square of its home column.",
    ]


def _aim(ludo: v1.LudoRules) -> Iterator[str]:
    tokens = _TOKENS[ludo.tokens_to_win or 4]
    way = "anticlockwise" if ludo.variant == v1.LUDO_VARIANT_PARCHIS else "clockwise"
    yield f"Be first to bring {tokens} {way} round the board and up to your goal."
    if ludo.partners:
        yield "Red and Yellow play against Green and Blue. A pair wins when both have finished."
    if ludo.start_on_board:
        yield f"You begin with {_TOKENS[ludo.start_on_board]} on your start square."
    if not ludo.HasField("points"):
        return
    points = ludo.points
    goal_bonus = points.goal_bonus if points.HasField("goal_bonus") else _USUAL_GOAL_BONUS
    yield (
        "Your score is the steps that your tokens have made, plus "
        f"{goal_bonus} for each on the goal"
        + (f" and {points.kill_bonus} for each kill." if points.kill_bonus else ".")
    )
    if points.turn_limit:
        yield f"If nobody has won by the end of round {points.turn_limit}, the top score wins."
