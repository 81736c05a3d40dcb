"""The lab's scenes, which wire its controller to its screen and its dialogs."""

from collections import ChainMap
from functools import partial
from typing import TypeVar

from game.lab.controller import AnyLabController, LabController
from game.lab.match import LabMatch
from game.lab.views.options import Options, OptionsDialog
from game.lab.views.screen import LabScreen
from game.lab.views.tree import TreeRenderer
from game.shell.dialogs.pictures import ask_for_picture
from game.shell.scene import App, Game
from game.shell.window.match_scene import MatchScene
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box

C = TypeVar("C", bound=AnyLabController)


class LabScene(MatchScene[C]):
    """The base of every scene of the lab. A subclass makes its `screen`."""

    screen: LabScreen

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        self.screen.draw(ui, main._replace(w=side.right - main.x))

    def ask(self, question: object) -> None:
        if isinstance(question, Options):
            self.app.show_dialog(OptionsDialog(self.app, question))
        else:
            super().ask(question)

    def ask_for_picture(self) -> None:
        """End any quiz, and ask how much of the screen to save as a picture."""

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
        return self.screen.whole_box if whole else self.screen.board_box


class ProblemScene(LabScene[LabController[LabMatch]]):
    """The lab on a game's problem or a trace. It is never autosaved, and Back leaves it."""

    controller_type = LabController[LabMatch]
    is_detour = True

    def __init__(self, app: App, game: Game, match: LabMatch) -> None:
        super().__init__(app, game, match)
        renderers = ChainMap(*(dict(each.screens.renderers) for each in app.games))
        problem = match.problem
        renderer = renderers[type(problem)](problem) if problem else None
        if not renderer or not renderer.can_draw:
            renderer = TreeRenderer()
        self.screen = LabScreen(self.controller, renderer)

    def autosave(self) -> None:
        pass
