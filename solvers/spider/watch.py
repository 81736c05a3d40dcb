"""Recording a search so that any moment of it can be shown, and distances for hints."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from solvers.jobs import Work, finish
from solvers.spider.generate import new_maze
from solvers.spider.maze import OPPOSITE, Maze

KERNELS = "solvers.spider.watch"
NEVER = np.iinfo(np.int32).max
_NO_GOAL = -1

Numbers = NDArray[np.int32]


class Algorithm(StrEnum):
    BFS = "BFS"
    DFS = "DFS"
    A_STAR = "A*"


@dataclass(frozen=True, eq=False)
class Recording:
    """After n steps, a cell with `visited_at < n` has been visited."""

    algorithm: Algorithm
    visited_at: Numbers
    distance: Numbers  # of each visited cell, by the way that the search came
    order: Numbers
    frontier: Numbers  # its size after each step
    path: Numbers | None  # its cells, both ends included
    ways: bytes

    def __len__(self) -> int:
        return len(self.order)


def recording(maze: Maze, start: int, algorithm: Algorithm) -> Generator[Work, None, Recording]:
    yield Work("Searching")
    goal = maze.cell(maze.goal)
    visited_at, distance, order, frontier = _record(maze, start, goal, algorithm)
    if visited_at[goal] == NEVER:
        return Recording(algorithm, visited_at, distance, order, frontier, None, b"")
    cells, ways = [goal], bytearray()
    while (cell := cells[-1]) != start:
        depth, turn = distance.item(cell), visited_at.item(cell)
        nearer = (each for each in maze.neighbours(cell) if distance.item(each[1]) == depth - 1)
        way, cell = next((way, other) for way, other in nearer if visited_at.item(other) < turn)
        cells.append(cell)
        ways.append(OPPOSITE[way])
        if len(ways) % 20_000 == 0:
            yield Work("Reading off the moves", len(ways) / distance.item(goal))
    path = np.array(cells[::-1], np.int32)
    return Recording(algorithm, visited_at, distance, order, frontier, path, bytes(ways[::-1]))


def measuring(maze: Maze) -> Generator[Work, None, Numbers]:
    """Every cell's distance from the goal, or `NEVER`. One search answers all later hints."""
    yield Work("Measuring the maze")
    return _record(maze, maze.cell(maze.goal), _NO_GOAL, Algorithm.BFS)[1]


def _record(
    maze: Maze, start: int, goal: int, algorithm: Algorithm
) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    from solvers.spider import kernels

    into = kernels.Record(*(np.full(len(maze), NEVER, np.int32) for _ in range(4)))
    ring, offsets = np.empty(3 * len(maze) + 1, np.int64), np.array(maze.offsets, np.int64)
    number = list(Algorithm).index(algorithm)
    steps = kernels.record(maze.exits, offsets, (start, goal), number, ring, into)
    return into.visited_at, into.distance, into.order[:steps].copy(), into.frontier[:steps].copy()


def warm_up() -> None:
    finish(measuring(new_maze(2, 1, 1)))
