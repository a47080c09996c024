import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from dicehall import v1
from dicehall_server.saves.verify import verify
from tests.server.api import (
    BOT,
    CALLER,
    RESIGN,
    TRIC_TRAC,
    ludo,
    ludo_start,
    move,
    new_id,
    refused,
    roll,
    seconds,
)
from tests.server.saves.files import cancel, changed, content_of, encoded, exported, imported, play

HOUSE_RULES = ludo(
    4,
    dice_count=2,
    safe_squares=True,
    three_sixes_forfeit=True,
    bonus_roll_on_kill=True,
    bonus_roll_on_ascend=True,
    born_on=[1, 6],
    play_for_places=True,
)
NEARLY_WON = (56, 56, 56, 55)
IN_THE_YARD = (-1,) * 4
BOTS = {"seats": [BOT, BOT], "settings": {"bot_delay": {}}}


def timed(**clock):
    return {"clock": {"turn_timeout": seconds(0.1), **clock}, "bot_delay": {}}


def left_after_a_place(api):
    start = ludo_start(*NEARLY_WON, *IN_THE_YARD * 2)
    game = api.create(ludo(3, play_for_places=True), start=start, settings=CALLER)
    api.act(game, roll(1), move(3))
    return api.act(game, RESIGN, seat=2).game


def stalemate(api):
    start = ludo_start(55, 55, 55, 54, 55, 55, 55, 55)
    game = api.create(ludo(require_kill_to_ascend=True), start=start, settings=CALLER)
    return api.act(game, roll(1), move(3)).game


def changed_hands(api):
    game = play(api, api.create(ludo(3), labels={"{a}": "\x1b[2J🎲"}), 9)
    api.call("UpdateSeat", game_id=game.id, seat=1, value={"player_id": '<b>\\ud800"🎲'})
    return play(api, api.act(game, RESIGN, seat=0).game, 9)


def left_to_the_clock(api, game, **clock):
    """Its people play before there is a clock, so that none of them is a no-show."""
    return api.ending(imported(api, exported(api, game), settings=timed(max_timeouts=2, **clock)))


def taken_over(api):
    game = play(api, api.create(start=ludo_start(*(56, 56, 40, 40) * 2)), 1)
    return left_to_the_clock(api, game, replace_with=v1.BOT_LEVEL_RANDOM)


GAMES = {
    "new": (None, lambda api: api.create()),
    "house rules": (None, lambda api: play(api, api.create(HOUSE_RULES), 150)),
    "mid-roll": (None, lambda api: api.act(api.create(TRIC_TRAC), roll()).game),
    "changed hands": (None, changed_hands),
    "ludo won": ("won", lambda api: api.ending(api.create(**BOTS))),
    "tric-trac won": ("won", lambda api: play(api, api.create(TRIC_TRAC, settings=CALLER), 5000)),
    "taken over": ("won", taken_over),
    "resigned": ("resigned", lambda api: api.act(api.create(TRIC_TRAC), RESIGN, seat=1).game),
    "left after a place": ("resigned", left_after_a_place),
    "timed out": ("timed_out", lambda api: left_to_the_clock(api, play(api, api.create(), 40))),
    "no show": ("no_show", lambda api: api.ending(api.create(settings=timed(max_timeouts=2)))),
    "stalemate": ("stalemate", stalemate),
    "cancelled": ("cancelled", lambda api: cancel(api, changed_hands(api))),
    "abandoned": (
        "abandoned",
        lambda api: api.ending(api.create(settings={"idle_timeout": seconds(0.1)})),
    ),
}


def lasting(file):
    """What an import keeps."""
    renewed = ("id", "uid", "create_time", "update_time", "fairness", "start_seats")
    events = [event | {"imported": True} for event in file["events"]]
    return {key: file[key] for key in file if key not in renewed} | {"events": events}


@pytest.mark.parametrize(("reason", "make"), GAMES.values(), ids=GAMES)
def test_a_game_comes_back_as_it_was_with_its_history_or_without(api, reason, make):
    game = make(api)
    file = exported(api, game)
    assert file.get("outcome", {}).get("reason") == reason
    assert ("seed" in file.get("fairness", {})) == bool(game.fairness.seed)

    copy = imported(api, file)
    assert (copy.state, copy.seats, copy.rules) == (game.state, game.seats, game.rules)
    assert copy.uid != game.uid
    assert not game.fairness.commitment or copy.fairness.commitment != game.fairness.commitment
    assert lasting(exported(api, copy)) == lasting(file)
    assert all(event.imported for event in api.events(copy))
    assert api.get(copy, version=copy.state.version) == copy

    bare = imported(api, file | {"events": [], "update_time": file["create_time"]})
    game.state.version = 0
    for seat in game.seats:
        seat.played = False
    assert (bare.state, bare.seats) == (game.state, game.seats)
    assert imported(api, exported(api, bare)).state == game.state
    assert exported(api, bare)["start_position"] == file["position"]
    if reason:
        assert [verify(content_of(api, each)).fault for each in (game, copy, bare)] == [None] * 3


def test_a_token_exports_no_labels_and_no_export_holds_a_token(api):
    made = api.call("CreateGame", rules=ludo(), labels={"stake": "100"})
    assert exported(api, made.game)["labels"] == {"stake": "100"}
    assert "labels" not in exported(api.using(made.spectator_token), made.game)
    content = content_of(api, cancel(api, made.game)).decode()
    assert not any(token[-22:] in content for token in [made.spectator_token, *made.seat_tokens])


def test_the_requests_settings_seats_and_labels_replace_the_files(api):
    file = exported(api, changed_hands(api))
    seats = [{"player_id": name} for name in "xyz"]
    game = imported(api, file, settings=CALLER, seats=seats, labels={"new": "1"})
    assert [seat.player_id for seat in game.seats] == list("xyz")
    assert [seat.left_reason for seat in game.seats] == [v1.END_REASON_RESIGNED, 0, 0]
    assert (dict(game.labels), game.settings.dice_mode) == ({"new": "1"}, v1.DICE_MODE_CALLER)
    with refused("INVALID_REQUEST", "cannot have bots"):
        imported(api, changed(file, "seats.1.bot", "casual"), settings=CALLER)
    with refused("INVALID_REQUEST", "one for each of 3"):
        imported(api, file, seats=seats[:2])


def test_the_clock_starts_afresh(api):
    game = play(api, api.create(settings={"clock": {"turn_timeout": seconds(60)}}), 5)
    file = exported(api, game)
    file["events"] = [event | {"time": "2001-01-01T00:00:00Z"} for event in file["events"]]
    copy = imported(api, file)
    assert copy.state.version == 5
    assert copy.state.turn_deadline.ToDatetime() == copy.create_time.ToDatetime() + seconds(60)


def test_an_import_may_be_repeated(api, ended_files):
    request = {"request_id": new_id(), "content": encoded(ended_files["ludo"])}
    first, second = (api.call("ImportGame", **request) for _ in range(2))
    assert (first.replayed, second.replayed) == (False, True)
    assert (second.game, second.seat_tokens) == (first.game, first.seat_tokens)
    with refused("REQUEST_ID_REUSED"):
        imported(api, ended_files["tric_trac"], request_id=request["request_id"])
    with refused("GAME_EXISTS"):
        imported(api, ended_files["ludo"], game_id=first.game.id)


def test_validate_only_stores_nothing_and_shows_no_secret(api, ended_files):
    shown = api.call("ImportGame", content=encoded(ended_files["ludo"]), validate_only=True)
    assert shown.game.state.version == 21
    assert not any([shown.seat_tokens, shown.spectator_token, shown.game.fairness.seed])
    with refused("GAME_NOT_FOUND"):
        api.get(shown.game)


def test_the_longest_game_goes_out_and_in_while_other_calls_are_served(api, longest_game):
    other = api.create()

    def beside_other_calls(job):
        with ThreadPoolExecutor(1) as pool:
            running, served = pool.submit(job), 0
            while not running.done():
                served += api.get(other) == other
        assert served > 3
        return running.result()

    content = beside_other_calls(lambda: content_of(api, longest_game))
    assert len(content) < 4 * 2**20 - 30_000
    assert beside_other_calls(lambda: imported(api, content)).state == longest_game.state
    assert len(verify(content).caller_rolls) == 20_000

    file = json.loads(gzip.decompress(content))
    del file["outcome"], file["events"][-1]
    assert imported(api, gzip.compress(encoded(file), 1)).state == longest_game.state
