"""The jobs that grow with a maze, in plain Python and NumPy.

They serve small files, for which loading Numba would take longer than the work. The kernels give
the same answers.
"""

import re
from collections import deque
from collections.abc import Callable, Generator, Iterator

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


def visits(
    maze: Maze, start: int, goal: int, to_front: Callable[[int, int], bool]
) -> Iterator[tuple[int, int, int, int]]:
    """Each cell that `kernels.record` visits, its distance, the frontier's size, and the way in.

    A cell goes to the front of the queue if `to_front` says so of it and the one before it.
    """
    frontier, met, visited = deque([(start, 0, NORTH)]), {start}, set[int]()
    while frontier and goal not in visited:
        cell, distance, way_in = frontier.popleft()
        if cell not in visited:
            visited.add(cell)
            for way, other in maze.neighbours(cell) if cell != goal else ():
                if other not in visited:
                    met.add(other)
                    add = frontier.appendleft if to_front(cell, other) else frontier.append
                    add((other, distance + 1, way))
            yield cell, distance, len(met) - len(visited), way_in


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
