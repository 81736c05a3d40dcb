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

from solvers.hex.engine import WEIGHTS_FILE
from solvers.hex.engine.grid import Grid, aligned
from solvers.hex.engine.machine import FLOATS, load, lowest_bit, multiply_add, nonzero, relu, store
from solvers.kernels import kernel

Floats = NDArray[np.float32]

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


@kernel
def _convolve(
    grid: Grid, weights: Weights, layer: int, source: Floats, target: Floats, residual: bool
) -> None:
    """Most numbers are 0 after a ReLU, so each cell sends only its others to its neighbours.

    What is sent to the border is never read.
    """
    rows, bias = weights.layers, load(weights.biases, layer)
    for spot in grid.cells:
        store(target, spot, multiply_add(1, load(target, spot), bias) if residual else bias)
    for spot in grid.cells:
        numbers, active = source[unsigned(spot)], nonzero(load(source, spot))
        for tap in range(0, TAPS - 1, 3):  # three sums at once fill the registers of AVX2
            a, b, c = spot - grid.ring[tap], spot - grid.ring[tap + 1], spot - grid.ring[tap + 2]
            sum_a, sum_b, sum_c = load(target, a), load(target, b), load(target, c)
            first, left = (layer * TAPS + tap) * CHANNELS, active
            while left:
                channel = lowest_bit(left)
                number, row = numbers[channel], first + np.int64(channel)
                sum_a = multiply_add(number, load(rows, row), sum_a)
                sum_b = multiply_add(number, load(rows, row + CHANNELS), sum_b)
                sum_c = multiply_add(number, load(rows, row + 2 * CHANNELS), sum_c)
                left &= left - 1
            store(target, a, sum_a)
            store(target, b, sum_b)
            store(target, c, sum_c)
        own, first = load(target, spot), ((layer + 1) * TAPS - 1) * CHANNELS
        while active:
            channel = lowest_bit(active)
            own = multiply_add(numbers[channel], load(rows, first + np.int64(channel)), own)
            active &= active - 1
        store(target, spot, own)
    for spot in grid.cells:
        store(target, spot, relu(load(target, spot)))


@kernel
def evaluate(grid: Grid, weights: Weights, work: Activations) -> float:
    """From `work.features`, fill `work.logits`, and return the mover's prospects from -1 to 1."""
    trunk, pooled, cells = work.trunk, work.pooled, grid.cells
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
