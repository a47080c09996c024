"""One HTTP request and its response, over ASGI."""

from collections.abc import Awaitable, Callable
from typing import Any

from dicehall_server.errors import invalid

Headers = list[tuple[bytes, bytes]]


class Exchange:
    __slots__ = (
        "_receive",
        "_send",
        "has_begun",
        "headers",
        "method",
        "offer",
        "path",
        "reply_headers",
    )

    def __init__(
        self,
        scope: dict[str, Any],
        receive: Callable[[], Awaitable[dict[str, Any]]],
        send: Callable[[dict[str, Any]], Awaitable[None]],
        offer: Callable[[bytes], bool],
    ) -> None:
        self.method: str = scope["method"]
        self.path: str = scope["path"]
        self.headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        self.reply_headers: Headers = []
        self.has_begun = False  # Whether the response's status has been sent.
        self.offer = offer  # Writes more of a stream's body, if that takes no waiting.
        self._receive = receive
        self._send = send

    async def read_body(self, most: int) -> bytes:
        chunks: list[bytes] = []
        size, has_more = 0, True
        declared = int(self.headers.get("content-length", 0))  # The parser has checked its form.
        while max(size, declared) <= most:
            if not has_more:
                return b"".join(chunks)
            message = await self._receive()
            chunks.append(message.get("body", b""))
            size += len(chunks[-1])
            has_more = message.get("more_body", False)
        raise invalid("request", f"has more than {most} bytes")

    async def respond(self, status: int, content_type: str, body: bytes) -> None:
        self.reply_headers.append((b"content-length", b"%d" % len(body)))
        await self.begin(status, content_type)
        await self.write(body, is_last=True)

    async def respond_text(self, status: int, text: str) -> None:
        await self.respond(status, "text/plain; charset=utf-8", f"{text}\n".encode())

    async def begin(self, status: int, content_type: str) -> None:
        self.has_begun = True
        headers = [(b"content-type", content_type.encode()), *self.reply_headers]
        await self._send({"type": "http.response.start", "status": status, "headers": headers})

    async def write(self, body: bytes, *, is_last: bool = False) -> None:
        """Waits while the client is not reading."""
        await self._send({"type": "http.response.body", "body": body, "more_body": not is_last})
