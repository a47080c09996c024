"""Small text files, such as keys and certificates, however an editor saved them.

The service and the command read theirs with this too, so all three accept the same files.
"""

import json
import re
import ssl
from os import PathLike
from pathlib import Path


def read_text(path: str | PathLike[str], most: int = 2**20) -> str:
    """Raises a ValueError that names the file and the cause, but never quotes the content."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise ValueError(f"cannot read {str(path)!r}: {error.strerror}") from None
    if len(content) > most:
        raise ValueError(f"{str(path)!r} is too large: it may have {most:,} bytes at most")
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise ValueError(f"{str(path)!r} is not text in UTF-8, -16 or -32") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def secret_lines(text: str) -> dict[int, str]:
    """The lines that are neither blank nor a comment, by their numbers."""
    lines = enumerate(text.split("\n"), start=1)
    return {number: line for number, line in lines if line.strip()[:1] not in ("", "#")}


def parse_keys(text: str, *, commas: bool = False) -> list[str]:
    """Takes one key from each line, or several with `commas`. An error never quotes a line."""
    keys = []
    for number, line in secret_lines(text).items():
        for key in filter(None, map(str.strip, line.split(",") if commas else [line])):
            if not re.fullmatch(r"[!-~]+", key) or "," in key or key.startswith("#"):
                expected = "keys separated by commas" if commas else "one key and nothing else"
                rule = "a key is printable ASCII with no space or comma, and does not start with #"
                raise ValueError(f"line {number} must hold {expected} ({rule})")
            keys.append(key)
    return keys


def _read_pem(path: str | PathLike[str]) -> bytes:
    return read_text(path).encode("ascii", "replace")  # A bundle's comments may be any text.


def read_certificates(path: str | PathLike[str]) -> bytes:
    pem = _read_pem(path)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem.decode())
    except (ssl.SSLError, ValueError):
        raise ValueError(f"{str(path)!r} does not hold a certificate in PEM form") from None
    return pem


def read_private_key(path: str | PathLike[str]) -> bytes:
    """Whether it is the certificate's own key shows only when gRPC connects."""
    pem = _read_pem(path)
    block = re.search(rb"-----BEGIN ([A-Z ]*PRIVATE KEY)-----.+?-----END \1-----", pem, re.DOTALL)
    if not block:
        raise ValueError(f"{str(path)!r} does not hold a private key in PEM form")
    if b"ENCRYPTED" in block[0]:
        raise ValueError(f"{str(path)!r} has a passphrase: `openssl pkey` can remove it")
    return pem
