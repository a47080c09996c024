"""Which web pages may call: the service's own, and those of the origins that are listed."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from dicehall_server.config import Config
from dicehall_server.errors import Reason, Refusal
from dicehall_server.transport.http.exchange import Exchange

_EXPOSED = "dicehall-reason, grpc-status, grpc-message, grpc-status-details-bin"
PREFLIGHT_HEADERS = {
    "access-control-allow-methods": "GET, POST",
    # The wildcard does not cover `authorization`.
    "access-control-allow-headers": "authorization, *",
    "access-control-max-age": "7200",
}


class Origins:
    def __init__(self, config: Config) -> None:
        self._listed = config.origins()
        self._is_local_only = not (config.has_api_keys or config.allow_anonymous)

    def admit(self, exchange: Exchange) -> None:
        """Adds the headers that let a listed origin read the response, or else raises."""
        host, origin = exchange.headers.get("host", "").lower(), exchange.headers.get("origin")
        # Any site can point its own name at 127.0.0.1, and would then count as this origin.
        if self._is_local_only and not _is_loopback(host):
            problem = "with no API key, the Host must be localhost or a loopback address"
            raise Refusal(Reason.NOT_ALLOWED, problem)
        # The scheme is left out, because a proxy in front may have ended TLS.
        if origin is None or (host and origin.partition("://")[2] == host):
            return
        if origin not in self._listed and "*" not in self._listed:
            raise Refusal(Reason.NOT_ALLOWED, "this page's origin is not in --cors-origins")
        exchange.reply_headers |= {
            "access-control-allow-origin": origin if origin in self._listed else "*",
            "access-control-expose-headers": _EXPOSED,
        }


@lru_cache(64)
def _is_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name.rpartition(".")[2] == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
