"""A short list of options that drops from a button, each with a line about it."""

from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from game.shell.dialogs.dialog import Dialog
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box

_WIDTH = 510
_ROW_HEIGHT = 48

Option = tuple[str, str, Action]  # a title, a line about it, and what choosing it does


class Options(NamedTuple):
    """A request for a menu of options, which a scene answers with an `OptionsDialog`."""

    title: str
    beneath: Box  # the button that the menu drops from
    options: Sequence[Option]
    ticked: Sequence[str] = ()  # the titles of the options that are in force
    disabled: Mapping[str, str] = MappingProxyType({})  # the reason, by the title of an option


class OptionsDialog(Dialog):
    """A drop-down menu. Choosing an option closes it, and so does a click outside it."""

    def __init__(self, app: App, question: Options) -> None:
        super().__init__(app)
        self._question = question

    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        title, beneath, options, ticked, disabled = self._question
        ui.block()
        ui.add(Control("Outside", canvas.box, self.close, focusable=False, hand=False))
        if ui.focus is None:
            ui.focus_on(next(iter(ticked), options[0][0]))
        ui.shortcut("Esc", self.close)
        for key, way in (("Down", 1), ("Up", -1)):
            ui.shortcut(key, partial(ui.move_focus, way))
        box = Box(beneath.x, beneath.bottom + 4, _WIDTH, 42 + _ROW_HEIGHT * len(options))
        box = box.kept_inside(canvas.box.inset(theme.GUTTER))
        ui.cover("Dialog", box)
        canvas.rect(box, theme.PANEL, theme.PANEL_RADIUS, theme.FAINT)
        head, rest = box.inset(6).cut_top(30)
        widgets.heading(canvas, head.inset(10, 0), title)
        for (name, about, action), row in zip(options, rest.rows(len(options)), strict=True):
            choose = None if name in disabled else partial(self._choose, action)
            control_state = ui.add(Control(name, row, choose, hand=bool(choose)))
            about = disabled.get(name, about)
            canvas.rect(row, theme.RAISED if control_state.highlighted else None)
            tick, words = row.cut_left(36)
            if name in ticked:
                canvas.icon("check", tick.centre, theme.GOOD)
            top, bottom = words.centred(h=38).cut_top(20 if about else 38)
            canvas.text(name, top, theme.ROW_TITLE, theme.TEXT if choose else theme.DISABLED)
            canvas.text(about, bottom, theme.CAPTION, theme.SOFT)
            widgets.focus_ring(canvas, row.inset(2), control_state)

    def _choose(self, action: Action) -> None:
        self.close()
        action()


def dropdown(ui: Ui, box: Box, name: str, label: str, open_menu: Action, on: bool = False) -> None:
    """Draw a button with a label and a downward arrow, which opens a menu."""
    look = widgets.ButtonStyle.ON if on else widgets.ButtonStyle.PLAIN
    widgets.button(ui, box, "", open_menu, look=look, name=name, tip=name)
    arrow, words = box.inset(10, 0).cut_right(14, 2)
    ui.canvas.text(label, words, theme.STRONG, theme.TEXT)
    if not ui.hide_buttons:
        ui.canvas.icon("chevron-down", arrow.centre, theme.TEXT, 15)
