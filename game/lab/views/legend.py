"""The legend beneath the lab's board, which says what its marks mean."""

from game.lab.views.renderer import BACKWARD, draw_arrowhead
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.search.method import Container, Method

LETTERS = {
    "f": "g cost so far + h estimate of the rest = f",
    "h": "g cost so far, h estimate of the rest",
    "g": "g cost so far",
    "": "d depth, in edges from the start",
}


def draw_legend(
    canvas: Canvas,
    box: Box,
    method: Method | None,
    letters: str,
    gold_meaning: str,
    arrow_meaning: str,
    size: float,
) -> None:
    """Draw the legend. Gold and the arrow are left out if their meaning is empty."""
    style = theme.TextStyle("Inter-Medium", round(12 * size))
    container = method.container if method else None
    marks: dict[str, tuple[theme.OptionalColour, theme.OptionalColour]] = {}  # a fill and a ring
    marks["Visited"] = theme.VISITED, None
    if container is Container.TWO_HEAPS:
        marks["From the goal"] = BACKWARD, None
    marks["Current"] = theme.VISITED, theme.CURRENT
    if method and method.deepens:
        marks["Cut off"] = theme.FRONTIER_PANEL, theme.FRONTIER
    elif container is not Container.CALL_STACK:
        marks["Frontier"] = theme.FRONTIER_PANEL, theme.FRONTIER
    if gold_meaning:
        marks[gold_meaning] = theme.GOLD, None
    if arrow_meaning:
        marks[arrow_meaning] = None, None
    rest = box.inset(8, 0)
    for words, (fill, ring) in marks.items():
        mark, rest = rest.cut_left(14 * size, 5)
        if fill:
            canvas.circle(mark.centre, 6.5 * size, fill, ring, 2)
        else:
            tip = mark.x, mark.centre[1]
            draw_arrowhead(canvas, tip, 180, theme.VISITED_LATE, round(12 * size))
        width = canvas.text(words, rest, style, theme.SOFT)
        _, rest = rest.cut_left(width, 14)
    if canvas.width_of(letters, style) <= rest.w:
        canvas.text(letters, rest, style, theme.SOFT, "right")
