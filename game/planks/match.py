"""A level with the actions and edits made in it, and how those are saved."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from game.levels.match import PuzzleMatch
from game.levels.packs import PackLevel
from game.planks.levels import LEVELS
from game.shell.history import Node
from solvers import planks
from solvers.documents import convert, parse_json
from solvers.errors import IllegalMove, printable
from solvers.files import decode
from solvers.planks import Action, Level, State, Verb
from solvers.planks.rules import Point, moves_in, name_of
from solvers.planks.solver import Plan


class ActionSequence(NamedTuple):
    """The move made by one click or key, which may be several actions."""

    actions: tuple[Action, ...]
    by_solver: bool = False  # If Solve made it, the level's result is not recorded.


Move = (
    ActionSequence | Level
)  # A level as a move starts that level afresh, for a restart or an edit.
Hint = Plan | str  # a best solution from a position, or the reason why none was found


@dataclass(frozen=True)
class Position:
    """A level, a state of it, and how that state was reached."""

    level: Level
    state: State
    moves: int = 0  # planks laid since the level's start
    by_solver: bool = False  # whether Solve made any of the actions

    @property
    def solved(self) -> bool:
        return self.state.at == self.level.goal


class _Setup(msgspec.Struct, omit_defaults=True):
    """The first level of a match, as a save holds it."""

    level: Any
    title: str
    day: date | None = None


class _Move(msgspec.Struct, omit_defaults=True):
    """A move as a save holds it: either some actions, or a level."""

    actions: Any = None
    by_solver: bool = False
    level: Any = None


class PlanksMatch(PuzzleMatch[Position, Move, Hint]):
    """The history of one level and its edits. A node's analysis is its hint."""

    game = "planks"
    levels = LEVELS

    def __init__(self, level: Level, title: str = "", editing: bool = False) -> None:
        self.title = title
        self.opens_in_editor = editing
        # The node whose level this match last saved among the player's own levels.
        self.saved_node: Node[Position, Move, Hint] | None = None
        super().__init__(Position(level, level.initial))

    @classmethod
    def from_setup(cls, value: Any) -> "PlanksMatch":
        """Start a match from a save's set-up. Raises `BadInput`."""
        setup = convert(value, _Setup)
        match = cls(planks.read_level(setup.level), setup.title)
        match.day = setup.day
        return match

    @classmethod
    def for_puzzle(cls, puzzle: Level, day: date | None = None) -> Self:
        match = cls(puzzle)
        match.day = day
        return match

    @classmethod
    def from_file(cls, data: bytes, path: Path) -> "PlanksMatch":
        """Start a match from a level's JSON file. Raises `BadInput`."""
        return cls(planks.read_level(parse_json(decode(data))), printable(path.name))

    def puzzle_at(self, state: Position) -> Level:
        return state.level

    @property
    def built_in(self) -> PackLevel[Level] | None:
        """The built-in level being played. A resized one keeps its results, but is an own level."""
        level = super().built_in
        return level if level and level.puzzle == self.state.level else None

    @property
    def name(self) -> str:
        """The level's name for the top bar: its number, its day, its title, or "Your level"."""
        if name := self.level_name:
            return name
        return self.title if self.title and self.state.level == self.start.level else "Your level"

    def execute(self, state: Position, move: Move) -> Position:
        if isinstance(move, Level):
            return Position(move, move.initial)
        if state.solved:
            raise IllegalMove("you have the diamond; press R to play this level again")
        now = state.state
        for action in move.actions:
            now = state.level.play(now, action)
        moves = state.moves + moves_in(move.actions)
        return Position(state.level, now, moves, state.by_solver or move.by_solver)

    def write_setup(self) -> Any:
        return msgspec.to_builtins(
            _Setup(planks.write_level(self.start.level), self.title, self.day)
        )

    def write_move(self, move: Move) -> Any:
        if isinstance(move, Level):
            return {"level": planks.write_level(move)}
        return msgspec.to_builtins(_Move(planks.write_actions(move.actions), move.by_solver))

    def read_move(self, state: Position, value: Any) -> Move:
        given = convert(value, _Move)
        if given.level is not None:
            return planks.read_level(given.level)
        return ActionSequence(tuple(planks.read_actions(given.actions)), given.by_solver)

    def describe(self, state: Position, move: Move) -> str:
        if isinstance(move, Level):
            return "restart" if move == state.level else "edit the level"
        at = stumps_visited(state.state.at, move.actions)[-1]
        return describe_action(at, move.actions[-1]) if move.actions else "stand still"

    def summary(self) -> str:
        progress = "solved" if self.state.solved else f"move {self.state.moves}"
        return f"{self.name} · {progress}"


def stumps_visited(at: Point, actions: Iterable[Action]) -> list[Point]:
    """List the stumps that the walker stands on during these actions, beginning with `at`."""
    return [at, *(far for verb, far in actions if verb is Verb.WALK)]


def describe_action(at: Point, action: Action) -> str:
    """Return a few words for an action that is made from the stump `at`, such as "walk to C2"."""
    if action.verb is Verb.WALK:
        return f"walk to {name_of(action.far)}"
    return f"{action.verb} the plank {name_of(at)} – {name_of(action.far)}"
