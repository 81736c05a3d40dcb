"""A heap's work as steps to show: each comparison and each swap that `MinHeap` reports.

The heap is either one to play with, or a traced search's, which is filled again from the trace.
"""

from collections.abc import Generator, Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from solvers.costs import amounts_apart
from solvers.jobs import Work
from solvers.lab.explanations import tie_words
from solvers.search.frontiers import HeapEvent, IndexedHeap, MinHeap, heap_faults
from solvers.search.loop import Event
from solvers.search.method import Ties
from solvers.search.trace import NONE, Trace
from solvers.wording import counted

OPERATIONS_BEFORE = 100  # of a search's heap that are recorded before a chosen row
OPERATIONS_AFTER = 400
_OPERATIONS_A_REPORT = 2000


class Item(NamedTuple):
    """An item of a heap. A search's has the name of its node, and what settles its ties."""

    key: float
    tie: float = 0
    age: int = 0
    name: str = ""
    identity: int = 0  # an item replaces any other that has the same one

    @property
    def priority(self) -> tuple[float, float, int]:
        """All that places it in the heap. The lowest is at the root."""
        return self.key, self.tie, self.age


class StepKind(Enum):
    """What one step does."""

    NOTE = auto()  # begins or ends an operation
    PLACE = auto()  # puts in its slot the item that is to be sifted
    COMPARE = auto()
    SWAP = auto()


class Step(NamedTuple):
    """One step of a heap's work, with its sentence."""

    kind: StepKind
    operation: str  # such as "Add 5"
    words: str
    size: int  # of the heap afterwards
    slots: tuple[int, ...] = ()  # that it is about. After a swap, the sifted item is in the first
    writes: tuple[tuple[int, Item], ...] = ()  # each slot that it changes, and its new item
    row: int = NONE  # of a search's trace, whose event called for it


class Recording(NamedTuple):
    """A heap's items, and the steps that it then takes. The first step changes nothing."""

    items: tuple[Item, ...]
    steps: list[Step]

    def items_after(self, index: int) -> list[Item]:
        """Return the heap's array once the step with this index is done."""
        items = list(self.items)
        for step in self.steps[: index + 1]:
            for slot, item in step.writes:
                items[slot : slot + 1] = [item]
            del items[step.size :]
        return items

    def decision_after(self, index: int) -> int | None:
        """Return the index of the comparison that decides where the item just placed goes next.

        Returns None unless this step leaves an item with a comparison to come.
        """
        if self.steps[index].kind not in (StepKind.PLACE, StepKind.SWAP):
            return None
        last = index
        while self.steps[last + 1].kind is StepKind.COMPARE:
            last += 1
        return last if last > index else None


class HeapRecorder:
    """Works a heap, and writes down each thing that it reports as a step."""

    def __init__(self, heap: MinHeap[Item], words: str, ties: Ties = Ties.OLDEST) -> None:
        self.items = list(heap)  # the array, which is a heap unless `arrange` has made it
        self.recording = Recording(tuple(heap), [Step(StepKind.NOTE, "", words, len(heap))])
        self.row = NONE  # is written on each step
        self._heap = heap
        self._heap.observe = self._observe
        self._ties = ties
        self._operation = ""
        self._first_step = 0  # of that operation
        self._arriving = Item(0)
        self._sifted = NONE  # the slot of the item that is being sifted
        self._building = False

    @property
    def is_heap(self) -> bool:
        """Whether the array has the heap property, which adding and removing need."""
        return not heap_faults([item.priority for item in self.items])

    def add(self, item: Item) -> None:
        """Add an item, or let it replace the one with its identity if the heap is indexed."""
        self._begin(f"Add {_label(item)}")
        self._arriving = item
        self._heap.add(item)
        self._end()

    def remove(self) -> None:
        """Remove the least item. The heap must have one."""
        least = _label(self.items[0])
        self._begin(f"Remove {least}")
        self._write(StepKind.NOTE, f"The least item, {least}, is at the root. It leaves.", 0)
        self._heap.remove()
        if not self._heap:
            self.items.clear()
        self._end()

    def arrange(self, items: Sequence[Item]) -> None:
        """Put items in the array as they are, whether or not that makes a heap."""
        words = "The keys stand in the array just as they were given."
        self.show(items, "A new array", words if items else "The heap is empty.")

    def show(self, items: Sequence[Item], operation: str, words: str) -> None:
        """Make these items the array, in one step whose heading is `operation`."""
        self._begin(operation)
        self.items = list(items)
        self._write(StepKind.NOTE, words, changed=range(len(items)))
        self._heap = MinHeap(items, key=attrgetter("priority"))  # for when they do make one
        self._heap.observe = self._observe

    def heapify(self) -> None:
        """Make the array a heap, by sifting down each parent from the last to the root."""
        self._begin("Heapify")
        self._building = True
        self._heap = MinHeap(self.items[:], key=attrgetter("priority"), observe=self._observe)
        self._building = False
        self._end()

    def test(self) -> None:
        """Compare each item with its parent, as far as the first that breaks the heap property."""
        self._begin("Test the heap property")
        faults = heap_faults([item.priority for item in self.items])
        for child in range(1, faults[0] + 1 if faults else len(self.items)):
            parent = (child - 1) // 2
            own, other = _labels(self.items[child], self.items[parent])
            if child in faults:
                words = f"{own} is less than its parent {other}, so this is not a heap."
            else:
                words = f"{own} is not less than its parent {other}, so slot {child} passes."
            self._write(StepKind.COMPARE, words, child, parent)
        if not faults:
            self._write(StepKind.NOTE, "No item is less than its parent, so this is a heap.")

    def _begin(self, operation: str) -> None:
        self._operation = operation
        self._first_step = len(self.recording.steps)
        self._sifted = NONE

    def _end(self) -> None:
        kinds = [step.kind for step in self.recording.steps[self._first_step :]]
        comparisons = counted(kinds.count(StepKind.COMPARE), "comparison")
        work = f"{comparisons} and {counted(kinds.count(StepKind.SWAP), 'swap')}"
        words = f"The heap is in order, after {work}." if self.items else "The heap is empty."
        self._write(StepKind.NOTE, words)

    def _write(self, kind: StepKind, words: str, *slots: int, changed: Iterable[int] = ()) -> None:
        writes = tuple((slot, self.items[slot]) for slot in changed)
        step = Step(kind, self._operation, words, len(self.items), slots, writes, self.row)
        self.recording.steps.append(step)

    def _observe(self, event: HeapEvent, slot: int, other: int) -> None:
        """Make the same change in `items` as the heap has made, and write its step."""
        items = self.items
        if event is HeapEvent.COMPARED:
            self._write_comparison(slot, other)
            return
        if event is HeapEvent.SWAPPED:
            items[slot], items[other] = items[other], items[slot]
            verb = "rises" if other < slot else "sinks"
            place = f"slot {other}" if other else "the root"
            words = (
                f"{_label(items[other])} swaps with {_label(items[slot])}, and {verb} to {place}."
            )
            self._sifted = other
            self._write(StepKind.SWAP, words, other, slot, changed=(slot, other))
            return

        if event is HeapEvent.FILLED:
            items[slot] = items.pop()
            words = f"The last item, {_label(items[slot])}, moves from slot {other} to the root."
        elif event is HeapEvent.APPENDED:
            items.append(self._arriving)
            words = f"{_label(items[slot])} goes in slot {slot}, at the end of the array."
        else:
            new, old = amounts_apart(self._arriving.key, items[slot].key)
            items[slot] = self._arriving
            self._operation = f"Update {self._arriving.name}"
            words = (
                f"{self._arriving.name} is in slot {slot} already. Its key was {old}, and is {new}."
            )
        self._sifted = slot
        self._write(StepKind.PLACE, words, slot, changed=(slot,))

    def _write_comparison(self, slot: int, other: int) -> None:
        """Write the step that asks whether the item in one slot is less than that in another."""
        items = self.items
        parent = (slot - 1) // 2
        if self._building and parent != self._sifted:
            self._sifted = parent
            words = f"Next, {_label(items[parent])} in slot {parent} is sifted down."
            self._write(StepKind.PLACE, words, parent)
        is_less = items[slot].priority < items[other].priority
        own, rival = _labels(items[slot], items[other])
        if other != parent:
            lesser, greater = (slot, other) if is_less else (other, slot)
            own, rival = (own, rival) if is_less else (rival, own)
            if items[slot].priority == items[other].priority:
                words = f"Both children are {own}, so the left one is taken."
            else:
                words = f"Of the two children, {own} {self._beats(lesser, greater, rival)}."
            self._write(StepKind.COMPARE, words, lesser, greater)
            return

        rising = slot == self._sifted
        subject, target = (own, f"its parent {rival}") if rising else (f"The child {own}", rival)
        if is_less:
            words = f"{subject} {self._beats(slot, other, target)}, so they must swap."
        else:
            relation = f"is not less than {target}"
            if items[slot].key == items[other].key and items[slot] != items[other]:
                relation = f"ties with {target}, which {self._tie_words(other, slot)}"
            words = f"{subject} {relation}, so {'it' if rising else rival} stays."
        self._write(StepKind.COMPARE, words, *((slot, other) if rising else (other, slot)))

    def _beats(self, slot: int, other: int, other_words: str) -> str:
        """Say why the item in one slot comes before that in another, as in "is less than 7"."""
        if self.items[slot].key < self.items[other].key:
            return f"is less than {other_words}"
        return f"ties with {other_words}, but {self._tie_words(slot, other)}"

    def _tie_words(self, slot: int, other: int) -> str:
        return tie_words(self._ties, self.items[slot].tie != self.items[other].tie)


def _label(item: Item) -> str:
    return _labels(item, item)[0]


def _labels(a: Item, b: Item) -> list[str]:
    """Name two items that are compared: each by its key, after its node's name if it has one."""
    keys = amounts_apart(a.key, b.key)
    labels = []
    for item, key in zip((a, b), keys, strict=True):
        named = f"{item.name} at {key}" if item.name.endswith(")") else f"{item.name} ({key})"
        labels.append(named if item.name else key)
    return labels


def new_playground() -> HeapRecorder:
    """Return the recorder of an empty heap, for a person's own keys."""
    return HeapRecorder(MinHeap(key=attrgetter("priority")), "The heap is empty.")


def has_heap(trace: Trace) -> bool:
    """Return whether a search kept its frontier in the lab's own heap, or in two of them."""
    return bool(trace.method and len(trace.heap) and trace.heap[0].size)


def recording_heap(trace: Trace, row: int, backward: bool) -> Generator[Work, None, Recording]:
    """Return the steps of one side's heap for the operations around a row of a search.

    The heap is filled again from the search's first event, since a trace keeps only its top.
    """
    method = trace.method
    assert method
    events, nodes = trace.rows["event"], trace.rows["node"]
    uses_heap = (events <= Event.TAKEN) | (events == Event.STALE)
    if len(trace.backward):
        uses_heap &= trace.backward[nodes] == backward
    rows = np.flatnonzero(uses_heap)
    place = int(rows.searchsorted(row))
    first = max(0, place - OPERATIONS_BEFORE)

    def item_of(index: int) -> Item | None:
        """Return the item that a row adds, or None if the row removes one."""
        entry = trace.row(index)
        if entry.event >= Event.TAKEN:
            return None
        age = -index if method.ties is Ties.NEWEST else index
        identity = index if method.keeps_stale_entries else entry.node
        return Item(entry.key, trace.tie.item(entry.node), age, trace.name(entry.node), identity)

    heap: IndexedHeap[Item] = IndexedHeap(attrgetter("priority"), attrgetter("identity"))
    for begin, end in pairwise([*range(0, first, _OPERATIONS_A_REPORT), first]):
        for item in map(item_of, rows[begin:end].tolist()):
            if item:
                heap.add(item)
            else:
                heap.remove()
        yield Work("Filling the heap again", end / first)

    words = f"The heap holds {counted(len(heap), 'item')}." if heap else "The heap is empty."
    recorder = HeapRecorder(heap, words, method.ties)
    for index in rows[first : place + OPERATIONS_AFTER].tolist():
        recorder.row = index
        if item := item_of(index):
            recorder.add(item)
        else:
            recorder.remove()
    return recorder.recording
