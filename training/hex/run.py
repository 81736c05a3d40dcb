"""One training run: its games, its replay buffers and its learner, and how threads share them."""

import copy
import io
import json
import math
import queue
import threading
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from solvers.files import write_atomically
from solvers.hex.engine.grid import grid_of
from solvers.hex.engine.weights import Floats, write_weights
from training.hex import model
from training.hex.learner import Learner
from training.hex.replay import ReplayBuffer, example_batch
from training.hex.self_play import SelfPlay

# Each size's share of the positions, in 100.
SIZES = {11: 26, 13: 23, 12: 10, 10: 8, 14: 8, 9: 6.5, 19: 4.5, 8: 3, 15: 3, 17: 2, 7: 1.6}
SIZES |= {16: 1.5, 18: 1.3, 6: 0.8, 5: 0.5, 4: 0.3}
_MAX_CELLS = 64_000  # the most cells in one batch of games
_MIN_FILL = 0.02  # the share of a buffer that must be full before any learning from it
_WARM_UP_STEPS = 300
_LAST_RATE = 0.02  # the final learning rate, as a share of the first


@dataclass(frozen=True)
class RunSettings:
    """The options of one training run."""

    seconds: float  # the length of the whole run, over all its restarts
    games: int  # how many games are played at a time
    batch_cells: int  # the most cells in a batch, which so has fewer samples on a larger board
    buffer: int  # the most samples that are kept, over all sizes
    reuse: float  # how often a sample is learned from, on average
    rate: float  # the learning rate at the start
    seed: int
    sizes: Mapping[int, float]  # each size's share of the positions


@dataclass
class RunTotals:
    """How much a run has done so far. The counters are by size of board."""

    seconds: float = 0.0
    processor_seconds: float = 0.0
    steps: int = 0
    games: Counter[int] = field(default_factory=Counter)  # those of more than one search
    samples: Counter[int] = field(default_factory=Counter)
    learned: Counter[int] = field(default_factory=Counter)  # the samples drawn for batches


class Run:
    """One training run, on which any number of threads call `work`."""

    def __init__(self, weights: Mapping[str, Floats], settings: RunSettings) -> None:
        self._settings = settings
        self._learner = Learner(weights)
        self._totals = RunTotals()
        self._losses: list[list[float]] = []
        self._buffers: dict[int, ReplayBuffer] = {}
        self._players: queue.SimpleQueue[SelfPlay] = queue.SimpleQueue()
        self._lock = threading.Lock()  # held while the totals change
        self._clocks = time.monotonic(), time.process_time()
        total = sum(settings.sizes.values())
        self._shares = {size: share / total for size, share in settings.sizes.items()}
        for size, share in self._shares.items():
            self._buffers[size] = ReplayBuffer(grid_of(size), math.ceil(share * settings.buffer))

    def prepare(self) -> None:
        """Set up the games and the GPU. Call it after any `restore`, and before `work`."""
        self._rng = np.random.default_rng([self._settings.seed, self._totals.steps])
        for size, share in self._shares.items():
            grid = grid_of(size)
            games = share * self._settings.games
            batches = math.ceil(games * size**2 / _MAX_CELLS)
            for rng in self._rng.spawn(batches):
                evaluator = self._learner.evaluator(grid, math.ceil(games / batches))
                self._players.put(SelfPlay(grid, evaluator, rng))
            self._learner.prepare(example_batch(grid, self._batch_size(size)))
        self._clocks = time.monotonic(), time.process_time()

    @property
    def seconds_left(self) -> float:
        spent = self._totals.seconds + time.monotonic() - self._clocks[0]
        return self._settings.seconds - spent

    def work(self, stop: threading.Event) -> None:
        """Learn when a step is due and otherwise play, until the time is up or `stop` is set."""
        with self._lock:
            (rng,) = self._rng.spawn(1)
        while self.seconds_left > 0 and not stop.is_set():
            if size := self._claim_step():
                batch = self._buffers[size].batch(self._batch_size(size), rng)
                self._losses.append(self._learner.learn(batch, self._rate()))
            else:
                self._play()

    def report(self) -> dict[str, Any]:
        """Return the totals so far, and the mean losses since the last report."""
        totals = self._latest_totals()
        losses, self._losses = self._losses, []
        means = np.mean(losses, axis=0).round(4).tolist() if losses else []
        return {
            "minutes": round(totals.seconds / 60, 1),
            "processor_hours": round(totals.processor_seconds / 3600, 2),
            "steps": totals.steps,
            "games": totals.games.total(),
            "samples": totals.samples.total(),
            **dict(zip(model.LOSS_NAMES, means, strict=False)),
        }

    def save_network(self, path: Path) -> None:
        """Write the averaged weights in the form that the engine reads."""
        with self._learner.lock:
            weights = model.weights_of(self._learner.average)
        write_weights(path, weights)

    def save(self, path: Path) -> None:
        """Write a checkpoint. It holds everything but the games that are under way."""
        with self._learner.lock:
            arrays = {
                name: each.cpu().numpy().copy() for name, each in self._learner.state().items()
            }
        arrays["progress"] = json.dumps(vars(self._latest_totals()))
        arrays |= {f"window.{size}": buffer.window() for size, buffer in self._buffers.items()}
        file = io.BytesIO()
        np.savez(file, **arrays)
        write_atomically(path, file.getvalue())

    def restore(self, path: Path) -> None:
        """Load a checkpoint that `save` wrote."""
        with np.load(path, allow_pickle=False) as arrays:
            self._learner.restore(arrays)
            for name, value in json.loads(arrays["progress"].item()).items():
                if isinstance(value, dict):
                    value = Counter({int(size): count for size, count in value.items()})
                setattr(self._totals, name, value)
            for size, buffer in self._buffers.items():
                if f"window.{size}" in arrays:
                    buffer.restore(arrays[f"window.{size}"], self._totals.samples[size])

    def _latest_totals(self) -> RunTotals:
        """Bring the clocks up to date, and return a copy of the totals."""
        with self._lock:
            clocks = time.monotonic(), time.process_time()
            self._totals.seconds += clocks[0] - self._clocks[0]
            self._totals.processor_seconds += clocks[1] - self._clocks[1]
            self._clocks = clocks
            return copy.deepcopy(self._totals)

    def _play(self) -> None:
        """Make one move in a batch of games, and store the samples of those that end."""
        player = self._players.get()
        try:
            games = player.move()
        finally:
            self._players.put(player)
        if games:
            size = player.grid.size
            samples = np.concatenate(games)
            self._buffers[size].add(samples)
            with self._lock:
                self._totals.games[size] += sum(len(game) > 1 for game in games)
                self._totals.samples[size] += len(samples)

    def _claim_step(self) -> int | None:
        """Count a step of learning for the size that is most overdue, and return that size.

        It returns None if no size is due a step.
        """
        totals = self._totals

        def steps_due(size: int) -> float:
            if totals.samples[size] < self._shares[size] * self._settings.buffer * _MIN_FILL:
                return 0
            owed = self._settings.reuse * totals.samples[size] - totals.learned[size]
            return owed / self._batch_size(size)

        with self._lock:
            size = max(self._buffers, key=steps_due)
            if steps_due(size) < 1:
                return None
            totals.learned[size] += self._batch_size(size)
            totals.steps += 1
            return size

    def _batch_size(self, size: int) -> int:
        return self._settings.batch_cells // max(size, 11) ** 2

    def _rate(self) -> float:
        """Return the learning rate, which is level for a quarter of the run and then falls."""
        left = max(0, self.seconds_left / self._settings.seconds)
        warm_up = min(1, self._totals.steps / _WARM_UP_STEPS)
        return self._settings.rate * warm_up * min(1, _LAST_RATE + left / 0.75)
