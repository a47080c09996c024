"""Waiting for players, playing again, and signals."""

import asyncio
from datetime import timedelta

import grpc
import pytest

import dicehall
from dicehall import open_seat, v1
from tests.client.front import details
from tests.harness import wait_until
from tests.server.api import new_id


def test_a_private_room_is_joined_by_its_invitation_and_started_by_its_host(
    client, connect, service
):
    room = client.create_ludo(preset="quick", seats=["ann", open_seat(), open_seat()], wait=300)
    assert (room.waiting, room.finished, room.turn_seat, room.outcome) == (True, False, None, None)
    assert repr(room).endswith("version=0 waiting>")
    assert client.get_tokens(room.id).invite_token == room.invite_token
    assert dicehall.read_token(room.invite_token) == (room.id, None, True)
    with pytest.raises(dicehall.NotStarted):
        room.roll()

    joined = connect(service.address, token=room.invite_token).join_game(room.id, display_name="Bo")
    assert (joined.seat, room.seat, joined.seats[1].display_name) == (1, None, "Bo")
    assert joined.seat_token == client.get_tokens(room.id).seat_tokens[1]
    with pytest.raises(dicehall.InvalidRequest, match="Say which seat is ready"):
        room.ready()
    assert room.ready(0).seats[0].ready  # The snapshot is stale, which does not matter.

    host = connect(service.address, token=room.seat_tokens[0]).get_game(room.id)
    started = host.ready().start()
    assert (started.waiting, started.seats[2].bot) == (False, v1.BOT_LEVEL_CASUAL)
    assert started.turn_seat is not None
    with pytest.raises(dicehall.TableFull):
        client.join_game(room.id, player_id="cy")


def test_the_options_reach_the_settings_and_an_import_changes_only_those_named(client):
    game = client.create_trictrac(
        wait=timedelta(minutes=5), if_missing="bot", announce_seats=True, allow_rematch=True
    )
    settings, file = game.proto.settings, client.export_game(game.id)
    assert settings.wait == v1.Wait(timeout={"seconds": 300}, if_missing=v1.IF_MISSING_BOT)
    assert (settings.announce_seats, settings.allow_rematch) == (True, True)
    shorter = client.import_game(file, wait=60, game_id=new_id())
    assert shorter.proto.settings.wait == v1.Wait(
        timeout={"seconds": 60}, if_missing=v1.IF_MISSING_BOT
    )
    assert dicehall.read_token(shorter.invite_token).game_id == shorter.id
    assert not client.import_game(file, wait=0, game_id=new_id()).waiting


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"if_missing": "bot"}, "if_missing means nothing without wait"),
        ({"wait": 5, "if_missing": "sulk"}, "if_missing must be one of call_off, bot, forfeit"),
        ({"wait": "soon"}, "wait must be seconds"),
        ({"wait": 0}, "wait"),
    ],
)
def test_a_bad_wait_names_its_option(other, options, problem):
    with pytest.raises(dicehall.InvalidRequest, match=problem):
        other.create_trictrac(**options)


def test_waiting_games_are_listed_and_their_seats_announced(client):
    room = new_id()
    table = {"seats": ["ann", open_seat()], "wait": 300, "labels": {"room": room}}
    waiting = client.create_trictrac(**table, announce_seats=True)
    client.create_trictrac(labels=table["labels"])
    listed = client.list_games(label=f"room={room}", status="waiting")
    assert [game.id for game in listed] == [waiting.id]
    client.join_game(waiting.id, player_id="bob")
    notices = (notice for batch in client.feed(label=f"room={room}") for notice in batch.notices)
    assert [seat.player_id for seat in next(notices).seats.seats] == ["ann", "bob"]


def test_a_join_whose_reply_is_lost_takes_one_seat(connect, relay, other, meanwhile):
    room = other.create_ludo(3, seats=[open_seat()] * 3, wait=300)
    guest = connect(relay.address, token=room.invite_token)
    guest.health()
    relay.mute()
    meanwhile(lambda: (wait_until(lambda: room.refresh().version), relay.cut()))
    joined = guest.join_game(room.id)
    assert (joined.replayed, [seat.open for seat in joined.seats]) == (True, [False, True, True])
    assert joined.seat_token == other.get_tokens(room.id).seat_tokens[0]


def test_a_preview_of_a_ready_that_changes_nothing_can_be_acted_on(other):
    game = other.create_trictrac(wait=300).ready(0)
    preview = game.act(dicehall.ready(), seat=0, validate_only=True)
    assert not preview.ready(1).waiting


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (grpc.StatusCode.UNAVAILABLE, "STORE_UNAVAILABLE"),
        (grpc.StatusCode.RESOURCE_EXHAUSTED, "OVERLOADED"),
    ],
)
def test_a_signal_is_not_repeated(connect, front, code, reason):
    front.fail(code, details(reason))
    with pytest.raises(dicehall.DicehallError) as caught:
        connect(front.address).send_signal("any", "wave")
    assert (caught.value.reason, len(front.requests)) == (reason, 1)


def test_a_watch_with_signals_outlasts_cuts_and_the_game_until_the_service_ends_it(
    connect, service, relay, other
):
    game = other.create_trictrac(allow_rematch=True)
    ann, bob = (
        connect(service.address, token=token).get_game(game.id) for token in game.seat_tokens
    )
    updates = connect(relay.address).get_game(game.id).watch(signals=True)
    first = next(updates)
    ann.send_signal("wave")
    waved = next(updates)
    assert (first.signal, waved.signal) == (None, v1.Signal(seat=0, code="wave"))
    assert (waved.proto, waved.events) == (first.proto, ())
    assert waved.server_time > first.server_time

    ann.resign()
    ended = next(updates)
    assert (ended.finished, ended.signal) == (True, None)
    relay.cut()
    again = bob.rematch()
    assert (again.waiting, again.seat) == (True, 0)
    assert again.seat_token == other.get_tokens(again.id).seat_tokens[0]
    assert next(updates).next_game_id == again.id
    bob.send_signal("good_game")
    assert next(updates).signal == v1.Signal(seat=1, code="good_game")
    game.delete()
    assert list(updates) == []


def test_a_watch_of_an_ended_game_moves_to_a_new_multiplex_stream(other, service):
    async def follow():
        async with dicehall.AsyncClient(service.address, multiplex=True) as client:
            updates = client.watch(game.id, signals=True)
            await anext(updates)
            client._transport._current.retire()
            again = seat.rematch(game.id)
            assert (await anext(updates)).next_game_id == again.id

    game = other.create_trictrac(allow_rematch=True)
    game.cancel()
    with dicehall.Client(service.address, token=game.seat_tokens[0]) as seat:
        asyncio.run(follow())
