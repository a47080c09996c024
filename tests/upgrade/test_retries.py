"""A request that one release applied is recognised by the other when the client sends it again."""

import pytest

from dicehall import v1
from tests.server.api import (
    BOT,
    CALLER,
    PASS,
    RESIGN,
    TRIC_TRAC,
    ludo,
    move,
    new_id,
    refused,
    roll,
    step,
)
from tests.upgrade.games import (
    CREATIONS,
    EVERY_SETTING,
    LUDO_JS_SAVE,
    PEOPLE,
    WAITING_BOTS,
    export,
    take_turns,
)

pytestmark = pytest.mark.xdist_group("upgrade")


def assert_applied_once(both, call, request, change):
    """The second release replays the first one's answer, and refuses the request once changed."""
    first, second = both
    request = request | {"request_id": new_id()}
    answer = first.call(call, **request)
    repeat = second.call(call, **request)
    assert (answer.replayed, repeat.replayed) == (False, True)
    repeat.replayed = False
    if call == "Act":
        repeat.server_time.CopyFrom(answer.server_time)
    assert repeat == answer
    with refused("REQUEST_ID_REUSED"):
        second.call(call, **request | change)
    assert first.get(answer.game) == answer.game


@pytest.mark.parametrize("game_id", [False, True], ids=["any id", "its own id"])
@pytest.mark.parametrize("creation", [*CREATIONS.values(), WAITING_BOTS], ids=[*CREATIONS, "bots"])
def test_a_creation(both, creation, game_id):
    request = creation | {"game_id": new_id() if game_id else ""}
    assert_applied_once(both, "CreateGame", request, {"labels": {"stake": "500"}})


@pytest.mark.parametrize("creation", CREATIONS.values(), ids=CREATIONS)
def test_an_import_of_an_export(both, creation):
    game = take_turns(both, both[0].create(**creation), 10)
    request = {"content": export(both[0], game)}
    later = export(both[0], take_turns(both, game, 1))
    assert_applied_once(both, "ImportGame", request, {"content": later})


def test_an_import_with_its_own_settings_seats_and_labels(both):
    content = export(both[0], both[0].create(TRIC_TRAC))
    request = {"content": content, "settings": EVERY_SETTING, "seats": PEOPLE, "labels": {"a": "b"}}
    assert_applied_once(both, "ImportGame", request, {"seats": PEOPLE[::-1]})


def test_an_import_of_a_ludo_js_save(both):
    assert_applied_once(both, "ImportGame", {"content": LUDO_JS_SAVE}, {"labels": {"a": "b"}})


_ONLY_BACKWARD = {
    "tric_trac": {
        "sides": [
            {"finished": 14, "points": [0] * 9 + [1] + [0] * 14},
            {"finished": 13, "points": [0] * 11 + [2] + [0] * 12},
        ]
    }
}
ACTS = {
    "a ludo move": ({"rules": ludo(), "settings": CALLER}, [roll(2, 6), move(3, 1)]),
    "a tric-trac step": ({"rules": TRIC_TRAC, "settings": CALLER}, [roll(1, 2), step(0, 1)]),
    "a pass": (
        {"rules": TRIC_TRAC, "settings": CALLER, "start": _ONLY_BACKWARD},
        [roll(3, 4), PASS],
    ),
}
ACTORS = {
    "seat": {"seat": 0, "expected_version": 0},
    "player": {"player_id": "ann"},
    "on turn": {"on_turn": True},
}


@pytest.mark.parametrize("actor", ACTORS.values(), ids=ACTORS)
@pytest.mark.parametrize(("creation", "actions"), ACTS.values(), ids=ACTS)
def test_an_action(both, creation, actions, actor):
    game = both[1].create(**creation, seats=PEOPLE)
    request = {"game_id": game.id, "uid": game.uid, "actions": actions, **actor}
    assert_applied_once(both, "Act", request, {"actions": actions * 2})


def test_a_roll_of_the_services_dice(both):
    game = both[1].create(ludo(dice_count=4))
    request = {"game_id": game.id, "seat": 0, "actions": [roll(entropy="mine")]}
    assert_applied_once(both, "Act", request, {"actions": [RESIGN]})


def test_a_resignation_by_a_seats_token(both):
    made = both[1].call("CreateGame", rules=ludo(3))
    seat_holders = [api.using(made.seat_tokens[1]) for api in both]
    request = {"game_id": made.game.id, "actions": [RESIGN]}
    assert_applied_once(seat_holders, "Act", request, {"actions": [roll()]})


@pytest.mark.parametrize(
    "fields",
    [
        {"value": {"player_id": "cy", "display_name": "Cy"}, "expected_version": 0},
        {"value": PEOPLE[1]},
        {"value": BOT},
        {"value": {"bot": v1.BOT_LEVEL_EXPERT, "display_name": "Deep"}},
    ],
    ids=["a newcomer", "the same player", "a bot", "a named expert"],
)
def test_a_seat_update(both, fields):
    game = both[1].create(seats=PEOPLE)
    request = {"game_id": game.id, "seat": 1, **fields}
    assert_applied_once(both, "UpdateSeat", request, {"value": {"player_id": "another"}})
