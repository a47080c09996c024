import random
import uuid
from datetime import timedelta

import pytest

import dicehall
from dicehall import v1


def test_every_table_option_reaches_the_game(client):
    game = client.create_trictrac(
        turn_timeout=timedelta(minutes=1),
        on_timeout="forfeit",
        max_timeouts=0,
        replace_with="random",
        start_delay=5,
        idle_timeout=0,
        announce_turns=True,
    )
    assert game.proto.settings == v1.Settings(
        dice_mode=v1.DICE_MODE_SERVER,
        clock=v1.TurnClock(
            turn_timeout={"seconds": 60},
            on_timeout=v1.ON_TIMEOUT_FORFEIT,
            max_timeouts=0,
            replace_with=v1.BOT_LEVEL_RANDOM,
        ),
        bot_delay={"nanos": 500_000_000},
        start_delay={"seconds": 5},
        idle_timeout={},
        announce_turns=True,
    )


@pytest.mark.parametrize("options", [{"max_timeouts": 0}, {"turn_timeout": 0}])
def test_a_clock_needs_a_turn_timeout(client, options):
    with pytest.raises(dicehall.InvalidRequest, match="turn_timeout"):
        client.create_trictrac(**options)


def test_tokens_name_their_game_and_stay_out_of_reprs(client):
    game = client.create_ludo(2)
    tokens = client.get_tokens(game.id)
    assert tokens == dicehall.Tokens(game.seat_tokens, game.spectator_token)
    every = [*game.seat_tokens, game.spectator_token]
    assert [dicehall.read_token(token) for token in every] == [
        (game.id, s, False) for s in (0, 1, None)
    ]
    shown = repr([game, tokens, dicehall.read_token(every[0])])
    assert not [token for token in every if token.rpartition(".")[2] in shown]


@pytest.mark.parametrize("text", ["", "key", "dh1.game.0.", "dh1.game.x.abc", "dh1.g.0.abc\n"])
def test_other_text_is_not_a_token(text):
    with pytest.raises(ValueError, match="looks like"):
        dicehall.read_token(text)


def test_a_new_holder_gets_the_only_token_that_works(client, connect, service):
    game = client.create_trictrac(seats=["ann", "bob"])
    changed = client.update_seat(game.id, 0, "cy")
    assert changed.seats[0].player_id == "cy"
    assert connect(service.address, token=changed.seat_token).get_game(game.id).roll().events
    with pytest.raises(dicehall.BadCredentials):
        connect(service.address, token=game.seat_tokens[0]).get_game(game.id)


def test_a_snapshot_never_touches_a_later_game_with_its_id(client):
    old = client.create_trictrac()
    with pytest.raises(dicehall.GameActive):
        old.delete()
    assert old.cancel().outcome.reason == v1.END_REASON_CANCELLED
    old.delete()
    new = client.create_trictrac(game_id=old.id)
    for stale in (old.roll, old.cancel, lambda: old.resign(0)):
        with pytest.raises(dicehall.GameNotFound):
            stale()
    assert new.cancel().version == 1
    old.delete()
    assert new.refresh().finished


def test_a_listing_goes_on_past_empty_pages(connect, front, other):
    room = uuid.uuid4().hex
    games = [other.create_trictrac(labels={"room": room}) for _ in range(6)]
    games.pop(2).cancel()
    listed = connect(front.address).list_games(label=f"room={room}", status="active", page_size=2)
    assert sorted(game.id for game in listed) == sorted(game.id for game in games)


def test_an_import_keeps_the_files_settings(client):
    game = client.create_ludo(2, turn_timeout=600).roll()
    content = client.export_game(game.id)
    copy = client.import_game(content)
    assert (copy.state.ludo, copy.proto.settings) == (game.state.ludo, game.proto.settings)
    assert len(copy.seat_tokens) == 2


def test_a_file_over_the_message_limit_is_gzipped_or_refused(client):
    content = client.export_game(client.create_ludo(2).id, format="ludo_js") + b" " * 2**22
    first, again = (client.import_game(content, request_id=key) for key in [uuid.uuid4().hex] * 2)
    assert (again.uid, again.replayed) == (first.uid, True)
    with pytest.raises(dicehall.InvalidRequest, match="even gzipped"):
        client.import_game(random.Random(1).randbytes(2**22))
