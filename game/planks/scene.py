"""The scene that joins the plank swamp's controller to its views."""

from game.levels.scene import PuzzleScene
from game.planks.controller import PlanksController
from game.planks.views.board import add_keys, draw_board
from game.planks.views.panel import draw_panel
from game.planks.views.swamp import Swamp
from game.ui.controls import Ui
from game.ui.layout import Box


class PlanksScene(PuzzleScene[PlanksController]):
    """The screen of one level."""

    controller_type = PlanksController

    def shown(self) -> None:
        self.swamp = Swamp(self.controller.level, self.controller.camera)

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        if not self.controller.editing:
            add_keys(ui, self.controller)  # First, so that a button of the panel can take Enter.
        draw_panel(ui, side, self.controller)
        if self.swamp.camera is not self.controller.camera:  # The level has changed its size.
            self.shown()
        draw_board(ui, main, self.controller, self.swamp)
