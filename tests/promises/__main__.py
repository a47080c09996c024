"""Adds today's public names to the baseline, and a fixture for a format that has none.

It never takes anything away.
"""

import sys

from tests.promises import fixtures, protos, surface

if broken := protos.RELEASED.exists() and protos.breaks():
    sys.exit(broken)
protos.RELEASED.write_bytes(protos.build())
for name, read in surface.SURFACES.items():
    (surface.BASELINE / name).touch()
    lines = sorted(surface.promised(name) | set(read()))
    (surface.BASELINE / name).write_text("\n".join([*lines, ""]), encoding="utf-8")
fixtures.record_missing()
fixtures.record_missing_waiting()
fixtures.record_missing_boards()
fixtures.record_missing_beside()
fixtures.record_missing_scripted()
fixtures.record_missing_proof()
fixtures.record_missing_receipts()
fixtures.record_missing_archive()
