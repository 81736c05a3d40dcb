"""A maze and the spider's climb through it, and how those are saved."""

import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from game.shell.match import Match
from game.shell.storage import saves
from game.spider.sight import Part
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, printable
from solvers.jobs import finish
from solvers.spider import Maze, formats, plain
from solvers.spider.maze import LETTERS, NAMES, Place, spell
from solvers.wording import counted

MAX_CELLS = 20_000_000  # that the window takes on; the commands take ten times as many
RESTART = "restart"
_NAMED_WAYS = 4  # of a long move, in its description

_packer = ThreadPoolExecutor(1, thread_name_prefix="packer")

Move = str  # letters, or RESTART


class Thread(NamedTuple):
    """The end of the spider's trail, linked to the rest."""

    cell: int
    moves: int = 0
    before: Any = None

    def last_cells(self, count: int) -> list[int]:
        cells, thread = list[int](), self
        while thread and len(cells) < count:
            cells.append(thread.cell)
            thread = thread.before
        return cells[::-1]


class _Setup(msgspec.Struct):
    size: Place
    start: Place
    goal: Place
    cells: str
    title: str


class SpiderMatch(Match[Thread, Move, None]):
    """`siblings` are all the mazes of the file that this came from, by title."""

    game = "spider"

    def __init__(self, maze: Maze, title: str, siblings: dict[str, Maze] | None = None) -> None:
        self.maze, self.title, self.siblings = maze, title, siblings or {}
        self.goal = maze.cell(maze.goal)
        self.just_opened, self.warning = False, ""
        self._cells = _packer.submit(saves.pack, maze.exits.tobytes())  # up to half a second
        super().__init__(Thread(maze.cell(maze.start)))

    @classmethod
    def from_setup(cls, value: Any) -> "SpiderMatch":
        setup = convert(value, _Setup)
        check_size(setup.size)
        box = Part(*map(range, setup.size))
        if not (box.holds(setup.start) and box.holds(setup.goal)):
            raise BadInput("the start or the goal is outside the box")
        exits = np.frombuffer(saves.unpack(setup.cells, math.prod(setup.size)), np.uint8).copy()
        maze = Maze(setup.size, setup.start, setup.goal, exits)
        if exits.max() > 0b111111 or plain.first_fault(maze) >= 0:
            raise BadInput("cells: a wall is one-way, or an exit leaves the box")
        match = cls(maze, setup.title)
        match.write_setup()  # wait for it here, in the reader's thread
        return match

    @classmethod
    def from_file(cls, data: bytes, path: Path) -> "SpiderMatch":
        mazes, warning = finish(formats.parsing(data, plain))
        if not mazes:
            raise BadInput("it holds no maze")
        check_size(max(mazes, key=len).size)
        name = printable(path.name)
        titles = [f"{name}, maze {n + 1}" for n in range(len(mazes))] if mazes[1:] else [name]
        match = cls(mazes[0], titles[0], dict(zip(titles, mazes, strict=True)))
        match.just_opened, match.warning = True, warning or ""
        return match

    def execute(self, state: Thread, move: Move) -> Thread:
        if move == RESTART:
            return self.start
        for letter in move:
            if state.cell == self.goal:
                raise IllegalMove("the spider is at the spout; press R to climb again")
            cell = self.maze.step(state.cell, LETTERS.index(letter))
            state = Thread(cell, state.moves + 1, state)
        return state

    def write_setup(self) -> Any:
        maze, cells = self.maze, self._cells.result()
        return msgspec.to_builtins(_Setup(maze.size, maze.start, maze.goal, cells, self.title))

    def read_move(self, state: Thread, value: Any) -> Move:
        if not isinstance(value, str) or (value != RESTART and not set(value) <= set(LETTERS)):
            raise BadInput(f'a move is letters from {LETTERS}, or "{RESTART}"')
        return value

    def describe(self, state: Thread, move: Move) -> str:
        if move == RESTART:
            return move
        names = [NAMES[LETTERS.index(letter)] for letter in move[:_NAMED_WAYS]]
        return ", ".join(names) + "…" * (len(move) > _NAMED_WAYS)

    def summary(self) -> str:
        return f"{' × '.join(map(str, self.maze.size))} · {counted(self.state.moves, 'move')}"


def check_size(size: Place) -> None:
    if min(size) < 1 or math.prod(size) > MAX_CELLS:
        limit = f'from 1 to {MAX_CELLS:,} cells; "frontier spider solve" takes more'
        raise BadInput(f"the size is {spell(size)}, but the window takes {limit}")
