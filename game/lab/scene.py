"""The lab's scenes, which wire its controller to its screen and its dialogs."""

from collections import ChainMap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.lab.controller import AnyLabController, LabController, StepHeap
from game.lab.handouts.document import MAX_PAGES, PDF, Document, DocumentRecorder
from game.lab.handouts.pages import steps_document, steps_for_pages, worksheet_document
from game.lab.heap.scene import open_heap
from game.lab.match import LabMatch
from game.lab.views.options import Options, OptionsDialog
from game.lab.views.screen import LabScreen
from game.lab.views.tree import TreeRenderer
from game.shell.dialogs.picker import FilePicker, dated_name
from game.shell.dialogs.pictures import ask_for_picture
from game.shell.scene import App, Game
from game.shell.window.match_scene import MatchScene
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab.worksheet import why_no_worksheet
from solvers.wording import counted

C = TypeVar("C", bound=AnyLabController)


class LabScene(MatchScene[C]):
    """The base of every scene of the lab. A subclass makes its `screen`."""

    screen: LabScreen

    def draw_match(self, ui: Ui, main: Box, side: Box) -> None:
        self.screen.draw(ui, main._replace(w=side.right - main.x))

    def ask(self, question: object) -> None:
        if isinstance(question, Options):
            self.app.show_dialog(OptionsDialog(self.app, question))
        elif isinstance(question, StepHeap):
            open_heap(self.app, question)
        else:
            super().ask(question)

    def ask_for_picture(self) -> None:
        """End any quiz, and ask what to save: a picture of how much of the screen, or a PDF."""

        def ask(whole: bool) -> None:
            box_of = partial(self._picture_box, whole)
            ask_for_picture(self.app, self, self.controller, box_of)

        game = self.controller
        game.quiz = None
        steps, worksheet = "A PDF of the steps", "A worksheet and its key"
        pages = steps_for_pages(game)
        about_steps = f"{counted(len(pages), 'page')}, one for each step"
        if len(pages) <= game.playback.length:
            about_steps = f"A PDF has up to {MAX_PAGES} pages, here from step {pages[0]:,} on"
        make_steps = partial(steps_document, self.screen)
        make_worksheet = partial(worksheet_document, game, self.screen.renderer)
        options = [
            ("With the inspector", "The frontier and the pseudocode too", partial(ask, True)),
            ("The board and its sentence", "", partial(ask, False)),
            (steps, about_steps, partial(self._ask_for_pdf, "steps", make_steps)),
            (
                worksheet,
                "A PDF with a blank table to fill in, and then the answers",
                partial(self._ask_for_pdf, "worksheet", make_worksheet),
            ),
        ]
        disabled = dict.fromkeys((steps, worksheet), self.why_no_pdf) if self.why_no_pdf else {}
        if not disabled and (reason := why_no_worksheet(game.traces[game.lane])):
            disabled[worksheet] = reason
        corner = Box(self.app.ui.canvas.box.right, 0, 0, theme.TOP_BAR - 6)
        self.ask(Options("Save a picture or a PDF", corner, options, disabled=disabled))

    @property
    def why_no_pdf(self) -> str | None:
        """The reason why no PDF can be made just now, or None if one can."""
        return None if self.controller.traces else "There is no search yet"

    def _ask_for_pdf(self, stem: str, make: Callable[[], Document]) -> None:
        """Ask for a file name, and save there the document that `make` returns."""

        def record(path: Path) -> None:
            self.app.show_dialog(DocumentRecorder(self.app, make(), path))

        self.app.show_dialog(FilePicker(self.app, "Save a PDF", record, dated_name(stem, PDF)))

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
