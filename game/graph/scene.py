"""A graph on the table."""

from game.graph.controller import GraphController
from game.graph.views.board import draw_board
from game.graph.views.panel import draw_panel
from game.graph.views.picture import Picture
from game.shell.window.table import Table
from game.ui.backdrop import Backdrop
from game.ui.controls import Ui
from game.ui.layout import Box


class GraphTable(Table[GraphController]):
    controller_type = GraphController

    def shown(self) -> None:
        self._backdrop = Backdrop(Picture(self.controller.match).paint)

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        draw_board(ui, main, self.controller, self._backdrop)
        draw_panel(ui, side, self.controller)
