"""Reading, checking, searching and carving mazes, in plain Python and NumPy.

They serve small files, for which loading Numba would take longer than the work. The kernels give
the same answers.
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
_OPEN_WAYS = [[way for way in range(6) if exits & BITS[way]] for exits in range(64)]
_AXES = ((UP, DOWN), (SOUTH, NORTH), (EAST, WEST))


def read_rows(
    data: bytes, position: int, columns: int, exits: NDArray[np.uint8]
) -> tuple[int, int]:
    """Fill `exits` with whole rows. Returns where the good rows end, and their number."""
    digits = bytearray()
    while len(digits) < 6 * len(exits) and (match := _ROW.match(data, position)):
        row = match[1].translate(None, b" \t")
        if len(row) != 6 * columns:
            break
        digits += row
        position = match.end()
    bits = np.frombuffer(digits, np.uint8).reshape(-1, 6) & 1
    exits[: len(bits)] = bits @ np.array(BITS, np.uint8)
    return position, len(bits) // columns


def first_fault(maze: Maze) -> int:
    """The first cell with an exit that has no way back, or -1."""
    exits = maze.exits.reshape(maze.size)
    faulty = np.zeros(maze.size, bool)
    for axis, (forward, backward) in enumerate(_AXES):
        along, marks = np.moveaxis(exits, axis, 0), np.moveaxis(faulty, axis, 0)
        on, back = along & BITS[forward] > 0, along & BITS[backward] > 0
        marks[:-1] |= on[:-1] & ~back[1:]
        marks[1:] |= back[1:] & ~on[:-1]
        marks[-1] |= on[-1]
        marks[0] |= back[0]
    return int(faulty.argmax()) if faulty.any() else -1


def shortest_path(maze: Maze) -> Generator[float, None, bytes | None]:
    """Search breadth first. Yields the share of the maze visited, and returns the moves."""
    problem = _CellProblem(maze, maze.cell(maze.start), maze.cell(maze.goal))
    for step, (entry, _) in enumerate(expansions(Strategy(problem, METHODS[Algorithm.BFS]))):
        if step % _PART == 0:
            yield step / len(maze)
        if problem.is_goal(entry.node):
            ways = maze.ways_along(np.array(entry.path(), np.int32))
            return "".join(LETTERS[way] for way in ways).encode()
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
        return [(node + offsets[way], 1) for way in _OPEN_WAYS[self._maze.exits.item(node)]]

    def heuristic(self, name: str | None = None) -> Callable[[int], float]:
        if name == "zero":
            return super().heuristic(name)
        goal = self._maze.place(self._goal)
        return lambda cell: manhattan(self._maze.place(cell), goal)


def follow(maze: Maze, letters: bytes) -> tuple[int, int]:
    """The cell where the moves lead, and how many could be made."""
    cell = maze.cell(maze.start)
    for made, letter in enumerate(letters):
        way = LETTERS.index(chr(letter))
        if not maze.exits.item(cell) & BITS[way]:
            return cell, made
        cell += maze.offsets[way]
    return cell, len(letters)


def carve(maze: Maze, random: int) -> None:
    """The recursive backtracker of `kernels.carve`, with the same random numbers."""
    (levels, rows, columns), exits = maze.size, bytearray(len(maze))
    stack = [maze.cell(maze.start)]
    while stack:
        level, row, column = maze.place(cell := stack[-1])
        inside = row, column < columns - 1, row < rows - 1, column, level < levels - 1, level
        chosen, weights = None, 0
        for way, offset in enumerate(maze.offsets):
            if inside[way] and not exits[cell + offset]:
                weights += (weight := 1 if way in (UP, DOWN) else 2)
                random = (random * 6364136223846793005 + 1442695040888963407) % 2**64
                chosen = way if (random >> 33) % weights < weight else chosen
        if chosen is None:
            stack.pop()
        else:
            stack.append(cell + maze.offsets[chosen])
            exits[cell] |= BITS[chosen]
            exits[stack[-1]] = BITS[OPPOSITE[chosen]]
    maze.exits[:] = np.frombuffer(exits, np.uint8)
