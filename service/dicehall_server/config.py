"""What an operator can set. Each field is a flag of `dicehall serve`, and a variable."""

import ipaddress
import math
import re
import socket
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

_UNITS_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}
_EITHER = [
    ("redis_url", "data_dir"),
    ("api_keys", "api_keys_file"),
    ("read_keys", "read_keys_file"),
    ("webhook_secrets", "webhook_secrets_file"),
]
_NEEDS = [
    ("cors_origins", "http_listen"),
    ("wait_replicas", "redis_url"),
    ("redis_password_file", "redis_url"),
    ("tls_cert", "tls_key"),
    ("tls_key", "tls_cert"),
    ("tls_client_ca", "tls_cert"),
    ("webhook_secrets", "webhook_url"),
    ("webhook_secrets_file", "webhook_url"),
]


class StartupError(Exception):
    """The service cannot start. The message is one line that says what to do."""


@dataclass(frozen=True, kw_only=True)
class Config:
    listen: str = "127.0.0.1:50051"
    """The HOST:PORT to serve on. Port 0 takes any free one."""

    http_listen: str | None = None
    """A HOST:PORT for browsers: the same calls in JSON and gRPC-Web, and the pages to play on."""

    cors_origins: str = ""
    """The other origins whose pages may call that port, such as https://example.com, separated by
    commas. With an API key, * allows all."""

    redis_url: str | None = field(default=None, repr=False)
    """The redis://, redis+sentinel:// or redis+cluster:// URL of the Redis or Valkey that holds
    the games. Without it, the service runs one of its own."""

    redis_password_file: Path | None = None
    """A file with the password of that Redis, so that the URL need not hold it."""

    wait_replicas: int | None = None
    """Answer once this many Redis replicas hold what the answer shows. The default is to wait for
    all that keep up."""

    allow_data_loss: bool = False
    """Use a Redis that may evict games, or has neither an append-only file nor a replica."""

    data_dir: Path | None = None
    """Where the service's own Redis keeps its files. The default is in your user data folder."""

    prefix: str = "dicehall"
    """Starts every Redis key. Replicas with the same prefix share their games."""

    api_keys: str = field(default="", repr=False)
    """The keys that back ends may use, separated by commas. Prefer the variable to the flag."""

    api_keys_file: Path | None = None
    """A file with those keys instead, one on each line. A line that starts with # is a comment."""

    read_keys: str = field(default="", repr=False)
    """Keys that may read every game and change none, separated by commas."""

    read_keys_file: Path | None = None
    """A file with those keys instead, one on each line."""

    allow_anonymous: bool = False
    """With no API key, listen beyond loopback all the same. Anyone there may do everything."""

    tls_cert: Path | None = None
    """Serve TLS, with the PEM certificate chain in this file."""

    tls_key: Path | None = None
    """That certificate's PEM private key."""

    tls_client_ca: Path | None = None
    """Let in only clients with a certificate from an authority in this PEM file."""

    webhook_url: str | None = field(default=None, repr=False)
    """POST every notice of the feed to this http:// or https:// URL, as a Standard Webhook."""

    webhook_secrets: str = field(default="", repr=False)
    """Secrets to sign with, separated by commas. Each is whsec_ and 24 to 64 bytes in base64."""

    webhook_secrets_file: Path | None = None
    """A file with those secrets instead, one on each line."""

    idle_timeout: str = "30d"
    """How long a game without a clock may idle, unless it says itself: 90s, 12h, or 0 for ever."""

    keep_ended: str = "30d"
    """How long a game created from now on is kept once it has ended. 0 is for ever."""

    keep_notices: str = "30d"
    """How long the feed keeps a notice that is made from now on. 0 is for ever."""

    forgive_outages: bool = True
    """Always on, so it need not be given: clocks get back the time that an outage took."""

    no_timers: bool = False
    """Fire no clock and play no bot, so that an operator can cancel games after a restore."""

    workers: int = 1
    """The processes that share the port. One can keep about one core busy."""

    max_calls: int = 1024
    """The calls in flight in one process, past which more get OVERLOADED."""

    max_streams: int = 20_000
    """The open watches and feeds in one process, past which more get OVERLOADED. Spectators may
    have half."""

    health_listen: str | None = None
    """A HOST:PORT for probes: only gRPC health, in plaintext, and never behind other calls."""

    metrics_listen: str | None = None
    """A HOST:PORT on which Prometheus can read /metrics."""

    log_format: Literal["text", "json"] = "text"
    """How the log is written, on standard error."""

    log_calls: bool = False
    """Log a line for every call, with its outcome, its game and its request id."""

    tracing: bool = False
    """Send OpenTelemetry traces to where the OTEL_ variables say."""

    @property
    def has_api_keys(self) -> bool:
        return bool(self.api_keys or self.api_keys_file)

    @property
    def is_sandbox(self) -> bool:
        """This is not a field, so that no flag or variable lets a real service script its dice."""
        return False

    def origins(self) -> frozenset[str]:
        """As a browser writes them."""
        return frozenset(map(_origin, self.cors_origins.replace(",", " ").split()))

    def lifetimes_ms(self) -> tuple[int, int, int]:
        return (
            _duration_ms("--idle-timeout", self.idle_timeout),
            _duration_ms("--keep-ended", self.keep_ended),
            _duration_ms("--keep-notices", self.keep_notices),
        )

    def check(self) -> None:
        self._check_addresses()
        self._check_combinations()
        if not re.fullmatch(r"[A-Za-z0-9_.:-]{1,64}", self.prefix):
            raise StartupError("--prefix takes 1 to 64 of A-Z a-z 0-9 _ . : -")
        if (self.wait_replicas or 0) < 0:
            raise StartupError("--wait-replicas takes 0 or more")
        if not 1 <= self.workers <= (256 if sys.platform == "linux" else 1):
            raise StartupError("--workers takes 1 to 256, and more than 1 only on Linux")
        if min(self.max_calls, self.max_streams) < 1:
            raise StartupError("--max-calls and --max-streams must be at least 1")
        if "*" in self.origins() and not self.has_api_keys:
            raise StartupError("--cors-origins '*' needs an API key, or any site could call")
        if self.webhook_url and not _is_web_address(self.webhook_url):
            raise StartupError("--webhook-url takes an address like https://example.com/dicehall")
        self.lifetimes_ms()

    def _check_addresses(self) -> None:
        for name in ("listen", "http_listen", "health_listen", "metrics_listen"):
            if (address := getattr(self, name)) is not None:
                check_address(_flag(name), address)
        if self.has_api_keys or self.allow_anonymous:
            return
        for flag, address in (("--listen", self.listen), ("--http-listen", self.http_listen)):
            if address and _is_beyond_loopback(flag, split_address(address)[0]):
                raise StartupError(
                    f"anyone who reaches {address} could do everything:"
                    " set DICEHALL_API_KEYS, or pass --allow-anonymous"
                )

    def _check_combinations(self) -> None:
        for one, other in _EITHER:
            if getattr(self, one) and getattr(self, other):
                raise StartupError(f"give either {_flag(one)} or {_flag(other)}, not both")
        for one, other in _NEEDS:
            if getattr(self, one) and not getattr(self, other):
                raise StartupError(f"{_flag(one)} needs {_flag(other)}")


class SandboxConfig(Config):
    """The settings of `dicehall sandbox`, the only service that takes scripted dice."""

    @property
    def is_sandbox(self) -> bool:
        return True


class Tls(NamedTuple):
    cert: bytes
    key: bytes
    client_ca: bytes | None


@dataclass(frozen=True, repr=False)
class Credentials:
    """The secrets that the settings give or name. They are kept out of every `repr`."""

    api_keys: tuple[str, ...] = ()
    read_keys: tuple[str, ...] = ()
    redis_password: str | None = None
    tls: Tls | None = None
    webhook_secrets: tuple[bytes, ...] = ()


def check_address(flag: str, address: str) -> None:
    found = re.fullmatch(r".+:([0-9]{1,5})", address)
    if not found or int(found[1]) > 65535:
        raise StartupError(f"{flag} takes HOST:PORT, not {address!r}")


def split_address(listen: str) -> tuple[str, int]:
    host, _, port = listen.rpartition(":")
    return host.strip("[]"), int(port)


def cannot_listen(flag: str, listen: str, cause: Exception | str) -> StartupError:
    cause = getattr(cause, "strerror", None) or cause
    return StartupError(f"cannot listen on {listen} ({cause}): choose another address with {flag}")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _duration_ms(flag: str, text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?)(ms|s|m|h|d)?", text.strip())
    ms = math.ceil(float(found[1]) * _UNITS_MS[found[2] or "s"]) if found else -1
    if not 0 <= ms <= 36_500 * _UNITS_MS["d"]:
        raise StartupError(f"{flag} takes a time like 90s, 15m, 12h or 30d, or 0 for ever")
    return ms


def _origin(text: str) -> str:
    found = re.fullmatch(r"\*|([a-z][a-z0-9+.-]*://[][a-z0-9_.:-]+)/?", text.lower())
    if not found:
        raise StartupError(f"--cors-origins takes origins like https://example.com, not {text!r}")
    return re.sub(r"^(https://.+):443$|^(http://.+):80$", r"\1\2", found[1] or "*")


def _is_web_address(text: str) -> bool:
    try:
        url = urlsplit(text)
        is_whole = bool((url.hostname or "").encode("idna")) and url.port != 0
    except ValueError:
        return False
    return is_whole and url.scheme in ("http", "https") and not re.search(r"[\s\\]", text)


def _is_beyond_loopback(flag: str, host: str) -> bool:
    try:
        found = socket.getaddrinfo(host, None)
    except (OSError, UnicodeError):
        raise StartupError(f"{flag} names the host {host!r}, which is not known") from None
    return not all(ipaddress.ip_address(address[0]).is_loopback for *_, address in found)
