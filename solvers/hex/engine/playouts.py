"""256 random playouts at once, one in each bit, which give the network its input planes.

A playout fills all the empty cells at random, except that the two cells of a bridge go one to each
side, as they would if its owner answered every intrusion. All of it happens on the mover's view of
the board: for White the board is mirrored and the colours are swapped, so that the player to move,
"I", is always Black and joins top to bottom.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine.grid import BLACK, EMPTY, WHITE, Grid, Numbers, Stones, aligned
from solvers.hex.engine.intrinsics import WORDS, and_, any_bit, count_bits, load, or_, store, xor
from solvers.hex.engine.weights import Plane
from solvers.kernels import inlined, kernel, subroutine

PLAYOUTS = 256
_WORDS = PLAYOUTS // 64  # the words that hold a bit for each playout
# A row of `owned` and `reached` holds four flood fills side by side, one from each edge.
_TOP, _BOTTOM, _LEFT, _RIGHT = range(0, WORDS, _WORDS)


class PlayoutMemory(NamedTuple):
    """One thread's memory for the playouts. Each array has a row for each spot."""

    board: Stones  # the mover's view of the board
    coins: Numbers  # the random bits. They are fixed, so a position always gives the same planes
    owned: Numbers  # the playouts in which each flood may enter the spot
    reached: Numbers  # the playouts in which each flood has reached the spot


def new_playout_memory(grid: Grid) -> PlayoutMemory:
    """Return memory for the playouts, in which each flood starts from its edge of the border."""
    spots = len(grid.blank)
    coins = np.random.PCG64(0).random_raw((spots, _WORDS)).view(np.int64)
    reached = aligned(spots, WORDS, np.int64)
    sides = reached.reshape(grid.stride, grid.stride, WORDS)
    sides[0, :, _TOP:_BOTTOM] = sides[-1, :, _BOTTOM:_LEFT] = -1
    sides[:, 0, _LEFT:_RIGHT] = sides[:, -1, _RIGHT:] = -1
    return PlayoutMemory(grid.blank.copy(), coins, aligned(spots, WORDS, np.int64), reached)


@inlined
def _deal(memory: PlayoutMemory, spot: int, word: int, mine: int) -> None:
    """Give a spot to the mover in the playouts whose bits are set in `mine`, for one word.

    The opponent gets the spot in that word's other playouts.
    """
    memory.owned[spot, _TOP + word] = memory.owned[spot, _BOTTOM + word] = mine
    memory.owned[spot, _LEFT + word] = memory.owned[spot, _RIGHT + word] = ~mine


@inlined
def _around(reached: Numbers, spot: int, stride: int) -> object:
    """Return a vector of the playouts in which each flood has reached any neighbour of a spot."""
    above = or_(load(reached, spot - stride), load(reached, spot - stride + 1))
    below = or_(load(reached, spot + stride), load(reached, spot + stride - 1))
    return or_(or_(above, below), or_(load(reached, spot - 1), load(reached, spot + 1)))


@kernel
def compute_features(
    grid: Grid, stones: Stones, colour: int, memory: PlayoutMemory, features: NDArray[np.float32]
) -> None:
    """Run the playouts with `colour` to move, and write the network's input to `features`.

    `features` is indexed by spot of the mover's view of the board, and then by `Plane`.
    """
    vacant = 0
    for spot in grid.cells:
        stone = stones[spot] if colour == BLACK else (3 - stones[grid.mirror[spot]]) % 3
        memory.board[spot] = stone
        vacant += stone == EMPTY
        features[spot, Plane.ONES] = 1
        features[spot, Plane.MY_STONE] = stone == BLACK
        features[spot, Plane.THEIR_STONE] = stone == WHITE
        features[spot, Plane.EMPTY] = stone == EMPTY
        features[spot, Plane.MY_BRIDGE] = features[spot, Plane.THEIR_BRIDGE] = 0
        store(memory.reached, spot, load(memory.owned, 0))  # row 0 is in the border, so it is all 0
        stone_bits = -1 if stone == BLACK else 0  # a stone is mine in every playout, or in none
        for word in range(_WORDS):
            _deal(memory, spot, word, memory.coins[spot, word] if stone == EMPTY else stone_bits)
    _save_bridges(grid, memory, features)
    _flood(grid, memory)
    _write_playout_planes(grid, memory, features, vacant)


@subroutine
def _save_bridges(grid: Grid, memory: PlayoutMemory, features: NDArray[np.float32]) -> None:
    """Mark each bridge's two empty cells in `features`, and give one to each side in every playout.

    If a cell already belongs to another bridge, the pair is marked but keeps its random owners.
    """
    board = memory.board
    for spot in grid.cells:
        if board[spot] != EMPTY:
            continue
        for turn in range(1, 4):  # half of the neighbours, so that each pair is met once
            other = spot + grid.ring[turn]
            owner = board[spot + grid.ring[turn - 1]]
            far_end = spot + grid.ring[turn + 1]
            if owner != EMPTY and board[other] == EMPTY and board[far_end] == owner:
                taken = features[spot, Plane.MY_BRIDGE] + features[spot, Plane.THEIR_BRIDGE]
                taken += features[other, Plane.MY_BRIDGE] + features[other, Plane.THEIR_BRIDGE]
                bridge = Plane.MY_BRIDGE if owner == BLACK else Plane.THEIR_BRIDGE
                features[spot, bridge] = features[other, bridge] = 1
                if not taken:
                    for word in range(_WORDS):
                        _deal(memory, other, word, ~memory.coins[spot, word])


@subroutine
def _flood(grid: Grid, memory: PlayoutMemory) -> None:
    """Flood-fill from each edge through its owner's cells, sweeping down and up until done."""
    reached = memory.reached
    last = grid.size**2 - 1
    backward = False
    while True:
        grown = load(memory.owned, 0)
        for index in range(last + 1):
            spot = grid.cells[last - index if backward else index]
            now = and_(_around(reached, spot, grid.stride), load(memory.owned, spot))
            grown = or_(grown, xor(now, load(reached, spot)))
            store(reached, spot, now)
        if not any_bit(grown):
            return
        backward = not backward


@subroutine
def _write_playout_planes(
    grid: Grid, memory: PlayoutMemory, features: NDArray[np.float32], vacant: int
) -> None:
    """Count what the floods have reached, and write the planes that depend on those counts."""
    cells = grid.cells
    near = memory.owned  # its memory is free now that the floods are over
    wins = 0
    for word in range(_WORDS):
        joined = 0
        for spot in cells[: grid.size]:  # the top row
            joined |= memory.reached[spot, _BOTTOM + word]
        wins += count_bits(joined)
    most_pivotal = 1
    for spot in cells:
        store(near, spot, _around(memory.reached, spot, grid.stride))
        top = bottom = left = right = mine = theirs = pivotal = 0
        for word in range(_WORDS):
            north, south = near[spot, _TOP + word], near[spot, _BOTTOM + word]
            west, east = near[spot, _LEFT + word], near[spot, _RIGHT + word]
            top += count_bits(north)
            bottom += count_bits(south)
            left += count_bits(west)
            right += count_bits(east)
            mine += count_bits(north & south)
            theirs += count_bits(west & east)
            pivotal += count_bits(north & south & west & east)
        if memory.board[spot] != EMPTY:
            pivotal = 0
        most_pivotal = max(most_pivotal, pivotal)
        features[spot, Plane.JOINS_TOP] = top / PLAYOUTS
        features[spot, Plane.JOINS_BOTTOM] = bottom / PLAYOUTS
        features[spot, Plane.JOINS_LEFT] = left / PLAYOUTS
        features[spot, Plane.JOINS_RIGHT] = right / PLAYOUTS
        features[spot, Plane.JOINS_MY_EDGES] = mine / PLAYOUTS
        features[spot, Plane.JOINS_THEIR_EDGES] = theirs / PLAYOUTS
        features[spot, Plane.PIVOTAL_RELATIVE] = pivotal
        features[spot, Plane.PIVOTAL_SQRT] = np.sqrt(np.float32(pivotal / PLAYOUTS))
    log_odds = np.log((wins + 1) / (PLAYOUTS - wins + 1)) / 2
    for spot in cells:
        features[spot, Plane.PIVOTAL_RELATIVE] /= most_pivotal
        features[spot, Plane.WIN_LOG_ODDS] = log_odds
        features[spot, Plane.EMPTY_SHARE] = vacant / len(cells)
