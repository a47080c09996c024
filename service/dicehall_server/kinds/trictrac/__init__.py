"""Tric-Trac, in the API's messages, in Redis and in files.

A new rule goes at the end of `dicehall_rules.trictrac.Rules`, off by default, and under the same
name in `TricTracRules` in tric_trac.proto. These forms carry
a switch or a number with no more work.
"""

from dicehall_server.kinds.kind import Kind
from dicehall_server.kinds.trictrac import file, proto, stored

TRIC_TRAC = Kind("tric_trac", lambda _: range(2, 3), proto, stored, file)
