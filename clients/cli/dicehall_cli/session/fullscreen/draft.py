"""The moves that a player has made with a roll but not yet sent, and those still on offer."""

from collections.abc import Sequence
from typing import NamedTuple

from dicehall import Game
from dicehall.v1 import Action, ActionType, GameEvent, Suggestion
from dicehall_cli.games import kind_of
from dicehall_cli.games.canvas import Place, Route
from dicehall_cli.games.notation import write_action
from dicehall_cli.render.text import hinted_moves

_DIGITS = "123456789"


class Choice(NamedTuple):
    action: Action
    notation: str
    remark: str
    route: Route


class DraftMove:
    """Every position here comes from the service: it is the stored one, or a preview."""

    def __init__(self, stored: Game) -> None:
        self.stored = stored
        self.hints: Sequence[Suggestion] = ()
        self.typed_dice: list[int] = []
        self._decisions: list[Game] = []
        self.held: Place = None
        self._cursor = 0
        self._show(stored)

    @property
    def pending(self) -> Sequence[GameEvent]:
        return () if self.position is self.stored else self.position.events

    @property
    def chosen(self) -> Choice | None:
        return self.choices[self._cursor] if self.choices else None

    @property
    def is_forced(self) -> bool:
        return _alike(self.choices)

    @property
    def is_complete(self) -> bool:
        return bool(self.pending) and not self.choices

    @property
    def can_undo(self) -> bool:
        return bool(self._decisions)

    @property
    def needs_confirming(self) -> bool:
        """The board shows one move before it is chosen, but not the result of several."""
        return self.can_undo and len(self.pending) > 1

    def advance(self, preview: Game) -> None:
        if not self.is_forced:
            self._decisions.append(self.position)
        self._show(preview)

    def undo(self) -> None:
        """Go back to the last position that offered a choice."""
        self._show(self._decisions.pop())

    def step_cursor(self, by: int) -> None:
        self._cursor, self.held = (self._cursor + by) % len(self.choices), None

    def point_at(self, place: Place) -> None:
        if (matches := self._at(place)) and self.chosen not in matches:
            self._choose(matches[0])

    def press(self, key: str) -> Choice | None:
        """The move that a digit plays. If it has several, the cursor goes to the next of them."""
        matches = [choice for choice in self.choices if choice.route.key == key]
        if len(matches) == 1:
            return matches[0]
        if matches:
            self._choose(
                next((m for m in matches if self.choices.index(m) > self._cursor), matches[0])
            )
        return None

    def click(self, place: Place) -> Choice | None:
        """The move that a click plays. A piece with several is held, until a click says which."""
        matches = self._at(place)
        if _alike(matches):
            return self.chosen if self.chosen in matches else matches[0]
        self.held = None
        if matches:
            self._choose(matches[0])
            self.held = place if matches[0].route.origin == place else None
        return None

    def take_hints(self, hints: Sequence[Suggestion]) -> bool:
        """False if none of them begins with the moves made so far."""
        self.hints = hints
        return self._follow_hints()

    def _at(self, place: Place) -> list[Choice]:
        if place is None:
            return []
        leaving = [choice for choice in self.choices if choice.route.origin == place]
        landing = [choice for choice in self.choices if choice.route.target == place]
        return (
            [choice for choice in landing if choice.route.origin == self.held] or leaving or landing
        )

    def _choose(self, choice: Choice) -> None:
        self._cursor = self.choices.index(choice)

    def _show(self, position: Game) -> None:
        self.position = position
        self.choices = _choices(position) if position.turn_seat == self.stored.turn_seat else []
        self._cursor, self.held = 0, None
        self._follow_hints()

    def _follow_hints(self) -> bool:
        if not self.hints:
            return False
        game = self.stored.proto
        made = hinted_moves(Suggestion(actions=[event.action for event in self.pending]), game)
        for moves in (hinted_moves(hint, game) for hint in self.hints):
            if moves[: len(made)] == made:
                for choice in self.choices:
                    if [choice.notation] == moves[len(made) :][:1]:
                        self._choose(choice)
                return True
        return False


def _alike(choices: Sequence[Choice]) -> bool:
    return len({choice.route.effect for choice in choices}) == 1


def _choices(position: Game) -> list[Choice]:
    game = position.proto
    kind, state = kind_of(game), game.state
    if state.next_action_type != ActionType.ACTION_TYPE_MOVE:
        return []
    choices: dict[str, Choice] = {}  # Equal dice make the same move twice.
    for action in state.legal_actions:
        notation, remark = write_action(action, game, kind.dice(state))
        route = kind.route(action, game, state.turn_seat)
        route = route._replace(key=route.key or _DIGITS[len(choices) :][:1])
        route = route._replace(effect=route.effect or notation)
        choices.setdefault(notation, Choice(action, notation, remark, route))
    return list(choices.values())
