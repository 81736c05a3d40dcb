"""Containers with one interface. The one that holds a search's frontier decides the search.

Stack:   newest first, which searches depth first.
Queue:   oldest first, which searches breadth first.
MinHeap: least first, which searches best first.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cmp_to_key
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class HeapEvent(Enum):
    """One thing that a heap has just done, to the two slots that are reported with it."""

    APPENDED = auto()  # a new item went in the last slot, which is reported twice
    REPLACED = auto()  # a new item took the place of the one in a slot, which is reported twice
    FILLED = auto()  # the root left, and the first slot got the item from the second, the last
    COMPARED = auto()  # it asked whether the item in the first slot is less than that in the second
    SWAPPED = auto()  # the item that is being sifted went from the first slot to the second


HeapObserver = Callable[[HeapEvent, int, int], object]


def heap_faults(keys: Sequence[Any]) -> list[int]:
    """List the slots that break the heap property, by holding a key less than their parent's.

    >>> heap_faults([1, 5, 2, 4])
    [3]
    """
    return [child for child in range(1, len(keys)) if keys[child] < keys[(child - 1) // 2]]


class Searcher(ABC, Generic[T]):
    """A collection that chooses which of its items comes out next."""

    @abstractmethod
    def add(self, item: T) -> None:
        """Put an item in."""

    @abstractmethod
    def peek(self) -> T:
        """Return the item that `remove` would give. Raises `IndexError` when empty."""

    @abstractmethod
    def remove(self) -> T:
        """Take the next item out. Raises `IndexError` when empty."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __iter__(self) -> Iterator[T]:
        """Iterate over the items in the order in which they are stored."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"

    def _require_items(self) -> None:
        if not self:
            raise IndexError(f"the {type(self).__name__} is empty")


class _Deque(Searcher[T]):
    """A container that keeps its items in the order of their arrival."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = deque(items)

    def add(self, item: T) -> None:
        """Put an item after all the others."""
        self._items.append(item)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)


class Stack(_Deque[T]):
    """A container that gives out its newest item first.

    >>> Stack("abc").remove()
    'c'
    """

    def peek(self) -> T:
        """Return the newest item, which stays in."""
        self._require_items()
        return self._items[-1]

    def remove(self) -> T:
        """Take the newest item out."""
        self._require_items()
        return self._items.pop()


class Queue(_Deque[T]):
    """A container that gives out its oldest item first.

    >>> Queue("abc").remove()
    'a'
    """

    def peek(self) -> T:
        """Return the oldest item, which stays in."""
        self._require_items()
        return self._items[0]

    def remove(self) -> T:
        """Take the oldest item out."""
        self._require_items()
        return self._items.popleft()


class MinHeap(Searcher[T]):
    """A container that gives out its least item first.

    It is a binary tree in a list, where place `i` has the children `2i + 1` and `2i + 2`.
    Items are ordered by `<`, by `key(item)`, or by `comparator(a, b)`, which is negative when `a`
    comes first. `observe(event, slot, other_slot)` is told of each comparison and each move.

    >>> heap = MinHeap(["pear", "fig", "banana"], key=len)
    >>> heap.remove(), heap.peek()
    ('fig', 'pear')
    >>> MinHeap([1, 3, 2], comparator=lambda a, b: b - a).peek()
    3
    """

    def __init__(
        self,
        items: Iterable[T] = (),
        *,
        key: Callable[[T], Any] | None = None,
        comparator: Callable[[T, T], int] | None = None,
        observe: HeapObserver | None = None,
    ) -> None:
        if key is not None and comparator is not None:
            raise ValueError("give a key or a comparator, not both")
        if comparator is not None:
            key = cmp_to_key(comparator)
        self.observe = observe
        self._key: Callable[[T], Any] = (lambda item: item) if key is None else key
        self._entries: list[tuple[Any, T]] = [(self._key(item), item) for item in items]
        for index in reversed(range(len(self) // 2)):
            self._sift_down(index)

    def add(self, item: T) -> None:
        """Put an item in, and sift it up to its place."""
        self._entries.append((self._key(item), item))
        slot = len(self._entries) - 1
        if self.observe:
            self.observe(HeapEvent.APPENDED, slot, slot)
        self._sift_up(slot)

    def peek(self) -> T:
        """Return the least item, which stays in."""
        self._require_items()
        return self._entries[0][1]

    def remove(self) -> T:
        """Take the least item out, and sift the last one down from the root."""
        least = self.peek()
        last = self._entries.pop()
        if self._entries:
            self._entries[0] = last
            if self.observe:
                self.observe(HeapEvent.FILLED, 0, len(self._entries))
            self._sift_down(0)
        return least

    def is_heap(self) -> bool:
        """Return whether no item comes before its parent. Changing an item can break that."""
        return not heap_faults([self._key(item) for item in self])

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[T]:
        return (item for _, item in self._entries)

    def _sift_up(self, child: int) -> None:
        """Swap an item with its parent for as long as it is the lesser of the two."""
        entries, observe = self._entries, self.observe
        while child > 0:
            parent = (child - 1) // 2
            if observe:
                observe(HeapEvent.COMPARED, child, parent)
            if not entries[child][0] < entries[parent][0]:
                return
            self._swap(child, parent)
            child = parent

    def _sift_down(self, parent: int) -> None:
        """Swap an item with its lesser child for as long as that child is less than it."""
        entries, observe = self._entries, self.observe
        size = len(entries)
        while (child := 2 * parent + 1) < size:
            if child + 1 < size:
                if observe:
                    observe(HeapEvent.COMPARED, child + 1, child)
                if entries[child + 1][0] < entries[child][0]:
                    child += 1
            if observe:
                observe(HeapEvent.COMPARED, child, parent)
            if not entries[child][0] < entries[parent][0]:
                return
            self._swap(parent, child)
            parent = child

    def _swap(self, i: int, j: int) -> None:
        entries = self._entries
        entries[i], entries[j] = entries[j], entries[i]
        if self.observe:
            self.observe(HeapEvent.SWAPPED, i, j)


class IndexedHeap(MinHeap[T]):
    """A heap with decrease-key: adding an item replaces any other that has the same `name`.

    It also tells what its last operation did, so that the lab can show that.
    """

    def __init__(self, key: Callable[[T], Any], name: Callable[[T], Hashable]) -> None:
        super().__init__(key=key)
        self._name = name
        self._slots: dict[Hashable, int] = {}  # where the item of each name is
        self.slot = -1  # where the item that was sifted came to rest, or -1 if there was none
        self.swaps = 0  # how many swaps took it there
        self.writes: list[tuple[int, T]] = []  # each slot that was written, and with what

    def add(self, item: T) -> None:
        """Put an item in, or in the place of the one with its name, and sift it."""
        name = self._name(item)
        slot = self._slots.get(name, len(self._entries))
        self.swaps, self.writes = 0, []
        key = self._key(item)
        replaces = slot < len(self._entries)
        sinks = replaces and self._entries[slot][0] < key  # as when it only loses its ties
        self._entries[slot : slot + 1] = [(key, item)]
        self._note_write(slot)
        if self.observe:
            self.observe(HeapEvent.REPLACED if replaces else HeapEvent.APPENDED, slot, slot)
        if sinks:
            self._sift_down(slot)
        else:
            self._sift_up(slot)
        self.slot = self._slots[name]

    def remove(self) -> T:
        """Take the least item out, and sift the last one down from the root."""
        self._require_items()
        last = self._name(self._entries[-1][1])
        self.swaps, self.writes = 0, []
        least = super().remove()
        if self._entries and not self.swaps:
            self._note_write(0)
        self.slot = self._slots[last] if self._entries else -1
        del self._slots[self._name(least)]
        return least

    def _swap(self, i: int, j: int) -> None:
        super()._swap(i, j)
        self.swaps += 1
        self._note_write(i)
        self._note_write(j)

    def _note_write(self, slot: int) -> None:
        """Remember that a slot has been given a new item."""
        item = self._entries[slot][1]
        self._slots[self._name(item)] = slot
        self.writes.append((slot, item))
