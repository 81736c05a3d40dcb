"""A graph on the table: in the lab, or in the editor."""

from game.graph.controller import GraphController
from game.graph.views.editing import Editing
from game.graph.views.screen import GraphScreen
from game.graph.views.stage import GraphStage
from game.lab.scene import LabScene
from game.ui.controls import Ui
from game.ui.layout import Box


class GraphScene(LabScene[GraphController]):
    controller_type = GraphController

    def shown(self) -> None:
        self.stage = GraphStage(self.controller.match.state.drawing)
        self.screen = GraphScreen(self.controller, self.stage)
        self.editing = Editing(self.controller, self.stage)

    def draw_table(self, ui: Ui, main: Box, side: Box) -> None:
        game, state = self.controller, self.controller.match.state
        marked = game.page.marked if game.page else ()
        self.stage.show(game.editor.drawing, state.start, state.goal, marked, game.editing)
        if game.editing:
            self.editing.draw(ui, main, side)
            self.screen.whole = self.screen.board = main
        else:
            super().draw_table(ui, main, side)

    def autosave(self) -> None:
        """An example that has only been read must not take Continue from a person's own graph."""
        match = self.controller.match
        if not match.example or self.slot.path or match.state.drawing is not match.start.drawing:
            super().autosave()

    def leave(self) -> None:
        self.editing.commit()
        super().leave()
