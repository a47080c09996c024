"""`MAEDN` and OpenSpiel's `maedn` play whole games in step, on the same dice."""

from random import Random

import pyspiel
import pytest

from dicehall_rules import ludo

GAMES = 25
PASS = 0


def their_action(move):
    """OpenSpiel names a move by where it begins: 1 for the yard, and then 2 for progress 0."""
    return move.origin + 2


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_list_of_legal_moves_and_every_winner_agrees(players):
    game, chance = pyspiel.load_game("maedn", {"players": players}), Random(players)
    for _ in range(GAMES):
        ours, theirs = ludo.set_up(ludo.Rules(players, variant="maedn")), game.new_initial_state()
        while ours.turn is not None:
            assert theirs.is_chance_node(), str(ours)
            seat, die = ours.turn, chance.randint(1, 6)
            ours = ours.roll([die])
            theirs.apply_action(die - 1)
            legal = sorted({*map(their_action, ours.moves)}) or [PASS]
            assert (theirs.current_player(), theirs.legal_actions()) == (seat, legal), str(ours)
            move = chance.choice(ours.moves) if ours.moves else None
            theirs.apply_action(their_action(move) if move else PASS)
            ours = ours.move(move) if move else ours
        assert theirs.is_terminal()
        assert [seat for seat, won in enumerate(theirs.returns()) if won > 0] == [ours.winner]
