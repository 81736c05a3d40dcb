"""A game's built-in levels, in packs, and how a solution is scored."""

import hashlib
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import msgspec

from game.levels.progress_store import ProgressStore
from solvers.jobs import Work

P = TypeVar("P")  # a puzzle, as its game's solver takes it

MAX_STARS = 3


class PackLevel(NamedTuple, Generic[P]):
    """A level on a game's list."""

    number: int  # from 1, running on through all the packs
    name: str
    pack: str
    puzzle: P
    best: int | None  # the least cost. A level that the player has made has none
    tip: str = ""


@dataclass(frozen=True)
class LevelSet(Generic[P]):
    """All that a game says about its levels."""

    noun: str  # what one is called, such as "Level"
    plural: str
    unit: str  # what a solution is counted in, such as "move"
    load: Callable[[], Iterable[PackLevel[P]]]
    key: Callable[[P], str]  # a puzzle's `fingerprint`, under which its results are stored
    making_daily: Callable[[str], Generator[Work, None, P]]  # from an ISO date

    @cached_property
    def levels(self) -> tuple[PackLevel[P], ...]:
        return tuple(self.load())

    @cached_property
    def packs(self) -> dict[str, list[PackLevel[P]]]:
        """The levels by the name of their pack, in order."""
        packs: dict[str, list[PackLevel[P]]] = {}
        for level in self.levels:
            packs.setdefault(level.pack, []).append(level)
        return packs

    def find(self, puzzle: P) -> PackLevel[P] | None:
        """Return the built-in level that has this layout, if there is one."""
        return self._by_key.get(self.key(puzzle))

    def after(self, level: PackLevel[P]) -> PackLevel[P] | None:
        """Return the level that follows one, or None after the last."""
        return self.levels[level.number] if level.number < len(self.levels) else None

    def earned(self, level: PackLevel[P], progress: ProgressStore) -> int:
        """Return the stars of the player's best solution of a level, or 0 if there is none."""
        result = progress.best(self.key(level.puzzle))
        return stars(result.moves, level.best) if result and level.best is not None else 0

    def tally(self, levels: Iterable[PackLevel[P]], progress: ProgressStore) -> str:
        """Return words for the stars earned on some levels, such as "21 of 30 stars"."""
        earned = [self.earned(level, progress) for level in levels]
        return f"{sum(earned)} of {MAX_STARS * len(earned)} stars"

    @cached_property
    def _by_key(self) -> dict[str, PackLevel[P]]:
        return {self.key(level.puzzle): level for level in self.levels}


def most_for_two_stars(best: float) -> float:
    """Return the highest cost that earns two stars: a quarter over the best, and at least 2."""
    return best + max(2, best // 4)


def stars(cost: float, best: float) -> int:
    """Return 3 stars for the best possible, 2 for a little more, and 1 for any other solution.

    >>> [stars(cost, best=20) for cost in (20, 25, 26)]
    [3, 2, 1]
    """
    if cost <= best:
        return MAX_STARS
    return 2 if cost <= most_for_two_stars(best) else 1


def fingerprint(layout: object) -> str:
    """Return a digest of a puzzle's layout, so that levels can be renamed and reordered."""
    return hashlib.sha256(msgspec.json.encode(layout)).hexdigest()[:16]
