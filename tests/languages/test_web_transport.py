"""`dicehall-client/web` against the HTTP port, with a `WebSocket` and with only `fetch`."""

import subprocess
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.harness.relay import Relay
from tests.languages import typescript
from tests.languages.programs import KEY, build, follow_signals, rest_of, running
from tests.server.api import RESIGN, TRIC_TRAC, Api

pytestmark = [pytest.mark.timeout(600), pytest.mark.xdist_group("typescript")]

PRINT_REFUSALS = """
import { createClient } from "dicehall-client";
import { createTransport } from "dicehall-client/web";

for (const address of ["localhost:8080", "/", "http://", "http://localhost/play#token"]) {
  try {
    createTransport(address);
  } catch (error) {
    console.log(error.message);
  }
}
const replies = createClient(createTransport(process.argv[1])).multiplex((async function* () {})());
await replies[Symbol.asyncIterator]().next().catch((error) => console.log(error.message));
"""
# Prints what each step came to, and the sockets and plain calls that it began.
PRINT_ROUTES = """
import { Code, createClient, v1 } from "dicehall-client";
import { createTransport } from "dicehall-client/web";

const [address, key, socketPath] = process.argv.slice(1);
const used = [];
const { fetch: realFetch, WebSocket: RealSocket } = globalThis;
globalThis.fetch = (url, init) => (used.push(url.split("/").at(-1)), realFetch(url, init));
globalThis.WebSocket = class extends RealSocket {
  constructor(url) {
    super(url.replace("/socket", socketPath));
    used.push(url.split("/").at(-1));
  }
};
const show = (result) => console.log([result, ...used.splice(0)].join(" "));
const transport = createTransport(address);
const client = createClient(transport, { token: key });
const rules = { game: { case: "tricTrac", value: {} } };

const { game, seatTokens } = await client.createGame({ gameId: "g", rules });
show(game.id);
const seat = createClient(transport, { token: seatTokens[game.state.turnSeat] });
const stop = new AbortController();
const updates = seat.watch({ gameId: "g", compact: true }, { signal: stop.signal });
await updates.next();
await seat.play(game, game.state.legalActions[0]);
show((await updates.next()).value.game.id);
const next = updates.next();
stop.abort();
show(await next.catch((error) => Code[error.code]));
const large = client.getGame({ gameId: "x".repeat(200_000) });
show(await large.catch((error) => v1.ErrorReason[error.reason]));
"""
NODE = {
    "socket": ["node", "--experimental-websocket"],
    "fetch": ["node", "--no-experimental-websocket"],
}


@pytest.fixture
def api(start_replica):
    return Api(start_replica("--api-keys", KEY, http=True), KEY)


@pytest.fixture(params=NODE)
def start(request, api, tmp_path):
    def start(*arguments, **variables):
        options = {"cwd": tmp_path, "server": api.replica.url} | variables
        command = [*NODE[request.param], build(typescript)["probe"][1]]
        return stack.enter_context(running(command, *arguments, **options))

    with ExitStack() as stack:
        yield start


def test_a_seat_plays_and_a_refusal_has_its_reason_and_metadata(start, api):
    made = api.call("CreateGame", rules=TRIC_TRAC)
    tabs = [start("play", made.game.id, token=made.seat_tokens[0]) for _ in range(2)]
    assert [tab.stdout.readline() for tab in tabs] == ["ready\n"] * 2
    played, refused = (tab.communicate("\n")[0] for tab in tabs)
    assert played == "1 false\n"
    assert refused == "error VERSION_CONFLICT 10 current_version=1\n"
    assert rest_of(start("watch", made.game.id, token="wrong"), 1) == ["error BAD_CREDENTIALS 16"]


def test_a_watch_resumes_across_restarts(start, api):
    game = api.play(api.create(TRIC_TRAC), 1)
    probe = start("watch", game.id)
    for end in (api.replica.stop, api.replica.kill):
        assert probe.stdout.readline() == f"{game.state.version}\n"
        end()
        api.replica.start()
        game = api.play(game, 1)
    api.act(game, RESIGN, seat=0)
    assert rest_of(probe) == ["3", "4"]


def test_a_watch_with_signals_outlasts_its_game_and_a_restart(start, api):
    follow_signals(api, lambda game_id: start("signals", game_id))


def test_an_action_whose_reply_is_lost_is_played_once(start, api):
    game = api.create(TRIC_TRAC)
    with Relay(SimpleNamespace(port=urlsplit(api.replica.url).port)) as relay:
        probe = start("play", game.id, server=f"http://{relay.address}", timeout=6)
        assert probe.stdout.readline() == "ready\n"
        relay.mute()
        assert probe.communicate("\n")[0].split()[0] == "1"
    assert api.get(game).state.version == 1


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/socket", ["g socket", "g socket?game=g", "Canceled"]),
        ("/not-passed", ["g socket CreateGame", "g WatchGame Act", "Canceled"]),
    ],
)
def test_each_credential_has_a_socket_and_plain_calls_carry_the_rest(api, path, expected):
    build(typescript)
    command = [
        *NODE["socket"],
        "--input-type=module",
        "-e",
        PRINT_ROUTES,
        api.replica.url,
        KEY,
        path,
    ]
    said = subprocess.check_output(command, cwd=typescript.PACKAGE, text=True, timeout=60)
    *steps, large = said.splitlines()
    assert steps == expected
    assert large.replace(" socket", "") == "INVALID_REQUEST GetGame"


def test_a_bad_address_and_multiplex_are_refused_in_plain_words(service):
    build(typescript)
    command = ["node", "--input-type=module", "-e", PRINT_REFUSALS, service.url]
    said = subprocess.check_output(command, cwd=typescript.PACKAGE, text=True, timeout=60)
    *addresses, multiplex = said.splitlines()
    assert ["must be a URL" in line for line in addresses] == [True] * 4
    assert multiplex == "Multiplex needs gRPC"
