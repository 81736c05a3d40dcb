"""The lab's screen, with what a graph adds: its guide, its two ends, and the way to the editor."""

from functools import partial

from game.graph.controller import GraphController
from game.graph.match import Change
from game.lab.views.banner import Note
from game.lab.views.screen import Screen
from game.lab.views.stage import Stage
from game.shell.views import actions
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from solvers.lab.words import Words


class GraphScreen(Screen):
    def __init__(self, game: GraphController, stage: Stage) -> None:
        super().__init__(game, stage)
        self._game = game
        self.last_button = lambda ui, box: actions.edit(
            ui, box, game.toggle_editing, False, "Change the graph"
        )
        self.story_foot = self._draw_foot

    def idle_words(self) -> Words:
        state = self._game.match.state
        if not state.drawing.vertices:
            return Words("The graph is empty.", "Press Edit to draw one.")
        if state.start is None:
            return Words(
                "Click the vertex where the search starts.", "Or use the arrows and Enter."
            )
        return Words("Now click its goal.") if state.goal is None else super().idle_words()

    def notes(self) -> list[Note]:
        game, number, example = self._game, self._game.match.state.page, self._game.match.example
        if not example or number is None or game.quiz:
            return super().notes()
        count = len(example.pages)
        buttons: list[tuple[str, str, Action]] = [
            ("Back", "B", partial(game.turn_to, number - 1))
        ] * bool(number)
        more = ("Next", "N", partial(game.turn_to, number + 1))
        buttons.append(more if number + 1 < count else ("More examples", "N", game.new_game))
        title = example.title + f" · {number + 1} of {count}" * (count > 1)
        return [Note(title, example.pages[number].words, theme.ACCENT, buttons), *super().notes()]

    def _draw_foot(self, ui: Ui, box: Box) -> Box:
        row, rest = box.cut_bottom(28, 4)
        draw_ends(ui, row, self._game, str(self._game.chosen))
        return rest


def draw_ends(ui: Ui, box: Box, game: GraphController, name: str) -> None:
    state, (left, right) = game.match.state, box.columns(2, 6)
    for cell, role, icon, now, change in (
        (left, "start", "house", state.start, Change(start=name)),
        (right, "goal", "flag", state.goal, Change(goal=name)),
    ):
        already = f"It is the {role} already" if now == name else None
        widgets.slim_button(
            ui, cell, f"Make it the {role}", partial(game.play, change), icon=icon, disabled=already
        )
