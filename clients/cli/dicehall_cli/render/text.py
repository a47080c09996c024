"""Seats, times, endings, hints and invitations as text that is safe to print."""

import math
import shlex
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC

from google.protobuf.timestamp_pb2 import Timestamp
from rich.text import Text

import dicehall
from dicehall.v1 import BotLevel, EndReason, Game, Outcome, Seat, Signal, Suggestion
from dicehall_cli.games import kind_of
from dicehall_cli.games.notation import write_actions
from dicehall_cli.render.escape import escape

OPEN_SEAT = "open seat"
_BOT_NAMES = {
    level: f"{name.removeprefix('BOT_LEVEL_').lower()} bot" for name, level in BotLevel.items()
}


def reason_text(reason: int) -> str:
    """Such as "length limit". A newer service may know reasons that this release does not."""
    value = EndReason.DESCRIPTOR.values_by_number.get(reason)
    return value.name.removeprefix("END_REASON_").replace("_", " ").lower() if value else "ended"


def bot_text(seat: Seat) -> str:
    return _BOT_NAMES.get(seat.bot, "bot") if seat.bot else ""


def player_name(seat: Seat, number: int) -> str:
    if seat.open:
        return OPEN_SEAT
    return escape(seat.display_name or seat.player_id) or bot_text(seat) or f"seat {number}"


def outcome_text(outcome: Outcome) -> str:
    text = reason = reason_text(outcome.reason)
    if seats := outcome.winner_seats:
        who = listed([Text(str(seat)) for seat in seats]).plain
        verb = "won" if outcome.HasField("winner_seat") else "shared the win"
        text = f"seat{'s' * (len(seats) > 1)} {who} {verb}"
        if outcome.reason != EndReason.END_REASON_WON:
            text += f" ({reason})"
    return f"{text}, scores {' '.join(map(str, outcome.scores))}" if outcome.scores else text


def listed(names: Sequence[Text]) -> Text:
    """Such as "Red, Green and Blue"."""
    *others, last = names
    return Text.assemble(Text(", ").join(others), " and ", last) if others else last


def span_text(seconds: float) -> str:
    """Such as "2:05" or "1:00:00", rounded up."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def signal_text(code: str) -> str:
    return escape(code.replace("_", " "))


def signal_line(game: Game, signal: Signal) -> Text:
    seat = signal.seat
    who = kind_of(game).side(game, seat) + f" ({player_name(game.seats[seat], seat)})"
    return who + f" says {signal_text(signal.code)}"


def time_text(time: Timestamp) -> str:
    return f"{time.ToDatetime(UTC):%Y-%m-%d %H:%M:%S} UTC"


def labels_text(labels: Mapping[str, str]) -> str:
    return escape(" ".join(f"{key}={value}" for key, value in sorted(labels.items())))


def hinted_moves(suggestion: Suggestion, game: Game) -> list[str]:
    return write_actions(suggestion.actions, game)


def hint_columns(suggestion: Suggestion, game: Game) -> tuple[Text, Text]:
    """The chance of winning, if there is one, and the moves."""
    known = suggestion.HasField("win_probability")
    chance = Text.assemble((f"{suggestion.win_probability:6.1%}  " if known else "", "bold"))
    return chance, Text(" ".join(hinted_moves(suggestion, game)))


def hint_line(suggestion: Suggestion, game: Game) -> Text:
    return Text.assemble(*hint_columns(suggestion, game))


def invitations(
    game: dicehall.Game, service_flags: Sequence[str], web_url: str | None
) -> Iterator[Text]:
    """The `dicehall join` commands, and the links, that let people into a new game.

    Each has a line to itself, so that no player's name is pasted into a shell with it.
    """
    side = kind_of(game.proto).side
    invited = [
        (side(game.proto, number) + f" ({player_name(seat, number)})", token)
        for number, (seat, token) in enumerate(zip(game.seats, game.seat_tokens, strict=True))
        if token and not seat.bot and (game.waiting or not (seat.left_reason or game.finished))
    ]
    if game.waiting and any(seat.open for seat in game.seats):
        invited.append((Text("Guests, who take the open seats,"), game.invite_token))
    yield Text()
    for who, token in [*invited, (Text("Spectators"), game.spectator_token)]:
        yield from invitation(who, token, service_flags, web_url)


def invitation(
    who: Text, token: str, service_flags: Sequence[str], web_url: str | None
) -> Iterator[Text]:
    yield who + " can join with:"
    yield Text("  " + join_command(token, service_flags))
    if web_url:
        yield Text("  " + escape(f"{web_url.rstrip('/')}/play#{token}"))


def join_command(token: str, service_flags: Sequence[str]) -> str:
    return escape(shlex.join(["dicehall", "join", token, *service_flags]))
