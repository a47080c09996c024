"""More is due than can be done at once, or nothing is."""

import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from dicehall import v1
from dicehall_server.domain import clock as clocks
from dicehall_server.engine.timers import DueQueue
from dicehall_server.storage import schema
from dicehall_server.storage.format2 import encode_game
from dicehall_server.storage.redis.keys import Keys, shard_of
from dicehall_server.storage.redis.schedule import Entry
from tests.harness import wait_until
from tests.server.api import BOT, Api, clock, new_id, seconds

LATER = {"start_delay": seconds(3000)}
BOTS = {"seats": [BOT, BOT], "settings": LATER | {"bot_delay": seconds(0)}}
PEOPLE = {"settings": LATER | clock(1, on_timeout=v1.ON_TIMEOUT_FORFEIT)}


class Stopped:
    """A store with no replica, in which copies of a game are made overdue."""

    def __init__(self, redis, api):
        self.api, self.client, self.keys = api, redis.client(), Keys(api.replica.prefix)
        self.bots, self.people = (self._stored(api.create(**each)) for each in (BOTS, PEOPLE))
        api.replica.kill()

    def _stored(self, game):
        return self.client.hgetall(self.keys.of(game.id).game(game.id))

    def add(self, stored, ids, late_s, *, in_clocks=False, **fields):
        """Each game is due a millisecond after the one before it."""
        game, first_ms = (
            schema.decode_game(schema.FORMAT, stored[b"record"]),
            (time.time() - late_s) * 1000,
        )
        pipeline = self.client.pipeline(transaction=False)
        for due_ms, game_id in enumerate(ids, int(first_ms)):
            table = replace(game.table, id=game_id, created_ms=0)
            copy = replace(game, table=table, turn_due_ms=due_ms)
            record, shard = schema._with_checksum(encode_game(copy)), self.keys.of(game_id)
            changes = {name.encode(): value for name, value in fields.items()}
            pipeline.hset(shard.game(game_id), mapping=stored | {b"record": record} | changes)
            for key in [shard.due, shard.clocks] if in_clocks else [shard.due]:
                pipeline.zadd(key, {game_id: clocks.due_ms(copy)})
        pipeline.execute()
        return ids

    def order_of_first_steps(self, ids, channels="*:game:*"):
        """Starts the replica, and returns each game's place among the first steps of them all."""
        places, wanted = {}, set(ids)
        with closing(self.client.pubsub(ignore_subscribe_messages=True)) as writes:
            writes.psubscribe(channels)
            self.api.replica.start()
            while len(places) < len(wanted):
                channel = next(writes.listen())["channel"].decode()
                if (game_id := channel.rpartition(":")[2]) in wanted:
                    places.setdefault(game_id, len(places))
        return places


@pytest.fixture
def stopped(start_redis, start_replica):
    redis = start_redis("--appendonly", "no")
    return Stopped(redis, Api(start_replica("--allow-data-loss", redis=redis)))


def ids(count, shard=None):
    endless = (each for each in iter(new_id, None) if shard in (None, shard_of(each)))
    return [next(endless) for _ in range(count)]


def test_the_oldest_go_first_even_from_one_shard_and_clocks_go_before_them(stopped):
    bots = stopped.add(stopped.bots, ids(200, shard=7) + ids(1800), late_s=60)
    people = stopped.add(stopped.people, ids(20), late_s=1, in_clocks=True)
    # Taking a game's lease shows the order chosen, however long its move then takes to store.
    stopped.client.config_set("notify-keyspace-events", "K$")
    places = stopped.order_of_first_steps(bots + people, "__keyspace@0__:*:lease:*")
    assert max(places[each] for each in people) < len(bots) / 2  # By age they would be last.
    assert max(abs(places[each] - rank) for rank, each in enumerate(bots)) < 150


def test_newer_games_keep_their_place_and_hold_up_no_others(stopped):
    newer = stopped.add(stopped.people, ids(100, shard=7), 60, in_clocks=True, format=99)
    shard = stopped.keys.shards[7]

    def times():
        return [stopped.client.zmscore(key, newer) for key in (shard.due, shard.clocks)]

    before = times()
    bots = stopped.add(stopped.bots, ids(5, shard=7), late_s=1)
    people = stopped.add(stopped.people, ids(5, shard=7), late_s=1, in_clocks=True)
    stopped.order_of_first_steps(bots + people)
    assert times() == before
    assert stopped.api.replica.log().count("left to a newer release") == 1


def test_stale_entries_in_clocks_are_corrected(start_replica, redis_server):
    api, client = Api(start_replica()), redis_server.client()
    timed, untimed = api.create(**PEOPLE), api.create(**BOTS)
    keys = {each: Keys(api.replica.prefix).of(each).clocks for each in (timed.id, untimed.id, "x")}
    right = [timed.state.turn_deadline.ToMilliseconds(), None, None]
    assert [client.zscore(key, each) for each, key in keys.items()] == right
    for game_id, key in keys.items():
        client.zadd(key, {game_id: 1})
    wait_until(lambda: [client.zscore(key, each) for each, key in keys.items()] == right)
    assert (api.get(timed), api.get(untimed)) == (timed, untimed)


def test_a_game_whose_lease_holder_died_is_taken_over(stopped):
    def version(game_id):
        return stopped.api.call("GetGame", game_id=game_id).game.state.version

    leased, next_in_line = stopped.add(stopped.people, ids(2), late_s=1, in_clocks=True)
    shard = stopped.keys.of(leased)
    stopped.client.set(shard.lease(leased), int(stopped.client.zscore(shard.due, leased)))
    stopped.api.replica.start()
    wait_until(lambda: version(next_in_line) == 1)
    assert version(leased) == 0
    stopped.client.pexpire(shard.lease(leased), 1)
    wait_until(lambda: version(leased) == 1)


def test_an_idle_process_runs_at_most_ten_scripts_a_second(start_redis, start_replica):
    redis = start_redis()
    Api(start_replica(redis=redis)).create(**PEOPLE)
    with redis.client() as client:
        started = time.monotonic()
        client.config_resetstat()
        time.sleep(2)
        stats = client.info("commandstats")
    scripts = sum(stats[name]["calls"] for name in stats if name.startswith("cmdstat_eval"))
    assert 0 < scripts <= 10 * (time.monotonic() - started)


async def test_a_full_queue_keeps_the_oldest():
    queue = DueQueue("due", capacity=3)
    for due_ms in 5, 2, 9, 2, 1, 7:
        queue.add(Entry(due_ms, "a"))
    assert [(await queue.take())[0].due_ms for _ in range(3)] == [1, 2, 5]
    assert Entry(7, "a") not in queue
