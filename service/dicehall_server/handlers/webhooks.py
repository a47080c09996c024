"""`GetWebhookStatus` and `RetryWebhooks`. Any replica answers them, with or without webhooks."""

import asyncio

from dicehall import v1
from dicehall_server.convert.times import time_to_proto
from dicehall_server.domain import limits
from dicehall_server.domain.tokens import Caller
from dicehall_server.engine import webhook_status
from dicehall_server.engine.services import Services

_MOST_FAILURES = 100
_FAILURES_PER_SHARD = 16


async def get_webhook_status(
    services: Services, caller: Caller, request: v1.GetWebhookStatusRequest
) -> v1.GetWebhookStatusResponse:
    shards = await services.webhooks.status(_FAILURES_PER_SHARD)
    response = v1.GetWebhookStatusResponse(failing_games=sum(s.failing_games for s in shards))
    time_to_proto(await webhook_status.lag_ms(services, shards), response.lag)
    failures = [failure for shard in shards for failure in shard.failures]
    oldest = sorted(failures, key=lambda failure: failure[0].position)[:_MOST_FAILURES]
    notices = await asyncio.gather(*(webhook_status.read_notice(services, h) for h, _ in oldest))
    for (head, due_ms), notice in zip(oldest, notices, strict=True):
        if notice:
            failure = response.failures.add(notice=notice, attempts=head.attempts, cause=head.cause)
            failure.webhook_id = webhook_status.webhook_id(head, notice)
            time_to_proto(due_ms, failure.next_attempt_time)
    return response


async def retry_webhooks(
    services: Services, caller: Caller, request: v1.RetryWebhooksRequest
) -> v1.RetryWebhooksResponse:
    game_id = request.game_id and limits.identifier("game_id", request.game_id)
    return v1.RetryWebhooksResponse(games=await services.webhooks.retry(game_id))
