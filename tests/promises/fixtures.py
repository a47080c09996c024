"""Records what this release stores and exports, for every later one to open."""

import base64
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from google.protobuf.json_format import MessageToDict

import dicehall
from dicehall import v1
from dicehall_cli.archive import schema as archive_schema
from dicehall_cli.archive import store
from dicehall_cli.archive.database import Database
from dicehall_cli.connection.private_service import running_sandbox
from dicehall_server.saves import file_format
from dicehall_server.storage import schema
from tests.archive.archiver import READ_KEY, Archiver
from tests.harness import RedisServer, Replica, wait_until
from tests.harness.receiver import Receiver
from tests.harness.toolchains import CHROMIUM
from tests.promises import receipts
from tests.server.api import CALLER, RESIGN, Api, clock, ludo, ludo_start, move, roll, seconds

STORED = Path(__file__).with_name("stored")
WAITING = STORED / "waiting"  # Format 2 gained these games after its fixture was frozen.
BOARDS = STORED / "boards"  # And these.
BESIDE = STORED / "beside"  # What is kept beside a game's record, and beside the feed.
ARCHIVED = Path(__file__).with_name("archived")
EXPORTED = Path(__file__).with_name("exported")
SCRIPTED = Path(__file__).with_name("scripted")  # Exports that only a sandbox imports.
RECEIPTS = Path(__file__).with_name("receipts")
KEEP_FOR_EVER = "--keep-ended", "0", "--keep-notices", "0", "--idle-timeout", "0"
REQUEST_ID = "the-last-write"
_SOON_S = 10  # Still to come when the store is read, and long past when it is loaded.


def as_json(message):
    return MessageToDict(message, always_print_fields_with_no_presence=True)


def play(game, count=100_000):
    """Plays for the people, that many times or to the end."""
    while not game.finished and (count := count - 1) >= 0:
        if game.seats[game.turn_seat].bot:
            bots = game.watch()
            game = next(
                each for each in bots if each.finished or not each.seats[each.turn_seat].bot
            )
            bots.close()
        else:
            game = game.act(game.legal_actions[-1])
    return game


def set_tables(client):
    """One game in each state that is stored in a way of its own."""
    people = {"seats": ["ada", dicehall.v1.Seat(player_id="zoë", display_name="Zoë 🎲")]}
    people["labels"] = {"room": "first"}

    client.create_trictrac(game_id="finished-early", **people).resign(1)
    cursor = next(client.feed(from_now=True)).cursor
    play(client.create_ludo(2, game_id="finished", dice_count=3, born_on=[1, 6], **people))

    ludo = client.create_ludo(2, game_id="ludo-mid-roll", dice_count=2, safe_squares=True, **people)
    ludo = play(ludo, 20)
    while not any(die.used for die in ludo.state.ludo.dice):
        ludo = play(ludo, 1)

    trictrac = client.create_trictrac(game_id="trictrac-mid-roll", dice_mode="caller", **people)
    client.update_seat(trictrac.id, 1, "newcomer")
    trictrac.refresh().roll(1, 2).act(dicehall.trictrac_move(0, 1), request_id=REQUEST_ID)

    levels = [dicehall.bot(level) for level in ("random", "casual", "expert")]
    with_bots = client.create_ludo(game_id="with-bots", seats=["ada", *levels], bot_delay=0)
    while (with_bots := play(with_bots, 1)).version < 40 or with_bots.turn_seat:
        pass

    timed = {"turn_timeout": 0.1, "max_timeouts": 2, "replace_with": "casual"}
    timed_out = client.create_trictrac(game_id="timed-out", **timed, **people)
    wait_until(lambda: timed_out.refresh().seats[0].bot)
    timed_out.cancel()

    set_later_tables(client)
    client.import_game(client.export_game(ludo.id), game_id="imported").cancel()
    client.create_trictrac(game_id="bots-due", seats=levels[1:], bot_delay=0, start_delay=_SOON_S)
    timed = {"turn_timeout": _SOON_S, "on_timeout": "forfeit", "announce_turns": True}
    play(client.create_trictrac(game_id="on-a-clock", **timed, **people), 1)
    return cursor


def set_later_tables(client):
    """Between them, these games use everything that format 2 added."""
    people = {"seats": ["ada", "bo"]}
    play(client.create_ludo(4, game_id="partners", preset="quick", partners=True, auto_move=True))
    points = {"goal_bonus": 10, "kill_bonus": 5, "turn_limit": 4}
    play(client.create_ludo(2, game_id="turn-limit", preset="points", points=points, **people))

    skips = {"turn_timeout": 0.4, "on_timeout": "skip", "count_whole_game": True}
    timed = client.create_ludo(2, game_id="time-up", preset="points", time_limit=1, **skips)
    wait_until(lambda: timed.refresh().finished)

    rules = {"opposite_doubles": True, "roll_again": True, "enter_all_first": True}
    play(client.create_trictrac(game_id="traditional", **rules, **people), 21)

    returns = {"on_timeout": "forfeit", "replace_with": "casual", "allow_return": True}
    banked = {"turn_timeout": 0.3, "bank": 0.3, "bot_delay": 0.2, **returns}
    away = client.create_trictrac(game_id="taken-back", **banked, **people)
    wait_until(lambda: any(event.action.HasField("roll") for event in client.events(away.id)))
    away.take_seat_back(0).cancel()


def notices_after(client, cursor, count):
    notices, feed = [], client.feed(cursor)
    while len(notices) < count:
        notices += map(as_json, next(feed).notices)
    feed.close()
    return sorted(notices, key=lambda notice: (notice["gameId"], notice["version"]))


@contextmanager
def _empty_service(*flags, **options):
    flags = *KEEP_FOR_EVER, *flags
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(Path(folder)) as redis,
        Replica(Path(folder), *flags, redis_url=redis.url, **options) as replica,
        dicehall.Client(replica.address) as client,
    ):
        yield redis, replica, client


def record_missing():
    stored, exported = (
        STORED / f"{int(schema.FORMAT)}.json",
        EXPORTED / str(file_format.FORMAT_VERSION),
    )
    if stored.exists() and exported.exists():
        return
    with _empty_service() as (redis, _, client):
        cursor = set_tables(client)
        games = {game.id: _as_seen(client, game) for game in client.list_games()}
        if not stored.exists():
            commands = list(_commands(redis.client()))
            count = sum(command[0] == "XADD" for command in commands) - 1  # One is before it.
            feed = {"cursor": cursor, "notices": notices_after(client, cursor, count)}
            _write(stored, {"games": games, "feed": feed, "commands": commands})
        if not exported.exists():
            _write_exports(client, games)


def set_waiting_tables(api):
    """Returns the calls that a later release must know again, each with its reply's token."""
    table = {"allow_rematch": True, "announce_seats": True}
    seats = [{"player_id": "ada"}, {"open": True}, {"open": True}, {"player_id": "bo"}]
    writes = []

    def write(call, token=None, **fields):
        fields["request_id"] = f"write-{len(writes)}"
        request = MessageToDict(getattr(v1, f"{call}Request")(**fields))
        reply = api.using(token).call(call, **fields)
        given = getattr(reply, "seat_token", "")
        writes.append({"call": call, "token": token, "request": request, "seat_token": given})
        return reply

    for game_id, if_missing in ("waiting", "CALL_OFF"), ("filled", "BOT"), ("forfeited", "FORFEIT"):
        wait = {"timeout": seconds(14 * 86_400), "if_missing": f"IF_MISSING_{if_missing}"}
        fields = {"rules": ludo(4), "seats": seats, "settings": table | {"wait": wait}}
        invite = write("CreateGame", game_id=game_id, **fields).invite_token
        api.call("JoinGame", game_id=game_id, player_id="cy")
        write("Act", game_id=game_id, seat=1, actions=[RESIGN])
        write("JoinGame", invite, game_id=game_id, display_name="Zoë 🎲")
        write("Act", game_id=game_id, seat=0, actions=[{"ready": {}}])
        write("Act", game_id=game_id, seat=3, actions=[RESIGN])
    api.play(api.call("StartGame", game_id="forfeited").game, 1)
    api.call("StartGame", game_id="filled")
    api.call("CancelGame", game_id="filled")
    for token in api.call("GetTokens", game_id="filled").seat_tokens[:2]:
        rematch = api.using(token).call("Rematch", game_id="filled").game
    api.call("CancelGame", game_id=rematch.id)
    return writes


def record_missing_waiting():
    path = WAITING / f"{int(schema.FORMAT)}.json"
    if path.exists():
        return
    with _empty_service() as (redis, replica, client):
        writes = set_waiting_tables(Api(replica))
        games = {game.id: _as_seen(client, game) for game in client.list_games()}
        commands = list(_commands(redis.client()))
        notices = notices_after(client, None, sum(each[0] == "XADD" for each in commands))
        _write(path, {"games": games, "writes": writes, "notices": notices, "commands": commands})
        named = {
            "rematch" if seen["game"]["previousGameId"] else key: seen
            for key, seen in games.items()
        }
        _write_exports(client, named)


def set_other_boards(api):
    """Between them, these games use every field that the other boards store."""

    def begin(game_id, rules, actions, *seats, turn=0):
        progress = [at for seat in seats for at in (*seat, -1, -1, -1, -1)[:4]]
        start = ludo_start(*progress, turn=turn)
        game = api.create(rules, game_id=game_id, settings=CALLER, start=start)
        for action in actions:
            api.act(game, action)

    bounce = [roll(4), move(20), roll(2)]
    begin("six-arms", ludo(6, bounce_back=True), bounce, [1], [], [], [], [], [81], turn=5)
    begin("clockwise", ludo(2, clockwise_turns=True), [roll(3), move(0), roll(6)], [10, 1], [0])
    maedn = ludo(2, variant=v1.LUDO_VARIANT_MAEDN, three_tries=True)
    begin("maedn", maedn, [roll(2), move(0), roll(1)], [39], [])
    # Token 0 joins an enemy on a start square, and then token 1 kills with a 6.
    bonus = [roll(1), move(0), roll(1), move(5), roll(6), move(1)]
    parchis = ludo(2, variant=v1.LUDO_VARIANT_PARCHIS)
    begin("parchis", parchis, bonus, [16, 2], [51, 41])
    api.play(
        api.create(
            ludo(5, preset=v1.LUDO_PRESET_POINTS, points={"turn_limit": 2}), game_id="five-arms"
        )
    )


def record_missing_boards():
    path = BOARDS / f"{int(schema.FORMAT)}.json"
    if path.exists():
        return
    with _empty_service() as (redis, replica, client):
        set_other_boards(Api(replica))
        games = {game.id: _as_seen(client, game) for game in client.list_games()}
        commands = list(_commands(redis.client()))
        notices = notices_after(client, None, sum(each[0] == "XADD" for each in commands))
        _write(path, {"games": games, "notices": notices, "commands": commands})
        _write_exports(client, games)


def set_what_is_beside(api):
    """Returns some writes whose receipts no longer fit in their game's record."""
    people = [{"player_id": "ada"}, {"player_id": "bo"}]
    forfeit = clock(0.1, on_timeout=v1.ON_TIMEOUT_FORFEIT)
    api.ending(api.create(game_id="no-show", seats=people, settings=forfeit))

    settings = clock(0.1, on_timeout=v1.ON_TIMEOUT_SKIP, max_timeouts=2)
    made = api.call(
        "CreateGame",
        rules=ludo(),
        game_id="online",
        settings=settings | {"start_delay": seconds(2)},
    )
    list(api.using(made.seat_tokens[0]).watch(made.game, presence=True))

    game, writes = api.create(game_id="long", seats=people, settings=CALLER), []
    for version_before in range(68):
        fields = {"game_id": game.id, "actions": [roll(1)], "on_turn": True}
        fields["request_id"] = f"write-{version_before}"
        api.call("Act", **fields)
        write = {"call": "Act", "token": None, "request": MessageToDict(v1.ActRequest(**fields))}
        writes.append(write | {"uid": game.uid, "events": [version_before + 1]})
    api.call("UpdateSeat", game_id=game.id, seat=1, value={"player_id": "cy"})

    # Its notices are of every kind, and name a player who is then erased. That hides a handover.
    settings = {"wait": {"timeout": seconds(600)}, "announce_seats": True, "announce_turns": True}
    game = api.create(game_id="refused", seats=[people[0], {"open": True}], settings=settings)
    api.call("JoinGame", game_id=game.id, player_id="dee")
    for seat in 0, 1:
        api.act(game, {"ready": {}}, seat=seat)
    for holder in {"display_name": "Guest"}, {"player_id": "erased", "display_name": "Eve"}:
        api.call("UpdateSeat", game_id=game.id, seat=0, value=holder)
    api.act(game, RESIGN, seat=0)
    page_token = ""
    while page_token := api.call(
        "ErasePlayer", player_id="erased", page_token=page_token
    ).next_page_token:
        pass
    return writes[:4]


def record_missing_beside():
    """The receiver refuses one game's webhooks until the store has been read."""
    path = BESIDE / f"{int(schema.FORMAT)}.json"
    if path.exists():
        return
    refusal = 503, {"retry-after": "86400"}
    with (
        Receiver(lambda attempt: refusal if attempt.game_id == "refused" else 204) as receiver,
        _empty_service(*receiver.flags) as (redis, replica, client),
    ):
        api, store = Api(replica), redis.client()
        writes = set_what_is_beside(api)
        games = {game.id: _as_seen(client, game) for game in client.list_games()}
        notices = notices_after(client, None, sum(map(store.xlen, store.keys("*:feed"))))
        held = sum(notice["gameId"] == "refused" for notice in notices)
        delivered = len(receiver.wait_for(len(notices) - held))
        wait_until(lambda: sum(map(store.zcard, store.keys("*:webhook-queue"))) == held)
        failures = wait_until(lambda: api.call("GetWebhookStatus").failures)
        commands = list(_commands(store))

        receiver.answer = lambda attempt: 204
        api.call("RetryWebhooks")
        webhooks = list(map(as_received, receiver.wait_for(len(notices))[delivered:]))
        answers = {"games": games, "writes": writes, "notices": notices, "webhooks": webhooks}
        _write(path, answers | {"failures": [*map(as_json, failures)], "commands": commands})
        _write_exports(client, {"no-show": games["no-show"], "erased": games["refused"]})


def as_received(attempt):
    return {"id": attempt.headers["webhook-id"], "body": attempt.message}


def record_missing_scripted():
    """A sandbox keeps nothing, so only the export of such a game can meet a later release."""
    folder = SCRIPTED / str(file_format.FORMAT_VERSION)
    if folder.exists():
        return
    with (
        running_sandbox() as sandbox,
        dicehall.Client(sandbox.grpc, token=sandbox.api_key) as client,
    ):
        game = play(client.create_ludo(2, game_id="mid-script", dice_script=[6, 3, 5, 2]), 4)
        _write_exports(client, {game.id: _as_seen(client, game)}, folder)


def record_missing_proof():
    """Only a browser writes a player's proof, so Chromium plays a roll and saves the game."""
    # These take long to import, and the tests that open the fixtures do not need them.
    from playwright.sync_api import expect, sync_playwright

    from tests.web.tables import button, link, status

    path = EXPORTED / str(file_format.FORMAT_VERSION) / "with-proof.json"
    if path.exists():
        return
    with _empty_service(http=True) as (_, replica, client), sync_playwright() as playwright:
        game = client.create_ludo(2, game_id=path.stem, preset="points", seats=["ada", "bo"])
        page = playwright.chromium.launch(executable_path=shutil.which(CHROMIUM)).new_page()
        page.goto(link(replica, game.seat_tokens[0]))
        button(page, "Roll").click()
        expect(status(page)).to_have_text("Your turn: move a token")
        _write_exports(client, {game.id: _as_seen(client, game.refresh().resign(1))})
        with page.expect_download() as download:
            button(page, "Save the game").click()
        download.value.save_as(path)


def _write_exports(client, games, folder=EXPORTED / str(file_format.FORMAT_VERSION)):
    for name, seen in games.items():
        _write(folder / f"{name}.seen.json", seen["game"] | {"events": seen["events"]})
        (folder / f"{name}.json").write_bytes(client.export_game(seen["game"]["id"]))


def record_missing_receipts():
    """Each release has its own, since a new field of a request needs no new format."""
    major, minor, _ = version("dicehall").split(".")
    path = RECEIPTS / f"{major}.{minor}.json"
    if path.exists():
        return
    with _empty_service() as (redis, replica, _):
        writes = receipts.make_writes(Api(replica))
        _write(path, {"writes": writes, "commands": list(_commands(redis.client()))})


def record_missing_archive():
    """As SQLite's SQL, with a missing file, an erased player, a rematch and an open seat."""
    dump = ARCHIVED / f"{archive_schema.VERSION}.sql"
    if dump.exists():
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        Replica(Path(folder), "--read-keys", READ_KEY) as replica,
        dicehall.Client(replica.address) as client,
    ):
        table = {"seats": ["ada", "erased"], "labels": {"room": "first"}}
        game = client.create_ludo(2, game_id="kept", preset="points", turn_limit=2, **table)
        play(client.update_seat(game.id, 0, "zoë"))
        client.create_trictrac(game_id="gone", **table).resign(1).delete()
        api, table = Api(replica), {"labels": table["labels"]}
        client.create_trictrac(game_id="first", allow_rematch=True, **table).resign(1)
        token = client.get_tokens("first").seat_tokens[0]
        client.cancel_game(api.using(token).call("Rematch", game_id="first").game.id)
        table |= {"seats": [{"player_id": "bo"}, {"open": True}]}
        api.create(game_id="no-show", settings={"wait": {"timeout": seconds(600)}}, **table)
        api.call("StartGame", game_id="no-show")
        url = f"sqlite:///{folder}/games.db"
        Archiver(Path(folder), replica.address, url).stop()
        with Database(url) as database:
            store.erase(database, "erased", datetime.now(UTC))
            found = json.loads(json.dumps(list(store.find(database, store.Search())), default=str))
        _write(dump.with_suffix(".seen.json"), found)
        with closing(sqlite3.connect(f"{folder}/games.db")) as connection:
            dump.write_text("\n".join([*connection.iterdump(), ""]), encoding="utf-8")


def _as_seen(client, game):
    return {
        "game": as_json(game.proto),
        "events": [as_json(event) for event in client.events(game.id)],
        "opening": as_json(client.get_game(game.id, version=0).proto),
        "seat_tokens": client.get_tokens(game.id).seat_tokens,
    }


def _commands(redis):
    """What rebuilds every key. A DUMP would tie the fixture to one server's file format."""
    for key in sorted(redis.scan_iter()):
        match redis.type(key):
            case b"hash":
                rows = [("HSET", key, *pair) for pair in sorted(redis.hgetall(key).items())]
            case b"list":
                rows = [("RPUSH", key, *redis.lrange(key, 0, -1))]
            case b"zset":
                members = redis.zrange(key, 0, -1, withscores=True)
                rows = [("ZADD", key, b"%d" % score, member) for member, score in members]
            case b"stream":
                entries = redis.xrange(key)
                rows = [("XADD", key, at, *chain(*fields.items())) for at, fields in entries]
            case _:
                rows = [("SET", key, redis.get(key))]
        yield from ([name, *map(_to_text, words)] for name, *words in rows)


def _to_text(word):
    readable = word.isascii() and word.decode().isprintable() and not word.startswith(b"b64:")
    return word.decode() if readable else "b64:" + base64.b64encode(word).decode()


def load(commands, redis):
    for words in commands:
        redis.execute_command(
            *(base64.b64decode(word[4:]) if word.startswith("b64:") else word for word in words)
        )


def _write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, separators=(",", ":")) + "\n")
