"""What is remembered: the best result on each level, and the levels that the player has made."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgspec

from game.folders import data_folder
from game.shell.storage import stored
from solvers.documents import convert
from solvers.errors import BadInput, located
from solvers.planks import Level, read_level, write_level

FILE, OWN_FILE, VERSION = "planks-progress.json", "planks-levels.json", 1


class _File(msgspec.Struct):
    best: dict[str, int] = {}
    unaided: dict[str, int] | None = None  # the best without hints; without it, all of `best`


class _OwnFile(msgspec.Struct):
    levels: list[Any] = []


class Records:
    """`report` is told when the file cannot be used, which is then left as it is."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self._report, self._path = report, data_folder() / FILE
        self._best: dict[str, int] = {}
        self._unaided: dict[str, int] = {}
        self._merge(write=False)

    def best(self, level: Level) -> int | None:
        return self._best.get(_key(level))

    def was_hinted(self, level: Level) -> bool:
        """Whether the best result has been reached only with hints."""
        return self.best(level) != self._unaided.get(_key(level))

    def note(self, level: Level, moves: int, hinted: bool = False) -> None:
        for results in (self._best,) if hinted else (self._best, self._unaided):
            _keep_least(results, {_key(level): moves})
        self._merge(write=True)

    def _merge(self, write: bool) -> None:
        """Read before writing, since another copy of Frontier may have added to the file."""
        try:
            fields = stored.load(self._path, VERSION)
            with located(FILE):
                kept = convert(fields, _File)
            _keep_least(self._best, kept.best)
            _keep_least(self._unaided, kept.best if kept.unaided is None else kept.unaided)
            if write:
                stored.store(self._path, VERSION, {"best": self._best, "unaided": self._unaided})
        except BadInput as error:
            self._report(f"Progress is not being kept. {error}.")


def _keep_least(results: dict[str, int], more: dict[str, int]) -> None:
    for key, moves in more.items():
        results[key] = min(moves, results.get(key, moves))


def own_levels(report: Callable[[str], object]) -> list[Level] | None:
    """None if the file cannot be used, which is reported."""
    try:
        fields = stored.load(data_folder() / OWN_FILE, VERSION)
        with located(OWN_FILE):
            return list(map(read_level, convert(fields, _OwnFile).levels))
    except BadInput as error:
        report(f"Your own levels cannot be listed. {error}.")
        return None


def keep_own_level(level: Level, replaces: Level | None, report: Callable[[str], object]) -> bool:
    """True if the level is new to the list."""
    levels = own_levels(report)
    if levels is None or level in levels:
        return False
    return _store_own([*(each for each in levels if each != replaces), level], report)


def remove_own_level(level: Level, report: Callable[[str], object]) -> None:
    if (levels := own_levels(report)) is not None:
        _store_own([each for each in levels if each != level], report)


def _store_own(levels: list[Level], report: Callable[[str], object]) -> bool:
    try:
        stored.store(data_folder() / OWN_FILE, VERSION, {"levels": list(map(write_level, levels))})
    except BadInput as error:
        report(f"Your list of levels has not changed. {error}.")
        return False
    return True


def stars(moves: int, par: int) -> int:
    """
    >>> [stars(moves, par=20) for moves in (20, 25, 26)]
    [3, 2, 1]
    """
    return 3 if moves <= par else 2 if moves <= par + max(2, par // 4) else 1


@lru_cache(maxsize=128)
def _key(level: Level) -> str:
    """By what the level is, so that levels can be renamed and reordered."""
    layout = sorted(level.stumps), sorted(level.initial.planks), level.start, level.goal
    return hashlib.sha256(msgspec.json.encode(layout)).hexdigest()[:16]
