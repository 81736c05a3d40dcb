"""A recorded search at one step. A step is one line of the pseudocode."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from solvers.search.loop import Event
from solvers.search.method import Algorithm, Ties
from solvers.search.trace import LINES, NEVER, NONE, Ints, Row, Trace


class Grain(StrEnum):
    """How far one press of Step goes. A layer is the expansions of equal key, or equal depth."""

    LINE = "Line"
    EXPANSION = "Expansion"
    LAYER = "Layer"


class Standing(NamedTuple):
    """Where a node that has been reached stands."""

    node: int
    entry: int
    g: float
    h: float
    key: float
    parent: int
    visited: bool


def stops(record: Trace, grain: Grain) -> Any:
    """A sequence of the steps at which playback may stand."""
    last, takes = record.steps[-1] - 1, record.takes
    if grain is Grain.LINE:
        return range(last + 1)
    if grain is Grain.LAYER:
        takes = takes[np.diff(record.rows["key"][takes], prepend=np.nan) != 0]
    return np.append(np.maximum(0, record.steps[takes] - 1), last).astype(np.int32)


def step_of(record: Trace, row: int) -> int:
    """The step at which a row has just had its effect."""
    return int(record.steps[row + 1]) - 1 - (record.row(row).event is Event.TAKEN)


def place_in(column: Ints, value: int, side: Any = "left") -> int:
    """A Python int would make NumPy convert the whole column first."""
    return int(column.searchsorted(np.int32(value), side))


@dataclass(frozen=True)
class Moment:
    record: Trace
    step: int

    @cached_property
    def index(self) -> int:
        """Of the row that is running."""
        return place_in(self.record.steps, self.step, "right") - 1

    @cached_property
    def row(self) -> Row:
        return self.record.row(self.index)

    @property
    def line(self) -> int:
        return LINES[self.row.event][self.step - int(self.record.steps[self.index])]

    @cached_property
    def done(self) -> int:
        """How many rows have had their effect."""
        return self.index + (self.step >= step_of(self.record, self.index))

    @cached_property
    def expansions(self) -> int:
        return place_in(self.record.takes, self.done)

    @property
    def ended(self) -> bool:
        return bool(self.step == self.record.steps[-1] - 1)

    @property
    def current(self) -> int | None:
        """The node being expanded."""
        count = self.expansions
        return self.record.row(self.record.takes[count - 1]).node if count else None

    @property
    def upcoming(self) -> int | None:
        """The node that is about to be taken, once nothing else can happen first."""
        takes, count = self.record.takes, self.expansions
        due = count < len(takes) and takes[count] == self.done
        return self.record.row(takes[count]).node if due else None

    @property
    def expansion(self) -> range:
        """The rows of the edges that the current node has had looked at so far."""
        count = self.expansions
        return range(int(self.record.takes[count - 1]) + 1 if count else self.done, self.done)

    def entry_of(self, node: int) -> int:
        entry, priors = self.record.latest.item(node), self.record.rows["prior"]
        while entry >= self.done:
            entry = priors.item(entry)
        return int(entry)

    def standing(self, node: int) -> Standing | None:
        record, entry = self.record, self.entry_of(node)
        if entry == NONE:
            return None
        row, gone = record.row(entry), record.ends.item(place_in(record.entries, entry)) < self.done
        parent = NONE if row.source == NONE else record.rows["node"].item(row.source)
        return Standing(node, entry, row.g, record.h.item(node), row.key, parent, gone)

    @cached_property
    def waiting(self) -> Ints:
        """The entries on the frontier, the oldest first."""
        count = place_in(self.record.entries, self.done)
        return self.record.entries[:count][self.record.ends[:count] >= self.done]

    def frontier(self, most: int = NEVER) -> list[Standing]:
        """The first so many, in the order in which they would leave."""
        record, entries, method = self.record, self.waiting, self.record.method
        if method and not method.key:
            entries = entries[::-1] if method.algorithm is Algorithm.DFS else entries
        else:
            keys = record.rows["key"][entries]
            if most < len(entries):
                near = keys <= np.partition(keys, most)[most]
                entries, keys = entries[near], keys[near]
            ages = -entries if method and method.ties is Ties.NEWEST else entries
            entries = entries[np.lexsort((ages, record.tie[record.rows["node"][entries]], keys))]
        nodes = record.rows["node"][entries[:most]].tolist()
        return [standing for node in nodes if (standing := self.standing(node))]

    def heap(self) -> list[Row]:
        """The entries in the heap's top slots, or none if the record does not have them."""
        slots = self.record.heap[: len(self.waiting)]
        written = (each[1, place_in(each[0], self.done) - 1] for each in slots if each.size)
        return list(map(self.record.row, written))

    def story(self, node: int) -> Iterator[int]:
        """The rows that reach or take a node, the later ones too."""
        record, entries = self.record, [self.record.latest.item(node)]
        while entries[-1] != NONE:
            entries.append(record.row(entries[-1]).prior)
        for entry in entries[-2::-1]:
            yield entry
            end = record.ends.item(place_in(record.entries, entry))
            if end != NEVER and record.row(end).event is Event.TAKEN:
                yield end
