"""Building a trace with all its events, one row at a time."""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.search.loop import TAKEN, Event
from solvers.search.method import Method
from solvers.search.problem import StoredProblem
from solvers.search.trace import HEAP_SLOTS, LINES, NEVER, NONE, ROW, Ints, Row, Trace

_G = Row._fields.index("g")


class TraceWriter:
    """A trace in the making. It keeps plain arrays, so that no node or row costs an object."""

    def __init__(self) -> None:
        self.numbers: dict[Any, int] = {}  # of the node with each id
        self.h = array("d")  # by node
        self.tie = array("d")  # by node
        self.latest = array("i")  # by node: the row of its latest entry
        self.count = 0  # of rows
        self._cells = array("d")  # the fields of each row in turn
        self._heap_writes = array("i")  # a slot, a row and an entry in turn

    def add_node(self, id: Any, h: float, tie: float = 0) -> int:
        """Add a node that has not been seen before, and return its number."""
        self.h.append(h)
        self.tie.append(tie)
        self.latest.append(NONE)
        return self.numbers.setdefault(id, len(self.numbers))

    def add_row(
        self,
        event: Event,
        node: int,
        source: int,
        g: float,
        key: float,
        slot: int = NONE,
        swaps: int = 0,
    ) -> None:
        """Add an event. `Row` says what the arguments mean."""
        self._cells.extend((event, node, source, self.latest[node], g, key, slot, swaps))
        if event < TAKEN:
            self.latest[node] = self.count
        self.count += 1

    def add_heap_write(self, slot: int, node: int) -> None:
        """Note that the last row put a node's latest entry in one of the heap's top slots."""
        self._heap_writes.extend((slot, self.count - 1, self.latest[node]))

    def g_and_key(self, row: int) -> tuple[float, float]:
        """Return the g and the key of a row that has been added."""
        place = row * len(Row._fields) + _G
        return self._cells[place], self._cells[place + 1]

    def finish(
        self, problem: StoredProblem[Any] | None, method: Method | None, found: bool
    ) -> Trace:
        """Return the trace. If a goal was `found`, it is the node that was taken last."""
        rows = np.empty(self.count, ROW)
        columns = np.frombuffer(self._cells).reshape(-1, len(Row._fields)).T
        for name, column in zip(Row._fields, columns, strict=True):
            rows[name] = column
        events = rows["event"]
        entries = _where(events < Event.TAKEN)
        takes = _where(events == Event.TAKEN)
        lines = np.array([len(LINES[event]) for event in Event])[events]
        writes = np.array(self._heap_writes, np.int32).reshape(-1, 3)
        ids = list(self.numbers)
        small_ids = [id if isinstance(id, int) and 0 <= id < NEVER else NONE for id in ids]
        return Trace(
            problem,
            method,
            ids,
            h=np.array(self.h),
            expanded=rows["node"][takes],
            g=rows["g"][takes],
            frontier_sizes=_frontier_sizes(events, takes),
            path_nodes=_path_nodes(rows, rows["prior"].item(takes[-1]) if found else NONE),
            rows=rows,
            tie=np.array(self.tie),
            latest=np.array(self.latest, np.int32),
            id_column=np.array(small_ids, np.int32),
            entries=entries,
            ends=_ends(rows)[entries],
            takes=takes,
            steps=np.append(0, lines.cumsum()).astype(np.int32),
            heap=[writes[writes[:, 0] == slot, 1:].T.copy() for slot in range(HEAP_SLOTS)],
        )


def _where(chosen: NDArray[np.bool_]) -> Ints:
    """Return the indexes of the true items."""
    return np.flatnonzero(chosen).astype(np.int32)


def _frontier_sizes(events: NDArray[Any], takes: Ints) -> Ints:
    """Count the nodes that wait after each expansion, which lasts until the next node is taken."""
    joined = np.isin(events, (Event.START, Event.NEW, Event.REOPENED)).cumsum()
    last_rows = np.append(takes, len(events))[1:] - 1
    sizes: Ints = (joined[last_rows] - np.arange(1, len(takes) + 1)).astype(np.int32)
    return sizes


def _ends(rows: NDArray[Any]) -> Ints:
    """Return for each row that is an entry the row that took or replaced it, or else `NEVER`."""
    ending = _where((rows["event"] <= Event.TAKEN) & (rows["prior"] != NONE))
    ends = np.full(len(rows), NEVER, np.int32)
    np.minimum.at(ends, rows["prior"][ending], ending)
    return ends


def _path_nodes(rows: NDArray[Any], entry: int) -> Ints:
    """Follow an entry's sources back, and return their nodes from the start on."""
    nodes, sources = rows["node"], rows["source"]
    path = []
    while entry != NONE:
        path.append(nodes.item(entry))
        entry = sources.item(entry)
    return np.array(path[::-1], np.int32)
