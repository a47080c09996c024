"""The parts of the screen: the board, the dice, the log, and the rows of moves and keys."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from dicehall_cli.games.canvas import CHOSEN, OPEN, Canvas, Place, solid
from dicehall_cli.render.event_log import LogEntry
from dicehall_cli.session.fullscreen.draft import Choice


class Board(Widget):
    @dataclass
    class Touched(Message):
        place: Place
        clicked: bool

    canvas = Canvas(0, 0, shaded=False)

    def show(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.styles.width, self.styles.height = canvas.width, canvas.height
        self.refresh()

    def render_line(self, y: int) -> Strip:
        runs = self.canvas.runs(y) if y < self.canvas.height else ()
        return Strip(Segment(text, Style.parse(style)) for text, style in runs)

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Touched(self.canvas.place_at(event.x, event.y), clicked=True))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Touched(self.canvas.place_at(event.x, event.y), clicked=False))


class Lines(Widget):
    """Shows `Text`, and so never takes a name for markup."""

    text = Text()

    def on_mount(self) -> None:
        self.auto_links = False  # What can be clicked keeps its own style.

    def show(self, *lines: Text) -> None:
        text = Text("\n").join(lines)
        if text != self.text:
            self.text = text
            self.refresh()

    def render(self) -> Text:
        return self.text


class Log(Widget):
    """The last rolls that fit, unless it is scrolled back. Hints take its place while they last."""

    _rolls: Sequence[Sequence[LogEntry]] = ()
    _hints: Sequence[tuple[Text, Text]] = ()
    _back = 0

    def show(self, rolls: Sequence[Sequence[LogEntry]], hints: Sequence[tuple[Text, Text]]) -> None:
        self._rolls, self._hints, self._back = rolls, hints, 0
        self.border_title = " Hints: chance to win " if hints else " Moves "
        self.refresh()

    def scroll_back(self, rolls: int) -> None:
        self._back = max(0, min(self._back + rolls, len(self._rolls) - 1))
        self.refresh()

    def on_mouse_scroll_up(self) -> None:
        self.scroll_back(1)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_back(-1)

    def render(self) -> Text:
        if self._hints:
            return Text("\n").join(row for hint in self._hints for row in self._indented(*hint))
        height, rows = self.size.height, list[Text]()
        for roll in self._rolls[: len(self._rolls) - self._back][-height:]:
            rows += self._indented(*roll_columns(roll))
        return Text("\n").join(rows[-height:])

    def _indented(self, heading: Text, words: Text) -> list[Text]:
        first, *others = words.wrap(self.app.console, max(1, self.size.width - heading.cell_len))
        return [heading + first, *(Text(" " * heading.cell_len) + row for row in others)]


_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("    ●", "     ", "●    "),
    3: ("    ●", "  ●  ", "●    "),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_DICE_SHOWN = 4
_LIVE_DIE, _SPENT_DIE = solid("color(16)", "color(223)"), "color(240) on color(250)"


def dice_rows(dice: Sequence[int], steps: Sequence[int]) -> list[Text]:
    """A die whose value is no longer among the steps is grey."""
    left, styles = list(steps), []
    for value in dice:
        styles.append(_LIVE_DIE if value in left else _SPENT_DIE)
        if value in left:
            left.remove(value)
    # A bonus has a number for its face, and a run of bonuses pushes the first dice out.
    pips = (_PIPS.get(value, (" " * 5, f"{value:^5}", " " * 5)) for value in dice)
    faces = list(zip(pips, styles, strict=True))[-_DICE_SHOWN:]
    return [
        Text(" ").join(Text(f" {face[row]} ", style) for face, style in faces) for row in range(3)
    ]


def roll_columns(group: Sequence[LogEntry]) -> tuple[Text, Text]:
    first, *moves = group
    words = Text(" ").join(entry.what for entry in moves)
    return first.who, Text.assemble(first.what, ": ", words) if moves else first.what


def buttons(keys: Iterable[tuple[str, str, str]]) -> Text:
    """A row of buttons. Each has a key, a label, and the action that a click on it runs."""
    return Text("  ").join(
        Text.assemble((f" {key} ", "bold reverse"), f" {label}").on(click=action)
        for key, label, action in keys
    )


def choice_rows(choices: Sequence[Choice], chosen: Choice, width: int, height: int) -> list[Text]:
    """The page of moves that has the chosen one."""
    rows, chosen_row = [Text()], 0
    for index, choice in enumerate(choices):
        key, remark = choice.route.key or "▸", choice.remark and f" {choice.remark}"
        chip = Text.assemble((f"[{key}]", OPEN), f" {choice.notation}", (remark, "italic"), " ")
        if choice is chosen:
            chip.stylize(CHOSEN)
        if rows[-1].cell_len + chip.cell_len > width - len(" …"):
            rows.append(Text())
        rows[-1].append(chip.on(click=f"app.play({index})")).append(" ")
        if choice is chosen:
            chosen_row = len(rows) - 1
    first = chosen_row - chosen_row % height
    page = rows[first : first + height]
    if len(rows) > height:
        page[-1].append("…")
    return page
