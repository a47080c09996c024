"""The names of the indexes that list a game. They are part of the stored format."""

import hashlib

from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Game, SeatChange, Stage

ALL = "all"
WAITING = "waiting"
ACTIVE = "active"
FINISHED = "finished"
BY_STAGE = {Stage.WAITING: WAITING, Stage.ACTIVE: ACTIVE, Stage.FINISHED: FINISHED}


def of(game: Game) -> frozenset[str]:
    players = (player(seat.player_id) for seat in game.seats if seat.player_id)
    labels = (label(key, value) for key, value in game.table.labels.items())
    return frozenset((ALL, BY_STAGE[game.stage], *players, *labels))


def of_former_players(change: Change, so_far: frozenset[str]) -> frozenset[str]:
    """Those of the players who no longer hold their seats. A whole history starts them afresh."""
    start = change.origin or change.before
    assert start
    seated = [each.payload.seat for each in change.events if isinstance(each.payload, SeatChange)]
    gone = {seat.player_id for seat in (*start.seats, *seated) if seat.player_id}
    gone -= {seat.player_id for seat in change.game.seats}
    names = frozenset(map(former_player, gone))
    return names if change.origin else names | so_far


def former_player(player_id: str) -> str:
    return "former:" + _digest(player_id)


def player(player_id: str) -> str:
    return "player:" + _digest(player_id)


def label(key: str, value: str) -> str:
    return "label:" + _digest(f"{key}={value}")


def _digest(text: str) -> str:
    """Users' text never becomes part of a key."""
    return hashlib.sha256(text.encode()).hexdigest()[:24]
