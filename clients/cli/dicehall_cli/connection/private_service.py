"""The service that `demo`, `play`, `web` and `sandbox` start, and the folders of its games.

Each unfinished game has its own folder and service, so several can be played at once.
"""

import json
import re
import secrets
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import platformdirs

from dicehall import Client
from dicehall_cli.connection.remote import Remote, connect
from dicehall_cli.errors import Failure
from dicehall_server.tether import start_module

_TIMEOUT_S = 10
_GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_MAX_LISTED = 5


class PrivateService(NamedTuple):
    address: str
    http_address: str
    wait: Callable[[], object]  # Blocks until the service has stopped.
    has_stopped: Callable[[], bool]


@dataclass(frozen=True)
class Sandbox:
    grpc: str  # HOST:PORT
    http: str  # A URL, with no slash at its end.
    api_key: str
    has_stopped: Callable[[], bool] = field(repr=False)


@contextmanager
def running_sandbox(
    *, cors_origins: str = "", webhook_url: str | None = None, webhook_secrets: str = ""
) -> Iterator[Sandbox]:
    """A private service that has an API key, keeps nothing, and takes scripted dice."""
    api_key = secrets.token_hex(16)
    settings = {
        "api_keys": api_key,
        "cors_origins": cors_origins,
        "webhook_url": webhook_url,
        "webhook_secrets": webhook_secrets,
    }
    with private_service(http_listen="127.0.0.1:0", sandbox=settings) as service:
        yield Sandbox(
            service.address, f"http://{service.http_address}", api_key, service.has_stopped
        )


@contextmanager
def connect_to_private_service(folder: Path | None = None) -> Iterator[Client]:
    """A client of a service that ends with the block, or with this process.

    Its games go with it, unless there is a folder to keep them in.
    """
    with (
        private_service(folder) as service,
        connect(Remote(server=service.address, timeout=_TIMEOUT_S)) as client,
    ):
        yield client


@contextmanager
def private_service(
    folder: Path | None = None, http_listen: str = "", sandbox: Mapping[str, object] | None = None
) -> Iterator[PrivateService]:
    arguments = folder or "", http_listen
    env = {"DICEHALL_SANDBOX_SETTINGS": json.dumps(sandbox)}  # Anyone could read an argument.
    with start_module("dicehall_cli.connection.private_service_main", *arguments, env=env) as child:
        assert child.stdin is not None
        assert child.stdout is not None
        try:
            line = child.stdout.readline()
            if not line:
                raise Failure("The service did not start. `dicehall serve` may say why.")
            report = json.loads(line)
            if "error" in report:
                raise Failure(report["error"])
            yield PrivateService(
                report["address"],
                report["http_address"],
                child.wait,
                lambda: child.poll() is not None,
            )
        finally:
            child.stdin.close()
            try:
                child.wait(_TIMEOUT_S)
            except subprocess.TimeoutExpired:
                child.kill()


@dataclass
class GameFolder:
    """Where one game of a private service is stored. The folder's name is the game's id.

    At the end of a `with` block the folder is removed, unless `keep` is set.
    """

    path: Path
    keep: bool

    @classmethod
    def create(cls, game_id: str | None, prefix: str) -> Self:
        if game_id is None:
            game_id = f"{prefix}-{secrets.token_hex(3)}"
        if not _GAME_ID.fullmatch(game_id):
            raise Failure("--game-id takes 1 to 64 of A-Z a-z 0-9 _ -")
        path = _home() / game_id
        try:
            _home().mkdir(parents=True, exist_ok=True)
            if path.exists():
                raise Failure(
                    f"That game is kept. Choose another --game-id, or `dicehall resume {game_id}`."
                )
            path.mkdir(mode=0o700)
        except OSError as error:
            raise Failure(f"Cannot keep the game in {_home()}: {error.strerror}.") from error
        return cls(path, keep=False)

    @classmethod
    def find(cls, game_id: str | None) -> Self:
        """With no id, this finds the game that was begun or resumed last."""
        paths = [path for path in _home().glob("*") if path.is_dir()]
        paths.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        if not paths:
            raise Failure(
                "No game is kept here. `dicehall play` starts one; --server names a service."
            )
        for path in paths:
            if game_id in (None, path.name):
                path.touch()
                return cls(path, keep=True)
        latest = ", ".join(path.name for path in paths[:_MAX_LISTED])
        raise Failure(f"No game '{game_id}' is kept here. The latest are: {latest}.")

    @property
    def game_id(self) -> str:
        return self.path.name

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self.keep:
            shutil.rmtree(self.path, ignore_errors=True)


def data_folder(command: str) -> Path:
    """Each command keeps its games apart from the others', and from those of `dicehall serve`."""
    return platformdirs.user_data_path("dicehall", appauthor=False) / command


def _home() -> Path:
    return data_folder("play")
