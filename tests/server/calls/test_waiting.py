"""A table that waits for its players."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

import dicehall
from dicehall import v1
from dicehall_server.saves.verify import verify
from tests.server.api import (
    BOT,
    CALLER,
    RESIGN,
    TRIC_TRAC,
    clock,
    listed,
    ludo,
    new_id,
    notices,
    reason_of,
    refused,
    roll,
    seconds,
)

READY, OPEN = {"ready": {}}, {"open": True}
ANN, BOB = {"player_id": "ann"}, {"player_id": "bob"}
WAITING, ACTIVE, FINISHED = v1.GAME_STATUS_WAITING, v1.GAME_STATUS_ACTIVE, v1.GAME_STATUS_FINISHED


def wait(timeout_s=600, if_missing=None):
    return {
        "wait": {
            "timeout": seconds(timeout_s),
            "if_missing": if_missing and f"IF_MISSING_{if_missing}",
        }
    }


def table(api, *seats, settings=None, rules=None, **fields):
    rules, settings = rules or ludo(len(seats)), wait() | (settings or {})
    return api.call("CreateGame", rules=rules, seats=seats, settings=settings, **fields)


def join(api, made, **fields):
    return api.call("JoinGame", game_id=made.game.id, **fields)


def start(api, made):
    return api.call("StartGame", game_id=made.game.id).game


def kinds(api, game):
    return [each.action.WhichOneof("kind") or each.WhichOneof("kind") for each in api.events(game)]


def assert_survives_a_file(api, game):
    """Its past replays, and its file verifies and imports."""
    game = api.call("CancelGame", game_id=game.id).game
    assert api.get(game, version=game.state.version) == game
    content = api.call("ExportGame", game_id=game.id).content
    assert verify(content).fault is None
    copy = api.call("ImportGame", content=content).game
    assert (copy.state, copy.settings) == (game.state, game.settings)
    assert copy.seats == game.seats
    assert api.get(copy, version=copy.state.version) == copy


def test_nothing_runs_while_it_waits(api):
    made = table(api, BOT, ANN, settings=clock(0.1) | {"bot_delay": seconds(0)})
    state = made.game.state
    assert (state.status, state.HasField("turn_seat"), state.legal_actions) == (WAITING, False, [])
    assert state.start_deadline.ToMilliseconds() == made.game.create_time.ToMilliseconds() + 600_000
    assert not state.HasField("turn_deadline")
    for actor in {"on_turn": True}, {"seat": 1}:
        with refused("NOT_STARTED"):
            api.act(made.game, roll(), **actor)
    with refused("NOT_STARTED"):
        api.call("SuggestActions", game_id=made.game.id)
    with refused("GAME_ACTIVE"):
        api.call("DeleteGame", game_id=made.game.id)
    time.sleep(0.4)
    later = api.get(made.game)
    later.state.start_deadline.CopyFrom(state.start_deadline)  # A stall is an outage, and moves it.
    assert later == made.game
    assert_survives_a_file(api, made.game)


def test_it_starts_when_everyone_is_ready_and_time_counts_from_then(api):
    settings = clock(60) | {"time_limit": seconds(100)}
    made = table(api, ANN, BOB, rules=ludo(points={}), settings=settings)
    ann, bob = map(api.using, made.seat_tokens)
    first, again = (ann.act(made.game, READY, seat=0) for _ in range(2))
    assert (len(first.events), again.events, again.game) == (1, [], first.game)
    assert [(each.ready, each.played) for each in first.game.seats] == [
        (True, True),
        (False, False),
    ]
    time.sleep(0.01)
    started = bob.act(made.game, READY, seat=1)
    state, start_ms = started.game.state, started.events[1].time.ToMilliseconds()
    assert (state.status, state.turn_seat, kinds(api, made.game)) == (
        ACTIVE,
        0,
        ["ready", "ready", "start"],
    )
    assert not state.HasField("start_deadline")
    assert state.turn_deadline.ToMilliseconds() == start_ms + 60_000
    assert state.end_deadline.ToMilliseconds() == start_ms + 100_000
    assert bob.act(made.game, READY, seat=1).game == started.game == start(api, made)
    assert api.get(made.game, version=2).state.status == WAITING
    assert_survives_a_file(api, api.play(started.game, 5))


def test_guests_take_the_open_seats_in_order(api):
    made = table(api, ANN, OPEN, OPEN)
    assert [bool(each) for each in made.seat_tokens] == [True, False, False]
    guest = api.using(made.invite_token)
    request = {"display_name": "Zoë", "request_id": new_id()}
    zoe, again = join(guest, made, **request), join(guest, made, **request)
    assert zoe.game.seats[1] == v1.Seat(display_name="Zoë", ready=True, played=True)
    assert (zoe.seat, again.seat, again.seat_token, again.replayed) == (1, 1, zoe.seat_token, True)
    assert join(guest, made, display_name="Zoë").seat == 2
    with refused("TABLE_FULL"):
        join(guest, made)
    assert api.using(zoe.seat_token).act(made.game, READY, seat=1).game.state.status == WAITING
    game = api.act(made.game, READY, seat=0).game
    with refused("TABLE_FULL", "started"):
        join(guest, made)
    tokens = api.call("GetTokens", game_id=game.id)
    assert (tokens.seat_tokens[1], tokens.invite_token) == (zoe.seat_token, made.invite_token)
    assert_survives_a_file(api, game)


def test_a_guest_gets_no_id_and_no_other_token(api):
    made = table(api, OPEN, OPEN, ANN, labels={"stake": "5"})
    guest, request = api.using(made.invite_token), {"request_id": "known", "display_name": "Bob"}
    join(api, made, **request)
    with refused("REQUEST_ID_REUSED"):
        join(guest, made, **request)
    with refused("NOT_ALLOWED", "player_id"):
        join(guest, made, player_id="ann")
    with refused("NOT_ALLOWED"):
        guest.act(made.game, READY, seat=2)
    assert not join(guest, made).game.labels
    with refused("BAD_CREDENTIALS"):
        api.using(made.spectator_token.replace(".s.", ".i.")).get(made.game)


def test_a_key_gets_the_same_seat_for_the_same_player(api):
    made = table(api, ANN, OPEN)
    bob, again = (join(api, made, player_id="bob") for _ in range(2))
    assert (again.seat, again.seat_token, again.game) == (1, bob.seat_token, bob.game)
    with refused("INVALID_REQUEST", "another seat"):
        api.call("UpdateSeat", game_id=made.game.id, seat=0, value=BOB)
    ann = join(api, made, player_id="ann")
    assert (ann.seat_token, ann.game.state.status) == (made.seat_tokens[0], ACTIVE)
    assert join(api, made, player_id="bob").seat_token == bob.seat_token


def test_a_guest_who_leaves_opens_the_seat_and_a_named_seat_is_missing(api):
    made, request_id, cy = table(api, ANN, OPEN, BOB), new_id(), new_id()
    first = join(api, made, player_id=cy, request_id=request_id)
    assert api.using(first.seat_token).act(made.game, RESIGN, seat=1).game.seats[1] == v1.Seat(
        open=True
    )
    with refused("BAD_CREDENTIALS"):
        api.using(first.seat_token).get(made.game)
    with refused("NOT_SEATED"):
        api.act(made.game, READY, seat=1)
    join(api, made, player_id="dan")
    assert join(api, made, player_id=cy, request_id=request_id).seat_token == ""
    assert listed(api, player_id=cy) == []

    api.act(made.game, READY, seat=0)
    ann = api.act(made.game, RESIGN, seat=0).game.seats[0]
    assert ann == v1.Seat(player_id="ann", left_reason=v1.END_REASON_RESIGNED)
    assert api.act(made.game, READY, seat=2).game.state.status == WAITING
    assert_survives_a_file(api, made.game)
    with dicehall.Client(api.replica.address) as client:
        assert client.erase_player(cy) == 2  # The game, and the copy that was imported.
    assert cy.encode() not in api.call("ExportGame", game_id=made.game.id).content


@pytest.mark.parametrize("if_missing", [None, "BOT", "FORFEIT"])
def test_at_the_deadline_a_table_that_nobody_came_to_is_a_no_show(api, if_missing):
    made = table(api, ANN, OPEN, BOT, settings=wait(1, if_missing))
    game = api.ending(made.game)
    assert (game.state.outcome.reason, game.state.outcome.winner_seats) == (
        v1.END_REASON_NO_SHOW,
        [],
    )
    assert game.update_time.ToMilliseconds() >= made.game.state.start_deadline.ToMilliseconds()
    with refused("GAME_OVER"):
        join(api, made)
    assert_survives_a_file(api, game)


def test_the_deadline_settles_the_missing_with_no_call(api):
    for timeout_s in (1, 10):  # On a busy machine the first may pass before Ann is ready.
        made = table(api, ANN, BOB, settings=wait(timeout_s, "FORFEIT"))
        try:
            api.act(made.game, READY, seat=0)
            break
        except grpc.RpcError:
            continue
    assert api.ending(made.game).state.outcome.winner_seats == [0]


def test_call_off_ends_a_game_in_which_someone_is_missing(api):
    made = table(api, ANN, BOB)
    api.act(made.game, READY, seat=0)
    game = start(api, made)
    assert (game.state.outcome.reason, kinds(api, game)) == (
        v1.END_REASON_NO_SHOW,
        ["ready", "stop"],
    )


def test_bots_take_the_missing_seats_and_their_tokens_end(api):
    made = table(api, ANN, BOB, OPEN, settings=wait(600, "BOT"))
    api.act(made.game, READY, seat=0)
    game = start(api, made)
    assert [(each.player_id, each.bot, each.open) for each in game.seats[1:]] == [
        ("", BOT["bot"], False)
    ] * 2
    assert game.state.status == ACTIVE
    with refused("BAD_CREDENTIALS"):
        api.using(made.seat_tokens[1]).get(game)
    assert_survives_a_file(api, game)


@pytest.mark.parametrize(
    ("rules", "ready", "status", "winners"),
    [
        (ludo(4), [1, 3], ACTIVE, []),
        (ludo(4), [2], FINISHED, [2]),
        (ludo(4, partners=True), [0, 1, 2], FINISHED, [0, 2]),
        (ludo(4, partners=True), [1], FINISHED, [1, 3]),
        (ludo(4, partners=True), [0, 1], FINISHED, []),
        (TRIC_TRAC, [1], FINISHED, [1]),
    ],
)
def test_under_forfeit_the_rest_play_or_win(api, rules, ready, status, winners):
    count = rules.get("ludo", {}).get("player_count", 2)
    made = table(api, *[{}] * count, rules=rules, settings=wait(600, "FORFEIT"))
    for seat in ready:
        api.act(made.game, READY, seat=seat)
    game = start(api, made)
    assert (game.state.status, game.state.outcome.winner_seats) == (status, winners)
    assert status == FINISHED or game.state.turn_seat == ready[0]
    assert_survives_a_file(api, game)


def test_only_the_first_person_may_start_and_only_when_the_named_seats_are_ready(api):
    made = table(api, BOT, ANN, BOB, OPEN, settings={"bot_delay": seconds(10)})
    _, ann, bob, _ = map(api.using, made.seat_tokens)
    ann.act(made.game, READY, seat=1)
    with refused("NOT_ALLOWED", "seat 2 is not ready"):
        start(ann, made)
    bob.act(made.game, READY, seat=2)
    with refused("NOT_ALLOWED", "first person"):
        start(bob, made)
    game = start(ann, made)
    assert (game.state.status, game.seats[3].bot) == (ACTIVE, v1.BOT_LEVEL_CASUAL)


def test_the_operator_can_fill_or_open_a_seat_and_bots_alone_do_not_wait(api):
    made = table(api, ANN, BOB)
    api.act(made.game, READY, seat=0)
    opened = api.call("UpdateSeat", game_id=made.game.id, seat=1, value=OPEN)
    assert (opened.game.seats[1], opened.seat_token) == (v1.Seat(open=True), "")
    assert (
        api.call("UpdateSeat", game_id=made.game.id, seat=1, value=BOT).game.state.status == ACTIVE
    )
    with refused("INVALID_REQUEST", "waiting"):
        api.call("UpdateSeat", game_id=made.game.id, seat=1, value=OPEN)
    assert table(api, BOT, BOT).game.state.status == ACTIVE


@pytest.mark.parametrize(
    ("seats", "settings", "naming"),
    [
        ([ANN, OPEN], {}, "needs settings.wait"),
        ([ANN, OPEN | BOB], wait(), "seats[1].open"),
        ([ANN, ANN], wait(), "two seats"),
        ([], {"wait": {}}, "settings.wait.timeout"),
        ([], wait(0.999), "settings.wait.timeout"),
        ([], wait(14 * 86_400 + 1), "settings.wait.timeout"),
        ([], wait() | {"start_delay": seconds(1)}, "start_delay"),
        ([], wait(5, "BOT") | CALLER, "if_missing"),
    ],
)
def test_a_table_that_cannot_wait_is_refused(api, seats, settings, naming):
    with refused("INVALID_REQUEST", naming):
        api.create(seats=seats, settings=settings)


def test_ready_is_sent_alone_and_for_a_named_seat(api):
    made = table(api, ANN, BOB)
    with refused("INVALID_REQUEST", "alone"):
        api.act(made.game, READY, roll(), seat=0)
    with refused("INVALID_REQUEST", "on_turn"):
        api.act(made.game, READY)


def test_a_waiting_game_is_listed_as_such_and_holds_its_players(api):
    ann = new_id()
    made = table(api, {"player_id": ann}, BOT)

    def statuses():
        return [each for each in (WAITING, ACTIVE) if listed(api, player_id=ann, status=each)]

    assert statuses() == [WAITING]
    with refused("GAME_ACTIVE"):
        api.call("ErasePlayer", player_id=ann)
    api.act(made.game, READY, seat=0)
    assert statuses() == [ACTIVE]


def test_the_feed_hears_of_the_start_and_of_each_change_of_seats(api):
    labels, cy = {"club": new_id()}, new_id()
    settings = {"announce_seats": True, "announce_turns": True}
    made = table(api, ANN, OPEN, BOB, settings=settings, labels=labels)
    api.using(join(api, made, player_id=cy).seat_token).act(made.game, RESIGN, seat=1)
    join(api, made, player_id="dan")
    for seat in 0, 2:
        api.act(made.game, READY, seat=seat)
    api.call("UpdateSeat", game_id=made.game.id, seat=2, value=BOB | {"display_name": "Bob"})
    api.act(made.game, RESIGN, seat=2)
    game = api.act(made.game, RESIGN, seat=1).game
    with dicehall.Client(api.replica.address) as client:
        client.erase_player(cy)

    found, _ = notices(api.call("WatchFeed", label=f"club={labels['club']}"), 8)
    assert [each.WhichOneof("kind") for each in found] == [
        *["seats"] * 4,
        "turn",
        "seats",
        "seats",
        "result",
    ]
    told = [
        (each.seats.status, each.seats.seats[1].player_id, each.seats.seats[1].open)
        for each in found[:4]
    ]
    assert told == [
        (WAITING, "", False),
        (WAITING, "", True),
        (WAITING, "dan", False),
        (ACTIVE, "dan", False),
    ]
    assert found[5].seats.seats[2].left_reason == v1.END_REASON_RESIGNED
    assert found[6].seats == v1.GameSeats(seats=game.seats, status=FINISHED)


def test_coming_and_going_is_bounded(api):
    made = table(api, ANN, OPEN)
    guest = api.using(made.invite_token)

    def come_and_go():
        for _ in range(1000):
            api.using(join(guest, made).seat_token).act(made.game, RESIGN, seat=1)

    with refused("OVERLOADED", "come and gone"):
        come_and_go()
    assert api.get(made.game).state.version < 200
    assert join(api, made, player_id="bob").seat == 1


def test_changing_ones_mind_is_bounded_too_and_holds_up_nobody_else(api):
    made = table(api, ANN, BOB)
    ann, bob = map(api.using, made.seat_tokens)

    def dither():
        for action in [READY, RESIGN] * 1000:
            ann.act(made.game, action, seat=0)

    with refused("OVERLOADED", "come and gone"):
        dither()
    version = api.get(made.game).state.version
    assert [ann.act(made.game, RESIGN, seat=0).events for _ in range(3)] == [[]] * 3
    assert bob.act(made.game, READY, seat=1).game.state.version == version + 1 < 200


def test_a_waiting_game_is_imported_with_new_tokens_and_nobody_ready(api):
    made = table(api, ANN, OPEN, OPEN)
    join(api, made, player_id="bob")
    content = api.call("ExportGame", game_id=made.game.id).content
    copy = api.call("ImportGame", content=content, settings={"announce_turns": True})
    assert (copy.game.state.status, list(copy.game.seats)) == (
        WAITING,
        [v1.Seat(**each) for each in (ANN, BOB, OPEN)],
    )
    join(api.using(copy.invite_token), copy)
    for seat in 0, 1:
        game = api.act(copy.game, READY, seat=seat).game
    assert_survives_a_file(api, api.play(game, 3))
    played = api.call("ExportGame", game_id=api.play(api.create(), 1).id).content
    with refused("INVALID_REQUEST", "has started"):
        api.call("ImportGame", content=played, settings=wait())


def test_a_seat_that_left_a_waiting_game_is_in_play_for_whoever_the_import_seats(api):
    made = table(api, ANN, BOB, OPEN)
    for seat in 0, 1:
        api.act(made.game, RESIGN, seat=seat)
    content = api.call("ExportGame", game_id=made.game.id).content
    copy = api.call("ImportGame", content=content, seats=[OPEN, BOT, BOT])
    game = join(api, copy).game
    assert (game.state.status, [each.left_reason for each in game.seats]) == (ACTIVE, [0] * 3)
    assert_survives_a_file(api, game)


def test_verify_refuses_play_before_the_start(api):
    made = table(api, ANN, BOB)
    for seat in 0, 1:
        game = api.act(made.game, READY, seat=seat).game
    game = api.act(api.play(game, 1), RESIGN, seat=0).game
    file = json.loads(api.call("ExportGame", game_id=game.id).content)
    file["events"][1]["seat"] = 0
    assert "missing" in verify(json.dumps(file).encode()).fault
    del file["events"][2]
    assert "had not started" in verify(json.dumps(file).encode()).fault


def test_whatever_races_across_replicas_a_game_has_one_start_and_one_outcome(apis):
    def race(seed):
        chance, if_missing = random.Random(seed), [None, "BOT", "FORFEIT"][seed % 3]
        made = table(apis[0], ANN, OPEN, OPEN, settings=wait(1, if_missing) | clock(600))
        calls = [
            lambda api: api.act(made.game, READY, seat=0),
            lambda api: start(api, made),
            lambda api: api.act(made.game, RESIGN, seat=1),
            *[lambda api: join(api.using(made.invite_token), made)] * 4,
            *[lambda api: api.call("CancelGame", game_id=made.game.id)] * (seed % 2),
        ]

        def attempt(call, api, pause_s):
            time.sleep(pause_s)
            try:
                return call(api)
            except grpc.RpcError as error:
                return reason_of(error)

        with ThreadPoolExecutor(len(calls)) as pool:
            pauses = [chance.choice([0, 0, 0.97 + chance.random() / 20]) for _ in calls]
            answers = list(pool.map(attempt, calls, [chance.choice(apis) for _ in calls], pauses))
        refusals = {each for each in answers if isinstance(each, str)}
        assert refusals <= {"GAME_OVER", "TABLE_FULL", "NOT_SEATED", "IMPOSSIBLE_ACTION"}
        tokens = [each.seat_token for each in answers if isinstance(each, v1.JoinGameResponse)]
        assert len(set(tokens)) == len(tokens)
        assert_survives_a_file(apis[1], made.game)
        happened = kinds(apis[0], made.game)
        assert (happened.count("start"), happened.count("stop")) in [(0, 1), (1, 0), (1, 1)]
        return "start" in happened

    with ThreadPoolExecutor(12) as games:
        assert any(list(games.map(race, range(24))))
