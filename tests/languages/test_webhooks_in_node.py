import json
import subprocess
from datetime import UTC, datetime

import pytest
from standardwebhooks import Webhook

import dicehall
from dicehall import v1
from tests.harness.receiver import SECRET, Receiver
from tests.languages import typescript
from tests.languages.programs import build, snippets

pytestmark = [pytest.mark.timeout(600), pytest.mark.xdist_group("typescript")]

PRINT_WHO_IS_PAID = """
import { json } from "node:stream/consumers";
import { playersToPay, readNotice } from "./webhook.mjs";

for (const [headers, body, secret] of await json(process.stdin)) {
  const request = new Request("http://127.0.0.1/", { method: "POST", headers, body });
  const names = (notice) => playersToPay(notice).map((seat) => seat.displayName);
  console.log(JSON.stringify(await readNotice(request, secret).then(names, (error) => error.name)));
}
"""


def from_a_later_release(sent):
    """The headers and body of the same notice, with a field that no client knows."""
    body = json.dumps(sent.message | {"data": sent.message["data"] | {"newField": 1}})
    time = datetime.fromtimestamp(int(sent.headers["webhook-timestamp"]), UTC)
    signature = Webhook(SECRET).sign(sent.headers["webhook-id"], time, body)
    return sent.headers | {"webhook-signature": signature}, body


def test_the_manuals_receiver_trusts_each_secret_and_pays_only_people(start_replica, tmp_path):
    build(typescript)
    play, webhook = snippets("typescript.md", "ts")
    typescript.compile_strictly(tmp_path, {"play": play, "webhook": webhook})
    newer, wrong = "whsec_" + "bmV3ZXIh" * 5, "whsec_" + "d3Jvbmch" * 5
    with Receiver() as receiver:
        flags = "--webhook-url", receiver.url, "--webhook-secrets", f"{newer},{SECRET}"
        with dicehall.Client(start_replica(*flags).address) as client:
            game = client.create_trictrac(seats=[v1.Seat(display_name="Zoë 🎲"), "bob"]).resign(1)
            client.create_trictrac(seats=["ann", dicehall.bot()]).resign(0)
            client.create_trictrac(announce_turns=True).cancel()  # A turn, and then no winner.
        won, *unpaid = sorted(receiver.wait_for(4), key=lambda sent: sent.game_id != game.id)

    cases = [
        ((won.headers, won.body.decode(), SECRET), ["Zoë 🎲"]),
        ((won.headers, won.body.decode(), newer), ["Zoë 🎲"]),
        ((won.headers, won.body.decode(), wrong), "WebhookVerificationError"),
        ((*from_a_later_release(won), SECRET), ["Zoë 🎲"]),
        *(((sent.headers, sent.body.decode(), SECRET), []) for sent in unpaid),
    ]
    printed = subprocess.check_output(
        ["node", "--input-type=module", "-e", PRINT_WHO_IS_PAID],
        input=json.dumps([request for request, _ in cases]).encode(),
        cwd=tmp_path,
        timeout=60,
    )
    assert list(map(json.loads, printed.splitlines())) == [paid for _, paid in cases]
