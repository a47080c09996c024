"""When each table moves. `peers/schedule.js` does the same for the peers."""

import asyncio
import time
from dataclasses import dataclass

CLIENTS = 4


@dataclass(frozen=True)
class Load:
    games: int = 128
    pace: float = 0  # Moves a second over all games. With 0, each moves as soon as it can.
    lead_in: int = 0  # Moves that each game makes at once, before the pace begins.
    presence: bool = False
    seconds: float | None = None  # How long to measure, if not for the usual round.


class Schedule:
    """A game's next move is sent once all four clients have seen the last.

    With a pace, it also waits for its time. Each game's times are one period apart, however early
    or late its last move was, and the games are spread evenly over the period.
    """

    def __init__(self, load):
        self.moves = 0
        self.latencies = []  # From when a move should have been sent until all four had it.
        self._load = load
        self._send = None
        self._seen = [0] * load.games
        self._due = [None] * load.games
        self._held = {}  # The next move of each game that waits for the others.
        self._all_held = asyncio.Event()
        self._has_ended = False

    async def start(self, send):
        """Returns when the pace has begun. `send` is given a game's index and its move."""
        self._send = send
        await self._wait_for_all()
        if self._load.lead_in:
            self._release()
            await self._wait_for_all()
        if pace := self._load.pace:
            now = time.perf_counter()
            self._due = [now + index / pace for index in range(self._load.games)]
        self._release()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._send = lambda *_: None
        assert not self._has_ended, "a game ended, which thins the load: use fewer --seconds"

    def saw(self, index, choose_move, *arguments):
        """One client has the game. Only the last one's message is read, by `choose_move`."""
        self._seen[index] += 1
        updates, stragglers = divmod(self._seen[index], CLIENTS)
        if stragglers:
            return
        if (due := self._due[index]) is not None:
            self.latencies.append(time.perf_counter() - due)
            self._due[index] += self._load.games / self._load.pace
        if not (move := choose_move(*arguments)):
            self._has_ended = True
        elif updates - 1 in (0, self._load.lead_in):
            self._held[index] = move
            if len(self._held) == self._load.games:
                self._all_held.set()
        else:
            self._play(index, move)

    async def _wait_for_all(self):
        await asyncio.wait_for(self._all_held.wait(), 120)

    def _release(self):
        held, self._held = self._held, {}
        self._all_held.clear()
        for index, move in held.items():
            self._play(index, move)

    def _play(self, index, move):
        if (due := self._due[index]) is None:
            self._send_now(index, move)
        else:
            delay = due - time.perf_counter()
            asyncio.get_running_loop().call_later(delay, self._send_now, index, move)

    def _send_now(self, index, move):
        self.moves += 1
        self._send(index, move)
