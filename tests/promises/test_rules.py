"""Stored games are replayed by today's rules, so those must play as the released ones did.

playouts.txt.gz has every position that the first release reached in these seeded games.
"""

import gzip
import random
from pathlib import Path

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


def ludo_opening(chance):
    players = chance.randint(2, 4)
    rules = ludo.Rules(
        players,
        dice_count=chance.randint(1, 4),
        born_on=(chance.randint(1, 6), 6),
        opposite_seats=players == 2 and chance.random() < 0.5,
        **{name: chance.random() < 0.5 for name in LUDO_SWITCHES},
    )
    return ludo.set_up(rules)


def trictrac_opening(chance):
    return trictrac.set_up(trictrac.Rules(all_home_to_bear_off=chance.random() < 0.5))


def play(position, chance):
    while position.turn is not None:
        if chance.random() < 0.001:
            seats = range(position.rules.player_count)
            position = position.leave(chance.choice(list(filter(position.is_playing, seats))))
        elif position.moves:
            position = position.move(chance.choice(position.moves))
        else:
            dice = [chance.randint(1, 6) for _ in range(position.rules.dice_count)]
            position = position.roll(dice)
        seen = position, len(position.moves), position.ranking(), position.winner, position.ending
        yield " ".join(map(str, seen))


def test_random_games_pass_through_the_recorded_positions():
    with gzip.open(Path(__file__).with_name("playouts.txt.gz"), "rt") as file:
        recorded = file.read().splitlines()
    chance, openings = random.Random(1), [ludo_opening] * 30 + [trictrac_opening] * 10
    played = (line for opening in openings for line in play(opening(chance), chance))
    for line, recorded_line in zip(played, recorded, strict=True):
        assert line == recorded_line
