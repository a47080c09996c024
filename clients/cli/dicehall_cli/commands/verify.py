"""`dicehall verify`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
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
    "fullyChecked": "fully_checked",
    "scripted": "scripted",
}


def _is_commitment(_type: object, value: str | None) -> None:
    if value is not None and not re.fullmatch(r"[0-9a-fA-F]{64}", value.strip()):
        raise ValueError("A commitment is 64 hexadecimal digits.")


def verify(
    file: SaveFile,
    /,
    *,
    commitment: Annotated[str | None, Parameter(validator=_is_commitment)] = None,
    strict: bool = False,
    json: Annotated[bool, Parameter(help="Print the verdict as one JSON object.")] = False,
) -> None:
    """
    Args:
        commitment: Fail unless the file has this commitment, the one that you saw before playing.
        strict: Fail unless the game began at the opening, has rolls, and every one is checked.
    """
    try:
        verdict = checker.verify(read_save(file), commitment and commitment.strip())
    except Refusal as refusal:
        cause = refusal.message.removeprefix("content: ").rstrip(".")
        raise Failure(f"Cannot verify '{file}': {cause}.") from refusal
    what = f"Event {verdict.fault_version}" if verdict.fault_version else "The file"
    complaint = f"{what} is wrong: {verdict.fault}"
    if strict and verdict.ok and not verdict.fully_checked:
        verdict = replace(verdict, ok=False, fault=_gaps(verdict))
        complaint = f"The file does not pass --strict: {verdict.fault}."
    elif verdict.ok and not verdict.rolls_checked:
        complaint = f"The file proves nothing: {_gaps(verdict)}."
    passes = verdict.ok and verdict.rolls_checked > 0
    if json:
        fields = {name: getattr(verdict, field) for name, field in _JSON_FIELDS.items()}
        print(dumps(fields | {"ok": passes}))
    else:
        print(*map(escape, _report(verdict, compared=bool(commitment))), sep="\n", flush=True)
    if not passes:
        raise Failure(complaint)


def _headline(verdict: checker.Verdict) -> str:
    if not verdict.ok:
        return "FAILED"
    if verdict.fully_checked:
        return "DICE VERIFIED"
    return f"{'PARTLY CHECKED' if verdict.rolls_checked else 'DICE NOT CHECKED'} ({_gaps(verdict)})"


def _gaps(verdict: checker.Verdict) -> str:
    """What keeps a file that has no fault from being fully checked."""
    if verdict.scripted:
        return "the game has scripted dice"
    unchecked = len(verdict.imported_rolls) + len(verdict.caller_rolls)
    rolls = verdict.rolls_checked + unchecked
    gaps = []
    if not rolls:
        gaps.append("the game has no rolls")
    elif unchecked:
        gaps.append(f"{verdict.rolls_checked} of {rolls} rolls could be checked")
    if not verdict.from_opening:
        gaps.append("the game began from a set position")
    return ", and ".join(gaps)


def _report(verdict: checker.Verdict, *, compared: bool) -> Iterator[str]:
    yield f"Game {verdict.game_id}: {_headline(verdict)}"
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
    if verdict.ok and compared:
        yield "It is the commitment that you gave."
    elif verdict.ok and verdict.rolls_checked:
        yield "This proves the dice only if it is the commitment that you saw before playing."
    if verdict.ok:
        yield "A file does not prove who played, what they chose or who won. Ask the service."


def _span(versions: Sequence[int]) -> str:
    """Imported events all come first, so neither kind of roll has another among it."""
    if len(versions) == 1:
        return f"1 (event {versions[0]})"
    return f"{len(versions)} (all in events {versions[0]} to {versions[-1]})"
