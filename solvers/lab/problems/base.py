"""What a search needs to know of a problem."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from solvers.errors import unknown

N = TypeVar("N")  # a node
Id = int | str  # a node, as a trace names it
Point = tuple[float, float]
Shape = dict[str, Any]  # a primitive of Posthoc's renderer


class Heuristic(NamedTuple):
    title: str
    about: str


ZERO = Heuristic("Zero", "Knows nothing, so A* is Dijkstra")
TOLD, _TOLD = (
    "trace",
    Heuristic("The trace’s h", "As the trace gives it, and 0 for a node that it lacks"),
)


class Problem(ABC, Generic[N]):
    """A start, a test for the goal, and the edges from each node."""

    kind: ClassVar[str]
    kernels: ClassVar[str | None] = None  # the module that searching it must compile
    counts_goal: ClassVar[bool] = True  # among the nodes expanded
    start: N
    told: Mapping[Id, float] = MappingProxyType({})  # the h of each node that a trace gives

    @abstractmethod
    def is_goal(self, node: N) -> bool:
        """Tell whether a search ends at this node."""

    @abstractmethod
    def neighbours(self, node: N) -> Iterable[tuple[N, float]]:
        """List the nodes one edge away, each once, with that edge's cost."""

    @property
    def heuristics(self) -> Mapping[str, Heuristic]:
        """Its estimates by name, the usual one first."""
        return {**self._heuristics, **({TOLD: _TOLD} if self.told else {})}

    @property
    @abstractmethod
    def _heuristics(self) -> Mapping[str, Heuristic]: ...

    def heuristic(self, name: str | None = None) -> Callable[[N], float]:
        """Give one of the `heuristics` as a function of a node. Raises `BadInput`."""
        name = name or next(iter(self.heuristics))
        if name not in self.heuristics:
            raise unknown("heuristic", name, self.heuristics)
        if name == TOLD:
            return lambda node: self.told.get(self.id_of(node), 0)
        return (lambda _: 0) if name == "zero" else self._estimate(name)

    @abstractmethod
    def _estimate(self, name: str) -> Callable[[N], float]: ...

    @property
    def goal_id(self) -> Id | None:
        """The goal, if there is just one."""
        return None

    @property
    def has_negative_edge(self) -> bool:
        """Whether any edge costs less than nothing."""
        return False

    @abstractmethod
    def id_of(self, node: N) -> Id:
        """Give a node's id in a trace."""

    @abstractmethod
    def node_of(self, id: Id) -> N | None:
        """Give the node with this id, or None if the problem has none."""

    def name(self, id: Id) -> str | None:
        """Name a node for people. With None, nodes are numbered as they are found."""
        return str(id)

    def rank(self, id: Id) -> float:
        """Give a node's place in the order of names."""
        return id if isinstance(id, int) else 0

    @abstractmethod
    def place(self, id: Id) -> Point:
        """Give where Posthoc draws a node, in units of a node's size."""

    @abstractmethod
    def shapes(self) -> list[Shape]:
        """List what Posthoc draws of the problem itself."""

    @abstractmethod
    def write(self) -> Any:
        """Write the problem as the JSON value that `read` takes."""

    @classmethod
    @abstractmethod
    def read(cls, value: Any) -> Self:
        """Read the problem from a JSON value. Raises `BadInput`."""


def line(a: Point, b: Point, width: float, colour: str = "#8090A7") -> Shape:
    points = [{"x": x, "y": y} for x, y in (a, b)]
    return {"$": "path", "points": points, "fill": colour, "line-width": width}


def dot(at: Point, radius: float) -> Shape:
    return {"$": "circle", "x": at[0], "y": at[1], "radius": radius, "fill": "#8090A7"}


def block(x: float, y: float, width: float, height: float, alpha: float = 1) -> Shape:
    size = {"width": width, "height": height}
    return {"$": "rect", "x": x, "y": y, **size, "fill": "#8090A7", "alpha": alpha}
