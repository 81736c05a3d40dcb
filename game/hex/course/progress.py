"""Which exercises have been solved, and with how much help."""

from collections.abc import Callable
from enum import StrEnum

import msgspec

from game.folders import data_folder
from game.shell.storage import stored
from solvers.documents import convert
from solvers.errors import BadInput, located
from solvers.hex.course.exercises import Exercise

FILE, VERSION = "hex-progress.json", 1


class Result(StrEnum):
    """From the best down."""

    UNAIDED, RETRIED, HINTED = "unaided", "retried", "hinted"


class _File(msgspec.Struct):
    solved: dict[str, Result] = {}


class Progress:
    """`report` is told when the file cannot be used, which is then left as it is."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self._report, self._path = report, data_folder() / FILE
        self._solved: dict[str, Result] = {}
        self._merge(write=False)

    def result(self, exercise: Exercise) -> Result | None:
        return self._solved.get(exercise.key)

    def note(self, exercise: Exercise, result: Result) -> None:
        self._keep_better(exercise.key, result)
        self._merge(write=True)

    def _keep_better(self, key: str, result: Result) -> None:
        self._solved[key] = min(result, self._solved.get(key, result), key=list(Result).index)

    def _merge(self, write: bool) -> None:
        """Read before writing, since another copy of Frontier may have added to the file."""
        try:
            fields = stored.load(self._path, VERSION)
            with located(FILE):
                for key, result in convert(fields, _File).solved.items():
                    self._keep_better(key, result)
            if write:
                stored.store(self._path, VERSION, {"solved": self._solved})
        except BadInput as error:
            self._report(f"Progress is not being kept. {error}.")
