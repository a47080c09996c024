"""Makes up for a service that is older than this client, and ignores fields it does not know."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message
from grpc import StatusCode

from dicehall import v1
from dicehall._errors import DicehallError

# A reply leaves these unset when they have these values.
_DEFAULTS = {
    "tokens_to_win": 4,
    "start_on_board": 0,
    "goal_bonus": 56,
    "bank": Duration(),
    "clock": v1.TurnClock(),
}


def check_nothing_ignored(
    request: v1.CreateGameRequest | v1.ImportGameRequest, game: v1.Game
) -> None:
    """Raises if the new game lacks a rule or setting that the request has."""
    rules = getattr(request, "rules", v1.Rules())
    ignored = [
        *_ignored(rules, game.rules, "rules"),
        *_ignored(request.settings, game.settings, "settings"),
    ]
    if ignored:
        raise DicehallError(
            f"The service is too old for {ignored[0]}, and made game {game.id!r} without it",
            code=StatusCode.UNIMPLEMENTED,
            metadata={"field": ignored[0], "game_id": game.id},
        )


def fill_winner_seats(outcome: v1.Outcome) -> None:
    if outcome.HasField("winner_seat") and not outcome.winner_seats:
        outcome.winner_seats.append(outcome.winner_seat)


def _ignored(sent: Message, got: Any, path: str) -> Iterator[str]:
    """Compares which fields are set and not their values, which the service may round or sort."""
    present = {field.name for field, _ in got.ListFields()}
    for field, value in sent.ListFields():
        name = field.name
        if name == "preset":
            if not _follows_preset(got, value):
                yield f"{path}.{name}"
        elif name not in present:
            if value != _DEFAULTS.get(name):
                yield f"{path}.{name}"
        elif isinstance(value, Message) and not isinstance(value, Duration):
            yield from _ignored(value, getattr(got, name), f"{path}.{name}")


def _follows_preset(rules: v1.LudoRules, preset: int) -> bool:
    """A reply has a preset's rules instead of its name. A request may override only the numbers."""
    return (
        rules.safe_squares
        and rules.no_blocks
        and rules.three_sixes_forfeit
        and rules.bonus_roll_on_kill
        and rules.bonus_roll_on_ascend
        and (rules.opposite_seats or rules.player_count != 2)
        and (
            rules.kill_to_enter_home or preset not in (v1.LUDO_PRESET_MASTER, v1.LUDO_PRESET_QUICK)
        )
        and (rules.HasField("points") or preset != v1.LUDO_PRESET_POINTS)
    )
