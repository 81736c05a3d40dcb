"""A small maze as scenery under a camera, and the sprites that are drawn over it."""

import random
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.maze.layout import cell_point, middle
from game.maze.views.scenery import art
from game.maze.views.scenery.art import CELL, VIEW
from game.maze.views.scenery.settings import Setting
from game.ui import shapes, text
from game.ui.backdrop import Backdrop, Viewport, blit_between_frames
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.shapes import Shape
from solvers.maze import Maze
from solvers.maze.grid import PLAIN, WALL, Cell

_LAWN_REACH = 7  # cells around the maze on which things grow
_DEEP_FROM = 5  # the cost from which a puddle is drawn larger
_DUSK = "#0B1220A0"  # laid over the scenery while a search is shown


class Scenery(NamedTuple):
    """All that the still picture of a maze shows."""

    maze: Maze
    setting: Setting
    cleared: tuple[Cell, ...] = ()  # the cells in which a shot hedge has left its twigs
    dimmed: bool = False


class Garden:
    """Draws a maze's scenery through a camera, and keeps the picture from frame to frame."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._backdrop = Backdrop(_paint)

    def draw_scenery(self, ui: Ui, scenery: Scenery) -> None:
        """Fill the camera's box with the lawn, the paths, the walls and the puddles."""
        if self._backdrop.shown is None:
            ui.canvas.fill(self.camera.box, scenery.setting.lawn)
        self._backdrop.draw(ui, self.camera.box, self.camera.view, scenery)

    def draw(self, canvas: Canvas, shape: Shape, spot: Point, size: float = 1) -> None:
        """Draw one of `art`'s drawings on a cell, or on a spot between cells."""
        side = VIEW.w / CELL * self.camera.scale * size
        canvas.shape(shape, VIEW, Box.around(cell_point(self.camera, spot), side, side))


def _paint(viewport: Viewport, scenery: Scenery) -> pygame.Surface:
    """Paint the part of a maze that is in view. Walls are sprites, so a shot repaints quickly."""
    maze, setting, cleared, dimmed = scenery
    picture = _ground(viewport, maze.width, maze.height, setting).copy()
    side = round(VIEW.w / CELL * viewport.scale)
    in_view = viewport.view.inset(-1)

    def put(image: pygame.Surface, cell: Cell) -> None:
        if in_view.contains(middle(cell)):
            picture.blit(image, image.get_rect(center=viewport.pixel(middle(cell))))

    def sprite(shape: Shape) -> pygame.Surface:
        return shapes.sprite(shape, VIEW, (side, side))

    def cells(chosen: np.ndarray) -> list[Cell]:
        return [(x, y) for y, x in np.argwhere(chosen).tolist()]

    walls = cells(maze.costs() == WALL)
    for cell in walls:
        put(sprite(art.SHADOW), cell)
    for cell in cleared:
        put(sprite(art.rubble(setting)), cell)
    size = max(8, round(viewport.scale * 0.36))
    for cell in cells(maze.costs() > PLAIN):
        put(sprite(art.puddle(setting, maze.cost(cell) >= _DEEP_FROM)), cell)
        put(text.haloed(str(maze.cost(cell)), "Inter-Bold", size, "#FFFFFF", "#27547A"), cell)
    for x, y in walls:
        draw = art.stone if maze.is_stone((x, y)) else art.hedge
        put(sprite(draw(setting, (x * 7 + y * 11 + x * y // 3) % art.VARIETIES)), (x, y))
    if dimmed:
        dusk = pygame.Surface(viewport.size, pygame.SRCALPHA)
        dusk.fill(_DUSK)
        blit_between_frames(picture, dusk)
    return picture


@lru_cache(maxsize=2)
def _ground(viewport: Viewport, width: int, height: int, setting: Setting) -> pygame.Surface:
    """Paint the lawn and the gravel, which depend only on a maze's size."""
    rng = random.Random(width * 99 + height)
    gravel = Box(0, 0, width * CELL, height * CELL)
    lawn = gravel.inset(-_LAWN_REACH * CELL)

    def anywhere(box: Box) -> Point:
        return rng.uniform(box.x, box.right), rng.uniform(box.y, box.bottom)

    tufts = range(round(lawn.w * lawn.h / CELL**2 / 1.5))
    shape = "".join(shapes.placed(art.litter(setting, rng), anywhere(lawn)) for _ in tufts)
    shape += shapes.rect(gravel, fill=setting.path)
    for _ in range(4 * width * height):
        spot = anywhere(gravel.inset(4))
        shape += shapes.circle(spot, rng.uniform(1.5, 3), fill=rng.choice(setting.grit))
    in_units = viewport._replace(view=Box(*(CELL * n for n in viewport.view)))
    return in_units.picture(shape, setting.lawn)
