"""What holds at every moment of any game, checked over seeded random play of both."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, reduce
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

import pytest

from dicehall_rules import (
    Ending,
    ImpossibleAction,
    RulesError,
    UnexpectedActionType,
    ludo,
    trictrac,
)

SEEDS = range(24)


class Kind(NamedTuple):
    module: object
    create: Callable  # A game under random rules.
    dice_count: Callable
    actions: Callable  # A game's legal moves.
    candidates: list  # Arguments of find_move: every move and some nonsense.
    key: Callable  # A move's arguments of find_move.
    check_pieces: Callable


def create_ludo(rng):
    """Draw every rule, and draw again if the combination is refused."""
    defaults = ludo.Rules._field_defaults
    rules = {name: rng.random() < 0.5 for name in defaults if defaults[name] is False}
    del rules["three_tries"]  # The other boards are drawn in test_ludo_boards.py.
    players = 4 if rules["partners"] else rng.randint(2, 4)
    rules["born_on"] = rng.sample(range(1, 7), rng.randint(0, 3))
    rules["tokens_to_win"] = rng.choice([0, 4, 4, 1, 2, 3])
    rules["start_on_board"] = rng.randint(0, 4)
    points = ludo.Points(rng.randint(0, 99), rng.randint(0, 30), rng.choice([0, 5, 10, 30]))
    rules["points"] = rng.choice([None, points, points])
    assert {*rules, "dice_count", "variant", "three_tries"} == set(defaults)
    try:
        return ludo.create_game(players, **rules)
    except RulesError:
        return create_ludo(rng)


def check_tokens(before, action, after):
    """A move shifts its token and its victim. Only a finish takes any other off the board."""
    expected, kills = list(before.progress), list(before.kills)
    if isinstance(action, ludo.TokenAction):
        move, rules = before.find_move(action.token_id, action.dice), before.rules
        assert len(move.path) == (1 if move.origin == -1 else before.dice[move.die_index])
        squares = [ludo.square(move.team, move.origin)] * (move.origin != -1) + list(move.path)
        assert all(max(abs(x - u), abs(y - v)) == 1 for (x, y), (u, v) in pairwise(squares))
        expected[move.token_id] = ludo.progress_at(move.team, move.path[-1])
        if move.killed_token_id is not None:
            assert (move.killed_token_id // 4 - before.turn) % (2 if rules.partners else 4)
            expected[move.killed_token_id] = 0 if rules.killed_to_start else -1
            kills[before.turn] += 1
    if after.placed != before.placed and after.ending is not Ending.WON:
        own = slice(4 * before.turn, 4 * before.turn + 4)
        expected[own] = [at if at == 56 else -1 for at in expected[own]]
    assert (list(after.progress), list(after.kills)) == (expected, kills)


def check_checkers(_before, _action, after):
    assert [side.initial + side.progress + side.finished for side in after.sides] == [15, 15]


KINDS = {
    "ludo": Kind(
        ludo,
        create_ludo,
        lambda rng: rng.randint(1, 4),
        lambda game: [action for die in range(4) for action in game.get_possible_actions(die)],
        list(product(range(-1, 17), range(-1, 5))),
        lambda move: (move.token_id, move.die_index),
        check_tokens,
    ),
    "trictrac": Kind(
        trictrac,
        lambda rng: trictrac.create_game(
            **{name: rng.random() < 0.5 for name in trictrac.Rules._fields}
        ),
        lambda _: 2,
        lambda game: game.get_possible_actions(),
        list(product(range(-1, 27), repeat=2)),
        lambda move: move[:2],
        check_checkers,
    ),
}


@pytest.fixture(params=KINDS)
def name(request):
    return request.param


@pytest.fixture(params=SEEDS)
def seed(request):
    return request.param


@cache
def played(name, seed):
    """Return every moment of one random game, from its creation to its end."""
    kind, rng = KINDS[name], Random(seed)
    games = [game := kind.create(rng)]
    while not game.finished:
        roll = game.roll_dice([rng.randint(1, 6) for _ in range(kind.dice_count(rng))])
        games.append(game := game.update(rng.choice(kind.actions(game) or [roll])))
    return games


def sample(name, seed, count):
    games = played(name, seed)
    return [games[0], *Random(seed).sample(games, min(count, len(games))), games[-1]]


def test_the_games_between_them_use_every_rule(name):
    defaults = KINDS[name].module.Rules._field_defaults
    drawn = [played(name, seed)[0].position.rules for seed in SEEDS]
    used = {rule for rules in drawn for rule in defaults if getattr(rules, rule) != defaults[rule]}
    # Each roll draws its own number of dice.
    assert used == set(defaults) - {"dice_count", "variant", "three_tries"}


def test_some_ludo_game_reaches_its_turn_limit():
    assert Ending.TURN_LIMIT in {played("ludo", seed)[-1].position.ending for seed in SEEDS}


def test_pieces_are_conserved(name, seed):
    games = played(name, seed)
    actions = games[-1].get_state().actions
    for (before, after), action in zip(pairwise(games), actions, strict=True):
        KINDS[name].check_pieces(before.position, action, after.position)


def test_every_listed_move_is_accepted_and_nothing_else(name, seed):
    kind = KINDS[name]
    for game in sample(name, seed, 8):
        position = game.position
        if game.finished:
            continue
        listed = {kind.key(move): move for move in position.moves}
        refusal, accepted = ImpossibleAction if listed else UnexpectedActionType, {}
        for candidate in kind.candidates:
            with suppress(refusal):
                accepted[candidate] = position.find_move(*candidate)
        assert accepted.keys() == listed.keys()
        assert all(position.move(move) != position for move in accepted.values())


def test_the_history_replays_to_the_state(name, seed):
    first, *_, last = played(name, seed)
    state = last.get_state()
    assert len(state.actions) == len(played(name, seed)) - 1
    assert reduce(type(first).update, state.actions, first).get_state() == state


def test_a_state_and_its_json_continue_the_same_game(name, seed):
    for game in sample(name, seed, 10):
        state = game.get_state()
        for saved in (state, json.loads(json.dumps(state.to_json()))):
            resumed = KINDS[name].module.continue_game(saved)
            assert resumed.get_state() == state
            assert resumed.position[1:] == game.position[1:]  # dice_count follows the last roll.


def assert_round_trips(module, position):
    fields = position._asdict()
    del fields["moves"], fields["ending"]
    assert module.restore(**fields) == module.set_up(**fields) == position
    assert module.Position.parse(str(position)) == position


def test_restore_set_up_and_parse_rebuild_a_position(name, seed):
    for game in sample(name, seed, 100):
        assert_round_trips(KINDS[name].module, game.position)


def test_a_turn_can_be_skipped_at_any_moment_until_the_game_ends(name, seed):
    for game in sample(name, seed, 20):
        if not game.finished:
            after = game.position.skip()
            assert after.turn != game.position.turn
            assert (after.dice, after.moves) == ((), ())
            assert_round_trips(KINDS[name].module, after)


def test_seats_can_leave_at_any_moment_until_the_game_ends(name, seed):
    rng = Random(seed)
    for game in sample(name, seed, 20):
        position = game.position
        seats = range(position.rules.player_count)
        while position.turn is not None:
            assert position.is_playing(position.turn)
            assert_round_trips(KINDS[name].module, position)
            position = position.leave(rng.choice([s for s in seats if position.is_playing(s)]))
        ranking = position.ranking()
        assert sorted(ranking) == list(seats)
        assert ranking[::-1][: len(position.left)] == position.left
        assert position.winner == ranking[0] or position.ending not in (Ending.WON, Ending.LEFT)
