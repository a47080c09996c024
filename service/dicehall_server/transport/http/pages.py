"""The pages and their scripts. All are read at start-up, so no request names a file on disk."""

import gzip
import hashlib
import re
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
# Allows a <style> that holds only a comment, which the scripts fill in Safari before 16.4.
_BLANK_STYLE = "'sha256-3d7qpOPkYUN7gVBumgHDSBD+FSyGQEcskRQfZF9guIM='"
_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' {_BLANK_STYLE}; connect-src 'self';"
    " img-src 'self' data:; base-uri 'none'; form-action 'none'"
)
# These act with a key or with no credentials, so no other site may trick a click on them.
_UNFRAMED = ("/", "/console")
# Comments on lines of their own, which hold the scripts' types and are much of their weight.
_COMMENT = re.compile(rb"(?m)^ *(//.*|/\*\*(?:(?!\*/)[\s\S])*\*/)$")
_START_LINK = re.compile(rb'<a [^>]*id="start".*?</a>')
_HEADERS = {
    "cache-control": "no-cache",
    "referrer-policy": "no-referrer",
    "vary": "accept-encoding, origin",
    "x-content-type-options": "nosniff",
}


class Page(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str

    def serve(self, exchange: Exchange) -> None:
        policy = _POLICY + "; frame-ancestors 'none'" if exchange.path in _UNFRAMED else _POLICY
        headers = exchange.reply_headers
        headers |= _HEADERS | {"content-security-policy": policy, "etag": self.etag}
        if exchange.headers.get("if-none-match") == self.etag:
            exchange.respond(304, self.content_type, b"")
        elif "gzip" in exchange.headers.get("accept-encoding", ""):
            headers["content-encoding"] = "gzip"
            exchange.respond(200, self.content_type, self.gzipped)
        else:
            exchange.respond(200, self.content_type, self.plain)


def load_pages(*, with_start_page: bool) -> dict[str, Page]:
    """By their paths."""
    folder, pages = Path(str(files("dicehall_web"))), {}
    for file in folder.rglob("*"):
        if file.suffix in _TYPES:
            is_html = file.suffix == ".html"
            path = f"/{file.stem}" if is_html else f"/web/{file.relative_to(folder).as_posix()}"
            plain = file.read_bytes()
            if file.suffix == ".js":  # Each line keeps its number, for the sake of stack traces.
                plain = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), plain)
            if is_html and not with_start_page:
                plain = _START_LINK.sub(b"", plain)
            etag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
            pages[path] = Page(_TYPES[file.suffix], plain, gzip.compress(plain), etag)
    start_page = pages.pop("/start", None)
    return pages | {"/": start_page} if with_start_page and start_page else pages
