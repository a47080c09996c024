"""`AnalyzeGame`."""

import asyncio
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import mean

import pytest

import dicehall
from dicehall import v1
from dicehall_server.engine.search import SearchPool
from dicehall_server.telemetry.observer import Meter
from tests.faults import rules as referee
from tests.harness import wait_until
from tests.harness.relay import Relay
from tests.harness.tables import ludo_after_a_round
from tests.server.api import Api, ludo_start, refused

# Red can kill Green's last runner with a 3, or move a token that gains nothing by it.
KILL, DAWDLE = dicehall.ludo_move(0), dicehall.ludo_move(1)


@pytest.fixture
def client(service):
    with dicehall.Client(service.address) as client:
        yield client


def analysis_of(client, game):
    first, *others = parts = list(client.analyze_game(game.id))
    assert not first.rolls
    assert not any(part.summary for part in parts[:-1])
    for part in others:
        first.MergeFrom(part)
    assert {part.total_rolls for part in parts} == {len(first.rolls)}
    assert len(first.summary) == len(game.seats)
    return first


def played_at_random(game, actions):
    rng = random.Random(1)
    while not game.finished and game.version < actions:
        game = game.act(rng.choice(game.legal_actions))
    return game.cancel()


def duel(client, **table):
    start = v1.Position(**ludo_start(30, 2, 56, 56, 46, 56, 56, 56))
    return client.create_ludo(2, start=start, **{"dice_mode": "caller"} | table)


@pytest.mark.parametrize(
    "rules",
    [
        {"ludo": {"player_count": 4, "preset": "LUDO_PRESET_QUICK", "partners": True}},
        {"ludo": {"player_count": 3, "preset": "LUDO_PRESET_POINTS", "points": {"turn_limit": 4}}},
        {"ludo": {"player_count": 2, "dice_count": 3, "born_on": [1, 6]}},
        {"tric_trac": {"opposite_doubles": True, "roll_again": True, "enter_all_first": True}},
    ],
)
def test_the_summary_adds_up_and_each_best_play_is_legal(client, rules):
    game = played_at_random(client.create_game(v1.Rules(**rules)), 60)
    analysis = analysis_of(client, game)
    rolled = [event for event in client.events(game.id) if event.action.HasField("roll")]
    assert [(r.version, r.seat) for r in analysis.rolls] == [(e.version, e.seat) for e in rolled]
    for seat, totals in enumerate(analysis.summary):
        own = [roll for roll in analysis.rolls if roll.seat == seat]
        errors = [roll.chance_after_roll - roll.chance_after_play for roll in own]
        luck = sum(roll.chance_after_roll - roll.chance_before for roll in own)
        faces = Counter(die for e in rolled if e.seat == seat for die in e.action.roll.dice)
        assert (totals.luck, totals.error) == pytest.approx((luck, sum(errors)), abs=1e-6)
        assert min(errors) >= 0
        assert totals.mistakes == sum(0.02 <= error < 0.04 for error in errors)
        assert totals.blunders == sum(error >= 0.04 for error in errors)
        assert totals.faces == [faces[face] for face in range(1, 7)]
    _, position = referee.begin(game.proto.rules)
    best = {roll.version: roll.best for roll in analysis.rolls}
    for event in client.events(game.id):
        position = ending = referee.after(position, event)
        for action in best.get(event.version, ()):
            ending = referee.after(ending, v1.GameEvent(action=action))
        assert event.version not in best or not ending.moves
    assert analysis == analysis_of(client, game)


def test_the_chance_before_a_roll_is_the_mean_of_those_after(client):
    rolls = [analysis_of(client, duel(client).roll(die).cancel()).rolls[0] for die in range(1, 7)]
    after = [roll.chance_after_roll for roll in rolls]
    assert max(after) == after[2]
    assert [roll.chance_before for roll in rolls] == pytest.approx([mean(after)] * 6, abs=1e-5)


def test_a_missed_kill_is_a_blunder_and_the_kill_is_best(client):
    good, bad = (analysis_of(client, duel(client).roll(3).act(m).cancel()) for m in (KILL, DAWDLE))
    assert (good.summary[0].error, bad.summary[0].blunders) == (0, 1)
    assert bad.rolls[0].best[0].ludo_move.killed_token_id == 4
    assert bad.summary[0].luck == good.summary[0].luck > 0.04


def test_a_win_is_certain_and_nobody_wins_after_it(client):
    start = v1.Position(**ludo_start(55, 56, 56, 56, *[5, 56, 56, 56] * 2))
    game = client.create_ludo(3, play_for_places=True, dice_mode="caller", start=start)
    game = game.roll(1).act(dicehall.ludo_move(0)).roll(2).act(dicehall.ludo_move(4)).cancel()
    won, later = analysis_of(client, game).rolls
    assert (won.chance_after_roll, won.chance_after_play) == (1, 1)
    assert (later.chance_before, later.chance_after_roll, later.chance_after_play) == (0, 0, 0)


def test_a_roll_that_was_cut_short_has_luck_and_no_error(client):
    rolled = client.export_game(duel(client).roll(3).id)  # Only its copy is on a clock.
    skipped = client.import_game(
        rolled, dice_mode="caller", turn_timeout=0.1, on_timeout="skip", max_timeouts=0
    )
    wait_until(lambda: skipped.refresh().version > 1)
    half_played = duel(client).roll(3, 1).act(DAWDLE)
    for game in (skipped.cancel(), duel(client).roll(3).resign(0), half_played.resign(1)):
        totals = analysis_of(client, game).summary[0]
        assert totals.luck > 0 == totals.error


@pytest.mark.parametrize(
    "clock", [{"max_timeouts": 0}, {"max_timeouts": 1, "replace_with": "random"}]
)
def test_what_a_clock_or_a_stand_in_plays_is_no_error(client, clock):
    game = ludo_after_a_round(
        client,
        ["ann", dicehall.bot("random")],
        {"dice_count": 2, "born_on": [2, 3, 4, 5, 6]},
        bot_delay=0,
        turn_timeout=0.1,
        **clock,
    )
    wait_until(lambda: game.refresh().version > 60)
    absent, bot = analysis_of(client, game.cancel()).summary
    assert absent.error == 0 < bot.error
    assert absent.luck


def test_an_imported_game_has_the_analysis_of_the_original(client):
    game = played_at_random(client.create_ludo(2, preset="quick"), 40)
    assert analysis_of(client, client.import_game(client.export_game(game.id))) == analysis_of(
        client, game
    )


def test_a_game_with_no_rolls_has_only_a_summary(client):
    game = client.create_trictrac().cancel()
    empty = v1.AnalyzeGameResponse(summary=[{"faces": [0] * 6}] * 2)
    assert list(client.analyze_game(game.id)) == [empty]


def test_an_active_game_or_one_that_would_take_too_long_is_refused(api, client):
    game = client.create_ludo(2, born_on=[1], dice_mode="caller")
    with refused("GAME_ACTIVE"):
        next(api.call("AnalyzeGame", game_id=game.id))
    while game.version < 1000:
        game = game.act(*[dicehall.roll(6, 6, 6, 6)] * 16)
    with refused("INVALID_REQUEST", "too long to analyze"):
        next(api.call("AnalyzeGame", game_id=game.cancel().id))


def test_it_lets_an_expert_by_and_stops_when_its_caller_leaves(start_replica):
    """Analyses take turns, so one that began earlier shows how far the other can have got."""
    replica = start_replica()
    with dicehall.Client(replica.address) as client:
        game = client.create_ludo(2, born_on=[1], dice_mode="caller")
        while game.version < 900:
            game = game.act(*[dicehall.roll(6, 6, 6, 6)] * 16)
        game.cancel()

        def under_way(token):
            stream = Api(replica).using(token).call("AnalyzeGame", game_id=game.id)
            assert [len(next(stream).rolls) for _ in range(3)] == [0, 1, 1]
            return stream

        stayer, leaver = client.get_tokens(game.id).seat_tokens
        earlier, later = under_way(stayer), under_way(leaver)
        assert client.suggest_actions(client.create_trictrac().roll().id).suggestions
        later.cancel()
        under_way(leaver).cancel()  # A token has one analysis at a time, so its first is over.
    with ThreadPoolExecutor(1) as pool:
        rest = pool.submit(list, earlier)
        replica.stop()
        with refused("SHUTTING_DOWN"):  # It had not finished.
            rest.result()


@pytest.mark.parametrize("loop_turns", range(1, 6))
async def test_a_step_stops_at_whatever_moment_it_is_cancelled(loop_turns):
    with closing(SearchPool(Meter())) as pool:
        step = asyncio.create_task(pool.judge("game", []))
        for _ in range(loop_turns):
            await asyncio.sleep(0)
        step.cancel()
        await asyncio.wait([step])
    assert step.cancelled()


def test_the_client_gives_each_roll_once_when_the_stream_breaks(service, client):
    game = played_at_random(client.create_trictrac(), 40)
    with Relay(service) as relay, dicehall.Client(relay.address) as relayed:
        relay.delay_s, parts = 0.02, []
        for part in relayed.analyze_game(game.id):
            parts.append(part)
            if len(parts) == 2:
                relay.cut()
    assert parts == list(client.analyze_game(game.id))
