"""The library agrees with every recorded step and save."""

import json

import pytest

from dicehall_rules import ludo, trictrac
from tests.conformance import recordings


def each_game(*names):
    return [
        pytest.param(game, id=f"{name}-{index}")
        for name in names
        for index, game in enumerate(recordings.games(name))
    ]


def ludo_actions(game):
    return [action for die in range(4) for action in game.get_possible_actions(die)]


def ludo_record(game):
    teams = game.position.rules.teams
    record = {
        "coords": [ludo.square(teams[i // 4], at) for i, at in enumerate(game.position.progress)],
        "kills": game.position.kills,
    }
    if game.position.scores:
        record["scores"] = game.position.scores
    if not game.finished:
        record["turn"] = game.position.turn
        record["legal"] = [
            (move.dice, move.token_id, move.verbs, move.move_to_coord, move.killed_token_id)
            for move in ludo_actions(game)
        ]
    return json.loads(json.dumps(record))


def trictrac_record(position):
    record = {"sides": position.sides}
    if position.turn is not None:
        legal = ["pass" if move == trictrac.PASS else move[:2] for move in position.moves]
        record |= {"turn": position.turn, "steps": position.steps, "legal": legal}
    return json.loads(json.dumps(record))


def without(record, *keys):
    return {key: value for key, value in record.items() if key not in keys}


def assert_ends_as_recorded(position, recorded):
    assert position.turn is None
    assert position.winner == (None if recorded["result"] == "draw" else recorded["result"])
    if "ranking" in recorded:
        assert list(position.ranking()) == recorded["ranking"]
    if "reason" in recorded:
        assert position.ending.name == recorded["reason"]
        assert list(position.winners) == recorded["winners"]


def play_ludo(game, roll, move):
    if roll:
        return game.update(game.roll_dice(roll))
    die, token_id = move
    (action,) = (a for a in game.get_possible_actions(die) if a.token_id == token_id)
    return game.update(action)


@pytest.mark.parametrize("recorded", each_game(*recordings.LUDO_RECORDINGS, "ludo-modes"))
def test_every_ludo_step_is_as_recorded(recorded):
    rules = dict(recorded["rules"])
    if "points" in rules:
        rules["points"] = ludo.Points(**rules["points"])
    game = ludo.create_game(recorded["players"], **rules)
    for number, step in enumerate(recorded["steps"]):
        game = play_ludo(game, step.get("roll"), step.get("move"))
        assert ludo_record(game) == without(step, "roll", "move"), f"step {number}"
    assert_ends_as_recorded(game.position, recorded)


@pytest.mark.parametrize("recorded", each_game("ludo-boards"))
def test_every_step_on_the_other_boards_is_as_recorded(recorded):
    rules = dict(recorded["rules"])
    if "points" in rules:
        rules["points"] = ludo.Points(**rules["points"])
    position = ludo.set_up(ludo.Rules(recorded["players"], **rules))
    for number, step in enumerate(recorded["steps"]):
        if "roll" in step:
            position = position.roll(step["roll"])
        else:
            position = position.move(position.find_move(*reversed(step["move"])))
        record = {"progress": list(position.progress), "kills": list(position.kills)}
        if position.turn is not None:
            legal = [[m.die_index, m.token_id, m.target, m.killed_token_id] for m in position.moves]
            record |= {"turn": position.turn, "legal": legal}
        assert record == without(step, "roll", "move"), f"step {number}"
    assert_ends_as_recorded(position, recorded)


@pytest.mark.parametrize("recorded", each_game("trictrac", "trictrac-traditional"))
def test_every_trictrac_step_is_as_recorded(recorded):
    position = trictrac.set_up(trictrac.Rules(**recorded["rules"]), **recorded.get("start", {}))
    for number, step in enumerate(recorded["steps"]):
        if "roll" in step:
            position = position.roll(step["roll"])
        else:
            points = (0, 0) if step["move"] == "pass" else step["move"]
            position = position.move(position.find_move(*points))
        assert trictrac_record(position) == without(step, "roll", "move"), f"step {number}"
    assert_ends_as_recorded(position, recorded)


@pytest.mark.parametrize("name", recordings.SAVES)
def test_a_ludojs_save_resumes_where_it_stood(name):
    game = ludo.continue_game(recordings.save(name))
    expected = recordings.expected(name)
    assert ludo_record(game) == without(expected, "result")
    assert game.get_state().winner == expected.get("result")


@pytest.mark.parametrize("name", recordings.SAVES)
def test_a_ludojs_save_is_written_back_unchanged_but_for_missing_fields(name):
    save = recordings.save(name)
    filled = {"kills": [0] * len(save["players"]), "requireKillToAscend": False} | save
    assert ludo.continue_game(save).get_state().to_json() == filled


@pytest.mark.parametrize("name", ["roll-due", "move-due", "one-of-two-dice-used", "won-by-seat-0"])
def test_playing_a_saves_history_writes_the_same_json_as_ludojs(name):
    save = recordings.save(name)
    game = ludo.create_game(len(save["players"]), save["requireKillToAscend"])
    for action in save["actions"]:
        game = play_ludo(game, action.get("rolled"), (action.get("dice"), action.get("tokenId")))
    assert json.dumps(game.get_state().to_json()) == json.dumps(save)
