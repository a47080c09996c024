"""A review's sentences, read back as a player would, against the result and the review's table."""

import json
import random
import re
from collections import Counter

from google.protobuf.json_format import MessageToDict

from tests.web.tables import ludo_position, named

NAMES = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo"]
PLAYED, DRAWN = 12, 1500
LEAVING = {"END_REASON_TIMED_OUT": "time", "END_REASON_RESIGNED": "resign"}
REVIEW = """async (text) => {
    const { verdict } = await import("./web/review/verdict.js");
    const { seatTable } = await import("./web/review/report.js");
    const t = (await import("./web/shared/language.js")).translator();
    return JSON.stringify(JSON.parse(text).map(({ game, summary, standIns }) => [
        [...seatTable(t, game, summary)[1].tBodies[0].rows].map(({ cells }) =>
            [1, 2].map((column) => Number(cells[column].textContent.replace("\u2212", "-")))),
        [...summary.keys(), undefined].map((seat) => verdict(t, game, summary, seat, standIns)),
    ]));
}"""


def played(client, chance):
    count = chance.choice([2, 3, 4])
    rules = {"partners": count == 4 and chance.random() < 0.5}
    if chance.random() < 0.5:
        rules |= {"preset": "points", "turn_limit": 5}
    else:
        rules |= {"tokens_to_win": 1, "start": ludo_position(*[[51, 45, 20, 3]] * count)}
    game = client.create_ludo(count, dice_mode="caller", seats=named(*NAMES[:count]), **rules)
    while not game.finished:
        if chance.random() < 0.01:
            game = game.resign(game.turn_seat)
        elif game.legal_actions[0].HasField("roll"):
            game = game.roll(chance.randint(1, 6))
        else:
            game = game.act(chance.choice(game.legal_actions))
    *_, last = client.analyze_game(game.id)
    summary = MessageToDict(last)["summary"]
    return {"game": MessageToDict(game.proto), "summary": summary, "standIns": []}


def drawn(chance):
    count = chance.choice([2, 2, 3, 4, 4, 6])
    partners = count == 4 and chance.random() < 0.5
    sides = [[0, 2], [1, 3]] if partners else [[seat] for seat in range(count)]
    chance.shuffle(sides)
    reasons = "WON WON WON TURN_LIMIT TIME_UP RESIGNED TIMED_OUT STALEMATE CANCELLED NO_SHOW"
    reason = chance.choice(reasons.split())
    winning = sides[: chance.choice([1, 1, 2]) if reason in ("TURN_LIMIT", "TIME_UP") else 1]
    seats = [{"displayName": name} for name in NAMES[:count]]
    if reason in ("STALEMATE", "CANCELLED", "NO_SHOW"):
        winning = []
    elif reason in ("RESIGNED", "TIMED_OUT"):
        for side in sides[1:]:
            seats[side[0]]["leftReason"] = f"END_REASON_{reason}"
    elif len(sides) > 2 and chance.random() < 0.3:
        seats[sides[-1][0]]["leftReason"] = chance.choice(list(LEAVING))
    outcome = {
        "reason": f"END_REASON_{reason}",
        "ranking": [seat for side in sides for seat in side],
        "winnerSeats": sorted(seat for side in winning for seat in side),
    }
    scale = chance.choice([0.03, 0.3])
    rolled = [
        {"luck": chance.gauss(0, scale), "error": abs(chance.gauss(0, scale / 2)), "faces": [1]}
        for _ in seats
    ]
    rules = {"ludo": {"playerCount": count, "partners": partners}}
    return {
        "game": {"rules": rules, "seats": seats, "state": {"outcome": outcome}},
        "summary": [each if chance.random() < 0.97 else {} for each in rolled],
        "standIns": [seat for seat in range(count) if chance.random() < 0.05],
    }


def seats_in(text):
    return {NAMES.index(name) for name in re.findall("|".join(NAMES), text)}


def check(case, table, viewer, sentences):
    """Gives the last sentence's kind."""
    game, (result, *reasons) = case["game"], sentences
    outcome, text = game["state"]["outcome"], " ".join(sentences)
    winners, pairs = set(outcome.get("winnerSeats", [])), game["rules"]["ludo"].get("partners")
    assert all(re.fullmatch(r"[A-Z][A-Za-z ,.’]+\.", each) for each in sentences)

    def side(seat):
        return {seat, seat ^ 2} if pairs else {seat}

    def figure(seat, what):
        return sum(table[each][0] if what == "dice" else -table[each][1] for each in side(seat))

    claims_win = re.match("Your? (team )?won", result) or (
        "shared" in result and viewer in seats_in(result)
    )
    assert bool(claims_win) == (viewer in winners)
    assert seats_in(result) in (set(), winners)
    assert bool(re.search("Nobody wins|a draw", result)) == (not winners)
    left = viewer is not None and game["seats"][viewer].get("leftReason")
    leaving = winners and LEAVING.get(left or outcome["reason"])
    if leaving:
        assert leaving in result
        assert not re.search("came|difference|explain", text)  # Neither dice nor moves decided.
    elif winners:
        assert ("on the board" if outcome["reason"] == "END_REASON_WON" else "on points") in result

    subject = outcome["ranking"][0] if viewer is None else viewer
    rivals = {
        seat
        for seat in set(range(len(table))) - side(subject)
        if any(sum(case["summary"][each].get("faces", [])) for each in side(seat))
    }
    unjudged = {each for seat in case["standIns"] for each in side(seat)}
    for sentence in reasons:
        if not re.search("( had | played ).*(than|as) ", sentence):
            continue
        what = "play" if " played " in sentence else "dice"
        said = {
            word: seats_in(match[1]) if match else set()
            for word in ("better", "worse")
            for match in [re.search(rf"{word}(?: dice)? than (.*?)(, but|\.)", sentence)]
        }
        weighed = rivals - unjudged if what == "play" else rivals
        leads = {seat: figure(subject, what) - figure(seat, what) for seat in weighed}
        assert said["better"] == {seat for seat, lead in leads.items() if lead >= 3}
        assert said["worse"] == {seat for seat, lead in leads.items() if lead <= -3}
        assert what == "dice" or subject not in unjudged

    last = reasons[-1]
    if re.search("came|difference", last):
        losers = rivals if subject in winners else {subject}
        assert not unjudged & (winners | losers)
        assert ("The win" in last) == (subject in winners)
        leads = {
            what: sum(figure(min(winners), what) - figure(seat, what) for seat in losers)
            for what in ("dice", "moves")
        }
        assert all(lead > 0 for what, lead in leads.items() if what in last)
        assert max(leads, key=leads.get) in last or "both" in last
    return re.sub(f"(Against|for) ({'|'.join(NAMES)})[^,]*(, [A-Z][^,]*)*", "", last)


def test_a_verdict_agrees_with_the_result_and_the_table(service, client, open_page):
    chance = random.Random(1)
    cases = [played(client, chance) for _ in range(PLAYED)] + [drawn(chance) for _ in range(DRAWN)]
    page = open_page(f"{service.url}/review")
    endings = Counter()
    for case, (table, verdicts) in zip(
        cases, json.loads(page.evaluate(REVIEW, json.dumps(cases))), strict=True
    ):
        for viewer, sentences in zip([*range(len(table)), None], verdicts, strict=True):
            endings[check(case, table, viewer, sentences)] += 1
    said = " ".join(ending for ending, times in endings.items() if times > 20)
    for words in ("mostly the dice", "mostly the moves", "from both", "clock that", "Neither"):
        assert words in said

    case = {"standIns": []}
    outcome = {"reason": "END_REASON_WON", "ranking": [1, 0], "winnerSeats": [1]}
    seats = [{"displayName": name} for name in NAMES[:2]]
    case["game"] = {"rules": {"ludo": {"playerCount": 2}}, "seats": seats}
    case["game"]["state"] = {"outcome": outcome}
    case["summary"] = [{"luck": 0.01, "faces": [1]}, {"luck": 0.34, "error": 0.05, "faces": [1]}]
    [(_, verdicts)] = json.loads(page.evaluate(REVIEW, json.dumps([case])))
    assert verdicts[0] == [
        "You lost to Bob on the board.",
        "You had worse dice than Bob.",
        "You played better than Bob.",
        "Against Bob, it was mostly the dice that made the difference.",
    ]

    moves = [
        {"seat": 0, "cause": "bot", "move": {}},  # It was a bot's seat from the start.
        {"seat": 1, "cause": "timeout", "seat_change": {}},
        {"seat": 1, "cause": "bot", "move": {}},
        {"seat": 2, "cause": "timeout", "move": {}},
        {"seat": 3, "cause": "timeout", "move": {}},
        *[{"seat": 3, "cause": "player", "move": {}}] * 9,
    ]
    events = [event | {"version": version} for version, event in enumerate(moves, 1)]
    stand_ins = "async (events) => (await import('./web/review/verdict.js')).standInsOf(events)"
    assert page.evaluate(stand_ins, events) == [1, 2]
