"""The entry point: the table of commands, and how the process ends."""

import io
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from dicehall_cli.errors import Failure
from dicehall_cli.render.escape import escape

# Each command's name, its module and function under `commands`, and its summary.
# A module is imported only when one of its commands is run.
_COMMANDS = [
    ("demo", "watch:demo", "Watch bots play a game of each kind through a service."),
    ("play", "play:play_app", "Play against bots, or with people at one keyboard."),
    ("resume", "play:resume", "Go on with a game that `play` left."),
    ("web", "web:web", "Play in a browser, through a private service."),
    ("serve", "serve:app", "Run the service."),
    ("sandbox", "sandbox:sandbox", "Run a throw-away service for tests, with scripted dice."),
    ("new", "manage:new_app", "Create a game."),
    ("join", "play:join", "Play or watch, with a token or an invitation."),
    ("sit", "table:sit", "Take an open seat, and print its token."),
    ("ready", "table:ready", "Tell a waiting table that a seat's person is here."),
    ("start", "table:start", "Start a waiting game now, with bots in its open seats."),
    ("show", "turn:show", "Draw a game and list its legal moves."),
    ("act", "turn:act", "Roll, move, pass or resign."),
    ("hint", "turn:hint", "Rank the ways to play a roll, with their chances of winning."),
    ("signal", "table:signal", "Send the table an emote, such as good_game."),
    ("rematch", "table:rematch", "Ask to play again, and print your token for the next game."),
    ("watch", "watch:watch", "Follow a game to its end."),
    ("replay", "watch:replay", "Go through the history of a game, or of a file."),
    ("list", "manage:list_games", "Find games, newest first."),
    ("feed", "monitor:feed", "Follow the results, turn notices and seat notices of all games."),
    ("notices", "monitor:notices", "Print the feed's notices so far, without waiting for more."),
    ("webhooks", "monitor:webhooks", "Show the webhooks that are failing, or send them again."),
    ("overview", "monitor:overview", "Count the games in play, and say if the service is late."),
    ("outages", "monitor:outages", "List the times at which a game could not be served."),
    ("cancel", "manage:cancel", "End a game before its time."),
    ("delete", "manage:delete", "Remove a game that has ended."),
    ("erase-player", "archive:erase_player", "Blank a player's id and name in every game."),
    ("archive", "archive:app", "Keep ended games in SQLite or PostgreSQL, and search them."),
    ("export", "saves:export_game", "Save a game as a file."),
    ("import", "saves:import_game", "Make a game from a file of Dicehall's or of ludo.js."),
    ("verify", "verify:verify", "Check an ended game's dice, with no service."),
    ("analyze", "analyze:analyze", "Show how much of an ended game was luck, and how much play."),
    ("arena", "arena:app", "Play bots against each other, and report how often each wins."),
    ("health", "monitor:health", "Ask whether the service can serve."),
]

_FAILED, _MISUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141
_EXIT_GRACE_S, _INTERRUPT_AGAIN_S = 2, 0.05


def main() -> None:
    _tidy_environment()
    sys.unraisablehook = _repeat_lost_interrupt
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        make_app()(print_error=False, exit_on_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        _exit(_MISUSED, f"{' '.join(str(error).split())} See --help.")
    except Failure as error:
        _exit(_FAILED, str(error))
    except KeyboardInterrupt:
        # The command has cleaned up, and Python now waits for its threads. Ctrl-C can land while
        # one is being started or handed a lock, and that thread then never ends.
        _call_later(_EXIT_GRACE_S, _exit_without_threads)
        sys.exit(_INTERRUPTED)
    except OSError as error:
        # The output may be what failed, and Python flushes it once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(_PIPE_CLOSED)
        _exit(_FAILED, str(error))


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops what a finalizer raises, and so would ignore a Ctrl-C that lands in one."""
    if lost.exc_type is KeyboardInterrupt:
        _call_later(_INTERRUPT_AGAIN_S, lambda: os.kill(os.getpid(), signal.SIGINT))
    else:
        sys.__unraisablehook__(lost)


def _call_later(seconds: float, call: Callable[[], None]) -> None:
    timer = threading.Timer(seconds, call)
    timer.daemon = True
    timer.start()


def _exit_without_threads() -> NoReturn:
    try:
        sys.stdout.flush()
    finally:
        os._exit(_INTERRUPTED)


def _tidy_environment() -> None:
    for name, value in list(os.environ.items()):
        if name.startswith("DICEHALL_") and not value:
            del os.environ[name]
    # This must be set before gRPC is imported, or gRPC logs each failed handshake itself.
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")


def make_app() -> App:
    app = App(
        name="dicehall",
        help="Referees Ludo and Tric-Trac over gRPC. New here? Try `dicehall demo`.",
        version_flags=[],  # Otherwise `show --version 3` would print the program's version.
        default_parameter=Parameter(negative=(), show_default=_shown_default),
        result_action="return_none",
        suppress_keyboard_interrupt=False,  # `main` deals with it.
    )
    for order, (name, place, summary) in enumerate(_COMMANDS):
        app.command(f"dicehall_cli.commands.{place}", name=name, help=summary, sort_key=order)
    app.command(_print_version, name="--version", help="Print the version of dicehall.")
    return app


def _shown_default(value: object) -> str | None:
    return str(value) if value else None  # The help leaves out a default that is off or empty.


def _print_version() -> None:
    from importlib.metadata import version

    print(version("dicehall"))


def _exit(code: int, message: str) -> NoReturn:
    print(f"dicehall: {escape(message)}", file=sys.stderr)
    sys.exit(code)
