"""Games and events as the API's messages. Each function fills in a message that it is given."""

from collections.abc import Iterable
from functools import lru_cache

from google.protobuf.internal.containers import RepeatedCompositeFieldContainer as Repeated
from google.protobuf.timestamp_pb2 import Timestamp

from dicehall import v1
from dicehall_rules import Position
from dicehall_server.convert.enums import (
    ACTION_TYPES,
    BOT_LEVELS,
    CAUSES,
    END_REASONS,
    STAGES,
)
from dicehall_server.convert.settings import settings_to_proto
from dicehall_server.convert.times import time_to_proto
from dicehall_server.domain import attendance, clock, dice
from dicehall_server.domain.model import (
    DiceMode,
    Event,
    Game,
    Move,
    Outcome,
    Ready,
    Resign,
    Roll,
    Seat,
    SeatChange,
    Settings,
    Skip,
    Start,
    Stop,
    Withdraw,
    winners,
)
from dicehall_server.domain.notices import Notice, Result, Seats, Turn
from dicehall_server.kinds import KINDS


def game_to_proto(
    game: Game, message: v1.Game, *, labels: bool = True, stored: bool = True
) -> None:
    """A game that is not `stored` is only a preview: its ending must not give the seed away."""
    message.MergeFromString(serialize_table(game, stored=stored))
    if labels and game.table.labels:
        message.labels.update(game.table.labels)
    _play_to_proto(game, message)


def serialize_play(game: Game) -> bytes:
    """The fields that every move changes."""
    message = v1.Game()
    _play_to_proto(game, message)
    return message.SerializeToString()


def serialize_time(ms: int) -> bytes:
    return Timestamp(seconds=ms // 1000, nanos=ms % 1000 * 1_000_000).SerializeToString()


def serialize_table(game: Game, *, stored: bool) -> bytes:
    """The other fields, but for the labels."""
    table = game.table
    return _table_fields(
        (table.id, table.uid, table.previous_game_id, game.next_game_id),
        KINDS[table.kind].proto.serialize_rules(game.position),
        table.settings,
        game.seats,
        attendance.played(game),
        (table.created_ms, clock.expiry_ms(game)),
        (table.seed, game.is_finished and stored),
    )


def _play_to_proto(game: Game, message: v1.Game) -> None:
    _state_to_proto(game, message.state)
    time_to_proto(game.updated_ms, message.update_time)


@lru_cache(4096)
def _table_fields(
    ids: tuple[str, str, str, str],
    rules: bytes,
    settings: Settings,
    seats: tuple[Seat, ...],
    played: tuple[int, ...],
    lifetime_ms: tuple[int, int | None],
    seed_and_is_public: tuple[bytes, bool],
) -> bytes:
    message = v1.Game(settings=settings_to_proto(settings))
    message.id, message.uid, message.previous_game_id, message.next_game_id = ids
    message.rules.MergeFromString(rules)
    _seats_to_proto(seats, played, message.seats)
    if settings.dice_mode is DiceMode.SERVER:
        seed, is_public = seed_and_is_public
        message.fairness.commitment = dice.commitment(seed).hex()
        message.fairness.seed = seed.hex() if is_public else ""
    time_to_proto(lifetime_ms[0], message.create_time)
    time_to_proto(lifetime_ms[1], message.expire_time)
    return message.SerializeToString()


def _seats_to_proto(
    seats: tuple[Seat, ...], played: tuple[int, ...], messages: Repeated[v1.Seat]
) -> None:
    for index, seat in enumerate(seats):
        seat_to_proto(seat, messages.add(played=index in played))


def seat_to_proto(seat: Seat, message: v1.Seat) -> None:
    message.player_id = seat.player_id
    message.display_name = seat.display_name
    if seat == Seat(seat.player_id, seat.display_name):
        return  # As most seats are. Setting a field costs time even if it is to its default.
    message.bot = BOT_LEVELS.to_proto[seat.bot]
    message.open = seat.open
    message.ready = seat.ready
    message.timeouts = seat.timeouts
    message.left_reason = END_REASONS.to_proto[seat.left_reason]
    message.replaced_by = CAUSES.to_proto[seat.replaced_by]
    time_to_proto(seat.bank_ms, message.bank_left)


def outcome_to_proto(outcome: Outcome, position: Position, message: v1.Outcome) -> None:
    message.reason = END_REASONS.to_proto[outcome.reason]
    message.ranking.extend(outcome.ranking)
    if outcome.winner is not None:
        message.winner_seat = outcome.winner
    message.winner_seats.extend(winners(position, outcome.reason))
    message.scores.extend(position.scores)


def events_to_proto(game: Game, events: Iterable[Event], messages: Repeated[v1.GameEvent]) -> None:
    kind = KINDS[game.table.kind]
    for event in events:
        message = messages.add(
            version=event.version,
            cause=CAUSES.to_proto[event.cause],
            imported=event.imported,
            was_online=event.was_online,
            seat=event.seat,
            next_seat=event.next_seat,
            next_action_type=ACTION_TYPES.to_proto[event.next_action_type],
        )
        time_to_proto(event.time_ms, message.time)
        match payload := event.payload:
            case Roll():
                message.action.roll.dice.extend(payload.dice)
                message.action.roll.entropy = payload.entropy
            case Move():
                kind.proto.move_to_proto(payload.move, message.action)
            case Ready():
                message.action.ready.SetInParent()
            case Start():
                message.start.SetInParent()
            case Resign() | Withdraw():
                message.action.resign.SetInParent()
            case SeatChange():
                seat_to_proto(payload.seat, message.seat_change)
                message.seat_change.played = event.seat in attendance.played(game, event.version)
            case Skip():
                message.skip.SetInParent()
            case Stop():
                message.stop.reason = END_REASONS.to_proto[payload.reason]


def notice_to_proto(notice: Notice, message: v1.Notice) -> None:
    message.game_id = notice.game_id
    message.uid = notice.uid
    message.version = notice.version
    message.labels.update(notice.labels)
    time_to_proto(notice.time_ms, message.time)
    match news := notice.news:
        case Turn():
            message.turn.seat = news.seat
            message.turn.player_id = news.player_id
            time_to_proto(news.deadline_ms, message.turn.turn_deadline)
        case Seats():
            _seats_to_proto(news.seats, news.played, message.seats.seats)
            message.seats.status = STAGES.to_proto[news.stage]
        case Result():
            message.result.rules.MergeFromString(
                KINDS[news.kind].proto.serialize_rules(news.position)
            )
            _seats_to_proto(news.seats, news.played or (), message.result.seats)
            outcome_to_proto(news.outcome, news.position, message.result.outcome)


def _state_to_proto(game: Game, message: v1.GameState) -> None:
    kind = KINDS[game.table.kind]
    message.version = game.version
    board = b"".join(kind.proto.serialize_board(game.position))
    getattr(message, kind.name).MergeFromString(board)
    message.status = STAGES.to_proto[game.stage]
    if game.is_finished:
        outcome_to_proto(Outcome.of(game), game.position, message.outcome)
    if (turn := game.turn) is None:
        time_to_proto(clock.start_deadline_ms(game), message.start_deadline)
        return
    message.turn_seat = turn
    time_to_proto(clock.deadline_ms(game), message.turn_deadline)
    time_to_proto(clock.end_deadline_ms(game), message.end_deadline)
    message.next_action_type = ACTION_TYPES.to_proto[game.next_action_type]
    for move in game.position.moves:
        kind.proto.move_to_proto(move, message.legal_actions.add())
    if not game.position.moves:
        message.legal_actions.add().roll.SetInParent()
