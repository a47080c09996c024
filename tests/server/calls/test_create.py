import pytest

from dicehall import v1
from tests.server.api import (
    BOT,
    CALLER,
    TRIC_TRAC,
    ludo,
    ludo_start,
    new_id,
    refused,
    roll,
    seconds,
)


def sides(white, black):
    return {"tric_trac": {"sides": [white, black]}}


OPENING_SIDE = {"waiting": 15, "points": [0] * 24}


def test_a_new_game_has_its_defaults_filled_in(api):
    game = api.create(ludo(3))
    assert game.rules.ludo == v1.LudoRules(player_count=3, dice_count=1, born_on=[6])
    assert game.settings.dice_mode == v1.DICE_MODE_SERVER
    assert game.settings.bot_delay.ToMilliseconds() == 500
    assert len(game.seats) == 3
    assert game.state.HasField("turn_seat")
    assert list(game.state.legal_actions) == [v1.Action(roll={})]
    assert api.get(game) == game


def test_text_is_kept_as_sent(api):
    text = "[b]{0}\x1b[31m\n\x00🎲 " + "é" * 100
    game = api.create(seats=[{"player_id": text, "display_name": text}, {}], labels={"ключ": text})
    game = api.get(game)
    assert game.seats[0].player_id == game.seats[0].display_name == game.labels["ключ"] == text


def test_a_start_sets_up_the_board(api):
    start = ludo_start(56, 3, -1, -1, 10, -1, -1, -1, turn=1)
    start["ludo"]["players"] = [{"kills": 2}, {}]
    state = api.create(start=start).state
    assert [token.progress for token in state.ludo.tokens] == [56, 3, -1, -1, 10, -1, -1, -1]
    assert (state.turn_seat, state.version, state.ludo.players[0].kills) == (1, 0, 2)


def test_a_repeated_creation_returns_the_game_as_it_is_now(apis):
    request = {"rules": ludo(), "request_id": new_id(), "labels": {"a": "1", "b": "2"}}
    first = apis[0].call("CreateGame", **request)
    played = apis[0].act(first.game, roll()).game
    again = apis[1].call("CreateGame", **request | {"labels": {"b": "2", "a": "1"}})
    assert (first.replayed, again.replayed) == (False, True)
    assert again.game == played
    with refused("REQUEST_ID_REUSED"):
        apis[1].call("CreateGame", **request | {"rules": ludo(3)})


def test_a_game_id_cannot_be_taken_twice(api):
    game = api.create(game_id=new_id())
    with refused("GAME_EXISTS"):
        api.create(game_id=game.id)


@pytest.mark.parametrize(
    ("fields", "naming"),
    [
        ({"rules": {}}, "rules"),
        ({"rules": ludo(1)}, "Cannot create game with the player count specified"),
        ({"rules": ludo(7)}, "Cannot create game with the player count specified"),
        ({"rules": ludo(dice_count=5)}, "dice_count"),
        ({"rules": ludo(dice_count=-1)}, "dice_count"),
        ({"rules": ludo(born_on=[7])}, "born_on"),
        ({"rules": ludo(born_on=range(100_000))}, "born_on"),
        ({"rules": ludo(3, opposite_seats=True)}, "opposite_seats"),
        ({"game_id": "a{b}"}, "game_id"),
        ({"game_id": "a\n"}, "game_id"),
        ({"game_id": "a" * 65}, "game_id"),
        ({"request_id": "é"}, "request_id"),
        ({"seats": [{}]}, "seats"),
        ({"seats": [{}, {"bot": 99}]}, "seats[1].bot"),
        ({"seats": [{"player_id": "x" * 129}, {}]}, "seats[0].player_id"),
        ({"seats": [{"display_name": "x" * 129}, {}]}, "seats[0].display_name"),
        ({"seats": [{"display_name": "x" * 2**22}, {}]}, "request"),
        ({"seats": [BOT, {}], "settings": CALLER}, "bots"),
        ({"settings": {"dice_mode": 7}}, "settings.dice_mode"),
        ({"settings": {"bot_delay": seconds(10.001)}}, "settings.bot_delay"),
        ({"settings": {"bot_delay": seconds(-1)}}, "settings.bot_delay"),
        ({"labels": {"a=b": ""}}, "labels"),
        ({"labels": {"a": "x" * 129}}, "labels"),
        ({"labels": {str(n): "" for n in range(17)}}, "labels"),
        ({"start": {"turn_seat": 2}}, "start"),
        ({"start": {"turn_seat": -1}}, "start"),
        ({"start": ludo_start(0, 0)}, "start"),
        ({"start": ludo_start(57, *[-1] * 7)}, "start"),
        ({"start": ludo_start(*[56] * 4, *[-1] * 4, turn=1)}, "decided"),
        ({"start": sides(OPENING_SIDE, OPENING_SIDE)}, "start"),
        ({"rules": TRIC_TRAC, "start": sides(OPENING_SIDE, {"waiting": 15})}, "start"),
        ({"rules": TRIC_TRAC, "start": sides(OPENING_SIDE, OPENING_SIDE | {"hit": 1})}, "start"),
    ],
)
def test_a_bad_creation_names_its_fault_and_stores_nothing(api, fields, naming):
    game_id = new_id()
    with refused("INVALID_REQUEST", naming):
        api.call("CreateGame", **{"rules": ludo(), "game_id": game_id} | fields)
    with refused("GAME_NOT_FOUND"):
        api.call("GetGame", game_id=game_id)


def test_bytes_that_are_no_request_are_refused(service):
    with refused("INVALID_REQUEST", "UTF-8"):
        service.channel.unary_unary("/dicehall.v1.GameService/CreateGame")(b"\x0a\x01\xff")


ANN = {"player_id": "ann", "display_name": "Ann"}
STAND_IN = {**ANN, **BOT, "replaced_by": v1.CAUSE_TIMEOUT, "timeouts": 2}


@pytest.mark.parametrize("call", ["CreateGame", "ImportGame"])
def test_a_copied_seat_that_a_bot_took_goes_back_to_its_person(api, call):
    content = api.call("ExportGame", game_id=api.create().id).content
    source = {"rules": ludo()} if call == "CreateGame" else {"content": content}
    request_id = new_id()

    def create(first_seat):
        seats = [first_seat, {"player_id": "bob", "replaced_by": v1.CAUSE_OPERATOR, **BOT}]
        return api.call(call, request_id=request_id, seats=seats, **source).game

    game = create(STAND_IN)
    assert game.seats == [v1.Seat(**ANN), v1.Seat(player_id="bob", **BOT)]
    # A repeat is the same request whether or not the caller has cleared the bot itself.
    assert create(STAND_IN).uid == create(ANN).uid == game.uid


def test_a_copied_stand_in_stays_a_bot_in_a_handover(api):
    game = api.create()
    seats = api.call("UpdateSeat", game_id=game.id, seat=1, value=STAND_IN).game.seats
    assert seats[1] == v1.Seat(**ANN, **BOT, replaced_by=v1.CAUSE_OPERATOR)
