"""The dialog that holds a move back until it has been judged."""

from functools import partial

from game.coach.modes import CoachingMode, Response, TutorAction
from game.coach.reviewing import judging_one
from game.coach.views import verdict_panel
from game.coach.views.badges import draw_grade
from game.coach.views.diagram import AnyDiagram, ReviewedMove
from game.shell.dialogs.dialog import FRAME_HEIGHT, MARGIN, Dialog
from game.shell.history import AnyNode
from game.shell.job import Job
from game.shell.scene import App
from game.shell.verdict import Verdict
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.jobs import Work

_UNNOTICED = 0.6  # seconds of waiting before the dialog shows itself
_WIDTH = 520


class Tutor(Dialog):
    """The dialog that grades a move before it is made, and shows the coach's response.

    `node` is where the move would lead. It is in no history yet, and `play` makes the move.
    """

    def __init__(
        self, app: App, diagram: AnyDiagram, node: AnyNode, mode: CoachingMode, play: Action
    ) -> None:
        super().__init__(app)
        self._diagram = diagram
        self._node = node
        self._mode = mode
        self._play = play
        self.response: Response | None = None
        self.showing = False  # whether the better move is on show
        self._waited = 0.0
        judge = diagram.judge
        self._job = Job(
            app.worker, judging_one, kernels=judge.kernels, doing="Looking at your move"
        )
        self._job.want(judge.grader(node.parent or node), judge.decision(node))

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if not self.response:
            self.app.ui.animate()
            if verdict := self._job.answer:
                self._node.verdict = verdict
                self.response = self._mode.respond(self._diagram.judge, verdict)
                if not self.response:
                    self._choose(TutorAction.PLAY)

    def close(self) -> None:
        self._job.cancel()
        super().close()

    def draw(self, ui: Ui) -> None:
        if self.response and (verdict := self._node.verdict):
            draw = self._draw_better if self.showing else self._draw_response
            draw(ui, self.response, verdict)
        elif self._waited < _UNNOTICED:
            ui.block()
            ui.cover("Tutor", ui.canvas.box)
            ui.shortcut("Esc", self.close)
        else:
            self._draw_waiting(ui)

    def _draw_waiting(self, ui: Ui) -> None:
        row, rest = self.frame(ui, "One moment", _WIDTH, 92).cut_top(36)
        if cause := self._job.failure:
            ui.canvas.paragraph(cause, row, theme.BODY, theme.BAD)
        else:
            widgets.working(ui, row, *(self._job.work or Work("Starting")))
        buttons = {"Play it anyway": TutorAction.PLAY} if self._mode.optional else {}
        self._draw_buttons(ui, rest, Response("", "", {**buttons, "Cancel": TutorAction.RETRACT}))

    def _draw_response(self, ui: Ui, response: Response, verdict: Verdict) -> None:
        canvas = ui.canvas
        inset = 48
        height = max(36, canvas.height_of(response.words, theme.PROSE, _WIDTH - 2 * MARGIN - inset))
        content = self.frame(ui, response.title, _WIDTH, height + 20 + theme.BUTTON)
        draw_grade(canvas, (content.x + 16, content.y + 18), verdict.grade, 16)
        canvas.paragraph(response.words, content.cut_left(inset)[1], theme.PROSE)
        self._draw_buttons(ui, content, response)

    def _draw_better(self, ui: Ui, response: Response, verdict: Verdict) -> None:
        """Draw the board with the person's move and the better one, and the reasons."""
        window = ui.canvas.box
        judge = self._diagram.judge
        content = self.frame(ui, "What is better", window.w - 48, window.h - 48 - FRAME_HEIGHT)
        side, board = content.cut_right(380, 16)
        ui.hide_buttons = True
        self._diagram.draw(ui, board, ReviewedMove.of(judge, self._node))
        ui.hide_buttons = False
        with scrolling(ui, side.cut_bottom(theme.BUTTON, 8)[1], "Better") as column:
            verdict_panel.draw_reasons(ui.canvas, column, judge, verdict, played="Yours")
        buttons = {
            label: what for label, what in response.buttons.items() if what is not TutorAction.SHOW
        }
        self._draw_buttons(ui, side, response._replace(buttons=buttons))

    def _draw_buttons(self, ui: Ui, box: Box, response: Response) -> None:
        row = box.cut_bottom(theme.BUTTON)[0]
        for place, (label, what) in enumerate(response.buttons.items()):
            cell, row = row.cut_right(max(104, widgets.button_width(ui.canvas, label) + 8), 8)
            button = widgets.button if place else widgets.main_button
            button(ui, cell, label, partial(self._choose, what))

    def _choose(self, what: TutorAction | Action) -> None:
        """Do what a button of the dialog stands for."""
        if what is TutorAction.SHOW:
            self.showing = True
            self._mode.note_help()
            return
        self.close()
        if what is TutorAction.PLAY:
            self._play()
        elif not isinstance(what, TutorAction):
            what()
