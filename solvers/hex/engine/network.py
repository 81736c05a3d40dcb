"""A small residual network that turns the playouts' features into move priors and a value.

Each layer mixes a cell's 32 numbers with those of its six neighbours, so one network serves every
size of board. `training/hex/train.py` learns its weights from self-play.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

import assets
from solvers.hex.engine.grid import BLOCK, Grid, aligned
from solvers.hex.engine.machine import FLOATS, load, multiply_add, relu, store
from solvers.hex.engine.playouts import FEATURES
from solvers.kernels import inlined, kernel

Floats = NDArray[np.float32]

WEIGHTS_FILE = assets.ROOT / "hex" / "network.npz"
CHANNELS = FLOATS
TAPS = 7  # a tap is a neighbour, in the order of the ring, or last the cell itself


class Weights(NamedTuple):
    layers: Floats  # a row for each layer, tap and input channel
    biases: Floats
    policy: Floats
    hidden: Floats  # the value's layer, from each channel's mean and maximum over the board
    hidden_bias: Floats
    value: Floats


class Activations(NamedTuple):
    features: Floats
    trunk: Floats
    branch: Floats
    pooled: Floats
    logits: Floats  # by spot of the turned board


@cache
def trained_weights() -> Weights:
    with np.load(WEIGHTS_FILE, allow_pickle=False) as arrays:
        return weights_from(arrays)


def weights_from(arrays: Mapping[str, NDArray[Any]]) -> Weights:
    weights = Weights(*(np.array(arrays[name], np.float32, order="C") for name in Weights._fields))
    layers = aligned(weights.layers.size // CHANNELS, CHANNELS, np.float32)
    layers[:] = weights.layers.reshape(layers.shape)
    return weights._replace(layers=layers)


def new_activations(grid: Grid) -> Activations:
    spots = len(grid.blank)
    features, trunk, branch = (aligned(spots, CHANNELS, np.float32) for _ in range(3))
    return Activations(
        features, trunk, branch, np.zeros(2 * CHANNELS, np.float32), np.zeros(spots, np.float32)
    )


@inlined
def _finish(target: Floats, spot: int, total: object, residual: bool) -> object:
    return relu(multiply_add(1, load(target, spot), total) if residual else total)


@kernel
def _convolve(
    grid: Grid, weights: Weights, layer: int, source: Floats, target: Floats, residual: bool
) -> None:
    """Four cells at a time, so that each row of weights is loaded once for four uses."""
    inputs = CHANNELS if layer else FEATURES
    for first in range(0, len(grid.cells), BLOCK):
        a = grid.cells[first]
        b = grid.cells[first + 1]
        c = grid.cells[first + 2]
        d = grid.cells[first + 3]
        sum_a = sum_b = sum_c = sum_d = load(weights.biases, layer)
        for tap in range(TAPS):
            offset, row = grid.ring[tap] if tap < 6 else 0, (layer * TAPS + tap) * CHANNELS
            from_a, from_b = source[unsigned(a + offset)], source[unsigned(b + offset)]
            from_c, from_d = source[unsigned(c + offset)], source[unsigned(d + offset)]
            for channel in range(inputs):
                column, index = load(weights.layers, row + channel), unsigned(channel)
                sum_a = multiply_add(from_a[index], column, sum_a)
                sum_b = multiply_add(from_b[index], column, sum_b)
                sum_c = multiply_add(from_c[index], column, sum_c)
                sum_d = multiply_add(from_d[index], column, sum_d)
        # All four are read before any is written, since the last block may repeat a cell.
        sum_a, sum_b = _finish(target, a, sum_a, residual), _finish(target, b, sum_b, residual)
        sum_c, sum_d = _finish(target, c, sum_c, residual), _finish(target, d, sum_d, residual)
        store(target, a, sum_a)
        store(target, b, sum_b)
        store(target, c, sum_c)
        store(target, d, sum_d)


@kernel
def evaluate(grid: Grid, weights: Weights, work: Activations) -> float:
    """From `work.features`, fill `work.logits`, and return the mover's prospects from -1 to 1."""
    trunk, pooled, cells = work.trunk, work.pooled, grid.cells[: grid.size**2]
    for layer in range(len(weights.biases)):
        source = work.features if layer == 0 else trunk if layer % 2 else work.branch
        target = work.branch if layer % 2 else trunk
        _convolve(grid, weights, layer, source, target, layer > 0 and layer % 2 == 0)
    pooled[:] = 0
    share = np.float32(1 / len(cells))
    for spot in cells:
        logit = np.float32(0)
        for channel in range(CHANNELS):
            number = trunk[unsigned(spot), channel]
            logit += number * weights.policy[channel]
            pooled[channel] += number * share
            pooled[CHANNELS + channel] = max(pooled[CHANNELS + channel], number)
        work.logits[spot] = logit
    value = 0.0
    for unit in range(len(weights.value)):
        total = weights.hidden_bias[unit]
        for index in range(len(pooled)):
            total += pooled[index] * weights.hidden[unit, index]
        value += max(total, 0) * weights.value[unit]
    return float(np.tanh(value))
