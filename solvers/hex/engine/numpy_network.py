"""The playouts and the network in plain Python and NumPy, for use while the kernels are compiled.

Apart from rounding, they give the answers of `playouts.py` and `network.py`, which explain the
method. The 256 playouts of a cell are the bits of one integer.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine.weights import (
    BLOCKS_PER_POOLING,
    MAX_ACTIVATION,
    MAX_VALUE,
    PLANE_COUNT,
    TAP_STEPS,
    Floats,
    Plane,
    stored_weights,
)
from solvers.hex.rules import Stone

Board = NDArray[np.int8]  # by row and column, in the mover's view, where the mover is Black

_PLAYOUTS = 256
_ALL = (1 << _PLAYOUTS) - 1  # a bit for every playout
# The flood fills from the four edges lie side by side in one integer, at these shifts.
_TOP, _BOTTOM, _LEFT, _RIGHT = _SHIFTS = range(0, 4 * _PLAYOUTS, _PLAYOUTS)
_EMPTY, _MINE, _THEIRS = map(int, Stone)


def evaluate(board: Board) -> tuple[Floats, float]:
    """Return the policy's logits by row and column, and the value for Black, from -1 to 1."""
    weights = stored_weights()
    layers, biases = weights["layers"], weights["biases"]
    channels = biases.shape[1]
    trunk = np.pad(compute_features(board), ((0, 0), (0, 0), (0, channels - PLANE_COUNT)))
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
    """Apply the clipped ReLU."""
    return np.clip(sums, 0, MAX_ACTIVATION)


def _pooled(trunk: Floats) -> Floats:
    """Return each channel's mean over the board, followed by each channel's maximum."""
    return np.concatenate([trunk.mean((0, 1)), trunk.max((0, 1))])


def _convolved(source: Floats, layer: Floats) -> Floats:
    """Return a layer's weighted sums over each cell and its six neighbours, without the bias.

    It makes one small product for each row and tap, as a large one would wake BLAS's threads.
    """
    size, _, channels = source.shape
    padded = np.zeros((size + 2, size + 2, channels), np.float32)
    padded[1:-1, 1:-1] = source
    sums = np.zeros_like(source)
    for (y, x), tap in zip(TAP_STEPS, layer, strict=True):
        sums += padded[1 + y : 1 + y + size, 1 + x : 1 + x + size] @ tap
    return sums


def compute_features(board: Board) -> Floats:
    """Return the network's input, by row, column and `Plane`."""
    stride = len(board) + 2
    bordered = np.full((stride, stride), _THEIRS)
    bordered[[0, -1]] = _MINE
    bordered[1:-1, 1:-1] = board
    stones = bordered.ravel().tolist()
    spots = np.arange(stride**2).reshape(stride, stride)[1:-1, 1:-1].ravel().tolist()
    ring = [y * stride + x for y, x in TAP_STEPS[:6]]
    mine, bridges = _deal(stones, spots, ring)
    reached = _flood(mine, spots, stride)

    near = [_around(reached, spot, stride) for spot in spots]
    top, bottom, left, right = (
        np.array([floods >> shift & _ALL for floods in near], object) for shift in _SHIFTS
    )
    cells = board.ravel()
    pivotal = np.where(cells == _EMPTY, _shares(top & bottom & left & right), 0)
    won = 0
    for spot in spots[: len(board)]:  # the top row
        won |= reached[spot] >> _BOTTOM & _ALL
    wins = won.bit_count()
    planes: dict[Plane, Any] = {
        Plane.ONES: 1,
        Plane.MY_STONE: cells == _MINE,
        Plane.THEIR_STONE: cells == _THEIRS,
        Plane.EMPTY: cells == _EMPTY,
        Plane.JOINS_TOP: _shares(top),
        Plane.JOINS_BOTTOM: _shares(bottom),
        Plane.JOINS_LEFT: _shares(left),
        Plane.JOINS_RIGHT: _shares(right),
        Plane.JOINS_MY_EDGES: _shares(top & bottom),
        Plane.JOINS_THEIR_EDGES: _shares(left & right),
        Plane.PIVOTAL_RELATIVE: pivotal / max(pivotal.max(), 1 / _PLAYOUTS),
        Plane.PIVOTAL_SQRT: np.sqrt(pivotal),
        Plane.MY_BRIDGE: [spot in bridges[_MINE] for spot in spots],
        Plane.THEIR_BRIDGE: [spot in bridges[_THEIRS] for spot in spots],
        Plane.WIN_LOG_ODDS: np.log((wins + 1) / (_PLAYOUTS - wins + 1)) / 2,
        Plane.EMPTY_SHARE: np.mean(cells == _EMPTY),
    }
    features = np.empty((board.size, PLANE_COUNT), np.float32)
    for plane in Plane:
        features[:, plane] = planes[plane]
    return features.reshape(*board.shape, PLANE_COUNT)


def _shares(masks: Iterable[int]) -> Floats:
    """Return, for each mask with a bit for each playout, the share of its bits that are set."""
    return np.array([mask.bit_count() / _PLAYOUTS for mask in masks], np.float32)


def _deal(
    stones: list[int], spots: list[int], ring: list[int]
) -> tuple[list[int], dict[int, set[int]]]:
    """Fill the board at random in every playout, giving each side one cell of each bridge.

    Return the playouts in which the mover owns each spot, and the spots of each side's bridges.
    """
    coins = _coins(len(stones))
    owned_in = {_MINE: _ALL, _THEIRS: 0}
    mine = [owned_in.get(stone, coin) for coin, stone in zip(coins, stones, strict=True)]
    bridges: dict[int, set[int]] = {_MINE: set(), _THEIRS: set()}
    for spot in spots:
        if stones[spot] != _EMPTY:
            continue
        for turn in range(1, 4):
            other = spot + ring[turn]
            owner = stones[spot + ring[turn - 1]]
            if owner and stones[other] == _EMPTY and stones[spot + ring[turn + 1]] == owner:
                if all(carriers.isdisjoint((spot, other)) for carriers in bridges.values()):
                    mine[other] = coins[spot] ^ _ALL
                bridges[owner] |= {spot, other}
    return mine, bridges


@cache
def _coins(spots: int) -> list[int]:
    """Return 256 random bits for each spot: the same bits that the kernel uses."""
    words = np.random.PCG64(0).random_raw((spots, _PLAYOUTS // 64))
    return [int.from_bytes(row.tobytes(), "little") for row in words]


def _flood(mine: list[int], spots: list[int], stride: int) -> list[int]:
    """Return, for each spot, the playouts in which it is joined to each of the four edges."""
    # Multiplying by these copies a mask into my two floods, or into the opponent's two.
    upright = 1 << _TOP | 1 << _BOTTOM
    across = 1 << _LEFT | 1 << _RIGHT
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
    """Return the playouts in which each flood has reached any neighbour of a spot."""
    above = reached[spot - stride] | reached[spot - stride + 1]
    below = reached[spot + stride] | reached[spot + stride - 1]
    return above | below | reached[spot - 1] | reached[spot + 1]
