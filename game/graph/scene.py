"""The scene of a graph, which shows either the lab or the editor."""

from game.graph.controller import GraphController
from game.graph.views.editing import EditorView
from game.graph.views.renderer import GraphRenderer
from game.graph.views.screen import GraphScreen
from game.lab.scene import LabScene
from game.ui.controls import Ui
from game.ui.layout import Box


class GraphScene(LabScene[GraphController]):
    """Wires a graph's controller to the lab's screen and the editor, which share one renderer."""

    controller_type = GraphController

    def shown(self) -> None:
        self.renderer = GraphRenderer(self.controller.match.state.drawing)
        self.screen = GraphScreen(self.controller, self.renderer)
        self.editor_view = EditorView(self.controller, self.renderer)

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        game = self.controller
        state = game.match.state
        marked = game.page.marked if game.page else ()
        self.renderer.set_graph(game.editor.drawing, state.start, state.goal, marked, game.editing)
        if game.editing:
            self.editor_view.draw(ui, main, side)
            self.screen.whole_box = self.screen.board_box = main
        else:
            super().draw_match(ui, main, side)

    @property
    def why_no_pdf(self) -> str | None:
        return "Leave the editor first" if self.controller.editing else super().why_no_pdf

    def autosave(self) -> None:
        """Save the match, unless it is an example that has been neither edited nor saved.

        Such an example must not take Continue away from a person's own graph.
        """
        match = self.controller.match
        if not match.example or self.slot.path or match.state.drawing is not match.start.drawing:
            super().autosave()

    def leave(self) -> None:
        self.editor_view.commit_typing()
        super().leave()
