"""The list of moves, and the review's graph."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.hex import art
from game.hex.counsel import BLUNDER
from game.shell import actions
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.plot import chance_plot
from game.ui.scroll import scrolling
from solvers.hex import SetUp, Swap
from solvers.hex.record import write_move
from solvers.hex.rules import Move

if TYPE_CHECKING:
    from game.hex.scene import HexTable

_ROW = 26


def move_name(move: Move) -> str:
    if isinstance(move, SetUp):
        return "set-up"
    return "swap" if isinstance(move, Swap) else write_move(move)


def draw_moves(ui: Ui, box: Box, table: HexTable) -> None:
    match = table.match
    head, box = box.cut_top(28)
    _draw_heading(ui, head, table)
    for line in match.branches()[:2]:
        row, box = box.cut_top(28, 4)
        label = f"Other line: {move_name(line[match.cursor])}"
        actions.small_button(ui, row, label, partial(table.follow, line), "git-branch")
    with scrolling(ui, box, "Moves") as column:
        x, y, width, _ = column.take((len(match.moves) + 1) // 2 * _ROW)

        def cell_of(index: int) -> Box:
            return Box(x + index % 2 * width / 2, y + index // 2 * _ROW, width / 2, _ROW)

        if table.list_is_stale and ui.revealer:  # twice, as the list's length is learned by drawing
            table.list_is_stale -= 1
            ui.revealer(cell_of(max(0, match.cursor - 1)))
            ui.animate()
        first = max(0, int((box.y - y) // _ROW)) * 2
        for index in range(first, min(len(match.moves), first + 2 * int(box.h // _ROW) + 4)):
            _draw_move(ui, cell_of(index), table, index)


def _draw_heading(ui: Ui, box: Box, table: HexTable) -> None:
    on, rest = box.cut_right(28)
    back, rest = rest.cut_right(28)
    widgets.heading(ui.canvas, rest.inset(8, 0), "Moves", "Click one to go there")
    for cell, icon, key, tip, index in (
        (back, "step-back", "PageUp", "The move before", table.match.cursor - 1),
        (on, "step-forward", "PageDown", "The next move", table.match.cursor + 1),
    ):
        none = None if 0 <= index <= len(table.match.moves) else "There is no such move"
        go, look = partial(table.go_to, index), widgets.Look.QUIET
        widgets.button(ui, cell, "", go, icon=icon, look=look, key=key, tip=tip, disabled=none)


def _draw_move(ui: Ui, cell: Box, table: HexTable, index: int) -> None:
    canvas, match, counsel = ui.canvas, table.match, table.counsel
    move, (before, after) = match.moves[index], match.states[index : index + 2]
    blunder = (counsel.loss(before, after) or 0) >= BLUNDER
    control = Control(f"Move {index + 1}", cell, partial(table.go_to, index + 1), focusable=False)
    control.tip = "A blunder. Click to see the better move" if blunder else ""
    fill = theme.RAISED if ui.add(control).hovered else None
    canvas.rect(cell.inset(1), theme.PINK_PANEL if index + 1 == match.cursor else fill, 6)
    number, words = cell.inset(6, 0).cut_left(22, 6)
    mark, words = words.cut_left(12, 6)
    if not isinstance(move, SetUp):
        canvas.text(str(before.turns + 1), number, theme.TINY, theme.FAINT, "right")
        canvas.rect(mark.centred(17, 17), art.WOOD, 3)
        canvas.circle(mark.centre, 5.5, art.INKS[move.colour])
    ink = theme.TEXT if index < match.cursor else theme.FAINT
    name = move_name(move) + " ??" * blunder
    used = canvas.text(name, words, theme.CONTROL, theme.BAD if blunder else ink)
    if (judgement := counsel.judgements.get(after)) and used < words.w - 30:
        canvas.text(f"{judgement.black_rate:.0%}", words, theme.TINY, theme.FAINT, "right")


def draw_graph(ui: Ui, box: Box, table: HexTable) -> None:
    canvas, match, counsel = ui.canvas, table.match, table.counsel
    head, box = box.inset(8, 0).cut_top(24, 4)
    here = counsel.judgements.get(match.state)
    widgets.heading(canvas, head, "Black’s win rate", f"{here.black_rate:.0%}" if here else "")
    rates = {
        i: j.black_rate for i, s in enumerate(match.states) if (j := counsel.judgements.get(s))
    }
    blunders = [
        i for i in rates if i and (counsel.loss(*match.states[i - 1 : i + 1]) or 0) >= BLUNDER
    ]
    chance_plot(ui, box, rates, len(match.moves), blunders, match.cursor, table.go_to)
