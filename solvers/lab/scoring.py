"""Scoring somebody's heuristic over all of a puzzle's levels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from math import inf, isnan
from numbers import Real
from typing import Any, NamedTuple

from solvers.costs import amount
from solvers.errors import BadInput, located, unknown
from solvers.jobs import finish
from solvers.lab.checks import MAX_NODES, exploring, faults_in
from solvers.maze.problem import ShotsProblem
from solvers.maze.shots.levels import built_in_levels
from solvers.planks.formats import built_in_puzzles
from solvers.planks.problem import PlanksProblem
from solvers.search.loop import Entry, Strategy, expansions
from solvers.search.method import Algorithm, Method, Ties
from solvers.search.problem import StoredProblem
from solvers.wording import counted

Levels = Mapping[str, StoredProblem[Any]]  # by name

_A_STAR = Method(ties=Ties.LOWEST_H)
_DIJKSTRA = Method(Algorithm.DIJKSTRA, ties=Ties.OLDEST)


class Counterexample(NamedTuple):
    """A node of a level whose h is above the cost of a real way from there to the goal."""

    level: str
    node: Any
    h: float
    cost: float


class LevelScore(NamedTuple):
    """How a heuristic does on one level. Each count of expansions includes the goal."""

    name: str
    best: float | None  # the least cost, or None if there is no path
    cost: float | None  # of the path that A* finds with this heuristic
    expanded: int
    dijkstra: int
    ours: int  # with the problem's own first heuristic
    counterexample: Counterexample | None  # the worst
    consistent: bool  # on the nodes that were checked
    checked_all: bool  # whether those were all that the start leads to


@dataclass(frozen=True)
class HeuristicScore:
    """How a heuristic does on each level. Print it for a table with a verdict."""

    levels: tuple[LevelScore, ...]

    @property
    def counterexample(self) -> Counterexample | None:
        """The worst overestimate on the first level that has any, or None if none was found."""
        return next((level.counterexample for level in self.levels if level.counterexample), None)

    @property
    def admissible(self) -> bool:
        """Whether no h was found to be too high. Each level says if all its nodes were checked."""
        return self.counterexample is None

    @property
    def expanded(self) -> int:
        """The expansions of A* with this heuristic, over all the levels."""
        return sum(level.expanded for level in self.levels)

    @property
    def dijkstra(self) -> int:
        """The expansions of Dijkstra's search, over all the levels."""
        return sum(level.dijkstra for level in self.levels)

    @property
    def ours(self) -> int:
        """The expansions of A* with Frontier's own heuristic, over all the levels."""
        return sum(level.ours for level in self.levels)

    def __str__(self) -> str:
        rows = [("Level", "Best", "Found", "Yours", "Dijkstra", "Frontier's")]
        for level in self.levels:
            best, cost = (
                "-" if each is None else amount(each) for each in (level.best, level.cost)
            )
            counts = f"{level.expanded:,}", f"{level.dijkstra:,}", f"{level.ours:,}"
            rows.append((level.name, best, cost, *counts))
        rows.append(
            ("In all", "", "", f"{self.expanded:,}", f"{self.dijkstra:,}", f"{self.ours:,}")
        )
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
        ]
        return "\n".join([*lines, self._verdict()])

    def _verdict(self) -> str:
        if wrong := self.counterexample:
            return (
                f"Not admissible: on {wrong.level}, h is {amount(wrong.h)} at {wrong.node}, but "
                f"the goal can be reached from there for {amount(wrong.cost)}."
            )
        is_consistent = all(level.consistent for level in self.levels)
        words = "Admissible and consistent" if is_consistent else "Admissible, but not consistent"
        if large := sum(not level.checked_all for level in self.levels):
            words += f", as far as is known: only part of {counted(large, 'level')} was checked"
        return f"{words}."


def score_heuristic(
    heuristic: Callable[[Any, Any], float], levels: str | Levels, max_nodes: int = MAX_NODES
) -> HeuristicScore:
    """Score `heuristic(problem, node)` on the levels of "planks" or "maze", or on named problems.

    On a large level, h is checked on the `max_nodes` nearest the start, and on any more that
    Dijkstra's search expands. Raises `BadInput` if the heuristic gives no number.
    """
    scores = []
    for name, problem in (_built_in(levels) if isinstance(levels, str) else levels).items():
        with located(name):
            scores.append(_score_level(heuristic, name, problem, max_nodes))
    return HeuristicScore(tuple(scores))


def _built_in(game: str) -> Levels:
    """Return a game's levels, each under its number and its name."""
    named: list[tuple[str, StoredProblem[Any]]]
    if game == "planks":
        named = [(each.name, PlanksProblem(each.level)) for each in built_in_puzzles()]
    elif game == "maze":
        named = [(each.name, ShotsProblem(*each.puzzle)) for each in built_in_levels()]
    else:
        raise unknown("game", game, ["planks", "maze"])
    return {f"{number}. {name}": problem for number, (name, problem) in enumerate(named, 1)}


def _score_level(
    heuristic: Callable[[Any, Any], float], name: str, problem: StoredProblem[Any], max_nodes: int
) -> LevelScore:
    """Search one level three ways, and check the heuristic against its true costs."""
    if problem.has_negative_edge:
        raise BadInput("an edge is negative, so no search promises the least cost")

    @cache
    def h(node: Any) -> float:
        value: object = heuristic(problem, node)
        if not isinstance(value, Real) or isnan(value) or value == -inf:
            raise BadInput(f"the heuristic gives {value!r:.60} for {node}, which is no number")
        return float(value)

    def searched(
        method: Method, estimate: Callable[[Any], float] | None = None
    ) -> list[Entry[Any]]:
        return [entry for entry, _ in expansions(Strategy(problem, method, estimate))]

    def cost_of(entries: list[Entry[Any]]) -> float | None:
        return entries[-1].g if problem.is_goal(entries[-1].node) else None

    theirs, blind, ours = searched(_A_STAR, h), searched(_DIJKSTRA), searched(_A_STAR)
    nearer_than_goal = (entry.node for entry in blind)
    region = finish(exploring(problem, nearer_than_goal, max_nodes, passes_goal=False))
    over, inconsistency, _ = faults_in(problem, region, h)
    counterexample = None
    if over:
        counterexample = Counterexample(name, problem.node_of(over.id), over.h, over.cost_to_goal)
    return LevelScore(
        name,
        best=cost_of(blind),
        cost=cost_of(theirs),
        expanded=len(theirs),
        dijkstra=len(blind),
        ours=len(ours),
        counterexample=counterexample,
        consistent=not inconsistency,
        checked_all=region.is_whole,
    )
