"""Fits a network to examples, by Adam on the cross-entropy of its chances."""

from itertools import pairwise

import numpy as np

from .network import Floats, Network

_HIDDEN = (96, 32)
_MOMENTUM, _SCALE_MEMORY = 0.9, 0.999


def untrained(inputs: int, first_guess: int | None, rng: np.random.Generator) -> Network:
    layers = []
    for rows, columns in pairwise((inputs, *_HIDDEN, 1)):
        weights = rng.normal(0, rows**-0.5, (rows, columns))
        layers.append(np.vstack([weights, np.zeros(columns)]).astype(np.float32))
    if first_guess is not None:  # Carry it to the score, through each layer's first unit.
        for layer in layers:
            layer[:, 0] = 0
            layer[first_guess if layer is layers[0] else 0, 0] = 1
    return Network(layers)


def widened(network: Network, inputs: int) -> Network:
    """Takes more features, but gives them no weight yet."""
    first, *others = network.layers
    added = np.zeros((inputs + 1 - len(first), first.shape[1]), np.float32)
    return Network([np.vstack([first[:-1], added, first[-1:]]), *others])


def gradients(network: Network, features: Floats, targets: Floats) -> list[Floats]:
    *inputs, scores = network.activations(features)
    # A draw's targets are all zero, and teach nothing.
    wrong = network.shares(scores, features) * targets.sum(axis=1, keepdims=True) - targets
    wrong = network.pooled(wrong, features)
    error = (wrong.reshape(-1, 1) / len(features)).astype(np.float32)
    found = []
    for layer, values in zip(network.layers[::-1], inputs[::-1], strict=True):
        found.append(np.vstack([values.T @ error, error.sum(axis=0)]))
        if layer is not network.layers[0]:
            error = (error @ layer[:-1].T) * (values > 0)
    return found[::-1]


class Adam:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._means = [np.zeros_like(layer) for layer in network.layers]
        self._squares = [np.zeros_like(layer) for layer in network.layers]
        self._steps = 0

    def step(self, features: Floats, targets: Floats, rate: float) -> None:
        self._steps += 1
        rate *= (1 - _SCALE_MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        slopes = gradients(self._network, features, targets)
        for layer, slope, mean, square in zip(
            self._network.layers, slopes, self._means, self._squares, strict=True
        ):
            slope += 1e-12  # Keeps an idle weight's averages from going subnormal, which is slow.
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SCALE_MEMORY) * (slope * slope - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-7)
