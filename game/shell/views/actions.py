"""The buttons that several games have, so that each has one word, icon and key."""

from game.ui import theme
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from game.ui.scroll import Column
from game.ui.widgets import Look, button

FOOTER = 2 * 32 + 6  # the height of the two rows of buttons that end a side panel


def footer_cells(box: Box) -> tuple[Box, Box, list[Box]]:
    """Watch and its neighbour, above three buttons: Restart, Edit, and another to play."""
    top, bottom = box.rows(2, 6)
    watch, beside = top.cut_left((top.w - 12) / 3, 6)
    return watch, beside, bottom.columns(3, 6)


def small_button(
    ui: Ui,
    box: Box,
    label: str,
    action: Action,
    icon: str,
    key: str = "",
    tip: str = "",
    *,
    on: bool = False,
    disabled: str | None = None,
) -> None:
    look, style = Look.ON if on else Look.PLAIN, theme.CAPTION_BOLD
    button(
        ui,
        box,
        label,
        action,
        icon=icon,
        look=look,
        key=key,
        tip=tip,
        disabled=disabled,
        style=style,
    )


def watch(
    ui: Ui, box: Box, toggle: Action, on: bool, tip: str, disabled: str | None = None
) -> None:
    small_button(ui, box, "Watch", toggle, "eye", "W", tip, on=on, disabled=disabled)


def edit(ui: Ui, box: Box, toggle: Action, on: bool, tip: str) -> None:
    small_button(ui, box, "Edit", toggle, "pencil", "E", tip, on=on)


def restart(ui: Ui, box: Box, action: Action, moved: bool) -> None:
    fresh = None if moved else "Nothing has moved yet"
    small_button(ui, box, "Restart", action, "rotate-ccw", "R", disabled=fresh)


def show_hints(
    ui: Ui, box: Box, toggle: Action, tip: str, look: Look = Look.MAIN, disabled: str | None = None
) -> None:
    button(
        ui, box, "Hint", toggle, icon="lightbulb", look=look, key="H", tip=tip, disabled=disabled
    )
    ui.excuse("P", disabled or "Press H for a hint, and then P to play it")


def hide_hints(ui: Ui, box: Box, toggle: Action) -> None:
    button(ui, box, "", toggle, icon="x", look=Look.QUIET, key="H", tip="Hide hints")


def back_to_game(ui: Ui, column: Column, leave: Action, look: Look = Look.PLAIN) -> None:
    """Out of a search or an editor."""
    button(ui, column.take(theme.BUTTON, 8), "Back to the game", leave, look=look, key="Esc")
    for key in "HP":
        ui.excuse(key, "Go back to the game for a hint")


def play_on(ui: Ui, box: Box, label: str, action: Action) -> None:
    """From a finished game to the next."""
    button(ui, box, label, action, icon="play", look=Look.MAIN, key="Enter")
