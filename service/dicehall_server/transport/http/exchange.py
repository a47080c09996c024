"""One HTTP request and its response."""

from aiohttp import web
from aiohttp.http import HttpProcessingError

from dicehall_server.errors import invalid


class Exchange:
    __slots__ = ("headers", "method", "path", "reply_headers", "request", "response")

    def __init__(self, request: web.BaseRequest) -> None:
        self.request = request
        self.method = request.method
        self.path = request.path
        self.headers = {name.lower(): value for name, value in request.headers.items()}
        self.reply_headers: dict[str, str] = {}
        self.response: web.StreamResponse | None = None

    @property
    def opens_a_websocket(self) -> bool:
        return self.method == "GET" and self.headers.get("upgrade", "").lower() == "websocket"

    async def read_body(self, most: int) -> bytes:
        """A body that stops short of its declared length raises, so it is never acted on."""
        body = bytearray()
        declared = self.request.content_length or 0
        if declared <= most and self.headers.get("expect", "").lower() == "100-continue":
            await self.request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        while max(len(body), declared) <= most:
            try:
                chunk = await self.request.content.readany()
            except (web.RequestPayloadError, HttpProcessingError):
                raise invalid("request", "has a malformed or incomplete body") from None
            if not chunk:
                return bytes(body)
            body += chunk
        raise invalid("request", f"has more than {most} bytes")

    def respond(self, status: int, content_type: str, body: bytes) -> None:
        headers = {"content-type": content_type, **self.reply_headers}
        self.response = web.Response(status=status, headers=headers, body=body)

    def respond_text(self, status: int, text: str) -> None:
        self.respond(status, "text/plain; charset=utf-8", f"{text}\n".encode(errors="replace"))

    async def write(self, content_type: str, chunk: bytes) -> None:
        """Sends a part of a streamed response, and waits while the client is not reading."""
        if self.response is None:
            # Without the last header, nginx would hold the parts back.
            headers = {
                "content-type": content_type,
                **self.reply_headers,
                "x-accel-buffering": "no",
            }
            self.response = web.StreamResponse(headers=headers)
            await self.response.prepare(self.request)
        await self.response.write(chunk)
