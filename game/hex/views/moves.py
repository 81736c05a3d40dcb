"""The list of moves."""

from collections.abc import Callable
from functools import partial

import pygame

from game.hex.controller import HexController
from game.hex.jobs import findings_of
from game.hex.views import art
from game.shell.verdict import Grade
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import keep_in_view, scrolling
from solvers.hex import SetUp
from solvers.wording import percent

_ROW = 26


def draw_moves(ui: Ui, box: Box, game: HexController) -> None:
    """Draw the list of moves in two columns, with a button for each other line from here."""
    match = game.match
    head, box = box.cut_top(28)
    head = draw_steps(ui, head, game)
    widgets.heading(ui.canvas, head.inset(8, 0), "Moves", "Click one to go there")
    for number, other in enumerate(match.node.children[1:3], 1):
        row, box = box.cut_top(28, 4)
        label = f"Other line: {other.move and match.describe(match.state, other.move)}"
        go = partial(game.go_to, other)
        name = f"{label} ({number})"  # it is numbered, since two set-ups have the same label
        widgets.slim_button(ui, row, label, go, icon="git-branch", name=name)
    with scrolling(ui, box, "Moves") as column:
        x, y, width, _ = column.take((match.length + 1) // 2 * _ROW)

        def cell_of(index: int) -> Box:
            return Box(x + index % 2 * width / 2, y + index // 2 * _ROW, width / 2, _ROW)

        keep_in_view(ui, "Latest move", match.node, cell_of(max(0, match.cursor - 1)))
        first = max(0, int((box.y - y) // _ROW)) * 2
        for index in range(first, min(match.length, first + 2 * int(box.h // _ROW) + 4)):
            _draw_move(ui, cell_of(index), game, index)


def draw_steps(ui: Ui, box: Box, game: HexController) -> Box:
    """Draw the previous-move and next-move buttons at the right of a box, and return the rest."""
    on, rest = box.cut_right(28)
    back, rest = rest.cut_right(28)
    for cell, icon, key, tip, index in (
        (back, "step-back", "PageUp", "The move before", game.match.cursor - 1),
        (on, "step-forward", "PageDown", "The next move", game.match.cursor + 1),
    ):
        none = None if 0 <= index <= game.match.length else "There is no such move"
        go = partial(game.go_to_move, index)
        widgets.quiet_button(ui, cell, "", go, icon=icon, key=key, tip=tip, disabled=none)
    return rest


def wheel_steps(
    ui: Ui, game: HexController, zoom: Callable[[float], object] | None = None
) -> Callable[[float], None]:
    """Return what the wheel does: it steps through the moves, or with Ctrl held, calls `zoom`."""

    def turn(notches: float) -> None:
        if zoom and pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_META):
            zoom(notches)
            return
        total = ui.memory.get("Wheel", 0) - notches  # a touchpad turns it by parts of a notch
        ui.memory["Wheel"] = total - int(total)
        game.step(int(total))

    return turn


def _draw_move(ui: Ui, cell: Box, game: HexController, index: int) -> None:
    """Draw one move of the list, with its number, its grade and Black's win rate after it."""
    canvas = ui.canvas
    match = game.match
    node = match.line[index + 1]
    move = node.move
    before = match.line[index].state
    grade = game.jobs.grade(node)
    blunder = grade is Grade.BLUNDER
    assert move
    control = Control(f"Move {index + 1}", cell, partial(game.go_to, node), focusable=False)
    value = findings_of(node).value
    if blunder:
        control.tip = "A blunder. Click to see the better move"
    elif value:
        control.tip = f"After this move, Black’s chance of winning is {percent(value.black_rate)}"
    fill = theme.RAISED if ui.add(control).hovered else None
    canvas.rect(cell.inset(1), theme.PINK_PANEL if index + 1 == match.cursor else fill, 6)
    number, words = cell.inset(6, 0).cut_left(22, 6)
    mark, words = words.cut_left(12, 6)
    if not isinstance(move, SetUp):
        canvas.text(str(before.turns + 1), number, theme.TINY, theme.FAINT, "right")
        canvas.rect(mark.centred(17, 17), art.WOOD, 3)
        canvas.circle(mark.centre, 5.5, art.INKS[move.colour])
    ink = theme.TEXT if index < match.cursor else theme.FAINT
    name = match.describe(before, move) + (f" {grade.sign}" if grade else "")
    used = canvas.text(name, words, theme.CONTROL, theme.BAD if blunder else ink)
    if value and used < words.w - 30:
        canvas.text(percent(value.black_rate), words, theme.TINY, theme.FAINT, "right")
