"""The way in for every call: it is identified, counted against the limits, allowed and handled."""

import hashlib
import hmac
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError, Message

from dicehall import v1
from dicehall.v1 import game_service_pb2
from dicehall_server.config import Credentials
from dicehall_server.convert.updates import Response
from dicehall_server.domain import tokens
from dicehall_server.domain.limits import MAX_MESSAGE_BYTES, MAX_PUBLIC_REQUEST_BYTES
from dicehall_server.domain.tokens import BACK_END, READER, STRANGER, Caller, Role
from dicehall_server.engine.limiter import Limiter
from dicehall_server.engine.services import Services
from dicehall_server.engine.stream import Stream
from dicehall_server.errors import Reason, Refusal, invalid
from dicehall_server.handlers import lifecycle, play, read, table
from dicehall_server.handlers.analyze_game import analyze_game
from dicehall_server.handlers.describe_board import describe_board
from dicehall_server.handlers.erase_player import erase_player
from dicehall_server.handlers.feed import list_notices, watch_feed
from dicehall_server.handlers.overview import get_overview, list_outages
from dicehall_server.handlers.watch_game import watch_game
from dicehall_server.handlers.webhooks import get_webhook_status, retry_webhooks
from dicehall_server.telemetry.observer import Call, Metadata
from dicehall_server.transport.request_reader import Receive, RequestReader
from dicehall_server.transport.token_checks import TokenChecks

SERVICE = game_service_pb2.DESCRIPTOR.services_by_name["GameService"]

SMALL_REQUEST_BYTES = 2**14  # The limits on calls and streams bound the memory of these.
_LARGE_REQUESTS_BYTES = 2**26

_ANYONE = tuple(Role)
_PLAYERS = Role.BACK_END, Role.SEAT
_SEATS = (Role.SEAT,)
_INVITED = Role.BACK_END, Role.GUEST
_KEYS = Role.BACK_END, Role.READER
_BACK_END = (Role.BACK_END,)


class Route(NamedTuple):
    roles: tuple[Role, ...]
    # It takes the services, the caller and the request, and returns the response. That of a
    # streaming call takes a `Stream` too.
    handler: Callable[..., Awaitable[Any]] | None
    is_public: bool = False  # Its credentials, if it has any, are not even read.


# A new call is an `rpc` in game_service.proto, a function in `handlers`, and a row here. Its
# request is named after it, as in `ActRequest`, and needs a `game_id` if a token may make it. A
# call without a row is refused to everyone.
ROUTES = {
    "GetGame": Route(_ANYONE, read.get_game),
    "WatchGame": Route(_ANYONE, watch_game),
    "ListEvents": Route(_ANYONE, read.list_events),
    "ExportGame": Route(_ANYONE, read.export_game),
    "AnalyzeGame": Route(_ANYONE, analyze_game),
    "Multiplex": Route(_ANYONE, None),  # Each call that it carries has its own row.
    "DescribeBoard": Route(_ANYONE, describe_board, is_public=True),
    "Act": Route(_PLAYERS, play.act),
    "JoinGame": Route(_INVITED, table.join_game),
    "StartGame": Route(_PLAYERS, table.start_game),
    "Rematch": Route(_SEATS, table.play_again),
    "SendSignal": Route(_SEATS, table.send_signal),
    "GetOverview": Route(_KEYS, get_overview),
    "ListOutages": Route(_KEYS, list_outages),
    "ListGames": Route(_KEYS, read.list_games),
    "WatchFeed": Route(_KEYS, watch_feed),
    "ListNotices": Route(_KEYS, list_notices),
    "GetWebhookStatus": Route(_KEYS, get_webhook_status),
    "RetryWebhooks": Route(_BACK_END, retry_webhooks),
    "CreateGame": Route(_BACK_END, lifecycle.create_game),
    "ImportGame": Route(_BACK_END, lifecycle.import_game),
    "GetTokens": Route(_BACK_END, read.get_tokens),
    "UpdateSeat": Route(_BACK_END, play.update_seat),
    "CancelGame": Route(_BACK_END, play.cancel_game),
    "DeleteGame": Route(_BACK_END, lifecycle.delete_game),
    "SuggestActions": Route(_BACK_END, play.suggest_actions),
    "ErasePlayer": Route(_BACK_END, erase_player),
}


def _admit_nobody(_: tokens.Token | None) -> None:
    """The connection stays a stranger's, and is among the first to be closed."""


class Dispatcher:
    """A port hands over each call with its connection and a way to read its request.

    The request is read only after the credentials have passed.
    """

    def __init__(self, services: Services, credentials: Credentials) -> None:
        self.services = services
        self._needs_credentials = bool(credentials.api_keys)
        self._keys = [(_digest(key), BACK_END) for key in credentials.api_keys]
        self._keys += [(_digest(key), READER) for key in credentials.read_keys]
        self._tokens = TokenChecks(services)
        self._reader_for_keys = RequestReader(at_once=256)
        self._reader_for_others = RequestReader(at_once=16)
        self._large_requests = Limiter("bytes of large requests", _LARGE_REQUESTS_BYTES)

    @property
    def has_calls_in_flight(self) -> bool:
        return bool(self.services.calls.count or self._tokens.queue.running)

    async def serve(
        self,
        call: Call,
        connection: Hashable,
        receive: Receive,
        stream: Stream | None = None,
        *,
        is_small: bool = False,
        admit: Callable[[tokens.Token | None], None] = _admit_nobody,
    ) -> None:
        """Sets `call.response`, or gives a stream's responses to `stream`.

        A request that is known to be small is read without a turn. `admit` is called once such a
        request has arrived, or once any other has its turn.
        """
        caller, most = self.identify(call.metadata, call.method), MAX_MESSAGE_BYTES
        if caller is STRANGER:
            admit, most = _admit_nobody, MAX_PUBLIC_REQUEST_BYTES
        await self._tokens.check(caller, connection)
        if is_small:
            raw = await receive()
            admit(caller.token)
        else:
            raw = await self._read_in_turn(caller, connection, receive, admit)
        if raw is None:
            raise invalid("request", "is missing")
        call.request, size = parse_request(call.method, raw, most), len(raw)
        del raw
        is_large = size > SMALL_REQUEST_BYTES
        if is_large:
            self._large_requests.take(caller.token, size)
        try:
            if stream:
                await self.stream(caller, call.method, call.request, stream)
            else:
                call.response = await self.unary(caller, call.method, call.request)
        finally:
            if is_large:
                self._large_requests.release(caller.token, size)

    def identify(self, metadata: Metadata, method: str) -> Caller:
        if method in ROUTES and ROUTES[method].is_public:
            return STRANGER
        return self.identify_by(_bearer(metadata))

    def identify_by(self, credential: str | None) -> Caller:
        """A token is taken at its word here, and is verified when its game is loaded."""
        if credential is None:
            if self._needs_credentials:
                raise _bad_credentials("send an API key or a token, as 'authorization: Bearer …'")
            return BACK_END
        digest = _digest(credential)
        for known, caller in self._keys:
            if hmac.compare_digest(digest, known):
                return caller
        token = tokens.parse(credential)
        if token is None:
            raise _bad_credentials("that is neither an API key of this service nor a token")
        return Caller(token.role, token)

    async def unary(self, caller: Caller, method: str, request: Message) -> Response:
        services = self.services
        services.calls.take(caller.token)
        try:
            handler = allow(caller, method, request)
            response: Response = await handler(services, caller, request)
            return response
        except Refusal as refusal:
            await self._review_token(caller, refusal)
            raise
        finally:
            services.calls.release(caller.token)

    async def stream(
        self, caller: Caller, method: str, request: Message, stream: Stream, *, counts: bool = True
    ) -> None:
        """Without `counts`, it has the place of the `Multiplex` stream that carries it."""
        services = self.services
        if counts:
            services.streams.take(caller.token)
        try:
            handler = allow(caller, method, request)
            await handler(services, caller, request, stream)
        except Refusal as refusal:
            await self._review_token(caller, refusal)
            raise
        finally:
            if counts:
                services.streams.release(caller.token)

    async def multiplex(
        self, caller: Caller, connection: Hashable, carry_calls: Callable[[], Awaitable[None]]
    ) -> None:
        services = self.services
        await self._tokens.check(caller, connection)
        services.streams.take(caller.token)
        try:
            allow(caller, "Multiplex", None)
            if caller.token:
                await self._verify(caller, caller.token)
            await carry_calls()
        finally:
            services.streams.release(caller.token)

    async def _read_in_turn(
        self,
        caller: Caller,
        connection: Hashable,
        receive: Receive,
        admit: Callable[[tokens.Token | None], None],
    ) -> bytes | None:
        def begin() -> Awaitable[bytes | None]:
            admit(caller.token)
            return receive()

        has_key = self._needs_credentials and caller.has_key
        reader = self._reader_for_keys if has_key else self._reader_for_others
        return await reader.read(caller.token or connection, begin)

    async def _review_token(self, caller: Caller, refusal: Refusal) -> None:
        """A token that was let in may have been replaced since, which outranks other refusals."""
        if caller.token is None:
            return
        if refusal.reason is Reason.BAD_CREDENTIALS:
            self._tokens.forget(caller.token)
        elif refusal.reason in (Reason.NOT_ALLOWED, Reason.INVALID_REQUEST):
            await self._verify(caller, caller.token)

    async def _verify(self, caller: Caller, token: tokens.Token) -> None:
        try:
            await self.services.load(caller, token.game_id)
        except Refusal:
            self._tokens.forget(token)
            raise


def allow(caller: Caller, method: str, request: Any) -> Any:
    """Returns the call's handler, if this caller may make this request."""
    route = ROUTES.get(method)
    if route is None or caller.role not in route.roles:
        raise _not_allowed(f"these credentials do not allow {method}")
    if caller.token is None or request is None:
        return route.handler
    if request.game_id != caller.token.game_id:
        raise _not_allowed("this token is for another game")
    if isinstance(request, v1.ActRequest):
        if request.HasField("seat") and request.seat != caller.seat:
            raise caller.not_your_seat()
        if any(action.roll.dice for action in request.actions):
            raise _not_allowed("only an API key may supply dice")
    elif isinstance(request, v1.JoinGameRequest) and request.player_id:
        raise _not_allowed("only an API key may give a player_id")
    return route.handler


def parse_request(method: str, raw: bytes, most: int = MAX_MESSAGE_BYTES) -> Any:
    if len(raw) > most:
        raise invalid("request", f"has {len(raw)} bytes, and may have {most}")
    try:
        request: Message = getattr(v1, f"{method}Request").FromString(raw)
    except DecodeError:
        raise invalid("request", f"is not a {method}Request, or its text is not UTF-8") from None
    return request


def _bearer(metadata: Metadata) -> str | None:
    for key, value in metadata:
        if key == "authorization":
            scheme, _, credential = str(value).partition(" ")
            return credential.strip() if scheme.lower() == "bearer" else ""
    return None


def _digest(credential: str) -> bytes:
    return hashlib.sha256(credential.encode(errors="replace")).digest()


def _bad_credentials(message: str) -> Refusal:
    return Refusal(Reason.BAD_CREDENTIALS, message)


def _not_allowed(message: str) -> Refusal:
    return Refusal(Reason.NOT_ALLOWED, message)
