"""Nobody wins by staying away."""

import pytest

import dicehall
from dicehall import v1
from dicehall_server.saves.verify import verify
from tests.server.api import (
    BOT,
    CALLER,
    RESIGN,
    TRIC_TRAC,
    clock,
    ludo,
    ludo_start,
    new_id,
    notices,
    roll,
    seconds,
)

FORFEIT = {"on_timeout": v1.ON_TIMEOUT_FORFEIT}
SKIP = {"on_timeout": v1.ON_TIMEOUT_SKIP}
STAND_IN = {"replace_with": v1.BOT_LEVEL_CASUAL}
QUICK_BOTS = {"bot_delay": seconds(0)}
ANN, BOB = {"player_id": "ann"}, {"player_id": "bob"}
NEARLY_HOME = ludo_start(56, 56, 56, 55, 56, 56, 56, 55)


def played(game):
    return [seat.played for seat in game.seats]


def assert_no_show(game):
    outcome = game.state.outcome
    assert outcome.reason == v1.END_REASON_NO_SHOW
    assert (list(outcome.winner_seats), outcome.HasField("winner_seat")) == ([], False)


def on_a_short_clock(api, game, settings):
    """A copy of the game so far, so that no call of the test races with a clock."""
    content = api.call("ExportGame", game_id=game.id).content
    return api.call("ImportGame", content=content, settings=settings).game


@pytest.mark.parametrize(
    "creation",
    [
        pytest.param({"settings": clock(0.1, **FORFEIT)}, id="forfeit"),
        pytest.param({"rules": ludo(4), "settings": clock(0.1, **FORFEIT)}, id="four people"),
        pytest.param(
            {"rules": ludo(4, partners=True), "settings": clock(0.1, **FORFEIT)}, id="partners"
        ),
        pytest.param({"rules": TRIC_TRAC, "settings": clock(0.1)}, id="auto-play"),
        pytest.param({"settings": clock(0.1, **SKIP)}, id="skip"),
        pytest.param(
            {"settings": clock(0.1, max_timeouts=0), "start": NEARLY_HOME}, id="to the end"
        ),
        pytest.param({"settings": QUICK_BOTS | clock(0.1, **FORFEIT, **STAND_IN)}, id="stand-ins"),
        pytest.param(
            {"rules": ludo(3), "seats": [ANN, BOT, BOT], "settings": clock(0.1, **FORFEIT)},
            id="one person among bots",
        ),
        pytest.param(
            {
                "rules": ludo(preset="LUDO_PRESET_POINTS"),
                "settings": {"time_limit": seconds(1)} | clock(0.2, max_timeouts=0),
            },
            id="time up",
        ),
        pytest.param(
            {
                "rules": ludo(preset="LUDO_PRESET_POINTS", points={"turn_limit": 1}),
                "settings": clock(0.1, **SKIP),
            },
            id="turn limit",
        ),
    ],
)
def test_a_game_that_nobody_opens_has_no_winner(api, creation):
    labels = {"club": new_id()}
    feed = api.call("WatchFeed", label=f"club={labels['club']}", from_now=True)
    next(feed)
    game = api.ending(api.create(**creation, labels=labels))
    assert_no_show(game)
    assert not any(played(game))
    assert api.events(game)[-1].stop.reason == v1.END_REASON_NO_SHOW
    assert api.get(game, version=game.state.version) == game
    [notice], _ = notices(feed, 1)
    assert (notice.result.outcome, notice.result.seats) == (game.state.outcome, game.seats)

    content = api.call("ExportGame", game_id=game.id).content
    assert verify(content).fault is None
    assert api.call("ImportGame", content=content).game.state.outcome == game.state.outcome


def test_bots_do_not_play_on_for_people_who_never_came(api):
    settings = {"bot_delay": seconds(10)} | clock(0.1, **FORFEIT, **STAND_IN)
    game = api.ending(api.create(seats=[ANN, BOT], settings=settings))
    assert_no_show(game)
    assert game.state.version == 1


def test_a_person_who_played_wins_against_one_who_never_came(api):
    game = api.act(api.create(settings=CALLER), roll(1)).game
    labels = {"club": new_id()}
    content = api.call("ExportGame", game_id=game.id).content
    settings = CALLER | clock(0.1, **FORFEIT)
    game = api.ending(
        api.call("ImportGame", content=content, settings=settings, labels=labels).game
    )
    assert (game.state.outcome.reason, game.state.outcome.winner_seats) == (
        v1.END_REASON_TIMED_OUT,
        [0],
    )
    [notice], _ = notices(api.call("WatchFeed", label=f"club={labels['club']}"), 1)
    assert played(notice.result) == played(game) == [True, False]


def test_a_person_whose_clock_never_ran_out_wins_though_they_did_not_play(api):
    game = api.act(api.create(settings=CALLER), roll(6)).game
    game = api.ending(on_a_short_clock(api, game, CALLER | clock(0.1, **FORFEIT)))
    assert (played(game), game.state.outcome.winner_seats) == ([True, False], [1])


def test_a_person_who_only_timed_out_does_not_win_on_the_clock(api):
    game = api.act(api.create(settings=CALLER), roll(6)).game
    game = api.ending(on_a_short_clock(api, game, CALLER | clock(0.1, **SKIP)))
    assert_no_show(game)
    assert played(game) == [True, False]


def test_a_resignation_is_an_action_and_bots_alone_still_win(api):
    game = api.act(api.create(), RESIGN, seat=0).game
    assert (played(game), game.state.outcome.winner_seats) == ([True, False], [1])
    bots = api.ending(api.create(seats=[BOT, BOT], settings=QUICK_BOTS, start=NEARLY_HOME))
    assert (played(bots), bots.state.outcome.reason) == ([False, False], v1.END_REASON_WON)


def test_a_preview_or_a_refused_action_is_not_play(api):
    game = api.create(settings=CALLER)
    api.act(game, roll(1), validate_only=True)
    assert played(api.get(game)) == [False, False]


@pytest.mark.parametrize(
    ("holder", "has_played"),
    [(BOB, False), (BOT, False), (ANN | {"display_name": "Ann"}, True), (ANN | BOT, True)],
)
def test_played_belongs_to_the_person_and_not_to_the_seat(api, holder, has_played):
    game = api.act(api.create(seats=[ANN, {}], settings={"bot_delay": seconds(10)}), roll()).game
    game = api.call("UpdateSeat", game_id=game.id, seat=0, value=holder).game
    assert game.seats[0].played == api.events(game)[1].seat_change.played == has_played
    assert [api.get(game, version=each).seats[0].played for each in (0, 1)] == [False, True]


def test_an_import_for_other_people_does_not_count_them_as_having_played(service):
    with dicehall.Client(service.address) as client:
        game = client.create_ludo(2, seats=["ann", "bob"], dice_mode="caller").roll(1).roll(1)
        copy = client.import_game(client.export_game(game.id), seats=["ann", "cy"])
    assert played(copy) == [True, False]
