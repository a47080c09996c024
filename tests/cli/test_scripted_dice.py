"""Scripted dice in a sandbox, and their refusal everywhere else."""

import json

import pytest

import dicehall
from dicehall import v1
from dicehall_cli.connection.private_service import running_sandbox
from tests.cli.command import complaint, output


@pytest.fixture(scope="module")
def sandbox():
    with running_sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def back_end(sandbox):
    with dicehall.Client(sandbox.grpc, token=sandbox.api_key) as client:
        yield client


@pytest.fixture
def cli(run, sandbox):
    env = {"DICEHALL_SERVER": sandbox.grpc, "DICEHALL_TOKEN": sandbox.api_key}
    return lambda *words: run(*words, env=env)


def rolls(client, game):
    events = client.events(game.id)
    return [list(each.action.roll.dice) for each in events if each.action.HasField("roll")]


def test_a_token_a_bot_and_a_clock_take_turns_at_the_script(sandbox, back_end):
    seats, script = ["ann", dicehall.bot(), "bob"], [1, 2, 3, 4, 5]
    game = back_end.create_ludo(seats=seats, dice_script=script, bot_delay=0)
    with dicehall.Client(sandbox.grpc, token=game.seat_tokens[0]) as ann:
        ann.get_game(game.id).roll()
    next(now for now in game.watch() if now.turn_seat == 2)
    assert rolls(back_end, game) == [[1], [2]]

    # The import goes on from the same place, now with a clock that plays for the people.
    game = back_end.import_game(back_end.export_game(game.id), turn_timeout=0.1, max_timeouts=0)
    next(now for now in game.watch() if now.version >= 7).cancel()
    assert rolls(back_end, game)[:7] == [[1], [2], [3], [4], [5], [1], [2]]
    causes = [event.cause for event in back_end.events(game.id)][:3]
    assert causes == [v1.CAUSE_PLAYER, v1.CAUSE_BOT, v1.CAUSE_TIMEOUT]
    assert not game.refresh().proto.HasField("fairness")


def test_repeats_previews_and_past_versions_take_nothing_from_the_script(back_end):
    game = back_end.create_trictrac(dice_script=[1, 2, 4])
    with pytest.raises(dicehall.InvalidRequest, match="cannot be tried out"):
        game.act(dicehall.roll(), validate_only=True)
    with pytest.raises(dicehall.InvalidRequest, match="must be empty"):
        game.roll(6, 6)
    rolled = game.act(dicehall.roll(), request_id="once")
    assert game.act(dicehall.roll(), request_id="once").replayed
    rolled.act(rolled.legal_actions[0], validate_only=True)
    now = rolled
    while not now.legal_actions[0].HasField("roll"):
        now = now.act(now.legal_actions[0])
    assert back_end.get_game(game.id, version=1).state == rolled.state
    now.roll()
    assert rolls(back_end, game) == [[1, 2], [4, 1]]


def test_a_repeated_creation_must_bring_the_same_script(back_end):
    back_end.create_ludo(2, dice_script=[1], request_id="same")
    assert back_end.create_ludo(2, dice_script=[1], request_id="same").replayed
    with pytest.raises(dicehall.RequestIdReused):
        back_end.create_ludo(2, dice_script=[2], request_id="same")


def test_a_rematch_starts_the_script_again(sandbox, back_end):
    game = back_end.create_ludo(2, dice_script=[1, 2, 3], allow_rematch=True)
    game.roll().roll().resign(0)
    for token in game.seat_tokens:
        with dicehall.Client(sandbox.grpc, token=token) as player:
            rematch = player.rematch(game.id)
    back_end.get_game(rematch.id).roll()
    assert rolls(back_end, rematch) == [[1]]


def test_bots_play_the_same_game_each_time(back_end):
    def play():
        seats, script = [dicehall.bot("random")] * 2, [6, 1, 6, 4, 3, 5, 2]
        game = back_end.create_ludo(
            seats=seats, dice_script=script, bot_delay=0, preset="points", turn_limit=8
        )
        return [event.action for now in game.watch() for event in now.events]

    assert play() == play() != []


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"dice_script": []}, "must have 1 to 1000 dice, not 0"),
        ({"dice_mode": "scripted"}, "must have 1 to 1000 dice, not 0"),
        ({"dice_script": [1] * 1001}, "not 1001"),
        ({"dice_script": [1, 7]}, "from 1 to 6, not 7"),
        ({"dice_script": [0]}, "from 1 to 6, not 0"),
        ({"dice_script": "63"}, "cannot be sent"),
        ({"dice_script": [1], "dice_mode": "server"}, "to be SCRIPTED"),
    ],
)
def test_a_bad_script_is_refused(back_end, options, problem):
    with pytest.raises(dicehall.InvalidRequest, match=f"dice_script.*{problem}"):
        back_end.create_ludo(2, **options)


def test_an_import_needs_a_sound_script_in_its_file(back_end):
    file = json.loads(back_end.export_game(back_end.create_ludo(2, dice_script=[1]).id))
    for script in [], [9]:
        with pytest.raises(dicehall.InvalidRequest, match="dice_script"):
            back_end.import_game(json.dumps(file | {"dice_script": script}).encode())
    fair = back_end.export_game(back_end.create_ludo(2).id)
    with pytest.raises(dicehall.InvalidRequest, match="SCRIPTED only for a file"):
        back_end.import_game(fair, dice_mode="scripted")


async def test_an_ordinary_service_refuses_them_by_every_way_in(back_end, start_replica, run):
    variables = ("IS_SANDBOX", "SANDBOX", "SANDBOX_SETTINGS")
    real = start_replica(env={f"DICEHALL_{name}": "true" for name in variables})
    file = back_end.export_game(back_end.create_ludo(2, dice_script=[1]).roll().id)
    for multiplex in False, True:
        async with dicehall.AsyncClient(real.address, multiplex=multiplex) as client:
            fair = await client.export_game((await client.create_ludo(2)).id)
            for attempt in (
                client.create_ludo(2, dice_script=[6]),
                client.create_ludo(2, dice_script=[6], dice_mode="server"),
                client.create_ludo(2, dice_mode="scripted"),
                client.import_game(file),
                client.import_game(file, validate_only=True),
                client.import_game(fair, dice_mode="scripted"),
            ):
                with pytest.raises(dicehall.InvalidRequest, match="`dicehall sandbox`"):
                    await attempt
            unscripted = await client.import_game(file, dice_mode="server")
            assert b"script" not in await client.export_game(unscripted.id)
    assert "Unknown option" in complaint(run("serve", "--is-sandbox"), 2)


def test_the_terminal_says_so_and_never_calls_them_verified(cli, back_end, game_id, tmp_path):
    assert "such as 6,3,1" in complaint(cli("new", "ludo", "--dice-script", "6,7"), 2)
    made = output(cli("new", "ludo", "--game-id", game_id, "--dice-script", "5, 2"))
    game = back_end.get_game(game_id).roll().roll().cancel()
    assert rolls(back_end, game) == [[5], [2]]
    path = tmp_path / "game.json"
    path.write_bytes(back_end.export_game(game_id))
    for text in made, output(cli("replay", path)), output(cli("analyze", game_id)):
        assert "scripted dice" in text

    result = cli("verify", path)
    assert "DICE NOT CHECKED (the game has scripted dice)" in result.stdout
    assert "scripted dice" in complaint(result)
    verdict = json.loads(cli("verify", path, "--json").stdout)
    assert (verdict["scripted"], verdict["ok"], verdict["rollsChecked"]) == (True, False, 0)
    path.write_text(
        json.dumps(json.loads(path.read_text()) | {"fairness": {"commitment": "0" * 64}})
    )
    assert "scripted dice cannot have a commitment" in complaint(cli("verify", path))
