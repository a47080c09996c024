import asyncio
import time

import dicehall
from tests.faults.crowd import connect
from tests.harness import wait_until
from tests.harness.receiver import Receiver


def end_games(replicas, numbers):
    """Each game sends a turn notice, and then its result."""

    async def end(client, number):
        game = await client.create_trictrac(game_id=f"g{number}", announce_turns=True)
        await game.resign(0)

    async def end_all():
        async with connect(replicas, {"multiplex": True, "timeout": 60}) as client:
            await asyncio.gather(*(end(client, number) for number in numbers))

    asyncio.run(end_all())


def test_2000_results_arrive_in_order_whatever_befalls_the_senders_and_receiver(start_replica):
    def answer(attempt):
        time.sleep(delay_s)
        return 500 if attempt.game_id == refused else 204

    def kill_while_sending(replica):
        count = len(receiver.attempts)
        wait_until(lambda: len(receiver.attempts) > count, 60)
        replica.kill()
        replica.start()

    delay_s, refused = 0, "g0"
    with Receiver(answer) as receiver:
        replicas = [start_replica(*receiver.flags) for _ in range(2)]
        end_games(replicas, range(1500))
        delay_s = 2
        end_games(replicas, range(1500, 1800))
        for replica in replicas:
            kill_while_sending(replica)
        receiver.stop()
        end_games(replicas, range(1800, 2000))
        with dicehall.Client(replicas[0].address) as client:
            wait_until(lambda: client.get_webhook_status().failing_games >= 200, 60)
            delay_s = 0
            receiver.start()
            client.retry_webhooks()
            wait_until(lambda: len(receiver.games_with_a_result()) == 1999, 120)
            tried = {a.message["type"] for a in receiver.attempts if a.game_id == refused}
            assert tried == {"game.turn"}
            refused = None
            client.retry_webhooks()
            wait_until(lambda: len(receiver.games_with_a_result()) == 2000, 60)

    for attempts in receiver.accepted_by_game().values():
        firsts = {each.headers["webhook-id"]: each.message["type"] for each in attempts}
        assert list(firsts.values()) == ["game.turn", "game.result"]
    assert len(receiver.accepted) > 4000  # The killed replicas never heard some answers.
