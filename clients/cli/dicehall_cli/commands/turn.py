"""`dicehall show`, `act` and `hint`, which play a game one command at a time."""

from rich.text import Text

from dicehall import VersionConflict
from dicehall.v1 import ActResponse, GetGameResponse
from dicehall_cli.commands.flags import JsonFlag, Level, NotEmpty
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote, connect
from dicehall_cli.errors import Failure
from dicehall_cli.games.notation import BACK, split_phrases
from dicehall_cli.render.event_log import EventLog
from dicehall_cli.render.output import open_console, print_json, print_lines, print_reply
from dicehall_cli.render.screen import act_command, screen_with_advice, status
from dicehall_cli.render.text import hint_line, hinted_moves
from dicehall_cli.session.loop import Clock
from dicehall_cli.session.moves import send_moves


def show(
    game: str,
    /,
    *,
    version: int | None = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        game: The game's id.
        version: Show it as it stood after this many events.
    """
    with connect(remote) as client:
        found = client.get_game(game, version=version)
        if json:
            print_reply(GetGameResponse, found)
        else:
            log = EventLog.ending_at(found, client).recent
            open_console().print(screen_with_advice(found.proto, log, service_flags=remote.flags()))
            if found.waiting and version is None:
                print(f"{Clock(found, 'start_deadline')}.")


def act(
    game: str,
    /,
    *moves: str,
    seat: int | None = None,
    player_id: NotEmpty = None,
    expected_version: int | None = None,
    validate_only: bool = False,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        game: The game's id.
        moves: Played all or none: `roll`, `roll 6 3`, `pass`, `resign`, `back` to take a seat
            back from a bot, or a move that `show` lists, by its notation or its number.
        seat: Act for this seat. Default: the seat on turn.
        player_id: Act for the seat that has this id.
        expected_version: Play nothing unless the game is still at this version, so that a number
            means the move that you saw.
        validate_only: Show the result and store nothing.
    """
    phrases = split_phrases(" ".join(moves))
    if not phrases:
        raise Failure("Say what to play: roll, pass, resign or a move that `dicehall show` lists.")
    if (seat, player_id) == (None, None) and not remote.has_token:
        if "resign" in phrases:
            raise Failure("Say who resigns, with --seat or --player-id.")
        if BACK in phrases:
            raise Failure("Say who takes their seat back, with --seat or --player-id.")
    with connect(remote) as client:
        before = client.get_game(game)
        if expected_version not in (None, before.version):
            raise VersionConflict(
                f"The game is at version {before.version}, not {expected_version}"
            )
        # The history is read first, so that no failure can follow a move that was stored.
        log = EventLog(before) if json else EventLog.ending_at(before, client)
        after = send_moves(
            client, before, phrases, seat=seat, player_id=player_id, validate_only=validate_only
        )
    if json:
        print_reply(ActResponse, after)
        return
    console = open_console()
    print_lines(console, log.add(after.events))
    console.print(
        screen_with_advice(
            after.proto, log.recent, service_flags=remote.flags(), stored=not validate_only
        )
    )


def hint(
    game: str,
    /,
    *,
    level: Level | None = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        game: The game's id.
        level: The bot to ask. Default: the strongest, which also gives its chances of winning.
    """
    with connect(remote) as client:
        reply = client.suggest_actions(game, level=level)
        if json:
            print_json(reply)
            return
        position = client.get_game(game, version=reply.version).proto
    lines = [status(position), *(hint_line(each, position) for each in reply.suggestions)]
    if reply.suggestions and not position.seats[position.state.turn_seat].bot:
        best = " ".join(hinted_moves(reply.suggestions[0], position))
        lines.append(Text(act_command(position, best, remote.flags()), "dim"))
    print_lines(open_console(), lines)
