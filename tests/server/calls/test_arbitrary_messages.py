"""Seeded messages of any shape, built from the descriptors and aimed at real games."""

import random
from collections import Counter

import grpc
import pytest
from google.protobuf import json_format
from google.protobuf.descriptor import FieldDescriptor as Field

from dicehall import v1
from dicehall_server.storage.redis.keys import Keys
from tests.harness import Replica
from tests.server.api import (
    BOT,
    CALLER,
    SOCKETS,
    TRIC_TRAC,
    Api,
    clock,
    every_call,
    ludo,
    reason_of,
    roll,
    seconds,
)

ROUNDS, MOST_ROUNDS = 25, 500  # For each protocol, and each has messages of its own.
TEXTS = ["", "a", "a=b", "=", "ann", "{0}", "\0", "\x1b[2J", "🎲" * 128, "x" * 129, "%s\n", "AAAA"]
EDGES = [-1, 7, 16, 24, 25, 56, 57, 255, 256, 1001, 2**16, 2**31 - 1, -(2**31)]
PARCHIS = ludo(6, variant=v1.LUDO_VARIANT_PARCHIS, start_on_board=2)
UNLISTED = [v1.Action(resign={}), v1.Action(ready={})]
SMALL = [0, 0, 1, 1, 2, 2, 3, 4, 5, 6]


class Maker:
    """Fills in messages. `known` has likely values by field name, so that calls get far."""

    def __init__(self, chance, known):
        self.chance, self.known = chance, known
        self.wildness = chance.choice([0.02, 0.1, 0.4])

    def wild(self):
        return self.chance.random() < self.wildness

    def fill(self, message):
        for field in self.chance.sample(
            list(message.DESCRIPTOR.fields), len(message.DESCRIPTOR.fields)
        ):
            wanted = field.name in ("game_id", "rules", "actions", "content", "value", "code")
            if not self.wild() if wanted else self.chance.random() < 0.3:
                self.set(message, field)
        return message

    def set(self, message, field):
        held = getattr(message, field.name)
        count = self.chance.choice([3, 8, 17, 24] if self.wild() else [1, 1, 2])
        if field.message_type and field.message_type.GetOptions().map_entry:
            held.update(
                {self.chance.choice(TEXTS): self.chance.choice(TEXTS) for _ in range(count)}
            )
        elif hasattr(held, "add"):
            for _ in range(count):
                self.nest(held.add(), field)
        elif hasattr(held, "extend"):
            held.extend(self.scalar(field) for _ in range(count))
        elif field.message_type:
            self.nest(held, field)
        else:
            setattr(message, field.name, self.scalar(field))

    def nest(self, message, field):
        message.SetInParent()
        if likely := self.known.get(field.name):
            message.CopyFrom(self.chance.choice(likely))
        if not likely or self.chance.random() < 0.4:
            self.fill(message)

    def scalar(self, field):
        choice = self.chance.choice
        if field.type == Field.TYPE_BYTES:
            content = bytearray(choice(self.known["content"]))
            digits = [at for at, byte in enumerate(content) if chr(byte).isdigit()]
            content[choice(digits)] = choice(b'0123456789-"')
            return bytes(content[: choice(digits)] if self.wild() else content)
        if field.name in self.known and not self.wild():
            return choice(self.known[field.name])
        if field.type == Field.TYPE_STRING:
            return choice(TEXTS)
        if field.type == Field.TYPE_BOOL:
            return choice([True, True, False])
        if field.enum_type and not self.wild():
            return choice(field.enum_type.values).number
        number = choice(EDGES if self.wild() else SMALL)
        return abs(number) if field.type in (Field.TYPE_UINT32, Field.TYPE_UINT64) else number


def real_game(api, chance, method):
    """One in which nothing happens by itself."""
    rules = chance.choice([ludo(), ludo(4, dice_count=2, play_for_places=True), TRIC_TRAC, PARCHIS])
    players = rules.get("ludo", {}).get("player_count", 2)
    seats = [{"player_id": name} for name in ["ann", "bob", *"aabc"][:players]]
    settings = chance.choice([CALLER, {}, clock(600)]) | {"start_delay": seconds(3600)}
    if players == 4 and "dice_mode" not in settings:
        seats[-1] = BOT
    waits = method.name in ("JoinGame", "StartGame") or chance.random() < 0.3
    if waits:
        del settings["start_delay"]
        settings["wait"] = {"timeout": seconds(3600), "if_missing": v1.IF_MISSING_FORFEIT}
        seats[1:3] = [{"open": True}] * len(seats[1:3])
    settings |= {"allow_rematch": True, "announce_seats": True, "bot_delay": seconds(10)}
    made = api.call("CreateGame", rules=rules, seats=seats, settings=settings)
    game = made.game
    for _ in range(0 if waits else chance.randrange(3)):
        due = game.state.legal_actions[0]
        supplied = due.HasField("roll") and "dice_mode" in settings
        game = api.act(game, roll(*[5] if rules is PARCHIS else [6, 3]) if supplied else due).game
    if chance.random() < (0.8 if method.name == "Rematch" else 0.2):
        game = api.call("CancelGame", game_id=game.id).game
    known = {
        "game_id": [game.id],
        "uid": [game.uid],
        "request_id": ["one", "two", "three"],
        "player_id": ["ann", "bob", "a"],
        "expected_version": [game.state.version],
        "actions": [*game.state.legal_actions, v1.Action(**roll(6, 3)), *UNLISTED],
        "code": ["hi", "good_game"],
        "rules": [game.rules],
        "content": [api.call("ExportGame", game_id=game.id).content],
        "cursor": [next(api.call("WatchFeed", from_now=True)).cursor],
        "page_token": [api.call("ListGames", page_size=1).next_page_token],
    }
    usual = made.seat_tokens[0] if method.name in ("Rematch", "SendSignal") else None
    tokens = made.seat_tokens[0], made.spectator_token, made.invite_token
    return game, known, [usual] * 12 + [None, *tokens]


def outcome(api, method, request):
    try:
        if method.client_streaming:
            call = getattr(api.stub, method.name)(
                iter([request]), metadata=api.metadata, timeout=60
            )
            reason = next(call).replies[0].error.reason
            call.cancel()
            return reason or "OK"
        reply = getattr(api.stub, method.name)(request, metadata=api.metadata, timeout=60)
        if method.server_streaming:
            next(reply)
            reply.cancel()
    except grpc.RpcError as error:
        return reason_of(error)
    except json_format.SerializeToJsonError:  # Such as a duration that JSON cannot express.
        return "NOT_SENT"
    return "OK"


def stored(redis, replica, game):
    shard = Keys(replica.prefix).of(game.id)
    both = redis.pipeline(transaction=False)
    return both.hgetall(shard.game(game.id)).dump(shard.events(game.id)).execute()


@every_call("proto", "json")
def test_no_message_gets_internal_or_changes_a_game_when_refused(
    alone, redis_server, protocol, method
):
    chance = random.Random(f"{protocol} {method.name}")
    client, seen = redis_server.client(), Counter()
    creates = method.name in ("CreateGame", "ImportGame")
    is_rich = method.name == "Act" or (creates and protocol not in SOCKETS)
    for number in range(MOST_ROUNDS):
        if number >= ROUNDS * (4 if is_rich else 1) and 0 < seen["OK"] < number:
            break
        if number % 25 == 0:
            game, known, credentials = real_game(alone, chance, method)
            if creates:
                known |= {"game_id": [game.id, "", "", ""], "request_id": ["", "", game.id]}
        request = Maker(chance, known).fill(getattr(v1, method.input_type.name)())
        if method.client_streaming:  # One call at a time, so that a refusal is that call's.
            request = v1.MultiplexRequest(calls=[Maker(chance, known).fill(v1.MultiplexCall())])
        before = stored(client, alone.replica, game)
        api = Api(alone.replica, chance.choice(credentials), protocol)
        reason = outcome(api, method, request)
        seen[reason] += 1
        assert reason not in (None, "INTERNAL", "UNREADABLE_GAME", "STORE_UNAVAILABLE"), request
        if reason != "OK" or getattr(request, "validate_only", False):
            assert stored(client, alone.replica, game) == before, request
    assert 0 < seen["OK"] < seen.total()
    assert " ERROR " not in alone.replica.log()


@pytest.fixture(scope="module")
def alone(redis_server, tmp_path_factory):
    """A replica whose odd games do not trouble other tests."""
    folder = tmp_path_factory.mktemp("replica")
    options = {"redis_url": redis_server.url, "http": True, "forked": True}
    with Replica(folder, prefix="arbitrary", **options) as replica:
        yield Api(replica)
