"""The replay buffer: the latest samples of one size of board, and batches drawn from them."""

import math
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine import playouts
from solvers.hex.engine.grid import BLACK, Grid, Stones
from solvers.hex.engine.playouts import Playouts
from solvers.hex.engine.weights import PLANE_COUNT, Floats
from solvers.kernels import kernel

Samples = NDArray[Any]  # of `sample_type`

_WINDOW_SHARE = 0.25  # of all samples so far. Early ones go stale soonest, so the window grows


def sample_type(grid: Grid) -> np.dtype[Any]:
    """Return the record of one position, with Black to move, and what to learn about it."""
    spots = len(grid.blank)
    return np.dtype(
        [
            ("value", np.float32),
            ("policy_weight", np.float32),
            ("policy", np.float16, spots),
            ("move_values", np.float16, spots),
            ("stones", np.int8, spots),
        ],
        align=True,
    )


class Batch(NamedTuple):
    features: Floats
    value: Floats
    policy_weight: Floats
    policy: NDArray[np.float16]
    move_values: NDArray[np.float16]


class ReplayBuffer:
    """A ring of fixed capacity, which several threads may use."""

    def __init__(self, grid: Grid, capacity: int) -> None:
        self.grid, self.added = grid, 0
        self._ring = np.zeros(capacity, sample_type(grid))
        self._held = 0
        self._lock = threading.Lock()

    def add(self, samples: Samples) -> None:
        with self._lock:
            self._ring[(self.added + np.arange(len(samples))) % len(self._ring)] = samples
            self.added += len(samples)
            self._held = min(self._held + len(samples), len(self._ring))

    def window(self) -> Samples:
        """Return the samples that batches are drawn from, the oldest first."""
        with self._lock:
            return self._ring[np.arange(self.added - self._width, self.added) % len(self._ring)]

    def restore(self, window: Samples, added: int) -> None:
        """Go on from a checkpoint, which held this window after so many samples."""
        self.added = added - len(window)
        self.add(window)

    def batch(self, count: int, chance: np.random.Generator) -> Batch:
        """Draw samples at random. Half are turned by 180 degrees, which changes nothing in Hex."""
        with self._lock:
            ages = chance.integers(self._width, size=count)
            samples = self._ring[(self.added - 1 - ages) % len(self._ring)]
        for name in ("stones", "policy", "move_values"):
            samples[name][::2] = samples[name][::2, ::-1]
        features = np.zeros((count, len(self.grid.blank), PLANE_COUNT), np.float32)
        stones = np.ascontiguousarray(samples["stones"])
        describe_all(self.grid, stones, playouts.new_playouts(self.grid), features)
        return Batch(features, *(samples[name].copy() for name in Batch._fields[1:]))

    @property
    def _width(self) -> int:
        return min(self._held, len(self._ring) // 25 + math.ceil(_WINDOW_SHARE * self.added))


def example_batch(grid: Grid, count: int) -> Batch:
    """Return a batch with the shape of real ones, all of the empty board."""
    buffer, sample = ReplayBuffer(grid, 1), np.zeros(1, sample_type(grid))
    sample["stones"] = grid.blank
    buffer.add(sample)
    return buffer.batch(count, np.random.default_rng(0))


@kernel
def describe_all(grid: Grid, boards: Stones, work: Playouts, features: Floats) -> None:
    for index in range(len(boards)):
        playouts.describe(grid, boards[index], BLACK, work, features[index])
