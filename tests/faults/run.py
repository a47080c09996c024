"""One run on one set-up: load and faults together, then the store's final word, then the check."""

import asyncio
import itertools
import random
import time
from collections import Counter
from contextlib import aclosing
from dataclasses import dataclass, field

import uvloop

import dicehall
from dicehall import v1
from tests.faults import checker
from tests.faults.crowd import PATIENCE_S, Crowd
from tests.faults.faults import FAULTS, clock_jumped
from tests.faults.history import Webhook
from tests.faults.stage import staged
from tests.faults.tables import STYLES, Table
from tests.faults.waiting import WaitingTable
from tests.harness import wait_until

_WAYS = "plain", "multiplex", "http", "socket"
_RELAYED_EVERY = 5
_READ_OUTAGES_EVERY = 8  # Faults. The previous release keeps only the latest.
_REST_S = (0.2, 0.8)
_LEAST_PROGRESS = 50  # Actions between a fault and the next in its lane, so each strikes play.
_CAUSES = {
    v1.CAUSE_PLAYER: "players",
    v1.CAUSE_FORCED: "auto_move",
    v1.CAUSE_BOT: "bots",
    v1.CAUSE_TIMEOUT: "clocks",
}


@dataclass(frozen=True)
class Plan:
    """A run goes on until each kind has struck and both counts are reached, or time is up."""

    seed: int
    faults: int = 0
    actions: int = 0
    seconds: float = 180
    tables: int = 2 * len(STYLES)
    think_s: float = 0.1  # Before each request, so that a busy machine can keep up.
    kinds: tuple = FAULTS
    # An attempt gets a third of the timeout, so at 3 s a short fault is enough to cause a retry.
    client_options: dict = field(default_factory=lambda: {"timeout": 3})


@dataclass
class Report:
    complete: bool
    struck: Counter
    errors: Counter
    figures: Counter
    histories: list
    breaches: list


def run(setup, directory, plan, env=None, run_loop=uvloop.run):
    started = time.monotonic()
    kinds = [fault for fault in plan.kinds if setup in fault.setups]
    movable_clock = any(fault.strike is clock_jumped for fault in kinds)
    with staged(setup, directory, env, movable_clock=movable_clock) as stage:
        crowd, struck, complete = run_loop(_perform(stage, plan, kinds))
    breaches = [breach for history in crowd.histories for breach in checker.check(history)]
    figures = _figures(crowd.histories)
    figures.update(crowd.tally, seconds=round(time.monotonic() - started))
    return Report(complete, struck, crowd.errors, figures, crowd.histories, breaches)


async def _perform(stage, plan, kinds):
    stage.loop = asyncio.get_running_loop()
    crowd, struck = Crowd(stage, plan.client_options, plan.think_s), Counter()
    ends_at = time.monotonic() + plan.seconds
    lanes = {fault.lane for fault in kinds}
    spacing = len(lanes) * plan.actions // max(plan.faults, len(kinds))

    def complete():
        enough = struck.total() >= plan.faults and crowd.actions >= plan.actions
        return enough and len(struck) == len(kinds)

    def surprised():
        return any(history.surprises for history in crowd.histories)

    def over():
        return complete() or surprised() or time.monotonic() > ends_at

    async def strike(lane):
        rng = random.Random(f"{plan.seed} {lane}")
        deck = [fault for fault in kinds if fault.lane == lane]
        shuffled = (fault for _ in itertools.count() for fault in rng.sample(deck, len(deck)))
        for number, fault in enumerate(shuffled):
            goal = max(number * spacing, crowd.actions + _LEAST_PROGRESS)
            # One fault after another could outlast the patience of a player who is waiting.
            await _until(lambda goal=goal: (crowd.actions >= goal and crowd.is_served()) or over())
            await asyncio.sleep(rng.uniform(*_REST_S))
            if over():
                return
            await asyncio.to_thread(fault.strike, stage, rng)
            struck[fault.name] += 1
            if struck.total() % _READ_OUTAGES_EVERY == 0:
                await asyncio.to_thread(stage.read_outages)

    async with aclosing(crowd), asyncio.TaskGroup() as tasks:
        feed = tasks.create_task(crowd.consume_feed())
        hosts = [tasks.create_task(_host(crowd, plan, number)) for number in range(plan.tables)]
        await asyncio.gather(*map(strike, lanes))
        await _until(lambda: surprised() or any(map(_went_all_the_way, crowd.histories)))
        crowd.leaving = True
        await asyncio.gather(*hosts)
        sound = [history for history in crowd.histories if not history.surprises]
        await _until(lambda: all(history.game_id in crowd.results for history in sound))
        feed.cancel()
        await _collect_webhooks(stage.receiver, crowd)
        await asyncio.to_thread(wait_until, stage.read_outages)
        for history in crowd.histories:
            history.outages, history.clock_jumps = stage.outages, stage.clock_jumps
            history.is_mixed = stage.is_mixed
            history.recorded_outages = stage.recorded_outages_of(history.game_id)
            await _read_back(crowd, history)
            if stage.is_mixed:
                _drop_new_fields(history)
    return crowd, struck, complete()


def _went_all_the_way(history):
    """From a guest's join, through play, to a rematch. Faults can keep every table from that."""
    heard = itertools.chain(*history.watches)
    return history.joins and history.rematches and any(e.action.HasField("roll") for e in heard)


async def _host(crowd, plan, number):
    """Keeps one table busy, game after game, and over each transport in turn."""
    style = STYLES[number % len(STYLES)]
    for count in itertools.count():
        lap, index = divmod(number + count, len(_WAYS))
        way = _WAYS[index]
        if crowd.newest_client and (style.is_new or (style.may_be_a_no_show and way != "socket")):
            client = crowd.newest_client
        elif way == "socket":  # Its games are in JSON and in binary by turns.
            client = crowd.socket_clients[lap % 2]
        elif way == "http":
            client = crowd.http_client
        else:
            relayed = number % _RELAYED_EVERY == 0
            client = crowd.client(relayed=relayed, multiplex=way == "multiplex")
        game_id = f"t{number}-g{count}"
        rng = random.Random(f"{plan.seed} {game_id}")
        table = (WaitingTable if style.waits else Table)(crowd, client, game_id, style, rng)
        crowd.histories.append(table.history)
        await table.play()
        await crowd.think()
        if crowd.leaving or table.history.surprises:
            return


async def _collect_webhooks(receiver, crowd):
    """It ends the pauses to save time. A killed sender's leases must run out by themselves."""
    await crowd.insist((crowd.newest_client or crowd.client()).retry_webhooks)
    await _until(lambda: crowd.results.keys() <= receiver.games_with_a_result())
    accepted = receiver.accepted_by_game()
    crowd.tally["webhooks refused"] = len(receiver.attempts) - len(receiver.accepted)
    for history in crowd.histories:
        history.notices = crowd.notices[history.game_id]
        history.webhooks = [
            Webhook(each.headers["webhook-id"], each.message["data"])
            for each in accepted[history.game_id]
        ]


async def _read_back(crowd, history):
    client = crowd.newest_client or crowd.client()

    async def read_events():
        return [event async for event in client.events(history.game_id)]

    async def list_successors():
        series = client.list_games(label=f"series={history.game.labels['series']}")
        games = [game.proto async for game in series]
        return {(game.id, game.uid) for game in games if game.previous_game_id == history.game_id}

    history.results = crowd.results.get(history.game_id, [])
    try:
        history.events = await crowd.insist(read_events)
        history.game = (await crowd.insist(client.get_game, history.game_id)).proto
        if history.game.settings.allow_rematch:
            history.successors |= await crowd.insist(list_successors)
    except dicehall.DicehallError as error:
        history.surprises.append(repr(error))


def _drop_new_fields(history):
    """The previous release tells of the same moves without `to_progress` or `was_online`."""
    replied = (reply.events for reply in history.replies)
    for event in itertools.chain(history.events, *history.watches, *replied):
        event.ClearField("was_online")
        if event.action.HasField("ludo_move"):
            event.action.ludo_move.ClearField("to_progress")


async def _until(condition):
    """Gives up quietly: whatever did not happen is for the checker to name."""
    for _ in range(PATIENCE_S * 20):
        if condition():
            return
        await asyncio.sleep(0.05)


def _figures(histories):
    figures = Counter({f"actions by {who}": 0 for who in _CAUSES.values()})
    for history in histories:
        causes = Counter(event.cause for event in history.events if event.HasField("action"))
        figures.update({f"actions by {_CAUSES[cause]}": n for cause, n in causes.items()})
        figures["games"] += 1
        figures["games played out"] += any(not e.HasField("stop") for e in history.events[-1:])
        figures["no-shows"] += any(map(checker.is_no_show, history.events[-1:]))
        figures["starts after a wait"] += any(event.HasField("start") for event in history.events)
        figures["joins"] += len(history.joins)
        figures["rematches"] += len(history.successors)
        figures["acknowledged calls"] += len(history.replies)
        figures["clocks that met an outage"] += sum(1 for _ in checker.interrupted_clocks(history))
        figures["events watched"] += sum(map(len, history.watches))
        figures["webhooks accepted"] += len(history.webhooks)
        figures["webhooks repeated"] += len(history.webhooks) - len(dict(history.webhooks))
    return figures
