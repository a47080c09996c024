"""A table before its game starts, and its links to other games, in words."""

from collections.abc import Iterator

from dicehall.v1 import EndReason, Game, GameStatus, IfMissing, Seat
from dicehall_cli.render.escape import escape

_IF_MISSING = {
    IfMissing.IF_MISSING_BOT: "bots take the seats of those who are missing",
    IfMissing.IF_MISSING_FORFEIT: "those who are missing forfeit",
}


def is_waiting(game: Game) -> bool:
    return game.state.status == GameStatus.GAME_STATUS_WAITING


def was_called_off(game: Game) -> bool:
    is_no_show = game.state.outcome.reason == EndReason.END_REASON_NO_SHOW
    return is_no_show and game.settings.HasField("wait")


def is_person(seat: Seat) -> bool:
    return not (seat.bot or seat.open)


def head_count(game: Game) -> str:
    """Such as "1 of 3 is here". Bots are not counted."""
    here, wanted = sum(seat.ready for seat in game.seats), sum(not s.bot for s in game.seats)
    return f"{here} of {wanted} {'is' if here == 1 else 'are'} here"


def what_follows(game: Game) -> str:
    outcome = _IF_MISSING.get(game.settings.wait.if_missing, "it is called off")
    return f"The game starts when everyone is here. If time runs out, {outcome}."


def links(game: Game) -> Iterator[str]:
    if game.previous_game_id:
        yield f"rematch of {escape(game.previous_game_id)}"
    if game.next_game_id:
        yield f"next game {escape(game.next_game_id)}"
