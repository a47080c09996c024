"""The manual's game with curl."""

import re
import subprocess

from tests.harness import CHECKOUT
from tests.harness.toolchains import require


def test_the_walk_through_goes_as_it_says(start_replica):
    require("curl")
    page = (CHECKOUT / "docs/http.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", page))
    script = script.replace("http://127.0.0.1:8080", start_replica(http=True).url)

    printed = subprocess.run(["bash", "-ec", script], capture_output=True, timeout=100, check=True)

    rolled, _, rest = printed.stdout.partition(b"HTTP/1.1 400")
    assert b'"legalActions"' in rolled
    assert b'"cause":"CAUSE_PLAYER"' in rolled
    assert b"dicehall-reason: INVALID_REQUEST" in rest
    assert b"gameID" in rest
    assert rest.count(b"END_REASON_CANCELLED") == 2  # In the reply and in the watch.
    assert rest.endswith(b"\x02\0\0\0\x02{}")
