"""The calls that create, play and follow a game, written once for both clients."""

import time
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from typing import Unpack

from grpc import StatusCode

from dicehall import _requests, v1
from dicehall._caller import G
from dicehall._errors import DicehallError, GameNotFound, InvalidRequest, Unreachable, VersionAhead
from dicehall._fields import build, enum
from dicehall._requests import TableOptions
from dicehall._retry import Retries
from dicehall._table_calls import TableCalls

_EVENTS_PER_PAGE = 1_000
_HEARTBEAT_S = 10
_ANALYSIS_WAIT_S = 70  # The service itself gives up on a part that has waited for a minute.


class Calls(TableCalls[G]):
    """Every call, as a coroutine."""

    async def create_ludo(
        self,
        players: int | None = None,
        *,
        dice_count: int = 1,
        require_kill_to_ascend: bool | None = None,
        safe_squares: bool | None = None,
        no_blocks: bool | None = None,
        three_sixes_forfeit: bool | None = None,
        bonus_roll_on_kill: bool | None = None,
        bonus_roll_on_ascend: bool | None = None,
        born_on: Sequence[int] = (),
        opposite_seats: bool | None = None,
        play_for_places: bool | None = None,
        preset: str | v1.LudoPreset.ValueType | None = None,
        partners: bool | None = None,
        tokens_to_win: int | None = None,
        start_on_board: int | None = None,
        killed_to_start: bool | None = None,
        kill_to_enter_home: bool | None = None,
        points: bool | Mapping[str, int] | v1.LudoPoints | None = None,
        goal_bonus: int | None = None,
        kill_bonus: int | None = None,
        turn_limit: int | None = None,
        variant: str | v1.LudoVariant.ValueType | None = None,
        three_tries: bool | None = None,
        clockwise_turns: bool | None = None,
        bounce_back: bool | None = None,
        **table: Unpack[TableOptions],
    ) -> G:
        """Start a game of Ludo. The house rules are those of `v1.LudoRules`.

        `players` defaults to the number of `seats`, or else to 4.

        `preset` is "classic", "master", "quick" or "points", and False turns off a rule of it.
        `goal_bonus`, `kill_bonus` and `turn_limit` are the fields of `points`, and giving one turns
        that on. `variant` is "maedn" or "parchis", which have their own boards and take no preset.
        """
        switches = {
            "require_kill_to_ascend": require_kill_to_ascend,
            "safe_squares": safe_squares,
            "no_blocks": no_blocks,
            "three_sixes_forfeit": three_sixes_forfeit,
            "bonus_roll_on_kill": bonus_roll_on_kill,
            "bonus_roll_on_ascend": bonus_roll_on_ascend,
            "opposite_seats": opposite_seats,
            "play_for_places": play_for_places,
            "partners": partners,
            "killed_to_start": killed_to_start,
            "kill_to_enter_home": kill_to_enter_home,
            "three_tries": three_tries,
            "clockwise_turns": clockwise_turns,
            "bounce_back": bounce_back,
        }
        off = [name for name, value in {**switches, "points": points}.items() if value is False]
        rules = build(
            v1.LudoRules,
            player_count=len(table.get("seats") or ()) or 4 if players is None else players,
            dice_count=dice_count,
            born_on=born_on,
            preset=enum("preset", v1.LudoPreset.DESCRIPTOR, preset),
            variant=enum("variant", v1.LudoVariant.DESCRIPTOR, variant),
            without=off if preset else None,
            tokens_to_win=tokens_to_win,
            start_on_board=start_on_board,
            points=_requests.ludo_points(
                points, goal_bonus=goal_bonus, kill_bonus=kill_bonus, turn_limit=turn_limit
            ),
            **switches,
        )
        return await self.create_game(v1.Rules(ludo=rules), **table)

    async def create_trictrac(
        self,
        *,
        all_home_to_bear_off: bool = False,
        opposite_doubles: bool = False,
        roll_again: bool = False,
        enter_all_first: bool = False,
        **table: Unpack[TableOptions],
    ) -> G:
        """Start a game of Tric-Trac."""
        rules = build(
            v1.TricTracRules,
            all_home_to_bear_off=all_home_to_bear_off,
            opposite_doubles=opposite_doubles,
            roll_again=roll_again,
            enter_all_first=enter_all_first,
        )
        return await self.create_game(v1.Rules(tric_trac=rules), **table)

    async def create_game(self, rules: v1.Rules, **table: Unpack[TableOptions]) -> G:
        """Start whichever game the rules describe."""
        request = _requests.create_game(rules, table)
        return self._snapshot(self, await self._call("CreateGame", request))

    async def describe_board(self, rules: v1.Rules) -> v1.LudoBoard:
        """What it takes to draw the board of a game of Ludo, given that game's `rules`."""
        request = build(v1.DescribeBoardRequest, rules=rules)
        reply: v1.DescribeBoardResponse = await self._call("DescribeBoard", request)
        return reply.ludo

    async def get_game(self, game_id: str, *, version: int | None = None) -> G:
        """The game as it is now, or as it stood at a version."""
        request = build(v1.GetGameRequest, game_id=game_id, version=version)
        return self._snapshot(self, await self._call("GetGame", request))

    async def act(
        self,
        game_id: str,
        *actions: v1.Action,
        seat: int | None = None,
        player_id: str | None = None,
        on_turn: bool = False,
        expected_version: int | None = None,
        request_id: str | None = None,
        validate_only: bool = False,
        uid: str | None = None,
    ) -> G:
        """Apply all of one seat's actions, or none. Give `seat`, `player_id` or `on_turn`."""
        request = _requests.act(
            actions,
            request_id,
            game_id=game_id,
            seat=seat,
            player_id=player_id,
            on_turn=on_turn or None,
            expected_version=expected_version,
            validate_only=validate_only,
            uid=uid,
        )
        reply = await self._call("Act", request)
        return self._snapshot(self, reply, preview=validate_only and not reply.replayed)

    def watch(
        self,
        game_id: str,
        *,
        after_version: int | None = None,
        presence: bool = False,
        signals: bool = False,
    ) -> AsyncGenerator[G, None]:
        """The game at once and after each change, to its end, with every event exactly once.

        With `presence`, each update has `online_seats`, and a change to those is an update with
        no events. A seat is online while its token holds such a watch.

        With `signals`, each one is an update with `signal` and no events. The watch then goes on
        for five minutes after the game's end, and has an update when `next_game_id` is set.
        """
        return self._watch(game_id, after_version, uid=None, presence=presence, signals=signals)

    async def events(
        self, game_id: str, *, after_version: int = 0
    ) -> AsyncGenerator[v1.GameEvent, None]:
        """The game's history so far, in order."""
        request = build(
            v1.ListEventsRequest,
            game_id=game_id,
            after_version=after_version,
            page_size=_EVENTS_PER_PAGE,
        )
        while page := (await self._call("ListEvents", request)).events:
            request.after_version = page[-1].version
            for event in page:
                yield event

    async def suggest_actions(
        self, game_id: str, *, level: str | v1.BotLevel.ValueType | None = None
    ) -> v1.SuggestActionsResponse:
        """Ways to play the rest of the roll, best first. The default level is the strongest."""
        number = enum("level", v1.BotLevel.DESCRIPTOR, level)
        request = build(v1.SuggestActionsRequest, game_id=game_id, level=number)
        reply: v1.SuggestActionsResponse = await self._call("SuggestActions", request)
        return reply

    async def analyze_game(self, game_id: str) -> AsyncGenerator[v1.AnalyzeGameResponse, None]:
        """An ended game's luck and errors, with each roll once. The last part has the summary."""
        request = build(v1.AnalyzeGameRequest, game_id=game_id)
        retries, version = Retries(self._timeout), -1
        while True:
            stream = self._transport.stream(
                "AnalyzeGame", request, _ANALYSIS_WAIT_S, _ANALYSIS_WAIT_S
            )
            try:
                async with aclosing(stream):
                    async for reply in stream:
                        # A stream that is opened again repeats the same parts.
                        if (reached := reply.rolls[-1].version if reply.rolls else 0) > version:
                            version, retries = reached, Retries(self._timeout)
                            yield reply
                        if reply.summary:
                            return
                failure: DicehallError = Unreachable("The analysis ended before its summary")
            except DicehallError as error:
                failure = error
            await self._transport.sleep(retries.pause_after(failure))

    async def health(self, service: str = "") -> bool:
        """Whether a replica says that it can serve. Raises `Unreachable` if none answers."""
        from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

        try:
            reply = await self._call("Check", build(HealthCheckRequest, service=service))
        except DicehallError as error:
            if error.code is StatusCode.NOT_FOUND:
                raise InvalidRequest(f"No health is reported for service {service!r}") from None
            raise
        return bool(reply.status == HealthCheckResponse.SERVING)

    async def _refresh(self, game_id: str, uid: str) -> G:
        reply = await self._call("GetGame", v1.GetGameRequest(game_id=game_id))
        _check_uid(reply.game, uid)
        return self._snapshot(self, reply)

    async def _watch(
        self,
        game_id: str,
        after_version: int | None,
        uid: str | None,
        *,
        presence: bool,
        signals: bool,
    ) -> AsyncGenerator[G, None]:
        request = build(
            v1.WatchGameRequest,
            game_id=game_id,
            after_version=after_version,
            presence=presence,
            signals=signals,
        )
        request.heartbeat.FromSeconds(_HEARTBEAT_S)
        silence = 2.5 * _HEARTBEAT_S  # Two heartbeats have been missed.
        retries = Retries(self._timeout)
        last: v1.WatchGameResponse | None = None
        clock_offset_ns = 0  # From this process's monotonic clock to the store's.
        while True:
            stream = self._transport.stream(
                "WatchGame", request, retries.attempt_timeout(), silence
            )
            try:
                async with aclosing(stream):
                    async for reply in stream:
                        clock_offset_ns = _keep_time(reply, clock_offset_ns)
                        if reply.HasField("game"):
                            uid = _check_uid(reply.game, uid)
                        if not _is_news(reply, last):
                            continue
                        _fill_in(reply, last)
                        last, retries = reply, Retries(self._timeout, endless=True)
                        request.after_version = reply.game.state.version
                        yield self._snapshot(self, reply)
                        if _has_ended(reply) and not signals:
                            return
                if last and _has_ended(last):
                    return
                failure: DicehallError = Unreachable("The watch ended before the game did")
            except VersionAhead:
                if uid:
                    await self._refresh(game_id, uid)  # A younger game may have taken the id.
                raise
            except DicehallError as error:
                failure = error
            await self._transport.sleep(retries.pause_after(failure))


def _keep_time(reply: v1.WatchGameResponse, offset_ns: int) -> int:
    """Gives a signal the `server_time` that it lacks, and returns the offset for the next."""
    if not reply.HasField("server_time"):
        reply.server_time.FromNanoseconds(time.monotonic_ns() + offset_ns)
    return reply.server_time.ToNanoseconds() - time.monotonic_ns()


def _has_ended(reply: v1.WatchGameResponse) -> bool:
    return reply.game.state.status == v1.GAME_STATUS_FINISHED


def _is_news(reply: v1.WatchGameResponse, last: v1.WatchGameResponse | None) -> bool:
    """A heartbeat is not, nor is the opening message of a resumed stream that missed nothing."""
    if last is None:
        return reply.HasField("game")
    has_rematch = reply.game.next_game_id not in ("", last.game.next_game_id)
    if reply.events or reply.HasField("signal") or has_rematch:
        return True
    if not last.HasField("presence"):
        return False
    # An outage can move a deadline. Only a watch with presence expects updates with no events.
    is_later = reply.HasField("game") and reply.game.state != last.game.state
    return is_later or (reply.HasField("presence") and reply.presence != last.presence)


def _fill_in(reply: v1.WatchGameResponse, last: v1.WatchGameResponse | None) -> None:
    """The service sends the game or the presence only if it has changed. An update has both."""
    for name in ("game", "presence"):
        if last is not None and last.HasField(name) and not reply.HasField(name):
            getattr(reply, name).CopyFrom(getattr(last, name))


def _check_uid(game: v1.Game, uid: str | None) -> str:
    if uid and game.uid != uid:
        raise GameNotFound(f"Game {game.id!r} is gone, and another game now has its id")
    return game.uid
