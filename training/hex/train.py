"""Learn the Hex network's weights from self-play. It needs PyTorch, which Frontier does not.

    python -m training.hex.train OUT.npz --seed 1 --minutes 60 [--start assets/hex/network.npz]

Threads play games with the latest weights while the main one learns from the latest games. From
nothing, it begins on small boards, where a game is quick and its result says more about each move.
"""

import argparse
import io
import random
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import torch

from solvers.files import write_atomically
from solvers.hex.engine import playouts
from solvers.hex.engine.grid import BLACK, grid_of
from solvers.hex.engine.network import CHANNELS, TAPS, Weights, new_activations, weights_from
from solvers.hex.engine.playouts import FEATURES, VACANT
from training.hex.self_play import Lesson, SelfPlay

LAYERS, HIDDEN = 13, 32
BATCH_CELLS = 128 * 11 * 11  # so a batch has fewer lessons on a larger board
REUSE = 3  # how often a lesson is learned from, on average
MOST_LESSONS = 150_000
TAP_PLACES = [5, 2, 1, 3, 6, 7, 4]  # in a three by three kernel
# From which share of the time, how many games of each size are played.
STAGES = {
    0.0: {5: 1, 6: 1, 7: 1},
    0.05: {7: 1, 8: 1, 9: 1},
    0.2: {9: 2, 11: 1},
    0.35: {7: 3, 9: 5, 11: 30, 13: 24, 15: 18, 17: 6, 19: 14},
}


class Learner:
    def __init__(self, start: Path | None) -> None:
        fan_in = TAPS * CHANNELS
        self.parameters = {
            "layers": torch.randn(LAYERS, fan_in, CHANNELS) * (2 / fan_in) ** 0.5,
            "biases": torch.zeros(LAYERS, CHANNELS),
            "policy": torch.randn(CHANNELS) * 0.05,
            "hidden": torch.randn(HIDDEN, 2 * CHANNELS) * 0.1,
            "hidden_bias": torch.zeros(HIDDEN),
            "value": torch.randn(HIDDEN) * 0.05,
            "owner": torch.randn(CHANNELS) * 0.05,  # who gets each cell: a side task that teaches
        }
        self.parameters["layers"][2::2] = 0  # each residual block begins by doing nothing
        for name, array in (np.load(start) if start else {}).items():
            self.parameters[name][: len(array)] = torch.from_numpy(array)
        self.average = {name: tensor.clone() for name, tensor in self.parameters.items()}
        layers, *others = (tensor.requires_grad_() for tensor in self.parameters.values())
        self._momentum, self._adam = torch.zeros_like(layers), torch.optim.Adam(others)
        self.steps = self.lessons = 0

    def arrays(self) -> dict[str, Any]:
        return {name: tensor.numpy().copy() for name, tensor in self.average.items()}

    def forward(self, features: Any) -> tuple[Any, Any, Any]:
        p, functional = self.parameters, torch.nn.functional
        kernels = torch.zeros(LAYERS, 9, CHANNELS, CHANNELS)
        kernels[:, TAP_PLACES] = p["layers"].view(LAYERS, TAPS, CHANNELS, CHANNELS)
        kernels = kernels.view(LAYERS, 3, 3, CHANNELS, CHANNELS).permute(0, 4, 3, 1, 2).unbind()

        def layer(index: int, source: Any) -> Any:
            kernel = kernels[index][:, : source.shape[1]].contiguous(
                memory_format=torch.channels_last
            )
            return functional.conv2d(source, kernel, p["biases"][index], padding=1)

        trunk = layer(0, features.permute(0, 3, 1, 2)).relu_()
        for index in range(1, LAYERS, 2):
            trunk = layer(index + 1, layer(index, trunk).relu_()).add_(trunk).relu_()
        cells = trunk.permute(0, 2, 3, 1).flatten(1, 2)
        pooled = torch.cat([cells.mean(1), cells.max(1).values], 1)
        value = (pooled @ p["hidden"].T + p["hidden_bias"]).relu() @ p["value"]
        logits, owners = (cells @ torch.stack([p["policy"], p["owner"]], 1)).unbind(2)
        return logits, value, owners

    def learn(self, batch: list[Any], rate: float) -> tuple[float, float]:
        features, policy, value, owner = map(torch.from_numpy, batch)
        logits, guess, owners = self.forward(features)
        vacant = features[..., VACANT].flatten(1)
        policy_loss = -(policy * (logits - 1e4 * (1 - vacant)).log_softmax(1)).sum(1).mean()
        value_loss = torch.nn.functional.binary_cross_entropy_with_logits(
            2 * guess, (value + 1) / 2
        )
        owner_loss = ((owners - owner) ** 2 * vacant).mean()
        (policy_loss + 2.5 * value_loss + 2 * owner_loss).backward()
        self.steps += 1
        self.lessons += len(value)
        rate *= min(1, self.steps / 50)
        with torch.no_grad():
            self._step_layers(rate)
            self._adam.param_groups[0]["lr"] = rate / 4
            self._adam.step()
            self._adam.zero_grad()
            for name, tensor in self.parameters.items():
                self.average[name].lerp_(tensor, max(0.02, 10 / (self.steps + 10)))
        return policy_loss.item(), value_loss.item()

    def _step_layers(self, rate: float) -> None:
        """Muon: step along the momentum with its singular values evened out."""
        layers = self.parameters["layers"]
        self._momentum.lerp_(layers.grad, 0.1)
        step = layers.grad.lerp(self._momentum, 0.9).mT
        step = step / (step.norm(dim=(1, 2), keepdim=True) + 1e-9)
        for _ in range(5):
            gram = step @ step.mT
            step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
        layers.mul_(1 - 0.02 * rate).sub_(rate * step.mT)
        layers.grad = None


def make_batch(size: int, lessons: list[Lesson]) -> list[Any]:
    """Each lesson as the mover sees it, half of them turned by 180 degrees."""
    grid = grid_of(size)
    work = playouts.new_playouts(grid)
    rows = new_activations(grid).features
    cells = grid.cells
    columns: list[list[Any]] = [[], [], [], []]
    for stones, colour, policy, value, final in lessons:
        if random.random() < 0.5:
            stones, policy, final = stones[::-1].copy(), policy[::-1], final[::-1]
        playouts.describe(grid, stones, colour, work, rows)
        seen = cells if colour == BLACK else grid.mirror[cells]
        owner = np.array([0, 1, -1] if colour == BLACK else [0, -1, 1])[final[seen]]
        parts = rows[cells].reshape(size, size, FEATURES), policy[seen], value, owner
        for column, part in zip(columns, parts, strict=True):
            column.append(part)
    return [np.array(column, np.float32) for column in columns]


class School:
    def __init__(self, weights: Weights, fresh: bool, seconds: float) -> None:
        self.weights, self._fresh, self._seconds = weights, fresh, seconds
        self.lessons: list[tuple[int, Lesson]] = []
        self.games: Counter[int] = Counter()
        self._began = time.monotonic()

    @property
    def share(self) -> float:
        return (time.monotonic() - self._began) / self._seconds

    def play(self, players: dict[int, SelfPlay]) -> None:
        stage = max(start for start in STAGES if start <= self.share or not self._fresh)
        (size,) = random.choices(list(STAGES[stage]), list(STAGES[stage].values()))
        if size not in players:
            players[size] = SelfPlay(size, random.getrandbits(32))
        self.lessons += [(size, lesson) for lesson in players[size].game(self.weights)]
        self.games[size] += 1

    def keep_playing(self) -> None:
        players: dict[int, SelfPlay] = {}
        while self.share < 1:
            self.play(players)

    def sample(self) -> list[Any]:
        """From the latest lessons, of one size."""
        count = len(self.lessons)
        window = range(max(0, count - min(MOST_LESSONS, 20_000 + count // 3)), count)
        size, chosen = self.lessons[random.choice(window)][0], list[Lesson]()
        batch = min(192, BATCH_CELLS // size**2)
        while len(chosen) < batch:
            drawn = (self.lessons[index] for index in random.choices(window, k=batch))
            chosen += [lesson for other, lesson in drawn if other == size]
        return make_batch(size, chosen[:batch])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=random.getrandbits(32))
    parser.add_argument("--start", type=Path)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--players", type=int, default=1, help="threads")
    parser.add_argument("--rate", type=float, default=0.012)
    options = parser.parse_args()
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    sys.setswitchinterval(0.0002)
    learner, spare, losses, reported = Learner(options.start), dict[int, SelfPlay](), [], 0
    school = School(weights_from(learner.arrays()), not options.start, 60 * options.minutes)
    school.play(spare)
    for _ in range(options.players):
        threading.Thread(target=school.keep_playing, daemon=True).start()
    head_start = 15_000 if options.start else 1000
    while school.share < 1:
        if learner.lessons > REUSE * (len(school.lessons) - head_start):
            school.play(spare)
            continue
        losses.append(
            learner.learn(school.sample(), options.rate * min(1, 0.1 + 2 * (1 - school.share)))
        )
        if learner.steps % 10 == 0:
            school.weights = weights_from(learner.arrays())
        if (minute := int(school.share * options.minutes + 0.05)) > reported:
            np.savez(file := io.BytesIO(), **learner.arrays())
            write_atomically(options.out, file.getvalue())
            policy, value = np.mean(losses, axis=0)
            print(
                f"{minute} min, {learner.steps} steps, {school.games.total()} games; "
                f"losses: policy {policy:.3f}, value {value:.3f}",
                flush=True,
            )
            losses, reported = [], minute
    print(f"games by size: {dict(sorted(school.games.items()))}")
    print(f"{time.process_time() / 3600:.2f} hours of processor time")


if __name__ == "__main__":
    main()
