"""The flags that several commands share, and the game that they describe."""

import inspect
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Annotated, Any, Literal

from cyclopts import App, Group, Parameter, Token
from cyclopts.validators import Number

import dicehall
from dicehall.v1 import Seat
from dicehall_cli.errors import Failure
from dicehall_cli.games import KINDS, Kind
from dicehall_cli.games.kind import RuleFlags

Level = Literal["random", "casual", "expert"]
JsonFlag = Annotated[bool, Parameter(help="Print protobuf JSON, one object a line.")]
PlainFlag = Annotated[
    bool,
    Parameter(env_var="DICEHALL_PLAIN", help="Go line by line, as for a screen reader or a pipe."),
]


def _not_empty(_type: object, value: str | None) -> None:
    if value == "":
        raise ValueError("It is empty. Give it a value, or leave the flag out.")


# The API reads an empty filter or id as none at all, so an unset shell variable would widen a call.
NotEmpty = Annotated[str | None, Parameter(validator=_not_empty)]


# `fromisoformat` alone is too lenient: it takes any character for the T, so that a zone after a
# date becomes the time of day, and it reads 18.30 as 18:00:00.3.
_TIME = re.compile(
    r"""(?P<date> \d{4}-\d\d-\d\d | \d{8} )
    (?: [T ] (?P<clock> \d\d (?=Z?$) | \d\d:\d\d (:\d\d ([.,]\d+)? )? | \d{4} (\d\d (\.\d+)? )? )
        [ ]? (?: Z | UTC | (?P<offset> [+-] (0\d|1[0-4]) (:?[0-5]\d)? ) )? )?""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


def read_time(text: str) -> datetime:
    """A time with no zone is in UTC."""
    if parts := _TIME.fullmatch(text.strip()):
        exact = f"{parts['date']}T{parts['clock'] or '00'}{parts['offset'] or 'Z'}"
        with suppress(ValueError, OverflowError):
            return datetime.fromisoformat(exact).astimezone(UTC)
    raise ValueError("It must be a time such as 2030-01-31 or 2030-01-31T18:00+02:00.")


def _read_time(_type: object, tokens: Sequence[Token]) -> datetime:
    return read_time(tokens[0].value)


TimeFlag = Annotated[datetime | None, Parameter(converter=_read_time)]
Limit = Annotated[
    int | None,
    Parameter(validator=Number(gte=1, lt=2**31), help="Stop after this many. Default: list all."),
]


def _is_web_url(_type: object, value: str | None) -> None:
    if value is not None and not re.fullmatch(r"(?i)https?://[^\s/?#]+[^\s?#]*", value):
        raise ValueError("It must be a URL such as https://games.example.com, with no ? or #.")


WebUrlFlag = Annotated[
    str | None,
    Parameter(
        env_var="DICEHALL_WEB_URL",
        validator=_is_web_url,
        help="Where browsers reach the service's HTTP port. With it, each token gets a link.",
    ),
]


def _is_script(_type: object, value: str | None) -> None:
    if value is not None and not re.fullmatch(r"[1-6]([,\s]+[1-6])*", value.strip()):
        raise ValueError("It must be dice from 1 to 6, separated by commas, such as 6,3,1.")


_RULE_FLAGS = Group("Rules", sort_key=1)
_WAIT_FLAGS = Group("Before and after the game", sort_key=2.7)


@Parameter(name="*", group=Group("Clocks and pace", sort_key=2.5))
@dataclass(frozen=True, kw_only=True)
class ClockFlags:
    turn_timeout: float | None = None
    """The seconds that a person has for a roll and its moves. Default: no clock."""
    on_timeout: Literal["auto-play", "forfeit", "skip"] | None = None
    """What a timeout does. Default: auto-play."""
    max_timeouts: int | None = None
    """The timeout that makes this many in a row is final. Default: 3. 0 is no limit."""
    replace_with: Level | None = None
    """The bot that takes the seat at a final timeout. Default: the seat leaves."""
    count_whole_game: bool | None = None
    """Make --max-timeouts a number of lives: playing in time never resets the count."""
    bank: float | None = None
    """The seconds that each seat has in reserve, for time beyond --turn-timeout."""
    allow_return: bool | None = None
    """A person may take their seat back from the --replace-with bot."""
    time_limit: float | None = None
    """The seconds after which the top score wins. Needs points and a shorter --turn-timeout."""
    auto_move: bool | None = None
    """The service plays a person's move when there is no real choice."""
    start_delay: float | None = None
    """The seconds before any clock starts or any bot plays."""
    idle_timeout: float | None = None
    """The idle seconds after which a game with no clock is abandoned. 0 is never."""
    announce_turns: bool | None = None
    """Tell the feed each time the turn comes to a person."""

    def options(self) -> dict[str, Any]:
        """These flags as the client's keyword arguments."""
        return asdict(self) | {"on_timeout": self.on_timeout and self.on_timeout.replace("-", "_")}


DEFAULT_CLOCKS = ClockFlags()


@Parameter(name="*", group=_WAIT_FLAGS)
@dataclass(frozen=True, kw_only=True)
class WaitFlags:
    wait: float | None = None
    """The seconds to wait for the players. The game starts as soon as they are all here."""
    if_missing: Literal["call-off", "bot", "forfeit"] | None = None
    """What becomes of those who have not come by the end of --wait. Default: call-off."""
    announce_seats: bool | None = None
    """Tell the feed when the game starts, and when a seat is joined, left or handed over."""
    allow_rematch: bool | None = None
    """Let the players play again when the game is over."""

    def options(self) -> dict[str, Any]:
        """These flags as the client's keyword arguments."""
        return asdict(self) | {"if_missing": self.if_missing and self.if_missing.replace("-", "_")}


DEFAULT_WAIT = WaitFlags()
OpenSeats = Annotated[
    int,
    Parameter(
        group=_WAIT_FLAGS,
        help="How many seats to leave open for whoever has the invitation. Needs --wait.",
    ),
]


@Parameter(name="*", group=Group("Table", sort_key=2))
@dataclass(frozen=True, kw_only=True)
class TableFlags:
    bots: int | None = None
    """How many of the last seats bots take. Default: none in `new`; in `play`, all but yours."""
    level: Level = "casual"
    """How well the bots play."""
    bot_delay: float | None = None
    """The seconds that a bot waits before it rolls, and before it moves."""
    name: tuple[str, ...] = ()
    """A person's name. Repeat it for each, in seat order."""
    player_id: tuple[str, ...] = ()
    """Your own id for a person. Repeat it likewise."""
    dice_mode: Literal["server", "caller", "scripted"] | None = None
    """Who rolls. With `caller` you type the dice, as in `roll 6 3`, and no bot can play. Default:
    `server`, or `scripted` with --dice-script."""
    dice_script: Annotated[str | None, Parameter(validator=_is_script)] = None
    """Every die, as in 6,3,1, in order and then round again. Only `dicehall sandbox` accepts it."""
    game_id: NotEmpty = None
    """What to call the game. Default: a random id."""
    label: tuple[str, ...] = ()
    """A note on the game, as KEY=VALUE. Repeat it for more."""

    @property
    def people_named(self) -> int:
        return max(len(self.name), len(self.player_id))


DEFAULT_TABLE = TableFlags()


def create_game(
    client: dicehall.Client,
    rules: RuleFlags,
    table: TableFlags,
    clocks: ClockFlags = DEFAULT_CLOCKS,
    waiting: WaitFlags = DEFAULT_WAIT,
    open_seats: int = 0,
) -> dicehall.Game:
    if open_seats and waiting.wait is None:
        raise Failure("--open-seats needs --wait, the seconds for which they stay open.")
    return client.create_game(
        rules.message(),
        seats=_seats(table, rules.players, open_seats),
        labels=read_labels(table.label),
        game_id=table.game_id,
        dice_mode=table.dice_mode,
        dice_script=[int(die) for die in re.findall(r"\d", table.dice_script or "")] or None,
        bot_delay=table.bot_delay,
        **clocks.options(),
        **waiting.options(),
    )


def read_labels(flags: tuple[str, ...]) -> dict[str, str]:
    return dict(map(_label, flags))


def app_for_each_game(name: str, command: Callable[..., None]) -> App:
    """Offer the command once for each game, with that game's flags as its first argument."""
    app = App(name=name, version_flags=[])
    for kind in KINDS.values():
        app.command(_for_game(kind, command), name=kind.command, help=f"A game of {kind.title}.")
    return app


def _for_game(kind: Kind, command: Callable[..., None]) -> Callable[..., None]:
    defaults = kind.flags()

    def run(*, rules: RuleFlags = defaults, **flags: object) -> None:
        command(rules, **flags)

    # Cyclopts finds a command's flags in its signature.
    flattened = Annotated[kind.flags, Parameter(name="*", group=_RULE_FLAGS)]  # type: ignore[name-defined]
    rules, *others = inspect.signature(command).parameters.values()
    rules = rules.replace(kind=rules.KEYWORD_ONLY, annotation=flattened, default=defaults)
    run.__signature__ = inspect.Signature([rules, *others])  # type: ignore[attr-defined]
    run.__annotations__ = {flag.name: flag.annotation for flag in (rules, *others)}
    return run


def _seats(table: TableFlags, players: int, open_seats: int) -> list[Seat]:
    bots = table.bots or 0
    if not 0 <= bots <= players:
        raise Failure(f"--bots must be from 0 to {players}, the number of seats.")
    if not 0 <= open_seats <= players - bots:
        raise Failure(f"--open-seats must be from 0 to {players - bots}, the seats with no bot.")
    people = players - bots - open_seats
    if table.people_named > people:
        raise Failure(
            f"{table.people_named} people are named, but the seats for people are {people}."
        )
    named = zip_longest(table.name, table.player_id, fillvalue="")
    try:
        seats = [Seat(display_name=name, player_id=player_id) for name, player_id in named]
    except ValueError as error:
        raise Failure("--name and --player-id must be valid text in your locale.") from error
    seats += [Seat()] * (people - len(seats))
    return [*seats, *[dicehall.open_seat()] * open_seats, *[dicehall.bot(table.level)] * bots]


def _label(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise Failure(f"Write --label as KEY=VALUE, not '{text}'.")
    return key, value
