"""Stored games that wait, were joined or had a rematch open whole, and go on."""

import json

import pytest

import dicehall
from dicehall import v1
from dicehall_server.saves.verify import verify
from tests.promises import fixtures
from tests.promises.fixtures import as_json
from tests.promises.test_formats import assert_same
from tests.promises.test_receipts import repeat
from tests.server.api import RESIGN, Api, listed


@pytest.mark.parametrize("path", sorted(fixtures.WAITING.iterdir()), ids=lambda path: path.stem)
def test_they_read_as_they_did_and_go_on(path, start_redis, start_replica):
    recorded, redis = json.loads(path.read_text()), start_redis()
    fixtures.load(recorded["commands"], redis.client())
    api = Api(start_replica(*fixtures.KEEP_FOR_EVER, redis=redis, prefix="dicehall"))
    games = recorded["games"]
    with dicehall.Client(api.replica.address) as client:
        for game_id, seen in games.items():
            # All the time since the recording is an outage, which the wait gets back.
            seen["game"]["state"].pop("startDeadline", None)
            assert_same(as_json(client.get_game(game_id).proto), seen["game"])
            assert_same(as_json(client.get_game(game_id, version=0).proto), seen["opening"])
            assert_same([*map(as_json, client.events(game_id))], seen["events"])
        notices = fixtures.notices_after(client, None, len(recorded["notices"]))
        assert_same(notices, recorded["notices"])
    assert listed(api, status=v1.GAME_STATUS_WAITING) == ["waiting"]
    for write in recorded["writes"]:
        reply = repeat(api, write)
        assert (reply.replayed, getattr(reply, "seat_token", "")) == (True, write["seat_token"])

    again = api.using(games["filled"]["seat_tokens"][1]).call("Rematch", game_id="filled")
    assert again.seat_token == games[games["filled"]["game"]["nextGameId"]]["seat_tokens"][0]
    third = api.using(again.seat_token).call("Rematch", game_id=again.game.id).game
    assert (third.previous_game_id, api.get(again.game).next_game_id) == (again.game.id, third.id)

    zoe, bo = (api.using(games["waiting"]["seat_tokens"][seat]) for seat in (1, 3))
    assert zoe.call("Act", game_id="waiting", actions=[RESIGN]).game.seats[1].open
    bo.call("Act", game_id="waiting", actions=[{"ready": {}}])
    guest = api.using(api.call("GetTokens", game_id="waiting").invite_token)
    *_, game = (guest.call("JoinGame", game_id="waiting").game for _ in range(2))
    assert api.play(game, 3).state.version == game.state.version + 3
    for game_id in games:
        api.call("CancelGame", game_id=game_id)
        assert verify(api.call("ExportGame", game_id=game_id).content).fault is None
