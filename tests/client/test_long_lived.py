"""The client in a program that runs for long: dead connections, proxies, pickles and loops."""

import asyncio
import copy
import pickle
import threading
import time

import grpc
import pytest

import dicehall
from dicehall import _calls, _multiplex, _table_calls


@pytest.fixture
def game(other):
    return other.create_ludo(2, dice_mode="caller")


@pytest.fixture
def quick_heartbeat(monkeypatch):
    monkeypatch.setattr(_calls, "_HEARTBEAT_S", 1)


def versions(updates):
    return [event.version for update in updates for event in update.events]


@pytest.mark.usefixtures("quick_heartbeat")
def test_heartbeats_are_hidden_and_keep_a_quiet_watch_open(connect, front, game, meanwhile):
    watch = connect(front.address).watch(game.id)
    next(watch)
    meanwhile(lambda: (time.sleep(3.2), game.resign(0)))
    assert [update.version for update in watch] == [1]
    assert [request.heartbeat.seconds for request in front.requests] == [1]


@pytest.mark.usefixtures("quick_heartbeat")
def test_a_watch_that_goes_silent_is_resumed(connect, front, game):
    front.silence_after = 1
    watch = connect(front.address).watch(game.id)
    next(watch)
    game.resign(0)
    assert versions(watch) == [1]
    assert len(front.requests) == 2


def test_a_feed_that_goes_silent_is_resumed(connect, front, monkeypatch):
    monkeypatch.setattr(_table_calls, "_FEED_SILENCE_S", 0.3)
    front.silence_after = 1
    feed = connect(front.address).feed(from_now=True)
    first, _ = next(feed), next(feed)
    assert front.requests[-1].cursor == first.cursor


@pytest.mark.parametrize("code", [grpc.StatusCode.UNIMPLEMENTED, grpc.StatusCode.PERMISSION_DENIED])
def test_streams_that_have_started_outlast_a_proxys_refusals(connect, front, game, code):
    client = connect(front.address)
    front.fail(code)
    with pytest.raises(dicehall.DicehallError) as before_starting:
        next(client.watch(game.id))
    assert before_starting.value.code is code
    watch, feed = client.watch(game.id), client.feed(from_now=True)
    next(watch), next(feed)
    front.end_streams()
    game.resign(0)
    front.fail(code, times=2)
    assert versions(watch) == [1]
    front.fail(code, times=2)
    assert any(notice.uid == game.uid for batch in feed for notice in batch.notices)


def test_a_cursor_from_another_prefix_is_refused(client, connect, start_replica):
    foreign = next(connect(start_replica().address).feed()).cursor
    with pytest.raises(dicehall.InvalidRequest, match="another deployment or prefix"):
        next(client.feed(foreign))


@pytest.mark.parametrize("form", ["{0.cursor}", "{0.cursor}.{0.feed_id}"])
def test_a_feed_resumes_from_a_cursor_with_or_without_its_feed_id(client, service, form):
    first = next(service.stub.WatchFeed(dicehall.v1.WatchFeedRequest(from_now=True)))
    uid = client.create_trictrac().cancel().uid
    batches = client.feed(form.format(first))
    batch = next(batch for batch in batches if uid in [notice.uid for notice in batch.notices])
    assert batch.cursor.partition(".")[2] == first.feed_id


@pytest.mark.parametrize("name", ["player_id", "label", "status"])
def test_an_empty_filter_does_not_list_everything(client, name):
    with pytest.raises(dicehall.InvalidRequest, match=name):
        next(client.list_games(**{name: ""}))


def test_an_empty_label_does_not_follow_every_game(client):
    with pytest.raises(dicehall.InvalidRequest, match="label is empty"):
        next(client.feed(label=""))


def test_an_enormous_timeout_works(connect, service, game):
    client = connect(service.address, timeout=999_999_999_999)
    assert client.get_game(game.id).uid == next(client.watch(game.id)).uid == game.uid


def test_a_pickled_game_reads_the_same_and_says_that_it_has_no_client(other, game):
    listed = next(other.list_games())
    for original in (game, game.roll(6), listed):
        again = pickle.loads(pickle.dumps(original))
        assert (again.proto, again.events) == (original.proto, original.events)
        for call in (again.refresh, lambda again=again: next(again.watch())):
            with pytest.raises(dicehall.DicehallError, match="has no client"):
                call()
    assert copy.deepcopy(game).refresh().version == 1


@pytest.mark.parametrize("multiplex", [False, True])
def test_an_async_client_serves_one_event_loop_after_another(service, game, multiplex):
    client = dicehall.AsyncClient(service.address, multiplex=multiplex)
    for _ in range(3):
        assert asyncio.run(client.get_game(game.id)).uid == game.uid
    asyncio.run(client.close())


async def test_an_async_client_names_a_second_loop_that_uses_it_at_once(service, game):
    errors = []

    def from_another_loop():
        with pytest.raises(dicehall.DicehallError, match="another event loop") as raised:
            asyncio.run(client.get_game(game.id))
        errors.append(raised.value)

    async with dicehall.AsyncClient(service.address) as client:
        await client.get_game(game.id)
        thread = threading.Thread(target=from_another_loop)
        thread.start()
        thread.join()
        assert (len(errors), (await client.get_game(game.id)).uid) == (1, game.uid)


async def test_a_multiplex_stream_is_reopened_with_no_gap_in_its_watches(front, game, monkeypatch):
    monkeypatch.setattr(_multiplex, "_LIFETIME_S", 0.1)
    async with dicehall.AsyncClient(front.address, multiplex=True) as client:
        mine = await client.get_game(game.id)
        watch, updates = mine.watch(), []
        for _ in range(4):
            await asyncio.sleep(0.15)
            mine = await mine.roll(1)
            updates.append(await anext(watch))
        await mine.resign(0)
        updates += [update async for update in watch]
    assert versions(updates) == [1, 2, 3, 4, 5]
    assert front.multiplex_streams >= 5


async def test_a_call_that_runs_out_of_time_does_not_end_the_others_on_its_stream(start_replica):
    replica = start_replica()
    async with dicehall.AsyncClient(replica.address, multiplex=True) as client:
        request = dicehall.v1.GetGameRequest(game_id=(await client.create_trictrac()).id)
        replica.pause()
        patient = asyncio.create_task(client._transport.call("GetGame", request, 60))
        with pytest.raises(dicehall.Unreachable):
            await client._transport.call("GetGame", request, 0.05)
        replica.resume()
        assert (await patient).game.id == request.game_id
