"""The games that the expert knows. Each has a network, as do Ludo's modes and boards."""

from dicehall_rules import Position

from .._ludo.expert import LUDO, LUDO_LARGE, LUDO_MODES, MAEDN, PARCHIS
from .._trictrac.expert import TRICTRAC
from .knowledge import Knowledge

GAMES: dict[str, Knowledge] = {
    each.name: each for each in (LUDO, LUDO_MODES, LUDO_LARGE, MAEDN, PARCHIS, TRICTRAC)
}


def knowledge_of(position: Position) -> Knowledge | None:
    return next((each for each in GAMES.values() if each.covers(position)), None)
