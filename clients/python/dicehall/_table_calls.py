"""The calls that run tables rather than play at them, written once for both clients."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Unpack

from dicehall import _requests, v1
from dicehall._caller import Caller, G
from dicehall._errors import DicehallError, Unreachable
from dicehall._fields import build, enum, refuse_empty, timestamp
from dicehall._requests import ImportOptions
from dicehall._retry import Retries
from dicehall._tokens import Tokens

_FEED_SILENCE_S = 25  # An idle feed repeats its cursor at least every 10 s.


@dataclass(frozen=True)
class FeedBatch:
    """Deal with the notices, of which there may be none, and then store the cursor."""

    notices: tuple[v1.Notice, ...]
    cursor: str


class Listed(NamedTuple):
    """Stands for a reply, for a game that came in a page."""

    game: v1.Game


class TableCalls(Caller[G]):
    async def get_tokens(self, game_id: str) -> Tokens:
        """The game's seat tokens, spectator token and invite token."""
        reply = await self._call("GetTokens", build(v1.GetTokensRequest, game_id=game_id))
        return Tokens(tuple(reply.seat_tokens), reply.spectator_token, reply.invite_token)

    async def update_seat(
        self,
        game_id: str,
        seat: int,
        value: v1.Seat | str,
        *,
        expected_version: int | None = None,
        request_id: str | None = None,
    ) -> G:
        """Hand a seat to a `player_id` or a bot. The result's `seat_token` replaces the old one."""
        request = build(
            v1.UpdateSeatRequest,
            game_id=game_id,
            seat=seat,
            value=_requests.seat(value),
            expected_version=expected_version,
            request_id=request_id or _requests.new_request_id(),
        )
        return self._snapshot(self, await self._call("UpdateSeat", request))

    async def join_game(
        self,
        game_id: str,
        *,
        player_id: str | None = None,
        display_name: str | None = None,
        request_id: str | None = None,
    ) -> G:
        """Take the first open seat. The result has that `seat` and its `seat_token`."""
        request = build(
            v1.JoinGameRequest,
            game_id=game_id,
            player_id=player_id,
            display_name=display_name,
            request_id=request_id or _requests.new_request_id(),
        )
        return self._snapshot(self, await self._call("JoinGame", request))

    async def start_game(self, game_id: str) -> G:
        """End a game's wait now, with bots in the open seats. One that has started is unchanged."""
        request = build(v1.StartGameRequest, game_id=game_id)
        return self._snapshot(self, await self._call("StartGame", request))

    async def rematch(self, game_id: str) -> G:
        """The next game, in which this seat token's player has a new `seat` and `seat_token`."""
        request = build(v1.RematchRequest, game_id=game_id)
        return self._snapshot(self, await self._call("Rematch", request))

    async def send_signal(self, game_id: str, code: str) -> None:
        """Tell the table a code, such as an emote's name.

        It is never retried, since it might then show twice.
        """
        request = build(v1.SendSignalRequest, game_id=game_id, code=code)
        await self._transport.call("SendSignal", request, self._timeout)

    async def cancel_game(self, game_id: str, *, uid: str | None = None) -> G:
        """End a game with no winner. One that has ended stays as it is."""
        request = build(v1.CancelGameRequest, game_id=game_id, uid=uid)
        return self._snapshot(self, await self._call("CancelGame", request))

    async def delete_game(self, game_id: str, *, uid: str | None = None) -> None:
        """Remove an ended game. A missing one is no error."""
        await self._call("DeleteGame", build(v1.DeleteGameRequest, game_id=game_id, uid=uid))

    async def erase_player(self, player_id: str) -> int:
        """Blank a player's id and name in every game. Returns how many games that changed."""
        request, count = build(v1.ErasePlayerRequest, player_id=player_id), 0
        while True:
            page: v1.ErasePlayerResponse = await self._call("ErasePlayer", request, slow=True)
            count += page.erased_games
            if not page.next_page_token:
                return count
            request.page_token = page.next_page_token

    async def list_games(
        self,
        *,
        player_id: str | None = None,
        ever_seated: bool = False,
        label: str | None = None,
        status: str | v1.GameStatus.ValueType | None = None,
        created_after: datetime | None = None,
        created_before: datetime | None = None,
        page_size: int | None = None,
    ) -> AsyncGenerator[G, None]:
        """Games, newest first.

        `label` is "key=value", and `status` is "waiting", "active" or "finished". With
        `ever_seated`, `player_id` also finds the games whose seat that player lost or left.
        """
        refuse_empty(player_id=player_id, label=label, status=status)
        request = build(
            v1.ListGamesRequest,
            player_id=player_id,
            ever_seated=ever_seated,
            label=label,
            status=enum("status", v1.GameStatus.DESCRIPTOR, status),
            created_after=timestamp("created_after", created_after),
            created_before=timestamp("created_before", created_before),
            page_size=page_size,
        )
        while True:
            page = await self._call("ListGames", request)
            for game in page.games:
                yield self._snapshot(self, Listed(game))
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    async def get_overview(self) -> v1.GetOverviewResponse:
        """How many games are active or waiting, and how late the service is for any."""
        reply: v1.GetOverviewResponse = await self._call("GetOverview", v1.GetOverviewRequest())
        return reply

    async def list_outages(self, game_id: str) -> list[v1.Outage]:
        """The times at which no replica could serve the game, oldest first."""
        request = build(v1.ListOutagesRequest, game_id=game_id)
        return list((await self._call("ListOutages", request)).outages)

    async def export_game(
        self,
        game_id: str,
        *,
        format: str | v1.ExportFormat.ValueType = "dicehall_json",  # noqa: A002  As in the protos.
    ) -> bytes:
        """The game as a file, in "dicehall_json" or "ludo_js". A very long one is gzipped."""
        number = enum("format", v1.ExportFormat.DESCRIPTOR, format)
        request = build(v1.ExportGameRequest, game_id=game_id, format=number)
        return bytes((await self._call("ExportGame", request, slow=True)).content)

    async def import_game(
        self,
        content: bytes,
        *,
        validate_only: bool = False,
        merge_labels: bool = False,
        **table: Unpack[ImportOptions],
    ) -> G:
        """Make a game from a file in either format. A keyword changes only what it names.

        A `turn_timeout`, `time_limit` or `wait` of 0 takes away the file's. With
        `merge_labels`, `labels` are added to the file's.
        """
        request = _requests.import_game(
            content, table, validate_only=validate_only, merge_labels=merge_labels
        )
        return self._snapshot(self, await self._call("ImportGame", request, slow=True))

    async def list_notices(
        self, cursor: str | None = None, *, label: str | None = None, page_size: int | None = None
    ) -> AsyncGenerator[v1.ListNoticesResponse, None]:
        """Pages of the notices after the cursor, until it has caught up. There is at least one.

        Deal with a page's `notices`, and then store its `cursor`.
        """
        refuse_empty(label=label)
        request = build(v1.ListNoticesRequest, cursor=cursor, label=label, page_size=page_size)
        while True:
            page = await self._call("ListNotices", request)
            request.cursor = page.cursor
            yield page
            if not page.more:
                return

    async def get_webhook_status(self) -> v1.GetWebhookStatusResponse:
        """How far behind the webhooks are, and the oldest notices that keep failing."""
        request = v1.GetWebhookStatusRequest()
        reply: v1.GetWebhookStatusResponse = await self._call("GetWebhookStatus", request)
        return reply

    async def retry_webhooks(self, game_id: str | None = None) -> int:
        """Send one game's failing notice again now, or every game's. Returns for how many games."""
        refuse_empty(game_id=game_id)
        request = build(v1.RetryWebhooksRequest, game_id=game_id)
        return int((await self._call("RetryWebhooks", request)).games)

    async def feed(
        self, cursor: str | None = None, *, from_now: bool = False, label: str | None = None
    ) -> AsyncGenerator[FeedBatch, None]:
        """All games' notices after the cursor, without end. `from_now` applies if there is none."""
        refuse_empty(label=label)
        start = {"cursor": cursor} if cursor else {"from_now": from_now or None}
        request = build(v1.WatchFeedRequest, label=label, **start)
        retries = Retries(self._timeout)
        while True:
            stream = self._transport.stream(
                "WatchFeed", request, retries.attempt_timeout(), _FEED_SILENCE_S
            )
            try:
                async with aclosing(stream):
                    async for reply in stream:
                        retries = Retries(self._timeout, endless=True)
                        request.cursor = f"{reply.cursor}.{reply.feed_id}"
                        yield FeedBatch(tuple(reply.notices), request.cursor)
                failure: DicehallError = Unreachable("The feed ended")
            except DicehallError as error:
                failure = error
            await self._transport.sleep(retries.pause_after(failure))
