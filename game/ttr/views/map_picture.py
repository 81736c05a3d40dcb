"""A small picture of a whole map, for its card on the screen for a new game."""

from collections import defaultdict

import pygame

from game.ttr.geometry import Geometry, geometry
from game.ttr.views import art
from game.ttr.views.board.terrain import land
from game.ui import shapes, theme
from game.ui.backdrop import Backdrop, Viewport
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.ttr import Board


class MapPictures:
    """Draws small pictures of maps. A thread paints each one, and it is then kept."""

    def __init__(self) -> None:
        self._backdrops: dict[Geometry, Backdrop[Geometry]] = defaultdict(lambda: Backdrop(_paint))

    def draw(self, board: Board, ui: Ui, box: Box) -> None:
        """Fill the box with as much of a map as its shape allows."""
        layout = geometry(board)
        backdrop = self._backdrops[layout]
        if backdrop.shown is None:
            ui.canvas.fill(box, art.SEA)
        scale = min(layout.extent.w / box.w, layout.box.h / box.h)
        backdrop.draw(ui, box, layout.box.centred(box.w * scale, box.h * scale), layout)


def _paint(frame: Viewport, layout: Geometry) -> pygame.Surface:
    """Return the picture of a map's land, routes and cities, with lines thick enough to see."""
    unit = 1 / frame.zoom
    shape = land(layout)
    for route, track in layout.tracks.items():
        ink = theme.mix(art.CARD_COLOURS[route.colour], art.INK, 0.15)
        shape += shapes.line(track.whole, stroke=ink, width=2 * unit)
    for place in layout.places.values():
        shape += shapes.circle(place, 2.3 * unit, fill=art.CREAM, stroke=art.INK, width=1.1 * unit)
    return frame.picture(shape, art.SEA)
