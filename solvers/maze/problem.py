"""The heap maze as a problem for a search, without aimed shots and with them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Self

import msgspec
import numpy as np

from solvers.documents import convert
from solvers.errors import BadInput, located
from solvers.maze.grid import STEPS, STRAIGHT, WALL, Cell, Maze
from solvers.maze.heuristics import default_heuristic, units_apart
from solvers.search.problem import ZERO, Heuristic, Id, Point, Shape, StoredProblem, block

_HEURISTICS = {
    "manhattan": Heuristic("Manhattan", "Across plus down: exact on open ground with four ways"),
    "octile": Heuristic("Octile", "Exact on open ground with diagonal steps"),
    "euclidean": Heuristic("Euclidean", "The straight line"),
    "chebyshev": Heuristic("Chebyshev", "The greater of across and down"),
    "zero": ZERO,
}
MAX_SHOTS = 1000
MAX_POSITIONS = 1_000_000  # the most cells times numbers of shots left that a `ShotsProblem` has
_MAX_WALLS = 50_000  # the most runs of wall that Posthoc is asked to draw

Position = tuple[int, int, int]  # a cell's x and y, and how many shots are left


class _ProblemJson(msgspec.Struct):
    """A maze problem as a save or a trace file holds it."""

    costs: list[str]  # a digit for each cell, and 0 for a wall
    start: Cell
    goal: Cell
    diagonal: bool = False


class _ShotsJson(msgspec.Struct):
    """A problem with shots as a save or a trace file holds it."""

    maze: Any  # from `MazeProblem.write`
    stone: list[Cell]
    shots: Annotated[int, msgspec.Meta(ge=0, le=MAX_SHOTS)]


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


class ShotsProblem(StoredProblem[Position]):
    """A path through a maze that may shoot some hedges. Nodes are (x, y, shots left).

    A step into a hedge spends a shot and costs 1. A node need not say which hedges are gone, since
    a cheapest path enters no cell twice. A diagonal step never passes the corner of a hedge.

    The maze is drawn once for each number of shots fired, and each such layer has its own ids:
    `fired * width * height + y * width + x`.
    """

    kind = "maze-shots"

    def __init__(self, maze: Maze, shots: int, diagonal: bool = False) -> None:
        self.cells = maze.width * maze.height
        if self.cells * (shots + 1) > MAX_POSITIONS:
            size = f"{self.cells:,} cells with 0 to {shots:,} shots left"
            raise BadInput(f"{size} are past this search's limit of {MAX_POSITIONS:,} positions")
        self.maze = maze
        self.shots = shots
        self.start = *maze.start, shots
        self.walking = MazeProblem(maze, diagonal)  # the same problem without shots
        # The layers are drawn side by side, so many in a row that the whole is about 3 by 2.
        layers = shots + 1
        in_a_row = round((1.5 * layers * maze.height / maze.width) ** 0.5)
        self.layers_in_a_row = max(1, min(layers, in_a_row))

    @cached_property
    def _hedges(self) -> list[list[bool]]:
        """By row and column, with a last row and column of False for all that is off the grid."""
        hedges: list[list[bool]] = np.pad(self.maze.hedges(), (0, 1)).tolist()
        return hedges

    def is_goal(self, node: Position) -> bool:
        return node[:2] == self.maze.goal

    def neighbours(self, node: Position) -> Iterable[tuple[Position, float]]:
        x, y, left = node
        edges = [((*cell, left), cost) for cell, cost in self.walking.neighbours((x, y))]
        if left:
            beside = ((x + dx, y + dy) for dx, dy in STEPS[:4])
            edges += [((a, b, left - 1), 1) for a, b in beside if self._hedges[b][a]]
        return edges

    @property
    def _heuristics(self) -> Mapping[str, Heuristic]:
        return self.walking.heuristics

    def _estimate(self, name: str) -> Callable[[Position], float]:
        estimate = self.walking.heuristic(name)  # it ignores walls, so shots cannot beat it
        return lambda node: estimate(node[:2])

    def id_of(self, node: Position) -> Id:
        x, y, left = node
        if not (self.maze.contains((x, y)) and 0 <= left <= self.shots):
            return str(node)
        return int((self.shots - left) * self.cells + y * self.maze.width + x)

    def node_of(self, id: Id) -> Position | None:
        if not (isinstance(id, int) and 0 <= id < self.cells * (self.shots + 1)):
            return None
        fired, cell = divmod(id, self.cells)
        y, x = divmod(cell, self.maze.width)
        enterable = self.maze.cost((x, y)) or (fired and self._hedges[y][x])
        return (x, y, self.shots - fired) if enterable else None

    def name(self, id: Id) -> str:
        return str(self.node_of(id) or id)

    def corner(self, fired: int) -> tuple[int, int]:
        """Return the top left corner of a layer, in the drawing of all layers side by side."""
        down, right = divmod(fired, self.layers_in_a_row)
        return right * (self.maze.width + 1), down * (self.maze.height + 1)

    def place(self, id: Id) -> Point:
        """Return where a node is drawn. Any other id is put on the first layer's goal."""
        x, y, left = self.node_of(id) or (*self.maze.goal, self.shots)
        right, down = self.corner(self.shots - left)
        return right + x + 0.5, down + y + 0.5

    def shapes(self) -> list[Shape]:
        layer = self.walking.shapes()
        if len(layer) * (self.shots + 1) > _MAX_WALLS:
            layer = layer[:1]
        corners = map(self.corner, range(self.shots + 1))
        return [
            each | {"x": each["x"] + x, "y": each["y"] + y} for x, y in corners for each in layer
        ]

    def write(self) -> Any:
        stone = np.argwhere(self.maze.stones() | (self.maze.costs_across() > 0))[:, ::-1]
        return {"maze": self.walking.write(), "stone": stone.tolist(), "shots": self.shots}

    @classmethod
    def read(cls, value: Any) -> Self:
        given = convert(value, _ShotsJson)
        with located("maze"):
            walking = MazeProblem.read(given.maze)
        if not all(map(walking.maze.is_hedge, given.stone)):
            raise BadInput("stone: each of these cells must be a wall")
        return cls(walking.maze.painted(given.stone, WALL, True), given.shots, walking.diagonal)
