"""A write that any release applied is recognised when it is sent again."""

import json

import pytest
from google.protobuf.json_format import ParseDict

from dicehall import v1
from tests.promises import fixtures
from tests.server.api import Api, refused

CHANGES = {
    "CreateGame": {"labels": {"stake": "500"}},
    "ImportGame": {"labels": {"stake": "500"}},
    "Act": {"expected_version": 99},
    "UpdateSeat": {"value": {"player_id": "another"}},
}


def repeat(api, write, **changes):
    request = ParseDict(write["request"], getattr(v1, f"{write['call']}Request")())
    request.MergeFrom(type(request)(**changes))
    api = api.using(write["token"])
    return getattr(api.stub, write["call"])(request, metadata=api.metadata, timeout=60)


def assert_recognised(api, write):
    reply = repeat(api, write)
    assert (reply.replayed, reply.game.uid) == (True, write["uid"])
    assert [event.version for event in getattr(reply, "events", ())] == write["events"]
    with refused("REQUEST_ID_REUSED"):
        repeat(api, write, **CHANGES[write["call"]])


@pytest.mark.parametrize("path", sorted(fixtures.RECEIPTS.iterdir()), ids=lambda path: path.stem)
def test_a_repeat_is_recognised_before_and_after_its_game_is_rewritten(
    path, start_redis, start_replica
):
    recorded, redis = json.loads(path.read_text()), start_redis()
    fixtures.load(recorded["commands"], redis.client())
    api = Api(start_replica("--no-timers", redis=redis, prefix="dicehall"))
    assert {write["call"] for write in recorded["writes"]} == CHANGES.keys()
    for write in recorded["writes"]:
        assert_recognised(api, write)
        api.call("CancelGame", game_id=write["game_id"])
        assert_recognised(api, write)
