"""The controls that every board shares: panning, zooming, and a cursor that the arrows move."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.ui import theme
from game.ui.arrow_keys import ARROWS
from game.ui.camera import Camera
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box, Point
from game.ui.widgets import quiet_button

BOARD = "Board"
CLOSEST = "This is as close as it goes"
_ZOOMS = ("plus", "+"), ("minus", "-"), ("scan", "0")
_BUTTON_ZOOM = 1.5
_KEY_PAN = 80
_PANS = {"Shift+Left": (1, 0), "Shift+Right": (-1, 0), "Shift+Up": (0, 1), "Shift+Down": (0, -1)}


class Zoom(NamedTuple):
    """The tooltip and the action of one zoom button, and the reason if it is disabled."""

    tip: str
    action: Action
    disabled: str | None


def board_control(ui: Ui, box: Box, camera: Camera, click: Action) -> Control:
    """Return the control for a board, which pans when it is dragged and zooms with the wheel."""
    control = Control(BOARD, box, click, drag=camera.drag, focusable=False, hand=False)
    control.wheel = lambda notches: camera.wheel(notches, ui.mouse)
    return control


def add_keyboard_cursor(
    ui: Ui, board: Control, move: Callable[[str], object], use: Action | None
) -> None:
    """Let keys work a board: an arrow focuses it and calls `move`, and Enter calls `use`."""

    def on_key(key: str) -> bool:
        if key in ARROWS:
            ui.focus_on(board.name)
            move(key)
        elif key == "Enter" and use:
            use()
        else:
            return False
        return True

    board.key, board.focusable = on_key, True
    for arrow in ARROWS:
        ui.shortcut(arrow, partial(on_key, arrow))


def zoom_buttons(ui: Ui, camera: Camera, corner: Point) -> None:
    """Draw a camera's zoom buttons, with their bottom right at `corner`."""
    whole = "The whole board is in view" if camera.zoom == 1 else None
    closest = CLOSEST if camera.zoom == camera.most_zoom else None
    zoom_column(
        ui,
        corner,
        Zoom("Zoom in", partial(camera.zoom_by, _BUTTON_ZOOM), closest),
        Zoom("Zoom out", partial(camera.zoom_by, 1 / _BUTTON_ZOOM), whole),
        Zoom("Show the whole board", camera.fit, whole),
        pan=camera.pan,
    )


def zoom_column(ui: Ui, corner: Point, *zooms: Zoom, pan: Callable[[float, float], object]) -> None:
    """Draw three buttons that zoom in, out and back, and bind Shift and the arrows to `pan`.

    The buttons stand in a column whose bottom right is at `corner`.
    """
    if ui.hide_buttons:
        return
    box = Box(corner[0] - 32, corner[1] - 88, 32, 88)
    ui.cover("Zoom", box)
    ui.canvas.rect(box, theme.PANEL, theme.RADIUS + 2, theme.either(None, theme.LINE))
    for cell, (icon, key), zoom in zip(box.inset(2).rows(3), _ZOOMS, zooms, strict=True):
        tip, action, why = zoom
        quiet_button(ui, cell, "", action, icon=icon, key=key, tip=tip, disabled=why)
    for key, (x, y) in _PANS.items():
        ui.shortcut(key, partial(pan, x * _KEY_PAN, y * _KEY_PAN))
