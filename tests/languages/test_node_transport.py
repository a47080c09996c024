import subprocess

import pytest

from tests.languages import typescript
from tests.languages.programs import build

pytestmark = [pytest.mark.timeout(600), pytest.mark.xdist_group("typescript")]

# Opening enough watches to reach the limit takes minutes, so this reads what Node is given.
PRINT_THE_LIMIT = """
import http2 from "node:http2";
import { syncBuiltinESMExports } from "node:module";
import { createClient } from "dicehall-client";
import { createTransport } from "dicehall-client/node";

const { connect } = http2;
http2.connect = (address, options) => {
  console.log(options.maxSessionMemory ?? 10);
  return connect(address, options);
};
syncBuiltinESMExports();
await createClient(createTransport(process.argv[1])).listGames({});
"""
WATCHES_PER_MB = 1_500  # Node's default of 10 MB holds 15,745.


def test_a_connection_has_memory_for_a_million_watches(start_replica):
    build(typescript)
    command = ["node", "--input-type=module", "-e", PRINT_THE_LIMIT, start_replica().address]
    megabytes = subprocess.check_output(command, cwd=typescript.PACKAGE, text=True, timeout=60)
    assert int(megabytes) * WATCHES_PER_MB >= 1_000_000
