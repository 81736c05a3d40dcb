"""Maze text, and Moving AI's maps and scenarios."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from solvers.errors import BadInput, located, quoted
from solvers.files import MEGABYTE, numbered_lines
from solvers.maze.grid import DEAREST, MAX_SIDE, PLAIN, WALL, Cell, Maze, check_size

MAX_FILE_BYTES = 32 * MEGABYTE

_UNKNOWN = 255
_TEXT = {"#": WALL, ".SG": PLAIN} | {str(cost): cost for cost in range(PLAIN, DEAREST + 1)}
_MOVING_AI = {"@OTW": WALL, ".GS": PLAIN}
_HEADER_WORDS = ("type", "height", "width")
_SCENARIO_FIELDS = 9

Lines = list[tuple[int, str]]


class Scenario(NamedTuple):
    """A Moving AI query: two cells, and the stated length of the best path between them."""

    start: Cell
    goal: Cell
    length: float  # of the shortest eight-way path, as the file states it
    tolerance: float  # how far rounding may have moved that

    def matches(self, cost: float | None) -> bool:
        """Whether the cost is the stated length, but for rounding."""
        return cost is not None and abs(cost - self.length) <= self.tolerance


def parse_maze(text: str, start: Cell | None = None, goal: Cell | None = None) -> Maze:
    r"""Read maze text or a Moving AI map. `start` and `goal` replace the file's own ends.

    A map has no ends, so by default it gets its first and its last open cell.

    >>> parse_maze("S.#\n#3G")
    <Maze 3x2 from (0, 0) to (2, 1)>
    """
    lines = numbered_lines(text)
    if not lines:
        raise BadInput("it is empty, but should hold a maze")
    if is_map(text):
        lines = _map_body(lines)
        rows = _rows(lines, _MOVING_AI, "a map has only . G S @ O T W")
        first, last = _outermost_open_cells(rows)
        start, goal = start or first, goal or last
    else:
        rows = _rows(lines, _TEXT, "a maze has only # . S G and 1 to 9")
        start, goal = _end(lines, "S", "explorer", start), _end(lines, "G", "goal", goal)
    for role, (x, y) in (("start", start), ("goal", goal)):
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == WALL:
            raise BadInput(f"line {lines[y][0]}, column {x + 1}: the {role} {x},{y} is on a wall")
    return Maze(rows, start, goal)


def is_map(text: str) -> bool:
    return text.lstrip()[:6].lower().startswith(_HEADER_WORDS)


def write_maze(maze: Maze) -> str:
    """Write maze text. Raises `BadInput` for the two things that it has no letter for."""
    if maze.start == maze.goal:
        raise BadInput("maze text cannot hold an explorer that stands on the goal")
    if maze.cost(maze.goal) > PLAIN:
        raise BadInput("maze text cannot hold costly ground under the goal")
    return draw_maze(maze)


def draw_maze(maze: Maze, path: Iterable[Cell] = ()) -> str:
    """As text, with a star on each cell of the path."""
    letters = bytes.maketrans(bytes(range(DEAREST + 1)), b"#.23456789")
    rows = [bytearray(row.translate(letters)) for row in maze.rows]
    for (x, y), letter in [*((cell, "*") for cell in path), (maze.start, "S"), (maze.goal, "G")]:
        rows[y][x] = ord(letter)
    return b"\n".join(rows).decode() + "\n"


def parse_scenarios(text: str, maze: Maze) -> list[Scenario]:
    """Read a Moving AI `.scen` file, and check it against its map."""
    lines = numbered_lines(text)
    if not lines:
        raise BadInput('it is empty, but should begin with "version 1"')
    number, first = lines[0]
    if not re.fullmatch(r"version\s+1(\.0+)?", first, re.IGNORECASE):
        raise BadInput(f'line {number}: expected "version 1", but found {quoted(first)}')
    scenarios = []
    for number, line in lines[1:]:
        with located(f"line {number}"):
            scenarios.append(_scenario(line.split(), maze))
    return scenarios


def _rows(lines: Lines, alphabet: dict[str, int], allowed: str) -> tuple[bytes, ...]:
    table = bytearray([_UNKNOWN] * 256)
    for letters, cost in alphabet.items():
        for letter in letters + letters.lower():
            table[ord(letter)] = cost
    width = len(lines[0][1])
    rows = []
    with located(f"line {lines[MAX_SIDE if len(lines) > MAX_SIDE else 0][0]}"):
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


def _end(lines: Lines, letter: str, role: str, given: Cell | None) -> Cell:
    found: list[Cell] = []
    for y, (number, line) in enumerate(lines):
        for match in re.finditer(letter, line.upper()) if letter in line.upper() else ():
            if found:
                place, earlier = f"line {number}, column {match.end()}", lines[found[0][1]][0]
                raise BadInput(f"{place}: a second {letter}; the {role} is on line {earlier}")
            found.append((match.start(), y))
    if not found and not given:
        raise BadInput(f"lines {lines[0][0]} to {lines[-1][0]}: no {letter} marks the {role}")
    return given or found[0]


def _map_body(lines: Lines) -> Lines:
    """Check the header, and return the rows."""
    sizes: dict[str, int] = {}
    for index, (number, line) in enumerate(lines):
        word, *values = line.lower().split()
        with located(f"line {number}"):
            if word == "map" and len(sizes) == 2:
                return _whole_body(lines[index + 1 :], **sizes)
            if word not in _HEADER_WORDS or len(values) != 1:
                expected = '"map"' if len(sizes) == 2 else '"height N" and "width N"'
                raise BadInput(f"expected {expected}, but found {quoted(line)}")
            if word != "type":
                sizes[word] = _whole_number(values[0])
                if not 0 < sizes[word] <= MAX_SIDE:
                    raise BadInput(f"the {word} must be from 1 to the limit of {MAX_SIDE}")
    raise BadInput(f'line {lines[-1][0]}: the header ends without the line "map"')


def _whole_body(body: Lines, width: int, height: int) -> Lines:
    if len(body) != height:
        raise BadInput(f"the header gives a height of {height}, but {len(body)} rows follow")
    if len(body[0][1]) != width:
        found = f"line {body[0][0]} has {len(body[0][1])} cells"
        raise BadInput(f"the header gives a width of {width}, but {found}")
    return body


def _outermost_open_cells(rows: tuple[bytes, ...]) -> tuple[Cell, Cell]:
    ys = [y for y, row in enumerate(rows) if PLAIN in row]
    if not ys:
        raise BadInput("the map has no open cell")
    return (rows[ys[0]].index(PLAIN), ys[0]), (rows[ys[-1]].rindex(PLAIN), ys[-1])


def _scenario(fields: list[str], maze: Maze) -> Scenario:
    if len(fields) < _SCENARIO_FIELDS:
        raise BadInput(f"a scenario has {_SCENARIO_FIELDS} fields, and this has {len(fields)}")
    *numbers, stated = fields[-7:]  # from the end, since the map's name may hold spaces
    width, height, x1, y1, x2, y2 = map(_whole_number, numbers)
    if (width, height) != (maze.width, maze.height):
        raise BadInput(f"it is for a {width}x{height} map, not {maze.width}x{maze.height}")
    maze.require_open((x1, y1), "start")
    maze.require_open((x2, y2), "goal")
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", stated):
        raise BadInput(f"the length {quoted(stated)} is not a number")
    # Lengths come with two decimals or more, or six significant digits; zeros are left off.
    length, decimals = float(stated), max(2, len(stated.partition(".")[2]))
    tolerance = 0.5 * math.pow(10, -decimals) + 1e-5 * length
    return Scenario((x1, y1), (x2, y2), length, tolerance)


def _whole_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,18}", text):
        raise BadInput(f"{quoted(text)} is not a whole number")
    return int(text)
