"""The full-screen front of the play loop, for the people at this keyboard."""

import asyncio
import uuid
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.binding import BindingType

import dicehall
from dicehall import Client, Game
from dicehall.v1 import Action, ActionType, Cause
from dicehall_cli.games import kind_of
from dicehall_cli.games.canvas import Marks
from dicehall_cli.games.notation import write_actions
from dicehall_cli.render.escape import escape
from dicehall_cli.render.screen import awaits_typed_dice, headline
from dicehall_cli.render.text import hint_columns
from dicehall_cli.session.fullscreen.app import WatchApp
from dicehall_cli.session.fullscreen.dialogs import Emotes, Question
from dicehall_cli.session.fullscreen.draft import Choice, DraftMove
from dicehall_cli.session.fullscreen.widgets import Board, buttons, choice_rows
from dicehall_cli.session.loop import Problem, ProblemKind, Request, Result, timed_out
from dicehall_cli.session.moves import fetch_hints

_FACES, _MAX_DICE = "123456", 4
_LONGEST_PAUSE_S, _LAST_MOMENT_S = 0.5, 2
_FORCED = "Forced, and so played for you:"


class PlayApp(WatchApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter,space", "go"),
        ("left,up", "cursor(-1)"),
        ("right,down", "cursor(1)"),
        *((digit, f"digit('{digit}')") for digit in "123456789"),
        ("u,backspace", "undo"),
        ("h", "hint"),
        ("x", "resign"),
        ("b", "take_seat_back"),
        ("s", "start"),
        ("a", "play_again"),
        ("e", "emote"),
    ]
    KEYS: ClassVar[Mapping[str, str]] = {
        "Enter or Space": "roll, play the chosen move, or confirm a roll of several moves",
        "Arrows": "choose a move",
        "A digit": "play the move that it marks",
        "A click": "move that piece, or move to that place. On the dice: roll or confirm",
        "u or Backspace": "take a move back, until the roll is confirmed",
        "h": "show the best ways to play this roll, with their chances of winning",
        "x": "resign",
        "b": "take your seat back from a bot, if the table allows it",
        "s": "as the host of a waiting table, start now with bots in the open seats",
        "a": "after `join`, play again, if the table allows it",
        "e": "after `join`, send the table an emote",
        "q": "leave without resigning",
        **WatchApp.KEYS,
    }

    def __init__(self, client: Client, game: Game, *, seat: int | None = None) -> None:
        super().__init__(client, game, seat=seat)
        self.draft = DraftMove(game)
        self.busy = False
        self._note = ""
        # A timeout can take a seat out of the game, and its player should still be told.
        self._seats_before_update = self.session.my_seats
        self._requests: deque[tuple[Request, asyncio.Future[Result]]] = deque()

    @property
    def ready(self) -> bool:
        """Whether keys may play. While busy they would act on a position that is not shown yet."""
        return self.session.is_my_move and not self.busy

    @property
    def _types_dice(self) -> bool:
        return self.session.is_my_move and awaits_typed_dice(self.game.proto)

    # What the player does

    def action_go(self) -> None:
        draft = self.draft
        if not self.ready:
            return
        if draft.chosen:
            self._pick(draft.chosen)
        elif draft.is_complete:
            self._attempt(partial(self._store, draft.position))
        elif draft.typed_dice or not self._types_dice:
            self._attempt(partial(self._roll, draft))

    def action_play(self, index: int) -> None:
        if self.ready and index < len(self.draft.choices):
            self._pick(self.draft.choices[index])

    def action_digit(self, digit: str) -> None:
        if self.ready and self._types_dice:
            if digit in _FACES and len(self.draft.typed_dice) < _MAX_DICE:
                self.draft.typed_dice.append(int(digit))
            self.redraw()
        elif self.ready:
            self._pick(self.draft.press(digit))

    def action_cursor(self, by: int) -> None:
        if self.ready and self.draft.choices:
            self.draft.step_cursor(by)
            self.redraw()

    def action_undo(self) -> None:
        if self.ready and self.draft.typed_dice:
            self.draft.typed_dice.pop()
        elif self.ready and self.draft.can_undo:
            self.draft.undo()
        self._say("")

    def action_hint(self) -> None:
        if self.ready and (self.draft.choices or self.draft.pending):
            self._attempt(partial(self._ask_for_hints, self.draft))
        elif self.ready:
            self._say("Roll first, and then ask.")

    def action_resign(self) -> None:
        mine = [] if self.game.finished else self.session.my_seats
        seats = [seat for seat in mine if len(mine) == 1 or seat == self.game.turn_seat]
        if not seats:
            self._say("With several people here, resign on your own turn." if mine else "")
            return

        def answered(yes: bool | None) -> None:
            if yes:
                self._attempt(partial(self._store, self.game, dicehall.resign(), seat=seats[0]))

        who = kind_of(self.game.proto).side(self.game.proto, seats[0])
        question = Text.assemble("Resign for ", who, "? That cannot be undone.")
        if self.game.waiting:
            question = Text.assemble("Give up your seat as ", who, "?")
        self.push_screen(Question(question), answered)

    def action_take_seat_back(self) -> None:
        seat = self.session.seat_to_take_back
        if seat is not None and not self.busy:
            self._attempt(partial(self._store, self.game, dicehall.take_seat_back(), seat=seat))

    def action_start(self) -> None:
        if self.session.can_start and not self.busy:
            self._attempt(partial(self._send, self.game.start))

    def action_play_again(self) -> None:
        if self.session.can_play_again and not self.busy:
            self._attempt(partial(self._send, self.session.play_again))

    def action_emote(self) -> None:
        async def send(code: str) -> None:
            sent = await self.session.call(partial(self.session.send_signal, code))
            if isinstance(sent, Problem):
                self._say(str(sent.error))

        def chosen(code: str | None) -> None:
            if code:
                self.launch(partial(send, code))

        if self.session.seat is not None:
            self.push_screen(Emotes(), chosen)

    def on_board_touched(self, touch: Board.Touched) -> None:
        if self.ready and touch.clicked:
            self._pick(self.draft.click(touch.place))
        elif self.ready:
            chosen = self.draft.chosen
            self.draft.point_at(touch.place)
            if self.draft.chosen is not chosen:
                self.redraw()

    @on(events.Click, "#dice")
    def _dice_clicked(self) -> None:
        if not self.draft.choices:
            self.action_go()

    def tick(self) -> None:
        super().tick()
        left_s = min(self.session.clock.left_s, self.session.game_clock.left_s)
        if self.draft.is_complete and left_s < _LAST_MOMENT_S:
            self.action_go()  # Confirm the moves, so that the player does not lose on time.

    def _pick(self, choice: Choice | None) -> None:
        if choice:
            self._attempt(partial(self._move, self.draft, choice))
        else:
            self._say("" if self.draft.held is None else "Now click where it is to go.")

    # What the service is asked

    def _attempt(self, work: Callable[[], Awaitable[object]]) -> None:
        """Ignore keys until the work is done. If it returns a `Problem`, show that as a note."""

        async def attempt() -> None:
            match await work():
                case Problem(ProblemKind.STALE):
                    self._note = self._note or "The game had moved on, so that was not played."
                case Problem(_, error):
                    self._note = str(error)  # If the game or the seat is gone, the watch will end.
            self.busy = False
            self.redraw()

        self.busy, self._note = True, ""
        self.launch(attempt)

    async def _roll(self, draft: DraftMove) -> Result | None:
        rolled = await self._store(draft.stored, dicehall.roll(*draft.typed_dice))
        if not isinstance(rolled, Game):
            return rolled
        roll = rolled.events[0]
        if forced := [event.action for event in rolled.events if event.cause == Cause.CAUSE_FORCED]:
            _, *moves = write_actions([roll.action, *forced], rolled.proto)
            self._note = f"{_FORCED} {' '.join(moves)}"
        if roll.next_action_type != ActionType.ACTION_TYPE_MOVE:
            self._note = f"No move with {' '.join(map(str, roll.action.roll.dice))}."
            logged = (e for e in self.session.log.entries if e.event.version == roll.version)
            if comment := next((entry.comment for entry in logged), ""):
                self._note = f"No move: {comment}."
        elif self.game.version == rolled.version:
            return await self._move(self.draft, None)
        return None

    async def _move(self, draft: DraftMove, choice: Choice | None) -> Result | None:
        """Play the choice and each forced move after it, at the pace of the table's bots."""
        pause_s = self.game.proto.settings.bot_delay.ToTimedelta().total_seconds()
        forced = []
        while choice or draft.is_forced:
            if choice is None:
                choice = draft.choices[0]
                forced.append(choice.notation)
                self._say(f"{_FORCED} {' '.join(forced)}")
                await asyncio.sleep(min(pause_s, _LONGEST_PAUSE_S))
            act = partial(draft.position.act, choice.action, validate_only=True)
            preview = await self.session.call(act)
            if isinstance(preview, Problem):
                return preview
            draft.advance(preview)
            choice = None
        if draft.is_complete and not draft.needs_confirming:
            return await self._store(draft.position)
        return None

    async def _store(self, position: Game, *actions: Action, seat: int | None = None) -> Result:
        """Have the play loop send a preview's moves and these actions, and wait until they show.

        Every retry carries the same request id, so they are played once whatever the outage.
        """
        act = partial(position.act, *actions, seat=seat, request_id=uuid.uuid4().hex)
        return await self._send(act)

    async def _send(self, request: Request) -> Result:
        reply: asyncio.Future[Result] = asyncio.Future()
        self._requests.append((request, reply))
        self.session.wake()
        result = await reply
        if isinstance(result, Game):
            await self.session.catch_up()
        return result

    async def _ask_for_hints(self, draft: DraftMove) -> Problem | None:
        hints = await self.session.call(partial(fetch_hints, self.session.client, draft.stored))
        if isinstance(hints, Problem):
            return hints
        if not draft.take_hints(hints):
            self._note = "Hints are for the whole roll. Press u to take your moves back."
        elif draft.choices:
            self._note = "The best move is chosen: Enter plays it."
        return None

    # What the play loop calls

    def is_open(self) -> bool:
        return not (self.session.has_withdrawn or self.session.next_token)

    def next_request(self) -> Request | None:
        return self._requests[0][0] if self._requests else None

    def show_result(self, result: Result) -> None:
        _, reply = self._requests.popleft()
        if not reply.cancelled():
            reply.set_result(result)
        if not self.is_open():
            self.exit()

    def show_update(self, update: Game) -> None:
        if update.version != self.draft.stored.version:
            if self.draft.pending and not self.busy:
                self._note = "The game moved on, so your moves were taken back."
            self.draft = DraftMove(update)
        if timed_out(update, self._seats_before_update):
            self._note = "Your time ran out."
        self._seats_before_update = self.session.my_seats
        super().show_update(update)

    # What the player sees

    def draw(self) -> None:
        draft = self.draft
        chosen = draft.chosen if self.session.is_my_move else None
        routes = [c.route for c in draft.choices if chosen and draft.held in (None, c.route.origin)]
        log = [*self.session.log.entries, *self.session.log.preview(draft.pending)]
        hints = [hint_columns(hint, self.game.proto) for hint in draft.hints]
        self.show_position(draft.position.proto, log, Marks(routes, chosen and chosen.route), hints)
        rows = choice_rows(draft.choices, chosen, self.size.width, 2) if chosen else []
        if self._types_dice:
            self.show_dice(Text("Your dice"), draft.typed_dice, draft.typed_dice)
            faces = buttons((face, "", f"app.digit('{face}')") for face in _FACES)
            rows = [Text.assemble("Type what each die shows: ", faces)]
        self.lines["choices"].show(*rows)
        self.lines["note"].show(Text(escape(self._note) or self.table_note(), "italic"))
        self.show_keys(*self._keys())
        self.show_status()

    def table_note(self) -> str:
        if not self.session.can_play_again:
            return super().table_note()
        is_asked = self.game.proto.next_game_id
        return f"{'Another player wants a rematch. ' if is_asked else ''}Press a to play again."

    def status_line(self) -> Text:
        game, seat = self.game.proto, self.session.seat
        if self.draft.is_complete:
            return Text("Enter confirms these moves." if self.ready else "", "bold")
        line = headline(self.draft.position.proto)
        if self.session.is_my_move:
            line.append(" Your move.", "bold")
        elif seat is not None and not self.game.finished:
            line = Text.assemble(line, " You are ", kind_of(game).side(game, seat), ".")
            if game.seats[seat].bot:
                line.append(" A bot plays your seat.")
            elif awaits_typed_dice(game):
                line.append(" The table's owner rolls.")
        return line

    def _keys(self) -> Iterator[tuple[str, str, str]]:
        draft = self.draft
        if self.session.is_my_move:
            does = "play" if draft.choices else "confirm" if draft.pending else "roll"
            yield "Enter", does, "app.go"
            if draft.choices:
                yield "←→", "choose", "app.cursor(1)"
            if draft.can_undo or draft.typed_dice:
                yield "u", "undo", "app.undo"
            if draft.choices or draft.pending:
                yield "h", "hint", "app.hint"
        if self.session.seat_to_take_back is not None:
            yield "b", "take seat back", "app.take_seat_back"
        if self.session.can_start:
            yield "s", "start with bots", "app.start"
        if self.session.can_play_again:
            yield "a", "play again", "app.play_again"
        if self.session.my_seats and not self.game.finished:
            yield "x", "give up seat" if self.game.waiting else "resign", "app.resign"
        if self.session.seat is not None and not self.session.is_my_move:  # Then there is room.
            yield "e", "emote", "app.emote"

    def _say(self, note: str) -> None:
        self._note = note
        self.redraw()
