"""Ludo moves as words: `R1+4` moves Red's first token by a die that shows 4."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import takewhile

from dicehall import ludo_move, v1
from dicehall.v1 import Action, Game, GameEvent, GameState, LudoDie, LudoMove, LudoVerb
from dicehall_cli.errors import Failure
from dicehall_cli.games.ludo.squares import printed_number
from dicehall_cli.games.ludo.teams import (
    TOKENS_EACH,
    YARD,
    board_of,
    is_parchis,
    token_arm,
    token_name,
)

NOTATION_HELP = "R1+4 moves token R1 by a 4"
REMARK_PATTERN = r"born|ascends|bounces|moves 7|to [0-9]{1,3}|kills [a-z][0-9]|earns [12]0"

_MOVE = re.compile(r"(?P<token>[a-z][0-9])(?:\+(?P<value>[0-9]{1,2}))?")
_REMARKS = {LudoVerb.LUDO_VERB_BORN: "born", LudoVerb.LUDO_VERB_ASCEND: "ascends"}
_KILL_BONUS, _GOAL_BONUS = 20, 10


def write_move(action: Action, game: Game, dice: Sequence[int]) -> tuple[str, str]:
    move, state = action.ludo_move, game.state
    die, origin = dice[move.die_index], state.ludo.tokens[move.token_id].progress
    remarks = [_REMARKS[verb] for verb in move.verbs if verb in _REMARKS]
    if move.bounces:
        remarks.append("bounces")
    if is_parchis(game) and die == 6 and move.to_progress == origin + 7:
        remarks.append("moves 7")
    if number := printed_number(board_of(game), token_arm(state, move.token_id), move.to_progress):
        remarks.append(f"to {number}")
    if move.HasField("killed_token_id"):
        remarks.append(f"kills {token_name(game, move.killed_token_id)}")
    if bonus := _bonus(move, game):
        remarks.append(f"earns {bonus}")
    return f"{token_name(game, move.token_id)}+{die}", ", ".join(remarks)


def _bonus(move: LudoMove, game: Game) -> int | None:
    """The die that a move adds to its roll. A seat that finishes gets none."""
    if not is_parchis(game):
        return None
    if move.HasField("killed_token_id"):
        return _KILL_BONUS
    first = move.token_id - move.token_id % TOKENS_EACH
    others = (
        t for t in game.state.ludo.tokens[first : first + TOKENS_EACH] if t.id != move.token_id
    )
    goal = board_of(game).goal
    is_earned = move.to_progress == goal and any(token.progress != goal for token in others)
    return _GOAL_BONUS if is_earned else None


def comment(event: GameEvent, game: Game, earlier: Iterable[GameEvent]) -> str:
    action, rules = event.action, game.rules.ludo
    if event.next_action_type != v1.ACTION_TYPE_ROLL:
        return ""
    if action.HasField("ludo_move") and _bonus(action.ludo_move, game):
        return "which no token can play"
    is_six, goes_on = list(action.roll.dice) == [6], event.next_seat == event.seat
    if rules.three_tries and action.HasField("roll") and goes_on and not is_six:
        return "tries again"
    if not (is_parchis(game) and is_six and not goes_on):
        return ""
    this_turn = takewhile(lambda each: each.next_seat == event.seat, earlier)
    moves = (
        e.action.ludo_move
        for e in this_turn
        if e.seat == event.seat and e.action.HasField("ludo_move")
    )
    last = next(moves, None)
    if last is None or last.to_progress > board_of(game).last_on_ring:
        return "third 6"
    return f"third 6, {token_name(game, last.token_id)} goes back"


def follow(game: Game, action: Action) -> Game:
    """The dice after an action, and the progress that each token's next move starts from."""
    after = Game(rules=game.rules, state=GameState(ludo=game.state.ludo))
    dice, tokens = after.state.ludo.dice, after.state.ludo.tokens
    if action.HasField("roll"):
        del dice[:]
        dice.extend(LudoDie(value=value) for value in action.roll.dice)
    elif action.HasField("ludo_move"):
        move = action.ludo_move
        dice[move.die_index].used = True
        tokens[move.token_id].progress = move.to_progress
        if move.HasField("killed_token_id"):
            tokens[move.killed_token_id].progress = 0 if game.rules.ludo.killed_to_start else YARD
        # A bonus that turns out to be lost does no harm here, as no move will name it.
        if is_parchis(game) and move.HasField("killed_token_id"):
            dice.add(value=_KILL_BONUS)
        elif is_parchis(game) and LudoVerb.LUDO_VERB_ASCEND in move.verbs:
            dice.add(value=_GOAL_BONUS)
    return after


def read_move(word: str, game: Game) -> Action | None:
    match = _MOVE.fullmatch(word)
    if not match:
        return None
    name = match["token"].upper()
    ids = {token_name(game, token.id): token.id for token in game.state.ludo.tokens}
    if name not in ids:
        raise Failure(f"There is no token {name} in this game. Name one that is on the board.")
    return ludo_move(ids[name], _die_index(name, match["value"], game.state))


def restore_roll(_later: GameState, earlier: Game, events: Sequence[GameEvent]) -> GameState:
    return reduce(follow, (event.action for event in events), earlier).state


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
