"""Requests as the domain's values. A field that is malformed or over a limit is refused by name."""

import uuid
from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

from dicehall import v1
from dicehall_rules import Position, RulesError
from dicehall_server.convert.enums import BOT_LEVELS, enum_from_proto
from dicehall_server.convert.settings import masked_settings_from_proto, settings_from_proto
from dicehall_server.convert.times import nanos
from dicehall_server.domain import limits, new_game, seats, settings
from dicehall_server.domain.actions import Act, Action, Choice, TakeSeatBack
from dicehall_server.domain.model import (
    Origin,
    Ready,
    Resign,
    Roll,
    Seat,
    Settings,
)
from dicehall_server.domain.new_game import NewGame
from dicehall_server.domain.seats import Handover
from dicehall_server.domain.waiting import Join
from dicehall_server.errors import invalid
from dicehall_server.kinds import KINDS
from dicehall_server.saves import importing
from dicehall_server.storage import fingerprints

_DEFAULT_PAGE_SIZE = 50
_CHOICES = {field: read for kind in KINDS.values() for field, read in kind.proto.CHOICES.items()}


def act_from_proto(request: v1.ActRequest, own_seat: int | None) -> Act:
    """`own_seat` is the seat of the caller's token, if it has one."""
    if not 1 <= len(request.actions) <= limits.MAX_ACTIONS:
        raise invalid("actions", f"needs 1 to {limits.MAX_ACTIONS}, and has {len(request.actions)}")
    actions = tuple([_action(action) for action in request.actions])
    actor = _actor(request) if own_seat is None else own_seat
    if actor is None and (Resign() in actions or Ready() in actions):
        raise invalid("on_turn", "a Resign or a Ready must name its seat or player_id")
    if len(actions) > 1 and Ready() in actions:
        raise invalid("actions", "a Ready must be alone in its Act")
    version = version_from_proto(request, "expected_version")
    fingerprint = fingerprints.of_act(_request_id(request.request_id), actor, actions, version)
    return Act(fingerprint, actor, actions, version, request.validate_only)


def handover_from_proto(request: v1.UpdateSeatRequest) -> Handover:
    if not request.HasField("seat"):
        raise invalid("seat", "is required")
    seat = limits.natural("seat", request.seat)
    holder = _seat("value", request.value)
    version = version_from_proto(request, "expected_version")
    fingerprint = fingerprints.of_handover(_request_id(request.request_id), seat, holder, version)
    return Handover(fingerprint, seat, holder, version)


def join_from_proto(request: v1.JoinGameRequest, *, is_guest: bool) -> Join:
    player_id = limits.text("player_id", request.player_id)
    name = limits.text("display_name", request.display_name)
    request_id = _request_id(request.request_id)
    fingerprint = fingerprints.of_join(request_id, player_id, name, is_guest=is_guest)
    return Join(fingerprint, player_id, name, is_guest)


def new_game_from_proto(request: v1.CreateGameRequest) -> NewGame:
    request_id = _request_id(request.request_id)
    _refuse_unknown_fields("rules", request.rules)
    kind = request.rules.WhichOneof("game")
    if kind is None:
        raise invalid("rules", f"is required: set one of {', '.join(KINDS)}")
    position = _start(kind, request)
    chosen = _settings(request.settings)
    settings.check_suits_rules(chosen, position)
    count = position.rules.player_count
    players = _seats(request.seats, count) or (Seat(),) * count
    seats.check_new(players, chosen)
    labels = limits.labels(request.labels)
    script = settings.check_script(request.dice_script, chosen)
    fingerprint = fingerprints.of_creation(
        request_id, kind, position, chosen, players, labels, script
    )
    game_id = new_game.choose_id(request.game_id, request_id)
    return NewGame(game_id, fingerprint, kind, chosen, labels, Origin(position, players), script)


def import_from_proto(request: v1.ImportGameRequest) -> importing.Import:
    request_id = _request_id(request.request_id)
    game_id = new_game.choose_id(request.game_id, request_id)
    save = importing.read_file(request.content)
    chosen = _import_settings(request, save.settings)
    labels = limits.labels(request.labels)
    if labels and request.merge_labels:
        labels = limits.labels(save.labels | labels)
    players = _seats(request.seats, len(save.seats))
    fingerprint = fingerprints.of_import(request_id, request.content, chosen, players, labels)
    return importing.Import(game_id, fingerprint, importing.override(save, chosen, players, labels))


def version_from_proto(request: Any, field: str) -> int | None:
    return limits.natural(field, getattr(request, field)) if request.HasField(field) else None


def heartbeat_from_proto(request: v1.WatchGameRequest) -> float | None:
    """Returns it in seconds."""
    if not request.HasField("heartbeat"):
        return None
    seconds = nanos(request.heartbeat) / 10**9
    if not 1 <= seconds <= 60:
        raise invalid("heartbeat", "must be from 1 to 60 seconds")
    return seconds


def page_size_from_proto(value: int, most: int) -> int:
    return min(limits.natural("page_size", value) or _DEFAULT_PAGE_SIZE, most)


def label_from_proto(value: str) -> tuple[str, str] | None:
    """Reads a filter of the form key=value."""
    if not value:
        return None
    key, equals, wanted = value.partition("=")
    if not key or not equals:
        raise invalid("label", "must look like key=value")
    return limits.text("label: its key", key), limits.text("label: its value", wanted)


def _request_id(value: str) -> str:
    """Every write has an id, so that the service can tell what became of a lost reply."""
    return limits.identifier("request_id", value) if value else uuid.uuid4().hex


def _actor(request: v1.ActRequest) -> int | str | None:
    match request.WhichOneof("actor"):
        case "seat":
            return limits.natural("seat", request.seat)
        case "player_id" if request.player_id:
            return limits.text("player_id", request.player_id)
        case "player_id":
            raise invalid("player_id", "must not be empty")
    if not request.on_turn:
        raise invalid("seat", "say who acts, with seat, player_id or on_turn")
    return None


def _action(action: v1.Action) -> Action:
    match field := action.WhichOneof("kind"):
        case "roll":
            dice = tuple(action.roll.dice)
            if dice and not 1 <= min(dice) <= max(dice) <= 6:
                raise invalid("actions.roll.dice", "each die must be from 1 to 6")
            return Roll(dice, limits.entropy("actions.roll.entropy", action.roll.entropy))
        case "resign":
            return Resign()
        case "ready":
            return Ready()
        case "take_seat_back":
            return TakeSeatBack()
        case None:
            raise invalid("actions", "one is empty: set its roll, its move or resign")
    return Choice(field, _CHOICES[field](action))


def _start(kind: str, request: v1.CreateGameRequest) -> Position:
    start = request.start if request.HasField("start") else None
    if request.start.WhichOneof("board") not in (None, kind):
        raise invalid("start", f"must be a {kind} position, as the rules are")
    try:
        position: Position = KINDS[kind].proto.position_from_proto(request.rules, start)
    except RulesError as error:
        raise invalid("start", str(error)) from None
    if position.ending:
        raise invalid("start", "that game is already decided")
    return position


def _seats(messages: Sequence[v1.Seat], count: int) -> tuple[Seat, ...]:
    if messages and len(messages) != count:
        problem = f"has {len(messages)} entries: give none, or one for each of {count}"
        raise invalid("seats", problem)
    return tuple(_new_seat(f"seats[{index}]", seat) for index, seat in enumerate(messages))


def _new_seat(field: str, message: v1.Seat) -> Seat:
    """A seat copied from a game in which a bot took it on a timeout goes back to its person."""
    seat = _seat(field, message)
    return (
        Seat(seat.player_id, seat.display_name) if message.replaced_by == v1.CAUSE_TIMEOUT else seat
    )


def _seat(field: str, seat: v1.Seat) -> Seat:
    if seat.open and (seat.player_id or seat.display_name or seat.bot):
        raise invalid(f"{field}.open", "an open seat has no player_id, display_name or bot")
    return Seat(
        limits.text(f"{field}.player_id", seat.player_id),
        limits.text(f"{field}.display_name", seat.display_name),
        enum_from_proto(f"{field}.bot", seat.bot, BOT_LEVELS.from_proto),
        open=seat.open,
    )


def _settings(message: v1.Settings) -> Settings:
    _refuse_unknown_fields("settings", message)
    return settings_from_proto(message)


def _import_settings(request: v1.ImportGameRequest, saved: Settings) -> Settings | None:
    """None if the request leaves the file's settings alone."""
    if paths := request.settings_mask.paths:
        _refuse_unknown_fields("settings", request.settings)
        return masked_settings_from_proto(request.settings, paths, saved)
    return _settings(request.settings) if request.HasField("settings") else None


def _refuse_unknown_fields(field: str, message: Message) -> None:
    """A newer client's rule or setting must not be ignored, or another game would be played."""
    if unknown := UnknownFieldSet(message):
        problem = f"has field number {unknown[0].field_number}, which this release does not know"
        raise invalid(field, f"{problem}: upgrade the service, or leave it unset")
    for descriptor, value in message.ListFields():
        if isinstance(value, Message):
            _refuse_unknown_fields(f"{field}.{descriptor.name}", value)
