"""Plain `dicehall serve`, with no Redis URL."""

import os
import signal

import pytest

from dicehall.v1.game_pb2 import Action, Roll, Rules
from dicehall.v1.game_service_pb2 import ActRequest, CreateGameRequest, GetGameRequest
from dicehall.v1.ludo_pb2 import LudoRules
from tests.harness import Replica

ENDINGS = {
    "kill -9": (signal.SIGKILL, -signal.SIGKILL),
    "SIGTERM": (signal.SIGTERM, 0),
    "Ctrl-C": (signal.SIGINT, 0),
}


@pytest.mark.parametrize(("signal_number", "exit_code"), ENDINGS.values(), ids=ENDINGS)
def test_a_game_survives_a_restart(tmp_path, signal_number, exit_code):
    with Replica(tmp_path) as serve:
        rules = Rules(ludo=LudoRules(player_count=2))
        serve.stub.CreateGame(CreateGameRequest(game_id="kept", rules=rules))
        roll = ActRequest(game_id="kept", seat=0, actions=[Action(roll=Roll())], expected_version=0)
        played = serve.stub.Act(roll).game

        os.kill(serve.pid, signal_number)
        assert serve.wait() == exit_code
        serve.start()

        assert serve.stub.GetGame(GetGameRequest(game_id="kept")).game == played


def test_a_second_serve_on_a_directory_is_refused_without_a_traceback(tmp_path):
    with Replica(tmp_path, forked=True) as first:
        with pytest.raises(AssertionError, match="another dicehall is using") as refusal:
            Replica(tmp_path, forked=True)
        assert "Traceback" not in "".join(refusal.value.__notes__)
        assert first.is_serving()
