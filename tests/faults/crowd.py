"""The users of a run: how they connect, and how they persist through an outage."""

import asyncio
import itertools
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager

from google.protobuf.json_format import MessageToDict

import dicehall
from dicehall import v1
from tests.faults.http_transport import http_client
from tests.faults.socket_transport import socket_client
from tests.harness.socket_stub import FORMS

PATIENCE_S = 45  # No fault lasts this long.
_LONG_WAIT_S = 5

_OUTAGES = (
    dicehall.Overloaded,
    dicehall.ShuttingDown,
    dicehall.StoreFull,
    dicehall.StoreUnavailable,
    dicehall.Unreachable,
)


def connect(servers, options):
    """Every gRPC client of a run is made here."""
    return dicehall.AsyncClient(_address_of(servers), **options)


def _address_of(servers):
    return "ipv4:" + ",".join(each.address for each in servers)


class Crowd:
    def __init__(self, stage, client_options, think_s):
        self._think_s = think_s
        self._clients = {
            (relayed, multiplex): connect(servers, client_options | {"multiplex": multiplex})
            for relayed, servers in ((False, stage.replicas), (True, stage.relays))
            for multiplex in (False, True)
        }
        # The previous release can read neither a game that ended as NO_SHOW, nor the feed past it.
        self.newest_client = connect(stage.relays[-1:], client_options) if stage.is_mixed else None
        routes = [stage.relays[-1:]] if stage.is_mixed else [stage.replicas, stage.relays[::-1]]
        self._routes, self._options = itertools.cycle(routes), client_options
        with_http = [replica for replica in stage.replicas if replica.url]
        self.http_client = http_client(with_http, client_options)
        self.leaving = False
        self.actions = 0  # Heard of so far.
        self.histories = []
        self.results = defaultdict(list)  # The feed's, by game id.
        self.notices = defaultdict(list)  # The same for those of every kind, as JSON.
        self.errors = Counter()  # Those that outlasted the client's own retries.
        self.tally = Counter()
        self._calls = stage.calls
        self._waits = {}  # When each began, oldest first.
        addresses = [relay.address for relay in stage.socket_relays if relay]
        self.socket_clients = [  # They start on different replicas.
            socket_client(_address_of(stage.replicas), order, form, self.tally, client_options)
            for form, order in zip(FORMS, (addresses, addresses[::-1]), strict=True)
        ]

    def client(self, *, relayed=False, multiplex=False):
        return self._clients[relayed, multiplex]

    async def aclose(self):
        clients = *self._clients.values(), *self.socket_clients, self.newest_client
        for client in filter(None, clients):
            await client.close()

    async def call(self, method, token=None, **fields):
        """Makes one call from a new client. Those that follow each other prefer other replicas."""
        request = getattr(v1, f"{method}Request")(**fields)
        async with connect(next(self._routes), self._options | {"token": token}) as client:
            return await self.insist(client._call, method, request)

    @asynccontextmanager
    async def waiting(self, complaint, errors=None):
        try:
            async with asyncio.timeout(PATIENCE_S) as wait:
                self._waits[wait] = time.monotonic()
                yield
        except TimeoutError:
            raise TimeoutError(f"{complaint} in {PATIENCE_S} s", errors) from None
        finally:
            del self._waits[wait]

    def is_served(self):
        """Whether nobody has waited long."""
        now = time.monotonic()
        return now - next(iter(self._waits.values()), now) < _LONG_WAIT_S

    async def think(self):
        """Holds back while anyone waits long, who on a busy machine might never get through."""
        await asyncio.sleep(self._think_s)
        while not self.is_served():  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def insist(self, call, *args, **fields):
        """Repeats a call until it has an answer, also when a fault cancels it."""
        errors = Counter()
        async with self.waiting(f"{call.__name__} had no answer", errors):
            while True:
                try:
                    async with asyncio.timeout(None) as attempt:
                        self._calls.add(attempt)
                        try:
                            return await call(*args, **fields)
                        finally:
                            self._calls.remove(attempt)
                except TimeoutError:
                    self.tally["cancelled calls"] += 1
                except _OUTAGES as error:
                    errors[str(error)] += 1
                    await self._put_up_with(error)

    async def follow(self, open_stream, hear):
        """Only the opening of a stream is repeated here. Resuming one is the client's job."""
        begun = False
        while True:
            try:
                async for message in open_stream():
                    begun = True
                    hear(message)
                return
            except _OUTAGES as error:
                if begun:
                    raise
                await self._put_up_with(error)

    async def consume_feed(self):
        def hear(batch):
            for notice in batch.notices:
                self.notices[notice.game_id].append(MessageToDict(notice))
                if notice.HasField("result"):
                    self.results[notice.game_id].append(notice)

        await self.follow((self.newest_client or self.client(relayed=True)).feed, hear)

    async def _put_up_with(self, error):
        self.errors[type(error).__name__] += 1
        await asyncio.sleep(0.1)
