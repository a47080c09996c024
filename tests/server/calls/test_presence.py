"""A seat is online while its token holds a watch with `presence`, on any replica."""

from dicehall_server.storage.redis.keys import Keys
from tests.server.api import RESIGN, Api, ludo, seconds


def watch(api, made, seat=None, **fields):
    token = made.spectator_token if seat is None else made.seat_tokens[seat]
    return api.using(token).watch(made.game, presence=True, **fields)


def online(watch):
    message = next(watch)
    assert message.HasField("presence")
    return list(message.presence.online_seats)


def test_arrivals_and_leaves_reach_another_replica_and_change_no_game(apis):
    made = apis[0].call("CreateGame", rules=ludo(3))
    spectator = watch(apis[1], made)
    first = next(spectator)
    assert first.game.id == made.game.id
    assert first.HasField("presence")
    assert not first.presence.online_seats
    last_seat = watch(Api(apis[0].replica, protocol="json"), made, 2)
    assert online(last_seat) == [2]
    change = next(spectator)
    assert (change.HasField("game"), change.presence.online_seats) == (False, [2])
    first_seat = watch(apis[1], made, 0)
    assert online(first_seat) == online(last_seat) == online(spectator) == [0, 2]
    last_seat.cancel()
    assert online(first_seat) == online(spectator) == [0]
    assert apis[0].get(made.game) == made.game


def test_a_seat_stays_online_until_its_last_watch_ends(apis):
    made = apis[0].call("CreateGame", rules=ludo())
    tabs = [watch(api, made, 0) for api in (*apis, apis[0])]
    assert [online(tab) for tab in tabs] == [[0]] * 3
    tabs[0].cancel()
    tabs[1].cancel()
    other = watch(apis[1], made, 1)
    assert online(other) == [0, 1]
    tabs[2].cancel()
    assert online(other) == [1]


def test_a_watch_without_presence_neither_sees_nor_is_seen(api):
    made = api.call("CreateGame", rules=ludo())
    plain = api.using(made.seat_tokens[0]).watch(made.game)
    first = next(plain)
    other = watch(api, made, 1)
    assert online(other) == [1]
    api.act(made.game, RESIGN, seat=1)
    assert [each.HasField("presence") for each in (first, *plain)] == [False, False]


def test_a_replaced_token_goes_offline(api):
    made = api.call("CreateGame", rules=ludo())
    seat = watch(api, made, 0)
    next(seat)
    spectator = watch(api, made)
    assert online(spectator) == [0]
    api.call("UpdateSeat", game_id=made.game.id, seat=0, value={"player_id": "bo"})
    assert next(each for each in spectator if each.HasField("presence")).presence.online_seats == []


def test_seats_leave_with_their_replica_whether_it_stops_or_dies(start_replica, redis_server):
    stays, stops, dies = (Api(start_replica()) for _ in range(3))
    made = stays.call("CreateGame", rules=ludo())
    seats = [watch(stops, made, 0), watch(dies, made, 1)]
    for seat in seats:
        next(seat)
    spectator = watch(stays, made, heartbeat=seconds(60))
    assert online(spectator) == [0, 1]
    assert stops.replica.stop() == 0
    assert online(spectator) == [1]
    key = Keys(stays.replica.prefix).of(made.game.id).presence(made.game.id)
    assert 0 < redis_server.client().pttl(key) <= 30_000
    dies.replica.kill()
    assert online(spectator) == []
