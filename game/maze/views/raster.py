"""Turning the cells in view into pixels, at a cost that depends on the pixels alone.

Close up, each cell is cut into three by three parts. A thin wall fills only its middle part and the
parts that reach to other walls, and the rest take the colour of the open cell beside them, so that
a search floods right up to the line. From afar, square blocks of cells count as one.

A pixel is an index into one palette: its material times `_STATES`, plus its state in the search.
"""

import math
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui import theme
from game.ui.backdrop import Viewport
from solvers.maze import Maze
from solvers.maze.grid import MAX_COST, WALL
from solvers.maze.watch import WatchedSearch
from solvers.search.trace import NEVER

RUBBLE, MUD, SOLID_WALL = "#E08A3C", "#B07A3C", "#566379"
THIN_FROM = 4  # the size of a cell on screen from which walls can be drawn thin
RINGS_FROM = 4.4  # the size from which a frontier cell gets a ring, and is not filled

_SHADES = 14  # for visited cells, from early to late: as many as fit in a palette of 256
_UNSEEN, _FRONTIER, _VISITED = 0, 1, 2
_STATES = _VISITED + _SHADES
# A material is a cell's cost, or one of these.
_THIN_WALL, _HALF_WALL, _RUBBLE, _WATER, _STONE, _OUTSIDE = range(MAX_COST + 1, MAX_COST + 7)
_SMALLEST_BLOCK = 1.5  # the least size on screen of a block of cells

Grid = NDArray[Any]


def ground() -> theme.Colour:
    """Return the colour of plain, unvisited ground in the current theme."""
    return theme.either("#0B1017", "#F3F6FA")


class Raster:
    """The map from a view's pixels to a maze's cells, on which any step of a search is painted.

    `unshot` is the maze without its shots, whose lost walls show as dots.
    """

    def __init__(self, maze: Maze, unshot: Maze, viewport: Viewport, thin: bool) -> None:
        zoom = viewport.zoom
        view = viewport.view
        self._level = max(0, math.ceil(math.log2(_SMALLEST_BLOCK / zoom)))
        block = 1 << self._level  # the cells along a block's side
        self._rings = zoom >= RINGS_FROM
        materials = _materials(maze, self._level)
        parts = 3 if zoom >= THIN_FROM else 1
        self._size = viewport.size
        line = max(1, round(round(zoom * 0.26) * viewport.density))
        axis = partial(_axis, scale=viewport.scale * block, parts=parts, line=line)
        down, self._ys = axis(view.y / block, viewport.size[1], materials.shape[0])
        across, self._xs = axis(view.x / block, viewport.size[0], materials.shape[1])
        self.crop = down, across  # the rows and columns of blocks that are in view
        cells = materials[self.crop]
        owners = np.arange(cells.size, dtype=np.int32).reshape(cells.shape)
        if parts == 3:
            lost = (_materials(unshot, 0)[self.crop] == WALL) & (cells != WALL)
            self._owners = _thinned(cells, owners) if thin else owners.repeat(3, 0).repeat(3, 1)
            cells = cells.ravel()[self._owners]
            cells[1::3, 1::3][lost & thin] = _RUBBLE
            cells[(cells == WALL) & thin] = _THIN_WALL
        if maze.stone and not self._level:  # Stone fills its cell, and close up has a dot in it.
            stones = maze.stones()[self.crop].repeat(parts, 0).repeat(parts, 1)
            cells = np.where(stones, np.uint8(_STONE), cells)
            if parts == 3:
                cells[1::3, 1::3][stones[1::3, 1::3]] = WALL
        self._base = cells * np.uint8(_STATES)
        self._parts = parts

    def paint(self, search: WatchedSearch | None, step: int) -> pygame.Surface:
        """Return the picture of the cells, coloured as a search stood after so many steps."""
        indices = self._base
        if search:
            visited_at, reached_at = (grid[self.crop] for grid in _block_steps(search, self._level))
            states = _shades(search, self._level)[self.crop] * (visited_at < step)
            if not self._rings:
                states |= (reached_at < step) & (visited_at >= step)
            indices = indices + (states.ravel().take(self._owners) if self._parts == 3 else states)
        framed = np.pad(indices, ((0, 1), (0, 1)), constant_values=_OUTSIDE * _STATES)
        pixels = framed.take(self._xs, 1).take(self._ys, 0)
        picture = pygame.image.frombuffer(pixels.data, self._size, "P")
        picture.set_palette(_palette())
        return picture


raster = lru_cache(maxsize=2)(Raster)


def _axis(
    origin: float, pixels: int, cells: int, scale: float, parts: int, line: int
) -> tuple[slice, Grid]:
    """Return the slice of cells in view along one axis, and the part that each pixel shows.

    A pixel beyond the maze has -1. `line` is a thin wall's width in pixels.
    """
    first = max(0, min(cells - 1, math.floor(origin) - 1))
    last = max(first + 1, min(cells, math.ceil(origin + pixels / scale) + 1))
    starts = (np.arange(first, last + 1) - origin) * scale
    edges = np.round(starts)
    if parts == 3:  # Every thin wall gets the same whole number of pixels.
        lines = np.round(starts + scale / 2) - line // 2
        edges = np.stack([edges, lines, lines + line], axis=1).ravel()[:-2]
    part = np.searchsorted(edges, np.arange(pixels), side="right") - 1
    return slice(first, last), np.where(part < len(edges) - 1, part, -1)


def _thinned(cells: Grid, owners: Grid) -> Grid:
    """Return for each of a cell's nine parts the cell whose colour it takes, with thin walls."""
    height, width = cells.shape
    wall = np.pad(cells == WALL, 1, "edge")
    owner = np.pad(owners, 1, "edge")
    parts = np.empty((height, 3, width, 3), np.int32)
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            taken = owners
            for y, x in ((dy, dx), (dy, 0), (0, dx)):
                there = slice(1 + y, 1 + y + height), slice(1 + x, 1 + x + width)
                taken = np.where(wall[there], taken, owner[there])
            parts[:, dy + 1, :, dx + 1] = np.where(cells == WALL, taken, owners)
    return parts.reshape(3 * height, 3 * width)


def _quarters(grid: Grid) -> list[Grid]:
    """Split a grid into four of half the size, one for each corner of its two by two blocks."""
    even = np.pad(grid, [(0, side % 2) for side in grid.shape], "edge")
    return [even[y::2, x::2] for y in (0, 1) for x in (0, 1)]


@lru_cache(maxsize=8)
def _materials(maze: Maze, level: int) -> Grid:
    """Return the material of each square block of cells, whose side is 2 to the power `level`."""
    if not level:
        if not maze.across:
            return maze.costs()
        land, water = maze.costs(), maze.costs_across()
        if maze.afloat:
            land, water = water, land
        return np.where(water, np.uint8(_WATER), land)
    corners = _quarters(_materials(maze, level - 1))
    # Count each block's wall in halves of a corner, so a solid block has 8.
    halves = sum((c == WALL) * np.uint8(2) + (c == _HALF_WALL) for c in corners)
    highest_cost = np.maximum.reduce([c * (c <= MAX_COST) for c in corners]).clip(1)
    if maze.across:
        highest_cost[sum(c == _WATER for c in corners) >= 2] = _WATER
    blocks: Grid = np.where(halves == 8, WALL, np.where(halves >= 3, _HALF_WALL, highest_cost))
    return blocks.astype(np.uint8)


@lru_cache(maxsize=12)
def _block_steps(search: WatchedSearch, level: int) -> tuple[Grid, ...]:
    """Return for each block the first step that visited, and that reached, any of its cells."""
    if not level:
        return search.visited_at, search.reached_at
    finer = map(_quarters, _block_steps(search, level - 1))
    return tuple(np.minimum(np.minimum(a, b), np.minimum(c, d)) for a, b, c, d in finer)


@lru_cache(maxsize=6)
def _shades(search: WatchedSearch, level: int) -> Grid:
    """Return the state that each block has once it is visited: a shade for how late that was."""
    visited_at = _block_steps(search, level)[0]
    shades: Grid = np.where(visited_at == NEVER, 0, visited_at) // -(-len(search) // _SHADES)
    return (shades + _VISITED).astype(np.uint8)


@theme.cached
def _palette() -> list[pygame.Color]:
    """Return the colour of every material in every state of a search, in the current theme."""
    late = theme.mix(theme.VISITED_EARLY, theme.VISITED_LATE, theme.either(0.8, 0.6))
    early = theme.mix(theme.VISITED_EARLY, ground(), 0.15)
    states = [ground(), theme.FRONTIER]
    states += [theme.mix(early, late, shade / (_SHADES - 1)) for shade in range(_SHADES)]
    covers = {cost: (MUD, 0.16 + 0.065 * cost) for cost in range(2, MAX_COST + 1)}
    line = theme.either("#8594AD", "#2A3549")
    covers |= {WALL: (SOLID_WALL, 1), _THIN_WALL: (line, 1), _HALF_WALL: (line, 0.25)}
    covers |= {_RUBBLE: (RUBBLE, 0.8), _WATER: ("#14808C", 0.5), _OUTSIDE: (theme.PANEL, 1)}
    covers[_STONE] = theme.either("#B4BDCC", "#1B2433"), 1
    return [
        pygame.Color(theme.mix(state, *covers.get(material, (ground(), 0))))
        for material in range(_OUTSIDE + 1)
        for state in states
    ]
