"""The dialog that steps through the test of who has won a full board."""

from functools import partial

from game.hex.layout import Layout
from game.hex.views.marks import BoardView
from game.hex.winner import views
from game.hex.winner.controller import WinnerStepper, WinTest
from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.shell.views.stepping import draw_sentence, draw_step_bar
from game.ui import widgets
from game.ui.controls import Ui
from solvers.hex import Position

_TIPS = {
    WinTest.UNION_FIND: "Merge stones that touch into sets, and compare the two edges’ roots  (1)",
    WinTest.PATH_SEARCH: "Search breadth first from the north edge for the south  (2)",
}


class WinnerDialog(Dialog):
    """Shows the board beside union-find's forest, or beside the path search's queue."""

    def __init__(self, app: App, position: Position) -> None:
        super().__init__(app)
        self.stepper = WinnerStepper(position)
        self._view = BoardView(Layout(position.size))

    def update(self, seconds: float) -> None:
        if self.stepper.playback.advance(seconds):
            self.app.ui.animate()

    def draw(self, ui: Ui) -> None:
        stepper, window = self.stepper, ui.canvas.box
        room = self.frame(ui, "Who has won?", min(1500, window.w - 32), min(800, window.h))
        banner, room = room.cut_top(80, 10)
        bar, room = room.cut_bottom(40, 10)
        side, board = room.cut_right(room.w * 0.42, 14)
        step = stepper.step
        draw_sentence(ui.canvas, banner, "", step.words)
        views.draw_board(ui, board, self._view, stepper.position, step)
        draw_structure = (
            views.draw_forest if stepper.test is WinTest.UNION_FIND else views.draw_queue
        )
        draw_structure(ui, side, step)

        cell, bar = bar.cut_right(220, 12)
        titles = {test: test.value for test in WinTest}
        widgets.choice(ui, cell.centred(h=34), "Test", titles, stepper.test, stepper.choose, _TIPS)
        for number, test in enumerate(WinTest, 1):
            ui.shortcut(str(number), partial(stepper.choose, test))
        draw_step_bar(ui, bar, stepper.playback)
