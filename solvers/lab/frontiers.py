"""The containers of the lab's search. Each holds a node once, so a new way replaces the old."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

from solvers.errors import BadInput
from solvers.graph import MinHeap, Searcher
from solvers.lab.problems.base import Id
from solvers.lab.record import HEAP_SLOTS, NONE, Notes


class Entry(NamedTuple):
    """A node on the frontier, with its cost so far and its estimate."""

    node: Any
    g: float
    h: float
    number: int  # of the node, in the order in which nodes were found
    row: int  # higher for a newer entry

    @property
    def f(self) -> float:
        """The sum of g and h."""
        return self.g + self.h


class Frontier(ABC):
    slot, swaps = NONE, 0  # of the last operation, in a heap

    @abstractmethod
    def put(self, entry: Entry, key: float) -> None: ...

    @abstractmethod
    def take(self) -> Entry | None: ...


class Stack(Frontier):
    def __init__(self) -> None:
        self._entries: dict[int, Entry] = {}  # in order of arrival

    def put(self, entry: Entry, key: float) -> None:
        self._entries.pop(entry.number, None)
        self._entries[entry.number] = entry

    def take(self) -> Entry | None:
        return self._entries.popitem()[1] if self._entries else None


class Queue(Frontier):
    def __init__(self) -> None:
        self._entries: deque[Entry] = deque()

    def put(self, entry: Entry, key: float) -> None:
        self._entries.append(entry)

    def take(self) -> Entry | None:
        return self._entries.popleft() if self._entries else None


class Heap(Frontier, MinHeap[Entry]):
    """The library's heap with decrease-key: it knows where each node is, and notes its swaps."""

    def __init__(self, notes: Notes, newest_first: bool) -> None:
        super().__init__()
        self._notes, self._age = notes, -1 if newest_first else 1
        self._slots: dict[int, int] = {}

    def put(self, entry: Entry, key: float) -> None:
        slot, self.swaps = self._slots.get(entry.number, len(self._entries)), 0
        order = key, self._notes.tie[entry.number], self._age * entry.row
        self._entries[slot : slot + 1] = [(order, entry)]
        self._note(slot)
        self._sift_up(slot)
        self._sift_down(self._slots[entry.number])  # a replaced entry may lose its ties
        self.slot = self._slots[entry.number]

    def take(self) -> Entry | None:
        if not self._entries:
            return None
        self.swaps, self._slots[self._entries[-1][1].number] = 0, 0
        last, entry = self._entries[-1][1], self.remove()
        if self._entries and not self.swaps:
            self._note(0)
        self.slot = self._slots[last.number] if self._entries else NONE
        del self._slots[entry.number]
        return entry

    def _swap(self, i: int, j: int) -> None:
        super()._swap(i, j)
        self.swaps += 1
        self._note(i)
        self._note(j)

    def _note(self, slot: int) -> None:
        entry = self._entries[slot][1]
        self._slots[entry.number] = slot
        if slot < HEAP_SLOTS:
            self._notes.heap_writes.extend((slot, self._notes.count, entry.row))


class Borrowed(Frontier):
    """Somebody's own container. It cannot replace an entry, so old ones are passed over."""

    def __init__(self, searcher: Searcher[Entry]) -> None:
        self._searcher, self._held = searcher, 0
        self._waiting: dict[int, Entry] = {}

    def put(self, entry: Entry, key: float) -> None:
        self._waiting[entry.number] = entry
        self._searcher.add(entry)
        self._held += 1

    def take(self) -> Entry | None:
        while len(self._searcher):
            entry, self._held = self._searcher.remove(), self._held - 1
            if not isinstance(entry, Entry):
                raise BadInput(f"the frontier's remove must return an entry, not {entry!r:.80}")
            if self._held < 0:
                raise BadInput("the frontier's remove must take out the entry that it returns")
            if self._waiting.get(entry.number) == entry:
                return self._waiting.pop(entry.number)
        return None


class Scripted(Stack):
    """Gives up its nodes in the order in which one of the games' own solvers expanded them."""

    def __init__(self, notes: Notes, order: Iterable[Id]) -> None:
        super().__init__()
        self._order = (notes.numbers[id] for id in order)

    def take(self) -> Entry | None:
        number = next(self._order, None)
        return None if number is None else self._entries.pop(number)
