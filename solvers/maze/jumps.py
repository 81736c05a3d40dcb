"""Answers many eight-way queries on one map, as the Moving AI benchmarks ask."""

import time
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from solvers.errors import BadInput
from solvers.jobs import Work
from solvers.maze.formats import Scenario
from solvers.maze.grid import PLAIN, Cell, Maze, cost_of
from solvers.maze.solver import Pathfinder, Solution

_BATCH = 20  # scenarios between two reports of progress


class JumpFinder:
    """Finds shortest eight-way paths on plain ground, by jump point search."""

    def __init__(self, maze: Maze) -> None:
        from solvers.maze import jump_kernels

        self.maze = maze
        self._kernels = jump_kernels
        self._epoch = 0
        self._across: JumpFinder | None = None  # for queries that start across the shore
        costs = np.pad(maze.costs(), 1)
        if costs.max() > PLAIN:
            raise BadInput("jump point search needs plain ground, and this maze has costly cells")
        # A cell's jumps and its node lie side by side, so one fetch from memory brings both.
        nodes = np.zeros((costs.size, 4), np.int64)
        self._arrays = jump_kernels.JumpArrays(
            costs=costs.ravel(),
            jumps=nodes.view(np.int16),
            nodes=nodes,
            buckets=np.zeros(jump_kernels.BUCKETS, np.int32),
            entries=np.empty(costs.size + 16 * max(costs.shape), np.int64),
            found=np.empty((4 * max(costs.shape), 2), np.int64),
            stride=costs.shape[1],
        )
        self._path = np.empty((maze.open_cells, 2), np.int32)
        jump_kernels.fill_jumps(self._arrays)

    def solve(self, start: Cell, goal: Cell) -> Solution:
        """Find a shortest path. The answer's `visited` counts the jump points expanded."""
        self.maze.require_open(start, "start")
        self.maze.require_open(goal, "goal")
        if not self.maze.cost(start):
            self._across = self._across or JumpFinder(replace(self.maze, start=start))
            return self._across.solve(start, goal)
        kernels = self._kernels
        began = time.perf_counter()
        x, y, goal_x, goal_y = (int(n) + 1 for n in (*start, *goal))
        while True:
            self._epoch += 1
            query = kernels.JumpQuery(x, y, goal_x, goal_y, self._epoch)
            units, expanded = kernels.search(self._arrays, query)
            if units != kernels.FULL:
                break
            self._arrays = self._arrays._replace(entries=np.tile(self._arrays.entries, 4))
        path = cost = None
        if units != kernels.NO_PATH:
            first = kernels.reconstruct_path(self._arrays, query, self._path)
            path = self._path[first:].copy()
            cost = cost_of(units)
        seconds = time.perf_counter() - began
        return Solution(path, cost, expanded, seconds, "Numba kernel, jump points")


@dataclass(frozen=True)
class ScenarioRun:
    """The cost found for each scenario, and how many differ from the stated lengths."""

    costs: list[float | None]
    mismatches: int
    seconds: float  # the whole run's time, which includes filling the table of jumps
    blocked: int = 0  # how many have an end on a wall, and so no cost


def running_scenarios(
    maze: Maze, scenarios: Sequence[Scenario]
) -> Generator[Work, None, ScenarioRun]:
    """Solve each scenario with diagonal steps, and compare its cost with the stated length."""
    warm_up()  # Load the kernels now, so that loading them is not timed.
    if maze.costs().max() > PLAIN:
        Pathfinder(maze)  # Costly ground needs the other kernels, which this loads.
    began = time.perf_counter()
    costs: list[float | None] = [None] * len(scenarios)
    sizes = [scenario.size_for(maze) for scenario in scenarios]
    usable = [index for index, each in enumerate(scenarios) if not each.is_blocked_in(maze)]
    size = None
    # Take the scenarios size by size, so that the map is scaled only once for each.
    for done, index in enumerate(sorted(usable, key=sizes.__getitem__)):
        start, goal, *_ = scenarios[index]
        if sizes[index] != size:
            size = sizes[index]
            solve = _eight_way_solver(maze.scaled(*size, start))
        costs[index] = solve(start=start, goal=goal).cost
        if done % _BATCH == 0:
            yield Work("Running scenarios", done / len(usable))
    wrong = sum(not each.matches(cost) for each, cost in zip(scenarios, costs, strict=True))
    return ScenarioRun(costs, wrong, time.perf_counter() - began, len(scenarios) - len(usable))


def _eight_way_solver(maze: Maze) -> Callable[..., Solution]:
    """Return a function that finds eight-way paths: by jump points, or on costly ground by A*."""
    if max(maze.costs().max(), maze.costs_across().max()) > PLAIN:
        return partial(Pathfinder(maze).solve, diagonal=True)
    return JumpFinder(maze).solve


def warm_up() -> None:
    """Run the jump point kernels once, so that each is compiled or loaded from the cache."""
    JumpFinder(Maze((b"\1",), (0, 0), (0, 0))).solve((0, 0), (0, 0))
