"""A game's state in the terms of ludo.js, and its JSON in both directions.

The JSON that is read may be old, trimmed or simply wrong.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar

from .. import _checks
from .._errors import RulesError
from .._facade import (
    ActionType,
    DiceRoll,
    check_winner,
    read_action_type,
    read_actions,
    read_named,
    write_action_type,
    write_named,
    write_roll,
)
from ._board import STANDARD, TOKENS_PER_SEAT, YARD
from ._coords import ROUTES, TEAM_NAMES, Coord, progress_up_to
from ._moves import Move
from ._position import Position, set_up
from ._rules import MAX_DICE, Points, Rules, checked, checked_player_count, highest_progress


@dataclass(frozen=True, slots=True)
class Player:
    """A seat, and its team: "bl", "br", "tr" or "tl"."""

    id: int
    team: str


@dataclass(frozen=True, slots=True)
class Token:
    """A token. It is `active` from its birth until it ascends."""

    id: int
    team: str
    coord: Coord
    active: bool
    ascend: bool


@dataclass(frozen=True, slots=True)
class TokenAction:
    """A move. `dice` is the index of its die in the roll."""

    type: ClassVar[ActionType] = ActionType.TOKEN_ACTION
    token_id: int
    verbs: tuple[str, ...]
    dice: int
    killed_token_id: int | None
    move_to_coord: Coord


@dataclass(frozen=True, slots=True)
class GameState:
    """All that `continue_game` needs. The last three fields hold what ludo.js has no room for."""

    players: tuple[Player, ...]
    tokens: tuple[Token, ...]
    next_action_type: ActionType | None
    actions: tuple[DiceRoll | TokenAction, ...]
    player_turn: int
    kills: tuple[int, ...]
    require_kill_to_ascend: bool
    winner: int | None
    house_rules: tuple[tuple[str, Any], ...] = ()  # The others that are set, as (name, value).
    placed: tuple[int, ...] = ()  # Under play_for_places or partners, the finishing order.
    turns: tuple[int, ...] = ()  # Under a turn limit, the turns that each seat has completed.

    def to_json(self) -> dict[str, Any]:
        """Return the state as ludo.js saves it, ready for `json.dumps`."""
        saved: dict[str, Any] = {
            "players": [{"id": player.id, "team": player.team} for player in self.players],
            "tokens": [_write_token(token) for token in self.tokens],
            "nextActionType": write_action_type(self.next_action_type),
            "actions": [_write_action(action) for action in self.actions],
            "playerTurn": self.player_turn,
            "kills": list(self.kills),
            "requireKillToAscend": self.require_kill_to_ascend,
        }
        if self.winner is not None:
            saved["winner"] = self.winner
        if self.house_rules:
            saved["houseRules"] = write_named(self.house_rules)
        if self.placed:
            saved["placed"] = list(self.placed)
        if self.turns:
            saved["turns"] = list(self.turns)
        return saved


EXTRA_RULES = tuple(
    name
    for name in Rules._fields
    if name
    not in ("player_count", "dice_count", "require_kill_to_ascend", "variant", "three_tries")
)
"""The house rules of the standard board that ludo.js does not have."""


def players_of(rules: Rules) -> tuple[Player, ...]:
    return tuple(Player(seat, TEAM_NAMES[team]) for seat, team in enumerate(rules.teams))


def token_at(rules: Rules, token_id: int, progress: int) -> Token:
    team = rules.teams[token_id // TOKENS_PER_SEAT]
    coord, ascend = ROUTES[team][progress], progress == STANDARD.goal
    return Token(token_id, TEAM_NAMES[team], coord, progress != YARD and not ascend, ascend)


def action_of(move: Move) -> TokenAction:
    return TokenAction(move.token_id, move.verbs, move.die_index, move.killed_token_id, move.to)


def _write_token(token: Token) -> dict[str, Any]:
    return {
        "id": token.id,
        "team": token.team,
        "coord": list(token.coord),
        "active": token.active,
        "ascend": token.ascend,
    }


def _write_action(action: DiceRoll | TokenAction) -> dict[str, Any]:
    if isinstance(action, DiceRoll):
        return write_roll(action)
    killed = {} if action.killed_token_id is None else {"killedTokenId": action.killed_token_id}
    return {
        "type": action.type.value,
        "tokenId": action.token_id,
        "verbs": list(action.verbs),
        "dice": action.dice,
        **killed,
        "moveToCoord": list(action.move_to_coord),
    }


_VERBS = ("born", "ascend", "kill", "move")

_Actions = Sequence[DiceRoll | TokenAction]


def read_save(value: object) -> tuple[Position, _Actions, int]:
    """Return a save's position, its history and its `playerTurn`."""
    save = _checks.record("a saved state", value)
    actions = read_actions(save.get("actions"), _read_move)
    rules = _read_rules(save, actions)
    turn = _checks.integer("playerTurn", save.get("playerTurn"), 0, rules.player_count - 1)
    due = read_action_type("nextActionType", save.get("nextActionType"))
    tokens = _checks.items("tokens", save.get("tokens"), rules.player_count * TOKENS_PER_SEAT)
    board: dict[str, Any] = {
        "progress": [_read_progress(rules, *token) for token in enumerate(tokens)],
        "kills": save.get("kills"),
        "placed": save.get("placed", ()),
        "turns": save.get("turns", ()),
        "turn": turn,
    }
    position = set_up(rules, **board)
    check_winner(save.get("winner"), position)
    if position.turn is not None:  # ludo.js plays on after a win; that play is dropped.
        roll = _roll_in_play(rules, actions, turn) if due is ActionType.TOKEN_ACTION else {}
        position = set_up(rules, **board, **roll, sixes=_sixes(actions, turn))
    return position, actions, turn


def _read_rules(save: Mapping[str, Any], actions: _Actions) -> Rules:
    players = _checks.items("players", save.get("players"))
    options = read_named("houseRules", save.get("houseRules", {}), EXTRA_RULES)
    if "points" in options:
        points = read_named("houseRules.points", options["points"], Points._fields)
        options["points"] = Points(**points)
    require_kill = _checks.flag("requireKillToAscend", save.get("requireKillToAscend", False))
    counts = (len(action.rolled) for action in reversed(actions) if isinstance(action, DiceRoll))
    dice_count = next((count for count in counts if 1 <= count <= MAX_DICE), 1)
    player_count = checked_player_count(len(players), STANDARD.arms)
    rules = checked(Rules(player_count, dice_count, require_kill, **options))
    for player, saved in zip(players_of(rules), players, strict=True):
        _expect(f"players[{player.id}]", saved, id=player.id, team=player.team)
    return rules


def _read_progress(rules: Rules, token_id: int, value: object) -> int:
    name = f"tokens[{token_id}]"
    saved = _checks.record(name, value)
    x, y = _checks.integers(f"{name}.coord", saved.get("coord"), count=2)
    team = rules.teams[token_id // TOKENS_PER_SEAT]
    try:
        progress = progress_up_to(highest_progress(rules), team, (x, y))
    except RulesError as error:
        raise RulesError(f"{name}.coord is impossible: {error}") from None
    token = token_at(rules, token_id, progress)
    _expect(name, saved, id=token.id, team=token.team, active=token.active, ascend=token.ascend)
    return progress


def _expect(name: str, value: object, **fields: object) -> None:
    saved = _checks.record(name, value)
    for key, wanted in fields.items():
        found = _checks.plain(saved.get(key))
        if type(found) is not type(wanted) or found != wanted:
            raise _checks.refusal(f"{name}.{key}", f"{wanted!r} here", found)


def _read_move(name: str, saved: Mapping[str, Any]) -> TokenAction:
    verbs = _checks.items(f"{name}.verbs", saved.get("verbs"))
    if not all(verb in _VERBS for verb in verbs):
        raise _checks.refusal(f"{name}.verbs", f"among {', '.join(_VERBS)}", verbs)
    killed = saved.get("killedTokenId")
    x, y = _checks.integers(f"{name}.moveToCoord", saved.get("moveToCoord"), count=2)
    return TokenAction(
        token_id=_checks.integer(f"{name}.tokenId", saved.get("tokenId")),
        verbs=verbs,
        dice=_checks.integer(f"{name}.dice", saved.get("dice")),
        killed_token_id=None
        if killed is None
        else _checks.integer(f"{name}.killedTokenId", killed),
        move_to_coord=(x, y),
    )


def _roll_in_play(rules: Rules, actions: _Actions, turn: int) -> dict[str, Any]:
    """Work out from the last actions the roll, its used dice and any bonus, for `set_up`."""
    played = []
    for action in reversed(actions):
        if isinstance(action, DiceRoll):
            break
        played.append(action)
    else:
        raise RulesError("a token action is due, but actions holds no dice roll")
    if action.player_id != turn:
        raise RulesError(
            f"playerTurn is {turn}, but the roll in play is player {action.player_id}'s"
        )
    dice = _checks.dice(action.rolled, 1, MAX_DICE)
    used = {
        _checks.integer("a played action's dice", move.dice, 0, len(dice) - 1) for move in played
    }
    verbs = {verb for move in played for verb in move.verbs}
    return {
        "dice": dice,
        "used": [index in used for index in range(len(dice))],
        "bonus": (rules.bonus_roll_on_kill and "kill" in verbs)
        or (rules.bonus_roll_on_ascend and "ascend" in verbs),
    }


def _sixes(actions: _Actions, turn: int) -> int:
    rolls = (action for action in reversed(actions) if isinstance(action, DiceRoll))
    return len(list(takewhile(lambda roll: roll.player_id == turn and 6 in roll.rolled, rolls)))
