"""Plays seeded random games under random rules, and prints every position on a line."""

import random

from dicehall_rules import ludo, trictrac

LUDO_SWITCHES = (
    "require_kill_to_ascend",
    "safe_squares",
    "no_blocks",
    "three_sixes_forfeit",
    "bonus_roll_on_kill",
    "bonus_roll_on_ascend",
    "play_for_places",
)
chance = random.Random(1)


def ludo_opening():
    players = chance.randint(2, 4)
    rules = ludo.Rules(
        players,
        dice_count=chance.randint(1, 4),
        born_on=(chance.randint(1, 6), 6),
        opposite_seats=players == 2 and chance.random() < 0.5,
        **{name: chance.random() < 0.5 for name in LUDO_SWITCHES},
    )
    return ludo.set_up(rules)


def trictrac_opening():
    return trictrac.set_up(trictrac.Rules(all_home_to_bear_off=chance.random() < 0.5))


def play(position):
    while position.turn is not None:
        if chance.random() < 0.001:
            seats = range(position.rules.player_count)
            position = position.leave(chance.choice(list(filter(position.is_playing, seats))))
        elif position.moves:
            position = position.move(chance.choice(position.moves))
        else:
            dice = [chance.randint(1, 6) for _ in range(position.rules.dice_count)]
            position = position.roll(dice)
        print(position, len(position.moves), position.ranking(), position.winner, position.ending)


for opening in [ludo_opening] * 30 + [trictrac_opening] * 10:
    play(opening())
