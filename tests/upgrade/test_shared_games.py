"""Release 1 and this release play, watch, list and export the same games."""

import pytest

import dicehall
from dicehall import v1
from tests.server.api import (
    BOT,
    RESIGN,
    TRIC_TRAC,
    clock,
    ludo,
    new_id,
    notices,
    refused,
    roll,
    seconds,
)
from tests.upgrade.conftest import API_KEY
from tests.upgrade.games import (
    BEARING_OFF,
    CREATIONS,
    NEARLY_HOME,
    PEOPLE,
    any_action,
    export,
    take_turns,
)

pytestmark = pytest.mark.xdist_group("upgrade")


def as_in_release_1(message):
    """Without the one output field that a later release adds to a game in format 1."""
    outcome = message.state.outcome if isinstance(message, v1.Game) else message.result.outcome
    if outcome.winner_seats:
        assert outcome.winner_seats == [outcome.winner_seat]
        outcome.ClearField("winner_seats")
    return message


def assert_same_on_both(both, game):
    first, second = both
    assert [as_in_release_1(api.get(game)) for api in both] == [as_in_release_1(game)] * 2
    assert first.events(game) == second.events(game)
    for version in (0, game.state.version // 2):
        assert first.get(game, version=version) == second.get(game, version=version)
    assert export(first, game) == export(second, game)


@pytest.mark.parametrize("creation", CREATIONS.values(), ids=CREATIONS)
def test_they_take_turns_in_one_game(both, creation):
    first, second = both
    game = take_turns(both, second.create(**creation), 60)
    assert game.state.version == 60
    assert_same_on_both(both, game)
    assert_same_on_both(both, first.act(game, RESIGN, seat=0).game)


@pytest.mark.parametrize(
    "creation",
    [{"rules": ludo(), "start": NEARLY_HOME}, {"rules": TRIC_TRAC, "start": BEARING_OFF}],
    ids=["ludo", "tric-trac"],
)
def test_each_accepts_the_export_of_a_game_that_they_finished_together(old, new, creation):
    game = take_turns((old, new), new.create(**creation), 5000)
    assert game.state.status == v1.GAME_STATUS_FINISHED
    assert_same_on_both((old, new), game)
    for importer, exporter in [(old, new), (new, old)]:
        copy = importer.call("ImportGame", content=export(exporter, game)).game
        assert as_in_release_1(copy).state == game.state
        assert_same_on_both((old, new), copy)


def test_they_write_the_same_ludo_js_save(old, new):
    game = take_turns((old, new), old.create(ludo(4)), 60)
    ludo_js = {"format": v1.EXPORT_FORMAT_LUDO_JS}
    assert export(old, game, **ludo_js) == export(new, game, **ludo_js)


def test_one_runs_the_bots_and_clocks_of_a_replica_that_stopped(both):
    first, second = both
    soon = {"start_delay": seconds(0.5), "bot_delay": seconds(0)}
    bots = first.create(ludo(), seats=[BOT, BOT], start=NEARLY_HOME, settings=soon)
    forfeit = first.create(TRIC_TRAC, settings=soon | clock(0.1, on_timeout=v1.ON_TIMEOUT_FORFEIT))
    takeover = clock(0.1, max_timeouts=2, replace_with=v1.BOT_LEVEL_CASUAL)
    replaced = first.create(ludo(), seats=PEOPLE, start=NEARLY_HOME, settings=soon | takeover)
    first.replica.pause()
    try:
        bots, forfeit, replaced = map(second.ending, (bots, forfeit, replaced))
    finally:
        first.replica.resume()
    assert bots.state.outcome.reason == v1.END_REASON_WON
    assert forfeit.state.outcome.reason == v1.END_REASON_TIMED_OUT
    assert v1.CAUSE_TIMEOUT in [seat.replaced_by for seat in replaced.seats]
    for game in (bots, forfeit, replaced):
        assert_same_on_both(both, game)


def test_tokens_that_one_issues_or_replaces_hold_on_the_other(both):
    first, second = both
    made = first.call("CreateGame", rules=TRIC_TRAC, seats=PEOPLE)
    game = second.using(made.seat_tokens[0]).act(made.game, roll(), seat=0).game
    assert second.using(made.spectator_token).get(game).state == game.state

    handed = second.call("UpdateSeat", game_id=game.id, seat=0, value={"player_id": "cy"})
    for api in both:
        tokens = api.call("GetTokens", game_id=game.id)
        assert tokens.seat_tokens == [handed.seat_token, made.seat_tokens[1]]
        with refused("BAD_CREDENTIALS"):
            api.using(made.seat_tokens[0]).get(game)
    first.using(handed.seat_token).act(game, RESIGN, seat=0)
    assert_same_on_both(both, first.get(game))


def test_a_write_on_one_wakes_a_watch_on_the_other(both):
    first, second = both
    game = first.create(TRIC_TRAC)
    watch = second.watch(game)
    assert next(watch).game == game
    # A watch that gets no wake-up reads the game again after 5 seconds or more. At that pace
    # these writes would outlast its deadline of a minute.
    for _ in range(20):
        reply = first.act(game, any_action(game))
        update, game = next(watch), reply.game
        assert (update.game, update.events) == (game, reply.events)
    cancelled = first.call("CancelGame", game_id=game.id).game
    assert [update.game for update in watch] == [cancelled]


def test_a_result_on_one_wakes_a_feed_on_the_other(both):
    first, second = both
    labels = {"club": new_id()}
    feed = second.call("WatchFeed", label=f"club={labels['club']}", from_now=True)
    next(feed)
    for _ in range(15):  # As with a watch, too many to arrive in a minute without wake-ups.
        game = first.call("CancelGame", game_id=first.create(labels=labels).id).game
        assert [notice.uid for notice in notices(feed, 1)[0]] == [game.uid]


def test_a_feed_consumer_moves_between_them_and_gets_each_notice_once(both):
    labels = {"club": new_id()}
    label = f"club={labels['club']}"
    cursor = next(both[0].call("WatchFeed", label=label, from_now=True)).cursor
    for reader, other in (both, both[::-1], both):
        feeds = [api.call("WatchFeed", label=label, cursor=cursor) for api in (reader, other)]
        games = [
            maker.create(rules, seats=PEOPLE, labels=labels, settings={"announce_turns": True})
            for maker, rules in [(reader, ludo()), (other, TRIC_TRAC)]
        ]
        other.act(games[0], RESIGN, seat=0)
        reader.call("CancelGame", game_id=games[1].id)
        (found, cursor), (found_by_other, _) = (notices(feed, 4) for feed in feeds)
        assert sorted((notice.uid, notice.WhichOneof("kind")) for notice in found) == sorted(
            (game.uid, kind) for game in games for kind in ("turn", "result")
        )
        assert sorted(map(as_in_release_1, found), key=str) == sorted(
            map(as_in_release_1, found_by_other), key=str
        )


def test_a_listing_is_paged_by_each_in_turn(both):
    player, labels = new_id(), {"club": new_id()}
    seats = [{"player_id": player}, {}]
    ids = [both[index % 2].create(seats=seats, labels=labels).id for index in range(9)]
    both[1].call("CancelGame", game_id=ids[0])
    both[1].call("UpdateSeat", game_id=ids[2], seat=0, value={"player_id": "another"})
    both[0].call("CancelGame", game_id=ids[4])
    both[1].call("DeleteGame", game_id=ids[4])

    def listed(**filters):
        found, token = [], ""
        for api in both * 5:
            page = api.call("ListGames", page_size=2, page_token=token, **filters)
            found += [ids.index(game.id) for game in page.games]
            if not (token := page.next_page_token):
                break
        return found

    assert listed(label=f"club={labels['club']}") == [8, 7, 6, 5, 3, 2, 1, 0]
    assert listed(player_id=player, status=v1.GAME_STATUS_ACTIVE) == [8, 7, 6, 5, 3, 1]
    assert listed(player_id=player, status=v1.GAME_STATUS_FINISHED) == [0]


@pytest.mark.parametrize(
    "creation",
    [{"rules": ludo(4, partners=True)}, {"rules": ludo(), "settings": {"auto_move": True}}],
    ids=["a rule", "a setting"],
)
def test_release_1_refuses_a_game_that_uses_something_new_and_leaves_it_whole(old, new, creation):
    game = new.act(new.create(**creation), roll()).game
    with refused("UNREADABLE_GAME"):
        old.get(game)
    with refused("UNREADABLE_GAME"):
        old.act(game, RESIGN, seat=0)
    with refused("INVALID_REQUEST"):
        old.call("ImportGame", content=export(new, game))
    assert new.get(game) == game


def test_a_player_is_erased_from_games_that_release_1_stored(old, new):
    player = {"player_id": new_id(), "display_name": "Ann"}
    ended, active = (old.create(seats=[player, {"player_id": "bo"}]) for _ in range(2))
    old.act(ended, RESIGN, seat=1)
    old.call("UpdateSeat", game_id=active.id, seat=0, value={"player_id": "cy"})
    with dicehall.Client(new.replica.address, token=API_KEY) as client:
        assert client.erase_player(player["player_id"]) == 2
    for game in (ended, active):
        assert old.get(game, version=0).seats == [v1.Seat(), v1.Seat(player_id="bo")]
    assert not old.call("ListGames", player_id=player["player_id"]).games
    assert old.act(active, roll()).events
