"""The names of the indexes that list a game. They are part of the stored format."""

import hashlib

from dicehall_server.domain.model import Game, Stage

ALL = "all"
WAITING = "waiting"
ACTIVE = "active"
FINISHED = "finished"
BY_STAGE = {Stage.WAITING: WAITING, Stage.ACTIVE: ACTIVE, Stage.FINISHED: FINISHED}


def of(game: Game) -> frozenset[str]:
    players = (player(seat.player_id) for seat in game.seats if seat.player_id)
    labels = (label(key, value) for key, value in game.table.labels.items())
    return frozenset((ALL, BY_STAGE[game.stage], *players, *labels))


def player(player_id: str) -> str:
    return "player:" + _digest(player_id)


def label(key: str, value: str) -> str:
    return "label:" + _digest(f"{key}={value}")


def _digest(text: str) -> str:
    """Users' text never becomes part of a key."""
    return hashlib.sha256(text.encode()).hexdigest()[:24]
