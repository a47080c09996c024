"""Ludo, in the API's messages, in Redis and in files."""

from functools import cache, lru_cache
from operator import getitem
from typing import Any, ClassVar

import msgspec

from dicehall import v1
from dicehall_rules import RulesError, ludo
from dicehall_server.errors import invalid
from dicehall_server.games.kinds.kind import Choice, Readers, named, with_keys
from dicehall_server.games.model import Stored

_TEAMS = (v1.LUDO_TEAM_BL, v1.LUDO_TEAM_BR, v1.LUDO_TEAM_TR, v1.LUDO_TEAM_TL)
_GOAL = 56
_NOBODY = -1
_SAVED_RULES = (
    "player_count",
    "dice_count",
    "require_kill_to_ascend",
    "safe_squares",
    "no_blocks",
    "three_sixes_forfeit",
    "bonus_roll_on_kill",
    "bonus_roll_on_ascend",
    "born_on",
    "opposite_seats",
    "play_for_places",
)
_SAVED_POSITION = ("turn", "progress", "kills", "dice", "used", "sixes", "bonus", "placed", "left")


class _Position(Stored, frozen=True):
    # The fields of `ludo.Rules`, in their order.
    rules: tuple[int, int, bool, bool, bool, bool, bool, bool, tuple[int, ...], bool, bool]
    progress: tuple[int, ...]
    kills: tuple[int, ...]
    turn: int | None
    dice: tuple[int, ...]
    used: tuple[bool, ...]
    sixes: int
    bonus: bool
    placed: tuple[int, ...]
    left: tuple[int, ...]


_decode = msgspec.msgpack.Decoder(_Position).decode


class Ludo:
    name = "ludo"
    dice_counts = range(1, 5)
    choices: ClassVar[Readers] = {
        "ludo_move": lambda action: (action.ludo_move.token_id, action.ludo_move.die_index)
    }

    def set_up(self, rules: v1.Rules, start: v1.Position | None) -> ludo.Position:
        asked = {name: getattr(rules.ludo, name) for name in ludo.Rules._fields}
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

    def find_move(self, position: ludo.Position, choice: Choice) -> ludo.Move:
        return position.find_move(*choice.numbers)

    def describe_rules(self, position: ludo.Position, rules: v1.Rules) -> None:
        rules.MergeFromString(_rules(position.rules))

    def describe_board(self, position: ludo.Position, state: v1.GameState) -> None:
        teams = position.rules.teams
        pieces = [
            _players(teams, position.kills, position.placed),
            *map(getitem, _tokens(teams), position.progress),
            *map(_die, position.dice, position.used),
        ]
        state.ludo.MergeFromString(b"".join(pieces))

    def describe_move(self, move: ludo.Move, action: v1.Action) -> None:
        action.MergeFromString(_action(move))

    def pack_position(self, position: ludo.Position) -> object:
        return _Position(
            position.rules,
            position.progress,
            position.kills,
            position.turn,
            position.dice,
            position.used,
            position.sixes,
            position.bonus,
            position.placed,
            position.left,
        )

    def unpack_position(self, packed: bytes) -> ludo.Position:
        rules, *board = msgspec.structs.astuple(_decode(packed))
        return ludo.restore(ludo.Rules(*rules), *board)

    def pack_move(self, move: ludo.Move) -> tuple[int, ...]:
        killed = _NOBODY if move.killed_token_id is None else move.killed_token_id
        return move.die_index, move.token_id, move.team, move.origin, move.target, killed

    def unpack_move(self, numbers: tuple[int, ...]) -> ludo.Move:
        die_index, token_id, team, origin, target, killed = numbers
        victim = None if killed == _NOBODY else killed
        return ludo.Move(die_index, token_id, team, origin, target, victim)

    def save_rules(self, position: ludo.Position) -> dict[str, Any]:
        return named(position.rules, _SAVED_RULES)

    def save_position(self, position: ludo.Position) -> dict[str, Any]:
        return named(position, _SAVED_POSITION)

    def save_move(self, move: ludo.Move) -> dict[str, Any]:
        killed = {} if move.killed_token_id is None else {"killed_token_id": move.killed_token_id}
        return {
            "token_id": move.token_id,
            "die_index": move.die_index,
            "from_progress": move.origin,
            "to_progress": move.target,
            **killed,
        }

    def load_position(self, rules: dict[str, Any], saved: dict[str, Any]) -> ludo.Position:
        house_rules = ludo.Rules(**with_keys("rules", rules, _SAVED_RULES))
        board = with_keys("the position", saved, _SAVED_POSITION)
        if board["progress"] is None or board["kills"] is None:  # `set_up` would make them up.
            raise RulesError("progress and kills must be lists")
        return ludo.set_up(house_rules, **board)

    def load_move(self, position: ludo.Position, saved: dict[str, Any]) -> ludo.Move:
        choice: list[Any] = [saved.get("token_id"), saved.get("die_index")]
        return position.find_move(*choice)


# The pieces of a message, serialized. Few are possible, and joining them is ten times as quick as
# setting their fields.


@lru_cache(1024)
def _rules(rules: ludo.Rules) -> bytes:
    return v1.Rules(ludo=v1.LudoRules(**rules._asdict())).SerializeToString()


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
