"""Games to replay and verify, and the ways in which a person hands a page a file."""

import json
import random

import dicehall
from dicehall import v1
from tests.harness import CHECKOUT

EXPORTED = sorted(
    path for path in CHECKOUT.glob("tests/promises/exported/*/*.json") if ".seen" not in path.name
)
MARKUP = '<img src=x onerror="alert(1)"><b>Ada'


def bots(count):
    names = [MARKUP, "Grace", "Linus", "Margaret", "Alan", "Edsger"]
    return [dicehall.bot("casual", name) for name in names[:count]]


def people(count):
    return [v1.Seat(display_name=seat.display_name) for seat in bots(count)]


def finish(game):
    """Waits for a game of bots, or for a clock, to end the game."""
    *_, last = game.watch()
    return last


def play(game, actions, seed=0):
    """Plays so many random actions, or fewer if the game ends."""
    choose = random.Random(seed).choice
    for _ in range(actions):
        if not game.finished:
            game = game.act(choose(game.legal_actions))
    return game


def as_bytes(file):
    return file if isinstance(file, bytes) else json.dumps(file, ensure_ascii=False).encode()


def pick(page, file, button="Open a file"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files({"name": "game.json", "mimeType": "", "buffer": as_bytes(file)})


def drop(target, file):
    transfer = target.evaluate_handle(
        """(_, text) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "game.json"));
            return transfer;
        }""",
        as_bytes(file).decode(),
    )
    for step in ("dragover", "drop"):
        target.dispatch_event(step, {"dataTransfer": transfer})
