"""The two clients: the same calls, over a blocking transport or an asyncio one."""

import functools
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from datetime import timedelta
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self, TypeVar, cast

from dicehall._blocking import iterate, run
from dicehall._calls import Calls
from dicehall._game import AsyncGame, Game
from dicehall._multiplex import MultiplexTransport
from dicehall._tls import Tls
from dicehall._tokens import seat_of
from dicehall._transport import AsyncTransport, BlockingTransport

if TYPE_CHECKING:
    from dicehall.v1.game_service_pb2_grpc import GameServiceAsyncStub, GameServiceStub

P = ParamSpec("P")
T = TypeVar("T")

_ADDRESS = "localhost:50051"


def _blocking(
    call: Callable[Concatenate[Calls[Game], P], Awaitable[T]],
) -> Callable[Concatenate["Client", P], T]:
    @functools.wraps(call)
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return run(call(self._calls, *args, **kwargs))

    return method


def _iterating(
    call: Callable[Concatenate[Calls[Game], P], AsyncGenerator[T, None]],
) -> Callable[Concatenate["Client", P], Generator[T, None, None]]:
    @functools.wraps(call)
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Generator[T, None, None]:
        return iterate(call(self._calls, *args, **kwargs))

    return method


class Client:
    """A blocking client, which threads may share. `timeout` covers a call with its retries."""

    def __init__(
        self,
        address: str = _ADDRESS,
        *,
        token: str | None = None,
        tls: Tls | None = None,
        timeout: float | timedelta = 10.0,
    ) -> None:
        self._transport = BlockingTransport(address, token, tls)
        self._calls = Calls(self._transport, Game, timeout, seat_of(token))

    create_ludo = _blocking(Calls[Game].create_ludo)
    create_trictrac = _blocking(Calls[Game].create_trictrac)
    create_game = _blocking(Calls[Game].create_game)
    describe_board = _blocking(Calls[Game].describe_board)
    get_game = _blocking(Calls[Game].get_game)
    act = _blocking(Calls[Game].act)
    watch = _iterating(Calls[Game].watch)
    events = _iterating(Calls[Game].events)
    suggest_actions = _blocking(Calls[Game].suggest_actions)
    analyze_game = _iterating(Calls[Game].analyze_game)
    get_tokens = _blocking(Calls[Game].get_tokens)
    update_seat = _blocking(Calls[Game].update_seat)
    join_game = _blocking(Calls[Game].join_game)
    start_game = _blocking(Calls[Game].start_game)
    rematch = _blocking(Calls[Game].rematch)
    send_signal = _blocking(Calls[Game].send_signal)
    cancel_game = _blocking(Calls[Game].cancel_game)
    delete_game = _blocking(Calls[Game].delete_game)
    erase_player = _blocking(Calls[Game].erase_player)
    list_games = _iterating(Calls[Game].list_games)
    get_overview = _blocking(Calls[Game].get_overview)
    list_outages = _blocking(Calls[Game].list_outages)
    export_game = _blocking(Calls[Game].export_game)
    import_game = _blocking(Calls[Game].import_game)
    feed = _iterating(Calls[Game].feed)
    list_notices = _iterating(Calls[Game].list_notices)
    get_webhook_status = _blocking(Calls[Game].get_webhook_status)
    retry_webhooks = _blocking(Calls[Game].retry_webhooks)
    health = _blocking(Calls[Game].health)

    @property
    def stub(self) -> "GameServiceStub":
        """The generated stub on this client's channel. It adds no token and never retries."""
        return cast("GameServiceStub", self._transport.stub)

    def close(self) -> None:
        """Drop the connections. Calls and watches still open raise `DicehallError`."""
        run(self._transport.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Client({self._transport.address!r})"


class AsyncClient(Calls[AsyncGame]):
    """A `Client` for asyncio. It belongs to the event loop that uses it, until that closes.

    With `multiplex`, creating, reading, acting and watching share one stream, which costs the
    service far less when many games are in play. Nothing else changes for the caller.
    """

    def __init__(
        self,
        address: str = _ADDRESS,
        *,
        token: str | None = None,
        tls: Tls | None = None,
        timeout: float | timedelta = 10.0,
        multiplex: bool = False,
    ) -> None:
        transport = (MultiplexTransport if multiplex else AsyncTransport)(address, token, tls)
        super().__init__(transport, AsyncGame, timeout, seat_of(token))

    @property
    def stub(self) -> "GameServiceAsyncStub":
        """See `Client.stub`."""
        return cast("GameServiceAsyncStub", self._transport.stub)

    async def close(self) -> None:
        """See `Client.close`."""
        await self._transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"AsyncClient({self._transport.address!r})"
