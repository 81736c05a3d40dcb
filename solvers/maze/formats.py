"""Maze text, and Moving AI's maps and scenarios."""

import math
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from solvers.errors import BadInput, located, quoted
from solvers.files import MEGABYTE, each_line, read_lines, whole_number
from solvers.maze.grid import DEAREST, MAX_SIDE, PLAIN, WALL, Cell, Maze, check_size

MAX_FILE_BYTES = 32 * MEGABYTE
MAX_SCENARIOS = 1_000_000

_UNKNOWN = 255
_TEXT = {"#": WALL, ".SG": PLAIN} | {str(cost): cost for cost in range(PLAIN, DEAREST + 1)}
_MOVING_AI = {"@OTW": WALL, ".GS": PLAIN}
_WATER = {"@OT.GS": WALL, "W": PLAIN}
_MAP_LETTERS = "a map has only . G S @ O T W"
_HEADER_WORDS = ("type", "height", "width")
_SCENARIO_FIELDS = 9
_USUAL = re.compile(r"\S++\s\S++(?:\s[0-9]++){7}(?:\.[0-9]++)?")
_MAX_LINES = MAX_SIDE + 10  # with a header; more need not be read to know that they are too many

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

    def size_for(self, maze: Maze) -> tuple[int, int]:
        """The width and height to which the map is scaled for this query."""
        return getattr(self, "size", (maze.width, maze.height))

    def is_blocked_in(self, maze: Maze) -> bool:
        """Whether an end lies on a wall."""
        width, height = self.size_for(maze)
        return not all(
            maze.is_open((x * maze.width // width, y * maze.height // height))
            for x, y in (self.start, self.goal)
        )


class _ScaledScenario(Scenario):
    """The size is no field, so that every scenario unpacks as four values."""

    size: tuple[int, int]


def parse_maze(text: str, start: Cell | None = None, goal: Cell | None = None) -> Maze:
    r"""Read maze text or a Moving AI map. `start` and `goal` replace the file's own ends.

    A map has no ends, so by default it gets its first and its last open cell.

    >>> parse_maze("S.#\n#3G")
    <Maze 3x2 from (0, 0) to (2, 1)>
    """
    lines, water = list(islice(each_line(text), _MAX_LINES)), tuple[bytes, ...]()
    if not lines:
        raise BadInput("it is empty, but should hold a maze")
    if is_map(text):
        lines = _map_body(lines)
        rows = _rows(lines, _MOVING_AI, _MAP_LETTERS)
        if any("W" in line or "w" in line for _, line in lines):
            water = _rows(lines, _WATER, _MAP_LETTERS)
        first, last = _outermost_open_cells(rows if any(PLAIN in row for row in rows) else water)
        start, goal = start or first, goal or last
    else:
        rows = _rows(lines, _TEXT, "a maze has only # . S G and 1 to 9")
        start, goal = _end(lines, "S", "explorer", start), _end(lines, "G", "goal", goal)
    for role, (x, y) in (("start", start), ("goal", goal)):
        inside = 0 <= y < len(rows) and 0 <= x < len(rows[0])
        if inside and rows[y][x] == WALL and not (water and water[y][x]):
            raise BadInput(f"line {lines[y][0]}, column {x + 1}: the {role} {x},{y} is on a wall")
    return Maze(rows, start, goal, water)


def is_map(text: str) -> bool:
    return text.lstrip()[:6].lower().startswith(_HEADER_WORDS)


def write_maze(maze: Maze) -> str:
    """Write maze text. Raises `BadInput` for what it has no letter for.

    All that lies across a shore is written as wall.
    """
    if maze.start == maze.goal:
        raise BadInput("maze text cannot hold an explorer that stands on the goal")
    if maze.cost(maze.goal) > PLAIN:
        raise BadInput("maze text cannot hold costly ground under the goal")
    if not maze.cost(maze.goal):
        raise BadInput("maze text cannot hold a goal across a shore")
    return draw_maze(maze)


def draw_maze(maze: Maze, path: Iterable[Cell] = ()) -> str:
    """As text, with a star on each cell of the path."""
    letters = bytes.maketrans(bytes(range(DEAREST + 1)), b"#.23456789")
    rows = [bytearray(row.translate(letters)) for row in maze.rows]
    for (x, y), letter in [*((cell, "*") for cell in path), (maze.start, "S"), (maze.goal, "G")]:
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
    # A quick look first, so that damage at the end of a long file is not met after all the work.
    for _ in read_lines(body, lambda line: _USUAL.fullmatch(line) or _scenario(line, maze)):
        pass
    return [scenario for _, scenario in read_lines(body, lambda line: _scenario(line, maze))]


def _rows(lines: Lines, alphabet: dict[str, int], allowed: str) -> tuple[bytes, ...]:
    table = bytearray([_UNKNOWN] * 256)
    for letters, cost in alphabet.items():
        for letter in letters + letters.lower():
            table[ord(letter)] = cost
    width = len(lines[0][1])
    rows = []
    with located(f"line {lines[MAX_SIDE if len(lines) > MAX_SIDE else 0][0]}"):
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
            if values == ["octile-corner"]:
                raise BadInput("this map holds the heights of corners; give one of type octile")
            if word != "type":
                sizes[word] = whole_number(values[0])
                if not 0 < sizes[word] <= MAX_SIDE:
                    raise BadInput(f"the {word} must be from 1 to the limit of {MAX_SIDE}")
    raise BadInput(f'line {lines[-1][0]}: the header ends without the line "map"')


def _whole_body(body: Lines, width: int, height: int) -> Lines:
    if len(body) != height:
        rows = "more" if len(body) > MAX_SIDE else len(body)
        raise BadInput(f"the header gives a height of {height}, but {rows} rows follow")
    if len(body[0][1]) != width:
        found = f"line {body[0][0]} has {len(body[0][1])} cells"
        raise BadInput(f"the header gives a width of {width}, but {found}")
    return body


def _outermost_open_cells(rows: tuple[bytes, ...]) -> tuple[Cell, Cell]:
    ys = [y for y, row in enumerate(rows) if PLAIN in row]
    if not ys:
        raise BadInput("the map has no open cell")
    return (rows[ys[0]].index(PLAIN), ys[0]), (rows[ys[-1]].rindex(PLAIN), ys[-1])


def _scenario(line: str, maze: Maze) -> Scenario:
    if len(fields := line.split()) < _SCENARIO_FIELDS:
        raise BadInput(f"a scenario has {_SCENARIO_FIELDS} fields, and this has {len(fields)}")
    *numbers, stated = fields[-7:]  # from the end, since the map's name may hold spaces
    width, height, x1, y1, x2, y2 = map(whole_number, numbers)
    check_size(width, height)
    for role, x, y in (("start", x1, y1), ("goal", x2, y2)):
        if not (0 <= x < width and 0 <= y < height):
            raise BadInput(f"the {role} {x},{y} is outside the {width}x{height} grid")
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", stated):
        raise BadInput(f"the length {quoted(stated)} is not a number")
    # Lengths come with two decimals or more, or six significant digits; zeros are left off.
    length, decimals = float(stated), max(2, len(stated.partition(".")[2]))
    tolerance = 0.5 * math.pow(10, -decimals) + 1e-5 * length
    if (width, height) == (maze.width, maze.height):
        return Scenario((x1, y1), (x2, y2), length, tolerance)
    scaled = _ScaledScenario((x1, y1), (x2, y2), length, tolerance)
    scaled.size = width, height
    return scaled
