"""Drawing the search tree, with each node beneath its parent."""

import math
from collections import defaultdict
from functools import lru_cache

from game.lab.views.renderer import (
    ProblemRenderer,
    SearchDisplay,
    bold,
    colours_of,
    draw_rings,
    draw_tag,
)
from game.ui import theme
from game.ui.arrow_keys import next_toward
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.lab.explanations import amount
from solvers.lab.moment import Moment, NodeStatus, end_of_entry, last_step
from solvers.search.loop import Event
from solvers.search.problem import Id
from solvers.search.trace import NONE, Trace

# How much of a large tree is shown: so many ancestors, with about so many children each
_GENERATIONS = 5
_CHILDREN = 8
_MAX_COLUMN_WIDTH = 150
_MAX_ROW_HEIGHT = 110
_MIN_LABEL_HEIGHT = 14
_CLICK_RADIUS = 20


class TreeRenderer(ProblemRenderer):
    """Draws the search tree. Of one with more than `max_nodes`, it draws the current branch."""

    arrow_meaning = ""

    def __init__(self, max_nodes: int = 600) -> None:
        self._max_nodes = max_nodes
        self._points: dict[Id, Point] = {}  # where each node was last drawn, in the camera's world
        self.camera = Camera(Box(0, 0, 1, 1), 12)

    def node_at(self, point: Point) -> Id | None:
        to_screen = self.camera.to_screen
        distances = {id: math.dist(to_screen(at), point) for id, at in self._points.items()}
        near = (id for id in distances if distances[id] < _CLICK_RADIUS)
        return min(near, key=distances.__getitem__, default=None)

    def node_toward(self, id: Id | None, arrow: str) -> Id | None:
        if not self._points:
            return None
        onward = next_toward(self._points, id, arrow)
        self.reveal(onward)
        return onward

    def reveal(self, id: Id) -> None:
        if id in self._points:
            self.camera.reveal(self._points[id])

    def draw(self, ui: Ui, display: SearchDisplay) -> None:
        canvas, camera, moment = ui.canvas, self.camera, display.moment
        if not moment:
            return
        trace = moment.trace
        is_whole = len(trace.ids) <= self._max_nodes
        layout = _whole_layout(trace) if is_whole else _lay_out(_current_branch(moment))
        columns = 1 + max((x for x, _ in layout.values()), default=0)
        rows = 1 + max((y for _, y in layout.values()), default=0)
        room = camera.box.inset(6, 6 if is_whole else 14)
        across = min(room.w / columns, _MAX_COLUMN_WIDTH)
        down = min(room.h / rows, _MAX_ROW_HEIGHT)
        centre = (columns - 1) * across / 2, (rows - 1) * down / 2
        camera.world = Box.around(centre, camera.box.w, camera.box.h)

        reached = [status for node in layout if (status := moment.status_of(node))]
        in_world = {s.node: (layout[s.node][0] * across, layout[s.node][1] * down) for s in reached}
        self._points = {trace.ids[node]: point for node, point in in_world.items()}
        points = {node: camera.to_screen(point) for node, point in in_world.items()}
        path = set(trace.path_nodes.tolist()) if moment.ended and is_whole else set()
        for status in reached:
            if status.parent in points:
                on_path = {status.node, status.parent} <= path
                ends = points[status.node], points[status.parent]
                canvas.stroke(ends, theme.BEST if on_path else theme.LINE, 3 if on_path else 1.5)
        width = across * camera.zoom - 4
        height = min(down * camera.zoom - 5, 30 * display.size)
        for status in reached:
            _draw_node(canvas, moment, display, status, points[status.node], width, height)
        if not is_whole:
            words = "The tree is large, so this is only the end of the current branch."
            canvas.text(words, camera.box.cut_bottom(16)[0], theme.TINY, theme.FAINT, "centre")


def _draw_node(
    canvas: Canvas,
    moment: Moment,
    display: SearchDisplay,
    status: NodeStatus,
    at: Point,
    width: float,
    height: float,
) -> None:
    """Draw a node of the tree with its name and g, or its name, or as a dot: whichever fits."""
    trace = moment.trace
    colours = colours_of(status, status.node == display.upcoming)
    if status.node == moment.current:
        colours = colours._replace(ring=theme.CURRENT)
    style = bold(max(9, min(14 * display.size, height * 0.62)))
    name = trace.name(status.node)
    labels = (f"{name} · {amount(status.g)}", name) if height >= _MIN_LABEL_HEIGHT else ()
    label = next((each for each in labels if canvas.width_of(each, style) + 8 <= width), "")
    if label:
        radius = height / 2
        wanted = max(height, canvas.width_of(label, style) + 14)
        draw_tag(canvas, Box.around(at, min(width, wanted), height), label, colours, style)
    else:
        radius = max(2, min(7, width / 2 + 1, height / 2 + 2))
        canvas.circle(at, radius, colours.fill, colours.ring, 1.5)
    draw_rings(canvas, display, trace.ids[status.node], at, radius)


@lru_cache(maxsize=4)
def _whole_layout(trace: Trace) -> dict[int, Point]:
    """Lay out a search's tree as it will be at the end, so that nothing moves while it grows."""
    end = Moment(trace, last_step(trace))
    reached = filter(None, map(end.status_of, range(len(trace.ids))))
    return _lay_out({status.node: status.parent for status in reached})


def _current_branch(moment: Moment) -> dict[int, int]:
    """Return the current node, its nearest ancestors and their children, each with its parent."""
    trace = moment.trace
    parents: dict[int, int] = {}
    node = moment.current or 0
    for _ in range(_GENERATIONS):
        status = None if node == NONE else moment.status_of(node)
        if not status:
            break
        # A node's edges are the rows after the one that took it. Not all of them lead to children.
        first = end_of_entry(trace, status.entry) + 1
        for row in map(trace.row, range(first, min(moment.rows_done, first + 4 * _CHILDREN))):
            if row.event is Event.TAKEN or len(parents) > _GENERATIONS * _CHILDREN:
                break
            child = moment.status_of(row.node)
            if child and child.parent == node:
                parents[child.node] = node
        parents[node] = status.parent
        node = status.parent
    return parents


def _lay_out(parents: dict[int, int]) -> dict[int, Point]:
    """Give each node of a tree a column and a depth.

    The leaves stand side by side, and each parent stands above the middle of its children.
    """
    children = defaultdict(list)
    for node, parent in sorted(parents.items()):
        children[parent if parent in parents else NONE].append(node)
    depths = {}  # in depth-first order
    stack = [(root, 0) for root in reversed(children[NONE])]
    while stack:
        node, depth = stack.pop()
        depths[node] = depth
        stack += [(child, depth + 1) for child in reversed(children[node])]
    leaves = [node for node in depths if not children[node]]
    xs = {node: float(x) for x, node in enumerate(leaves)}
    for node in reversed(depths):
        if below := children[node]:
            xs[node] = (xs[below[0]] + xs[below[-1]]) / 2
    return {node: (xs[node], depth) for node, depth in depths.items()}
