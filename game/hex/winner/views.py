"""Drawing a step of the test for the winner: on the board, and as a forest or a queue."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count

from game.hex.views import art
from game.hex.views.marks import BoardView
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from game.ui.scroll import keep_in_view, scrolling
from solvers.hex import Cell, Position, Stone
from solvers.hex.rules import is_cell
from solvers.hex.winner.step import NORTH, SOUTH, Step, root_of, vertex_name

_NORTH_COLOUR = "#3F7BE0"  # of what is joined to the north edge
_SOUTH_COLOUR = "#9160E0"
_ROW = 21  # the height of a leaf of the forest
_LEVEL = 52  # and the width of one of its levels
_COLUMN_ROWS = 7  # after which a root's children go on in another column, if there is room
_TAG = 40, 18


def draw_board(ui: Ui, box: Box, view: BoardView, position: Position, step: Step) -> None:
    """Draw the full board, with the stones that the test has dealt with, and what joins them."""
    canvas = ui.canvas
    seen = [vertex for vertex in (*step.seen, *step.queue) if is_cell(vertex)]
    with canvas.clipped(box):
        view.draw_board(ui, box)
        for cell in seen:
            if cell not in step.queue and (colour := _colour_of(cell, step)):
                view.draw_tint(canvas, [cell], colour)
        view.draw_shape(canvas, art.stone(Stone.WHITE, 0.5), position.cells(Stone.WHITE))
        unseen = set(position.cells(Stone.BLACK)).difference(seen)
        view.draw_shape(canvas, art.stone(Stone.BLACK, 0.45), sorted(unseen))
        view.draw_shape(canvas, art.stone(Stone.BLACK), seen)
        if step.chain:
            view.draw_path(canvas, step.chain, Stone.BLACK, won=True)
        for cell in seen:
            if cell not in step.chain:
                view.draw_words(canvas, cell, vertex_name(cell), art.INKS[Stone.WHITE], 15)
        for cells, ring in ((step.queue, theme.Fixed.FRONTIER), (step.picked, theme.Fixed.CURRENT)):
            for cell in filter(is_cell, cells):
                view.draw_ring(canvas, cell, ring, size=1.1)
    canvas.round_off(box, theme.PANEL_RADIUS, theme.PANEL)


def _colour_of(vertex: Cell, step: Step) -> theme.OptionalColour:
    """Return the colour of the edge whose tree holds a vertex, or None if neither's does."""
    colours = {
        root_of(SOUTH, step.parents): _SOUTH_COLOUR,
        root_of(NORTH, step.parents): _NORTH_COLOUR,
    }
    return colours.get(root_of(vertex, step.parents))


def draw_forest(ui: Ui, box: Box, step: Step) -> None:
    """Draw each set as a tree beneath its root. The trees fill the box row by row."""
    canvas = ui.canvas
    children = defaultdict(list)
    for vertex in step.seen:
        children[step.parents.get(vertex)].append(vertex)
    head, box = box.cut_top(24, 4)
    widgets.heading(canvas, head, "The forest", "A tree for each set, beneath its root")
    with scrolling(ui, box, "Forest") as column:
        x, top = 0.0, column.y
        for root in children[None]:
            places = _lay_out(root, children, column.w)
            width = max(x for x, _ in places.values()) + _LEVEL + 8
            if x + width > column.w:
                x, top = 0, column.y
            left = column.x + x + _TAG[0] / 2 + 4
            places = {
                vertex: (left + dx, top + _ROW / 2 + dy) for vertex, (dx, dy) in places.items()
            }
            _draw_tree(canvas, places, step)
            for vertex in places.keys() & step.picked[:1]:
                keep_in_view(ui, "Forest’s stone", step.words, Box.around(places[vertex], *_TAG))
            x += width
            column.y = max(column.y, *(y + _ROW for _, y in places.values()))


def _lay_out(
    root: Cell, children: Mapping[Cell | None, list[Cell]], room: float
) -> dict[Cell, Point]:
    """Place a tree whose root is at (0, 0). The root's children stand in columns beneath it.

    Any deeper vertex is to the right of its parent.
    """

    def place(vertex: Cell, x: float, y: float) -> tuple[dict[Cell, Point], float]:
        """Return the places of a subtree's vertices, and the y of the next row beneath it."""
        places, bottom = {vertex: (x, y)}, y
        for child in children[vertex]:
            below, bottom = place(child, x + _LEVEL, bottom)
            places |= below
        return places, max(bottom, y + _ROW)

    for rows in count(_COLUMN_ROWS, 2):
        places: dict[Cell, Point] = {root: (0, 0)}
        x, y = _LEVEL / 2 + 4, _ROW + 2.0
        for child in children[root]:
            if y > rows * _ROW:
                x, y = max(x for x, _ in places.values()) + _LEVEL + 4, _ROW + 2
            subtree, y = place(child, x, y)
            places |= subtree
        if x < _LEVEL or max(x for x, _ in places.values()) + _LEVEL + 8 <= room:
            break
    return places


def _draw_tree(canvas: Canvas, places: dict[Cell, Point], step: Step) -> None:
    for vertex, (x, y) in places.items():
        if vertex in step.parents:
            parent = _, parent_y = places[step.parents[vertex]]
            elbow = x - _LEVEL / 2
            canvas.stroke([parent, (elbow, parent_y), (elbow, y), (x, y)], theme.FAINT, 1.5)
    for vertex, at in places.items():
        _draw_tag(canvas, Box.around(at, *_TAG), vertex, _colour_of(vertex, step), step)


def draw_queue(ui: Ui, box: Box, step: Step) -> None:
    """Draw the search's queue from its front, and beneath it all that has left the queue."""
    canvas = ui.canvas
    with scrolling(ui, box, "Queue") as column:
        for title, aside, vertices, fill in (
            ("The queue", "The front, at the left, leaves first", step.queue, None),
            ("Visited", "In order", step.seen, _NORTH_COLOUR),
        ):
            widgets.heading(canvas, column.take(24, 4), title, aside)
            across = max(1, int(column.w // 58))
            for first in range(0, max(len(vertices), 2 * across), across):
                cells = column.take(26, 5).columns(across, 5)
                for vertex, cell in zip(vertices[first:], cells, strict=False):
                    _draw_tag(canvas, cell, vertex, fill, step)


def _draw_tag(
    canvas: Canvas, box: Box, vertex: Cell, fill: theme.OptionalColour, step: Step
) -> None:
    """Draw a vertex's name in a box, with a ring if the step is about it."""
    border = theme.FRONTIER if vertex in step.queue else fill or theme.DISABLED
    canvas.rect(box, fill or theme.RAISED, 6, border, 1.5)
    if vertex in step.picked:
        canvas.rect(box.inset(-2), None, 8, theme.CURRENT, 2.5)
    style = theme.TextStyle("Inter-SemiBold", 12 if is_cell(vertex) or box.w > 50 else 10)
    canvas.text(vertex_name(vertex), box, style, theme.WHITE if fill else theme.TEXT, "centre")
