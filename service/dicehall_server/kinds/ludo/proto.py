"""Ludo in the API's messages."""

from functools import cache, lru_cache
from operator import getitem

from dicehall import v1
from dicehall_rules import RulesError, ludo
from dicehall_server.domain.actions import Choice
from dicehall_server.errors import invalid
from dicehall_server.kinds.kind import ChoiceReaders, named
from dicehall_server.kinds.ludo.stored import FORMAT_1_RULES

CHOICES: ChoiceReaders = {
    "ludo_move": lambda action: (action.ludo_move.token_id, action.ludo_move.die_index)
}

_TEAMS = (v1.LUDO_TEAM_BL, v1.LUDO_TEAM_BR, v1.LUDO_TEAM_TR, v1.LUDO_TEAM_TL)
_GOAL = 56


def position_from_proto(rules: v1.Rules, start: v1.Position | None) -> ludo.Position:
    asked = {name: getattr(rules.ludo, name) for name in FORMAT_1_RULES}
    asked["dice_count"] = rules.ludo.dice_count or 1
    asked["born_on"] = tuple(sorted(set(rules.ludo.born_on))) or (6,)
    try:
        opening = ludo.set_up(ludo.Rules(**asked))
    except RulesError as error:
        raise invalid("rules.ludo", str(error)) from None
    if start is None:
        return opening
    return ludo.set_up(
        opening.rules,
        progress=tuple(token.progress for token in start.ludo.tokens) or None,
        kills=tuple(player.kills for player in start.ludo.players) or None,
        turn=start.turn_seat,
    )


def find_move(position: ludo.Position, choice: Choice) -> ludo.Move:
    return position.find_move(*choice.numbers)


def rules_to_proto(position: ludo.Position, rules: v1.Rules) -> None:
    rules.MergeFromString(_rules(position.rules))


def board_to_proto(position: ludo.Position, state: v1.GameState) -> None:
    teams = position.rules.teams
    pieces = [
        _players(teams, position.kills, position.placed),
        *map(getitem, _tokens(teams), position.progress),
        *map(_die, position.dice, position.used),
    ]
    state.ludo.MergeFromString(b"".join(pieces))


def move_to_proto(move: ludo.Move, action: v1.Action) -> None:
    action.MergeFromString(_action(move))


# The functions below return pieces of a message, already serialized. Few pieces are possible, so
# they are cached, and joining them is ten times as quick as setting their fields.


@lru_cache(1024)
def _rules(rules: ludo.Rules) -> bytes:
    return v1.Rules(ludo=v1.LudoRules(**named(rules, FORMAT_1_RULES))).SerializeToString()


@lru_cache(4096)
def _players(teams: tuple[int, ...], kills: tuple[int, ...], placed: tuple[int, ...]) -> bytes:
    board = v1.LudoState()
    for seat, team in enumerate(teams):
        place = placed.index(seat) + 1 if seat in placed else 0
        board.players.add(team=_TEAMS[team], kills=kills[seat], place=place)
    return board.SerializeToString()


@cache
def _tokens(teams: tuple[int, ...]) -> list[dict[int, bytes]]:
    """By token id, and then by progress."""
    return [
        {at: _token(token_id, teams[token_id // 4], at) for at in range(-1, _GOAL + 1)}
        for token_id in range(4 * len(teams))
    ]


def _token(token_id: int, team: int, progress: int) -> bytes:
    x, y = ludo.square(team, progress)
    token = v1.LudoToken(
        id=token_id,
        team=_TEAMS[team],
        progress=progress,
        coord=v1.Coord(x=x, y=y),
        active=0 <= progress < _GOAL,
        ascend=progress == _GOAL,
    )
    return v1.LudoState(tokens=[token]).SerializeToString()


@cache
def _die(value: int, used: bool) -> bytes:
    return v1.LudoState(dice=[v1.LudoDie(value=value, used=used)]).SerializeToString()


@lru_cache(16_384)
def _action(move: ludo.Move) -> bytes:
    described = v1.LudoMove(
        token_id=move.token_id,
        die_index=move.die_index,
        verbs=[v1.LudoVerb.Value(f"LUDO_VERB_{verb.upper()}") for verb in move.verbs],
        to=v1.Coord(x=move.to[0], y=move.to[1]),
        path=[v1.Coord(x=x, y=y) for x, y in move.path],
        killed_token_id=move.killed_token_id,
    )
    return v1.Action(ludo_move=described).SerializeToString()
