"""Five and six arms, Mensch ärgere dich nicht and Parchís, at the table and afterwards."""

import pytest
from google.protobuf.json_format import MessageToDict
from playwright.sync_api import expect

import dicehall
from dicehall import v1
from tests.web import board_data
from tests.web.boards import centre, draw, ludo_position, open_board, piece, targets
from tests.web.pages import PHONE
from tests.web.saved import play
from tests.web.tables import link, status

AS_DESCRIBED = """async (every) => {
    const { armOf, boardOf, numberOf } = await import("./web/games/ludo/squares.js");
    return every.map((rules) => {
        const board = boardOf(rules);
        return {
            places: board.squares.flatMap(({ x, y }) => [x, y]),
            routes: board.routes.map((route) => route.slice(0, -1)),
            numbers: Array.from({ length: board.length }, (_, index) => numberOf(board, index)),
            arms: Array.from({ length: rules.playerCount }, (_, seat) => armOf(rules, seat)),
        };
    });
}"""


@pytest.fixture
def table(service, client, open_page):
    def open_table(*seats, **rules):
        start = ludo_position(*seats)
        game = client.create_ludo(len(seats), start=start, dice_mode="caller", **rules)
        page = open_page(link(service, game.seat_tokens[0]), **PHONE)
        expect(status(page)).to_have_text("Waiting for your dice")
        return game, page

    return open_table


def log(page):
    """The latest line is the first."""
    return page.locator(".log li")


def test_the_scripts_hold_the_boards_of_today(client):
    assert board_data.SCRIPT.read_text("utf-8") == board_data.script(client)


def test_every_board_is_the_one_that_the_service_describes(service, client, open_page):
    every = [
        *board_data.BOARDS.values(),
        {"player_count": 3, "clockwise_turns": True},
        {"player_count": 2, "opposite_seats": True},
        board_data.BOARDS["maedn4"] | {"player_count": 2},
    ]
    rules = [MessageToDict(v1.LudoRules(**each)) for each in every]
    drawn = open_page(f"{service.url}/verify").evaluate(AS_DESCRIBED, rules)
    for ours, each in zip(drawn, every, strict=True):
        board = board_data.described(client, **each)
        places = [at for square in board.squares for at in (square.center.x, square.center.y)]
        assert ours["places"] == pytest.approx(places, abs=0.01)
        assert ours["routes"] == [list(arm.route) for arm in board.arms]
        assert ours["numbers"] == [each.number for each in board.squares[: len(ours["numbers"])]]
        assert ours["arms"] == list(board.seat_arms)


@pytest.mark.parametrize("variant", [None, "parchis"])
def test_neighbours_on_six_arms_can_be_told_apart_and_tapped_on_a_phone(table, variant):
    game, page = table([20, 21], *[[]] * 5, variant=variant)
    fills = "(all) => new Set(all.map((each) => getComputedStyle(each).fill)).size"
    assert page.locator(".piece .paint").evaluate_all(fills) == 6
    game.roll(3)
    expect(targets(page, "piece")).to_have_count(2)
    assert min(each.bounding_box()["width"] for each in targets(page, "piece").all()) >= 44
    page.touchscreen.tap(*centre(piece(page, 1)))
    expect(log(page).first).to_contain_text("moves token 2")
    assert game.refresh().proto.state.ludo.tokens[1].progress == 24


def test_parchis_shows_its_numbers_barriers_and_bonuses(table):
    game, page = table([33, 48, 9, 9], [2], variant="parchis")
    assert sorted(map(int, page.locator(".number").all_text_contents())) == [*range(1, 69)]
    expect(page.locator(".barrier")).to_have_count(1)
    game = game.roll(3).act(dicehall.ludo_move(0, 0))
    expect(page.locator(".die")).to_have_text("20")
    expect(status(page)).to_have_text("Your turn: move a token 20 squares")
    game = game.act(dicehall.ludo_move(1, 1)).roll(1).roll(3).act(dicehall.ludo_move(1, 0))
    expect(page.locator(".yellow .die")).to_have_text("10")
    expect(log(page)).to_have_text(
        [
            "Yellow moves token 2 to the goal. That earns a bonus of 10.",
            "Yellow rolls 3.",
            "Red rolls 1 and cannot move.",
            "Yellow moves token 2 to home square 5. The bonus of 20 is used.",
            "Yellow moves token 1 to square 41. Red's token is captured. That earns a bonus of 20.",
            "Yellow rolls 3.",
        ]
    )


def test_the_log_tells_of_a_6_that_moves_7_and_of_the_third_6(table):
    game, page = table([1, 2, 3, 4], [], variant="parchis")
    first, second = dicehall.ludo_move(0, 0), dicehall.ludo_move(1, 0)
    game.roll(6).act(first).roll(6).act(second).roll(6).roll(1).roll(6).act(first)
    lines = [
        "Yellow moves token 1 to square 19.",
        "Yellow rolls 6.",
        "Red rolls 1 and cannot move.",
        "Yellow rolls 6. A third 6 in a row ends the turn. Token 2 goes back to the yard.",
        "Yellow moves token 2 to square 14. With the yard empty, a 6 moves 7.",
        "Yellow rolls 6.",
        "Yellow moves token 1 to square 13. With the yard empty, a 6 moves 7.",
        "Yellow rolls 6.",
    ]
    expect(log(page)).to_have_text(lines)
    page.reload()
    expect(log(page)).to_have_text(lines)


def test_the_log_tells_of_three_tries(table):
    game, page = table([], [], variant="maedn", three_tries=True)
    game.roll(1).roll(2).roll(3)
    again = [f"Red rolls {die} and cannot move. There is another try for a 6." for die in (2, 1)]
    expect(log(page)).to_have_text(["Red rolls 3 and cannot move.", *again])


def test_a_token_can_bounce_back_to_where_it_began(table):
    game, page = table([54], [], bounce_back=True)
    game.roll(4)
    targets(page, "piece").tap()
    expect(log(page).first).to_have_text("Red moves token 1 to the goal and back to step 54.")


def test_a_tap_on_the_word_roll_rolls(service, client, open_page):
    game = client.create_ludo(4, variant="parchis")
    page = open_page(link(service, game.seat_tokens[0]), **PHONE)
    page.touchscreen.tap(*centre(page.locator(".pill")))
    expect(log(page).last).to_contain_text("Yellow rolls")


def test_the_board_alone_draws_a_variant_with_no_call(service, client, open_page):
    page = open_board(open_page("about:blank"), service.url)
    page.context.set_offline(True)
    draw(page, client.create_ludo(4, variant="maedn"))
    expect(page.get_by_role("group", name="Mensch ärgere dich nicht board")).to_be_visible()
    expect(page.locator("circle.square")).to_have_count(36)


@pytest.mark.parametrize(
    ("variant", "seats"),
    [("maedn", [[43, 42, 41, 39]] * 2), ("parchis", [[105, 105, 105, 104]] * 6)],
)
def test_an_ended_game_is_verified_and_reviewed(service, client, open_page, variant, seats):
    game = client.create_ludo(len(seats), variant=variant, start=ludo_position(*seats))
    assert play(game, 400).finished
    page = open_page(f"{service.url}/verify#{game.seat_tokens[0]}")
    expect(page.get_by_role("heading", name="Every roll matches the seed")).to_be_visible()
    page.goto(f"{service.url}/review#{game.seat_tokens[0]}")
    expect(page.locator(".piece")).to_have_count(4 * len(seats))
    expect(page.locator(".chance")).to_have_count(len(seats))
