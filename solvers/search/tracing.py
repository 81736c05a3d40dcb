"""Running the search loop so that it leaves a trace: with all its events, or with fewer."""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any, Generic

import numpy as np

from solvers.errors import BadInput, LimitReached
from solvers.jobs import Work, finish
from solvers.search.frontiers import IndexedHeap
from solvers.search.loop import (
    EMPTY,
    TAKEN,
    Entry,
    Event,
    Expansion,
    Frontier,
    Strategy,
    expansions,
)
from solvers.search.method import Method
from solvers.search.problem import N, Problem, StoredProblem
from solvers.search.trace import HEAP_SLOTS, MAX_ROWS, NONE, TOO_LARGE, Trace
from solvers.search.trace_writer import TraceWriter

_EXPANSIONS_A_REPORT = 1000
_SAMPLED_NODES = 200
_A_STAR = Method()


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
    """Search, and return a trace with every event. It is left unfinished at `MAX_ROWS`."""
    strategy = Strategy(problem, method, heuristic, keep_edge_order=frontier is not None)
    if frontier is None and strategy.method.key:
        frontier = IndexedHeap(strategy.priority, lambda entry: entry.node)
    log = EventLog(strategy, frontier)
    finished = True
    for count, _ in enumerate(expansions(strategy, frontier, log.observe), 1):
        if log.rows > MAX_ROWS and not log.found:
            finished = False
            break
        if count % _EXPANSIONS_A_REPORT == 0:
            yield Work(f"{count:,} nodes expanded")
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

    The loop runs again, and takes its nodes in that order. Raises `LimitReached`.
    """
    # A sample shows at once what would otherwise take ten seconds to find out.
    sample = (order[index] for index in range(0, len(order), len(order) // _SAMPLED_NODES + 1))
    nodes = (node for id in sample if (node := problem.node_of(id)) is not None)
    degrees = [len(list(problem.neighbours(node))) for node in nodes]
    if len(order) * (1 + fmean(degrees or [0])) > MAX_ROWS:
        raise LimitReached(TOO_LARGE)
    trace = yield from searching(problem, method, heuristic, _ScriptedFrontier(problem, order))
    if not trace.finished:
        raise LimitReached(TOO_LARGE)
    return trace


class EventLog(Generic[N]):
    """An observer of a search, which writes each event as a row of a trace.

    If the frontier is an `IndexedHeap`, what moved in it is written too.
    """

    def __init__(self, strategy: Strategy[N], frontier: Frontier[N] | None) -> None:
        self.found = False
        self._strategy = strategy
        self._problem = strategy.problem
        self._heap = frontier if isinstance(frontier, IndexedHeap) else None
        self._writer = TraceWriter()
        self._numbers: dict[N, int] = {}
        self._expanding = NONE  # the row of the entry that was taken last

    @property
    def rows(self) -> int:
        """The number of events so far."""
        return self._writer.count

    def observe(self, event: Event, entry: Entry[N]) -> None:
        """Write one event. This is the `Observer` to give to the loop."""
        writer, heap = self._writer, self._heap
        number = self._number_of(entry)
        source = NONE if event in (TAKEN, EMPTY) else self._expanding
        if event is TAKEN:
            self._expanding = writer.latest[number]
            self.found = self._problem.is_goal(entry.node)
        if event > TAKEN:
            writer.add_row(event, number, source, entry.g, 0)
        elif heap is None:
            writer.add_row(event, number, source, entry.g, self._strategy.key(entry))
        else:
            key = self._strategy.key(entry)
            writer.add_row(event, number, source, entry.g, key, heap.slot, heap.swaps)
            for slot, moved in heap.writes:
                if slot < HEAP_SLOTS:
                    writer.add_heap_write(slot, self._numbers[moved.node])

    def finish(self) -> Trace:
        """Return the trace of all that has been observed."""
        problem = self._problem if isinstance(self._problem, StoredProblem) else None
        return self._writer.finish(problem, self._strategy.method, self.found)

    def _number_of(self, entry: Entry[N]) -> int:
        """Return the trace's number for an entry's node, and add the node if it is new."""
        node = entry.node
        number = self._numbers.get(node)
        if number is None:
            tie = self._strategy.tie_break(node)
            number = self._writer.add_node(self._problem.id_of(node), entry.h, tie)
            self._numbers[node] = number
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
