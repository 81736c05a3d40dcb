"""Hex in a review: the move, the better one with its idea, and the line that punishes a mistake."""

from functools import partial

from game.coach.views.diagram import MoveDiagram, ReviewedMove, Thumbnail, add_zoom
from game.hex.drawings import cells_named, markup_of
from game.hex.judge import COLOURS, HexJudge
from game.hex.layout import Layout
from game.hex.match import HexMatch
from game.hex.views import art, ideas
from game.hex.views.marks import BoardView
from game.shell.history import AnyNode
from game.ui import shapes, theme
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.hex import Cell, Place, Position, Stone, Swap, name_of
from solvers.hex.ideas.idea import Markup

_REGION = "#B9CFE6"
_STRIP = 44  # the height of the row that steps through the line
_CHIP = 50  # the width of each move's button there
_LONGEST_LINE = 8  # the most moves that the row has room for


class HexDiagram(MoveDiagram[HexJudge]):
    """Draws a reviewed move on the board, and steps through the line that follows it."""

    def __init__(self, match: HexMatch) -> None:
        super().__init__(HexJudge(match))
        self._view = BoardView(Layout(match.setup.size))
        self._stepped: AnyNode | None = None  # the move whose line is being stepped through
        self.step = 0  # how many moves of that line are on the board

    def draw(self, ui: Ui, box: Box, reviewed: ReviewedMove) -> None:
        canvas = ui.canvas
        view = self._view
        verdict = reviewed.after.verdict
        line = cells_named(verdict.line[:_LONGEST_LINE] if verdict else (), view.layout.size)
        if reviewed.after is not self._stepped or self.step > len(line):
            self._stepped = reviewed.after
            self.step = 0
        strip, board = box.cut_bottom(_STRIP)
        with canvas.clipped(board):
            view.draw_board(ui, board)
            if self.step:
                keys = self._draw_line(canvas, reviewed, line[: self.step])
            else:
                keys = self._draw_choice(canvas, reviewed)
        # The key is in a corner, since a label beside a stone would hide its neighbours.
        for place, (words, colour) in enumerate(keys.items()):
            mark, label = Box(box.right - 116, box.y + 12 + 26 * place, 108, 22).cut_left(22, 6)
            tinted = colour in (_REGION, *ideas.AREAS)
            canvas.circle(mark.centre, 8, colour if tinted else None, colour, 3)
            canvas.text(words, label, theme.STRONG, theme.WHITE)
        canvas.fill(strip, art.GROUND)
        add_zoom(ui, box, view.camera, left=True)
        if line:
            self._draw_steps(
                ui, strip.cut_left(48)[1].inset(4, 7), line, reviewed.after.state.to_move
            )

    def _draw_choice(self, canvas: Canvas, reviewed: ReviewedMove) -> dict[str, theme.Colour]:
        """Draw the move and the better one on the board as it was. Return the key to the marks."""
        view = self._view
        position = reviewed.before.state
        verdict = reviewed.after.verdict
        played, better = (_cell_of(move, position) for move in (reviewed.played, reviewed.better))
        markup = markup_of(verdict.drawing if verdict else None, position.size)
        if region := cells_named(verdict.region if verdict else (), position.size):
            view.draw_tint(canvas, region, _REGION)
            markup = markup._replace(areas=())
        self._draw_position(canvas, position, markup, position.to_move)
        if isinstance(last := reviewed.before.move, Place):
            view.draw_ring(canvas, last.cell, theme.Fixed.CURRENT, theme.WHITE, 0.32)
        for cell, colour, opacity in ((played, reviewed.colour, 1), (better, theme.GOLD, 0.5)):
            if cell:
                if not position[cell]:
                    view.draw_shape(canvas, art.stone(position.to_move, opacity), [cell])
                self._draw_highlight(canvas, cell, colour)
        keys = {reviewed.label: reviewed.colour} if played else {}
        keys |= {"Better": theme.GOLD} if better else {}
        keys |= {"Must play": _REGION} if region else {}
        return keys | _key_to(markup)

    def _draw_line(
        self, canvas: Canvas, reviewed: ReviewedMove, line: tuple[Cell, ...]
    ) -> dict[str, theme.Colour]:
        """Draw a line of play on the position after the move. Return the key to the marks."""
        view = self._view
        position = reviewed.after.state
        verdict = reviewed.after.verdict
        drawing = verdict.line_drawing if verdict and len(line) == 1 else None
        markup = markup_of(drawing, position.size)
        self._draw_position(canvas, position, markup, position.to_move)
        view.draw_sequence(canvas, line, position.to_move, opacity=1)
        view.draw_ring(canvas, line[-1], theme.Fixed.CURRENT)
        if not isinstance(reviewed.played, Place):
            return _key_to(markup)
        self._draw_highlight(canvas, reviewed.played.cell, reviewed.colour)
        return {reviewed.label: reviewed.colour} | _key_to(markup)

    def _draw_position(
        self, canvas: Canvas, position: Position, markup: Markup, mover: Stone
    ) -> None:
        ideas.draw_areas(canvas, self._view, markup)
        self._view.draw_stones(canvas, position)
        ideas.draw_pieces(canvas, self._view, markup, position, mover)

    def _draw_highlight(self, canvas: Canvas, cell: Cell, colour: theme.Colour) -> None:
        self._view.draw_ring(canvas, cell, theme.INK, size=1.12)
        self._view.draw_ring(canvas, cell, colour, size=1.04)

    def _draw_steps(self, ui: Ui, box: Box, line: tuple[Cell, ...], first: Stone) -> None:
        """Draw a chip for each move of the line. A click on the one on show puts the line away."""
        canvas = ui.canvas
        ui.shortcut(",", partial(setattr, self, "step", max(0, self.step - 1)))
        ui.shortcut(".", partial(setattr, self, "step", min(len(line), self.step + 1)))
        label, box = box.cut_left(108, 6)
        canvas.text("What follows it:", label, theme.CAPTION, theme.Fixed.FAINT)
        width = min(_CHIP, box.w / len(line) - 4)
        for number, cell in enumerate(line, 1):
            chip, box = box.cut_left(width, 4)
            go = partial(setattr, self, "step", 0 if number == self.step else number)
            tip = "Show the line up to here  (, and . step through it)"
            control_state = ui.add(Control(f"Line {number}", chip, go, tip=tip))
            colour = first if number % 2 else first.other
            marked = number == self.step or control_state.highlighted
            border = theme.Fixed.CURRENT if marked else theme.Fixed.FAINT
            canvas.rect(chip, art.INKS[colour], 15, border, 2 if marked else 1)
            canvas.text(name_of(cell), chip, theme.CAPTION_BOLD, art.INKS[colour.other], "centre")

    def thumbnail(self, node: AnyNode) -> Thumbnail:
        layout = self._view.layout
        shape = shapes.polygon(layout.corners(0.7), fill=art.WOOD)
        for colour in COLOURS:
            stones = map(layout.point, node.state.cells(colour))
            shape += "".join(shapes.circle(at, 23, fill=art.INKS[colour]) for at in stones)
        return Thumbnail(shape, layout.world, art.GROUND)

    def draw_player(self, canvas: Canvas, box: Box, seat: int) -> None:
        colour = COLOURS[seat ^ self.judge.match.line[-1].state.sides_swapped]
        canvas.circle(box.centre, 9, art.INKS[colour], theme.FAINT)


def _key_to(markup: Markup) -> dict[str, theme.Colour]:
    """Return the entry in the key for an idea's markup, as its words and its colour."""
    if markup.line:
        return {"The ladder": ideas.STONES}
    if markup == Markup():
        return {}
    return {"The idea": ideas.AREAS[0] if markup.areas else ideas.STONES}


def _cell_of(move: object, position: Position) -> Cell | None:
    """Return the cell to highlight for a move: its own, or for a swap the first stone's."""
    if isinstance(move, Swap):
        return [*position.cells(Stone.BLACK), *position.cells(Stone.WHITE)][0]
    return move.cell if isinstance(move, Place) else None
