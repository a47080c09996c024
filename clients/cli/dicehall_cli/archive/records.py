"""An ended game as rows, from its result and, if it could still be read, its export."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import UTC
from typing import Any

from google.protobuf.descriptor import EnumDescriptor
from google.protobuf.json_format import MessageToDict

from dicehall import v1
from dicehall_cli.archive import files

Row = dict[str, Any]

# A Ludo game that is stopped may have a winner already, but the other seats were still racing.
_CUT_SHORT = {"cancelled", "abandoned", "length_limit"}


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


def of_result(notice: v1.Notice) -> Record:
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
        "previous_game_id": None,
        "events": notice.version,
        "end_reason": end_reason(outcome.reason),
        "winner_seat": outcome.winner_seat if outcome.HasField("winner_seat") else None,
        "missing": "unreadable",  # Until `add_file` has read it.
    }
    seats = [shared | _seat(n, seat, outcome) for n, seat in enumerate(notice.result.seats)]
    for row, place in zip(seats, places(game, seats, outcome.ranking), strict=True):
        row["place"] = place
    if outcome.reason != v1.END_REASON_NO_SHOW and not any(row["played"] for row in seats):
        for row in seats:  # An older notice does not say who played, and looks just the same.
            row["played"] = None
    labels = [shared | {"key": key, "value": value} for key, value in notice.labels.items()]
    return Record(game, seats, labels)


def add_file(record: Record, game: v1.Game, export: bytes) -> None:
    """Leaves out an export that does not end as the record says, and notes why."""
    content = files.plain(export)
    file = files.summarize(content)
    if {file.uid, game.uid} != {record.game["uid"]}:
        record.game["missing"] = "replaced"
    elif not _ends_alike(record, file):
        record.game["missing"] = "rolled_back"
    else:
        assert file.outcome
        record.game.update(settings=file.settings, created_at=file.create_time, missing=None)
        record.game.update(end_reason=file.outcome.reason, previous_game_id=file.previous_game_id)
        for row, seat, live in zip(record.seats, file.seats, game.seats, strict=True):
            row.update(player_id=seat.player_id or None, display_name=seat.display_name or None)
            row.update(played=live.played, replaced_by=seat.replaced_by)
        record.former_players = file.seated_at().keys() - {seat.player_id for seat in file.seats}
        record.xz = files.compress(content)


def places(game: Row, seats: Sequence[Row], ranking: Sequence[int]) -> list[int | None]:
    """By seat. Those who tie share a place and the next is skipped, as in 1, 1, 3."""
    place: list[int | None] = [1 if seat["won"] else None for seat in seats]
    winners = place.count(1)
    if not winners or game["end_reason"] in _CUT_SHORT:
        return place
    ahead = None
    losers = (seats[n] for n in ranking if not (seats[n]["won"] or seats[n]["open"]))
    for position, seat in enumerate(losers, winners + 1):
        is_tied = ahead and (game["rules"].get("partners") or _score_alike(ahead, seat))
        place[seat["seat"]] = place[ahead["seat"]] if ahead and is_tied else position
        ahead = seat
    return place


def end_reason(number: int) -> str | None:
    return _word(v1.EndReason.DESCRIPTOR, number)


def _score_alike(one: Row, other: Row) -> bool:
    """A seat that left is behind those that stayed, whatever its score."""
    both_stayed = not one["left_reason"] and not other["left_reason"]
    return both_stayed and one["score"] is not None and one["score"] == other["score"]


def _ends_alike(record: Record, file: files.Summary) -> bool:
    game, seats, outcome = record.game, record.seats, file.outcome
    return (
        outcome is not None
        and len(file.events) == game["events"]
        # A newer service's reason is only a number here, and a word in the file.
        and (outcome.reason == game["end_reason"] or game["end_reason"].isdigit())
        and outcome.winners() == {seat["seat"] for seat in seats if seat["won"]}
        and places(game, seats, outcome.ranking) == [seat["place"] for seat in seats]
    )


def _seat(number: int, seat: v1.Seat, outcome: v1.Outcome) -> Row:
    return {
        "seat": number,
        "player_id": seat.player_id or None,
        "display_name": seat.display_name or None,
        "bot": _word(v1.BotLevel.DESCRIPTOR, seat.bot),
        "won": number in outcome.winner_seats,
        "score": outcome.scores[number] if outcome.scores else None,
        "left_reason": end_reason(seat.left_reason),
        "played": seat.played,
        "replaced_by": _word(v1.Cause.DESCRIPTOR, seat.replaced_by),
        "open": seat.open,
    }


def _word(enum: EnumDescriptor, number: int) -> str | None:
    """Such as "timed_out". A value from a newer service is kept as its number."""
    if not number:
        return None
    value, unspecified = enum.values_by_number.get(number), enum.values_by_number[0]
    prefix = unspecified.name.removesuffix("UNSPECIFIED")
    return str(value.name).removeprefix(prefix).lower() if value else str(number)
