"""What <dicehall-board> draws, animates and says."""

import pytest
from google.protobuf.json_format import MessageToDict
from playwright.sync_api import expect

from dicehall import ludo_move, trictrac_move, v1
from tests.web.boards import (
    GOAL,
    centre,
    draw,
    ludo_position,
    news,
    open_board,
    piece,
    show,
    side,
    square,
    targets,
    trictrac_position,
)
from tests.web.pages import DESKTOP, PHONE, SIDEWAYS, serious_faults

MARKUP = "<b>Ada"

# Shows some news, and returns the places that each moving thing passes through.
ANIMATIONS = """(news) => {
    board.show(...news);
    const moving = board.shadowRoot.getAnimations().filter((a) => !(a instanceof CSSAnimation));
    return Object.fromEntries(moving.map(({ effect }) => [
        effect.target.dataset.piece ?? (effect.target.closest(".die") ? "die" : "other"),
        effect.getKeyframes().map((key) => new DOMMatrix(key.transform)).map((m) => [m.e, m.f]),
    ]));
}"""


@pytest.fixture
def page(open_page, service):
    return open_board(open_page("about:blank", **PHONE), service.url)


@pytest.fixture
def animated(open_page, service):
    """A board that moves, and whose timers wait for the test."""
    page = open_page("about:blank", reduced_motion="no-preference", **PHONE)
    open_board(page, service.url).clock.pause_at(60)
    return page


@pytest.fixture
def kill(client):
    """A game, a roll of 3, and the move by which red's token kills green's on (7, 10)."""
    seats = [v1.Seat(display_name=MARKUP), v1.Seat()]
    game = client.create_ludo(2, dice_mode="caller", seats=seats, start=ludo_position([1], [17]))
    rolled = game.roll(3)
    return game, rolled, rolled.act(ludo_move(0))


def assert_on(page, token, column, row):
    assert centre(piece(page, token)) == pytest.approx(square(page, column, row), abs=2)


@pytest.mark.parametrize(("players", "preset"), [(2, "classic"), (3, "master"), (4, "classic")])
def test_each_ludo_seat_sees_its_own_corner_at_the_bottom_left(page, client, players, preset):
    game = client.create_ludo(players, preset=preset, start=ludo_position(*[[0, 53]] * players))
    for seat in range(players):
        draw(page, game, seat)
        assert_on(page, seat * 4, 7, 14)
        assert_on(page, seat * 4 + 1, 8, 12)
        assert_on(page, seat * 4 + 2, 1.5, 14.5)


def test_each_trictrac_seat_starts_at_the_bottom_left(page, client):
    game = client.create_trictrac(start=trictrac_position(side({1: 1}), side({1: 1})))
    for seat in (0, 1):
        draw(page, game, seat)
        own, other = (centre(piece(page, owner * 15 + 14)) for owner in (seat, 1 - seat))
        assert own[0] == pytest.approx(other[0], abs=1)
        assert own[0] < 40
        assert own[1] > 400 > 240 > other[1]


def test_stacks_are_counted_and_rivals_on_a_square_all_show(page, client):
    start = ludo_position([0, 0, 0, GOAL], [13, 13, 5, 6])
    draw(page, client.create_ludo(2, safe_squares=True, start=start), seat=1)
    expect(page.locator(".piece.red .count")).to_have_text(["3"])
    expect(page.locator(".piece.green .count")).to_have_text(["2"])
    red, green = centre(piece(page, 2)), centre(piece(page, 5))
    assert 8 < green[0] - red[0] < 20
    shapes = [page.locator(f".{color} .emblem").first for color in ("red", "green")]
    assert shapes[0].get_attribute("d") != shapes[1].get_attribute("d")


def test_a_home_column_is_locked_until_either_partner_kills(page, client):
    start = ludo_position([3], [], [], [], kills=[1, 0, 0, 0])
    for partners, locks in [(False, 3), (True, 2)]:
        draw(page, client.create_ludo(4, preset="master", partners=partners, start=start))
        expect(page.locator(".lock")).to_have_count(locks)


def test_a_kill_is_marked_before_and_after_and_is_spoken(page, kill):
    game, rolled, killed = kill
    draw(page, game, seat=0)
    show(page, rolled)
    assert centre(page.locator(".capture")) == pytest.approx(square(page, 7, 10), abs=2)
    expect(page.get_by_role("img")).to_have_accessible_name(
        f"{MARKUP}: tokens on step 1, in the yard, in the yard and in the yard."
        " Green: tokens on step 17, in the yard, in the yard and in the yard."
        f" {MARKUP} has 3 to play."
    )
    show(page, rolled, killed)
    assert centre(page.locator(".last .from")) == pytest.approx(square(page, 7, 13), abs=2)
    assert centre(page.locator(".last .kill")) == pytest.approx(square(page, 7, 10), abs=2)
    expect(page.get_by_role("log").locator("p")).to_have_text(
        [f"{MARKUP} rolls 3.", f"{MARKUP} moves token 1 by 3 squares. Green's token is captured."]
    )


def test_a_trictrac_roll_shows_its_steps_and_a_hit_goes_to_the_bar(page, client):
    start = trictrac_position(side({}), side({24: 1}))
    game = client.create_trictrac(dice_mode="caller", start=start).roll(1, 2)
    draw(page, game, seat=0)
    expect(page.locator(".step")).to_have_text(list("11225566"))
    show(page, game.act(trictrac_move(0, 1)))
    expect(page.locator(".step")).to_have_text(list("1225566"))
    expect(page.get_by_role("log")).to_contain_text("in to point 1. A checker is hit.")
    assert centre(piece(page, 15))[0] == pytest.approx(180, abs=1)


def test_a_late_message_does_not_take_the_board_back(page, kill):
    _, rolled, killed = kill
    draw(page, killed, seat=0)
    show(page, rolled)
    assert_on(page, 0, 7, 10)
    draw(page, rolled, seat=0)
    assert_on(page, 0, 7, 13)


def test_a_hint_lasts_until_the_position_changes(page, kill):
    _, rolled, killed = kill
    draw(page, rolled, seat=0)
    page.evaluate("(hint) => { board.hint = [hint] }", MessageToDict(rolled.legal_actions[0]))
    expect(page.locator(".hint")).to_have_count(1)
    show(page, killed)
    expect(page.locator(".hint")).to_have_count(0)


def test_dice_tumble_and_then_a_token_walks_its_path(animated, kill):
    game, rolled, killed = kill
    draw(animated, game, seat=0)
    assert "die" in animated.evaluate(ANIMATIONS, news(rolled))
    expect(targets(animated)).to_have_count(0)
    animated.clock.run_for(1400)
    moving = animated.evaluate(ANIMATIONS, news(killed))
    assert moving["0"][::2] == [[266, y] for y in (506, 466, 426, 386)]
    assert moving["4"] == [[266, 386], [406, 406]]


def test_nothing_moves_under_reduced_motion(page, kill):
    game, rolled, killed = kill
    draw(page, game, seat=0)
    assert page.evaluate("board.shadowRoot.getAnimations().length") == 0
    assert page.evaluate(ANIMATIONS, news(rolled, killed)) == {}
    assert_on(page, 0, 7, 10)


@pytest.mark.parametrize(
    ("clock", "within_ms"), [({}, 1400), ({"turn_timeout": 5, "on_timeout": "forfeit"}, 500)]
)
def test_animation_catches_up_with_many_events(animated, client, clock, within_ms):
    start = ludo_position([0], [0])
    games = [client.create_ludo(2, dice_mode="caller", start=start, start_delay=600, **clock)]
    draw(animated, games[0], seat=0)
    for token in [0, 4] * 10:
        games.append(games[-1].roll(1))
        games.append(games[-1].act(ludo_move(token)))
    show(animated, *games[1:3])
    show(animated, *games[3:])
    expect(targets(animated)).to_have_count(0)
    animated.clock.run_for(within_ms)
    expect(targets(animated, "roll")).to_have_count(1)
    assert_on(animated, 0, 1, 9)


def test_a_page_themes_it_with_variables(page, client):
    draw(page, client.create_ludo(2))
    page.add_style_tag(content="body { --dicehall-red: #010203; --dicehall-square: #040506 }")
    expect(page.locator(".piece.red .paint").first).to_have_css("fill", "rgb(1, 2, 3)")
    expect(page.locator(".square").first).to_have_css("fill", "rgb(4, 5, 6)")


@pytest.mark.parametrize(
    ("screen", "scheme"), [(PHONE, "light"), (SIDEWAYS, "dark"), (DESKTOP, "light")]
)
def test_it_fits_suits_a_thumb_and_passes_axe(open_page, service, client, screen, scheme):
    page = open_board(open_page("about:blank", color_scheme=scheme, **screen), service.url)
    ludo = client.create_ludo(4, preset="quick", dice_mode="caller").roll(6, 2)
    start = trictrac_position(side({8: 14, 9: 1}), side({}))
    trictrac = client.create_trictrac(dice_mode="caller", start=start).roll(3, 4)
    for game in (ludo, trictrac):
        draw(page, game, seat=0)
        targets(page, "piece").first.click()
        expect(targets(page, "destination")).to_have_count(2)
        box, viewport = page.get_by_role("group").bounding_box(), screen["viewport"]
        assert max(box[way] / viewport[way] for way in viewport) == pytest.approx(1, abs=0.01)
        for target in targets(page).all():
            size = target.bounding_box()
            assert min(size["width"], size["height"]) >= 44
        assert serious_faults(page) == []
