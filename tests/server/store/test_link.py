import asyncio
import random

import pytest

from dicehall_server.storage.redis import url
from dicehall_server.storage.redis.link import Link


@pytest.fixture
def redis(start_redis):
    return start_redis()


@pytest.fixture
async def link(redis):
    read = url.read(redis.url)
    link = Link(read.connection(read.addresses[0]))
    await link.send(("PING",))
    yield link
    await link.close()


async def echo(link, number):
    return int(await link.send(("ECHO", number)))


async def test_the_commands_of_one_turn_of_the_loop_share_a_round_trip(redis, link):
    client = redis.client()
    before = client.info("stats")["total_reads_processed"]
    assert await asyncio.gather(*(echo(link, n) for n in range(100))) == list(range(100))
    assert client.info("stats")["total_reads_processed"] - before == 2  # The other is the INFO.


async def test_a_cancelled_call_never_shifts_its_reply_onto_another(redis, link):
    chance = random.Random(1)
    redis.pause()
    calls = {}
    for number in range(600):  # Some are cancelled unsent, some in the queue and some on the wire.
        calls[number] = asyncio.create_task(echo(link, number))
        if chance.random() < 0.3:
            calls.pop(chance.choice(list(calls))).cancel()
        await asyncio.sleep(0)
    redis.resume()
    assert await asyncio.gather(*calls.values()) == list(calls)
    assert await echo(link, -1) == -1
