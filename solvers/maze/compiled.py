"""A maze made ready for the kernels, which can then be searched any number of times."""

import numpy as np
from numpy.typing import NDArray

from solvers.maze import kernels
from solvers.maze.grid import STEPS, Cell, Maze
from solvers.maze.kernels import EPOCH_STEP, FULL, WALL_MARK, Field, Query
from solvers.maze.methods import Algorithm
from solvers.search.trace import Trace

_FIRST_ROOM = 1 << 17
# How much g and h count toward a cell's place on the frontier.
_WEIGHTS = {Algorithm.HEAP: (1, 1), Algorithm.DIJKSTRA: (1, 0), Algorithm.GREEDY: (0, 1)}


class CompiledMaze:
    def __init__(self, maze: Maze) -> None:
        costs = np.pad(maze.costs(), 1)
        stride = costs.shape[1]
        self.field = Field(
            costs.ravel(),
            np.empty(costs.size, np.uint16),
            np.full(maze.open_cells + 1, 0, np.int32),
            np.full(_FIRST_ROOM, 0, np.int64),
            np.array([dx + dy * stride for dx, dy in STEPS], np.int64),
            stride,
        )
        self._path = np.full((maze.open_cells, 2), 0, np.int32)
        self._epoch = self._clear()

    def search(
        self, start: Cell, goal: Cell, algorithm: Algorithm, diagonal: bool
    ) -> tuple[NDArray[np.int32] | None, int, int]:
        """The path, its cost in units, and the number of cells visited."""
        if algorithm in _WEIGHTS:
            whole_numbers = not diagonal and algorithm is not Algorithm.GREEDY
            search = kernels.bucket_search if whole_numbers else kernels.heap_search
        else:
            search = kernels.depth_first if algorithm is Algorithm.STACK else kernels.breadth_first
        ends = [int((y + 1) * self.field.stride + x + 1) for x, y in (start, goal)]
        weights = _WEIGHTS.get(algorithm, (0, 0))
        while True:
            query = Query(ends[0], ends[1], self._next_epoch(), 8 if diagonal else 4, *weights)
            if (visited := search(self.field, query)) != FULL:
                break
            self.field = self.field._replace(room=np.empty(8 * len(self.field.room), np.int64))
        if self.field.order[visited - 1] != query.goal:
            return None, 0, visited
        first, units = kernels.trace_back(self.field, query, self._path)
        return self._path[first:].copy(), units, visited

    def trace(self, visited: int, path: NDArray[np.int32] | None, diagonal: bool) -> Trace:
        """Return the trace of the last search, which visited so many cells and found this path."""
        field = self.field
        g = np.full(len(field.costs), kernels.UNREACHED)
        frontier_sizes = np.empty(visited, np.int32)
        kernels.retrace(field, 8 if diagonal else 4, path is not None, g, frontier_sizes)
        order = field.order[:visited]
        ys, xs = np.divmod(order, field.stride)
        width = field.stride - 2
        trace = Trace(
            ids=range(width * (len(field.costs) // field.stride - 2)),
            expanded=(ys - 1) * width + xs - 1,
            g=g[order],
            frontier_sizes=frontier_sizes,
        )
        if path is not None:
            trace.path_nodes = path[:, kernels.Y] * width + path[:, kernels.X]
        return trace

    def _next_epoch(self) -> int:
        if self._epoch + 2 * EPOCH_STEP > WALL_MARK:  # once in 8,000 searches
            self._epoch = self._clear()
        self._epoch += EPOCH_STEP
        return self._epoch

    def _clear(self) -> int:
        np.multiply(self.field.costs == 0, np.uint16(WALL_MARK), out=self.field.marks)
        return 0


def warm_up() -> None:
    tiny = CompiledMaze(Maze((b"\1\1",), (0, 0), (1, 0)))
    for algorithm in Algorithm:
        tiny.search((0, 0), (1, 0), algorithm, False)
    tiny.trace(1, None, False)
