"""Drawing a graph and a search on it. The more of the graph is in view, the less detail it has."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
import pygame
from msgspec.structs import replace

from game.graph.views import marks
from game.graph.views.curves import curves_of, distance_to, middle
from game.graph.views.labels import Label, LabelSize, Surroundings, place_labels
from game.graph.views.marks import (
    TEXT_FROM,
    Arrowhead,
    Roles,
    name_on_label,
    on_two_lines,
    shortened_name,
)
from game.lab.views.renderer import (
    NodeColours,
    ProblemRenderer,
    SearchDisplay,
    backward_ink,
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
from solvers.costs import amount
from solvers.graph.drawing import SPACING, GraphDrawing
from solvers.lab import GraphProblem
from solvers.lab.moment import Moment, NodeStatus, is_recursive, last_step
from solvers.search.loop import Event
from solvers.search.problem import Id
from solvers.search.pseudocode import Role
from solvers.search.trace import NONE, Trace

# In the drawing's own units, across and down
_MIN_WORLD = 560, 340  # so that a small graph is not drawn huge
_MARGIN = 85.0, 55.0
_THUMBNAIL_MARGIN = 46.0, 46.0
_MAX_STRETCH = 1.6  # by which a race widens a graph, to make room for long names
_ZOOM_BUTTONS = 35, 90  # the width and the height that they take on screen, at the bottom right
_BEYOND_VIEW = 40  # how far outside the view a vertex or an edge may still show

_WEIGHTS_FROM = 50  # the length on screen of a typical edge from which weights are written
_WEIGHT_SIZE = 0.92  # of a weight's text, against that of a vertex's label
_MAX_EDGE_LABEL = 24  # characters
_MAX_SMOOTH = 300  # edges in view; any more are drawn as thin straight lines
_MAX_PLACED = 50  # vertices in view; any more try few places, and have labels only if large
_MAX_COVERED = 12  # the mean area of weights that a label may cover, before costs are made brief
_SMALLEST_TEXT = 10
_SHORTENINGS = 7, 4, 2  # the lengths to which a name is cut, if it has no room

_Estimate = Callable[[Id], float | None] | None


class _Costs(Enum):
    """How much of the costs the labels have room for."""

    FULL = auto()
    BRIEF = auto()
    NONE = auto()


class _Labels(NamedTuple):
    """Where each vertex's label goes, with the name on it, and how the labels are written."""

    places: dict[str, tuple[Label, str]]
    costs: _Costs
    style: theme.TextStyle
    all_placed: bool = False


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
        self._stretch = 1.0
        self._labels = lru_cache(maxsize=4)(self._place_labels)
        self._weights = lru_cache(maxsize=4)(self._weight_tags)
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
        if self._stretch != 1:
            widened = (replace(vertex, x=vertex.x * self._stretch) for vertex in drawing.vertices)
            drawing = replace(drawing, vertices=tuple(widened))
        self.places = drawing.places
        self.curves = curves_of(drawing)
        self._holds_names = not any(name_on_label(name, TEXT_FROM) for name in self.places)
        self._h = {vertex.name: vertex.h for vertex in drawing.vertices}
        # Each edge has a row of x and y for its source, and x and y for its target.
        self._ends = np.array([(*curve[0], *curve[-1]) for curve in self.curves]).reshape(-1, 4)
        lengths = np.hypot(*(self._ends[:, :2] - self._ends[:, 2:]).T)
        typical = median(lengths[lengths > 0].tolist() or [SPACING]) / self._stretch**0.5
        self._typical_length = min(1.5 * SPACING, typical)
        for cache in (self._labels, self._weights, self._in_view, self._thin_edges):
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
    def shape(self) -> Box:
        world = self.camera.world
        return world._replace(w=world.w / self._stretch)

    def _widen(self, in_race: bool) -> None:
        """Stretch the graph into the spare width of a race's lane, if its names are long."""
        box, shape = self.camera.box, self.shape
        spare = (box.w - 2 * _ZOOM_BUTTONS[0]) / max(1, box.h) * shape.h / shape.w
        stretch = max(1.0, min(_MAX_STRETCH, spare)) if in_race and not self._holds_names else 1.0
        if abs(stretch - self._stretch) > (0.15 if stretch > 1 else 0):  # `shape` is only nearly so
            self._stretch = stretch
            self._measure()
            self._fit_camera()

    @property
    def radius(self) -> float:
        """The radius of a vertex on screen. In a small picture it covers more of an edge."""
        length = self._typical_length * self.camera.scale
        when_small = min(13.0 * self._text_size, (0.24 if self._holds_names else 0.17) * length)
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
        self._widen(display.in_race)
        in_view = self._in_view(camera.view, camera.box)
        reached = _statuses(moment, in_view.points) if moment else {}
        self._draw_edges(canvas, in_view, *self._edge_colours(display, reached))

        radius, upcoming = self.radius, display.upcoming
        current = moment.current if moment and not moment.ended else None
        goal = self.goal if display.has_goal else None
        colours = {}
        for name, at in in_view.points.items():
            nodes = [status.node for status in reached.get(name, ())]
            status = max(reached.get(name, ()), key=lambda each: each.visited, default=None)
            colours[name] = colours_of(status, upcoming in nodes)
            roles = Roles(bool(nodes), current in nodes, name == self.start, name == goal)
            canvas.part(marks.draw_vertex, name, at, radius, colours[name], roles)
            if name in (display.chosen, display.witness):
                draw_rings(canvas, display, name, at, radius)

        labels = self.labels_for(display)
        for name, (label, written_name) in labels.places.items():
            statuses = reached.get(name, [])
            costs = self._costs_text(display, name, statuses, labels.costs)
            if not costs and not written_name:
                continue
            waits = statuses and not any(status.visited for status in statuses)
            ink = theme.FAINT
            if statuses:
                ink = backward_ink() if statuses[0].backward else theme.ACCENT
            tag = colours[name] if waits else None
            canvas.part(marks.draw_label, label, written_name, costs, labels.style, tag, ink)

    def labels_for(self, display: SearchDisplay) -> _Labels:
        """Return where the labels stand in the camera's box. The graph must have been drawn."""
        trace = display.moment.trace if display.moment else None
        camera = self.camera
        return self._labels(camera.view, camera.box, trace, display.estimate, self._text_size)

    def writes_everything(self, display: SearchDisplay) -> bool:
        labels, camera = self.labels_for(display), self.camera
        has_weights = not self._weighted or self._weights(camera.view, camera.box, self._text_size)
        has_names = not any(label.shortening for label, _ in labels.places.values())
        return bool(
            has_weights and has_names and labels.all_placed and labels.costs is not _Costs.NONE
        )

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
        style = self._label_style(_WEIGHT_SIZE)
        for index, (words, box) in self._weights(camera.view, camera.box, self._text_size).items():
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
        self, display: SearchDisplay, reached: dict[str, list[NodeStatus]]
    ) -> tuple[dict[int, str], dict[int, str]]:
        """Return the colour of each edge that stands out, and the parent on each tree edge."""
        inks: dict[int, str] = {}
        parents: dict[int, str] = {}
        moment = display.moment
        if not moment:
            return inks, parents
        trace = moment.trace

        def edges_between(parent: int, node: int) -> list[int]:
            """List the edge that a search follows from one node to another, if there is one."""
            ends = str(trace.ids[parent]), str(trace.ids[node])
            return self._between[ends[::-1] if trace.is_backward(parent) else ends][:1]

        for statuses in reached.values():
            for status in statuses:
                for index in (
                    edges_between(status.parent, status.node) if status.parent != NONE else ()
                ):
                    inks[index] = backward_ink() if status.backward else theme.VISITED_LATE
                    parents[index] = str(trace.ids[status.parent])
        if moment.ended:
            for ends in pairwise(str(trace.ids[node]) for node in trace.path_nodes.tolist()):
                inks |= dict.fromkeys(self._between[ends][:1], theme.BEST)
            return inks, parents
        if display.by_line:  # the edge that is being looked at
            rows = [moment.row] if moment.on_edge and moment.role is not Role.MEET else []
        elif is_recursive(trace):  # the current path
            rows = [trace.row(call.entry) for call in moment.calls()]
        else:  # the edges by which the last expansion changed a way
            looked_at = map(trace.row, moment.expansion_rows)
            rows = [row for row in looked_at if Event.NEW < row.event < Event.TAKEN]
        for row in rows:
            if row.source != NONE:
                edges = edges_between(trace.row(row.source).node, row.node)
                inks |= dict.fromkeys(edges, theme.CURRENT)
        return inks, parents

    def _arrowhead(self, index: int, parent: str | None) -> Arrowhead:
        """Return where an edge points: its own way if it is directed, or else to any parent."""
        if self._drawing.directed:
            return Arrowhead.AT_END
        if parent is None:
            return Arrowhead.NONE
        source = self._drawing.edges[index].source
        return Arrowhead.AT_START if parent == source else Arrowhead.AT_END

    def _weight_tags(self, view: Box, box: Box, _text_size: float) -> dict[int, tuple[str, Box]]:
        """Return the text and the box of the tag on each edge with a label or a weight to show.

        The arguments are the cache's key.
        """
        if self._thumbnail or self._typical_length * self.camera.scale < _WEIGHTS_FROM:
            return {}
        canvas, style = self._canvas, self._label_style(_WEIGHT_SIZE)
        tags = {}
        for index, curve in self._in_view(view, box).curves.items():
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
        """Return the style of a label's text, which grows with the graph, times a share."""
        length = self._typical_length * self.camera.scale
        wanted = max(self.radius * 0.75, min(13, length / 6) * self._text_size)
        return bold(max(_SMALLEST_TEXT, min(17 * self._text_size**1.5, wanted) * share))

    def _place_labels(
        self, view: Box, box: Box, trace: Trace | None, estimate: _Estimate, text_size: float
    ) -> _Labels:
        """Find room for the label of each vertex in view. The arguments are the cache's key.

        A label gets room for its longest costs, so that none moves while the search runs. With too
        little room the text shrinks, then the costs go, and last of all a name is cut.
        """
        radius, style = self.radius, self._label_style()
        points, edges, curves = self._in_view(view, box)
        is_crowded = len(points) > _MAX_PLACED or len(edges) > _MAX_SMOOTH
        if self._thumbnail or (is_crowded and radius < TEXT_FROM):
            return _Labels({}, _Costs.NONE, style)
        end = None if trace is None else Moment(trace, last_step(trace))
        display = SearchDisplay(end, estimate=estimate)
        if is_crowded:
            around = Surroundings(points, radius, [], [], box)
            return self._labels_in(display, around, _Costs.BRIEF, style, _SHORTENINGS, 4)[0]

        pieces = [piece for curve in curves.values() for piece in pairwise(curve)]
        weights = [tag.inset(-2) for _, tag in self._weights(view, box, text_size).values()]
        zoom_buttons = box.cut_right(_ZOOM_BUTTONS[0])[0].cut_bottom(_ZOOM_BUTTONS[1])[0]
        around = Surroundings(points, radius, pieces, [*weights, zoom_buttons], box)
        styles = [bold(max(_SMALLEST_TEXT, style.size * share)) for share in (1, 0.88, 0.76)]
        smallest = bold(_SMALLEST_TEXT)
        attempts = [(_Costs.FULL, style), *((_Costs.BRIEF, each) for each in (*styles, smallest))]
        for costs, each_style in dict.fromkeys(attempts):
            labels, all_fit = self._labels_in(display, around, costs, each_style)
            if all_fit:
                return labels
        return self._labels_in(display, around, _Costs.NONE, smallest, _SHORTENINGS, 32)[0]

    def _labels_in(
        self,
        end: SearchDisplay,
        around: Surroundings,
        costs: _Costs,
        style: theme.TextStyle,
        shortenings: tuple[int, ...] = (),
        directions: int = 16,
    ) -> tuple[_Labels, bool]:
        """Place the labels in one style. Returns them, and whether all have found good places."""
        dearest = _dearest_statuses(end.moment) if end.moment else {}
        line_height = round(1.2 * style.size)
        texts: dict[str, list[str]] = {}
        forms: dict[str, list[LabelSize]] = {}
        for name in around.points:
            words = self._costs_text(end, name, dearest.get(name, []), costs)
            costs_width = self._canvas.width_of(words, style) + 10 if words else 0
            costs_height = 1.5 * style.size if words else 0
            if written := name_on_label(name, around.radius):
                cuts = {written: 0, on_two_lines(written): 0}  # how much each form is shortened
                for count, length in enumerate(shortenings, 1):
                    cuts.setdefault(shortened_name(name, length), count)
                texts[name] = list(cuts)
                forms[name] = []
                for text, cut in cuts.items():
                    lines = text.split("\n")
                    width = max(self._canvas.width_of(line, style) for line in lines) + 4
                    height = line_height * len(lines)
                    whole = max(width, costs_width), height + costs_height
                    forms[name].append(LabelSize(*whole, width, height, cut))
            elif words:
                texts[name] = [""]
                forms[name] = [LabelSize(costs_width, costs_height, costs_width, costs_height)]
        placed = place_labels(forms, around, directions, needs_all=not shortenings)
        covered = sum(label.covered for label in placed.values())
        places = {name: (label, texts[name][label.form]) for name, label in placed.items()}
        labels = _Labels(places, costs, style, all_placed=len(placed) == len(forms))
        return labels, labels.all_placed and covered <= _MAX_COVERED * len(forms)

    def _costs_text(
        self, display: SearchDisplay, name: str, statuses: list[NodeStatus], costs: _Costs
    ) -> str:
        """Return the costs on a vertex's label. Until it is reached, that is its own h, if used."""
        moment = display.moment
        if costs is _Costs.NONE:
            return ""
        if len(statuses) > 1:  # it has been reached from both ends
            keys = ("?" if display.hides_key_of(each) else amount(each.g) for each in statuses)
            return " + ".join(keys)
        if moment and statuses:
            hidden = display.hides_key_of(statuses[0])
            return costs_text(statuses[0], moment.trace.letter, costs is _Costs.BRIEF, hidden)
        if moment:
            method = moment.trace.method
            uses_own_h = method and method.informed and method.heuristic in (None, "own")
            if costs is _Costs.BRIEF or not uses_own_h:
                return ""
        h = display.estimate(name) if display.estimate else self._h[name]
        if h is None:
            return ""
        return f"h {amount(h)}" if costs is _Costs.BRIEF else f"h = {amount(h)}"


@lru_cache(maxsize=4)
def _dearest_statuses(end: Moment) -> dict[str, list[NodeStatus]]:
    """Return each vertex as it waits with its longest costs: at its highest g on each side."""
    trace = end.trace
    rows = np.concatenate((trace.entries, trace.rows_of(Event.CUT_OFF)))
    rows = rows[trace.rows["g"][rows].argsort()]
    dearest = defaultdict(list)
    last_rows = dict(zip(trace.rows["node"][rows].tolist(), rows.tolist(), strict=True))
    for node, row in last_rows.items():
        dearest[str(trace.ids[node])].append(end.status_of_row(row)._replace(visited=False))
    return dearest


def _statuses(moment: Moment, names: Collection[str]) -> dict[str, list[NodeStatus]]:
    """Return the status of each of these vertices on each side that has reached it, if any has."""
    nodes = moment.trace.numbers
    statuses = ((name, moment.statuses_of(nodes[name])) for name in names if name in nodes)
    return {name: each for name, each in statuses if each}
