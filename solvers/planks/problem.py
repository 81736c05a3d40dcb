"""The plank puzzle as a problem for a search. Its graph is made only as it is searched."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Any, Literal, Self

import msgspec

from solvers.documents import convert
from solvers.errors import BadInput
from solvers.planks.estimates import fewest_gaps
from solvers.planks.formats import read_level, write_level
from solvers.planks.ids import state_id, state_with_id
from solvers.planks.rules import Level, State, walks
from solvers.planks.solver import KERNELS
from solvers.search.problem import ZERO, Heuristic, Id, Point, Shape, StoredProblem, dot, line

if TYPE_CHECKING:
    from solvers.planks.compiled_level import CompiledLevel

Edges = Literal["moves", "runs", "steps"]
_HEURISTICS = {
    "patterns": Heuristic("Gaps and patterns", "The solver’s own: also solves simpler puzzles"),
    "gaps": Heuristic("Gaps", "The fewest empty spans on any way to the diamond"),
    "zero": ZERO,
}


class _ProblemJson(msgspec.Struct):
    """A plank problem as a save or a trace file holds it."""

    level: Any
    start: str
    edges: Edges = "moves"


class PlanksProblem(StoredProblem[State]):
    """A path to the diamond. Nodes are states with empty hands.

    `edges` says what an edge is. With "moves" it is one move. With "runs" it carries a lone plank
    on until it meets another. With "steps" it is one move, and costs all its actions. Only "steps"
    tells apart the stumps that the walker can walk to.
    """

    kind = "planks"
    kernels = KERNELS
    counts_goal = False

    def __init__(self, level: Level, state: State | None = None, edges: Edges = "moves") -> None:
        self.level = level
        self.edges = edges
        state = state or level.initial
        level.check_state(state)
        if state.carried:
            raise BadInput("the search knows only states with empty hands, so lay the plank first")
        self.start = self._merged(state)

    def __getstate__(self) -> dict[str, object]:
        """Leave the kernels' arrays out of a pickle, since unpickling them would import Numba."""
        return {name: value for name, value in vars(self).items() if name != "_compiled_level"}

    def _merged(self, state: State) -> State:
        """Return the one node that stands for all states which differ only by a free walk."""
        within_reach = [state.at] if self.edges == "steps" else walks(state.planks, state.at)
        at = self.level.goal if self.level.goal in within_reach else min(within_reach)
        return State(at, state.planks)

    @cached_property
    def _compiled_level(self) -> CompiledLevel:
        from solvers.planks.compiled_level import CompiledLevel, lengths_in

        return CompiledLevel(self.level, lengths_in(self.start), self.level.goal)

    def is_goal(self, node: State) -> bool:
        return node.at == self.level.goal

    def neighbours(self, node: State) -> Iterable[tuple[State, float]]:
        from solvers.planks.kernels import successors

        if not node.planks:
            return []
        compiled_level = self._compiled_level
        list_edges = getattr(successors, f"list_{self.edges}")
        count = list_edges(
            compiled_level.graph, compiled_level.row(node, merged=False), compiled_level.scratch
        )
        rows = compiled_level.scratch.successors[:count].tolist()
        costs = compiled_level.scratch.costs.tolist()
        cheapest: dict[State, float] = {}
        for state, cost in zip(map(compiled_level.state, rows), costs, strict=False):
            cheapest[state] = min(cost, cheapest.get(state, cost))
        return cheapest.items()

    @property
    def _heuristics(self) -> Mapping[str, Heuristic]:
        return _HEURISTICS

    def _estimate(self, name: str) -> Callable[[State], float]:
        from solvers.planks.kernels.heuristic import estimate
        from solvers.planks.kernels.states import UNREACHABLE

        def gaps(state: State) -> float:
            route, empty = fewest_gaps(self.level, state)
            return len(empty) if route else inf

        if name == "gaps" or not self.start.planks:
            return gaps
        compiled_level = self._compiled_level
        by_steps = self.edges == "steps"
        tables = compiled_level.tables(compiled_level.row(self.start, merged=False), by_steps)

        def patterns(state: State) -> float:
            row = compiled_level.row(state, merged=False)
            moves = int(
                estimate(compiled_level.graph, tables, row, by_steps, compiled_level.scratch)
            )
            return moves if moves < UNREACHABLE else inf

        return patterns

    def id_of(self, node: State) -> Id:
        return state_id(node)

    def node_of(self, id: Id) -> State | None:
        state = state_with_id(str(id))
        try:
            self.level.check_state(state)
        except BadInput:
            return None
        return state

    def name(self, id: Id) -> None:
        return None

    def place(self, id: Id) -> Point:
        return state_with_id(str(id)).at

    def shapes(self) -> list[Shape]:
        planks = [line(a, b, 0.15, "#B07A3C") for a, b in sorted(self.start.planks)]
        return planks + [dot(stump, 0.2) for stump in sorted(self.level.stumps)]

    def write(self) -> Any:
        start = str(self.id_of(self.start))
        return msgspec.to_builtins(_ProblemJson(write_level(self.level), start, self.edges))

    @classmethod
    def read(cls, value: Any) -> Self:
        given = convert(value, _ProblemJson)
        return cls(read_level(given.level), state_with_id(given.start), given.edges)
