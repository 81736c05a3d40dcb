"""The bar across the top of every game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.shell.controller import Status
from game.shell.dialogs.dialog import MATCH_KEYS, Help
from game.shell.dialogs.files import ask_to_open
from game.shell.dialogs.settings import SettingsDialog
from game.shell.scene import App, Game
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box

_LABELLED = 1380  # the window width from which tools show their names beside their icons
_FEW = 3  # so many tools show their names in any window
_WIDE_STATUS = 360  # a wider status may take two lines,
_SUBTITLE = 140  # so as to leave the subtitle this much room


class Tool(NamedTuple):
    """A button of the top bar. `disabled` is the reason why it cannot be pressed, if any."""

    label: str
    icon: str
    key: str
    action: Action
    disabled: str | None = None
    brief: bool = False  # whether it is always just an icon


def open_tool(app: App) -> Tool:
    return Tool("Open", "folder-open", "Ctrl+O", partial(ask_to_open, app))


def settings_tool(app: App) -> Tool:
    show = partial(app.show_dialog, SettingsDialog(app))
    return Tool("Settings", "settings", "F2", show, brief=True)


def help_tool(app: App, dialog: Help) -> Tool:
    return Tool("Help", "circle-question-mark", "?", partial(app.show_dialog, dialog))


def toolbar(ui: Ui, box: Box, tools: Sequence[Tool], labelled: bool = True) -> Box:
    """Draw the tools at the right of the box, and return the room that is left."""
    labels = [tool.label if labelled and not tool.brief else "" for tool in tools]
    widths = [widgets.button_width(ui.canvas, label, True) if label else 38 for label in labels]
    rest, room = box.cut_right(sum(widths))
    for (tip, icon, key, action, why, _), label, width in zip(tools, labels, widths, strict=True):
        cell, rest = rest.cut_left(width)
        cell = cell.centred(h=34)
        widgets.quiet_button(ui, cell, label, action, icon=icon, key=key, tip=tip, disabled=why)
    return room


def top_bar(
    ui: Ui,
    app: App,
    game: Game,
    subtitle: str,
    status: Status | None,
    tools: Sequence[Tool],
    in_match: bool = True,
    chip: Callable[[Ui, Box], Box] | None = None,
) -> Box:
    """Draw the top bar, and return the room below it.

    With `in_match`, its help also lists the keys that all matches share. `chip` draws who is
    playing at the right of a box, and returns the room that is left.
    """
    canvas = ui.canvas
    bar, below = canvas.box.inset(theme.GUTTER, 0).cut_top(theme.TOP_BAR)
    menu, bar = bar.cut_left(80)
    label, leave = ("Back", app.resume) if app.resume else ("Menu", app.show_menu)
    widgets.quiet_button(ui, menu.centred(h=34), label, leave, icon="chevron-left", key="Esc")
    divider, bar = bar.cut_left(14)
    widgets.upright_rule(canvas, divider.inset(0, 14))
    icon, bar = bar.cut_left(30, 2)
    canvas.icon(game.screens.icon, icon.centre, theme.GOLD_TEXT, 19)
    bar = bar.cut_left(canvas.text(game.title, bar, theme.TITLE) + 12)[1]
    keys = {**game.screens.keys, **MATCH_KEYS} if in_match else game.screens.keys
    rules = Help(app, game.title, game.screens.rules, keys)
    labelled = canvas.box.w >= _LABELLED or len(tools) <= _FEW
    bar = chip(ui, bar) if chip else bar
    bar = toolbar(ui, bar, [*tools, settings_tool(app), help_tool(app, rules)], labelled)
    if status:
        free = bar.cut_left(canvas.width_of(subtitle, theme.BODY))[1].inset(10, 0)
        wanted = canvas.width_of(status.words, theme.CONTROL) + 46
        width = min(wanted, bar.w - 20, max(free.w, bar.w - _SUBTITLE, _WIDE_STATUS))
        pill = Box.around(
            (canvas.box.centre[0], bar.centre[1]), width, 28 if width == wanted else 38
        )
        pill = pill.kept_inside(free if free.w >= width else bar.cut_right(width + 10)[0])
        _status(ui, pill, status)
        bar = bar._replace(w=pill.x - bar.x - 8)
    _subtitle(ui, bar.moved(0, 1), subtitle)
    return below.cut_bottom(theme.GUTTER)[1]


def _subtitle(ui: Ui, box: Box, words: str) -> None:
    """Draw as many whole parts of the subtitle as fit, since half a seed would mislead."""
    shown = words
    while shown and ui.canvas.width_of(shown, theme.BODY) > box.w:
        shown = shown.rpartition(" · ")[0]
    if box.w > 30:
        ui.canvas.text(shown, box, theme.BODY, theme.FAINT)
        ui.cover("Subtitle", box.centred(h=28), words if shown != words else "")


def _status(ui: Ui, pill: Box, status: Status) -> None:
    """Draw the status message in its pill, on two lines if need be."""
    ui.canvas.rect(pill, theme.RAISED, 14)
    dot, words = pill.cut_left(30)
    colour = status.colour or theme.GOOD
    if status.busy:
        widgets.spinner(ui, dot.moved(2, 0).centre, colour, 14)
    else:
        ui.canvas.circle(dot.moved(2, 0).centre, 4, colour)
    canvas = ui.canvas
    words = words.cut_right(10)[1]
    if canvas.width_of(status.words, theme.CONTROL) <= words.w:
        canvas.text(status.words, words, theme.CONTROL, theme.TEXT)
        return
    first, *rest = canvas.lines(status.words, theme.CAPTION, words.w)
    lines = [first, " ".join(rest)] if rest else [first]
    for line, row in zip(lines, words.inset(0, 4).rows(len(lines)), strict=True):
        canvas.text(line, row, theme.CAPTION, theme.TEXT)
    ui.cover("Status", pill, status.words)
