"""Whole recorded games, through the service.

The library plays all of them. These are short ones that between them have each rule and ending.
"""

from itertools import product

import pytest

from dicehall import v1
from dicehall_server.saves.verify import verify
from tests.conformance.recordings import games
from tests.server.api import CALLER, PASS, ludo, move, roll, step


def replay(api, game, recorded, action_for, view):
    for each in recorded["steps"]:
        action = roll(*each["roll"]) if "roll" in each else action_for(each["move"])
        state = api.act(game, action).game.state
        seen = view(state) | {"turn": state.turn_seat if state.HasField("turn_seat") else None}
        expected = {"turn": None, "legal": [], "steps": [], "scores": []} | each
        assert seen == {key: expected[key] for key in seen}
    won = state.outcome.HasField("winner_seat")
    assert state.status == v1.GAME_STATUS_FINISHED
    assert (state.outcome.winner_seat if won else "draw") == recorded["result"]
    if "winners" in recorded:
        assert list(state.outcome.winner_seats) == recorded["winners"]
        assert v1.EndReason.Name(state.outcome.reason).lower().endswith(recorded["reason"].lower())
        assert list(state.outcome.scores) == recorded["steps"][-1].get("scores", [])
    if "ranking" in recorded:
        assert list(state.outcome.ranking) == recorded["ranking"]


def moves_of(state):
    return [action for action in state.legal_actions if not action.HasField("roll")]


def ludo_view(state):
    return {
        "coords": [[token.coord.x, token.coord.y] for token in state.ludo.tokens],
        "scores": [player.score for player in state.ludo.players if player.HasField("score")],
        "kills": [player.kills for player in state.ludo.players],
        "legal": [
            [
                each.die_index,
                each.token_id,
                [v1.LudoVerb.Name(verb).removeprefix("LUDO_VERB_").lower() for verb in each.verbs],
                [each.to.x, each.to.y],
                each.killed_token_id if each.HasField("killed_token_id") else None,
            ]
            for each in (action.ludo_move for action in moves_of(state))
        ],
    }


def trictrac_view(state):
    return {
        "sides": [[s.waiting, s.hit, s.finished, list(s.points)] for s in state.tric_trac.sides],
        "steps": list(state.tric_trac.steps),
        "legal": [
            "pass"
            if action.HasField("pass_turn")
            else [action.tric_trac_move.from_point, action.tric_trac_move.to_point]
            for action in moves_of(state)
        ],
    }


@pytest.mark.parametrize(
    ("recording", "index"),
    [*product(["ludojs"], [18, 29, 30]), *product(["ludo-house-rules"], [6, 9, 12])],
)
def test_a_recorded_ludo_game_agrees(api, recording, index):
    recorded = games(recording)[index]
    game = api.create(ludo(recorded["players"], **recorded["rules"]), settings=CALLER)
    replay(api, game, recorded, lambda pair: move(*reversed(pair)), ludo_view)


def progress_view(state):
    return {
        "progress": [token.progress for token in state.ludo.tokens],
        "kills": [player.kills for player in state.ludo.players],
        "legal": [
            [
                each.die_index,
                each.token_id,
                each.to_progress,
                each.killed_token_id if each.HasField("killed_token_id") else None,
            ]
            for each in (action.ludo_move for action in moves_of(state))
        ],
    }


@pytest.mark.parametrize("rule", ["MAEDN", "PARCHIS", "six", "clockwise_turns", "bounce_back"])
def test_the_shortest_recorded_game_on_each_other_board_agrees_and_verifies(api, rule):
    def has_rule(recorded):
        rules = recorded["rules"]
        return recorded["players"] == 6 if rule == "six" else rule in (*rules, rules.get("variant"))

    recorded = min(filter(has_rule, games("ludo-boards")), key=lambda each: len(each["steps"]))
    rules = dict(recorded["rules"])
    if "variant" in rules:
        rules["variant"] = f"LUDO_VARIANT_{rules['variant']}"
    game = api.create(ludo(recorded["players"], **rules), settings=CALLER)
    replay(api, game, recorded, lambda pair: move(*reversed(pair)), progress_view)
    assert verify(api.call("ExportGame", game_id=game.id).content).fault is None


@pytest.mark.parametrize(
    ("recording", "index"),
    [*product(["trictrac"], [12, 18]), *product(["trictrac-traditional"], [1, 4])],
)
def test_a_recorded_trictrac_game_agrees(api, recording, index):
    recorded, start = games(recording)[index], None
    if "start" in recorded:
        names = "waiting", "hit", "finished", "points"
        sides = [dict(zip(names, side, strict=True)) for side in recorded["start"]["sides"]]
        start = {"turn_seat": recorded["start"]["turn"], "tric_trac": {"sides": sides}}
    game = api.create({"tric_trac": recorded["rules"]}, settings=CALLER, start=start)
    replay(api, game, recorded, lambda pair: PASS if pair == "pass" else step(*pair), trictrac_view)
