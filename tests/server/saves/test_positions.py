import json
import random

import pytest

from dicehall_rules import ludo, trictrac
from dicehall_server.kinds import KINDS
from dicehall_server.kinds.ludo.stored import FORMAT_1_RULES


def opening(kind, chance):
    if kind == "tric_trac":
        return trictrac.set_up(trictrac.Rules(chance.random() < 0.5))
    players = chance.randint(2, 4)
    switches = {
        name: chance.random() < 0.5
        for name, off in ludo.Rules._field_defaults.items()
        if off is False and name in FORMAT_1_RULES
    }
    switches["opposite_seats"] &= players == 2
    return ludo.set_up(ludo.Rules(players, chance.randint(1, 4), **switches))


@pytest.mark.parametrize("name", KINDS)
def test_every_position_and_move_of_random_play_loads_as_it_was_saved(name):
    kind, chance = KINDS[name].file, random.Random(name)
    for _ in range(15):
        position = opening(name, chance)
        while position.turn is not None:
            if chance.random() < 0.001:
                seats = range(position.rules.player_count)
                position = position.leave(chance.choice(list(filter(position.is_playing, seats))))
            elif position.moves:
                move = chance.choice(position.moves)
                assert kind.load_move(position, kind.save_move(move)) == move
                position = position.move(move)
            else:
                position = position.roll(chance.choices(range(1, 7), k=position.rules.dice_count))
            saved = json.loads(
                json.dumps([kind.save_rules(position), kind.save_position(position)])
            )
            assert kind.load_position(*saved)._replace(ending=position.ending) == position
