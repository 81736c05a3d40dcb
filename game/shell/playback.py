"""A clock over the steps of a recorded search."""

from typing import NamedTuple

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


Legend = tuple[str, str, str, str]
LEGEND = "Visited", "Frontier", "Current", "Best path"


def legend_for(optimal: bool) -> Legend:
    """Return the legend's words, which say "Best path" only for an optimal search."""
    return LEGEND if optimal else (*LEGEND[:3], "Its path")


class Readout(NamedTuple):
    """What the playback bar says of a search. With no search, `title` says how to start one."""

    title: str
    counters: dict[str, str] | None = None  # figures, by name
    legend: Legend = LEGEND


class Playback:
    """The position, speed and play state of a recorded search that is being shown.

    >>> playback = Playback()
    >>> playback.load(length=10, rate=4)
    >>> playback.advance(1.0), playback.step
    (True, 4)
    """

    def __init__(self) -> None:
        self.length = 0
        self.playing = False
        self.speed: float = 1
        self._rate = self._later_rate = 1.0
        self._later_step = 0  # the step from which `_later_rate` applies
        self._position = 0.0

    @property
    def step(self) -> int:
        return int(self._position)

    @property
    def finished(self) -> bool:
        return self.step == self.length

    def load(self, length: int, rate: float, then: tuple[int, float] | None = None) -> None:
        """Play a new search from its start, at `rate` steps a second.

        `then` is a step from which it plays at another rate, and that rate.
        """
        self._later_step, self._later_rate = then or (length, rate)
        self.length = length
        self._rate = rate
        self._position = 0.0
        self.playing = length > 0

    def grow(self, length: int) -> None:
        """Extend a search that is still running. If its end was on show, jump to the new end."""
        if self.finished:
            self._position = length
        self.length = self._later_step = length

    def lengthen(self, length: int, rate: float, then: tuple[int, float]) -> None:
        """Extend a search, keeping the position. It plays on unless paused short of its end."""
        position = self._position
        playing = self.playing or self.finished
        self.load(length, rate, then)
        self._position = position
        self.playing = playing

    def advance(self, seconds: float) -> bool:
        """Play for so many seconds, and return whether the step changed."""
        before = self.step
        if self.playing:
            early = before < self._later_step
            stop, rate = (
                (self._later_step, self._rate) if early else (self.length, self._later_rate)
            )
            self._position = min(stop, self._position + seconds * rate * self.speed)
            self.playing = not self.finished
        return self.step != before

    def toggle(self) -> None:
        """Play or pause. A playback that has finished starts again."""
        if self.finished:
            self._position = 0.0
        self.playing = not self.playing and self.length > 0

    def seek(self, step: int) -> None:
        """Go to a step, and pause."""
        self._position = max(0, min(self.length, step))
        self.playing = False

    def nudge(self, steps: int) -> None:
        """Go so many steps forward, or back if negative, and pause."""
        self.seek(self.step + steps)

    def change_speed(self, notches: int, wrap: bool = False) -> None:
        """Move so many places along `SPEEDS`. With `wrap`, the slowest follows the fastest."""
        index = SPEEDS.index(self.speed) + notches
        index = index % len(SPEEDS) if wrap else max(0, min(len(SPEEDS) - 1, index))
        self.speed = SPEEDS[index]
