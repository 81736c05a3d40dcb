"""What the marks on a stage mean."""

from game.lab.views.stage import draw_head
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box

_LETTERS = {
    "f": "g cost so far + h estimate of the rest = f",
    "h": "h estimate of the rest",
    "g": "g cost so far",
}


def draw_legend(
    canvas: Canvas, box: Box, letter: str, gold: str, parent_words: str, size: float
) -> None:
    """`gold` is what that colour means now, if anything has it."""
    style, rest = theme.Type("Inter-Medium", round(12 * size)), box.inset(8, 0)
    marks: dict[str, tuple[theme.Coat, theme.Coat]] = {
        "Visited": (theme.VISITED, None),
        "Current": (theme.VISITED, theme.CURRENT),
        "Frontier": (theme.FRONTIER_PANEL, theme.FRONTIER),
    }
    marks |= {gold: (theme.GOLD, None)} if gold else {}
    marks |= {parent_words: (None, None)} if parent_words else {}
    for words, (fill, ring) in marks.items():
        mark, rest = rest.cut_left(14 * size, 5)
        if fill:
            canvas.circle(mark.centre, 6.5 * size, fill, ring, 2)
        else:
            draw_head(canvas, (mark.x, mark.centre[1]), 180, theme.VISITED_LATE, round(12 * size))
        rest = rest.cut_left(canvas.text(words, rest, style, theme.SOFT), 14)[1]
    if canvas.width_of(words := _LETTERS[letter or "g"], style) <= rest.w:
        canvas.text(words, rest, style, theme.SOFT, "right")
