"""Checks a token before its call may use anything that real callers need."""

from collections import OrderedDict
from collections.abc import Hashable

from dicehall_server.domain.tokens import Caller, Token
from dicehall_server.engine.fair_queue import FairQueue
from dicehall_server.engine.services import Services

_MOST_REMEMBERED = 32_768


class TokenChecks:
    """A token that is new to this process waits for its check in a queue that connections share.

    Every connection has a place there, so a crowd cannot keep a player out.

    One that has passed is remembered, and skips the queue. That grants it nothing: every load of
    a game verifies the token again, so a replaced one stops working at once.
    """

    def __init__(self, services: Services) -> None:
        self.queue = FairQueue(
            "checks of new tokens", at_once=64, each=16, waiting=1024, admits_all=True
        )
        self._services = services
        self._passed: OrderedDict[Token, None] = OrderedDict()

    async def check(self, caller: Caller, connection: Hashable) -> None:
        token = caller.token
        if token is None:
            return
        if token in self._passed:
            self._passed.move_to_end(token)
            return
        async with self.queue.turn(connection):
            if token not in self._passed:  # Another call may have checked it meanwhile.
                await self._services.load(caller, token.game_id)
        self._passed[token] = None
        if len(self._passed) > _MOST_REMEMBERED:
            self._passed.popitem(last=False)

    def forget(self, token: Token) -> None:
        self._passed.pop(token, None)
