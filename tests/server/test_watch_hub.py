"""The fan-out of wake-ups to watchers, with no Redis and no gRPC."""

import asyncio

import pytest

from dicehall_server.engine import watch_hub
from dicehall_server.engine.watch_hub import WatchHub, WatchHubs
from dicehall_server.errors import Reason, Refusal


class Subscriber:
    def __init__(self):
        self.channels = {}

    def listen(self, channel, wake):
        assert channel not in self.channels
        self.channels[channel] = wake

    def forget(self, channel):
        del self.channels[channel]


class Store:
    """Each read returns how many reads there have been."""

    def __init__(self):
        self.reads = 0
        self.answering = asyncio.Event()
        self.answering.set()

    async def read(self):
        self.reads += 1
        number = self.reads
        await self.answering.wait()
        return number


@pytest.fixture
def subscriber():
    return Subscriber()


@pytest.fixture
async def hubs(subscriber):
    return WatchHubs(subscriber)


@pytest.fixture
async def hub(hubs):
    with hubs.join("game", WatchHub) as hub:
        yield hub


@pytest.fixture
async def store():
    return Store()


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


async def test_watchers_of_a_channel_share_a_subscription_until_the_last_leaves(hubs, subscriber):
    with hubs.join("game", WatchHub) as first:
        with hubs.join("game", WatchHub) as second, hubs.join("other", WatchHub) as other:
            assert first is second is not other
            assert subscriber.channels.keys() == {"game", "other"}
        assert subscriber.channels.keys() == {"game"}
    assert subscriber.channels == {}


async def test_a_group_reads_once_and_only_after_a_wake_up(hub, store, subscriber):
    watchers = [hub.next_update(hub.wakeups, "same", store.read) for _ in range(100)]
    await settle()
    assert store.reads == 0
    subscriber.channels["game"](b"")
    assert set(await asyncio.gather(*watchers)) == {(hub.wakeups, 1)}


async def test_groups_that_need_different_things_read_apart(hub, store):
    watchers = [hub.next_update(hub.wakeups, key, store.read) for key in "aab"]
    hub.wake()
    assert [update for _, update in await asyncio.gather(*watchers)] == [1, 1, 2]


async def test_a_slow_watcher_makes_up_for_any_number_of_wake_ups_with_one_read(hub, store):
    seen = hub.wakeups
    for _ in range(1000):
        hub.wake()
    assert await hub.next_update(seen, "slow", store.read) == (seen + 1000, 1)


async def test_a_wake_up_during_a_read_is_not_counted_as_seen(hub, store):
    store.answering.clear()
    watcher = hub.next_update(hub.wakeups, "group", store.read)
    hub.wake()
    await settle()
    hub.wake()
    store.answering.set()
    seen, _ = await watcher
    assert await hub.next_update(seen, "group", store.read) == (seen + 1, 2)


async def test_a_commit_of_this_process_spares_the_read(hub, hubs, store):
    fits = hub.next_update(hub.wakeups, "fits", store.read, lambda change: f"from {change}")
    behind = hub.next_update(hub.wakeups, "behind", store.read, lambda change: None)
    hubs.wake("game", "the commit")
    assert (await fits)[1] == "from the commit"
    assert (await behind)[1] == store.reads == 1


async def test_a_commit_does_not_overtake_an_earlier_wake_up(hub, store):
    watcher = hub.next_update(hub.wakeups, "group", store.read, lambda change: "stale")
    hub.wake()
    hub.wake("the commit")
    assert (await watcher)[1] == 1


async def test_a_watcher_that_leaves_does_not_disturb_its_group(hub, store):
    leaving, staying = (hub.next_update(hub.wakeups, "group", store.read) for _ in range(2))
    leaving.cancel()
    hub.wake()
    assert (await staying)[1] == 1


async def test_a_failed_read_reaches_every_watcher_of_the_group(hub):
    async def fail():
        raise OSError("no store")

    watchers = [hub.next_update(hub.wakeups, "group", fail) for _ in range(2)]
    hub.wake()
    errors = await asyncio.gather(*watchers, return_exceptions=True)
    assert list(map(str, errors)) == ["no store"] * 2


async def test_watchers_read_again_if_no_wake_up_arrives(hubs, store, monkeypatch):
    monkeypatch.setattr(watch_hub, "_RECHECK_S", (0.01, 0.01))
    with hubs.join("quiet", WatchHub) as hub:
        assert (await hub.next_update(hub.wakeups, "group", store.read))[1] == 1


async def test_closing_ends_the_waiting_watchers_and_lets_no_more_in(hub, hubs, store):
    watcher = hub.next_update(hub.wakeups, "group", store.read)
    hubs.close()
    for ended in (watcher, hubs.raise_when_closed()):
        with pytest.raises(Refusal) as raised:
            await ended
        assert raised.value.reason is Reason.SHUTTING_DOWN
    with pytest.raises(Refusal), hubs.join("late", WatchHub):
        pass
    assert store.reads == 0
