"""`dicehall sandbox`."""

import json
import os
import select
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from dicehall_cli.connection.private_service import running_sandbox
from dicehall_cli.errors import Failure

_CHECK_EVERY_S = 0.2


def sandbox(
    *, cors_origins: str = "", webhook_url: str | None = None, webhook_secrets: str = ""
) -> None:
    """
    Args:
        cors_origins: The other origins whose pages may call it, separated by commas, or * for all.
        webhook_url: Where to post each notice.
        webhook_secrets: The secrets that sign those posts, as for `serve`.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    ancestors = _ancestors()
    starting = running_sandbox(
        cors_origins=cors_origins, webhook_url=webhook_url, webhook_secrets=webhook_secrets
    )
    # A signal is the usual way to stop, so it is no failure.
    with suppress(KeyboardInterrupt), starting as service:
        line = {"grpc": service.grpc, "http": service.http, "api_key": service.api_key}
        print(json.dumps(line), flush=True)
        while not _is_abandoned(ancestors):
            if service.has_stopped():
                raise Failure("The service has stopped.")
            time.sleep(_CHECK_EVERY_S)


def _is_abandoned(ancestors: list[int]) -> bool:
    """Whether the program that started this one has gone. It may be any program, so we must look.

    A shell or `uvx` in between outlives a test runner that is killed. What shows then is that an
    older ancestor has gone, and the reader of our output too. Neither is enough alone: `nohup`
    outlives its terminal, and a script may close the pipe once it has read its line.
    """
    return os.getppid() != ancestors[0] or (_nobody_reads() and _ancestors() != ancestors)


def _ancestors() -> list[int]:
    """The ids of the parent, its parent, and so on. Without Linux's /proc, only the first."""
    found = [os.getppid()]
    with suppress(OSError):
        while found[-1] > 1:
            after_name = Path(f"/proc/{found[-1]}/stat").read_bytes().rpartition(b")")[2]
            _state, parent, *_ = after_name.split()
            found.append(int(parent))
    return found


def _nobody_reads() -> bool:
    output = select.poll()
    output.register(sys.stdout, select.POLLERR | select.POLLHUP)
    return bool(output.poll(0))
