"""Actions as words, in the notation that is both printed and typed."""

import re
from collections.abc import Iterable, Sequence

import dicehall
from dicehall.v1 import Action, Game
from dicehall_cli.errors import Failure
from dicehall_cli.games import KINDS, kind_of

_REMARK = re.compile("|".join(kind.remark_pattern for kind in KINDS.values()))
# A roll takes the numbers after it for its dice, and a move takes its remarks.
_PHRASE = re.compile(
    r"(?:roll(?: [0-9]{1,9})*|resign|[0-9]+)(?!\S)"
    rf"|\S+(?: (?:{_REMARK.pattern}),?(?!\S))*"
)
# What is printed before a move: its number in a list, or a hint's chance of winning.
_HEADING = re.compile(r"(?<!\S)(?:[0-9]{1,9}\)|[0-9.]{1,5}%) ")
_NUMBER = re.compile(r"[0-9]{1,9}")
BACK = "back"
_WORDS = {"pass": dicehall.pass_turn, "resign": dicehall.resign, BACK: dicehall.take_seat_back}
ANY_TURN_WORDS = {"resign", BACK}
_WORDS_BY_FIELD = {make().WhichOneof("kind"): word for word, make in _WORDS.items()}


def write_action(action: Action, game: Game, dice: Sequence[int]) -> tuple[str, str]:
    """The action's notation, and a remark such as "hits". `dice` is the roll that it plays."""
    if action.HasField("roll"):
        return " ".join(["roll", *map(str, action.roll.dice)]), ""
    if word := _WORDS_BY_FIELD.get(action.WhichOneof("kind")):
        return word, ""
    return kind_of(game).write_move(action, game, dice)


def write_actions(actions: Iterable[Action], game: Game) -> list[str]:
    """The notation of actions that follow one another, where one may earn the next its die."""
    kind, words = kind_of(game), []
    for action in actions:
        words.append(write_action(action, game, kind.dice(game.state))[0])
        game = kind.follow(game, action)
    return words


def split_phrases(line: str) -> list[str]:
    """One phrase for each action in a typed line."""
    phrases = _PHRASE.findall(_HEADING.sub("", " ".join(line.lower().split())))
    if any(_NUMBER.fullmatch(phrase) for phrase in phrases[1:]):
        raise Failure("Only the first move can be a number: the list changes after each move.")
    return phrases


def read_action(phrase: str, game: Game) -> Action:
    """The action that a phrase stands for. Whether it is legal is for the service to say."""
    word, _, rest = phrase.partition(" ")
    if word == "roll":
        return dicehall.roll(*map(int, rest.split()))
    action = _read_word(word, game)
    if rest:
        _check_remarks(_REMARK.findall(rest), action, game)
    return action


def _read_word(word: str, game: Game) -> Action:
    if word in _WORDS:
        return _WORDS[word]()
    if _NUMBER.fullmatch(word):
        return _listed_action(int(word), game)
    move = kind_of(game).read_move(word, game)
    if move is None:
        raise Failure(f"'{word}' is not a move. {how_to_move(game)}")
    return move


def _check_remarks(typed: list[str], action: Action, game: Game) -> None:
    """A remark that is not true shows that the player has another position in mind."""
    dice = kind_of(game).dice(game.state)
    if not dice:
        return  # No roll is being played, and the service will say why.
    listed = dict(write_action(each, game, dice) for each in game.state.legal_actions)
    notation, _ = write_action(action, game, dice)
    remarks = listed.get(notation)
    if remarks is not None and not set(typed) <= set(_REMARK.findall(remarks.lower())):
        as_listed = f"{notation} {remarks}".strip()
        raise Failure(f"That move does something else here: it is listed as '{as_listed}'.")


def how_to_move(game: Game) -> str:
    return f"Type a number, roll, resign or a move: {kind_of(game).notation_help}."


def _listed_action(number: int, game: Game) -> Action:
    listed = game.state.legal_actions
    if not listed:
        why = "is over" if game.state.HasField("outcome") else "has not started"
        raise Failure(f"The game {why}, so no moves are listed.")
    if not 1 <= number <= len(listed):
        choice = "Only 1 is listed" if len(listed) == 1 else f"Choose from 1 to {len(listed)}"
        raise Failure(f"There is no move {number}. {choice}.")
    return listed[number - 1]
