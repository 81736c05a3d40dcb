"""The rules of thumb by which beginners move, each blind to something that matters."""

import random
from collections.abc import Iterable
from enum import Enum, auto

from solvers.hex.routes import shortest_route
from solvers.hex.rules import Cell, Position, Stone, distance, neighbours


class Habit(Enum):
    """A way to choose a move at a glance, without the network."""

    HUDDLE = auto()  # anywhere beside an own stone
    CHAIN = auto()  # the next cell of the own shortest path, blind to threats and to bridges
    BLOCK = auto()  # on the opponent's shortest path, but so close that it is easily passed
    BRIDGE = auto()  # along the own shortest route by bridges, blind to threats


def habitual_move(position: Position, habit: Habit, rng: random.Random) -> Cell:
    """Return a cell that the habit suggests, in a game that is not over.

    Where it suggests none, as on an empty board, the cell is one of those nearest the centre.
    """
    mover = position.to_move
    cells: list[Cell] = []
    if habit is Habit.HUDDLE:
        cells = _empty_beside(position, mover, position.cells(Stone.EMPTY))
    elif habit is Habit.BRIDGE and mover in position.stones:
        route = shortest_route(position, mover)
        cells = [cell for cell in (route.cells if route else ()) if not position[cell]]
        cells = _nearest(cells, position.cells(mover))
    if not cells:
        colour = mover.other if habit is Habit.BLOCK else mover
        path = position.shortest_path(colour) or []
        cells = _empty_beside(position, colour, path)
        if not cells and colour in position.stones:
            cells = [cell for cell in path if not position[cell]]
    centre = (position.size // 2,) * 2
    return rng.choice(cells or _nearest(position.cells(Stone.EMPTY), [centre]))


def _empty_beside(position: Position, colour: Stone, cells: Iterable[Cell]) -> list[Cell]:
    """Return those of the cells that are empty and touch a stone of the colour."""
    own = set(position.cells(colour))
    around = neighbours(position.size)
    return [cell for cell in cells if not position[cell] and not own.isdisjoint(around[cell])]


def _nearest(cells: list[Cell], targets: list[Cell]) -> list[Cell]:
    """Return the cells that are at most two steps from a target, or failing that the nearest."""
    steps = {cell: min(distance(cell, target) for target in targets) for cell in cells}
    reach = max(2, min(steps.values(), default=0))
    return [cell for cell in cells if steps[cell] <= reach]
