"""Random choices that are the same on every computer and in every version of Python."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class StableRandom:
    """A few of `random.Random`'s choices, seeded by any text.

    Python guarantees the stream of `random()` for a whole seed, but not `randrange`, `choice` or
    `shuffle`. So these are built on `random()` alone.

    >>> rng = StableRandom("example")
    >>> rng.randrange(100), rng.choice("abc"), rng.shuffled(range(4))
    (92, 'b', [3, 0, 1, 2])
    """

    def __init__(self, seed: str) -> None:
        self.random = random.Random(int.from_bytes(hashlib.sha256(seed.encode()).digest())).random

    def randrange(self, stop: int) -> int:
        """Return a whole number from 0 up to, but not including, `stop`."""
        return int(self.random() * stop)

    def randint(self, least: int, most: int) -> int:
        """Return a whole number from `least` to `most`, including both."""
        return least + self.randrange(most - least + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.randrange(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items as a new list, in a random order."""
        return sorted(items, key=lambda _: self.random())


AnyRandom = random.Random | StableRandom
