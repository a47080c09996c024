"""The state that ludo.js saves. The rules library knows its JSON; this ties it to a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from dicehall_rules import RulesError, ludo
from dicehall_server.domain import settings
from dicehall_server.domain.model import (
    Cause,
    EndReason,
    Event,
    Game,
    Move,
    Origin,
    Roll,
    Seat,
    Skip,
    Stage,
)
from dicehall_server.errors import invalid
from dicehall_server.kinds import KINDS
from dicehall_server.saves.file_format import word
from dicehall_server.saves.packing import bad_file
from dicehall_server.saves.save import STOP_CAUSES, Claim, Save, check_length

_LUDO = KINDS["ludo"]

_Action = ludo.DiceRoll | ludo.TokenAction


def recognises(document: object) -> TypeGuard[dict[str, Any]]:
    return (
        isinstance(document, dict)
        and len(document.keys() & {"players", "tokens", "playerTurn"}) > 1
    )


def read(document: dict[str, Any]) -> Save:
    if isinstance(actions := document.get("actions"), list):
        check_length("actions", len(actions))
    try:
        game = ludo.continue_game(document)
    except RulesError as error:
        raise bad_file(error) from None
    played = game.get_state().actions
    position, claims = game.position, list(_claims(played))
    has_a_kill = any(isinstance(each, ludo.TokenAction) and "kill" in each.verbs for each in played)
    check_length("actions", len(claims), ended=game.finished)
    return Save(
        kind=_LUDO.name,
        settings=settings.DEFAULTS,
        labels={},
        seats=(Seat(),) * position.rules.player_count,
        start=ludo.set_up(position.rules),
        claims=claims,
        position=position,
        ended=EndReason[position.ending.name] if position.ending else None,
        lacks_kills=has_a_kill and document.get("kills") is None,
    )


def write(game: Game, origin: Origin, events: Sequence[Event]) -> dict[str, Any]:
    if obstacle := _obstacle(game, events):
        raise invalid("format", f"ludo.js cannot hold {obstacle}: export it in Dicehall's format")
    assert isinstance(origin.position, ludo.Position)
    played = _resume(origin.position)
    for event in events:
        if isinstance(event.payload, Roll):
            played = played.update(played.roll_dice(event.payload.dice))
        elif isinstance(event.payload, Move):
            move = event.payload.move
            options = played.get_possible_actions(move.die_index)
            played = played.update(next(one for one in options if one.token_id == move.token_id))
    return played.get_state().to_json()


def _claims(actions: Sequence[_Action]) -> Iterator[Claim]:
    seat = None  # Only a roll says whose it is.
    for action in actions:
        if isinstance(action, ludo.DiceRoll):
            seat = action.player_id
            yield Claim(None, Cause.PLAYER, seat, Roll(action.rolled))
        else:
            move = {"token_id": action.token_id, "die_index": action.dice}
            yield Claim(None, Cause.PLAYER, seat, move)


def _obstacle(game: Game, events: Sequence[Event]) -> str | None:
    position = game.position
    if not isinstance(position, ludo.Position):
        return f"a game of {game.table.kind}, only Ludo"
    if position.rules.board != ludo.STANDARD_BOARD:
        return "a game on any board but the standard one"
    if house_rules := _bare_state(position).house_rules:
        return f"these house rules ({', '.join(name for name, _ in house_rules)})"
    if game.stage is Stage.WAITING:
        return "a game that has not started"
    if position.left:
        return f"a game that a seat has left (seat {position.left[0]})"
    if any(isinstance(event.payload, Skip) for event in events):
        return "a game with a skipped turn"
    if game.ended in STOP_CAUSES:
        return f"a game that was stopped ({word(game.ended)})"
    return None


def _bare_state(position: ludo.Position) -> ludo.GameState:
    return replace(ludo.create_game(position.rules.player_count), position=position).get_state()


def _resume(position: ludo.Position) -> ludo.Game:
    state, turn = _bare_state(position), position.turn
    if turn is None:  # ludo.js passes the turn on after a win.
        turn = 0 if position.winner is None else (position.winner + 1) % len(state.players)
    actions = _roll_in_play(position, state, turn) if position.dice else ()
    return ludo.continue_game(replace(state, player_turn=turn, actions=actions))


def _roll_in_play(position: ludo.Position, state: ludo.GameState, turn: int) -> tuple[_Action, ...]:
    """ludo.js finds the roll and its used dice in the history, which this game started without.

    The moves that used them are unknown, so each is one that leaves a token where it stands.
    """
    own = (token for token in state.tokens if token.team == state.players[turn].team)
    token = max(own, key=lambda token: position.progress[token.id])
    used = (index for index, is_used in enumerate(position.used) if is_used)
    moves = (ludo.TokenAction(token.id, ("move",), index, None, token.coord) for index in used)
    return ludo.DiceRoll(position.dice, turn), *moves
