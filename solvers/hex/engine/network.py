"""The network as a kernel: it turns the playouts' features into move priors and a value.

`weights.py` describes its shape. The layers work in fixed point, on 16-bit integers. A processor
multiplies twice as many of those at once as floats, and they take half as much of its cache.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numba import uint64 as unsigned
from numpy.typing import NDArray

from solvers.hex.engine.grid import Grid, aligned
from solvers.hex.engine.intrinsics import (
    SHORTS,
    add,
    broadcast,
    clamp,
    count_bits,
    load,
    lowest_bit,
    multiply_add,
    nonzero_mask,
    or_,
    shift_right,
    store,
    xor,
)
from solvers.hex.engine.weights import (
    BLOCKS_PER_POOLING,
    MAX_ACTIVATION,
    MAX_VALUE,
    PLANE_COUNT,
    TAP_STEPS,
    Floats,
    stored_weights,
)
from solvers.kernels import inlined, kernel, subroutine

Shorts = NDArray[np.int16]

_TAPS = len(TAP_STEPS)
_ONE, _WEIGHT_ONE = 1 << 9, 1 << 14  # what stands for 1 in an activation, and in a weight
_BOOST = (1 << 16) // _WEIGHT_ONE  # of an activation, as a product loses its low 16 bits
_MOST = round(MAX_ACTIVATION * _ONE)
_BITS, _MAX_SPARE_BITS = _MOST.bit_length(), 4  # of an activation


class Weights(NamedTuple):
    layers: Shorts  # a row for each layer, group of outputs, input channel and tap
    biases: Floats  # by layer and channel
    pooling: Floats  # by pooling block, pooled number and channel
    policy: Floats
    hidden: Floats  # the value's hidden layer, by pooled number and unit
    hidden_bias: Floats
    value: Floats


class Activations(NamedTuple):
    """One thread's memory. `trunk` and `branch` are indexed by spot and channel."""

    features: Floats
    trunk: Shorts
    branch: Shorts
    bias: Shorts  # of the layer at hand, in one row
    pooled: Floats  # each channel's mean over the board, and then each one's maximum
    sums: Floats
    logits: Floats  # by spot of the turned board


@cache
def trained_weights() -> Weights:
    return weights_from(stored_weights())


def weights_from(arrays: Mapping[str, Floats]) -> Weights:
    """Return the kernel's form of the weights that training stores."""
    layers, *others = (arrays[name] for name in Weights._fields)
    by_group = layers.reshape(*layers.shape[:3], -1, SHORTS).swapaxes(1, 3)
    rows = aligned(layers.size // SHORTS, SHORTS, np.int16)
    rows[:] = (by_group * _WEIGHT_ONE).round().reshape(rows.shape)
    return Weights(rows, *others)


def new_activations(grid: Grid, weights: Weights) -> Activations:
    spots, channels = len(grid.blank), len(weights.policy)
    return Activations(
        features=np.zeros((spots, PLANE_COUNT), np.float32),
        trunk=aligned(spots, channels, np.int16),
        branch=aligned(spots, channels, np.int16),
        bias=aligned(1, channels, np.int16),
        pooled=np.zeros(2 * channels, np.float32),
        sums=np.zeros(channels, np.float32),
        logits=np.zeros(spots, np.float32),
    )


@inlined
def _send(target: Shorts, row: int, total: object, spare: int) -> None:
    store(target, row, add(load(target, row), shift_right(total, broadcast(spare))))


@subroutine
def _spare_bits(grid: Grid, source: Shorts) -> int:
    """Return how often a layer's inputs can be doubled before the largest outgrows its room."""
    groups, bits, spare = source.shape[1] // SHORTS, broadcast(0), 0
    for spot in grid.cells:
        for group in range(groups):
            vector = load(source, spot * groups + group)
            signs = shift_right(vector, broadcast(15))  # a feature may be negative
            bits = or_(bits, xor(vector, signs))
    while spare < _MAX_SPARE_BITS and not nonzero_mask(
        shift_right(bits, broadcast(_BITS - 1 - spare))
    ):
        spare += 1
    return spare


@inlined
def _active_channels(source: Shorts, spot: int) -> int:
    """Return a word with a bit set for each of the spot's channels that is not 0."""
    groups, active = source.shape[1] // SHORTS, 0
    for group in range(groups):
        active |= nonzero_mask(load(source, spot * groups + group)) << group * SHORTS
    return active


@subroutine
def _convolve(
    grid: Grid, rows: Shorts, layer: int, bias: Shorts, source: Shorts, target: Shorts, skip: bool
) -> None:
    """Write a layer's activations to `target`. With `skip`, add what `target` held before.

    Most activations are 0 after a ReLU, so each cell sends only its others to its neighbours. What
    is sent to the border is never read. The outputs are made in groups of one vector, because a
    group's weights fit the fastest cache and its seven sums fit the registers. Small inputs are
    scaled up for the products, so that rounding each of them costs less.
    """
    ring, channels = grid.ring, source.shape[1]
    groups, spare = channels // SHORTS, _spare_bits(grid, source)
    boost, rounding = _BOOST << spare, (1 << spare) - 1
    for group in range(groups):
        start = load(bias, group)
        for spot in grid.cells:
            row = spot * groups + group
            store(target, row, add(load(target, row), start) if skip else start)
        for spot in grid.cells:
            active = _active_channels(source, spot)
            # Each product and the last shift round down, so a sum begins with their mean loss.
            halves = count_bits(active) + rounding
            a = b = c = broadcast(halves >> 1)
            d = e = f = own = broadcast(halves + 1 >> 1)
            while active:
                channel = lowest_bit(active)
                number = broadcast(source[unsigned(spot), channel] * boost)
                row = ((layer * groups + group) * channels + np.int64(channel)) * _TAPS
                a = multiply_add(number, load(rows, row), a)
                b = multiply_add(number, load(rows, row + 1), b)
                c = multiply_add(number, load(rows, row + 2), c)
                d = multiply_add(number, load(rows, row + 3), d)
                e = multiply_add(number, load(rows, row + 4), e)
                f = multiply_add(number, load(rows, row + 5), f)
                own = multiply_add(number, load(rows, row + 6), own)
                active &= active - 1
            _send(target, (spot - ring[0]) * groups + group, a, spare)
            _send(target, (spot - ring[1]) * groups + group, b, spare)
            _send(target, (spot - ring[2]) * groups + group, c, spare)
            _send(target, (spot - ring[3]) * groups + group, d, spare)
            _send(target, (spot - ring[4]) * groups + group, e, spare)
            _send(target, (spot - ring[5]) * groups + group, f, spare)
            _send(target, spot * groups + group, own, spare)
        for spot in grid.cells:
            row = spot * groups + group
            store(target, row, clamp(load(target, row), broadcast(_MOST)))


@subroutine
def _pool(grid: Grid, work: Activations) -> None:
    """Fill `work.pooled` from the trunk."""
    channels = len(work.sums)
    means, maxima = work.pooled[:channels], work.pooled[channels:]
    share = np.float32(1 / len(grid.cells))
    work.pooled[:] = 0
    for spot in grid.cells:
        for channel in range(channels):
            number = work.trunk[unsigned(spot), channel] * np.float32(1 / _ONE)
            means[channel] += number * share
            maxima[channel] = max(maxima[channel], number)


@subroutine
def _dense(inputs: Floats, matrix: Floats, bias: Floats, sums: Floats) -> None:
    """Set `sums` to `inputs @ matrix + bias`."""
    for output in range(len(sums)):
        sums[output] = bias[output]
    for index in range(len(inputs)):
        number = inputs[index]
        for output in range(len(sums)):
            sums[output] += number * matrix[index, output]


@subroutine
def _set_bias(grid: Grid, weights: Weights, layer: int, work: Activations) -> None:
    """Fill `work.bias` for a layer. In a pooling block, the first layer's depends on the trunk."""
    bias = weights.biases[layer]
    if (layer + 1) % (2 * BLOCKS_PER_POOLING) == 0:
        _pool(grid, work)
        _dense(work.pooled, weights.pooling[layer // (2 * BLOCKS_PER_POOLING)], bias, work.sums)
        bias = work.sums
    for channel in range(len(bias)):
        work.bias[0, channel] = np.rint(bias[channel] * _ONE)


@kernel
def evaluate(grid: Grid, weights: Weights, work: Activations) -> float:
    """From `work.features`, fill `work.logits`, and return the mover's prospects from -1 to 1."""
    trunk, branch = work.trunk, work.branch
    for spot in grid.cells:
        branch[spot, :] = 0
        for feature in range(PLANE_COUNT):
            branch[unsigned(spot), feature] = np.rint(work.features[unsigned(spot), feature] * _ONE)
    for layer in range(len(weights.biases)):
        source, target = (trunk, branch) if layer % 2 else (branch, trunk)
        ends_block = layer > 0 and layer % 2 == 0
        _set_bias(grid, weights, layer, work)
        _convolve(grid, weights.layers, layer, work.bias, source, target, ends_block)
    for spot in grid.cells:
        logit, active = np.float32(0), _active_channels(trunk, spot)
        while active:
            channel = lowest_bit(active)
            logit += trunk[unsigned(spot), channel] * weights.policy[channel]
            active &= active - 1
        work.logits[spot] = logit / _ONE
    _pool(grid, work)
    _dense(work.pooled, weights.hidden, weights.hidden_bias, work.sums)
    value = 0.0
    for unit in range(len(work.sums)):
        value += max(work.sums[unit], 0) * weights.value[unit]
    return float(np.tanh(value)) * MAX_VALUE
