"""Playing again, and signals."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from dicehall import v1
from dicehall_server.storage.redis.keys import Keys
from tests.server.api import (
    BOT,
    RESIGN,
    Api,
    clock,
    listed,
    ludo,
    ludo_start,
    new_id,
    reason_of,
    refused,
    seconds,
)

AGAIN = {"allow_rematch": True}
PEOPLE = [{"player_id": name, "display_name": name.title()} for name in ("ann", "bob", "cy")]


def ended(api, seats=PEOPLE, settings=AGAIN, **fields):
    made = api.call(
        "CreateGame",
        rules=ludo(len(seats), safe_squares=True),
        seats=seats,
        settings=settings,
        **fields,
    )
    made.game.CopyFrom(api.call("CancelGame", game_id=made.game.id).game)
    return made


def rematch(api, made, seat):
    return api.using(made.seat_tokens[seat]).call("Rematch", game_id=made.game.id)


def signal(api, made, seat, code):
    return api.using(made.seat_tokens[seat]).call("SendSignal", game_id=made.game.id, code=code)


def test_the_next_game_is_the_same_table_moved_on_by_a_seat(api):
    settings = AGAIN | clock(15) | {"start_delay": seconds(5)}
    start = ludo_start(9, *[-1] * 11)
    made = ended(api, settings=settings, labels={"league": "winter"}, start=start)
    bob = rematch(api, made, 1)
    game = api.get(bob.game)
    assert [(each.player_id, each.ready) for each in game.seats] == [
        ("bob", True),
        ("cy", False),
        ("ann", False),
    ]
    assert (game.rules, game.labels, bob.game.labels) == (made.game.rules, made.game.labels, {})
    assert {token.progress for token in game.state.ludo.tokens} == {-1}
    wanted = v1.Settings(wait={"timeout": seconds(60), "if_missing": v1.IF_MISSING_CALL_OFF})
    wanted.MergeFrom(made.game.settings)
    wanted.start_delay.Clear()
    assert (game.settings, game.state.status) == (wanted, v1.GAME_STATUS_WAITING)
    assert (game.previous_game_id, api.get(made.game).next_game_id) == (made.game.id, game.id)
    assert api.get(made.game).state == made.game.state

    assert rematch(api, made, 1) == bob
    others = [rematch(api, made, seat) for seat in (2, 0)]
    tokens = api.call("GetTokens", game_id=game.id).seat_tokens
    assert [(each.seat, each.seat_token) for each in (bob, *others)] == list(enumerate(tokens))
    assert others[-1].game.state.status == v1.GAME_STATUS_ACTIVE


def test_whoever_races_there_is_one_next_game(apis):
    labels = {"club": new_id()}
    made = ended(apis[0], labels=labels)
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda n: rematch(apis[n % 2], made, n % 3), range(12)))
    assert len({each.game.uid for each in replies}) == 1
    assert len({each.seat_token for each in replies}) == 3
    assert len(listed(apis[0], label=f"club={labels['club']}")) == 2
    assert [each.HasField("start") for each in apis[0].events(replies[0].game)] == [False] * 3 + [
        True
    ]


def test_a_call_finishes_one_that_died_after_making_the_game(api, redis_server):
    made, store = ended(api), redis_server.client()
    key = Keys(api.replica.prefix).of(made.game.id).game(made.game.id)
    before = store.hgetall(key)
    first = rematch(api, made, 0)
    store.hset(key, mapping=before)
    assert api.get(made.game).next_game_id == ""
    assert rematch(api, made, 1).game.uid == first.game.uid
    assert api.get(made.game).next_game_id == first.game.id


def test_a_next_game_that_is_gone_is_not_made_again(api):
    made = ended(api)
    game_id = rematch(api, made, 0).game.id
    api.call("CancelGame", game_id=game_id)
    assert rematch(api, made, 1).game.state.status == v1.GAME_STATUS_FINISHED
    api.call("DeleteGame", game_id=game_id)
    with refused("GAME_NOT_FOUND"):
        rematch(api, made, 1)


def test_who_may_not_ask(api):
    with refused("NOT_ALLOWED", "allow_rematch"):
        rematch(api, ended(api, settings={}), 0)
    with refused("GAME_ACTIVE"):
        rematch(api, api.call("CreateGame", rules=ludo(), settings=AGAIN), 0)
    made = ended(api, seats=[{}, {}, BOT])
    with refused("NOT_ALLOWED", "bot"):
        rematch(api, made, 2)
    game_id = rematch(api, made, 0).game.id
    api.call("UpdateSeat", game_id=game_id, seat=0, value={"player_id": "another"})
    with refused("NOT_ALLOWED", "someone else"):
        rematch(api, made, 1)


def test_a_stand_ins_person_gets_the_seat_back_and_may_decline(api):
    stand_in = clock(0.1, max_timeouts=1, replace_with=v1.BOT_LEVEL_RANDOM)
    settings = AGAIN | stand_in | {"bot_delay": seconds(10)}
    made = api.after_a_round(seats=PEOPLE[:2], settings=settings)
    next(each for each in api.watch(made.game) if each.game.seats[0].bot)
    api.call("CancelGame", game_id=made.game.id)
    ann = rematch(api, made, 0)
    assert ann.game.seats[1] == v1.Seat(**PEOPLE[0], ready=True, played=True)
    api.using(ann.seat_token).act(ann.game, RESIGN, seat=1)
    assert rematch(api, made, 1).game.state.status == v1.GAME_STATUS_WAITING


def test_a_player_with_two_seats_keeps_both_and_can_renew_either_token(api):
    game = rematch(api, ended(api, seats=[PEOPLE[0]] * 2), 0).game
    assert api.call("UpdateSeat", game_id=game.id, seat=1, value=PEOPLE[0]).game.seats[1].ready


def test_a_token_cannot_make_games_without_end(start_redis, start_replica):
    redis = start_redis(movable_clock=True)
    api = Api(start_replica(redis=redis))
    made = ended(api, seats=[{}, BOT], settings=AGAIN | {"bot_delay": seconds(10)})
    redis.move_clock(3600)  # Time without a game must not be saved up.

    def ask_and_resign(game_id, token):
        for _ in range(100):
            reply = api.using(token).call("Rematch", game_id=game_id)
            game_id, token = reply.game.id, reply.seat_token
            api.using(token).act(reply.game, RESIGN, seat=reply.seat)

    with refused("OVERLOADED", "rematches"):
        ask_and_resign(made.game.id, made.seat_tokens[0])


def test_a_signal_reaches_only_the_watches_that_asked_on_any_replica(apis):
    made = apis[0].call("CreateGame", rules=ludo())
    plain, *asking = apis[1].watch(made.game), *(api.watch(made.game, signals=True) for api in apis)
    for watch in plain, *asking:
        next(watch)
    apis[1].get(made.game)
    signal(apis[0], made, 1, "good_game_2")
    for watch in asking:
        assert next(watch) == v1.WatchGameResponse(signal={"seat": 1, "code": "good_game_2"})
    apis[0].act(made.game, RESIGN, seat=0)
    assert [len(each.events) for each in plain] == [1]
    assert b"good_game" not in apis[0].call("ExportGame", game_id=made.game.id).content


def test_a_seat_may_send_one_signal_a_second_over_all_replicas(apis):
    made = apis[0].call("CreateGame", rules=ludo())

    def send(number):
        try:
            signal(apis[number % 2], made, 0, "hi")
        except grpc.RpcError as error:
            return reason_of(error)
        return "OK"

    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(send, range(10)))
    assert set(answers) == {"OK", "OVERLOADED"}
    assert answers.count("OK") <= 3
    signal(apis[0], made, 1, "hi")


@pytest.mark.parametrize("code", ["", "Hi", "a b", "é", "a" * 33, "a\n", "<b>"])
def test_a_signal_is_no_free_text(api, code):
    with refused("INVALID_REQUEST", "code"):
        signal(api, api.call("CreateGame", rules=ludo()), 0, code)


def test_a_watch_with_signals_outlives_the_game_and_hears_of_the_rematch(apis):
    made = apis[0].call("CreateGame", rules=ludo(), settings=AGAIN)
    watches = [api.watch(made.game, signals=True) for api in apis]
    for watch in watches:
        next(watch)
    apis[0].act(made.game, RESIGN, seat=0)
    assert all(next(watch).game.state.HasField("outcome") for watch in watches)
    signal(apis[0], made, 0, "again")
    assert [next(watch).signal.code for watch in watches] == ["again"] * 2
    next_id = rematch(apis[0], made, 0).game.id
    for watch in watches:
        update = next(watch)
        assert (update.game.next_game_id, update.events) == (next_id, [])
    apis[0].call("DeleteGame", game_id=made.game.id)
    assert [[each.HasField("game") for each in watch] for watch in watches] == [[False]] * 2
