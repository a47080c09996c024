"""More calls and streams than a replica will take."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import grpc

from dicehall import v1
from tests.harness import wait_until
from tests.server.api import Api, clock, ludo, notices, reason_of, refused


def opened(api, game):
    watch = api.watch(game)
    try:
        next(watch)
    except grpc.RpcError:
        return None
    return watch


def test_streams_are_bounded_in_all_and_for_each_token(start_replica):
    api = Api(start_replica("--max-streams", 5))
    made = api.call("CreateGame", rules=ludo())
    game, (ann, bob) = made.game, map(api.using, made.seat_tokens)
    watches = [opened(ann, game), opened(ann, game)]
    with refused("OVERLOADED", "this token"):
        next(ann.watch(game))
    watches += [opened(bob, game), opened(api, game)]
    feed = api.call("WatchFeed")
    next(feed)
    assert all(watches)
    for stream in bob.watch(game), api.call("WatchFeed"):
        with refused("OVERLOADED", "this replica"):
            next(stream)

    assert api.replica.is_serving()
    timed = api.create(settings=clock(0.1, max_timeouts=1))
    assert notices(feed, 1)[0][0].uid == timed.uid
    watches[0].cancel()
    wait_until(lambda: opened(ann, game))


def test_calls_are_bounded_in_all_and_for_each_token(start_redis, start_replica):
    redis = start_redis()
    api = Api(start_replica("--max-calls", 5, redis=redis))
    made = api.call("CreateGame", rules=ludo())
    ann = api.using(made.seat_tokens[0])
    ann.get(made.game)  # A token counts only once it has been checked.
    with ThreadPoolExecutor(20) as pool:
        for _ in range(2):  # The second time shows that every place was given back.
            redis.pause()  # So a call that is answered did not wait for Redis, or for the others.
            waiting = []
            for caller, admitted, holder in [(ann, 2, "token"), (api, 3, "replica")]:
                calls = [pool.submit(caller.get, made.game) for _ in range(admitted + 1)]
                first = next(as_completed(calls))
                with refused("OVERLOADED", f"this {holder}"):
                    first.result()
                waiting += [call for call in calls if call is not first]
            assert api.replica.is_serving("liveness")
            redis.resume()
            assert [call.result() for call in waiting] == [made.game] * 5


def test_health_and_due_work_carry_on_under_a_flood(start_replica):
    api = Api(start_replica("--max-calls", 1))
    feed = api.call("WatchFeed")
    timed = api.create(settings=clock(0.2, max_timeouts=4))
    reasons = set()
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(notices, feed, 1)
        while not result.done():
            calls = [api.stub.ListGames.future(v1.ListGamesRequest()) for _ in range(50)]
            assert api.replica.is_serving()
            reasons |= {reason_of(call) for call in calls}
    assert result.result()[0][0].uid == timed.uid
    assert reasons == {None, "OVERLOADED"}
