"""Expert bots and `SuggestActions`, which share a process beside the service."""

import asyncio
from contextlib import contextmanager, suppress
from threading import Event, Thread

import grpc
import psutil
import pytest

from dicehall import v1
from dicehall_bots import Level
from dicehall_rules.trictrac import Rules, set_up
from dicehall_server.engine.search import SearchPool
from dicehall_server.telemetry.observer import Meter
from tests.harness import wait_until
from tests.server.api import (
    CALLER,
    RESIGN,
    TRIC_TRAC,
    Api,
    clock,
    ludo,
    ludo_start,
    reason_of,
    refused,
    roll,
    seconds,
)
from tests.server.observing.test_metrics import Metered

EXPERT = {"bot": v1.BOT_LEVEL_EXPERT}
AT_ONCE = {"bot_delay": seconds(0)}


def suggest(api, game, **fields):
    return api.call("SuggestActions", game_id=game.id, **fields)


def searchers(api):
    children = psutil.Process(api.replica.pid).children()
    return [child for child in children if "engine.search" in " ".join(child.cmdline())]


@contextmanager
def frozen_searches(api):
    """Freezes the search process, and each one that replaces it."""

    def freeze():
        with suppress(psutil.Error):
            for searcher in searchers(api):
                searcher.suspend()

    def keep_frozen():
        while not over.wait(0.01):
            freeze()

    over, freezer = Event(), Thread(target=keep_frozen)
    freeze()
    freezer.start()
    try:
        yield
    finally:
        over.set()
        freezer.join()
        with suppress(psutil.Error):
            for searcher in searchers(api):
                searcher.resume()


@pytest.mark.parametrize("rules", [ludo(dice_count=3, safe_squares=True), TRIC_TRAC])
def test_experts_finish_a_game(api, rules):
    game = api.ending(api.create(rules, seats=[EXPERT, EXPERT], settings=AT_ONCE))
    assert game.state.outcome.reason == v1.END_REASON_WON
    assert {event.cause for event in api.events(game)} == {v1.CAUSE_BOT}


def test_every_suggestion_plays_the_whole_roll_and_asking_changes_nothing(api):
    game = api.act(api.create(TRIC_TRAC, settings=CALLER), roll(1, 2)).game
    reply = suggest(api, game)
    assert reply.version == 1
    assert api.get(game) == game
    chances = [each.win_probability for each in reply.suggestions]
    assert len(chances) > 1
    assert chances == sorted(chances, reverse=True)
    for each in reply.suggestions:
        assert api.act(game, *each.actions, validate_only=True).game.state.turn_seat == 1


@pytest.mark.parametrize("level", v1.BotLevel.values())
def test_each_level_gives_the_roll_and_then_the_win(api, level):
    start = ludo_start(56, 56, 52, 55, -1, -1, -1, -1)
    game = api.create(ludo(dice_count=3), settings=CALLER, start=start)
    (first,) = suggest(api, game, level=level).suggestions
    assert list(first.actions) == [v1.Action(roll={})]
    strongest = level in (v1.BOT_LEVEL_UNSPECIFIED, v1.BOT_LEVEL_EXPERT)
    assert first.HasField("win_probability") == strongest

    api.act(game, roll(2, 1, 4))
    best = suggest(api, game, level=level).suggestions[0]
    assert best.win_probability == strongest
    assert api.act(game, *best.actions).game.state.outcome.reason == v1.END_REASON_WON


def test_asking_again_gives_the_same_advice(api):
    game = api.act(api.create(TRIC_TRAC, settings=CALLER), roll(1, 2)).game
    first, *later = (suggest(api, game, level=v1.BOT_LEVEL_RANDOM) for _ in range(4))
    assert later == [first] * 3


def test_refusals(api):
    game = api.create()
    with refused("INVALID_REQUEST", "level"):
        suggest(api, game, level=9)
    with refused("GAME_NOT_FOUND"):
        suggest(api, v1.Game(id="nowhere"))
    api.act(game, RESIGN, seat=0)
    with refused("GAME_OVER"):
        suggest(api, game)


def test_the_search_starts_when_needed_is_replaced_and_dies_with_the_service(start_replica):
    api = Api(start_replica())
    game = api.create()
    assert searchers(api) == []
    advice = suggest(api, game)
    searchers(api)[0].kill()
    assert suggest(api, game) == advice
    (second,) = searchers(api)
    psutil.Process(api.replica.pid).kill()
    wait_until(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)


def test_a_stuck_search_holds_up_no_call_clock_or_other_bot(start_replica):
    api = Api(start_replica())
    idle = api.create()
    suggest(api, idle)
    with frozen_searches(api):
        waiting = [api.create(TRIC_TRAC, seats=[EXPERT, {}], settings=AT_ONCE) for _ in range(50)]
        timed = api.create(settings=clock(0.2, on_timeout=v1.ON_TIMEOUT_FORFEIT))
        casual = api.create(seats=[{"bot": v1.BOT_LEVEL_CASUAL}] * 2, settings=AT_ONCE)
        assert api.ending(timed).state.outcome.reason == v1.END_REASON_NO_SHOW
        assert api.ending(casual).state.outcome.reason == v1.END_REASON_WON
        assert {api.get(game).state.version for game in waiting} == {1}

        cancelled = api.call("CancelGame", game_id=waiting.pop(0).id).game
        request = v1.SuggestActionsRequest(game_id=idle.id)
        asked = [api.stub.SuggestActions.future(request) for _ in range(65)]
        wait_until(lambda: any(call.done() for call in asked))
    assert [reason_of(call) for call in asked if call.code() != grpc.StatusCode.OK] == [
        "OVERLOADED"
    ]
    wait_until(lambda: all(api.get(game).state.turn_seat == 1 for game in waiting), 60)
    assert api.get(cancelled) == cancelled


def test_a_frozen_search_is_replaced_logged_and_counted(start_replica):
    api = Metered(start_replica)
    game = api.create()
    advice = suggest(api, game)
    (frozen,) = searchers(api)
    before = api.value("search_restarts_total")
    frozen.suspend()
    assert suggest(api, game) == advice
    assert not frozen.is_running()
    assert api.value("search_restarts_total") > before
    assert "the search process died or gave no answer" in api.replica.log()


async def test_bots_go_ahead_of_waiting_hints():
    pool, position, answered = SearchPool(Meter()), set_up(Rules()), []

    async def ask(name, question):
        await question
        answered.append(name)

    hints = [ask("hint", pool.hint(f"game-{n}", position, Level.CASUAL)) for n in range(3)]
    bots = [ask("bot", pool.suggest(position, Level.CASUAL)) for _ in range(2)]
    try:
        await asyncio.gather(*hints, *bots)
    finally:
        pool.close()
    assert answered == ["hint", "bot", "bot", "hint", "hint"]


def test_a_stuck_search_does_not_hold_up_a_stop(start_replica):
    api = Api(start_replica())
    game = api.create()
    suggest(api, game)
    (searcher,) = searchers(api)
    searcher.suspend()
    try:
        with pytest.raises(grpc.RpcError, match="DEADLINE_EXCEEDED"):
            api.stub.SuggestActions(v1.SuggestActionsRequest(game_id=game.id), timeout=1)
        assert api.replica.stop() == 0
        assert not searcher.is_running()
    finally:
        if searcher.is_running():
            searcher.kill()
