"""`dicehall serve`."""

import logging
import os
from typing import Annotated

from cyclopts import App, ArgumentCollection, Parameter, Token
from cyclopts.config import Env

from dicehall_cli.errors import Failure
from dicehall_server.config import Config, StartupError, split_address

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)  # The service shows only warnings from other packages.


class _ExactEnv(Env):
    """Reads one variable for each flag. `Env` would take DICEHALL_LISTEN_PORT for `--listen`."""

    def __call__(self, app: App, commands: tuple[str, ...], arguments: ArgumentCollection) -> None:
        for argument in arguments:
            variable = self.prefix + argument.name.lstrip("-").replace("-", "_").upper()
            value = os.environ.get(variable)
            if value and not argument.tokens and not argument.children:
                argument.append(Token(keyword=variable, value=value, source=self.source))


app = App(name="serve", version_flags=[], config=_ExactEnv("DICEHALL_", command=False))


@app.default
def serve(*, config: Annotated[Config | None, Parameter(name="*")] = None) -> None:
    """Run the service until SIGTERM or Ctrl-C."""
    # This is imported here so that --help does not load gRPC.
    from dicehall_server.runtime.serve import (
        serve as run,
    )

    try:
        run(config or Config(), ready=_say_where_the_pages_are)
    except StartupError as error:
        raise Failure(str(error)) from error


def _say_where_the_pages_are(config: Config) -> None:
    if not config.http_listen:
        return
    host, port = split_address(config.http_listen)
    address = f"localhost:{port}" if host in ("0.0.0.0", "::") else config.http_listen
    url = f"{'https' if config.tls_cert else 'http'}://{address}"
    if not config.has_api_keys:
        log.info("set up a game at %s/", url)
    log.info("a player's link is %s/play#TOKEN", url)
