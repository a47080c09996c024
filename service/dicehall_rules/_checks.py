"""Checks of untrusted values. Each returns a plain value, or raises a `RulesError` naming it."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from ._errors import RulesError

MAX_COUNT = 2**31 - 1
"""The bound on a count that the rules leave open, such as kills."""


def refusal(name: str, wanted: str, value: object) -> RulesError:
    return RulesError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def plain(value: Any) -> Any:
    """Turn a NumPy number, bool or array into Python's own, without importing NumPy."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_integer(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def integer(name: str, value: object, low: int = 0, high: int = MAX_COUNT) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if is_integer(number := plain(value)) and low <= number <= high:
        return int(number)
    raise refusal(name, f"an integer from {low} to {high}", value)


def pair(name: str, first: object, second: object) -> tuple[int, int]:
    """Two integers of any size, for a caller that has its own words for one out of range."""
    one, other = plain(first), plain(second)
    if is_integer(one) and is_integer(other):
        return int(one), int(other)
    raise refusal(name, "integers", (first, second))


def flag(name: str, value: object) -> bool:
    if isinstance(value, bool) or isinstance(value := plain(value), bool):
        return value
    raise refusal(name, "true or false", value)


def record(name: str, value: object) -> Mapping[str, Any]:
    if isinstance(value, Mapping):
        return value
    raise refusal(name, "an object", value)


def items(name: str, value: object, count: int | None = None) -> tuple[Any, ...]:
    value = plain(value)
    if isinstance(value, str) or not isinstance(value, Sequence):
        raise refusal(name, "a list", value)
    if count is not None and len(value) != count:
        raise RulesError(f"{name} must have {count} items, not {len(value)}")
    return tuple(value)


def integers(
    name: str, value: object, low: int = 0, high: int = MAX_COUNT, count: int | None = None
) -> tuple[int, ...]:
    listed = enumerate(items(name, value, count))
    return tuple(integer(f"{name}[{index}]", item, low, high) for index, item in listed)


def seats(name: str, value: object, player_count: int) -> tuple[int, ...]:
    listed = integers(name, value, 0, player_count - 1)
    if len(set(listed)) != len(listed):
        raise RulesError(f"{name} names a seat twice")
    return listed


def dice(value: Sequence[int], fewest: int, most: int) -> tuple[int, ...]:
    # Every roll comes through here, so a good one avoids the general checks.
    rolled = tuple(value) if type(value) in (tuple, list) else items("dice", value)
    if not fewest <= len(rolled) <= most:
        wanted = most if fewest == most else f"{fewest} to {most}"
        raise RulesError(f"dice must have {wanted} values, not {len(rolled)}")
    for die in rolled:
        if type(die) is not int or not 1 <= die <= 6:
            return integers("dice", rolled, 1, 6)
    return rolled
