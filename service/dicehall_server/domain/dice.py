"""The service's dice: unknowable before they are rolled, and checkable once the seed is out."""

import hashlib
import hmac

SEED_BYTES = 32


def commitment(seed: bytes) -> bytes:
    return hashlib.sha256(seed).digest()


def extend(chain: bytes, entropy: str) -> bytes:
    return hashlib.sha256(chain + entropy.encode()).digest()


def roll(seed: bytes, chain: bytes, entropy: str, count: int) -> tuple[int, ...]:
    """The next roll of a game whose earlier rolls led to `chain`."""
    number = int.from_bytes(hmac.digest(seed, extend(chain, entropy), "sha256"))
    return tuple(number // 6**index % 6 + 1 for index in range(count))


def from_script(script: tuple[int, ...], place: int, count: int) -> tuple[int, ...]:
    """The next roll of a game in a test, which has no proof. The script goes round again."""
    return tuple(script[(place + index) % len(script)] for index in range(count))
