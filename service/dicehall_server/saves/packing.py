"""JSON to and from the bytes of a file. Those bytes may be anything, so every cost is bounded."""

import gzip
import json
import re
import zlib
from collections import Counter
from typing import Any, NoReturn

import msgspec

from dicehall_server.domain.limits import MAX_MESSAGE_BYTES
from dicehall_server.errors import Refusal, invalid

MAX_BYTES = 32 * 2**20
MAX_VALUES = 1_000_000  # Twice what the longest game needs.
MESSAGE_BYTES = MAX_MESSAGE_BYTES - 64 * 2**10  # Leaves room for the other fields of an import.

_MAX_NUMBER_LENGTH = 25
_MAX_PROBLEM_LENGTH = 300
_TOO_BIG = f"more than {MAX_BYTES // 2**20} MiB"
_find_lone_surrogate = re.compile(
    r"\\ud(?:[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..\\ud)[c-f])", re.IGNORECASE
).search


def bad_file(problem: object) -> Refusal:
    return invalid("content", printable(problem))


def printable(problem: object) -> str:
    """A problem may quote the file, so it is cut short and its control codes are spelled out."""
    text = str(problem)
    if len(text) > _MAX_PROBLEM_LENGTH:
        text = f"{text[: _MAX_PROBLEM_LENGTH // 2]}…{text[-_MAX_PROBLEM_LENGTH // 2 :]}"
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def pack(document: object) -> bytes:
    plain = msgspec.json.encode(document) + b"\n"
    content = plain if len(plain) <= MESSAGE_BYTES else gzip.compress(plain, 6, mtime=0)
    if len(plain) > MAX_BYTES or len(content) > MESSAGE_BYTES:
        raise invalid("game_id", "this game is too big for a file: read it with ListEvents")
    return content


def unpack(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise bad_file(f"the file has {_TOO_BIG}")
    text = _decode(_unzip(content) if content.startswith(b"\x1f\x8b") else content)
    if not text.strip():
        raise bad_file("the file is empty")
    _check_before_parsing(text)
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_number,
            parse_float=_number,
            parse_constant=_constant,
        )
    except RecursionError:
        raise bad_file("the JSON is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise bad_file(f"the file is not JSON, or is truncated: {error}") from None


def _unzip(content: bytes) -> bytes:
    unzipper = zlib.decompressobj(16 + zlib.MAX_WBITS)
    try:
        plain = unzipper.decompress(content, MAX_BYTES + 1)
    except zlib.error as error:
        raise bad_file(f"the gzip data is damaged: {error}") from None
    if len(plain) > MAX_BYTES:
        raise bad_file(f"the file unzips to {_TOO_BIG}")
    if not unzipper.eof:
        raise bad_file("the gzip data is truncated")
    if unzipper.unused_data.strip(b"\0"):
        raise bad_file("the gzip data is followed by something else")
    return plain


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        problem = f"{error.reason} at byte {error.start}"
        raise bad_file(f"the file is not UTF-8, -16 or -32, or is truncated: {problem}") from None


def _check_before_parsing(text: str) -> None:
    """A few megabytes of brackets would take the parser seconds, and gigabytes of memory."""
    text = text.replace("\\\\", "__").replace('\\"', "__")
    if _find_lone_surrogate(text):
        raise bad_file("a string holds a lone surrogate, which is not a character")
    if text.count('"') <= 4 * MAX_VALUES:
        outside_strings = "".join(text.split('"')[::2])
        if sum(map(outside_strings.count, ",[{")) <= MAX_VALUES:
            return
    raise bad_file(f"the JSON is too long or nested too deeply: it may have {MAX_VALUES:,} values")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise bad_file(f"an object has a duplicate key, {key!r}")
    return members


def _number(text: str) -> int | float:
    """As in JavaScript, 5.0 is 5."""
    if len(text) > _MAX_NUMBER_LENGTH or abs(number := float(text)) > 2**64:
        raise bad_file(f"a number is too large or too long: {text[:_MAX_NUMBER_LENGTH]}")
    return int(number) if number.is_integer() else number


def _constant(name: str) -> NoReturn:
    raise bad_file(f"{name} is not a number that JSON allows")
