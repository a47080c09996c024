"""What stored games depend on. A change to any of these values breaks them."""

import hashlib

import pytest

from dicehall_server.domain import new_game
from dicehall_server.storage.redis.keys import Keys


@pytest.mark.parametrize(("game_id", "tag"), [("a", "10"), ("abc", "58"), ("hello", "44")])
def test_a_game_id_picks_its_shard(game_id, tag):
    assert Keys("dicehall").of(game_id).game(game_id) == f"dicehall:{{{tag}}}:game:{game_id}"
    assert hashlib.sha256(game_id.encode()).digest()[0] % 64 == int(tag)


def test_a_request_id_picks_its_game_id():
    assert new_game.choose_id("", "first-request") == "vypdgpkhlygytsoy"
