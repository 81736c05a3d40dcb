"""Recording a search so that any moment of it can be shown. A step is one cell visited."""

import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import Work
from solvers.maze.grid import STEPS, STRAIGHT, Cell, Maze
from solvers.maze.heuristics import units_apart
from solvers.maze.search import Algorithm, explore, new_frontier
from solvers.maze.solver import Solution, solution_from, solve, visits

NEVER = np.iinfo(np.int32).max
_BATCH = 4000


@dataclass(frozen=True, eq=False)
class Recording:
    """The grids are indexed `[y, x]`. After n steps, a cell with `visited_at < n` is visited."""

    maze: Maze
    algorithm: Algorithm
    diagonal: bool
    solution: Solution
    order: NDArray[np.int16]  # (x, y) of each step
    g: NDArray[np.float64]  # of each step
    visited_at: NDArray[np.int32]
    reached_at: NDArray[np.int32]  # the step that put the cell on the frontier
    reached: NDArray[np.int32]  # how many cells have been, after each number of steps

    def __len__(self) -> int:
        return len(self.order)

    def frontier_size(self, step: int) -> int:
        step = min(step, len(self))
        return int(self.reached[step]) - step

    def h(self, cell: Cell) -> float:
        return (
            units_apart("octile" if self.diagonal else "manhattan", cell, self.maze.goal) / STRAIGHT
        )

    def g_at(self, cell: Cell, step: int) -> float | None:
        """For a cell on the frontier, that of the cheapest trail that is waiting."""
        if self.visited_at[cell[1], cell[0]] < step or cell == self.maze.start:
            return float(self.g[self.visited_at[cell[1], cell[0]]])
        if self.reached_at[cell[1], cell[0]] >= step:
            return None
        return min(
            float(self.g[at]) + self.maze.step_units((x, y), cell) / STRAIGHT
            for x, y in self.maze.neighbours(cell, self.diagonal)
            if (at := self.visited_at[y, x]) < step and (x, y) != self.maze.goal
        )


def recording(
    maze: Maze, algorithms: Sequence[Algorithm], diagonal: bool
) -> Generator[Work, None, list[Recording]]:
    recordings = []
    for index, algorithm in enumerate(algorithms):
        yield Work("Searching", index / len(algorithms))
        recordings.append(_record(maze, algorithm, diagonal))
    return recordings


def solving(maze: Maze, diagonal: bool) -> Generator[Work, None, Solution]:
    yield Work("Searching", 0)
    return solve(maze, diagonal=diagonal)


def solving_plainly(maze: Maze, diagonal: bool) -> Generator[Work, None, Solution]:
    """The same answer with no kernel, however large the maze."""
    began, frontier = time.perf_counter(), new_frontier(Algorithm.HEAP, maze.goal, diagonal)
    search, trails = explore(maze, frontier, diagonal), []
    while batch := list(islice(search, _BATCH)):
        trails += batch
        yield Work("Searching")
    return solution_from(trails, maze.goal, began, type(frontier).__name__)


def _record(maze: Maze, algorithm: Algorithm, diagonal: bool) -> Recording:
    solution, order, g = visits(maze, algorithm, diagonal)
    is_open = np.pad(maze.costs() > 0, 1)
    times = np.full(is_open.shape, NEVER, np.int32)
    times[order[:, 1] + 1, order[:, 0] + 1] = np.arange(len(order))
    visited_at = times[1:-1, 1:-1].copy()
    times[maze.goal[1] + 1, maze.goal[0] + 1] = NEVER  # the search ends there, adding nothing

    def beside(dx: int, dy: int) -> tuple[slice, slice]:
        return slice(1 + dy, 1 + dy + maze.height), slice(1 + dx, 1 + dx + maze.width)

    reached_at = np.full_like(visited_at, NEVER)
    for dx, dy in STEPS if diagonal else STEPS[:4]:
        from_there = times[beside(dx, dy)]
        if dx and dy:
            no_corner = is_open[beside(dx, 0)] & is_open[beside(0, dy)]
            from_there = np.where(no_corner, from_there, NEVER)
        np.minimum(reached_at, from_there, out=reached_at)
    reached_at[~is_open[beside(0, 0)]] = NEVER
    reached_at[maze.start[1], maze.start[0]] = -1
    reached = np.bincount(reached_at[reached_at != NEVER] + 1, minlength=len(order) + 1).cumsum()
    grids = visited_at, reached_at, reached.astype(np.int32)
    return Recording(maze, algorithm, diagonal, solution, order.astype(np.int16), g, *grids)
