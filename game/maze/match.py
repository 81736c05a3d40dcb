"""A maze with its edits, shots and the explorer's walk, and how those are saved."""

from collections import deque
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

import msgspec
import numpy as np

from game.levels.match import PuzzleMatch
from game.maze.levels import LEVELS
from game.shell.history import Node
from game.shell.storage import saves
from solvers.documents import convert
from solvers.errors import BadInput, IllegalMove, located
from solvers.files import decode, read_text
from solvers.maze import Maze, Solution, formats, new_maze, shotgun
from solvers.maze.grid import MAX_COST, MAX_SIDE, PLAIN, WALL, Cell, Costs
from solvers.maze.shots.solver import Puzzle
from solvers.wording import counted

MAX_AIMED_SHOTS = 9
MAX_SMALL_SIDE = 51  # aimed shots and the dark are for mazes of up to this many cells squared
Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE)]
Shots = Annotated[int, msgspec.Meta(ge=0, le=MAX_AIMED_SHOTS)]
_MAX_KEPT_STEPS = 4_000_000  # the most steps that all kept hints may have together, at 8 bytes each
_DARK_SIZE = 21, 15
_ARRIVED = "you have reached the goal; press R to walk again"


class Shoot(msgspec.Struct, tag="shoot"):
    """The move that fires the random shotgun, which removes a tenth of the inner walls."""


class Fire(msgspec.Struct, tag="fire"):
    """The move that spends an aimed shot on a hedge beside the explorer."""

    cell: Cell


class Arm(msgspec.Struct, tag="arm"):
    """The edit that sets how many aimed shots the explorer has."""

    shots: Shots


class Darken(msgspec.Struct, tag="darken"):
    """The move that starts the walk again, in the dark or in the light."""

    dark: bool


class Paint(msgspec.Struct, tag="paint", omit_defaults=True):
    """The edit that gives some cells one cost, which may be that of a wall."""

    cells: list[Cell]
    cost: Annotated[int, msgspec.Meta(ge=WALL, le=MAX_COST)]
    stone: bool = False  # whether a wall is one that no shot clears


class Clear(msgspec.Struct, tag="clear"):
    """The edit that makes everything inside the border plain ground."""


class MoveEnd(msgspec.Struct, tag="place"):
    """The edit that moves the start or the goal to another cell."""

    end: Literal["start", "goal"]
    cell: Cell


class Walk(msgspec.Struct, tag="walk"):
    """The move that takes the explorer through these cells in turn."""

    cells: list[Cell]


class Restart(msgspec.Struct, tag="restart"):
    """The move that puts the explorer back on the start, with diagonal steps on or off."""

    diagonal: bool


Move = Shoot | Fire | Arm | Darken | Paint | Clear | MoveEnd | Walk | Restart


class Trail(NamedTuple):
    """The explorer's walk so far, as a linked list from its last cell back to the start.

    States share their earlier links, so a step takes the same time however long the walk is.
    """

    cell: Cell
    steps: int = 0
    units: int = 0  # the cost so far
    before: Any = None  # the trail one step earlier

    def cells(self) -> list[Cell]:
        """List the cells walked, from the start on."""
        cells = []
        link = self
        while link:
            cells.append(link.cell)
            link = link.before
        return cells[::-1]


@dataclass(frozen=True, eq=False)
class State:
    """The maze as it now stands, and the explorer's walk in it."""

    maze: Maze
    puzzle: Puzzle  # the maze as it stood when the walk began, and the aimed shots for the walk
    unshot: Maze  # with the same edits but no shots, which shows where the shot walls stood
    trail: Trail
    shots: int = 0  # how often the random shotgun has been fired
    diagonal: bool = False
    dark: bool = False
    cleared: tuple[Cell, ...] = ()  # the hedges that aimed shots have cleared, in order

    @property
    def shots_left(self) -> int:
        """How many aimed shots the explorer still has."""
        return self.puzzle.shots - len(self.cleared)

    @cached_property
    def seen(self) -> frozenset[Cell]:
        """The cells that are lit in the dark: the trail's, and the eight around each."""
        around = product(set(self.trail.cells()), (-1, 0, 1), (-1, 0, 1))
        return frozenset(filter(self.maze.contains, ((x + a, y + b) for (x, y), a, b in around)))

    @property
    def arrived(self) -> bool:
        """Whether the explorer stands on the goal."""
        return self.trail.cell == self.maze.goal


class Setup(msgspec.Struct):
    """The first maze of a match, as a save holds it."""

    width: Side
    height: Side
    cells: str  # the costs, compressed by `saves.pack`
    start: Cell
    goal: Cell
    seed: int  # the seed of the shots
    title: str = ""
    diagonal: bool = False
    across: str = ""  # as in `Maze`, and packed as the cells are
    afloat: bool = False
    stone: str = ""  # as in `Maze`, and packed as the cells are
    shots: Shots = 0  # aimed ones
    dark: bool = False
    sandbox: bool = True
    day: date | None = None


class MazeMatch(PuzzleMatch[State, Move, Solution]):
    """The history of one maze. A node's analysis is its hint: the best path from the explorer."""

    game = "maze"
    levels = LEVELS

    def __init__(
        self,
        maze: Maze,
        seed: int,
        title: str,
        diagonal: bool = False,
        *,
        shots: int = 0,
        dark: bool = False,
        sandbox: bool = True,
        day: date | None = None,
    ) -> None:
        self.day = day
        self.setup = Setup(
            width=maze.width,
            height=maze.height,
            cells=saves.pack(b"".join(maze.rows)),
            start=maze.start,
            goal=maze.goal,
            seed=seed,
            title=title.encode(errors="replace").decode(),
            diagonal=diagonal,
            across=saves.pack(b"".join(maze.across)) if maze.across else "",
            afloat=maze.afloat,
            stone=saves.pack(b"".join(maze.stone)) if maze.stone else "",
            shots=shots,
            dark=dark,
            sandbox=sandbox,
            day=day,
        )
        state = State(maze, Puzzle(maze, shots), maze, Trail(maze.start), 0, diagonal, dark)
        super().__init__(_checked(state))
        # The nodes that hold a hint, oldest first, each with its hint's number of steps.
        self._hinted: deque[tuple[Node[State, Move, Solution], int]] = deque()
        self._kept_steps = 0  # the sum of those steps

    @classmethod
    def from_setup(cls, value: Any) -> "MazeMatch":
        """Start a match from a save's set-up. Raises `BadInput`."""
        setup = convert(value, Setup)

        def costs(packed: str) -> Costs:
            cells = np.frombuffer(saves.unpack(packed, setup.width * setup.height), np.uint8)
            return cells.reshape(setup.height, setup.width)

        maze = Maze.from_costs(costs(setup.cells), setup.start, setup.start)
        across = tuple(map(bytes, costs(setup.across).clip(0, MAX_COST))) if setup.across else ()
        maze = replace(maze, goal=setup.goal, across=across, afloat=setup.afloat)
        if setup.stone:
            maze = maze.with_stones(costs(setup.stone))
        with located("shots and dark"):
            return cls(
                maze,
                setup.seed,
                setup.title,
                setup.diagonal,
                shots=setup.shots,
                dark=setup.dark,
                sandbox=setup.sandbox,
                day=setup.day,
            )

    @classmethod
    def for_puzzle(cls, puzzle: Puzzle, day: date | None = None) -> Self:
        return cls(puzzle.maze, 0, "Your maze", shots=puzzle.shots, sandbox=False, day=day)

    @classmethod
    def in_the_dark(cls, seed: int) -> Self:
        """Start a walk in the dark. A blast gives the new maze loops, and so more than one way."""
        maze = shotgun(new_maze(*_DARK_SIZE, seed), seed)
        border = np.pad(np.zeros((maze.height - 2, maze.width - 2)), 1, constant_values=1)
        return cls(maze.with_stones(border), seed, "In the dark", sandbox=False, dark=True)

    @classmethod
    def from_file(cls, data: bytes, path: Path) -> "MazeMatch":
        """Start a match from maze text, or from a Moving AI map with diagonal steps on."""
        text = decode(data)
        return cls(formats.parse_maze(text), 0, path.name, diagonal=formats.is_map(text))

    @classmethod
    def from_scenarios(cls, data: bytes, path: Path) -> "MazeMatch":
        """Start a match on a file's longest scenario, using the map that lies beside the file."""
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
    def in_sandbox(self) -> bool:
        """Whether this is free play. Diagonal steps make it so, since no level allows them."""
        return self.setup.sandbox or self.state.diagonal

    def puzzle_at(self, state: State) -> Puzzle:
        return state.puzzle

    @property
    def title(self) -> str:
        """The maze's name: the set-up's title, or "Your maze" once its cells have been edited."""
        now = self.state.unshot
        first = self.start.maze
        if {now.rows, now.across} != {first.rows, first.across} or now.stone != first.stone:
            return "Your maze"
        return self.setup.title if now == first else f"{self.setup.title}, ends moved"

    def keep_hint(self, hint: Solution) -> None:
        """Store a hint on the current node, and drop the oldest hints if they take too much memory.

        In a large maze, one path can take megabytes.
        """
        self.node.analysis = hint
        self._hinted.append((self.node, hint.steps or 0))
        self._kept_steps += hint.steps or 0
        while self._kept_steps > _MAX_KEPT_STEPS and len(self._hinted) > 1:
            node, steps = self._hinted.popleft()
            node.analysis = None
            self._kept_steps -= steps

    def execute(self, state: State, move: Move) -> State:
        maze, aimed = state.puzzle
        if isinstance(move, Walk):
            return replace(state, trail=_walked(state, move.cells))
        if isinstance(move, Fire):
            return _fired(state, move.cell)
        if isinstance(move, Arm):
            return _restarted(state, maze, puzzle=Puzzle(maze, move.shots))
        if isinstance(move, Darken):
            return _restarted(state, maze, dark=move.dark)
        if isinstance(move, Restart):
            return _restarted(state, maze, diagonal=move.diagonal)
        if isinstance(move, Shoot):
            shot = shotgun(maze, self.setup.seed)
            if shot is maze:
                raise IllegalMove("no inner wall is left to shoot")
            if aimed:  # The walk may have gone through hedges that now stand again.
                return _restarted(state, shot, shots=state.shots + 1)
            return replace(state, maze=shot, puzzle=Puzzle(shot, 0), shots=state.shots + 1)
        changed = edited(maze, move)
        if isinstance(move, Clear) or not state.shots:
            return _restarted(state, changed, unshot=changed, shots=0)
        unshot = state.unshot
        if isinstance(move, MoveEnd) and not unshot.is_open(move.cell):  # A shot has opened it.
            unshot = _opened(unshot, move.cell, across=not maze.cost(move.cell))
        return _restarted(state, changed, unshot=edited(unshot, move))

    def write_setup(self) -> Any:
        return msgspec.to_builtins(self.setup)

    def read_move(self, state: State, value: Any) -> Move:
        move: Move = convert(value, Move)  # type: ignore[arg-type]
        return move

    def describe(self, state: State, move: Move) -> str:
        if isinstance(move, Walk | Fire):
            return describe_step(move, state.trail.cell)
        if isinstance(move, Arm):
            return f"{counted(move.shots, 'aimed shot')} given"
        if isinstance(move, Darken):
            return f"restart in the {'dark' if move.dark else 'light'}"
        if isinstance(move, MoveEnd):
            return "{} moved to {}, {}".format(move.end, *move.cell)
        if isinstance(move, Paint):
            return f"{counted(len(set(move.cells)), 'cell')} painted"
        if isinstance(move, Restart) and move.diagonal != state.diagonal:
            return f"diagonals {'on' if move.diagonal else 'off'}"
        return type(move).__name__.lower()

    def summary(self) -> str:
        if name := self.level_name:
            walked = "solved" if self.state.arrived else counted(self.state.trail.steps, "step")
            return f"{name} · {walked}"
        parts = [f"{self.setup.width} × {self.setup.height}"]
        if self.state.shots:
            parts.append(f"{counted(self.state.shots, 'shot')} fired")
        if title := self.title:
            parts.append(title)
        return " · ".join(parts)


def describe_step(move: Walk | Fire, at: Cell) -> str:
    """Return a few words for a walk or an aimed shot that is made from a cell."""
    if isinstance(move, Fire):
        return "shoot the hedge at {}, {}".format(*move.cell)
    return "walk to {}, {}".format(*[at, *move.cells][-1])


def is_small(maze: Maze) -> bool:
    """Return whether a maze is small enough for aimed shots, and for the dark."""
    return maze.width * maze.height <= MAX_SMALL_SIDE**2


def edited(maze: Maze, move: Move) -> Maze:
    """Return the maze after an edit. A move that is no edit leaves it as it is."""
    if isinstance(move, Paint):
        return maze.painted(move.cells, move.cost, move.stone)
    if isinstance(move, MoveEnd):
        if not maze.is_open(move.cell):
            raise IllegalMove("the explorer and the goal must stand on open ground")
        start, goal = (move.cell, maze.goal) if move.end == "start" else (maze.start, move.cell)
        return replace(maze, start=start, goal=goal)
    if isinstance(move, Clear):
        costs = maze.costs().copy()
        costs[1:-1, 1:-1] = PLAIN
        return maze.with_costs(costs)
    return maze


def _checked(state: State) -> State:
    """Return the state. Raises `IllegalMove` if its aimed shots or its darkness are not allowed."""
    if (state.puzzle.shots or state.dark) and not is_small(state.maze):
        most = f"{MAX_SMALL_SIDE**2:,} cells, such as {MAX_SMALL_SIDE} × {MAX_SMALL_SIDE}"
        raise IllegalMove(f"aimed shots and the dark are for mazes of up to {most}")
    if state.puzzle.shots and state.diagonal:
        raise IllegalMove("a maze cannot have both aimed shots and diagonal steps")
    return state


def _restarted(state: State, maze: Maze, **changes: Any) -> State:
    """Return the state in which a new walk begins in this maze, with all its aimed shots."""
    changes = {"puzzle": Puzzle(maze, state.puzzle.shots)} | changes
    return _checked(replace(state, maze=maze, trail=Trail(maze.start), cleared=(), **changes))


def _fired(state: State, cell: Cell) -> State:
    """Return the state after an aimed shot at a cell. Raises `IllegalMove`."""
    maze = state.maze
    x, y = state.trail.cell
    if state.arrived:
        raise IllegalMove(_ARRIVED)
    if not state.shots_left:
        raise IllegalMove("you have no shots left")
    if abs(cell[0] - x) + abs(cell[1] - y) != 1:
        raise IllegalMove("a shot reaches only the hedge beside you")
    if maze.is_stone(cell):
        raise IllegalMove("no shot clears stone")
    if not maze.is_hedge(cell):
        raise IllegalMove("face a hedge first, by pressing the arrow toward it")
    return replace(state, maze=maze.painted([cell], PLAIN), cleared=(*state.cleared, cell))


def _opened(maze: Maze, cell: Cell, across: bool) -> Maze:
    """Return the maze with one wall made plain ground, on the start's side or `across` a shore."""
    if not across:
        return maze.painted([cell], PLAIN)
    costs = maze.costs_across().copy()
    costs[cell[1], cell[0]] = PLAIN
    return replace(maze, across=tuple(map(bytes, costs)))


def _walked(state: State, cells: list[Cell]) -> Trail:
    """Return the trail extended through these cells. Raises `IllegalMove` for a blocked step."""
    maze = state.maze
    trail = state.trail
    for cell in cells:
        if trail.cell == maze.goal:
            raise IllegalMove(_ARRIVED)
        if cell not in maze.neighbours(trail.cell, state.diagonal):
            slanted = cell[0] != trail.cell[0] and cell[1] != trail.cell[1]
            if slanted and not state.diagonal:
                raise IllegalMove("diagonal moves are switched off")
            if maze.is_open(cell) and not maze.cost(cell):
                raise IllegalMove("no step leads from land to water, or back")
            corner = slanted and maze.cost(cell)
            raise IllegalMove("you cannot cut a corner" if corner else "a wall is in the way")
        units = trail.units + maze.step_units(trail.cell, cell)
        trail = Trail(cell, trail.steps + 1, units, trail)
    return trail
