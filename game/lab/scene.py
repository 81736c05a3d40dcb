"""The lab on the table."""

from collections import ChainMap
from functools import partial
from typing import Any, TypeVar

from game.lab.controller import LabController
from game.lab.match import LabMatch
from game.lab.views.options import Options, OptionsDialog
from game.lab.views.screen import Screen
from game.lab.views.tree import TreeStage
from game.shell.dialogs.pictures import ask_for_picture
from game.shell.scene import App, Game
from game.shell.window.match_scene import MatchScene
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box

C = TypeVar("C", bound=LabController[Any])


class LabScene(MatchScene[C]):
    screen: Screen

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        self.screen.draw(ui, main._replace(w=side.right - main.x))

    def ask(self, question: object) -> None:
        if isinstance(question, Options):
            self.app.show_dialog(OptionsDialog(self.app, question))
        else:
            super().ask(question)

    def ask_for_picture(self) -> None:
        def ask(whole: bool) -> None:
            box_of = partial(self._picture_box, whole)
            ask_for_picture(self.app, self, self.controller, box_of)

        self.controller.quiz = None
        options = [
            ("With the inspector", "The frontier and the pseudocode too", partial(ask, True)),
            ("The board and its sentence", "", partial(ask, False)),
        ]
        corner = Box(self.app.ui.canvas.box.right, 0, 0, theme.TOP_BAR - 6)
        self.ask(Options("Save a picture", corner, options))

    def _picture_box(self, whole: bool, ui: Ui) -> Box:
        return self.screen.whole if whole else self.screen.board


class ProblemScene(LabScene[LabController[LabMatch]]):
    """Nothing is built here, so nothing is autosaved, and Back returns to the game."""

    controller_type, is_detour = LabController[LabMatch], True

    def __init__(self, app: App, game: Game, match: LabMatch) -> None:
        super().__init__(app, game, match)
        stages = ChainMap(*(dict(each.screens.stages) for each in app.games))
        problem = match.problem
        stage = stages[type(problem)](problem) if problem else None
        self.screen = Screen(self.controller, stage if stage and stage.fits else TreeStage())

    def autosave(self) -> None:
        pass
