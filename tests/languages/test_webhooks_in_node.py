import json
import subprocess

import pytest

import dicehall
from dicehall import v1
from tests.harness.receiver import SECRET, Receiver
from tests.harness.toolchains import require
from tests.languages import typescript

pytestmark = [pytest.mark.timeout(600), pytest.mark.xdist_group("typescript")]

VERIFY = """
import { readFileSync } from "node:fs";
import { Webhook } from "standardwebhooks";

const [headers, ...secrets] = process.argv.slice(1);
const body = readFileSync(0);
for (const secret of secrets) {
  try {
    console.log(JSON.stringify(new Webhook(secret).verify(body, JSON.parse(headers))));
  } catch (error) {
    console.log(JSON.stringify(error.name));
  }
}
"""


def test_nodes_library_verifies_a_webhook_with_each_secret_and_no_other(start_replica):
    require(*typescript.TOOLS)
    typescript.install()
    newer, wrong = "whsec_" + "bmV3ZXIh" * 5, "whsec_" + "d3Jvbmch" * 5
    with Receiver() as receiver:
        flags = "--webhook-url", receiver.url, "--webhook-secrets", f"{newer},{SECRET}"
        with dicehall.Client(start_replica(*flags).address) as client:
            client.create_trictrac(seats=[v1.Seat(display_name="Zoë 🎲"), "bob"]).resign(1)
        (sent,) = receiver.wait_for(1)
    command = ["node", "--input-type=module", "-e", VERIFY, json.dumps(sent.headers)]
    printed = subprocess.check_output(
        [*command, newer, SECRET, wrong], input=sent.body, cwd=typescript.PACKAGE, timeout=60
    )
    verdicts = list(map(json.loads, printed.splitlines()))
    assert verdicts == [sent.message, sent.message, "WebhookVerificationError"]
    assert sent.message["data"]["result"]["seats"][0]["displayName"] == "Zoë 🎲"
