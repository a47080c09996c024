"""Whether the store can be used, and what its operator should know about it."""

import asyncio
import logging
import re

from dicehall_server.errors import Damaged
from dicehall_server.storage.redis import scripts
from dicehall_server.storage.redis.errors import StoreFull, StoreUnavailable
from dicehall_server.storage.redis.keys import Keys, ShardKeys
from dicehall_server.storage.redis.link import Report
from dicehall_server.storage.redis.outage_log import OutageLog
from dicehall_server.storage.redis.servers import Primary, Servers

log = logging.getLogger(__name__)

_FULL_AT = 0.9
_TOO_OLD = "Dicehall needs Redis 7 or later, or Valkey"
_OR_ALLOW = ", or pass --allow-data-loss if its games may be thrown away"
_NO_PUBLISH = "watches on other replicas will lag, as Redis's ACL denies PUBLISH or its channels"

# What an operator should know about an error, by a pattern in its words.
_EXPLANATIONS = {
    "unexpected symbol near '#'": _TOO_OLD,  # It does not know a script's first line.
    "TIME failed in a script": (
        "Dicehall needs a Redis that allows TIME in scripts, which ElastiCache Serverless is "
        "reported not to"
    ),
    "NOREPLICAS": "Redis refuses writes until it has as many replicas as min-replicas-to-write",
    "^MISCONF": "Redis cannot write to its disk",
    "key usage extension|Missing (Authority|Subject) Key Identifier|not marked critical": (
        "a certificate lacks an extension that Python 3.13 and later require: issue it again, or "
        "add ssl_exclude_verify_flags=VERIFY_X509_STRICT to the Redis URL's options"
    ),
}


class HealthCheck:
    def __init__(self, servers: Servers, keys: Keys, *, allow_data_loss: bool = False) -> None:
        self._allow_data_loss = allow_data_loss
        servers.unfit = None if allow_data_loss else "Redis has not been checked yet"
        self._keys = keys
        self._servers = servers
        self._outage = OutageLog(log, logging.ERROR, "the store", "and will be retried")
        self._warned: set[str] = set()
        self._turn = 0
        self._cannot_publish: set[ShardKeys] = set()
        self.healthy: bool | None = None
        self.nearly_full = False
        self.replicas = 0  # The fewest Redis replicas that keep up with any primary.

    async def run(self) -> bool:
        try:
            primaries = await self._examine()
        except StoreUnavailable as error:
            self._outage.failed(_explained(str(error)))
            self._servers.reconnect()  # The address may lead to a better server by now.
            self.healthy = False
            return False
        self._outage.worked()
        self._servers.confirm_primaries()
        self.healthy = True
        self.nearly_full = any(_nearly_full(primary.report) for primary in primaries)
        warnings = {warning for primary in primaries for warning in _warnings(primary)}
        if not self.replicas and self._servers.url.layout != "single":
            warnings.add("a Redis primary has no replica, so it cannot fail over")
        if self._cannot_publish:
            warnings.add(_NO_PUBLISH)
        for warning in sorted(warnings - self._warned):
            log.warning(warning)
        self._warned = warnings
        return True

    async def _examine(self) -> list[Primary]:
        """Returns each primary's report, or raises with the cause that is most use to know."""
        shards = await self._servers.find_primaries()
        self._cannot_publish &= set(shards)
        if self.healthy:  # A Cluster's primaries take turns, so a large one costs no more.
            self._turn += 1
            shards = [shards[self._turn % len(shards)]]
        else:
            await self._servers.reports()  # This puts a link that fell silent back in use.
        probes = asyncio.gather(*map(self._probe, shards))  # They share the reports' round trip.
        primaries, refusals = await asyncio.gather(self._servers.reports(), probes)
        refusal = next(filter(None, refusals), None)
        self.replicas = min(primary.replicas for primary in primaries)
        risks = dict.fromkeys(risk for primary in primaries for risk in _risks(primary))
        if not self._allow_data_loss:
            self._servers.unfit = "; ".join(risks) + _OR_ALLOW if risks else None
        for report, _ in primaries:
            _check_supported(report)
            if obstacle := _obstacle(report, self._servers.url.layout):
                raise StoreUnavailable(f"{obstacle} ({refusal})" if refusal else obstacle)
        if cause := refusal or self._servers.unfit:
            raise StoreUnavailable(cause)
        return primaries

    async def _probe(self, shard: ShardKeys) -> str | None:
        """Returns why this shard's primary would not take a commit, if it would not."""
        names = shard.events(""), shard.due, shard.index(""), shard.feed, shard.trimmed
        args = *names, self._keys.feed_channel
        try:
            reply = await self._servers.run(scripts.PROBE, shard, [shard.game("")], args)
        except StoreFull:  # A full store still serves.
            return None
        except (StoreUnavailable, Damaged) as error:
            return str(error)
        denied = {name.decode() for name in reply}
        self._cannot_publish.discard(shard)
        if "PUBLISH" in denied:
            self._cannot_publish.add(shard)
        if needed := sorted(denied - {"PUBLISH"}):
            grants = " ".join(f"+{name.lower()}" for name in needed)
            return f"the Redis login may not run {', '.join(needed)}: add {grants} to its ACL"
        return None


def _explained(error: str) -> str:
    for pattern, explanation in _EXPLANATIONS.items():
        if re.search(pattern, error):
            return f"{explanation} ({error})"
    return error


def _check_supported(report: Report) -> None:
    if "dragonfly_version" in report:
        raise StoreUnavailable(
            f"{_TOO_OLD}, and this is Dragonfly, which does not take Redis 7's script flags"
        )
    version = report.get("redis_version", "")
    if re.match(r"[0-6]\.", version):
        raise StoreUnavailable(f"{_TOO_OLD}, and this is Redis {version}")


def _obstacle(report: Report, layout: str) -> str | None:
    mode = report.get("redis_mode") or report.get("server_mode") or "standalone"
    obstacles = {
        "Redis is loading its data": report.get("loading") == "1",
        f"that is a {mode} node: start the URL with redis+{mode}://": (
            mode != "standalone" and layout == "single"
        ),
        "that server is a replica, not a primary": report.get("role") == "slave",
        "Redis cannot write to its disk": report.get("aof_last_write_status") == "err",
    }
    return next((obstacle for obstacle, applies in obstacles.items() if applies), None)


def _nearly_full(report: Report) -> bool:
    limit = int(report.get("maxmemory", 0))
    used = int(report.get("used_memory", 0)) - int(report.get("mem_not_counted_for_evict", 0))
    return 0 < limit * _FULL_AT < used


def _risks(primary: Primary) -> list[str]:
    """The ways in which it loses games with no fault of its disk. What INFO hides is trusted."""
    report, replicas = primary
    findings = {
        "Redis may evict games: set its maxmemory-policy to noeviction": (
            report.get("maxmemory_policy", "").startswith("allkeys")
        ),
        "Redis has neither an append-only file nor a replica, so a restart loses games: "
        "set appendonly yes": report.get("aof_enabled") == "0" and not replicas,
    }
    return [risk for risk, applies in findings.items() if applies]


def _warnings(primary: Primary) -> list[str]:
    report, replicas = primary
    findings = {
        "Redis has no append-only file, so games stop if its last replica goes, and are lost if "
        "it restarts before a failover: set appendonly yes": (
            report.get("aof_enabled") == "0" and replicas > 0
        ),
        "Redis is near its maxmemory, so new games are refused": _nearly_full(report),
        "Redis's settings and replicas cannot be seen, so games may be lost: add +info to its "
        "ACL": not report,
    }
    return _risks(primary) + [warning for warning, applies in findings.items() if applies]
