"""The chip in a top bar that says who is playing, and opens the list of people."""

from functools import partial

from game.players.dialogs.people import PeopleDialog
from game.players.results import Standing
from game.players.views.portraits import draw_initial
from game.shell.scene import App
from game.ui import theme, widgets
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box

_ABOUT = "Choose who is playing, or add a person  (Ctrl+U)"


def draw_chip(ui: Ui, box: Box, app: App, then: Action, standing: Standing | None = None) -> Box:
    """Draw the chip at the right of the box, and return the room that is left.

    `then` shows a scene afresh once another person has been chosen.
    """
    canvas = ui.canvas
    person = app.person
    figure = standing.figure if standing else ""
    width = min(130, canvas.width_of(person.name, theme.STRONG) + 1) + 62
    width += canvas.width_of(figure, theme.STRONG) + 12 if figure else 0
    chip, room = box.cut_right(width, 6)
    chip = chip.centred(h=32)
    show = partial(_show_people, app, then)
    tip = f"{standing.explanation} {_ABOUT}" if standing else _ABOUT
    state = ui.add(Control("Who is playing", chip, show, tip=tip))
    ui.shortcut("Ctrl+U", show)
    canvas.rect(chip, theme.HOVERED if state.hovered else theme.RAISED, 16, theme.LINE)
    widgets.focus_ring(canvas, chip, state, 16)
    disc, rest = chip.inset(5).cut_left(22, 8)
    draw_initial(canvas, disc, person)
    arrow, rest = rest.cut_right(18, 4)
    canvas.icon("chevron-down", arrow.centre, theme.FAINT, 14)
    canvas.text(figure, rest, theme.STRONG, theme.GOLD_TEXT, "right")
    canvas.text(person.name, rest.cut_left(min(rest.w, 131))[0], theme.STRONG)
    return room


def _show_people(app: App, then: Action) -> None:
    app.show_dialog(PeopleDialog(app, then))
