"""Files of mazes, and files of answers."""

import codecs
import math
import re
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

import assets
from solvers.errors import BadInput, quoted
from solvers.files import MEGABYTE, decode
from solvers.jobs import Work, finish
from solvers.search.method import Algorithm
from solvers.search.trace import Trace
from solvers.spider import plain
from solvers.spider.maze import BITS, LETTERS, MAX_CELLS, NAMES, OPPOSITE, Maze, Place, spell
from solvers.wording import counted

MAX_FILE_BYTES = 2048 * MEGABYTE
KERNELS = "solvers.spider.compiled"
NO_PATH = b"NO PATH"
PLAIN_BYTES = 1_500_000  # up to here, plain Python is done before Numba could be loaded

_LINE = re.compile(rb"\s*+([^\r\n]{0,200})")
_WHOLE = rb"(-?\d{1,18})(?:\.0*)?"
_TRIPLE = re.compile(rb"\s*+%s[ \t]+%s[ \t]+%s[ \t]*(?=[\r\n]|\Z)" % (_WHOLE, _WHOLE, _WHOLE))
_COUNT = re.compile(rb"\s*+(\d{1,18})(?:\.0*)?[ \t]*(?=[\r\n]|\Z)")
_GOOD_CELLS = re.compile(rb"(?:[01]{6}(?:[ \t]++|(?=[\r\n])|\Z))*+")
_BYTES_A_CELL = 7
_ROWS_AT_ONCE = 1 << 21  # cells
_MAZES_AT_ONCE = 500


class Backend(Protocol):
    """The work that grows with a maze, done by the module `plain` or the module `compiled`."""

    def read_rows(
        self, data: bytes, position: int, columns: int, exits: NDArray[np.uint8]
    ) -> tuple[int, int]: ...
    def first_fault(self, maze: Maze) -> int: ...
    def shortest_path(self, maze: Maze) -> Generator[float, None, bytes | None]: ...
    def tracing(
        self, maze: Maze, start: int, goal: int, algorithm: Algorithm
    ) -> Generator[Trace, None, Trace]: ...
    def follow(self, maze: Maze, letters: bytes) -> tuple[int, int]: ...


class MazeFile(NamedTuple):
    """The mazes of one file, and any warning about it."""

    mazes: list[Maze]
    warning: str | None  # when the count on the first line is wrong


def backend_for(size: int) -> Backend:
    """Return the quicker backend for a file of that many bytes."""
    if size <= PLAIN_BYTES:
        return plain
    from solvers.spider import compiled

    return compiled


def backend_for_maze(maze: Maze) -> Backend:
    return backend_for(_BYTES_A_CELL * len(maze))


def needs_kernels(maze: Maze) -> bool:
    """Return whether a maze is so large that its backend is the compiled one."""
    return _BYTES_A_CELL * len(maze) > PLAIN_BYTES


def parse_mazes(data: str | bytes) -> MazeFile:
    r"""Read and check a whole file. Raises `BadInput`, naming the maze and the line.

    >>> parse_mazes("3\n2 1 1\n0 0 0\n1 0 0\n000010\n000001").warning
    'the first line promises 3 mazes, but the file holds 1'
    """
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    return finish(parsing(raw, backend_for(len(raw))))


def parsing(data: bytes, backend: Backend) -> Generator[Work, None, MazeFile]:
    reader = _Reader(as_ascii(data), backend)
    mazes = list[Maze]()
    count = _COUNT.match(reader.data)
    reader.position = count.end() if count else 0
    while reader.line():
        try:
            mazes.append((yield from reader.maze(bool(mazes))))
        except BadInput as error:
            raise BadInput(f"maze {len(mazes) + 1}, line {reader.line_number()}: {error}") from None
        if len(mazes) % _MAZES_AT_ONCE == 0:
            yield reader.work()
    if not mazes and not (count and int(count[1]) == 0):
        raise BadInput("it holds no maze")
    if count and int(count[1]) != len(mazes):
        promise = f"the first line promises {counted(int(count[1]), 'maze')}"
        return MazeFile(mazes, f"{promise}, but the file holds {len(mazes):,}")
    return MazeFile(mazes, None)


def write_mazes(mazes: Sequence[Maze]) -> bytes:
    """Write the mazes as the file that `parse_mazes` reads."""
    spelled = np.frombuffer(b"".join(b"%s " % f"{n:06b}".encode() for n in range(64)), np.uint8)
    parts = [b"%d\n" % len(mazes)]
    for maze in mazes:
        parts += [b"%d %d %d\n" % triple for triple in (maze.size, maze.start, maze.goal)]
        cells = spelled.reshape(64, _BYTES_A_CELL)[maze.exits]
        text = cells.reshape(-1, maze.size[2] * _BYTES_A_CELL)
        text[:, -1] = ord("\n")
        parts.append(text.tobytes())
    return b"".join(parts)


def write_answers(paths: Iterable[bytes | None]) -> bytes:
    r"""
    >>> write_answers([b"UNE", b"", None])
    b'U N E\n\nNO PATH\n'
    """
    return b"".join(part for path in paths for part in (spaced(path), b"\n"))


def spaced(path: bytes | None) -> bytes | bytearray:
    if not path:
        return NO_PATH if path is None else b""
    line = bytearray(b" ") * (2 * len(path) - 1)
    line[::2] = path
    return line


def parse_answers(data: bytes, mazes: Sequence[Maze]) -> list[bytes | None]:
    """The letters for each maze, or None for NO PATH. Too few or too many lines stay so.

    A blank line is the answer where the start is the goal, and is ignored elsewhere.
    """
    lines: list[bytes | None] = []
    for number, line in enumerate(as_ascii(data).splitlines(), 1):
        letters = line.translate(None, b" \t").upper()
        if letters == NO_PATH.replace(b" ", b""):
            lines.append(None)
        elif stray := letters.translate(None, LETTERS.encode()):
            word = quoted(stray[:4].decode(errors="replace")[0])
            raise BadInput(f"line {number}: {word} is not one of the moves N E S W U D")
        elif letters:
            lines.append(letters)
    return _paired(lines, mazes)


def _paired(lines: list[bytes | None], mazes: Sequence[Maze]) -> list[bytes | None]:
    """Blank lines are gone, so a maze whose start is its goal takes a line only if one is spare."""
    spare = len(lines) - sum(maze.start != maze.goal for maze in mazes)
    answers, unread = list[bytes | None](), deque(lines)
    for maze in mazes:
        if maze.start == maze.goal and (spare <= 0 or _leads_away(unread[0])):
            answers.append(b"")
        elif unread:
            spare -= maze.start == maze.goal
            answers.append(unread.popleft())
        else:
            break
    return [*answers, *unread]


def built_in_mazes() -> dict[str, Maze]:
    """The mazes that come with Frontier, by title."""
    mazes = parse_mazes((assets.ROOT / "spider" / "mazes.txt").read_bytes()).mazes
    return dict(zip(("Abbott’s maze", "The small example"), mazes, strict=True))


def as_ascii(data: bytes) -> bytes:
    """The usual file as it is, since a copy of 70 MB costs time; any other, recoded."""
    data = data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")
    if 0 in data[:2] or not data.isascii():  # UTF-16 without a mark can be all ASCII bytes
        return decode(data).replace("\xa0", " ").encode()
    return data


def _leads_away(letters: bytes | None) -> bool:
    """Whether these moves cannot be a round trip, and so must be meant for a later maze."""
    moves = letters or b""
    return any(moves.count(one) != moves.count(other) for one, other in (b"NS", b"EW", b"UD"))


class _Reader:
    """`position` stays at the start of the line that a complaint is about."""

    def __init__(self, data: bytes, backend: Backend) -> None:
        self.data, self.position, self._backend = data, 0, backend

    def line(self) -> bytes:
        """The beginning of the next line that is not blank; empty at the end of the file."""
        match = _LINE.match(self.data, self.position)
        return match[1].strip() if match else b""

    def line_number(self) -> int:
        end = self._line_start() if self.line() else self.position
        lf, cr, crlf = (self.data.count(mark, 0, end) for mark in (b"\n", b"\r", b"\r\n"))
        return 1 + lf + cr - crlf

    def work(self) -> Work:
        return Work("Reading", self.position / len(self.data))

    def maze(self, follows_another: bool) -> Generator[Work, None, Maze]:
        size = self._size(follows_another)
        start, goal = self._place("start", size), self._place("goal", size)
        first, cells, columns = self.position, math.prod(size), size[2]
        exits, batch = np.empty(cells, np.uint8), max(1, _ROWS_AT_ONCE // columns) * columns
        for done in range(0, cells, batch):
            part = exits[done : done + batch]
            self.position, rows = self._backend.read_rows(self.data, self.position, columns, part)
            if rows * columns < len(part):
                raise BadInput(self._bad_row(done // columns + rows, size))
            if done:
                yield self.work()
        maze = Maze(size, start, goal, exits)
        if (cell := self._backend.first_fault(maze)) >= 0:
            before = exits[: cell - cell % columns]
            self.position, _ = self._backend.read_rows(self.data, first, columns, before)
            raise BadInput(_bad_exit(maze, cell))
        return maze

    def _line_start(self) -> int:
        match = _LINE.match(self.data, self.position)
        return match.start(1) if match else self.position

    def _triple(self, what: str) -> tuple[Place, int]:
        if match := _TRIPLE.match(self.data, self.position):
            return (int(match[1]), int(match[2]), int(match[3])), match.end()
        if not self.line():
            raise BadInput(f"the file is cut off before {what}")
        raise BadInput(f"expected {what}, but found {quoted(self.line().decode(errors='replace'))}")

    def _size(self, follows_another: bool) -> Place:
        if follows_another and re.fullmatch(rb"([01]{6}\s*)+", self.line()[:195]):
            raise BadInput(
                "this is a row of cells, but the maze before has all that its size allows"
            )
        size, end = self._triple('the size, as "levels rows columns"')
        cells, room = math.prod(size), (len(self.data) - end) // _BYTES_A_CELL
        if min(size) < 1:
            raise BadInput(f"the size {spell(size)} must be at least 1 each way")
        if cells > MAX_CELLS:
            raise BadInput(f"{spell(size)} is past the limit of {MAX_CELLS:,} cells")
        if cells > 2 * room + 1000:  # a smaller shortfall is better explained where it shows
            holds = f"the rest of the file can hold only {room:,}"
            raise BadInput(f"{spell(size)} is {cells:,} cells, but {holds}; it may be cut off")
        self.position = end
        return size

    def _place(self, role: str, size: Place) -> Place:
        place, end = self._triple(f'the {role}, as "level row column"')
        if min(place) < 0 or place[0] >= size[0] or place[1] >= size[1] or place[2] >= size[2]:
            given = " ".join(map(str, place))
            raise BadInput(f"the {role} {given} is outside the {spell(size)} box")
        self.position = end
        return place

    def _bad_row(self, row: int, size: Place) -> str:
        start = self._line_start()
        good = _GOOD_CELLS.match(self.data, start)
        end = good.end() if good else start
        cells = (self.data.count(b"0", start, end) + self.data.count(b"1", start, end)) // 6
        word = re.match(rb"[^ \t\r\n]*", self.data[end : end + 100])
        triple = not cells and _TRIPLE.match(self.data, start)
        if not self.line() or (triple and len(self.line().split()[0]) < 5):  # the next maze's size
            return f"the maze is cut off after {row:,} of its {size[0] * size[1]:,} rows"
        if word and word[0]:
            shown = quoted(word[0].decode(errors="replace"))
            return f"cell {cells + 1:,}, {shown}, is not six binary digits"
        length = "short" if cells < size[2] else "long"
        has = counted(cells, "cell")
        return f"the row is too {length}: it has {has}, and should have {size[2]:,}"


def _bad_exit(maze: Maze, cell: int) -> str:
    level, row, column = maze.place(cell)
    top, south, east = (side - 1 for side in maze.size)
    outer = row == 0, column == east, row == south, column == 0, level == top, level == 0
    place = f"cell {column + 1:,} (level {level}, row {row}, column {column})"
    for way, other in maze.neighbours(cell):
        if outer[way]:
            return f"{place} has an exit {NAMES[way]} through the outer wall"
        if not maze.exits[other] & BITS[OPPOSITE[way]]:
            break
    cause = f"it opens {NAMES[way]}, but the cell there does not open back"
    return f"{place} has a one-way wall: {cause}"
