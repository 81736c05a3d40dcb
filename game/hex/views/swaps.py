"""The swap map: which first moves White should take over."""

from game.hex.views.marks import BoardView
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.hex import Position, Stone, name_of
from solvers.hex.course.swap_maps import swap_map

_TAKE, _LEAVE, _EVEN = "#E8604C", "#4F8FE0", "#F3EEE2"
_SHADES = 5
_KEY = (
    (_TAKE, "Swap it"),
    (_LEAVE, "Let it stand"),
    (_EVEN, "Pale: a fair opening"),
)


def draw_swap_map(canvas: Canvas, box: Box, view: BoardView, position: Position) -> None:
    """Under the first stone, with a key in the top right corner, which the board leaves free."""
    rates = swap_map(position.size)
    if position.cells(Stone.WHITE):  # a record in which White began
        rates = {cell[::-1]: rate for cell, rate in rates.items()}
    for cell, rate in rates.items():
        strength = 0.2 + 0.8 * round(abs(2 * rate - 1) * _SHADES) / _SHADES
        view.draw_tint(canvas, [cell], theme.mix(_EVEN, _TAKE if rate > 0.5 else _LEAVE, strength))
        words = {1.0: "win", 0.0: "loss"}.get(rate, str(round(100 * rate)))
        view.draw_words(canvas, cell, words, theme.INK, 14)
    card = Box(box.right - 208, box.y + 8, 200, 118)
    canvas.rect(card, theme.Fixed.WINDOW)
    rows, note = card.inset(10, 8).cut_top(60, 6)
    for (colour, words), row in zip(_KEY, rows.rows(len(_KEY)), strict=True):
        canvas.circle((row.x + 6, row.centre[1]), 6, colour)
        canvas.text(words, row.cut_left(20)[1], theme.CAPTION_BOLD, theme.WHITE)
    words = "The opener’s chance in 100, with no swap. Words are proved."
    for cell in (cell for cell in rates if position[cell]):
        verdict = "swap it" if rates[cell] > 0.5 else "let it stand"
        words = f"{name_of(cell)} gives its owner {rates[cell]:.0%}, so {verdict}."
    canvas.paragraph(words, note, theme.CAPTION, theme.Fixed.FAINT)
