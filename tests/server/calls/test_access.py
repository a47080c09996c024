from unittest.mock import AsyncMock, MagicMock, Mock

import grpc
import pytest

from dicehall import v1
from dicehall_server.config import Config, StartupError
from dicehall_server.errors import Refusal
from dicehall_server.runtime.credentials import read_credentials
from dicehall_server.transport import dispatch as access
from tests.harness import Replica
from tests.server.api import (
    CALLER,
    RESIGN,
    SOCKETS,
    Api,
    every_call,
    ludo,
    new_id,
    reason_of,
    refused,
    roll,
    seconds,
)

KEYS = "first-secret-key", "second-secret-key"
SPECTATORS_MAY = {"GetGame", "WatchGame", "ListEvents", "ExportGame", "AnalyzeGame", "Multiplex"}
READ_KEY = "secret-read-key"
READERS_MAY = SPECTATORS_MAY | {
    "ListGames",
    "WatchFeed",
    "ListNotices",
    "GetOverview",
    "ListOutages",
    "GetWebhookStatus",
}
GUESTS_MAY = SPECTATORS_MAY | {"JoinGame"}
ONLY_SEATS_MAY = {"Rematch", "SendSignal"}
SEATS_MAY = SPECTATORS_MAY | ONLY_SEATS_MAY | {"Act", "StartGame"}
WAITS = {"wait": {"timeout": seconds(600)}, "allow_rematch": True}


@pytest.fixture(scope="module")
def keyed(redis_server, tmp_path_factory):
    env = {"DICEHALL_API_KEYS": ", ".join(KEYS), "DICEHALL_READ_KEYS": READ_KEY}
    options = {"redis_url": redis_server.url, "env": env, "http": True, "forked": True}
    with (
        Replica(tmp_path_factory.mktemp("keyed"), prefix=new_id(), **options) as first,
        Replica(tmp_path_factory.mktemp("keyed"), prefix=first.prefix, **options) as second,
    ):
        yield Api(first, KEYS[0]), Api(second, KEYS[1])


def table(api, **fields):
    seats = [{"player_id": "ann"}, {"player_id": "bo"}]
    return api.call("CreateGame", rules=ludo(), seats=seats, labels={"stake": "5"}, **fields)


def answer(api, method, game_id):
    """The reason for a call's refusal, if any, with its other fields left empty."""
    has_game = "game_id" in method.input_type.fields_by_name
    try:
        if method.client_streaming:
            request = v1.MultiplexRequest(calls=[{"tag": 1, "unwatch": True}])
            stream = api.stub.Multiplex(iter([request]), metadata=api.metadata)
            reason = next(stream).replies[0].error.reason
            stream.cancel()
            return reason or "OK"
        reply = api.call(method.name, **{"game_id": game_id} if has_game else {})
        if method.server_streaming:
            next(reply)
            reply.cancel()
    except grpc.RpcError as error:
        return reason_of(error)
    return "OK"


@every_call("json", "proto", "grpc-web")
def test_every_call_with_every_kind_of_credential(keyed, protocol, method):
    mine, other = (table(keyed[0], settings=WAITS) for _ in range(2))
    keyed[0].act(mine.game, {"ready": {}}, seat=0)
    keyed[0].act(mine.game, {"ready": {}}, seat=1)
    forged = mine.seat_tokens[0][:-22] + "A" * 22
    elsewhere = "let in" if method.client_streaming else "NOT_ALLOWED"  # It names no game.
    cases = {
        None: "BAD_CREDENTIALS",
        "wrong": "BAD_CREDENTIALS",
        forged: "BAD_CREDENTIALS",
        forged.replace(".0.", ".7."): "BAD_CREDENTIALS",
        mine.spectator_token.replace(".s.", ".0."): "BAD_CREDENTIALS",
        forged.replace(mine.game.id, "nowhere"): "BAD_CREDENTIALS",
        other.seat_tokens[0]: elsewhere,
        other.spectator_token: elsewhere,
        mine.spectator_token.replace(".s.", ".i."): "BAD_CREDENTIALS",
        mine.invite_token.replace(".i.", ".0."): "BAD_CREDENTIALS",
        other.invite_token: elsewhere,
        mine.invite_token: "let in" if method.name in GUESTS_MAY else "NOT_ALLOWED",
        mine.spectator_token: "let in" if method.name in SPECTATORS_MAY else "NOT_ALLOWED",
        mine.seat_tokens[0]: "let in" if method.name in SEATS_MAY else "NOT_ALLOWED",
        READ_KEY: "let in" if method.name in READERS_MAY else "NOT_ALLOWED",
        **dict.fromkeys(KEYS, "NOT_ALLOWED" if method.name in ONLY_SEATS_MAY else "let in"),
    }
    if method.name == "DescribeBoard":
        cases = dict.fromkeys(cases, "let in")
    let_in = dict.fromkeys(["OK", "INVALID_REQUEST", "GAME_ACTIVE", "TABLE_FULL"], "let in")
    api = Api(keyed[0].replica, protocol=protocol)
    answers = {each: answer(api.using(each), method, mine.game.id) for each in cases}
    assert {each: let_in.get(reason, reason) for each, reason in answers.items()} == cases


@pytest.mark.parametrize("protocol", ["grpc", "json", "proto", "grpc-web"])
def test_a_stranger_may_ask_for_a_board_but_only_briefly(keyed, protocol):
    stranger = Api(keyed[0].replica, protocol=protocol)
    assert stranger.call("DescribeBoard", rules=ludo(6)).ludo.goal == 82
    with refused("INVALID_REQUEST", "request"):
        stranger.call("DescribeBoard", rules=ludo(born_on=[6] * 5000))


@pytest.mark.parametrize("is_small", [True, False])
@pytest.mark.parametrize("metadata", [[], [("authorization", f"Bearer {KEYS[0]}")]])
async def test_a_public_call_gets_no_trusted_connection_and_no_keys_turn(is_small, metadata):
    dispatcher = access.Dispatcher(MagicMock(), Mock(api_keys=KEYS, read_keys=()))
    dispatcher._reader_for_keys, admit = Mock(), Mock()
    call = Mock(method="DescribeBoard", metadata=metadata)
    receive = AsyncMock(return_value=v1.DescribeBoardRequest(rules=ludo()).SerializeToString())
    await dispatcher.serve(call, "connection", receive, is_small=is_small, admit=admit)
    assert v1.DescribeBoardResponse.FromString(call.response.SerializeToString()).ludo.goal == 56
    assert admit.mock_calls == dispatcher._reader_for_keys.mock_calls == []


def test_a_call_without_a_row_is_refused_even_to_a_key():
    with pytest.raises(Refusal, match="do not allow"):
        access.allow(access.BACK_END, "AddedLater", None)


def test_a_read_key_sees_labels_and_only_reads_over_multiplex(keyed):
    game, reader = table(keyed[0]).game, keyed[0].using(READ_KEY)
    assert reader.get(game).labels == {"stake": "5"}
    assert b'"stake":"5"' in reader.call("ExportGame", game_id=game.id).content
    calls = [
        {"tag": 0, "get_game": {"game_id": game.id}},
        {"tag": 1, "act": {"game_id": game.id, "seat": 0, "actions": [RESIGN]}},
        {"tag": 2, "create_game": {"rules": ludo()}},
    ]
    stream = reader.stub.Multiplex(
        iter([v1.MultiplexRequest(calls=calls)]), metadata=reader.metadata
    )
    reasons = {each.tag: each.error.reason for message in stream for each in message.replies}
    assert reasons == {0: "", 1: "NOT_ALLOWED", 2: "NOT_ALLOWED"}


def test_a_read_key_is_no_api_key(tmp_path):
    with pytest.raises(StartupError, match="--allow-anonymous"):
        Config(listen="0.0.0.0:50051", read_keys="key").check()
    with pytest.raises(StartupError, match="also an API key"):
        read_credentials(Config(api_keys="one,two", read_keys="two"))
    (tmp_path / "keys").write_text("one\r\ntwo\r\n", encoding="utf-16")
    assert read_credentials(Config(read_keys_file=tmp_path / "keys")).read_keys == ("one", "two")


def test_a_token_does_not_tell_which_games_exist(keyed):
    with refused("NOT_ALLOWED"):
        keyed[0].using(table(keyed[0]).spectator_token).call("GetGame", game_id="nowhere")


def test_a_seat_token_acts_for_its_own_seat_alone(keyed):
    made = table(keyed[0])
    ann, bo = (keyed[1].using(token) for token in made.seat_tokens)
    for naming in ({"seat": 0}, {"player_id": "ann"}):
        with refused("NOT_ALLOWED"):
            bo.act(made.game, RESIGN, **naming)
    with refused("NOT_YOUR_TURN"):
        bo.act(made.game, roll(), on_turn=True)
    assert ann.call("Act", game_id=made.game.id, actions=[roll()]).events[0].seat == 0
    assert bo.act(made.game, RESIGN, player_id="bo").game.state.outcome.winner_seat == 0


@pytest.mark.parametrize("protocol", ["grpc", "json"])
def test_a_guest_gets_one_open_seat_and_no_other_token_in_this_game_or_the_next(keyed, protocol):
    seats = [{"player_id": "ann", "display_name": "Ann"}, {"open": True}, {"open": True}]
    made = keyed[0].call("CreateGame", rules=ludo(3), seats=seats, settings=WAITS)
    game_id, guest = made.game.id, Api(keyed[1].replica, made.invite_token, protocol)
    keyed[0].call("JoinGame", game_id=game_id, player_id="bo", request_id="bo")
    for player_id in "ann", "bo", "new":
        with refused("NOT_ALLOWED", "player_id"):
            guest.call("JoinGame", game_id=game_id, player_id=player_id)
    with refused("REQUEST_ID_REUSED"):
        guest.call("JoinGame", game_id=game_id, request_id="bo")
    joined = guest.call("JoinGame", game_id=game_id, display_name="Ann")
    assert (joined.seat, joined.game.seats[2].player_id) == (2, "")
    with refused("TABLE_FULL"):  # Though Ann has not come.
        guest.call("JoinGame", game_id=game_id, display_name="Ann")
    seated = guest.using(joined.seat_token)
    with refused("NOT_ALLOWED"):
        seated.act(made.game, {"ready": {}}, seat=0)
    with refused("NOT_ALLOWED"):
        seated.call("StartGame", game_id=game_id)

    keyed[0].call("CancelGame", game_id=game_id)
    again = seated.call("Rematch", game_id=game_id)
    for old in guest, seated:
        with refused("NOT_ALLOWED", "another game"):
            old.call("JoinGame" if old is guest else "GetGame", game_id=again.game.id)
    with refused("BAD_CREDENTIALS"):
        guest.using(made.invite_token.replace(game_id, again.game.id)).get(again.game)
    for reply in joined, again:
        tokens = keyed[0].call("GetTokens", game_id=reply.game.id)
        export = guest.using(reply.seat_token).call("ExportGame", game_id=reply.game.id)
        told = reply.SerializeToString() + export.content
        every = [*tokens.seat_tokens, tokens.spectator_token, tokens.invite_token]
        assert [each for each in every if each[-22:].encode() in told] == [every[reply.seat]]
    assert again.game.seats[again.seat] == joined.game.seats[2]


def test_a_seat_token_may_not_supply_dice(keyed):
    made = table(keyed[0], settings=CALLER)
    with refused("NOT_ALLOWED", "dice"):
        keyed[0].using(made.seat_tokens[0]).act(made.game, roll(6))


def test_tokens_see_no_labels_even_in_a_watch_beside_a_key(keyed):
    made = table(keyed[0])
    game, player = made.game, keyed[0].using(made.seat_tokens[0])
    watches = keyed[0].watch(game), player.watch(game)
    first = [next(watch).game for watch in watches]
    acted = player.act(game, RESIGN, seat=0).game
    second = [next(watch).game for watch in watches]
    assert first[0].labels == second[0].labels == {"stake": "5"}
    hidden = first[1], second[1], acted, player.get(game), player.get(game, version=0)
    assert not any(each.labels for each in hidden)


@pytest.mark.parametrize("protocol", ["grpc", "json", *SOCKETS])
def test_a_replaced_token_stops_working_on_every_replica_and_in_open_streams(keyed, protocol):
    made = table(keyed[0])
    holders = [Api(api.replica, made.seat_tokens[0], protocol) for api in keyed]
    watches = [holder.watch(made.game) for holder in holders]
    for watch in watches:
        next(watch)
    fresh = keyed[0].call("UpdateSeat", game_id=made.game.id, seat=0, value={"player_id": "ann"})
    for holder, watch in zip(holders, watches, strict=True):
        with refused("BAD_CREDENTIALS"):
            next(watch)
        with refused("BAD_CREDENTIALS"):
            holder.act(made.game, roll())
    assert keyed[1].using(fresh.seat_token).act(made.game, roll()).events
    logs = keyed[0].replica.log() + keyed[1].replica.log()
    assert not any(secret in logs for secret in (*KEYS, fresh.seat_token[-22:]))


def test_with_no_key_a_token_still_binds_its_bearer(api):
    made = table(api)
    with refused("NOT_ALLOWED"):
        api.using(made.spectator_token).act(made.game, roll())
    with refused("BAD_CREDENTIALS"):
        api.using("anything").get(made.game)


@pytest.mark.parametrize("listen", ["0.0.0.0:50051", "[::]:50051"])
@pytest.mark.parametrize("port", ["listen", "http_listen"])
def test_with_no_key_the_service_keeps_to_loopback_unless_told(port, listen):
    with pytest.raises(StartupError, match="--allow-anonymous"):
        Config(**{port: listen}).check()
    Config(**{port: listen}, allow_anonymous=True).check()
    Config(**{port: listen}, api_keys="key").check()
