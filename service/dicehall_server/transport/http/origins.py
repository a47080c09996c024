"""Which web pages may call: the service's own, and those of the origins that are listed."""

import ipaddress
import logging
import re
import time
from functools import lru_cache
from urllib.parse import urlsplit

from dicehall_server.config import Config
from dicehall_server.errors import Reason, Refusal
from dicehall_server.transport.http.exchange import Exchange

log = logging.getLogger(__name__)

_PORT = re.compile(r":[0-9]+$")
_WARNING_PAUSE_S = 60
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
        self._next_warning_at = 0.0

    def admit(self, exchange: Exchange) -> None:
        """Adds the headers that let a listed origin read the response, or else raises."""
        host, origin = _host(exchange), exchange.headers.get("origin")
        # Any site can point its own name at 127.0.0.1, and would then count as this origin.
        if self._is_local_only and not _is_loopback(host):
            problem = "with no API key, the Host must be localhost or a loopback address"
            raise self._refusal(exchange, problem)
        if origin is None:
            return
        if origin in self._listed or "*" in self._listed:
            exchange.reply_headers |= {
                "access-control-allow-origin": origin if origin in self._listed else "*",
                "access-control-expose-headers": _EXPOSED,
            }
        elif exchange.method == "GET" and exchange.path.startswith("/web/"):
            # The scripts are public, and only they can tell a page that its origin is not listed.
            exchange.reply_headers["access-control-allow-origin"] = "*"
        elif not _may_be_own(exchange, origin):
            raise self._refusal(exchange, "this page's origin is not in --cors-origins")

    def is_in_doubt(self, exchange: Exchange) -> bool:
        """Whether a socket that was admitted could be from another port of the same host.

        A browser opens one without asking first, and Chrome does not say from which site.
        """
        origin = exchange.headers.get("origin")
        return not (origin is None or origin in self._listed or _PORT.search(_host(exchange)))

    def _refusal(self, exchange: Exchange, problem: str) -> Refusal:
        if (now := time.monotonic()) >= self._next_warning_at:
            self._next_warning_at = now + _WARNING_PAUSE_S
            origin, host = exchange.headers.get("origin", ""), _host(exchange)
            log.warning("refused the Origin %.200a for the Host %.200a: %s", origin, host, problem)
        return Refusal(Reason.NOT_ALLOWED, problem)


def _host(exchange: Exchange) -> str:
    return exchange.headers.get("host", "").lower()


def _may_be_own(exchange: Exchange, origin: str) -> bool:
    # The scheme is left out, because a proxy in front may have ended TLS.
    host, site = _host(exchange), origin.partition("://")[2]
    if _PORT.search(host):
        return site == host
    if not host or _PORT.sub("", site) != host:
        return False
    # A proxy may have dropped the port, as nginx's `$host` does, but the browser knows it. From
    # another origin it sends OPTIONS before any call, and no page can set `sec-fetch-site`.
    is_same_origin = exchange.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    is_socket = exchange.opens_a_websocket  # See `is_in_doubt`.
    return is_socket or (is_same_origin and exchange.method != "OPTIONS")


@lru_cache(64)
def _is_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name.rpartition(".")[2] == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
