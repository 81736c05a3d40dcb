"""Which rows and columns of a level are seen from above.

It zooms and pans by whole chambers, so a frame costs what is in sight, however large the maze.
"""

from game.spider.sight import DEFAULT_SPAN, side_around, side_from
from solvers.spider import Maze

_SPANS = (2, 3, 5, 7, DEFAULT_SPAN, 15, 22, 32)

Pair = tuple[float, float]  # down and across, in chambers


class Lens:
    def __init__(self, maze: Maze) -> None:
        self._size = maze.size[1:]
        self._spans = sorted({min(span, max(self._size)) for span in _SPANS})
        self.span = self.usual = min(DEFAULT_SPAN, max(self._size))
        self.sides = [range(0), range(0)]  # the rows and the columns
        self._slack: Pair = 0, 0  # of a drag, short of a whole chamber
        self._notches = 0.0  # of a smooth wheel, short of a whole step

    @property
    def closest(self) -> bool:
        return self.span == self._spans[0]

    @property
    def furthest(self) -> bool:
        return self.span == self._spans[-1]

    @property
    def whole(self) -> bool:
        return self.span == max(self._size)

    def follow(self, focus: tuple[int, int]) -> None:
        axes = zip(focus, self._size, self.sides, strict=True)
        self.sides = [side_around(at, size, self.span, side) for at, size, side in axes]

    def nearest(self, focus: tuple[int, int]) -> tuple[int, int]:
        """The nearest focus that `follow` would leave the view alone for."""
        margin = self.span > 2
        row, column = (
            max(side[0] + margin * (side[0] > 0), min(side[-1] - margin * (side.stop < size), at))
            for at, size, side in zip(focus, self._size, self.sides, strict=True)
        )
        return row, column

    def zoom(self, notches: float, about: Pair) -> None:
        """Closer by a step for each notch, with `about` kept at its place in the picture."""
        steps = int(self._notches + notches)
        self._notches += notches - steps
        index = self._spans.index(self.span) - steps
        self.span = self._spans[max(0, min(len(self._spans) - 1, index))]
        for axis, (at, size, side) in enumerate(zip(about, self._size, self.sides, strict=True)):
            share = (at + 0.5 - side[0]) / len(side)
            first = round(at + 0.5 - share * min(size, self.span))
            self.sides[axis] = side_from(first, size, self.span)

    def pan(self, down: float, across: float) -> None:
        wanted = down + self._slack[0], across + self._slack[1]
        self._slack = wanted[0] - round(wanted[0]), wanted[1] - round(wanted[1])
        axes = zip(wanted, self._size, self.sides, strict=True)
        self.sides = [side_from(side[0] + round(by), size, self.span) for by, size, side in axes]

    def reset(self) -> None:
        self.span, self.sides = self.usual, [range(0), range(0)]
