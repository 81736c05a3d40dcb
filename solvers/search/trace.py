"""What a search did, in columns, so that any moment of it can be shown without running it again.

node:  here a number. A trace's `ids` has the id of each. A search from both ends has a number for
       each side that reached the node, and those two are twins.
row:   one event of the search: a node was taken, or an edge was looked at.
entry: a row that put a node on the frontier. It stands until it is taken or replaced, or in a
       heap that keeps stale entries, until it is taken or skipped.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.search.loop import Event
from solvers.search.method import Method
from solvers.search.problem import Id, N, StoredProblem
from solvers.search.pseudocode import Role

MAX_ROWS = 3_200_000
TOO_LARGE = f"a trace holds up to {MAX_ROWS:,} nodes taken and edges looked at"
HEAP_SLOTS = 15  # the top four levels of a heap, whose every change is kept
NONE = -1  # in place of a node, a row or a slot
NEVER = 2**31 - 1  # in place of the row or step of something that does not happen

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

# The lines that each event runs, of those that the search's pseudocode has. Each line is one step
# of the lab's playback.
_EDGE = Role.NEIGHBOUR, Role.COST, Role.TEST
_ROLES: dict[Event, tuple[Role, ...]] = {
    Event.START: (Role.START,),
    Event.NEW: (*_EDGE, Role.BOUND, Role.UPDATE),
    Event.BETTER: (*_EDGE, Role.UPDATE),
    Event.RENEWED: (*_EDGE, Role.UPDATE),
    Event.REOPENED: (*_EDGE, Role.UPDATE),
    Event.TAKEN: (Role.LOOP, Role.TAKE, Role.STALE, Role.GOAL),
    Event.KEPT: _EDGE,
    Event.CLOSED: _EDGE,
    Event.DEAD_END: (*_EDGE, Role.BOUND),
    Event.EMPTY: (Role.LOOP, Role.FAIL),
    Event.STALE: (Role.LOOP, Role.TAKE, Role.STALE),
    Event.ROUND: (Role.ROUND,),
    Event.CUT_OFF: (*_EDGE, Role.BOUND),
    Event.RETURNED: (Role.RETURN,),
    Event.MET: (Role.MEET,),
    Event.PROVED: (Role.LOOP, Role.FINISH),
}


@lru_cache(maxsize=16)
def roles_by_event(method: Method | None) -> dict[Event, tuple[Role, ...]]:
    """Return the lines that each event runs. Somebody's own search has those of the plain loop."""
    present = {line.role for line in (method or Method()).listing}
    return {event: tuple(role for role in _ROLES[event] if role in present) for event in Event}


class Row(NamedTuple):
    """One event of a search."""

    event: Event
    node: int
    # For an edge, the entry that is being expanded. For STALE and RETURNED, the entry that is done
    # with. For MET, the other side's entry.
    source: int
    prior: int  # the node's latest entry before this row
    g: float
    key: float  # what orders or bounds the search: g, h or f, or else the depth
    slot: int = NONE  # of the heap, where an entry came to rest
    swaps: int = 0  # how many took it there; for TAKEN, those of the entry that filled the root


ROW = np.dtype(
    list(zip(Row._fields, ("i1", "i4", "i4", "i4", "f8", "f8", "i4", "i1"), strict=True))
)


@dataclass(frozen=True)
class Snapshot(Generic[N]):
    """A search between two expansions.

    `visited` and `frontier` give each node's cost, and `visited` is in the order of the visits.
    """

    visited: dict[N, float]
    frontier: dict[N, float]
    came_from: dict[N, N]
    current: N | None


def _no_ints() -> Ints:
    return np.zeros(0, np.int32)


def _no_floats() -> Floats:
    return np.zeros(0)


def _no_flags() -> NDArray[np.bool_]:
    return np.zeros(0, np.bool_)


def _no_rows() -> NDArray[Any]:
    return np.zeros(0, ROW)


@dataclass(eq=False, repr=False)
class Trace:
    """A record of a search. Pass a new one to a search of a graph as `trace=`, and it is filled.

    Every trace has the expansions. One that a kernel made has no events, since a search of millions
    of nodes has no room for them. `tracing.adding_events` works them out.

    >>> from solvers.graph import UGraph, dijkstra
    >>> trace = Trace()
    >>> _ = dijkstra(UGraph([("A", "B", 4), ("A", "C", 1), ("C", "B", 2)]), "A", trace=trace)
    >>> len(trace), trace.order()
    (3, ['A', 'C', 'B'])
    >>> trace.at(1).frontier, trace.at(2).frontier
    ({'B': 4.0, 'C': 1.0}, {'B': 3.0})
    """

    problem: StoredProblem[Any] | None = None
    method: Method | None = None  # None for somebody's own search
    ids: Sequence[Any] = ()  # by node
    h: Floats = field(default_factory=_no_floats)  # by node, with its weight, if recorded

    # The expansions, in order
    expanded: Ints = field(default_factory=_no_ints)  # the node
    g: NDArray[Any] = field(default_factory=_no_floats)
    frontier_sizes: Ints = field(default_factory=_no_ints)  # after the expansion
    first: int = 0  # how many came before these, if this is a later part of a long search

    # The result
    finished: bool = True  # False if the search went on beyond this trace
    path_nodes: Ints = field(default_factory=_no_ints)  # from the start to any goal found

    # The events, and the indexes by which the lab finds any moment of them
    rows: NDArray[Any] = field(default_factory=_no_rows)
    tie: Floats = field(default_factory=_no_floats)  # by node: the lowest wins a tie
    latest: Ints = field(default_factory=_no_ints)  # by node: its last entry
    id_column: Ints = field(default_factory=_no_ints)  # `ids` as numbers, or else NONE
    entries: Ints = field(default_factory=_no_ints)  # the rows that are entries
    ends: Ints = field(default_factory=_no_ints)  # by entry: the row that took or replaced it
    takes: Ints = field(default_factory=_no_ints)  # the rows of the event TAKEN
    steps: Ints = field(default_factory=_no_ints)  # by row: its first step; then their total
    heap: Sequence[Ints] = ()  # by top slot: the rows that wrote to it, and the entries written

    # Only for a search from both ends, whose `heap` has the backward side's slots after the others
    backward: NDArray[np.bool_] = field(default_factory=_no_flags)  # by node: its side
    twins: Ints = field(default_factory=_no_ints)  # by node: its twin, or NONE

    def __len__(self) -> int:
        """Return the number of nodes expanded, counting the goal."""
        return len(self.expanded)

    @property
    def found(self) -> bool:
        """Whether the search reached a goal."""
        return len(self.path_nodes) > 0

    @property
    def cost(self) -> float | None:
        """The cost of the path found, or None if there is none."""
        if not self.found:
            return None
        cost: float = self.rows["g"].item(-1) if len(self.backward) else self.g.item(-1)
        return cost

    def rows_of(self, event: Event) -> Ints:
        """Return the indexes of all the rows of one event, in order."""
        if event not in self._rows_by_event:
            rows = np.flatnonzero(self.rows["event"] == event)
            self._rows_by_event[event] = rows.astype(np.int32)
        return self._rows_by_event[event]

    @cached_property
    def _rows_by_event(self) -> dict[Event, Ints]:
        return {}

    def is_backward(self, node: int) -> bool:
        """Return whether this number is the one by which a search from the goal knows its node."""
        return bool(len(self.backward) and self.backward[node])

    def with_twin(self, node: int) -> list[int]:
        """List a node's numbers: this one, and its twin if it has one. Forward comes first."""
        twin = self.twins.item(node) if len(self.twins) else NONE
        return [node] if twin == NONE else sorted((node, twin), key=self.is_backward)

    @cached_property
    def has_estimates(self) -> bool:
        """Whether any node's h is not 0."""
        return bool(self.h.any())

    @property
    def letter(self) -> str:
        """The letter of what orders or bounds the search: g, h or f, or none for the depth.

        Somebody's own search is shown by f if it gave any estimate, and otherwise by g.
        """
        if self.method:
            return self.method.key
        return "f" if self.has_estimates else "g"

    def path(self) -> list[Any] | None:
        """List the nodes from the start to the goal, or return None if no path was found."""
        return self._as_the_problem_has_them(self.path_nodes) if self.found else None

    def order(self) -> list[Any]:
        """List the nodes in the order in which they were expanded."""
        return self._as_the_problem_has_them(self.expanded)

    def at(self, step: int) -> Snapshot[Any]:
        """Return the search as it stood after so many expansions, from 0 to `len(trace)`.

        Raises `ValueError` for a trace that has only its expansions, as one from a kernel does.
        """
        if len(self.takes) != len(self):
            raise ValueError("this trace has no events, from which to work out its frontier")
        if not 0 <= step <= len(self):
            raise IndexError(f"step {step} is not between 0 and {len(self)}")
        nodes = self._as_the_problem_has_them(np.arange(len(self.ids), dtype=np.int32))
        rows = self.rows[: self.takes[step]] if step < len(self) else self.rows
        visited: dict[int, float] = {}
        frontier: dict[int, float] = {}
        came_from: dict[int, Any] = {}
        current = None
        for event, node, source, g in rows[["event", "node", "source", "g"]].tolist():
            if event == Event.ROUND:
                visited, came_from, current = {}, {}, None
            elif event == Event.TAKEN:
                visited[node] = g
                frontier.pop(node, None)
                current = nodes[node]
            elif event < Event.TAKEN:
                frontier[node] = g
                visited.pop(node, None)
                if source != NONE:
                    came_from[node] = nodes[rows["node"][source]]

        def by_node(by_number: dict[int, Any]) -> dict[Any, Any]:
            return {nodes[number]: value for number, value in by_number.items()}

        return Snapshot(by_node(visited), by_node(frontier), by_node(came_from), current)

    def row(self, index: Any) -> Row:
        """Return the event with this index."""
        event, *rest = self.rows[index].tolist()
        return Row(Event(event), *rest)

    def name(self, node: int) -> str:
        """Return what people call the node with this number."""
        name = self.problem.name(self.ids[node]) if self.problem else str(self.ids[node])
        return f"#{node + 1}" if name is None else name

    def node_with(self, id: Id) -> int | None:
        """Return the number of the node with this id, or None if the search never saw it."""
        if isinstance(id, int) and 0 <= id < NEVER and len(self.id_column):
            # A dictionary of a million ids would take longer than a frame to make.
            return next(iter(np.flatnonzero(self.id_column == id).tolist()), None)
        return self.numbers.get(id)

    @cached_property
    def numbers(self) -> dict[Id, int]:
        """The number of the node with each id."""
        return {id: node for node, id in enumerate(self.ids)}

    def _as_the_problem_has_them(self, nodes: Ints) -> list[Any]:
        """Turn numbers into the problem's own nodes, or into ids if there is no problem."""
        ids = [self.ids[node] for node in nodes.tolist()]
        return list(map(self.problem.node_of, ids)) if self.problem else ids
