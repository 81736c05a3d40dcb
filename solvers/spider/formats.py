"""Reads and writes files of mazes and files of answers, and chooses the backend for a maze."""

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
from solvers.spider.maze import BITS, LETTERS, MAX_CELLS, NAMES, OPPOSITE, Maze, Place, format_size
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
_CELLS_AT_ONCE = 1 << 21  # cells read between two reports of progress
_MAZES_AT_ONCE = 500  # mazes read between two reports of progress


class Backend(Protocol):
    """The functions whose work grows with a maze. The modules `plain` and `compiled` have them."""

    def read_rows(
        self, data: bytes, position: int, columns: int, exits: NDArray[np.uint8]
    ) -> tuple[int, int]: ...
    def first_bad_exit(self, maze: Maze) -> int: ...
    def shortest_path(self, maze: Maze) -> Generator[float, None, bytes | None]: ...
    def tracing(
        self, maze: Maze, start: int, goal: int, algorithm: Algorithm
    ) -> Generator[Trace, None, Trace]: ...
    def follow_moves(self, maze: Maze, letters: bytes) -> tuple[int, int]: ...


class MazeFile(NamedTuple):
    """The mazes of one file, and any warning about it."""

    mazes: list[Maze]
    warning: str | None  # given when the count on the first line is wrong


def backend_for(size: int) -> Backend:
    """Return the quicker backend for a file of that many bytes."""
    if size <= PLAIN_BYTES:
        return plain
    from solvers.spider import compiled

    return compiled


def backend_for_maze(maze: Maze) -> Backend:
    """Return the quicker backend for a maze of this size."""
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
    """Read and check a whole file of mazes with this backend, yielding progress.

    Raises `BadInput`, naming the maze and the line.
    """
    reader = _Reader(as_ascii(data), backend)
    mazes: list[Maze] = []
    promised = None  # the count on the first line, which may be missing
    if count := _COUNT.match(reader.data):
        promised = int(count[1])
        reader.position = count.end()
    while reader.peek_line():
        try:
            mazes.append((yield from reader.reading_maze(follows_another=bool(mazes))))
        except BadInput as error:
            raise BadInput(f"maze {len(mazes) + 1}, line {reader.line_number()}: {error}") from None
        if len(mazes) % _MAZES_AT_ONCE == 0:
            yield reader.work()
    if not mazes and promised != 0:
        raise BadInput("it holds no maze")
    if promised is not None and promised != len(mazes):
        promise = f"the first line promises {counted(promised, 'maze')}"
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
    r"""Return an answer file, with a line for each path. None is written as NO PATH.

    >>> write_answers([b"UNE", b"", None])
    b'U N E\n\nNO PATH\n'
    """
    return b"".join(part for path in paths for part in (spaced(path), b"\n"))


def spaced(path: bytes | None) -> bytes | bytearray:
    """Return a path's letters with a space between each two, or NO PATH for None."""
    if not path:
        return NO_PATH if path is None else b""
    line = bytearray(b" ") * (2 * len(path) - 1)
    line[::2] = path
    return line


def parse_answers(data: bytes, mazes: Sequence[Maze]) -> list[bytes | None]:
    """Read an answer file, and return the letters for each maze, or None for NO PATH.

    If the file has too few or too many answers, so has the list. A blank line is the answer where
    the start is the goal, and is ignored elsewhere.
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
    return _matched_to_mazes(lines, mazes)


def _matched_to_mazes(lines: list[bytes | None], mazes: Sequence[Maze]) -> list[bytes | None]:
    """Line answers up with their mazes, adding an empty one where the start is the goal.

    Blank lines have been dropped. So such a maze takes a line only if there is one to spare, and if
    that line could be a round trip.
    """
    spare = len(lines) - sum(maze.start != maze.goal for maze in mazes)
    answers: list[bytes | None] = []
    unread = deque(lines)
    for maze in mazes:
        if maze.start == maze.goal and (spare <= 0 or _leads_away(unread[0])):
            answers.append(b"")
        elif unread:
            if maze.start == maze.goal:
                spare -= 1
            answers.append(unread.popleft())
        else:
            break
    return [*answers, *unread]


def built_in_mazes() -> dict[str, Maze]:
    """Return the mazes that come with Frontier, by title."""
    mazes = parse_mazes((assets.ROOT / "spider" / "mazes.txt").read_bytes()).mazes
    return dict(zip(("Abbott’s maze", "The small example"), mazes, strict=True))


def as_ascii(data: bytes) -> bytes:
    """Return a file's bytes in an encoding whose digits and spaces are ASCII.

    A file that is ASCII already is not decoded, since that would copy all of a large one.
    """
    data = data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")
    if 0 in data[:2] or not data.isascii():  # UTF-16 without a mark can be all ASCII bytes
        return decode(data).replace("\xa0", " ").encode()
    return data


def _leads_away(letters: bytes | None) -> bool:
    """Return whether these moves cannot be a round trip, and so must be meant for a later maze."""
    moves = letters or b""
    return any(moves.count(one) != moves.count(other) for one, other in (b"NS", b"EW", b"UD"))


class _Reader:
    """Reads a file's mazes one after another.

    When it raises `BadInput`, `position` is just before the line at fault.
    """

    def __init__(self, data: bytes, backend: Backend) -> None:
        self.data = data
        self.position = 0
        self._backend = backend

    def peek_line(self) -> bytes:
        """Return the start of the next line that is not blank, or nothing at the file's end."""
        match = _LINE.match(self.data, self.position)
        return match[1].strip() if match else b""

    def line_number(self) -> int:
        """Return the number, from 1, of the next line that is not blank."""
        end = self._line_start() if self.peek_line() else self.position
        lf, cr, crlf = (self.data.count(mark, 0, end) for mark in (b"\n", b"\r", b"\r\n"))
        return 1 + lf + cr - crlf

    def work(self) -> Work:
        """Return a progress report with the share of the file that has been read."""
        return Work("Reading", self.position / len(self.data))

    def reading_maze(self, follows_another: bool) -> Generator[Work, None, Maze]:
        """Read and check the next maze, yielding progress, and return it. Raises `BadInput`."""
        size = self._read_size(follows_another)
        start = self._read_place("start", size)
        goal = self._read_place("goal", size)
        first = self.position
        cells = math.prod(size)
        columns = size[2]
        exits = np.empty(cells, np.uint8)
        batch = max(1, _CELLS_AT_ONCE // columns) * columns
        for done in range(0, cells, batch):
            part = exits[done : done + batch]
            self.position, rows = self._backend.read_rows(self.data, self.position, columns, part)
            if rows * columns < len(part):
                raise BadInput(self._describe_bad_row(done // columns + rows, size))
            if done:
                yield self.work()
        maze = Maze(size, start, goal, exits)
        cell = self._backend.first_bad_exit(maze)
        if cell >= 0:
            # Read the rows before that cell again, to find the line that it is on.
            before = exits[: cell - cell % columns]
            self.position, _ = self._backend.read_rows(self.data, first, columns, before)
            raise BadInput(_describe_bad_exit(maze, cell))
        return maze

    def _line_start(self) -> int:
        match = _LINE.match(self.data, self.position)
        return match.start(1) if match else self.position

    def _parse_triple(self, what: str) -> tuple[Place, int]:
        """Parse a line of three numbers, and return them with the position after them.

        `what` names the line in the message of a `BadInput`.
        """
        if match := _TRIPLE.match(self.data, self.position):
            return (int(match[1]), int(match[2]), int(match[3])), match.end()
        if not self.peek_line():
            raise BadInput(f"the file is cut off before {what}")
        raise BadInput(
            f"expected {what}, but found {quoted(self.peek_line().decode(errors='replace'))}"
        )

    def _read_size(self, follows_another: bool) -> Place:
        """Read a maze's size, and check it against the limit and the length of the file."""
        # A long line has been cut short, so look only at its first 28 whole cells.
        if follows_another and re.fullmatch(rb"([01]{6}\s*)+", self.peek_line()[:195]):
            raise BadInput(
                "this is a row of cells, but the maze before has all that its size allows"
            )
        size, end = self._parse_triple('the size, as "levels rows columns"')
        cells = math.prod(size)
        capacity = (len(self.data) - end) // _BYTES_A_CELL
        if min(size) < 1:
            raise BadInput(f"the size {format_size(size)} must be at least 1 each way")
        if cells > MAX_CELLS:
            raise BadInput(f"{format_size(size)} is past the limit of {MAX_CELLS:,} cells")
        # A smaller shortfall is reported at the row where it shows.
        if cells > 2 * capacity + 1000:
            holds = f"the rest of the file can hold only {capacity:,}"
            raise BadInput(
                f"{format_size(size)} is {cells:,} cells, but {holds}; it may be cut off"
            )
        self.position = end
        return size

    def _read_place(self, role: str, size: Place) -> Place:
        """Read the line with the start or the goal, and check that the place is inside the box."""
        place, end = self._parse_triple(f'the {role}, as "level row column"')
        if min(place) < 0 or place[0] >= size[0] or place[1] >= size[1] or place[2] >= size[2]:
            given = " ".join(map(str, place))
            raise BadInput(f"the {role} {given} is outside the {format_size(size)} box")
        self.position = end
        return place

    def _describe_bad_row(self, row: int, size: Place) -> str:
        """Return a message that says what is wrong with the row of cells at `position`."""
        start = self._line_start()
        good = _GOOD_CELLS.match(self.data, start)
        end = good.end() if good else start
        cells = (self.data.count(b"0", start, end) + self.data.count(b"1", start, end)) // 6
        word = re.match(rb"[^ \t\r\n]*", self.data[end : end + 100])
        triple = not cells and _TRIPLE.match(self.data, start)
        is_next_mazes_size = triple and len(self.peek_line().split()[0]) < 5
        if not self.peek_line() or is_next_mazes_size:
            return f"the maze is cut off after {row:,} of its {size[0] * size[1]:,} rows"
        if word and word[0]:
            shown = quoted(word[0].decode(errors="replace"))
            return f"cell {cells + 1:,}, {shown}, is not six binary digits"
        length = "short" if cells < size[2] else "long"
        has = counted(cells, "cell")
        return f"the row is too {length}: it has {has}, and should have {size[2]:,}"


def _describe_bad_exit(maze: Maze, cell: int) -> str:
    """Return a message about a cell's exit that leaves the box, or that does not open back."""
    level, row, column = maze.place(cell)
    top, south, east = (side - 1 for side in maze.size)
    outer = row == 0, column == east, row == south, column == 0, level == top, level == 0
    place = f"cell {column + 1:,} (level {level}, row {row}, column {column})"
    for direction, other in maze.neighbours(cell):
        if outer[direction]:
            return f"{place} has an exit {NAMES[direction]} through the outer wall"
        if not maze.exits[other] & BITS[OPPOSITE[direction]]:
            break
    cause = f"it opens {NAMES[direction]}, but the cell there does not open back"
    return f"{place} has a one-way wall: {cause}"
