"""The plank swamp on the table."""

from game.coach.coached_scene import CoachedScene
from game.planks.controller import PlanksController
from game.planks.views.board import add_keys, draw_board
from game.planks.views.panel import draw_panel
from game.planks.views.swamp import Swamp
from game.ui.controls import Ui
from game.ui.layout import Box


class PlanksScene(CoachedScene[PlanksController]):
    controller_type = PlanksController

    def shown(self) -> None:
        self.swamp = Swamp(self.controller.level, self.controller.camera)

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        if not self.controller.editing:
            add_keys(ui, self.controller)  # first, so that the panel may take Enter for a button
        draw_panel(ui, side, self.controller)
        if self.swamp.camera is not self.controller.camera:  # the level has changed its size
            self.shown()
        draw_board(ui, main, self.controller, self.swamp)
