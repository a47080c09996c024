"""Holds a history against the guarantees. Each check is pure, and yields what it finds wrong."""

import hashlib
import hmac
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from dicehall import v1
from dicehall_rules import RulesError
from tests.faults import rules

# What the service fills in does not count when an event is compared with its request.
_ASKED = "entropy", "token_id", "die_index", "from_point", "to_point"
_REQUESTED = v1.CAUSE_PLAYER, v1.CAUSE_FORCED


class Breach(NamedTuple):
    check: str
    game_id: str
    detail: str


def an_acknowledged_action_is_kept(history):
    for reply in history.replies:
        own = [_action_of(event) for event in reply.events if event.cause != v1.CAUSE_FORCED]
        if list(map(_asked, own)) != list(map(_asked, reply.actions)):
            yield f"request {reply.request_id} was answered with other actions than its own"
        for event in reply.events:
            if history.events[event.version - 1 : event.version] != [event]:
                yield f"event {event.version}, of request {reply.request_id}, is not in the store"


def no_action_applies_twice(history):
    first_answers = {}
    for request_id, _, events in history.replies:
        if first_answers.setdefault(request_id, events) != events:
            yield f"request {request_id} had two different answers"
    asked_for = Counter(event.version for events in first_answers.values() for event in events)
    played = Counter(event.version for event in history.events if event.cause in _REQUESTED)
    for version in played - asked_for:
        yield f"event {version} is a player's, but no request accounts for it"


def a_game_has_one_order(history):
    """The stored events are a legal game, and every board that anyone saw is a moment of it."""
    kind, position = rules.begin(history.game.rules)
    boards = [kind.board(position)]
    for version, event in enumerate(history.events, 1):
        if event.version != version:
            yield f"event {event.version} stands in place {version}"
            return
        if event.HasField("action") and event.seat != position.turn:
            yield f"event {version} is out of turn"
        try:
            position = rules.after(position, event)
        except RulesError as error:
            yield f"event {version} is illegal: {error}"
            return
        boards.append(kind.board(position))
    state = history.game.state
    if (state.version, kind.shown_board(state)) != (len(history.events), boards[-1]):
        yield "the events do not lead to the stored board"
    if tuple(state.outcome.ranking) != position.ranking():
        yield "the events do not lead to the stored ranking"
    if tuple(state.outcome.winner_seats) != position.winners:
        yield "the events do not lead to the stored winners"
    for version, board in history.sightings:
        if boards[version : version + 1] != [board]:
            yield f"another board was shown at version {version}"


def a_watch_has_no_gap_or_repeat(history):
    for watch in history.watches:
        for place, (seen, stored) in enumerate(zip_longest(watch, history.events), 1):
            if seen != stored:
                yield f"a watch departs from the store at event {place}"
                break


def a_timer_fires_once(history):
    """A timeout starts the next clock, so a second for one deadline shows as an early one."""
    game = history.game
    allowed_ms = game.settings.clock.turn_timeout.ToMilliseconds()
    started_ms = game.create_time.ToMilliseconds()
    banks_ms = [game.settings.clock.bank.ToMilliseconds()] * len(game.seats)
    turn = 0
    for event in history.events:
        time_ms = event.time.ToMilliseconds()
        is_taken_back = event.cause == v1.CAUSE_PLAYER and event.HasField("seat_change")
        overdue = 0 < allowed_ms <= time_ms - started_ms - banks_ms[turn] and not is_taken_back
        if event.cause == v1.CAUSE_TIMEOUT and not overdue:
            yield f"event {event.version} is a timeout before its deadline"
        if event.cause == v1.CAUSE_PLAYER and overdue:
            yield f"event {event.version} was played after a deadline that did not fire"
        if event.HasField("seat_change"):
            restarts = event.seat == turn
        else:
            restarts = event.next_action_type == v1.ACTION_TYPE_ROLL
        if restarts:
            drawn_ms = max(0, time_ms - started_ms - allowed_ms)
            banks_ms[turn] = max(0, banks_ms[turn] - drawn_ms)
            started_ms, turn = time_ms, event.next_seat


def the_time_limit_ends_the_game(history):
    game = history.game
    if not game.settings.HasField("time_limit"):
        return
    ends_ms = game.create_time.ToMilliseconds() + game.settings.time_limit.ToMilliseconds()
    for event in history.events:
        is_late = event.time.ToMilliseconds() >= ends_ms
        if is_late != (event.stop.reason == v1.END_REASON_TIME_UP):
            yield f"event {event.version} is on the wrong side of the time limit"


def every_result_reaches_the_feed(history):
    game = history.game
    ending = game.uid, game.state.version, game.state.outcome
    if not history.results:
        yield "its result never came"
    for notice in history.results:
        if (notice.uid, notice.version, notice.result.outcome) != ending:
            yield f"the feed gave another result, at version {notice.version}"


def the_dice_follow_from_the_seed(history):
    seed = bytes.fromhex(history.game.fairness.seed)
    chain = hashlib.sha256(seed).digest()
    if chain.hex() != history.commitment:
        yield "the seed does not match the commitment"
    for event in history.events:
        if event.action.HasField("roll"):
            roll = event.action.roll
            chain = hashlib.sha256(chain + roll.entropy.encode()).digest()
            number = int.from_bytes(hmac.digest(seed, chain, "sha256"))
            if list(roll.dice) != [number // 6**i % 6 + 1 for i in range(len(roll.dice))]:
                yield f"event {event.version} has other dice than the seed gives"


GUARANTEES = (
    an_acknowledged_action_is_kept,
    no_action_applies_twice,
    a_game_has_one_order,
    a_watch_has_no_gap_or_repeat,
    a_timer_fires_once,
    every_result_reaches_the_feed,
)


def check(history):
    found = [("surprise", surprise) for surprise in history.surprises]
    if history.game is None:
        found.append((an_acknowledged_action_is_kept.__name__, "the game cannot be read back"))
    else:
        for rule in (*GUARANTEES, the_time_limit_ends_the_game, the_dice_follow_from_the_seed):
            found += [(rule.__name__, detail) for detail in rule(history)]
    return [Breach(name, history.game_id, detail) for name, detail in found]


def _action_of(event):
    return v1.Action(take_seat_back={}) if event.HasField("seat_change") else event.action


def _asked(action):
    return [
        (field.name, [getattr(deed, name, None) for name in _ASKED])
        for field, deed in action.ListFields()
    ]
