"""grpcurl, which knows the API only by reflection, against a service with a key."""

import json
import re
import subprocess
from itertools import takewhile

import pytest

from tests.harness import CHECKOUT, clean_environment
from tests.harness.certificates import Certificates
from tests.harness.toolchains import require

KEY = "a-key-for-the-tests"
RULES = {"ludo": {"player_count": 2}, "tric_trac": {}}


@pytest.fixture
def address(start_replica):
    require("grpcurl")
    return start_replica("--api-keys", KEY).address


def run(*command):
    env = clean_environment({"KEY": KEY})
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=100)


def messages(printed):
    return [json.loads(text) for text in re.findall(r"(?ms)^\{\n.*?^\}$", printed)]


def command(address, method, data, security=("-plaintext",)):
    flags = [*security, "-emit-defaults", "-H", f"authorization: Bearer {KEY}", "-d", data]
    return ["grpcurl", *flags, address, f"dicehall.v1.GameService/{method}"]


def call(address, method, *, security=("-plaintext",), **request):
    result = run(*command(address, method, json.dumps(request), security))
    assert result.returncode == 0, result.stderr
    return messages(result.stdout)


@pytest.fixture
def multiplexed(address):
    """Makes calls through one grpcurl, since a game has hundreds and each start is costly."""

    def send(method, **request):
        print(json.dumps({"calls": [{"tag": 1, method: request}]}), file=grpcurl.stdin, flush=True)
        lines = takewhile(lambda line: line != "}\n", grpcurl.stdout)
        [reply] = json.loads("".join(lines) + "}")["replies"]
        assert method in reply, reply
        return reply[method]

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command(address, "Multiplex", "@"), **pipes) as grpcurl:
        yield send
        grpcurl.kill()


@pytest.mark.parametrize("kind", RULES)
def test_grpcurl_plays_a_whole_game_from_the_opening(address, multiplexed, kind):
    seats = [{"player_id": "ann"}, {"bot": "BOT_LEVEL_CASUAL"}]
    [created] = call(
        address, "CreateGame", rules={kind: RULES[kind]}, seats=seats, settings={"bot_delay": "0s"}
    )
    game_id, state, sent = created["game"]["id"], created["game"]["state"], 0
    while state["status"] == "GAME_STATUS_ACTIVE":
        if state["turn_seat"] == 0:
            move = {"actions": state["legal_actions"][:1], "expected_version": state["version"]}
            reply = multiplexed("act", game_id=game_id, player_id="ann", **move)
            sent += 1
        else:
            reply = multiplexed("get_game", game_id=game_id)
        state = reply["game"]["state"]

    updates = call(address, "WatchGame", game_id=game_id, after_version=0)
    events = [event for update in updates for event in update["events"]]
    assert state["outcome"]["reason"] == "END_REASON_WON"
    assert [event["version"] for event in events] == list(range(1, state["version"] + 1))
    assert sum(event["cause"] == "CAUSE_PLAYER" for event in events) == sent


def test_the_walk_through_goes_as_it_says(address):
    page = (CHECKOUT / "docs/grpcurl.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", page))
    report_failures = "trap 'echo \"exit $?\" >&2' ERR\n"

    result = run("bash", "-c", report_failures + script.replace("localhost:50051", address))

    assert re.findall(r"(?m)^exit (\d+)", result.stderr) == ["73"], result.stderr
    assert "FailedPrecondition" in result.stderr
    assert "NOT_YOUR_TURN" in result.stderr
    assert "dicehall.v1.GameService.Act\n" in result.stdout
    assert "message ActRequest {" in result.stdout
    health, _, _, moved, again, resigned, history, *_, watched = messages(result.stdout)
    assert health == {"status": "SERVING"}
    assert (moved["replayed"], again["replayed"]) == (False, True)
    assert resigned["game"]["state"]["outcome"]["winner_seat"] == 0
    assert len(history["events"]) == 3
    assert watched["game"]["state"]["status"] == "GAME_STATUS_FINISHED"
    assert call(address, "ListGames")[0]["games"] == []


def test_grpcurl_needs_the_key(address):
    result = run("grpcurl", "-plaintext", address, "dicehall.v1.GameService/ListGames")
    assert result.returncode != 0
    assert "BAD_CREDENTIALS" in result.stderr


def test_grpcurl_speaks_mutual_tls(start_replica, tmp_path):
    require("grpcurl")
    files = Certificates(tmp_path)
    address = start_replica("--api-keys", KEY, tls=files).address
    security = ["-cacert", files.ca, "-cert", files.client_cert, "-key", files.client_key]
    [created] = call(address, "CreateGame", security=security, rules={"tric_trac": {}})
    assert created["game"]["state"]["status"] == "GAME_STATUS_ACTIVE"
