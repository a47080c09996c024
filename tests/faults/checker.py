"""Holds a history against the guarantees. Each check is pure, and yields what it finds wrong."""

import hashlib
import hmac
import math
from collections import Counter
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from dicehall import v1
from dicehall_rules import RulesError
from tests.faults import rules
from tests.faults.history import JUMP_MS

# What the service fills in does not count when an event is compared with its request.
_ASKED = "entropy", "token_id", "die_index", "from_point", "to_point"
_REQUESTED = v1.CAUSE_PLAYER, v1.CAUSE_FORCED
_OUTAGE_MS = 2000
_RECONNECT_MS = 15_000


class Breach(NamedTuple):
    check: str
    game_id: str
    detail: str


def an_acknowledged_action_is_kept(history):
    for reply in history.replies:
        asked_for = (e for e in reply.events if e.cause != v1.CAUSE_FORCED and not _is_start(e))
        own = list(map(_action_of, asked_for))
        if list(map(_asked, own)) != list(map(_asked, reply.actions)):
            yield f"request {reply.request_id} was answered with other actions than its own"
        for event in reply.events:
            if history.events[event.version - 1 : event.version] != [event]:
                yield f"event {event.version}, of request {reply.request_id}, is not in the store"
    stored = {(event.seat_change.display_name, event.seat) for event in _joins(history)}
    for name, seat in set(history.joins) - stored:
        yield f"{name} was given seat {seat}, but that is not in the store"


def no_action_applies_twice(history):
    first_answers = {}
    for request_id, _, events in history.replies:
        if first_answers.setdefault(request_id, events) != events:
            yield f"request {request_id} had two different answers"
    asked_for = Counter(event.version for events in first_answers.values() for event in events)
    played = Counter(event.version for event in history.events if event.cause in _REQUESTED)
    # The replies of `JoinGame` and `Rematch` have no events, so theirs are counted by who asked.
    joins = _joins(history)
    readies = [e for e in history.events if history.game.previous_game_id and _is_ready(e)]
    for version in played - asked_for - Counter(event.version for event in (*joins, *readies)):
        yield f"event {version} is a player's, but no request accounts for it"
    askers = [event.seat_change.display_name for event in joins] + [e.seat for e in readies]
    if len(set(askers)) < len(askers):
        yield "someone took a seat twice"


def a_game_has_one_order(history):
    """The stored events are a legal game, and every board that anyone saw is a moment of it."""
    kind, position = rules.begin(history.game.rules)
    boards = [kind.board(position)]
    waited, may_resign = len(_before_the_start(history)), history.game.settings.HasField("wait")
    for version, event in enumerate(history.events, 1):
        if event.version != version:
            yield f"event {event.version} stands in place {version}"
            return
        is_play = event.HasField("action") and version > waited
        needs_turn = is_play and not (may_resign and _is_resignation(event))
        if needs_turn and event.seat != position.turn:
            yield f"event {version} is out of turn"
        try:
            position = rules.after(position, event) if version > waited else position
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


def _before_the_start(history):
    waits = history.game.settings.HasField("wait")
    return list(takewhile(lambda event: waits and not _is_start(event), history.events))


def _joins(history):
    changes = (event for event in _before_the_start(history) if event.HasField("seat_change"))
    return [event for event in changes if event.cause == v1.CAUSE_PLAYER]


def _ready_seats(history):
    """Those that were ready when the wait ended."""
    own = (event for event in _before_the_start(history) if event.cause == v1.CAUSE_PLAYER)
    latest = {event.seat: event for event in own}
    return {seat for seat, event in latest.items() if not _is_resignation(event)}


def _opening(history):
    """The events of the wait, the start, and the forfeits of those who were missing."""
    if not history.game.settings.HasField("wait"):
        return []
    count, ready = len(_before_the_start(history)) + 1, _ready_seats(history)
    forfeits = takewhile(
        lambda e: e.cause == v1.CAUSE_TIMEOUT and _is_resignation(e) and e.seat not in ready,
        history.events[count:],
    )
    return [*history.events[:count], *forfeits]


def a_game_starts_and_ends_once(history):
    game, events = history.game, history.events
    starts = sum(map(_is_start, events))
    if starts > game.settings.HasField("wait"):
        yield f"it has {starts} starts"
    if any(event.HasField("stop") for event in events[:-1]):
        yield "it went on after it was stopped"
    if any(state != game.state for state in history.endings):
        yield "a caller was told of another ending"
    if starts:
        ready = _ready_seats(history)
        for event in events[len(_opening(history)) :]:
            if event.HasField("seat") and not (event.seat in ready or game.seats[event.seat].bot):
                yield f"event {event.version} is of a seat that was missing at the start"


def no_clock_runs_before_the_start(history):
    for event in _before_the_start(history):
        is_play = event.HasField("action") and not (_is_ready(event) or _is_resignation(event))
        if is_play or event.cause in (v1.CAUSE_TIMEOUT, v1.CAUSE_BOT):
            yield f"event {event.version} was played before the start"
    if not history.game.settings.HasField("wait"):
        return
    for event, _, earliest_ms, _ in islice(waits(history), 1):
        if event.cause == v1.CAUSE_TIMEOUT and _true_ms(history, event.time) < earliest_ms:
            yield f"event {event.version} is a timeout on a clock that began before the start"


def the_wait_ends_at_its_deadline(history):
    created_ms = _created_ms(history)
    allowed_ms = history.game.settings.wait.timeout.ToMilliseconds()
    deadline_ms = created_ms + allowed_ms
    for event in _before_the_start(history):
        time_ms = _true_ms(history, event.time)
        if event.cause == v1.CAUSE_SERVICE and time_ms < deadline_ms and not history.was_hurried:
            yield f"event {event.version} ended the wait before its deadline"
        latest_ms = _latest_ms(history, created_ms, deadline_ms, allowed_ms, time_ms)
        if event.cause == v1.CAUSE_PLAYER and time_ms >= latest_ms:
            yield f"event {event.version} came after the wait's deadline"


def a_game_has_at_most_one_rematch(history):
    ids = [game_id for game_id, _ in history.successors]
    if ids != list(filter(None, [history.game.next_game_id])):
        yield f"it names {history.game.next_game_id!r} as its rematch, and is followed by {ids}"
    given = set(history.rematches)
    if not len(given) == len({each.seat for each in given}) == len({each.token for each in given}):
        yield "its seats did not each get one token of their own"


def _true_ms(history, timestamp):
    """What Redis's clock would have shown, had it never jumped."""
    ms = timestamp.ToMilliseconds()
    was_ahead = any(start <= ms - JUMP_MS <= end for start, end in history.clock_jumps)
    return ms - JUMP_MS if was_ahead else ms


def _meets_a_jump(history, from_ms, until_ms):
    """Such a clock may lose no time. What it gains depends on when its game is next read."""
    return any(start <= until_ms and from_ms <= end for start, end in history.clock_jumps)


def _created_ms(history):
    """A game that was created in the future is dated afresh once the clock is put right."""
    created_ms = _true_ms(history, history.game.create_time)
    return history.asked_ms if _meets_a_jump(history, history.asked_ms, created_ms) else created_ms


def _forgiven_ms(deadline_ms, outage, full_clock_ms):
    start_ms, end_ms = outage
    return min(deadline_ms + end_ms - start_ms + _RECONNECT_MS, end_ms + full_clock_ms)


def _latest_ms(history, started_ms, deadline_ms, full_ms, now_ms):
    """A deadline, if every outage that the service had recorded by then was forgiven."""
    for outage in history.recorded_outages:
        if outage[0] < min(deadline_ms, now_ms):
            deadline_ms = max(deadline_ms, _forgiven_ms(deadline_ms, outage, full_ms))
    if _meets_a_jump(history, started_ms, now_ms):
        return max(deadline_ms, now_ms + full_ms)
    return deadline_ms


class Wait(NamedTuple):
    """The clock that was running when an event came. An outage may have added to it."""

    event: v1.GameEvent
    started_ms: int
    earliest_ms: int  # Its deadline, if no outage was forgiven.
    latest_ms: int  # Its deadline, if every one that the service recorded was.


def waits(history):
    game = history.game
    allowed_ms = game.settings.clock.turn_timeout.ToMilliseconds()
    started_ms, turn = _created_ms(history), 0
    if opening := _opening(history):
        started_ms, turn = _true_ms(history, opening[-1].time), opening[-1].next_seat
    bank_ms = game.settings.clock.bank.ToMilliseconds()
    banks_ms = [(bank_ms, bank_ms)] * len(game.seats)  # The least and the most that may be left.
    for event in history.events[len(opening) :] if allowed_ms else ():
        time_ms = _true_ms(history, event.time)
        earliest_ms, latest_ms = (started_ms + allowed_ms + each for each in banks_ms[turn])
        full_ms = allowed_ms + banks_ms[turn][1]
        latest_ms = _latest_ms(history, started_ms, latest_ms, full_ms, time_ms)
        yield Wait(event, started_ms, earliest_ms, latest_ms)
        if event.HasField("seat_change") or _is_resignation(event):
            restarts = event.seat == turn
        else:
            restarts = event.next_action_type == v1.ACTION_TYPE_ROLL
        if restarts:
            pairs = zip(banks_ms[turn], (earliest_ms, latest_ms), strict=True)
            banks_ms[turn] = tuple(max(0, min(bank, end - time_ms)) for bank, end in pairs)
            started_ms, turn = time_ms, event.next_seat


def a_timer_fires_once(history):
    """A timeout starts the next clock, so a second for one deadline shows as an early one."""
    for event, _, earliest_ms, latest_ms in waits(history):
        time_ms = _true_ms(history, event.time)
        if event.cause == v1.CAUSE_TIMEOUT and time_ms < earliest_ms:
            yield f"event {event.version} is a timeout before its deadline"
        is_any_turns = event.HasField("seat_change") or _is_resignation(event)  # Even a bot's.
        if event.cause == v1.CAUSE_PLAYER and time_ms >= latest_ms and not is_any_turns:
            yield f"event {event.version} was played after a deadline that did not fire"


def interrupted_clocks(history):
    """For each clock that ran into one of our outages: the next event, and its new deadline."""
    for event, started_ms, earliest_ms, _ in waits(history) if history.game else ():
        allowed_ms = history.game.settings.clock.turn_timeout.ToMilliseconds()
        for start_ms, end_ms in history.outages:
            is_known = _true_ms(history, event.time) >= start_ms + _OUTAGE_MS
            if started_ms < start_ms < earliest_ms and is_known:
                yield event, _forgiven_ms(earliest_ms, (start_ms, end_ms), allowed_ms)


def an_outage_costs_no_turn(history):
    for event, deadline_ms in interrupted_clocks(history):
        if event.cause == v1.CAUSE_TIMEOUT and _true_ms(history, event.time) < deadline_ms:
            yield f"event {event.version} is a timeout on a clock that an outage did not extend"


def the_time_limit_ends_the_game(history):
    if not history.game.settings.HasField("time_limit"):
        return
    earliest_ms = _end_of_time_ms(history, history.outages)
    latest_ms = _end_of_time_ms(history, history.recorded_outages)
    for event in history.events:
        time_ms = _true_ms(history, event.time)
        if event.stop.reason == v1.END_REASON_TIME_UP:
            is_wrong = time_ms < earliest_ms
        else:  # A no-show can stand for the time limit, and has a check of its own.
            may_be_late = is_no_show(event) or _meets_a_jump(history, history.asked_ms, time_ms)
            is_wrong = time_ms >= latest_ms and not may_be_late
        if is_wrong:
            yield f"event {event.version} is on the wrong side of the time limit"


def is_no_show(event):
    return event.stop.reason == v1.END_REASON_NO_SHOW


def nobody_wins_by_staying_away(history):
    game, events = history.game, history.events
    waited = len(_before_the_start(history))
    came, timed_out = (
        {event.seat for event in events[waited:] if event.cause == cause}
        for cause in (v1.CAUSE_PLAYER, v1.CAUSE_TIMEOUT)
    )
    came |= _ready_seats(history)
    people = {number for number, seat in enumerate(game.seats) if not seat.bot} | came | timed_out
    winners = set(game.state.outcome.winner_seats)
    if {number for number, seat in enumerate(game.seats) if seat.played} != came:
        yield "the seats that are marked as played are not those that played"
    if winners and people and not history.is_mixed:
        last = events[-1]
        by_time = last.cause == v1.CAUSE_TIMEOUT or last.stop.reason == v1.END_REASON_TIME_UP
        if not came or (by_time and winners <= timed_out - came):
            yield "it was won by staying away"
    if events and is_no_show(events[-1]):
        if winners or people == came:
            yield "it is a no-show with a winner, or with nobody absent"
        bots_played_alone = not came and any(event.cause == v1.CAUSE_BOT for event in events)
        is_early = _true_ms(history, events[-1].time) < _last_due_ms(history)
        if is_early and not bots_played_alone and waited < len(events):
            yield "it is a no-show before any time ran out"


def _last_due_ms(history):
    """The earliest time at which a clock or the time limit could have made the last event."""
    deadlines = [wait.earliest_ms for wait in waits(history)][-1:] or [math.inf]
    deadlines += [ms for event, ms in interrupted_clocks(history) if is_no_show(event)]
    has_limit = history.game.settings.HasField("time_limit")
    return min(max(deadlines), _end_of_time_ms(history, history.outages) if has_limit else math.inf)


def _end_of_time_ms(history, outages):
    counted_ms = _created_ms(history)
    ends_ms = counted_ms + history.game.settings.time_limit.ToMilliseconds()
    for start_ms, end_ms in sorted(outages):
        if start_ms < ends_ms and end_ms > counted_ms:
            ends_ms, counted_ms = ends_ms + end_ms - max(start_ms, counted_ms), end_ms
    return ends_ms


def every_result_reaches_the_feed(history):
    game = history.game
    ending = game.uid, game.state.version, game.state.outcome
    if not history.results:
        yield "its result never came"
    for notice in history.results:
        if (notice.uid, notice.version, notice.result.outcome) != ending:
            yield f"the feed gave another result, at version {notice.version}"


def webhooks_arrive_in_order(history):
    firsts = {}
    for webhook_id, notice in history.webhooks:
        if firsts.setdefault(webhook_id, notice) != notice:
            yield f"two notices came as {webhook_id}"
    announced = [n for place, n in enumerate(history.notices) if n not in history.notices[:place]]
    for place, (sent, told) in enumerate(zip_longest(firsts.values(), announced), 1):
        if sent != told:
            yield f"the webhooks depart from the feed at notice {place}"
            break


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
    an_outage_costs_no_turn,
    every_result_reaches_the_feed,
    webhooks_arrive_in_order,
    a_game_starts_and_ends_once,
    no_clock_runs_before_the_start,
    a_game_has_at_most_one_rematch,
)
_OTHER_CHECKS = (
    the_time_limit_ends_the_game,
    the_wait_ends_at_its_deadline,
    nobody_wins_by_staying_away,
    the_dice_follow_from_the_seed,
)


def check(history):
    found = [("surprise", surprise) for surprise in history.surprises]
    if history.game is None:
        found.append((an_acknowledged_action_is_kept.__name__, "the game cannot be read back"))
    else:
        for rule in (*GUARANTEES, *_OTHER_CHECKS):
            found += [(rule.__name__, detail) for detail in rule(history)]
    return [Breach(name, history.game_id, detail) for name, detail in found]


def _is_start(event):
    return event.HasField("start")


def _is_ready(event):
    return event.action.HasField("ready")


def _is_resignation(event):
    return event.action.HasField("resign")


def _action_of(event):
    return v1.Action(take_seat_back={}) if event.HasField("seat_change") else event.action


def _asked(action):
    return [
        (field.name, [getattr(deed, name, None) for name in _ASKED])
        for field, deed in action.ListFields()
    ]
