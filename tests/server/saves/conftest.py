import pytest

import dicehall
from tests.server.api import TRIC_TRAC, Api, ludo
from tests.server.saves.files import cancel, exported, play


@pytest.fixture
def client(service):
    with dicehall.Client(service.address) as client:
        yield client


@pytest.fixture(scope="session")
def ended_files(service):
    """An export of each kind of game. Tests change copies of them."""
    api = Api(service)
    table = {
        "seats": [{"player_id": "a"}, {"player_id": "b"}],
        "labels": {"room": "7"},
        "settings": {"clock": {"turn_timeout": {"seconds": 600}}},
    }
    rules = {"ludo": ludo(dice_count=2, born_on=range(1, 7)), "tric_trac": TRIC_TRAC}
    games = {kind: play(api, api.create(rules[kind], **table), 20) for kind in rules}
    return {kind: exported(api, cancel(api, game)) for kind, game in games.items()}
