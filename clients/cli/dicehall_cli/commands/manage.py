"""`dicehall new`, `list`, `cancel` and `delete`."""

from itertools import islice
from typing import Annotated, Literal

from cyclopts import Parameter

from dicehall.v1 import CancelGameResponse, CreateGameResponse, DeleteGameResponse, Game
from dicehall_cli.commands.flags import (
    DEFAULT_CLOCKS,
    DEFAULT_TABLE,
    DEFAULT_WAIT,
    ClockFlags,
    JsonFlag,
    Limit,
    NotEmpty,
    OpenSeats,
    TableFlags,
    TimeFlag,
    WaitFlags,
    WebUrlFlag,
    app_for_each_game,
    create_game,
)
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote, connect
from dicehall_cli.games import kind_of
from dicehall_cli.games.kind import RuleFlags
from dicehall_cli.render.escape import escape
from dicehall_cli.render.output import open_console, print_json, print_lines, print_reply
from dicehall_cli.render.screen import screen_with_advice, status
from dicehall_cli.render.text import invitations, labels_text, outcome_text, player_name, time_text
from dicehall_cli.render.waiting import head_count, is_waiting, links


def new(
    rules: RuleFlags,
    *,
    table: TableFlags = DEFAULT_TABLE,
    clocks: ClockFlags = DEFAULT_CLOCKS,
    open_seats: OpenSeats = 0,
    waiting: WaitFlags = DEFAULT_WAIT,
    web_url: WebUrlFlag = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    with connect(remote) as client:
        game = create_game(client, rules, table, clocks, waiting, open_seats)
    if json:
        print_reply(CreateGameResponse, game)
    else:
        board = screen_with_advice(game.proto, service_flags=remote.flags())
        print_lines(open_console(), [board, *invitations(game, remote.flags(), web_url)])


new_app = app_for_each_game("new", new)


def list_games(
    *,
    player_id: NotEmpty = None,
    ever_seated: bool = False,
    label: NotEmpty = None,
    status: Literal["waiting", "active", "finished"] | None = None,
    created_after: TimeFlag = None,
    created_before: TimeFlag = None,
    limit: Limit = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        player_id: Only games in which this player holds a seat.
        ever_seated: With --player-id, also games whose seat that player lost or left.
        label: Only games with this label, as KEY=VALUE.
        status: Only games that wait for their players, that go on, or that have ended.
        created_after: Only games created then or later, such as 2030-01-31 or 2030-01-31T18:00.
        created_before: Only games created earlier. A time with no zone is in UTC.
    """
    console, found = open_console(), False
    with connect(remote) as client:
        games = client.list_games(
            player_id=player_id,
            ever_seated=ever_seated,
            label=label,
            status=status,
            created_after=created_after,
            created_before=created_before,
            page_size=limit,
        )
        for game in islice(games, limit):
            found = True
            if json:
                print_json(game.proto)
            else:
                console.print(_line(game.proto))
    if not found and not json and console.file.isatty():
        console.print("No games were found.")


def _line(game: Game) -> str:
    columns = [
        escape(game.id),
        time_text(game.create_time),
        f"{kind_of(game).title:<9}",
        f"version {game.state.version:<4}",
        _standing(game),
        ", ".join(player_name(seat, number) for number, seat in enumerate(game.seats)),
        *links(game),
        labels_text(game.labels),
    ]
    return "  ".join(columns).rstrip()


def _standing(game: Game) -> str:
    state = game.state
    if is_waiting(game):
        return f"waiting until {time_text(state.start_deadline)} ({head_count(game)})"
    ended = state.HasField("outcome")
    return outcome_text(state.outcome) if ended else f"seat {state.turn_seat} on turn"


_GameId = Annotated[str, Parameter(help="The game's id.")]
_Uid = Annotated[NotEmpty, Parameter(help="Leave the game alone unless it has this uid.")]


def cancel(
    game: _GameId, /, *, uid: _Uid = None, remote: Remote = DEFAULT_REMOTE, json: JsonFlag = False
) -> None:
    with connect(remote) as client:
        ended = client.cancel_game(game, uid=uid)
    if json:
        print_reply(CancelGameResponse, ended)
    else:
        open_console().print(status(ended.proto))


def delete(
    game: _GameId, /, *, uid: _Uid = None, remote: Remote = DEFAULT_REMOTE, json: JsonFlag = False
) -> None:
    with connect(remote) as client:
        client.delete_game(game, uid=uid)
    if json:
        print_json(DeleteGameResponse())
    else:
        which = f" with uid {uid}" if uid else ""
        print(escape(f"No game {game}{which} is stored any more."))
