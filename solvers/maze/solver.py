"""Solving a maze: by the readable loop while that is quick, and by kernels beyond."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from solvers.maze.grid import STRAIGHT, Cell, Maze, cost_of
from solvers.maze.search import Algorithm, Trail, explore, new_frontier

if TYPE_CHECKING:
    from solvers.maze.compiled import CompiledMaze

KERNELS = "solvers.maze.compiled"
READABLE_CELLS = 100 * 100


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
            return solve_compiled(self._kernels, maze, algorithm, diagonal)
        began = time.perf_counter()
        frontier = new_frontier(algorithm, goal, diagonal)
        trails = list(explore(maze, frontier, diagonal))
        return solution_from(trails, goal, began, type(frontier).__name__)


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


def visits(
    maze: Maze,
    algorithm: Algorithm,
    diagonal: bool,
    heuristic: str | None = None,
    weight: float = 1,
) -> tuple[Solution, NDArray[np.int32], NDArray[np.float64]]:
    """The solution, the cells visited as rows of (x, y), and the g of each.

    The kernels know only the usual estimate, so any other is searched by the readable loop.
    """
    usual = heuristic in (None, "octile" if diagonal else "manhattan") and weight == 1
    usual |= algorithm not in (Algorithm.HEAP, Algorithm.GREEDY)
    if usual and needs_kernels(maze):
        from solvers.maze.compiled import CompiledMaze, warm_up

        warm_up()
        solution = solve_compiled(compiled := CompiledMaze(maze), maze, algorithm, diagonal)
        return solution, *compiled.visits(solution.visited)
    began, frontier = (
        time.perf_counter(),
        new_frontier(algorithm, maze.goal, diagonal, heuristic, weight),
    )
    trails = list(explore(maze, frontier, diagonal))
    order = np.array([trail.end for trail in trails], np.int32)
    g = np.array([trail.g / STRAIGHT for trail in trails], np.float64)
    return solution_from(trails, maze.goal, began, type(frontier).__name__), order, g


def needs_kernels(maze: Maze) -> bool:
    return maze.width * maze.height > READABLE_CELLS


def solve_compiled(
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


def solution_from(trails: list[Trail], goal: Cell, began: float, method: str) -> Solution:
    """Read the answer off the trails that `explore` yielded."""
    path, cost = None, None
    if trails[-1].end == goal:
        by_serial, backward = {trail.serial: trail for trail in trails}, [trails[-1]]
        while (before := backward[-1].before) is not None:
            backward.append(by_serial[before])
        path = np.array([trail.end for trail in reversed(backward)], np.int32)
        cost = cost_of(trails[-1].g)
    return Solution(path, cost, len(trails), time.perf_counter() - began, method)


def _cell(given: Cell | None, default: Cell) -> Cell:
    return default if given is None else (int(given[0]), int(given[1]))
