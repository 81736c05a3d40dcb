"""A graph, and a search on it. What it draws depends on how much of the graph is in view."""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
import pygame

from game.graph.views import marks
from game.graph.views.curves import curves_of, distance_to, middle
from game.graph.views.labels import place_labels
from game.graph.views.marks import READABLE, Head, Roles, title_of
from game.lab.views.stage import Look, Sight, Stage, bold, draw_marks, draw_tag, figures, look_of
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.compass import next_toward
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.graph.drawing import SPACING, Drawing
from solvers.lab import GraphProblem
from solvers.lab.moment import Moment, Standing
from solvers.lab.words import amount
from solvers.search.loop import Event
from solvers.search.problem import Id
from solvers.search.trace import NONE, Trace

_SMALLEST, _MARGIN, _PLAIN_MARGIN = (560, 340), (85, 55), (38, 38)
_WEIGHTS_FROM = 56  # the length of a usual edge
_MAX_SMOOTH, _MAX_PLACED = 300, 50  # edges in view; and labels for which room is sought
_COVERED = 12  # the area of each label that may be covered, before the figures are cut short


class _Labels(NamedTuple):
    boxes: dict[str, Box]
    brief: bool


class _InView(NamedTuple):
    """On the screen."""

    points: dict[str, Point]
    edges: list[int]
    curves: dict[int, tuple[Point, ...]]  # none, if there are too many to be smooth


class GraphStage(Stage):
    """A `plain` one has no figures."""

    def __init__(self, drawing: Drawing, plain: bool = False) -> None:
        self.fits, self._plain = not drawing.too_large, plain
        self.camera = Camera(Box(0, 0, 1, 1), 2)
        self.drawing: Drawing
        self._drawing: Drawing | None = None
        self._editing, self._size = False, 1.0
        self._labels = lru_cache(maxsize=4)(self._find_room)
        self._project = lru_cache(maxsize=4)(self._find_in_view)
        self._web = lru_cache(maxsize=4)(self._paint_web)
        self.show(drawing if self.fits else Drawing(), None, None)

    @classmethod
    def of(cls, problem: GraphProblem) -> "GraphStage":
        stage = cls(problem.drawing)
        stage.start, stage.goal = problem.start, problem.goal
        return stage

    def show(
        self,
        drawing: Drawing,
        start: str | None,
        goal: str | None,
        marked: tuple[str, ...] = (),
        editing: bool = False,
    ) -> None:
        self.start, self.goal, self._marked = start, goal, marked
        if drawing is self._drawing and editing == self._editing:
            return
        if not self._drawing or (drawing.links, drawing.directed) != (
            self.drawing.links,
            self.drawing.directed,
        ):
            self._index_edges(drawing)
        self._drawing, self.drawing, self.places = drawing, drawing, drawing.places
        self._h = {vertex.name: vertex.h for vertex in drawing.vertices}
        self.curves = curves_of(drawing)
        self._ends = np.array([(*c[0], *c[-1]) for c in self.curves]).reshape(-1, 4)
        spans = np.hypot(*(self._ends[:, :2] - self._ends[:, 2:]).T)
        self._spacing = min(1.5 * SPACING, median(spans[spans > 0].tolist() or [SPACING]))
        for cache in (self._labels, self._project, self._web):
            cache.cache_clear()
        self._frame(editing)
        self.parent_words = "From its parent" if drawing.directed else Stage.parent_words

    def _index_edges(self, drawing: Drawing) -> None:
        self._weighted = any(link.weight != 1 for link in drawing.links)
        self._between: dict[tuple[str, str], list[int]] = defaultdict(list)  # the lightest first
        for index, link in sorted(enumerate(drawing.links), key=lambda each: each[1].weight):
            self._between[link.source, link.target].append(index)
            self._between[link.target, link.source] += [index] * (not drawing.directed)

    def _frame(self, editing: bool) -> None:
        """In the editor the page changes only when it must, so that nothing slips away."""
        camera, edited, self._editing = self.camera, editing and self._editing, editing
        if edited and (camera.zoom > 1 or all(map(camera.view.contains, self.places.values()))):
            return
        xs, ys = zip(*(self.places.values() or [(0, 0)]), strict=True)
        x, y = (
            side + SPACING / 2 * editing for side in (_PLAIN_MARGIN if self._plain else _MARGIN)
        )
        box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-x, -y)
        width, height = (side * (1 + editing / 2) * (not self._plain) for side in _SMALLEST)
        camera.world = box.centred(max(box.w, width), max(box.h, height))
        camera.most_zoom = max(2.0, camera.world.w / 300)

    @property
    def radius(self) -> float:
        """A small picture has larger vertices, while they have room."""
        room, size = self._spacing * self.camera.scale, self._size
        return max(3.0, min(13.0 * size, 0.24 * room), min(30.0, 0.145 * room) * size)

    def point(self, name: str) -> Point:
        return self.camera.to_screen(self.places[name])

    def node_at(self, point: Point) -> str | None:
        spot, reach = self.camera.to_world(point), (self.radius + 5) / self.camera.scale
        away = {name: math.dist(spot, at) for name, at in self.places.items()}
        return min((n for n in away if away[n] <= reach), key=away.__getitem__, default=None)

    def edge_at(self, point: Point) -> int | None:
        spot, reach = self.camera.to_world(point), 11 / self.camera.scale
        away = {index: distance_to(self.curves[index], spot) for index in self._in_view()}
        return min((n for n in away if away[n] <= reach), key=away.__getitem__, default=None)

    def beside(self, id: Id | None, arrow: str) -> str | None:
        if not self.places:
            return None
        first = self.start if id is None else None
        self.reveal(name := first or next_toward(self.places, str(id), arrow))
        return name

    def reveal(self, id: Id) -> None:
        if id in self.places:
            self.camera.reveal(self.places[str(id)])

    def draw(self, ui: Ui, sight: Sight) -> None:
        canvas, moment, camera = ui.canvas, sight.moment, self.camera
        self._size, self._canvas = (2 + sight.size) / 3, canvas
        in_view, record = self._project(camera.view, camera.box), moment.record if moment else None
        numbers = record.numbers if record is not None else {}
        radius, upcoming = self.radius, sight.upcoming
        reached = ((name, numbers[name]) for name in in_view.points if name in numbers)
        standings = {n: each for n, node in reached if moment and (each := moment.standing(node))}
        looks = {name: look_of(each, each.node == upcoming) for name, each in standings.items()}
        self._draw_edges(canvas, in_view, *self._inks(sight, standings))
        current, unseen = moment.current if moment and not moment.ended else None, look_of(None)
        for name, at in in_view.points.items():
            in_hand = name in standings and standings[name].node == current
            roles = Roles(name in standings, in_hand, name == self.start, name == self.goal)
            canvas.part(marks.draw_vertex, name, at, radius, looks.get(name, unseen), roles)
            draw_marks(canvas, sight, name, at, radius)
        if self._worded:
            labels, style = self._labels(camera.view, camera.box, record, self._size), self._style()
            for name, box in labels.boxes.items():
                each = standings.get(name)
                words = title_of(name), self._figures(moment, name, each, labels.brief)
                tag = looks[name] if each and not each.visited else None
                canvas.part(marks.draw_label, box, *words, style, tag, bool(each))

    @property
    def _worded(self) -> bool:
        return self.radius >= READABLE and not self._plain

    def _find_in_view(self, view: Box, _: Box) -> _InView:
        near, edges = view.inset(-40), self._in_view()
        points = {name: self.point(name) for name, at in self.places.items() if near.contains(at)}
        smooth = edges if len(edges) <= _MAX_SMOOTH else []
        return _InView(points, edges, {index: self._on_screen(index) for index in smooth})

    # Edges

    def draw_edge(self, canvas: Canvas, index: int, colour: str, width: float) -> None:
        canvas.stroke(self._on_screen(index), colour, width)

    def _draw_edges(
        self, canvas: Canvas, in_view: _InView, inks: dict[int, str], toward: dict[int, str]
    ) -> None:
        camera, radius, curves = self.camera, self.radius, in_view.curves
        for pair in self._marked:
            for index in self._between[pair[0], pair[1]][:1]:
                self.draw_edge(canvas, index, theme.mix(theme.PANEL, theme.GOOD, 0.5), radius * 0.7)
        if len(in_view.edges) > _MAX_SMOOTH:
            area = canvas.pixels(camera.box)
            canvas.put(self._web(camera.view, area.size, theme.PANEL), area.topleft)
            for index, colour in inks.items():
                pixels = [(x * canvas.scale, y * canvas.scale) for x, y in self._on_screen(index)]
                pygame.draw.lines(canvas.surface, colour, False, pixels, round(2 * canvas.scale))
        for index in sorted(curves, key=inks.__contains__):
            ink = inks.get(index)
            head = self._head(index, None if ink == theme.BEST else toward.get(index))
            canvas.part(marks.draw_edge, curves[index], ink, head, radius)
        if self._worded and self._spacing * camera.scale >= _WEIGHTS_FROM:
            style = self._style(0.92)
            for index, (words, box) in self._weights(canvas, curves).items():
                ink = theme.TEXT if index in inks else theme.SOFT
                look = Look(theme.PANEL, inks.get(index, theme.LINE), ink)
                canvas.part(draw_tag, box, words, look, style)

    def _on_screen(self, index: int) -> tuple[Point, ...]:
        return tuple(map(self.camera.to_screen, self.curves[index]))

    def _in_view(self) -> list[int]:
        view, xs, ys = self.camera.view.inset(-40), self._ends[:, ::2], self._ends[:, 1::2]
        across = (xs.max(1, initial=-math.inf) >= view.x) & (
            xs.min(1, initial=math.inf) <= view.right
        )
        down = (ys.max(1, initial=-math.inf) >= view.y) & (
            ys.min(1, initial=math.inf) <= view.bottom
        )
        return list(np.flatnonzero(across & down).tolist())

    def _paint_web(self, view: Box, size: tuple[int, int], ground: str) -> pygame.Surface:
        """Very many edges, as thin straight lines. It is kept until the view changes."""
        picture, ink = pygame.Surface(size), pygame.Color(theme.LINE)
        picture.fill(ground)
        for x, y, to_x, to_y in (
            (self._ends[self._in_view()] - 2 * view[:2]) * (size[0] / view.w)
        ).tolist():
            pygame.draw.line(picture, ink, (x, y), (to_x, to_y))
        return picture

    def _inks(
        self, sight: Sight, standings: dict[str, Standing]
    ) -> tuple[dict[int, str], dict[int, str]]:
        """The colour of each edge that is picked out, and the parent's end of the tree's."""
        inks, toward, moment = dict[int, str](), dict[int, str](), sight.moment
        if not moment:
            return inks, toward
        record = moment.record
        way = set(record.path_nodes.tolist()) if moment.ended else set()
        for name, each in standings.items():
            parent = None if each.parent == NONE else str(record.ids[each.parent])
            for index in self._between[parent, name][:1] if parent is not None else ():
                inks[index] = theme.BEST if each.node in way else theme.VISITED_LATE
                toward[index] = str(parent)
        # The edge that is being looked at; or those by which the last expansion changed a way.
        for row in [moment.row] if sight.by_line else map(record.row, moment.expansion):
            if row.source != NONE and (sight.by_line or Event.NEW < row.event < Event.TAKEN):
                ends = str(record.ids[record.row(row.source).node]), str(record.ids[row.node])
                inks |= dict.fromkeys(self._between[ends][:1], theme.CURRENT)
        return inks, toward

    def _head(self, index: int, parent: str | None) -> Head:
        """A one-way edge points its own way, and any other to the parent."""
        if self.drawing.directed:
            return Head.AT_END
        if parent is None:
            return Head.NONE
        return Head.AT_START if parent == self.drawing.links[index].source else Head.AT_END

    def _weights(
        self, canvas: Canvas, curves: dict[int, tuple[Point, ...]]
    ) -> dict[int, tuple[str, Box]]:
        style, tags = self._style(0.92), {}
        for index, curve in curves.items():
            link = self.drawing.links[index]
            weight = amount(link.weight) * (self._weighted or self._editing)
            if words := f"{(link.label or '')[:24]} {weight}".strip():
                height = 1.6 * style.size
                width = max(height, canvas.width_of(words, style) + 9)
                tags[index] = words, Box.around(middle(curve), width, height)
        return tags

    # Vertices

    def _style(self, share: float = 1) -> theme.Type:
        return bold(max(10, min(17 * self._size**1.5, self.radius * 0.75) * share))

    def _find_room(self, view: Box, box: Box, record: Trace | None, _: float) -> _Labels:
        """For the longest that each label will be, so that none moves while the search runs."""
        canvas, style, radius = self._canvas, self._style(), self.radius
        end = Moment(record, int(record.steps[-1]) - 1) if record is not None else None
        points, shown, curves = self._project(view, box)

        def size(name: str, brief: bool) -> Point:
            node = end.record.numbers.get(name) if end else None
            standing = end.standing(node) if end and node is not None else None
            waiting = standing._replace(visited=False) if standing else None
            texts = [t for t in (title_of(name), self._figures(end, name, waiting, brief)) if t]
            return max(
                (canvas.width_of(t, style) + 12 for t in texts), default=0
            ), 1.5 * style.size * len(texts)

        for brief in (False, True):
            sizes = {name: found for name in points if (found := size(name, brief))[0]}
            if len(points) > _MAX_PLACED or len(shown) > _MAX_SMOOTH:
                below = ((n, points[n], w, h) for n in points for w, h in [size(n, True)] if w)
                return _Labels(
                    {n: Box(x - w / 2, y + radius + 2, w, h) for n, (x, y), w, h in below}, True
                )
            edges = [piece for curve in curves.values() for piece in pairwise(curve)]
            tags = (tag for _, tag in self._weights(canvas, curves).values())
            boxes, covered = place_labels(sizes, points, radius, edges, tags, box)
            if covered <= _COVERED * len(sizes):
                break
        return _Labels(boxes, brief)

    def _figures(
        self, moment: Moment | None, name: str, standing: Standing | None, brief: bool
    ) -> str:
        if moment and standing:
            return figures(standing, moment.record.letter, brief)
        method, h = moment.record.method if moment else None, self._h[name]
        own = not moment or (
            not brief and method and method.informed and method.heuristic in (None, "own")
        )
        return f"h = {amount(h)}" if own and h is not None else ""
