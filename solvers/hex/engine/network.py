"""A small residual network that turns the playouts' features into move priors and a value.

Each layer mixes a cell's 32 numbers with those of its six neighbours, so one network serves every
size of board. `training/hex/train.py` learns its weights from self-play.

The layers work in fixed point, on 16-bit integers. A processor multiplies twice as many of those
at once as floats, and a layer's weights then fit its fastest cache.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.hex.engine import WEIGHTS_FILE
from solvers.hex.engine.grid import Grid, aligned
from solvers.hex.engine.machine import (
    SHORTS,
    add,
    clamp,
    count_bits,
    load,
    lowest_bit,
    multiply_add,
    nonzero,
    spread,
    store,
)
from solvers.hex.engine.playouts import FEATURES
from solvers.kernels import inlined, kernel

Floats = NDArray[np.float32]
Shorts = NDArray[np.int16]

CHANNELS = SHORTS
TAPS = 7  # a tap is a neighbour, in the order of the ring, or last the cell itself
_ONE, _WEIGHT_ONE = 1 << 9, 1 << 14  # what stands for 1 in a cell's numbers, and in a weight
_BOOST = (1 << 16) // _WEIGHT_ONE  # of a number, as a product loses its low 16 bits
_MOST = np.iinfo(np.int16).max // _BOOST  # nearly 16; in games a number stays under 10


class Weights(NamedTuple):
    layers: Shorts  # a row for each layer, input channel and tap
    biases: Shorts
    policy: Floats
    hidden: Floats  # the value's layer, from each channel's mean and maximum over the board
    hidden_bias: Floats
    value: Floats


class Activations(NamedTuple):
    features: Floats
    trunk: Shorts
    branch: Shorts
    pooled: Floats
    logits: Floats  # by spot of the turned board


@cache
def trained_weights() -> Weights:
    with np.load(WEIGHTS_FILE, allow_pickle=False) as arrays:
        return weights_from(arrays)


def weights_from(arrays: Mapping[str, NDArray[Any]]) -> Weights:
    """From the floats that training gives, whose layers are by tap and then by input channel."""
    layers, biases, *head = (np.array(arrays[name], np.float32) for name in Weights._fields)
    by_channel = layers.reshape(-1, TAPS, CHANNELS, CHANNELS).swapaxes(1, 2)
    return Weights(_fixed(by_channel * _WEIGHT_ONE), _fixed(biases * _ONE), *head)


def _fixed(numbers: Floats) -> Shorts:
    rows, short = aligned(numbers.size // CHANNELS, CHANNELS, np.int16), np.iinfo(np.int16)
    if abs(numbers).max() > short.max:
        raise OverflowError("a layer's weights must lie between -2 and 2")
    rows[:] = numbers.round().reshape(rows.shape)
    return rows


def new_activations(grid: Grid) -> Activations:
    spots = len(grid.blank)
    features = np.zeros((spots, FEATURES), np.float32)
    trunk, branch = (aligned(spots, CHANNELS, np.int16) for _ in range(2))
    return Activations(
        features, trunk, branch, np.zeros(2 * CHANNELS, np.float32), np.zeros(spots, np.float32)
    )


@inlined
def _send(target: Shorts, spot: int, total: object) -> None:
    store(target, spot, add(load(target, spot), total))


@kernel
def _convolve(
    grid: Grid, weights: Weights, layer: int, source: Shorts, target: Shorts, residual: bool
) -> None:
    """Most numbers are 0 after a ReLU, so each cell sends only its others to its neighbours.

    What is sent to the border is never read.
    """
    rows, bias, ring = weights.layers, load(weights.biases, layer), grid.ring
    for spot in grid.cells:
        store(target, spot, add(load(target, spot), bias) if residual else bias)
    for spot in grid.cells:
        active = nonzero(load(source, spot))
        # Each product is rounded down, so a sum begins with half a unit for each.
        a = b = c = spread(count_bits(active) >> 1)
        d = e = f = own = spread(count_bits(active) + 1 >> 1)
        while active:
            channel = lowest_bit(active)
            number = spread(source[unsigned(spot), channel] * _BOOST)
            row = (layer * CHANNELS + np.int64(channel)) * TAPS
            a = multiply_add(number, load(rows, row), a)
            b = multiply_add(number, load(rows, row + 1), b)
            c = multiply_add(number, load(rows, row + 2), c)
            d = multiply_add(number, load(rows, row + 3), d)
            e = multiply_add(number, load(rows, row + 4), e)
            f = multiply_add(number, load(rows, row + 5), f)
            own = multiply_add(number, load(rows, row + 6), own)
            active &= active - 1
        _send(target, spot - ring[0], a)
        _send(target, spot - ring[1], b)
        _send(target, spot - ring[2], c)
        _send(target, spot - ring[3], d)
        _send(target, spot - ring[4], e)
        _send(target, spot - ring[5], f)
        _send(target, spot, own)
    for spot in grid.cells:
        store(target, spot, clamp(load(target, spot), spread(_MOST)))


@kernel
def evaluate(grid: Grid, weights: Weights, work: Activations) -> float:
    """From `work.features`, fill `work.logits`, and return the mover's prospects from -1 to 1."""
    trunk, branch, pooled, cells = work.trunk, work.branch, work.pooled, grid.cells
    for spot in cells:
        store(branch, spot, spread(0))
        for feature in range(FEATURES):
            branch[unsigned(spot), feature] = np.rint(work.features[unsigned(spot), feature] * _ONE)
    for layer in range(len(weights.biases)):
        source, target = (trunk, branch) if layer % 2 else (branch, trunk)
        _convolve(grid, weights, layer, source, target, layer > 0 and layer % 2 == 0)
    pooled[:] = 0
    share = np.float32(1 / len(cells))
    for spot in cells:
        logit, active = np.float32(0), nonzero(load(trunk, spot))
        while active:
            channel = np.int64(lowest_bit(active))
            number = trunk[unsigned(spot), channel] * np.float32(1 / _ONE)
            logit += number * weights.policy[channel]
            pooled[channel] += number * share
            pooled[CHANNELS + channel] = max(pooled[CHANNELS + channel], number)
            active &= active - 1
        work.logits[spot] = logit
    value = 0.0
    for unit in range(len(weights.value)):
        total = weights.hidden_bias[unit]
        for index in range(len(pooled)):
            total += pooled[index] * weights.hidden[unit, index]
        value += max(total, 0) * weights.value[unit]
    return float(np.tanh(value))
