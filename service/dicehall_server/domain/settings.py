"""A table's default settings, and which settings are allowed, in a request or in a file."""

from dicehall_rules import Position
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
    "time_limit": (1000, 14 * _DAY_MS),
    "clock.turn_timeout": (100, 14 * _DAY_MS),
    "clock.bank": (0, 14 * _DAY_MS),
}


def check(settings: Settings) -> Settings:
    if settings.clock:
        _check_clock(settings.clock, settings.dice_mode)
    check_duration("bot_delay", settings.bot_delay_ms)
    check_duration("start_delay", settings.start_delay_ms)
    check_duration("idle_timeout", settings.idle_timeout_ms or 0)
    if settings.time_limit_ms is not None:
        _check_time_limit(settings.time_limit_ms, settings.clock)
    return settings


def check_suits_rules(settings: Settings, position: Position) -> None:
    if settings.time_limit_ms and not position.scores:
        raise invalid("settings.time_limit", "needs rules.ludo.points, to say who has won")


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
        problem = "with the caller's dice it must not AUTO_PLAY, and must bring in no bots"
        raise invalid("settings.clock", f"{problem}: use FORFEIT or SKIP")
    check_duration("clock.bank", clock.bank_ms)
    if clock.allow_return and not clock.replace_with:
        raise invalid("settings.clock.allow_return", "needs replace_with")
    if clock.allow_return and clock.count_whole_game:
        raise invalid("settings.clock.allow_return", "cannot be combined with count_whole_game")


def _check_time_limit(limit_ms: int, clock: TurnClock | None) -> None:
    """Without a short clock, whoever leads could win by not moving."""
    check_duration("time_limit", limit_ms)
    if clock is None or clock.turn_timeout_ms >= limit_ms:
        raise invalid("settings.time_limit", "needs a clock with a shorter turn_timeout")
    if clock.bank_ms:
        raise invalid("settings.time_limit", "cannot be combined with clock.bank")
