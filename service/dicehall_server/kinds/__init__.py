"""The games that the service knows. Nothing outside this package asks which one it has."""

from dicehall_server.kinds.kind import Kind
from dicehall_server.kinds.ludo import LUDO
from dicehall_server.kinds.trictrac import TRIC_TRAC

KINDS: dict[str, Kind] = {kind.name: kind for kind in (LUDO, TRIC_TRAC)}
