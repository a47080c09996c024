"""One suite for the Go, TypeScript and Java clients, through each one's example and probe."""

import importlib
import re
from contextlib import ExitStack, closing

import grpc
import pytest

from dicehall import Client, v1
from tests.client.front import Front
from tests.harness import free_port, wait_until
from tests.harness.certificates import Certificates
from tests.harness.relay import Relay
from tests.harness.toolchains import require
from tests.languages.programs import KEY, build, end_a_game, follow_signals, rest_of, running
from tests.server.api import RESIGN, TRIC_TRAC, Api, ludo, seconds

pytestmark = pytest.mark.timeout(600)  # The first test of a language builds it.

LANGUAGES = [
    pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ("go", "typescript", "java")
]


@pytest.fixture(scope="module", params=LANGUAGES)
def language(request):
    module = importlib.import_module(f"tests.languages.{request.param}")
    require(*module.TOOLS)
    return module


@pytest.fixture(scope="module")
def programs(language):
    return build(language)


@pytest.fixture
def api(start_replica):
    return Api(start_replica("--api-keys", KEY), KEY)


@pytest.fixture
def start(programs, api, tmp_path):
    def start(program, *arguments, **variables):
        variables = {"server": api.replica.address} | variables
        return stack.enter_context(
            running(programs[program], *arguments, cwd=tmp_path, **variables)
        )

    with ExitStack() as stack:
        yield start


def ready_to_play(start, game, command="play", **variables):
    probe = start("probe", command, game.id, **variables)
    assert probe.stdout.readline() == "ready\n"
    return probe


def go_on(probe):
    probe.stdin.write("\n")
    probe.stdin.flush()
    return probe


@pytest.mark.usefixtures("programs")
def test_the_client_exports_the_promised_names_and_no_others(language):
    assert language.exported() == language.PROMISED


@pytest.mark.parametrize(("name", "rules"), [("ludo", "ludo"), ("trictrac", "tric_trac")])
def test_the_example_plays_a_whole_game(start, api, name, rules):
    last_line = rest_of(start("example", name))[-1]
    _, game_id, events = re.fullmatch(
        r"seat (\d) won game (\S+) after (\d+) events", last_line
    ).groups()
    game = api.call("GetGame", game_id=game_id).game
    assert game.rules.HasField(rules)
    assert (game.state.status, game.state.version) == (v1.GAME_STATUS_FINISHED, int(events))


def test_a_refusal_has_its_reason_code_and_metadata(start, api):
    game = api.create(ludo(born_on=[1, 2, 3, 4, 5, 6]))
    wrong = start("probe", "watch", game.id, token="wrong")
    assert rest_of(wrong, 1) == ["error BAD_CREDENTIALS 16"]
    probe = ready_to_play(start, game)
    api.play(game, 1)
    assert rest_of(go_on(probe), 1) == ["error VERSION_CONFLICT 10 current_version=1"]


def test_a_roll_whose_reply_is_lost_is_played_once_and_has_entropy(start, api):
    game = api.create(TRIC_TRAC)
    with Relay(api.replica) as relay:
        probe = ready_to_play(start, game, server=relay.address)
        relay.mute()
        go_on(probe)
        wait_until(lambda: api.get(game).state.version)
        relay.cut()
        assert rest_of(probe) == ["1 true"]
    [event] = api.events(game)
    assert len(event.action.roll.entropy) >= 16


def test_a_join_whose_reply_is_lost_takes_one_seat(start, api):
    table = {"seats": [{}, {"open": True}], "settings": {"wait": {"timeout": seconds(600)}}}
    made = api.call("CreateGame", rules=TRIC_TRAC, **table)
    game, invite = made.game, made.invite_token
    with Relay(api.replica) as relay:
        probe = ready_to_play(start, game, "join", server=relay.address, token=invite)
        relay.mute()
        go_on(probe)
        wait_until(lambda: api.get(game).state.version)
        relay.cut()
        token = api.call("GetTokens", game_id=game.id).seat_tokens[1]
        assert rest_of(probe) == [f"1 {token} true"]
    late = ready_to_play(start, game, "join", token=invite)
    assert rest_of(go_on(late), 1) == ["error TABLE_FULL 9"]


def test_a_signal_is_not_repeated(start, api):
    with closing(Front(api.replica)) as front:
        front.fail(grpc.StatusCode.UNAVAILABLE)
        probe = start("probe", "wave", "any", server=front.address)
        assert rest_of(probe, 1) == ["error UNSPECIFIED 14"]
        assert [request.code for request in front.requests] == ["wave"]


def test_a_watch_with_signals_outlasts_its_game_and_a_restart(start, api):
    follow_signals(api, lambda game_id: start("probe", "signals", game_id))


def test_a_write_that_nobody_answers_names_its_request_id(start, api):
    for timeout in (2, 8, 32):  # It bounds the first call too, which a busy machine makes slow.
        probe = start("probe", "play", api.create().id, timeout=timeout)
        if probe.stdout.readline() == "ready\n":
            break
    api.replica.kill()
    [line] = rest_of(go_on(probe), 1)
    assert re.fullmatch(r"error UNSPECIFIED \d+ request_id=\S{16,}", line)


def test_a_hint_has_the_services_suggestions(start, api):
    game = api.play(api.create(TRIC_TRAC), 1)
    expected = api.call("SuggestActions", game_id=game.id).suggestions
    assert rest_of(start("probe", "hint", game.id)) == [f"1 {len(expected)}"]


def test_a_watch_that_nobody_answers_gives_up(start):
    nobody = f"127.0.0.1:{free_port()}"
    [line] = rest_of(start("probe", "watch", "any", server=nobody, timeout=1), 1)
    assert line.startswith("error UNSPECIFIED")


def test_a_watched_game_is_finished_across_restarts(start, api):
    game = api.play(api.create(TRIC_TRAC), 3)
    probe, seen = start("probe", "watch", game.id), []
    for end in (api.replica.stop, api.replica.kill):
        while len(seen) < game.state.version:
            seen.append(int(probe.stdout.readline()))
        end()
        api.replica.start()
        game = api.play(game, 5)
    game = api.act(game, RESIGN, seat=0).game
    assert [*seen, *map(int, rest_of(probe))] == list(range(1, game.state.version + 1))


def test_a_watch_with_presence_tells_of_each_change_once(start, api):
    made = api.call("CreateGame", rules=ludo(3))

    def arrive(seat):
        watch = api.using(made.seat_tokens[seat]).watch(made.game, presence=True)
        next(watch)
        return watch

    with Relay(api.replica) as relay:
        probe = start("probe", "presence", made.game.id, server=relay.address)
        assert probe.stdout.readline() == "0 []\n"
        first = arrive(2)
        assert probe.stdout.readline() == "- [2]\n"
        relay.mute()
        second = arrive(0)
        relay.cut()
        assert probe.stdout.readline() == "- [0,2]\n"  # From the opening of the resumed stream.
        first.cancel()
        assert probe.stdout.readline() == "- [0]\n"
        api.play(made.game, 1)
        assert probe.stdout.readline() == "1 -\n"
        second.cancel()


def test_the_feed_starts_after_a_stored_cursor(start, api):
    end_a_game(api)
    with Client(api.replica.address, token=KEY) as client:
        cursor = next(batch.cursor for batch in client.feed() if batch.notices)
    later = end_a_game(api)
    assert rest_of(start("probe", "feed", 1, cursor=cursor)) == [later]


def test_the_feed_resumes_across_a_restart(start, api):
    first, probe = end_a_game(api), start("probe", "feed", 2)
    assert probe.stdout.readline() == f"{first}\n"
    api.replica.kill()
    api.replica.start()
    second = end_a_game(api)
    assert rest_of(probe) == [second]


def test_mutual_tls(start, start_replica, api, tmp_path):
    files, game = Certificates(tmp_path), api.play(api.create(), 1)
    game = api.act(game, RESIGN, seat=0).game
    secure = start_replica("--api-keys", KEY, tls=files)
    known = {"server": f"localhost:{secure.port}", "tls_ca": files.ca}
    mine = {"client_cert": files.client_cert, "client_key": files.client_key}
    assert rest_of(start("probe", "watch", game.id, **known, **mine)) == ["1", "2"]
    [line] = rest_of(start("probe", "watch", game.id, **known, timeout=1), 1)
    assert line.startswith("error UNSPECIFIED")
