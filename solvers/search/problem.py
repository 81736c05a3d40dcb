"""What a search needs to know of a problem, and what a file needs in order to hold one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from solvers.errors import unknown

N = TypeVar("N")  # a node, which may be any hashable value
Id = int | str  # a node, as a trace names it
Point = tuple[float, float]
Shape = dict[str, Any]  # a primitive of Posthoc's renderer

DECIMALS = 9  # to which costs are compared, so that sums of fractions that are equal tie
SLACK = 10.0**-DECIMALS
_GREY = "#8090A7"


class Heuristic(NamedTuple):
    """The words by which a person chooses a heuristic."""

    title: str
    about: str


ZERO = Heuristic("Zero", "Knows nothing, so A* is Dijkstra")
FROM_TRACE = "trace"  # the name of the heuristic that a student's trace brings with it
_FROM_TRACE = Heuristic("The trace’s h", "As the trace gives it; the search stops at a gap")


class UnknownEstimate(LookupError):
    """A search needs the h of a node, and the trace that it takes its h from has none."""


class Problem(ABC, Generic[N]):
    """A search problem: a start, a test for the goal, and the edges from each node."""

    start: N
    exact = True  # whether costs are compared exactly, and not to so many `DECIMALS`
    h_from_trace: Mapping[Id, float] = MappingProxyType({})  # the values of `FROM_TRACE`

    @abstractmethod
    def is_goal(self, node: N) -> bool:
        """Return whether a search ends at this node."""

    @abstractmethod
    def neighbours(self, node: N) -> Iterable[tuple[N, float]]:
        """List the nodes one edge away, each once, with that edge's cost."""

    @property
    def backward_start(self) -> N | None:
        """The only goal, if the problem can be searched backward from it, and otherwise None."""
        return None

    def predecessors(self, node: N) -> Iterable[tuple[N, float]]:
        """List the nodes from which one edge leads to this one, each with that edge's cost.

        By default it takes every edge to have an opposite, which may cost something else.
        """
        others = (other for other, _ in self.neighbours(node))
        edges = ((other, edge) for other in others for edge in self.neighbours(other))
        return [(other, cost) for other, (end, cost) in edges if end == node]

    @property
    def heuristics(self) -> Mapping[str, Heuristic]:
        """The problem's heuristics by name, the default first."""
        if self.h_from_trace:
            return {**self._heuristics, FROM_TRACE: _FROM_TRACE}
        return self._heuristics

    def heuristic(self, name: str | None = None) -> Callable[[N], float]:
        """Return one of the `heuristics` as a function of a node. Raises `BadInput`.

        The function of `FROM_TRACE` raises `UnknownEstimate` for a node that the trace lacks.
        """
        name = name or next(iter(self.heuristics))
        if name not in self.heuristics:
            raise unknown("heuristic", name, self.heuristics)
        if name == FROM_TRACE:
            return self._estimate_from_trace
        return (lambda _: 0) if name == "zero" else self._estimate(name)

    def _estimate_from_trace(self, node: N) -> float:
        h = self.h_from_trace.get(self.id_of(node))
        if h is None and node != self.start:
            raise UnknownEstimate(node)
        return h or 0  # the start has no rival, so any h gives the same search

    @property
    def _heuristics(self) -> Mapping[str, Heuristic]:
        """The heuristics that a subclass offers. They must include "zero"."""
        return {"zero": ZERO}

    def _estimate(self, name: str) -> Callable[[N], float]:
        """Return the function of one of `_heuristics`, other than "zero"."""
        raise NotImplementedError(name)

    @property
    def has_negative_edge(self) -> bool:
        """Whether any edge costs less than nothing."""
        return False

    def id_of(self, node: N) -> Any:
        """Return the id by which a trace knows a node. By default that is the node itself."""
        return node

    def rank(self, id: Id) -> float:
        """Return a node's place in the order of names, for breaking ties by name."""
        return id if isinstance(id, int) else 0


class StoredProblem(Problem[N]):
    """A problem that a save or a trace file can hold, and that the lab and Posthoc can draw."""

    kind: ClassVar[str]  # its name in a file
    kinds: ClassVar[dict[str, "type[StoredProblem[Any]]"]] = {}  # every subclass, by its `kind`
    kernels: ClassVar[str | None] = None  # the module that searching it must compile
    counts_goal: ClassVar[bool] = True  # whether its game counts the goal among the nodes expanded
    reversible: ClassVar[bool] = False  # whether `predecessors` is right for it
    exact = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            cls.kinds[cls.kind] = cls

    @property
    def goal_id(self) -> Id | None:
        """The id of the goal, if there is just one."""
        return None

    @property
    def backward_start(self) -> N | None:
        goal = self.goal_id if self.reversible else None
        return None if goal is None else self.node_of(goal)

    @abstractmethod
    def id_of(self, node: N) -> Id:
        """Return the id by which a trace knows a node."""

    @abstractmethod
    def node_of(self, id: Id) -> N | None:
        """Return the node with this id, or None if the problem has none."""

    def name(self, id: Id) -> str | None:
        """Return a node's name for people, or None if nodes go by the order of their finding."""
        return str(id)

    @abstractmethod
    def place(self, id: Id) -> Point:
        """Return where Posthoc draws a node, in units of a node's size."""

    @abstractmethod
    def shapes(self) -> list[Shape]:
        """List what Posthoc draws of the problem itself."""

    @abstractmethod
    def write(self) -> Any:
        """Return the problem as the JSON value that `read` takes."""

    @classmethod
    @abstractmethod
    def read(cls, value: Any) -> Self:
        """Make the problem from a JSON value. Raises `BadInput`."""


def line(a: Point, b: Point, width: float, colour: str = _GREY) -> Shape:
    """Return a straight line for Posthoc to draw."""
    points = [{"x": x, "y": y} for x, y in (a, b)]
    return {"$": "path", "points": points, "fill": colour, "line-width": width}


def dot(at: Point, radius: float) -> Shape:
    """Return a grey disc for Posthoc to draw."""
    return {"$": "circle", "x": at[0], "y": at[1], "radius": radius, "fill": _GREY}


def block(x: float, y: float, width: float, height: float, alpha: float = 1) -> Shape:
    """Return a grey rectangle for Posthoc to draw."""
    size = {"width": width, "height": height}
    return {"$": "rect", "x": x, "y": y, **size, "fill": _GREY, "alpha": alpha}
