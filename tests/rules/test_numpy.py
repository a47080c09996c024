"""NumPy's integers, bools and arrays play as Python's do, and none of them is kept."""

import dataclasses
import json
import pickle
import random

import numpy as np
import pytest

from dicehall_rules import RulesError, ludo, trictrac


def in_numpy(value):
    """The same value, with NumPy's bools and integers. Unsigned ones overflow the soonest."""
    if isinstance(value, bool):
        return np.bool_(value)
    if isinstance(value, int):
        return np.uint8(value) if value >= 0 else np.int8(value)
    if isinstance(value, dict):
        return {key: in_numpy(each) for key, each in value.items()}
    if dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return type(value)(**in_numpy(fields))
    if hasattr(value, "_make"):
        return value._make(map(in_numpy, value))
    if isinstance(value, list | tuple):
        numbers = all(isinstance(each, int) for each in value)
        return np.array(value) if numbers else type(value)(map(in_numpy, value))
    return value


def assert_same(found, wanted):
    assert found == wanted
    assert b"numpy" not in pickle.dumps(found)


@pytest.mark.parametrize(
    ("module", "options", "index"),
    [
        (ludo, {"player_count": 2, "safe_squares": True, "born_on": (1, 6)}, (0,)),
        (trictrac, {"all_home_to_bear_off": True}, ()),
    ],
)
def test_a_game_plays_and_resumes_the_same(module, options, index):
    chance, game = random.Random(1), module.create_game(**options)
    assert_same(module.create_game(**in_numpy(options)), game)
    for _ in range(100):
        position = game.position
        if position.moves:
            move = chance.choice(position.moves)
            assert_same(position.move(in_numpy(move)), position.move(move))
            action = chance.choice(game.get_possible_actions(*map(in_numpy, index)))
        else:
            dice = [chance.randint(1, 6) for _ in range(position.rules.dice_count)]
            assert_same(position.roll([*map(in_numpy, dice)]), position.roll(dice))
            action = game.roll_dice(np.array(dice))
        fields = position._asdict()
        del fields["moves"], fields["ending"]
        assert_same(module.set_up(**in_numpy(fields)), position)
        assert_same(position.leave(np.int64(1)), position.leave(1))
        assert_same(game.update(in_numpy(action)), game := game.update(action))
    saved = game.get_state().to_json()
    resumed = module.continue_game(in_numpy(saved))
    assert json.dumps(resumed.get_state().to_json()) == json.dumps(saved)


@pytest.mark.parametrize(
    "dice", [[np.True_], [np.float64(3)], [np.int64(7)], np.array([[3]]), np.array(3), np.ones(1)]
)
def test_what_is_no_die_in_python_is_none_in_numpy(dice):
    with pytest.raises(RulesError, match=r"^dice"):
        ludo.set_up(ludo.Rules(2)).roll(dice)
