"""The store of which puzzles have been solved, in how many moves, and with how much help."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec

from game.folders import player_folder
from game.shell.storage import stored
from solvers.documents import convert
from solvers.errors import BadInput, located

VERSION = 2


class Aid(StrEnum):
    """How much help a solution had, from the least to the most."""

    UNAIDED = "unaided"
    RETRIED = "retried"
    HINTED = "hinted"


RESULTS = {
    Aid.UNAIDED: "Solved",
    Aid.RETRIED: "Solved after a mistake",
    Aid.HINTED: "Solved with hints",
}


class Best(NamedTuple):
    """The fewest moves in which a puzzle was solved, and the least help that this took."""

    moves: int
    aid: Aid


_Solved = dict[str, dict[Aid, int]]  # by puzzle: the fewest moves with each kind of help


class _File(msgspec.Struct):
    solved: _Solved = {}


class _FileVersion1(msgspec.Struct):
    solved: dict[str, Aid] = {}  # Hex's puzzles
    best: dict[str, int] = {}  # the plank levels
    unaided: dict[str, int] | None = None  # their best without hints; if absent, all of `best`


class ProgressStore:
    """One game's solved puzzles, kept in the data folder. A puzzle is known by a key of its own.

    `report` is told when the file cannot be used, and the file is then left as it is.
    """

    def __init__(self, game: str, report: Callable[[str], object]) -> None:
        self.path = player_folder() / f"{game}-progress.json"
        self._report = report
        self._solved: _Solved = {}
        self._merge_with_file(write=False)

    def best(self, puzzle: str) -> Best | None:
        """Return the best result on a puzzle, or None if it has not been solved."""
        results = self._solved.get(puzzle, {})
        least_aid_first = (Best(results[aid], aid) for aid in Aid if aid in results)
        return min(least_aid_first, key=lambda result: result.moves, default=None)

    def note(self, puzzle: str, aid: Aid, moves: int = 0) -> None:
        """Store a solution if it improves on any. Leave out `moves` where they do not count."""
        self._keep_fewest({puzzle: {aid: moves}})
        self._merge_with_file(write=True)

    def _keep_fewest(self, more: _Solved) -> None:
        """Merge in more results, keeping the fewest moves for each puzzle and kind of help."""
        for puzzle, results in more.items():
            kept = self._solved.setdefault(puzzle, {})
            for aid, moves in results.items():
                kept[aid] = min(moves, kept.get(aid, moves))

    def _merge_with_file(self, write: bool) -> None:
        """Merge in the file's results, and write the file if asked.

        The file is read each time, since another window may have added to it.
        """
        try:
            fields = stored.load(self.path, VERSION)
            with located(self.path.name):
                self._keep_fewest(_read(fields))
            if write:
                stored.store(self.path, VERSION, {"solved": self._solved})
        except BadInput as error:
            self._report(f"Progress is not being kept. {error}.")


def _read(fields: dict[str, Any]) -> _Solved:
    """Return the results in a file of either version."""
    if fields.get("version") == VERSION:
        return convert(fields, _File).solved
    old = convert(fields, _FileVersion1)
    solved = {puzzle: {aid: 0} for puzzle, aid in old.solved.items()}
    solved |= {puzzle: {Aid.HINTED: moves} for puzzle, moves in old.best.items()}
    for puzzle, moves in (old.best if old.unaided is None else old.unaided).items():
        solved.setdefault(puzzle, {})[Aid.UNAIDED] = moves
    return solved
