"""Rectangles, and laying out by cutting pieces off them."""

from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle. Each `cut_` method returns the piece that is cut off, and what remains.

    >>> Box(0, 0, 100, 50).cut_top(10, gap=5)
    (Box(x=0, y=0, w=100, h=10), Box(x=0, y=15, w=100, h=35))
    """

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> "Box":
        """Return a box of this size with its centre at a point."""
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, x: float, y: float | None = None) -> "Box":
        """Return the box shrunk by `x` at each side, and by `y` (or `x`) above and below."""
        y = x if y is None else y
        return Box(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.x + x, self.y + y, self.w, self.h)

    def centred(self, w: float | None = None, h: float | None = None) -> "Box":
        """Return a box with the same centre, and another width or height."""
        return Box.around(self.centre, self.w if w is None else w, self.h if h is None else h)

    def overlap(self, other: "Box") -> "Box":
        """Return the intersection of two boxes, which has no area if they do not meet."""
        (x1, y1, w1, h1), (x2, y2, w2, h2) = self, other
        x, y = max(x1, x2), max(y1, y2)
        right, bottom = min(x1 + w1, x2 + w2), min(y1 + h1, y2 + h2)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def kept_inside(self, outer: "Box") -> "Box":
        """Return the box moved just far enough to lie inside `outer`."""
        x = max(outer.x, min(self.x, outer.right - self.w))
        return Box(x, max(outer.y, min(self.y, outer.bottom - self.h)), self.w, self.h)

    def cut_top(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return Box(x, y, w, size), Box(x, y + size + gap, w, h - size - gap)

    def cut_bottom(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return Box(x, y + h - size, w, size), Box(x, y, w, h - size - gap)

    def cut_left(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return Box(x, y, size, h), Box(x + size + gap, y, w - size - gap, h)

    def cut_right(self, size: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return Box(x + w - size, y, size, h), Box(x, y, w - size - gap, h)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / count
        return [Box(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        h = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + i * (h + gap), self.w, h) for i in range(count)]


def between(a: Point, b: Point, share: float) -> Point:
    """Return the point that lies this share of the way from `a` to `b`."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def eased(share: float) -> float:
    """Map a share from 0 to 1 onto a curve that starts and ends gently (smoothstep)."""
    share = max(0.0, min(1.0, share))
    return share * share * (3 - 2 * share)


class Drag(NamedTuple):
    """A drag of the mouse: where it began, where it was at the last event, and where it is now."""

    start: Point
    previous: Point
    now: Point
    button: int
