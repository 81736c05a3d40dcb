"""The maze's searches as the window's jobs, with their traces laid out as grids for drawing."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import Work
from solvers.maze.grid import PLAIN, STEPS, STRAIGHT, Cell, Maze
from solvers.maze.heuristics import default_heuristic, units_apart
from solvers.maze.methods import METHODS, Algorithm
from solvers.maze.problem import ShotsProblem
from solvers.maze.shots.solver import searching_by_loop
from solvers.maze.solver import Solution, solve, solving_plainly, trace_search
from solvers.search.trace import NEVER, Trace


@dataclass(frozen=True, eq=False)
class WatchedSearch:
    """A search's trace, with grids that say when it came to each cell. A step is one expansion.

    The grids are indexed `[y, x]`. After n steps, a cell with `visited_at < n` is visited.
    """

    maze: Maze
    algorithm: Algorithm
    diagonal: bool
    solution: Solution
    trace: Trace
    visited_at: NDArray[np.int32]  # the step that expanded the cell, or `NEVER`
    reached_at: NDArray[np.int32]  # the step that put the cell on the frontier, or `NEVER`
    shots: int = 0  # the aimed shots that it may fire. It then expands a cell once for each count

    def __len__(self) -> int:
        return len(self.trace)

    def cell_at(self, step: int) -> Cell:
        """Return the cell that was expanded at this step, counting from 0."""
        y, x = divmod(self.trace.expanded.item(step), self.maze.width)
        return x, y % self.maze.height  # With shots, ids run on from one layer to the next.

    def shots_left_at(self, step: int) -> int:
        """Return how many shots were left in the position that was expanded at this step."""
        return self.shots - self.trace.expanded.item(step) // self.visited_at.size

    @cached_property
    def cells(self) -> int:
        """The number of cells that can be entered: the open ones, and with shots, the hedges."""
        return self.maze.open_cells + (int(self.maze.hedges().sum()) if self.shots else 0)

    @property
    def positions(self) -> int:
        """The most that the search could expand: each cell, once for each count of shots left."""
        return self.maze.open_cells + self.shots * self.cells

    @property
    def is_optimal(self) -> bool:
        """Whether its searcher always finds the least cost."""
        return self.algorithm in (Algorithm.HEAP, Algorithm.DIJKSTRA)

    def frontier_size(self, steps: int) -> int:
        """Return how many cells were on the frontier after so many steps."""
        return self.trace.frontier_sizes.item(min(steps, len(self)) - 1) if steps else 1

    def h(self, cell: Cell) -> float:
        """Return the estimate of the cost from a cell to the goal."""
        return units_apart(default_heuristic(self.diagonal), cell, self.maze.goal) / STRAIGHT

    def g_at(self, cell: Cell, step: int) -> float | None:
        """Return a cell's cost after so many steps, or None if it had not been reached.

        For a cell on the frontier, it is that of the cheapest way from a visited neighbour, or
        with shots, that of the first way.
        """
        g = self.trace.g
        if self.visited_at[cell[1], cell[0]] < step or cell == self.maze.start:
            return float(g[self.visited_at[cell[1], cell[0]]])
        if self.reached_at[cell[1], cell[0]] >= step:
            return None
        if self.shots:  # The step that first reached the cell is that of a neighbour.
            return float(g[self.reached_at[cell[1], cell[0]]]) + (self.maze.cost(cell) or PLAIN)
        costs = []
        for x, y in self.maze.neighbours(cell, self.diagonal):
            visit = self.visited_at[y, x]
            if visit < step and (x, y) != self.maze.goal:
                costs.append(float(g[visit]) + self.maze.step_units((x, y), cell) / STRAIGHT)
        return min(costs)


def watching(
    maze: Maze, algorithms: Sequence[Algorithm], diagonal: bool, shots: int = 0
) -> Generator[Work, None, list[WatchedSearch]]:
    """Search a maze with each of these searchers, and return the searches for Watch to play."""
    searches = []
    for index, algorithm in enumerate(algorithms):
        yield Work("Searching", index / len(algorithms))
        if shots:
            problem = ShotsProblem(maze, shots, diagonal)
            solution, trace = yield from searching_by_loop(problem, METHODS[algorithm])
            grids = _step_grids_with_shots(problem, trace)
        else:
            solution, trace = trace_search(maze, algorithm, diagonal)
            grids = _step_grids(maze, diagonal, trace)
        searches.append(WatchedSearch(maze, algorithm, diagonal, solution, trace, *grids, shots))
    return searches


def hinting(maze: Maze, diagonal: bool, shots: int = 0) -> Generator[Work, None, Solution]:
    """Find a path of least cost from the maze's start, for a hint or for the score."""
    yield Work("Searching", 0)
    if not shots:
        return solve(maze, diagonal=diagonal)
    problem = ShotsProblem(maze, shots, diagonal)
    solution, _ = yield from searching_by_loop(problem, METHODS[Algorithm.HEAP])
    return solution


def hinting_quickly(maze: Maze, diagonal: bool, shots: int = 0) -> Generator[Work, None, Solution]:
    """Find what `hinting` does without any kernel, however large the maze."""
    return hinting(maze, diagonal, shots) if shots else solving_plainly(maze, diagonal)


def _step_grids_with_shots(
    problem: ShotsProblem, trace: Trace
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Return the first step that visited each cell, and that reached it, with any shots left."""
    maze = problem.maze
    visited_at, reached_at = np.full((2, maze.height, maze.width), NEVER, np.int32)
    for step, id in reversed(list(enumerate(trace.expanded.tolist()))):  # so the first step stays
        node = problem.node_of(id)
        assert node is not None
        visited_at[node[1], node[0]] = step
        for (x, y, _), _ in () if problem.is_goal(node) else problem.neighbours(node):
            reached_at[y, x] = step
    reached_at[maze.start[1], maze.start[0]] = -1
    return visited_at, reached_at


def _step_grids(
    maze: Maze, diagonal: bool, trace: Trace
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Return two grids: the step that visited each cell, and the step that first reached it."""
    visited_at = np.full((maze.height, maze.width), NEVER, np.int32)
    visited_at.flat[trace.expanded] = np.arange(len(trace))
    is_open = np.pad(maze.costs() > 0, 1)
    expanded_at = np.pad(visited_at, 1, constant_values=NEVER)
    expanded_at[maze.goal[1] + 1, maze.goal[0] + 1] = NEVER  # The goal's neighbours are not added.

    def shifted(dx: int, dy: int) -> tuple[slice, slice]:
        return slice(1 + dy, 1 + dy + maze.height), slice(1 + dx, 1 + dx + maze.width)

    reached_at = np.full_like(visited_at, NEVER)
    for dx, dy in STEPS if diagonal else STEPS[:4]:
        from_there = expanded_at[shifted(dx, dy)]
        if dx and dy:
            no_corner = is_open[shifted(dx, 0)] & is_open[shifted(0, dy)]
            from_there = np.where(no_corner, from_there, NEVER)
        np.minimum(reached_at, from_there, out=reached_at)
    reached_at[~is_open[shifted(0, 0)]] = NEVER
    reached_at[maze.start[1], maze.start[0]] = -1
    return visited_at, reached_at
