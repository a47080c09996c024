"""A table's default settings, and which settings are allowed, in a request or in a file."""

from collections.abc import Sequence

from msgspec.structs import asdict

from dicehall_rules import Position
from dicehall_server.domain import limits
from dicehall_server.domain.model import (
    DiceMode,
    IfMissing,
    OnTimeout,
    Settings,
    TurnClock,
    Value,
    Wait,
)
from dicehall_server.errors import invalid

DEFAULTS = Settings(
    dice_mode=DiceMode.SERVER,
    clock=None,
    bot_delay_ms=500,
    start_delay_ms=0,
    idle_timeout_ms=None,
    announce_turns=False,
)
# What a request leaves unset in a group of settings that it gives.
GROUP_DEFAULTS: dict[str, Value] = {
    "clock": TurnClock(
        turn_timeout_ms=0, on_timeout=OnTimeout.AUTO_PLAY, max_timeouts=3, replace_with=None
    ),
    "wait": Wait(timeout_ms=0, if_missing=IfMissing.CALL_OFF),
}

_LONGEST_SCRIPT = 1000
_DAY_MS = 86_400_000
_RANGES_MS = {
    "settings.bot_delay": (0, 10_000),
    "settings.start_delay": (0, 14 * _DAY_MS),
    "settings.idle_timeout": (0, 36_500 * _DAY_MS),
    "settings.time_limit": (1000, 14 * _DAY_MS),
    "settings.clock.turn_timeout": (100, 14 * _DAY_MS),
    "settings.clock.bank": (0, 14 * _DAY_MS),
    "settings.wait.timeout": (1000, 14 * _DAY_MS),
}


def check(settings: Settings) -> Settings:
    _check_durations("settings", settings)
    if settings.clock:
        _check_clock(settings.clock, settings.dice_mode)
    if settings.time_limit_ms is not None:
        _check_time_limit(settings.time_limit_ms, settings.clock)
    if settings.wait:
        _check_wait(settings.wait, settings)
    return settings


def check_suits_rules(settings: Settings, position: Position) -> None:
    if settings.time_limit_ms and not position.scores:
        raise invalid("settings.time_limit", "needs rules.ludo.points, to say who has won")


def check_script(script: Sequence[int], settings: Settings) -> tuple[int, ...]:
    if settings.dice_mode is not DiceMode.SCRIPTED:
        if script:
            raise invalid("dice_script", "needs settings.dice_mode to be SCRIPTED")
    elif not 1 <= len(script) <= _LONGEST_SCRIPT:
        raise invalid("dice_script", f"must have 1 to {_LONGEST_SCRIPT} dice, not {len(script)}")
    elif wrong := [die for die in script if not 1 <= die <= 6]:
        raise invalid("dice_script", f"each die must be from 1 to 6, not {wrong[0]}")
    return tuple(script)


def check_duration(field: str, ms: float) -> None:
    least_ms, most_ms = _RANGES_MS[field]
    if not least_ms <= ms <= most_ms:
        allowed = f"from {least_ms / 1000:g} to {most_ms // 1000} seconds"
        raise invalid(field, f"must be {allowed}")


def _check_durations(path: str, group: Value) -> None:
    for name, value in asdict(group).items():
        if isinstance(value, Value):
            _check_durations(f"{path}.{name}", value)
        elif name.endswith("_ms") and value is not None:
            check_duration(f"{path}.{name.removesuffix('_ms')}", value)


def _check_clock(clock: TurnClock, dice_mode: DiceMode) -> None:
    if limits.natural("settings.clock.max_timeouts", clock.max_timeouts) >= 2**31:
        raise invalid("settings.clock.max_timeouts", "is too large")
    needs_dice = clock.on_timeout is OnTimeout.AUTO_PLAY or clock.replace_with
    if dice_mode is DiceMode.CALLER and needs_dice:
        problem = "with the caller's dice it must not AUTO_PLAY, and must bring in no bots"
        raise invalid("settings.clock", f"{problem}: use FORFEIT or SKIP")
    if clock.allow_return and not clock.replace_with:
        raise invalid("settings.clock.allow_return", "needs replace_with")
    if clock.allow_return and clock.count_whole_game:
        raise invalid("settings.clock.allow_return", "cannot be combined with count_whole_game")


def _check_wait(wait: Wait, settings: Settings) -> None:
    if settings.start_delay_ms:
        raise invalid("settings.wait", "cannot be combined with start_delay")
    if wait.if_missing is IfMissing.BOT and settings.dice_mode is DiceMode.CALLER:
        raise invalid("settings.wait.if_missing", "no bot can play with the caller's dice")


def _check_time_limit(limit_ms: int, clock: TurnClock | None) -> None:
    """Without a short clock, whoever leads could win by not moving."""
    if clock is None or clock.turn_timeout_ms >= limit_ms:
        raise invalid("settings.time_limit", "needs a clock with a shorter turn_timeout")
    if clock.bank_ms:
        raise invalid("settings.time_limit", "cannot be combined with clock.bank")
