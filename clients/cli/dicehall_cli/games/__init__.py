"""The table of games. Nothing outside this package asks which game is being played."""

from dicehall.v1 import Game
from dicehall_cli.errors import Failure
from dicehall_cli.games.kind import Kind
from dicehall_cli.games.ludo import LUDO
from dicehall_cli.games.trictrac import TRICTRAC

__all__ = ["KINDS", "Kind", "kind_of"]

KINDS = {"ludo": LUDO, "tric_trac": TRICTRAC}  # By their field in `Rules`.


def kind_of(game: Game) -> Kind:
    kind = KINDS.get(game.rules.WhichOneof("game") or "")
    if kind is None:
        raise Failure("This release does not know that kind of game. Upgrade dicehall.")
    return kind
