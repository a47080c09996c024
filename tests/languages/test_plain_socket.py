"""The manual's example plays a game from a plain `WebSocket`."""

import json
import re
from contextlib import ExitStack

from google.protobuf import json_format

from dicehall import v1
from tests.harness import CHECKOUT
from tests.harness.toolchains import require
from tests.languages.programs import rest_of, running
from tests.server.api import TRIC_TRAC, Api

NODE = ["node", "--experimental-websocket", "--no-warnings", "-e"]  # Node 20 needs the flag.


def test_two_copies_of_the_example_play_to_the_end(service, tmp_path):
    require("node")
    page = (CHECKOUT / "docs/http.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"(?ms)^```js\n(.*?)^```", page)
    example = example.replace("127.0.0.1:8080", service.url.removeprefix("http://"))
    api = Api(service)
    made = api.call("CreateGame", rules=TRIC_TRAC)

    with ExitStack() as stack:
        players = []
        for seat, token in enumerate(made.seat_tokens):
            given = f"const [gameId, seat, token] = {json.dumps([made.game.id, seat, token])};"
            players.append(stack.enter_context(running(NODE, given + example, cwd=tmp_path)))
        printed = [json_format.Parse(*rest_of(player), v1.Outcome()) for player in players]

    outcome = api.get(made.game).state.outcome
    assert outcome.winner_seats
    assert printed == [outcome] * 2
