"""A maze: a grid of walls and open cells, and the steps that can be taken in it.

cell:     (x, y) from the top left.
cost:     of a cell, what it costs to enter: 1 to 9. A wall is 0.
diagonal: steps cost √2 times as much, and may not cut the corner of a wall.
shore:    no step leads from land to water or back, so to the explorer all across it is wall.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solvers.errors import BadInput

Cell = tuple[int, int]
Costs = NDArray[np.uint8]

WALL, PLAIN, DEAREST = 0, 1, 9
_COST_RULE = f"a cell's cost is a whole number up to {DEAREST}, or 0 for a wall"
MAX_SIDE = 2001
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
COMPASS = ("E", "S", "W", "N", "SE", "SW", "NW", "NE")
# Searches count in whole units, so that equal costs are exactly equal. This ratio is so near to
# √2 that it puts any two paths that fit in a maze in their true order.
STRAIGHT, DIAGONAL = 1_311_738_121, 1_855_077_841


@dataclass(frozen=True)
class Maze:
    """A grid of costs, with a start and a goal. An edited maze shares its unchanged rows.

    >>> maze = Maze.from_costs([[1, 0, 1], [1, 5, 1]], start=(0, 0), goal=(2, 0))
    >>> maze.open_cells, maze.cost((1, 1)), list(maze.neighbours((0, 1)))
    (5, 5, [(1, 1), (0, 0)])
    """

    rows: tuple[bytes, ...]
    start: Cell
    goal: Cell
    across: tuple[bytes, ...] = ()  # in a maze with water, the costs of the cells across the shore
    afloat: bool = False  # whether `rows` is the water. It always holds the start's side

    def __post_init__(self) -> None:
        if not self.rows or set(map(type, self.rows)) != {bytes} or len({*map(len, self.rows)}) > 1:
            raise BadInput("a maze's rows are bytes, all of one length; see Maze.from_costs")
        self.require_open(self.start, "start")
        self.require_open(self.goal, "goal")
        if not self.cost(self.start):
            vars(self).update(rows=self.across, across=self.rows, afloat=not self.afloat)

    def __repr__(self) -> str:
        return f"<Maze {self.width}x{self.height} from {self.start} to {self.goal}>"

    @classmethod
    def from_costs(cls, costs: ArrayLike, start: Cell, goal: Cell) -> "Maze":
        """Make a maze from rows of whole numbers, with 0 for a wall. Raises `BadInput`."""
        grid = np.asarray(costs)
        if grid.ndim != 2 or not grid.size:
            raise BadInput("a maze needs rows of cells")
        check_size(grid.shape[1], grid.shape[0])
        if grid.dtype.kind not in "biu" or grid.min() < WALL or grid.max() > DEAREST:
            raise BadInput(_COST_RULE)
        return cls(_rows(grid), (int(start[0]), int(start[1])), (int(goal[0]), int(goal[1])))

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @cached_property
    def open_cells(self) -> int:
        """The number of cells that are not walls, on the start's side of any shore."""
        return int(np.count_nonzero(self.costs()))

    def costs(self) -> Costs:
        """All the costs, as a read-only array indexed `[y, x]`."""
        return np.frombuffer(b"".join(self.rows), np.uint8).reshape(self.height, self.width)

    def costs_across(self) -> Costs:
        """As `costs`, for the cells across the shore."""
        cells = b"".join(self.across) or bytes(self.height * self.width)
        return np.frombuffer(cells, np.uint8).reshape(self.height, self.width)

    def with_costs(self, costs: Costs) -> "Maze":
        """The maze with other costs. What they open across the shore comes to this side."""
        across = _rows(self.costs_across() * (costs == WALL)) if self.across else ()
        return replace(self, rows=_rows(costs), across=across)

    def scaled(self, width: int, height: int, start: Cell) -> "Maze":
        """The maze stretched to that size, with both its ends on `start`."""
        if (width, height) == (self.width, self.height):
            return replace(self, start=start, goal=start)
        ys, xs = np.arange(height) * self.height // height, np.arange(width) * self.width // width
        rows, across = (_rows(costs[ys][:, xs]) for costs in (self.costs(), self.costs_across()))
        return Maze(rows, start, start, across if self.across else (), self.afloat)

    def is_open(self, cell: Cell) -> bool:
        """Whether one can stand on the cell, on either side of the shore."""
        x, y = cell
        return self.contains(cell) and bool(self.rows[y][x] or (self.across and self.across[y][x]))

    def contains(self, cell: Cell) -> bool:
        """Whether the cell is within the grid."""
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cost(self, cell: Cell) -> int:
        """What it costs to enter the cell: 0 for a wall, and for all beyond the edge."""
        return self.rows[cell[1]][cell[0]] if self.contains(cell) else WALL

    def neighbours(self, cell: Cell, diagonal: bool = False) -> Iterator[Cell]:
        """Yield the open cells one step away. A diagonal step may not cut a wall's corner."""
        x, y = cell
        rows, width, height = self.rows, self.width, self.height
        for dx, dy in STEPS if diagonal else STEPS[:4]:
            if not (0 <= x + dx < width and 0 <= y + dy < height and rows[y + dy][x + dx]):
                continue
            if not (dx and dy) or (self.cost((x + dx, y)) and self.cost((x, y + dy))):
                yield x + dx, y + dy

    def step_units(self, cell: Cell, onto: Cell) -> int:
        """The cost of a step onto a neighbour, in units of which a plain step has `STRAIGHT`."""
        slanted = cell[0] != onto[0] and cell[1] != onto[1]
        return self.rows[onto[1]][onto[0]] * (DIAGONAL if slanted else STRAIGHT)

    def painted(self, cells: Iterable[Cell], cost: int) -> "Maze":
        """The maze with these cells set to the cost. The start and the goal stay as they are."""
        if not WALL <= cost <= DEAREST:
            raise BadInput(_COST_RULE)
        chosen = [c for c in cells if self.contains(c) and tuple(c) not in (self.start, self.goal)]
        across = self.across and _painted(self.across, chosen, WALL)
        return replace(self, rows=_painted(self.rows, chosen, cost), across=across)

    def require_open(self, cell: Cell, role: str) -> None:
        """Raise `BadInput` unless the cell is open. The message calls it by its `role`."""
        place = f"the {role} {cell[0]},{cell[1]}"
        if not self.contains(cell):
            raise BadInput(f"{place} is outside the {self.width}x{self.height} grid")
        if not self.is_open(cell):
            raise BadInput(f"{place} is on a wall")


def _rows(costs: NDArray[Any]) -> tuple[bytes, ...]:
    return tuple(map(np.ndarray.tobytes, costs.astype(np.uint8, copy=False)))


def _painted(rows: tuple[bytes, ...], cells: list[Cell], cost: int) -> tuple[bytes, ...]:
    changed: dict[int, bytearray] = {}
    for x, y in cells:
        changed.setdefault(y, bytearray(rows[y]))[x] = cost
    return tuple(bytes(changed[y]) if y in changed else row for y, row in enumerate(rows))


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise BadInput(f"a {width}x{height} grid is past the limit of {MAX_SIDE}x{MAX_SIDE}")


def cost_of(units: int) -> float:
    """
    >>> cost_of(3 * STRAIGHT), round(cost_of(STRAIGHT + DIAGONAL), 4)
    (3, 2.4142)
    """
    whole, rest = divmod(units, STRAIGHT)
    return units / STRAIGHT if rest else whole
