"""The plank swamp. A node is an arrangement of the planks, so the graph exists only as searched."""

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
    from solvers.planks.model import Model

Edges = Literal["moves", "runs", "steps"]
_HEURISTICS = {
    "patterns": Heuristic("Gaps and patterns", "The solver’s own: also solves simpler puzzles"),
    "gaps": Heuristic("Gaps", "The fewest empty spans on any way to the diamond"),
    "zero": ZERO,
}


class _Written(msgspec.Struct):
    level: Any
    start: str
    edges: Edges = "moves"


class PlanksProblem(StoredProblem[State]):
    """A way to the diamond. Nodes are states with empty hands.

    An edge is one of the `moves`; or one of the `runs`, which carries a lone plank as far as it
    goes; or a move that costs its `steps`. Only steps tell apart the stumps that he can walk to.
    """

    kind, kernels, counts_goal = "planks", KERNELS, False

    def __init__(self, level: Level, state: State | None = None, edges: Edges = "moves") -> None:
        self.level, self.edges, state = level, edges, state or level.initial
        level.check_state(state)
        if state.carried:
            raise BadInput("the search knows only states with empty hands, so lay the plank first")
        self.start = self._merged(state)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_model"}

    def _merged(self, state: State) -> State:
        within_reach = [state.at] if self.edges == "steps" else walks(state.planks, state.at)
        at = self.level.goal if self.level.goal in within_reach else min(within_reach)
        return State(at, state.planks)

    @cached_property
    def _model(self) -> Model:
        from solvers.planks.model import Model, lengths_in

        return Model(self.level, lengths_in(self.start), self.level.goal)

    def is_goal(self, node: State) -> bool:
        return node.at == self.level.goal

    def neighbours(self, node: State) -> Iterable[tuple[State, float]]:
        from solvers.planks.kernels import successors

        if not node.planks:
            return []
        model, list_edges = self._model, getattr(successors, f"list_{self.edges}")
        count = list_edges(model.graph, model.row(node, merged=False), model.scratch)
        rows, costs = model.scratch.successors[:count].tolist(), model.scratch.costs.tolist()
        cheapest: dict[State, float] = {}
        for state, cost in zip(map(model.state, rows), costs, strict=False):
            cheapest[state] = min(cost, cheapest.get(state, cost))
        return cheapest.items()

    @property
    def _heuristics(self) -> Mapping[str, Heuristic]:
        return _HEURISTICS

    def _estimate(self, name: str) -> Callable[[State], float]:
        from solvers.planks.kernels.heuristic import estimate
        from solvers.planks.kernels.states import FAR

        def gaps(state: State) -> float:
            way, empty = fewest_gaps(self.level, state)
            return len(empty) if way else inf

        if name == "gaps" or not self.start.planks:
            return gaps
        model, by_steps = self._model, self.edges == "steps"
        tables = model.tables(model.row(self.start, merged=False), by_steps)

        def patterns(state: State) -> float:
            row = model.row(state, merged=False)
            moves = int(estimate(model.graph, tables, row, by_steps, model.scratch))
            return moves if moves < FAR else inf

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
        return msgspec.to_builtins(_Written(write_level(self.level), start, self.edges))

    @classmethod
    def read(cls, value: Any) -> Self:
        given = convert(value, _Written)
        return cls(read_level(given.level), state_with_id(given.start), given.edges)
