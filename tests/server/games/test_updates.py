"""A response that is joined from cached pieces equals the plain message, in binary and in JSON."""

import json
import random

import pytest
from google.protobuf.json_format import MessageToDict

from dicehall import v1
from dicehall_server.convert import to_proto
from dicehall_server.convert.from_proto import new_game_from_proto
from dicehall_server.convert.moves_as_json import compact_update
from dicehall_server.convert.updates import Update
from dicehall_server.domain import model, new_game
from dicehall_server.domain.events import Change
from dicehall_server.transport.http.codecs import BINARY, JSON
from tests.server.api import BOT, TRIC_TRAC, clock, ludo, seconds

TABLES = [
    {"rules": ludo(4), "labels": {"stäke": '"5"'}},
    {
        "rules": ludo(4, preset=v1.LUDO_PRESET_POINTS, partners=True),
        "settings": clock(9, bank=seconds(5)),
    },
    {
        "rules": ludo(points={"turn_limit": 900}),
        "settings": clock(9) | {"time_limit": seconds(999)},
    },
    {"rules": TRIC_TRAC, "seats": [{"player_id": "ann", "display_name": "\0<é>"}, BOT]},
]


def changes(table):
    rng, wanted = random.Random(1), new_game_from_proto(v1.CreateGameRequest(**table))
    game = new_game.create(wanted, new_game.Lifetimes(1000, 1000, 0), 10**12).game
    while not game.ended:
        change, seat = Change(game, game.updated_ms + rng.choice([0, 7, 1000])), game.turn
        if game.version >= 150:
            change.add(model.Cause.PLAYER, seat, model.Resign())
        elif game.version % 50 == 25:
            change.add(model.Cause.OPERATOR, 0, model.SeatChange(model.Seat(f"p{game.version}")))
        elif game.position.moves:
            change.add(model.Cause.PLAYER, seat, model.Move(rng.choice(game.position.moves)))
        else:
            change.roll(model.Cause.PLAYER, seat, rng.choice(["", "entropy"]))
        yield change
        game = change.game


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("labels", [False, True])
def test_an_update_equals_the_plain_messages(table, labels):
    for change in changes(table):
        game, replayed = change.game, change.game.version % 2 == 0
        update = Update(game, change.events, change.now_ms)
        for joined, plain in [
            (update.for_watchers(labels=labels), v1.WatchGameResponse()),
            (update.for_actor(labels=labels, replayed=replayed), v1.ActResponse(replayed=replayed)),
        ]:
            to_proto.game_to_proto(game, plain.game, labels=labels)
            to_proto.events_to_proto(game, change.events, plain.events)
            plain.server_time.FromMilliseconds(change.now_ms)
            assert type(plain).FromString(BINARY.encode(joined)) == plain
            assert json.loads(JSON.encode(joined)) == MessageToDict(plain)
            assert [seat.player_id for seat in plain.game.seats] == [
                s.player_id for s in game.seats
            ]
            assert bool(plain.game.fairness.seed) == bool(game.ended)


@pytest.mark.parametrize("table", TABLES)
def test_a_compact_update_is_the_same_in_json_and_in_binary(table):
    short_cuts = 0
    for change in changes(table):
        arguments = change.game, change.events, change.now_ms
        whole, compact = (
            Update(*arguments).for_watchers(labels=True, compact=each) for each in (False, True)
        )
        plain = v1.WatchGameResponse.FromString(BINARY.encode(whole))
        plain.game.CopyFrom(v1.Game(state=plain.game.state, update_time=plain.game.update_time))
        assert v1.WatchGameResponse.FromString(BINARY.encode(compact)) == plain
        assert json.loads(JSON.encode(compact)) == MessageToDict(plain)
        short_cuts += compact_update(*arguments) is not None
    assert short_cuts > 100
