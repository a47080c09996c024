"""Tables at which people come and go before the start, and then ask for a rematch."""

import asyncio
from contextlib import suppress
from functools import partial

import dicehall
from dicehall import v1
from tests.faults.history import Join, Rematch, Reply
from tests.faults.stage import now_ms
from tests.faults.tables import Table

_READY, _RESIGN = v1.Action(ready={}), v1.Action(resign={})
_LOST_RACES = dicehall.GameOver, dicehall.NotSeated, dicehall.TableFull, dicehall.VersionConflict


class WaitingTable(Table):
    """Its calls race one another and the deadline, each through a connection of its own."""

    async def play(self):
        await super().play()
        if not (self._crowd.leaving or self.history.surprises):
            try:
                following = await self._ask_for_a_rematch()
            except* Exception as errors:
                self.history.surprises += map(repr, errors.exceptions)
            else:
                self._crowd.histories.append(following.history)
                await following.play()

    async def _create(self):
        if_missing = self._rng.choice(["call_off", "bot", "forfeit"])
        return await super()._create(if_missing=if_missing, labels={"series": self._id})

    async def _gather(self, game):
        rng, seats = self._rng, list(enumerate(game.seats))
        named = [number for number, seat in seats if not (seat.open or seat.bot)]
        racers = [partial(self._get_ready, seat) for seat in named if rng.random() < 0.8]
        guests = [f"guest-{n}" for n in range(rng.randint(1, 3))]
        racers += [partial(self._join, game.invite_token, name) for name in guests]
        racers += [self._start for _ in range(rng.choice([0, 0, 2]))]
        racers += [partial(self._call, "CancelGame") for _ in range(rng.random() < 0.1)]
        wait_s = self._style.options["wait"]

        async def race(racer, pause_s):
            await asyncio.sleep(pause_s)
            with suppress(*_LOST_RACES):
                await racer()

        pauses = [rng.choice([0, 0, 0, wait_s * rng.uniform(0.9, 1.02)]) for _ in racers]
        await asyncio.gather(*map(race, racers, pauses))
        await self._catch_up()

    async def _call(self, method, token=None, **fields):
        reply = await self._crowd.call(method, token, game_id=self._id, **fields)
        if reply.game.id == self._id and reply.game.state.HasField("outcome"):
            self.history.endings.append(reply.game.state)
        return reply

    async def _get_ready(self, seat):
        game = await self._act(_READY, seat, f"ready-{seat}")
        await self._perhaps_leave(game, seat)

    async def _join(self, invite_token, name):
        reply = await self._call("JoinGame", invite_token, request_id=name, display_name=name)
        self.history.joins.append(Join(name, reply.seat))
        await self._perhaps_leave(reply.game, reply.seat)

    async def _perhaps_leave(self, game, seat):
        """It quotes the version, so that a copy which is held up cannot strike in mid-game."""
        is_too_late = game.seats[seat].left_reason or game.seats[seat].bot
        if self._rng.random() < 0.25 and not is_too_late:
            self._requests += 1
            await self._act(_RESIGN, seat, f"leave-{self._requests}", game.state.version)

    async def _act(self, action, seat, request_id, version=None):
        fields = {"seat": seat, "request_id": request_id, "expected_version": version}
        reply = await self._call("Act", actions=[action], **fields)
        if reply.events:  # A Ready that comes after the start has none.
            self.history.replies.append(Reply(request_id, [action], tuple(reply.events)))
        return reply.game

    async def _start(self):
        self.history.was_hurried = True
        await self._call("StartGame")

    async def _catch_up(self):
        version = (await self._call("GetGame")).game.state.version
        await self._hear_until(lambda: self._version >= version and not self._is_waiting)

    async def _ask_for_a_rematch(self):
        """Every person asks twice at once."""
        seats, asked_ms = (await self._call("GetGame")).game.seats, now_ms() - 1
        tokens = (await self._crowd.call("GetTokens", game_id=self._id)).seat_tokens
        people = [number for number, seat in enumerate(seats) if not (seat.open or seat.bot)] * 2
        replies = await asyncio.gather(*(self._call("Rematch", tokens[seat]) for seat in people))
        for seat, reply in zip(people, replies, strict=True):
            self.history.rematches.append(Rematch(seat, reply.seat_token))
            self.history.successors.add((reply.game.id, reply.game.uid))
        following = _NextTable(
            self._crowd, self._client, replies[0].game.id, self._style, self._rng
        )
        following.history.asked_ms = asked_ms
        following._bots = {(number - 1) % len(seats) for number in self._bots}
        return following


class _NextTable(WaitingTable):
    """Its people are ready already, and bots get the seats that nobody took in the first game."""

    play = Table.play

    async def _create(self):
        return await self._crowd.insist(self._client.get_game, self._id)

    async def _gather(self, game):
        await self._start()
        await self._catch_up()
