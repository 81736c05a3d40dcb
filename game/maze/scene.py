"""The scene that joins the maze's controller to its views and dialogs."""

from game.coach.coached_scene import CoachedScene
from game.maze.controller import MazeController, SaveFigures, ShowFigures
from game.maze.dialogs import NewMaze
from game.maze.match import MazeMatch
from game.maze.views import cards, evaluation
from game.maze.views.panel import draw_panel
from game.shell.controller import NextGame
from game.shell.scene import App, Game
from game.ui import theme
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box


class MazeScene(CoachedScene[MazeController]):
    """The maze's screen. A new maze keeps the searchers that were being watched in the last."""

    controller_type = MazeController

    def __init__(self, app: App, game: Game, match: MazeMatch) -> None:
        super().__init__(app, game, match)
        if isinstance(app.scene, MazeScene):
            self.controller.jobs.watch(app.scene.controller.jobs.algorithms)

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        draw_panel(ui, side, self.controller)
        if self.controller.jobs.racing:
            strip, main = main.cut_bottom(184 if main.h > 700 else 156, theme.GUTTER)
            self.bubble = cards.draw_race(ui, main, self.controller)
            evaluation.draw_strip(ui, strip, self.controller)
        else:
            self.bubble = cards.draw_single(ui, main, self.controller)
        self._boards = main

    def draw_on_top(self, ui: Ui) -> None:
        if self.bubble:
            title, words = self.bubble
            draw_bubble(ui.canvas, words, Box.around(ui.mouse, 0, 36), title)

    def picture_box(self, ui: Ui) -> Box:
        return self._boards

    def ask(self, question: object) -> None:
        match question:
            case NextGame():
                self.app.show_dialog(NewMaze(self.app, self.game, self.controller.match))
            case SaveFigures(result):
                evaluation.ask_to_export(self.app, result)
            case ShowFigures(result):
                self.app.show_dialog(evaluation.FigureTable(self.app, result))
            case _:
                super().ask(question)
