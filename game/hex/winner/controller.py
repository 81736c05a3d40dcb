"""Which method tells who has won a full board, and which of its steps is shown."""

from enum import StrEnum
from typing import NamedTuple

from game.shell.playback import Playback
from solvers.hex import Position
from solvers.hex.winner.by_path_search import path_search_steps
from solvers.hex.winner.by_union_find import union_find_steps
from solvers.hex.winner.step import Step

_STEPS_A_SECOND = 1.5


class WhoHasWon(NamedTuple):
    """A request for the dialog that works out who has won this full board."""

    position: Position


class WinTest(StrEnum):
    """A way to tell who has won. Each value is the label of its button."""

    UNION_FIND = "Union-find"
    PATH_SEARCH = "Path search"


_STEPS = {WinTest.UNION_FIND: union_find_steps, WinTest.PATH_SEARCH: path_search_steps}


class WinnerStepper:
    """The steps of one test of a full board, with their playback."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.playback = Playback()
        self.choose(WinTest.UNION_FIND)

    @property
    def step(self) -> Step:
        """The step on show."""
        return self._steps[self.playback.step]

    def choose(self, test: WinTest) -> None:
        """Show a test from its first step."""
        self.test = test
        self._steps = _STEPS[test](self.position)
        self.playback.load(len(self._steps) - 1, _STEPS_A_SECOND)
        self.playback.seek(0)
