"""The dialog for a file that can be read in two ways."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from game.shell.dialogs.dialog import MARGIN, Dialog
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.errors import Ambiguous, Question, printable
from solvers.wording import sentence

Answers = Mapping[str, Any]

_WIDTH = 760
_ROW = 24
_QUESTION = 34
_GAP = 8
_MAX_COLUMNS = 8  # that are shown


class ImportPreview(Dialog):
    """Shows an ambiguous file's first rows and its reader's questions. `done` gets the answers."""

    def __init__(
        self, app: App, name: str, ambiguity: Ambiguous, done: Callable[[Answers], object]
    ) -> None:
        super().__init__(app)
        self._name = name
        self._ambiguity = ambiguity
        self._done = done
        self._words = sentence(ambiguity.cause.rpartition(f"{printable(name)}: ")[2])
        self.answers = {question.option: question.likely for question in ambiguity.questions}

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        rows = self._ambiguity.rows
        questions = self._ambiguity.questions
        words_height = canvas.height_of(self._words, theme.PROSE, _WIDTH - 2 * MARGIN)
        table_height = len(rows) * _ROW + 8
        height = words_height + table_height + len(questions) * (_QUESTION + _GAP) + 32
        content = self.frame(ui, f"How should {self._name} be read?", _WIDTH, height + theme.BUTTON)
        words, content = content.cut_top(words_height, 12)
        canvas.paragraph(self._words, words, theme.PROSE)
        table, content = content.cut_top(table_height, 12)
        self._draw_rows(ui, table)
        for question in questions:
            row, content = content.cut_top(_QUESTION, _GAP)
            self._draw_question(ui, row, question)
        accept, rest = content.cut_bottom(theme.BUTTON)[0].cut_right(110, theme.GUTTER)
        widgets.button(ui, rest.cut_right(110)[0], "Cancel", self.close)
        widgets.main_button(ui, accept, "Open", self._accept, disabled=self._objection())

    def _draw_rows(self, ui: Ui, box: Box) -> None:
        rows = self._ambiguity.rows
        ui.canvas.rect(box, theme.WINDOW)
        width = min(_MAX_COLUMNS, max(map(len, rows), default=1))
        for cells, line in zip(rows, box.inset(10, 4).rows(len(rows) or 1), strict=False):
            for cell, place in zip(cells, line.columns(max(4, width), _GAP), strict=False):
                ui.canvas.text(printable(cell[:80]), place, theme.BODY)

    def _draw_question(self, ui: Ui, box: Box, question: Question) -> None:
        label, box = box.cut_left(150, _GAP)
        ui.canvas.text(question.prompt, label, theme.BODY, theme.SOFT)
        labels = {value: printable(name[:40]) for name, value in question.answers.items()}
        chosen = self.answers[question.option]
        choose = partial(self.answers.__setitem__, question.option)
        needed = sum(ui.canvas.width_of(name, theme.CAPTION_BOLD) + 16 for name in labels.values())
        if needed <= box.w:
            widgets.choice(ui, box, question.prompt, labels, chosen, choose)
            return
        values = list(labels)  # too many to stand side by side, so arrows go through them
        place = values.index(chosen) if chosen in values else -1
        for way, icon, word in (
            (-1, "arrow-left", "the one before"),
            (1, "arrow-right", "the next"),
        ):
            button, box = box.cut_left(_QUESTION, 4)
            step = partial(choose, values[(place + way) % len(values)])
            widgets.button(ui, button, "", step, icon=icon, tip=f"{question.prompt}: {word}")
        ui.canvas.text(labels.get(chosen, "Choose one"), box.inset(8, 0), theme.ROW_TITLE)

    def _objection(self) -> str | None:
        """Return why the answers cannot be accepted yet, or None if they can."""
        chosen = list(self.answers.values())
        if None in chosen:
            return "Choose an answer first"
        return "Each must be a different column" if len(set(chosen)) < len(chosen) else None

    def _accept(self) -> None:
        self.close()
        self._done(self.answers)
