"""The swap map: which first moves the second player should take over."""

from game.hex.views.marks import BoardView
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.hex import Position, Stone, name_of
from solvers.hex.swap_map import Advice, Opening, seen_by, swap_map

_PALE = "#F3EEE2"
_KEY = {
    Advice.SWAP: ("#E8604C", "Swap it"),
    Advice.KEEP: ("#4F8FE0", "Let it stand"),
    Advice.CLOSE: (_PALE, "A fair opening"),
    Advice.UNKNOWN: ("#B4B0A8", "The engine cannot tell"),
}
_SHADES = 5  # the steps from a pale tint to a full one
_ROW = 20


def draw_swap_map(canvas: Canvas, box: Box, view: BoardView, position: Position) -> None:
    """Tint and label each cell by the swap map, with a key in the top right corner.

    Call it before the first stone is drawn.
    """
    opener = max(position.stones) or position.to_move
    openings = {seen_by(opener, cell): each for cell, each in swap_map(position.size).items()}
    note = "Numbers are the opener’s chance in 100, with no swap."
    if any(opening.proved for opening in openings.values()):
        note = "“win” and “loss” are proved for the opener, with no swap."
    for cell, opening in openings.items():
        view.draw_tint(canvas, [cell], _tint(opening))
        view.draw_words(canvas, cell, _label(opening), theme.INK, 14)
        if position[cell] is not Stone.EMPTY:
            note = _advice_in_words(name_of(cell), opening)
    shown = [advice for advice in _KEY if any(each.advice is advice for each in openings.values())]
    height = canvas.height_of(note, theme.CAPTION, 180)
    card = Box(box.right - 208, box.y + 8, 200, len(shown) * _ROW + height + 22)
    canvas.rect(card, theme.Fixed.WINDOW)
    rows, below = card.inset(10, 8).cut_top(len(shown) * _ROW, 6)
    for advice, row in zip(shown, rows.rows(len(shown)), strict=True):
        colour, words = _KEY[advice]
        canvas.circle((row.x + 6, row.centre[1]), 6, colour)
        canvas.text(words, row.cut_left(20)[1], theme.CAPTION_BOLD, theme.WHITE)
    canvas.paragraph(note, below, theme.CAPTION, theme.Fixed.FAINT)


def _tint(opening: Opening) -> theme.Colour:
    """Return an opening's colour, which is deeper the more one-sided the opening is."""
    colour, _ = _KEY[opening.advice]
    if not opening.decided:
        return colour
    lead = round(abs(2 * opening.chance - 1) * _SHADES) / _SHADES
    return theme.mix(_PALE, colour, 0.2 + 0.8 * lead)


def _label(opening: Opening) -> str:
    """Return the text on an opening's cell: its chance in 100, "win", "loss" or "?"."""
    if opening.proved:
        return "win" if opening.chance else "loss"
    return "?" if opening.advice is Advice.UNKNOWN else str(round(100 * opening.chance))


def _advice_in_words(name: str, opening: Opening) -> str:
    """Return a sentence that says whether to swap the opening with this name, and why."""
    choice = "swap it" if opening.favours_owner else "let it stand"
    if opening.proved:
        return f"{name} is proved to {'win' if opening.chance else 'lose'}, so {choice}."
    if opening.decided:
        return f"{name} gives its owner {opening.chance:.0%}, so {choice}."
    if opening.advice is Advice.CLOSE:
        return f"{name} is one of the fairest openings, so either choice will do."
    return f"The engine cannot tell which side {name} favours."
