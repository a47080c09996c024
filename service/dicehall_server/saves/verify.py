"""Checks an ended game's file, with no service: rolls against the seed, moves against the rules."""

from dataclasses import dataclass

import msgspec

from dicehall_rules import RulesError
from dicehall_server.domain import attendance, clock, dice
from dicehall_server.domain.clock import Penalty
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import (
    Cause,
    DiceMode,
    EndReason,
    EventPayload,
    Game,
    IfMissing,
    Move,
    Resign,
    Roll,
    SeatChange,
    Skip,
    Stage,
    Stop,
)
from dicehall_server.kinds import KINDS
from dicehall_server.saves import file_format, from_file, history, ludo_js, packing, to_file
from dicehall_server.saves.save import Claim, Save, payload_of

_NO_CLOCK = "its cause is timeout, but this table has no clock"
_PENALTY_EVENTS: dict[Penalty, tuple[type, ...]] = {
    Penalty.AUTO_PLAY: (Roll, Move),
    Penalty.SKIP: (Skip,),
    Penalty.REPLACE: (SeatChange,),
    Penalty.LEAVE: (Resign,),
}


@dataclass(frozen=True)
class Verdict:
    """Rolls are counted up to the first fault."""

    game_id: str
    ok: bool
    events: int
    rolls_checked: int
    imported_rolls: tuple[int, ...]  # The versions of rolls that cannot be checked.
    caller_rolls: tuple[int, ...]
    fault_version: int | None  # None if the fault is in no one event.
    fault: str | None
    commitment: str  # To compare with the one published at creation. Empty with a caller's dice.
    from_opening: bool  # If not, the starting position is only the file's word.
    scripted: bool  # If so, no roll is checked.

    @property
    def fully_checked(self) -> bool:
        """Whether the seed accounts for a whole game. `ok` says only that no fault was found."""
        unchecked = self.imported_rolls or self.caller_rolls
        return self.ok and self.from_opening and self.rolls_checked > 0 and not unchecked


def verify(content: bytes, commitment: str | None = None) -> Verdict:
    """Raises a `Refusal` for a file that is unreadable, of an active game, or ludo.js's.

    If a commitment is given, in hex, it is a fault for the file to have another or none.
    """
    file = _parse(content)
    save, start_seats = from_file.read(file)
    passed = 0
    fault_version, fault = (
        None,
        _fault_in_commitment(file, commitment) or _fault_in_seed(file, save),
    )
    if not fault:
        change = history.begin(save, start_seats, file.id, file.uid, _seed(file))
        try:
            for saved, claim in zip(file.events, save.claims, strict=True):
                _check_event(change, saved, claim)
                passed += 1
        except RulesError as error:
            fault_version, fault = passed + 1, packing.printable(error)
        else:
            fault = _fault_at_end(file, save, change.game)
    rolls = [event for event in file.events[:passed] if event.roll]
    live = tuple(roll.version for roll in rolls if not roll.imported)
    dice_mode = save.settings.dice_mode
    return Verdict(
        game_id=file.id,
        ok=fault is None,
        events=len(file.events),
        rolls_checked=len(live) if dice_mode is DiceMode.SERVER else 0,
        imported_rolls=tuple(roll.version for roll in rolls if roll.imported),
        caller_rolls=live if dice_mode is DiceMode.CALLER else (),
        fault_version=fault_version,
        fault=fault,
        commitment=file.fairness.commitment.lower() if file.fairness else "",
        from_opening=save.start == KINDS[save.kind].opening(save.start),
        scripted=dice_mode is DiceMode.SCRIPTED,
    )


def _parse(content: bytes) -> file_format.File:
    document = packing.unpack(content)
    if ludo_js.recognises(document):
        raise packing.bad_file("a ludo.js state has no seed to check: use Dicehall's own format")
    if not from_file.recognises(document):
        raise packing.bad_file("the file is JSON, but not a Dicehall game")
    file = from_file.parse(document)
    if not file.outcome:
        raise packing.bad_file("this game is still active: export it again once it has ended")
    return file


def _seed(file: file_format.File) -> bytes:
    return bytes.fromhex(file.fairness.seed or "") if file.fairness else b""


def _fault_in_commitment(file: file_format.File, wanted: str | None) -> str | None:
    if wanted is None:
        return None
    if not file.fairness:
        return "it has no commitment to compare with the one given"
    if file.fairness.commitment.lower() != wanted.lower():
        return "its commitment is not the one given"
    return None


def _fault_in_seed(file: file_format.File, save: Save) -> str | None:
    if save.settings.dice_mode is DiceMode.CALLER:
        return "a game with its caller's dice cannot have a commitment" if file.fairness else None
    if save.settings.dice_mode is DiceMode.SCRIPTED:
        return "a game with scripted dice cannot have a commitment" if file.fairness else None
    if not file.fairness or not file.fairness.seed:
        return "the service rolled in this game, but the seed is missing"
    if dice.commitment(_seed(file)) != bytes.fromhex(file.fairness.commitment):
        return "the seed does not match the commitment"
    return None


def _check_event(change: Change, saved: file_format.Event, claim: Claim) -> None:
    payload = payload_of(claim, change.game)
    change.now_ms = claim.time_ms or 0
    if not saved.imported:
        if isinstance(payload, Roll | Move | Skip):
            _check_mover(change.game, claim.cause)
        if isinstance(payload, Roll) and change.game.table.settings.dice_mode is DiceMode.SERVER:
            _check_roll(change.game, claim.cause, payload)
        _check_settings_allow(change, claim, payload)
        bank_ms = _checked_bank(change.game, saved.bank_left_ms)
        change.append(
            change.now_ms, claim.cause, claim.seat, payload, imported=False, bank_ms=bank_ms
        )
    elif change.events and not change.events[-1].imported:
        raise RulesError("it is marked imported, but follows an event that is not")
    else:
        change.add_imported(change.now_ms, claim.cause, claim.seat, payload)
    replayed = to_file.write_event(change.game.table.kind, change.events[-1])
    for field in ("version", "move", "next_seat", "next_action_type"):
        if difference := _difference(field, getattr(saved, field), getattr(replayed, field)):
            raise RulesError(difference)


def _check_mover(game: Game, cause: Cause) -> None:
    is_bot = game.turn is not None and game.seats[game.turn].bot is not None
    if is_bot != (cause is Cause.BOT):
        holder = "a bot" if is_bot else "a person"
        raise RulesError(f"its cause is {file_format.word(cause)}, but {holder} held the seat")


def _check_settings_allow(change: Change, claim: Claim, payload: EventPayload) -> None:
    game, settings = change.game, change.game.table.settings
    if isinstance(payload, Stop):
        _check_stop(change, claim.cause, payload.reason)
    elif game.stage is Stage.WAITING:
        _check_waiting(game, claim, payload)
    elif claim.cause is Cause.TIMEOUT and not _is_forfeit_at_start(change, claim):
        _check_timeout(game, claim.seat, payload)
    elif claim.cause is Cause.FORCED:
        if not settings.auto_move or payload != Move(game.position.forced_move):
            raise RulesError("auto_move would not have played that move")
    elif claim.cause is Cause.BOT and settings.dice_mode is DiceMode.CALLER:
        raise RulesError("no bot plays at a table with its caller's dice")
    elif isinstance(payload, SeatChange) and claim.cause is Cause.PLAYER:
        may_return = claim.seat is not None and game.seats[claim.seat].may_return
        if not may_return:
            raise RulesError("that seat could not be taken back")


def _check_waiting(game: Game, claim: Claim, payload: EventPayload) -> None:
    if claim.seat is None:
        wait = game.table.settings.wait
        may_be_missing = wait and wait.if_missing is IfMissing.FORFEIT
        if not (may_be_missing or all(seat.ready or seat.bot for seat in game.seats)):
            raise RulesError("the game cannot start while a seat is missing")
    elif not isinstance(payload, SeatChange):
        if not game.seats[claim.seat].has_person:
            raise RulesError("no person held that seat")
    elif claim.cause is Cause.PLAYER and not game.seats[claim.seat].open:
        raise RulesError("that seat was not open")
    elif claim.cause is Cause.SERVICE and game.seats[claim.seat].ready:
        raise RulesError("that seat was not missing")


def _is_forfeit_at_start(change: Change, claim: Claim) -> bool:
    game = change.game
    if not isinstance(claim.payload, Resign) or claim.time_ms != game.started_ms:
        return False
    seat = game.seats[claim.seat or 0]
    return not (seat.ready or seat.bot)


def _check_stop(change: Change, cause: Cause, reason: EndReason) -> None:
    settings = change.game.table.settings
    if cause is Cause.TIMEOUT and not settings.clock:
        raise RulesError(_NO_CLOCK)
    if reason is EndReason.TIME_UP and not settings.time_limit_ms:
        raise RulesError("this table has no time limit")
    if reason is EndReason.ABANDONED and (settings.clock or not settings.idle_timeout_ms):
        raise RulesError("only a table with an idle timeout and no clock is abandoned")
    if reason is EndReason.NO_SHOW and not _may_be_no_show(change):
        raise RulesError("this game could not have ended as a no-show")


def _check_timeout(game: Game, seat: int | None, payload: EventPayload) -> None:
    turn_clock = game.table.settings.clock
    if not turn_clock:
        raise RulesError(_NO_CLOCK)
    if seat is None or seat != game.turn or game.seats[seat].bot:
        raise RulesError(f"its cause is timeout, but no clock was running for seat {seat}")
    penalty = clock.penalty(turn_clock, game.seats[seat])
    if not isinstance(payload, _PENALTY_EVENTS[penalty]):
        raise RulesError(f"this table's penalty for that timeout is {file_format.word(penalty)}")
    if isinstance(payload, SeatChange) and payload.seat.bot is not turn_clock.replace_with:
        raise RulesError("this table's clock brings in another bot")


def _may_be_no_show(change: Change) -> bool:
    game = change.game
    if game.stage is Stage.WAITING:
        return True
    if any(event.imported or event.cause is Cause.OPERATOR for event in change.events):
        return True  # Once seats have changed hands, a file may not show who has played.
    people = {index for index, seat in enumerate(game.seats) if seat.has_person}
    absent = people.difference(attendance.played(game))
    return bool(absent) and (absent == people or game.table.settings.clock is not None)


def _checked_bank(game: Game, left_ms: int | None) -> int | None:
    if left_ms is None or game.turn is None:
        return None
    if left_ms >= (game.seats[game.turn].bank_ms or 0):
        raise RulesError("bank_left_ms must be less than the bank held before")
    return left_ms


def _check_roll(game: Game, cause: Cause, roll: Roll) -> None:
    if roll.entropy and cause is not Cause.PLAYER:
        raise RulesError("only a player's roll has entropy: this one could have been picked")
    fair = dice.roll(game.table.seed, game.chain, roll.entropy, game.position.rules.dice_count)
    if roll.dice != fair:
        raise RulesError(f"the roll is {list(roll.dice)}, but the seed gives {list(fair)}")


def _fault_at_end(file: file_format.File, save: Save, game: Game) -> str | None:
    if not save.has_board_of(game):
        return "the events do not lead to the file's position"
    if not save.claims:
        from_file.check_ending(save)
    outcome = to_file.write_outcome(game)
    if outcome and file.format_version == 1:  # That version has only `winner_seat`.
        outcome = msgspec.structs.replace(outcome, winner_seats=())
    if difference := _difference("outcome", file.outcome, outcome):
        return packing.printable(difference)
    for index, seats in enumerate(zip(save.seats, game.seats, strict=True)):
        saved, replayed = (msgspec.structs.asdict(to_file.write_seat(seat)) for seat in seats)
        for field, value in saved.items():
            if difference := _difference(f"seats[{index}].{field}", value, replayed[field]):
                return packing.printable(f"{difference}, going by start_seats and the events")
    return None


def _difference(field: str, saved: object, replayed: object) -> str | None:
    if saved == replayed:
        return None
    found, wanted = (msgspec.json.encode(each).decode() for each in (saved, replayed))
    return f"{field} is {found}, but should be {wanted}"
