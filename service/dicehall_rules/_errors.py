"""What the rules raise, and the wording that both games share."""


class RulesError(ValueError):
    """Malformed input or an impossible position. The base of the other errors."""


class UnexpectedActionType(RulesError):
    """A move when a roll is due, or a roll when a move is."""


class ImpossibleAction(RulesError):
    """An action of the right type that a rule forbids."""


class GameOver(RulesError):
    """Any action once the game has ended."""


def game_over() -> GameOver:
    return GameOver("The game is over")


def no_points() -> RulesError:
    return RulesError("time_up needs a game with points, whose scores say who has won")


def unexpected(due: str) -> UnexpectedActionType:
    return UnexpectedActionType(f"Unexpected action type: a {due} is due")


def impossible(reason: str, position: object) -> ImpossibleAction:
    return ImpossibleAction(f"Impossible action provided: {reason}. Position: {position}")
