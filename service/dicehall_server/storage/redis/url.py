"""Reads a Redis URL, whose scheme says whether it names one server, Sentinels or a Cluster."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.exceptions import RedisError

Address = tuple[str, int]

_SHAPE = re.compile(
    r"(?:redis|valkey)(?P<tls>s?)(?:\+(?P<layout>sentinel|cluster))?://"
    r"(?P<login>[^/?#]*@)?(?P<hosts>[^/?#]*)(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?",
    re.IGNORECASE,
)
# The link does its own retrying, timing and parsing, whatever the URL asks for.
_OURS = {
    "protocol": 2,
    "socket_timeout": None,
    "decode_responses": False,
    "retry_on_timeout": False,
}


@dataclass(frozen=True)
class RedisUrl:
    layout: Literal["single", "sentinel", "cluster"]
    addresses: list[Address]  # With a Unix socket, its path and port 0.
    options: dict[str, Any] = field(repr=False)
    primary_name: str = ""
    sentinel_login: dict[str, str | None] = field(default_factory=dict, repr=False)

    def with_password(self, password: str | None) -> "RedisUrl":
        if password is None:
            return self
        if self.options.get("password"):
            raise ValueError("it has a password, and so has --redis-password-file: keep one")
        return replace(self, options=self.options | {"password": password})

    def connection(
        self, address: Address, *, to_sentinel: bool = False, by_tcp: bool = False
    ) -> AbstractConnection:
        options: dict[str, Any] = {"connection_class": Connection, **self.options, **_OURS}
        if by_tcp and options.pop("path", None):
            options["connection_class"] = Connection
        if "path" not in options:
            options["host"], options["port"] = address
        if to_sentinel:
            options |= {"db": 0, **self.sentinel_login}
        connection: AbstractConnection = options.pop("connection_class")(**options)
        return connection


def read(url: str) -> RedisUrl:
    """Raises a ValueError that says what is wrong without quoting the URL, which holds secrets."""
    if url.startswith("unix://"):
        options = _options(url)
        if "path" not in options:
            raise ValueError("it needs the path of the socket, as in unix:///run/redis.sock")
        return _usable(RedisUrl("single", [(options["path"], 0)], options))
    if "#" in url or re.search(r"://.*?[/?].*@", url):  # Its pieces would be logged as a host.
        raise ValueError("any / ? # or @ in a password must be percent-encoded")
    parts = _SHAPE.fullmatch(url)
    if parts is None:
        raise ValueError("it must start with redis://, redis+sentinel:// or redis+cluster://")
    layout: Any = (parts["layout"] or "single").lower()
    path = parts["path"].strip("/")
    name, _, database = path.partition("/") if layout == "sentinel" else ("", "", path)
    addresses = _addresses(parts["hosts"], 26379 if layout == "sentinel" else 6379)
    if layout == "single" and len(addresses) > 1:
        raise ValueError("several hosts need redis+sentinel:// or redis+cluster://")
    if layout == "sentinel" and not name:
        raise ValueError("it needs the primary's name, as in redis+sentinel://HOST/mymaster")
    if not re.fullmatch("0?" if layout == "cluster" else "[0-9]*", database):
        raise ValueError("its database must be a number, and 0 in a Cluster")
    query = dict(parse_qsl(parts["query"] or ""))
    login = {key: query.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    scheme = "rediss" if parts["tls"] else "redis"
    plain = f"{scheme}://{parts['login'] or ''}host/{database}?{urlencode(query)}"
    return _usable(RedisUrl(layout, addresses, _options(plain), unquote(name), login))


def _options(url: str) -> dict[str, Any]:
    try:
        return dict(parse_url(url))
    except ValueError:
        raise ValueError("its login or one of its options is malformed") from None


def _addresses(hosts: str, default_port: int) -> list[Address]:
    try:
        split = [urlsplit(f"//{host}") for host in hosts.split(",")]
        return [(each.hostname or "localhost", each.port or default_port) for each in split]
    except ValueError:
        raise ValueError("its hosts must be HOST:PORT, and a password percent-encoded") from None


def _usable(url: RedisUrl) -> RedisUrl:
    try:
        url.connection(url.addresses[0])
    except (TypeError, AttributeError, ValueError, RedisError):
        raise ValueError("it has an option that redis-py does not take with that scheme") from None
    return url
