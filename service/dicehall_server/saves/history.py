"""A file's game as it was played, for looking at with no service."""

from msgspec.structs import replace

from dicehall_rules import RulesError
from dicehall_server.domain import events, tokens
from dicehall_server.domain.events import Change
from dicehall_server.domain.model import Origin, Seat, Table
from dicehall_server.saves import from_file, importing, packing
from dicehall_server.saves.save import Save, payload_of


def read(content: bytes) -> Change:
    """Returns the game with its origin and all of its events. Dice are taken on trust."""
    document = packing.unpack(content)
    if from_file.recognises(document):
        file = from_file.parse(document)
        save, seats = from_file.read(file)
        from_file.check_versions(file)
        change = begin(save, seats, file.id, file.uid)
        marks = [(event.imported, event.bank_left_ms) for event in file.events]
    else:
        save = importing.read_file(content)
        change = begin(save, save.seats, "ludo-js", "")
        marks = [(False, None)] * len(save.claims)
    from_file.check_ending(save)
    for claim, (imported, bank_ms) in zip(save.claims, marks, strict=True):
        try:
            event = claim.time_ms or 0, claim.cause, claim.seat, payload_of(claim, change.game)
            change.append(*event, imported=imported, bank_ms=bank_ms)
        except RulesError as error:
            problem = f"event {change.game.version + 1} cannot be replayed: {error}"
            raise packing.bad_file(problem) from None
    if not save.has_board_of(change.game):
        raise packing.bad_file("the events do not lead to the file's position")
    return change


def begin(save: Save, seats: tuple[Seat, ...], game_id: str, uid: str, seed: bytes = b"") -> Change:
    """The file's game before its first event."""
    secret = tokens.new_secret()
    table = Table(game_id, uid, save.kind, save.settings, save.labels, seed, 0, b"", 0, secret)
    table = replace(table, series=save.series(0))
    over_at_start = save.start.ending or not save.claims
    origin = Origin(save.start, seats, save.ended if over_at_start else None)
    return Change(events.opening(table, origin), 0, origin)
