"""The scene that joins the maze's controller to its views and dialogs."""

from game.levels.scene import PuzzleScene
from game.maze.controller import MazeController, SaveFigures, ShowFigures
from game.maze.dialogs import NewMaze
from game.maze.match import MazeMatch
from game.maze.views import cards, comparison, evaluation
from game.maze.views.level_panel import draw_level_panel
from game.maze.views.panel import draw_panel
from game.maze.views.scenery.garden import Garden
from game.shell.controller import NextGame
from game.shell.scene import App, Game
from game.ui import theme
from game.ui.controls import Ui, draw_bubble
from game.ui.layout import Box


class MazeScene(PuzzleScene[MazeController]):
    """The maze's screen. In the sandbox, a new maze keeps the searchers that were watched."""

    controller_type = MazeController

    def __init__(self, app: App, game: Game, match: MazeMatch) -> None:
        super().__init__(app, game, match)
        self._garden = Garden(self.controller.camera)
        if (
            isinstance(app.scene, MazeScene)
            and app.scene.controller.match.in_sandbox
            and match.in_sandbox
        ):
            self.controller.jobs.watch(app.scene.controller.jobs.algorithms)

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        game = self.controller
        (draw_panel if game.shows_tools else draw_level_panel)(ui, side, game)
        self.bubble = None
        if game.jobs.racing:
            if game.shows_tools:
                strip, main = main.cut_bottom(184 if main.h > 700 else 156, theme.GUTTER)
                evaluation.draw_strip(ui, strip, game)
            self.bubble = cards.draw_race(ui, main, game)
        elif game.jobs.comparison.answer and not (
            game.jobs.watching or game.editing or game.animation
        ):
            comparison.draw_comparison(ui, main, game)
        else:
            self.bubble = cards.draw_single(ui, main, game, self._garden)
        self._boards = main

    def draw_on_top(self, ui: Ui) -> None:
        if self.bubble:
            title, words = self.bubble
            draw_bubble(ui.canvas, words, Box.around(ui.mouse, 0, 36), title)

    def picture_box(self, ui: Ui) -> Box:
        return self._boards

    def ask(self, question: object) -> None:
        match question:
            case NextGame() if self.controller.shows_tools:
                self.app.show_dialog(NewMaze(self.app, self.game, self.controller.match))
            case SaveFigures(result):
                evaluation.ask_to_export(self.app, result)
            case ShowFigures(result):
                self.app.show_dialog(evaluation.FigureTable(self.app, result))
            case _:
                super().ask(question)
