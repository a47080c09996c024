import asyncio
import threading
import time

import pytest

import dicehall
from tests.harness import wait_until


@pytest.fixture
def game(other):
    return other.create_ludo(2, dice_mode="caller")


def versions(*updates):
    return [event.version for update in updates for event in update.events]


def test_a_watch_starts_at_once_and_ends_with_the_game(client, game):
    game.roll(1)
    watch = client.watch(game.id)
    first = next(watch)
    assert (first.version, first.events) == (1, ())
    game.resign(0)
    assert [(versions(update), update.winner) for update in watch] == [([2], 1)]


def test_a_snapshot_is_watched_from_its_own_version(client, game):
    mine = client.get_game(game.id)
    game.roll(1).resign(0)
    assert versions(*mine.watch()) == [1, 2]
    assert [update.finished for update in mine.refresh().watch()] == [True]


def test_a_watch_that_is_cut_again_and_again_has_no_gap_or_repeat(connect, relay, game):
    watch = connect(relay.address).watch(game.id)
    updates = [next(watch)]
    for _ in range(4):
        relay.mute()
        game = game.roll(1).roll(2)
        relay.cut()
        updates.append(next(watch))
    game.resign(0)
    assert versions(*updates, *watch) == list(range(1, 10))
    assert relay.connections >= 5


def test_a_watch_outlasts_the_timeout_and_resumes_in_silence(connect, relay, game, meanwhile):
    watch = connect(relay.address, timeout=1).watch(game.id)
    next(watch)
    service, relay.server = relay.server, None
    relay.cut()

    def recover():
        time.sleep(1.5)
        relay.server = service
        wait_until(lambda: relay.connections > 1)
        time.sleep(1.2)  # Longer than any back-off, so the watch resumes before the news.
        game.resign(0)

    meanwhile(recover)
    assert [versions(update) for update in watch] == [[1]]


@pytest.mark.parametrize("fault", ["stop", "kill"])
def test_a_watch_moves_to_another_replica(connect, start_replica, relay, service, game, fault):
    relay.server = doomed = start_replica(prefix=service.prefix)
    watch = connect(relay.address).watch(game.id)
    next(watch)
    relay.server = service
    getattr(doomed, fault)()
    game.roll(1).resign(0)
    assert versions(*watch) == [1, 2]


def test_a_watch_notices_that_its_id_names_another_game(connect, start_replica, relay, other):
    elsewhere, first = start_replica(), relay.server
    for rolls in range(3):  # The namesake is behind, level, then ahead.
        relay.server = first
        game = other.create_ludo(2, dice_mode="caller").roll(1)
        mine = connect(relay.address).get_game(game.id)
        watch = mine.watch()
        next(watch)
        namesake = connect(elsewhere.address).create_ludo(2, dice_mode="caller", game_id=game.id)
        for _ in range(rolls):
            namesake = namesake.roll(1)
        relay.server = elsewhere
        relay.cut()
        for call in [watch.__next__, mine.refresh, mine.watch().__next__]:
            with pytest.raises(dicehall.GameNotFound, match="another game"):
                call()


def test_a_watch_that_never_gets_its_first_message_fails(connect, relay, game):
    client = connect(relay.address, timeout=1)
    client.health()
    relay.mute()
    with pytest.raises(dicehall.Unreachable, match="Deadline"):
        next(client.watch(game.id))
    relay.cut()


def test_breaking_out_cancels_the_stream(front, game):
    with dicehall.Client(front.address) as client:
        for _ in client.watch(game.id):
            assert not front.watch_ended.is_set()
            break
        assert front.watch_ended.wait(20)


async def test_breaking_out_cancels_the_asyncio_stream(front, game):
    async with dicehall.AsyncClient(front.address) as client:
        async for _ in client.watch(game.id):
            assert not front.watch_ended.is_set()
            break
        assert await asyncio.to_thread(front.watch_ended.wait, 20)


async def test_cancelling_a_task_cancels_its_stream(front, game):
    async with dicehall.AsyncClient(front.address) as client:
        watch = client.watch(game.id)
        await anext(watch)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(anext(watch), 0.05)
        assert await asyncio.to_thread(front.watch_ended.wait, 20)


def test_closing_the_client_ends_a_waiting_watch(service, game):
    client = dicehall.Client(service.address)
    watch = client.watch(game.id)
    next(watch)
    threading.Timer(0.05, client.close).start()
    with pytest.raises(dicehall.DicehallError, match="closed"):
        next(watch)


async def test_closing_the_asyncio_client_ends_a_waiting_watch(service, game):
    async with dicehall.AsyncClient(service.address) as client:
        watch = client.watch(game.id)
        await anext(watch)
        waiting = asyncio.ensure_future(anext(watch))
        await asyncio.sleep(0.05)
    with pytest.raises(dicehall.DicehallError, match="closed"):
        await waiting


def test_a_blocking_watch_outlives_an_event_loop_that_read_from_it(game):
    watch = game.watch()

    async def read():
        return next(watch)

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(read())
    game.resign(0)
    assert versions(*watch) == [1]


def test_presence_comes_with_the_game_and_stays_on_later_updates(client, service, game):
    assert next(client.watch(game.id)).online_seats is None
    watch = client.get_game(game.id).watch(presence=True)
    assert next(watch).online_seats == ()
    with dicehall.Client(service.address, token=game.seat_tokens[1]) as seated:
        seat = seated.watch(game.id, presence=True)
        assert next(seat).online_seats == (1,)
        arrival = next(watch)
        assert (arrival.id, arrival.events, arrival.online_seats) == (game.id, (), (1,))
        game.roll(1)
        roll = next(watch)
        assert (versions(roll), roll.online_seats) == ([1], (1,))
    leave = next(watch)
    assert (leave.version, leave.events, leave.online_seats) == (1, (), ())


def test_a_resumed_watch_tells_of_an_arrival_that_it_missed(connect, service, relay, game):
    watch = connect(relay.address).watch(game.id, presence=True)
    next(watch)
    relay.mute()
    with dicehall.Client(service.address, token=game.seat_tokens[0]) as seated:
        seat = seated.watch(game.id, presence=True)
        next(seat)
        relay.cut()
        assert next(watch).online_seats == (0,)
        game.resign(0)
        assert versions(*watch) == [1]
