import asyncio
import json

import dicehall
from tests.cli.command import output
from tests.harness import wait_until


def test_a_lost_seat_is_found_and_its_timeout_explained(run, start_replica):
    replica = start_replica()

    def cli(*words):
        return output(run(*words, "--server", replica.address))

    with dicehall.Client(replica.address) as client:
        lost = client.update_seat(client.create_trictrac(seats=["ann", "bo"]).id, 0, "cy")
        late = client.create_trictrac(turn_timeout=0.1, on_timeout="forfeit")
        wait_until(lambda: late.refresh().finished)
    assert cli("list", "--player-id", "ann") == ""
    assert cli("list", "--player-id", "ann", "--ever-seated").startswith(lost.id)
    assert "(timeout) while offline" in " ".join(cli("replay", late.id).split())
    assert "Active games: 1\nWaiting games: 0\n" in cli("overview")
    assert "serverTime" in json.loads(cli("overview", "--json"))
    assert "No outage" in cli("outages", late.id)

    async def ask():
        async with dicehall.AsyncClient(replica.address) as client:
            return (await client.get_overview()).active_games, await client.list_outages(late.id)

    assert asyncio.run(ask()) == (1, [])
