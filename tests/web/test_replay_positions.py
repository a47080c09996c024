"""The browser applies a file's events without rules. Each version must equal the service's."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from google.protobuf import json_format

import dicehall
from dicehall import v1
from tests.conformance.recordings import FOLDER, SAVES
from tests.harness.tables import ludo_after_a_round
from tests.web.boards import GOAL, ludo_position, side, trictrac_position
from tests.web.saved import EXPORTED, bots, finish, people, play

EVERY_VERSION = """async (text) => {
    const { readFile } = await import("./web/replay/read.js");
    const { historyOf } = await import("./web/replay/history.js");
    const { check } = await import("./web/verify/check.js");
    const file = await readFile(new Blob([text]));
    const history = await historyOf(file);
    await check(file, history); // No honest game may fail, however it ended.
    for (const seat of file.outcome?.ranking ?? []) {
        if (seat === file.outcome.winner_seat) continue;
        const ranking = [...new Set([seat, ...file.outcome.ranking])];
        const outcome = { ...file.outcome, ranking, winner_seat: seat, winner_seats: [seat] };
        const fault = await check({ ...file, outcome }, history).catch((error) => error.key);
        if (fault !== "fault.result") throw new Error(`seat ${seat} passes as the winner`);
    }
    const versions = [...Array(history.lastVersion + 1).keys()];
    return JSON.stringify([
        versions.map((version) => history.game(version)),
        versions.slice(1).map((version) => history.event(version)),
        history.reachesPosition,
    ]);
}"""

# Each version costs a call, so the longest games have fewer pieces to take round the whole board.
TWO_TOKENS = ludo_position(*[[GOAL, GOAL]] * 2)
FOUR_CHECKERS = trictrac_position(*[side({}, finished=11)] * 2)
LUDO = {
    "plain": {"players": 2, "start": TWO_TOKENS},
    "house rules": {"players": 2, "dice_count": 3, "born_on": [1, 6], "safe_squares": True},
    "classic": {"players": 2, "preset": "classic", "start": TWO_TOKENS},
    "master": {"players": 2, "preset": "master"},
    "quick": {"players": 3, "preset": "quick"},
    "places": {"players": 4, "preset": "quick", "play_for_places": True},
    "partners": {"players": 4, "preset": "quick", "partners": True},
    "points": {
        "players": 2,
        "preset": "points",
        "goal_bonus": 0,
        "kill_bonus": 7,
        "start": ludo_position(*[[GOAL, GOAL, 0, 0]] * 2),
    },
    "turn limit": {"players": 4, "preset": "points", "turn_limit": 8, "dice_count": 2},
}
TRICTRAC = {
    "plain": {},
    "traditional": dict.fromkeys(
        ["all_home_to_bear_off", "opposite_doubles", "roll_again", "enter_all_first"], True
    ),
}


@pytest.fixture(scope="module")
def read(browser, service):
    """Gives a file's games and events, as the browser makes them."""

    def read_file(content):
        games, events, reaches_position = json.loads(page.evaluate(EVERY_VERSION, content.decode()))
        assert reaches_position
        return (
            [json_format.ParseDict(game, v1.Game()) for game in games],
            [json_format.ParseDict(event, v1.GameEvent()) for event in events],
        )

    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{service.url}/verify")
        yield read_file


@pytest.fixture
def compare(read, client):
    def compare_game(game):
        games, events = read(client.export_game(game.id))
        stored = list(client.events(game.id))
        for event in stored:
            event.ClearField("was_online")  # It is not exported.
        assert events == stored
        with ThreadPoolExecutor(4) as pool:
            served = pool.map(lambda at: client.get_game(game.id, version=at), range(len(games)))
            for ours, theirs in zip(games, served, strict=True):
                assert ours == as_in_a_file(theirs.proto)

    return compare_game


def as_in_a_file(served):
    game = v1.Game()
    game.CopyFrom(served)
    for field in ("expire_time", "labels", "previous_game_id", "next_game_id"):
        game.ClearField(field)
    for field in ("legal_actions", "turn_deadline", "end_deadline", "start_deadline"):
        game.state.ClearField(field)
    return game


@pytest.mark.parametrize("mode", LUDO)
def test_a_whole_game_of_ludo(client, compare, mode):
    seats = bots(LUDO[mode]["players"])
    compare(finish(client.create_ludo(**LUDO[mode], seats=seats, bot_delay=0)))


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        ({"bounce_back": True, "clockwise_turns": True}, [[52, 54, 55, 49]] * 3),
        ({"preset": "master"}, [[63, 60]] * 5),
        ({"variant": "maedn", "play_for_places": True}, [[43, 42, 40, 38], [43, 41, 39], [0]]),
        ({"variant": "parchis"}, [[100, 101, 104, 15]] * 6),
    ],
)
def test_the_other_boards_and_their_switches(client, compare, rules, seats):
    compare(play(client.create_ludo(len(seats), start=ludo_position(*seats), **rules), 40))


def test_the_bonuses_and_the_third_six_of_parchis(client, compare):
    start = ludo_position([30, 48], [2])
    game = client.create_ludo(2, variant="parchis", dice_mode="caller", start=start).roll(6)
    for token, die in [(0, 0), (1, 1)]:
        game = game.act(dicehall.ludo_move(token, die))
    game = game.roll(6).act(dicehall.ludo_move(0, 0)).roll(6)
    assert [token.progress for token in game.proto.state.ludo.tokens[:2]] == [-1, 68]
    compare(game)


@pytest.mark.parametrize("mode", TRICTRAC)
def test_a_whole_game_of_trictrac(client, compare, mode):
    table = {"start": FOUR_CHECKERS, "seats": bots(2), "bot_delay": 0}
    compare(finish(client.create_trictrac(**TRICTRAC[mode], **table)))


def test_a_backward_move_and_a_pass(client, compare):
    white = v1.TricTracSide(finished=14, points=[0] * 9 + [1] + [0] * 14)
    black = v1.TricTracSide(waiting=13, points=[0] * 11 + [2] + [0] * 12)
    start = v1.Position(tric_trac=v1.TricTracState(sides=[white, black]))
    game = client.create_trictrac(dice_mode="caller", start=start).roll(3, 4)
    game = game.act(dicehall.pass_turn()).roll(6, 5)
    game = play(game, 2).roll(3, 4)
    compare(game.act(dicehall.trictrac_move(10, 7)))


@pytest.mark.parametrize("rules", [{}, {"partners": True}, {"preset": "points", "turn_limit": 9}])
def test_resignations_and_a_new_player(client, compare, rules):
    game = play(client.create_ludo(4, start_on_board=4, seats=people(4), **rules), 9)
    game = play(client.update_seat(game.id, 2, v1.Seat(player_id="x", display_name="New")), 6)
    for others in (0, 1, 0):
        if not game.finished:
            playing = [seat for seat, each in enumerate(game.seats) if not each.left_reason]
            game = play(game.resign(playing[playing.index(game.turn_seat) - others]), 5)
    compare(game)


@pytest.mark.parametrize(
    "clock",
    [
        {"on_timeout": "skip", "max_timeouts": 2, "bank": 0.1},
        {"on_timeout": "auto_play", "max_timeouts": 2, "count_whole_game": True},
        {"on_timeout": "forfeit", "replace_with": "random", "allow_return": True},
        {"on_timeout": "skip", "max_timeouts": 0, "time_limit": 1},
    ],
)
def test_clocks(client, compare, clock):
    game = client.create_ludo(
        2, preset="points", turn_limit=12, turn_timeout=0.1, bot_delay=0, **clock
    )
    compare(finish(game))
    rules = {"preset": "points", "turn_limit": 12}
    compare(finish(ludo_after_a_round(client, rules=rules, turn_timeout=0.1, bot_delay=0, **clock)))


def test_a_game_that_nobody_came_to(client, compare):
    game = finish(client.create_ludo(2, turn_timeout=0.1, max_timeouts=2))
    assert game.outcome.reason == v1.END_REASON_NO_SHOW
    compare(game)


@pytest.mark.parametrize("if_missing", ["call_off", "bot", "forfeit"])
def test_a_table_that_waited(client, compare, if_missing):
    seats = [*people(2), dicehall.open_seat(), dicehall.open_seat()]
    rules = {"preset": "points", "turn_limit": 9, "turn_timeout": 600, "bank": 60}
    game = client.create_ludo(seats=seats, wait=600, if_missing=if_missing, **rules)
    game.ready(0).resign(0).resign(1).ready(0)
    client.join_game(game.id, display_name="Gone")
    game.refresh().resign(2)
    client.join_game(game.id, player_id="x", display_name="Guest")
    compare(game)
    game = game.refresh().start()
    compare(game if game.finished else play(game, 1).cancel())
    compare(client.import_game(client.export_game(game.id), game_id=f"{game.id}-2"))


def test_forced_moves_and_a_game_cancelled_in_mid_roll(client, compare):
    game = client.create_ludo(2, start_on_board=1, dice_mode="caller", auto_move=True)
    compare(game.roll(3).roll(6, 2).cancel())


@pytest.mark.parametrize("name", SAVES)
def test_a_game_imported_from_ludo_js(client, compare, name):
    game = client.import_game((FOLDER / "ludojs-saves" / f"{name}.json").read_bytes())
    compare(play(game, 6))


@pytest.mark.parametrize("path", EXPORTED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_file_kept_from_each_format(read, path):
    games, _ = read(path.read_bytes())
    text = path.with_suffix(".seen.json").read_text("utf-8")
    seen = json_format.Parse(text, v1.Game(), ignore_unknown_fields=True)
    if seen.state.outcome.HasField("winner_seat") and not seen.state.outcome.winner_seats:
        seen.state.outcome.winner_seats.append(seen.state.outcome.winner_seat)  # As in format 1.
    for seat in [*games[-1].seats, *seen.seats]:
        seat.ClearField("played")  # Some recordings are older than that field.
    assert games[-1] == as_in_a_file(seen)
