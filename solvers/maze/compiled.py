"""Runs the maze's search kernels: owns their arrays, and chooses the kernel for each searcher."""

import numpy as np
from numpy.typing import NDArray

from solvers.maze import kernels
from solvers.maze.grid import STEPS, Cell, Maze
from solvers.maze.kernels import EPOCH_STEP, FULL, WALL_MARK, Query, SearchArrays
from solvers.maze.methods import Algorithm
from solvers.search.trace import Trace

_INITIAL_CAPACITY = 1 << 17
_GROWTH = 8  # the factor by which a full frontier is enlarged
# The weights of g and of h in a cell's priority, for each best-first searcher.
_WEIGHTS = {Algorithm.HEAP: (1, 1), Algorithm.DIJKSTRA: (1, 0), Algorithm.GREEDY: (0, 1)}


class CompiledMaze:
    """A maze as the kernels' arrays, which can be searched any number of times."""

    def __init__(self, maze: Maze) -> None:
        costs = np.pad(maze.costs(), 1)
        stride = costs.shape[1]
        self.arrays = SearchArrays(
            costs=costs.ravel(),
            marks=np.empty(costs.size, np.uint16),
            order=np.full(maze.open_cells + 1, 0, np.int32),
            frontier=np.full(_INITIAL_CAPACITY, 0, np.int64),
            offsets=np.array([dx + dy * stride for dx, dy in STEPS], np.int64),
            stride=stride,
        )
        self._path = np.full((maze.open_cells, 2), 0, np.int32)
        self._reset_marks()

    def search(
        self, start: Cell, goal: Cell, algorithm: Algorithm, diagonal: bool
    ) -> tuple[NDArray[np.int32] | None, int, int]:
        """Search once, and return the path, its cost in units, and how many cells were visited.

        The path is None if the goal cannot be reached.
        """
        if algorithm is Algorithm.STACK:
            search = kernels.depth_first
        elif algorithm is Algorithm.QUEUE:
            search = kernels.breadth_first
        elif diagonal or algorithm is Algorithm.GREEDY:
            search = kernels.heap_search
        else:
            search = kernels.bucket_search
        ends = [int((y + 1) * self.arrays.stride + x + 1) for x, y in (start, goal)]
        directions = 8 if diagonal else 4
        weights = _WEIGHTS.get(algorithm, (0, 0))
        while True:
            query = Query(ends[0], ends[1], self._next_epoch(), directions, *weights)
            visited = search(self.arrays, query)
            if visited != FULL:
                break
            larger = np.empty(_GROWTH * len(self.arrays.frontier), np.int64)
            self.arrays = self.arrays._replace(frontier=larger)
        if self.arrays.order[visited - 1] != query.goal:
            return None, 0, visited
        first, units = kernels.reconstruct_path(self.arrays, query, self._path)
        return self._path[first:].copy(), units, visited

    def trace(self, visited: int, path: NDArray[np.int32] | None, diagonal: bool) -> Trace:
        """Return the trace of the last search, which visited so many cells and found this path."""
        arrays = self.arrays
        g = np.full(len(arrays.costs), kernels.UNREACHED)
        frontier_sizes = np.empty(visited, np.int32)
        kernels.fill_trace(arrays, 8 if diagonal else 4, path is not None, g, frontier_sizes)
        order = arrays.order[:visited]
        ys, xs = np.divmod(order, arrays.stride)
        width = arrays.stride - 2
        trace = Trace(
            ids=range(width * (len(arrays.costs) // arrays.stride - 2)),
            expanded=(ys - 1) * width + xs - 1,
            g=g[order],
            frontier_sizes=frontier_sizes,
        )
        if path is not None:
            trace.path_nodes = path[:, kernels.Y] * width + path[:, kernels.X]
        return trace

    def _next_epoch(self) -> int:
        """Return the epoch for a new search, which is above every mark of the earlier ones."""
        if self._epoch + 2 * EPOCH_STEP > WALL_MARK:  # This happens once in 8,000 searches.
            self._reset_marks()
        self._epoch += EPOCH_STEP
        return self._epoch

    def _reset_marks(self) -> None:
        """Mark every open cell as unvisited, and start the epochs again from 0."""
        np.multiply(self.arrays.costs == 0, np.uint16(WALL_MARK), out=self.arrays.marks)
        self._epoch = 0


def warm_up() -> None:
    """Run every search kernel once, so that each is compiled or loaded from the cache."""
    tiny = CompiledMaze(Maze((b"\1\1",), (0, 0), (1, 0)))
    for algorithm in Algorithm:
        tiny.search((0, 0), (1, 0), algorithm, False)
    tiny.trace(1, None, False)
