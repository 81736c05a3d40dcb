"""The playouts and the network in plain Python and NumPy, for while the kernels are compiled.

But for rounding, they give the answers of `playouts.py` and `network.py`, which explain the method.
The 256 playouts of a cell are the bits of one integer.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine.weights import (
    BLOCKS_PER_POOLING,
    MAX_ACTIVATION,
    MAX_VALUE,
    TAP_STEPS,
    Floats,
    stored_weights,
)
from solvers.hex.rules import Stone

Board = NDArray[np.int8]  # by row and column, turned so that the mover is Black

_PLAYOUTS = 256
_ALL = (1 << _PLAYOUTS) - 1
_TOP, _BOTTOM, _LEFT, _RIGHT = _SHIFTS = range(0, 4 * _PLAYOUTS, _PLAYOUTS)  # of the four floods
_EMPTY, _MINE, _THEIRS = map(int, Stone)


def evaluate(board: Board) -> tuple[Floats, float]:
    """Return each cell's logit, row by row, and the mover's prospects from -1 to 1."""
    weights, features = stored_weights(), _describe(board)
    layers, biases = weights["layers"], weights["biases"]
    trunk = np.pad(features, ((0, 0), (0, 0), (0, biases.shape[1] - features.shape[-1])))
    trunk = _activated(_convolved(trunk, layers[0]) + biases[0])
    for block, layer in enumerate(range(1, len(layers), 2)):
        bias = biases[layer]
        if (block + 1) % BLOCKS_PER_POOLING == 0:
            bias = bias + _pooled(trunk) @ weights["pooling"][block // BLOCKS_PER_POOLING]
        branch = _activated(_convolved(trunk, layers[layer]) + bias)
        trunk = _activated(_convolved(branch, layers[layer + 1]) + biases[layer + 1] + trunk)
    hidden = np.maximum(_pooled(trunk) @ weights["hidden"] + weights["hidden_bias"], 0)
    value = float(np.tanh(hidden @ weights["value"])) * MAX_VALUE
    return trunk @ weights["policy"], value


def _activated(sums: Floats) -> Floats:
    return np.clip(sums, 0, MAX_ACTIVATION)


def _pooled(trunk: Floats) -> Floats:
    return np.concatenate([trunk.mean((0, 1)), trunk.max((0, 1))])


def _convolved(source: Floats, layer: Floats) -> Floats:
    """Make one small product for each row and tap, as a large one would wake BLAS's threads."""
    size, _, channels = source.shape
    padded = np.zeros((size + 2, size + 2, channels), np.float32)
    padded[1:-1, 1:-1] = source
    sums = np.zeros_like(source)
    for (y, x), tap in zip(TAP_STEPS, layer, strict=True):
        sums += padded[1 + y : 1 + y + size, 1 + x : 1 + x + size] @ tap
    return sums


def _describe(board: Board) -> Floats:
    stride = len(board) + 2
    bordered = np.full((stride, stride), _THEIRS)
    bordered[[0, -1]], bordered[1:-1, 1:-1] = _MINE, board
    spots = np.arange(stride**2).reshape(stride, stride)[1:-1, 1:-1].ravel().tolist()
    stones, ring = bordered.ravel().tolist(), [y * stride + x for y, x in TAP_STEPS[:6]]
    mine, bridges = _deal(stones, spots, ring)
    reached = _flood(mine, spots, stride)
    counts = []
    for spot in spots:
        near = _around(reached, spot, stride)
        top, bottom, left, right = (near >> shift & _ALL for shift in _SHIFTS)
        pivotal = top & bottom & left & right if stones[spot] == _EMPTY else 0
        joined = top, bottom, left, right, top & bottom, left & right, pivotal
        counts.append([playouts.bit_count() for playouts in joined])
    won = 0
    for spot in spots[: len(board)]:
        won |= reached[spot] >> _BOTTOM & _ALL
    odds = np.log((won.bit_count() + 1) / (_PLAYOUTS - won.bit_count() + 1)) / 2
    *shares, pivots = np.array(counts).T / _PLAYOUTS
    cells = board.ravel()
    columns = (
        *(1, cells == _MINE, cells == _THEIRS, cells == _EMPTY),
        *shares,
        *(pivots / max(pivots.max(), 1 / _PLAYOUTS), np.sqrt(pivots)),
        *([spot in bridges[owner] for spot in spots] for owner in (_MINE, _THEIRS)),
        *(odds, np.mean(cells == _EMPTY)),
    )
    features = np.empty((board.size, len(columns)), np.float32)
    for index, column in enumerate(columns):
        features[:, index] = column
    return features.reshape(*board.shape, -1)


def _deal(
    stones: list[int], spots: list[int], ring: list[int]
) -> tuple[list[int], dict[int, set[int]]]:
    """The playouts in which the mover has each spot, and each side's carriers of bridges."""
    coins = _coins(len(stones))
    mine = [(coin, _ALL, 0)[stone] for coin, stone in zip(coins, stones, strict=True)]
    bridges: dict[int, set[int]] = {_MINE: set(), _THEIRS: set()}
    for spot in spots:
        for turn in range(1, 4 if stones[spot] == _EMPTY else 0):
            other, owner = spot + ring[turn], stones[spot + ring[turn - 1]]
            if owner and stones[other] == _EMPTY and stones[spot + ring[turn + 1]] == owner:
                if all(carriers.isdisjoint((spot, other)) for carriers in bridges.values()):
                    mine[other] = coins[spot] ^ _ALL
                bridges[owner] |= {spot, other}
    return mine, bridges


@cache
def _coins(spots: int) -> list[int]:
    words = np.random.PCG64(0).random_raw((spots, _PLAYOUTS // 64))
    return [int.from_bytes(row.tobytes(), "little") for row in words]


def _flood(mine: list[int], spots: list[int], stride: int) -> list[int]:
    """For each spot, the playouts in which it is joined to each edge."""
    upright, across = 1 << _TOP | 1 << _BOTTOM, 1 << _LEFT | 1 << _RIGHT
    owned = [playouts * upright | (playouts ^ _ALL) * across for playouts in mine]
    reached = [0] * len(mine)
    for line in range(stride):
        reached[line] |= _ALL << _TOP
        reached[-1 - line] |= _ALL << _BOTTOM
        reached[line * stride] |= _ALL << _LEFT
        reached[-1 - line * stride] |= _ALL << _RIGHT
    while True:
        before = reached.copy()
        for spot in spots:
            reached[spot] = _around(reached, spot, stride) & owned[spot]
        if reached == before:
            return reached
        spots = spots[::-1]


def _around(reached: list[int], spot: int, stride: int) -> int:
    above = reached[spot - stride] | reached[spot - stride + 1]
    below = reached[spot + stride] | reached[spot + stride - 1]
    return above | below | reached[spot - 1] | reached[spot + 1]
