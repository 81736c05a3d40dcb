"""One search loop. The container that holds its frontier decides which search it is.

trail:    a way from the start to some cell.
frontier: the trails found but not yet followed.
visited:  a cell is visited when the first trail to it leaves the frontier.
g, h, f:  a trail's cost so far, the estimate of the rest, and their sum.
"""

from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from solvers.graph import MinHeap, Queue, Searcher, Stack
from solvers.maze.grid import Cell, Maze
from solvers.maze.heuristics import units_apart


class Algorithm(StrEnum):
    """A search, named after its frontier or its priority."""

    STACK = "stack"  # depth first
    QUEUE = "queue"  # breadth first: the fewest steps
    HEAP = "heap"  # A*, by f: the least cost
    DIJKSTRA = "dijkstra"  # by g: the least cost
    GREEDY = "greedy"  # by h


RACERS = (Algorithm.STACK, Algorithm.QUEUE, Algorithm.HEAP)
# How much g and h count toward a trail's place in the heap.
PRIORITIES = {Algorithm.HEAP: (1, 1), Algorithm.DIJKSTRA: (1, 0), Algorithm.GREEDY: (0, 1)}


class Trail(NamedTuple):
    end: Cell
    g: int  # in the units of `grid.STRAIGHT`
    serial: int  # the order in which trails were found
    before: int | None  # the serial of the trail that this extends


def explore(maze: Maze, frontier: Searcher[Trail], diagonal: bool = False) -> Iterator[Trail]:
    """Yield the trail to each cell as it is visited. The last is the goal's, if there is one."""
    serials, visited = count(), set()
    frontier.add(Trail(maze.start, 0, next(serials), None))
    while frontier:
        trail = frontier.remove()
        if trail.end in visited:
            continue
        visited.add(trail.end)
        yield trail
        if trail.end == maze.goal:
            return
        for cell in maze.neighbours(trail.end, diagonal):
            if cell not in visited:
                g = trail.g + maze.step_units(trail.end, cell)
                frontier.add(Trail(cell, g, next(serials), trail.serial))


def new_frontier(
    algorithm: Algorithm,
    goal: Cell,
    diagonal: bool,
    heuristic: str | None = None,
    weight: float = 1,
) -> Searcher[Trail]:
    if algorithm not in PRIORITIES:
        return Stack() if algorithm is Algorithm.STACK else Queue()
    g_weight, h_weight = PRIORITIES[algorithm]
    heuristic = heuristic or ("octile" if diagonal else "manhattan")
    weight = weight if g_weight and weight != 1 else 1  # a whole 1 keeps the sums exact

    def trail_estimator(trail: Trail) -> tuple[float, int]:
        """Among equals the newest trail comes first, so that it runs on to the goal."""
        h = weight * units_apart(heuristic, trail.end, goal)
        return g_weight * trail.g + h_weight * h, -trail.serial

    return MinHeap(key=trail_estimator)
