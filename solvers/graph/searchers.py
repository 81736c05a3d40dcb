"""Three containers with one interface. The one that holds a search's frontier decides the search.

Stack:   newest first, which searches depth first.
Queue:   oldest first, which searches breadth first.
MinHeap: least first, which searches best first.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cmp_to_key
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Searcher(ABC, Generic[T]):
    """A collection that chooses which of its items comes out next."""

    @abstractmethod
    def add(self, item: T) -> None:
        """Put an item in."""

    @abstractmethod
    def peek(self) -> T:
        """The item that `remove` would give. Raises `IndexError` when empty."""

    @abstractmethod
    def remove(self) -> T:
        """Take the next item out. Raises `IndexError` when empty."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __iter__(self) -> Iterator[T]:
        """The items in the order in which they are stored."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"

    def _require_items(self) -> None:
        if not self:
            raise IndexError(f"the {type(self).__name__} is empty")


class _Line(Searcher[T]):
    """Items in order of arrival."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = deque(items)

    def add(self, item: T) -> None:
        """Put an item after all the others."""
        self._items.append(item)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)


class Stack(_Line[T]):
    """Last in, first out.

    >>> Stack("abc").remove()
    'c'
    """

    def peek(self) -> T:
        """The newest item, which stays in."""
        self._require_items()
        return self._items[-1]

    def remove(self) -> T:
        """Take the newest item out."""
        self._require_items()
        return self._items.pop()


class Queue(_Line[T]):
    """First in, first out.

    >>> Queue("abc").remove()
    'a'
    """

    def peek(self) -> T:
        """The oldest item, which stays in."""
        self._require_items()
        return self._items[0]

    def remove(self) -> T:
        """Take the oldest item out."""
        self._require_items()
        return self._items.popleft()


class MinHeap(Searcher[T]):
    """Least first: a binary tree in a list, where `i` has children `2i + 1` and `2i + 2`.

    Items are ordered by `<`, by `key(item)`, or by `comparator(a, b)`, which is negative when `a`
    comes first.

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
    ) -> None:
        if key is not None and comparator is not None:
            raise ValueError("give a key or a comparator, not both")
        if comparator is not None:
            key = cmp_to_key(comparator)
        self._key: Callable[[T], Any] = (lambda item: item) if key is None else key
        self._entries: list[tuple[Any, T]] = [(self._key(item), item) for item in items]
        for index in reversed(range(len(self) // 2)):
            self._sift_down(index)

    def add(self, item: T) -> None:
        """Put an item in, and sift it up to its place."""
        self._entries.append((self._key(item), item))
        self._sift_up(len(self._entries) - 1)

    def peek(self) -> T:
        """The least item, which stays in."""
        self._require_items()
        return self._entries[0][1]

    def remove(self) -> T:
        """Take the least item out, and sift the last one down from the root."""
        least = self.peek()
        last = self._entries.pop()
        if self._entries:
            self._entries[0] = last
            self._sift_down(0)
        return least

    def is_heap(self) -> bool:
        """Whether no item comes before its parent. Changing an item in place can break that."""
        keys: list[Any] = [self._key(item) for item in self]
        return not any(keys[child] < keys[(child - 1) // 2] for child in range(1, len(keys)))

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[T]:
        return (item for _, item in self._entries)

    def _sift_up(self, child: int) -> None:
        while child > 0 and self._before(child, parent := (child - 1) // 2):
            self._swap(child, parent)
            child = parent

    def _sift_down(self, parent: int) -> None:
        size = len(self._entries)
        while (child := 2 * parent + 1) < size:
            if child + 1 < size and self._before(child + 1, child):
                child += 1
            if not self._before(child, parent):
                return
            self._swap(child, parent)
            parent = child

    def _before(self, i: int, j: int) -> bool:
        return bool(self._entries[i][0] < self._entries[j][0])

    def _swap(self, i: int, j: int) -> None:
        self._entries[i], self._entries[j] = self._entries[j], self._entries[i]
