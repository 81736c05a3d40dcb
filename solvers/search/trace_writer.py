"""Building a trace with all its events, one row at a time."""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.search.loop import TAKEN, Event
from solvers.search.method import Method
from solvers.search.problem import StoredProblem
from solvers.search.trace import HEAP_SLOTS, NEVER, NONE, ROW, Ints, Row, Trace, roles_by_event

_G = Row._fields.index("g")


class TraceWriter:
    """A trace in the making. It keeps plain arrays, so that no node or row costs an object."""

    def __init__(self) -> None:
        self.numbers: dict[Any, int] = {}  # of the node with each id
        self._backward_numbers: dict[Any, int] = {}  # the same, for a search from the goal
        self._ids: list[Any] = []  # by node
        self.h = array("d")  # by node
        self.tie = array("d")  # by node
        self.latest = array("i")  # by node: the row of its latest entry
        self.count = 0  # of rows
        self._cells = array("d")  # the fields of each row in turn
        self._heap_writes = array("i")  # a slot, a row and an entry in turn

    def add_node(self, id: Any, h: float, tie: float = 0, backward: bool = False) -> int:
        """Add a node that its side has not seen before, and return its number."""
        number = len(self._ids)
        (self._backward_numbers if backward else self.numbers)[id] = number
        self._ids.append(id)
        self.h.append(h)
        self.tie.append(tie)
        self.latest.append(NONE)
        return number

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

    def add_heap_write(self, slot: int, entry: int) -> None:
        """Note that the last row put an entry in one of the heap's top slots."""
        self._heap_writes.extend((slot, self.count - 1, entry))

    def g_and_key(self, row: int) -> tuple[float, float]:
        """Return the g and the key of a row that has been added."""
        place = row * len(Row._fields) + _G
        return self._cells[place], self._cells[place + 1]

    def finish(
        self, problem: StoredProblem[Any] | None, method: Method | None, found: bool
    ) -> Trace:
        """Return the trace. If a goal was `found`, it is the node that was taken last.

        A search from both ends has instead found the path at which its sides met last.
        """
        rows = np.empty(self.count, ROW)
        columns = np.frombuffer(self._cells).reshape(-1, len(Row._fields)).T
        for name, column in zip(Row._fields, columns, strict=True):
            rows[name] = column
        events = rows["event"]
        entries = _where(events < Event.TAKEN)
        takes = _where(events == Event.TAKEN)
        lines = np.array([len(roles) for roles in roles_by_event(method).values()])[events]
        writes = np.array(self._heap_writes, np.int32).reshape(-1, 3)
        ids = self._ids
        backward, twins = self._sides()
        slots = range(HEAP_SLOTS * (2 if len(backward) else 1))
        if not found:
            path = []
        elif len(backward):
            path = _joined_path(rows, _where(events == Event.MET)[-1], backward)
        else:
            path = _path_nodes(rows, rows["prior"].item(takes[-1]))
        small_ids = [id if isinstance(id, int) and 0 <= id < NEVER else NONE for id in ids]
        return Trace(
            problem,
            method,
            ids,
            h=np.array(self.h),
            expanded=rows["node"][takes],
            g=rows["g"][takes],
            frontier_sizes=_frontier_sizes(events, takes),
            path_nodes=np.array(path, np.int32),
            rows=rows,
            tie=np.array(self.tie),
            latest=np.array(self.latest, np.int32),
            id_column=np.array(small_ids, np.int32),
            entries=entries,
            ends=_ends(rows, bool(method and method.keeps_stale_entries))[entries],
            takes=takes,
            steps=np.append(0, lines.cumsum()).astype(np.int32),
            heap=[writes[writes[:, 0] == slot, 1:].T.copy() for slot in slots],
            backward=backward,
            twins=twins,
        )

    def _sides(self) -> tuple[NDArray[np.bool_], Ints]:
        """Return each node's side and its twin, or two empty columns if there is only one side."""
        count = len(self._ids) if self._backward_numbers else 0
        backward = np.zeros(count, np.bool_)
        twins = np.full(count, NONE, np.int32)
        for id, node in self._backward_numbers.items():
            backward[node] = True
            if (twin := self.numbers.get(id)) is not None:
                twins[node], twins[twin] = twin, node
        return backward, twins


def _where(chosen: NDArray[np.bool_]) -> Ints:
    """Return the indexes of the true items."""
    return np.flatnonzero(chosen).astype(np.int32)


def _frontier_sizes(events: NDArray[Any], takes: Ints) -> Ints:
    """Count the nodes that wait after each expansion, which lasts until the next node is taken."""
    joined = np.isin(events, (Event.START, Event.NEW, Event.REOPENED)).cumsum()
    last_rows = np.append(takes, len(events))[1:] - 1
    sizes: Ints = (joined[last_rows] - np.arange(1, len(takes) + 1)).astype(np.int32)
    return sizes


def _ends(rows: NDArray[Any], keeps_stale_entries: bool) -> Ints:
    """Return for each row that is an entry the row that ended it, or else `NEVER`."""
    events = rows["event"]
    ends_prior = events == Event.TAKEN if keeps_stale_entries else events <= Event.TAKEN
    ending = _where(ends_prior & (rows["prior"] != NONE))
    ends = np.full(len(rows), NEVER, np.int32)
    np.minimum.at(ends, rows["prior"][ending], ending)
    skips = _where(events == Event.STALE)
    ends[rows["source"][skips]] = skips
    return ends


def _path_nodes(rows: NDArray[Any], entry: int) -> list[int]:
    """Follow an entry's sources back, and return their nodes from the start on."""
    nodes, sources = rows["node"], rows["source"]
    path = []
    while entry != NONE:
        path.append(nodes.item(entry))
        entry = sources.item(entry)
    return path[::-1]


def _joined_path(rows: NDArray[Any], meeting: int, backward: NDArray[np.bool_]) -> list[int]:
    """Return the nodes of the path that a row of the event MET joined, from the start on."""
    halves = [_path_nodes(rows, rows[field].item(meeting)) for field in ("prior", "source")]
    first, second = sorted(halves, key=lambda half: bool(backward[half[0]]))
    return first + second[-2::-1]
