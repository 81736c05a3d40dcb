"""A clock over the steps of a recorded search."""

from typing import NamedTuple

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


Legend = tuple[str, str, str, str]
LEGEND = "Visited", "Frontier", "Current", "Best path"


def legend_for(optimal: bool) -> Legend:
    """Some searches find a path, but maybe not the best."""
    return LEGEND if optimal else (*LEGEND[:3], "Its path")


class Readout(NamedTuple):
    """What the bar says of a search. With no search, `title` says how to start one."""

    title: str
    counters: dict[str, str] | None = None  # figures, by name
    legend: Legend = LEGEND


class Playback:
    """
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
        self._turn = 0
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
        self._turn, self._later_rate = then or (length, rate)
        self.length, self._rate, self._position, self.playing = length, rate, 0.0, length > 0

    def grow(self, length: int) -> None:
        """A search that is still running has got longer. If its end was on show, it still is."""
        if self.finished:
            self._position = length
        self.length = self._turn = length

    def lengthen(self, length: int, rate: float, then: tuple[int, float]) -> None:
        """More of a search has come. Unless it was paused short of its end, it plays on."""
        position, playing = self._position, self.playing or self.finished
        self.load(length, rate, then)
        self._position, self.playing = position, playing

    def advance(self, seconds: float) -> bool:
        """Let time pass. True if the step changed."""
        before = self.step
        if self.playing:
            early = before < self._turn
            stop, rate = (self._turn, self._rate) if early else (self.length, self._later_rate)
            self._position = min(stop, self._position + seconds * rate * self.speed)
            self.playing = not self.finished
        return self.step != before

    def toggle(self) -> None:
        if self.finished:
            self._position = 0.0
        self.playing = not self.playing and self.length > 0

    def seek(self, step: int) -> None:
        self._position, self.playing = max(0, min(self.length, step)), False

    def nudge(self, steps: int) -> None:
        self.seek(self.step + steps)

    def change_speed(self, notches: int, wrap: bool = False) -> None:
        index = SPEEDS.index(self.speed) + notches
        self.speed = SPEEDS[index % len(SPEEDS) if wrap else max(0, min(len(SPEEDS) - 1, index))]
