"""Making mazes, and shooting holes in them.

room:    a cell at odd x and y. Rooms are numbered row by row.
passage: a pair of neighbouring rooms with the wall between them opened.

Each generator yields the passages of a spanning tree, so every room is joined, with no loops.
"""

import random
from collections.abc import Callable, Generator, Iterator
from enum import StrEnum
from itertools import product

import numpy as np

from solvers.errors import BadInput
from solvers.graph import UnionFind
from solvers.jobs import Work, finish
from solvers.maze.grid import PLAIN, WALL, Costs, Maze, check_size

Passage = tuple[int, int]

MIN_SIDE = 5
SHOT_SHARE = 0.1
_BATCH = 10_000


class Style(StrEnum):
    """The algorithm that carves a maze: recursive backtracker, randomised Prim or Kruskal."""

    BACKTRACKER = "backtracker"
    PRIM = "prim"
    KRUSKAL = "kruskal"


def new_maze(
    width: int = 50, height: int = 50, seed: int = 0, style: Style = Style.BACKTRACKER
) -> Maze:
    """A maze without loops, from the top left corner to the bottom right.

    >>> new_maze(5, 5).open_cells
    7
    """
    return finish(generating(width, height, seed, style))


def generating(
    width: int, height: int, seed: int, style: Style, shots: int = 0
) -> Generator[Work, None, Maze]:
    check_size(width, height)
    if min(width, height) < MIN_SIDE:
        raise BadInput(f"a new maze is at least {MIN_SIDE}x{MIN_SIDE}")
    across, down = (width - 1) // 2, (height - 1) // 2
    passages = []
    for passage in _GENERATORS[Style(style)](across, down, random.Random(seed)):
        passages.append(passage)
        if len(passages) % _BATCH == 0:
            yield Work("Carving the maze", len(passages) / (across * down))
    costs = np.zeros((2 * down + 1, 2 * across + 1), np.uint8)
    costs[1::2, 1::2] = PLAIN
    ys, xs = np.divmod(np.array(passages), across)
    costs[ys.sum(axis=1) + 1, xs.sum(axis=1) + 1] = PLAIN
    maze = Maze.from_costs(_stretched(costs, width, height), (1, 1), (width - 2, height - 2))
    for shot in range(shots):
        yield Work("Shooting", shot / shots)
        maze = shotgun(maze, seed)
    return maze


def shotgun(maze: Maze, seed: int = 0) -> Maze:
    """The maze with a random tenth of its inner walls gone, or at least one."""
    costs = maze.costs().copy()
    inner = costs[1:-1, 1:-1]
    walls = np.flatnonzero((inner | maze.costs_across()[1:-1, 1:-1]) == WALL)
    if not len(walls):
        return maze
    count = max(1, round(SHOT_SHARE * len(walls)))
    # Saves replay shots, so the choice must not depend on any library's random numbers.
    # These are the mixing steps of SplitMix64.
    keys = np.arange(len(walls), dtype=np.uint64)
    keys += np.uint64((seed * 0x9E3779B97F4A7C15 + len(walls) * 0xD1B54A32D192ED03) % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys ^= keys >> np.uint64(shift)
        keys *= np.uint64(factor)
    hit = walls[keys <= np.partition(keys, count - 1)[count - 1]]
    inner[np.unravel_index(hit, inner.shape)] = PLAIN
    return maze.with_costs(costs)


def _backtracker(across: int, down: int, chance: random.Random) -> Iterator[Passage]:
    """Wander until stuck, then back up: long winding corridors."""
    trail = [chance.randrange(across * down)]
    joined = bytearray(across * down)
    joined[trail[0]] = True
    while trail:
        if fresh := [room for room in _beside(trail[-1], across, down) if not joined[room]]:
            room = chance.choice(fresh)
            yield trail[-1], room
            joined[room] = True
            trail.append(room)
        else:
            trail.pop()


def _prim(across: int, down: int, chance: random.Random) -> Iterator[Passage]:
    """Grow outward from one room at random: many short dead ends."""
    first = chance.randrange(across * down)
    joined = bytearray(across * down)
    joined[first] = True
    edge = [(first, room) for room in _beside(first, across, down)]
    while edge:
        index = chance.randrange(len(edge))
        edge[index], edge[-1] = edge[-1], edge[index]
        inside, room = edge.pop()
        if not joined[room]:
            yield inside, room
            joined[room] = True
            edge += [(room, other) for other in _beside(room, across, down) if not joined[other]]


def _kruskal(across: int, down: int, chance: random.Random) -> Iterator[Passage]:
    """Open walls in a random order, unless that would close a loop: an even texture."""
    rooms = np.arange(across * down).reshape(down, across)
    firsts = np.concatenate([rooms[:, :-1], rooms[:-1]], axis=None)
    seconds = np.concatenate([rooms[:, 1:], rooms[1:]], axis=None)
    order = np.frombuffer(chance.randbytes(8 * len(firsts)), "<u8").argsort()
    joined = UnionFind[int]()
    for passage in zip(firsts[order].tolist(), seconds[order].tolist(), strict=True):
        if joined.union(*passage):
            yield passage


_GENERATORS: dict[Style, Callable[[int, int, random.Random], Iterator[Passage]]] = {
    Style.BACKTRACKER: _backtracker,
    Style.PRIM: _prim,
    Style.KRUSKAL: _kruskal,
}


def _beside(room: int, across: int, down: int) -> Iterator[int]:
    y, x = divmod(room, across)
    if x > 0:
        yield room - 1
    if x < across - 1:
        yield room + 1
    if y > 0:
        yield room - across
    if y < down - 1:
        yield room + across


def _stretched(costs: Costs, width: int, height: int) -> Costs:
    """Rooms and walls alternate, so an even size needs one line of rooms made a cell longer."""
    rooms = np.zeros_like(costs)
    rooms[1::2, 1::2] = PLAIN
    column, row = (width // 2 - 2) | 1, (height // 2 - 2) | 1
    if width % 2 == 0:
        costs = np.insert(costs, column + 1, rooms[:, column], axis=1)
        rooms = np.insert(rooms, column + 1, WALL, axis=1)
    if height % 2 == 0:
        costs = np.insert(costs, row + 1, rooms[row], axis=0)
    if width % 2 == height % 2 == 0:
        # The two lines cross in a square of wall. Make a corner of it a dead end.
        for y, x in product((row + 1, row + 2), (column + 1, column + 2)):
            if costs[y, x - 1] + costs[y, x + 1] + costs[y - 1, x] + costs[y + 1, x] == PLAIN:
                costs[y, x] = PLAIN
                break
    return costs
