"""The heap, the stack or the queue, as the search really held it."""

from functools import lru_cache

from game.lab.views.stage import Sight, bold, draw_tag, look_of
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point
from solvers.lab.moment import Moment, step_of
from solvers.lab.words import amount, settling
from solvers.search.loop import Event
from solvers.search.trace import NONE, Row, Trace
from solvers.wording import counted

_ARRAY_SLOTS = 7
_NOT_KEPT = "This search’s record does not say how its frontier was stored."


def draw_container(canvas: Canvas, box: Box, moment: Moment, sight: Sight) -> None:
    method = moment.record.method
    if method and not method.key:
        _draw_line(canvas, box, moment, sight, method.container == "stack")
    elif method and moment.record.heap[0].size:
        _draw_heap(canvas, box, moment, sight, method.key)
    else:
        canvas.paragraph(_NOT_KEPT, box.inset(12), theme.BODY)


def _draw_heap(canvas: Canvas, box: Box, moment: Moment, sight: Sight, key: str) -> None:
    record, slots, size = moment.record, moment.heap(), len(moment.waiting)
    (caption, box), last = box.cut_bottom(18), record.row(max(0, moment.done - 1))
    array, box = box.cut_bottom(22, 2)
    fresh = sight.by_line and last.event <= Event.TAKEN and last.slot != NONE
    moved, points = _swapped(moment, slots, last) if fresh else set(), _places(box, len(slots))
    for slot in range(1, len(slots)):
        hot = slot in moved and (slot - 1) // 2 in moved
        canvas.part(_draw_link, points[slot], points[(slot - 1) // 2], hot)
    upcoming = sight.upcoming
    height = min(28, box.h / max(3, len(slots).bit_length()) - 4)
    for slot, entry in enumerate(slots):
        look = look_of(moment.standing(entry.node), entry.node == upcoming)
        look = look._replace(ring=theme.CURRENT) if slot in moved else look
        room, name, figure = (
            box.w / 2 ** (slot + 1).bit_length() * 2 - 3,
            record.name(entry.node),
            amount(entry.key),
        )
        style = bold(13 if slot < 7 else 11)
        label = (
            f"{name}  {figure}"
            if canvas.width_of(f"{name}  {figure}", style) + 10 <= room
            else figure
        )
        width = min(room, canvas.width_of(label, style) + 18)
        canvas.part(draw_tag, Box.around(points[slot], width, height), label, look, style)
    _draw_array(canvas, array, record, slots[:_ARRAY_SLOTS], moved)
    words = f"A binary heap by {key}, and the start of its array."
    if fresh and last.event is Event.TAKEN:
        sinks = f"sinks by {counted(last.swaps, 'swap')}" if last.swaps else "can stay there"
        words = f"The last item fills the top, and {sinks}."
    elif fresh:
        words = f"{record.name(last.node)} {settling(last)}."
    elif size > len(slots):
        words = f"The first {len(slots)} of {size:,} slots of a binary heap by {key}."
    canvas.text(words, caption, theme.CAPTION, theme.CURRENT if fresh else theme.FAINT, "centre")


@lru_cache(maxsize=4)
def _places(box: Box, slots: int) -> list[Point]:
    rows = box.rows(max(3, slots.bit_length()))
    return [cell.centre for depth, row in enumerate(rows) for cell in row.columns(2**depth)]


def _draw_link(canvas: Canvas, child: Point, parent: Point, hot: bool) -> None:
    canvas.stroke([child, parent], theme.CURRENT if hot else theme.LINE, 1.5 + 1.5 * hot)


def _draw_array(canvas: Canvas, box: Box, record: Trace, slots: list[Row], moved: set[int]) -> None:
    """By name if all the names fit, and else by key."""
    cells, style = box.columns(_ARRAY_SLOTS, 3), bold(11)
    labels = [record.name(entry.node) for entry in slots]
    if any(canvas.width_of(label, style) > cells[0].w - 12 for label in labels):
        labels = [amount(entry.key) for entry in slots]
    for slot, (label, cell) in enumerate(zip(labels, cells, strict=False)):
        canvas.rect(cell, theme.PINK_PANEL if slot in moved else theme.RAISED, 5)
        index, rest = cell.cut_left(10)
        canvas.text(str(slot), index.moved(3, 0), theme.Type("Inter-Regular", 9), theme.FAINT)
        canvas.text(label, rest, style, theme.TEXT, "centre")


def _swapped(moment: Moment, slots: list[Row], last: Row) -> set[int]:
    """The slots that the last operation changed."""
    record = moment.record
    before = Moment(record, max(0, step_of(record, moment.done - 1) - 1)).heap()
    changed = (n for n, entry in enumerate(slots) if before[n : n + 1] != [entry])
    return {last.slot, *changed}


def _draw_line(canvas: Canvas, box: Box, moment: Moment, sight: Sight, stacked: bool) -> None:
    """A stack from its top down, or a queue from its front to its back."""
    record, waiting = moment.record, moment.waiting[::-1] if stacked else moment.waiting
    caption, box = box.cut_bottom(18, 4)
    rows = box.rows(max(1, int(box.h // 30)), 3)
    across = max(1, int(box.w // (64 if len(record.name(0)) < 5 else 88)))
    cells = (
        [row.centred(170) for row in rows]
        if stacked
        else [c for row in rows for c in row.columns(across, 3)]
    )
    shown = waiting[: len(cells)].tolist()
    for index, (entry, cell) in enumerate(zip(shown, cells, strict=False)):
        node = record.row(entry).node
        look = look_of(moment.standing(node), node == sight.upcoming)
        look = look._replace(ring=theme.CURRENT) if entry in moment.expansion else look
        draw_tag(canvas, cell, record.name(node), look, bold(13))
        if stacked and not index:
            canvas.text("top", cell.moved(-cell.w - 8, 0), theme.CAPTION, theme.FAINT, "right")
    rule = "The top leaves first." if stacked else "The front, at the top left, leaves first."
    more = f" {len(waiting) - len(shown):,} more wait." * (len(waiting) > len(shown))
    canvas.text(rule + more, caption, theme.CAPTION, theme.FAINT, "centre")
