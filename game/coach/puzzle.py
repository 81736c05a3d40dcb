"""Judging a puzzle by its exact solver: a move loses what it adds to the shortest solution."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar, NamedTuple

from game.coach.judge import Effort, G, HintSteps, Judge, Line, MoveGrader, Player, Result, Thinking
from game.shell.history import AnyNode, Node
from game.shell.verdict import Grade, Verdict

_ROUNDING = 1e-6


class Way(NamedTuple):
    """The best way on from a position."""

    cost: float
    words: str = ""  # of its first move
    move: Any = None  # as a save has it


class Stride(NamedTuple):
    """A move, for a puzzle's `MoveGrader`."""

    to: Any
    cost: float
    words: str


class Guide(ABC):
    """One puzzle's solver. Every part of a best way is a best way, so a search answers many."""

    unit: ClassVar[str] = "move"

    def __init__(self, start: Hashable) -> None:
        self.start = start
        self._known: dict[Any, Way | None] = {}

    @abstractmethod
    def solving(self, position: Any) -> Thinking[Iterable[tuple[Any, Way]]]:
        """Each position of a best solution from this one on, or none if there is no solution."""

    @abstractmethod
    def hinting(self, position: Any, way: Way) -> Thinking[tuple[str, str]]:
        """The idea and the place."""

    def way(self, position: Any) -> Thinking[Way | None]:
        yield
        if position not in self._known:
            found = yield from self.solving(position)
            self._known[position] = None
            self._known.update(found)
        return self._known[position]

    def amount(self, cost: float, adjective: str = "") -> str:
        return amount(cost, f"{adjective} {self.unit}".strip())


def amount(cost: float, noun: str) -> str:
    """
    >>> amount(2.0, "move"), amount(1, "move"), amount(0.586, "step")
    ('2 moves', '1 move', '0.6 steps')
    """
    figure = f"{cost:,.1f}".removesuffix(".0")
    return f"{figure} {noun}{'s' * (figure != '1')}"


@dataclass
class PuzzleMoveGrader(MoveGrader):
    exact = True

    guide: Guide
    position: Any

    def judging(self, move: Stride, effort: Effort) -> Thinking[Verdict]:
        guide, played = self.guide, _capital(move.words)
        if not (way := (yield from guide.way(self.position))):
            why = "There was no solution from here, whatever was played."
            return Verdict(Grade.BEST, 0, 0, played, played, why, idle=True)
        best, needed = _capital(way.words), guide.amount(way.cost)
        if not (after := (yield from guide.way(move.to))):
            why = f"Before it, {needed} would have done. After it, there is no solution."
            headline = "This made the puzzle hopeless"
            return Verdict(Grade.BLUNDER, way.cost, 0, played, best, why, way.move, headline)
        if (extra := move.cost + after.cost - way.cost) < _ROUNDING:
            rest = f", which takes {guide.amount(after.cost, 'more')}" * bool(after.cost)
            why = f"It lies on a shortest solution{rest}."
            return Verdict(Grade.BEST, way.cost, 0, played, played, why)
        whole = (yield from guide.way(guide.start)) or way
        grade = Grade.of(max(0.05, extra / max(1, whole.cost)))
        why = f"The best finish from here takes {needed}. With this one, it takes"
        why += f" {guide.amount(way.cost + extra)}."
        headline = f"This cost {guide.amount(extra, 'extra')}"
        return Verdict(grade, way.cost, extra, played, best, why, way.move, headline, "Detours")

    def hinting(self, effort: Effort) -> Thinking[HintSteps]:
        if not (way := (yield from self.guide.way(self.position))):
            return HintSteps(*["There is no solution from here."] * 3)
        idea, place = yield from self.guide.hinting(self.position, way)
        return HintSteps(idea, place, f"{_capital(way.words)}.")


class PuzzleJudge(Judge[G]):
    """It reviews the latest attempt: the moves since the last restart or edit."""

    unit = "move"

    def __init__(self, match: G) -> None:
        super().__init__(match)
        self._guides: dict[Hashable, Guide] = {}

    @abstractmethod
    def position_at(self, node: AnyNode) -> Hashable: ...

    @abstractmethod
    def puzzle_at(self, node: AnyNode) -> Hashable:
        """What its `Guide` is made from."""

    @abstractmethod
    def new_guide(self, node: AnyNode) -> Guide: ...

    @abstractmethod
    def spent_at(self, node: AnyNode) -> float: ...

    @abstractmethod
    def is_solved(self, node: AnyNode) -> bool: ...

    @abstractmethod
    def is_stride(self, node: AnyNode) -> bool:
        """Whether a move of the puzzle led here, and not a restart or an edit."""

    @property
    def players(self) -> list[Player]:
        return [Player("You")]

    def seat_at(self, node: AnyNode) -> int:
        return 0

    def grader(self, node: AnyNode) -> MoveGrader:
        if (puzzle := self.puzzle_at(node)) not in self._guides:
            self._guides[puzzle] = self.new_guide(node)
        return PuzzleMoveGrader(self._guides[puzzle], self.position_at(node))

    def decision(self, node: AnyNode) -> Stride | None:
        if not (parent := node.parent) or not self.is_stride(node):
            return None
        cost = self.spent_at(node) - self.spent_at(parent)
        return Stride(self.position_at(node), cost, self.match.describe(parent.state, node.move))

    def decisions(self, line: Line) -> list[AnyNode]:
        return list(takewhile(self.is_stride, line[:0:-1]))[::-1]

    def result(self, node: AnyNode) -> Result | None:
        words = f"Solved in {amount(self.spent_at(node), self.unit)}"
        return (
            Result(words + ", with hints" * self.match.is_aided(node), (1,))
            if self.is_solved(node)
            else None
        )

    def read_better(self, node: AnyNode, written: Any) -> Any:
        move = super().read_better(node, written)
        return move if self.is_stride(Node(node.state, move)) else None

    def when(self, node: AnyNode) -> str:
        spent = self.spent_at(node.parent or node)
        return f"after {amount(spent, self.unit)}" if spent else "at the start"

    def followed(self, line: Line, node: AnyNode) -> str:
        verdicts = (each.verdict for each in line[node.depth :])
        losses = list(takewhile(bool, (verdict.loss if verdict else 0 for verdict in verdicts)))
        if len(losses) < 2:
            return ""
        total = amount(sum(losses), f"extra {self.unit}")
        return f"You kept going astray, at a cost of {total} in all."


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
