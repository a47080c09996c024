"""`dicehall-client/web`, which needs only `fetch`, against the HTTP port."""

import subprocess
from contextlib import ExitStack

import pytest

from tests.languages import typescript
from tests.languages.programs import KEY, build, rest_of, running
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


@pytest.fixture
def api(start_replica):
    return Api(start_replica("--api-keys", KEY, http=True), KEY)


@pytest.fixture
def start(api, tmp_path):
    def start(*arguments, **variables):
        options = {"cwd": tmp_path, "server": api.replica.url} | variables
        return stack.enter_context(running(build(typescript)["probe"], *arguments, **options))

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


def test_a_bad_address_and_multiplex_are_refused_in_plain_words(service):
    build(typescript)
    command = ["node", "--input-type=module", "-e", PRINT_REFUSALS, service.url]
    said = subprocess.check_output(command, cwd=typescript.PACKAGE, text=True, timeout=60)
    *addresses, multiplex = said.splitlines()
    assert ["must be a URL" in line for line in addresses] == [True] * 4
    assert multiplex == "Multiplex needs gRPC"
