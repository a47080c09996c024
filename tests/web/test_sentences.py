"""What the browser says of seeded games, against what the rules library did in them."""

import json
import random
import re
from collections import Counter
from functools import partial
from typing import Any, NamedTuple

import pytest
from google.protobuf.json_format import MessageToDict

import dicehall
from dicehall import v1
from dicehall_rules import ludo, trictrac
from dicehall_rules.trictrac._board import steps_of
from dicehall_server.kinds.ludo import proto as ludo_proto
from dicehall_server.kinds.trictrac import proto as trictrac_proto
from tests.web.boards import GOAL, ludo_position
from tests.web.tables import named

NAMES = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo"]
WINDOW, CONTEXT = 40, 14  # A log's length, and how far back a sentence may need to look.
LUDO = [
    ludo.Rules(2, start_on_board=2, bounce_back=True),
    ludo.Rules(2, dice_count=3, three_sixes_forfeit=True),
    ludo.preset("quick", 4, partners=True),
    ludo.preset("quick", 5, dice_count=2, play_for_places=True),
    ludo.preset("master", 6, bounce_back=True),
    *(ludo.preset("points", 2, points=ludo.Points(turn_limit=turns)) for turns in (1, 2, 3) * 10),
    ludo.Rules(2, variant="maedn", three_tries=True),
    *[ludo.Rules(3, variant="parchis", play_for_places=True)] * 2,
    ludo.Rules(6, variant="parchis", start_on_board=2),
]
TRICTRAC = [trictrac.Rules(), trictrac.Rules(True, True, True, True)] * 2

SPEAK = """async (cases) => {
    await import("./web/board.js");
    const { loadKind, kindOf } = await import("./web/games/index.js");
    const { describeEvent, describeOutcome } = await import("./web/shared/words.js");
    const t = (await import("./web/shared/language.js")).translator();
    const told = [];
    for (const { game, events, viewer } of JSON.parse(cases)) {
        await loadKind(game);
        told.push({
            lines: events.map((event) => describeEvent(t, game, event, events, viewer)),
            captions: events.map(({ action, seat = 0 }) =>
                action?.tricTracMove ? kindOf(game).caption(t, game, action, seat, viewer) : ""),
            outcome: describeOutcome(t, game),
            mode: kindOf(game).modeOf(t, game).filter(Boolean).join(", "),
        });
    }
    return JSON.stringify(told);
}"""


class Step(NamedTuple):
    before: Any
    dice: tuple[int, ...]  # Empty for a move.
    move: Any
    after: Any


@pytest.fixture(scope="module")
def speak(browser, service):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{service.url}/verify")
        yield lambda cases: json.loads(page.evaluate(SPEAK, json.dumps(cases)))


def played(position, seed):
    """A random game, with enough sixes for three in a row to be common."""
    chance, steps = random.Random(seed), []
    while position.turn is not None and len(steps) < 900:
        if position.moves:
            dice, move = (), chance.choice(position.moves)
        else:
            dice = tuple(chance.choices([1, 2, 3, 4, 5, 6, 6, 6], k=position.rules.dice_count))
        after = position.roll(dice) if dice else position.move(move)
        steps.append(Step(position, dice, None if dice else move, after))
        position = after
    return steps


def event_of(proto, version, step):
    event = v1.GameEvent(version=version, seat=step.before.turn, next_seat=step.after.turn)
    if step.after.turn is not None:
        event.next_action_type = v1.ACTION_TYPE_MOVE if step.after.moves else v1.ACTION_TYPE_ROLL
    if step.dice:
        event.action.roll.dice.extend(step.dice)
    else:
        proto.move_to_proto(step.move, event.action)
    return MessageToDict(event)


def game_of(proto, version, position):
    rules = v1.Rules.FromString(proto.serialize_rules(position))
    game = v1.Game(rules=rules, seats=named(*NAMES[: position.rules.player_count]))
    game.state.version = version
    board = game.state.ludo if proto is ludo_proto else game.state.tric_trac
    board.MergeFromString(b"".join(proto.serialize_board(position)))
    return MessageToDict(game)


def check(speak, proto, games, truth, viewer=None):
    """Reads each game through a moving log. Returns how often each kind of sentence came."""
    cases, wanted, kinds = [], [], Counter()
    for steps in games:
        events = [event_of(proto, version, step) for version, step in enumerate(steps, 1)]
        for end in range(len(steps), 0, CONTEXT - WINDOW):
            start = max(0, end - WINDOW)
            game = game_of(proto, end, steps[end - 1].after)
            cases.append({"game": game, "events": events[start:end], "viewer": viewer})
            wanted.append((start, steps[start:end]))
    for told, (start, steps) in zip(speak(cases), wanted, strict=True):
        for index, (line, step) in enumerate(zip(told["lines"], steps, strict=True)):
            sentences = [each for each in truth(step) if each]
            if start and index < CONTEXT:  # With its past cut off, a line may say less.
                fallback = step.move and proto is ludo_proto and moved_to(step)
                assert set(re.split(r"(?<=\.) ", line)) <= {*sentences, fallback}, step.before
            else:
                assert line == " ".join(sentences), step.before
            assert told["captions"][index].removesuffix(", with a hit") in line
            kinds.update(
                re.sub(rf"\d+(, \d)*( and \d)?|{'|'.join(NAMES)}", "_", each) for each in sentences
            )
    return kinds


def rolls(step):
    *others, last = map(str, step.dice)
    dice = f"{', '.join(others)} and {last}" if others else last
    return f"{NAMES[step.before.turn]} rolls {dice}"


def place(step):
    board, target = step.move.board, step.move.target
    if step.before.rules.variant != "parchis":
        return f"step {board.last_on_ring + 1 if target == board.before_start else target}"
    if target > board.last_on_ring:
        return f"home square {target - board.last_on_ring}"
    square = board.ring_square(step.before.rules.arms[step.before.turn], target)
    return f"square {(square + 4) % (board.arms * board.arm_length) + 1}"


def moves(step):
    return f"{NAMES[step.before.turn]} moves token {step.move.token_id % 4 + 1}"


def moved_to(step):
    return f"{moves(step)} to {place(step)}."


def ludo_roll(step):
    before, dice, _, after = step
    rules = before.rules
    if (
        6 in dice
        and before.sixes == 2
        and (rules.three_sixes_forfeit or rules.variant == "parchis")
    ):
        yield f"{rolls(step)}."
        third = "6 in a row" if len(dice) == 1 else "roll in a row with a 6"
        yield f"A third {third} ends the turn."
        for token, at in enumerate(after.progress):
            yield at != before.progress[token] and f"Token {token % 4 + 1} goes back to the yard."
    else:
        yield f"{rolls(step)}." if after.moves else f"{rolls(step)} and cannot move."
        yield not after.moves and after.sixes and "The 6 earns another roll."
        yield after.tries and "There is another try for a 6."


def ludo_move(step):
    before, _, move, after = step
    is_parchis, count = before.rules.variant == "parchis", len(move.steps)
    if "born" in move.verbs:
        yield f"{moves(step)} out of the yard."
    elif "ascend" in move.verbs:
        yield f"{moves(step)} to the goal."
    elif move.bounces:
        yield f"{moves(step)} to the goal and back to {place(step)}."
    elif is_parchis:
        yield moved_to(step)
    else:
        yield f"{moves(step)} by {count} square{'s' * (count > 1)}."
    if move.killed_token_id is not None:
        yield f"{NAMES[move.killed_token_id // 4]}'s token is captured."
    if is_parchis:
        die = before.dice[move.die_index]
        yield die > 6 and f"The bonus of {die} is used."
        yield count == 7 and "With the yard empty, a 6 moves 7."
        bonus = 20 * ("kill" in move.verbs) + 10 * ("ascend" in move.verbs)
        if after.moves:
            yield f"That earns a bonus of {after.dice[-1]}."
        elif bonus and before.turn not in after.placed:
            yield f"No token can use the bonus of {bonus}."


def trictrac_step(viewer, step):
    before, dice, move, after = step
    name = NAMES[before.turn]
    if dice:
        whole = steps_of(before.rules, dice)
        yield rolls(step) + (": a tric-trac, which gives eight steps." if len(whole) == 8 else ".")
    elif move == trictrac.PASS:
        yield f"{name} passes rather than go backward."
        return
    else:
        start, end = (at if before.turn == (viewer or 0) else 25 - at for at in move[:2])
        if move.to_point == 25:
            yield f"{name} moves a checker off the board from point {start}."
        elif not move.from_point:
            yield f"{name} moves a checker in to point {end}."
        else:
            back = "back " * (move.to_point < move.from_point)
            yield f"{name} moves a checker {back}from point {start} to {end}."
        yield after.sides[1 - before.turn].hit > before.sides[1 - before.turn].hit and (
            "A checker is hit."
        )
    left = whole if dice else before.steps[1:]
    if left and not after.moves and not after.ending:
        loss = f"so {len(left)} steps are lost" if left[1:] else "and is lost"
        yield f"The {left[0]} cannot be played, {loss}."
    elif not after.moves and after.turn == before.turn:
        yield "The whole roll was played, which earns another."


def test_every_sentence_of_ludo_is_what_the_rules_did(speak):
    games = [played(ludo.set_up(rules), seed) for seed, rules in enumerate(LUDO)]
    kinds = check(
        speak, ludo_proto, games, lambda step: (ludo_move if step.move else ludo_roll)(step)
    )
    assert len(kinds) == 19, sorted(kinds)  # The games are varied enough to need every sentence.
    last = [steps[-1] for steps in games]
    assert any(step.dice == (6,) for step in last), "no third 6 ended a game"


@pytest.mark.parametrize("viewer", [None, 1])
def test_every_sentence_of_trictrac_is_what_the_rules_did_on_the_viewers_board(speak, viewer):
    games = [played(trictrac.set_up(rules), seed) for seed, rules in enumerate(TRICTRAC)]
    # White's only checker can go back with a 3, but not forward onto black's pair.
    white, black = (
        trictrac.Side(0, 0, 15 - count, tuple(count * (at == point) for at in range(1, 25)))
        for point, count in [(7, 1), (15, 2)]
    )
    blocked = trictrac.set_up(trictrac.Rules(), sides=(white, black))
    rolled = blocked.roll((3, 4))
    games.append(
        [
            Step(blocked, (3, 4), None, rolled),
            Step(rolled, (), trictrac.PASS, rolled.move(trictrac.PASS)),
        ]
    )
    kinds = check(speak, trictrac_proto, games, partial(trictrac_step, viewer), viewer)
    assert len(kinds) == 11, sorted(kinds)


def as_told(speak, client, *games):
    events = [[MessageToDict(event) for event in client.events(game.id)] for game in games]
    states = [MessageToDict(game.refresh().proto) for game in games]
    return speak([{"game": a, "events": b} for a, b in zip(states, events, strict=True)])


def test_a_line_keeps_the_name_of_whoever_held_the_seat(speak, client):
    room = client.create_ludo(seats=[*named("Ada"), dicehall.open_seat()], wait=300)
    client.join_game(room.id, display_name="Bob").resign(1)
    client.join_game(room.id, display_name="Cy")
    game = client.create_ludo(seats=named("Ada", "Bob"), dice_mode="caller").roll(1)
    client.update_seat(game.id, 0, v1.Seat(display_name="Cy"))
    joins, handover = (told["lines"] for told in as_told(speak, client, room, game))
    assert joins == ["Bob joins the table.", "Bob leaves the table.", "Cy joins the table."]
    assert handover == ["Red rolls 1 and cannot move.", "Cy now plays red."]


def test_whoever_finished_first_does_not_win_by_a_later_resignation(speak, client):
    start = ludo_position([GOAL, GOAL, GOAL, GOAL - 1], [], [])
    game = client.create_ludo(3, play_for_places=True, start=start, dice_mode="caller")
    game.roll(1).act(dicehall.ludo_move(3)).resign(1)
    told = as_told(speak, client, game, client.create_ludo(2).resign(1))
    assert [each["outcome"] for each in told] == ["Red wins.", "Red wins by resignation."]


def test_a_mode_is_named_from_its_rules(speak):
    modes = [
        ("Plain", ludo.Rules(2, opposite_seats=True)),
        *((name.title(), ludo.preset(name, 2)) for name in ("classic", "master", "quick")),
        ("Points", ludo.preset("points", 6, points=ludo.Points(turn_limit=20))),
        ("Quick, 2 v 2", ludo.preset("quick", 4, partners=True, clockwise_turns=True)),
        ("Classic, House rules", ludo.preset("classic", 4, born_on=(1, 6))),
        ("House rules", ludo.preset("quick", 4, no_blocks=False)),
        ("House rules", ludo.Rules(4, dice_count=2)),
        ("", ludo.Rules(4, variant="maedn", start_on_board=1)),
        ("", ludo.Rules(4, variant="parchis")),
        ("Standard", trictrac.Rules()),
        ("Traditional", trictrac.Rules(False, True, True, True)),
        ("House rules", trictrac.Rules(roll_again=True)),
    ]
    games = [
        game_of(ludo_proto, 0, ludo.set_up(rules))
        if isinstance(rules, ludo.Rules)
        else game_of(trictrac_proto, 0, trictrac.set_up(rules))
        for _, rules in modes
    ]
    told = speak([{"game": game, "events": []} for game in games])
    assert [each["mode"] for each in told] == [name for name, _ in modes]
