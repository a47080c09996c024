"""The games that the service knows. Nothing outside this package asks which one it has."""

from dicehall_server.errors import Newer
from dicehall_server.kinds.kind import Kind, StoredForm
from dicehall_server.kinds.ludo import LUDO
from dicehall_server.kinds.trictrac import TRIC_TRAC

KINDS: dict[str, Kind] = {kind.name: kind for kind in (LUDO, TRIC_TRAC)}


def stored_form(name: str) -> StoredForm:
    """For a name that was read from Redis, where a later release may have put another."""
    if name not in KINDS:
        raise Newer("an unknown game")
    return KINDS[name].stored
