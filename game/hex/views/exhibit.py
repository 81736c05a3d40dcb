"""Hex in a review."""

from game.coach.views.exhibit import Exhibit, Moment, Sketch, add_zoom
from game.hex.judge import SEATS, HexJudge
from game.hex.layout import Layout
from game.hex.match import HexMatch
from game.hex.views import art
from game.hex.views.marks import BoardView
from game.shell.history import AnyNode
from game.ui import shapes, theme
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.hex import Cell, Place, Position, Stone, Swap, name_of

_REGION = "#B9CFE6"


class HexExhibit(Exhibit[HexJudge]):
    def __init__(self, match: HexMatch) -> None:
        super().__init__(HexJudge(match))
        self._view = BoardView(Layout(match.setup.size))

    def draw(self, ui: Ui, box: Box, moment: Moment) -> None:
        canvas, view, position = ui.canvas, self._view, moment.before.state
        played, better = (_cell_of(move, position) for move in (moment.played, moment.better))
        with canvas.clipped(box):
            view.draw_board(ui, box)
            region = moment.after.verdict.region if moment.after.verdict else ()
            empty = position.cells(Stone.EMPTY)
            view.draw_tint(canvas, (cell for cell in empty if name_of(cell) in region), _REGION)
            view.draw_stones(canvas, position)
            if isinstance(last := moment.before.move, Place):
                view.draw_ring(canvas, last.cell, theme.Fixed.CURRENT, theme.WHITE, 0.32)
            for cell, colour, opacity in ((played, moment.colour, 1), (better, theme.GOLD, 0.5)):
                if cell:
                    if not position[cell]:
                        view.draw_shape(canvas, art.stone(position.to_move, opacity), [cell])
                    view.draw_ring(canvas, cell, theme.INK, size=1.12)
                    view.draw_ring(canvas, cell, colour, size=1.04)
        keys = {moment.label: moment.colour} if played else {}
        keys |= {"Better": theme.GOLD} if better else {}
        keys |= {"Must play": _REGION} if region else {}
        # In a corner, since beside its stone a label would hide the neighbours that matter most.
        for place, (words, colour) in enumerate(keys.items()):
            mark, label = Box(box.right - 116, box.y + 12 + 26 * place, 108, 22).cut_left(22, 6)
            canvas.circle(mark.centre, 8, colour if colour == _REGION else None, colour, 3)
            canvas.text(words, label, theme.STRONG, theme.WHITE)
        add_zoom(ui, box, view.camera, left=True)

    def sketch(self, node: AnyNode) -> Sketch:
        layout = self._view.layout
        shape = shapes.polygon(layout.corners(0.7), fill=art.WOOD)
        for colour in SEATS:
            stones = map(layout.point, node.state.cells(colour))
            shape += "".join(shapes.circle(at, 23, fill=art.INKS[colour]) for at in stones)
        return Sketch(shape, layout.world, art.GROUND)

    def draw_player(self, canvas: Canvas, box: Box, seat: int) -> None:
        canvas.circle(box.centre, 9, art.INKS[SEATS[seat]], theme.FAINT)


def _cell_of(move: object, position: Position) -> Cell | None:
    if isinstance(move, Swap):
        return [*position.cells(Stone.BLACK), *position.cells(Stone.WHITE)][0]
    return move.cell if isinstance(move, Place) else None
