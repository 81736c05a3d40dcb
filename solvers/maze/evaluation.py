"""Compares the stack, the queue and the heap over many random mazes."""

from collections.abc import Generator
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from solvers.jobs import Work, finish
from solvers.maze.generate import Style, generating
from solvers.maze.methods import RACERS, Algorithm
from solvers.maze.solver import Pathfinder


class Figures(NamedTuple):
    """The result of one search of one maze: how many cells it visited, and its path's cost."""

    visited: float
    percent: float  # the visited cells as a percentage of the open ones
    cost: float  # the path's cost, which on plain ground is its length


class Trial(NamedTuple):
    """One maze of an evaluation, with each searcher's figures."""

    seed: int
    open_cells: int
    figures: dict[Algorithm, Figures]


@dataclass(frozen=True)
class Evaluation:
    """The results of the stack, the queue and the heap on the same mazes."""

    trials: tuple[Trial, ...]

    def mean(self, algorithm: Algorithm) -> Figures:
        """Return one searcher's figures, averaged over the mazes."""
        columns = zip(*(trial.figures[algorithm] for trial in self.trials), strict=True)
        return Figures(*map(fmean, columns))

    def to_json(self) -> dict[str, Any]:
        """Return the JSON value that `maze evaluate --json` prints."""
        mazes = [
            {"seed": seed, "open": cells} | {str(a): figures[a]._asdict() for a in RACERS}
            for seed, cells, figures in self.trials
        ]
        return {"mazes": mazes, "means": {str(a): self.mean(a)._asdict() for a in RACERS}}

    def to_csv(self) -> str:
        """Return the figures as CSV text, with a header and a row for each maze."""
        rows = [["maze", "seed", "open", *(f"{a}_{n}" for a in RACERS for n in Figures._fields)]]
        for number, (seed, cells, figures) in enumerate(self.trials, 1):
            values = (round(value, 4) for algorithm in RACERS for value in figures[algorithm])
            rows.append(list(map(str, (number, seed, cells, *values))))
        return "".join(",".join(row) + "\n" for row in rows)


def evaluating(
    mazes: int, size: tuple[int, int], shots: int, seed: int, style: Style
) -> Generator[Work, None, Evaluation]:
    """Compare the three searchers on new mazes, yielding progress before each maze.

    Maze i is made and shot with the seed `seed + i`. There must be at least one maze.
    """
    trials = []
    for index in range(mazes):
        yield Work(f"Maze {index + 1} of {mazes}", index / mazes)
        maze = finish(generating(*size, seed + index, style, shots))
        finder = Pathfinder(maze)
        figures = {}
        for algorithm in RACERS:
            found = finder.solve(algorithm)
            percent = 100 * found.visited / maze.open_cells
            figures[algorithm] = Figures(found.visited, percent, found.cost or 0)
        trials.append(Trial(seed + index, maze.open_cells, figures))
    return Evaluation(tuple(trials))
