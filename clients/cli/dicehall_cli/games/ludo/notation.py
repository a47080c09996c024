"""Ludo moves as words: `R1+4` moves Red's first token by a die that shows 4."""

import re
from collections.abc import Sequence

from dicehall import ludo_move
from dicehall.v1 import Action, GameEvent, GameState, LudoDie, LudoState, LudoVerb
from dicehall_cli.errors import Failure
from dicehall_cli.games.ludo.squares import token_name

NOTATION_HELP = "R1+4 moves token R1 by a 4"
REMARK_PATTERN = r"born|ascends|kills [a-z][0-9]"

_MOVE = re.compile(r"(?P<token>[a-z][0-9])(?:\+(?P<value>[0-9]))?")
_REMARKS = {LudoVerb.LUDO_VERB_BORN: "born", LudoVerb.LUDO_VERB_ASCEND: "ascends"}


def write_move(action: Action, state: GameState, dice: Sequence[int]) -> tuple[str, str]:
    move, tokens = action.ludo_move, state.ludo.tokens
    remarks = [_REMARKS[verb] for verb in move.verbs if verb in _REMARKS]
    if move.HasField("killed_token_id"):
        remarks.append(f"kills {token_name(tokens[move.killed_token_id])}")
    return f"{token_name(tokens[move.token_id])}+{dice[move.die_index]}", ", ".join(remarks)


def read_move(word: str, state: GameState) -> Action | None:
    match = _MOVE.fullmatch(word)
    if not match:
        return None
    name = match["token"].upper()
    ids = {token_name(token): token.id for token in state.ludo.tokens}
    if name not in ids:
        raise Failure(f"There is no token {name} in this game. Name one that is on the board.")
    return ludo_move(ids[name], _die_index(name, match["value"], state))


def restore_roll(later: GameState, earlier: GameState, events: Sequence[GameEvent]) -> GameState:
    state = GameState(ludo=LudoState(tokens=later.ludo.tokens, dice=earlier.ludo.dice))
    dice = state.ludo.dice
    for event in events:
        if event.action.HasField("roll"):
            del dice[:]
            dice.extend(LudoDie(value=value) for value in event.action.roll.dice)
        elif event.action.HasField("ludo_move"):
            dice[event.action.ludo_move.die_index].used = True
    return state


def _die_index(token: str, value: str | None, state: GameState) -> int:
    unused = {str(die.value): i for i, die in enumerate(state.ludo.dice) if not die.used}
    if not unused:
        return 0  # No roll is being played, and the service will say why.
    if value is None and len(unused) == 1:
        (value,) = unused
    if value not in unused:
        problem = f"There is no {value} to play" if value else "Say which die to play"
        raise Failure(f"{problem}: {' or '.join(f'{token}+{left}' for left in sorted(unused))}.")
    return unused[value]
