"""The buttons that several games have, so that each has one word, icon and key."""

from functools import partial

from game.ui import theme
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from game.ui.scroll import Column
from game.ui.widgets import ButtonStyle, button, main_button, quiet_button, slim_button

FOOTER = 2 * 32 + 6  # the height of the two rows of buttons that end a side panel
# A key of `Ui.memory`. Hint calls the function stored there, with the action that shows the hint.
HINT_GATE = "Hint gate"


def footer_cells(box: Box) -> tuple[Box, Box, list[Box]]:
    """Split a side panel's footer into boxes: Watch, its neighbour, and a row of three."""
    top, bottom = box.rows(2, 6)
    watch, beside = top.cut_left((top.w - 12) / 3, 6)
    return watch, beside, bottom.columns(3, 6)


def small_button(
    ui: Ui, box: Box, label: str, action: Action, icon: str, key: str = "", tip: str = ""
) -> None:
    slim_button(ui, box, label, action, icon=icon, key=key, tip=tip)


def watch(ui: Ui, box: Box, toggle: Action, on: bool, tip: str, idle: str | None = None) -> None:
    """Draw the Watch button. `idle` is the reason why it is disabled, if it is."""
    look = ButtonStyle.ON if on else ButtonStyle.PLAIN
    slim_button(ui, box, "Watch", toggle, icon="eye", look=look, key="W", tip=tip, disabled=idle)


def edit(ui: Ui, box: Box, toggle: Action, on: bool, tip: str) -> None:
    """Draw the Edit button, lit while `on`."""
    look = ButtonStyle.ON if on else ButtonStyle.PLAIN
    slim_button(ui, box, "Edit", toggle, icon="pencil", look=look, key="E", tip=tip)


def restart(ui: Ui, box: Box, action: Action, moved: bool) -> None:
    """Draw the Restart button, which is disabled until something has moved."""
    fresh = None if moved else "Nothing has moved yet"
    slim_button(ui, box, "Restart", action, icon="rotate-ccw", key="R", disabled=fresh)


def show_hints(
    ui: Ui,
    box: Box,
    toggle: Action,
    tip: str,
    look: ButtonStyle = ButtonStyle.MAIN,
    disabled: str | None = None,
) -> None:
    """Draw the Hint button. A scene with a coach can intercept it, to hint in steps."""
    gate = ui.memory.get(HINT_GATE)
    ask = partial(gate, toggle) if gate else toggle
    button(ui, box, "Hint", ask, icon="lightbulb", look=look, key="H", tip=tip, disabled=disabled)
    ui.explain_key("P", disabled or "Press H for a hint, and then P to play it")


def hide_hints(ui: Ui, box: Box, toggle: Action) -> None:
    """Draw the small button that closes the hints."""
    quiet_button(ui, box, "", toggle, icon="x", key="H", tip="Hide hints")


def review(
    ui: Ui, box: Box, action: Action, look: ButtonStyle = ButtonStyle.PLAIN, key: str = "Ctrl+R"
) -> None:
    """Draw the Review button."""
    tip = "Go through the game with the coach"
    button(ui, box, "Review", action, icon="chart-line", look=look, key=key, tip=tip)


def back_to_game(
    ui: Ui, column: Column, leave: Action, look: ButtonStyle = ButtonStyle.PLAIN
) -> None:
    """Draw the button that leaves a search or an editor."""
    button(ui, column.take(theme.BUTTON, 8), "Back to the game", leave, look=look, key="Esc")
    for key in "HP":
        ui.explain_key(key, "Go back to the game for a hint")


def play_on(ui: Ui, box: Box, label: str, action: Action) -> None:
    """Draw the main button that leads from a finished game to the next."""
    main_button(ui, box, label, action, icon="play")
