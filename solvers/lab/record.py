"""All that a search did, in columns, so that any moment of it is found without a replay.

row:   one thing that happened: a node was taken, or an edge was looked at.
entry: a row that put a node on the frontier. It stands until it is taken or replaced.
node:  here a number, in the order in which nodes were first seen. `ids` has each one's id.
"""

from array import array
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.lab.method import Method
from solvers.lab.problems.base import Id, Problem

MAX_ROWS = 3_200_000
TOO_LARGE = f"a trace holds up to {MAX_ROWS:,} nodes taken and edges looked at"
HEAP_SLOTS = 15  # the top four levels, whose every change is kept
NONE, NEVER = -1, 2**31 - 1

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]


class Kind(IntEnum):
    """What a row did. The first five are entries."""

    START = 0
    NEW = 1
    BETTER = 2  # a cheaper way replaced one that was waiting
    RENEWED = 3  # a newer way did, though it was no cheaper
    REOPENED = 4  # a visited node went back on the frontier
    TAKEN = 5
    KEPT = 6  # an edge led to a waiting node, which kept its way
    CLOSED = 7  # an edge led to a visited node
    DEAD_END = 8  # an edge led to a node whose h is infinite
    EMPTY = 9  # the frontier ran out


# The lines of the pseudocode that each kind of row runs. Each is one step.
LINES: dict[Kind, tuple[int, ...]] = dict.fromkeys(Kind, (5, 6, 7, 8))
LINES |= dict.fromkeys((Kind.KEPT, Kind.CLOSED, Kind.DEAD_END), (5, 6, 7))
LINES |= {Kind.START: (1,), Kind.TAKEN: (2, 3, 4), Kind.EMPTY: (2,)}


class Row(NamedTuple):
    kind: Kind
    node: int
    source: int  # of an edge, the entry that is being expanded
    prior: int  # the node's latest entry before this row
    g: float
    key: float  # what orders the frontier; in DFS and BFS, the depth
    slot: int = NONE  # of the heap, where an entry came to rest
    swaps: int = 0  # that it took to get there; for TAKEN, of the item that filled the root


@dataclass(frozen=True, eq=False)
class Record:
    """A finished search. `method` is None if it was somebody's own."""

    problem: Problem[Any] | None
    method: Method | None
    ids: list[Id]
    h: Floats  # by node, with its weight
    tie: Floats  # by node: among equal keys, the lowest goes first
    latest: Ints  # by node: its last entry
    rows: NDArray[Any]  # by the fields of `Row`
    entries: Ints
    ends: Ints  # of each entry: the row that took or replaced it
    takes: Ints  # the rows of kind TAKEN
    steps: Ints  # the first of each row, and then their number
    heap: list[Ints]  # for each top slot, the rows that wrote it and the entries written
    way: Ints  # the nodes of the path, if one was found
    id_column: Ints  # `ids` again, with -1 for any that is no small number
    estimated: bool  # whether any h is not 0
    found: bool
    cut_short: bool  # at `MAX_ROWS`

    def __len__(self) -> int:
        """The number of nodes expanded, with the goal."""
        return len(self.takes)

    @property
    def cost(self) -> float | None:
        """The cost of the path found, if one was."""
        return self.row(self.takes[-1]).g if self.found else None

    @property
    def letter(self) -> str:
        """Of the frontier's key. Somebody's own search is shown by f, if it gave any estimate."""
        return self.method.key if self.method else "f" if self.estimated else "g"

    def path(self) -> list[Any] | None:
        """List the nodes from the start to the goal, if it was found."""
        return self._nodes(self.way.tolist()) if self.found else None

    def order(self) -> list[Any]:
        """List the nodes in the order in which they were expanded."""
        return self._nodes(self.rows["node"][self.takes].tolist())

    def row(self, index: Any) -> Row:
        """Give one row."""
        kind, *rest = self.rows[index].tolist()
        return Row(Kind(kind), *rest)

    def name(self, node: int) -> str:
        """Name a node for people."""
        name = self.problem.name(self.ids[node]) if self.problem else str(self.ids[node])
        return f"#{node + 1}" if name is None else name

    def node_with(self, id: Id) -> int | None:
        """Give the node with this id, if the search saw it."""
        if isinstance(id, int):  # a dictionary of a million would take longer than a frame to make
            return next(iter(np.flatnonzero(self.id_column == id).tolist()), None)
        return self.numbers.get(id)

    @cached_property
    def numbers(self) -> dict[Id, int]:
        """The node with each id."""
        return {id: node for node, id in enumerate(self.ids)}

    def _nodes(self, nodes: list[int]) -> list[Any]:
        ids = [self.ids[node] for node in nodes]
        return list(map(self.problem.node_of, ids)) if self.problem else ids


class Notes:
    """A record while it is being made."""

    def __init__(self) -> None:
        self.numbers: dict[Id, int] = {}
        self.h, self.tie, self.latest = array("d"), array("d"), array("i")
        self.heap_writes = array("i")  # slot, row and entry
        self.count = 0
        self._cells = array("d")

    def add_node(self, id: Id, h: float, tie: float = 0) -> int:
        self.h.append(h)
        self.tie.append(tie)
        self.latest.append(NONE)
        return self.numbers.setdefault(id, len(self.numbers))

    def add(
        self,
        kind: Kind,
        node: int,
        source: int,
        g: float,
        key: float,
        slot: int = NONE,
        swaps: int = 0,
    ) -> None:
        self._cells.extend((kind, node, source, self.latest[node], g, key, slot, swaps))
        if kind < Kind.TAKEN:
            self.latest[node] = self.count
        self.count += 1

    def g_and_key(self, row: int) -> tuple[float, float]:
        first = row * len(Row._fields) + Row._fields.index("g")
        return self._cells[first], self._cells[first + 1]

    def finish(
        self, problem: Problem[Any] | None, method: Method | None, found: bool, cut: bool = False
    ) -> Record:
        cells = np.frombuffer(self._cells).reshape(-1, len(Row._fields))
        kinds = ("i1", "i4", "i4", "i4", "f8", "f8", "i4", "i1")
        rows = np.empty(len(cells), list(zip(Row._fields, kinds, strict=True)))
        for name, column in zip(Row._fields, cells.T, strict=True):
            rows[name] = column
        kind, prior = rows["kind"], rows["prior"]
        entries = np.flatnonzero(kind < Kind.TAKEN).astype(np.int32)
        ending = np.flatnonzero((kind <= Kind.TAKEN) & (prior != NONE)).astype(np.int32)
        ends = np.full(len(rows), NEVER, np.int32)
        np.minimum.at(ends, prior[ending], ending)
        lengths = np.array([len(LINES[each]) for each in Kind])[kind]
        writes = np.array(self.heap_writes, np.int32).reshape(-1, 3)
        ids, takes = list(self.numbers), np.flatnonzero(kind == Kind.TAKEN).astype(np.int32)
        way, entry = [], prior.item(takes[-1]) if found else NONE
        nodes, sources = rows["node"], rows["source"]
        while entry != NONE:
            way.append(nodes.item(entry))
            entry = sources.item(entry)
        return Record(
            problem,
            method,
            ids,
            np.array(self.h),
            np.array(self.tie),
            np.array(self.latest, np.int32),
            rows,
            entries,
            ends[entries],
            takes,
            np.append(0, lengths.cumsum()).astype(np.int32),
            [writes[writes[:, 0] == slot, 1:].T.copy() for slot in range(HEAP_SLOTS)],
            np.array(way[::-1], np.int32),
            np.array([n if isinstance(n, int) and 0 <= n < NEVER else NONE for n in ids], np.int32),
            any(self.h),
            found,
            cut,
        )
