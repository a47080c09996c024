"""Short ways to call the service through its raw stubs, as a stranger's program would."""

import time
import uuid
from contextlib import contextmanager
from datetime import timedelta

import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2

from dicehall import v1
from tests.harness.http_stub import SERVICE, HttpStub
from tests.harness.socket_stub import FIELDS, FORMS, SocketStub

CALLER = {"dice_mode": v1.DICE_MODE_CALLER}
TRIC_TRAC = {"tric_trac": {}}
RESIGN = {"resign": {}}
PASS = {"pass_turn": {}}
BOT = {"bot": v1.BOT_LEVEL_CASUAL}
SOCKETS = {f"socket-{form}": form for form in FORMS}

CODES = {
    "INVALID_REQUEST": "INVALID_ARGUMENT",
    "REQUEST_ID_REUSED": "INVALID_ARGUMENT",
    "VERSION_CONFLICT": "ABORTED",
    "VERSION_AHEAD": "OUT_OF_RANGE",
    "CURSOR_EXPIRED": "OUT_OF_RANGE",
    "GAME_NOT_FOUND": "NOT_FOUND",
    "GAME_EXISTS": "ALREADY_EXISTS",
    "BAD_CREDENTIALS": "UNAUTHENTICATED",
    "NOT_ALLOWED": "PERMISSION_DENIED",
    "OVERLOADED": "RESOURCE_EXHAUSTED",
    "STORE_FULL": "RESOURCE_EXHAUSTED",
    "STORE_UNAVAILABLE": "UNAVAILABLE",
    "SHUTTING_DOWN": "UNAVAILABLE",
    "UNREADABLE_GAME": "DATA_LOSS",
}


def every_call(*http_protocols):
    """Parametrizes a test by `protocol` and `method`: each call on each protocol that has it."""
    cases = [
        pytest.param(protocol, method, id=f"{protocol}-{method.name}")
        for protocol in ("grpc", *http_protocols, *SOCKETS)
        for method in SERVICE.methods
        if _carries(protocol, method)
    ]
    return pytest.mark.parametrize(("protocol", "method"), cases)


def _carries(protocol, method):
    if protocol in SOCKETS:
        return method.name in ("Multiplex", *FIELDS)
    return protocol == "grpc" or not method.client_streaming


def _stub(replica, protocol):
    if protocol in SOCKETS:
        return SocketStub(replica.url, SOCKETS[protocol])
    return replica.stub if protocol == "grpc" else HttpStub(replica.url, protocol)


def new_id():
    return uuid.uuid4().hex


def seconds(count):
    return timedelta(seconds=count)


def sleep_past(timestamp):
    """Redis's clock is this machine's."""
    time.sleep(max(0, timestamp.ToMilliseconds() / 1000 - time.time()) + 0.01)


def ludo(players=2, **house_rules):
    return {"ludo": {"player_count": players, **house_rules}}


def ludo_start(*progress, turn=0):
    return {"turn_seat": turn, "ludo": {"tokens": [{"progress": each} for each in progress]}}


def roll(*dice, entropy=""):
    return {"roll": {"dice": dice, "entropy": entropy}}


def move(token_id, die_index=0):
    return {"ludo_move": {"token_id": token_id, "die_index": die_index}}


def step(from_point, to_point):
    return {"tric_trac_move": {"from_point": from_point, "to_point": to_point}}


class Api:
    """It calls over gRPC, unless `protocol` is one of the HTTP port's, or of `SOCKETS`."""

    def __init__(self, replica, credential=None, protocol="grpc"):
        self.replica = replica
        self.protocol = protocol
        self.stub = _stub(replica, protocol)
        self.metadata = [("authorization", f"Bearer {credential}")] if credential else []

    def using(self, credential):
        return Api(self.replica, credential, self.protocol)

    def call(self, name, /, **fields):
        request = getattr(v1, f"{name}Request")(**fields)
        return getattr(self.stub, name)(request, metadata=self.metadata, timeout=60)

    def create(self, rules=None, **fields):
        return self.call("CreateGame", rules=rules or ludo(), **fields).game

    def get(self, game, **fields):
        return self.call("GetGame", game_id=game.id, **fields).game

    def act(self, game, *actions, **fields):
        if not fields.keys() & {"seat", "player_id"}:
            fields.setdefault("on_turn", True)
        return self.call("Act", game_id=game.id, actions=actions, **fields)

    def watch(self, game, **fields):
        return self.call("WatchGame", game_id=game.id, **fields)

    def events(self, game):
        events = []
        while page := self.call(
            "ListEvents", game_id=game.id, after_version=len(events), page_size=1000
        ).events:
            events += page
        return events

    def play(self, game, count=100_000):
        """Plays the first legal action, that many times or to the end."""
        for _ in range(count):
            if game.state.legal_actions:
                game = self.act(game, game.state.legal_actions[0]).game
        return game

    def after_a_round(self, rules=None, start=None, **fields):
        """A game of Ludo in which every seat has played, so that a clock can give it a winner."""
        people = [{"player_id": seat.get("player_id", "")} for seat in fields.get("seats", ())]
        game = self.create(rules, settings=CALLER, seats=people, start=start)
        for _ in game.seats:
            game = self.act(game, roll(1)).game
            while game.state.next_action_type == v1.ACTION_TYPE_MOVE:
                game = self.play(game, 1)
        content = self.call("ExportGame", game_id=game.id).content
        return self.call("ImportGame", content=content, **fields)

    def ending(self, game):
        *_, last = self.watch(game)
        return last.game


def reason_of(error):
    return dict(error.trailing_metadata() or ()).get("dicehall-reason")


def details_of(error):
    status = status_pb2.Status.FromString(
        dict(error.trailing_metadata())["grpc-status-details-bin"]
    )
    return error_details_pb2.ErrorInfo.FromString(status.details[0].value)


@contextmanager
def refused(reason, naming=""):
    """The block must fail with that reason, in every place where the contract puts it."""
    with pytest.raises(grpc.RpcError) as caught:
        yield caught
    error = caught.value
    assert reason_of(error) == reason, error.details()
    assert (details_of(error).reason, details_of(error).domain) == (reason, "dicehall")
    assert error.code().name == CODES.get(reason, "FAILED_PRECONDITION")
    assert naming in error.details()


def clock(turn_s, **fields):
    return {"clock": {"turn_timeout": seconds(turn_s), **fields}}


def listed(api, **filters):
    """The ids on every page."""
    ids, token = [], ""
    while True:
        page = api.call("ListGames", page_token=token, **filters)
        ids += [game.id for game in page.games]
        if not (token := page.next_page_token):
            return ids


def notices(feed, count):
    """At least that many, and the cursor after them."""
    found = []
    for message in feed:
        found += message.notices
        if len(found) >= count:
            return found, message.cursor
    raise AssertionError("the feed ended")
