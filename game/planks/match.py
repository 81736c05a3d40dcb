"""A level with the actions and edits made in it, and how those are saved."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from game.shell.history import Node
from game.shell.match import Match
from solvers import planks
from solvers.documents import convert, parse_json
from solvers.errors import IllegalMove, printable
from solvers.files import decode
from solvers.planks import Action, Level, Puzzle, State, Verb
from solvers.planks.rules import Point, moves_in, name_of
from solvers.planks.solver import Plan


class Act(NamedTuple):
    """What one click or key did. `by_solver` keeps the result out of the records."""

    actions: tuple[Action, ...]
    by_solver: bool = False


Move = Act | Level  # a level starts afresh: the same one to restart, another to edit
Hint = Plan | str  # the best way on from a position, or why none was found


@dataclass(frozen=True)
class Position:
    level: Level
    state: State
    moves: int = 0
    by_solver: bool = False

    @property
    def solved(self) -> bool:
        return self.state.at == self.level.goal


class _Setup(msgspec.Struct):
    level: Any
    title: str


class _Move(msgspec.Struct, omit_defaults=True):
    actions: Any = None
    by_solver: bool = False
    level: Any = None


class PlanksMatch(Match[Position, Move, Hint]):
    game = "planks"

    def __init__(self, level: Level, title: str = "", editing: bool = False) -> None:
        self.title, self.opens_in_editor = title, editing
        self.listed: Node[Position, Move, Hint] | None = None  # whose level it last put on the list
        super().__init__(Position(level, level.initial))

    @classmethod
    def from_setup(cls, value: Any) -> "PlanksMatch":
        setup = convert(value, _Setup)
        return cls(planks.read_level(setup.level), setup.title)

    @classmethod
    def from_file(cls, data: bytes, path: Path) -> "PlanksMatch":
        return cls(planks.read_level(parse_json(decode(data))), printable(path.name))

    @property
    def puzzle(self) -> Puzzle | None:
        """The built-in level that this is, if it is one."""
        return next((p for p in planks.built_in_puzzles() if p.level == self.state.level), None)

    @property
    def name(self) -> str:
        if puzzle := self.puzzle:
            return f"Level {puzzle.number}"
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
        return {"level": planks.write_level(self.start.level), "title": self.title}

    def write_move(self, move: Move) -> Any:
        if isinstance(move, Level):
            return {"level": planks.write_level(move)}
        return msgspec.to_builtins(_Move(planks.write_actions(move.actions), move.by_solver))

    def read_move(self, state: Position, value: Any) -> Move:
        given = convert(value, _Move)
        if given.level is not None:
            return planks.read_level(given.level)
        return Act(tuple(planks.read_actions(given.actions)), given.by_solver)

    def describe(self, state: Position, move: Move) -> str:
        if isinstance(move, Level):
            return "restart" if move == state.level else "edit the level"
        at = stands(state.state.at, move.actions)[-1]
        return phrase(at, move.actions[-1]) if move.actions else "stand still"

    def summary(self) -> str:
        return f"{self.name} · {'solved' if self.state.solved else f'move {self.state.moves}'}"


def stands(at: Point, actions: Iterable[Action]) -> list[Point]:
    """The stumps that the walker stands on, from this one to the last."""
    return [at, *(far for verb, far in actions if verb is Verb.WALK)]


def phrase(at: Point, action: Action) -> str:
    if action.verb is Verb.WALK:
        return f"walk to {name_of(action.far)}"
    return f"{action.verb} the plank {name_of(at)} – {name_of(action.far)}"
