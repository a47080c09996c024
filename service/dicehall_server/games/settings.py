"""A table's settings, from and to the API's message."""

from functools import lru_cache

from dicehall import v1
from dicehall_server.errors import invalid
from dicehall_server.games import fields
from dicehall_server.games.enums import BOT_LEVELS, DICE_MODES, ON_TIMEOUTS
from dicehall_server.games.model import Clock, DiceMode, OnTimeout, Settings

_DAY_MS = 86_400_000
_LONGEST_WAIT_MS = 14 * _DAY_MS
_LONGEST_IDLE_MS = 36_500 * _DAY_MS


def read(message: v1.Settings) -> Settings:
    def duration_ms(name: str, most_ms: int) -> int:
        return fields.duration_ms(f"settings.{name}", getattr(message, name), 0, most_ms)

    dice_mode = fields.member("settings.dice_mode", message.dice_mode, DICE_MODES.read)
    clock = _read_clock(message.clock) if message.clock.ListFields() else None
    needs_dice = clock and (clock.on_timeout is OnTimeout.AUTO_PLAY or clock.replace_with)
    if dice_mode is DiceMode.CALLER and needs_dice:
        problem = "with the caller's dice it must be FORFEIT, not AUTO_PLAY, and bring in no bots"
        raise invalid("settings.clock", problem)
    has_idle_timeout = message.HasField("idle_timeout")
    return Settings(
        dice_mode=dice_mode or DiceMode.SERVER,
        clock=clock,
        bot_delay_ms=duration_ms("bot_delay", 10_000) if message.HasField("bot_delay") else 500,
        start_delay_ms=duration_ms("start_delay", _LONGEST_WAIT_MS),
        idle_timeout_ms=duration_ms("idle_timeout", _LONGEST_IDLE_MS) if has_idle_timeout else None,
        announce_turns=message.announce_turns,
    )


@lru_cache(1024)
def describe(settings: Settings) -> v1.Settings:
    """Tables with the same settings share the message, so copy it."""
    message = v1.Settings()
    message.dice_mode = DICE_MODES.write[settings.dice_mode]
    message.announce_turns = settings.announce_turns
    fields.describe_time(settings.bot_delay_ms, message.bot_delay)
    fields.describe_time(settings.start_delay_ms, message.start_delay)
    fields.describe_time(settings.idle_timeout_ms, message.idle_timeout)
    if clock := settings.clock:
        fields.describe_time(clock.turn_timeout_ms, message.clock.turn_timeout)
        message.clock.on_timeout = ON_TIMEOUTS.write[clock.on_timeout]
        message.clock.max_timeouts = clock.max_timeouts
        message.clock.replace_with = BOT_LEVELS.write[clock.replace_with]
    return message


def _read_clock(clock: v1.TurnClock) -> Clock:
    field = "settings.clock"
    on_timeout = fields.member(f"{field}.on_timeout", clock.on_timeout, ON_TIMEOUTS.read)
    max_timeouts = clock.max_timeouts if clock.HasField("max_timeouts") else 3
    return Clock(
        fields.duration_ms(f"{field}.turn_timeout", clock.turn_timeout, 100, _LONGEST_WAIT_MS),
        on_timeout or OnTimeout.AUTO_PLAY,
        fields.natural(f"{field}.max_timeouts", max_timeouts),
        fields.member(f"{field}.replace_with", clock.replace_with, BOT_LEVELS.read),
    )
