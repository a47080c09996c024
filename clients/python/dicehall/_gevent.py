"""Lets the blocking client wait without stopping other greenlets, in a program that uses gevent."""

import sys
from functools import cache
from importlib import import_module

# Each client with a call or a stream open waits in one of gevent's threads, of which there are
# only 10 by default. They are started as they are needed.
_THREADS = 10_000


def cooperate() -> bool:
    """Whether gevent has patched this process. If so, gRPC is ready for that on return."""
    monkey = sys.modules.get("gevent.monkey")
    if monkey is None or not monkey.is_module_patched("threading"):
        return False
    _prepare_grpc()
    return True


@cache
def _prepare_grpc() -> None:
    pool = import_module("gevent").get_hub().threadpool
    pool.maxsize = max(pool.maxsize, _THREADS)
    import_module("grpc.experimental.gevent").init_gevent()
