"""Showing a picture that is too slow to paint within a frame.

A thread paints it. Until the new picture is ready, the last one is shown, stretched to the new
view, so zooming and resizing answer at once and sharpen a moment later.
"""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

import pygame

from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.shapes import Shape, Size, render
from game.ui.theme import Colour

T = TypeVar("T")


def _lower_priority() -> None:
    """Lower this thread's priority, so that drawing frames comes first when cores are short.

    This works only on Linux, which gives each thread a niceness of its own.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)


_painter = ThreadPoolExecutor(1, thread_name_prefix="painter", initializer=_lower_priority)
_STRIP = 96  # rows of pixels that are blitted at once
_LONGEST_WAIT = 0.015  # seconds for which a strip waits for the window's frame to end

window_is_drawing = threading.Lock()


def blit_between_frames(picture: pygame.Surface, layer: pygame.Surface) -> None:
    """Blit a large layer onto a picture in strips, pausing while the window draws a frame.

    A single blit would hold Python's global lock throughout, and so delay the frame.
    """
    for top in range(0, layer.height, _STRIP):
        if window_is_drawing.acquire(timeout=_LONGEST_WAIT):
            window_is_drawing.release()
        picture.blit(layer, (0, top), (0, top, layer.width, _STRIP))


class Viewport(NamedTuple):
    """The part of a board's world that is to be painted, and the size of the picture in pixels."""

    view: Box
    size: Size
    density: float = 1  # pixels for each unit of layout

    def text_size(self, usual: float, least: float, most: float) -> int:
        """Return a font size in pixels for text that is `usual` high in the world's units.

        It follows the zoom, but stays between `least` and `most`, which are in units of layout.
        """
        return round(max(least * self.density, min(most * self.density, usual * self.scale)))

    @property
    def scale(self) -> float:
        """The pixels for each unit of the world."""
        return self.size[0] / self.view.w

    @property
    def zoom(self) -> float:
        """The units of layout for each unit of the world.

        This, and not `scale`, should decide how much detail is drawn.
        """
        return self.scale / self.density

    def pixel(self, point: Point) -> Point:
        """Return where a point of the world lies in the picture, in pixels."""
        return (point[0] - self.view.x) * self.scale, (point[1] - self.view.y) * self.scale

    def picture(self, shape: Shape, ground: Colour) -> pygame.Surface:
        """Return a picture of the part of a shape that is in view, on a background colour."""
        picture = pygame.Surface(self.size, 0, 32)
        picture.fill(ground)
        blit_between_frames(picture, render(shape, self.view, self.size))
        return picture


class _Picture(NamedTuple, Generic[T]):
    """A finished picture, with the view and the subject that it was painted for."""

    surface: pygame.Surface
    frame: Viewport
    subject: T


class Backdrop(Generic[T]):
    """A picture that a thread paints again whenever its view or its subject changes.

    `paint(frame, subject)` runs in that thread, so the subject must be immutable.
    """

    def __init__(self, paint: Callable[[Viewport, T], pygame.Surface]) -> None:
        self._paint = paint
        self._latest: _Picture[T] | None = None
        self._widest: _Picture[T] | None = None  # fills the edges that panning uncovers
        self._pending: Future[_Picture[T]] | None = None

    @property
    def shown(self) -> T | None:
        """The subject of the picture on screen."""
        return self._latest.subject if self._latest else None

    def draw(self, ui: Ui, box: Box, view: Box, subject: T) -> None:
        """Draw the latest picture in the box, and start a new one if the view or subject is new."""
        area = ui.canvas.pixels(box)
        frame = Viewport(view, area.size, ui.canvas.scale)
        if self._pending and self._pending.done():
            finished, self._pending = self._pending, None
            self._latest = finished.result()
            if not self._widest or self._latest.frame.view.w >= 0.99 * self._widest.frame.view.w:
                self._widest = self._latest
        latest = self._latest
        paint = self._paint
        if not self._pending and not (
            latest and (latest.frame, latest.subject) == (frame, subject)
        ):
            self._pending = _painter.submit(lambda: _Picture(paint(frame, subject), frame, subject))
        if self._pending:
            ui.painting = True
            ui.animate()
        if latest and latest.frame == frame:
            ui.canvas.put(latest.surface, area.topleft)
        elif latest and self._widest:
            covered = latest.frame.view.inset(-0.01).overlap(view)
            with ui.canvas.clipped(box):
                if covered.w * covered.h < 0.999 * view.w * view.h and self._widest is not latest:
                    _stretch(self._widest, frame, ui.canvas, area)
                _stretch(latest, frame, ui.canvas, area)


def _stretch(picture: _Picture[T], frame: Viewport, canvas: Canvas, area: pygame.Rect) -> None:
    """Draw a picture that was painted for another view, moved and scaled to match this one."""
    shared = picture.frame.view.overlap(frame.view)

    def pixels(within: Viewport) -> pygame.Rect:
        x, y = shared.x - within.view.x, shared.y - within.view.y
        return pygame.Rect([round(n * within.scale) for n in (x, y, shared.w, shared.h)])

    source, target = pixels(picture.frame).clip(picture.surface.get_rect()), pixels(frame)
    if source and target:
        canvas.stretch(picture.surface, source, target.move(area.topleft))
