"""Looking at a trace at any one step. A step is one line of the lab's pseudocode.

`solvers.search.trace` says what a node, a row and an entry are.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from solvers.lab.estimates import h_of, key_of, lacks_h
from solvers.search.loop import Event
from solvers.search.method import Container, Method, Ties
from solvers.search.pseudocode import Role
from solvers.search.trace import HEAP_SLOTS, NEVER, NONE, Ints, Row, Trace, roles_by_event

_ON_EDGE = Role.NEIGHBOUR, Role.COST, Role.TEST, Role.BOUND, Role.UPDATE, Role.MEET
_NOT_IN_STORY = Event.KEPT, Event.CLOSED, Event.DEAD_END, Event.EMPTY, Event.ROUND, Event.PROVED


class StepSize(StrEnum):
    """How far one press of Step goes.

    A layer is the expansions of equal key or equal depth, or one round of iterative deepening.
    """

    LINE = "Line"
    EXPANSION = "Expansion"
    LAYER = "Layer"


class NodeStatus(NamedTuple):
    """What a search knows, at some step, of a node that it has reached."""

    node: int
    entry: int  # the row that gave the node its present way
    g: float
    h: float  # NaN if the trace leaves it out, as is then the key
    key: float
    parent: int  # a node, or NONE for the start
    visited: bool
    stale: bool = False  # whether this is an entry that a newer one has replaced
    backward: bool = False  # whether it was reached from the goal


class _Life(NamedTuple):
    """All that becomes of an entry or a cut-off, which is the same at every step."""

    waiting: NodeStatus
    end: int  # the row that takes, replaces or skips it, or else NEVER
    ended: NodeStatus
    may_go_stale: bool  # whether it can be replaced and still wait


@lru_cache(maxsize=4)
def _lives_in(trace: Trace) -> Callable[[int], _Life]:
    """Return a cached `_life_of` for a trace, since every frame asks about the same rows."""
    return lru_cache(maxsize=4096)(partial(_life_of, trace))


def _life_of(trace: Trace, index: int) -> _Life:
    row = trace.row(index)
    parent = NONE if row.source == NONE else trace.rows["node"].item(row.source)
    h, key, backward = h_of(trace, row.node), key_of(trace, row), trace.is_backward(row.node)
    waiting = NodeStatus(row.node, index, row.g, h, key, parent, False, backward=backward)
    end = end_of_entry(trace, index) if row.event < Event.TAKEN else NEVER
    is_taken = end != NEVER and trace.row(end).event is Event.TAKEN
    ended = waiting._replace(visited=is_taken, stale=not is_taken)
    return _Life(waiting, end, ended, bool(trace.method and trace.method.keeps_stale_entries))


def is_recursive(trace: Trace) -> bool:
    """Return whether a search's frontier is a call stack."""
    return bool(trace.method and trace.method.container is Container.CALL_STACK)


def stopping_steps(trace: Trace, size: StepSize, racing: bool = False) -> Any:
    """Return the sequence of the steps at which playback stops, for a size of step.

    By expansions, it also stops for a stale entry, a return or the end of a round, unless the
    search is `racing` others on a clock of expansions.
    """
    if size is StepSize.LINE:
        return range(last_step(trace) + 1)
    rows = trace.takes
    rounds = trace.rows_of(Event.ROUND)
    if size is StepSize.LAYER and len(rounds):
        rows = rounds
    elif size is StepSize.LAYER:
        begins_layer = np.diff(trace.rows["key"][rows], prepend=np.nan) != 0
        rows = rows[begins_layer]
    elif not racing:
        returns = trace.rows_of(Event.RETURNED)[: 0 if len(rounds) else None]
        rows = np.sort(np.concatenate((rows, trace.rows_of(Event.STALE), rounds[1:], returns)))
    return np.append(np.maximum(0, trace.steps[rows] - 1), last_step(trace)).astype(np.int32)


def last_step(trace: Trace) -> int:
    """Return the step at which a trace ends."""
    return int(trace.steps[-1]) - 1


def step_before(trace: Trace, row: int) -> int:
    """Return the last step before a row begins, or 0 for the first row."""
    return max(0, int(trace.steps[row]) - 1)


def step_of(trace: Trace, row: int) -> int:
    """Return the step at which a row has just had its effect."""
    roles = roles_by_event(trace.method)[trace.row(row).event]
    # A node leaves the frontier before it is tested, and any other row ends with its effect.
    return int(trace.steps[row]) + (
        roles.index(Role.TAKE) if Role.TAKE in roles else len(roles) - 1
    )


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
        listing = (self.trace.method or Method()).listing
        return 1 + [line.role for line in listing].index(self.role)

    @cached_property
    def role(self) -> Role:
        """What the line that has just run does."""
        roles = roles_by_event(self.trace.method)[self.row.event]
        return roles[self.step - int(self.trace.steps[self.row_index])]

    @property
    def on_edge(self) -> bool:
        """Whether the line that has just run deals with an edge, which leads to the row's node."""
        return self.role in _ON_EDGE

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
    def coming(self) -> Row | None:
        """The next row to have its effect, or None at the end."""
        return self.trace.row(self.rows_done) if self.rows_done < len(self.trace.rows) else None

    @property
    def current(self) -> int | None:
        """The node that was taken last, or in a recursion the one whose call runs, if any."""
        if is_recursive(self.trace):
            return next((status.node for status in self.calls(1)), None)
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
        return range(max(first, self.round_start), self.rows_done)

    @cached_property
    def rounds(self) -> Ints:
        """The first row of each round of iterative deepening that has begun."""
        rows = self.trace.rows_of(Event.ROUND)
        return rows[: insertion_index(rows, self.rows_done)]

    @cached_property
    def round_start(self) -> int:
        """The first row of this round, before which nothing counts. Without rounds it is 0."""
        return int(self.rounds[-1]) if len(self.rounds) else 0

    @property
    def bound(self) -> float:
        """The bound of this round. The search must have rounds."""
        return self.trace.row(self.round_start).g

    @cached_property
    def cut_offs(self) -> dict[int, int]:
        """For each node that this round has cut off so far, the row with its lowest key."""
        rows = self.trace.rows_of(Event.CUT_OFF)
        rows = rows[insertion_index(rows, self.round_start) : insertion_index(rows, self.rows_done)]
        lowest_last = rows[self.trace.rows["key"][rows].argsort(kind="stable")][::-1]
        nodes = self.trace.rows["node"][lowest_last]
        return dict(zip(nodes.tolist(), lowest_last.tolist(), strict=True))

    @property
    def meeting(self) -> Row | None:
        """The row in which the two sides last joined in a better path, if they have."""
        rows = self.trace.rows_of(Event.MET)
        count = insertion_index(rows, self.rows_done)
        return self.trace.row(rows[count - 1]) if count else None

    @property
    def call_count(self) -> int:
        """The number of a recursion's calls that have not returned."""
        return self.expansions - insertion_index(self.trace.rows_of(Event.RETURNED), self.rows_done)

    def calls(self, limit: int = NEVER) -> list[NodeStatus]:
        """List up to `limit` calls of a recursion that have not returned, the innermost first."""
        trace = self.trace
        last = trace.row(self.rows_done - 1)
        entry = last.prior if last.event is Event.TAKEN else last.source
        if last.event is Event.RETURNED:
            entry = trace.row(entry).source
        calls: list[NodeStatus] = []
        while entry != NONE and len(calls) < limit:
            calls.append(self.status_of_row(entry))
            entry = trace.row(entry).source
        return calls

    def entry_of(self, node: int) -> int:
        """Return the row that last put a node on the frontier, or `NONE` if none has yet.

        In iterative deepening, only this round counts.
        """
        if len(self.rounds):  # a node may have thousands of entries, too many to go through
            codes = _entries_by_node(self.trace)
            place = codes.searchsorted(np.int64(node << 32 | self.rows_done)) - 1
            found_node, found = divmod(codes.item(place), 1 << 32) if place >= 0 else (NONE, NONE)
            return int(found) if found_node == node and found >= self.round_start else NONE
        priors = self.trace.rows["prior"]
        entry = self.trace.latest.item(node)
        while entry >= self.rows_done:
            entry = priors.item(entry)
        return int(entry)

    def status_of(self, node: int) -> NodeStatus | None:
        """Return a node's cost, parent and state, or None if it has not been reached yet.

        A node that this round has only cut off counts as reached, and not visited.
        """
        entry = self.entry_of(node)
        if entry == NONE and len(self.rounds):
            entry = self.cut_offs.get(node, NONE)
        return None if entry == NONE else self.status_of_row(entry)

    def statuses_of(self, node: int) -> list[NodeStatus]:
        """List a node's status on each side of the search that has reached it, forward first."""
        return list(filter(None, map(self.status_of, self.trace.with_twin(node))))

    def status_of_row(self, index: int) -> NodeStatus:
        """Return the status of a row's node by the way that this entry or cut-off gave it."""
        life = self._lives(index)
        if life.end < self.rows_done:
            return life.ended
        if life.may_go_stale and self.entry_of(life.waiting.node) != index:
            return life.waiting._replace(stale=True)
        return life.waiting

    @cached_property
    def _lives(self) -> Callable[[int], _Life]:
        return _lives_in(self.trace)

    @cached_property
    def waiting(self) -> Ints:
        """The entries on the frontier, the oldest first."""
        count = insertion_index(self.trace.entries, self.rows_done)
        return self.trace.entries[:count][self.trace.ends[:count] >= self.rows_done]

    def frontier(self, limit: int = NEVER) -> list[NodeStatus]:
        """List up to `limit` entries of the frontier, in the order in which they would leave it.

        Those whose h is not known come last.
        """
        trace = self.trace
        method = trace.method
        entries = self.waiting
        if method and not method.container.is_sorted:
            if method.container is Container.STACK:
                entries = entries[::-1]
        else:
            is_unknown = lacks_h(trace)[trace.rows["node"][entries]]
            keys = np.where(is_unknown, np.inf, trace.rows["key"][entries])
            if limit < len(entries):  # sort only those that can be among the first
                low = keys <= np.partition(keys, limit)[limit]
                entries, keys = entries[low], keys[low]
            ages = -entries if method and method.ties is Ties.NEWEST else entries
            ties = trace.tie[trace.rows["node"][entries]]
            entries = entries[np.lexsort((ages, ties, keys))]
        return list(map(self.status_of_row, entries[:limit].tolist()))

    @property
    def knows_every_key(self) -> bool:
        """Whether no node on the frontier lacks the h that would give it its place."""
        return not lacks_h(self.trace)[self.trace.rows["node"][self.waiting]].any()

    def waiting_on(self, backward: bool) -> Ints:
        """Return the entries on one side's frontier. With one side, all are forward."""
        trace = self.trace
        if not len(trace.backward):
            return self.waiting[: 0 if backward else None]
        entries: Ints = self.waiting[trace.backward[trace.rows["node"][self.waiting]] == backward]
        return entries

    def lowest_g(self, backward: bool) -> float:
        """Return the lowest g on one side's frontier, or infinity if that is empty."""
        return float(self.trace.rows["g"][self.waiting_on(backward)].min(initial=np.inf))

    def heap(self, backward: bool = False) -> list[NodeStatus]:
        """List the entries in a heap's top slots. It is empty if the trace did not keep them."""
        first = HEAP_SLOTS if backward else 0
        count = min(HEAP_SLOTS, len(self.waiting_on(backward)))
        entries = []
        for writes in self.trace.heap[first : first + count]:
            if writes.size:
                last_write = insertion_index(writes[0], self.rows_done) - 1
                entries.append(self.status_of_row(writes.item(1, last_write)))
        return entries


@lru_cache(maxsize=4)
def _entries_by_node(trace: Trace) -> Any:
    """Return a sorted number for each entry, with its node in the upper half and its row below."""
    return np.sort(trace.rows["node"][trace.entries].astype(np.int64) << 32 | trace.entries)


def end_of_entry(trace: Trace, entry: int) -> int:
    """Return the row that took an entry from the frontier or ended it, or else `NEVER`."""
    return trace.ends.item(insertion_index(trace.entries, entry))


@lru_cache(maxsize=4)
def rows_about(trace: Trace, node: int) -> tuple[int, ...]:
    """Return, in order, every row that gives a node a way, takes it, cuts it off or leaves it."""
    about = np.flatnonzero(np.isin(trace.rows["node"], trace.with_twin(node)))
    return tuple(about[~np.isin(trace.rows["event"][about], _NOT_IN_STORY)].tolist())
