"""What a release kept beside its games and its feed still gives the same answers, and goes on."""

import json

import pytest

import dicehall
from dicehall import v1
from tests.harness.receiver import Receiver
from tests.promises import fixtures
from tests.promises.fixtures import as_json
from tests.promises.test_formats import assert_same
from tests.promises.test_receipts import assert_recognised
from tests.server.api import Api, listed, roll


@pytest.fixture(params=sorted(fixtures.BESIDE.iterdir()), ids=lambda path: path.stem)
def recorded(request):
    return json.loads(request.param.read_text())


@pytest.fixture
def serve(recorded, start_redis, start_replica):
    redis = start_redis()
    fixtures.load(recorded["commands"], redis.client())
    return lambda *flags: Api(
        start_replica(*fixtures.KEEP_FOR_EVER, *flags, redis=redis, prefix="dicehall")
    )


def test_attendance_receipts_former_players_and_erasures_last(recorded, serve):
    api = serve()
    with dicehall.Client(api.replica.address) as client:
        for game_id, seen in recorded["games"].items():
            assert_same(as_json(client.get_game(game_id).proto), seen["game"])
            assert_same(as_json(client.get_game(game_id, version=0).proto), seen["opening"])
            assert_same([*map(as_json, client.events(game_id))], seen["events"])
        notices = fixtures.notices_after(client, None, len(recorded["notices"]))
        assert_same(notices, recorded["notices"])
        assert "erased" not in json.dumps(notices)
        assert client.get_game("no-show").outcome.reason == v1.END_REASON_NO_SHOW
        events = [event for event in client.events("online") if event.HasField("was_online")]
        assert {event.was_online for event in events} == {True, False}
    assert listed(api, player_id="bo") == ["no-show"]
    assert listed(api, player_id="bo", ever_seated=True) == ["long", "no-show"]

    game = api.call("UpdateSeat", game_id="long", seat=1, value={"player_id": "dee"}).game
    assert api.act(game, roll(1), request_id="new").game.state.version == game.state.version + 1
    for player_id in "bo", "cy":
        assert "long" in listed(api, player_id=player_id, ever_seated=True)
    for write in recorded["writes"]:
        assert_recognised(api, write)


def test_queued_webhooks_go_out_in_order_and_delivered_ones_do_not(recorded, serve):
    # A replica with no receiver makes no attempt, however long ago the pause ran out.
    api = serve()
    assert_same([*map(as_json, api.call("GetWebhookStatus").failures)], recorded["failures"])
    api.call("RetryWebhooks")
    with Receiver() as receiver:
        serve(*receiver.flags)
        queued = receiver.wait_for(len(recorded["webhooks"]))
        assert_same([*map(fixtures.as_received, queued)], recorded["webhooks"])
        api.call("CancelGame", game_id="long")
        assert receiver.wait_for(len(queued) + 1)[len(queued)].game_id == "long"
