"""Drawing the heap, the stack or the queue, as the search really held it."""

from functools import lru_cache

from game.lab.views.renderer import SearchDisplay, bold, colours_of, draw_tag
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point
from solvers.lab.explanations import amount, describe_sift
from solvers.lab.moment import Moment, step_of
from solvers.search.loop import Event
from solvers.search.trace import NONE, Row, Trace
from solvers.wording import counted

_ARRAY_SLOTS = 7  # how many of the heap's slots are also drawn as an array
_MIN_LEVELS = 3  # of the heap, for which room is kept
_NOT_KEPT = "This search’s trace does not say how its frontier was stored."


def draw_container(canvas: Canvas, box: Box, moment: Moment, display: SearchDisplay) -> None:
    """Draw the heap, stack or queue that holds the frontier, or say that the trace lacks it."""
    method = moment.trace.method
    if method and not method.key:
        _draw_stack_or_queue(canvas, box, moment, display, method.container == "stack")
    elif method and moment.trace.heap[0].size:
        _draw_heap(canvas, box, moment, display, method.key)
    else:
        canvas.paragraph(_NOT_KEPT, box.inset(12), theme.BODY)


def _draw_heap(
    canvas: Canvas, box: Box, moment: Moment, display: SearchDisplay, letter: str
) -> None:
    """Draw the top of the heap as a tree and as an array, and say what has just moved in it."""
    trace = moment.trace
    slots = moment.heap()
    caption, box = box.cut_bottom(18)
    array, box = box.cut_bottom(22, 2)
    last = trace.row(max(0, moment.rows_done - 1))
    shows_sift = display.by_line and last.event <= Event.TAKEN and last.slot != NONE
    moved = _changed_slots(moment, slots, last) if shows_sift else set()
    _draw_tree(canvas, box, moment, slots, moved, display.upcoming)
    _draw_array(canvas, array, trace, slots[:_ARRAY_SLOTS], moved)
    size = len(moment.waiting)
    if shows_sift and last.event is Event.TAKEN:
        sinks = f"sinks by {counted(last.swaps, 'swap')}" if last.swaps else "can stay there"
        words = f"The last item fills the top, and {sinks}."
    elif shows_sift:
        words = f"{trace.name(last.node)} {describe_sift(last)}."
    elif size > len(slots):
        words = f"The first {len(slots)} of {size:,} slots of a binary heap by {letter}."
    else:
        words = f"A binary heap by {letter}, and the start of its array."
    ink = theme.CURRENT if shows_sift else theme.FAINT
    canvas.text(words, caption, theme.CAPTION, ink, "centre")


def _draw_tree(
    canvas: Canvas,
    box: Box,
    moment: Moment,
    slots: list[Row],
    moved: set[int],
    upcoming: int | None,
) -> None:
    """Draw the heap's top slots as a binary tree, picking out those that have `moved`."""
    levels = max(_MIN_LEVELS, len(slots).bit_length())
    points = _slot_points(box, levels)
    for slot in range(1, len(slots)):
        parent = (slot - 1) // 2
        canvas.part(_draw_branch, points[slot], points[parent], slot in moved and parent in moved)
    height = min(28, box.h / levels - 4)
    for slot, entry in enumerate(slots):
        colours = colours_of(moment.status_of(entry.node), entry.node == upcoming)
        if slot in moved:
            colours = colours._replace(ring=theme.CURRENT)
        level = (slot + 1).bit_length() - 1
        room = box.w / 2**level - 3
        style = bold(13 if level < _MIN_LEVELS else 11)
        label = f"{moment.trace.name(entry.node)}  {amount(entry.key)}"
        if canvas.width_of(label, style) + 10 > room:
            label = amount(entry.key)
        width = min(room, canvas.width_of(label, style) + 18)
        canvas.part(draw_tag, Box.around(points[slot], width, height), label, colours, style)


@lru_cache(maxsize=4)
def _slot_points(box: Box, levels: int) -> list[Point]:
    """List where each slot of a heap with so many levels is drawn."""
    return [
        cell.centre for level, row in enumerate(box.rows(levels)) for cell in row.columns(2**level)
    ]


def _draw_branch(canvas: Canvas, child: Point, parent: Point, swapped: bool) -> None:
    """Draw the line from a slot of the heap to its parent, boldly if the two have just swapped."""
    canvas.stroke([child, parent], theme.CURRENT if swapped else theme.LINE, 3 if swapped else 1.5)


def _draw_array(canvas: Canvas, box: Box, trace: Trace, slots: list[Row], moved: set[int]) -> None:
    """Draw the heap's first slots in a row: by name if all the names fit, or else by key."""
    cells = box.columns(_ARRAY_SLOTS, 3)
    style = bold(11)
    labels = [trace.name(entry.node) for entry in slots]
    if any(canvas.width_of(label, style) > cells[0].w - 12 for label in labels):
        labels = [amount(entry.key) for entry in slots]
    for slot, (label, cell) in enumerate(zip(labels, cells, strict=False)):
        canvas.rect(cell, theme.PINK_PANEL if slot in moved else theme.RAISED, 5)
        index, rest = cell.cut_left(10)
        canvas.text(str(slot), index.moved(3, 0), theme.TextStyle("Inter-Regular", 9), theme.FAINT)
        canvas.text(label, rest, style, theme.TEXT, "centre")


def _changed_slots(moment: Moment, slots: list[Row], last: Row) -> set[int]:
    """Return the slots of the heap that the last event changed."""
    trace = moment.trace
    before = Moment(trace, max(0, step_of(trace, moment.rows_done - 1) - 1)).heap()
    changed = (n for n, entry in enumerate(slots) if n >= len(before) or before[n] != entry)
    return {last.slot, *changed}


def _draw_stack_or_queue(
    canvas: Canvas, box: Box, moment: Moment, display: SearchDisplay, is_stack: bool
) -> None:
    """Draw a stack from its top down, or a queue in rows from its front to its back."""
    trace = moment.trace
    caption, box = box.cut_bottom(18, 4)
    rows = box.rows(max(1, int(box.h // 30)), 3)
    if is_stack:
        waiting = moment.waiting[::-1]
        cells = [row.centred(170) for row in rows]
        words = "The top leaves first."
    else:
        waiting = moment.waiting
        cell_width = 64 if len(trace.name(0)) < 5 else 88
        cells = [cell for row in rows for cell in row.columns(max(1, int(box.w // cell_width)), 3)]
        words = "The front, at the top left, leaves first."
    shown = waiting[: len(cells)].tolist()
    for index, (entry, cell) in enumerate(zip(shown, cells, strict=False)):
        node = trace.row(entry).node
        colours = colours_of(moment.status_of(node), node == display.upcoming)
        if entry in moment.expansion_rows:
            colours = colours._replace(ring=theme.CURRENT)
        draw_tag(canvas, cell, trace.name(node), colours, bold(13))
        if is_stack and index == 0:
            canvas.text("top", cell.moved(-cell.w - 8, 0), theme.CAPTION, theme.FAINT, "right")
    if len(waiting) > len(shown):
        words += f" {len(waiting) - len(shown):,} more wait."
    canvas.text(words, caption, theme.CAPTION, theme.FAINT, "centre")
