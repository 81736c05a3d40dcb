"""Paints the part of a maze that is in view: its cells, a search's marks, and any paths."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.maze.views.raster import RINGS_FROM, THIN_FROM, ground, raster
from game.maze.wording import format_cost
from game.ui import text, theme
from game.ui.backdrop import Viewport
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.layout import Point
from solvers.maze import Maze, Solution
from solvers.maze.grid import PLAIN
from solvers.maze.watch import WatchedSearch

_NUMBERS_FROM = 24  # the size of a cell on screen from which numbers are written in it
_SMALLEST_NUMBERS = 8  # the least size of text that is worth writing
_MAX_CORNERS = 1500  # A line with more corners in view is plotted as dots.


class PathLine:
    """A path to draw. It is compared by identity, so that a long one is cheap to cache by."""

    def __init__(self, cells: Any, best: bool, weight: float = 1) -> None:
        self.cells: NDArray[np.int32] = np.asarray(cells, np.int32)
        self.best = best  # whether it is drawn in gold
        self.weight = weight  # its width, as a share of the usual one


class BoardContents(NamedTuple):
    """All that the picture of a maze shows. Pictures are cached by it."""

    maze: Maze
    unshot: Maze  # the maze without its shots, whose lost walls are drawn as dots
    thin: bool  # whether walls are drawn as lines, and not as whole cells
    search: WatchedSearch | None = None
    step: int = 0  # how many of the search's expansions are shown
    lines: tuple[PathLine, ...] = ()


def draw_maze(canvas: Canvas, camera: Camera, contents: BoardContents) -> None:
    """Fill the camera's box with the picture of a maze."""
    area = canvas.pixels(camera.box)
    if area.w and area.h:
        canvas.put(_picture(contents, Viewport(camera.view, area.size, canvas.scale)), area.topleft)


@lru_cache(maxsize=8)
def path_lines(solution: Solution | None, best: bool = True) -> tuple[PathLine, ...]:
    """Return a solution's path as one line, in gold if it is `best`, or no line if it has none."""
    if not solution or solution.path is None:
        return ()
    return (PathLine(solution.path, best, 1 if best else 0.6),)


@theme.cached
def _picture(contents: BoardContents, viewport: Viewport) -> pygame.Surface:
    """Paint the cells in view, then the frontier's rings, the paths, and the cells' numbers."""
    cells = raster(contents.maze, contents.unshot, viewport, contents.thin)
    picture = pygame.Surface(viewport.size)
    picture.blit(cells.paint(contents.search, contents.step))
    canvas = Canvas(picture, viewport.density)
    corner = cells.crop[1].start, cells.crop[0].start

    def spots(chosen: NDArray[np.bool_]) -> NDArray[Any]:
        return _pixels(viewport, np.argwhere(chosen)[:, ::-1] + corner)

    search = contents.search
    if search and viewport.zoom >= RINGS_FROM:
        waiting = search.visited_at[cells.crop] >= contents.step
        waiting &= search.reached_at[cells.crop] < contents.step
        radius = max(2.5, viewport.zoom * 0.36)
        ring = canvas.disc(radius, ground(), theme.FRONTIER, max(1.3, radius * 0.22))
        picture.fblits([(ring, spot) for spot in (spots(waiting) - ring.width // 2).tolist()])
    for line in contents.lines:
        _draw_line(canvas, viewport, line)
    if viewport.zoom >= _NUMBERS_FROM:
        if search:
            times = search.visited_at[cells.crop]
            chosen = times < contents.step
            values = search.trace.g[times[chosen]].tolist()
        else:
            costs = contents.maze.costs()[cells.crop]
            chosen = costs > PLAIN
            values = costs[chosen].tolist()
        _write_numbers(picture, viewport, spots(chosen).tolist(), values)
    return picture


def _write_numbers(
    picture: pygame.Surface, viewport: Viewport, spots: list[Point], values: list[float]
) -> None:
    """Write each value at its spot, as large as a cell allows, if that is legible."""
    for spot, value in zip(spots, values, strict=True):
        words = format_cost(value).replace(",", "")
        size = round(min(15, viewport.zoom * min(0.42, 1.5 / len(words))))
        if size >= _SMALLEST_NUMBERS:
            pixels = round(size * viewport.density)
            halo = theme.either("#16264A", "#DCE7FA")
            label = text.haloed(words, "Inter-SemiBold", pixels, theme.TEXT, halo)
            picture.blit(label, label.get_rect(center=spot))


def _pixels(viewport: Viewport, cells: NDArray[Any]) -> NDArray[np.int32]:
    """Convert an array of cells to the pixels at their centres."""
    points: NDArray[Any] = (cells + 0.5 - np.array(viewport.view[:2])) * viewport.scale
    return points.round().astype(np.int32)


def _draw_line(canvas: Canvas, viewport: Viewport, line: PathLine) -> None:
    """Draw the part of a path that is in view, with an edge in another colour."""
    ink = theme.BEST if line.best else theme.TEXT
    edge = theme.either(ground(), theme.GOLD_TEXT) if line.best else ground()
    pieces, dots = _projected(line, viewport, ink)
    width = max(2, min(10, viewport.zoom * 0.42)) * line.weight
    for colour, casing in ((edge, 2), (ink, 0)):
        for piece in pieces:
            canvas.stroke(piece, colour, width + casing)
    if dots is not None:
        canvas.surface.blit(dots)


@lru_cache(maxsize=8)
def _projected(
    line: PathLine, viewport: Viewport, colour: theme.Colour
) -> tuple[list[list[Point]], pygame.Surface | None]:
    """Return the corners of each stretch of a path that is in view, and None.

    If the cells are too small or the corners too many, it returns no stretches and a picture of the
    path as dots.
    """
    view = viewport.view.inset(-2)
    xs, ys = line.cells.T
    seen = np.flatnonzero((xs >= view.x) & (xs < view.right) & (ys >= view.y) & (ys < view.bottom))
    if not len(seen):
        return [], None
    cells = line.cells[seen]
    if viewport.zoom >= THIN_FROM / 2:
        steps = np.diff(cells, axis=0)
        breaks = np.diff(seen) > 1
        corner = np.ones(len(cells), bool)
        corner[1:-1] = (steps[1:] != steps[:-1]).any(axis=1) | breaks[1:] | breaks[:-1]
        if corner.sum() <= _MAX_CORNERS or viewport.zoom >= THIN_FROM * 2:
            starts = corner.cumsum()[np.flatnonzero(breaks)]
            points = _pixels(viewport, cells[corner]) / viewport.density
            return [part.tolist() for part in np.split(points, starts)], None
    return [], _dots(_pixels(viewport, cells), viewport, colour)


def _dots(points: NDArray[np.int32], viewport: Viewport, colour: theme.Colour) -> pygame.Surface:
    """Return a transparent picture with a small square of this colour at each of these pixels."""
    side = max(1, round(max(2, round(viewport.zoom)) * viewport.density))
    width, height = viewport.size
    marked = np.zeros((height + side, width + side), np.uint8)
    xs, ys = (points + side // 2).T
    inside = (xs >= 0) & (xs < width + side) & (ys >= 0) & (ys < height + side)
    marked[ys[inside], xs[inside]] = 1
    wide = np.maximum.reduce([marked[:, i : i + width] for i in range(side)])
    square = np.maximum.reduce([wide[i : i + height] for i in range(side)])
    dots = pygame.image.frombytes(square.tobytes(), viewport.size, "P")
    dots.set_palette([pygame.Color(theme.BLACK), pygame.Color(colour)])
    dots.set_colorkey(0)
    return dots
