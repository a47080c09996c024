"""`dicehall play`, `resume` and `join`, which choose a service and a front for the play loop."""

import shlex
import sys
from contextlib import suppress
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
from dicehall_cli.render.output import open_console, uses_full_screen, warn
from dicehall_cli.render.screen import screen
from dicehall_cli.render.text import join_command
from dicehall_cli.render.waiting import is_person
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
    if table.bots is None and table.dice_mode != "caller":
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
    name: str | None = None,
    plain: PlainFlag = False,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        invitation: A seat's token, to play, an invitation, to take an open seat, or a spectator's
            token, to watch. Default: --token.
        name: With an invitation, the name that the table sees. Default: a terminal asks you.
    """
    remote = replace(remote, token=invitation.strip() or remote.read_token(), token_file="")
    try:
        claim = dicehall.read_token(remote.token)
    except ValueError as error:
        raise Failure(f"Give a token that `dicehall new` printed: {error}.") from error
    token = remote.token if claim.seat is not None else ""
    if claim.is_invite:
        token = _take_open_seat(remote, claim.game_id, name)
    if not token:
        watch(claim.game_id, plain=plain, remote=remote, json=json)
    while token:  # Each rematch gives the next.
        is_new = token != remote.token
        token = _play_seat(replace(remote, token=token), is_new=is_new, plain=plain, json=json)


def _take_open_seat(remote: Remote, game_id: str, name: str | None) -> str:
    """Returns the seat's token. If there is no seat to take, it says so and returns nothing."""
    with connect(remote) as client:
        game = client.get_game(game_id)
        if game.waiting and any(seat.open for seat in game.seats):
            name = _ask_name() if name is None else name
            with suppress(dicehall.TableFull, dicehall.GameOver):  # Someone else was quicker.
                return client.join_game(game_id, display_name=name).seat_token
    warn("This table has no open seat, so you are watching.")
    return ""


def _ask_name() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        return ""
    print("Your name: ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def _play_seat(remote: Remote, *, is_new: bool, plain: bool, json: bool) -> str:
    """Play one game with a seat's token. Returns the token for its rematch, if one is wanted.

    `is_new` says that the user has not seen this token, and so could not come back without it.
    """
    game_id, seat, _ = dicehall.read_token(remote.token)
    assert seat is not None
    if is_new:
        command = join_command(remote.token, remote.flags())
        print(f"To come back to your seat:\n  {command}", file=sys.stderr, flush=True)
    with connect(remote) as client:
        game, console = client.get_game(game_id), open_console()
        if game.waiting and not game.seats[seat].bot:
            game.ready()
            game = game.refresh()  # The reply lacks the service's time, which the clock needs.
        if uses_full_screen(console, plain=plain or json):
            again = join_command(remote.token, remote.flags()) if is_new else ""
            return _join_on_full_screen(console, client, game, seat, again)
        front = (JsonSeatFront if json else SeatFront)(client, game, seat, console)
        front.run_to_end()
        return front.session.next_token


def _play_game(
    console: Console, client: Client, game: Game, home: Remote | GameFolder, *, plain: bool
) -> None:
    """Play for every person at the table. However that ends, say how to go on."""
    for number, seat in enumerate(game.seats):
        if game.waiting and is_person(seat):
            game = game.ready(number)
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


def _join_on_full_screen(
    console: Console, client: Client, game: Game, seat: int, command: str
) -> str:
    from dicehall_cli.session.fullscreen.play import PlayApp

    app = PlayApp(client, game, seat=seat)
    app.run_to_end()
    console.print(screen(app.game.proto, app.session.log.recent))
    if app.session.is_in_play:
        clock = ", and its clock runs on" if app.game.proto.settings.HasField("clock") else ""
        how = f":\n  {command}" if command else ", run the same `dicehall join` again."
        console.print(f"Your seat is kept{clock}. To go on{how}")
    return app.session.next_token
