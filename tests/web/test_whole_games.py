"""Games played to their end through the real page and service."""

from playwright.sync_api import expect

import dicehall
from dicehall import v1
from tests.web.pages import DESKTOP, PHONE, SIDEWAYS, serious_faults
from tests.web.tables import (
    button,
    card,
    expect_result,
    link,
    ludo_position,
    named,
    play,
)

GOAL = 56
NEARLY_HOME = (GOAL, GOAL, GOAL, 50)


def test_two_people_play_ludo_through_a_restart_and_check_the_dice(start_replica, open_page):
    replica = start_replica(http=True)
    with dicehall.Client(replica.address) as client:
        start = ludo_position(*[(GOAL, GOAL, GOAL, 42)] * 2)
        seats = named("Ada", "Grace")
        game = client.create_ludo(2, opposite_seats=True, seats=seats, start=start)
        pages = dict(enumerate(open_page(link(replica, token)) for token in game.seat_tokens))
        play(pages, until_version=2)

        replica.kill()
        for page in pages.values():
            expect(page.get_by_text("Reconnecting…")).to_be_visible()
        replica.start()
        for page in pages.values():
            expect(page.get_by_text("Reconnecting…")).to_be_hidden()
        play(pages)

        for seat, page in pages.items():
            assert expect_result(page, game, seat).outcome.reason == v1.END_REASON_WON
        events = list(client.events(game.id))

    rolls = [event for event in events if event.action.HasField("roll")]
    assert len({event.action.roll.entropy for event in rolls} - {""}) == len(rolls)
    for seat, page in pages.items():
        recall = "async (uid) => (await import('./web/shared/memory.js')).recall(uid)"
        memory = page.evaluate(recall, game.uid)
        assert memory["commitment"] == game.proto.fairness.commitment
        assert memory["rolls"] == {
            str(e.version): e.action.roll.entropy for e in rolls if e.seat == seat
        }
    pages[0].get_by_role("link", name="Check the dice").click()
    expect(pages[0].get_by_text("Every roll matches the seed")).to_be_visible()


def test_two_people_play_tric_trac(service, client, open_page):
    side = v1.TricTracSide(finished=12, points=[0] * 22 + [1, 2])
    start = v1.Position(tric_trac=v1.TricTracState(sides=[side, side]))
    game = client.create_trictrac(seats=named("Ada", "Grace"), start=start)
    white, black = (link(service, token) for token in game.seat_tokens)
    pages = {0: open_page(white, **DESKTOP), 1: open_page(black, **SIDEWAYS, color_scheme="dark")}
    play(pages, until_version=1)
    assert [serious_faults(page) for page in pages.values()] == [[], []]
    play(pages)
    for seat, page in pages.items():
        assert expect_result(page, game, seat).outcome.reason == v1.END_REASON_WON


def test_a_points_game_is_tapped_out_on_a_phone(service, client, open_page):
    seats = [*named("Ada"), dicehall.bot("casual", "Grace")]
    game = client.create_ludo(2, preset="points", turn_limit=3, seats=seats, bot_delay=0)
    page = open_page(link(service, game.seat_tokens[0]), **PHONE, reduced_motion="no-preference")
    expect(page.locator(".bar")).to_contain_text("3 turns left")
    assert serious_faults(page) == []
    play({0: page}, press=lambda target: target.tap())

    ended = game.refresh()
    assert ended.outcome.reason == v1.END_REASON_TURN_LIMIT
    expect_result(page, game, 0)
    for seat, score in enumerate(ended.scores):
        expect(card(page, seat).locator(".score")).to_have_accessible_name(f"{score} points")
    button(page, "Show the board").tap()
    expect(page.get_by_role("list", name="Ranking")).to_be_hidden()


def test_partners_play_in_four_tabs_of_one_browser(service, client, open_page):
    seats, start = named("Ada", "Grace", "Linus", "Margaret"), ludo_position(*[NEARLY_HOME] * 4)
    game = client.create_ludo(4, partners=True, seats=seats, start=start, auto_move=True)
    first = open_page(link(service, game.seat_tokens[0]))
    pages = {0: first} | {seat: first.context.new_page() for seat in (1, 2, 3)}
    for seat in (1, 2, 3):
        pages[seat].goto(link(service, game.seat_tokens[seat]))
    for seat, relation in enumerate(["You", "Rival", "Partner", "Rival"]):
        expect(card(first, seat)).to_contain_text(f"online{relation}")
    play(pages)

    for seat, page in pages.items():
        ended = expect_result(page, game, seat)
    winner = pages[ended.winners[1]]
    expect(winner.get_by_role("heading", name="Your team wins!")).to_be_visible()
    assert serious_faults(winner) == []
