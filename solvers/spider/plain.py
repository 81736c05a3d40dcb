"""The four jobs that grow with a maze, in plain Python and NumPy.

They serve small files, for which loading Numba would take longer than the work. `compiled.py` has
the same four, with the same answers.
"""

import re
from collections import deque
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from solvers.spider.maze import BITS, DOWN, EAST, LETTERS, NORTH, OPPOSITE, SOUTH, UP, WEST, Maze

_ROW = re.compile(rb"\s*+((?:[01]{6}(?:[ \t]++|(?=[\r\n])|\Z))++)(?=[\r\n]|\Z)")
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
    """Breadth-first search. Yields the share of the maze visited, and returns the letters."""
    start, goal = maze.cell(maze.start), maze.cell(maze.goal)
    entered_by, frontier = {start: NORTH}, deque([start])
    yield 0
    while frontier and goal not in entered_by:
        for way, cell in maze.neighbours(frontier.popleft()):
            if cell not in entered_by:
                entered_by[cell] = way
                frontier.append(cell)
    if goal not in entered_by:
        return None
    letters = []
    while goal != start:
        letters.append(LETTERS[entered_by[goal]])
        goal += maze.offsets[OPPOSITE[entered_by[goal]]]
    return "".join(reversed(letters)).encode()


def follow(maze: Maze, letters: bytes) -> tuple[int, int]:
    """The cell where the moves lead, and how many could be made."""
    cell = maze.cell(maze.start)
    for made, letter in enumerate(letters):
        way = LETTERS.index(chr(letter))
        if not maze.exits.item(cell) & BITS[way]:
            return cell, made
        cell += maze.offsets[way]
    return cell, len(letters)
