import pytest

from tests.server.api import CALLER, RESIGN, TRIC_TRAC, ludo, refused, roll, seconds


@pytest.mark.parametrize("rules", [ludo(3, dice_count=2), TRIC_TRAC])
def test_any_version_reads_as_it_stood(api, rules):
    games = [api.create(rules)]
    for _ in range(40):
        games.append(api.play(games[-1], 1))
    games.append(api.act(games[0], RESIGN, seat=1).game)
    assert [api.get(games[0], version=version) for version in range(42)] == games


@pytest.mark.parametrize(
    ("call", "field"),
    [("GetGame", "version"), ("ListEvents", "after_version"), ("WatchGame", "after_version")],
)
def test_a_read_needs_a_game_and_a_version_that_exist(api, call, field):
    def read(game_id, version):
        reply = api.call(call, game_id=game_id, **{field: version})
        return next(reply) if call == "WatchGame" else reply

    game = api.create()
    for game_id, version, reason in [
        (game.id, 1, "VERSION_AHEAD"),
        (game.id, 2**31 - 1, "VERSION_AHEAD"),
        (game.id, -1, "INVALID_REQUEST"),
        ("", 0, "INVALID_REQUEST"),
        ("nowhere", 0, "GAME_NOT_FOUND"),
    ]:
        with refused(reason):
            read(game_id, version)


@pytest.mark.parametrize(
    ("after", "asked", "given"), [(0, 0, 50), (7, 3, 3), (0, 5000, 1000), (20_001, 0, 0)]
)
def test_a_page_of_events_has_its_size(api, longest_game, after, asked, given):
    page = api.call("ListEvents", game_id=longest_game.id, after_version=after, page_size=asked)
    assert [event.version for event in page.events] == list(range(after + 1, after + given + 1))


def test_a_watch_starts_at_once_and_ends_with_the_game(api):
    game = api.act(api.create(settings=CALLER), roll(1)).game
    watch = api.watch(game)
    first = next(watch)
    assert (first.game, list(first.events)) == (game, [])
    resigned = api.act(game, RESIGN, seat=0)
    assert [(each.game, each.events) for each in watch] == [(resigned.game, resigned.events)]
    assert [each.game for each in api.watch(game)] == [resigned.game]


def test_a_long_history_comes_in_messages_that_each_hold_their_game(api, longest_game):
    messages = list(api.watch(longest_game, after_version=5))
    assert [e.version for message in messages for e in message.events] == list(range(6, 20_002))
    assert all(message.game.state.version == message.events[-1].version for message in messages)
    assert messages[-1].game == longest_game


def test_a_quiet_watch_gets_heartbeats_with_only_the_time(api):
    game = api.create()
    watch = api.watch(game, heartbeat=seconds(1))
    first, beat = next(watch), next(watch)
    assert [field.name for field, _ in beat.ListFields()] == ["server_time"]
    assert beat.server_time.ToMilliseconds() >= first.server_time.ToMilliseconds() + 990
    api.act(game, RESIGN, seat=0)
    assert [event.version for message in watch for event in message.events] == [1]


@pytest.mark.parametrize("count", [-1, 0, 0.999, 60.001])
def test_a_heartbeat_out_of_range_is_refused(api, count):
    with refused("INVALID_REQUEST", "heartbeat"):
        next(api.watch(api.create(), heartbeat=seconds(count)))
