"""The explorer's movement on screen, which lags a little behind his moves."""

from collections import deque
from collections.abc import Iterable

from game.ui.layout import Point, between
from solvers.maze.grid import Cell

_CELLS_A_SECOND = 9
_STRIDES = (0, 1, 0, -1)  # the legs' positions in the course of one step


class Animation:
    """The steps that have been made but not yet shown. It is true while any remain."""

    def __init__(self, cell: Cell) -> None:
        self._at = cell  # the last cell that the explorer has been shown to reach
        self.ahead: deque[Cell] = deque()
        self._share = 0.0  # how much of the next step has been shown, from 0 to 1

    def __bool__(self) -> bool:
        return bool(self.ahead)

    @property
    def spot(self) -> Point:
        """Where the explorer is now drawn, in cells."""
        return between(self._at, self.ahead[0], self._share) if self.ahead else self._at

    @property
    def stride(self) -> int:
        """How his legs stand: -1, 0 or 1."""
        return _STRIDES[int(self._share * len(_STRIDES))]

    def add(self, cells: Iterable[Cell]) -> None:
        self.ahead.extend(cells)

    def advance(self, seconds: float) -> None:
        """Let time pass. The explorer hurries when many steps are queued."""
        self._share += seconds * _CELLS_A_SECOND * (1 + len(self.ahead) // 2)
        while self.ahead and self._share >= 1:
            self._at = self.ahead.popleft()
            self._share -= 1
        if not self.ahead:
            self._share = 0.0
