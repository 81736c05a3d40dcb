"""Drawing a graph and a search on it. The more of the graph is in view, the less detail it has."""

import math
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
import pygame

from game.graph.views import marks
from game.graph.views.curves import curves_of, distance_to, middle
from game.graph.views.labels import place_labels
from game.graph.views.marks import TEXT_FROM, Arrowhead, Roles, name_on_label
from game.lab.views.renderer import (
    NodeColours,
    ProblemRenderer,
    SearchDisplay,
    bold,
    colours_of,
    costs_text,
    draw_rings,
    draw_tag,
)
from game.ui import theme
from game.ui.arrow_keys import next_toward
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.graph.drawing import SPACING, GraphDrawing
from solvers.lab import GraphProblem
from solvers.lab.explanations import amount
from solvers.lab.moment import Moment, NodeStatus, last_step
from solvers.search.loop import Event
from solvers.search.problem import Id
from solvers.search.trace import NONE, Trace

# In the drawing's own units, across and down
_MIN_WORLD = 560, 340  # so that a small graph is not drawn huge
_MARGIN = 85.0, 55.0
_THUMBNAIL_MARGIN = 38.0, 38.0
_BEYOND_VIEW = 40  # how far outside the view a vertex or an edge may still show

_WEIGHTS_FROM = 56  # the length on screen of a typical edge from which weights are written
_WEIGHT_SIZE = 0.92  # of a weight's text, against that of a vertex's label
_MAX_EDGE_LABEL = 24  # characters
_MAX_SMOOTH = 300  # edges in view; any more are drawn as thin straight lines
_MAX_PLACED = 50  # vertices in view; any more have their labels straight beneath them
_MAX_COVERED = 12  # the mean area of a label that may be covered, before costs are made brief


class _Labels(NamedTuple):
    """Where each vertex's label goes, and whether its costs must be brief in order to fit."""

    boxes: dict[str, Box]
    brief: bool


class _InView(NamedTuple):
    """The vertices and edges that are in view, with their places on the screen."""

    points: dict[str, Point]
    edges: list[int]
    curves: dict[int, tuple[Point, ...]]  # empty if there are too many edges to be smooth


class GraphRenderer(ProblemRenderer):
    """Draws a graph for the lab and the editor. A `thumbnail` has no labels and no weights."""

    def __init__(self, drawing: GraphDrawing, thumbnail: bool = False) -> None:
        self.can_draw = not drawing.too_large
        self.camera = Camera(Box(0, 0, 1, 1), 2)
        self.start: str | None = None
        self.goal: str | None = None
        self._thumbnail = thumbnail
        self._marked: tuple[str, ...] = ()
        self._editing = False
        self._text_size = 1.0
        self._labels = lru_cache(maxsize=4)(self._place_labels)
        self._in_view = lru_cache(maxsize=4)(self._find_in_view)
        self._thin_edges = lru_cache(maxsize=4)(self._paint_thin_edges)
        self._drawing = drawing if self.can_draw else GraphDrawing()
        self._index_edges()
        self._measure()
        self._fit_camera()

    @classmethod
    def of(cls, problem: GraphProblem) -> "GraphRenderer":
        """Make the renderer of a problem's graph, with its start and its goal."""
        renderer = cls(problem.drawing)
        renderer.start, renderer.goal = problem.start, problem.goal
        return renderer

    def set_graph(
        self,
        drawing: GraphDrawing,
        start: str | None,
        goal: str | None,
        marked: tuple[str, ...],
        editing: bool,
    ) -> None:
        """Say what to draw from now on. It costs little if nothing has changed.

        `marked` lists the edges to pick out, as a page of a guide does.
        """
        self.start, self.goal = start, goal
        self._marked = marked
        old, was_editing = self._drawing, self._editing
        if drawing is old and editing == was_editing:
            return
        self._drawing = drawing
        self._editing = editing
        if (drawing.edges, drawing.directed) != (old.edges, old.directed):
            self._index_edges()
        self._measure()
        # In the editor the camera moves only when it must, so that nothing slips from the mouse.
        if editing and was_editing:
            camera = self.camera
            if camera.zoom > 1 or all(map(camera.view.contains, self.places.values())):
                return
        self._fit_camera()

    def _index_edges(self) -> None:
        """List the edges that lead from each vertex to each other one, the lightest first."""
        drawing = self._drawing
        self._weighted = any(edge.weight != 1 for edge in drawing.edges)
        self._between: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index, edge in sorted(enumerate(drawing.edges), key=lambda each: each[1].weight):
            self._between[edge.source, edge.target].append(index)
            if not drawing.directed:
                self._between[edge.target, edge.source].append(index)
        self.arrow_meaning = (
            "From its parent" if drawing.directed else ProblemRenderer.arrow_meaning
        )

    def _measure(self) -> None:
        """Work out where the vertices and edges lie, and forget what was cached of the old ones."""
        drawing = self._drawing
        self.places = drawing.places
        self.curves = curves_of(drawing)
        self._h = {vertex.name: vertex.h for vertex in drawing.vertices}
        # Each edge has a row of x and y for its source, and x and y for its target.
        self._ends = np.array([(*curve[0], *curve[-1]) for curve in self.curves]).reshape(-1, 4)
        lengths = np.hypot(*(self._ends[:, :2] - self._ends[:, 2:]).T)
        self._typical_length = min(
            1.5 * SPACING, median(lengths[lengths > 0].tolist() or [SPACING])
        )
        for cache in (self._labels, self._in_view, self._thin_edges):
            cache.cache_clear()

    def _fit_camera(self) -> None:
        """Give the camera a world that holds the whole graph, with room to spare in the editor."""
        margin_x, margin_y = _THUMBNAIL_MARGIN if self._thumbnail else _MARGIN
        min_width, min_height = (0, 0) if self._thumbnail else _MIN_WORLD
        growth = 1.5 if self._editing else 1
        if self._editing:
            margin_x += SPACING / 2
            margin_y += SPACING / 2
        xs, ys = zip(*(self.places.values() or [(0, 0)]), strict=True)
        box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        box = box.inset(-margin_x, -margin_y)
        camera = self.camera
        camera.world = box.centred(max(box.w, min_width * growth), max(box.h, min_height * growth))
        camera.most_zoom = max(2.0, camera.world.w / 300)

    @property
    def radius(self) -> float:
        """The radius of a vertex on screen. In a small picture it covers more of an edge."""
        length = self._typical_length * self.camera.scale
        when_small = min(13.0 * self._text_size, 0.24 * length)
        when_large = min(30.0, 0.145 * length) * self._text_size
        return max(3.0, when_small, when_large)

    def point(self, name: str) -> Point:
        """Return where a vertex is on the screen."""
        return self.camera.to_screen(self.places[name])

    def node_at(self, point: Point) -> str | None:
        in_world = self.camera.to_world(point)
        reach = (self.radius + 5) / self.camera.scale
        distances = {name: math.dist(in_world, at) for name, at in self.places.items()}
        near = (name for name in distances if distances[name] <= reach)
        return min(near, key=distances.__getitem__, default=None)

    def edge_at(self, point: Point) -> int | None:
        """Return the index of the edge at or near a point of the screen, if there is one."""
        in_world = self.camera.to_world(point)
        reach = 11 / self.camera.scale
        distances = {n: distance_to(self.curves[n], in_world) for n in self._edges_in_view()}
        near = (index for index in distances if distances[index] <= reach)
        return min(near, key=distances.__getitem__, default=None)

    def node_toward(self, id: Id | None, arrow: str) -> str | None:
        if not self.places:
            return None
        name = self.start if id is None and self.start else next_toward(self.places, str(id), arrow)
        self.reveal(name)
        return name

    def reveal(self, id: Id) -> None:
        if id in self.places:
            self.camera.reveal(self.places[str(id)])

    def draw(self, ui: Ui, display: SearchDisplay) -> None:
        canvas, moment, camera = ui.canvas, display.moment, self.camera
        self._text_size = (2 + display.size) / 3
        self._canvas = canvas
        in_view = self._in_view(camera.view, camera.box)
        reached = _statuses(moment, in_view.points) if moment else {}
        upcoming = display.upcoming
        colours = {name: colours_of(each, each.node == upcoming) for name, each in reached.items()}
        self._draw_edges(canvas, in_view, *self._edge_colours(display, reached))

        radius = self.radius
        current = moment.current if moment and not moment.ended else None
        unseen = colours_of(None)
        for name, at in in_view.points.items():
            is_current = name in reached and reached[name].node == current
            roles = Roles(name in reached, is_current, name == self.start, name == self.goal)
            canvas.part(marks.draw_vertex, name, at, radius, colours.get(name, unseen), roles)
            draw_rings(canvas, display, name, at, radius)

        if self._shows_text:
            trace = moment.trace if moment else None
            labels = self._labels(camera.view, camera.box, trace, self._text_size)
            style = self._label_style()
            for name, box in labels.boxes.items():
                status = reached.get(name)
                texts = name_on_label(name), self._costs_text(moment, name, status, labels.brief)
                tag = colours[name] if status and not status.visited else None
                canvas.part(marks.draw_label, box, *texts, style, tag, bool(status))

    @property
    def _shows_text(self) -> bool:
        """Whether labels and weights may be drawn, which they are not if the graph is tiny."""
        return self.radius >= TEXT_FROM and not self._thumbnail

    def _find_in_view(self, view: Box, _box: Box) -> _InView:
        """Find the vertices and edges in view. The arguments are the cache's key."""
        near = view.inset(-_BEYOND_VIEW)
        points = {name: self.point(name) for name, at in self.places.items() if near.contains(at)}
        edges = self._edges_in_view()
        smooth = edges if len(edges) <= _MAX_SMOOTH else []
        return _InView(points, edges, {index: self._curve_on_screen(index) for index in smooth})

    # Edges

    def draw_edge(self, canvas: Canvas, index: int, colour: str, width: float) -> None:
        """Draw one edge as a plain line of this colour and width, with no arrowhead."""
        canvas.stroke(self._curve_on_screen(index), colour, width)

    def _draw_edges(
        self, canvas: Canvas, in_view: _InView, inks: dict[int, str], parents: dict[int, str]
    ) -> None:
        """Draw the edges in view and their weights. `_edge_colours` gives the two dicts."""
        camera, radius = self.camera, self.radius
        for pair in self._marked:
            for index in self._between[pair[0], pair[1]][:1]:
                self.draw_edge(canvas, index, theme.mix(theme.PANEL, theme.GOOD, 0.5), radius * 0.7)
        if len(in_view.edges) > _MAX_SMOOTH:
            area = canvas.pixels(camera.box)
            canvas.put(self._thin_edges(camera.view, area.size, theme.PANEL), area.topleft)
            scale = canvas.scale
            for index, colour in inks.items():
                pixels = [(x * scale, y * scale) for x, y in self._curve_on_screen(index)]
                pygame.draw.lines(canvas.surface, colour, False, pixels, round(2 * scale))
        for index in sorted(in_view.curves, key=inks.__contains__):  # the coloured ones on top
            ink = inks.get(index)
            head = self._arrowhead(index, None if ink == theme.BEST else parents.get(index))
            canvas.part(marks.draw_edge, in_view.curves[index], ink, head, radius)
        if self._shows_text and self._typical_length * camera.scale >= _WEIGHTS_FROM:
            style = self._label_style(_WEIGHT_SIZE)
            for index, (words, box) in self._weight_tags(canvas, in_view.curves).items():
                ink = theme.TEXT if index in inks else theme.SOFT
                colours = NodeColours(theme.PANEL, inks.get(index, theme.LINE), ink)
                canvas.part(draw_tag, box, words, colours, style)

    def _curve_on_screen(self, index: int) -> tuple[Point, ...]:
        return tuple(map(self.camera.to_screen, self.curves[index]))

    def _edges_in_view(self) -> list[int]:
        """List the indexes of the edges whose ends span a box that meets the camera's view."""
        view = self.camera.view.inset(-_BEYOND_VIEW)
        xs, ys = self._ends[:, ::2], self._ends[:, 1::2]
        across = (xs.max(1) >= view.x) & (xs.min(1) <= view.right)
        down = (ys.max(1) >= view.y) & (ys.min(1) <= view.bottom)
        return list(np.flatnonzero(across & down).tolist())

    def _paint_thin_edges(self, view: Box, size: tuple[int, int], ground: str) -> pygame.Surface:
        """Return a picture of the edges in view as thin straight lines, for a crowded graph."""
        picture = pygame.Surface(size)
        picture.fill(ground)
        ink = pygame.Color(theme.LINE)
        corner = view.x, view.y, view.x, view.y
        ends = (self._ends[self._edges_in_view()] - corner) * (size[0] / view.w)
        for x, y, to_x, to_y in ends.tolist():
            pygame.draw.line(picture, ink, (x, y), (to_x, to_y))
        return picture

    def _edge_colours(
        self, display: SearchDisplay, reached: dict[str, NodeStatus]
    ) -> tuple[dict[int, str], dict[int, str]]:
        """Return the colour of each edge that stands out, and the parent on each tree edge."""
        inks: dict[int, str] = {}
        parents: dict[int, str] = {}
        moment = display.moment
        if not moment:
            return inks, parents
        trace = moment.trace
        path = set(trace.path_nodes.tolist()) if moment.ended else set()
        for name, status in reached.items():
            if status.parent != NONE:
                parent = str(trace.ids[status.parent])
                for index in self._between[parent, name][:1]:
                    inks[index] = theme.BEST if status.node in path else theme.VISITED_LATE
                    parents[index] = parent
        if display.by_line:  # the edge that is being looked at
            rows = [moment.row]
        else:  # the edges by which the last expansion changed a node's way
            looked_at = map(trace.row, moment.expansion_rows)
            rows = [row for row in looked_at if Event.NEW < row.event < Event.TAKEN]
        for row in rows:
            if row.source != NONE:
                ends = str(trace.ids[trace.row(row.source).node]), str(trace.ids[row.node])
                inks |= dict.fromkeys(self._between[ends][:1], theme.CURRENT)
        return inks, parents

    def _arrowhead(self, index: int, parent: str | None) -> Arrowhead:
        """Return where an edge points: its own way if it is directed, or else to any parent."""
        if self._drawing.directed:
            return Arrowhead.AT_END
        if parent is None:
            return Arrowhead.NONE
        source = self._drawing.edges[index].source
        return Arrowhead.AT_START if parent == source else Arrowhead.AT_END

    def _weight_tags(
        self, canvas: Canvas, curves: dict[int, tuple[Point, ...]]
    ) -> dict[int, tuple[str, Box]]:
        """Return the text and the box of the tag on each edge with a label or a weight to show."""
        style = self._label_style(_WEIGHT_SIZE)
        tags = {}
        for index, curve in curves.items():
            edge = self._drawing.edges[index]
            label = (edge.label or "")[:_MAX_EDGE_LABEL]
            weight = amount(edge.weight) if self._weighted or self._editing else ""
            if words := f"{label} {weight}".strip():
                height = 1.6 * style.size
                width = max(height, canvas.width_of(words, style) + 9)
                tags[index] = words, Box.around(middle(curve), width, height)
        return tags

    # The vertices' labels

    def _label_style(self, share: float = 1) -> theme.TextStyle:
        """Return the style of a label's text, which grows with the vertices, times a share."""
        return bold(max(10, min(17 * self._text_size**1.5, self.radius * 0.75) * share))

    def _place_labels(self, view: Box, box: Box, trace: Trace | None, _text_size: float) -> _Labels:
        """Find room for the label of each vertex in view. The arguments are the cache's key.

        A label gets room for its last costs in full, so that none moves while the search runs.
        """
        radius = self.radius
        points, edges, curves = self._in_view(view, box)
        end = None if trace is None else Moment(trace, last_step(trace))
        if len(points) > _MAX_PLACED or len(edges) > _MAX_SMOOTH:
            boxes = {}
            for name, (width, height) in self._label_sizes(points, end, brief=True).items():
                x, y = points[name]
                boxes[name] = Box(x - width / 2, y + radius + 2, width, height)
            return _Labels(boxes, brief=True)
        pieces = [piece for curve in curves.values() for piece in pairwise(curve)]
        tags = [tag for _, tag in self._weight_tags(self._canvas, curves).values()]
        for brief in (False, True):
            sizes = self._label_sizes(points, end, brief)
            boxes, covered = place_labels(sizes, points, radius, pieces, tags, box)
            if covered <= _MAX_COVERED * len(sizes):
                break
        return _Labels(boxes, brief)

    def _label_sizes(
        self, names: Collection[str], end: Moment | None, brief: bool
    ) -> dict[str, Point]:
        """Return the width and height of each vertex's label, for those that have any text."""
        style = self._label_style()
        reached = _statuses(end, names) if end else {}
        sizes = {}
        for name in names:
            # A vertex's costs are longest while it waits.
            waiting = reached[name]._replace(visited=False) if name in reached else None
            texts = name_on_label(name), self._costs_text(end, name, waiting, brief)
            if widths := [self._canvas.width_of(text, style) + 12 for text in texts if text]:
                sizes[name] = max(widths), 1.5 * style.size * len(widths)
        return sizes

    def _costs_text(
        self, moment: Moment | None, name: str, status: NodeStatus | None, brief: bool
    ) -> str:
        """Return the costs on a vertex's label. Until it is reached, that is its own h, if used."""
        if moment and status:
            return costs_text(status, moment.trace.letter, brief)
        if moment:
            method = moment.trace.method
            uses_own_h = method and method.informed and method.heuristic in (None, "own")
            if brief or not uses_own_h:
                return ""
        h = self._h[name]
        return "" if h is None else f"h = {amount(h)}"


def _statuses(moment: Moment, names: Collection[str]) -> dict[str, NodeStatus]:
    """Return the status of each of these vertices that a search has reached."""
    nodes = moment.trace.numbers
    statuses = ((name, moment.status_of(nodes[name])) for name in names if name in nodes)
    return {name: status for name, status in statuses if status}
