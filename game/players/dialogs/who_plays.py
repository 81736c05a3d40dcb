"""The dialog that chooses who takes a seat: a person, a guest or one of the characters."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from game.players.dialogs.people import NameDialog
from game.players.views.portraits import draw_initial, draw_portrait
from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App, Game
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling

_ACROSS = 4
_ROW = 48
_GAP = 6
_HEADING = 28


class _Choice(NamedTuple):
    name: str
    note: str
    picture: Callable[[Box], object]
    choose: Action
    tip: str = ""


class WhoPlaysDialog(Dialog):
    """Offers everyone who can take a seat, and calls `done` with a person's id and a bot's.

    A guest has neither. `seated` are the ids of people who are not to be offered.
    """

    def __init__(
        self,
        app: App,
        game: Game,
        title: str,
        done: Callable[[str, str | None], object],
        seated: Collection[str] = (),
        with_bots: bool = True,
    ) -> None:
        super().__init__(app)
        self._game = game
        self._title = title
        self._done = done
        self._seated = seated
        self._with_bots = with_bots
        app.people.reload()

    def draw(self, ui: Ui) -> None:
        groups = {"People": self._people(ui)}
        if self._with_bots:
            groups["The computer"] = self._characters(ui)
        rows = sum(math.ceil(len(choices) / _ACROSS) for choices in groups.values())
        room = self.frame(ui, self._title, 800, rows * (_ROW + _GAP) + len(groups) * _HEADING)
        with scrolling(ui, room, "Choices") as column:
            for title, choices in groups.items():
                widgets.heading(ui.canvas, column.take(_HEADING), title)
                _draw_choices(ui, column, choices)

    def _people(self, ui: Ui) -> list[_Choice]:
        canvas = ui.canvas
        choices = [
            _Choice(
                person.name,
                "",
                partial(draw_initial, canvas, person=person),
                partial(self._choose, person.id, None),
            )
            for person in self.app.people.present
            if person.id not in self._seated
        ]
        guest = partial(draw_initial, canvas, person=None)
        choices.append(
            _Choice("A guest", "For this game only", guest, partial(self._choose, "", None))
        )

        def draw_plus(box: Box) -> None:
            canvas.icon("plus", box.centre, theme.SOFT, 22)

        ask = NameDialog(self.app, None, lambda person: self._choose(person.id, None))
        add = partial(self.app.show_dialog, ask)
        return [*choices, _Choice("Someone new", "With their own rating", draw_plus, add)]

    def _characters(self, ui: Ui) -> list[_Choice]:
        portraits = self._game.screens.portraits
        return [
            _Choice(
                opponent.name,
                str(opponent.rating),
                partial(draw_portrait, ui.canvas, portrait=portraits[opponent.id]),
                partial(self._choose, "", opponent.id),
                opponent.style,
            )
            for opponent in self._game.opponents()
        ]

    def _choose(self, person: str, bot: str | None) -> None:
        self.close()
        self._done(person, bot)


def _draw_choices(ui: Ui, column: Column, choices: list[_Choice]) -> None:
    canvas = ui.canvas
    for first in range(0, len(choices), _ACROSS):
        cells = column.take(_ROW, _GAP).columns(_ACROSS, _GAP)
        for choice, cell in zip(choices[first:], cells, strict=False):
            state = ui.add(Control(f"Choose {choice.name}", cell, choice.choose, tip=choice.tip))
            canvas.rect(cell, theme.HOVERED if state.hovered else theme.RAISED)
            widgets.focus_ring(canvas, cell, state)
            face, words = cell.inset(7).cut_left(34, 8)
            choice.picture(face)
            name, note = words.rows(2) if choice.note else (words, words)
            canvas.text(choice.name, name, theme.STRONG)
            canvas.text(choice.note, note, theme.CAPTION, theme.SOFT)
