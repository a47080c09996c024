"""Ludo, in the API's messages, in Redis and in files.

A new rule goes at the end of `dicehall_rules.ludo.Rules`, off by default, and under the same name
in `LudoRules` in ludo.proto. These forms carry a switch or a number with no more work.
"""

from dicehall_server.kinds.kind import Kind
from dicehall_server.kinds.ludo import file, proto, stored

LUDO = Kind("ludo", lambda rules: range(1, 2 if rules.variant else 5), proto, stored, file)
