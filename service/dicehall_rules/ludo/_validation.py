"""Refuses a described position that no game could reach. `set_up` runs these checks."""

from .. import _checks
from .._errors import RulesError
from ._board import TOKENS_PER_SEAT, YARD, tokens_of
from ._coords import square_name
from ._fields import PositionFields, has_finished
from ._maedn import TRIES
from ._moves import find_enemies, partner_of
from ._parchis import GOAL_BONUS, KILL_BONUS
from ._rules import MAX_DICE, Rules, turn_limit


def finishing_order(
    rules: Rules, progress: tuple[int, ...], given: tuple[int, ...]
) -> tuple[int, ...]:
    """Return the seats that have finished: those given, and then any others in seat order."""
    seats = range(rules.player_count)
    finished = [seat for seat in seats if has_finished(rules, progress, seat)]
    for seat in given:
        if seat not in finished:
            wanted = rules.tokens_to_win
            reason = (
                "whose tokens have not all ascended"
                if wanted == TOKENS_PER_SEAT
                else f"which has fewer ascended than tokens_to_win, {wanted}"
            )
            raise RulesError(f"placed names seat {seat}, {reason}")
    if len(finished) > (rules.player_count - 1 if rules.play_for_places or rules.partners else 1):
        raise RulesError(f"progress has seats {finished} finished, but the game ends before that")
    return (*given, *(seat for seat in finished if seat not in given))


def checked_turns(rules: Rules, turns: object) -> tuple[int, ...]:
    given, limit = _checks.items("turns", turns), turn_limit(rules)
    if not limit:
        if given:
            raise RulesError("turns needs points with a turn_limit")
        return ()
    seat_count = rules.player_count
    return _checks.integers("turns", given or (0,) * seat_count, 0, limit, seat_count)


def checked_dice(rules: Rules, dice: object) -> tuple[int, ...]:
    """In Parchís, the moves that a roll has earned follow it as further dice."""
    given = _checks.items("dice", dice)
    rolled = given[:1] if rules.variant == "parchis" else given
    earned = _checks.integers("dice", given[len(rolled) :])
    if not set(earned) <= {GOAL_BONUS, KILL_BONUS}:
        raise _checks.refusal("dice after the first", f"{GOAL_BONUS} or {KILL_BONUS}", earned)
    return _checks.dice(rolled, 0, 1 if rules.variant else MAX_DICE) + earned


def checked_variant_fields(
    rules: Rules, tries: object, last_moved: object, later: object
) -> tuple[int, int | None, tuple[int, ...]]:
    last_id = rules.player_count * TOKENS_PER_SEAT - 1
    tries = _checks.integer("tries", tries, 0, TRIES - 1)
    moved = None if last_moved is None else _checks.integer("last_moved", last_moved, 0, last_id)
    later = tuple(sorted(set(_checks.integers("later", later, 0, last_id))))
    if tries and not rules.three_tries:
        raise RulesError("tries needs three_tries")
    if (later or moved is not None) and rules.variant != "parchis":
        raise RulesError("last_moved and later need the variant parchis")
    return tries, moved, later


def check_sharing(rules: Rules, progress: tuple[int, ...]) -> None:
    if rules.no_blocks:
        return
    for seat in range(rules.player_count):
        team, board, enemies, _ = find_enemies(rules, progress, seat)
        for at in progress[tokens_of(seat)]:
            if at in enemies:
                raise RulesError(
                    f"progress puts seat {seat} and enemy token {enemies[at][0]} together on "
                    f"{square_name(board, team, at)}, which these rules do not let teams share"
                )


def check_left(position: PositionFields) -> None:
    for seat in position.left:
        if seat in position.placed:
            raise RulesError(f"left names seat {seat}, which has taken a place")
        if _is_on_the_board(position, seat):
            raise RulesError(f"left names seat {seat}, which still has tokens on the board")
    if len(position.left) + len(position.placed) == position.rules.player_count:
        raise RulesError("left leaves no seat playing, but the game ends when one is")
    if position.rules.partners and position.left:
        pair_finished = any(partner_of(seat) in position.placed for seat in position.placed)
        if pair_finished or len(position.left) > 1:
            raise RulesError("left names a seat that left after the game of partners had ended")


def check_placed(position: PositionFields) -> None:
    """Check a game that goes on. One that a finish has ended keeps its tokens where they were."""
    for seat in position.placed:
        if _is_on_the_board(position, seat):
            raise RulesError(
                f"progress has tokens of seat {seat} on the board, but it has finished under "
                "tokens_to_win, which sends them to the yard"
            )


def _is_on_the_board(position: PositionFields, seat: int) -> bool:
    has_ascended = position.rules.board.has_ascended
    return any(at != YARD and not has_ascended(at) for at in position.progress[tokens_of(seat)])


def check_turn(position: PositionFields) -> None:
    rules = position.rules
    if position.turn is None or not position.is_playing(position.turn):
        raise _checks.refusal("turn", "a seat that is still playing", position.turn)
    if position.dice and not position.moves:
        raise RulesError("dice has no unused die with a legal move, so the roll would be over")
    if position.sixes and position.dice and 6 not in position.dice:
        raise RulesError("sixes must be 0 during a roll that holds no 6")
    if position.sixes > 2 and rules.three_sixes_forfeit:
        raise RulesError("sixes must be at most 2 under three_sixes_forfeit")
    has_bonus_rule = rules.bonus_roll_on_kill or rules.bonus_roll_on_ascend
    if position.bonus and not (has_bonus_rule and any(position.used)):
        raise RulesError("bonus needs a bonus roll rule, and a used die that earned it")
