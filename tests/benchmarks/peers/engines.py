"""Plays whole games at random in one engine, and prints its actions for each second of CPU.

Every engine lists its legal moves. A roll counts as an action and so does a move, but a pass that
an engine needs when a roll has no move does not.
"""

import importlib
import random
import sys
import time
from functools import partial

chance = random.Random(1)


def dicehall(game, *rules, **more):
    module = importlib.import_module(f"dicehall_rules.{game}")
    position, actions = module.set_up(module.Rules(*rules, **more)), 0
    one_die = position.rules.dice_count == 1
    while position.turn is not None:
        if position.moves:
            position = position.move(chance.choice(position.moves))
        else:
            die = int(chance.random() * 6) + 1
            position = position.roll((die,) if one_die else (die, int(chance.random() * 6) + 1))
        actions += 1
    return actions


def ludopy():
    game, actions, won = importlib.import_module("ludopy").Game(), 0, False
    while not won:
        (_, pieces, *_), _ = game.get_observation()
        *_, won = game.answer_observation(
            pieces[chance.randrange(len(pieces))] if len(pieces) else -1
        )
        actions += 2 if len(pieces) else 1
    return actions


def maedn():
    game = importlib.import_module("pyspiel").load_game("maedn", {"players": 4})
    state, actions, pass_action = game.new_initial_state(), 0, 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(int(chance.random() * 6))
            actions += 1
        else:
            action = chance.choice(state.legal_actions())
            state.apply_action(action)
            actions += action != pass_action
    return actions


ENGINES = {
    "dicehall_ludo": partial(dicehall, "ludo", 4),
    "dicehall_six": partial(dicehall, "ludo", 6),
    "dicehall_maedn": partial(dicehall, "ludo", 4, variant="maedn"),
    "dicehall_parchis": partial(dicehall, "ludo", 4, variant="parchis"),
    "dicehall_trictrac": partial(dicehall, "trictrac"),
    "ludopy": ludopy,
    "maedn": maedn,
}

play, seconds = ENGINES[sys.argv[1]], float(sys.argv[2])
play()  # Imports it.
start, total = time.process_time(), 0
while time.process_time() - start < seconds:
    total += play()
print(total / (time.process_time() - start))
