"""Small parts that several panels use."""

import re
from dataclasses import dataclass
from itertools import pairwise

from game.ttr.views import art
from game.ui import shapes, theme, widgets
from game.ui.canvas import Align, Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.ttr import Route, Ticket

HOVER = "Pointing"  # the key in `Ui.memory`
BOLD_ROOM = 10  # the extra width that a line may need for its bold words


@dataclass
class Hover:
    """What the mouse or the focus rests on in the panels, for the board to show in this frame."""

    ticket: Ticket | None = None
    route: Route | None = None
    network: tuple[Route, ...] = ()


def hover(ui: Ui) -> Hover:
    """Return this frame's record of what is pointed at, which a panel sets and the board reads."""
    found: Hover = ui.memory.setdefault(HOVER, Hover())
    return found


def chip_of(row: Box) -> tuple[Box, Box]:
    """Split a player's row into the box for their badge and the rest."""
    return row.inset(6, 0).cut_left(42, 8)


def heading(ui: Ui, box: Box, height: float, title: str, aside: str = "", gap: float = 0) -> Box:
    """Draw a heading at the top of the box, and return the room below it."""
    head, rest = box.cut_top(height, gap)
    widgets.heading(ui.canvas, head.inset(8, 0), title, aside)
    return rest


def fitted(
    canvas: Canvas, words: str, style: theme.TextStyle, width: float, least: int
) -> theme.TextStyle:
    """Return the style, shrunk until the words fit the width or its size is down to `least`."""
    while style.size > least and canvas.width_of(words, style) > width:
        style = style._replace(size=style.size - 1)
    return style


def fit_text(
    canvas: Canvas,
    words: str,
    box: Box,
    style: theme.TextStyle,
    ink: theme.Colour,
    align: Align = "left",
) -> float:
    """Draw one line of text, shrinking it before cutting it short, and return its width."""
    return canvas.text(words, box, fitted(canvas, words, style, box.w, 8), ink, align)


def emphasised(
    canvas: Canvas, words: str, bold: re.Pattern[str], box: Box, style: theme.TextStyle
) -> None:
    """Draw a paragraph with the pattern's matches in bold. It may overrun by `BOLD_ROOM`."""
    spans = [each.span() for each in bold.finditer(words)]
    start = 0
    for number, line in enumerate(canvas.lines(words, style, box.w)):
        start = words.index(line, start)
        cuts = [
            0,
            *(max(0, min(len(line), at - start)) for span in spans for at in span),
            len(line),
        ]
        row = Box(box.x, box.y + number * style.line_height, 2 * box.w, style.line_height)
        for index, (first, last) in enumerate(pairwise(cuts)):
            # The pieces between the cuts are plain and bold by turns.
            if first < last:
                face = style._replace(face="Inter-SemiBold") if index % 2 else style
                ink = theme.TEXT if index % 2 else theme.mix(theme.TEXT, theme.SOFT, 0.4)
                row = row.moved(canvas.text(line[first:last], row, face, ink), 0)
        start += len(line)


def draw_plan_box(canvas: Canvas, box: Box, essential: bool) -> None:
    """Draw a box as the plan's routes look: solid gold if essential, or else pale and dashed."""
    view = Box(0, 0, round(box.w), round(box.h))
    if essential:
        canvas.rect(box, art.GOLD, 5)
    else:
        edge = shapes.rect(view.inset(0.8), stroke=art.GOLD_EDGE, width=1.6, dash=(3, 4))
        canvas.shape(shapes.rect(view, 2, fill=art.SPARE) + edge, view, box)


def draw_placeholder(ui: Ui, box: Box, words: str) -> None:
    """Draw a faint message in place of a panel's content."""
    ui.canvas.paragraph(words, box.inset(8, 16), theme.BODY, theme.FAINT, "centre")
