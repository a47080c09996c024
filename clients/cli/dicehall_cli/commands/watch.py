"""`dicehall watch`, `replay` and `demo`, which show a game that others play."""

from collections import deque
from itertools import islice
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number
from rich.console import Console
from rich.live import Live

import dicehall
from dicehall.v1 import WatchGameResponse
from dicehall_cli.commands.files import GameOrFile, open_source
from dicehall_cli.commands.flags import JsonFlag, PlainFlag
from dicehall_cli.connection.private_service import connect_to_private_service
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote, connect
from dicehall_cli.games import KINDS
from dicehall_cli.render.event_log import EventLog
from dicehall_cli.render.output import (
    animates,
    open_console,
    print_json,
    print_lines,
    print_reply,
    uses_full_screen,
)
from dicehall_cli.render.screen import screen
from dicehall_cli.render.text import signal_line


def watch(
    game: str,
    /,
    *,
    after_version: int | None = None,
    plain: PlainFlag = False,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        game: The game's id.
        after_version: Begin with the events after this version. Default: those still to come.
    """
    with connect(remote) as client:
        if json:
            for update in client.watch(game, after_version=after_version):
                print_reply(WatchGameResponse, update)
            return
        console = open_console()
        first = latest = client.get_game(game, version=after_version)
        if uses_full_screen(console, plain=plain):
            from dicehall_cli.session.fullscreen.app import WatchApp

            app = WatchApp(client, first)
            app.run_to_end()
            console.print(screen(app.game.proto, app.session.log.recent))
            return
        log = EventLog.ending_at(first, client)
        console.print(screen(first.proto, log.recent))
        for latest in first.watch(signals=True):
            print_lines(console, log.add(latest.events))
            if latest.signal:
                console.print(signal_line(latest.proto, latest.signal))
            if latest.finished:
                break  # A watch with signals would stay open.
        if latest.version != first.version:
            console.print(screen(latest.proto, log.recent))


def replay(
    game: GameOrFile,
    /,
    *,
    after_version: int = 0,
    delay: Annotated[float, Parameter(validator=Number(gte=0, lte=60))] = 0.2,
    plain: PlainFlag = False,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        after_version: Begin at this version.
        delay: The seconds between events, on the full screen.
    """
    with open_source(game, remote) as client:
        if json:
            for event in client.events(game, after_version=after_version):
                print_json(event)
            return
        console = open_console()
        first = client.get_game(game, version=after_version)
        if uses_full_screen(console, plain=plain):
            from dicehall_cli.session.fullscreen.replay import ReplayApp

            ReplayApp(client, first, delay).run_to_end()
            return
        last, log = client.get_game(game), EventLog(first)
        events = client.events(game, after_version=after_version)
        print_lines(console, log.add(islice(events, last.version - first.version)))
        console.print(screen(last.proto, log.recent))


_ANIMATED_BOT_DELAY_S = 0.015


def demo() -> None:
    console = open_console()
    console.print("Starting a private service and its Redis. Bots will play through it, over gRPC.")
    with connect_to_private_service() as client:
        for kind in KINDS.values():
            rules = kind.flags()
            # Casual bots hit each other at every chance, which makes for very long games.
            seats = [dicehall.bot("casual"), *[dicehall.bot("random")] * (rules.players - 1)]
            delay = _ANIMATED_BOT_DELAY_S if animates(console) else 0
            game = client.create_game(
                rules.message(), seats=seats, game_id=f"demo-{kind.command}", bot_delay=delay
            )
            console.print()
            if animates(console):
                _animate(console, game)
            else:
                (ended,) = deque(game.watch(), maxlen=1)
                console.print(screen(ended.proto, EventLog.ending_at(ended, client).recent))
    console.print(
        "\nYour turn: " + " or ".join(f"dicehall play {k.command}" for k in KINDS.values())
    )


def _animate(console: Console, game: dicehall.Game) -> None:
    """Draw each position over the one before, and leave the last on the screen."""
    log = EventLog(game)
    with Live(console=console, refresh_per_second=15) as live:
        for count, update in enumerate(game.watch()):
            log.add(update.events)
            frame = screen(update.proto, log.recent)
            # On a narrow terminal, lose the panel's edge rather than wrap it into the board.
            frame.no_wrap, frame.overflow = True, "crop"
            live.update(frame, refresh=count == 0)
