"""A board on screen, and the marks that can be drawn on it."""

import math
from collections.abc import Iterable, Mapping, Sequence

from game.hex.layout import RADIUS, Layout
from game.hex.views import art
from game.hex.views.art import CELL_VIEW, STONE_RADIUS
from game.ui import theme
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.shapes import Shape
from game.ui.theme import Coat, Colour
from solvers.hex import Analysis, Cell, Position, Stone

_SHADES = 10
_MOST_LABELS, _MOST_TINTED = 24, 30


class BoardView:
    def __init__(self, layout: Layout, camera: Camera | None = None) -> None:
        self.layout, self.camera = layout, camera or layout.camera()
        self._backdrop = Backdrop(art.paint_board)

    def point(self, cell: Point) -> Point:
        return self.camera.to_screen(self.layout.point(cell))

    def cell_at(self, point: Point) -> Cell | None:
        return self.layout.cell_at(self.camera.to_world(point))

    def draw_board(self, ui: Ui, box: Box, lettered: bool = True) -> None:
        self.camera.box = box
        if self._backdrop.shown is None:
            ui.canvas.fill(box, art.GROUND)
        self._backdrop.draw(ui, box, self.camera.view, (self.layout, lettered))

    def draw_stones(self, canvas: Canvas, position: Position) -> None:
        for colour in (Stone.BLACK, Stone.WHITE):
            self.draw_shape(canvas, art.stone(colour), position.cells(colour))

    def draw_shape(self, canvas: Canvas, shape: Shape, cells: Iterable[Cell]) -> None:
        side = CELL_VIEW.w * self.camera.scale
        for cell in cells:
            canvas.shape(shape, CELL_VIEW, Box.around(self.point(cell), side, side))

    def draw_tint(self, canvas: Canvas, cells: Iterable[Cell], colour: Colour) -> None:
        self.draw_shape(canvas, art.hexagon(self.layout.degrees, colour), cells)

    def draw_ring(
        self, canvas: Canvas, cell: Cell, colour: Colour, fill: Coat = None, size: float = 1
    ) -> None:
        radius = (STONE_RADIUS + 2) * self.camera.scale * size
        canvas.circle(self.point(cell), radius, fill, colour, max(2, 3.5 * self.camera.scale))

    def draw_words(
        self, canvas: Canvas, cell: Cell, words: str, ink: Colour, size: float = 13
    ) -> None:
        style = theme.Type("Inter-SemiBold", max(9, min(20, round(size * self.camera.scale))))
        canvas.text(words, Box.around(self.point(cell), 70, 20), style, ink, "centre")

    def draw_numbers(self, canvas: Canvas, position: Position, numbers: Mapping[Cell, int]) -> None:
        for cell, number in numbers.items():
            if position[cell]:
                self.draw_words(canvas, cell, str(number), art.INKS[position[cell].other], 15)

    def draw_heat(
        self, canvas: Canvas, analysis: Analysis, by_rate: bool = False, under: float = 1
    ) -> None:
        """Darker where the search has spent more visits; or for the flat engine, won more often.

        `under` is the size of the tint under each figure, as a share of the cell.
        """
        tried = [move for move in analysis.moves if move.visits]
        moves = tried if by_rate else tried[:_MOST_TINTED]
        values = [move.win_rate if by_rate else math.log(move.visits) for move in moves]
        low, high = min(values, default=0) if by_rate else 0, max(values, default=1)
        for rank, (move, value) in enumerate(zip(moves, values, strict=True)):
            share = round(_SHADES * (value - low) / (high - low)) / _SHADES if high > low else 0
            tint = theme.mix(art.COOL, art.HOT, share)
            inset = 1.6 + RADIUS * (1 - under)
            self.draw_shape(canvas, art.hexagon(self.layout.degrees, tint, inset), [move.cell])
            if rank < _MOST_LABELS and move.cell not in analysis.line:
                ink = theme.WHITE if share > 0.55 else "#16264A"
                self.draw_words(canvas, move.cell, f"{move.win_rate:.0%}", ink)

    def draw_line(self, canvas: Canvas, analysis: Analysis, mover: Stone) -> None:
        """The best move, and the moves expected after it."""
        for number, cell in enumerate(analysis.line[1:], 2):
            colour = mover if number % 2 else mover.other
            self.draw_shape(canvas, art.stone(colour, 0.6), [cell])
            self.draw_words(canvas, cell, str(number), art.INKS[colour.other], 15)
        for best in analysis.moves[:1]:
            self.draw_ring(canvas, best.cell, "#5A3A00", size=1.08)
            self.draw_ring(canvas, best.cell, theme.Fixed.BEST, "#1C2F66")
            self.draw_words(canvas, best.cell, f"{best.win_rate:.0%}", theme.WHITE)

    def draw_path(
        self, canvas: Canvas, cells: Sequence[Cell], colour: Stone, won: bool = False
    ) -> None:
        """From edge to edge through these cells."""
        dx, dy = (0, 0.62) if colour is Stone.BLACK else (0.62, 0)
        (x1, y1), (x2, y2) = cells[0], cells[-1]
        points = list(map(self.point, [(x1 - dx, y1 - dy), *cells, (x2 + dx, y2 + dy)]))
        width = max(2, 4 * self.camera.scale) * (1.6 if won else 1)
        casing, ink = (
            ("#5A3A00", theme.Fixed.BEST) if won else (art.INKS[colour.other], art.INKS[colour])
        )
        canvas.stroke(points, casing, width + 2)
        canvas.stroke(points, ink, width)
