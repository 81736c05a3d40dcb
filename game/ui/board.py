"""What every board does alike: it pans and zooms, and the arrows and Enter stand in for a mouse."""

from collections.abc import Callable
from functools import partial

from game.ui.camera import Camera
from game.ui.compass import ARROWS
from game.ui.controls import Action, Control, Ui
from game.ui.layout import Box

BOARD = "Board"


def board_control(ui: Ui, box: Box, camera: Camera, click: Action) -> Control:
    def wheel(notches: float) -> None:
        camera.wheel(notches, ui.mouse)

    return Control(BOARD, box, click, drag=camera.drag, wheel=wheel, focusable=False, hand=False)


def give_cursor(ui: Ui, board: Control, move: Callable[[str], object], use: Action | None) -> None:
    """An arrow brings the focus to the board and calls `move`. Enter then calls `use`."""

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
