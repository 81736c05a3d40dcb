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
_ONE = 1 << 9  # the fixed-point number that stands for 1 in an activation
_WEIGHT_ONE = 1 << 14  # and in a weight
# An activation is multiplied by this first, since `multiply_add` drops a product's low 16 bits.
_BOOST = (1 << 16) // _WEIGHT_ONE
_MOST = round(MAX_ACTIVATION * _ONE)
_BITS = _MOST.bit_length()  # the bits that the largest activation needs
_MAX_SPARE_BITS = 4


class Weights(NamedTuple):
    """The network's weights, laid out for the kernel."""

    layers: Shorts  # a row for each layer, group of outputs, input channel and tap
    biases: Floats  # by layer and channel
    pooling: Floats  # by pooling block, pooled number and channel
    policy: Floats  # by channel
    hidden: Floats  # the value's hidden layer, by pooled number and unit
    hidden_bias: Floats
    value: Floats  # by hidden unit


class Activations(NamedTuple):
    """One thread's memory for a pass of the network, with that pass's input and output."""

    features: Floats  # the input, by spot and `Plane`
    trunk: Shorts  # the output of the latest residual block, by spot and channel
    branch: Shorts  # the output of a block's first layer, likewise
    bias: Shorts  # the biases of the layer being worked out, in one row
    pooled: Floats  # each channel's mean over the board, and then each one's maximum
    sums: Floats  # the output of the latest dense layer
    logits: Floats  # the policy, by spot of the mover's view of the board


@cache
def trained_weights() -> Weights:
    """Return the weights that the engine plays with, laid out for the kernel."""
    return weights_from(stored_weights())


def weights_from(arrays: Mapping[str, Floats]) -> Weights:
    """Return the kernel's form of the weights that training stores."""
    layers, *others = (arrays[name] for name in Weights._fields)
    by_group = layers.reshape(*layers.shape[:3], -1, SHORTS).swapaxes(1, 3)
    rows = aligned(layers.size // SHORTS, SHORTS, np.int16)
    rows[:] = (by_group * _WEIGHT_ONE).round().reshape(rows.shape)
    return Weights(rows, *others)


def new_activations(grid: Grid, weights: Weights) -> Activations:
    spots = len(grid.blank)
    channels = len(weights.policy)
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
def _accumulate(target: Shorts, row: int, total: object, spare: int) -> None:
    """Add a vector of sums to one row of `target`, after undoing its scaling by `spare` bits."""
    store(target, row, add(load(target, row), shift_right(total, broadcast(spare))))


@subroutine
def _spare_bits(grid: Grid, source: Shorts) -> int:
    """Return how many times a layer's inputs can be doubled before the largest would overflow."""
    groups = source.shape[1] // SHORTS
    bits = broadcast(0)
    for spot in grid.cells:
        for group in range(groups):
            vector = load(source, spot * groups + group)
            signs = shift_right(vector, broadcast(15))  # a feature may be negative
            bits = or_(bits, xor(vector, signs))
    spare = 0
    while spare < _MAX_SPARE_BITS and not nonzero_mask(
        shift_right(bits, broadcast(_BITS - 1 - spare))
    ):
        spare += 1
    return spare


@inlined
def _active_channels(source: Shorts, spot: int) -> int:
    """Return a word with a bit set for each of the spot's channels that is not 0."""
    groups = source.shape[1] // SHORTS
    active = 0
    for group in range(groups):
        active |= nonzero_mask(load(source, spot * groups + group)) << group * SHORTS
    return active


@subroutine
def _convolve(
    grid: Grid, rows: Shorts, layer: int, bias: Shorts, source: Shorts, target: Shorts, skip: bool
) -> None:
    """Write a layer's activations to `target`. With `skip`, add what `target` held before.

    Most activations are 0 after a ReLU, so each cell multiplies only its nonzero ones, and adds
    the products to its neighbours' sums. What is added to the border is never read. The outputs are
    made in groups of one vector, because a group's weights fit the fastest cache and its seven sums
    fit the registers. Small inputs are scaled up for the products, so that rounding costs less.
    """
    ring = grid.ring
    channels = source.shape[1]
    groups = channels // SHORTS
    spare = _spare_bits(grid, source)
    boost = _BOOST << spare
    rounding = (1 << spare) - 1
    for group in range(groups):
        start = load(bias, group)
        for spot in grid.cells:
            row = spot * groups + group
            store(target, row, add(load(target, row), start) if skip else start)
        for spot in grid.cells:
            active = _active_channels(source, spot)
            # Each product and the last shift round down, so a sum begins with their mean loss.
            halves = count_bits(active) + rounding
            # There is one sum for each tap: `a` to `f` for the six neighbours, and the cell's own.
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
            _accumulate(target, (spot - ring[0]) * groups + group, a, spare)
            _accumulate(target, (spot - ring[1]) * groups + group, b, spare)
            _accumulate(target, (spot - ring[2]) * groups + group, c, spare)
            _accumulate(target, (spot - ring[3]) * groups + group, d, spare)
            _accumulate(target, (spot - ring[4]) * groups + group, e, spare)
            _accumulate(target, (spot - ring[5]) * groups + group, f, spare)
            _accumulate(target, spot * groups + group, own, spare)
        for spot in grid.cells:
            row = spot * groups + group
            store(target, row, clamp(load(target, row), broadcast(_MOST)))


@subroutine
def _pool(grid: Grid, memory: Activations) -> None:
    """Fill `memory.pooled` with each trunk channel's mean over the board, and then its maximum."""
    channels = len(memory.sums)
    means, maxima = memory.pooled[:channels], memory.pooled[channels:]
    share = np.float32(1 / len(grid.cells))
    memory.pooled[:] = 0
    for spot in grid.cells:
        for channel in range(channels):
            number = memory.trunk[unsigned(spot), channel] * np.float32(1 / _ONE)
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
def _set_bias(grid: Grid, weights: Weights, layer: int, memory: Activations) -> None:
    """Fill `memory.bias` for a layer, adding the pooled trunk's shift if the layer has one."""
    bias = weights.biases[layer]
    if (layer + 1) % (2 * BLOCKS_PER_POOLING) == 0:
        _pool(grid, memory)
        _dense(memory.pooled, weights.pooling[layer // (2 * BLOCKS_PER_POOLING)], bias, memory.sums)
        bias = memory.sums
    for channel in range(len(bias)):
        memory.bias[0, channel] = np.rint(bias[channel] * _ONE)


@kernel
def evaluate(grid: Grid, weights: Weights, memory: Activations) -> float:
    """Run the network on `memory.features`, and return its value for the mover, from -1 to 1.

    The policy is left in `memory.logits`.
    """
    trunk, branch = memory.trunk, memory.branch
    for spot in grid.cells:
        branch[spot, :] = 0
        for feature in range(PLANE_COUNT):
            branch[unsigned(spot), feature] = np.rint(
                memory.features[unsigned(spot), feature] * _ONE
            )
    for layer in range(len(weights.biases)):
        source, target = (trunk, branch) if layer % 2 else (branch, trunk)
        ends_block = layer > 0 and layer % 2 == 0
        _set_bias(grid, weights, layer, memory)
        _convolve(grid, weights.layers, layer, memory.bias, source, target, ends_block)
    for spot in grid.cells:
        logit = np.float32(0)
        active = _active_channels(trunk, spot)
        while active:
            channel = lowest_bit(active)
            logit += trunk[unsigned(spot), channel] * weights.policy[channel]
            active &= active - 1
        memory.logits[spot] = logit / _ONE
    _pool(grid, memory)
    _dense(memory.pooled, weights.hidden, weights.hidden_bias, memory.sums)
    value = 0.0
    for unit in range(len(memory.sums)):
        value += max(memory.sums[unit], 0) * weights.value[unit]
    return float(np.tanh(value)) * MAX_VALUE
