"""Both games in Firefox, with a mouse and a keyboard."""

import dicehall
from tests.web.boards import side, trictrac_position
from tests.web.firefox import open_firefox
from tests.web.tables import link, named

RESULT = "centre(find('.result h2')) && find('.result h2').textContent"


def test_games_are_played_to_their_end(service, client, tmp_path):
    seats = [*named("Ada"), dicehall.bot("casual", "Grace")]
    ludo = client.create_ludo(2, preset="points", turn_limit=2, seats=seats, bot_delay=0)
    start = trictrac_position(side({17: 1}, finished=14), side({}))
    tric_trac = client.create_trictrac(dice_mode="caller", start=start)
    tric_trac.roll(2, 6)

    with open_firefox(tmp_path) as tab:
        tab.open(link(service, ludo.seat_tokens[0]))
        while isinstance(at := tab.wait_for(f"{RESULT} || centre(find('[data-action]'))"), list):
            tab.press_mouse(at)
        assert ludo.refresh().finished

        tab.open("about:blank")
        tab.open(link(service, tric_trac.seat_tokens[0]))
        checker = tab.wait_for("centre(find('[data-action=piece]'))")
        x, y = tab.wait_for("centre(find('.landing'))")
        tab.press_mouse(checker, (x, y + 20), (x, y))
        tab.press_mouse(tab.wait_for("centre(find('[aria-label*=\"off the board\"]'))"))
        tab.press_mouse(tab.wait_for("centre(find('[data-action=destination]'))"))
        tab.wait_for("find('.status').textContent.includes('Send')")
        tab.press_enter()
        assert "win" in tab.wait_for(RESULT)
        assert list(tric_trac.refresh().winners) == [0]
    assert tab.errors == []
