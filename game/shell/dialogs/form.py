"""A dialog of labelled rows and one main button, as for setting up a new puzzle."""

import random
from abc import abstractmethod
from collections.abc import Callable
from typing import TypeVar

from game.shell.dialogs.dialog import Dialog
from game.shell.dialogs.waiting import JobDialog
from game.shell.job import Job
from game.shell.match import AnyMatch
from game.shell.scene import App, Game
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.text_field import TextField, text_field

T = TypeVar("T")

_ROW = 36
_GAP = 10
_LABEL = 130


class NumberField(TextField):
    """A field for a whole number within bounds."""

    def __init__(self, name: str, value: int, least: int, most: int) -> None:
        super().__init__(str(value), longest=20)
        self.name = name
        self.least = least
        self.most = most

    @property
    def value(self) -> int:
        return int(self.text)

    @property
    def fault(self) -> str | None:
        """Why the text is not a number within bounds, or None if it is one."""
        whole = self.text.strip().removeprefix("-").isdecimal()
        if whole and self.least <= self.value <= self.most:
            return None
        bounds = f" from {self.least:,} to {self.most:,}" if self.least >= 0 else ""
        return f"{self.name} must be a whole number{bounds}"


class Form(Dialog):
    """A dialog that sets up a puzzle. A subclass gives its title, its rows and `accept`."""

    title: str
    rows: int

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self._game = game
        self.seed = NumberField("Seed", app.next_seed() % 10**18, -(10**18), 10**18)
        self._rest = Box(0, 0, 0, 0)
        self._numbers: list[NumberField] = []

    @abstractmethod
    def draw_rows(self, ui: Ui) -> None:
        """Draw the form's rows, with `row`, `numbers` and `seed_row`."""

    @abstractmethod
    def accept(self) -> None:
        """Make the puzzle, once the main button has been pressed."""

    def fault(self) -> str | None:
        """Return what is wrong with the fields together, once each is right by itself."""
        return None

    def draw(self, ui: Ui) -> None:
        content = self.frame(ui, self.title, 560, self.rows * (_ROW + _GAP) + theme.BUTTON + 8)
        bottom, self._rest = content.cut_bottom(theme.BUTTON)
        self._numbers = []
        self.draw_rows(ui)
        fault = next((n.fault for n in self._numbers if n.fault), None) or self.fault()
        main, note = bottom.cut_right(130, theme.GUTTER)
        ui.canvas.text(fault or "", note, theme.CAPTION, theme.BAD)
        widgets.main_button(ui, main, "Make it", self.accept, disabled=fault)

    def play_when_made(self, title: str, job: Job[..., T], match: Callable[[T], AnyMatch]) -> None:
        """Close the form, wait for the job in a dialog, and then play the match it makes."""
        app = self.app
        game = self._game
        self.close()
        app.show_dialog(JobDialog(app, title, job, lambda made: app.play(game, match(made))))

    def row(self, ui: Ui, label: str) -> Box:
        """Draw the next row's label, and return the box for its controls."""
        line, self._rest = self._rest.cut_top(_ROW, _GAP)
        words, room = line.cut_left(_LABEL)
        ui.canvas.text(label, words, theme.BODY, theme.SOFT)
        return room

    def numbers(self, ui: Ui, box: Box, *numbers: NumberField) -> None:
        """Draw number fields side by side, with a multiplication sign between them."""
        for number, cell in zip(numbers, box.columns(len(numbers), 24), strict=True):
            text_field(ui, cell, number.name, number, number.name)
            if number.fault:
                ui.canvas.rect(cell, None, border=theme.BAD)
            if number is not numbers[-1]:
                gap = Box(cell.right, cell.y, 24, cell.h)
                ui.canvas.text("×", gap, theme.BODY, theme.FAINT, "centre")
        self._numbers += numbers

    def seed_row(self, ui: Ui) -> None:
        """Draw the row with the seed, and a button that picks another."""
        dice, field = self.row(ui, "Seed").cut_right(_ROW, 6)
        self.numbers(ui, field, self.seed)
        widgets.button(ui, dice, "", self._reseed, icon="dices", tip="Another seed")

    def _reseed(self) -> None:
        self.seed.set(str(random.randrange(1_000_000)))
