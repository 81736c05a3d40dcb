"""The replay buffer: the latest samples of one size of board, and batches drawn from them."""

import math
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.hex.engine import playouts
from solvers.hex.engine.grid import BLACK, Grid, Stones
from solvers.hex.engine.playouts import PlayoutMemory
from solvers.hex.engine.weights import PLANE_COUNT, Floats
from solvers.kernels import kernel

Samples = NDArray[Any]  # of `sample_type`

# Batches are drawn from this share of all the samples so far: the latest. Early samples go stale
# soonest, so the window starts small and grows.
_WINDOW_SHARE = 0.25


def sample_type(grid: Grid) -> np.dtype[Any]:
    """Return the NumPy type of one sample: a position with Black to move, and its targets."""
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
    """The network's inputs and targets for one step of learning, with a row for each sample."""

    features: Floats
    value: Floats
    policy_weight: Floats
    policy: NDArray[np.float16]
    move_values: NDArray[np.float16]


class ReplayBuffer:
    """The latest samples of one size of board, in a ring that several threads may use."""

    def __init__(self, grid: Grid, capacity: int) -> None:
        self.grid = grid
        self.added = 0  # how many samples have ever been added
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
        """Refill the buffer from a checkpoint, which held this window after `added` samples."""
        self.added = added - len(window)
        self.add(window)

    def batch(self, count: int, rng: np.random.Generator) -> Batch:
        """Draw samples at random. Half are turned by 180 degrees, which changes nothing in Hex."""
        with self._lock:
            ages = rng.integers(self._width, size=count)
            samples = self._ring[(self.added - 1 - ages) % len(self._ring)]
        for name in ("stones", "policy", "move_values"):
            samples[name][::2] = samples[name][::2, ::-1]
        features = np.zeros((count, len(self.grid.blank), PLANE_COUNT), np.float32)
        stones = np.ascontiguousarray(samples["stones"])
        compute_all_features(self.grid, stones, playouts.new_playout_memory(self.grid), features)
        return Batch(features, *(samples[name].copy() for name in Batch._fields[1:]))

    @property
    def _width(self) -> int:
        """How many of the latest samples the window holds."""
        return min(self._held, len(self._ring) // 25 + math.ceil(_WINDOW_SHARE * self.added))


def example_batch(grid: Grid, count: int) -> Batch:
    """Return a batch with the shape of real ones, all of the empty board."""
    buffer = ReplayBuffer(grid, 1)
    sample = np.zeros(1, sample_type(grid))
    sample["stones"] = grid.blank
    buffer.add(sample)
    return buffer.batch(count, np.random.default_rng(0))


@kernel
def compute_all_features(
    grid: Grid, boards: Stones, memory: PlayoutMemory, features: Floats
) -> None:
    """Write the network's input for each board, with Black to move."""
    for index in range(len(boards)):
        playouts.compute_features(grid, boards[index], BLACK, memory, features[index])
