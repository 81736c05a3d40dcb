"""The spider's movement on screen, which lags a little behind its moves."""

import math
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from game.spider.contents import Spot
from solvers.spider.maze import Place

_STEP_SECONDS = 0.16
_CLIMB_SECONDS = 0.55  # for a move up or down
_NORTH, _SOUTH = 270, 90  # degrees, clockwise from east
_STRIDES = (0, 1, 0, -1, 0, 1, 0, -1)  # the legs' positions in the course of one move


class Pose(NamedTuple):
    """How to draw the spider at one instant."""

    spot: Spot
    heading: int  # degrees, clockwise from east
    stride: int  # the legs' position: -1, 0 or 1


class Animation:
    """The spider's moves that have been made but not yet shown. It is true while any remain."""

    def __init__(self, place: Place) -> None:
        self._at = place  # the last chamber that it has been shown to reach
        self._ahead: deque[Place] = deque()
        self._share = 0.0  # how much of the next move has been shown, from 0 to 1
        self._heading = _SOUTH

    def __bool__(self) -> bool:
        return bool(self._ahead)

    @property
    def pose(self) -> Pose:
        """Where the spider is now drawn, which way it faces, and how its legs stand."""
        to = self._ahead[0] if self._ahead else self._at
        level, row, column = (a + (b - a) * self._share for a, b in zip(self._at, to, strict=True))
        return Pose((level, row, column), self._heading, _STRIDES[int(self._share * len(_STRIDES))])

    def add(self, places: Iterable[Place]) -> None:
        """Queue moves to these places in turn."""
        self._ahead.extend(places)

    def jump(self, place: Place) -> None:
        """Put the spider at a place at once, and drop any queued moves."""
        self._at = place
        self._share = 0.0
        self._ahead.clear()

    def advance(self, seconds: float) -> None:
        """Let time pass. The spider hurries when many moves are queued."""
        seconds *= 1 + len(self._ahead) // 3
        while self._ahead:
            up, south, east = (b - a for a, b in zip(self._at, self._ahead[0], strict=True))
            self._heading = round(math.degrees(math.atan2(south, east)))
            if up:  # It climbs with its head up, and hangs from its thread with its head down.
                self._heading = _NORTH if up > 0 else _SOUTH
            duration = _CLIMB_SECONDS if up else _STEP_SECONDS
            self._share += seconds / duration
            if self._share < 1:
                return
            seconds = (self._share - 1) * duration
            self._at = self._ahead.popleft()
            self._share = 0.0
