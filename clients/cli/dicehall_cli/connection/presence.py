"""Shows the people at one keyboard as online, to whoever watches their game from elsewhere."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from dicehall import Client, DicehallError, Game, NotAllowed
from dicehall_cli.connection.remote import Remote, connect


@contextmanager
def seats_online(remote: Remote, client: Client, game: Game) -> Iterator[None]:
    """Holds a watch with each person's token, since a watch with an API key stands for no seat."""
    try:
        tokens = game.seat_tokens or client.get_tokens(game.id).seat_tokens
    except NotAllowed:
        tokens = ()  # The caller has a game's token, so its own watch is seen.
    with ExitStack() as stack:
        for seat, token in zip(game.seats, tokens, strict=False):
            if token and not seat.bot and not seat.left_reason:
                seated = stack.enter_context(connect(replace(remote, token=token, token_file="")))
                threading.Thread(target=_hold_watch, args=[seated, game.id], daemon=True).start()
        yield


def _hold_watch(client: Client, game_id: str) -> None:
    with suppress(DicehallError):  # Closing the client ends it. The play loop reports any trouble.
        deque(client.watch(game_id, presence=True), maxlen=0)
