"""An upgrade that is half done: the previous release and this checkout serve the same games."""

import subprocess
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict

from dicehall import v1
from dicehall_server.storage.redis.keys import Keys
from tests.harness import CHECKOUT, Replica
from tests.harness.release import PREVIOUS_RELEASE, ReleaseMissing, install_previous_release
from tests.harness.toolchains import skip_outside_ci
from tests.promises.receipts import CREATIONS
from tests.promises.test_formats import assert_same
from tests.server.api import (
    RESIGN,
    Api,
    clock,
    listed,
    ludo,
    new_id,
    notices,
    refused,
    roll,
    seconds,
)
from tests.server.calls.test_boards import BOARDS
from tests.server.calls.test_support import erase, former_keys, seated

PROGRAM = """
import sys
import dicehall

with dicehall.Client(sys.argv[1]) as client:
    game = client.create_ludo(2, seats=["ann", "bo"], turn_timeout=600)
    for _ in range(20):
        game = game.act(game.legal_actions[0])
    copy = client.import_game(client.export_game(game.id))
    print(copy.resign(0).finished, list(copy.watch())[-1].version)
"""


@pytest.fixture(scope="module")
def release():
    try:
        return install_previous_release()
    except ReleaseMissing as missing:
        skip_outside_ci(str(missing))


@pytest.fixture(scope="module")
def old(release, service, redis_server, tmp_path_factory):
    options = {"redis_url": redis_server.url, "prefix": service.prefix, "release": release}
    with Replica(tmp_path_factory.mktemp("old"), **options) as replica:
        yield Api(replica)


@pytest.fixture
def apart(release, start_replica, redis_server, tmp_path):
    """Both releases with games of their own, for a test that stops the old one's feed."""
    new = start_replica()
    with Replica(tmp_path, redis_url=redis_server.url, prefix=new.prefix, release=release) as old:
        yield Api(old), Api(new)


def git(*arguments):
    return subprocess.check_output(["git", "-C", CHECKOUT, *arguments], text=True).split()


def test_it_runs_the_files_of_its_own_commit(release):
    program = "from dicehall_server.storage import schema; print(schema.__file__)"
    file = Path(release.run("-c", program).strip())
    assert file.is_relative_to(release.folder)
    path = f"{PREVIOUS_RELEASE}:service/dicehall_server/storage/schema.py"
    assert git("hash-object", file) == git("rev-parse", path)


@pytest.mark.parametrize("old_first", [True, False], ids=["old first", "new first"])
@pytest.mark.parametrize("creation", ["house rules", "points", "bank"])
def test_they_take_turns_in_a_game_and_each_knows_the_others_writes(
    old, service, creation, old_first
):
    one, other = (old, Api(service)) if old_first else (Api(service), old)
    request = CREATIONS[creation] | {"request_id": new_id(), "labels": {"club": new_id()}}
    feeds = [
        api.call("WatchFeed", label=f"club={request['labels']['club']}", from_now=True)
        for api in (one, other)
    ]
    # Other tests leave notices in this service that the old release cannot read.
    for feed in feeds:
        next(feed)
    made = one.call("CreateGame", **request)
    game, watch = made.game, one.watch(made.game)
    next(watch)
    for _ in range(8):
        one, other = other, one
        is_roll = game.state.next_action_type == v1.ACTION_TYPE_ROLL
        action = roll(entropy="mine") if is_roll else game.state.legal_actions[0]
        seat, request_id = game.state.turn_seat, new_id()
        game = (
            one.using(made.seat_tokens[seat])
            .act(game, action, seat=seat, request_id=request_id)
            .game
        )
        assert other.act(game, action, seat=seat, request_id=request_id).replayed
    assert other.call("CreateGame", **request).replayed

    game = one.act(game, RESIGN, seat=0).game
    *_, last = watch
    assert last.game.state == game.state
    assert_same(MessageToDict(Api(service).get(game)), MessageToDict(old.get(game)))
    assert_same(*([*map(MessageToDict, api.events(game))] for api in (Api(service), old)))
    players = {each.seat for each in old.events(game) if each.cause == v1.CAUSE_PLAYER}
    assert [seat.played for seat in Api(service).get(game).seats] == [True, 1 in players]
    for feed in feeds:
        while not (last := notices(feed, 1)[0][-1]).HasField("result"):
            pass
        assert last.result.outcome == game.state.outcome
    content = one.call("ExportGame", game_id=game.id).content
    assert other.call("ImportGame", content=content).game.state == game.state


def test_it_refuses_a_table_that_waits_and_leaves_it_whole(apart):
    old, new = apart
    table = {"rules": ludo(), "settings": {"wait": {"timeout": seconds(600)}}}
    with refused("INVALID_REQUEST"):
        old.call("CreateGame", **table)
    made = new.call("CreateGame", **table)
    for call in "GetGame", "CancelGame":
        with refused("UNREADABLE_GAME"):
            old.call(call, game_id=made.game.id)
    with refused("BAD_CREDENTIALS"):
        old.using(made.invite_token).get(made.game)
    with refused("INVALID_REQUEST"):
        old.call("ImportGame", content=new.call("ExportGame", game_id=made.game.id).content)
    assert not old.call("ListGames").games
    later = new.get(made.game)
    # A stall is an outage, which moves the deadline.
    later.state.start_deadline.CopyFrom(made.game.state.start_deadline)
    assert later == made.game
    new.act(made.game, {"ready": {}}, seat=0)
    new.call("CancelGame", game_id=made.game.id)
    with refused("UNREADABLE_GAME"):
        notices(old.call("WatchFeed"), 1)

    plain = new.call("CreateGame", rules=ludo())
    watch = old.watch(plain.game)
    next(watch)
    new.using(plain.seat_tokens[0]).call("SendSignal", game_id=plain.game.id, code="hi")
    new.act(plain.game, RESIGN, seat=0)
    assert [len(each.events) for each in watch] == [1]


def test_it_refuses_a_game_on_another_board_and_leaves_it_whole(apart):
    old, new = apart
    for rules in *BOARDS.values(), ludo(6), ludo(clockwise_turns=True), ludo(bounce_back=True):
        with refused("INVALID_REQUEST"):
            old.create(rules)
        game = new.play(new.create(rules), 3)
        for call in "GetGame", "ListEvents", "ExportGame", "CancelGame":
            with refused("UNREADABLE_GAME"):
                old.call(call, game_id=game.id)
        with refused("INVALID_REQUEST"):
            old.call("ImportGame", content=new.call("ExportGame", game_id=game.id).content)
        assert new.get(game) == game
    assert not old.call("ListGames").games
    new.call("CancelGame", game_id=new.create(ludo(6)).id)
    with refused("UNREADABLE_GAME"):
        notices(old.call("WatchFeed"), 1)


def test_a_program_with_its_client_plays_on_this_release(release, service):
    assert release.run("-c", PROGRAM, service.address).split() == ["True", "21"]


def test_it_plays_on_where_seats_were_lost_and_its_erasure_can_be_completed(apart, redis_server):
    old, new = apart
    timed_out = new.ending(new.after_a_round(settings=clock(0.1, max_timeouts=1)).game)
    assert [each.HasField("was_online") for each in new.events(timed_out)][-1]
    assert len(old.events(timed_out)) == timed_out.state.version

    kept, deleted = (seated(new, "ann", "bo") for _ in range(2))
    unknown = seated(old, "ann", "bo")
    for game in kept, deleted:
        old.call("CancelGame", game_id=game.id)
    assert listed(new, player_id="ann", ever_seated=True) == [deleted.id, kept.id]
    assert listed(new, player_id="bo", ever_seated=True) == [unknown.id, deleted.id, kept.id]
    old.call("DeleteGame", game_id=deleted.id)
    erase(old, "ann")
    erase(new, "ann")
    assert not former_keys(new, redis_server)
    key = Keys(new.replica.prefix).of(kept.id).game(kept.id)
    assert not redis_server.client().hget(key, "former")
