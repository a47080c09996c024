import uuid

import pytest

import dicehall
from tests.harness import wait_until


def next_uids(batches):
    return next([notice.uid for notice in batch.notices] for batch in batches if batch.notices)


def test_a_feed_begun_from_now_resumes_from_its_cursor_when_cut_off(connect, relay, other):
    labels = {"room": uuid.uuid4().hex}
    client, label = connect(relay.address), f"room={labels['room']}"
    other.create_trictrac(labels=labels).cancel()
    batches = client.feed(from_now=True, label=label)
    idle = next(batches)
    assert idle.notices == ()
    uids = []
    for _ in range(2):
        relay.cut()
        other.create_trictrac().cancel()
        uids.append(other.create_trictrac(labels=labels).cancel().uid)
        assert next_uids(batches) == uids[-1:]
    assert sorted(next_uids(client.feed(idle.cursor, from_now=True, label=label))) == sorted(uids)


def test_a_cursor_from_before_dropped_notices_raises(connect, start_replica):
    client = connect(start_replica("--keep-notices", "100ms").address)
    cursor = next(client.feed()).cursor
    client.create_trictrac().cancel()
    wait_until(lambda: not next(client.feed()).notices)
    with pytest.raises(dicehall.CursorExpired):
        next(client.feed(cursor))


def test_listing_notices_ends_when_it_has_caught_up(connect, start_replica):
    client = connect(start_replica().address)
    (empty,) = client.list_notices()
    uids = {client.create_trictrac(labels={"odd": str(n % 2)}).cancel().uid for n in range(5)}
    pages = list(client.list_notices(empty.cursor, page_size=2))
    assert [len(page.notices) for page in pages] == [2, 2, 1]
    assert {notice.uid for page in pages for notice in page.notices} == uids
    assert [len(page.notices) for page in client.list_notices(label="odd=1")] == [2]
    last = client.create_trictrac().cancel().uid
    assert next_uids(client.list_notices(pages[-1].cursor)) == [last]
    assert next_uids(client.feed(pages[-1].cursor)) == [last]
    assert (client.get_webhook_status().failing_games, client.retry_webhooks()) == (0, 0)
    with pytest.raises(dicehall.InvalidRequest, match="game_id"):
        client.retry_webhooks("")
