"""Reads the recorded games and saves, whose keys README.md describes."""

import gzip
import json
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LUDO_RECORDINGS = ("ludojs", "ludo-house-rules")
SAVES = sorted(path.stem for path in FOLDER.glob("ludojs-saves/*.json") if path.stem != "expected")


@cache
def games(recording):
    """Return the games of a recording. Callers share them, so must not change them."""
    with gzip.open(FOLDER / f"{recording}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def save(name):
    """Return a fresh copy of the parsed JSON of one of SAVES."""
    return json.loads((FOLDER / "ludojs-saves" / f"{name}.json").read_text(encoding="utf-8"))


def expected(name):
    """Return how one of SAVES stands, in the keys of a recorded step."""
    return save("expected")[name]
