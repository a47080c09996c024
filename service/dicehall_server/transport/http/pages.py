"""The pages and their scripts. All are read at start-up, so no request names a file on disk."""

import gzip
import hashlib
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from dicehall_server.transport.http.exchange import Exchange

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
    b" img-src 'self' data:; base-uri 'none'; form-action 'none'"
)
_HEADERS = [
    (b"cache-control", b"no-cache"),
    (b"referrer-policy", b"no-referrer"),
    (b"vary", b"accept-encoding, origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Page(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str

    async def serve(self, exchange: Exchange) -> None:
        # The start page acts with no token, so no other site may trick a click on it.
        policy = _POLICY + b"; frame-ancestors 'none'" if exchange.path == "/" else _POLICY
        headers = exchange.reply_headers
        headers += [*_HEADERS, (b"content-security-policy", policy), (b"etag", self.etag.encode())]
        if exchange.headers.get("if-none-match") == self.etag:
            await exchange.begin(304, self.content_type)
            await exchange.write(b"", is_last=True)
        elif "gzip" in exchange.headers.get("accept-encoding", ""):
            headers.append((b"content-encoding", b"gzip"))
            await exchange.respond(200, self.content_type, self.gzipped)
        else:
            await exchange.respond(200, self.content_type, self.plain)


def load_pages(*, with_start_page: bool) -> dict[str, Page]:
    """By their paths."""
    folder, pages = Path(str(files("dicehall_web"))), {}
    for file in folder.rglob("*"):
        if file.suffix in _TYPES:
            is_html = file.suffix == ".html"
            path = f"/{file.stem}" if is_html else f"/web/{file.relative_to(folder).as_posix()}"
            plain = file.read_bytes()
            etag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
            pages[path] = Page(_TYPES[file.suffix], plain, gzip.compress(plain), etag)
    start_page = pages.pop("/start", None)
    return pages | {"/": start_page} if with_start_page and start_page else pages
