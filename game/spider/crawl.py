"""The spider's way across the screen, which lags a little behind its moves."""

import math
from collections import deque
from collections.abc import Iterable

from game.spider.sight import Spot
from solvers.spider.maze import Place

_CHAMBERS_A_SECOND = 6


class Crawl:
    def __init__(self, place: Place) -> None:
        self._at = place
        self._ahead: deque[Place] = deque()
        self._share, self._heading = 0.0, 270

    def __bool__(self) -> bool:
        return bool(self._ahead)

    @property
    def pose(self) -> tuple[Spot, int, int]:
        """Where it is, which way it faces in degrees, and how its legs stand."""
        to = self._ahead[0] if self._ahead else self._at
        level, row, column = (a + (b - a) * self._share for a, b in zip(self._at, to, strict=True))
        return (level, row, column), self._heading, (0, 1, 0, -1)[int(self._share * 4)]

    def go(self, places: Iterable[Place]) -> None:
        self._ahead.extend(places)

    def jump(self, place: Place) -> None:
        self._at, self._share = place, 0.0
        self._ahead.clear()

    def advance(self, seconds: float) -> None:
        self._share += seconds * _CHAMBERS_A_SECOND * (1 + len(self._ahead) // 2)
        while self._ahead:
            down, across = self._ahead[0][1] - self._at[1], self._ahead[0][2] - self._at[2]
            if down or across:
                self._heading = round(math.degrees(math.atan2(down, across)))
            if self._share < 1:
                return
            self._at, self._share = self._ahead.popleft(), self._share - 1
        self._share = 0.0
