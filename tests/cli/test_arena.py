import re

import psutil
import pytest

from dicehall_bots import Level
from dicehall_cli.arena import Tally, line_up, play_game
from dicehall_rules import ludo
from tests.harness import wait_until


def wins(result):
    assert result.returncode == 0, result.stderr
    return [(bot, int(count)) for bot, count in re.findall(r"^(\w+) +(\d+) ", result.stdout, re.M)]


def test_a_seed_gives_the_same_games_in_any_number_of_processes(run):
    words = "arena", "ludo", "--players", 3, "--level", "casual", "--against", "random"
    words += "--tokens-to-win", 2, "--start-on-board", 4  # These make the games short.
    alone = wins(run(*words, "--games", 60))
    assert [bot for bot, _ in alone] == ["casual", "random", "random"]
    assert sum(count for _, count in alone) == 60
    assert alone[0][1] > 30
    assert wins(run(*words, "--games", 60, "--workers", 2)) == alone
    assert wins(run(*words, "--games", 60, "--seed", 2)) != alone


@pytest.fixture
def long_arena(start):
    """The command, and its two workers."""
    process = start("arena", "ludo", "--level", "casual", "--games", 20_000, "--workers", 2)

    def workers():
        children = psutil.Process(process.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    wait_until(lambda: len(workers()) == 2, 60)
    started = workers()
    yield process, started
    for worker in filter(is_alive, started):
        worker.kill()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_workers_end_with_a_killed_command(long_arena):
    process, workers = long_arena
    process.kill()
    wait_until(lambda: not any(map(is_alive, workers)), 30)


def test_a_killed_worker_is_reported(long_arena):
    process, workers = long_arena
    workers[0].kill()
    assert process.wait(60) == 1
    assert process.stderr.read().startswith("dicehall: A worker was killed")


def test_calibration_lists_the_experts_forecasts(run):
    result = run("arena", "trictrac", "--against", "expert", "--games", 1, "--calibration")
    rows = re.findall(r"^(\d+)% to (\d+)% +\d+ +([\d.]+)%", result.stdout, re.M)
    assert len(rows) > 4
    assert all(int(low) <= float(mean) <= int(high) for low, high, mean in rows)


def test_every_bot_takes_each_seat_in_turn():
    # The first seat is all but home, and so wins.
    opening = ludo.Position.parse("56,56,56,55/-,-,-,-/-,-,-,-")
    games = [play_game(opening, [Level.RANDOM] * 3, 1, number) for number in range(3)]
    assert [[record.won for record in game].index(True) for game in games] == [0, 2, 1]


def test_partners_are_of_one_level_and_win_together():
    rules = ludo.Rules(4, partners=True)
    opening = ludo.set_up(rules, progress=[56] * 7 + [-1] + [56, 56, 56, 55] + [-1] * 4, turn=2)
    bots, sides = line_up(opening, Level.CASUAL, Level.RANDOM)
    assert (bots, sides) == ([Level.CASUAL, Level.RANDOM] * 2, 2)
    games = [play_game(opening, bots, 1, number) for number in range(2)]
    assert [[record.won for record in game] for game in games] == [
        [True, False, True, False],
        [False, True, False, True],
    ]


def test_a_shared_top_score_is_a_win_for_each():
    opening = ludo.set_up(ludo.preset("points", 3, points=ludo.Points(turn_limit=1)))
    games = [play_game(opening, [Level.RANDOM] * 3, 1, number) for number in range(40)]
    assert {1, 2} <= {sum(record.won for record in game) for game in games} <= {1, 2, 3}


@pytest.mark.parametrize(
    ("won", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))]
)
def test_the_interval_is_wilsons(won, games, interval):
    assert Tally(games, won).interval() == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--games", 0], "--games"),
        (["--workers", 0], "--workers"),
        (["--born-on", 7], "--born-on"),
        (["--opposite-seats"], "needs 2 players"),
        (["--level", "casual", "--calibration"], "needs an expert"),
    ],
)
def test_a_bad_flag_is_named(run, flags, cause):
    result = run("arena", "ludo", *flags)
    assert result.returncode in (1, 2)
    assert cause in result.stderr
