"""A game with scripted dice that any release exported goes on from its place in the script."""

import json

import pytest

import dicehall
from dicehall_cli.connection.private_service import running_sandbox
from tests.promises.fixtures import SCRIPTED, as_json, play
from tests.promises.test_formats import assert_same


@pytest.mark.parametrize("folder", sorted(SCRIPTED.iterdir()), ids=lambda folder: folder.name)
def test_it_opens_whole_in_a_sandbox_and_plays_on(folder):
    seen = json.loads((folder / "mid-script.seen.json").read_text())
    with (
        running_sandbox() as sandbox,
        dicehall.Client(sandbox.grpc, token=sandbox.api_key) as client,
    ):
        game = client.import_game((folder / "mid-script.json").read_bytes())
        assert_same(as_json(game.proto), {key: seen[key] for key in ("rules", "seats", "state")})
        history = [event | {"imported": True} for event in seen["events"]]
        assert_same([*map(as_json, client.events(game.id))], history)
        play(game, 5)
        rolls = [die for event in client.events(game.id) for die in event.action.roll.dice]
    assert rolls[:5] == [6, 3, 5, 2, 6]
