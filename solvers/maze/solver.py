"""Solving a maze: by the readable loop while that is quick, and by kernels beyond."""

from __future__ import annotations

import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from solvers.jobs import Work, finish
from solvers.maze.grid import STRAIGHT, Cell, Maze, cost_of
from solvers.maze.heuristics import default_heuristic
from solvers.maze.methods import METHODS, Algorithm
from solvers.maze.problem import ExactMazeProblem
from solvers.search.loop import Expansion, Strategy, expansions
from solvers.search.trace import Trace
from solvers.search.tracing import trace_in_parts

if TYPE_CHECKING:
    from solvers.maze.compiled import CompiledMaze

KERNELS = "solvers.maze.compiled"
READABLE_CELLS = 100 * 100  # a larger maze is searched by the kernels
_EXPANSIONS_A_REPORT = 4000


@dataclass(frozen=True, eq=False)
class Solution:
    """A search's answer. `path` has a row of (x, y) for each cell and both ends, or is None."""

    path: NDArray[np.int32] | None
    cost: float | None
    visited: int
    seconds: float
    method: str  # what held the frontier

    @property
    def steps(self) -> int | None:
        """The number of steps on the path, if there is one."""
        return None if self.path is None else len(self.path) - 1


class Pathfinder:
    """Answers any number of questions about one maze. None pays to clear up after another.

    `compiled` chooses between the kernels and the readable loop, which give the same answers.

    >>> finder = Pathfinder(Maze.from_costs([[1, 9, 1], [1, 1, 1]], (0, 0), (2, 0)))
    >>> finder.solve().cost, finder.solve(Algorithm.QUEUE).cost, finder.solve(goal=(0, 1)).cost
    (4, 10, 1)
    """

    def __init__(self, maze: Maze, compiled: bool | None = None) -> None:
        self.maze = maze
        self._kernels: CompiledMaze | None = None
        self._across: Pathfinder | None = None
        if needs_kernels(maze) if compiled is None else compiled:
            from solvers.maze import compiled as module

            module.warm_up()  # so that loading them is no part of any search's time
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
        start, goal = _cell(start, self.maze.start), _cell(goal, self.maze.goal)
        maze = replace(self.maze, start=start, goal=goal)
        if self._kernels and maze.afloat != self.maze.afloat:
            self._across = self._across or Pathfinder(maze, compiled=True)
            return self._across.solve(algorithm, start=start, goal=goal, diagonal=diagonal)
        if self._kernels:
            return _solve_by_kernel(self._kernels, maze, algorithm, diagonal)
        return finish(_searching_by_loop(_strategy(maze, algorithm, diagonal)))[0]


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
    """Search a maze, and return the trace as well. A cell's node in it is `y * width + x`.

    The kernels know only the default heuristic, so any other is searched by the readable loop.
    """
    is_default = heuristic in (None, default_heuristic(diagonal)) and weight == 1
    if needs_kernels(maze) and (is_default or not METHODS[algorithm].informed):
        from solvers.maze.compiled import CompiledMaze, warm_up

        warm_up()
        compiled = CompiledMaze(maze)
        solution = _solve_by_kernel(compiled, maze, algorithm, diagonal)
        return solution, compiled.trace(solution.visited, solution.path, diagonal)
    strategy = _strategy(maze, algorithm, diagonal, heuristic, weight)
    solution, steps = finish(_searching_by_loop(strategy))
    trace = finish(trace_in_parts(strategy.problem, iter(steps), maze.width * maze.height))
    trace.g = trace.g / STRAIGHT
    return solution, trace


def solving_plainly(maze: Maze, diagonal: bool) -> Generator[Work, None, Solution]:
    """Find a path of least cost without any kernel, however large the maze."""
    solution, _ = yield from _searching_by_loop(_strategy(maze, Algorithm.HEAP, diagonal))
    return solution


def needs_kernels(maze: Maze) -> bool:
    return maze.width * maze.height > READABLE_CELLS


def _solve_by_kernel(
    kernels: CompiledMaze, maze: Maze, algorithm: Algorithm, diagonal: bool
) -> Solution:
    began = time.perf_counter()
    path, units, visited = kernels.search(maze.start, maze.goal, algorithm, diagonal)
    cost, seconds = None if path is None else cost_of(units), time.perf_counter() - began
    return Solution(path, cost, visited, seconds, _kernel_method(algorithm, diagonal))


def _kernel_method(algorithm: Algorithm, diagonal: bool) -> str:
    if algorithm in (Algorithm.STACK, Algorithm.QUEUE):
        return f"Numba kernel, array {algorithm}"
    sifts = diagonal or algorithm is Algorithm.GREEDY
    return "Numba kernel, binary heap" if sifts else "Numba kernel, bucket queue"


def _strategy(
    maze: Maze,
    algorithm: Algorithm,
    diagonal: bool,
    heuristic: str | None = None,
    weight: float = 1,
) -> Strategy[Cell]:
    method = structs.replace(METHODS[algorithm], heuristic=heuristic, weight=weight)
    return Strategy(ExactMazeProblem(maze, diagonal), method)


def _searching_by_loop(
    strategy: Strategy[Cell],
) -> Generator[Work, None, tuple[Solution, list[Expansion[Cell]]]]:
    """Run the readable loop, and return its answer and its expansions."""
    began = time.perf_counter()
    frontier = strategy.new_frontier()
    steps = []
    for step in expansions(strategy, frontier):
        steps.append(step)
        if len(steps) % _EXPANSIONS_A_REPORT == 0:
            yield Work("Searching")
    last, _ = steps[-1]
    path, cost = None, None
    if strategy.problem.is_goal(last.node):
        path = np.array(last.path(), np.int32)
        cost = cost_of(int(last.g))
    seconds = time.perf_counter() - began
    return Solution(path, cost, len(steps), seconds, type(frontier).__name__), steps


def _cell(given: Cell | None, default: Cell) -> Cell:
    return default if given is None else (int(given[0]), int(given[1]))
