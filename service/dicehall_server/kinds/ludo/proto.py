"""Ludo in the API's messages."""

from functools import cache, lru_cache
from operator import getitem
from typing import Any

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
_YARD = -1
_CAN_BE_OFF = (
    *(name for name, off in ludo.Rules._field_defaults.items() if off is False),
    "points",
)
_BySeat = tuple[int, ...]
_Teams = tuple[int | None, ...]  # Only the standard board has any.


def opening_from_proto(rules: v1.Rules) -> ludo.Position:
    try:
        return ludo.set_up(_rules_from_proto(rules.ludo))
    except RulesError as error:
        raise invalid("rules.ludo", str(error)) from None


def position_from_proto(rules: v1.Rules, start: v1.Position | None) -> ludo.Position:
    opening = opening_from_proto(rules)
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
    if "variant" in given:
        given["variant"] = _word(v1.LudoVariant, "variant", message.variant)
    if message.born_on and message.variant == v1.LUDO_VARIANT_PARCHIS:
        raise RulesError("variant parchis takes no born_on, since its tokens are born on a 5")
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
    return ludo.preset(_word(v1.LudoPreset, "preset", preset), player_count, **given)


def _word(enum: Any, field: str, number: int) -> str:
    if number not in enum.values():
        raise RulesError(f"{field} {number} is not a known value")
    return str(enum.Name(number)).removeprefix(f"LUDO_{field.upper()}_").lower()


def find_move(position: ludo.Position, choice: Choice) -> ludo.Move:
    return position.find_move(*choice.numbers)


def serialize_rules(position: ludo.Position) -> bytes:
    return _rules(position.rules)


def serialize_board(position: ludo.Position) -> list[bytes]:
    teams, tokens = _pieces(position.rules)
    return [
        _players(teams, position.kills, position.placed, position.scores, position.turns_left),
        *map(getitem, tokens, position.progress),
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
    if rules.variant:
        fields["variant"] = f"LUDO_VARIANT_{rules.variant.upper()}"
    if rules.variant == "parchis":
        del fields["born_on"]
    return v1.Rules(ludo=v1.LudoRules(**fields)).SerializeToString()


@lru_cache(4096)
def _players(
    teams: _Teams, kills: _BySeat, placed: tuple[int, ...], scores: _BySeat, turns_left: _BySeat
) -> bytes:
    board = v1.LudoState()
    for seat, team in enumerate(teams):
        place = placed.index(seat) + 1 if seat in placed else 0
        board.players.add(
            team=None if team is None else _TEAMS[team],
            kills=kills[seat],
            place=place,
            score=scores[seat] if scores else None,
            turns_left=turns_left[seat] if turns_left else None,
        )
    return board.SerializeToString()


@lru_cache(1024)
def _pieces(rules: ludo.Rules) -> tuple[_Teams, list[dict[int, bytes]]]:
    """Each seat's team, and the tokens by id and then by progress."""
    teams = rules.teams if rules.board == ludo.STANDARD_BOARD else (None,) * rules.player_count
    return teams, [_token(rules.board, each, teams[each // 4]) for each in range(4 * len(teams))]


@cache
def _token(board: ludo.Board, token_id: int, team: int | None) -> dict[int, bytes]:
    by_progress = {}
    for at in range(_YARD, board.before_start + 1):
        state = v1.LudoState()
        token = state.tokens.add(
            id=token_id,
            progress=at,
            active=at not in (_YARD, board.goal),
            ascend=board.has_ascended(at),
        )
        if team is not None:
            token.team = _TEAMS[team]
            token.coord.SetInParent()
            token.coord.x, token.coord.y = ludo.square(team, at)
        by_progress[at] = state.SerializeToString()
    return by_progress


@cache
def _die(value: int, used: bool) -> bytes:
    return v1.LudoState(dice=[v1.LudoDie(value=value, used=used)]).SerializeToString()


@lru_cache(16_384)
def _action(move: ludo.Move) -> bytes:
    described = v1.LudoMove(
        token_id=move.token_id,
        die_index=move.die_index,
        verbs=[v1.LudoVerb.Value(f"LUDO_VERB_{verb.upper()}") for verb in move.verbs],
        killed_token_id=move.killed_token_id,
        to_progress=move.target,
        bounces=move.bounces,
    )
    if move.board == ludo.STANDARD_BOARD:
        described.to.x, described.to.y = move.to
        described.path.extend(v1.Coord(x=x, y=y) for x, y in move.path)
    return v1.Action(ludo_move=described).SerializeToString()
