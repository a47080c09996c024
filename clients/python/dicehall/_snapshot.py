"""A game at one version: what can be read from it, and what acting on it means."""

from collections.abc import AsyncGenerator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from typing import Any, Protocol, Self

from dicehall import _actions, v1
from dicehall._calls import Calls
from dicehall._errors import InvalidRequest
from dicehall._transport import NoTransport

# The actions that are open to a seat on anyone's turn, and the words for each in an error.
_OUT_OF_TURN = {"resign": "resigns", "take_seat_back": "is taken back", "ready": "is ready"}


class Reply(Protocol):
    @property
    def game(self) -> v1.Game: ...


class Snapshot:
    """Never changes: the messages that it hands out are copies."""

    __slots__ = ("_calls", "_game", "_preview", "_reply")

    def __init__(self, calls: Calls[Any], reply: Reply, *, preview: bool = False) -> None:
        self._calls: Calls[Self] = calls
        self._reply = reply
        self._game = reply.game
        self._preview = preview

    def __reduce__(self) -> tuple[object, ...]:
        """A client cannot be pickled, so a pickled game comes back without one."""
        return _without_client, (type(self), self._reply, self._preview, self._calls._token_seat)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # It never changes, and so it keeps its client.

    def __copy__(self) -> Self:
        return self

    def __repr__(self) -> str:
        standing = f"winner={self.winner}" if self.finished else f"turn_seat={self.turn_seat}"
        standing = "waiting" if self.waiting else standing
        preview = " preview" if self._preview else ""
        return f"<{type(self).__name__} {self.id!r} version={self.version} {standing}{preview}>"

    @property
    def proto(self) -> v1.Game:
        """The whole message, with the rules, settings, labels and fairness."""
        return deepcopy(self._game)

    @property
    def id(self) -> str:
        return self._game.id

    @property
    def uid(self) -> str:
        """Tells apart two games that had the same id."""
        return self._game.uid

    @property
    def version(self) -> int:
        """The number of events so far."""
        return self._game.state.version

    @property
    def state(self) -> v1.GameState:
        """The board is its `ludo` or `tric_trac`."""
        return deepcopy(self._game.state)

    @property
    def seats(self) -> tuple[v1.Seat, ...]:
        return tuple(self.proto.seats)

    @property
    def next_game_id(self) -> str:
        """This game's rematch, once a player has asked for one. Otherwise empty."""
        return self._game.next_game_id

    @property
    def waiting(self) -> bool:
        """It has not started, so it is neither finished nor anybody's turn."""
        return self._game.state.status == v1.GAME_STATUS_WAITING

    @property
    def finished(self) -> bool:
        return self._game.state.status == v1.GAME_STATUS_FINISHED

    @property
    def turn_seat(self) -> int | None:
        """The seat that must act. None while the game waits, and once it is over."""
        state = self._game.state
        return state.turn_seat if state.HasField("turn_seat") else None

    @property
    def legal_actions(self) -> tuple[v1.Action, ...]:
        """All that the seat on turn may do, but for resigning."""
        return tuple(self.state.legal_actions)

    @property
    def outcome(self) -> v1.Outcome | None:
        """None until the game is over."""
        return self.state.outcome if self.finished else None

    @property
    def winner(self) -> int | None:
        """The seat that won, if one has. Seat 0 is falsy, so compare with None."""
        outcome = self._game.state.outcome
        return outcome.winner_seat if outcome.HasField("winner_seat") else None

    @property
    def winners(self) -> tuple[int, ...]:
        """Every seat that won: one, both partners, or all who share the top score."""
        return tuple(self._game.state.outcome.winner_seats)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat, during and after a game under `points`. Otherwise empty."""
        players = self._game.state.ludo.players
        return tuple(player.score for player in players if player.HasField("score"))

    @property
    def events(self) -> tuple[v1.GameEvent, ...]:
        """The events that came with this reply, not the whole history."""
        return tuple(map(deepcopy, getattr(self._reply, "events", ())))

    @property
    def history_dropped(self) -> str:
        """Why `import_game` left out the history of a ludo.js save. Otherwise empty."""
        return getattr(self._reply, "history_dropped", "")

    @property
    def online_seats(self) -> tuple[int, ...] | None:
        """Who is at the table, on an update from `watch(presence=True)`. Otherwise None."""
        reply = self._reply
        if isinstance(reply, v1.WatchGameResponse) and reply.HasField("presence"):
            return tuple(reply.presence.online_seats)
        return None

    @property
    def signal(self) -> v1.Signal | None:
        """The `seat` and `code` of a signal, if this update from a watch brings one."""
        reply = self._reply
        if isinstance(reply, v1.WatchGameResponse) and reply.HasField("signal"):
            return deepcopy(reply.signal)
        return None

    @property
    def replayed(self) -> bool:
        """An earlier attempt with the same request id had already done the work."""
        return getattr(self._reply, "replayed", False)

    @property
    def seat_tokens(self) -> tuple[str, ...]:
        """By seat, on a game that was just created or imported. Otherwise empty."""
        return tuple(getattr(self._reply, "seat_tokens", ()))

    @property
    def spectator_token(self) -> str:
        """On a game that was just created or imported. Otherwise empty."""
        return getattr(self._reply, "spectator_token", "")

    @property
    def invite_token(self) -> str:
        """On a game with `wait` that was just created or imported. Otherwise empty."""
        return getattr(self._reply, "invite_token", "")

    @property
    def seat(self) -> int | None:
        """The caller's seat, on a game from `join_game` or `rematch`. Otherwise None."""
        return getattr(self._reply, "seat", None)

    @property
    def seat_token(self) -> str:
        """The seat's new token, from `join_game`, `rematch` or `update_seat`. Otherwise empty."""
        return getattr(self._reply, "seat_token", "")

    @property
    def server_time(self) -> datetime:
        """The store's clock at this reply. If it carried none, the game's `update_time`."""
        return getattr(self._reply, "server_time", self._game.update_time).ToDatetime(UTC)

    @property
    def _stored_version(self) -> int:
        return self.version - len(self.events) if self._preview else self.version

    async def _act(
        self,
        actions: Sequence[v1.Action],
        seat: int | None,
        request_id: str | None,
        validate_only: bool,
    ) -> Self:
        if not all(isinstance(action, v1.Action) for action in actions):
            raise InvalidRequest("actions must each be a v1.Action: spread a list with *")
        verbs = [_OUT_OF_TURN.get(action.WhichOneof("kind") or "") for action in actions]
        any_version = len(verbs) == 1 and verbs[0] and not self._preview
        if seat is None:
            seat = self._calls._token_seat
        if seat is None and actions:
            if verb := next(filter(None, verbs), None):
                raise InvalidRequest(f"Say which seat {verb}: it need not be the one on turn")
            seat = self.turn_seat
        if self._preview and self.events:  # A repeated `Ready` makes none.
            seat, actions = self._extend_preview(seat, actions)
        return await self._calls.act(
            self.id,
            *actions,
            seat=seat,
            on_turn=seat is None,  # Nobody is on turn, as the service will say.
            expected_version=None if any_version else self._stored_version,
            request_id=request_id,
            validate_only=validate_only,
            uid=self.uid,
        )

    def _extend_preview(
        self, seat: int | None, actions: Sequence[v1.Action]
    ) -> tuple[int, list[v1.Action]]:
        # The service plays forced moves again, but only after the last action that it is sent.
        causes = (v1.CAUSE_PLAYER, v1.CAUSE_FORCED) if actions else (v1.CAUSE_PLAYER,)
        unsent = [event for event in self.events if event.cause in causes]
        owner = unsent[0].seat
        if seat not in (None, owner):
            raise InvalidRequest(
                f"This is a preview of seat {owner}'s actions: store them with act() "
                f"before seat {seat} acts"
            )
        return owner, [*map(_action_of, unsent), *actions]

    async def _refresh(self) -> Self:
        return await self._calls._refresh(self.id, self.uid)

    def _watch(self, *, presence: bool, signals: bool) -> AsyncGenerator[Self, None]:
        return self._calls._watch(
            self.id, self._stored_version, self.uid, presence=presence, signals=signals
        )


def _action_of(event: v1.GameEvent) -> v1.Action:
    return _actions.take_seat_back() if event.HasField("seat_change") else event.action


def _without_client(  # Pickles name this function.
    kind: type[Snapshot], reply: Reply, preview: bool = False, seat: int | None = None
) -> Snapshot:
    return kind(Calls(NoTransport(), kind, timeout=1, token_seat=seat), reply, preview=preview)
