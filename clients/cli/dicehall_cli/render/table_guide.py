"""A table's clock and pace, as an explanation for someone at the board."""

from collections.abc import Iterator

from google.protobuf.duration_pb2 import Duration

from dicehall.v1 import OnTimeout, Settings, TurnClock
from dicehall_cli.render.screen import has_lives
from dicehall_cli.render.text import span_text


def table_guide(settings: Settings) -> Iterator[str]:
    if settings.HasField("time_limit"):
        yield f"The game ends after {_span(settings.time_limit)}, and the top score wins."
    if settings.HasField("clock"):
        yield from _clock_guide(settings.clock)
    if settings.auto_move:
        yield "A move with no real choice is played for you."
    if settings.allow_rematch:
        yield "When the game is over, you can play again with the same people."


def _clock_guide(clock: TurnClock) -> Iterator[str]:
    yield f"You have {_span(clock.turn_timeout)} for a roll and its moves."
    if clock.bank.ToNanoseconds():
        yield f"Time beyond that comes out of your bank, which starts at {_span(clock.bank)}."
    out = "a bot takes your seat" if clock.replace_with else "you leave the game"
    if clock.on_timeout == OnTimeout.ON_TIMEOUT_FORFEIT:
        yield f"If your time runs out, {out}."
    elif clock.on_timeout == OnTimeout.ON_TIMEOUT_SKIP:
        yield "If your time runs out, you lose the turn."
    else:
        yield "If your time runs out, the roll is played for you."
    if has_lives(clock):
        yield f"Each timeout costs a life. With none left, {out}."
    elif clock.max_timeouts and clock.on_timeout != OnTimeout.ON_TIMEOUT_FORFEIT:
        yield f"When your timeouts in a row reach {clock.max_timeouts}, {out}."
    if clock.allow_return:
        yield "You may take your seat back once that bot has rolled."


def _span(duration: Duration) -> str:
    return span_text(duration.ToTimedelta().total_seconds())
