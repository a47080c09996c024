"""Requests that between them set every field that release 1 knows."""

import random

from dicehall import v1
from tests.harness import CHECKOUT
from tests.server.api import CALLER, TRIC_TRAC, clock, ludo, ludo_start, roll, seconds

PEOPLE = [{"player_id": "ann"}, {"player_id": "zoë", "display_name": "Zoë 🎲"}]
LUDO_JS_SAVE = (CHECKOUT / "tests/conformance/ludojs-saves/one-of-two-dice-used.json").read_bytes()

EVERY_HOUSE_RULE = ludo(
    dice_count=2,
    require_kill_to_ascend=True,
    safe_squares=True,
    no_blocks=True,
    three_sixes_forfeit=True,
    bonus_roll_on_kill=True,
    bonus_roll_on_ascend=True,
    born_on=[6, 1],
    opposite_seats=True,
    play_for_places=True,
)
EVERY_SETTING = clock(600, max_timeouts=2, replace_with=v1.BOT_LEVEL_RANDOM) | {
    "dice_mode": v1.DICE_MODE_SERVER,
    "bot_delay": seconds(0.25),
    "idle_timeout": seconds(7200),
    "announce_turns": True,
}
NEARLY_HOME = ludo_start(56, 56, 56, 45, 56, 56, 56, 45)
BEARING_OFF = {"tric_trac": {"sides": [{"finished": 9, "points": [0] * 18 + [1] * 6}] * 2}}

CREATIONS = {
    "ludo": {"rules": ludo(4)},
    "ludo with everything set": {
        "rules": EVERY_HOUSE_RULE,
        "settings": EVERY_SETTING,
        "seats": PEOPLE,
        "labels": {"stake": "5", "room": "café"},
        "start": ludo_start(3, -1, 20, 56, -1, 10, 52, -1, turn=1),
    },
    "tric-trac": {"rules": TRIC_TRAC},
    "tric-trac with the caller's dice": {
        "rules": {"tric_trac": {"all_home_to_bear_off": True}},
        "settings": CALLER | clock(600, on_timeout=v1.ON_TIMEOUT_FORFEIT),
        "seats": PEOPLE,
    },
}
WAITING_BOTS = {
    "rules": ludo(3),
    "seats": [
        {"bot": level} for level in (v1.BOT_LEVEL_RANDOM, v1.BOT_LEVEL_CASUAL, v1.BOT_LEVEL_EXPERT)
    ],
    "settings": {"start_delay": seconds(600)},
}

_chance = random.Random(1)


def any_action(game):
    """A legal action. A roll has entropy, or its dice if they are the caller's to give."""
    if game.state.next_action_type == v1.ACTION_TYPE_MOVE:
        return _chance.choice(game.state.legal_actions)
    if game.settings.dice_mode == v1.DICE_MODE_CALLER:
        return roll(_chance.randint(1, 6), _chance.randint(1, 6))
    return roll(entropy=str(_chance.random()))


def take_turns(apis, game, count):
    """Plays that many actions or to the end, and sends each to the next replica."""
    for index in range(count):
        if game.state.legal_actions:
            api = apis[index % len(apis)]
            game = api.act(game, any_action(game), expected_version=game.state.version).game
    return game


def export(api, game, **fields):
    return api.call("ExportGame", game_id=game.id, **fields).content
