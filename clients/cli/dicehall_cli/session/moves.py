"""Turns what a player typed into calls to the service."""

from collections.abc import Sequence

import dicehall
from dicehall import Client, Game, v1
from dicehall.v1 import Action, Cause, Suggestion
from dicehall_cli.errors import Failure
from dicehall_cli.games import kind_of
from dicehall_cli.games.notation import (
    ANY_TURN_WORDS,
    BACK,
    how_to_move,
    read_action,
    split_phrases,
)
from dicehall_cli.render.text import hint_line

GREETING = "Type a number or a move, or Enter if there is one choice. Also: hint, help, quit."
HOW_TO_RETURN = f"A bot plays your seat. Type {BACK} to take it back."
QUIT_WORDS = {"quit", "exit", "q"}

_HELP_WORDS = {"help", "?"}
_HINTS_SHOWN = 3


def answer_line(client: Client, game: Game, line: str) -> Game | str:
    """Play a typed line for the seat on turn, or return the help or the hints that it asks for."""
    if not line and len(game.legal_actions) == 1:
        line = "1"
    if not line or line in _HELP_WORDS:
        return how_to_move(game.proto)
    if line == "hint":
        hints = (hint_line(hint, game.proto).plain.split() for hint in fetch_hints(client, game))
        return f"Best first: {'; '.join(map(' '.join, hints))}."
    return send_moves(client, game, split_phrases(line), seat=game.turn_seat)


def send_moves(
    client: Client,
    game: Game,
    phrases: Sequence[str],
    *,
    seat: int | None = None,
    player_id: str | None = None,
    validate_only: bool = False,
) -> Game:
    """Play all the phrases or none, and only if the game still stands as `game` has it."""
    actions: list[Action] = []

    def act(*, validate_only: bool) -> Game:
        return client.act(
            game.id,
            *actions,
            seat=seat,
            player_id=player_id,
            on_turn=seat is None and player_id is None and ANY_TURN_WORDS.isdisjoint(phrases),
            # Bots play on while someone asks for their seat back, so any version will do.
            expected_version=None if list(phrases) == [BACK] else game.version,
            validate_only=validate_only,
            uid=game.uid,
        )

    for phrase in phrases:
        # What a word means can depend on the moves before it, such as which die is left.
        so_far = _before_forced_moves(game, act(validate_only=True)) if actions else game.proto
        actions.append(read_action(phrase, so_far))
    return act(validate_only=validate_only)


def _before_forced_moves(game: Game, preview: Game) -> v1.Game:
    """Enough of the position that the typed moves left to read the next one in.

    Under `auto_move` a preview runs on through forced moves. The service makes those only after
    the last action that it is sent, so the next phrase takes the place of the first of them.
    """
    forced = [event for event in preview.events if event.cause == Cause.CAUSE_FORCED]
    if not forced:
        return preview.proto
    typed = [event for event in preview.events if event.version < forced[0].version]
    state = kind_of(game.proto).restore_roll(preview.state, game.proto, typed)
    position = v1.Game(rules=game.proto.rules, state=state)
    del position.state.legal_actions[:]
    position.state.legal_actions.append(forced[0].action)
    return position


def fetch_hints(client: Client, game: Game) -> Sequence[Suggestion]:
    """The best few ways to play a stored position. A `Failure` says why there are none."""
    try:
        reply = client.suggest_actions(game.id)
    except dicehall.NotAllowed as refusal:
        raise Failure(
            "Sorry, hints need the table's API key: a seat's token has none."
        ) from refusal
    except dicehall.Internal as error:
        raise Failure(f"There are no hints, as {error}.") from error
    if reply.version != game.version:
        raise Failure("The game has moved on. Ask again.")
    return reply.suggestions[:_HINTS_SHOWN]
