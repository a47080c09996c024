"""`dicehall verify`."""

from collections.abc import Iterator, Sequence
from json import dumps
from typing import Annotated

from cyclopts import Parameter

from dicehall_cli.commands.files import SaveFile, read_save
from dicehall_cli.errors import Failure
from dicehall_cli.render.escape import escape
from dicehall_server.errors import Refusal
from dicehall_server.saves import verify as checker

_JSON_FIELDS = {
    "gameId": "game_id",
    "ok": "ok",
    "events": "events",
    "rollsChecked": "rolls_checked",
    "importedRolls": "imported_rolls",
    "callerRolls": "caller_rolls",
    "faultVersion": "fault_version",
    "fault": "fault",
    "commitment": "commitment",
    "fromOpening": "from_opening",
}


def verify(
    file: SaveFile,
    /,
    *,
    json: Annotated[bool, Parameter(help="Print the verdict as one JSON object.")] = False,
) -> None:
    try:
        verdict = checker.verify(read_save(file))
    except Refusal as refusal:
        cause = refusal.message.removeprefix("content: ").rstrip(".")
        raise Failure(f"Cannot verify '{file}': {cause}.") from refusal
    if json:
        print(dumps({name: getattr(verdict, field) for name, field in _JSON_FIELDS.items()}))
    else:
        print(*map(escape, _report(verdict)), sep="\n", flush=True)
    if not verdict.ok:
        what = f"Event {verdict.fault_version}" if verdict.fault_version else "The file"
        raise Failure(f"{what} is wrong: {verdict.fault}")


def _report(verdict: checker.Verdict) -> Iterator[str]:
    yield f"Game {verdict.game_id}: {'OK' if verdict.ok else 'FAILED'}"
    if verdict.ok:
        yield f"Events that follow the rules: {verdict.events}"
    yield f"Rolls that match the commitment: {verdict.rolls_checked}"
    if verdict.imported_rolls:
        yield f"Rolls not checked, as they were imported: {_span(verdict.imported_rolls)}"
    if verdict.caller_rolls:
        yield f"Rolls not checked, as the caller supplied them: {_span(verdict.caller_rolls)}"
    if not verdict.from_opening:
        yield "The game began from a set position, which cannot be checked."
    if verdict.commitment:
        yield f"Commitment: {verdict.commitment}"
        yield "This proves the dice only if it is the commitment that you saw before playing."


def _span(versions: Sequence[int]) -> str:
    """Imported events all come first, so neither kind of roll has another among it."""
    if len(versions) == 1:
        return f"1 (event {versions[0]})"
    return f"{len(versions)} (all in events {versions[0]} to {versions[-1]})"
