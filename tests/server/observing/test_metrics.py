import re
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import grpc
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from dicehall import AsyncClient, GameNotFound, v1
from dicehall.v1.game_service_pb2_grpc import GameServiceStub
from dicehall_cli.archive import lag
from tests.harness import CHECKOUT, free_port, wait_until
from tests.server.api import (
    BOT,
    CALLER,
    RESIGN,
    TRIC_TRAC,
    Api,
    clock,
    ludo,
    refused,
    roll,
    seconds,
)


class Metered(Api):
    def __init__(self, start_replica, *flags, **options):
        self.url = f"http://127.0.0.1:{(port := free_port())}/metrics"
        super().__init__(start_replica("--metrics-listen", f"127.0.0.1:{port}", *flags, **options))

    def scrape(self):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url) as page:
            return page.read().decode()

    def value(self, name, **labels):
        return sum(
            sample.value
            for family in text_string_to_metric_families(self.scrape())
            for sample in family.samples
            if sample.name == f"dicehall_{name}" and labels.items() <= sample.labels.items()
        )


@pytest.fixture
def api(start_replica):
    return Metered(start_replica)


def test_calls_games_and_clocks_are_counted_and_no_label_is_the_callers(api):
    api.act(api.create(TRIC_TRAC, game_id="a-callers-text"), RESIGN, seat=0)
    api.ending(api.create(settings=clock(0.1, on_timeout=v1.ON_TIMEOUT_FORFEIT)))
    with refused("GAME_NOT_FOUND"):
        api.call("GetGame", game_id="another-callers-text")
    assert api.value("calls_total", method="CreateGame", reason="OK") == 2
    assert api.value("calls_total", method="GetGame", reason="GAME_NOT_FOUND") == 1
    assert api.value("call_seconds_count", method="Act") == 1
    assert api.value("games_started_total") == 2
    assert api.value("timeouts_total") == 1
    assert api.value("games_ended_total", game="tric_trac", reason="RESIGNED") == 1
    assert api.value("games_ended_total", game="ludo", reason="NO_SHOW") == 1
    assert api.value("due_lateness_seconds_count") == 1
    assert api.value("redis_seconds_count") >= 6
    assert "callers-text" not in api.scrape()
    assert "_created" not in api.scrape()


async def test_calls_inside_multiplex_count_as_themselves(api):
    async with AsyncClient(api.replica.address, multiplex=True) as client:
        await client.create_ludo(2)
        with pytest.raises(GameNotFound):
            await client.get_game("missing")
        assert api.value("open_streams", method="Multiplex") == 1
    assert api.value("calls_total", method="CreateGame", reason="OK") == 1
    assert api.value("calls_total", method="GetGame", reason="GAME_NOT_FOUND") == 1


def test_lost_races_are_counted(api):
    game = api.create(ludo(born_on=[1]), settings=CALLER)
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda _: api.act(game, roll(6)), range(200)))
    assert api.value("write_conflicts_total") > 0


def test_an_outage_shows(start_redis, start_replica):
    redis = start_redis()
    api = Metered(start_replica, redis=redis)
    assert api.value("redis_up") == 1
    redis.kill()
    wait_until(lambda: api.value("redis_up") == 0)


def test_the_oldest_due_work_shows_while_it_cannot_run_and_its_lateness_after(
    start_redis, start_replica
):
    redis = start_redis()
    api = Metered(start_replica, redis=redis)
    assert api.value("oldest_due_seconds") == 0
    game = api.create(seats=[BOT, {}], settings={"bot_delay": seconds(1)}, rules=TRIC_TRAC)
    with redis.client() as client:
        client.config_set("maxmemory", 1)
        wait_until(lambda: api.value("oldest_due_seconds") > 3)  # Longer than a lease.
        client.config_set("maxmemory", 0)
    wait_until(lambda: api.get(game).state.turn_seat == 1)
    wait_until(lambda: api.value("oldest_due_seconds") == 0)
    assert api.value("due_lateness_seconds_count") == 2  # Its roll, and its moves.
    assert api.value("due_lateness_seconds_sum") > 3


def test_the_games_in_play_are_not_added_up_over_workers(start_replica):
    api = Metered(start_replica, "--workers", 2)
    for settings in {}, {}, {"wait": {"timeout": seconds(600)}}:
        api.create(settings=settings)
    wait_until(lambda: [api.value("games", status=s) for s in ("active", "waiting")] == [2, 1])


def test_workers_add_up_and_a_dead_one_keeps_its_counts_but_not_its_streams(start_replica):
    api = Metered(start_replica, "--workers", 2)
    request = v1.WatchGameRequest(game_id=api.create().id)
    options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
    channels = [grpc.insecure_channel(api.replica.address, options) for _ in range(24)]
    watches = [GameServiceStub(channel).WatchGame(request) for channel in channels]
    for channel, watch in zip(channels, watches, strict=True):
        next(watch)
        GameServiceStub(channel).GetGame(v1.GetGameRequest(game_id=request.game_id))
    assert api.value("open_streams", method="WatchGame") == 24
    children = psutil.Process(api.replica.pid).children()
    next(each for each in children if "spawn_main" in " ".join(each.cmdline())).kill()
    wait_until(lambda: 0 < api.value("open_streams") == sum(w.is_active() for w in watches) < 24)
    assert api.value("calls_total", method="GetGame") == 24
    for channel in channels:
        channel.close()
    wait_until(lambda: api.value("open_streams") == 0)


def test_the_manual_and_the_alerts_name_the_metrics_that_there_are(api):
    served = set(re.findall(r"^# TYPE (dicehall_\w+)(?<!_created) ", api.scrape(), re.MULTILINE))
    served.add(lag.METRIC)
    manual = (CHECKOUT / "docs/observing.md").read_text()
    assert set(re.findall(r"`(dicehall_\w+)`", manual)) == served
    alerts = (CHECKOUT / "deploy/alerts.yaml").read_text()
    assert {name.removesuffix("_bucket") for name in re.findall(r"dicehall_\w+", alerts)} <= served
