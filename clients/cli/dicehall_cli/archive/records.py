"""An ended game as rows, from its result and, if it could still be read, its export."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC
from typing import Any

from google.protobuf.descriptor import EnumDescriptor
from google.protobuf.json_format import MessageToDict

from dicehall import v1
from dicehall_cli.archive import files

Row = dict[str, Any]


@dataclass
class Record:
    game: Row
    seats: list[Row]
    labels: list[Row]
    former_players: set[str] = field(default_factory=set)
    xz: bytes | None = None

    def player_ids(self) -> set[str]:
        return self.former_players | {seat["player_id"] for seat in self.seats} - {None}

    def erase(self, player_ids: Collection[str]) -> None:
        self.former_players -= set(player_ids)
        self.xz = self.xz and files.without_players(self.xz, player_ids)
        for seat in self.seats:
            if seat["player_id"] in player_ids:
                seat.update(player_id=None, display_name=None)


def notice_of(game: v1.Game) -> v1.Notice:
    """The result of an ended game, as the feed would give it."""
    return v1.Notice(
        game_id=game.id,
        uid=game.uid,
        version=game.state.version,
        labels=game.labels,
        time=game.update_time,
        result=v1.GameResult(rules=game.rules, seats=game.seats, outcome=game.state.outcome),
    )


def without_file(notice: v1.Notice, missing: str | None) -> Record:
    outcome = notice.result.outcome
    shared = {"uid": notice.uid, "ended_at": notice.time.ToDatetime(UTC)}
    rules = MessageToDict(notice.result.rules, preserving_proto_field_name=True)
    kind = next(iter(rules), "unknown")  # A newer service may know other games.
    game = shared | {
        "game_id": notice.game_id,
        "kind": kind,
        "rules": rules.get(kind, {}),
        "settings": None,
        "created_at": None,
        "events": notice.version,
        "end_reason": _word(v1.EndReason.DESCRIPTOR, outcome.reason),
        "winner_seat": outcome.winner_seat if outcome.HasField("winner_seat") else None,
        "missing": missing,
    }
    seats = [shared | _seat(n, seat, outcome) for n, seat in enumerate(notice.result.seats)]
    labels = [shared | {"key": key, "value": value} for key, value in notice.labels.items()]
    return Record(game, seats, labels)


def with_file(notice: v1.Notice, export: bytes) -> Record:
    """Leaves out an export that does not end as the notice says."""
    content = files.plain(export)
    file, outcome = files.summarize(content), notice.result.outcome
    if file.uid != notice.uid:
        return without_file(notice, "replaced")
    reason = _word(v1.EndReason.DESCRIPTOR, outcome.reason) or ""
    ending = notice.version, files.Outcome(reason, list(outcome.ranking))
    if (len(file.events), file.outcome) != ending:
        return without_file(notice, "rolled_back")
    record = without_file(notice, None)
    record.game.update(settings=file.settings, created_at=file.create_time)
    for row, seat in zip(record.seats, file.seats, strict=True):  # A notice is never erased.
        row.update(player_id=seat.player_id or None, display_name=seat.display_name or None)
    record.former_players = file.player_ids() - {seat.player_id for seat in file.seats}
    record.xz = files.compress(content)
    return record


def _seat(number: int, seat: v1.Seat, outcome: v1.Outcome) -> Row:
    ranking = list(outcome.ranking)
    return {
        "seat": number,
        "player_id": seat.player_id or None,
        "display_name": seat.display_name or None,
        "bot": _word(v1.BotLevel.DESCRIPTOR, seat.bot),
        "place": ranking.index(number) + 1 if number in ranking else None,
        "won": number in outcome.winner_seats,
        "score": outcome.scores[number] if outcome.scores else None,
        "left_reason": _word(v1.EndReason.DESCRIPTOR, seat.left_reason),
    }


def _word(enum: EnumDescriptor, number: int) -> str | None:
    """Such as "timed_out". A value from a newer service is kept as its number."""
    if not number:
        return None
    value, unspecified = enum.values_by_number.get(number), enum.values_by_number[0]
    prefix = unspecified.name.removesuffix("UNSPECIFIED")
    return str(value.name).removeprefix(prefix).lower() if value else str(number)
