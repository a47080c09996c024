"""The front for `play` and `resume` when they go line by line: everyone shares one prompt."""

import asyncio
import sys
from contextlib import suppress
from functools import partial

from rich.console import Console
from rich.text import Text

from dicehall import Game
from dicehall.v1 import ActionType
from dicehall_cli.games.notation import BACK
from dicehall_cli.render.escape import escape
from dicehall_cli.render.output import animates, print_lines
from dicehall_cli.render.screen import screen, status
from dicehall_cli.render.text import signal_line
from dicehall_cli.session.loop import (
    Front,
    Problem,
    ProblemKind,
    Request,
    Result,
    Session,
    timed_out,
)
from dicehall_cli.session.moves import GREETING, HOW_TO_RETURN, QUIT_WORDS, answer_line


def run_line_front(session: Session, front: Front) -> None:
    """Run the play loop for a front that has no event loop of its own."""
    with asyncio.Runner() as runner:
        # `runner.run` would hold Ctrl-C back until the next await, which a prompt never reaches.
        runner.get_loop().run_until_complete(session.run(front))


class KeyboardFront:
    """The prompt blocks the loop, so a line is always played on the position that it answers."""

    def __init__(self, session: Session, console: Console) -> None:
        self.session = session
        self._console = console
        self._note = GREETING
        self._has_drawn = False
        self._seats_before_update = session.my_seats
        self._has_quit = False

    def run_to_end(self) -> None:
        run_line_front(self.session, self)

    def is_open(self) -> bool:
        return self.session.is_in_play and not self._has_quit

    def next_request(self) -> Request | None:
        session = self.session
        if session.game.waiting and not self._has_drawn:
            self._draw()
        lost_seat = session.seat_to_take_back
        # With only bots playing no turn would bring the prompt back, and so nobody could return.
        all_away = lost_seat is not None and not session.my_seats
        if not (session.is_caught_up and (session.is_my_move or all_away)):
            return None
        self._draw()
        line = self._read_line()
        if line is None or line in QUIT_WORDS:
            self._has_quit = True
            return None
        if line == BACK and lost_seat is not None:
            return partial(session.game.take_seat_back, lost_seat)
        if all_away:
            return lambda: "It is not your move."
        return partial(answer_line, session.client, session.game, line)

    def show_result(self, result: Result) -> None:
        match result:
            case str():
                self._note = result
            case Problem(ProblemKind.REFUSED, error):
                self._note = str(error)
            case Problem(ProblemKind.STALE):
                self._note = "The game was changed from elsewhere, so that was not played."
            case Problem(_, error):
                raise error

    def show_update(self, update: Game) -> None:
        print_lines(self._console, self.session.log.last(len(update.events)))
        if update.signal:
            self._console.print(signal_line(update.proto, update.signal))
        if timed_out(update, self._seats_before_update):
            self._note = "Your time ran out."
        self._seats_before_update = self.session.my_seats

    def _draw(self) -> None:
        note = [Text(escape(self._note), "bold")] if self._note else []
        if self.session.seat_to_take_back is not None:
            note.append(Text(HOW_TO_RETURN, "bold"))
        if time_left := self.session.time_left.strip():
            note.append(Text(time_left))
        game = self.session.game.proto
        if game.state.next_action_type == ActionType.ACTION_TYPE_ROLL and self._has_drawn:
            print_lines(self._console, [*note, status(game)])
        else:
            board = screen(game, self.session.log.recent, with_moves=self.session.is_my_move)
            print_lines(self._console, [board, *note])
        self._note, self._has_drawn = "", True

    def _read_line(self) -> str | None:
        """The next line in lower case, or None at the end of the input."""
        typed = sys.stdin is not None and sys.stdin.isatty()
        if typed and animates(self._console):
            with suppress(ImportError):
                import readline  # noqa: F401  Importing it gives `input` line editing.
        try:
            line = input("> ") if sys.stdin else None
        except EOFError:
            line = None
        if line is None or not typed:
            self._console.print(escape(line or ""))  # No terminal has echoed the line.
        return None if line is None else line.strip().lower()
