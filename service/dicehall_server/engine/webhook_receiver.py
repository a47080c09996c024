"""One attempt to POST a notice to the operator's address, as Standard Webhooks specifies."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import aiohttp
import msgspec
from standardwebhooks import Webhook

from dicehall import v1
from dicehall_server.convert.json_form import to_json

TIMEOUT_S = 15  # Less than a game's lease.
_MOST_REPLY_BYTES = 2**16


class Failure(NamedTuple):
    cause: str  # It never holds the address, which may be a secret, or the receiver's own words.
    retry_after_s: float = 0


class Receiver:
    def __init__(self, url: str, secrets: Sequence[bytes]) -> None:
        self._url = url
        self._signers = [Webhook(secret) for secret in secrets]
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),  # The caller bounds its attempts.
            timeout=aiohttp.ClientTimeout(total=TIMEOUT_S),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"content-type": "application/json", "user-agent": "Dicehall"},
            auto_decompress=False,
        )

    async def post(self, webhook_id: str, notice: v1.Notice) -> Failure | None:
        body, now = _body(notice), datetime.now(UTC)
        headers = {
            "webhook-id": webhook_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(s.sign(webhook_id, now, body) for s in self._signers),
        }
        try:
            reply = await self._session.post(
                self._url, data=body, headers=headers, allow_redirects=False
            )
        except (aiohttp.ClientError, OSError) as error:
            return Failure(_cause(error))
        async with reply:
            # Only the status counts, but a connection is used again only if its reply was read.
            with suppress(aiohttp.ClientError, OSError):
                await reply.content.read(_MOST_REPLY_BYTES)
        if 200 <= reply.status < 300:
            return None
        return Failure(f"HTTP {reply.status}", _seconds(reply.headers.get("retry-after", "0")))

    async def close(self) -> None:
        await self._session.close()


def _body(notice: v1.Notice) -> bytes:
    return msgspec.json.encode(
        {
            "type": f"game.{notice.WhichOneof('kind')}",
            "timestamp": notice.time.ToJsonString(),
            "data": msgspec.Raw(to_json(v1.Notice, notice.SerializeToString())),
        }
    )


def _seconds(retry_after: str) -> float:
    """The header is a number of seconds or a date. Anything else asks for no pause."""
    if retry_after.isdecimal():
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0


def _cause(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"no answer within {TIMEOUT_S} s"
        case aiohttp.ClientConnectorDNSError():
            return "its host name is not known"
        case aiohttp.ClientConnectorCertificateError():
            return "its certificate is not trusted"
        case aiohttp.ClientSSLError():
            return "the TLS handshake failed"
        case OSError(errno=int(number)):
            return os.strerror(number)
        case aiohttp.ClientConnectionError():
            return "the connection was closed with no answer"
    return "its answer is not HTTP"
