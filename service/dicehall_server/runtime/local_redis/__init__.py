"""The Redis that `dicehall serve` runs for itself when it is given no URL."""

from dicehall_server.runtime.local_redis.binary import find_server
from dicehall_server.runtime.local_redis.errors import LocalStoreError
from dicehall_server.runtime.local_redis.server import default_data_dir, local_redis

__all__ = ["LocalStoreError", "default_data_dir", "find_server", "local_redis"]
