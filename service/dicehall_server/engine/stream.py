"""Where a streaming call's handler puts its responses."""

from typing import Protocol

from dicehall_server.convert.updates import Response


class Stream(Protocol):
    async def send(self, response: Response, *, is_last: bool = False) -> None:
        """Waits while the client is not reading."""

    def offer(self, response: Response) -> bool:
        """Sends a response after the first, if that takes no waiting. Returns whether it did."""
