"""`/socket`."""

import socket
import struct
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from dicehall import v1
from tests.harness import wait_until
from tests.harness.socket_stub import Socket
from tests.server.api import CALLER, RESIGN, Api, clock, ludo, new_id, roll, seconds

forms = pytest.mark.parametrize("form", ["json", "binary"])


@pytest.fixture
def made(api):
    return api.call("CreateGame", rules=ludo(), labels={"secret": "yes"})


def act(made, *actions, **fields):
    return {"game_id": made.game.id, "actions": actions, **fields}


def watch(made, **fields):
    return {"game_id": made.game.id, **fields}


def close_of(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.reply()
    return closed.value.rcvd.code, closed.value.rcvd.reason


@forms
def test_players_play_a_game_and_each_sees_what_grpc_shows(service, api, made, form):
    with (
        Socket(service.url, made.seat_tokens[0], form, "/socket?game=ignored") as ann,
        Socket(service.url, made.seat_tokens[1], form) as bob,
    ):
        games = [each.call(tag=7, watch_game=watch(made)).watch_game.game for each in (ann, bob)]
        for _ in range(20):
            state, request_id = games[0].state, new_id()
            actor, other = (ann, bob) if state.turn_seat == 0 else (bob, ann)
            request = act(made, state.legal_actions[0], request_id=request_id)
            actor.send({"tag": 8, "act": request})
            replies = {reply.tag: reply for reply in (actor.reply(), actor.reply())}
            games = [replies[7].watch_game.game, replies[8].act.game, other.reply().watch_game.game]
            assert games == [api.using(made.spectator_token).get(made.game)] * 3
        assert actor.call(tag=8, act=request).act.replayed
        assert ann.call(tag=7, unwatch=True) == v1.MultiplexReply(tag=7, done=True)
        assert ann.call(tag=9, act=act(made, RESIGN, seat=1)).error.reason == "NOT_ALLOWED"
        ann.call(tag=9, act=act(made, RESIGN))
        last = bob.reply()
        assert (last.done, last.watch_game.game.state.outcome.winner_seats) == (True, [1])


@forms
def test_a_compact_watch_and_a_brief_act_make_one_small_message(service, api, made, form):
    whole = api.using(made.spectator_token).get

    with Socket(service.url, made.seat_tokens[0], form) as ann:
        first = ann.call(tag=1, watch_game=watch(made, compact=True)).watch_game.game
        assert first == whole(made.game)
        ann.send({"tag": 2, "act": act(made, roll(), brief=True)})
        update, reply = ann.message()
        assert reply == v1.MultiplexReply(tag=2, done=True, act={})
        assert update.watch_game.game == whole(made.game)  # Its seat has now played.

        seen, kinds = update.watch_game.game, set()
        for _ in range(12):
            api.play(seen, 1)
            game = ann.reply().watch_game.game
            kinds.add(tuple(field.name for field, _ in game.ListFields()))
            if game.id:
                seen = game
            seen.state.CopyFrom(game.state)
            seen.update_time.CopyFrom(game.update_time)
            assert seen == whole(made.game)
        assert ("state", "update_time") in kinds
        api.call("CancelGame", game_id=made.game.id)
        assert ann.reply().watch_game.game == whole(made.game)


def test_a_move_that_is_sent_just_before_the_socket_closes_is_played(service, api, made):
    with Socket(service.url, made.seat_tokens[0]) as ann:
        ann.call(tag=1, get_game=watch(made))
        ann.send({"tag": 2, "act": act(made, roll())})
    wait_until(lambda: api.get(made.game).state.version == 1)


def test_heartbeats_and_presence_come_over_it(service, made):
    with Socket(service.url, made.spectator_token) as spectator:
        request = watch(made, heartbeat=seconds(1), presence=True)
        assert spectator.call(tag=1, watch_game=request).watch_game.HasField("presence")
        for _ in range(2):
            beat = spectator.reply().watch_game
            assert [field.name for field, _ in beat.ListFields()] == ["server_time"]
        with Socket(service.url, made.seat_tokens[1]) as bob:
            bob.call(tag=1, watch_game=request)
            while not (update := spectator.reply().watch_game).HasField("presence"):
                pass
            assert update.presence.online_seats == [1]


@forms
@pytest.mark.parametrize("token", ["wrong", "dh1.none.0." + "a" * 22])
def test_bad_credentials_answer_each_call_and_close_it(service, made, form, token):
    with Socket(service.url, token, form) as client:
        client.send(*({"tag": tag, "get_game": watch(made)} for tag in (3, 4)))
        assert [(each.tag, each.error.reason) for each in client.message()] == [
            (3, "BAD_CREDENTIALS"),
            (4, "BAD_CREDENTIALS"),
        ]
        assert close_of(client) == (1008, "BAD_CREDENTIALS")


def test_only_the_first_messages_token_counts(start_replica):
    api = Api(start_replica("--api-keys", "key", http=True), "key")
    made = api.call("CreateGame", rules=ludo())
    with Socket(api.replica.url, path="/socket?token=key") as client:
        assert client.call(tag=1, get_game=watch(made)).error.reason == "BAD_CREDENTIALS"
    with Socket(api.replica.url, made.spectator_token, "binary") as client:
        client.send()
        call = {"tag": 1, "act": act(made, roll(), seat=0)}
        client.connection.send(v1.MultiplexRequest(token="key", calls=[call]).SerializeToString())
        assert client.reply().error.reason == "NOT_ALLOWED"


def test_a_replaced_token_stops_working_on_an_open_socket(service, api, made):
    with Socket(service.url, made.seat_tokens[0]) as ann:
        ann.call(tag=1, watch_game=watch(made))
        api.call("UpdateSeat", game_id=made.game.id, seat=0, value={})
        assert ann.reply().error.reason == "BAD_CREDENTIALS"
        assert ann.call(tag=2, act=act(made, roll())).error.reason == "BAD_CREDENTIALS"


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "[]",
        '{"calls": 1}',
        '{"calls": [{"createGame": {"seats": [{"bot": "\\ud800"}]}}]}',
        b"\xff",
    ],
)
def test_a_malformed_message_closes_it_with_the_cause(service, frame):
    with Socket(service.url, form="json" if isinstance(frame, str) else "binary") as client:
        client.connection.send(frame)
        assert "is not a MultiplexRequest" in client.reply().error.message
        assert close_of(client) == (1008, "INVALID_REQUEST")


def test_a_message_over_the_limit_closes_it(service):
    with Socket(service.url) as client:
        client.connection.send(" " * (2**17 + 1))
        assert close_of(client)[0] == 1009


def test_one_that_sends_nothing_is_closed_though_it_pings(service):
    started = time.monotonic()
    with Socket(service.url, ping_interval=0.5) as client:
        assert "first message" in client.reply().error.message
        assert time.monotonic() - started > 9
        assert client.connection.latency > 0


def test_a_page_of_another_origin_cannot_open_it(service):
    with pytest.raises(InvalidStatus, match="403"):
        Socket(service.url, origin="https://evil.example")
    Socket(service.url, origin=service.url).connection.close()


def test_a_reset_or_a_stalled_reader_does_not_disturb_the_others(service, api):
    made = api.call("CreateGame", rules=ludo(born_on=[1]), settings=CALLER)
    options = [{}, {"max_queue": 1}, {}]
    gone, stalled, reading = (Socket(service.url, made.spectator_token, **each) for each in options)
    for each in gone, stalled, reading:
        each.call(tag=1, watch_game=watch(made))
    gone.connection.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    gone.connection.close_socket()
    for _ in range(400):
        game = api.act(made.game, *[roll(6, entropy="x" * 64)] * 16).game
        assert reading.reply().watch_game.game.state == game.state
    with stalled, reading:
        versions = []
        while len(versions) < game.state.version:
            versions += [event.version for event in stalled.reply().watch_game.events]
        assert versions == [*range(1, game.state.version + 1)]


def test_a_socket_and_its_watch_count_as_one_stream(start_replica):
    api = Api(start_replica("--max-streams", 2, http=True))
    made = api.call("CreateGame", rules=ludo(3))
    ann, bob, cy = (Socket(api.replica.url, token) for token in made.seat_tokens)
    with ann, bob, cy:
        reasons = [each.call(tag=1, watch_game=watch(made)).error.reason for each in (ann, bob, cy)]
        assert reasons == ["", "", "OVERLOADED"]
        assert close_of(cy) == (1013, "OVERLOADED")
        assert ann.call(tag=2, watch_game=watch(made)).error.reason == "OVERLOADED"


def test_a_stop_ends_its_watches_and_tells_it_to_come_back(start_replica):
    api = Api(start_replica(http=True))
    made = api.call("CreateGame", rules=ludo(), settings=clock(600))
    with Socket(api.replica.url, made.seat_tokens[0]) as ann, Socket(api.replica.url) as silent:
        ann.call(tag=1, watch_game=watch(made))
        assert api.replica.stop() == 0
        with pytest.raises(ConnectionClosed):  # It could not read a message of the wrong form.
            silent.message()
        assert close_of(silent) == (1012, "SHUTTING_DOWN")
        assert [(each.tag, each.error.reason) for each in (ann.reply(), ann.reply())] == [
            (1, "SHUTTING_DOWN"),
            (0, "SHUTTING_DOWN"),
        ]
        assert close_of(ann) == (1012, "SHUTTING_DOWN")
    assert "Traceback" not in api.replica.log()
