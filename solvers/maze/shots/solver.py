"""Solves a maze with aimed shots: a small one by the shared loop, and a large one by a kernel."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from solvers.jobs import Work, finish
from solvers.maze.grid import Cell, Maze
from solvers.maze.methods import METHODS, Algorithm
from solvers.maze.problem import ShotsProblem
from solvers.maze.solver import Solution, running_loop
from solvers.search.loop import Strategy
from solvers.search.method import Method
from solvers.search.trace import Trace
from solvers.search.tracing import trace_in_parts

_MAX_PLAIN_POSITIONS = 50_000  # up to here, the loop is done before Numba could be loaded
_A_STAR = METHODS[Algorithm.HEAP]


class Puzzle(NamedTuple):
    """A maze, and how many aimed shots the explorer has in it."""

    maze: Maze
    shots: int


def solve(maze: Maze, shots: int) -> Solution:
    """Return a path of least cost that clears at most so many hedges, without diagonal steps."""
    solution, _ = finish(solving(maze, shots, False, _A_STAR))
    return solution


def solving(
    maze: Maze, shots: int, diagonal: bool, method: Method
) -> Generator[Work, None, tuple[Solution, int]]:
    """Search by a method, and return the solution and how many positions were expanded.

    The kernel runs only the heap and Dijkstra as they are by default. Raises `BadInput` if the
    maze is too large for any other method, and `LimitReached` if the kernel runs out of room.
    """
    shots = min(shots, int(maze.hedges().sum()))
    large = maze.width * maze.height * (shots + 1) > _MAX_PLAIN_POSITIONS
    if large and method in (_A_STAR, METHODS[Algorithm.DIJKSTRA]):
        from solvers.maze.shots import compiled

        return compiled.search(maze, shots, diagonal, method.informed)
    solution, trace = yield from searching_by_loop(ShotsProblem(maze, shots, diagonal), method)
    return solution, len(trace)


def searching_by_loop(
    problem: ShotsProblem, method: Method
) -> Generator[Work, None, tuple[Solution, Trace]]:
    """Run the search loop, yielding progress, and return its solution and its trace."""
    solution, steps = yield from running_loop(Strategy(problem, method))
    visited = len({entry.node[:2] for entry, _ in steps})
    trace = finish(trace_in_parts(problem, iter(steps), problem.cells * (problem.shots + 1)))
    return replace(solution, visited=visited), trace


def cells_of(solution: Solution) -> list[Cell]:
    """List the cells of a solution's path, or none if it has no path."""
    return [] if solution.path is None else [(x, y) for x, y in solution.path.tolist()]


def hedges_on(maze: Maze, path: list[Cell]) -> list[Cell]:
    """List the hedges that a path must clear, each once, in the order in which it meets them."""
    return list(dict.fromkeys(filter(maze.is_hedge, path)))
