"""The backend for small mazes, which reads, checks, searches and carves them without kernels.

For a small file, loading Numba would take longer than the work. Searches run on the shared search
loop, and `compiled.py` gives the same answers.
"""

import re
from collections.abc import Callable, Generator, Iterable

import numpy as np
from numpy.typing import NDArray

from solvers.search.loop import Strategy, expansions
from solvers.search.method import Algorithm
from solvers.search.problem import Problem
from solvers.search.trace import Trace
from solvers.search.tracing import trace_in_parts
from solvers.spider.maze import BITS, DOWN, EAST, LETTERS, NORTH, OPPOSITE, SOUTH, UP, WEST, Maze
from solvers.spider.methods import METHODS, manhattan

_ROW = re.compile(rb"\s*+((?:[01]{6}(?:[ \t]++|(?=[\r\n])|\Z))++)(?=[\r\n]|\Z)")
_PART = 10_000  # expansions in a part of a trace, or between two reports of progress
_OPEN_DIRECTIONS = [
    [direction for direction in range(6) if exits & BITS[direction]] for exits in range(64)
]
_AXES = ((UP, DOWN), (SOUTH, NORTH), (EAST, WEST))


def read_rows(
    data: bytes, position: int, columns: int, exits: NDArray[np.uint8]
) -> tuple[int, int]:
    """Parse rows of cells from `position` into `exits`, until it is full or a row is bad.

    Returns the position after the last good row, and the number of good rows.
    """
    digits = bytearray()
    while len(digits) < 6 * len(exits):
        match = _ROW.match(data, position)
        if not match:
            break
        row = match[1].translate(None, b" \t")
        if len(row) != 6 * columns:
            break
        digits += row
        position = match.end()
    bits = np.frombuffer(digits, np.uint8).reshape(-1, 6) & 1
    exits[: len(bits)] = bits @ np.array(BITS, np.uint8)
    return position, len(bits) // columns


def first_bad_exit(maze: Maze) -> int:
    """Return the first cell with an exit that leaves the box or does not open back, or -1."""
    exits = maze.exits.reshape(maze.size)
    faulty = np.zeros(maze.size, bool)
    for axis, (forward, backward) in enumerate(_AXES):
        along = np.moveaxis(exits, axis, 0)
        marks = np.moveaxis(faulty, axis, 0)
        opens_forward = along & BITS[forward] > 0
        opens_back = along & BITS[backward] > 0
        marks[:-1] |= opens_forward[:-1] & ~opens_back[1:]
        marks[1:] |= opens_back[1:] & ~opens_forward[:-1]
        marks[-1] |= opens_forward[-1]
        marks[0] |= opens_back[0]
    return int(faulty.argmax()) if faulty.any() else -1


def shortest_path(maze: Maze) -> Generator[float, None, bytes | None]:
    """Search breadth first, yielding the share of the maze visited.

    Returns the letters of a shortest path, or None if there is no path.
    """
    problem = _CellProblem(maze, maze.cell(maze.start), maze.cell(maze.goal))
    for step, (entry, _) in enumerate(expansions(Strategy(problem, METHODS[Algorithm.BFS]))):
        if step % _PART == 0:
            yield step / len(maze)
        if problem.is_goal(entry.node):
            directions = maze.directions_along(np.array(entry.path(), np.int32))
            return "".join(LETTERS[direction] for direction in directions).encode()
    return None


def tracing(
    maze: Maze, start: int, goal: int, algorithm: Algorithm
) -> Generator[Trace, None, Trace]:
    """Search between two cells. The trace is yielded in parts, and the last is returned."""
    problem = _CellProblem(maze, start, goal)
    steps = expansions(Strategy(problem, METHODS[algorithm]))
    return trace_in_parts(problem, steps, len(maze), _PART)


class _CellProblem(Problem[int]):
    """A path between two cells. Its nodes are their numbers, which are quicker than places."""

    def __init__(self, maze: Maze, start: int, goal: int) -> None:
        self.start = start
        self._goal = goal
        self._maze = maze

    def is_goal(self, node: int) -> bool:
        return node == self._goal

    def neighbours(self, node: int) -> Iterable[tuple[int, float]]:
        offsets = self._maze.offsets
        return [
            (node + offsets[direction], 1)
            for direction in _OPEN_DIRECTIONS[self._maze.exits.item(node)]
        ]

    def heuristic(self, name: str | None = None) -> Callable[[int], float]:
        if name == "zero":
            return super().heuristic(name)
        goal = self._maze.place(self._goal)
        return lambda cell: manhattan(self._maze.place(cell), goal)


def follow_moves(maze: Maze, letters: bytes) -> tuple[int, int]:
    """Make these moves from the start. Returns the cell reached, and how many could be made."""
    cell = maze.cell(maze.start)
    for made, letter in enumerate(letters):
        direction = LETTERS.index(chr(letter))
        if not maze.exits.item(cell) & BITS[direction]:
            return cell, made
        cell += maze.offsets[direction]
    return cell, len(letters)


def carve(maze: Maze, random: int) -> None:
    """Carve passages through a maze that has none, by a random depth-first walk.

    `random` seeds the same random numbers as `kernels.carve` uses, so both make the same maze.
    """
    levels, rows, columns = maze.size
    exits = bytearray(len(maze))
    stack = [maze.cell(maze.start)]
    while stack:
        cell = stack[-1]
        level, row, column = maze.place(cell)
        inside = (
            row > 0,
            column < columns - 1,
            row < rows - 1,
            column > 0,
            level < levels - 1,
            level > 0,
        )
        chosen = None
        weights = 0
        for direction, offset in enumerate(maze.offsets):
            if inside[direction] and not exits[cell + offset]:
                weight = 1 if direction in (UP, DOWN) else 2
                weights += weight
                # Reservoir sampling, with Knuth's linear congruential generator.
                random = (random * 6364136223846793005 + 1442695040888963407) % 2**64
                if (random >> 33) % weights < weight:
                    chosen = direction
        if chosen is None:
            stack.pop()
        else:
            stack.append(cell + maze.offsets[chosen])
            exits[cell] |= BITS[chosen]
            exits[stack[-1]] = BITS[OPPOSITE[chosen]]
    maze.exits[:] = np.frombuffer(exits, np.uint8)
