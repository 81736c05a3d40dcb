"""The lab's screen, with what a graph adds: its guide, its two ends, and the way to the editor."""

from functools import partial

from game.graph.controller import GraphController
from game.graph.match import Change
from game.lab.views.banner import Callout, CalloutButton
from game.lab.views.renderer import ProblemRenderer
from game.lab.views.screen import LabScreen
from game.shell.views import actions
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab.explanations import Explanation


class GraphScreen(LabScreen):
    """The lab's screen for a graph, with an Edit button and the pages of an example's guide."""

    def __init__(self, game: GraphController, renderer: ProblemRenderer) -> None:
        super().__init__(game, renderer)
        self._game = game
        self.draw_last_button = self._draw_edit_button
        self.draw_story_buttons = self._draw_end_buttons

    def idle_explanation(self) -> Explanation:
        state = self._game.match.state
        if not state.drawing.vertices:
            return Explanation("The graph is empty.", "Press Edit to draw one.")
        if state.start is None:
            headline = "Click the vertex where the search starts."
            return Explanation(headline, "Or use the arrows and Enter.")
        if state.goal is None:
            return Explanation("Now click its goal.", "Or choose No goal, among the options (O).")
        return super().idle_explanation()

    def callouts(self) -> list[Callout]:
        game = self._game
        example = game.match.example
        number = game.match.state.page
        if not example or number is None or game.quiz:
            return super().callouts()
        count = len(example.pages)
        buttons: list[CalloutButton] = []
        if number > 0:
            buttons.append(("Back", "B", partial(game.turn_to, number - 1)))
        if number + 1 < count:
            buttons.append(("Next", "N", partial(game.turn_to, number + 1)))
        else:
            buttons.append(("More examples", "N", game.new_game))
        title = f"{example.title} · {number + 1} of {count}" if count > 1 else example.title
        if not game.guide_applies:
            title = f"Before your change · {title}"
            buttons.insert(0, ("Change it back", "", partial(game.turn_to, number)))
        guide = Callout(title, example.pages[number].words, theme.ACCENT, buttons)
        return [guide, *super().callouts()]

    def _draw_edit_button(self, ui: Ui, box: Box) -> None:
        actions.edit(ui, box, self._game.toggle_editing, False, "Change the graph")

    def _draw_end_buttons(self, ui: Ui, box: Box) -> Box:
        """Offer to make the chosen vertex the start or the goal. Returns the room that is left."""
        row, rest = box.cut_bottom(28, 4)
        draw_end_buttons(ui, row, self._game, str(self._game.chosen))
        return rest


def draw_end_buttons(ui: Ui, box: Box, game: GraphController, name: str) -> None:
    """Draw the two buttons that make a vertex the start or the goal of the search."""
    state = game.match.state
    left, right = box.columns(2, 6)
    for cell, role, icon, holder, change in (
        (left, "start", "house", state.start, Change(start=name)),
        (right, "goal", "flag", state.goal, Change(goal=name)),
    ):
        why_not = f"It is the {role} already" if holder == name else None
        play = partial(game.play, change)
        widgets.slim_button(ui, cell, f"Make it the {role}", play, icon=icon, disabled=why_not)
