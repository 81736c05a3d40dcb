"""A maze: a grid of walls and open cells, and the steps that can be taken in it.

cell:     (x, y) from the top left.
cost:     what it costs to enter a cell: 1 to 9. A wall has 0.
hedge:    a wall that a shot can clear. Every wall is one, unless it is stone.
diagonal: a step that costs √2 times as much, and may not cut the corner of a wall.
shore:    the edge between land and water in a Moving AI map. No step crosses it, so a search treats
          every cell on the other side as a wall.
unit:     the whole number in which searches add up costs. A plain step costs `STRAIGHT` units.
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

WALL, PLAIN, MAX_COST = 0, 1, 9
_COST_RULE = f"a cell's cost is a whole number up to {MAX_COST}, or 0 for a wall"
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
    afloat: bool = False  # whether the start, whose side `rows` always holds, is on water
    stone: tuple[bytes, ...] = ()  # in a maze with stone, 1 for each wall that no shot clears

    def __post_init__(self) -> None:
        if not self.rows or set(map(type, self.rows)) != {bytes} or len({*map(len, self.rows)}) > 1:
            raise BadInput("a maze's rows are bytes, all of one length; see Maze.from_costs")
        self.require_open(self.start, "start")
        self.require_open(self.goal, "goal")
        if not self.cost(self.start):
            # The start lies across the shore, so the two sides change places.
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
        if grid.dtype.kind not in "biu" or grid.min() < WALL or grid.max() > MAX_COST:
            raise BadInput(_COST_RULE)
        return cls(_as_rows(grid), (int(start[0]), int(start[1])), (int(goal[0]), int(goal[1])))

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
        """Return every cell's cost, as a read-only array indexed `[y, x]`."""
        return np.frombuffer(b"".join(self.rows), np.uint8).reshape(self.height, self.width)

    def costs_across(self) -> Costs:
        """Return the costs of the cells across the shore, indexed `[y, x]`. All others have 0."""
        cells = b"".join(self.across) or bytes(self.height * self.width)
        return np.frombuffer(cells, np.uint8).reshape(self.height, self.width)

    def stones(self) -> NDArray[np.bool_]:
        """Return which cells are stone, indexed `[y, x]`."""
        cells = b"".join(self.stone) or bytes(self.height * self.width)
        return np.frombuffer(cells, np.bool_).reshape(self.height, self.width)

    def hedges(self) -> NDArray[np.bool_]:
        """Return which cells are walls that a shot can clear, indexed `[y, x]`."""
        hedges: NDArray[np.bool_] = (self.costs() | self.costs_across() | self.stones()) == WALL
        return hedges

    def with_stones(self, stones: NDArray[Any]) -> "Maze":
        """Return a copy in which just these walls are stone. Open cells among them stay open."""
        walls = (stones > 0) & ((self.costs() | self.costs_across()) == WALL)
        return replace(self, stone=_as_rows(walls) if walls.any() else ())

    def with_costs(self, costs: Costs) -> "Maze":
        """Return a copy of the maze with these costs.

        A cell across the shore that they open moves to the start's side.
        """
        across = _as_rows(self.costs_across() * (costs == WALL)) if self.across else ()
        maze = replace(self, rows=_as_rows(costs), across=across)
        return maze.with_stones(self.stones()) if self.stone else maze

    def scaled(self, width: int, height: int, start: Cell) -> "Maze":
        """Return the maze stretched to this size, with both its start and its goal on `start`."""
        if (width, height) == (self.width, self.height):
            return replace(self, start=start, goal=start)
        ys = np.arange(height) * self.height // height
        xs = np.arange(width) * self.width // width
        rows, across = (_as_rows(costs[ys][:, xs]) for costs in (self.costs(), self.costs_across()))
        maze = Maze(rows, start, start, across if self.across else (), self.afloat)
        return maze.with_stones(self.stones()[ys][:, xs]) if self.stone else maze

    def is_open(self, cell: Cell) -> bool:
        """Return whether the cell is in the grid and is no wall, on either side of the shore."""
        x, y = cell
        return self.contains(cell) and bool(self.rows[y][x] or (self.across and self.across[y][x]))

    def is_stone(self, cell: Cell) -> bool:
        """Return whether the cell is a wall that no shot clears."""
        return bool(self.stone and self.contains(cell) and self.stone[cell[1]][cell[0]])

    def is_hedge(self, cell: Cell) -> bool:
        """Return whether the cell is a wall that a shot can clear."""
        return self.contains(cell) and not (self.is_open(cell) or self.is_stone(cell))

    def contains(self, cell: Cell) -> bool:
        """Return whether the cell is within the grid."""
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cost(self, cell: Cell) -> int:
        """Return the cost to enter a cell: 0 for a wall, across the shore, or beyond the edge."""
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
        """Return the cost of a step onto a neighbour, in units: a plain step has `STRAIGHT`."""
        slanted = cell[0] != onto[0] and cell[1] != onto[1]
        return self.rows[onto[1]][onto[0]] * (DIAGONAL if slanted else STRAIGHT)

    def painted(self, cells: Iterable[Cell], cost: int, stone: bool = False) -> "Maze":
        """Return a copy with these cells set to the cost, except for the start and the goal.

        With `stone`, the walls that this makes are stone.
        """
        if not WALL <= cost <= MAX_COST:
            raise BadInput(_COST_RULE)
        chosen = [c for c in cells if self.contains(c) and tuple(c) not in (self.start, self.goal)]
        across = self.across and _painted(self.across, chosen, WALL)
        stones = self.stone
        if stone or stones:
            blank = (bytes(self.width),) * self.height
            stones = _painted(stones or blank, chosen, stone and cost == WALL)
            stones = () if stones == blank else stones
        return replace(self, rows=_painted(self.rows, chosen, cost), across=across, stone=stones)

    def require_open(self, cell: Cell, role: str) -> None:
        """Raise `BadInput` unless the cell is open. The message calls it by its `role`."""
        place = f"the {role} {cell[0]},{cell[1]}"
        if not self.contains(cell):
            raise BadInput(f"{place} is outside the {self.width}x{self.height} grid")
        if not self.is_open(cell):
            raise BadInput(f"{place} is on a wall")


def _as_rows(costs: NDArray[Any]) -> tuple[bytes, ...]:
    """Convert an array of costs to one `bytes` for each row."""
    return tuple(map(np.ndarray.tobytes, costs.astype(np.uint8, copy=False)))


def _painted(rows: tuple[bytes, ...], cells: list[Cell], cost: int) -> tuple[bytes, ...]:
    """Return the rows with these cells set to the cost. Unchanged rows are shared, not copied."""
    changed: dict[int, bytearray] = {}
    for x, y in cells:
        changed.setdefault(y, bytearray(rows[y]))[x] = cost
    return tuple(bytes(changed[y]) if y in changed else row for y, row in enumerate(rows))


def check_size(width: int, height: int) -> None:
    """Raise `BadInput` if either side of a grid is longer than `MAX_SIDE`."""
    if max(width, height) > MAX_SIDE:
        raise BadInput(f"a {width}x{height} grid is past the limit of {MAX_SIDE}x{MAX_SIDE}")


def cost_of(units: int) -> float:
    """Convert a cost from units to plain steps. The result is an `int` if it is whole.

    >>> cost_of(3 * STRAIGHT), round(cost_of(STRAIGHT + DIAGONAL), 4)
    (3, 2.4142)
    """
    whole, rest = divmod(units, STRAIGHT)
    return units / STRAIGHT if rest else whole
