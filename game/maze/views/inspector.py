"""Inside the search: its stack, queue or heap at this moment, and the line of the loop."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from game.maze.views.raster import GROUND
from game.maze.waiting import next_to_leave
from game.maze.wording import amount
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point
from game.ui.scroll import Column
from solvers.maze import Algorithm
from solvers.maze.grid import Cell
from solvers.maze.search import PRIORITIES
from solvers.maze.watch import Event, Log, Moment, Recording

_LEVELS, _SLOTS, _ROWS = 4, 8, 5
_LIVE_CELLS = 300_000  # beyond them, finding the frontier takes longer than a frame may
_LOOP = (
    (0, "frontier.add(start)"),
    (0, "while frontier is not empty:"),
    (1, "trail = frontier.remove()"),
    (1, "if its end is visited: skip it"),
    (1, "visit its end"),
    (1, "if that is the goal: return trail"),
    (1, "for each unvisited neighbour:"),
    (2, "frontier.add(trail + neighbour)"),
)
_START, _WHILE, _RETURN = 0, 1, 5
_LINE_OF = {
    Event.REMOVE: 2,
    Event.SIFT_DOWN: 2,
    Event.SKIP: 3,
    Event.VISIT: 4,
    Event.ADD: 7,
    Event.SIFT_UP: 7,
}
_JOINS_AT = {Algorithm.QUEUE: "the back", Algorithm.STACK: "the top"}
_KEYS = {Algorithm.HEAP: "f", Algorithm.DIJKSTRA: "g", Algorithm.GREEDY: "h"}

_Row = tuple[int, Cell, str, bool]  # a trail's turn, its end, its figures, and whether it is new


def draw_frontier(
    canvas: Canvas, column: Column, search: Recording, step: int, moving: bool, roomy: bool
) -> None:
    """For a kernel's search, which has no events."""
    widgets.heading(canvas, column.take(22, 2).inset(8, 0), "Frontier", search.solution.method)
    box = column.take(190 if roomy else 128, 4)
    canvas.rect(box, GROUND)
    if moving and search.visited_at.size > _LIVE_CELLS:
        _draw_rows(canvas, box, [], "Pause to see which cells are waiting")
    else:
        _draw_rows(canvas, box, _waiting_rows(search, min(step, len(search))), "Empty")
    words = f"{search.algorithm.title()}’s waiting cells, in the order in which they would leave. "
    words += f"The search took {1000 * search.solution.seconds:.1f} ms. Up to 10,000 cells, you "
    words += "can step through each line of the loop."
    column.y += canvas.paragraph(words, column.take(0).inset(8, 0), theme.CAPTION) + 8


def draw_inspector(
    canvas: Canvas, column: Column, search: Recording, log: Log, events: int, roomy: bool
) -> None:
    heaped = search.algorithm in PRIORITIES
    name = "heap" if heaped else str(search.algorithm)
    widgets.heading(canvas, column.take(22, 2).inset(8, 0), f"Live {name}", search.solution.method)
    box = column.take(190 if roomy else 128, 4)
    canvas.rect(box, GROUND)
    events = max(1, min(events, len(log)))
    moment = log.at(events)

    def label(serial: int) -> str:
        cell, g = log.trail(serial)
        g_weight, h_weight = PRIORITIES.get(search.algorithm, (1, 0))
        return amount(g_weight * g + h_weight * search.h(cell)).replace(",", "")

    if heaped:
        _draw_tree(canvas, box, moment, label, _KEYS[search.algorithm])
        if roomy:
            _draw_array(canvas, column.take(42, 2), moment, label)
    else:
        _draw_rows(canvas, box, list(_line_up(log, moment)), "Empty")
    ended = events == len(log)
    words = _narration(search, log, moment, label(moment.trail), ended)
    canvas.paragraph(words, column.take(36, 2).inset(8, 2), theme.CAPTION, theme.TEXT)
    line = _START if events == 1 else _LINE_OF[moment.event]
    if ended:
        line = _WHILE if search.solution.path is None else _RETURN
    _draw_loop(canvas, column.take(len(_LOOP) * (20 if roomy else 16) + 8), line)


def _narration(search: Recording, log: Log, moment: Moment, key: str, ended: bool) -> str:
    (x, y), g = log.trail(moment.trail)
    heaped = search.algorithm in PRIORITIES
    if ended and search.solution.path is None:
        return "The frontier is empty, so no path reaches the goal."
    if ended:
        return f"{x}, {y} is the goal. The trail to it costs {amount(g)}."
    h = search.h((x, y))
    where = _JOINS_AT.get(search.algorithm, "the end of the heap")
    return {
        Event.ADD: f"A trail to {x}, {y} joins at {where}" + (f", with {key}." if heaped else "."),
        Event.SIFT_UP: f"Sift up: {key} beats its parent, so they swap. (Newer wins ties.)",
        Event.REMOVE: f"The trail to {x}, {y} leaves." + " The last item takes the root." * heaped,
        Event.SIFT_DOWN: "Sift down: the moved item swaps with its lesser child.",
        Event.SKIP: f"Another trail has visited {x}, {y}: several trails may wait for one cell.",
        Event.VISIT: f"Visit {x}, {y}: g {amount(g)} + h {amount(h)} = f {amount(g + h)}.",
    }[moment.event]


def _draw_tree(
    canvas: Canvas, box: Box, moment: Moment, label: Callable[[int], str], key: str
) -> None:
    """Four levels of the tree, chosen so that the places that changed are in view."""
    root = max(moment.places, default=0) + 1  # counted from 1, a parent is half its child
    root = max(1, root >> (_LEVELS - 1))
    inside, points = box.inset(4, 5), dict[int, Point]()
    for depth, row in enumerate(inside.rows(_LEVELS)):
        for offset, cell in enumerate(row.columns(1 << depth)):
            if (node := (root << depth) + offset) <= len(moment.frontier):
                points[node] = cell.centre
    changed = {place + 1 for place in moment.places}
    sinking = moment.event is Event.SIFT_DOWN
    mover = 1 if moment.event is Event.REMOVE else (max if sinking else min)(changed, default=0)
    for node, point in points.items():
        if node // 2 in points:
            swapped = {node, node // 2} <= changed
            ink = theme.CURRENT if swapped else theme.SELECTED
            canvas.stroke([point, points[node // 2]], ink, 1 + 2 * swapped)
    radius = min(inside.w / 16 - 1, inside.h / 8 - 1)
    for node, point in points.items():
        moving = node == mover
        fill, ink = (theme.WHITE, theme.INK) if moving else ("#12303A", theme.TEXT)
        ring = theme.CURRENT if moving or node in changed else "#5FA9B5"
        canvas.circle(point, radius, fill, ring, 2.5 if moving else 1.5)
        words = label(moment.frontier[node - 1])
        style = theme.Type("Inter-SemiBold", 12 if len(words) <= 3 else 9)
        canvas.text(words, Box.around(point, 40, 16), style, ink, "centre")
    head = box.inset(8, 4).cut_top(16)[0]
    depth, size = root.bit_length(), len(moment.frontier)
    canvas.text(f"Levels {depth} to {depth + _LEVELS - 1}", head, theme.TINY, theme.FAINT)
    canvas.text(f"{size:,} trails, by {key}", head, theme.TINY, theme.FAINT, "right")


def _draw_array(canvas: Canvas, box: Box, moment: Moment, label: Callable[[int], str]) -> None:
    first = moment.places[-1] // _SLOTS * _SLOTS if moment.places else 0
    for place, column in enumerate(box.columns(_SLOTS, 3), first):
        slot, index = column.cut_top(26)
        canvas.rect(slot, "#6A2F48" if place in moment.places else theme.RAISED, 5)
        if place < len(moment.frontier):
            words = label(moment.frontier[place])
            style = theme.Type("Inter-SemiBold", 12 if len(words) <= 3 else 10)
            canvas.text(words, slot, style, align="centre")
        canvas.text(str(place), index, theme.TINY, theme.FAINT, "centre")


def _line_up(log: Log, moment: Moment) -> Iterator[_Row]:
    """The trails in the order in which they will leave, and a queue's newest too."""
    places = list(range(len(moment.frontier)))
    stacked = log.algorithm is Algorithm.STACK
    for place in places[::-1][:_ROWS] if stacked else sorted({*places[: _ROWS - 1], *places[-1:]}):
        cell, g = log.trail(moment.frontier[place])
        turn = len(places) - place if stacked else place + 1
        yield turn, cell, f"g {amount(g)}", place in moment.places


@lru_cache(maxsize=1)
def _waiting_rows(search: Recording, step: int) -> list[_Row]:
    return [
        (turn, cell, f"g {amount(g)} · f {amount(g + search.h(cell))}", False)
        for turn, (cell, g) in enumerate(next_to_leave(search, step, _ROWS), 1)
    ]


def _draw_rows(canvas: Canvas, box: Box, rows: list[_Row], if_empty: str) -> None:
    for (turn, (x, y), figures, new), row in zip(rows, box.inset(6).rows(_ROWS, 3), strict=False):
        canvas.rect(row, "#12303A", 5, theme.CURRENT if new else None, 1.5)
        order, words = row.inset(8, 0).cut_left(44)
        canvas.text("Next" if turn == 1 else f"{turn:,}", order, theme.TINY, theme.FRONTIER)
        canvas.text(f"{x}, {y}", words, theme.CAPTION_BOLD)
        canvas.text(figures, words, theme.CAPTION, theme.SOFT, "right")
    if not rows:
        canvas.text(if_empty, box.inset(6), theme.CAPTION, theme.FAINT, "centre")


def _draw_loop(canvas: Canvas, box: Box, lit: int) -> None:
    canvas.rect(box, GROUND)
    for index, row in enumerate(box.inset(4).rows(len(_LOOP))):
        indent, words = _LOOP[index]
        if index == lit:
            canvas.rect(row, theme.PINK_PANEL, 4)
            canvas.fill(row.cut_left(3)[0], theme.CURRENT)
        ink = theme.TEXT if index == lit else theme.FAINT
        canvas.text(words, row.cut_left(10 + 14 * indent)[1], theme.CAPTION, ink)
