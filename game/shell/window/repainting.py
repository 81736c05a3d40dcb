"""Repainting only what has changed.

Views draw the whole window in every frame, but on a canvas that only lists their marks. Where that
list differs from the last frame's, the pixels are damaged, and the marks there are painted again.
"""

from collections.abc import Callable, Hashable
from itertools import zip_longest

import pygame

from game.ui.canvas import Area, Canvas, solid_part

Mark = tuple[Area, Area, Callable[..., object], tuple[Hashable, ...]]  # with its clip second

_NEAR = 24  # pixels, within which two damaged areas are repainted as one,
_MOST_WASTE = 60_000  # if that adds no more than so many
_RIM, _MOST_PATCHES = 2, 40


class _ListingCanvas(Canvas):
    def __init__(self, surface: pygame.Surface, scale: float) -> None:
        super().__init__(surface, scale)
        self.marks: list[Mark] | None = []  # None once a view has taken the pixels into its hands
        self._clip: Area = (0, 0, *surface.size)

    @property
    def surface(self) -> pygame.Surface:
        if self.marks is not None:
            _repaint(self._surface, self.marks, [self._surface.get_rect()])
            self.marks = None
            self._surface.set_clip(self._clip)
        return self._surface

    def _paint(self, area: Area, painter: Callable[..., object], *details: Hashable) -> None:
        if self.marks is None:
            painter(self._surface, area, *details)
        else:
            self.marks.append((area, self._clip, painter, details))

    def _clip_to(self, area: pygame.Rect) -> None:
        self._clip = area.x, area.y, area.w, area.h
        super()._clip_to(area)


class Repainter:
    def __init__(self) -> None:
        self._surface = pygame.Surface((0, 0))
        self._canvas = _ListingCanvas(self._surface, 1)
        self._shown: list[Mark] = []

    def forget(self) -> None:
        """The window's pixels may have been lost."""
        self._shown = []

    def begin(self, surface: pygame.Surface, scale: float) -> Canvas:
        """The first mark must cover the whole window."""
        if surface is not self._surface or self._canvas.marks is None:
            self.forget()
        surface.set_clip(None)
        self._surface, self._canvas = surface, _ListingCanvas(surface, scale)
        return self._canvas

    def end(self) -> bool:
        """True if any pixel was painted."""
        if (marks := self._canvas.marks) is None:
            return True
        shown, self._shown = self._shown, []  # which it stays, if a painter fails
        patches = _patches(_changed(shown, marks)) if shown else [self._surface.get_rect()]
        _repaint(self._surface, marks, patches)
        self._shown = marks
        return bool(patches)


def _changed(old: list[Mark], new: list[Mark]) -> set[Mark]:
    """Marks that have come or gone, or that lie in another order."""
    if old == new:
        return set()
    changed = set(old) ^ set(new)
    kept = ([mark for mark in marks if mark not in changed] for marks in (old, new))
    return changed.union(*(filter(None, p) for p in zip_longest(*kept) if p[0] != p[1]))


def _patches(marks: set[Mark]) -> list[pygame.Rect]:
    """A few rectangles that cover these marks."""
    patches: list[pygame.Rect] = []
    damaged = filter(None, (pygame.Rect(area).clip(clip) for area, clip, _, _ in marks))
    for patch in sorted(damaged, key=_size, reverse=True):
        for near in reversed(patch.inflate(_NEAR, _NEAR).collidelistall(patches)):
            both = patch.union(patches[near])
            if _size(both) <= _size(patch) + _size(patches[near]) + _MOST_WASTE:
                patch = both
                del patches[near]
        patches.append(patch)
        if len(patches) > _MOST_PATCHES:
            patches = [patch.unionall(patches)]
    return patches


def _size(area: pygame.Rect) -> int:
    return area.w * area.h


def _repaint(surface: pygame.Surface, marks: list[Mark], patches: list[pygame.Rect]) -> None:
    surface.set_clip(None)
    areas = [pygame.Rect(mark[0]) for mark in marks] if patches else []
    for patch in patches:
        # pygame ends a smooth line wrongly where it is clipped, so a rim is painted and put back.
        wider = patch.inflate(2 * _RIM, 2 * _RIM).clip(surface.get_rect())
        sides = (side for side in _between(patch, wider) if min(side[2:]) > 0)
        rim = [(surface.subsurface(side).copy(), side) for side in sides]
        touching = patch.collidelistall(areas)
        hiding = (n for n in touching if areas[n].contains(patch) and _hides(marks[n], patch))
        lowest = max(hiding, default=0)
        for area, clip, painter, details in (marks[n] for n in touching if n >= lowest):
            if within := wider.clip(clip):
                surface.set_clip(within)
                painter(surface, area, *details)
        surface.set_clip(None)
        surface.blits(rim)


def _hides(mark: Mark, patch: pygame.Rect) -> bool:
    area, clip, painter, details = mark
    return solid_part(area, painter, details).clip(clip).contains(patch)


def _between(inner: pygame.Rect, outer: pygame.Rect) -> list[Area]:
    return [
        (outer.x, outer.y, outer.w, inner.y - outer.y),
        (outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        (outer.x, inner.y, inner.x - outer.x, inner.h),
        (inner.right, inner.y, outer.right - inner.right, inner.h),
    ]
