"""The companion's log as a panel, in which each line can be entered again or deleted."""

from functools import partial

from game.ttr.companion.controller import CompanionController
from game.ttr.companion.log import EntryLine
from game.ttr.views import art
from game.ttr.views.panels.parts import draw_placeholder, hover
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling


def draw_log(ui: Ui, box: Box, game: CompanionController) -> None:
    """Draw the log's lines, newest first, with tools on the line that is pointed at."""
    canvas = ui.canvas
    if not game.log:
        draw_placeholder(ui, box, "Each entry will be listed here, where you can correct it.")
        return
    with scrolling(ui, box, "Log") as column:
        for number, line in reversed(list(enumerate(game.log, 1))):
            texts = {line.words: theme.SOFT} | ({line.warning: theme.BAD} if line.warning else {})
            heights = [canvas.height_of(words, theme.CAPTION, column.w - 26) for words in texts]
            row = column.take(max(28, sum(heights) + 10))
            lit = not game.rewrite and _add_control(ui, row, game, number, line)
            if not row.overlap(box).h:
                continue
            if lit:
                canvas.rect(row, theme.RAISED, 6)
                hover(ui).route = line.route
            if line.seat is not None:
                colour = art.PLAYER_COLOURS[game.match.player_colours[line.seat]]
                rim = theme.either(art.PARCHMENT, art.BROWN)
                canvas.circle((row.x + 11, row.y + 13), 5.5, colour, rim, 1)
            place = Box(row.x + 24, row.y + 5, column.w - 26, 0)
            for words, ink in texts.items():
                place = place.moved(0, canvas.paragraph(words, place, theme.CAPTION, ink))
            if lit:
                _draw_tools(ui, row.cut_bottom(28)[0].cut_right(84)[0], game, line)


def _add_control(ui: Ui, row: Box, game: CompanionController, number: int, line: EntryLine) -> bool:
    """Make a line's row take clicks and keys, and return whether it is pointed at or focused."""

    def by_key(key: str) -> bool:
        if key == "Delete":
            game.delete(line)
        elif key == "I":
            game.insert_before(line)
        return key in ("Delete", "I")

    control = Control(f"Line {number}", row, partial(game.enter_again, line), key=by_key)
    control_state = ui.add(control)
    widgets.focus_ring(ui.canvas, row.inset(2), control_state, 6)
    return control_state.focused or control.box.contains(ui.mouse)


def _draw_tools(ui: Ui, box: Box, game: CompanionController, line: EntryLine) -> None:
    """Draw the buttons that enter a line again, insert a turn before it, and delete it."""
    tools = (
        ("pencil", "Enter it again", "Enter", game.enter_again),
        ("plus", "Insert a turn before it", "I", game.insert_before),
        ("x", "Delete it", "Delete", game.delete),
    )
    for cell, (icon, name, key, action) in zip(box.inset(0, 2).columns(3, 2), tools, strict=True):
        tip = f"{name}  ({key})"
        widgets.button(ui, cell, "", partial(action, line), icon=icon, name=name, tip=tip)
        ui.controls[-1].focusable = False  # the row has their keys
