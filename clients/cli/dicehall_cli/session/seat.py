"""The front for `join` when it goes line by line: one seat, whose opponents are elsewhere.

It keeps showing the other seats' moves while it waits for a line, as text or as JSON.
"""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from rich.console import Console
from rich.text import Text

from dicehall import Client, Game
from dicehall.v1 import ActionType, WatchGameResponse
from dicehall_cli.games import kind_of
from dicehall_cli.games.notation import ANY_TURN_WORDS, BACK
from dicehall_cli.render.escape import escape
from dicehall_cli.render.output import print_lines, print_reply
from dicehall_cli.render.screen import awaits_typed_dice, screen, status
from dicehall_cli.render.text import signal_line
from dicehall_cli.session.keyboard import run_line_front
from dicehall_cli.session.loop import Problem, ProblemKind, Request, Result, Session, timed_out
from dicehall_cli.session.moves import GREETING, HOW_TO_RETURN, QUIT_WORDS, answer_line

_END_OF_INPUT = "\n"  # No real line equals this, because lines are stripped.
_MAX_LINE_BYTES = 4096
_START, _AGAIN, _SAY = "start", "again", "say"
_HOW_TO_PLAY_AGAIN = f"Type {_AGAIN} to play again, or quit."


class SeatFront:
    def __init__(self, client: Client, game: Game, seat: int, console: Console) -> None:
        self.session = Session(client, game, seat=seat)
        self._seat, self._console = seat, console
        self._input = _standard_input()
        self._input.on_line = self.session.wake
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        self._drawn: tuple[int, bool] | None = None
        self._has_quit = False
        self._has_offered_rematch = self._has_told_of_rematch = False

    def run_to_end(self) -> None:
        """Play until the game ends, the seat leaves it, or the player quits."""
        try:
            self._say(GREETING)
            self._say(f"To greet the table, type for example: {_SAY} hello")
            run_line_front(self.session, self)
        finally:
            if not self._has_offered_rematch:
                self._draw_last()

    def is_open(self) -> bool:
        session = self.session
        is_done = self._has_quit or session.next_token
        return (session.is_in_play or session.can_play_again) and not is_done

    def next_request(self) -> Request | None:
        if not self.session.can_play_again:
            self._draw()
        elif not self._has_offered_rematch:
            self._has_offered_rematch = True
            self._draw_last()
            self._say(_HOW_TO_PLAY_AGAIN)
        line = self._input.line
        if line is None or not self._is_due(line):
            return None
        if line == _END_OF_INPUT or line in QUIT_WORDS:
            self._has_quit = True
            return None
        self._echo(line)
        return self._request_for(line)

    def _request_for(self, line: str) -> Request:
        session = self.session
        word, _, rest = line.partition(" ")
        if word == _SAY:
            return partial(session.send_signal, "_".join(rest.split()))
        if session.can_play_again:
            return session.play_again if line == _AGAIN else lambda: _HOW_TO_PLAY_AGAIN
        if line == _START and session.game.waiting:
            return session.game.start
        if line == "resign":
            return self.session.game.resign
        if line == BACK:
            return self.session.game.take_seat_back
        if session.game.waiting:
            return lambda: "The game has not started. You can wait, resign or quit."
        if not self._can_move():
            return lambda: "It is not your move. You can wait, resign or quit."
        return partial(answer_line, self.session.client, self.session.game, line)

    def show_result(self, result: Result) -> None:
        match result:
            case str() if result:
                self._say(result)
            case Problem(ProblemKind.REFUSED, error):
                self._say(str(error))
            case Problem(ProblemKind.STALE):
                self._say("The game had moved on, so that was not played.")
            case Problem(ProblemKind.UNANSWERED):
                # If the move was stored, the watch will show it. Typing it again cannot play it
                # twice, because a move names the version that it is for.
                self._say("The service did not answer. If that does not show up, type it again.")
            case Problem(_, error):
                raise error
        self._input.read_next()

    def show_update(self, update: Game) -> None:
        self._print_events(update)
        if update.finished and update.proto.next_game_id and not self._has_told_of_rematch:
            self._has_told_of_rematch = True
            self._say("Another player wants to play again.")
        if timed_out(update, [self._seat]):
            self._say("Your time ran out.")
            if self.session.seat_to_take_back is not None:
                self._say(HOW_TO_RETURN)

    def _can_move(self) -> bool:
        return self.session.is_my_move and self.session.is_caught_up

    def _is_due(self, line: str) -> bool:
        """Whether to act on the line now.

        A move from a pipe waits for the seat's turn. One that a person typed is never held back,
        because it would then be played on a position that they had not seen.
        """
        if line in QUIT_WORDS or (self._is_typed and line == _END_OF_INPUT):
            return True
        is_for_the_table = line == _START or line.startswith(f"{_SAY} ")
        is_urgent = self._is_typed or line in ANY_TURN_WORDS or is_for_the_table
        is_urgent = is_urgent or self.session.game.finished
        return self.session.is_caught_up and (is_urgent or self._can_move())

    def _status_line(self) -> Text:
        game = self.session.game
        line = Text.assemble("You are ", kind_of(game.proto).side(game.proto, self._seat), ".")
        if self.session.can_start:
            line.append(f" Type {_START} to begin now, with bots in the open seats.", "bold")
        elif self.session.seat_to_take_back is not None:
            line.append(f" {HOW_TO_RETURN}")
        elif game.seats[self._seat].bot:
            line.append(" A bot plays your seat.")
        elif awaits_typed_dice(game.proto):
            line.append(" Waiting for the table's owner to supply the dice.")
        else:
            line.append(" Your move." if self._can_move() else " Waiting.", "bold")
        return line.append(self.session.time_left)

    def _draw(self) -> None:
        """Print the position at first, and again when the table fills or the seat can move."""
        game, can_move = self.session.game, self._can_move()
        before, self._drawn = self._drawn, (game.version, can_move)
        is_first = before is None
        if before == self._drawn or not (is_first or can_move or game.waiting):
            return
        if is_first or game.state.next_action_type == ActionType.ACTION_TYPE_MOVE:
            position = screen(game.proto, self.session.log.recent, with_moves=can_move)
        else:
            position = status(game.proto)
        print_lines(self._console, [position, self._status_line()])

    def _draw_last(self) -> None:
        self._console.print(screen(self.session.game.proto, self.session.log.recent))

    def _print_events(self, update: Game) -> None:
        print_lines(self._console, self.session.log.last(len(update.events)))
        if update.signal:
            self._console.print(signal_line(update.proto, update.signal))

    def _echo(self, line: str) -> None:
        self._console.print(f"> {escape(line)}")

    def _say(self, note: str) -> None:
        self._console.print(escape(note), style="bold")


class JsonSeatFront(SeatFront):
    """Prints each update as JSON, and sends notes to standard error."""

    _has_printed = False

    def _draw(self) -> None:
        """Each update already holds the whole position."""

    def _draw_last(self) -> None:
        if not self._has_printed:
            self._print_events(self.session.game)

    def _print_events(self, update: Game) -> None:
        self._has_printed = True
        print_reply(WatchGameResponse, update)

    def _echo(self, line: str) -> None:
        """Standard output is for JSON alone."""

    def _say(self, note: str) -> None:
        print(escape(note), file=sys.stderr)


@cache
def _standard_input() -> "_LineReader":
    """A rematch goes on with the same reader, which may already hold its first line."""
    reader = _LineReader()
    reader.start()
    return reader


class _LineReader:
    """Reads standard input on a thread, one line at a time, since a pipe may have no end."""

    def __init__(self) -> None:
        self.line: str | None = None
        self.on_line: Callable[[], None] = lambda: None
        self._wanted = threading.Semaphore()

    def start(self) -> None:
        threading.Thread(target=self._read, daemon=True).start()

    def read_next(self) -> None:
        self.line = None
        self._wanted.release()

    def _read(self) -> None:
        if sys.stdin is not None:
            # Python cannot exit while a thread holds the lock of `sys.stdin`, so read around it.
            with suppress(OSError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as keys:
                while self._wanted.acquire() and (line := keys.readline(_MAX_LINE_BYTES)):
                    self.line = line.decode(sys.stdin.encoding, "backslashreplace").strip().lower()
                    self.on_line()
        self.line = _END_OF_INPUT
        self.on_line()
