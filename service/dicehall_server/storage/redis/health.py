"""Whether the store can be used, and what its operator should know about it."""

import logging

from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.errors import StoreUnavailable
from dicehall_server.storage.redis.keys import Keys
from dicehall_server.storage.redis.servers import Servers

log = logging.getLogger(__name__)

_FULL_AT = 0.9


class HealthCheck:
    def __init__(self, servers: Servers, keys: Keys) -> None:
        self._shard = keys.shards[0]
        self._servers = servers
        self._warned: set[str] = set()
        self.healthy: bool | None = None
        self.nearly_full = False

    async def run(self) -> bool:
        try:
            reports = await self._servers.survey()
            for report in reports:
                _check_usable(report, self._servers.url.layout)
            # INFO is answered even where scripts are not: by a Cluster that is down, or under ACLs.
            await self._servers.run(scripts.HEADER, self._shard, [self._shard.game("")])
        except StoreUnavailable as error:
            if self.healthy is not False:
                log.error("the store is unavailable, and will be retried: %s", error)
            self.healthy = False
            return False
        if self.healthy is False:
            log.info("the store answers again")
        self.healthy = True
        self.nearly_full = any(map(_nearly_full, reports))
        warnings = {warning for report in reports for warning in _warnings(report)}
        for warning in sorted(warnings - self._warned):
            log.warning(warning)
        self._warned = warnings
        return True


def _check_usable(report: dict[str, str], layout: str) -> None:
    mode = report.get("redis_mode") or report.get("server_mode") or "standalone"
    obstacles = {
        "Redis is loading its data": report.get("loading") == "1",
        f"that is a {mode} node: start the URL with redis+{mode}://": (
            mode != "standalone" and layout == "single"
        ),
        "that server is a replica, not a primary": report.get("role") == "slave",
        "Redis cannot write to its disk": report.get("aof_last_write_status") == "err",
        "Redis must be version 7 or later": int(report.get("redis_version", "7").split(".")[0]) < 7,
    }
    for obstacle, applies in obstacles.items():
        if applies:
            raise StoreUnavailable(obstacle)


def _nearly_full(report: dict[str, str]) -> bool:
    limit = int(report.get("maxmemory", 0))
    used = int(report.get("used_memory", 0)) - int(report.get("mem_not_counted_for_evict", 0))
    return 0 < limit * _FULL_AT < used


def _warnings(report: dict[str, str]) -> list[str]:
    findings = {
        "Redis may evict games: set its maxmemory-policy to noeviction": (
            report.get("maxmemory_policy", "").startswith("allkeys")
        ),
        "Redis has no append-only file, so a restart loses moves: set appendonly yes": (
            report.get("aof_enabled") == "0"
        ),
        "Redis is near its maxmemory, so new games are refused": _nearly_full(report),
    }
    return [warning for warning, applies in findings.items() if applies]
