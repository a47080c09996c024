"""The way in for every call: it is identified, counted against the limits, allowed and handled."""

import hashlib
import hmac
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError, Message

from dicehall import v1
from dicehall.v1 import game_service_pb2
from dicehall_server.domain import tokens
from dicehall_server.domain.limits import MAX_MESSAGE_BYTES
from dicehall_server.domain.tokens import BACK_END, Caller, Role
from dicehall_server.engine.services import Services
from dicehall_server.errors import Reason, Refusal, invalid
from dicehall_server.handlers import lifecycle, play, read
from dicehall_server.handlers.watch_feed import watch_feed
from dicehall_server.handlers.watch_game import watch_game
from dicehall_server.telemetry.observer import Metadata

SERVICE = game_service_pb2.DESCRIPTOR.services_by_name["GameService"]


class Route(NamedTuple):
    least_role: Role
    # It takes the services, the caller and the request. It returns the response or yields them.
    handler: Callable[[Services, Caller, Any], Any] | None


# A new call is an `rpc` in game_service.proto, a function in `handlers`, and a row here. Its
# request is named after it, as in `ActRequest`, and needs a `game_id` if a token may make it. A
# call without a row is refused to everyone.
ROUTES = {
    "GetGame": Route(Role.SPECTATOR, read.get_game),
    "WatchGame": Route(Role.SPECTATOR, watch_game),
    "ListEvents": Route(Role.SPECTATOR, read.list_events),
    "ExportGame": Route(Role.SPECTATOR, read.export_game),
    "Multiplex": Route(Role.SPECTATOR, None),  # Each call that it carries has its own row.
    "Act": Route(Role.SEAT, play.act),
    "CreateGame": Route(Role.BACK_END, lifecycle.create_game),
    "ImportGame": Route(Role.BACK_END, lifecycle.import_game),
    "ListGames": Route(Role.BACK_END, read.list_games),
    "WatchFeed": Route(Role.BACK_END, watch_feed),
    "GetTokens": Route(Role.BACK_END, read.get_tokens),
    "UpdateSeat": Route(Role.BACK_END, play.update_seat),
    "CancelGame": Route(Role.BACK_END, play.cancel_game),
    "DeleteGame": Route(Role.BACK_END, lifecycle.delete_game),
    "SuggestActions": Route(Role.BACK_END, play.suggest_actions),
}


class Dispatcher:
    def __init__(self, services: Services, api_keys: Iterable[str]) -> None:
        self.services = services
        self._key_digests = [_digest(key) for key in api_keys]

    def identify(self, metadata: Metadata) -> Caller:
        """A token is taken at its word here, and is verified when its game is loaded."""
        credential = _bearer(metadata)
        if credential is None:
            if self._key_digests:
                raise _bad_credentials("send an API key or a token, as 'authorization: Bearer …'")
            return BACK_END
        digest = _digest(credential)
        if any(hmac.compare_digest(digest, known) for known in self._key_digests):
            return BACK_END
        token = tokens.parse(credential)
        if token is None:
            raise _bad_credentials("that is neither an API key of this service nor a token")
        return Caller(Role.SPECTATOR if token.seat is None else Role.SEAT, token)

    async def unary(self, caller: Caller, method: str, request: Message) -> Message:
        services = self.services
        services.calls.take(caller.token)
        try:
            handler = allow(caller, method, request)
            response: Message = await handler(services, caller, request)
            return response
        except Refusal as refusal:
            await self._verify_token_first(caller, refusal)
            raise
        finally:
            services.calls.release(caller.token)

    async def stream(
        self, caller: Caller, method: str, request: Message, send: Callable[[Any], Awaitable[None]]
    ) -> None:
        services = self.services
        services.streams.take(caller.token)
        try:
            handler = allow(caller, method, request)
            async with aclosing(handler(services, caller, request)) as responses:
                async for response in responses:
                    await send(response)
        except Refusal as refusal:
            await self._verify_token_first(caller, refusal)
            raise
        finally:
            services.streams.release(caller.token)

    async def multiplex(self, caller: Caller, carry_calls: Callable[[], Awaitable[None]]) -> None:
        services = self.services
        services.streams.take(caller.token)
        try:
            allow(caller, "Multiplex", None)
            if caller.token:
                await services.load(caller, caller.token.game_id)
            await carry_calls()
        finally:
            services.streams.release(caller.token)

    async def _verify_token_first(self, caller: Caller, refusal: Refusal) -> None:
        """These refusals can come before the game is loaded, and a bad token outranks them."""
        if caller.token and refusal.reason in (Reason.NOT_ALLOWED, Reason.INVALID_REQUEST):
            await self.services.load(caller, caller.token.game_id)


def allow(caller: Caller, method: str, request: Any) -> Any:
    """Returns the call's handler, if this caller may make this request."""
    route = ROUTES.get(method)
    if route is None or caller.role < route.least_role:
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
    return route.handler


def parse_request(method: str, raw: bytes) -> Message:
    if len(raw) > MAX_MESSAGE_BYTES:
        raise invalid("request", f"has {len(raw)} bytes, and may have {MAX_MESSAGE_BYTES}")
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
