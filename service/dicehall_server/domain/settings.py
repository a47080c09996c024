"""A table's default settings, and which settings are allowed, in a request or in a file."""

from dicehall_server.domain import limits
from dicehall_server.domain.model import DiceMode, OnTimeout, Settings, TurnClock
from dicehall_server.errors import invalid

DEFAULTS = Settings(
    dice_mode=DiceMode.SERVER,
    clock=None,
    bot_delay_ms=500,
    start_delay_ms=0,
    idle_timeout_ms=None,
    announce_turns=False,
)
DEFAULT_MAX_TIMEOUTS = 3

_DAY_MS = 86_400_000
_RANGES_MS = {
    "bot_delay": (0, 10_000),
    "start_delay": (0, 14 * _DAY_MS),
    "idle_timeout": (0, 36_500 * _DAY_MS),
    "clock.turn_timeout": (100, 14 * _DAY_MS),
}


def check(settings: Settings) -> Settings:
    if settings.clock:
        _check_clock(settings.clock, settings.dice_mode)
    check_duration("bot_delay", settings.bot_delay_ms)
    check_duration("start_delay", settings.start_delay_ms)
    check_duration("idle_timeout", settings.idle_timeout_ms or 0)
    return settings


def check_duration(name: str, ms: float) -> None:
    least_ms, most_ms = _RANGES_MS[name]
    if not least_ms <= ms <= most_ms:
        allowed = f"from {least_ms / 1000:g} to {most_ms // 1000} seconds"
        raise invalid(f"settings.{name}", f"must be {allowed}")


def _check_clock(clock: TurnClock, dice_mode: DiceMode) -> None:
    check_duration("clock.turn_timeout", clock.turn_timeout_ms)
    limits.natural("settings.clock.max_timeouts", clock.max_timeouts)
    needs_dice = clock.on_timeout is OnTimeout.AUTO_PLAY or clock.replace_with
    if dice_mode is DiceMode.CALLER and needs_dice:
        problem = "with the caller's dice it must be FORFEIT, not AUTO_PLAY, and bring in no bots"
        raise invalid("settings.clock", problem)
