"""Stored games on the other boards open whole, and go on."""

import json

import pytest

import dicehall
from dicehall_server.saves.verify import verify
from tests.promises import fixtures
from tests.promises.fixtures import as_json
from tests.promises.test_formats import assert_same


@pytest.mark.parametrize("path", sorted(fixtures.BOARDS.iterdir()), ids=lambda path: path.stem)
def test_they_read_as_they_did_and_go_on(path, start_redis, start_replica):
    recorded, redis = json.loads(path.read_text()), start_redis()
    fixtures.load(recorded["commands"], redis.client())
    replica = start_replica(*fixtures.KEEP_FOR_EVER, redis=redis, prefix="dicehall")
    with dicehall.Client(replica.address) as client:
        for game_id, seen in recorded["games"].items():
            assert_same(as_json(client.get_game(game_id).proto), seen["game"])
            assert_same(as_json(client.get_game(game_id, version=0).proto), seen["opening"])
            assert_same([*map(as_json, client.events(game_id))], seen["events"])
        notices = fixtures.notices_after(client, None, len(recorded["notices"]))
        assert_same(notices, recorded["notices"])

        assert client.get_game("maedn").roll(1).roll(1).turn_seat == 0  # It had used one try.
        parchis = json.loads(client.export_game("parchis"))["position"]
        assert (parchis["dice"], parchis["last_moved"], parchis["later"]) == ([6, 20], 1, [0])
        for game_id in "six-arms", "clockwise", "parchis":
            fixtures.play(client.get_game(game_id), 1)
        for game_id in recorded["games"]:
            client.cancel_game(game_id)
            assert verify(client.export_game(game_id)).fault is None
