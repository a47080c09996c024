"""Ludo, in the API's messages, in Redis and in files.

A new rule goes at the end of `dicehall_rules.ludo.Rules`, off by default, and under the same name
in `LudoRules` in ludo.proto. A game that sets it needs a later format than 1, in
`storage.schema` and in `saves.file_format`.
"""

from dicehall_server.kinds.kind import Kind
from dicehall_server.kinds.ludo import file, proto, stored

LUDO = Kind("ludo", dice_counts=range(1, 5), proto=proto, stored=stored, file=file)
