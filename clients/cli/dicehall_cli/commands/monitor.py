"""The commands that report on the service: its feed, webhooks, overview, outages and health."""

import os
from collections.abc import Iterable

from grpc_health.v1.health_pb2 import HealthCheckResponse

from dicehall._files import read_text
from dicehall.v1 import (
    GameStatus,
    GetWebhookStatusResponse,
    ListNoticesResponse,
    Notice,
    RetryWebhooksResponse,
    Seat,
    WatchFeedResponse,
)
from dicehall_cli.commands.files import STANDARD_STREAM, write_file
from dicehall_cli.commands.flags import JsonFlag, NotEmpty
from dicehall_cli.connection.remote import DEFAULT_REMOTE, Remote, connect
from dicehall_cli.errors import Failure
from dicehall_cli.render.escape import escape
from dicehall_cli.render.output import open_console, print_json, warn
from dicehall_cli.render.text import labels_text, outcome_text, player_name, time_text

_MAX_CURSOR_BYTES = 65_536
_STAGES = {GameStatus.GAME_STATUS_WAITING: "waiting", GameStatus.GAME_STATUS_FINISHED: "ended"}


def feed(
    *,
    cursor: NotEmpty = None,
    from_now: bool = False,
    label: NotEmpty = None,
    cursor_file: NotEmpty = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        cursor: Start after this cursor, from --json. Default: at the oldest notice kept.
        from_now: With no cursor, print only what is still to come.
        label: Only games with this label, as KEY=VALUE.
        cursor_file: Store the cursor here after each batch is printed. One found here at the
            start wins over --cursor and --from-now.
    """
    cursor = _stored_cursor(cursor_file, has_fallback=bool(cursor or from_now)) or cursor
    latest = None
    with connect(remote) as client:
        for batch in client.feed(cursor, from_now=from_now, label=label):
            if batch.notices or batch.cursor != latest:
                latest = batch.cursor
                reply = WatchFeedResponse(notices=batch.notices, cursor=latest)
                _print_notices(reply, cursor_file, json=json)


def notices(
    *,
    cursor: NotEmpty = None,
    label: NotEmpty = None,
    cursor_file: NotEmpty = None,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        cursor: Start after this cursor, from --json. Default: at the oldest notice kept.
        label: Only games with this label, as KEY=VALUE.
        cursor_file: Store the cursor here after each page is printed. One found here at the
            start wins over --cursor.
    """
    cursor = _stored_cursor(cursor_file, has_fallback=bool(cursor), flags="--cursor") or cursor
    with connect(remote) as client:
        for page in client.list_notices(cursor, label=label):
            _print_notices(page, cursor_file, json=json)


def _print_notices(
    reply: WatchFeedResponse | ListNoticesResponse, cursor_file: str | None, *, json: bool
) -> None:
    if json:
        print_json(reply)
    else:
        console = open_console()
        for notice in reply.notices:
            console.print(_line(notice))
    # The cursor is stored last, so a crash may repeat notices but never skips one.
    if cursor_file:
        write_file(cursor_file, f"{reply.cursor}\n".encode())


def _stored_cursor(
    name: str | None, *, has_fallback: bool, flags: str = "--cursor or --from-now"
) -> str:
    if name == STANDARD_STREAM:
        raise Failure("--cursor-file must name a file, not '-'.")
    if not name or not os.path.exists(name):  # noqa: PTH110  `Path.exists` can raise.
        return ""
    try:
        cursor = read_text(name, _MAX_CURSOR_BYTES).strip()
    except ValueError as error:
        raise Failure(f"--cursor-file: {error}.") from error
    if not cursor:
        problem = f"The cursor file '{name}' is empty"
        if not has_fallback:
            raise Failure(f"{problem}. Delete it to start at the oldest notice, or give {flags}.")
        warn(f"{problem}, so {flags} says where to start.")
    return cursor


def _line(notice: Notice) -> str:
    columns = [time_text(notice.time), escape(notice.game_id), _summary(notice)]
    return "  ".join([*columns, labels_text(notice.labels)]).rstrip()


def _summary(notice: Notice) -> str:
    if notice.HasField("result"):
        return f"result: {outcome_text(notice.result.outcome)}  {_names(notice.result.seats)}"
    if notice.HasField("seats"):
        stage = _STAGES.get(notice.seats.status, "playing")
        return f"seats: {stage}  {_names(notice.seats.seats, marks_leavers=True)}"
    if not notice.HasField("turn"):
        return "(a notice from a newer release)"
    turn = notice.turn
    who = f" ({escape(turn.player_id)})" if turn.player_id else ""
    until = f" until {time_text(turn.turn_deadline)}" if turn.HasField("turn_deadline") else ""
    return f"turn: seat {turn.seat}{who}{until}"


def _names(seats: Iterable[Seat], *, marks_leavers: bool = False) -> str:
    return ", ".join(
        player_name(seat, number) + (" (left)" if marks_leavers and seat.left_reason else "")
        for number, seat in enumerate(seats)
    )


def webhooks(
    *,
    retry: NotEmpty = None,
    retry_all: bool = False,
    remote: Remote = DEFAULT_REMOTE,
    json: JsonFlag = False,
) -> None:
    """
    Args:
        retry: Send the failing notice of the game with this id again now.
        retry_all: Send every failing notice again now.
    """
    if retry and retry_all:
        raise Failure("Give --retry or --retry-all, not both.")
    with connect(remote) as client:
        if retry or retry_all:
            reply = RetryWebhooksResponse(games=client.retry_webhooks(retry))
            if json:
                print_json(reply)
            else:
                print(f"Games whose notice will be sent again now: {reply.games}")
        elif json:
            print_json(client.get_webhook_status())
        else:
            _print_webhook_status(client.get_webhook_status())


def _print_webhook_status(status: GetWebhookStatusResponse) -> None:
    console = open_console()
    console.print(f"Behind by: {status.lag.ToMilliseconds() / 1000:.1f} s")
    console.print(f"Failing games: {status.failing_games}")
    for failure in status.failures:
        console.print(_line(failure.notice))
        console.print(
            f"  {escape(failure.webhook_id)}  attempt {failure.attempts}: {escape(failure.cause)}"
            f"  next at {time_text(failure.next_attempt_time)}"
        )


def overview(*, remote: Remote = DEFAULT_REMOTE, json: JsonFlag = False) -> None:
    with connect(remote) as client:
        reply = client.get_overview()
    if json:
        print_json(reply)
    else:
        print(f"Active games: {reply.active_games}")
        print(f"Waiting games: {reply.waiting_games}")
        print(f"Most overdue: {reply.overdue.ToMilliseconds() / 1000:.1f} s")


def outages(game: str, /, *, remote: Remote = DEFAULT_REMOTE, json: JsonFlag = False) -> None:
    """
    Args:
        game: The game's id.
    """
    with connect(remote) as client:
        found = client.list_outages(game)
    for outage in found:
        if json:
            print_json(outage)
        else:
            length_ms = outage.end_time.ToMilliseconds() - outage.start_time.ToMilliseconds()
            print(f"{time_text(outage.start_time)}  for {length_ms / 1000:.1f} s")
    if not found and not json:
        print("No outage is on record for this game.")


def health(*, service: str = "", remote: Remote = DEFAULT_REMOTE, json: JsonFlag = False) -> None:
    """
    Args:
        service: With `liveness`, ask only whether the process is alive, whatever its store does.
    """
    with connect(remote) as client:
        status = "SERVING" if client.health(service) else "NOT_SERVING"
    if json:
        print_json(HealthCheckResponse(status=status))
    else:
        print(status, flush=True)
    if status != "SERVING":
        raise Failure("The service is stopping, or its Redis does not answer. See its log.")
