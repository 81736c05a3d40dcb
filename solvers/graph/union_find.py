"""Union-find: disjoint sets that tell which items have been joined."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class UnionFind(Generic[T]):
    """Disjoint sets, with union by size and path compression. Each item starts alone.

    >>> sets = UnionFind([("a", "b"), ("b", "c")])
    >>> sets.connected("a", "c"), sets.connected("a", "z")
    (True, False)
    """

    def __init__(self, pairs: Iterable[tuple[T, T]] = ()) -> None:
        self._parent: dict[T, T] = {}  # roots are absent
        self._size: dict[T, int] = {}
        for a, b in pairs:
            self.union(a, b)

    def find(self, item: T) -> T:
        """Return the representative of the set that the item is in."""
        root = item
        while root in self._parent:
            root = self._parent[root]
        while item != root:  # point the whole chain at the root, so the next find is short
            self._parent[item], item = root, self._parent[item]
        return root

    def union(self, a: T, b: T) -> bool:
        """Merge the sets of two items. Return False if they were in one set already."""
        large, small = self.find(a), self.find(b)
        if large == small:
            return False
        if self._size.get(large, 1) < self._size.get(small, 1):
            large, small = small, large
        self._parent[small] = large
        self._size[large] = self._size.get(large, 1) + self._size.pop(small, 1)
        return True

    def connected(self, a: T, b: T) -> bool:
        """Return whether two items are in one set."""
        return self.find(a) == self.find(b)
