"""256 random playouts at once, one in each bit, and what they say about every cell.

A playout fills all the empty cells at random, except that the two cells of a bridge go one to each
side, as they would if its owner answered every intrusion. The board is first turned so that the
player to move, "I", joins top to bottom.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine.grid import BLACK, EMPTY, WHITE, Grid, Numbers, Stones, aligned
from solvers.hex.engine.intrinsics import WORDS, and_, any_bit, count_bits, load, or_, store, xor
from solvers.hex.engine.weights import Plane
from solvers.kernels import inlined, kernel, subroutine

PLAYOUTS = 256
_WORDS = PLAYOUTS // 64
# A row of `owned` and `reached` holds four floods side by side, one from each edge.
_TOP, _BOTTOM, _LEFT, _RIGHT = range(0, WORDS, _WORDS)


class Playouts(NamedTuple):
    turned: Stones
    coins: Numbers  # fixed, so that a position always looks the same
    owned: Numbers
    reached: Numbers


def new_playouts(grid: Grid) -> Playouts:
    spots = len(grid.blank)
    coins = np.random.PCG64(0).random_raw((spots, _WORDS)).view(np.int64)
    reached = aligned(spots, WORDS, np.int64)
    sides = reached.reshape(grid.stride, grid.stride, WORDS)
    sides[0, :, _TOP:_BOTTOM] = sides[-1, :, _BOTTOM:_LEFT] = -1
    sides[:, 0, _LEFT:_RIGHT] = sides[:, -1, _RIGHT:] = -1
    return Playouts(grid.blank.copy(), coins, aligned(spots, WORDS, np.int64), reached)


@inlined
def _deal(work: Playouts, spot: int, word: int, mine: int) -> None:
    work.owned[spot, _TOP + word] = work.owned[spot, _BOTTOM + word] = mine
    work.owned[spot, _LEFT + word] = work.owned[spot, _RIGHT + word] = ~mine


@inlined
def _around(reached: Numbers, spot: int, stride: int) -> object:
    above = or_(load(reached, spot - stride), load(reached, spot - stride + 1))
    below = or_(load(reached, spot + stride), load(reached, spot + stride - 1))
    return or_(or_(above, below), or_(load(reached, spot - 1), load(reached, spot + 1)))


@kernel
def describe(
    grid: Grid, stones: Stones, colour: int, work: Playouts, features: NDArray[np.float32]
) -> None:
    """Fill a row of `features` for each spot of the turned board."""
    turned, cells = work.turned, grid.cells
    vacant = 0
    for spot in cells:
        stone = stones[spot] if colour == BLACK else (3 - stones[grid.mirror[spot]]) % 3
        turned[spot] = stone
        vacant = vacant + (stone == EMPTY)
        features[spot, Plane.ONES], features[spot, Plane.EMPTY] = 1, stone == EMPTY
        features[spot, Plane.MY_STONE], features[spot, Plane.THEIR_STONE] = (
            stone == BLACK,
            stone == WHITE,
        )
        features[spot, Plane.MY_BRIDGE] = features[spot, Plane.THEIR_BRIDGE] = 0
        store(work.reached, spot, load(work.owned, 0))  # a border's row, which stays empty
        for word in range(_WORDS):
            _deal(work, spot, word, work.coins[spot, word] if stone == EMPTY else stone - WHITE)
    _save_bridges(grid, work, features)
    _flood(grid, work)
    _tally(grid, work, features, vacant)


@subroutine
def _save_bridges(grid: Grid, work: Playouts, features: NDArray[np.float32]) -> None:
    turned = work.turned
    for spot in grid.cells:
        for turn in range(1, 4 if turned[spot] == EMPTY else 0):
            other, owner = spot + grid.ring[turn], turned[spot + grid.ring[turn - 1]]
            far_end = spot + grid.ring[turn + 1]
            if owner != EMPTY and turned[other] == EMPTY and turned[far_end] == owner:
                taken = features[spot, Plane.MY_BRIDGE] + features[spot, Plane.THEIR_BRIDGE]
                taken += features[other, Plane.MY_BRIDGE] + features[other, Plane.THEIR_BRIDGE]
                bridge = Plane.MY_BRIDGE if owner == BLACK else Plane.THEIR_BRIDGE
                features[spot, bridge] = features[other, bridge] = 1
                for word in range(0 if taken else _WORDS):
                    _deal(work, other, word, ~work.coins[spot, word])


@subroutine
def _flood(grid: Grid, work: Playouts) -> None:
    """Spread from each edge through its owner's cells, down and up until nothing grows."""
    reached = work.reached
    last, backward = grid.size**2 - 1, False
    while True:
        grown = load(work.owned, 0)
        for index in range(last + 1):
            spot = grid.cells[last - index if backward else index]
            now = and_(_around(reached, spot, grid.stride), load(work.owned, spot))
            grown = or_(grown, xor(now, load(reached, spot)))
            store(reached, spot, now)
        if not any_bit(grown):
            return
        backward = not backward


@subroutine
def _tally(grid: Grid, work: Playouts, features: NDArray[np.float32], vacant: int) -> None:
    cells, near = grid.cells, work.owned
    most, wins = 1, 0
    for word in range(_WORDS):
        joined = 0
        for spot in cells[: grid.size]:
            joined |= work.reached[spot, _BOTTOM + word]
        wins += count_bits(joined)
    for spot in cells:
        store(near, spot, _around(work.reached, spot, grid.stride))
        top = bottom = left = right = mine = theirs = pivotal = 0
        for word in range(_WORDS):
            t, b = near[spot, _TOP + word], near[spot, _BOTTOM + word]
            w, e = near[spot, _LEFT + word], near[spot, _RIGHT + word]
            top, bottom = top + count_bits(t), bottom + count_bits(b)
            left, right = left + count_bits(w), right + count_bits(e)
            mine, theirs = mine + count_bits(t & b), theirs + count_bits(w & e)
            pivotal += count_bits(t & b & w & e) * (work.turned[spot] == EMPTY)
        row = features[spot]
        most = max(most, pivotal)
        row[Plane.JOINS_TOP], row[Plane.JOINS_BOTTOM] = top / PLAYOUTS, bottom / PLAYOUTS
        row[Plane.JOINS_LEFT], row[Plane.JOINS_RIGHT] = left / PLAYOUTS, right / PLAYOUTS
        row[Plane.JOINS_MY_EDGES], row[Plane.JOINS_THEIR_EDGES] = mine / PLAYOUTS, theirs / PLAYOUTS
        row[Plane.PIVOTAL_RELATIVE], row[Plane.PIVOTAL_SQRT] = (
            pivotal,
            np.sqrt(np.float32(pivotal / PLAYOUTS)),
        )
    odds = np.log((wins + 1) / (PLAYOUTS - wins + 1)) / 2
    for spot in cells:
        features[spot, Plane.PIVOTAL_RELATIVE] /= most
        features[spot, Plane.WIN_LOG_ODDS], features[spot, Plane.EMPTY_SHARE] = (
            odds,
            vacant / len(cells),
        )
