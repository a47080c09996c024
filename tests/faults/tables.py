"""Plays one game from its creation to its end, and writes down all that it is told."""

import asyncio
from contextlib import aclosing, suppress
from typing import NamedTuple

import dicehall
from dicehall import v1
from tests.faults import rules
from tests.faults.crowd import PATIENCE_S
from tests.faults.history import History, Reply, Sighting
from tests.faults.stage import now_ms


class Style(NamedTuple):
    rules: v1.Rules
    options: dict
    watchers: int = 0  # A table with a bot or a clock needs one, to hear what those do.
    glances: bool = False  # Or else this: a watcher that hangs up, and resumes much later.
    doubles: float = 0  # The share of requests that are sent twice at once.
    rivals: float = 0  # The share that race with another writer's.
    naps: float = 0  # The share of turns left to the clock.
    quotes_version: bool = True  # If not, only the request id stands between it and a repeat.

    @property
    def waits(self):
        return "wait" in self.options

    @property
    def is_new(self):
        """Whether the previous release would refuse its games."""
        return self.waits or self.rules.ludo.player_count > 4 or bool(self.rules.ludo.variant)

    @property
    def may_be_a_no_show(self):
        return bool(self.naps) and (
            self.options.get("max_timeouts") != 0 or "time_limit" in self.options
        )


def _ludo(players, dice, **house_rules):
    return v1.Rules(ludo=v1.LudoRules(player_count=players, dice_count=dice, **house_rules))


def _among_bots(game_rules):
    seats = [_BOT] * (game_rules.ludo.player_count or 2)
    return Style(game_rules, {"seats": seats, "bot_delay": 0.05}, glances=True)


_TRIC_TRAC = v1.Rules(tric_trac=v1.TricTracRules())
_BOT = dicehall.bot()
_CLOCK = {"turn_timeout": 0.5, "bot_delay": 0.25}
_BRISK = {"born_on": range(1, 7), "safe_squares": True}  # Nearly every die is a move.
_POINTS = {**_BRISK, "start_on_board": 4, "killed_to_start": True, "points": {"turn_limit": 30}}
_BOUNCES = {**_BRISK, "bounce_back": True, "tokens_to_win": 1}
_MASTER = {**_BRISK, "kill_to_enter_home": True}
_TRADITIONAL = v1.Rules(tric_trac=v1.TricTracRules(opposite_doubles=True, roll_again=True))
_SKIPS = {"on_timeout": "skip", "max_timeouts": 0}
_LIVES = {"count_whole_game": True, "max_timeouts": 5}
_RETURNS = {"on_timeout": "forfeit", "replace_with": "casual", "allow_return": True}
_OPEN = v1.Seat(open=True)
_SHORT = {**_POINTS, "points": {"turn_limit": 2}}
_WAITS = {**_CLOCK, "max_timeouts": 0, "wait": 2, "allow_rematch": True, "announce_seats": True}

STYLES = (
    Style(_ludo(5, 4, **_BOUNCES), {}),
    Style(_ludo(6, 4, **_BRISK, tokens_to_win=1), {}, quotes_version=False),
    Style(_ludo(2, 4, **_BRISK), {}, rivals=0.1),
    Style(_ludo(3, 4, **_BRISK), {}, doubles=0.1, quotes_version=False),
    Style(_ludo(2, 1), {}, watchers=2, doubles=0.1, rivals=0.1),
    Style(_ludo(2, 1, variant=v1.LUDO_VARIANT_MAEDN, three_tries=True), {}, rivals=0.05),
    Style(_ludo(3, 1, variant=v1.LUDO_VARIANT_PARCHIS, start_on_board=2), {}, doubles=0.05),
    Style(_TRIC_TRAC, {}, doubles=0.05, rivals=0.05),
    Style(_TRIC_TRAC, {"seats": ["ann", _BOT], "bot_delay": 0}, watchers=1),
    _among_bots(_TRIC_TRAC),
    _among_bots(_ludo(4, 4, **_BRISK)),
    _among_bots(_ludo(6, 4, **_BRISK)),
    _among_bots(_ludo(4, 1, variant=v1.LUDO_VARIANT_PARCHIS)),
    Style(_TRIC_TRAC, {**_CLOCK, "max_timeouts": 0, "announce_turns": True}, 1, naps=0.2),
    Style(_ludo(2, 3), {**_CLOCK, "max_timeouts": 2, "replace_with": "casual"}, 1, naps=0.2),
    Style(_ludo(3, 2), {**_CLOCK, "on_timeout": "forfeit"}, watchers=1, naps=0.05),
    Style(_ludo(4, 4, **_BRISK, partners=True, tokens_to_win=2), {"auto_move": True}, doubles=0.02),
    Style(_ludo(2, 2, **_POINTS), {**_CLOCK, **_SKIPS, "time_limit": 3}, watchers=1, naps=0.1),
    Style(_TRADITIONAL, {**_CLOCK, **_LIVES, "bank": 0.3, "auto_move": True}, 1, naps=0.1),
    Style(_ludo(2, 3, **_MASTER), {**_CLOCK, **_RETURNS}, watchers=1, naps=0.1),
    Style(_TRIC_TRAC, {**_CLOCK, "on_timeout": "forfeit"}, watchers=1, naps=0.7),
    Style(_ludo(3, 1, **_SHORT), {**_WAITS, "seats": ["ann", _OPEN, _OPEN]}, 1, naps=0.2),
    Style(_ludo(4, 1, **_SHORT), {**_WAITS, "seats": [_BOT, "ann", "bob", _OPEN]}, 1, naps=0.2),
)


class Table:
    def __init__(self, crowd, client, game_id, style, rng):
        self.history = History(game_id, asked_ms=now_ms() - 1)
        self._crowd, self._client, self._style, self._rng = crowd, client, style, rng
        self._id = game_id
        self._kind, self._position = rules.begin(style.rules)
        self._version = 0
        self._is_waiting = style.waits
        self._is_stopped = False
        self._requests = 0
        self._bots = {n for n, seat in enumerate(style.options.get("seats", ())) if seat is _BOT}
        self._may_return = set()
        self._returns = 0  # Heard of so far.
        self._news = asyncio.Event()

    async def play(self):
        try:
            game = await self._create()
            self.history.commitment = game.proto.fairness.commitment
            async with asyncio.timeout(None) as last_words, asyncio.TaskGroup() as tasks:
                for _ in range(self._style.watchers):
                    tasks.create_task(self._watch())
                if self._style.glances:
                    tasks.create_task(self._glance())
                await self._gather(game)
                while not self._has_ended() and not self._crowd.leaving:
                    await self._take_turn()
                    await self._crowd.think()
                if not self._has_ended():
                    await self._crowd.insist(self._client.cancel_game, self._id)
                last_words.reschedule(asyncio.get_running_loop().time() + PATIENCE_S)
        except* Exception as errors:
            self.history.surprises += map(repr, errors.exceptions)

    async def _create(self, **options):
        options |= {"game_id": self._id, "request_id": self._id, **self._style.options}
        return await self._crowd.insist(self._client.create_game, self._style.rules, **options)

    async def _gather(self, game):
        """Returns once the game no longer waits for its players."""

    def _has_ended(self):
        return self._position.turn is None or self._is_stopped

    async def _hear_until(self, condition):
        async with self._crowd.waiting(f"nothing followed event {self._version}"):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def _take_turn(self):
        style, luck = self._style, self._rng.random()
        if self._may_return:
            await self._take_seat_back(self._may_return.pop())
            return
        version = self._version
        if self._position.turn in self._bots or luck < style.naps:
            await self._hear_until(lambda: self._version != version)
            return
        requests = [self._request()]
        if luck < style.doubles:
            requests *= 2
        elif luck < style.doubles + style.rivals:
            requests.append(self._request())
        refusals = await asyncio.gather(*(self._send(*request) for request in requests))
        if all(refusals):  # Only the clock can have been first, and the watch will say so.
            if not style.naps:
                raise refusals[0]
            await self._hear_until(lambda: self._version != version)

    async def _take_seat_back(self, seat):
        self._requests += 1
        action, returns = v1.Action(take_seat_back={}), self._returns
        with suppress(dicehall.GameOver):
            await self._send([action], {"request_id": str(self._requests), "seat": seat})
            # The watch may be behind, and the bot's earlier rolls must not lead to a second try.
            await self._hear_until(lambda: self._returns > returns)
        self._may_return.discard(seat)

    def _request(self):
        """A roll, or all of a roll's moves."""
        self._requests += 1
        position, actions = self._position, []
        while position.moves:
            move = self._rng.choice(position.moves)
            actions.append(self._kind.action(move))
            position = position.move(move)
        return actions or [v1.Action(roll=v1.Roll(entropy=f"{self._rng.getrandbits(64):x}"))], {
            "request_id": str(self._requests),
            "seat": self._position.turn,
            "expected_version": self._version if self._style.quotes_version else None,
        }

    async def _send(self, actions, fields):
        """Returns the refusal if the request lost a race."""
        try:
            game = await self._crowd.insist(self._client.act, self._id, *actions, **fields)
        except dicehall.VersionConflict as refusal:
            self._crowd.tally["lost races"] += 1
            return refusal
        self._crowd.tally["replayed calls"] += game.replayed
        events = game.events
        self.history.replies.append(Reply(fields["request_id"], actions, events))
        self._learn(game, events)
        return None

    async def _watch(self):
        seen = []
        self.history.watches.append(seen)

        def hear(game):
            events = game.events
            seen.extend(events)
            self._learn(game, events)

        await self._crowd.follow(lambda: self._client.watch(self._id, after_version=0), hear)

    async def _glance(self):
        seen = []
        self.history.watches.append(seen)

        async def resume():
            async with aclosing(self._client.watch(self._id, after_version=len(seen))) as watch:
                return await anext(watch)

        while True:
            await asyncio.sleep(1)
            game = await self._crowd.insist(resume)
            seen += (events := game.events)
            self._learn(game, events)
            if game.finished:
                return

    def _learn(self, game, events):
        self.history.sightings.append(Sighting(game.version, self._kind.shown_board(game.state)))
        for event in events:
            if event.version == self._version + 1:
                self._version += 1
                if not self._is_waiting:
                    self._position = rules.after(self._position, event)
                self._crowd.actions += event.HasField("action")
                self._is_stopped = event.HasField("stop")
                self._is_waiting &= not (self._is_stopped or event.HasField("start"))
                self._note_seats(event)
                self._news.set()

    def _note_seats(self, event):
        if event.HasField("seat_change") and event.seat_change.bot:
            self._bots.add(event.seat)
        elif event.HasField("seat_change"):
            self._returns += 1
            self._bots.discard(event.seat)
            self._may_return.discard(event.seat)
        elif self._style.options.get("allow_return") and _is_a_bots_roll(event):
            self._may_return.add(event.seat)


def _is_a_bots_roll(event):
    return event.cause == v1.CAUSE_BOT and event.action.HasField("roll")
