"""Short ways to write actions and seats."""

from dicehall import v1
from dicehall._errors import InvalidRequest
from dicehall._fields import build, enum


def roll(*dice: int) -> v1.Action:
    """Roll the dice. Give their values only in a game whose `dice_mode` is "caller"."""
    return v1.Action(roll=build(v1.Roll, dice=dice))


def ludo_move(token_id: int, die_index: int = 0) -> v1.Action:
    """Move a token by the die at that index of the roll."""
    return v1.Action(ludo_move=build(v1.LudoMove, token_id=token_id, die_index=die_index))


def trictrac_move(from_point: int, to_point: int) -> v1.Action:
    """Move a checker, in the mover's own numbering: from 0 enters it, and to 25 bears it off."""
    move = build(v1.TricTracMove, from_point=from_point, to_point=to_point)
    return v1.Action(tric_trac_move=move)


def pass_turn() -> v1.Action:
    """Give up the rest of a Tric-Trac roll."""
    return v1.Action(pass_turn=v1.PassTurn())


def resign() -> v1.Action:
    """Leave the game."""
    return v1.Action(resign=v1.Resign())


def take_seat_back() -> v1.Action:
    """Take a seat back from the bot that got it on a timeout, under `allow_return`."""
    return v1.Action(take_seat_back=v1.TakeSeatBack())


def ready() -> v1.Action:
    """Say that a named seat's person is here, at a table that waits."""
    return v1.Action(ready=v1.Ready())


def open_seat() -> v1.Seat:
    """A seat for whoever joins, at a table with `wait`."""
    return v1.Seat(open=True)


def bot(level: str | v1.BotLevel.ValueType = "casual", display_name: str = "") -> v1.Seat:
    """A seat that the service plays, at the level "random", "casual" or "expert"."""
    if not level:
        raise InvalidRequest("level is required: a seat without one is a person's")
    number = enum("level", v1.BotLevel.DESCRIPTOR, level)
    return build(v1.Seat, bot=number, display_name=display_name)
