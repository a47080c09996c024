"""Ludo in the API's messages."""

from functools import cache, lru_cache
from operator import getitem

from dicehall import v1
from dicehall_rules import RulesError, ludo
from dicehall_server.domain.actions import Choice
from dicehall_server.errors import invalid
from dicehall_server.kinds.kind import ChoiceReaders, named, rules_beyond
from dicehall_server.kinds.ludo.stored import FORMAT_1_RULES

CHOICES: ChoiceReaders = {
    "ludo_move": lambda action: (action.ludo_move.token_id, action.ludo_move.die_index)
}

_TEAMS = (v1.LUDO_TEAM_BL, v1.LUDO_TEAM_BR, v1.LUDO_TEAM_TR, v1.LUDO_TEAM_TL)
_YARD, _GOAL = -1, 56
_EVERY_PROGRESS = range(_YARD, 58)  # 57 is on the ring, for a token that goes round again.
_CAN_BE_OFF = (
    *(name for name, off in ludo.Rules._field_defaults.items() if off is False),
    "points",
)
_BySeat = tuple[int, ...]


def position_from_proto(rules: v1.Rules, start: v1.Position | None) -> ludo.Position:
    try:
        opening = ludo.set_up(_rules_from_proto(rules.ludo))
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


def _rules_from_proto(message: v1.LudoRules) -> ludo.Rules:
    given = {field.name: value for field, value in message.ListFields()}
    player_count, preset = given.pop("player_count", 0), given.pop("preset", 0)
    if "born_on" in given:
        given["born_on"] = tuple(sorted(set(message.born_on)))
    if "points" in given:
        numbers = {field.name: value for field, value in message.points.ListFields()}
        given["points"] = ludo.Points(**numbers)
    for name in given.pop("without", ()):
        if name not in _CAN_BE_OFF:
            raise RulesError(f"without takes {', '.join(_CAN_BE_OFF)}, not {name[:64]!r}")
        if given.get(name):
            raise RulesError(f"{name} is both set and listed in without")
        given[name] = False
    if not preset:
        return ludo.Rules(player_count, **given)
    if preset not in v1.LudoPreset.values():
        raise RulesError(f"preset {preset} is not a known value")
    name = v1.LudoPreset.Name(preset).removeprefix("LUDO_PRESET_").lower()
    return ludo.preset(name, player_count, **given)


def find_move(position: ludo.Position, choice: Choice) -> ludo.Move:
    return position.find_move(*choice.numbers)


def serialize_rules(position: ludo.Position) -> bytes:
    return _rules(position.rules)


def serialize_board(position: ludo.Position) -> list[bytes]:
    teams = position.rules.teams
    return [
        _players(teams, position.kills, position.placed, position.scores, position.turns_left),
        *map(getitem, _tokens(teams), position.progress),
        *map(_die, position.dice, position.used),
    ]


def move_to_proto(move: ludo.Move, action: v1.Action) -> None:
    action.MergeFromString(_action(move))


# The functions below return pieces of a message, already serialized. Few pieces are possible, so
# they are cached, and joining them is ten times as quick as setting their fields.


@lru_cache(1024)
def _rules(rules: ludo.Rules) -> bytes:
    """A rule beyond `FORMAT_1_RULES` stays unset while it is at its default."""
    fields = named(rules, FORMAT_1_RULES) | rules_beyond(rules, FORMAT_1_RULES)
    if rules.points:
        fields["points"] = v1.LudoPoints(**rules_beyond(rules.points, ()))
    return v1.Rules(ludo=v1.LudoRules(**fields)).SerializeToString()


@lru_cache(4096)
def _players(
    teams: _BySeat, kills: _BySeat, placed: tuple[int, ...], scores: _BySeat, turns_left: _BySeat
) -> bytes:
    board = v1.LudoState()
    for seat, team in enumerate(teams):
        place = placed.index(seat) + 1 if seat in placed else 0
        board.players.add(
            team=_TEAMS[team],
            kills=kills[seat],
            place=place,
            score=scores[seat] if scores else None,
            turns_left=turns_left[seat] if turns_left else None,
        )
    return board.SerializeToString()


@cache
def _tokens(teams: tuple[int, ...]) -> list[dict[int, bytes]]:
    """By token id, and then by progress."""
    return [
        {at: _token(token_id, teams[token_id // 4], at) for at in _EVERY_PROGRESS}
        for token_id in range(4 * len(teams))
    ]


def _token(token_id: int, team: int, progress: int) -> bytes:
    x, y = ludo.square(team, progress)
    token = v1.LudoToken(
        id=token_id,
        team=_TEAMS[team],
        progress=progress,
        coord=v1.Coord(x=x, y=y),
        active=progress not in (_YARD, _GOAL),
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
