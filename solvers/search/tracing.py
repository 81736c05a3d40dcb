"""Running a search so that it leaves a trace: with all its events, or with fewer."""

from array import array
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any, Generic

import numpy as np

from solvers.errors import BadInput, LimitReached
from solvers.jobs import Work, finish
from solvers.search.bidirectional import TwoHeaps
from solvers.search.frontiers import IndexedHeap
from solvers.search.loop import STALE, TAKEN, Entry, Event, Expansion, Frontier, Strategy
from solvers.search.method import Container, Method
from solvers.search.problem import N, Problem, StoredProblem, UnknownEstimate
from solvers.search.running import reporting_frontier, run
from solvers.search.trace import HEAP_SLOTS, MAX_ROWS, NONE, TOO_LARGE, Trace
from solvers.search.trace_writer import TraceWriter

EXPANSIONS_A_REPORT = 1000
_SAMPLED_NODES = 200
_A_STAR = Method()
_DONE_WITH_ENTRY = STALE, Event.RETURNED
_CUT_OFF, _PROVED = (
    Event.CUT_OFF,
    Event.PROVED,
)  # looked up once, since they are tested for each edge


def search(
    problem: Problem[N],
    method: Method = _A_STAR,
    *,
    heuristic: Callable[[N], float] | None = None,
    frontier: Frontier[N] | None = None,
) -> Trace:
    """Search a problem by a method, by default A*, and return the trace.

    You may give your own heuristic or frontier. A frontier has `add(entry)`, `remove()` and `len`,
    and holds `Entry` values.
    """
    if frontier is not None:
        frontier = _CheckedFrontier(frontier)
    trace = finish(searching(problem, method, heuristic, frontier))
    if heuristic or frontier is not None:
        trace.method = None
    return trace


def searching(
    problem: Problem[N],
    method: Method,
    heuristic: Callable[[N], float] | None = None,
    frontier: Frontier[N] | None = None,
) -> Generator[Work, None, Trace]:
    """Search, and return a trace with every event.

    It is left unfinished at `MAX_ROWS`, or at a node whose h is not known.
    """
    strategy = Strategy(problem, method, heuristic, keep_edge_order=frontier is not None)
    if frontier is None:
        frontier = reporting_frontier(strategy)
    log = EventLog(strategy, frontier)
    finished = True
    try:
        for count, _ in enumerate(run(strategy, frontier, log.observe), 1):
            if log.rows > MAX_ROWS and not log.found:
                finished = False
                break
            if count % EXPANSIONS_A_REPORT == 0:
                yield Work(f"{count:,} nodes expanded")
    except UnknownEstimate:
        finished = False
    trace = log.finish()
    trace.finished = finished
    return trace


def trace_in_parts(
    problem: Problem[N], steps: Iterator[Expansion[N]], nodes: int, part_size: int | None = None
) -> Generator[Trace, None, Trace]:
    """Turn the loop's expansions into a trace without events, as a kernel would make it.

    The problem's ids are the numbers below `nodes`. With a `part_size`, the trace is yielded in
    parts of so many expansions. The last part, or else the whole, is returned.
    """
    first = 0
    part = list(islice(steps, part_size))
    while True:
        following = list(islice(steps, part_size))
        last = part[-1][0]
        path = last.path() if problem.is_goal(last.node) else []
        trace = Trace(
            ids=range(nodes),
            expanded=np.array([problem.id_of(entry.node) for entry, _ in part], np.int32),
            g=np.array([entry.g for entry, _ in part]),
            frontier_sizes=np.array([waiting for _, waiting in part], np.int32),
            first=first,
            finished=not following,
            path_nodes=np.array([problem.id_of(node) for node in path], np.int32),
        )
        if trace.finished:
            return trace
        yield trace
        first += len(part)
        part = following


def adding_events(
    problem: StoredProblem[N],
    method: Method,
    order: Sequence[Any],
    heuristic: Callable[[N], float] | None = None,
) -> Generator[Work, None, Trace]:
    """Return the trace, with every event, of a search that expanded the nodes with these ids.

    The loop runs again, and takes its nodes in that order. A search with no single frontier only
    runs again, since it has no other way to break ties. Raises `LimitReached`.
    """
    # A sample shows at once what would otherwise take ten seconds to find out.
    sample = (order[index] for index in range(0, len(order), len(order) // _SAMPLED_NODES + 1))
    nodes = (node for id in sample if (node := problem.node_of(id)) is not None)
    degrees = [len(list(problem.neighbours(node))) for node in nodes]
    if len(order) * (1 + fmean(degrees or [0])) > MAX_ROWS:
        raise LimitReached(TOO_LARGE)
    script = _ScriptedFrontier(problem, order) if method.container.is_single else None
    trace = yield from searching(problem, method, heuristic, script)
    if not trace.finished:
        raise LimitReached(TOO_LARGE)
    return trace


class EventLog(Generic[N]):
    """An observer of a search, which writes each event as a row of a trace.

    If the frontier is an `IndexedHeap`, or two of them, what moved in it is written too.
    """

    def __init__(self, strategy: Strategy[N], frontier: Frontier[N] | None) -> None:
        self.found = False
        self._strategy = strategy
        self._problem = strategy.problem
        self._heaps: Sequence[IndexedHeap[Entry[N]]] = ()  # by side
        if isinstance(frontier, TwoHeaps):
            self._heaps = frontier.sides
        elif isinstance(frontier, IndexedHeap):
            self._heaps = (frontier,)
        self._ends_at_goal = strategy.method.container is not Container.TWO_HEAPS
        self._writer = TraceWriter()
        self._numbers: tuple[dict[N, int], ...] = {}, {}  # by side
        self._entry_rows = array("i")  # by serial

    @property
    def rows(self) -> int:
        """The number of events so far."""
        return self._writer.count

    def observe(self, event: Event, entry: Entry[N]) -> None:
        """Write one event. This is the `Observer` to give to a search."""
        writer, entry_rows = self._writer, self._entry_rows
        number = self._number_of(entry)
        if event is TAKEN:
            source = NONE
            self.found = self._ends_at_goal and self._strategy.is_goal(entry.node)
        elif event in _DONE_WITH_ENTRY:
            source = entry_rows[entry.serial]
        else:
            source = entry_rows[entry.parent.serial] if entry.parent else NONE
        if event < TAKEN:
            entry_rows.append(writer.count)
        elif event > TAKEN and event is not STALE:
            self.found = event is _PROVED
            key = self._strategy.key(entry) if event is _CUT_OFF else 0
            writer.add_row(event, number, source, entry.g, key)
            return

        key = self._strategy.key(entry)
        if not self._heaps:
            writer.add_row(event, number, source, entry.g, key)
            return
        heap = self._heaps[entry.backward]
        writer.add_row(event, number, source, entry.g, key, heap.slot, heap.swaps)
        first_slot = HEAP_SLOTS if entry.backward else 0
        for slot, moved in heap.writes:
            if slot < HEAP_SLOTS:
                writer.add_heap_write(first_slot + slot, entry_rows[moved.serial])

    def finish(self) -> Trace:
        """Return the trace of all that has been observed."""
        problem = self._problem if isinstance(self._problem, StoredProblem) else None
        return self._writer.finish(problem, self._strategy.method, self.found)

    def _number_of(self, entry: Entry[N]) -> int:
        """Return the trace's number for an entry's node, and add the node if it is new."""
        node = entry.node
        numbers = self._numbers[entry.backward]
        number = numbers.get(node)
        if number is None:
            tie = self._strategy.tie_break(node)
            id = self._problem.id_of(node)
            number = numbers[node] = self._writer.add_node(id, entry.h, tie, entry.backward)
        return number


class _CheckedFrontier(Generic[N]):
    """Somebody's own container, whose mistakes are reported and do not hang the search."""

    def __init__(self, container: Frontier[N]) -> None:
        self._container = container
        self._held = 0

    def add(self, item: Entry[N]) -> None:
        self._container.add(item)
        self._held += 1

    def remove(self) -> Entry[N]:
        entry = self._container.remove()
        self._held -= 1
        if not isinstance(entry, Entry):
            raise BadInput(f"the frontier's remove must return an entry, not {entry!r:.80}")
        if self._held < 0:
            raise BadInput("the frontier's remove must take out the entry that it returns")
        return entry

    def __len__(self) -> int:
        return len(self._container)


class _ScriptedFrontier(Generic[N]):
    """A frontier that gives out its nodes in the order of a list of ids, and then is empty."""

    def __init__(self, problem: Problem[N], order: Sequence[Any]) -> None:
        self._problem = problem
        self._order = iter(order)
        self._left = len(order)
        self._waiting: dict[Any, Entry[N]] = {}

    def add(self, item: Entry[N]) -> None:
        self._waiting[self._problem.id_of(item.node)] = item

    def remove(self) -> Entry[N]:
        self._left -= 1
        return self._waiting.pop(next(self._order))

    def __len__(self) -> int:
        return self._left
