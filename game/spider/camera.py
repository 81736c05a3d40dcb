"""The camera of the view from above, which says which rows and columns of a level are seen.

It zooms and pans by whole chambers, so a frame's cost depends only on how many are in view.
"""

from game.spider.contents import DEFAULT_SPAN, margin_for, side_around, side_from
from solvers.spider import Maze

_SPANS = (2, 3, 5, 7, DEFAULT_SPAN, 15, 22, 32)  # the chambers across the view at each zoom

Pair = tuple[float, float]  # down and across, in chambers


class LevelCamera:
    """The rows and columns in view from above, and their zoom."""

    def __init__(self, maze: Maze) -> None:
        self._size = maze.size[1:]
        self._spans = sorted({min(span, max(self._size)) for span in _SPANS})
        self.usual_span = min(DEFAULT_SPAN, max(self._size))
        self.span = self.usual_span  # the chambers across the view
        self.sides = [range(0), range(0)]  # the rows and the columns in view
        self._slack: Pair = 0, 0  # what is left of a drag, short of a whole chamber
        self._notches = 0.0  # what is left of a smooth wheel's turn, short of a whole step

    @property
    def closest(self) -> bool:
        """Whether the view is zoomed in as far as it goes."""
        return self.span == self._spans[0]

    @property
    def furthest(self) -> bool:
        """Whether the view is zoomed out as far as it goes."""
        return self.span == self._spans[-1]

    @property
    def whole(self) -> bool:
        """Whether the whole level is in view."""
        return self.span == max(self._size)

    def follow(self, focus: tuple[int, int]) -> None:
        """Move the view, if need be, so that this row and column are in it and off its edge."""
        axes = zip(focus, self._size, self.sides, strict=True)
        self.sides = [side_around(at, size, self.span, side) for at, size, side in axes]

    def nearest(self, focus: tuple[int, int]) -> tuple[int, int]:
        """Return the row and column nearest to these for which `follow` would not move the view."""
        margin = margin_for(self.span)
        nearest = []
        for at, size, side in zip(focus, self._size, self.sides, strict=True):
            low = side[0] + margin if side[0] > 0 else side[0]
            high = side[-1] - margin if side.stop < size else side[-1]
            nearest.append(max(low, min(high, at)))
        row, column = nearest
        return row, column

    def zoom(self, notches: float, about: Pair) -> None:
        """Zoom in by a step for each notch, keeping `about` at its place in the picture."""
        steps = int(self._notches + notches)
        self._notches += notches - steps
        index = self._spans.index(self.span) - steps
        self.span = self._spans[max(0, min(len(self._spans) - 1, index))]
        for axis, (at, size, side) in enumerate(zip(about, self._size, self.sides, strict=True)):
            share = (at + 0.5 - side[0]) / len(side)
            first = round(at + 0.5 - share * min(size, self.span))
            self.sides[axis] = side_from(first, size, self.span)

    def pan(self, down: float, across: float) -> None:
        """Move the view by so many chambers. Any fraction is kept for the next call."""
        wanted = down + self._slack[0], across + self._slack[1]
        self._slack = wanted[0] - round(wanted[0]), wanted[1] - round(wanted[1])
        axes = zip(wanted, self._size, self.sides, strict=True)
        self.sides = [side_from(side[0] + round(by), size, self.span) for by, size, side in axes]

    def reset(self) -> None:
        """Go back to the usual zoom. The next `follow` centres the view."""
        self.span = self.usual_span
        self.sides = [range(0), range(0)]
