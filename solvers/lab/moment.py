"""Looking at a trace at any one step. A step is one line of the lab's pseudocode.

`solvers.search.trace` says what a node, a row and an entry are.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from solvers.search.loop import Event
from solvers.search.method import Algorithm, Ties
from solvers.search.trace import LINES, NEVER, NONE, Ints, Row, Trace


class StepSize(StrEnum):
    """How far one press of Step goes. A layer is the expansions of equal key, or equal depth."""

    LINE = "Line"
    EXPANSION = "Expansion"
    LAYER = "Layer"


class NodeStatus(NamedTuple):
    """What a search knows, at some step, of a node that it has reached."""

    node: int
    entry: int  # the row that gave the node its present way
    g: float
    h: float
    key: float
    parent: int  # a node, or NONE for the start
    visited: bool


def stopping_steps(trace: Trace, size: StepSize) -> Any:
    """Return the sequence of the steps at which playback stops, for a size of step."""
    if size is StepSize.LINE:
        return range(last_step(trace) + 1)
    takes = trace.takes
    if size is StepSize.LAYER:
        begins_layer = np.diff(trace.rows["key"][takes], prepend=np.nan) != 0
        takes = takes[begins_layer]
    return np.append(np.maximum(0, trace.steps[takes] - 1), last_step(trace)).astype(np.int32)


def last_step(trace: Trace) -> int:
    """Return the step at which a trace ends."""
    return int(trace.steps[-1]) - 1


def step_before(trace: Trace, row: int) -> int:
    """Return the last step before a row begins, or 0 for the first row."""
    return max(0, int(trace.steps[row]) - 1)


def step_of(trace: Trace, row: int) -> int:
    """Return the step at which a row has just had its effect."""
    last_line = int(trace.steps[row + 1]) - 1
    # A node leaves the frontier one line before the test for the goal, which ends its row.
    return last_line - 1 if trace.row(row).event is Event.TAKEN else last_line


def insertion_index(column: Ints, value: int, side: Any = "left") -> int:
    """Return where a value belongs in a sorted column, as `bisect` would."""
    # A Python int would make NumPy convert the whole column first.
    return int(column.searchsorted(np.int32(value), side))


@dataclass(frozen=True)
class Moment:
    """A traced search at one step. It finds the frontier and any node's cost without a replay."""

    trace: Trace
    step: int

    @cached_property
    def row_index(self) -> int:
        """The index of the row that this step belongs to."""
        return insertion_index(self.trace.steps, self.step, "right") - 1

    @cached_property
    def row(self) -> Row:
        """The row that this step belongs to."""
        return self.trace.row(self.row_index)

    @property
    def line(self) -> int:
        """The line of the pseudocode that has just run, counted from 1."""
        return LINES[self.row.event][self.step - int(self.trace.steps[self.row_index])]

    @cached_property
    def rows_done(self) -> int:
        """The number of rows that have had their effect."""
        index = self.row_index
        return index + 1 if self.step >= step_of(self.trace, index) else index

    @cached_property
    def expansions(self) -> int:
        """The number of nodes that have been taken from the frontier."""
        return insertion_index(self.trace.takes, self.rows_done)

    @property
    def ended(self) -> bool:
        """Whether this is the trace's last step."""
        return bool(self.step == last_step(self.trace))

    @property
    def current(self) -> int | None:
        """The node that was taken last, or None if none has been."""
        count = self.expansions
        return self.trace.row(self.trace.takes[count - 1]).node if count else None

    @property
    def upcoming(self) -> int | None:
        """The node that is about to be taken, or None if some other event comes first."""
        takes = self.trace.takes
        count = self.expansions
        is_due = count < len(takes) and takes[count] == self.rows_done
        return self.trace.row(takes[count]).node if is_due else None

    @property
    def expansion_rows(self) -> range:
        """The rows of those edges of the current node that have been looked at so far."""
        count = self.expansions
        first = int(self.trace.takes[count - 1]) + 1 if count else self.rows_done
        return range(first, self.rows_done)

    def entry_of(self, node: int) -> int:
        """Return the row that last put a node on the frontier, or `NONE` if none has yet."""
        priors = self.trace.rows["prior"]
        entry = self.trace.latest.item(node)
        while entry >= self.rows_done:
            entry = priors.item(entry)
        return int(entry)

    def status_of(self, node: int) -> NodeStatus | None:
        """Return a node's cost, parent and state, or None if it has not been reached yet."""
        trace = self.trace
        entry = self.entry_of(node)
        if entry == NONE:
            return None
        row = trace.row(entry)
        visited = end_of_entry(trace, entry) < self.rows_done
        parent = NONE if row.source == NONE else trace.rows["node"].item(row.source)
        return NodeStatus(node, entry, row.g, trace.h.item(node), row.key, parent, visited)

    @cached_property
    def waiting(self) -> Ints:
        """The entries on the frontier, the oldest first."""
        count = insertion_index(self.trace.entries, self.rows_done)
        return self.trace.entries[:count][self.trace.ends[:count] >= self.rows_done]

    def frontier(self, limit: int = NEVER) -> list[NodeStatus]:
        """List up to `limit` nodes of the frontier, in the order in which they would leave it."""
        trace = self.trace
        method = trace.method
        entries = self.waiting
        if method and not method.key:
            if method.algorithm is Algorithm.DFS:
                entries = entries[::-1]
        else:
            keys = trace.rows["key"][entries]
            if limit < len(entries):  # sort only those that can be among the first
                low = keys <= np.partition(keys, limit)[limit]
                entries, keys = entries[low], keys[low]
            ages = -entries if method and method.ties is Ties.NEWEST else entries
            ties = trace.tie[trace.rows["node"][entries]]
            entries = entries[np.lexsort((ages, ties, keys))]
        nodes = trace.rows["node"][entries[:limit]].tolist()
        return [status for node in nodes if (status := self.status_of(node))]

    def heap(self) -> list[Row]:
        """List the entries in the heap's top slots. It is empty if the trace did not keep them."""
        entries = []
        for writes in self.trace.heap[: len(self.waiting)]:
            if writes.size:
                last_write = insertion_index(writes[0], self.rows_done) - 1
                entries.append(self.trace.row(writes[1, last_write]))
        return entries


def end_of_entry(trace: Trace, entry: int) -> int:
    """Return the row that took an entry from the frontier or replaced it, or else `NEVER`."""
    return trace.ends.item(insertion_index(trace.entries, entry))


def rows_about(trace: Trace, node: int) -> Iterator[int]:
    """Yield, in order, every row that puts a node on the frontier or takes it off."""
    entries = []
    entry = trace.latest.item(node)
    while entry != NONE:
        entries.append(entry)
        entry = trace.row(entry).prior
    for entry in reversed(entries):
        yield entry
        end = end_of_entry(trace, entry)
        if end != NEVER and trace.row(end).event is Event.TAKEN:
            yield end
