"""Draws an idea's markup on the board: its areas, its stones, and the moves that would follow."""

from itertools import cycle

from game.hex.views import art
from game.hex.views.marks import BoardView
from game.ui.canvas import Canvas
from solvers.hex import Position, Stone
from solvers.hex.ideas.idea import Markup

AREAS = (
    "#A5D8BE",
    "#D5CBF5",
)  # areas take these colours in turn, so that the two ways of a fork differ
STONES = "#1FA88F"


def draw_areas(canvas: Canvas, view: BoardView, markup: Markup) -> None:
    """Tint the areas of an idea's markup. Call it before the stones are drawn."""
    for area, colour in zip(markup.areas, cycle(AREAS)):
        view.draw_tint(canvas, area, colour)


def draw_pieces(
    canvas: Canvas, view: BoardView, markup: Markup, position: Position, mover: Stone
) -> None:
    """Ring the stones that the words name, and put a small stone for each move of a ladder."""
    for stone in markup.stones:
        view.draw_ring(canvas, stone, STONES)
    for cell, colour in zip(markup.line, cycle((mover.other, mover))):
        if not position[cell]:
            radius = 0.5 * art.STONE_RADIUS * view.camera.scale
            canvas.circle(view.point(cell), radius, art.INKS[colour], STONES, 2)
