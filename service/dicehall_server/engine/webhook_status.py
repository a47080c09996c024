"""What is known of the undelivered notices, for the replicas that send them and for an operator."""

from collections.abc import Sequence

from dicehall import v1
from dicehall_server.convert.to_proto import notice_to_proto
from dicehall_server.engine import feed
from dicehall_server.engine.services import Services
from dicehall_server.storage.redis.webhooks import Head, ShardStatus


async def lag_ms(services: Services, shards: Sequence[ShardStatus]) -> int:
    """The age of the oldest undelivered notice, whether or not it has been queued."""
    cursors = {number: shard.cursor for number, shard in enumerate(shards) if shard.cursor}
    ages = [shard.now_ms - shard.oldest_ms for shard in shards]
    for number, reading in (await services.feed.read(cursors, 1)).items():
        ages += [shards[number].now_ms - entry.position[0] for entry in reading.entries]
    return max(0, *ages)


async def read_notice(services: Services, head: Head) -> v1.Notice | None:
    """It is read for each attempt, so it names no erased player. None if it is no longer kept."""
    if (notice := await feed.read_one(services, head.shard, head.position)) is None:
        return None
    message = v1.Notice()
    notice_to_proto(notice, message)
    return message


def webhook_id(head: Head, notice: v1.Notice) -> str:
    return "msg_{}_{}_{}".format(notice.uid, *head.position)
