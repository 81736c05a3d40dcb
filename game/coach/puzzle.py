"""Judging a puzzle by its exact solver: a move loses what it adds to the shortest solution."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Hashable, Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar, NamedTuple, Self

from game.coach.judge import (
    Effort,
    G,
    GameResult,
    HintSteps,
    Judge,
    Line,
    MoveGrader,
    Player,
    Thinking,
)
from game.shell.history import AnyNode, Node
from game.shell.verdict import MIN_LOSS, Grade, Verdict
from solvers.jobs import Work, relay
from solvers.wording import listed

_ROUNDING = 1e-6


class Continuation(NamedTuple):
    """The cost of a best solution from a position, and its first move."""

    cost: float
    words: str = ""  # of its first move
    move: Any = None  # as a save has it


class PuzzleMove(NamedTuple):
    """A move of a puzzle, as its grader takes it."""

    to: Any  # the position that it leads to
    cost: float
    words: str


class PuzzleHint(HintSteps):
    """A puzzle's hint in three steps, with a title, a place to mark, and a move to play.

    Those are attributes and not fields, so that it unpacks as three sentences, as any hint does.
    """

    title: str
    spot: Any  # the place that the second step speaks of, as the game's board knows it
    play: Any  # the move of the third step as a save has it, or None if there is no solution

    @classmethod
    def of(cls, title: str, steps: tuple[str, str, str], spot: Any, play: Any) -> Self:
        hint = cls(*steps)
        hint.title, hint.spot, hint.play = title, spot, play
        return hint

    @classmethod
    def no_way(cls, why: str, title: str = "No way from here") -> Self:
        """Return the hint for a position that has no solution."""
        return cls.of(title, (why, why, why), None, None)


class PuzzleSolver(ABC):
    """One puzzle's exact solver, with a cache of its answers.

    The rest of a best solution is a best solution too, so one search answers many positions.
    """

    unit: ClassVar[str] = "move"

    def __init__(self, start: Hashable) -> None:
        self.start = start
        self._known: dict[Any, Continuation | None] = {}

    @abstractmethod
    def solving(self, position: Any) -> Thinking[Iterable[tuple[Any, Continuation]]]:
        """Return each position on a best solution from this one, with its continuation.

        If there is no solution, there are none.
        """

    @abstractmethod
    def hinting(self, position: Any, came_from: Any, quick: bool) -> Thinking[PuzzleHint]:
        """Return the hint for a position that is not solved.

        `came_from` is the place that the player has just left, if the puzzle has such a thing.
        With `quick`, no kernel may be used.
        """

    def looking_up(self, position: Any) -> Thinking[Continuation | None]:
        """Return the best continuation from a position, or None. It searches only if need be."""
        yield
        if position not in self._known:
            found = yield from self.solving(position)
            self._known[position] = None
            self._known.update(found)
        return self._known[position]

    def amount(self, cost: float, adjective: str = "") -> str:
        """Return a cost in the puzzle's unit, such as "3 extra steps"."""
        return amount(cost, f"{adjective} {self.unit}".strip())


def amount(cost: float, noun: str) -> str:
    """Return a number, to at most one decimal place, with its noun.

    >>> amount(2.0, "move"), amount(1, "move"), amount(0.586, "step")
    ('2 moves', '1 move', '0.6 steps')
    """
    figure = f"{cost:,.1f}".removesuffix(".0")
    return f"1 {noun}" if figure == "1" else f"{figure} {noun}s"


def offset_words(east: int, south: int) -> str:
    """Return words for where a place lies, so many cells east and south of the player.

    >>> offset_words(-1, -2), offset_words(3, 0), offset_words(0, 0)
    ('2 north and 1 west of you', '3 east of you', 'where you stand')
    """
    axes = (south, "south", "north"), (east, "east", "west")
    parts = [f"{abs(far):,} {one if far > 0 else other}" for far, one, other in axes if far]
    return f"{listed(parts)} of you" if parts else "where you stand"


@dataclass
class PuzzleMoveGrader(MoveGrader):
    """Grades a move by how much longer it makes the shortest solution."""

    exact = True

    solver: PuzzleSolver
    position: Any
    came_from: Any = None

    def judging(self, move: PuzzleMove, effort: Effort) -> Thinking[Verdict]:
        solver = self.solver
        played = _capital(move.words)
        onward = yield from solver.looking_up(self.position)
        if not onward:
            why = "There was no solution from here, whatever was played."
            return Verdict(Grade.BEST, 0, 0, played, played, why, idle=True)
        best = _capital(onward.words)
        needed = solver.amount(onward.cost)
        after = yield from solver.looking_up(move.to)
        if not after:
            why = f"Before it, {needed} would have solved it. After it, there is no solution."
            headline = "This made the puzzle hopeless"
            return Verdict(Grade.BLUNDER, onward.cost, 0, played, best, why, onward.move, headline)
        extra = move.cost + after.cost - onward.cost
        if extra < _ROUNDING:
            rest = f", which takes {solver.amount(after.cost, 'more')}" if after.cost else ""
            why = f"It lies on a shortest solution{rest}."
            return Verdict(Grade.BEST, onward.cost, 0, played, played, why)
        whole = (yield from solver.looking_up(solver.start)) or onward
        share = extra / max(1, whole.cost)
        grade = Grade.of(max(MIN_LOSS[Grade.INACCURACY], share))  # no detour is a good move
        why = f"The best finish from here takes {needed}. With this one, it takes"
        why += f" {solver.amount(onward.cost + extra)}."
        headline = f"This cost {solver.amount(extra, 'extra')}"
        return Verdict(
            grade, onward.cost, extra, played, best, why, onward.move, headline, "Detours"
        )

    def hinting(self, effort: Effort) -> Thinking[HintSteps]:
        return self.solver.hinting(self.position, self.came_from, quick=False)


def hinting_quickly(grader: PuzzleMoveGrader) -> Generator[Work, None, HintSteps]:
    """Return a puzzle's hint without any kernel. Its way may not be the shortest."""
    hinting = grader.solver.hinting(grader.position, grader.came_from, quick=True)
    return relay(hinting, lambda _: Work("Thinking"))


class PuzzleJudge(Judge[G]):
    """The judge of any puzzle. It reviews the moves since the last restart or edit."""

    unit = "move"

    def __init__(self, match: G) -> None:
        super().__init__(match)
        self._solvers: dict[Hashable, PuzzleSolver] = {}

    @abstractmethod
    def position_at(self, node: AnyNode) -> Hashable:
        """Return a node's position, as the puzzle's solver takes it."""

    @abstractmethod
    def puzzle_at(self, node: AnyNode) -> Hashable:
        """Return a key for the puzzle at a node. Nodes with the same key share one solver."""

    @abstractmethod
    def new_solver(self, node: AnyNode) -> PuzzleSolver:
        """Make a solver for the puzzle at a node."""

    @abstractmethod
    def spent_at(self, node: AnyNode) -> float:
        """Return the cost of the attempt up to a node, in the puzzle's unit."""

    @abstractmethod
    def is_solved(self, node: AnyNode) -> bool: ...

    @abstractmethod
    def is_puzzle_move(self, node: AnyNode) -> bool:
        """Return whether a move of the puzzle led to a node, and not a restart or an edit."""

    def hint_kernels(self, node: AnyNode) -> str | None:
        """Return the module that a hint at a node needs compiled, if any."""
        return self.kernels

    def came_from(self, node: AnyNode) -> Any:
        """Return the place that the player last left, for a hint to turn back, or else None."""
        return None

    @property
    def players(self) -> list[Player]:
        return [Player("You")]

    def seat_at(self, node: AnyNode) -> int:
        return 0

    def grader(self, node: AnyNode) -> MoveGrader:
        puzzle = self.puzzle_at(node)
        if puzzle not in self._solvers:
            self._solvers[puzzle] = self.new_solver(node)
        return PuzzleMoveGrader(self._solvers[puzzle], self.position_at(node), self.came_from(node))

    def decision(self, node: AnyNode) -> PuzzleMove | None:
        if not (parent := node.parent) or not self.is_puzzle_move(node):
            return None
        cost = self.spent_at(node) - self.spent_at(parent)
        return PuzzleMove(
            self.position_at(node), cost, self.match.describe(parent.state, node.move)
        )

    def decisions(self, line: Line) -> list[AnyNode]:
        """Return the nodes since the last restart or edit."""
        latest_first = takewhile(self.is_puzzle_move, reversed(line[1:]))
        return list(latest_first)[::-1]

    def result(self, node: AnyNode) -> GameResult | None:
        if not self.is_solved(node):
            return None
        words = f"Solved in {amount(self.spent_at(node), self.unit)}"
        if self.match.is_aided(node):
            words += ", with hints"
        return GameResult(words, (1,))

    def read_better(self, node: AnyNode, written: Any) -> Any:
        move = super().read_better(node, written)
        return move if self.is_puzzle_move(Node(node.state, move)) else None

    def describe_when(self, node: AnyNode) -> str:
        spent = self.spent_at(node.parent or node)
        return f"after {amount(spent, self.unit)}" if spent else "at the start"

    def describe_aftermath(self, line: Line, node: AnyNode) -> str:
        """Return words for the total cost of a run of bad moves from a node, if there is one."""
        verdicts = (each.verdict for each in line[node.depth :])
        losses = list(takewhile(bool, (verdict.loss if verdict else 0 for verdict in verdicts)))
        if len(losses) < 2:
            return ""
        total = amount(sum(losses), f"extra {self.unit}")
        return f"You kept going astray, at a cost of {total} in all."


def _capital(words: str) -> str:
    """Return the words with their first letter in upper case."""
    return words[:1].upper() + words[1:]
