"""The flags that name a service, and what to tell the user when a call to it fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from cyclopts import Group, Parameter

import dicehall
from dicehall._channel import credentials
from dicehall._files import parse_keys, read_text
from dicehall._handshake import Trouble, diagnose
from dicehall_cli.errors import Failure

DEFAULT_ADDRESS = "localhost:50051"
_SEE_MOVES = "`dicehall show GAME` lists the legal moves."
_ADVICE: dict[type[dicehall.DicehallError], str] = {
    dicehall.BadCredentials: "Check --server, and --token, --token-file or DICEHALL_TOKEN.",
    dicehall.CursorExpired: "See `dicehall list`, and drop --cursor or delete the --cursor-file.",
    dicehall.GameActive: "`dicehall cancel GAME` ends it.",
    dicehall.NotAllowed: "Give an API key, or that seat's token, in --token or DICEHALL_TOKEN.",
    dicehall.NotSeated: "`dicehall show GAME` says who sits where.",
    dicehall.NotStarted: "`dicehall start` ends the wait.",
    dicehall.Overloaded: "Try again in a moment.",
    dicehall.StoreFull: "`dicehall delete` frees the memory of an ended game.",
    dicehall.StoreUnavailable: "Try again when `dicehall health` says SERVING.",
    dicehall.UnreadableGame: "Upgrade the service, or remove it with `dicehall delete GAME`.",
    dicehall.GameExists: "Choose another --game-id, or leave it out.",
    dicehall.GameNotFound: "`dicehall new` creates one.",
    dicehall.GameOver: "`dicehall new` creates another.",
    dicehall.ImpossibleAction: _SEE_MOVES,
    dicehall.UnexpectedActionType: _SEE_MOVES,
    dicehall.VersionConflict: "Nothing was played; `dicehall show GAME` has the new position.",
}
_TLS_ADVICE = {
    Trouble.UNTRUSTED: "Check --tls-ca.",
    Trouble.WRONG_NAME: "In --server, use a name that the certificate has.",
    Trouble.WRONG_KEY: "Check --client-key.",
    Trouble.NO_TLS_THERE: "Check the port, or drop the TLS flags and their variables.",
    Trouble.DROPPED: "Check --client-cert and --client-key, and that this port has TLS.",
    Trouble.TLS_THERE: "Try --tls, or --tls-ca FILE for a private authority.",
}
_MAX_TOKEN_FILE_BYTES = 4096
_MAX_TIMEOUT_S = 10**9  # gRPC's deadlines overflow not far above this.


@Parameter(name="*", group=Group("Service", sort_key=3))
@dataclass(frozen=True, kw_only=True)
class Remote:
    server: Annotated[str, Parameter(env_var="DICEHALL_SERVER")] = ""
    """The service's host and port. Default: localhost:50051, but `play` and `resume` start one."""
    token: Annotated[str, Parameter(env_var="DICEHALL_TOKEN")] = field(default="", repr=False)
    """An API key, or a game's token."""
    token_file: Annotated[str, Parameter(env_var="DICEHALL_TOKEN_FILE")] = ""
    """A file that holds the key or token, in place of --token."""
    tls: Annotated[bool, Parameter(env_var="DICEHALL_TLS")] = False
    """Connect with TLS. Each of the next three implies it."""
    tls_ca: Annotated[str, Parameter(env_var="DICEHALL_TLS_CA")] = ""
    """A PEM file of the authorities to trust, in place of the usual public ones."""
    client_cert: Annotated[str, Parameter(env_var="DICEHALL_CLIENT_CERT")] = ""
    """A PEM file of your certificate, for a service that asks for one."""
    client_key: Annotated[str, Parameter(env_var="DICEHALL_CLIENT_KEY")] = ""
    """A PEM file of that certificate's private key."""
    timeout: Annotated[float | None, Parameter(env_var="DICEHALL_TIMEOUT")] = None
    """The seconds to keep trying a call. Default: 3, but 20 where whole games are moved."""

    @property
    def address(self) -> str:
        return self.server or DEFAULT_ADDRESS

    @property
    def has_token(self) -> bool:
        return bool(self.token or self.token_file)

    @property
    def security(self) -> dicehall.Tls | None:
        ca, cert, key = self.tls_ca or None, self.client_cert or None, self.client_key or None
        return dicehall.Tls(ca=ca, cert=cert, key=key) if self.tls or ca or cert or key else None

    def read_token(self) -> str:
        """The key or token, from wherever it was given. Empty if it was not."""
        if not self.token_file:
            return self.token
        if self.token:
            raise Failure("Give --token or --token-file, not both. Their variables count too.")
        try:
            keys = parse_keys(read_text(self.token_file, _MAX_TOKEN_FILE_BYTES))
        except ValueError as error:
            raise Failure(f"--token-file: {error}.") from error
        if len(keys) != 1:
            raise Failure(f"--token-file: {self.token_file!r} must hold one key or token.")
        return keys[0]

    def flags(self) -> list[str]:
        """The flags that reach the same service from any folder, without the token."""
        server = [] if self.address == DEFAULT_ADDRESS else ["--server", self.address]
        return [*server, *self.security_flags()]

    def security_flags(self) -> list[str]:
        flags = []
        files = {
            "--tls-ca": self.tls_ca,
            "--client-cert": self.client_cert,
            "--client-key": self.client_key,
        }
        for flag, file in files.items():
            if file:
                flags += [flag, str(Path(file).absolute())]
        return [*flags, "--tls"] if self.tls and not any(files.values()) else flags


DEFAULT_REMOTE = Remote()


@contextmanager
def connect(remote: Remote, *, default_timeout: float = 3) -> Iterator[dicehall.Client]:
    """A client whose errors leave the block as `Failure`s."""
    address, token, tls = remote.address, remote.read_token() or None, remote.security
    timeout = default_timeout if remote.timeout is None else remote.timeout
    _check_flags(token, timeout)
    try:
        client = dicehall.Client(address, token=token, tls=tls, timeout=timeout)
    except ValueError as error:
        raise Failure(f"Cannot use TLS: {error}.") from error
    with client:
        try:
            yield client
        except dicehall.Unreachable as error:
            if trouble := diagnose(error.message, tls=tls is not None):
                advice = f"{trouble.value} {_TLS_ADVICE[trouble]}"
                raise Failure(f"Cannot connect to {address}. {advice}") from error
            advice = "Start one with `dicehall serve`, or name another with --server."
            raise Failure(f"No service answers at {address}. {advice}") from error
        except dicehall.DicehallError as error:
            advice = _ADVICE.get(type(error), "")
            raise Failure(f"{error.message.rstrip('.')}. {advice}".rstrip()) from error


def _check_flags(token: str | None, timeout: float) -> None:
    """The client would refuse these too, but with the same error as for a bad TLS file."""
    try:
        credentials(token)
    except ValueError as error:
        raise Failure(f"--{error}.") from error
    if not 0 < timeout <= _MAX_TIMEOUT_S:
        raise Failure(
            f"--timeout must be a positive number of seconds, up to {_MAX_TIMEOUT_S:,},"
            f" not {timeout!r}."
        )
