"""`dicehall export` and `dicehall import`."""

from typing import Annotated, Literal

from cyclopts import Parameter

from dicehall.v1 import ImportGameResponse
from dicehall_cli.commands.files import STANDARD_STREAM, OutputFile, SaveFile, read_save, write_save
from dicehall_cli.commands.flags import (
    DEFAULT_CLOCKS,
    DEFAULT_WAIT,
    ClockFlags,
    JsonFlag,
    NotEmpty,
    WaitFlags,
    WebUrlFlag,
    read_labels,
)
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote, connect
from dicehall_cli.render.output import open_console, print_lines, print_reply, warn
from dicehall_cli.render.screen import screen_with_advice
from dicehall_cli.render.text import invitations

_TIMEOUT_S = 20  # The longest games take several seconds to export or import.


def export_game(
    game: str,
    /,
    output: OutputFile = STANDARD_STREAM,
    *,
    format: Literal["dicehall-json", "ludo-js"] = "dicehall-json",  # noqa: A002
    remote: Remote = DEFAULT_REMOTE,
    json: Annotated[bool, Parameter(help="Changes nothing: the file is JSON already.")] = False,
) -> None:
    """
    Args:
        game: The game's id.
        format: Dicehall's own, which `verify` reads, or the state of the ludo.js engine.
    """
    with connect(remote, default_timeout=_TIMEOUT_S) as client:
        content = client.export_game(game, format=format.replace("-", "_"))
    write_save(output, content)


def import_game(
    file: SaveFile,
    /,
    *,
    game_id: NotEmpty = None,
    label: tuple[str, ...] = (),
    dice_mode: Literal["server", "caller"] | None = None,
    bot_delay: float | None = None,
    validate_only: bool = False,
    clocks: ClockFlags = DEFAULT_CLOCKS,
    waiting: WaitFlags = DEFAULT_WAIT,
    web_url: WebUrlFlag = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        game_id: What to call the game. Default: a random id.
        label: A note on the game, as KEY=VALUE. Repeat it for more. The file's others stay.
        dice_mode: Who rolls from here on. Each flag changes only the setting that it names.
        bot_delay: The seconds that a bot waits before it rolls, and before it moves.
        validate_only: Show the game that would be made, and store nothing.
    """
    content = read_save(file)
    with connect(remote, default_timeout=_TIMEOUT_S) as client:
        game = client.import_game(
            content,
            validate_only=validate_only,
            game_id=game_id,
            labels=read_labels(label),
            merge_labels=True,
            dice_mode=dice_mode,
            bot_delay=bot_delay,
            **clocks.options(),
            **waiting.options(),
        )
    if cause := game.history_dropped:
        warn(f"The file's history is dropped, and the game starts from its board: {cause}.")
    if json:
        print_reply(ImportGameResponse, game)
        return
    console = open_console()
    console.print(
        screen_with_advice(game.proto, service_flags=remote.flags(), stored=not validate_only)
    )
    if not validate_only:
        print_lines(console, invitations(game, remote.flags(), web_url))
