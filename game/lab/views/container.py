"""Drawing what holds a search's frontier, as the search really held it."""

from itertools import pairwise

from game.lab.views.heap import HeapCell, draw_heap
from game.lab.views.renderer import SearchDisplay, bold, colours_of, draw_tag
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.costs import amount
from solvers.lab.explanations import describe_sift
from solvers.lab.heap_steps import has_heap
from solvers.lab.moment import Moment, NodeStatus, insertion_index, step_of
from solvers.search.loop import Event
from solvers.search.method import Container, Method
from solvers.search.trace import NONE
from solvers.wording import counted

_MIN_LEVELS = 3  # of the heap, for which room is kept
_NOT_KEPT = "This search’s trace does not say how its frontier was stored."


def container_title(method: Method | None) -> str:
    """Return the title of the tab that shows a method's container."""
    if not method:
        return "Heap"
    if method.deepens:
        return "Rounds"
    titles = {Container.CALL_STACK: "Calls", Container.TWO_HEAPS: "Heaps"}
    return titles.get(method.container, method.container.title())


def draw_container(canvas: Canvas, box: Box, moment: Moment, display: SearchDisplay) -> None:
    """Draw what holds the frontier, or say that the trace lacks it."""
    method, size = moment.trace.method, display.size
    if not method or (method.container.is_sorted and not has_heap(moment.trace)):
        canvas.paragraph(_NOT_KEPT, box.inset(12), theme.BODY)
        return
    caption, box = box.cut_bottom(18 * size, 2)
    ink = theme.FAINT
    if method.deepens:
        words = _draw_rounds(canvas, box, moment, size)
    elif not method.container.is_sorted:
        words = _draw_stack_or_queue(canvas, box, moment, display, method.container)
    else:
        sides = [False, True] if method.container is Container.TWO_HEAPS else [False]
        for backward, half in zip(sides, box.columns(len(sides), 24), strict=True):
            _draw_heap(canvas, half, moment, display, backward)
        words = _describe_heap(moment, method)
        if display.by_line and (sift := _describe_last_sift(moment)):
            words, ink = sift, theme.CURRENT
    canvas.text(words, caption, theme.TextStyle("Inter-Regular", round(12 * size)), ink, "centre")


def _draw_heap(
    canvas: Canvas, box: Box, moment: Moment, display: SearchDisplay, backward: bool
) -> None:
    """Draw the top of one side's heap, picking out the slots that the last line has changed."""
    slots = moment.heap(backward)
    moved = _changed_slots(moment, slots, backward) if display.by_line else set()
    cells = {}
    for slot, status in enumerate(slots):
        colours = colours_of(status, status.node == display.upcoming)
        branch = theme.CURRENT if {slot, (slot - 1) // 2} <= moved else None
        name = moment.trace.name(status.node)
        key = f"({amount(status.key)})" if status.stale else amount(status.key)
        cells[slot] = HeapCell(name, key, colours, slot in moved, branch)
    draw_heap(canvas, box, cells, max(_MIN_LEVELS, len(slots).bit_length()), display.size)


def _describe_heap(moment: Moment, method: Method) -> str:
    """Return the caption that says what the heap's picture shows."""
    if method.container is Container.TWO_HEAPS:
        return "The start’s heap, and on the right the goal’s."
    shown, size = len(moment.heap()), len(moment.waiting)
    if size > shown:
        return f"The first {shown} of {size:,} slots of a binary heap by {method.key}."
    if method.keeps_stale_entries:
        return f"A binary heap by {method.key}. Stale entries are in brackets."
    return f"A binary heap by {method.key}, as a tree and as its array."


def _describe_last_sift(moment: Moment) -> str:
    """Say what the last event moved in the heap, or "" if it moved nothing."""
    last = moment.trace.row(moment.rows_done - 1)
    if last.slot == NONE:
        return ""
    if last.event < Event.TAKEN:
        return f"{moment.trace.name(last.node)} {describe_sift(last)}."
    sinks = f"sinks by {counted(last.swaps, 'swap')}" if last.swaps else "can stay there"
    return f"The last item fills the top, and {sinks}."


def _changed_slots(moment: Moment, slots: list[NodeStatus], backward: bool) -> set[int]:
    """Return the slots of one side's heap that the last event changed."""
    trace = moment.trace
    if trace.row(moment.rows_done - 1).slot == NONE:
        return set()
    earlier = Moment(trace, max(0, step_of(trace, moment.rows_done - 1) - 1))
    before = [status.entry for status in earlier.heap(backward)]
    return {n for n, status in enumerate(slots) if before[n : n + 1] != [status.entry]}


def _draw_stack_or_queue(
    canvas: Canvas, box: Box, moment: Moment, display: SearchDisplay, container: Container
) -> str:
    """Draw a stack from its top down, or a queue in rows from its front. Returns the caption."""
    trace, size = moment.trace, display.size
    rows = box.rows(max(1, int(box.h // (30 * size))), 3)
    cells = [row.centred(190 * size) for row in rows]
    if container is Container.QUEUE:
        across = max(1, int(box.w // (size * (64 if len(trace.name(0)) < 4 else 88))))
        cells = [cell for row in rows for cell in row.columns(across, 3)]
    if container is Container.CALL_STACK:
        shown = moment.calls(len(cells))
        hidden = moment.call_count - len(shown)
        words = "The top call runs, and returns to the one below."
    else:
        shown = moment.frontier(len(cells))
        hidden = len(moment.waiting) - len(shown)
        first = "front, at the top left," if container is Container.QUEUE else "top"
        words = f"The {first} leaves first."
    for index, (status, cell) in enumerate(zip(shown, cells, strict=False)):
        colours = colours_of(status, status.node == display.upcoming)
        if status.entry in moment.expansion_rows or status.node == moment.current:
            colours = colours._replace(ring=theme.CURRENT)
        name = trace.name(status.node)
        label = f"visit({name})" if container is Container.CALL_STACK else name
        draw_tag(canvas, cell, label, colours, bold(13 * size))
        if container is not Container.QUEUE and index == 0:
            canvas.text("top", cell.moved(-cell.w - 8, 0), bold(12 * size), theme.FAINT, "right")
    return f"{words} {hidden:,} more wait." if hidden else words


def _draw_rounds(canvas: Canvas, box: Box, moment: Moment, size: float) -> str:
    """Draw the latest rounds, each with its bound and a bar for its visits. Returns the caption."""
    trace = moment.trace
    head, box = box.cut_top(18 * size)
    rows = box.rows(max(1, int(box.h // (22 * size))))
    starts = moment.rounds[-len(rows) :].tolist()
    first_number = len(moment.rounds) - len(starts) + 1
    taken_before = [insertion_index(trace.takes, row) for row in (*starts, moment.rows_done)]
    visits = [after - before for before, after in pairwise(taken_before)]

    def write(row: Box, texts: tuple[str, ...], ink: str) -> Box:
        for words in texts:
            cell, row = row.cut_left(56 * size)
            canvas.text(words, cell.inset(6, 0), bold(12 * size), ink)
        return row

    write(head, ("Round", "Bound", "Visits"), theme.FAINT)
    for index, (start, count, row) in enumerate(zip(starts, visits, rows, strict=False)):
        if start == moment.round_start:
            canvas.rect(row, theme.PINK_PANEL, 5)
        texts = f"{first_number + index:,}", amount(trace.row(start).g), f"{count:,}"
        bar = write(row, texts, theme.TEXT).inset(8, row.h * 0.3)
        canvas.rect(bar._replace(w=bar.w * count / max(1, *visits)), theme.VISITED_LATE, 3)
    return f"Each round starts again: {counted(moment.expansions, 'visit')} in all."
