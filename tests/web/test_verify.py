"""The page that checks a game's dice."""

import copy
import json
from collections import Counter

import pytest
from playwright.sync_api import expect

import dicehall
from dicehall import v1
from tests.web.pages import PHONE, serious_faults
from tests.web.saved import EXPORTED, MARKUP, bots, drop, finish, people, pick, play

PASSED = "Every roll matches the seed"
FAILED = "This game fails the check"
NO_RECORD = "This browser has no record of the commitment"
REMEMBER = """async ([uid, commitment, rolls]) => {
    const memory = await import("./web/shared/memory.js");
    memory.rememberGame({ uid, fairness: { commitment } });
    for (const [version, entropy] of rolls) memory.rememberRoll(uid, version, entropy);
}"""


@pytest.fixture(scope="module")
def ended(service):
    """A person's game against a bot, as a file. Its first event is the person's roll."""
    with dicehall.Client(service.address) as client:
        seats = [people(1)[0], bots(2)[1]]
        game = client.create_ludo(2, preset="points", turn_limit=6, seats=seats, bot_delay=0)
        for now in game.watch():
            if now.turn_seat == 0 and now.version == now.refresh().version:
                roll = v1.Action(roll=v1.Roll(entropy=f"é🎲{now.version}"))
                now.act(roll if now.legal_actions[0].HasField("roll") else now.legal_actions[0])
        return json.loads(client.export_game(game.id))


@pytest.fixture
def file(ended):
    return copy.deepcopy(ended)


@pytest.fixture
def page(open_page, service):
    return open_page(f"{service.url}/verify")


def rolls(file, seat=None):
    return [each for each in file["events"] if "roll" in each and seat in (None, each["seat"])]


def remember(page, file):
    sent = [[event["version"], event["roll"]["entropy"]] for event in rolls(file, 0)]
    page.evaluate(REMEMBER, [file["uid"], file["fairness"]["commitment"], sent])


def expect_verdict(page, headline, *words):
    expect(page.locator(".verdict h2")).to_have_text(headline)
    for each in words:
        expect(page.locator("dicehall-verify .content")).to_contain_text(each)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_token_gives_a_verdict_and_each_seats_dice(open_page, service, client, file, scheme):
    token = client.get_tokens(file["id"]).spectator_token
    page = open_page(f"{service.url}/verify#{token}", color_scheme=scheme, **PHONE)
    expect_verdict(page, PASSED, f"{len(rolls(file))} rolls", NO_RECORD, "does not check that the")
    for seat, name in enumerate([MARKUP, "Grace"]):
        figure = page.get_by_role("figure").nth(seat)
        expect(figure).to_contain_text(name)
        tally = Counter(die for event in rolls(file, seat) for die in event["roll"]["dice"])
        spoken = figure.get_by_role("img").get_attribute("aria-label")
        assert [int(part.split()[1]) for part in spoken.split(", ")] == [
            tally[face] for face in range(1, 7)
        ]
    assert page.locator("img, b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_faults(page) == []
    expect(page.get_by_role("link", name="Replay")).to_have_attribute("href", f"replay#{token}")


def test_whole_games_of_bots_pass_with_a_warning(page, client):
    for game in (
        client.create_trictrac(seats=bots(2), bot_delay=0),
        client.create_ludo(4, preset="quick", dice_count=4, seats=bots(4), bot_delay=0),
    ):
        drop(page.get_by_role("main"), client.export_game(finish(game).id))
        expect_verdict(page, PASSED, game.id, "No roll has entropy from a player")


def test_the_files_kept_from_each_format_open_and_none_fails(page):
    files = [json.loads(path.read_bytes()) for path in EXPORTED]
    assert {file["format_version"] for file in files} == {1, 2}
    for file in files:
        drop(page.get_by_role("main"), file)
        expect(page.get_by_role("definition").first).to_have_text(file["id"])
        expect(page.locator(".verdict")).not_to_contain_text(FAILED)


def other_die(file):
    dice = rolls(file)[2]["roll"]["dice"]
    dice[0] = dice[0] % 6 + 1


def other_move(file):
    [event for event in file["events"] if "move" in event][-1]["move"]["to_progress"] += 1


def cut_short(file):
    del file["events"][-3:]


TAMPERING = [
    (other_die, "but the seed gives"),
    (lambda file: rolls(file)[0]["roll"].update(entropy="other"), "but the seed gives"),
    (lambda file: file["fairness"].update(seed="0" * 64), "does not match the commitment"),
    (lambda file: file["fairness"].pop("seed"), "the seed is missing"),
    (lambda file: file.pop("fairness"), "the commitment is missing"),
    (lambda file: file.pop("outcome"), "the game has not ended"),
    (lambda file: file["settings"].update(dice_mode="caller"), "cannot have a commitment"),
    (lambda file: file["events"].pop(3), "Event 4: it is missing"),
    (lambda file: rolls(file)[1].update(imported=True), "follows an event that is not"),
    (lambda file: rolls(file)[0].update(seat=1), "Event 1: no roll was due from that seat"),
    (lambda file: rolls(file)[0].update(cause="timeout"), "only a player’s roll has entropy"),
    (lambda file: file["start_seats"][0].update(bot="casual"), "only a player’s roll has entropy"),
    (other_move, "do not lead to the file’s position"),
    (cut_short, "stop before the end"),
    (lambda file: file["outcome"].update(winner_seat=1, winner_seats=[0, 1]), "winners, ranking"),
    (lambda file: file["outcome"].update(reason="resigned"), "did not end in the way"),
    (lambda file: file["outcome"]["ranking"].reverse(), "winners, ranking or scores"),
    (lambda file: file["outcome"].update(reason="won"), "did not end in the way"),
    (lambda file: file["outcome"].update(scores=[999, 0]), "winners, ranking or scores"),
    (lambda file: file["seats"].reverse(), "not those who played"),
]


def test_a_tampered_file_fails(page, file):
    for tamper, reason in TAMPERING:
        tampered = copy.deepcopy(file)
        tamper(tampered)
        drop(page.get_by_role("main"), tampered)
        expect_verdict(page, FAILED, reason)
        expect(page.get_by_text("What this proves")).to_have_count(0)
        drop(page.get_by_role("main"), file)
        expect_verdict(page, PASSED)


def test_what_the_browser_saw_strengthens_the_proof(page, file):
    remember(page, file)
    pick(page, file)
    sent = f"sent with {len(rolls(file, 0))} rolls is unchanged. From roll 1 on"
    expect_verdict(page, PASSED, "saw that commitment before roll 1", sent)
    expect(page.locator(".content")).not_to_contain_text(NO_RECORD)


@pytest.mark.parametrize(
    ("commitment", "entropy", "reason"),
    [
        ("f" * 64, "é🎲0", "not the one that this browser saw"),
        (None, "what was really sent", "Event 1: it lacks the entropy that this browser sent"),
    ],
)
def test_a_file_that_agrees_only_with_itself_fails(page, file, commitment, entropy, reason):
    commitment = commitment or file["fairness"]["commitment"]
    page.evaluate(REMEMBER, [file["uid"], commitment, [[1, entropy]]])
    pick(page, file)
    expect_verdict(page, FAILED, reason)
    assert serious_faults(page) == []


def test_dice_that_cannot_be_checked_never_pass(page, client, file):
    def check(game, *verdict):
        pick(page, client.export_game(game.id))
        expect_verdict(page, *verdict)

    check(play(client.create_trictrac(), 3), "The dice cannot be checked yet")
    check(client.create_trictrac().cancel(), "There are no rolls to check", "Nobody rolled")
    supplied = client.create_ludo(2, dice_mode="caller").roll(1).cancel()
    check(supplied, "These dice cannot be checked")
    check(client.import_game(json.dumps(file).encode()), "There are no rolls to check", "imported")
    begun = client.export_game(client.create_ludo(2, born_on=[1, 2, 3, 4, 5, 6]).roll().id)
    resumed = play(client.import_game(begun), 2).cancel()
    check(resumed, "1 of 2 rolls could be checked", "1 roll came from an imported file")


def test_a_bad_link_or_file_says_so(open_page, service, file):
    page = open_page(f"{service.url}/verify#dh1.{file['id']}.s.wrong")
    expect(page.get_by_role("alert")).to_contain_text("This link does not work")
    pick(page, b"{")
    expect(page.get_by_role("alert")).to_contain_text("not JSON")
    assert serious_faults(page) == []


def test_an_insecure_origin_is_told_why_nothing_is_checked(open_page, service, file):
    origin = "http://dicehall.test"  # Never looked up: every request is answered by the route.
    page = open_page("about:blank")

    def from_the_service(route):
        path = route.request.url.removeprefix(f"{origin}/games/")
        route.fulfill(response=page.request.get(f"{service.url}/{path}"))

    page.route("**/*", from_the_service)
    page.goto(f"{origin}/games/verify")
    assert page.evaluate("crypto.subtle") is None
    pick(page, file)
    expect_verdict(page, "The dice were not checked", "over https or on localhost")
    expect(page.get_by_role("figure")).to_have_count(2)
