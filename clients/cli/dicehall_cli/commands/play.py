"""`dicehall play`, `resume` and `join`, which choose a service and a front for the play loop."""

import shlex
from dataclasses import replace
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

import dicehall
from dicehall import Client, Game
from dicehall_cli.commands.flags import (
    DEFAULT_CLOCKS,
    DEFAULT_TABLE,
    ClockFlags,
    JsonFlag,
    PlainFlag,
    TableFlags,
    app_for_each_game,
    create_game,
)
from dicehall_cli.commands.watch import watch
from dicehall_cli.connection.presence import seats_online
from dicehall_cli.connection.private_service import GameFolder, connect_to_private_service
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote, connect
from dicehall_cli.errors import Failure
from dicehall_cli.games import KINDS
from dicehall_cli.games.kind import RuleFlags
from dicehall_cli.render.escape import escape
from dicehall_cli.render.output import open_console, uses_full_screen
from dicehall_cli.render.screen import screen
from dicehall_cli.session.keyboard import KeyboardFront
from dicehall_cli.session.loop import Session
from dicehall_cli.session.seat import JsonSeatFront, SeatFront

_WATCHED_BOT_DELAY_S = 0.4


def play(
    rules: RuleFlags,
    *,
    table: TableFlags = DEFAULT_TABLE,
    clocks: ClockFlags = DEFAULT_CLOCKS,
    plain: PlainFlag = False,
    remote: Remote = DEFAULT_REMOTE,
) -> None:
    console = open_console()
    if table.bots is None and table.dice_mode == "server":
        table = replace(table, bots=max(0, rules.players - max(1, table.people_named)))
    if table.bot_delay is None:
        watched = uses_full_screen(console, plain=plain)
        table = replace(table, bot_delay=_WATCHED_BOT_DELAY_S if watched else 0)
    if remote.server:
        with connect(remote) as client:
            game = create_game(client, rules, table, clocks)
            with seats_online(remote, client, game):
                _play_game(console, client, game, remote, plain=plain)
        return
    (kind,) = (kind for kind in KINDS.values() if isinstance(rules, kind.flags))
    with (
        GameFolder.create(table.game_id, kind.command) as folder,
        connect_to_private_service(folder.path) as client,
    ):
        # A private game waits for its player, however long they are away.
        clocks = replace(clocks, idle_timeout=clocks.idle_timeout or 0)
        game = create_game(client, rules, replace(table, game_id=folder.game_id), clocks)
        folder.keep = True
        _play_game(console, client, game, folder, plain=plain)


play_app = app_for_each_game("play", play)


def resume(
    game: str | None = None, /, *, plain: PlainFlag = False, remote: Remote = DEFAULT_REMOTE
) -> None:
    """
    Args:
        game: The game's id. Default: the last that you played on a private service.
    """
    console = open_console()
    if remote.server:
        if not game:
            raise Failure("Say which game to resume on that service. `dicehall list` finds it.")
        with connect(remote) as client:
            found = client.get_game(game)
            with seats_online(remote, client, found):
                _play_game(console, client, found, remote, plain=plain)
        return
    with GameFolder.find(game) as folder, connect_to_private_service(folder.path) as client:
        try:
            found = client.get_game(folder.game_id)
        except dicehall.GameNotFound:
            # The listing is not enough by itself, as it leaves out a game that it cannot read.
            folder.keep = any(client.list_games())
            raise
        _play_game(console, client, found, folder, plain=plain)


def join(
    invitation: Annotated[str, Parameter(name="TOKEN")] = "",
    /,
    *,
    plain: PlainFlag = False,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        invitation: A seat's token, to play, or a spectator's, to watch. Default: --token.
    """
    remote = replace(remote, token=invitation.strip() or remote.read_token(), token_file="")
    try:
        game_id, seat, _ = dicehall.read_token(remote.token)
    except ValueError as error:
        raise Failure(f"Give a token that `dicehall new` printed: {error}.") from error
    if seat is None:
        watch(game_id, plain=plain, remote=remote, json=json)
        return
    with connect(remote) as client:
        game, console = client.get_game(game_id), open_console()
        if uses_full_screen(console, plain=plain or json):
            _join_on_full_screen(console, client, game, seat)
        else:
            front = JsonSeatFront if json else SeatFront
            front(client, game, seat, console).run_to_end()


def _play_game(
    console: Console, client: Client, game: Game, home: Remote | GameFolder, *, plain: bool
) -> None:
    """Play for every person at the table. However that ends, say how to go on."""
    if uses_full_screen(console, plain=plain):
        from dicehall_cli.session.fullscreen.play import PlayApp

        front: PlayApp | KeyboardFront = PlayApp(client, game)
    else:
        front = KeyboardFront(Session(client, game), console)
    try:
        front.run_to_end()
    finally:
        session, command = front.session, ["dicehall", "resume", game.id]
        if isinstance(home, GameFolder):
            home.keep = session.is_in_play
        else:
            command += ["--server", home.address, *home.security_flags()]
        console.print(screen(session.game.proto, session.log.recent))
        if session.is_in_play:
            console.print(f"The game is kept. To go on: {escape(shlex.join(command))}")


def _join_on_full_screen(console: Console, client: Client, game: Game, seat: int) -> None:
    from dicehall_cli.session.fullscreen.play import PlayApp

    app = PlayApp(client, game, seat=seat)
    app.run_to_end()
    console.print(screen(app.game.proto, app.session.log.recent))
    if app.session.is_in_play:
        clock = ", and its clock runs on" if app.game.proto.settings.HasField("clock") else ""
        console.print(f"Your seat is kept{clock}. To go on, run the same `dicehall join` again.")
