"""A maze with its edits, shots and the explorer's walk, and how those are saved."""

from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np

from game.shell.history import Node
from game.shell.match import Match
from game.shell.storage import saves
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, located
from solvers.files import decode, read_text
from solvers.maze import Maze, Solution, formats, shotgun
from solvers.maze.grid import DEAREST, MAX_SIDE, PLAIN, WALL, Cell, Costs
from solvers.wording import counted

Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE)]
_MAX_KEPT = 4_000_000  # steps of all hints together, at 8 bytes each


class Shoot(msgspec.Struct, tag="shoot"):
    pass


class Paint(msgspec.Struct, tag="paint"):
    cells: list[Cell]
    cost: Annotated[int, msgspec.Meta(ge=WALL, le=DEAREST)]


class Clear(msgspec.Struct, tag="clear"):
    """Make everything inside the border plain ground."""


class Place(msgspec.Struct, tag="place"):
    end: Literal["start", "goal"]
    cell: Cell


class Walk(msgspec.Struct, tag="walk"):
    cells: list[Cell]


class Restart(msgspec.Struct, tag="restart"):
    diagonal: bool


Move = Shoot | Paint | Clear | Place | Walk | Restart


class Footprint(NamedTuple):
    """The end of the explorer's trail. Linked, so that each step of a long walk costs the same."""

    cell: Cell
    steps: int = 0
    units: int = 0
    before: Any = None

    def cells(self) -> list[Cell]:
        cells, footprint = [], self
        while footprint:
            cells.append(footprint.cell)
            footprint = footprint.before
        return cells[::-1]


@dataclass(frozen=True, eq=False)
class State:
    """`unshot` is the maze with the same edits but no shots. Its extra walls are the rubble."""

    maze: Maze
    unshot: Maze
    trail: Footprint
    shots: int = 0
    diagonal: bool = False

    @property
    def arrived(self) -> bool:
        return self.trail.cell == self.maze.goal


class Setup(msgspec.Struct):
    width: Side
    height: Side
    cells: str
    start: Cell
    goal: Cell
    seed: int  # of the shots
    title: str = ""
    diagonal: bool = False
    across: str = ""  # as in `Maze`, and packed as the cells are
    afloat: bool = False


class MazeMatch(Match[State, Move, Solution]):
    """A node's analysis is its hint: the best way on from the explorer."""

    game = "maze"

    def __init__(self, maze: Maze, seed: int, title: str, diagonal: bool = False) -> None:
        cells = saves.pack(b"".join(maze.rows))
        title = title.encode(errors="replace").decode()
        ends = maze.start, maze.goal
        shore = saves.pack(b"".join(maze.across)) if maze.across else "", maze.afloat
        self.setup = Setup(maze.width, maze.height, cells, *ends, seed, title, diagonal, *shore)
        super().__init__(State(maze, maze, Footprint(maze.start), diagonal=diagonal))
        self._hinted: deque[tuple[Node[State, Move, Solution], int]] = deque()
        self._kept = 0

    @classmethod
    def from_setup(cls, value: Any) -> "MazeMatch":
        setup = convert(value, Setup)

        def costs(packed: str) -> Costs:
            cells = np.frombuffer(saves.unpack(packed, setup.width * setup.height), np.uint8)
            return cells.reshape(setup.height, setup.width)

        maze = Maze.from_costs(costs(setup.cells), setup.start, setup.start)
        across = tuple(map(bytes, costs(setup.across).clip(0, DEAREST))) if setup.across else ()
        maze = replace(maze, goal=setup.goal, across=across, afloat=setup.afloat)
        return cls(maze, setup.seed, setup.title, setup.diagonal)

    @classmethod
    def from_file(cls, data: bytes, path: Path) -> "MazeMatch":
        text = decode(data)
        return cls(formats.parse_maze(text), 0, path.name, diagonal=formats.is_map(text))

    @classmethod
    def from_scenarios(cls, data: bytes, path: Path) -> "MazeMatch":
        """The longest scenario, on the map that lies beside the file."""
        beside = path.with_suffix("").with_suffix(".map") if path.stem else path
        with located(f"its map, {beside.name}"):
            maze = formats.parse_maze(read_text(beside, formats.MAX_FILE_BYTES))
        scenarios = formats.parse_scenarios(decode(data), maze)
        usable = [scenario for scenario in scenarios if not scenario.is_blocked_in(maze)]
        if not usable:
            raise BadInput("it holds no scenario with both its ends off the walls")
        longest = max(usable, key=lambda scenario: scenario.length)
        maze = maze.scaled(*longest.size_for(maze), longest.start)
        return cls(replace(maze, goal=longest.goal), 0, path.name, diagonal=True)

    @property
    def title(self) -> str:
        """That of the set-up, for as long as it is true."""
        now, first = self.state.unshot, self.start.maze
        if {now.rows, now.across} != {first.rows, first.across}:
            return "Your maze"
        return self.setup.title + ", ends moved" * (now != first)

    def keep_hint(self, hint: Solution) -> None:
        """The oldest make room, since in a large maze one path can take megabytes."""
        self.node.analysis = hint
        self._hinted.append((self.node, hint.steps or 0))
        self._kept += hint.steps or 0
        while self._kept > _MAX_KEPT and len(self._hinted) > 1:
            node, steps = self._hinted.popleft()
            node.analysis = None
            self._kept -= steps

    def execute(self, state: State, move: Move) -> State:
        maze = state.maze
        if isinstance(move, Walk):
            return replace(state, trail=_walked(state, move.cells))
        if isinstance(move, Shoot):
            if (shot := shotgun(maze, self.setup.seed)) is maze:
                raise IllegalMove("no inner wall is left to shoot")
            return replace(state, maze=shot, shots=state.shots + 1)
        maze = edited(maze, move)
        diagonal = move.diagonal if isinstance(move, Restart) else state.diagonal
        if isinstance(move, Clear) or not state.shots:
            return State(maze, maze, Footprint(maze.start), 0, diagonal)
        unshot = state.unshot
        if isinstance(move, Place) and not unshot.is_open(move.cell):  # a shot opened it
            unshot = _opened(unshot, move.cell, across=not state.maze.cost(move.cell))
        return State(maze, edited(unshot, move), Footprint(maze.start), state.shots, diagonal)

    def write_setup(self) -> Any:
        return msgspec.to_builtins(self.setup)

    def read_move(self, state: State, value: Any) -> Move:
        move: Move = convert(value, Move)  # type: ignore[arg-type]
        return move

    def describe(self, state: State, move: Move) -> str:
        if isinstance(move, Walk):
            return "walk to {}, {}".format(*[state.trail.cell, *move.cells][-1])
        if isinstance(move, Place):
            return "{} moved to {}, {}".format(move.end, *move.cell)
        if isinstance(move, Paint):
            return f"{counted(len(set(move.cells)), 'cell')} painted"
        if isinstance(move, Restart) and move.diagonal != state.diagonal:
            return f"diagonals {'on' if move.diagonal else 'off'}"
        return type(move).__name__.lower()

    def summary(self) -> str:
        size, shots = f"{self.setup.width} × {self.setup.height}", self.state.shots
        parts = size, shots and f"{counted(shots, 'shot')} fired", self.title
        return " · ".join(part for part in parts if part)


def edited(maze: Maze, move: Move) -> Maze:
    if isinstance(move, Paint):
        return maze.painted(move.cells, move.cost)
    if isinstance(move, Place):
        if not maze.is_open(move.cell):
            raise IllegalMove("the explorer and the goal must stand on open ground")
        start, goal = (move.cell, maze.goal) if move.end == "start" else (maze.start, move.cell)
        return replace(maze, start=start, goal=goal)
    if isinstance(move, Clear):
        costs = maze.costs().copy()
        costs[1:-1, 1:-1] = PLAIN
        return maze.with_costs(costs)
    return maze


def _opened(maze: Maze, cell: Cell, across: bool) -> Maze:
    """With one wall gone, to the start's side of the shore or to the other."""
    if not across:
        return maze.painted([cell], PLAIN)
    costs = maze.costs_across().copy()
    costs[cell[1], cell[0]] = PLAIN
    return replace(maze, across=tuple(map(bytes, costs)))


def _walked(state: State, cells: list[Cell]) -> Footprint:
    maze, trail = state.maze, state.trail
    for cell in cells:
        if trail.cell == maze.goal:
            raise IllegalMove("you have reached the goal; press R to walk again")
        if cell not in maze.neighbours(trail.cell, state.diagonal):
            slanted = cell[0] != trail.cell[0] and cell[1] != trail.cell[1]
            if slanted and not state.diagonal:
                raise IllegalMove("diagonal moves are switched off")
            if maze.is_open(cell) and not maze.cost(cell):
                raise IllegalMove("no step leads from land to water, or back")
            corner = slanted and maze.cost(cell)
            raise IllegalMove("you cannot cut a corner" if corner else "a wall is in the way")
        units = trail.units + maze.step_units(trail.cell, cell)
        trail = Footprint(cell, trail.steps + 1, units, trail)
    return trail
