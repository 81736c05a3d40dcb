"""A board on screen, and the marks that can be drawn on it."""

import math
from collections.abc import Iterable, Mapping, Sequence

from game.hex.layout import Layout
from game.hex.views import art
from game.hex.views.art import CELL_VIEW, STONE_RADIUS
from game.ui import theme
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.shapes import Shape
from game.ui.theme import Colour, OptionalColour
from solvers.hex import Analysis, Cell, Position, Stone, name_of
from solvers.hex.analysis import MAX_CANDIDATES
from solvers.wording import percent

_SHADES = 10  # the steps of the heat map's scale
_MAX_LABELS = 24  # the most cells of the heat map that show a win rate
_MAX_TINTED = 30  # the most cells that are tinted by their visits


class BoardView:
    """Draws one board, and anything on its cells, through a camera."""

    def __init__(self, layout: Layout, camera: Camera | None = None) -> None:
        self.layout = layout
        self.camera = camera or layout.camera()
        self._backdrop = Backdrop(art.paint_board)

    def point(self, cell: Point) -> Point:
        """Return where the middle of a cell is on the screen."""
        return self.camera.to_screen(self.layout.point(cell))

    def cell_at(self, point: Point) -> Cell | None:
        """Return the cell under a point of the screen, or None off the board."""
        return self.layout.cell_at(self.camera.to_world(point))

    def draw_board(self, ui: Ui, box: Box, lettered: bool = True) -> None:
        """Draw the empty board in a box, which also becomes the camera's box."""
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
        self,
        canvas: Canvas,
        cell: Cell,
        colour: Colour,
        fill: OptionalColour = None,
        size: float = 1,
    ) -> None:
        radius = (STONE_RADIUS + 2) * self.camera.scale * size
        canvas.circle(self.point(cell), radius, fill, colour, max(2, 3.5 * self.camera.scale))

    def draw_words(
        self, canvas: Canvas, cell: Cell, words: str, ink: Colour, size: float = 13, drop: float = 0
    ) -> None:
        """Draw a short text on a cell, `drop` pixels below its middle."""
        style = theme.TextStyle("Inter-SemiBold", max(9, min(20, round(size * self.camera.scale))))
        canvas.text(
            words, Box.around(self.point(cell), 70, 20).moved(0, drop), style, ink, "centre"
        )

    def draw_numbers(self, canvas: Canvas, position: Position, numbers: Mapping[Cell, int]) -> None:
        for cell, number in numbers.items():
            if position[cell]:
                self.draw_words(canvas, cell, str(number), art.INKS[position[cell].other], 15)

    def draw_heat(self, canvas: Canvas, analysis: Analysis, by_rate: bool = False) -> None:
        """Tint the moves that were tried, darker for more visits, or with `by_rate` more wins."""
        tried = [move for move in analysis.moves if move.visits]
        moves = tried if by_rate else tried[:_MAX_TINTED]
        values = [move.win_rate if by_rate else math.log(move.visits) for move in moves]
        low = min(values, default=0) if by_rate else 0
        high = max(values, default=1)
        for rank, (move, value) in enumerate(zip(moves, values, strict=True)):
            share = round(_SHADES * (value - low) / (high - low)) / _SHADES if high > low else 0
            tint = theme.mix(art.COOL, art.HOT, share)
            self.draw_shape(canvas, art.hexagon(self.layout.degrees, tint, 1.6), [move.cell])
            if rank < _MAX_LABELS and move.cell not in analysis.line and analysis.is_reliable(move):
                ink = theme.WHITE if share > 0.55 else "#16264A"
                self.draw_words(canvas, move.cell, percent(move.win_rate), ink)

    def draw_candidates(self, canvas: Canvas, analysis: Analysis) -> None:
        """Draw a disc with the win rate on each of the best few moves, the best in gold."""
        scale = self.camera.scale
        for rank, move in enumerate(analysis.moves[:MAX_CANDIDATES]):
            fill, rim = ("#DCE8FA", art.HOT) if rank else (theme.GOLD, "#5A3A00")
            canvas.circle(self.point(move.cell), (STONE_RADIUS + 2) * scale, fill, rim, 2)
            named = scale > 0.8
            if named:
                style = theme.TextStyle("Inter-Medium", 11)
                at = self.point(move.cell)
                label = Box.around((at[0], at[1] - 11 * scale), 40, 14)
                canvas.text(name_of(move.cell), label, style, rim, "centre")
            rate = percent(move.win_rate) if analysis.is_reliable(move) else "?"
            size = 12 if rate == "100%" else 14
            self.draw_words(canvas, move.cell, rate, theme.INK, size, 4 if named else 0)

    def draw_marks(
        self, canvas: Canvas, position: Position, marks: Iterable[tuple[str, Cell, str]]
    ) -> None:
        """Draw SGF's marks, each given as its property, its cell and any label."""
        for name, cell, label in marks:
            ink = art.INKS[position[cell].other or Stone.BLACK]
            if name == "LB":
                self.draw_words(canvas, cell, label[:4], ink, 17)
            else:
                self.draw_shape(canvas, art.mark(name, ink), [cell])

    def draw_sequence(
        self, canvas: Canvas, line: Sequence[Cell], mover: Stone, opacity: float = 0.7
    ) -> None:
        """Draw a line of play as numbered stones, faint by default, with `mover` playing first."""
        for number, cell in enumerate(line, 1):
            colour = mover if number % 2 else mover.other
            self.draw_shape(canvas, art.stone(colour, opacity), [cell])
            self.draw_words(canvas, cell, str(number), art.INKS[colour.other], 15)

    def draw_line(self, canvas: Canvas, analysis: Analysis, mover: Stone) -> None:
        """Draw the best move with its win rate, and the moves that are expected after it."""
        self.draw_sequence(canvas, analysis.line, mover)
        for best in analysis.moves[:1]:
            self.draw_ring(canvas, best.cell, "#5A3A00", size=1.08)
            self.draw_ring(canvas, best.cell, theme.Fixed.BEST, "#1C2F66")
            self.draw_words(canvas, best.cell, percent(best.win_rate), theme.WHITE)

    def draw_path(
        self, canvas: Canvas, cells: Sequence[Cell], colour: Stone, won: bool = False
    ) -> None:
        """Draw a line through these cells between a colour's two edges, in gold if `won`."""
        (x1, y1), (x2, y2) = cells[0], cells[-1]
        low, high = -0.62, self.layout.size - 0.38  # the two edges, in cells
        if colour is Stone.BLACK:  # straight out, since a path may end in a bridge to its edge
            first, last = (x1 + (y1 - low) / 2, low), (x2 - (high - y2) / 2, high)
        else:
            first, last = (low, y1 + (x1 - low) / 2), (high, y2 - (high - x2) / 2)
        points = list(map(self.point, [first, *cells, last]))
        width = max(2, 4 * self.camera.scale) * (1.6 if won else 1)
        casing, ink = (
            ("#5A3A00", theme.Fixed.BEST) if won else (art.INKS[colour.other], art.INKS[colour])
        )
        canvas.stroke(points, casing, width + 2)
        canvas.stroke(points, ink, width)
