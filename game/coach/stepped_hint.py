"""A hint in three steps, on a card above the board: the idea, the place, the move."""

from game.coach.judge import AnyJudge
from game.coach.reviewing import hinting
from game.shell.history import AnyNode
from game.shell.job import Job
from game.shell.worker import Worker
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box

_STEPS = ("The idea", "The place", "The move")


class SteppedHint:
    """A hint that is revealed step by step. `show_all` shows the game's own hint at the end."""

    def __init__(self, worker: Worker, judge: AnyJudge, node: AnyNode, show_all: Action) -> None:
        self.node = node
        self.step = 0
        self._show_all = show_all
        self.open = True
        self.job = Job(worker, hinting, kernels=judge.kernels)
        self.job.want(judge.grader(node))

    def advance(self) -> None:
        """Reveal the next step, or after the last, close and show the game's own hint."""
        if self.step + 1 < len(_STEPS):
            self.step += 1
        else:
            self.close()
            self._show_all()

    def close(self) -> None:
        self.open = False
        self.job.cancel()

    def draw(self, ui: Ui, box: Box) -> None:
        canvas = ui.canvas
        steps = self.job.answer
        canvas.rect(box, theme.GOLD_PANEL, theme.PANEL_RADIUS, theme.BEST)
        close, rest = box.inset(10, 6).cut_right(30, 6)
        more, rest = rest.cut_right(116, 10)
        title, rest = rest.cut_left(104)
        canvas.icon("lightbulb", (title.x + 12, title.centre[1]), theme.GOLD_TEXT)
        canvas.text(_STEPS[self.step], title.cut_left(28)[1], theme.STRONG, theme.GOLD_TEXT)
        if steps:
            words = " ".join(steps[: self.step + 1]) if self.step < 2 else steps.move
            fits = canvas.height_of(words, theme.BODY, rest.w) <= rest.h
            style = theme.BODY if fits else theme.TINY
            height = min(rest.h, canvas.height_of(words, style, rest.w))
            with canvas.clipped(box):
                canvas.paragraph(words, rest.centred(h=height), style, theme.TEXT)
        elif work := self.job.work:
            widgets.working(ui, rest.centred(h=24), work.words, None)
        label = (*_STEPS, "All the advice")[self.step + 1]
        widgets.slim_button(ui, more.centred(h=30), label, self.advance, tip=f"{label}  (H)")
        widgets.quiet_button(
            ui, close.centred(h=30), "", self.close, icon="x", tip="Close the hint"
        )
