"""Positions to start a game from, and a page that holds only <dicehall-board>."""

from google.protobuf.json_format import MessageToDict

from dicehall import v1

YARD, GOAL = -1, 56

_PAGE = """<!doctype html><html lang="en"><title>Board</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>:root { color-scheme: light dark } body { margin: 0 } main { height: 100dvh }</style>
<main><dicehall-board style="height: 100%"></dicehall-board></main>
<script type="module">
  import "./web/board.js";
  window.board = document.querySelector("dicehall-board");
  window.chosen = [];
  addEventListener("dicehall-action", (event) => chosen.push(event.detail));
</script>"""


def ludo_position(*seats, turn_seat=0, kills=()):
    """Each seat is the progress of its tokens. Those left out are in the yard."""
    progress = [step for seat in seats for step in [*seat, *[YARD] * (4 - len(seat))]]
    board = v1.LudoState(
        tokens=[v1.LudoToken(progress=step) for step in progress],
        players=[v1.LudoPlayer(kills=count) for count in kills],
    )
    return v1.Position(turn_seat=turn_seat, ludo=board)


def side(points, hit=0, finished=0):
    """`points` maps a point to its checkers. Those left out are waiting."""
    return v1.TricTracSide(
        waiting=15 - sum(points.values()) - hit - finished,
        hit=hit,
        finished=finished,
        points=[points.get(point, 0) for point in range(1, 25)],
    )


def trictrac_position(white, black, turn_seat=0):
    return v1.Position(turn_seat=turn_seat, tric_trac=v1.TricTracState(sides=[white, black]))


def open_board(page, service_url):
    """Goes to a page such as a studio would write, with the service's copy of the element."""
    url = f"{service_url}/board"
    page.route(url, lambda route: route.fulfill(body=_PAGE, content_type="text/html"))
    page.goto(url)
    return page


def draw(page, game, seat=None):
    page.evaluate(
        """([game, seat]) => {
            if (seat === null) board.removeAttribute("seat");
            else board.setAttribute("seat", seat);
            board.game = game;
        }""",
        [MessageToDict(game.proto), seat],
    )


def news(*games):
    """The arguments of `show`, for the replies to some actions."""
    events = [MessageToDict(event) for game in games for event in game.events]
    return [MessageToDict(games[-1].proto), events]


def show(page, *games):
    page.evaluate("(news) => board.show(...news)", news(*games))


def targets(page, kind=None):
    return page.locator(f"[data-action={kind}]" if kind else "[data-action]")


def piece(page, number):
    """Its disc, without the count that may stick out."""
    return page.locator(f'[data-piece="{number}"] .rim')


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def square(page, column, row):
    """The middle of a Ludo square as the viewer sees it, with (1, 1) at the top left."""
    box = page.get_by_role("group").bounding_box()
    unit = box["width"] / 15.3  # The frame is 0.15 of a square wide.
    return box["x"] + (column - 0.35) * unit, box["y"] + (row - 0.35) * unit


def drag_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def drag_finger(page, start, end):
    session = page.context.new_cdp_session(page)
    halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, (x, y) in [("touchStart", start), ("touchMove", halfway), ("touchMove", end)]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    # A finger that lifts while moving starts a fling, and Chromium drops the tap that ends one.
    page.wait_for_timeout(150)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
