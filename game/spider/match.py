"""A maze and the spider's climb through it, and how those are saved."""

import math
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec
import numpy as np

from game.levels.match import PuzzleMatch
from game.shell.storage import saves
from game.spider.contents import Region
from game.spider.levels import LEVELS
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, printable
from solvers.jobs import finish
from solvers.spider import Maze, formats, plain
from solvers.spider.maze import LETTERS, NAMES, Place, format_size
from solvers.wording import counted

MAX_CELLS = 20_000_000  # the window's limit; the commands take ten times as many
RESTART = "restart"
# What the spider does in each direction. Up and down are never just "go", as north and south are.
VERBS = (*(f"walk {name}" for name in NAMES[:4]), "climb the ladder", "drop through the hole")
_NAMED_DIRECTIONS = 4  # how many directions of a long move its description names

_packer = ThreadPoolExecutor(1, thread_name_prefix="packer")

Move = str  # letters, or RESTART


class Trail(NamedTuple):
    """The spider's climb so far, as a linked list from its last cell back to the start."""

    cell: int
    moves: int = 0
    before: Any = None  # the trail one move earlier

    def last_cells(self, count: int) -> list[int]:
        """List the last `count` cells of the trail, oldest first."""
        cells: list[int] = []
        link = self
        while link and len(cells) < count:
            cells.append(link.cell)
            link = link.before
        return cells[::-1]


class _Setup(msgspec.Struct):
    """A match's maze, as a save holds it."""

    size: Place
    start: Place
    goal: Place
    cells: str  # the exits, compressed by `saves.pack`
    title: str
    sandbox: bool = True
    day: date | None = None


class SpiderMatch(PuzzleMatch[Trail, Move, None]):
    """The history of one climb through a maze. Its state is the spider's trail."""

    game = "spider"
    levels = LEVELS

    def __init__(self, maze: Maze, title: str, siblings: dict[str, Maze] | None = None) -> None:
        self.maze = maze
        self.title = title
        self.siblings = siblings or {}  # all the mazes of the file that this came from, by title
        self.goal = maze.cell(maze.goal)
        self.sandbox = True
        self.just_opened = False  # whether it comes straight from a file
        self.warning = ""  # about that file
        # Compressing a large maze takes up to half a second, so a thread does it.
        self._packed_cells = _packer.submit(saves.pack, maze.exits.tobytes())
        super().__init__(Trail(maze.cell(maze.start)))

    @classmethod
    def from_setup(cls, value: Any) -> "SpiderMatch":
        """Start a match from a save's set-up, and check its walls. Raises `BadInput`."""
        setup = convert(value, _Setup)
        check_size(setup.size)
        box = Region(*map(range, setup.size))
        if not (box.contains(setup.start) and box.contains(setup.goal)):
            raise BadInput("the start or the goal is outside the box")
        exits = np.frombuffer(saves.unpack(setup.cells, math.prod(setup.size)), np.uint8).copy()
        maze = Maze(setup.size, setup.start, setup.goal, exits)
        if exits.max() > 0b111111 or plain.first_bad_exit(maze) >= 0:
            raise BadInput("cells: a wall is one-way, or an exit leaves the box")
        match = cls(maze, setup.title)
        match.sandbox = setup.sandbox
        match.day = setup.day
        match.write_setup()  # Wait for the compression here, in the thread that reads the save.
        return match

    @classmethod
    def from_file(cls, data: bytes, path: Path) -> "SpiderMatch":
        """Start a match on a file's first maze, and keep the others as its `siblings`."""
        mazes, warning = finish(formats.parsing(data, plain))
        if not mazes:
            raise BadInput("it holds no maze")
        check_size(max(mazes, key=len).size)
        name = printable(path.name)
        titles = [name]
        if len(mazes) > 1:
            titles = [f"{name}, maze {n + 1}" for n in range(len(mazes))]
        match = cls(mazes[0], titles[0], dict(zip(titles, mazes, strict=True)))
        match.just_opened = True
        match.warning = warning or ""
        return match

    @classmethod
    def for_puzzle(cls, puzzle: Maze, day: date | None = None) -> Self:
        level = LEVELS.find(puzzle)
        match = cls(puzzle, level.name if level else "A box")
        match.sandbox = False
        match.day = day
        return match

    @property
    def in_sandbox(self) -> bool:
        return self.sandbox

    def puzzle_at(self, state: Trail) -> Maze:
        return self.maze

    def execute(self, state: Trail, move: Move) -> Trail:
        if move == RESTART:
            return self.start
        for letter in move:
            if state.cell == self.goal:
                raise IllegalMove("the spider is at the spout; press R to climb again")
            cell = self.maze.step(state.cell, LETTERS.index(letter))
            state = Trail(cell, state.moves + 1, state)
        return state

    def write_setup(self) -> Any:
        maze = self.maze
        cells = self._packed_cells.result()
        setup = _Setup(maze.size, maze.start, maze.goal, cells, self.title, self.sandbox, self.day)
        return msgspec.to_builtins(setup)

    def read_move(self, state: Trail, value: Any) -> Move:
        if not isinstance(value, str) or (value != RESTART and not set(value) <= set(LETTERS)):
            raise BadInput(f'a move is letters from {LETTERS}, or "{RESTART}"')
        return value

    def describe(self, state: Trail, move: Move) -> str:
        if move == RESTART:
            return move
        names = [NAMES[LETTERS.index(letter)] for letter in move[:_NAMED_DIRECTIONS]]
        return ", ".join(names) + ("…" if len(move) > _NAMED_DIRECTIONS else "")

    def summary(self) -> str:
        name = self.level_name or " × ".join(map(str, self.maze.size))
        return f"{name} · {counted(self.state.moves, 'move')}"


def check_size(size: Place) -> None:
    """Raise `BadInput` unless the window can take a maze of this size."""
    if min(size) < 1 or math.prod(size) > MAX_CELLS:
        limit = f'from 1 to {MAX_CELLS:,} cells; "frontier spider solve" takes more'
        raise BadInput(f"the size is {format_size(size)}, but the window takes {limit}")
