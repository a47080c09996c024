"""The order in which a `FairQueue` serves its owners, and whom it refuses."""

import asyncio

import pytest

from dicehall_server.engine import fair_queue
from dicehall_server.engine.fair_queue import FairQueue
from dicehall_server.errors import Refusal


class Jobs:
    """A job's owner is the first letter of its name."""

    def __init__(self, **limits):
        self.queue = FairQueue("jobs", **limits)
        self.started, self.refused, self.tasks = [], [], {}
        self._may_end = asyncio.Event()

    async def add(self, names):
        self.tasks |= {name: asyncio.create_task(self._run(name)) for name in names.split()}
        await asyncio.sleep(0)

    async def finish(self):
        self._may_end.set()
        await asyncio.wait(self.tasks.values())
        assert (self.queue.running, self.queue.waiting) == (0, 0)
        return " ".join(self.started)

    async def _run(self, name):
        try:
            async with self.queue.turn(name[0]):
                self.started.append(name)
                await self._may_end.wait()
        except Refusal:
            self.refused.append(name)


async def test_owners_take_turns():
    jobs = Jobs(at_once=1, each=1, waiting=9)
    await jobs.add("a1 a2 a3 a4 b1 b2 c1")
    assert await jobs.finish() == "a1 b1 c1 a2 b2 a3 a4"


async def test_one_owner_leaves_places_for_the_others():
    jobs = Jobs(at_once=3, each=2, waiting=9)
    await jobs.add("a1 a2 a3 b1 c1")
    assert jobs.started == ["a1", "a2", "b1"]
    await jobs.finish()


async def test_a_full_queue_refuses_the_owner_with_the_most():
    jobs = Jobs(at_once=1, each=1, waiting=3)
    await jobs.add("a1 a2 a3 a4 a5 b1 c1 d1")
    assert await jobs.finish() == "a1 b1 c1 a2"
    assert sorted(jobs.refused) == ["a3", "a4", "a5", "d1"]


async def test_a_job_that_is_cancelled_before_or_as_its_turn_comes_gives_its_place_back():
    jobs = Jobs(at_once=1, each=1, waiting=9)
    await jobs.queue.enter("a")
    await jobs.add("b1 c1 d1")
    jobs.tasks["c1"].cancel()
    jobs.queue.leave("a")
    jobs.tasks["b1"].cancel()
    assert await jobs.finish() == "d1"


async def test_no_job_waits_for_ever(monkeypatch):
    monkeypatch.setattr(fair_queue, "_LONGEST_WAIT_S", 0.01)
    queue = FairQueue("jobs", at_once=1, each=1, waiting=9)
    await queue.enter("a")
    with pytest.raises(Refusal, match="too many jobs"):
        await queue.enter("b")
    assert queue.waiting == 0
