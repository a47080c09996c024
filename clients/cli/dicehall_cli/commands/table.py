"""`dicehall sit`, `ready`, `start`, `rematch` and `signal`: the table around a game."""

from contextlib import suppress

from google.protobuf.message import Message
from rich.text import Text

import dicehall
from dicehall import Game, v1
from dicehall_cli.commands.flags import JsonFlag, NotEmpty, WebUrlFlag
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote, connect
from dicehall_cli.errors import Failure
from dicehall_cli.games import kind_of
from dicehall_cli.render.output import open_console, print_json, print_lines, print_reply
from dicehall_cli.render.screen import screen_with_advice
from dicehall_cli.render.text import invitation


def sit(
    game: str,
    /,
    *,
    name: str = "",
    player_id: NotEmpty = None,
    web_url: WebUrlFlag = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        game: The game's id.
        name: The name that the table sees.
        player_id: Your own id for the person, who gets the same seat again. Needs an API key.
    """
    with connect(remote) as client:
        joined = client.join_game(game, player_id=player_id, display_name=name)
    _print(v1.JoinGameResponse, joined, remote, web_url, json=json)


def ready(
    game: str,
    /,
    *,
    seat: int | None = None,
    player_id: NotEmpty = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        game: The game's id.
        seat: The seat that is ready. Default: the one whose token you gave.
        player_id: The id of the person who is ready.
    """
    if (seat, player_id) == (None, None) and not _is_seated(remote):
        raise Failure("Say who is ready, with --seat, --player-id or a seat's --token.")
    with connect(remote) as client:
        after = client.act(game, dicehall.ready(), seat=seat, player_id=player_id)
    _print(v1.ActResponse, after, remote, json=json)


def start(game: str, /, *, remote: Remote = DEFAULT_REMOTE, json: JsonFlag = False) -> None:
    """
    Args:
        game: The game's id. Its --if-missing settles the named seats that are not ready.
    """
    with connect(remote) as client:
        started = client.start_game(game)
    _print(v1.StartGameResponse, started, remote, json=json)


def rematch(
    game: str,
    /,
    *,
    web_url: WebUrlFlag = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        game: The id of the game that has ended. Give your seat's token in it as --token.
    """
    _check_seated(remote)
    with connect(remote) as client:
        following = client.rematch(game)
    _print(v1.RematchResponse, following, remote, web_url, json=json)


def signal(
    game: str, code: str, /, *, remote: Remote = DEFAULT_REMOTE, json: JsonFlag = False
) -> None:
    """
    Args:
        game: The game's id. Give your seat's token as --token.
        code: Up to 32 of a-z, 0-9 and _. Those who are watching see it, and it is not stored.
    """
    _check_seated(remote)
    with connect(remote) as client:
        client.send_signal(game, code)
    if json:
        print_json(v1.SendSignalResponse())


def _is_seated(remote: Remote) -> bool:
    with suppress(ValueError):
        return dicehall.read_token(remote.read_token()).seat is not None
    return False


def _check_seated(remote: Remote) -> None:
    if not _is_seated(remote):
        raise Failure("Only a player can do that. Give your seat's token as --token.")


def _print(
    response: type[Message], game: Game, remote: Remote, web_url: str | None = None, *, json: bool
) -> None:
    """The table, and how to come to a seat that the reply gave."""
    if json:
        print_reply(response, game)
        return
    lines = [screen_with_advice(game.proto, service_flags=remote.flags())]
    if game.seat is not None and game.seat_token:
        who = Text.assemble(kind_of(game.proto).side(game.proto, game.seat), f" (seat {game.seat})")
        lines += [Text(), *invitation(who, game.seat_token, remote.flags(), web_url)]
    print_lines(open_console(), lines)
