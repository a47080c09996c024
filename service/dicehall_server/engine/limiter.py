"""Limits on what a process has open, so that overload is refused instead of queued."""

from dicehall_server.domain.tokens import Token
from dicehall_server.errors import Reason, Refusal

_SHARES = 64


class Limiter:
    """Counts calls or streams, in all and for each token."""

    def __init__(self, what: str, most: int) -> None:
        self.count = 0
        self._what = what
        self._most = most
        self._share = max(2, most // _SHARES)
        self._by_token: dict[Token, int] = {}

    def take(self, token: Token | None) -> None:
        if self.count >= self._most:
            raise self._overloaded("replica", self._most)
        if token:
            held = self._by_token.get(token, 0)
            if held >= self._share:
                raise self._overloaded("token", self._share)
            self._by_token[token] = held + 1
        self.count += 1

    def release(self, token: Token | None) -> None:
        self.count -= 1
        if token and (held := self._by_token.pop(token) - 1):
            self._by_token[token] = held

    def _overloaded(self, holder: str, most: int) -> Refusal:
        message = f"this {holder} already has {most} {self._what}: retry after a pause"
        return Refusal(Reason.OVERLOADED, message)
