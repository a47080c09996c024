import gzip
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from dicehall import v1
from dicehall_server.convert import to_proto
from dicehall_server.convert.from_proto import import_from_proto
from dicehall_server.domain.new_game import Lifetimes
from dicehall_server.errors import Refusal
from dicehall_server.saves import importing, packing, to_file
from dicehall_server.saves.verify import verify
from dicehall_server.storage import schema
from tests.conformance import recordings
from tests.server.api import new_id, refused
from tests.server.saves.files import changed, encoded, imported

SAVE = recordings.save("move-due")
FILES = [
    ("empty", b" \n"),
    ("truncated", encoded(SAVE)[:-40]),
    ("truncated", encoded(SAVE).decode().encode("utf-16")[:-1]),
    ("gzip data is truncated", gzip.compress(encoded(SAVE))[:-9]),
    ("gzip data is damaged", b"\x1f\x8bnot gzip at all"),
    ("unzips to more than 32 MiB", gzip.compress(bytes(33 * 2**20), 1)),
    ("not UTF-8", b"\x89PNG\r\n\x1a\n"),
    ("not JSON", b"<game/>"),
    ("neither", b'{"fen": "8/8/8"}'),
    ("neither", b"[1]"),
    ("nested too deeply", b"[" * 200_000),
    ("nested too deeply", b'{"a":' * 200_000),
    ("1,000,000 values", b"[" + b"[]," * 1_000_000 + b"0]"),
    ("too large", b"[" + b"9" * 100_000 + b"]"),
    ("too large", b"[1e999]"),
    ("NaN", b"[NaN]"),
    ("lone surrogate", rb'["\ud800"]'),
    ("lone surrogate", rb'["\\ud800\uDC00"]'),
    ("duplicate key, '\\x1b'", rb'{"\u001b": 1, "\u001b": 2}'),
    ("too long", SAVE | {"actions": SAVE["actions"][-1:] * 20_017}),
    ("tokens[0].coord is impossible", changed(SAVE, "tokens.0.coord", [1, 1])),
    ("no dice roll", SAVE | {"actions": []}),
    ("player count", SAVE | {"players": []}),
]
CHANGES = [
    ("format_version 3", "format_version", 3),
    ("game: must be ludo or tric_trac", "game", "chess"),
    ("unknown field `\\x1b[2J`", "\x1b[2J", 1),
    ("too long", "events", [{}] * 20_018),
    ("seats[0].display_name", "seats.0.display_name", "x" * 129),
    ("seats[0].bot", "seats.0.bot", "human"),
    ("has 1 entries", "seats", [{}]),
    ("labels", "labels", {"a=b": ""}),
    ("settings.bot_delay", "settings.bot_delay_ms", 10_001),
    ("settings.clock.turn_timeout", "settings.clock.turn_timeout_ms", 0),
    ("AUTO_PLAY", "settings.dice_mode", "caller"),
    ("events[0].roll.entropy", "events.0.roll.entropy", "é" * 33),
    ("events[0].time", "events.0.time", "0001-01-01T00:00:00+12:00"),
    ("exactly one", "events.0.resign", {}),
    ("progress[0]", "position.progress.0", 57),
    ("outcome does not fit", "outcome.reason", "won"),
]
ODD_VALUES = [None, True, -1, 0, 1, 2, 3, 6, 56, 2**31, 2**63, 0.5, "", "won", [], [0], [[]], {}]


def assert_refused(api, file, naming):
    game_id = new_id()
    with refused("INVALID_REQUEST", naming):
        imported(api, file, game_id=game_id)
    with refused("GAME_NOT_FOUND"):
        api.call("GetGame", game_id=game_id)


@pytest.mark.parametrize(("naming", "file"), FILES, ids=[naming for naming, _ in FILES])
def test_a_bad_file_is_refused_with_its_cause(api, naming, file):
    assert_refused(api, file, naming)


@pytest.mark.parametrize(("naming", "path", "value"), CHANGES, ids=[each[0] for each in CHANGES])
def test_a_file_obeys_the_limits_of_a_request(api, ended_files, naming, path, value):
    assert_refused(api, changed(ended_files["ludo"], path, value), naming)


def paths_in(value, prefix=""):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:3]):
            yield f"{prefix}{key}"
            yield from paths_in(inner, f"{prefix}{key}.")


def damaged(file, paths, chance):
    if chance.random() < 0.8:
        return encoded(changed(file, chance.choice(paths), chance.choice(ODD_VALUES)))
    content = encoded(file)
    at = chance.randrange(len(content))
    return (
        content[:at] + chance.randbytes(chance.randrange(2)) + content[at + chance.randrange(9) :]
    )


def take_in(content):
    request = v1.ImportGameRequest(content=content)
    return importing.create(import_from_proto(request), Lifetimes(0, 0, 0), 2 * 10**12)[0]


@pytest.mark.parametrize("name", ["ludo", "tric_trac", "one-of-two-dice-used"])
def test_a_damaged_file_is_refused_or_makes_a_sound_game(ended_files, name):
    file = ended_files.get(name) or recordings.save(name)
    paths, chance, accepted = list(paths_in(file)), random.Random(name), 0
    for _ in range(400):
        content = damaged(file, paths, chance)
        with suppress(Refusal):
            verify(content)
        try:
            change = take_in(content)
        except Refusal:
            continue
        accepted += 1
        game, events = change.game, change.events
        stored, versions = schema.encode_change(change), range(1, game.version + 1)
        assert schema.decode_game(schema.FORMAT, stored.record) == replace(game, attendance=())
        assert (
            schema.decode_events(schema.FORMAT, game.table.kind, stored.events, versions) == events
        )
        to_proto.game_to_proto(game, v1.Game())
        to_proto.events_to_proto(game, events, v1.ListEventsResponse().events)
        again = take_in(packing.pack(to_file.write(game, change.origin, events, labels=True))).game
        assert (again.position, again.version) == (game.position, game.version)
    assert 5 < accepted < 380  # The file has random dice. Tric-Trac gives about 20.
