"""Repainting only what has changed.

Views draw the whole window in every frame, but on a canvas that only lists their marks. Where that
list differs from the last frame's, the pixels are damaged, and the marks there are painted again.
"""

from collections.abc import Callable, Hashable
from itertools import zip_longest

import pygame

from game.ui import theme
from game.ui.canvas import Canvas, PixelRect, clips_badly, opaque_part

# One drawing call: its area, its clip, the function that paints it, and that function's arguments.
Mark = tuple[PixelRect, PixelRect, Callable[..., object], tuple[Hashable, ...]]
Parts = dict[Hashable, list[Mark]]

_NEAR = 24  # pixels within which two damaged areas may be repainted as one
_MAX_WASTE = 30_000  # pixels that joining two areas may add
_RIM = 2  # pixels painted around a patch, for marks that pygame clips badly
_MAX_PATCHES = 80  # any more are joined into one


class _ListingCanvas(Canvas):
    """A canvas that lists its marks instead of painting them.

    If a view asks for the surface itself, the list is painted, and the rest of the frame is painted
    directly.
    """

    def __init__(self, surface: pygame.Surface, scale: float, known: Parts) -> None:
        super().__init__(surface, scale)
        self._known = known  # the last frame's parts
        self.parts = Parts()
        self.marks: list[Mark] | None = []  # None once a view has asked for the surface
        self._clip: PixelRect = (0, 0, *surface.size)

    @property
    def surface(self) -> pygame.Surface:
        if self.marks is not None:
            _repaint(self._surface, self.marks, [self._surface.get_rect()])
            self.marks = None
            self._surface.set_clip(self._clip)
        return self._surface

    def part(self, draw: Callable[..., object], *details: Hashable) -> None:
        """Call `draw`, or reuse its marks if the last frame made the same call."""
        key = (draw, details, self._clip, self.scale, theme.PANEL)
        marks = self.marks
        if marks is not None and (known := self._known.get(key)) is not None:
            marks += known
            self.parts[key] = known
            return
        first = len(marks or ())
        draw(self, *details)
        if self.marks is not None:
            self.parts[key] = self.marks[first:]

    def _paint(self, area: PixelRect, painter: Callable[..., object], *details: Hashable) -> None:
        if self.marks is None:
            painter(self._surface, area, *details)
        else:
            self.marks.append((area, self._clip, painter, details))

    def _clip_to(self, area: pygame.Rect) -> None:
        self._clip = area.x, area.y, area.w, area.h
        super()._clip_to(area)


class Repainter:
    """Compares each frame's marks with the last frame's, and paints where they differ."""

    def __init__(self) -> None:
        self._surface = pygame.Surface((0, 0))
        self._canvas = _ListingCanvas(self._surface, 1, {})
        self._shown: list[Mark] = []

    def forget(self) -> None:
        """Repaint everything in the next frame, as the window's pixels may have been lost."""
        self._shown = []

    def begin(self, surface: pygame.Surface, scale: float) -> Canvas:
        """Start a frame, and return its canvas. The first mark must cover the whole window."""
        if surface is not self._surface or self._canvas.marks is None:
            self.forget()
        surface.set_clip(None)
        self._surface = surface
        self._canvas = _ListingCanvas(surface, scale, self._canvas.parts)
        return self._canvas

    def end(self) -> bool:
        """Paint what has changed in this frame, and return whether anything was painted."""
        if (marks := self._canvas.marks) is None:
            return True
        shown = self._shown
        self._shown = []  # so that, if a painter fails, the next frame repaints everything
        patches = _patches(_changed(shown, marks)) if shown else [self._surface.get_rect()]
        _repaint(self._surface, marks, patches)
        self._shown = marks
        return bool(patches)


def _changed(old: list[Mark], new: list[Mark]) -> list[Mark]:
    """Return the marks that have come or gone, or that lie in another order."""
    if old == new:
        return []
    numbers: dict[Mark, int] = {}  # a mark is slow to hash, so each is hashed once
    before, after = ([numbers.setdefault(m, len(numbers)) for m in each] for each in (old, new))
    changed = set(before) ^ set(after)
    kept = [[n for n in each if n not in changed] for each in (before, after)]
    if kept[0] != kept[1]:
        changed.update(n for pair in zip_longest(*kept) if pair[0] != pair[1] for n in pair)
    return [mark for mark, number in numbers.items() if number in changed]


def _patches(marks: list[Mark]) -> list[pygame.Rect]:
    """Return a few rectangles that cover these marks."""
    patches: list[pygame.Rect] = []
    damaged = filter(None, (pygame.Rect(area).clip(clip) for area, clip, _, _ in marks))
    for patch in sorted(damaged, key=_size, reverse=True):
        for near in reversed(patch.inflate(_NEAR, _NEAR).collidelistall(patches)):
            if _worth_joining(patch, patches[near]):
                patch = patch.union(patches.pop(near))
        patches.append(patch)
        if len(patches) > _MAX_PATCHES:
            patches = [patch.unionall(patches)]
    return patches


def _worth_joining(one: pygame.Rect, other: pygame.Rect) -> bool:
    """Return whether two nearby rectangles are better repainted as one.

    Large neighbours stay apart, as each may be one picture that hides all beneath it.
    """
    sizes = _size(one), _size(other)
    apart = min(sizes) > _MAX_WASTE and not one.colliderect(other)
    return not apart and _size(one.union(other)) <= sum(sizes) + _MAX_WASTE


def _size(area: pygame.Rect) -> int:
    return area.w * area.h


def _repaint(surface: pygame.Surface, marks: list[Mark], patches: list[pygame.Rect]) -> None:
    """Paint the marks again within each patch, leaving out those that are hidden there."""
    surface.set_clip(None)
    areas = [pygame.Rect(mark[0]) for mark in marks] if patches else []
    for patch in patches:
        touching = patch.collidelistall(areas)
        hiding = (n for n in touching[::-1] if areas[n].contains(patch) and _hides(marks[n], patch))
        lowest = next(hiding, 0)
        seen = [marks[n] for n in touching if n >= lowest]
        wider = patch
        rim = []
        if any(clips_badly(mark[2]) for mark in seen):  # a rim is painted, and then put back
            wider = patch.inflate(2 * _RIM, 2 * _RIM).clip(surface.get_rect())
            sides = (side for side in _between(patch, wider) if min(side[2:]) > 0)
            rim = [(surface.subsurface(side).copy(), side) for side in sides]
        for area, clip, painter, details in seen:
            if within := wider.clip(clip):
                surface.set_clip(within)
                painter(surface, area, *details)
        surface.set_clip(None)
        surface.blits(rim)


def _hides(mark: Mark, patch: pygame.Rect) -> bool:
    """Return whether a mark is opaque over the whole of a patch."""
    area, clip, painter, details = mark
    return opaque_part(area, painter, details).clip(clip).contains(patch)


def _between(inner: pygame.Rect, outer: pygame.Rect) -> list[PixelRect]:
    """Return the four strips that lie between a rectangle and a larger one around it."""
    return [
        (outer.x, outer.y, outer.w, inner.y - outer.y),
        (outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        (outer.x, inner.y, inner.x - outer.x, inner.h),
        (inner.right, inner.y, outer.right - inner.right, inner.h),
    ]
