"""A small network that gives each seat a score. The scores' softmax is who will win."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

PLAYING = 0  # The feature that says whether a seat is still in the race.


class Network(NamedTuple):
    """Dense layers with a ReLU between them. The last row of each is its bias."""

    layers: list[Floats]
    partners: int | None = None  # The feature that says whether opposite seats win together.

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            return cls([stored[name].astype(np.float32) for name in stored.files])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *(layer.astype(np.float16) for layer in self.layers))

    def activations(self, features: Floats) -> list[Floats]:
        """Each layer's input and then the scores, with a row for each seat of each position."""
        values = [features.reshape(-1, features.shape[-1])]
        for layer in self.layers:
            total = values[-1] @ layer[:-1]
            total += layer[-1]
            values.append(total if layer is self.layers[-1] else np.maximum(total, 0, out=total))
        return values

    def chances(self, features: Floats) -> NDArray[np.float64]:
        """By position, then by seat."""
        shares = self.shares(self.activations(features)[-1], features)
        return shares if self.partners is None else shares * (1 + features[..., self.partners])

    def shares(self, scores: Floats, features: Floats) -> NDArray[np.float64]:
        """Chances that add up to 1, since partners have half of their pair's each."""
        return _softmax(self.pooled(scores.reshape(features.shape[:2]), features), features)

    def pooled(self, values: NDArray[Any], features: Floats) -> NDArray[Any]:
        """Gives partners the mean of their two values."""
        if self.partners is None:
            return values
        means = (values + np.roll(values, 2, axis=1)) / 2
        return np.where(features[..., self.partners] > 0, means, values)


def _softmax(scores: Floats, features: Floats) -> NDArray[np.float64]:
    playing = features[..., PLAYING] > 0
    # Double precision keeps a better move ahead even when the game is as good as decided.
    raced = np.where(playing, scores.astype(np.float64), -1e9)
    odds: NDArray[np.float64] = np.exp(raced - raced.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
