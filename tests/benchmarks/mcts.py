"""Plays the expert against OpenSpiel's MCTS bot, at two-player MAEDN."""

import argparse
from random import Random

import pyspiel

from dicehall_bots import Level, plan
from dicehall_cli.arena import Record, Tally
from dicehall_rules import ludo
from tests.conformance.test_open_spiel import PASS, their_action


def expert_wins(number, seed, simulations):
    """The number decides the game's dice and who begins. Both engines follow every action."""
    dice, game = Random(f"mcts {seed} {number}"), pyspiel.load_game("maedn", {"players": 2})
    rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=dice.getrandbits(31))
    rival = pyspiel.MCTSBot(
        game,
        rollouts,
        uct_c=2,
        max_simulations=simulations,
        max_memory_mb=1000,
        solve=True,
        seed=dice.getrandbits(31),
        verbose=False,
    )
    ours, theirs = ludo.set_up(ludo.Rules(2, variant="maedn")), game.new_initial_state()
    while ours.turn is not None:
        die = dice.randint(1, 6)
        ours = ours.roll([die])
        theirs.apply_action(die - 1)
        moves = {their_action(move): move for move in ours.moves}
        if len(moves) <= 1:
            action = next(iter(moves), PASS)
        elif ours.turn == number % 2:
            action = their_action(plan(ours, Level.EXPERT, Random(0))[0])
        else:
            action = rival.step(theirs)
        theirs.apply_action(action)
        ours = ours.move(moves[action]) if moves else ours
    assert theirs.returns()[ours.winner] > 0
    return ours.winner == number % 2


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.mcts", description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--simulations", type=int, default=1000, help="for each MCTS decision")
    parser.add_argument("--seed", type=int, default=1)
    options, tally = parser.parse_args(), Tally()
    for number in range(options.games):
        tally.add(Record(expert_wins(number, options.seed, options.simulations), [], []))
        share = "{:.1%} ({:.1%} to {:.1%})".format(tally.wins / tally.games, *tally.interval())
        print(f"The expert has won {tally.wins} of {tally.games}: {share}", flush=True)


if __name__ == "__main__":
    main()
