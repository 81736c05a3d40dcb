"""The search tree: each node beneath its parent. A large tree shows only the current branch."""

import math
from collections import defaultdict
from functools import lru_cache

from game.lab.views.stage import Sight, Stage, bold, draw_marks, draw_tag, look_of
from game.ui import theme
from game.ui.camera import Camera
from game.ui.compass import next_toward
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.lab.moment import Moment, place_in
from solvers.lab.words import amount
from solvers.search.loop import Event
from solvers.search.problem import Id
from solvers.search.trace import NONE, Trace

_GENERATIONS, _CHILDREN = 5, 8  # of the current branch


class TreeStage(Stage):
    parent_words = ""

    def __init__(self, most: int = 600) -> None:
        self._most = most
        self._points: dict[Id, Point] = {}  # in the world, as last drawn
        self.camera = Camera(Box(0, 0, 1, 1), 12)

    def node_at(self, point: Point) -> Id | None:
        away = {id: math.dist(self.camera.to_screen(at), point) for id, at in self._points.items()}
        return min((id for id in away if away[id] < 20), key=away.__getitem__, default=None)

    def beside(self, id: Id | None, arrow: str) -> Id | None:
        if not self._points:
            return None
        self.reveal(onward := next_toward(self._points, id, arrow))
        return onward

    def reveal(self, id: Id) -> None:
        if id in self._points:
            self.camera.reveal(self._points[id])

    def draw(self, ui: Ui, sight: Sight) -> None:
        canvas, camera, moment = ui.canvas, self.camera, sight.moment
        if not moment:
            return
        record, whole = moment.record, len(moment.record.ids) <= self._most
        places = _whole_tree(record) if whole else _tidy(_branch(moment))
        wide, deep = (1 + max((p[axis] for p in places.values()), default=0) for axis in (0, 1))
        room = camera.box.inset(6, 6 if whole else 14)
        across, down = min(room.w / wide, 150), min(room.h / deep, 110)
        camera.world = Box.around(((wide - 1) * across / 2, (deep - 1) * down / 2), *camera.box[2:])
        standings = [each for node in places if (each := moment.standing(node))]
        spots = {s.node: (places[s.node][0] * across, places[s.node][1] * down) for s in standings}
        self._points = {record.ids[node]: spot for node, spot in spots.items()}
        points = {node: camera.to_screen(spot) for node, spot in spots.items()}
        way = set(record.path_nodes.tolist()) if moment.ended and whole else set()
        for each in standings:
            if each.parent in points:
                best = {each.node, each.parent} <= way
                ends = points[each.node], points[each.parent]
                canvas.stroke(ends, theme.BEST if best else theme.LINE, 3 if best else 1.5)
        width, height = across * camera.zoom - 4, min(down * camera.zoom - 5, 30 * sight.size)
        style = bold(max(9, min(14 * sight.size, height * 0.62)))
        for each in standings:
            at, look = points[each.node], look_of(each, each.node == sight.upcoming)
            look = look._replace(ring=theme.CURRENT) if each.node == moment.current else look
            name = record.name(each.node)
            labels = (f"{name} · {amount(each.g)}", name) if height >= 14 else ()
            label = next((n for n in labels if canvas.width_of(n, style) + 8 <= width), "")
            radius = max(2, min(7, width / 2 + 1, height / 2 + 2))
            if label:
                wanted = max(height, canvas.width_of(label, style) + 14)
                draw_tag(canvas, Box.around(at, min(width, wanted), height), label, look, style)
            else:
                canvas.circle(at, radius, look.fill, look.ring, 1.5)
            draw_marks(canvas, sight, record.ids[each.node], at, height / 2 if label else radius)
        if not whole:
            words = "The tree is large, so this is only the end of the current branch."
            canvas.text(words, camera.box.cut_bottom(16)[0], theme.TINY, theme.FAINT, "centre")


@lru_cache(maxsize=4)
def _whole_tree(record: Trace) -> dict[int, Point]:
    """Laid out as it will end, so that nothing moves while it grows."""
    end = Moment(record, int(record.steps[-1]) - 1)
    return _tidy({s.node: s.parent for n in range(len(record.ids)) if (s := end.standing(n))})


def _branch(moment: Moment) -> dict[int, int]:
    """The parent of the current node's nearest ancestors, and of their children."""
    record, parents, node = moment.record, dict[int, int](), moment.current or 0
    for _ in range(_GENERATIONS):
        if node == NONE or not (standing := moment.standing(node)):
            break
        first = record.ends.item(place_in(record.entries, standing.entry)) + 1
        for row in map(record.row, range(first, min(moment.done, first + 4 * _CHILDREN))):
            if row.event is Event.TAKEN or len(parents) > _GENERATIONS * _CHILDREN:
                break
            if (child := moment.standing(row.node)) and child.parent == node:
                parents[child.node] = node
        parents[node], node = standing.parent, standing.parent
    return parents


def _tidy(parents: dict[int, int]) -> dict[int, Point]:
    """Leaves side by side, and each parent above the middle of its children."""
    children = defaultdict(list)
    for node, parent in sorted(parents.items()):
        children[parent if parent in parents else NONE].append(node)
    order, stack = [], [(root, 0) for root in reversed(children[NONE])]
    while stack:
        order.append(top := stack.pop())
        stack += [(child, top[1] + 1) for child in reversed(children[top[0]])]
    leaves = [node for node, _ in order if not children[node]]
    xs = {node: float(x) for x, node in enumerate(leaves)}
    for node, _ in reversed(order):
        if below := children[node]:
            xs[node] = (xs[below[0]] + xs[below[-1]]) / 2
    return {node: (xs[node], depth) for node, depth in order}
