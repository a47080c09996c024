"""A game's export as the archive keeps it: compressed, and without the players who were erased."""

import gzip
import lzma
from collections.abc import Collection
from datetime import datetime
from typing import Any

import msgspec


class Seat(msgspec.Struct):
    player_id: str = ""
    display_name: str = ""
    bot: str | None = None
    replaced_by: str | None = None
    open: bool = False
    joined: bool = False


class Event(msgspec.Struct):
    version: int
    time: datetime
    cause: str
    imported: bool = False
    seat: int | None = None
    seat_change: Seat | None = None
    resign: dict[str, Any] | None = None
    start: dict[str, Any] | None = None


class Outcome(msgspec.Struct):
    reason: str
    ranking: list[int]
    winner_seat: int | None = None
    winner_seats: list[int] = []

    def winners(self) -> set[int]:
        """A file in version 1 has only `winner_seat`."""
        return {seat for seat in (*self.winner_seats, self.winner_seat) if seat is not None}


class Summary(msgspec.Struct):
    """The parts of a file that the archive reads. It passes over the rest, whatever is there."""

    uid: str
    create_time: datetime
    settings: dict[str, Any]
    start_seats: list[Seat]
    seats: list[Seat]
    events: list[Event]
    outcome: Outcome | None = None
    previous_game_id: str | None = None

    def seated_at(self) -> dict[str, datetime]:
        """Everyone who ever sat in the game, and when they first did."""
        first = {seat.player_id: self.create_time for seat in self.start_seats}
        for event in self.events:
            if event.seat_change:
                time = self.create_time if event.imported else event.time
                first.setdefault(event.seat_change.player_id, time)
        for seat in self.seats:
            first.setdefault(seat.player_id, self.create_time)
        first.pop("", None)
        return first


# What reading a file raises if it is damaged, or in a format that this release does not know.
UNREADABLE = (msgspec.DecodeError, lzma.LZMAError, gzip.BadGzipFile, EOFError)


def plain(export: bytes) -> bytes:
    """The service gzips the longest games."""
    return gzip.decompress(export) if export.startswith(b"\x1f\x8b") else export


def summarize(content: bytes) -> Summary:
    return msgspec.json.decode(content, type=Summary)


def compress(content: bytes) -> bytes:
    return lzma.compress(
        content, preset=1
    )  # The default takes nine times as long, to save a tenth.


def decompress(xz: bytes) -> bytes:
    return lzma.decompress(xz)


def without_players(xz: bytes, player_ids: Collection[str]) -> bytes:
    """Gives the file that the service would export, had it erased those players."""
    file = msgspec.json.decode(decompress(xz))
    changes = (event["seat_change"] for event in file["events"] if "seat_change" in event)
    for seat in (*file["start_seats"], *file["seats"], *changes):
        if seat.get("player_id") in player_ids:
            del seat["player_id"]
            seat.pop("display_name", None)
    return compress(msgspec.json.encode(file) + b"\n")
