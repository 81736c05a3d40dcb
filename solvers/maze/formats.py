"""Reads and writes maze text, and reads Moving AI's maps and scenarios."""

import math
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from solvers.errors import BadInput, located, quoted
from solvers.files import MEGABYTE, each_line, read_lines, whole_number
from solvers.maze.grid import MAX_COST, MAX_SIDE, PLAIN, WALL, Cell, Maze, check_size

MAX_FILE_BYTES = 32 * MEGABYTE
MAX_SCENARIOS = 1_000_000

_UNKNOWN = 255
_TEXT_COSTS = {"#X": WALL, ".SG": PLAIN} | {str(cost): cost for cost in range(PLAIN, MAX_COST + 1)}
_TEXT_STONE = {"#.SG123456789": 0, "X": 1}
_TEXT_LETTERS = "a maze has only # X . S G and 1 to 9"
_LAND_COSTS = {"@OTW": WALL, ".GS": PLAIN}
_WATER_COSTS = {"@OT.GS": WALL, "W": PLAIN}
_MAP_LETTERS = "a map has only . G S @ O T W"
_HEADER_WORDS = ("type", "height", "width")
_SCENARIO_FIELDS = 9
# A scenario line in its usual form: a bucket, a map's name, six whole numbers and a length.
_USUAL_SCENARIO = re.compile(r"\S++\s\S++(?:\s[0-9]++){7}(?:\.[0-9]++)?")
# Reading stops at this many lines, which is more than any maze and its header can have.
_MAX_LINES = MAX_SIDE + 10

Lines = list[tuple[int, str]]  # each line that is not blank, with its number in the file


class Scenario(NamedTuple):
    """A Moving AI query: two cells, and the stated length of the best path between them."""

    start: Cell
    goal: Cell
    length: float  # the length of the shortest eight-way path, as the file states it
    tolerance: float  # how far rounding may have moved the stated length
    size: tuple[int, int] | None  # the width and the height that it states, if not its map's

    def matches(self, cost: float | None) -> bool:
        """Return whether a cost equals the stated length, allowing for the file's rounding."""
        return cost is not None and abs(cost - self.length) <= self.tolerance

    def size_for(self, maze: Maze) -> tuple[int, int]:
        """Return the width and height to which the map is scaled for this query."""
        return self.size or (maze.width, maze.height)

    def is_blocked_in(self, maze: Maze) -> bool:
        """Return whether the scenario's start or goal lies on a wall of this maze."""
        width, height = self.size_for(maze)
        return not all(
            maze.is_open((x * maze.width // width, y * maze.height // height))
            for x, y in (self.start, self.goal)
        )


def parse_maze(text: str, start: Cell | None = None, goal: Cell | None = None) -> Maze:
    r"""Read maze text or a Moving AI map. `start` and `goal` replace the file's own ends.

    A map has no ends, so by default it gets its first and its last open cell.

    >>> parse_maze("S.#\n#3G")
    <Maze 3x2 from (0, 0) to (2, 1)>
    """
    lines = list(islice(each_line(text), _MAX_LINES))
    water: tuple[bytes, ...] = ()
    stone: tuple[bytes, ...] = ()
    if not lines:
        raise BadInput("it is empty, but should hold a maze")
    if is_map(text):
        lines = _map_body(lines)
        rows = _parse_rows(lines, _LAND_COSTS, _MAP_LETTERS)
        if any("W" in line or "w" in line for _, line in lines):
            water = _parse_rows(lines, _WATER_COSTS, _MAP_LETTERS)
        first, last = _outermost_open_cells(rows if any(PLAIN in row for row in rows) else water)
        start = start or first
        goal = goal or last
    else:
        rows = _parse_rows(lines, _TEXT_COSTS, _TEXT_LETTERS)
        if "X" in text or "x" in text:
            stone = _parse_rows(lines, _TEXT_STONE, _TEXT_LETTERS)
        start = _find_end(lines, "S", "explorer", start)
        goal = _find_end(lines, "G", "goal", goal)
    for role, (x, y) in (("start", start), ("goal", goal)):
        inside = 0 <= y < len(rows) and 0 <= x < len(rows[0])
        if inside and rows[y][x] == WALL and not (water and water[y][x]):
            raise BadInput(f"line {lines[y][0]}, column {x + 1}: the {role} {x},{y} is on a wall")
    return Maze(rows, start, goal, water, stone=stone)


def is_map(text: str) -> bool:
    """Return whether the text begins as a Moving AI map does, and so is not maze text."""
    return text.lstrip()[:6].lower().startswith(_HEADER_WORDS)


def write_maze(maze: Maze) -> str:
    """Return the maze as maze text, in which cells across a shore become walls.

    Raises `BadInput` if the text has no way to show the goal: under the explorer, on costly ground,
    or across a shore.
    """
    if maze.start == maze.goal:
        raise BadInput("maze text cannot hold an explorer that stands on the goal")
    if maze.cost(maze.goal) > PLAIN:
        raise BadInput("maze text cannot hold costly ground under the goal")
    if not maze.cost(maze.goal):
        raise BadInput("maze text cannot hold a goal across a shore")
    return draw_maze(maze)


def draw_maze(maze: Maze, path: Iterable[Cell] = ()) -> str:
    """Return the maze as text, with a star on each cell of a path, or ! where it clears a hedge."""
    letters = np.frombuffer(b"#.23456789", np.uint8)[maze.costs()]
    letters[maze.stones()] = ord("X")
    rows = list(map(bytearray, letters))
    marks = [((x, y), "*" if maze.rows[y][x] else "!") for x, y in path]
    for (x, y), letter in [*marks, (maze.start, "S"), (maze.goal, "G")]:
        rows[y][x] = ord(letter)
    return b"\n".join(rows).decode() + "\n"


def parse_scenarios(text: str, maze: Maze) -> list[Scenario]:
    """Read a Moving AI `.scen` file for this map. A scenario may have a blocked end."""
    number, first = next(each_line(text), (0, ""))
    if not first:
        raise BadInput('it is empty, but should begin with "version 1"')
    if not re.fullmatch(r"version\s+1(\.0+)?", first, re.IGNORECASE):
        raise BadInput(f'line {number}: expected "version 1", but found {quoted(first)}')
    if sum(1 for _ in islice(each_line(text), MAX_SCENARIOS + 2)) > MAX_SCENARIOS + 1:
        raise BadInput(f"it holds more than the limit of {MAX_SCENARIOS:,} scenarios")
    body = text.replace(first, "", 1)
    # Check the form of every line first, so that damage late in a long file is reported quickly.
    for _ in read_lines(
        body, lambda line: _USUAL_SCENARIO.fullmatch(line) or _parse_scenario(line, maze)
    ):
        pass
    return [scenario for _, scenario in read_lines(body, lambda line: _parse_scenario(line, maze))]


def _parse_rows(lines: Lines, alphabet: dict[str, int], allowed: str) -> tuple[bytes, ...]:
    """Translate lines of letters into rows of costs.

    Raises `BadInput` for a grid that is too large or ragged, and for a letter that is not in
    `alphabet`. In that last case the message ends with `allowed`.
    """
    table = bytearray([_UNKNOWN] * 256)
    for letters, cost in alphabet.items():
        for letter in letters + letters.lower():
            table[ord(letter)] = cost
    width = len(lines[0][1])
    rows = []
    blamed_line, _ = lines[MAX_SIDE] if len(lines) > MAX_SIDE else lines[0]
    with located(f"line {blamed_line}"):
        if len(lines) == _MAX_LINES:
            raise BadInput(f"the rows go on past the limit of {MAX_SIDE}x{MAX_SIDE}")
        check_size(width, len(lines))
    for number, line in lines:
        row = line.encode("ascii", "replace").translate(table)
        if (x := row.find(_UNKNOWN)) >= 0:
            place = f"line {number}, column {x + 1}"
            raise BadInput(f"{place}: unknown character {quoted(line[x])}; {allowed}")
        if len(row) != width:
            raise BadInput(f"line {number}: the row has {len(row)} cells, but the first {width}")
        rows.append(row)
    return tuple(rows)


def _find_end(lines: Lines, letter: str, role: str, given: Cell | None) -> Cell:
    """Return the `given` cell, or else the cell that the letter marks.

    Raises `BadInput` if the letter appears twice, or if there is neither a letter nor a given cell.
    """
    found: list[Cell] = []
    for y, (number, line) in enumerate(lines):
        capitals = line.upper()
        if letter not in capitals:
            continue
        for match in re.finditer(letter, capitals):
            if found:
                place = f"line {number}, column {match.end()}"
                earlier, _ = lines[found[0][1]]
                raise BadInput(f"{place}: a second {letter}; the {role} is on line {earlier}")
            found.append((match.start(), y))
    if not found and not given:
        raise BadInput(f"lines {lines[0][0]} to {lines[-1][0]}: no {letter} marks the {role}")
    return given or found[0]


def _map_body(lines: Lines) -> Lines:
    """Check a Moving AI map's header, and return the lines that follow it."""
    sizes: dict[str, int] = {}
    for index, (number, line) in enumerate(lines):
        word, *values = line.lower().split()
        with located(f"line {number}"):
            if word == "map" and len(sizes) == 2:
                return _checked_body(lines[index + 1 :], **sizes)
            if word not in _HEADER_WORDS or len(values) != 1:
                expected = '"map"' if len(sizes) == 2 else '"height N" and "width N"'
                raise BadInput(f"expected {expected}, but found {quoted(line)}")
            if values == ["octile-corner"]:
                raise BadInput("this map holds the heights of corners; give one of type octile")
            if word != "type":
                sizes[word] = whole_number(values[0])
                if not 0 < sizes[word] <= MAX_SIDE:
                    raise BadInput(f"the {word} must be from 1 to the limit of {MAX_SIDE}")
    raise BadInput(f'line {lines[-1][0]}: the header ends without the line "map"')


def _checked_body(body: Lines, width: int, height: int) -> Lines:
    """Return a map's rows, after checking their count and the first's width against the header."""
    if len(body) != height:
        rows = "more" if len(body) > MAX_SIDE else len(body)
        raise BadInput(f"the header gives a height of {height}, but {rows} rows follow")
    if len(body[0][1]) != width:
        found = f"line {body[0][0]} has {len(body[0][1])} cells"
        raise BadInput(f"the header gives a width of {width}, but {found}")
    return body


def _outermost_open_cells(rows: tuple[bytes, ...]) -> tuple[Cell, Cell]:
    """Return the first and the last open cell in reading order. Raises `BadInput` if none."""
    ys = [y for y, row in enumerate(rows) if PLAIN in row]
    if not ys:
        raise BadInput("the map has no open cell")
    return (rows[ys[0]].index(PLAIN), ys[0]), (rows[ys[-1]].rindex(PLAIN), ys[-1])


def _parse_scenario(line: str, maze: Maze) -> Scenario:
    """Parse one line of a scenario file. Raises `BadInput`."""
    if len(fields := line.split()) < _SCENARIO_FIELDS:
        raise BadInput(f"a scenario has {_SCENARIO_FIELDS} fields, and this has {len(fields)}")
    *numbers, stated = fields[-7:]  # Count from the end: the map's name may hold spaces.
    width, height, x1, y1, x2, y2 = map(whole_number, numbers)
    check_size(width, height)
    for role, x, y in (("start", x1, y1), ("goal", x2, y2)):
        if not (0 <= x < width and 0 <= y < height):
            raise BadInput(f"the {role} {x},{y} is outside the {width}x{height} grid")
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", stated):
        raise BadInput(f"the length {quoted(stated)} is not a number")
    # Lengths come with two decimals or more, or six significant digits; zeros are left off.
    length = float(stated)
    decimals = max(2, len(stated.partition(".")[2]))
    tolerance = 0.5 * math.pow(10, -decimals) + 1e-5 * length
    size = None if (width, height) == (maze.width, maze.height) else (width, height)
    return Scenario((x1, y1), (x2, y2), length, tolerance, size)
