import pytest

from tests.harness import wait_until
from tests.server.api import CALLER, RESIGN, Api, new_id, notices, refused, roll


@pytest.fixture
def own(start_replica):
    return Api(start_replica())


def pages(api, cursor="", **fields):
    while True:
        yield (page := api.call("ListNotices", cursor=cursor, **fields))
        cursor = page.cursor
        if not page.more:
            return


def test_pages_hold_the_whole_feed_once_and_say_when_it_is_read(own):
    empty = own.call("ListNotices")
    assert (list(empty.notices), empty.more) == ([], False)
    game = own.create(settings=CALLER | {"announce_turns": True})
    for number in range(40):
        game = own.act(game, roll(1)).game
        own.act(own.create(labels={"odd": str(number % 2)}), RESIGN, seat=0)
    streamed, streams_cursor = notices(own.call("WatchFeed"), 81)

    for size in 1, 9, 81, 1000:
        read = list(pages(own, empty.cursor, page_size=size))
        assert all(0 < len(page.notices) <= size for page in read)
        listed = [notice for page in read for notice in page.notices]
        assert sorted(map(str, listed)) == sorted(map(str, streamed))
        assert [each.version for each in listed if each.game_id == game.id] == list(range(41))
    odd = [each for page in pages(own, label="odd=1", page_size=7) for each in page.notices]
    assert [each.labels["odd"] for each in odd] == ["1"] * 20

    last = own.act(game, RESIGN, seat=0).game
    for cursor in streams_cursor, read[-1].cursor:
        page = own.call("ListNotices", cursor=cursor)
        assert ([each.version for each in page.notices], page.more) == ([last.state.version], False)
    assert notices(own.call("WatchFeed", cursor=read[-1].cursor), 1)[0] == list(page.notices)


def test_a_cursor_that_would_skip_notices_is_refused(api, start_replica):
    brief = Api(start_replica("--keep-notices", "1ms", prefix=new_id()))
    cursor = brief.call("ListNotices").cursor
    with refused("INVALID_REQUEST", "another deployment"):
        api.call("ListNotices", cursor=cursor)
    with refused("INVALID_REQUEST", "cursor"):
        api.call("ListNotices", cursor="nonsense")
    brief.act(brief.create(), RESIGN, seat=0)
    wait_until(lambda: not brief.call("ListNotices").notices)
    with refused("CURSOR_EXPIRED"):
        brief.call("ListNotices", cursor=cursor)
