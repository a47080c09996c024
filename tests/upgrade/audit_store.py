"""Compares what a Redis holds with what release 1 would have written for the same games.

Run it with release 1's Python, and give it the Redis URL and the key prefix. Its imports are
release 1's modules, so they must not follow renames in the checkout. It prints JSON: how many
things of each sort it checked, and which of them differ.
"""

import json
import sys
from collections import Counter

import msgspec
import redis
from dicehall_server.games import codec, due, indexes
from dicehall_server.games.kinds import KINDS
from dicehall_server.games.notices import Result
from dicehall_server.store.keys import Keys

url, prefix = sys.argv[1:]
store, keys = redis.Redis.from_url(url), Keys(prefix)
checked, differences = Counter(), []


def compare(sort, game_id, stored, expected):
    checked[sort] += 1
    if stored != expected:
        differences.append(f"{sort} of {game_id}: stored {stored!r}, expected {expected!r}")


def audit_game(key):
    fields = store.hgetall(key)
    game = codec.decode_game(fields[b"format"], fields[b"record"])
    table, shard = game.table, keys.of(game.table.id)
    compare("key", table.id, key.decode(), shard.game(table.id))
    names = {b"format", b"revision", b"record", b"origin", b"uid", b"indexes"}
    compare("fields", table.id, set(fields), names)
    compare("uid", table.id, fields[b"uid"].decode(), table.uid)
    compare("record", table.id, fields[b"record"], codec.encode_game(game))
    origin = codec.decode_origin(table, fields[b"origin"])
    compare("origin", table.id, fields[b"origin"], codec.encode_origin(table, origin))

    stored = store.lrange(shard.events(table.id), 0, -1)
    events = codec.decode_events(stored, range(1, game.version + 1))
    for event, before, after in zip(events, stored, codec.encode_events(events), strict=True):
        compare(type(event.deed).__name__, table.id, before, after)

    compare("due time", table.id, store.zscore(shard.due, table.id), due.due_ms(game))
    compare("index names", table.id, set(fields[b"indexes"].decode().split()), indexes.of(game))
    listing = {
        index.decode()
        for index in store.scan_iter(shard.index("*"), count=10_000)
        if store.zscore(index, table.id) is not None
    }
    compare("index entries", table.id, listing, set(map(shard.index, indexes.of(game))))


def audit_notice(entry):
    ((format_version, stored),) = entry.items()
    notice = codec.decode_notice(format_version, stored)
    compare(type(notice.news).__name__, notice.game_id, [stored], codec.encode_notices([notice]))
    if isinstance(notice.news, Result):  # It holds a position that is encoded on its own.
        kind, packed = KINDS[notice.news.kind], notice.news.position
        again = msgspec.msgpack.encode(kind.pack_position(kind.unpack_position(packed)))
        compare("final position", notice.game_id, packed, again)


for key in store.scan_iter(f"{prefix}:*:game:*", count=10_000):
    audit_game(key)
for shard in keys.shards:
    for _, entry in store.xrange(shard.feed):
        audit_notice(entry)
print(json.dumps({"checked": checked, "differences": differences}))
