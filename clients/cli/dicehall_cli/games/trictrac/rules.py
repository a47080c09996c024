"""Tric-Trac's rules, as flags and as an explanation for someone at the board."""

from dataclasses import asdict, dataclass

from dicehall import v1
from dicehall.v1 import Rules


@dataclass(frozen=True, kw_only=True)
class TricTracFlags:
    all_home_to_bear_off: bool = False
    """Bear off only when all of a side's checkers have reached the fourth quarter."""
    opposite_doubles: bool = False
    """A double is two steps of its value, then two of the opposite face: 2 2 5 5."""
    roll_again: bool = False
    """A double or a tric-trac that is played in full earns another roll."""
    enter_all_first: bool = False
    """No checker advances until all of its side's have entered."""

    @property
    def players(self) -> int:
        return 2

    def message(self) -> v1.Rules:
        return v1.Rules(tric_trac=v1.TricTracRules(**asdict(self)))


def guide(rules: Rules) -> dict[str, list[str]]:
    double = "1 1 6 6, 2 2 5 5 and so on" if rules.tric_trac.opposite_doubles else "four steps"
    return {
        "Rules": [
            "Be first to enter 15 checkers, run them from your point 1 to 24, and bear them off.",
            "A roll is a list of steps, played in order: the smaller die, then the larger. A "
            f"double is {double}, and 1 and 2, the tric-trac, is 1 1 2 2 5 5 6 6.",
            "A step enters a checker or advances one. The first that has no move ends your turn.",
            "Two or more enemies close a point. A lone one is hit, and must enter again before "
            "its side does anything else.",
            "You cannot leave your 1st quarter until all your checkers have entered, nor reach "
            "your 4th while one is in the 1st.",
            "In the 4th quarter a checker stays put, until the exact step bears it off.",
            "With a 3 and a 4, either step may go backward. If no move goes forward, you may pass.",
        ],
        "The board": [
            "○ White enters at the bottom left, and ● Black at the top left. Each has its own row "
            "of numbers, and the frame names each quarter as each side counts it.",
            "A digit at the foot of a point is the key that moves a checker from it.",
            "◇ is where a checker can land, and ◆ where the chosen move does. ! marks a hit.",
            "* marks where the last roll landed. More than five checkers show as their count.",
        ],
    }
