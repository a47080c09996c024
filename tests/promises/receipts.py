"""Records writes of every sort, and the store that they leave, for later releases to repeat."""

from google.protobuf.json_format import MessageToDict

from dicehall import v1
from tests.harness import CHECKOUT
from tests.server.api import (
    BOT,
    CALLER,
    PASS,
    RESIGN,
    TRIC_TRAC,
    clock,
    ludo,
    ludo_start,
    move,
    new_id,
    roll,
    seconds,
    step,
)

PEOPLE = [{"player_id": "ann"}, {"player_id": "zoë", "display_name": "Zoë 🎲"}]
LUDO_JS_SAVE = CHECKOUT / "tests/conformance/ludojs-saves/one-of-two-dice-used.json"

HOUSE_RULES = ludo(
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
SETTINGS = clock(600, max_timeouts=2, replace_with=v1.BOT_LEVEL_RANDOM) | {
    "dice_mode": v1.DICE_MODE_SERVER,
    "bot_delay": seconds(0.25),
    "idle_timeout": seconds(7200),
    "announce_turns": True,
}
CREATIONS = {
    "named": {"rules": ludo(4), "game_id": "named"},
    "house rules": {
        "rules": HOUSE_RULES,
        "settings": SETTINGS,
        "seats": PEOPLE,
        "labels": {"stake": "5", "room": "café"},
        "start": ludo_start(3, -1, 20, 56, -1, 10, 52, -1, turn=1),
    },
    "tric-trac": {"rules": TRIC_TRAC},
    "caller's dice": {
        "rules": {"tric_trac": {"all_home_to_bear_off": True}},
        "settings": CALLER | clock(600, on_timeout=v1.ON_TIMEOUT_FORFEIT),
        "seats": PEOPLE,
    },
    "bots": {
        "rules": ludo(3),
        "seats": [{"bot": level} for level in v1.BotLevel.values() if level],
        "settings": {"start_delay": seconds(600)},
    },
    "partners": {
        "rules": ludo(4, preset=v1.LUDO_PRESET_QUICK, partners=True),
        "settings": {"auto_move": True},
    },
    "points": {
        "rules": ludo(preset=v1.LUDO_PRESET_POINTS, points={"kill_bonus": 5, "turn_limit": 9}),
        "settings": {"time_limit": seconds(900)}
        | clock(600, on_timeout=v1.ON_TIMEOUT_SKIP, count_whole_game=True),
    },
    "bank": {
        "rules": {"tric_trac": {"opposite_doubles": True, "roll_again": True}},
        "settings": clock(600, bank=seconds(60), replace_with=BOT["bot"], allow_return=True),
    },
    "six players": {"rules": ludo(6, bounce_back=True, clockwise_turns=True)},
    "maedn": {"rules": ludo(variant=v1.LUDO_VARIANT_MAEDN, three_tries=True)},
    "preset less a rule": {"rules": ludo(preset=v1.LUDO_PRESET_QUICK, without=["no_blocks"])},
    "waiting": {
        "rules": ludo(variant=v1.LUDO_VARIANT_PARCHIS),
        "seats": [PEOPLE[0], {"open": True}],
        "settings": {
            "wait": {"timeout": seconds(600), "if_missing": v1.IF_MISSING_BOT},
            "announce_seats": True,
            "allow_rematch": True,
        },
    },
}
_SIDES = [
    {"finished": 14, "points": [0] * 9 + [1] + [0] * 14},
    {"finished": 13, "points": [0] * 11 + [2] + [0] * 12},
]
ACTS = [
    ({"rules": ludo(), "settings": CALLER}, [roll(2, 6), move(3, 1)]),
    ({"rules": TRIC_TRAC, "settings": CALLER}, [roll(1, 2), step(0, 1)]),
    (
        {"rules": TRIC_TRAC, "settings": CALLER, "start": {"tric_trac": {"sides": _SIDES}}},
        [roll(3, 4), PASS],
    ),
    ({"rules": ludo(dice_count=4)}, [roll(entropy="mine")]),
]
ACTORS = [{"seat": 0, "expected_version": 0}, {"player_id": "ann"}, {"on_turn": True}]
HANDOVERS = [
    {"value": {"player_id": "cy", "display_name": "Cy"}, "expected_version": 0},
    {"value": PEOPLE[1]},
    {"value": BOT},
    {"value": {"bot": v1.BOT_LEVEL_EXPERT, "display_name": "Deep"}},
]


def make_writes(api):
    """Returns each write's call, request and token, with the game and events that it got."""
    writes = []

    def write(call, token=None, **fields):
        fields["request_id"] = new_id()
        reply = api.using(token).call(call, **fields)
        request = MessageToDict(getattr(v1, f"{call}Request")(**fields))
        events = [event.version for event in getattr(reply, "events", ())]
        made = {"game_id": reply.game.id, "uid": reply.game.uid, "events": events}
        writes.append({"call": call, "token": token, "request": request, **made})
        return reply

    for creation in CREATIONS.values():
        game = write("CreateGame", **creation).game
        content = api.call("ExportGame", game_id=game.id).content
        write("ImportGame", content=content)
    write("ImportGame", content=content, settings=SETTINGS, seats=PEOPLE, labels={"a": "b"})
    partly = {"settings_mask": {"paths": ["clock"]}, "labels": {"a": "b"}, "merge_labels": True}
    write("ImportGame", content=content, settings=clock(600), **partly)
    write("ImportGame", content=LUDO_JS_SAVE.read_bytes())
    for creation, actions in ACTS:
        for actor in ACTORS:
            game = api.create(**creation, seats=PEOPLE)
            write("Act", game_id=game.id, uid=game.uid, actions=actions, **actor)
    made = api.call("CreateGame", rules=ludo(3))
    write("Act", made.seat_tokens[1], game_id=made.game.id, actions=[RESIGN])
    for handover in HANDOVERS:
        write("UpdateSeat", game_id=api.create(seats=PEOPLE).id, seat=1, **handover)
    return writes
