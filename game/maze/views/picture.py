"""One view of a maze: the cells, then the marks of a search, the trails and the two ends."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.maze.views.raster import RINGS_FROM, THIN_FROM, ground, raster
from game.maze.wording import amount
from game.ui import text, theme
from game.ui.backdrop import Frame
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.layout import Point
from solvers.maze import Maze, Solution
from solvers.maze.grid import PLAIN
from solvers.maze.watch import Flood

_NUMBERS_FROM = 24  # units of layout a cell
_SMALLEST_NUMBERS = 8
_MAX_CORNERS = 1500  # of a line; beyond them it is plotted as dots


class Line:
    """A path to draw. It is compared by identity, so that a long one is cheap to cache by."""

    def __init__(self, cells: Any, best: bool, weight: float = 1) -> None:
        self.cells: NDArray[np.int32] = np.asarray(cells, np.int32)
        self.best, self.weight = best, weight


class Sight(NamedTuple):
    maze: Maze
    unshot: Maze
    thin: bool
    flood: Flood | None = None
    step: int = 0
    lines: tuple[Line, ...] = ()


def draw_maze(canvas: Canvas, camera: Camera, sight: Sight) -> None:
    area = canvas.pixels(camera.box)
    if area.w and area.h:
        canvas.put(_picture(sight, Frame(camera.view, area.size, canvas.scale)), area.topleft)


@lru_cache(maxsize=8)
def path_lines(solution: Solution | None, best: bool = True) -> tuple[Line, ...]:
    if not solution or solution.path is None:
        return ()
    return (Line(solution.path, best, 1 if best else 0.6),)


@theme.cached
def _picture(sight: Sight, frame: Frame) -> pygame.Surface:
    cells = raster(sight.maze, sight.unshot, frame, sight.thin)
    picture = pygame.Surface(frame.size)
    picture.blit(cells.paint(sight.flood, sight.step))
    canvas, corner = Canvas(picture, frame.density), (cells.crop[1].start, cells.crop[0].start)

    def spots(chosen: NDArray[np.bool_]) -> NDArray[Any]:
        return _pixels(frame, np.argwhere(chosen)[:, ::-1] + corner)

    if (flood := sight.flood) and frame.zoom >= RINGS_FROM:
        waiting = flood.visited_at[cells.crop] >= sight.step
        waiting &= flood.reached_at[cells.crop] < sight.step
        radius = max(2.5, frame.zoom * 0.36)
        ring = canvas.disc(radius, ground(), theme.FRONTIER, max(1.3, radius * 0.22))
        picture.fblits([(ring, spot) for spot in (spots(waiting) - ring.width // 2).tolist()])
    for line in sight.lines:
        _draw_line(canvas, frame, line)
    if frame.zoom >= _NUMBERS_FROM:
        if flood:
            times = flood.visited_at[cells.crop]
            chosen = times < sight.step
            values = flood.trace.g[times[chosen]].tolist()
        else:
            costs = sight.maze.costs()[cells.crop]
            chosen = costs > PLAIN
            values = costs[chosen].tolist()
        _write_numbers(picture, frame, spots(chosen).tolist(), values)
    return picture


def _write_numbers(
    picture: pygame.Surface, frame: Frame, spots: list[Point], values: list[float]
) -> None:
    """Each is as large as its cell has room for, or else is left out."""
    for spot, value in zip(spots, values, strict=True):
        words = amount(value).replace(",", "")
        size = round(min(15, frame.zoom * min(0.42, 1.5 / len(words))))
        if size >= _SMALLEST_NUMBERS:
            pixels = round(size * frame.density)
            halo = theme.either("#16264A", "#DCE7FA")
            label = text.haloed(words, "Inter-SemiBold", pixels, theme.TEXT, halo)
            picture.blit(label, label.get_rect(center=spot))


def _pixels(frame: Frame, cells: NDArray[Any]) -> NDArray[np.int32]:
    points: NDArray[Any] = (cells + 0.5 - np.array(frame.view[:2])) * frame.scale
    return points.round().astype(np.int32)


def _draw_line(canvas: Canvas, frame: Frame, line: Line) -> None:
    ink = theme.BEST if line.best else theme.TEXT
    edge = theme.either(ground(), theme.GOLD_TEXT) if line.best else ground()
    pieces, dots = _projected(line, frame, ink)
    width = max(2, min(10, frame.zoom * 0.42)) * line.weight
    for colour, casing in ((edge, 2), (ink, 0)):
        for piece in pieces:
            canvas.stroke(piece, colour, width + casing)
    if dots is not None:
        canvas.surface.blit(dots)


@lru_cache(maxsize=8)
def _projected(
    line: Line, frame: Frame, colour: theme.Colour
) -> tuple[list[list[Point]], pygame.Surface | None]:
    """The corners of each stretch of the line that is in view, or else a picture of its dots."""
    view, (xs, ys) = frame.view.inset(-2), line.cells.T
    seen = np.flatnonzero((xs >= view.x) & (xs < view.right) & (ys >= view.y) & (ys < view.bottom))
    if not len(seen):
        return [], None
    cells = line.cells[seen]
    if frame.zoom >= THIN_FROM / 2:
        steps = np.diff(cells, axis=0)
        breaks = np.diff(seen) > 1
        corner = np.ones(len(cells), bool)
        corner[1:-1] = (steps[1:] != steps[:-1]).any(axis=1) | breaks[1:] | breaks[:-1]
        if corner.sum() <= _MAX_CORNERS or frame.zoom >= THIN_FROM * 2:
            starts = corner.cumsum()[np.flatnonzero(breaks)]
            points = _pixels(frame, cells[corner]) / frame.density
            return [part.tolist() for part in np.split(points, starts)], None
    return [], _dots(_pixels(frame, cells), frame, colour)


def _dots(points: NDArray[np.int32], frame: Frame, colour: theme.Colour) -> pygame.Surface:
    side, (width, height) = max(1, round(max(2, round(frame.zoom)) * frame.density)), frame.size
    marked = np.zeros((height + side, width + side), np.uint8)
    xs, ys = (points + side // 2).T
    inside = (xs >= 0) & (xs < width + side) & (ys >= 0) & (ys < height + side)
    marked[ys[inside], xs[inside]] = 1
    wide = np.maximum.reduce([marked[:, i : i + width] for i in range(side)])
    square = np.maximum.reduce([wide[i : i + height] for i in range(side)])
    dots = pygame.image.frombytes(square.tobytes(), frame.size, "P")
    dots.set_palette([pygame.Color(theme.BLACK), pygame.Color(colour)])
    dots.set_colorkey(0)
    return dots
