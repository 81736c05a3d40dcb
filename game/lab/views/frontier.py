"""The frontier, in the order in which it would leave."""

from functools import partial
from typing import Any

from game.lab.controller import LabController
from game.lab.views.settings import draw_ties
from game.lab.views.stage import Sight, Stage, bold
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.theme import Type
from solvers.lab.moment import Moment, Standing
from solvers.lab.words import amount
from solvers.search.loop import Event
from solvers.search.trace import NONE

_ORDERS = {"stack": "newest first", "queue": "oldest first"}
_PICTURE = 104  # the least width of a node's picture


def draw_frontier(ui: Ui, box: Box, game: LabController[Any], stage: Stage, sight: Sight) -> None:
    canvas, moment, size = ui.canvas, sight.moment, sight.size
    widgets.panel(canvas, box)
    head, rest = box.inset(8).cut_top(28 * size, 2)
    if game.method and not game.presenting:
        ties, head = head.cut_right(156, 4)
        draw_ties(ui, ties, game, game.method)
    if not moment:
        canvas.text("Frontier", head.inset(6, 0), bold(14 * size))
        return
    method, key = moment.record.method, moment.record.letter
    order = "oldest first" if sight.secret else _ORDERS.get(method.container if method else "")
    canvas.text(f"Frontier, {order or f'by {key}'}", head.inset(6, 0), bold(14 * size))
    if stage.pictured:
        across = max(1, int(rest.w // _PICTURE))
        down = max(1, round((rest.h - 16) / (rest.w / across + 12)))
        cells = [c for row in rest.cut_bottom(16)[1].rows(down, 4) for c in row.columns(across, 4)]
    else:
        titles, rest = rest.cut_top(18 * size)
        _draw_cells(
            canvas,
            titles,
            ["", *_headings(key), "from"],
            Type("Inter-Medium", 12 * size),
            theme.FAINT,
        )
        count = max(1, int(rest.h // (26 * size)))
        count -= count > 1 and len(moment.waiting) > count and rest.h - count * 26 * size < 14
        cells = rest._replace(h=count * 26 * size).rows(count)
    listed = _listed(moment, len(cells), sight.secret)
    for standing, cell in zip(listed, cells, strict=False):
        id, due = moment.record.ids[standing.node], standing.node == sight.upcoming
        name = f"Frontier: {moment.record.name(standing.node)}"
        feel = ui.add(Control(name, cell, partial(game.choose, id), focusable=sight.secret))
        fill = theme.GOLD_PANEL if due else theme.RAISED if feel.lit or stage.pictured else None
        canvas.rect(cell, fill, theme.RADIUS, theme.GOLD_DARK if due else None, 1.5)
        if stage.pictured:
            caption, picture = cell.inset(4).cut_bottom(16 * size)
            stage.draw_picture(canvas, picture, id)
            total = (
                "".join(_figures(standing, key))
                if key == "f"
                else f"{key or 'g'} = {_figures(standing, key)[-1]}"
            )
            canvas.text(
                moment.record.name(standing.node),
                caption,
                Type("Inter-Regular", 11 * size),
                theme.FAINT,
            )
            canvas.text(total, caption, bold(12 * size), theme.TEXT, "right")
        else:
            _draw_row(canvas, cell, moment, standing, due, size)
        widgets.focus_ring(canvas, cell, feel)
    more = len(moment.waiting) - len(listed)
    words = f"and {more:,} more" if more else "" if listed else "Empty"
    foot = box.inset(14, 4).cut_bottom(18)[0] if listed else rest
    canvas.text(words, foot, theme.CAPTION, theme.FAINT, "right" if listed else "centre")


def _listed(moment: Moment, most: int, secret: bool) -> list[Standing]:
    """In a quiz the same nodes are listed by age, so that the list gives nothing away."""
    first = moment.frontier(most)
    return sorted(first, key=lambda standing: standing.entry) if secret else first


def _headings(key: str) -> list[str]:
    return {"f": ["g", "", "h", "", "f"], "h": ["g", "h"], "g": ["g"]}.get(key, ["depth", "g"])


def _figures(standing: Standing, key: str) -> list[str]:
    g, h, total = amount(standing.g), amount(standing.h), amount(standing.key)
    return {"f": [g, "+", h, "=", total], "h": [g, h], "g": [g]}.get(key, [total, g])


def _draw_row(
    canvas: Canvas, box: Box, moment: Moment, each: Standing, due: bool, size: float
) -> None:
    record = moment.record
    parent = "" if each.parent == NONE else record.name(each.parent)
    texts = [record.name(each.node), *_figures(each, moment.record.letter), parent]
    fresh = each.entry in moment.expansion and record.row(each.entry).event is not Event.NEW
    used = _draw_cells(canvas, box, texts, bold(15 * size), theme.CURRENT if fresh else theme.TEXT)
    if due and used.w >= 34 * size:
        canvas.text("Next", used, bold(12 * size), theme.GOLD_TEXT)


def _draw_cells(canvas: Canvas, box: Box, texts: list[str], style: Type, ink: str) -> Box:
    """A name, the figures and a parent. Returns the room that is left beside the name."""
    name, *numbers, parent = texts
    first, rest = box.inset(8, 0).cut_left(box.w * 0.27)
    last, rest = rest.cut_right(box.w * 0.22)

    def write(words: str, cell: Box, colour: str, align: Any) -> float:
        smaller = (style._replace(size=round(style.size * share)) for share in (1, 0.85, 0.72))
        fitting = next((each for each in smaller if canvas.width_of(words, each) <= cell.w), None)
        return canvas.text(words, cell, fitting or style._replace(size=11), colour, align)

    write(parent, last, theme.ACCENT if name else ink, "right")
    shares = [1, 0.3, 1, 0.3, 1] if len(numbers) == 5 else [1] * len(numbers)
    unit = rest.w / sum(shares)
    for words, share in zip(numbers, shares, strict=True):
        cell, rest = rest.cut_left(unit * share)
        write(words, cell, ink if share == 1 else theme.FAINT, "centre")
    return first.cut_left(write(name, first, theme.TEXT, "left") + 8)[1]
