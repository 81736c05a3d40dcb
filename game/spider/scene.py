"""The scene that joins the spider's controller to its views and dialogs."""

from game.levels.scene import PuzzleScene
from game.shell.controller import NextGame
from game.spider.controller import SpiderController, WhichMaze
from game.spider.dialogs import MazePicker, NewMaze
from game.spider.views.board import Board
from game.spider.views.panel import draw_panel
from game.ui.controls import Ui
from game.ui.layout import Box


class SpiderScene(PuzzleScene[SpiderController]):
    """The screen of one of the spider's mazes."""

    controller_type = SpiderController

    def shown(self) -> None:
        self.board = Board(self.controller)
        self.controller.greet()

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        draw_panel(ui, side, self.controller)
        self.board.draw(ui, main)

    def ask(self, question: object) -> None:
        if isinstance(question, WhichMaze):
            self.app.show_dialog(MazePicker(self.app, self.game, self.controller.match))
        elif isinstance(question, NextGame) and self.controller.match.in_sandbox:
            self.app.show_dialog(NewMaze(self.app, self.game, self.controller.maze))
        else:
            super().ask(question)
