"""Solves a maze: a small one by the shared search loop, and a large one by the kernels."""

from __future__ import annotations

import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from solvers.jobs import Work, finish
from solvers.maze.grid import STRAIGHT, Cell, Maze, cost_of
from solvers.maze.heuristics import default_heuristic
from solvers.maze.methods import METHODS, Algorithm
from solvers.maze.problem import ExactMazeProblem
from solvers.search.loop import Entry, Expansion, Strategy, expansions
from solvers.search.trace import Trace
from solvers.search.tracing import trace_in_parts

if TYPE_CHECKING:
    from solvers.maze.compiled import CompiledMaze

KERNELS = "solvers.maze.compiled"
MAX_PLAIN_CELLS = 100 * 100  # a larger maze is searched by the kernels
_EXPANSIONS_A_REPORT = 2000

N = TypeVar("N", bound=tuple[int, ...])


@dataclass(frozen=True, eq=False)
class Solution:
    """A search's answer. `path` has a row of (x, y) for each cell and both ends, or is None."""

    path: NDArray[np.int32] | None
    cost: float | None
    visited: int
    seconds: float
    method: str  # the name of the container, and of any kernel, that held the frontier

    @property
    def steps(self) -> int | None:
        """The number of steps on the path, if there is one."""
        return None if self.path is None else len(self.path) - 1


class Pathfinder:
    """Answers any number of path queries on one maze, which it prepares only once.

    `compiled` chooses between the kernels and the search loop, which give the same answers. By
    default the maze's size decides.

    >>> finder = Pathfinder(Maze.from_costs([[1, 9, 1], [1, 1, 1]], (0, 0), (2, 0)))
    >>> finder.solve().cost, finder.solve(Algorithm.QUEUE).cost, finder.solve(goal=(0, 1)).cost
    (4, 10, 1)
    """

    def __init__(self, maze: Maze, compiled: bool | None = None) -> None:
        self.maze = maze
        self._kernels: CompiledMaze | None = None
        self._across: Pathfinder | None = None  # for queries that start across the shore
        if compiled is None:
            compiled = needs_kernels(maze)
        if compiled:
            from solvers.maze import compiled as module

            module.warm_up()  # Load the kernels now, so that no search's time includes that.
            self._kernels = module.CompiledMaze(maze)

    def solve(
        self,
        algorithm: Algorithm = Algorithm.HEAP,
        *,
        start: Cell | None = None,
        goal: Cell | None = None,
        diagonal: bool = False,
    ) -> Solution:
        """Search once, between the maze's own ends unless others are given."""
        algorithm = Algorithm(algorithm)
        start = _cell_or_default(start, self.maze.start)
        goal = _cell_or_default(goal, self.maze.goal)
        maze = replace(self.maze, start=start, goal=goal)
        if self._kernels and maze.afloat != self.maze.afloat:
            self._across = self._across or Pathfinder(maze, compiled=True)
            return self._across.solve(algorithm, start=start, goal=goal, diagonal=diagonal)
        if self._kernels:
            return _solve_by_kernel(self._kernels, maze, algorithm, diagonal)
        solution, _ = finish(running_loop(_strategy(maze, algorithm, diagonal)))
        return solution


def solve(
    maze: Maze,
    algorithm: Algorithm = Algorithm.HEAP,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    diagonal: bool = False,
) -> Solution:
    """Search a maze once, between its own ends unless others are given."""
    return Pathfinder(maze).solve(algorithm, start=start, goal=goal, diagonal=diagonal)


def trace_search(
    maze: Maze,
    algorithm: Algorithm,
    diagonal: bool,
    heuristic: str | None = None,
    weight: float = 1,
) -> tuple[Solution, Trace]:
    """Search a maze, and return the solution and its trace, whose nodes are `y * width + x`.

    The kernels know only the default heuristic, so the search loop runs any other.
    """
    is_default = heuristic in (None, default_heuristic(diagonal)) and weight == 1
    if needs_kernels(maze) and (is_default or not METHODS[algorithm].informed):
        from solvers.maze.compiled import CompiledMaze, warm_up

        warm_up()
        compiled = CompiledMaze(maze)
        solution = _solve_by_kernel(compiled, maze, algorithm, diagonal)
        return solution, compiled.trace(solution.visited, solution.path, diagonal)
    strategy = _strategy(maze, algorithm, diagonal, heuristic, weight)
    solution, steps = finish(running_loop(strategy))
    trace = finish(trace_in_parts(strategy.problem, iter(steps), maze.width * maze.height))
    trace.g = trace.g / STRAIGHT
    return solution, trace


def solving_plainly(maze: Maze, diagonal: bool) -> Generator[Work, None, Solution]:
    """Find a path of least cost without any kernel, however large the maze."""
    solution, _ = yield from running_loop(_strategy(maze, Algorithm.HEAP, diagonal))
    return solution


def needs_kernels(maze: Maze) -> bool:
    """Return whether a maze is large enough to be searched by the kernels."""
    return maze.width * maze.height > MAX_PLAIN_CELLS


def _solve_by_kernel(
    kernels: CompiledMaze, maze: Maze, algorithm: Algorithm, diagonal: bool
) -> Solution:
    """Search between the maze's ends with the kernels, and return the timed solution."""
    began = time.perf_counter()
    path, units, visited = kernels.search(maze.start, maze.goal, algorithm, diagonal)
    seconds = time.perf_counter() - began
    cost = None if path is None else cost_of(units)
    return Solution(path, cost, visited, seconds, _kernel_method(algorithm, diagonal))


def _kernel_method(algorithm: Algorithm, diagonal: bool) -> str:
    """Return the words for `Solution.method` that name the kernel which runs this searcher."""
    if algorithm in (Algorithm.STACK, Algorithm.QUEUE):
        return f"Numba kernel, array {algorithm}"
    uses_heap = diagonal or algorithm is Algorithm.GREEDY
    return "Numba kernel, binary heap" if uses_heap else "Numba kernel, bucket queue"


def _strategy(
    maze: Maze,
    algorithm: Algorithm,
    diagonal: bool,
    heuristic: str | None = None,
    weight: float = 1,
) -> Strategy[Cell]:
    """Return the strategy by which the search loop runs this searcher on this maze."""
    method = structs.replace(METHODS[algorithm], heuristic=heuristic, weight=weight)
    return Strategy(ExactMazeProblem(maze, diagonal), method)


def running_loop(
    strategy: Strategy[N],
) -> Generator[Work, None, tuple[Solution, list[Expansion[N]]]]:
    """Run the search loop, yielding progress, and return its solution and its expansions.

    A node begins with its cell's x and y. An exact problem's costs are taken to be in units.
    """
    began = time.perf_counter()
    frontier = strategy.new_frontier()
    steps = []
    for step in expansions(strategy, frontier):
        steps.append(step)
        if len(steps) % _EXPANSIONS_A_REPORT == 0:
            yield Work("Searching")
    last, _ = steps[-1]
    path = cost = None
    if strategy.problem.is_goal(last.node):
        costs = _costs_without_loops(last)
        path = np.array(list(costs), np.int32)
        g = costs[last.node[:2]]
        cost = cost_of(int(g)) if strategy.problem.exact else g
        cost = int(cost) if cost == int(cost) else cost
    seconds = time.perf_counter() - began
    return Solution(path, cost, len(steps), seconds, type(frontier).__name__), steps


def _costs_without_loops(goal: Entry[N]) -> dict[tuple[int, ...], float]:
    """Return the cells of the way to an entry, in order and without loops, each with its g.

    With shots, a search that does not seek the least cost may come back to a cell with fewer left.
    """
    entries = [goal]
    while parent := entries[-1].parent:
        entries.append(parent)
    costs: dict[tuple[int, ...], float] = {}
    saved: float = 0  # the cost of the loops so far
    for entry in reversed(entries):
        cell = entry.node[:2]
        if cell in costs:
            saved = entry.g - costs[cell]
            while next(reversed(costs)) != cell:
                costs.popitem()
        else:
            costs[cell] = entry.g - saved
    return costs


def _cell_or_default(given: Cell | None, default: Cell) -> Cell:
    """Return the given cell as a pair of Python ints, or the default if none is given."""
    return default if given is None else (int(given[0]), int(given[1]))
