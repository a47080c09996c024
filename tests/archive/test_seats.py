"""The `seats` table says who came and where they finished, in new rows and migrated ones."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import dicehall
from dicehall import v1
from dicehall_cli.archive import migration, records
from dicehall_cli.archive.database import Database
from tests.archive.archiver import on_sqlite, query
from tests.harness import CHECKOUT, wait_until

PAGE = (CHECKOUT / "docs/archive.md").read_text(encoding="utf-8")
LEADERBOARD = re.search(r"```sql\n(.*?)```", PAGE, re.S)[1]
SEATS = """SELECT game_id, player_id, bot, place, played, replaced_by
    FROM seats JOIN games USING (uid) ORDER BY game_id, seat"""


@pytest.mark.parametrize(
    ("reason", "winners", "scores", "partners", "places"),
    [
        ("WON", [3], [], False, [4, 3, 2, 1]),
        ("TURN_LIMIT", [2, 3], [1, 5, 9, 9], False, [4, 3, 1, 1]),
        ("TIME_UP", [3], [1, 5, 5, 9], False, [4, 2, 2, 1]),
        ("WON", [1, 3], [], True, [3, 1, 3, 1]),
        ("CANCELLED", [3], [], False, [None, None, None, 1]),
        *(
            (reason, [], [1, 2, 3, 4], False, [None] * 4)
            for reason in ("CANCELLED", "ABANDONED", "NO_SHOW", "STALEMATE", "LENGTH_LIMIT")
        ),
    ],
)
def test_places(reason, winners, scores, partners, places):
    outcome = v1.Outcome(
        reason=f"END_REASON_{reason}", ranking=[3, 2, 1, 0], winner_seats=winners, scores=scores
    )
    rules = {"ludo": {"partners": partners}}
    notice = v1.Notice(result={"rules": rules, "seats": [{}] * 4, "outcome": outcome})
    assert [seat["place"] for seat in records.of_result(notice).seats] == places


def play_games(client):
    def create(game_id, *seats, **table):
        return client.create_trictrac(game_id=game_id, seats=list(seats), **table)

    def roll(game):
        """Seat 0 acts, whoever begins."""
        while game.turn_seat != 0:
            game = game.act(game.legal_actions[0])
        return game.act(game.legal_actions[0])

    roll(create("a-won", "ann", "bo")).resign(1)
    create("b-absent", "idle", "bo").resign(1)
    create("c-cancelled", "ann", "bo").cancel()
    roll(create("d-nameless", v1.Seat(), "bo")).resign(1)
    handed = roll(create("e-handed", "ann", "bo", bot_delay=10))
    client.update_seat(handed.id, 0, "cy").resign(1)
    clock = {"turn_timeout": 1, "max_timeouts": 1, "replace_with": "random", "bot_delay": 10}
    away = client.create_ludo(2, game_id="f-away", seats=["di", "bo"], start_delay=0, **clock)
    unopened = create("g-no-show", "ann", "bo", turn_timeout=1, on_timeout="forfeit")
    wait_until(lambda: away.refresh().seats[0].bot)
    away.refresh().resign(1)
    wait_until(lambda: unopened.refresh().outcome)
    create("h-bot", dicehall.bot("random"), "bo", bot_delay=10).resign(1)
    return [
        ("a-won", "ann", None, 1, True, None),
        ("b-absent", "idle", None, 1, False, None),
        ("c-cancelled", "ann", None, None, False, None),
        ("d-nameless", None, None, 1, True, None),
        ("e-handed", "cy", None, 1, False, "operator"),
        ("f-away", "di", "random", 1, False, "timeout"),
        ("g-no-show", "ann", None, None, False, None),
        ("h-bot", None, "random", 1, False, None),
    ]


def go_back_to_schema_1(url):
    for statement in (
        "UPDATE seats SET place = seat + 1 WHERE place IS NULL",
        "ALTER TABLE seats DROP COLUMN played",
        "ALTER TABLE seats DROP COLUMN replaced_by",
        "ALTER TABLE seats DROP COLUMN open",
        "ALTER TABLE games DROP COLUMN previous_game_id",
        "DROP INDEX ix_games_missing",
        "UPDATE archive_state SET schema_version = 1",
    ):
        query(url, statement)


def open_archive(url):
    with Database(url) as database:
        database.create_if_new()


def test_new_and_migrated_rows_are_right(client, url, start_archiver, monkeypatch):
    first_seats = play_games(client)
    start_archiver().stop()
    rows = query(url, SEATS)
    assert rows[::2] == first_seats
    assert query(url, LEADERBOARD) == [("ann", 1)]

    go_back_to_schema_1(url)
    before = query(url, "SELECT * FROM seats ORDER BY uid, seat")
    monkeypatch.setattr(migration, "_PAGE", 3)
    mend_page = migration.mend_page
    with monkeypatch.context() as patch:  # It dies after its first page.
        patch.setattr(migration, "mend_page", lambda *page: mend_page(*page) / 0)
        with pytest.raises(TypeError):
            open_archive(url)
    assert query(url, "SELECT * FROM seats ORDER BY uid, seat") == before

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(open_archive, [url] * 3))
    assert query(url, SEATS) == rows

    # As written by an archiver of schema 1 that is still running.
    query(url, "UPDATE seats SET played = NULL, replaced_by = NULL, place = seat + 1")
    start_archiver()
    wait_until(lambda: query(url, SEATS) == rows)


@on_sqlite
def test_a_game_whose_end_reason_was_unknown_gets_its_file(client, url, start_archiver):
    game = client.create_trictrac(turn_timeout=1, on_timeout="forfeit")
    wait_until(lambda: game.refresh().outcome)
    start_archiver().stop()
    go_back_to_schema_1(url)
    query(url, "UPDATE games SET end_reason = '10', missing = 'rolled_back'")
    query(url, "DELETE FROM files")
    start_archiver()
    wait_until(lambda: query(url, "SELECT end_reason, missing FROM games") == [("no_show", None)])
    assert query(url, "SELECT uid FROM files") == [(game.uid,)]
