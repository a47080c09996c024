import uuid
from datetime import UTC, datetime, timedelta

import pytest

import dicehall
from dicehall import ludo_move, roll, v1
from tests.harness import wait_until


@pytest.fixture
def game(client):
    return client.create_ludo(2, dice_mode="caller", seats=["ann", "bo"])


def test_a_game_is_played_to_its_end_from_legal_actions_alone(client):
    tokens = [v1.LudoToken(progress=p) for p in [56, 56, 56, 50] * 2]
    game = client.create_ludo(2, start=v1.Position(ludo=v1.LudoState(tokens=tokens)))
    assert (game.version, game.turn_seat, game.outcome, game.winner) == (0, 0, None, None)
    while not game.finished:
        game = game.act(game.legal_actions[0])
    assert game.winner == game.events[-1].seat == game.outcome.ranking[0]
    assert (game.turn_seat, game.legal_actions) == (None, ())
    with pytest.raises(dicehall.GameOver):
        game.roll()


# `without` is no rule: the client fills it from the switches that are False.
LUDO_RULES = [field for field in v1.LudoRules.DESCRIPTOR.fields[1:] if field.name != "without"]


@pytest.mark.parametrize("field", LUDO_RULES, ids=lambda f: f.name)
def test_each_ludo_rule_is_a_keyword(other, field):
    values = {"dice_count": 3, "born_on": [1, 6], "tokens_to_win": 2, "start_on_board": 1}
    values |= {"points": {"turn_limit": 9}, "preset": v1.LUDO_PRESET_QUICK}
    values |= {"variant": v1.LUDO_VARIANT_MAEDN}
    given = {field.name: values.get(field.name, True)}
    given |= {"variant": v1.LUDO_VARIANT_MAEDN} if field.name == "three_tries" else {}
    given |= {"safe_squares": True} if field.name == "killed_to_start" else {}
    players = 4 if field.name == "partners" else 2
    rules = other.create_ludo(players, **given).proto.rules.ludo
    if field.name == "preset":
        assert (rules.preset, rules.tokens_to_win) == (0, 1)
    else:
        defaults = {"player_count": players, "dice_count": 1, "born_on": [6]}
        assert rules == v1.LudoRules(**defaults | given)


def test_table_options_reach_the_service(client):
    game_id = uuid.uuid4().hex
    game = client.create_trictrac(
        all_home_to_bear_off=True,
        game_id=game_id,
        seats=["ann", dicehall.bot("random", "Rob")],
        labels={"room": "7"},
    )
    assert game.id == game_id
    assert game.proto.rules.tric_trac.all_home_to_bear_off
    assert game.proto.labels == {"room": "7"}
    assert game.seats == (
        v1.Seat(player_id="ann"),
        v1.Seat(bot=v1.BOT_LEVEL_RANDOM, display_name="Rob"),
    )


@pytest.mark.parametrize(
    ("delay", "ms"), [(None, 500), (0, 0), (timedelta(0), 0), (0.25, 250), (timedelta(0, 2), 2000)]
)
def test_a_duration_is_seconds_or_a_timedelta_and_zero_is_not_unset(client, delay, ms):
    assert client.create_trictrac(bot_delay=delay).proto.settings.bot_delay.ToMilliseconds() == ms


def test_a_tric_trac_move_is_made_from_its_points(client):
    game = client.create_trictrac(dice_mode=v1.DICE_MODE_CALLER).roll(3, 5)
    move = game.legal_actions[0].tric_trac_move
    played = game.act(dicehall.trictrac_move(move.from_point, move.to_point))
    assert played.events[0].action.tric_trac_move == move
    with pytest.raises(dicehall.ImpossibleAction):
        game.refresh().act(dicehall.pass_turn())


def test_a_doubled_click_plays_once(game):
    game.roll(6)
    with pytest.raises(dicehall.VersionConflict) as refusal:
        game.roll(6)
    assert refusal.value.current_version == game.refresh().version == 1


def test_a_repeated_request_is_replayed_with_the_same_dice(client):
    game = client.create_trictrac()
    first, again = (game.act(roll(), request_id="click") for _ in range(2))
    assert (first.replayed, again.replayed) == (False, True)
    assert again.events == first.events


@pytest.mark.parametrize("actor", [{"seat": 0}, {"player_id": "ann"}, {"on_turn": True}])
def test_the_actor_is_named_in_any_one_way(client, game, actor):
    assert client.act(game.id, roll(1), **actor).events[0].seat == 0


def test_a_resignation_needs_its_seat_and_no_fresh_version(game):
    game.roll(6)
    with pytest.raises(dicehall.InvalidRequest, match="which seat"):
        game.act(dicehall.resign())
    assert game.resign(1).winner == 0


def test_an_earlier_version_can_be_read(client, game):
    game.roll(6)
    assert client.get_game(game.id, version=0).state == game.state
    assert client.get_game(game.id).version == 1


def test_a_snapshot_cannot_be_changed(other):
    game = other.create_ludo(2, dice_mode="caller").roll(6)
    before = game.proto.SerializeToString(), game.events[0].SerializeToString()
    for part in [game.proto, game.state, game.seats[0], game.legal_actions[0], game.events[0]]:
        part.Clear()
    assert (game.proto.SerializeToString(), game.events[0].SerializeToString()) == before
    with pytest.raises(AttributeError):
        game.version = 7


def test_every_snapshot_has_the_servers_time(game):
    for snapshot in [game, game.roll(1), game.refresh(), next(game.watch())]:
        assert abs(snapshot.server_time - datetime.now(UTC)) < timedelta(minutes=5)


def test_acting_on_a_preview_extends_it(client):
    game = client.create_ludo(2, dice_mode="caller").roll(6, 3)
    first = game.act(ludo_move(0, 0), validate_only=True)
    second = first.act(ludo_move(0, 1), validate_only=True)
    assert (first.version, second.version, second.refresh().version) == (2, 3, 1)
    assert next(second.watch()).version == 1
    stored = first.act(ludo_move(0, 1))
    assert stored.state == second.state == game.refresh().state


def test_a_preview_is_stored_by_act_and_never_played_on_by_another_seat(client, game):
    preview = client.act(game.id, roll(1), on_turn=True, validate_only=True)
    with pytest.raises(dicehall.InvalidRequest, match="preview of seat 0"):
        preview.roll(2)
    assert preview.act().roll(2).version == 2
    with pytest.raises(dicehall.VersionConflict):
        preview.act()


def test_a_server_roll_gets_fresh_entropy_and_the_callers_message_stays_as_it_was(client):
    action = roll()
    sent = {client.create_trictrac().act(action).events[0].action.roll.entropy for _ in range(3)}
    assert [len(entropy) for entropy in sent] == [22] * 3
    assert action == roll()


def test_the_callers_own_entropy_is_kept(client):
    game = client.create_trictrac().act(v1.Action(roll=v1.Roll(entropy="mine")))
    assert game.events[0].action.roll.entropy == "mine"


def test_history_is_read_across_pages(connect, front, game):
    for _ in range(8):
        game = game.roll(1)
    client = connect(front.address)
    assert [event.version for event in client.events(game.id)] == list(range(1, 9))
    assert [event.version for event in client.events(game.id, after_version=6)] == [7, 8]


def test_a_seat_token_is_sent_names_its_seat_and_stays_out_of_reprs(connect, front, game):
    token = f"dh1.{game.id}.1.hush"
    client = connect(front.address, token=token)
    mine = client.get_game(game.id)
    next(mine.watch())
    assert mine.resign().winner == 0
    assert [headers["authorization"] for headers in front.headers] == [f"Bearer {token}"] * 3
    assert "hush" not in repr(client) + repr(mine)


def test_a_seat_token_never_plays_the_seat_on_turn_for_another(connect, front, game):
    mine = connect(front.address, token=f"dh1.{game.id}.1.hush").get_game(game.id)
    front.fail(dicehall.NotYourTurn.code, ("dicehall-reason", "NOT_YOUR_TURN"))
    with pytest.raises(dicehall.NotYourTurn):
        mine.roll(1)
    assert front.requests[-1].seat == 1


def test_health_follows_the_store(connect, start_redis, start_replica):
    redis = start_redis()
    client = connect(start_replica(redis=redis).address)
    assert client.health() is True
    redis.kill()
    wait_until(lambda: client.health() is False)
    assert client.health("liveness") is True
    with pytest.raises(dicehall.InvalidRequest, match="livenes"):
        client.health("livenes")


async def test_the_raw_stubs_stay_in_reach(service, other):
    request = v1.GetGameRequest(game_id=other.create_trictrac().id)
    async with dicehall.AsyncClient(service.address) as client:
        assert (await client.stub.GetGame(request)).game == other.stub.GetGame(request).game
