import pytest

from dicehall import v1
from tests.server.api import (
    BOT,
    CALLER,
    PASS,
    RESIGN,
    TRIC_TRAC,
    details_of,
    ludo,
    ludo_start,
    move,
    new_id,
    refused,
    roll,
    seconds,
    step,
)

PEOPLE = [{"player_id": "ann"}, {"player_id": "bo"}]


@pytest.fixture
def game(api):
    return api.create(settings=CALLER, seats=PEOPLE)


def test_an_event_says_what_a_move_did(api):
    game = api.create(settings=CALLER, start=ludo_start(37, -1, -1, -1, 0, -1, -1, -1))
    reply = api.act(game, roll(2), move(0))
    rolled, moved = reply.events
    assert (rolled.seat, rolled.next_seat, rolled.next_action_type) == (0, 0, v1.ACTION_TYPE_MOVE)
    assert (moved.version, moved.cause, moved.next_seat) == (2, v1.CAUSE_PLAYER, 1)
    assert moved.action.ludo_move == v1.LudoMove(
        verbs=[v1.LUDO_VERB_KILL, v1.LUDO_VERB_MOVE],
        to={"x": 14, "y": 9},
        path=[{"x": 15, "y": 9}, {"x": 14, "y": 9}],
        killed_token_id=4,
        to_progress=39,
    )
    assert api.events(game) == list(reply.events)


def test_a_player_id_names_the_seat(api, game):
    api.act(game, roll(1), player_id="ann")
    assert api.act(game, roll(1), player_id="bo").events[0].seat == 1


@pytest.mark.parametrize(
    ("actions", "fields", "reason", "naming"),
    [
        ([], {}, "INVALID_REQUEST", "actions"),
        ([{}], {}, "INVALID_REQUEST", "actions"),
        ([roll(6)] * 17, {}, "INVALID_REQUEST", "actions"),
        ([roll()], {}, "INVALID_REQUEST", "dice"),
        ([roll(0)], {}, "INVALID_REQUEST", "dice"),
        ([roll(7)], {}, "INVALID_REQUEST", "dice"),
        ([roll(1, 1, 1, 1, 1)], {}, "INVALID_REQUEST", "dice"),
        ([roll(1, entropy="é" * 33)], {}, "INVALID_REQUEST", "entropy"),
        ([roll(1)], {"seat": -1}, "INVALID_REQUEST", "seat"),
        ([roll(1)], {"seat": 2}, "INVALID_REQUEST", "seat"),
        ([roll(1)], {"on_turn": False}, "INVALID_REQUEST", "who acts"),
        ([roll(1)], {"player_id": ""}, "INVALID_REQUEST", "player_id"),
        ([roll(1)], {"request_id": "a b"}, "INVALID_REQUEST", "request_id"),
        ([roll(1)], {"expected_version": -1}, "INVALID_REQUEST", "expected_version"),
        ([RESIGN], {}, "INVALID_REQUEST", "on_turn"),
        ([roll(1)], {"player_id": "cy"}, "NOT_SEATED", "player_id"),
        ([roll(1)], {"seat": 1}, "NOT_YOUR_TURN", "seat 0"),
        ([roll(1), roll(1)], {}, "NOT_YOUR_TURN", "seat 1"),
        ([move(0)], {}, "UNEXPECTED_ACTION_TYPE", "Unexpected action type"),
        ([roll(6), roll(6)], {}, "UNEXPECTED_ACTION_TYPE", "Unexpected action type"),
        ([roll(6), move(4)], {}, "IMPOSSIBLE_ACTION", "Impossible action provided"),
        ([roll(6), move(-1, -1)], {}, "IMPOSSIBLE_ACTION", "Impossible action provided"),
        ([roll(6), PASS], {}, "IMPOSSIBLE_ACTION", "pass_turn"),
        ([roll(6), step(0, 6)], {}, "IMPOSSIBLE_ACTION", "tric_trac_move"),
        ([RESIGN, roll(1)], {"seat": 0}, "GAME_OVER", ""),
        # Shape comes before version, version before turn, and turn before action type.
        ([roll()], {"expected_version": 5}, "INVALID_REQUEST", "dice"),
        ([roll(1)], {"seat": 1, "expected_version": 5}, "VERSION_CONFLICT", ""),
        ([move(4)], {"seat": 1}, "NOT_YOUR_TURN", ""),
    ],
)
def test_a_refused_act_changes_nothing(api, game, actions, fields, reason, naming):
    with refused(reason, naming):
        api.act(game, *actions, **fields)
    assert api.get(game) == game


def test_a_conflict_gives_the_current_version(api, game):
    api.act(game, roll(1))
    with refused("VERSION_CONFLICT") as caught:
        api.act(game, roll(1), expected_version=0)
    assert dict(details_of(caught.value).metadata) == {"current_version": "1"}


def test_a_player_id_in_two_seats_names_neither(api):
    with refused("INVALID_REQUEST", "player_id"):
        api.act(api.create(seats=[PEOPLE[0]] * 2), roll(), player_id="ann")


def test_a_move_to_nowhere_is_not_a_pass(api):
    game = api.create(TRIC_TRAC, settings=CALLER)
    with refused("IMPOSSIBLE_ACTION", "to_point"):
        api.act(game, roll(3, 4), step(0, 0))


def test_a_bots_seat_takes_only_a_resign(api):
    game = api.create(seats=[BOT, {}], settings={"bot_delay": seconds(10)})
    with refused("NOT_SEATED", "bot"):
        api.act(game, roll())
    game = api.after_a_round(seats=[BOT, {}], settings={"bot_delay": seconds(10)}).game
    assert api.act(game, RESIGN, seat=0).game.state.outcome.winner_seat == 1


def test_validate_only_shows_the_result_and_stores_nothing(api, game):
    request = {"request_id": new_id()}
    preview = api.act(game, roll(6), move(2), validate_only=True, **request)
    assert preview.game.state.ludo.tokens[2].progress == 0
    assert api.get(game) == game
    real = api.act(game, roll(6), move(2), **request)
    assert (real.replayed, real.game.state) == (False, preview.game.state)


def test_resigning_out_of_turn_leaves_the_roll_alone(api):
    game = api.act(api.create(ludo(3), settings=CALLER), roll(6)).game
    after = api.act(game, RESIGN, seat=1).game
    assert after.seats[1].left_reason == v1.END_REASON_RESIGNED
    assert after.state.legal_actions == game.state.legal_actions
    with refused("IMPOSSIBLE_ACTION"):
        api.act(game, RESIGN, seat=1)
    state = api.act(game, RESIGN, seat=0).game.state
    assert state.outcome == v1.Outcome(
        reason=v1.END_REASON_RESIGNED, winner_seat=2, winner_seats=[2], ranking=[2, 0, 1]
    )
    assert not state.HasField("turn_seat")
    assert not state.legal_actions


def test_a_request_id_is_remembered_for_as_long_as_its_game_exists(apis):
    api, other = apis
    game = api.create(settings=CALLER)
    handover = {"game_id": game.id, "seat": 1, "value": {"player_id": "cy"}, "request_id": new_id()}
    api.call("UpdateSeat", **handover)
    ids = [new_id() for _ in range(150)]
    made = [api.act(game, roll(1), request_id=each).events for each in ids]

    repeats = [other.act(game, roll(1), request_id=each) for each in ids]
    assert [(each.replayed, each.events) for each in repeats] == [(True, each) for each in made]
    assert other.call("UpdateSeat", **handover).replayed
    with refused("REQUEST_ID_REUSED"):
        other.act(game, roll(2), request_id=ids[0])
    assert api.get(game).state.version == 151


def test_a_repeat_may_differ_in_entropy_and_output_fields(api, game):
    api.act(game, roll(6, entropy="a"), move(0), request_id="r")
    described = {"ludo_move": {"verbs": [v1.LUDO_VERB_BORN], "to": {"x": 7, "y": 14}}}
    assert api.act(game, roll(6, entropy="b"), described, request_id="r").replayed


def test_a_game_stops_at_the_length_limit(api, longest_game):
    *_, last = api.events(longest_game)
    assert (last.version, last.cause) == (20_001, v1.CAUSE_SERVICE)
    assert last.stop.reason == longest_game.state.outcome.reason == v1.END_REASON_LENGTH_LIMIT
    assert not longest_game.state.outcome.HasField("winner_seat")
