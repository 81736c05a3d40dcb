"""The heap maze as a problem for a search."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import msgspec
import numpy as np

from solvers.documents import convert
from solvers.errors import BadInput
from solvers.maze.grid import STRAIGHT, Cell, Maze
from solvers.maze.heuristics import default_heuristic, units_apart
from solvers.search.problem import ZERO, Heuristic, Id, Point, Shape, StoredProblem, block

_HEURISTICS = {
    "manhattan": Heuristic("Manhattan", "Across plus down: exact on open ground with four ways"),
    "octile": Heuristic("Octile", "Exact on open ground with diagonal steps"),
    "euclidean": Heuristic("Euclidean", "The straight line"),
    "chebyshev": Heuristic("Chebyshev", "The greater of across and down"),
    "zero": ZERO,
}
_MAX_WALLS = 50_000  # the most runs of wall that Posthoc is asked to draw


class _ProblemJson(msgspec.Struct):
    """A maze problem as a save or a trace file holds it."""

    costs: list[str]  # a digit for each cell, and 0 for a wall
    start: Cell
    goal: Cell
    diagonal: bool = False


class MazeProblem(StoredProblem[Cell]):
    """A path through a maze. Nodes are cells, as (x, y). A cell's id is `y * width + x`."""

    kind = "maze"
    reversible = True

    def __init__(self, maze: Maze, diagonal: bool = False) -> None:
        self.maze = maze
        self.diagonal = diagonal
        self.start = maze.start
        self.goal = maze.goal
        self._width, self._height = maze.width, maze.height

    def is_goal(self, node: Cell) -> bool:
        return node == self.goal

    def neighbours(self, node: Cell) -> Iterable[tuple[Cell, float]]:
        cells = self.maze.neighbours(node, self.diagonal)
        return [(cell, self.maze.step_units(node, cell) / STRAIGHT) for cell in cells]

    @property
    def _heuristics(self) -> Mapping[str, Heuristic]:
        default = default_heuristic(self.diagonal)
        return {default: _HEURISTICS[default]} | _HEURISTICS

    def _estimate(self, name: str) -> Callable[[Cell], float]:
        return lambda cell: units_apart(name, cell, self.goal) / STRAIGHT

    @property
    def goal_id(self) -> Id:
        return self.id_of(self.goal)

    def id_of(self, node: Cell) -> Id:
        x, y = node
        inside = 0 <= x < self._width and 0 <= y < self._height
        return int(y * self._width + x) if inside else f"({x}, {y})"

    def node_of(self, id: Id) -> Cell | None:
        cell = (id % self._width, id // self._width) if isinstance(id, int) else (-1, -1)
        return cell if self.maze.cost(cell) else None

    def name(self, id: Id) -> str:
        return f"({id % self._width}, {id // self._width})" if isinstance(id, int) else id

    def place(self, id: Id) -> Point:
        y, x = divmod(id, self._width) if isinstance(id, int) else (-1, -1)
        return x + 0.5, y + 0.5

    def shapes(self) -> list[Shape]:
        edges = np.diff((self.maze.costs() == 0).astype(np.int8), axis=1, prepend=0, append=0)
        # Each run of wall is (y, x) of its first cell, then (y, x) of the cell just past its end.
        runs = np.argwhere(edges).reshape(-1, 4)
        ground = block(0, 0, self._width, self._height, 0.1)
        listed = runs.tolist() if len(runs) <= _MAX_WALLS else []
        return [ground, *(block(x, y, end - x, 1) for y, x, _, end in listed)]

    def write(self) -> Any:
        rows = [row.tobytes().decode() for row in self.maze.costs() + np.uint8(ord("0"))]
        return msgspec.to_builtins(_ProblemJson(rows, self.start, self.goal, self.diagonal))

    @classmethod
    def read(cls, value: Any) -> Self:
        given = convert(value, _ProblemJson)
        cells = "".join(given.costs)
        if len(set(map(len, given.costs))) != 1 or not (cells.isascii() and cells.isdigit()):
            raise BadInput("costs: the rows are digits, and all of one length")
        costs = np.frombuffer(cells.encode(), np.uint8).reshape(len(given.costs), -1) - ord("0")
        return cls(Maze.from_costs(costs, given.start, given.goal), given.diagonal)


class ExactMazeProblem(MazeProblem):
    """A maze problem whose costs are whole units, so that it has exactly the kernels' ties."""

    exact = True

    def neighbours(self, node: Cell) -> Iterable[tuple[Cell, float]]:
        cells = self.maze.neighbours(node, self.diagonal)
        return [(cell, self.maze.step_units(node, cell)) for cell in cells]

    def _estimate(self, name: str) -> Callable[[Cell], float]:
        return lambda cell: units_apart(name, cell, self.goal)
