"""Repainting only what has changed.

Views draw the whole window in every frame, but on a canvas that only lists their marks. Where that
list differs from the last frame's, the pixels are damaged, and the marks there are painted again.
"""

from collections.abc import Callable, Hashable
from itertools import zip_longest

import pygame

from game.ui import theme
from game.ui.canvas import Area, Canvas, solid_part, spills

Mark = tuple[Area, Area, Callable[..., object], tuple[Hashable, ...]]  # with its clip second
Parts = dict[Hashable, list[Mark]]

_NEAR = 24  # pixels, within which two damaged areas are repainted as one,
_MAX_WASTE = 30_000  # if that adds no more than so many
_RIM, _MAX_PATCHES = 2, 80


class _ListingCanvas(Canvas):
    def __init__(self, surface: pygame.Surface, scale: float, known: Parts) -> None:
        super().__init__(surface, scale)
        self._known, self.parts = known, Parts()  # the last frame's, and this one's
        self.marks: list[Mark] | None = []  # None once a view has taken the pixels into its hands
        self._clip: Area = (0, 0, *surface.size)

    @property
    def surface(self) -> pygame.Surface:
        if self.marks is not None:
            _repaint(self._surface, self.marks, [self._surface.get_rect()])
            self.marks = None
            self._surface.set_clip(self._clip)
        return self._surface

    def part(self, draw: Callable[..., object], *details: Hashable) -> None:
        key, marks = (draw, details, self._clip, self.scale, theme.PANEL), self.marks
        if marks is not None and (known := self._known.get(key)) is not None:
            marks += known
            self.parts[key] = known
            return
        first = len(marks or ())
        draw(self, *details)
        if self.marks is not None:
            self.parts[key] = self.marks[first:]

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
        self._canvas = _ListingCanvas(self._surface, 1, {})
        self._shown: list[Mark] = []

    def forget(self) -> None:
        """The window's pixels may have been lost."""
        self._shown = []

    def begin(self, surface: pygame.Surface, scale: float) -> Canvas:
        """The first mark must cover the whole window."""
        if surface is not self._surface or self._canvas.marks is None:
            self.forget()
        surface.set_clip(None)
        self._surface, self._canvas = surface, _ListingCanvas(surface, scale, self._canvas.parts)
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


def _changed(old: list[Mark], new: list[Mark]) -> list[Mark]:
    """Marks that have come or gone, or that lie in another order."""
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
    """A few rectangles that cover these marks."""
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
    """Large neighbours stay apart, as each may be one picture that hides all beneath it."""
    sizes = _size(one), _size(other)
    apart = min(sizes) > _MAX_WASTE and not one.colliderect(other)
    return not apart and _size(one.union(other)) <= sum(sizes) + _MAX_WASTE


def _size(area: pygame.Rect) -> int:
    return area.w * area.h


def _repaint(surface: pygame.Surface, marks: list[Mark], patches: list[pygame.Rect]) -> None:
    surface.set_clip(None)
    areas = [pygame.Rect(mark[0]) for mark in marks] if patches else []
    for patch in patches:
        touching = patch.collidelistall(areas)
        hiding = (n for n in touching[::-1] if areas[n].contains(patch) and _hides(marks[n], patch))
        lowest = next(hiding, 0)
        seen = [marks[n] for n in touching if n >= lowest]
        wider, rim = patch, []
        if any(spills(mark[2]) for mark in seen):  # a rim is painted, and then put back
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
    area, clip, painter, details = mark
    return solid_part(area, painter, details).clip(clip).contains(patch)


def _between(inner: pygame.Rect, outer: pygame.Rect) -> list[Area]:
    return [
        (outer.x, outer.y, outer.w, inner.y - outer.y),
        (outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        (outer.x, inner.y, inner.x - outer.x, inner.h),
        (inner.right, inner.y, outer.right - inner.right, inner.h),
    ]
