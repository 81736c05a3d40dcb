"""Generates mazes, and shoots holes in their walls.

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
from solvers.graph.union_find import UnionFind
from solvers.jobs import Work, finish
from solvers.maze.grid import PLAIN, WALL, Costs, Maze, check_size
from solvers.stable_random import AnyRandom

Passage = tuple[int, int]

MIN_SIDE = 5
SHOT_SHARE = 0.1  # the share of the inner walls that one shot removes
_BATCH = 10_000  # passages carved between two reports of progress


class Style(StrEnum):
    """The algorithm that carves a maze: recursive backtracker, randomised Prim or Kruskal."""

    BACKTRACKER = "backtracker"
    PRIM = "prim"
    KRUSKAL = "kruskal"


def new_maze(
    width: int = 50, height: int = 50, seed: int = 0, style: Style = Style.BACKTRACKER
) -> Maze:
    """Make a maze without loops, with its start at the top left and its goal at the bottom right.

    >>> new_maze(5, 5).open_cells
    7
    """
    return finish(generating(width, height, seed, style))


def generating(
    width: int, height: int, seed: int, style: Style, shots: int = 0
) -> Generator[Work, None, Maze]:
    """Carve a new maze and fire `shots` shots at it, yielding progress. Returns the maze."""
    check_size(width, height)
    if min(width, height) < MIN_SIDE:
        raise BadInput(f"a new maze is at least {MIN_SIDE}x{MIN_SIDE}")
    across, down = (width - 1) // 2, (height - 1) // 2
    passages = []
    for passage in _GENERATORS[Style(style)](across, down, random.Random(seed)):
        passages.append(passage)
        if len(passages) % _BATCH == 0:
            yield Work("Carving the maze", len(passages) / (across * down))
    costs = _carved(across, down, passages)
    maze = Maze.from_costs(_stretched(costs, width, height), (1, 1), (width - 2, height - 2))
    for shot in range(shots):
        yield Work("Shooting", shot / shots)
        maze = shotgun(maze, seed)
    return maze


def corridors(across: int, down: int, rng: AnyRandom) -> Costs:
    """Return the costs of a small maze without loops, of so many rooms across and down."""
    return _carved(across, down, list(_backtracker(across, down, rng)))


def _carved(across: int, down: int, passages: list[Passage]) -> Costs:
    """Return the costs of a grid of walls in which every room, and these passages, are open."""
    costs = np.zeros((2 * down + 1, 2 * across + 1), np.uint8)
    costs[1::2, 1::2] = PLAIN
    ys, xs = np.divmod(np.array(passages), across)
    costs[ys.sum(axis=1) + 1, xs.sum(axis=1) + 1] = PLAIN
    return costs


def shotgun(maze: Maze, seed: int = 0) -> Maze:
    """Return the maze with a random tenth of its inner walls removed, and at least one.

    Stone is spared. If it has no other inner wall, the very same object is returned.
    """
    costs = maze.costs().copy()
    inner = costs[1:-1, 1:-1]
    walls = np.flatnonzero(maze.hedges()[1:-1, 1:-1])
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


def _backtracker(across: int, down: int, rng: AnyRandom) -> Iterator[Passage]:
    """Yield the passages of a random depth-first walk, which makes long winding corridors."""
    stack = [rng.randrange(across * down)]
    joined = bytearray(across * down)
    joined[stack[0]] = True
    while stack:
        if unjoined := [
            room for room in _adjacent_rooms(stack[-1], across, down) if not joined[room]
        ]:
            room = rng.choice(unjoined)
            yield stack[-1], room
            joined[room] = True
            stack.append(room)
        else:
            stack.pop()


def _prim(across: int, down: int, rng: random.Random) -> Iterator[Passage]:
    """Yield the passages of randomised Prim's algorithm, which makes many short dead ends."""
    first = rng.randrange(across * down)
    joined = bytearray(across * down)
    joined[first] = True
    frontier = [(first, room) for room in _adjacent_rooms(first, across, down)]
    while frontier:
        index = rng.randrange(len(frontier))
        frontier[index], frontier[-1] = frontier[-1], frontier[index]
        inside, room = frontier.pop()
        if not joined[room]:
            yield inside, room
            joined[room] = True
            frontier += [
                (room, other) for other in _adjacent_rooms(room, across, down) if not joined[other]
            ]


def _kruskal(across: int, down: int, rng: random.Random) -> Iterator[Passage]:
    """Yield the passages of randomised Kruskal's algorithm, which makes an even texture."""
    rooms = np.arange(across * down).reshape(down, across)
    firsts = np.concatenate([rooms[:, :-1], rooms[:-1]], axis=None)
    seconds = np.concatenate([rooms[:, 1:], rooms[1:]], axis=None)
    order = np.frombuffer(rng.randbytes(8 * len(firsts)), "<u8").argsort()
    joined = UnionFind[int]()
    for passage in zip(firsts[order].tolist(), seconds[order].tolist(), strict=True):
        if joined.union(*passage):
            yield passage


_GENERATORS: dict[Style, Callable[[int, int, random.Random], Iterator[Passage]]] = {
    Style.BACKTRACKER: _backtracker,
    Style.PRIM: _prim,
    Style.KRUSKAL: _kruskal,
}


def _adjacent_rooms(room: int, across: int, down: int) -> Iterator[int]:
    """Yield the rooms that are next to a room, in a grid of `across` by `down` rooms."""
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
    """Return a carved grid enlarged to exactly this size, still without loops.

    Rooms and walls alternate, so carving gives odd sides. An even side gets one more line of cells.
    """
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
