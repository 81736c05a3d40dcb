"""The spider's searches as the window's jobs: for Watch, and for the distances behind every hint.

A search of twenty million cells takes seconds, and its trace hundreds of megabytes. So the trace
comes in parts, and can be shown from the first on.
"""

from collections.abc import Generator

import numpy as np

from solvers.search.method import Algorithm
from solvers.search.trace import NEVER, Ints, Trace
from solvers.spider.formats import backend_for_maze
from solvers.spider.maze import NO_GOAL, Maze


class WatchedSearch:
    """A search that is being watched, put together from the parts of its trace so far.

    A step is one expansion.
    """

    def __init__(self, maze: Maze, algorithm: Algorithm) -> None:
        self._maze = maze
        self.algorithm = algorithm
        self.complete = False  # whether the last part has come
        self.path: Ints | None = None  # its cells, from the start to the goal
        self.directions = b""  # the direction of each of its moves
        # The system hands out zeroed memory only as it is written, so these take no time.
        self.order = np.zeros(len(maze), np.int32)  # by step: the cell
        self.distance = np.zeros(len(maze), np.int32)  # by step: the cell's g
        self.frontier_sizes = np.zeros(len(maze), np.int32)  # by step: the cells that then wait
        self._step_after = np.zeros(len(maze), np.int32)  # by cell, or 0 until it is visited
        self._steps = 0

    def __len__(self) -> int:
        return self._steps

    def add(self, part: Trace) -> None:
        """Append the next part of the trace."""
        end = part.first + len(part)
        steps = slice(part.first, end)
        self.order[steps] = part.expanded
        self.distance[steps] = part.g
        self.frontier_sizes[steps] = part.frontier_sizes
        self._step_after[part.expanded] = np.arange(part.first + 1, end + 1, dtype=np.int32)
        self._steps = max(self._steps, end)
        self.complete = part.finished
        self.path = part.path_nodes if part.found else None
        self.directions = self._maze.directions_along(part.path_nodes)

    def frontier_size(self, steps: int) -> int:
        """Return how many cells were on the frontier after so many steps."""
        return self.frontier_sizes.item(steps - 1) if steps else 1

    def visited_at(self, cell: int) -> int:
        """Return how many steps came before the one that visited the cell, or `NEVER`."""
        step = self._step_after.item(cell)
        return step - 1 if step else NEVER


def watching(maze: Maze, start: int, algorithm: Algorithm) -> Generator[Trace, None, Trace]:
    """Search from a cell to the goal. The trace is yielded in parts, and the last is returned."""
    return backend_for_maze(maze).tracing(maze, start, maze.cell(maze.goal), algorithm)


def measuring_distances(maze: Maze) -> Generator[Trace, None, Trace]:
    """Search the whole maze from its goal, so that each cell's g is its distance from there."""
    return backend_for_maze(maze).tracing(maze, maze.cell(maze.goal), NO_GOAL, Algorithm.BFS)
