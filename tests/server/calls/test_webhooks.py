import threading
import time
from email.utils import formatdate

import pytest
import redis
from google.protobuf import json_format
from standardwebhooks import Webhook

from dicehall_server.config import Config, StartupError
from dicehall_server.engine.webhook_receiver import Failure
from dicehall_server.engine.webhooks import pause_ms
from dicehall_server.runtime.credentials import read_credentials
from dicehall_server.storage.redis.keys import Keys
from tests.harness import wait_until
from tests.harness.layouts import ask
from tests.harness.receiver import SECRET, Receiver
from tests.harness.relay import Relay
from tests.server.api import CALLER, RESIGN, Api, notices, roll, seconds
from tests.server.store.test_logins import RULE

TURNS = CALLER | {"announce_turns": True}


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def hooked(start_replica, receiver):
    return Api(start_replica(*receiver.flags))


def end_a_game(api, **fields):
    return api.act(api.create(**fields), RESIGN, seat=0).game


def failures(api, count=1, attempts=1):
    def found():
        listed = api.call("GetWebhookStatus").failures
        return [each for each in listed if each.attempts >= attempts]

    wait_until(lambda: len(found()) >= count)
    return found()


def test_each_kind_of_notice_arrives_in_order_signed_with_every_secret(start_replica, receiver):
    newer = "whsec_" + "bmV3ZXIh" * 5
    api = Api(
        start_replica("--webhook-url", receiver.url, "--webhook-secrets", f"{newer},{SECRET}")
    )
    settings = {"announce_turns": True, "announce_seats": True, "wait": {"timeout": seconds(60)}}
    game = api.create(settings=settings, seats=[{"display_name": "Zoë <b>"}, {}])
    for action, seat in ({"ready": {}}, 0), ({"ready": {}}, 1), (RESIGN, 0):
        api.act(game, action, seat=seat)
    sent = [json_format.MessageToDict(each) for each in notices(api.call("WatchFeed"), 4)[0]]
    kinds = "seats", "turn", "seats", "result"
    attempts = receiver.wait_for(4)
    assert [Webhook(newer).verify(each.body, each.headers) for each in attempts] == [
        {"type": f"game.{kind}", "timestamp": data["time"], "data": data}
        for kind, data in zip(kinds, sent, strict=True)
    ]
    assert len({each.headers["webhook-id"] for each in attempts}) == 4
    assert {each.path for each in attempts} == {"/hooks?key=hidden"}


def test_it_starts_when_first_turned_on_and_then_misses_nothing(start_replica, receiver):
    plain = Api(start_replica())
    end_a_game(plain)
    sender = start_replica(*receiver.flags)
    first = end_a_game(plain)
    receiver.wait_for(1)
    sender.stop()
    second = end_a_game(plain)
    wait_until(lambda: plain.call("GetWebhookStatus").lag.ToMilliseconds() > 0)
    sender.start()
    assert [each.game_id for each in receiver.wait_for(2)] == [first.id, second.id]


def test_two_replicas_send_each_notice_once_and_leave_only_cursors(
    hooked, start_replica, receiver, redis_server
):
    apis = hooked, Api(start_replica(*receiver.flags))
    games = [hooked.create(settings=TURNS) for _ in range(10)]
    for turn in range(10):
        for game in games:
            apis[turn % 2].act(game, roll(1))
    receiver.wait_for(110)
    wait_until(lambda: not hooked.call("GetWebhookStatus").lag.ToMilliseconds())
    for game in games:
        versions = [
            a.message["data"].get("version", 0) for a in receiver.attempts if a.game_id == game.id
        ]
        assert versions == list(range(11))
    with redis.Redis.from_url(redis_server.url) as store:
        left = store.keys(f"{hooked.replica.prefix}:*:webhook-*")
    assert {key.rpartition(b":")[2] for key in left} == {b"webhook-cursor"}


def test_a_failing_notice_holds_up_only_its_game_and_can_be_sent_again(hooked, receiver):
    receiver.answer = lambda a: (503, {"retry-after": "600"}) if a.game_id == "bad" else 200
    bad = hooked.create(game_id="bad", settings=TURNS, seats=[{"player_id": "ann"}, {}])
    hooked.act(bad, RESIGN, seat=0)
    (failure,) = failures(hooked)
    others = {end_a_game(hooked).id for _ in range(100)}  # Some share its shard.
    assert {each.game_id for each in receiver.wait_for(100)} == others
    assert (failure.notice.game_id, failure.attempts, failure.cause) == ("bad", 1, "HTTP 503")
    assert failure.next_attempt_time.seconds == pytest.approx(time.time() + 600, abs=100)
    status = hooked.call("GetWebhookStatus")
    assert status.failing_games == 1
    assert status.lag.ToMilliseconds() > 0
    assert "a webhook of game bad failed: HTTP 503" in hooked.replica.log()

    token = hooked.call("ErasePlayer", player_id="ann").next_page_token
    while token:
        token = hooked.call("ErasePlayer", player_id="ann", page_token=token).next_page_token
    receiver.answer = lambda _: 200
    assert hooked.call("RetryWebhooks", game_id="other").games == 0
    assert hooked.call("RetryWebhooks").games == 1
    receiver.wait_for(102)
    tries = [each for each in receiver.attempts if each.game_id == "bad"]
    assert [each.message["type"] for each in tries] == ["game.turn", "game.turn", "game.result"]
    assert {each.headers["webhook-id"] for each in tries[:2]} == {failure.webhook_id}
    assert [b'"ann"' in each.body for each in tries] == [True, False, False]


def test_a_retry_does_not_send_a_notice_that_is_being_sent(hooked, receiver):
    """The second copy could arrive after the game's next notice."""
    receiver.answer = lambda _: (503, {"retry-after": "600"})
    game = end_a_game(hooked)
    failures(hooked)
    thaw = threading.Event()
    receiver.answer = lambda _: thaw.wait(100) and 200
    assert hooked.call("RetryWebhooks").games == 1
    wait_until(lambda: len(receiver.attempts) == 2)
    retried = [hooked.call("RetryWebhooks", game_id=each).games for each in ("", game.id)]
    thaw.set()
    assert retried == [0, 0]
    wait_until(lambda: not hooked.call("GetWebhookStatus").failing_games)


def test_a_redirect_or_a_dead_receiver_is_a_failure_and_a_date_is_a_pause(hooked, receiver):
    tomorrow = time.time() + 80_000
    answers = {
        "moved": (307, {"location": "/elsewhere", "retry-after": "soon", "connection": "close"}),
        "dated": (429, {"retry-after": formatdate(tomorrow, usegmt=True), "connection": "close"}),
    }
    receiver.answer = lambda attempt: answers[attempt.game_id]
    for game_id in answers:
        end_a_game(hooked, game_id=game_id)
    moved, dated = failures(hooked, 2)
    assert (moved.cause, dated.cause) == ("HTTP 307", "HTTP 429")
    assert dated.next_attempt_time.seconds == pytest.approx(tomorrow, abs=100)
    assert {each.path for each in receiver.attempts} == {"/hooks?key=hidden"}

    receiver.stop()
    wait_until(lambda: failures(hooked)[0].cause == "Connection refused")
    receiver.answer = lambda _: 200
    receiver.start()
    hooked.call("RetryWebhooks", game_id="moved")
    assert [each.game_id for each in receiver.wait_for(1)] == ["moved"]
    assert "hidden" not in hooked.replica.log()


def test_a_notice_outlives_its_senders_death_and_a_silent_receiver(start_replica, receiver):
    """Both take a real timeout, so they are tried together."""
    thaw = threading.Event()
    receiver.answer = lambda _: thaw.wait(100) and 500
    doomed = Api(start_replica(*receiver.flags))
    orphan = end_a_game(doomed)
    wait_until(lambda: receiver.attempts)
    doomed.replica.kill()
    api = Api(start_replica(*receiver.flags))
    unanswered = end_a_game(api)
    wait_until(lambda: any(each.game_id == unanswered.id for each in receiver.attempts))
    receiver.answer = lambda attempt: (
        204 if attempt.game_id == orphan.id else thaw.wait(100) and 500
    )
    wait_until(lambda: api.call("GetWebhookStatus").failures, timeout=60)
    assert failures(api)[0].cause == "no answer within 15 s"
    assert [each.game_id for each in receiver.wait_for(1)] == [orphan.id]
    thaw.set()


def test_a_notice_that_is_no_longer_kept_is_given_up_aloud(start_replica, receiver):
    receiver.answer = lambda _: 500
    replica = start_replica(*receiver.flags, "--keep-notices", "1s")
    api = Api(replica)
    end_a_game(api)
    wait_until(lambda: replica.has_said("reached --keep-notices undelivered"))
    wait_until(lambda: not api.call("GetWebhookStatus").lag.ToMilliseconds())


def test_it_goes_on_after_redis_has_lost_everything(start_redis, start_replica, receiver):
    server = start_redis()
    api = Api(start_replica(*receiver.flags, redis=server))
    end_a_game(api, game_id="same")
    receiver.wait_for(1)
    with redis.Redis.from_url(server.url) as store:
        store.flushall()
    game = end_a_game(api, game_id="same")
    assert receiver.wait_for(2)[1].message["data"]["uid"] == game.uid


def test_a_replica_that_is_stopping_sends_what_it_has_leased(start_replica, redis_server, receiver):
    plain = Api(start_replica())
    *_, new_lane, _, _ = Keys(plain.replica.prefix).of("last").webhooks
    with Relay(redis_server) as relay:
        sender = start_replica(*receiver.flags, redis=f"redis://{relay.address}")
        relay.delay_s = 0.2  # So it is told to stop before it hears of its lease.
        end_a_game(plain, game_id="last")
        wait_until(
            lambda: (
                ask(redis_server, "ZCOUNT", new_lane, 1000 * time.time() + 5000, "+inf")
                or receiver.attempts  # On a busy machine the lease may come and go unseen.
            )
        )
        assert sender.stop() == 0
    assert [each.game_id for each in receiver.accepted] == ["last"]


def test_nothing_waits_for_a_time_that_redis_only_thought_it_was(hooked, redis_server, receiver):
    receiver.answer = lambda _: (503, {"retry-after": "600"})
    lanes = {"leased": 3, "paused": 4}
    for game_id in lanes:
        end_a_game(hooked, game_id=game_id)
    failures(hooked, 2)
    receiver.answer = lambda _: 200
    for game_id, hours_ahead in ("leased", 1), ("paused", 25):
        keys = Keys(hooked.replica.prefix).of(game_id).webhooks
        ask(redis_server, "ZREM", keys[lanes["paused"]], game_id)
        due_ms = round(1000 * (time.time() + 3600 * hours_ahead))
        ask(redis_server, "ZADD", keys[lanes[game_id]], due_ms, game_id)
    assert {each.game_id for each in receiver.wait_for(2)} == set(lanes)


def test_the_documented_acl_serves_and_a_narrower_one_is_named(
    start_redis, start_replica, receiver
):
    server = start_redis()
    grants = [word for word in RULE if not word.startswith("~")]
    ask(server, "ACL", "SETUSER", "hooks", "on", ">word", *grants, "~*[^w]")  # Not webhook-new.
    url = server.url.replace("//", "//hooks:word@")
    api = Api(start_replica(*receiver.flags, redis=url, prefix="dicehall"))
    wait_until(lambda: api.replica.has_said("webhooks are held up"))
    ask(server, "ACL", "SETUSER", "hooks", "resetkeys", *RULE)
    receiver.answer = lambda _: (503, {"retry-after": "600"})
    end_a_game(api)
    failures(api)
    receiver.answer = lambda _: 200
    assert api.call("RetryWebhooks").games == 1
    wait_until(lambda: not api.call("GetWebhookStatus").failing_games)
    assert len(receiver.accepted) == 1


def test_pauses_double_up_to_an_hour_and_obey_retry_after_up_to_a_day():
    for attempts, longest_s in (0, 2), (1, 4), (5, 64), (11, 3600), (10**6, 3600):
        assert 750 * longest_s <= pause_ms(attempts, Failure("")) <= 1000 * longest_s
    assert [pause_ms(0, Failure("", asked)) for asked in (90, 1e400)] == [90_000, 86_400_000]


@pytest.mark.parametrize(
    ("url", "secrets", "complaint"),
    [
        ("https://example.com", "", "needs --webhook-secrets"),
        (None, SECRET, "needs --webhook-url"),
        ("https://example.com", "whsec_c2hvcnQ=", "24 to 64 bytes"),
        ("https://example.com", "whsec_" + "hidden!" * 8, "24 to 64 bytes"),
        *((url, SECRET, "takes an address") for url in ("hidden.com/a", "ftp://hidden", "http://")),
        *((url, SECRET, "takes an address") for url in ("http://a:hidden", "http://hidden..b")),
    ],
)
def test_a_bad_setting_is_refused_without_being_quoted(url, secrets, complaint):
    config = Config(webhook_url=url, webhook_secrets=secrets)
    with pytest.raises(StartupError, match=complaint) as caught:
        config.check() or read_credentials(config)
    assert "hidden" not in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_secrets_come_from_a_file_as_an_editor_saved_it(tmp_path, encoding):
    file = tmp_path / "secrets"
    file.write_bytes(f"# The old one.\r\n{SECRET}\r\n".encode(encoding))
    config = Config(webhook_url="https://example.com", webhook_secrets_file=file)
    assert read_credentials(config).webhook_secrets == (b"secret" * 4,)
