"""A graph, and a search on it. What it draws depends on how much of the graph is in view."""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
import pygame

from game.graph.views.curves import curves_of, distance_to, middle, short_of
from game.graph.views.labels import place_labels
from game.lab.views import stage as looks
from game.lab.views.stage import Look, Sight, Stage, bold, draw_tag, figures, look_of
from game.ui import theme
from game.ui.camera import Camera
from game.ui.canvas import Canvas
from game.ui.compass import next_toward
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.lab import GraphProblem
from solvers.lab.moment import Moment, Standing
from solvers.lab.problems.base import Id
from solvers.lab.problems.drawing import SPACING, Drawing
from solvers.lab.record import NONE, Kind, Record
from solvers.lab.words import amount

_SMALLEST, _MARGIN, _PLAIN_MARGIN = (560, 340), (85, 55), (38, 38)
_READABLE = 9  # the radius from which words are drawn
_WEIGHTS_FROM = 56  # the length of a usual edge
_MOST_SMOOTH, _MOST_PLACED = 300, 50  # edges in view; and labels for which room is sought
_COVERED = 12  # the area of each label that may be covered, before the figures are cut short


class _Labels(NamedTuple):
    boxes: dict[str, Box]
    brief: bool


class GraphStage(Stage):
    """A `plain` one has no figures."""

    def __init__(self, drawing: Drawing, plain: bool = False) -> None:
        self.fits, self._plain = not drawing.too_large, plain
        self.camera = Camera(Box(0, 0, 1, 1), 2)
        self.drawing: Drawing
        self._drawing: Drawing | None = None
        self._editing, self._size = False, 1.0
        self._labels = lru_cache(maxsize=4)(self._find_room)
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
        self._labels.cache_clear()
        self._web.cache_clear()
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
        self._size, shown, view = (2 + sight.size) / 3, self._in_view(), camera.view.inset(-40)
        seen = [name for name, at in self.places.items() if view.contains(at)]
        numbers, radius = moment.record.numbers if moment else {}, self.radius
        reached = ((name, numbers[name]) for name in seen if name in numbers)
        standings = {n: each for n, node in reached if moment and (each := moment.standing(node))}
        inks, toward = self._inks(sight, standings)
        for pair in self._marked:
            for index in self._between[pair[0], pair[1]][:1]:
                self.draw_edge(canvas, index, theme.mix(theme.PANEL, theme.GOOD, 0.5), radius * 0.7)
        if detailed := len(shown) <= _MOST_SMOOTH:
            for index in sorted(shown, key=inks.__contains__):
                self._draw_arrow(canvas, index, inks.get(index), toward.get(index), radius)
        else:
            area = canvas.pixels(camera.box)
            canvas.put(self._web(camera.view, area.size, theme.PANEL), area.topleft)
            for index, ink in inks.items():
                pixels = [(x * canvas.scale, y * canvas.scale) for x, y in self._on_screen(index)]
                pygame.draw.lines(canvas.surface, ink, False, pixels, round(2 * canvas.scale))
        worded = radius >= _READABLE and not self._plain
        roomy = self._spacing * camera.scale >= _WEIGHTS_FROM
        for index, (words, box) in self._weights(
            canvas, shown * (worded and detailed and roomy)
        ).items():
            ink = theme.TEXT if index in inks else theme.SOFT
            look = Look(theme.PANEL, inks.get(index, theme.LINE), ink)
            draw_tag(canvas, box, words, look, self._style(0.92))
        for name in seen:
            self._draw_vertex(canvas, sight, name, standings.get(name), radius)
        if worded:
            self._canvas = canvas
            record = moment.record if moment else None
            labels = self._labels(tuple(seen), record, camera.view, camera.box, self._size)
            for name, box in labels.boxes.items():
                self._draw_label(canvas, sight, name, standings.get(name), box, labels.brief)

    # Edges

    def draw_edge(self, canvas: Canvas, index: int, colour: str, width: float) -> None:
        canvas.stroke(self._on_screen(index), colour, width)

    def _on_screen(self, index: int) -> list[Point]:
        return list(map(self.camera.to_screen, self.curves[index]))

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
        way = set(record.way.tolist()) if moment.ended else set()
        for name, each in standings.items():
            parent = None if each.parent == NONE else str(record.ids[each.parent])
            for index in self._between[parent, name][:1] if parent is not None else ():
                inks[index] = theme.BEST if each.node in way else theme.VISITED_LATE
                toward[index] = str(parent)
        # The edge that is being looked at; or those by which the last expansion changed a way.
        for row in [moment.row] if sight.by_line else map(record.row, moment.expansion):
            if row.source != NONE and (sight.by_line or Kind.NEW < row.kind < Kind.TAKEN):
                ends = str(record.ids[record.row(row.source).node]), str(record.ids[row.node])
                inks |= dict.fromkeys(self._between[ends][:1], theme.CURRENT)
        return inks, toward

    def _draw_arrow(
        self, canvas: Canvas, index: int, ink: str | None, parent: str | None, radius: float
    ) -> None:
        """A one-way edge points its own way, and any other to the parent."""
        directed, curve = self.drawing.directed, self._on_screen(index)
        thick = max(1.0, min(2.0, radius / 10))
        width = thick * (1 if not ink else 2.8 if ink == theme.BEST else 1.9)
        colour, size = (
            ink or theme.mix(theme.LINE, theme.FAINT, 0.45),
            round(2.6 * width + 3 * thick),
        )
        if not directed and (parent is None or ink == theme.BEST):
            canvas.stroke(curve, colour, width)
            return
        curve = (
            curve[::-1] if not directed and parent == self.drawing.links[index].source else curve
        )
        canvas.stroke(short_of(curve, radius + size * 0.8), colour, width)
        (x, y), (to_x, to_y) = short_of(curve, radius + 1)[-1], curve[-1]
        looks.draw_head(canvas, (x, y), math.degrees(math.atan2(to_y - y, to_x - x)), colour, size)

    def _weights(self, canvas: Canvas, shown: list[int]) -> dict[int, tuple[str, Box]]:
        style, tags = self._style(0.92), {}
        for index in shown:
            link = self.drawing.links[index]
            weight = amount(link.weight) * (self._weighted or self._editing)
            if words := f"{(link.label or '')[:24]} {weight}".strip():
                height, at = 1.6 * style.size, self.camera.to_screen(middle(self.curves[index]))
                tags[index] = (
                    words,
                    Box.around(at, max(height, canvas.width_of(words, style) + 9), height),
                )
        return tags

    # Vertices

    def _style(self, share: float = 1) -> theme.Type:
        return bold(max(10, min(17 * self._size**1.5, self.radius * 0.75) * share))

    def _draw_vertex(
        self, canvas: Canvas, sight: Sight, name: str, standing: Standing | None, radius: float
    ) -> None:
        at, moment, edge = self.point(name), sight.moment, max(1.0, min(3.5, radius / 7))
        look = look_of(standing, bool(standing and standing.node == sight.upcoming))
        if standing and moment and standing.node == moment.current and not moment.ended:
            canvas.circle(at, radius + 2 * edge, theme.PANEL, theme.CURRENT, edge)
        canvas.circle(at, radius, look.fill, look.ring, edge if standing else edge * 0.6)
        if radius >= _READABLE and not _title(name):
            style = bold(radius * (1.05, 1.05, 0.85, 0.66)[len(name)])
            canvas.text(name, Box.around(at, 3 * radius, radius), style, look.ink, "centre")
        for end, icon, side in ((self.start, "house", -1), (self.goal, "flag", 1)):
            if name == end:
                inside, small = (
                    bool(_title(name)) and self.start != self.goal,
                    max(7, radius * 0.42),
                )
                badge = at if inside else (at[0] + side * radius * 0.8, at[1] + radius * 0.8)
                canvas.circle(badge, small, theme.GOOD)
                canvas.icon(icon, badge, theme.PANEL, small * 1.3)
        looks.draw_marks(canvas, sight, name, at, radius)

    def _find_room(self, names: tuple[str, ...], record: Record | None, *_: object) -> _Labels:
        """For the longest that each label will be, so that none moves while the search runs."""
        canvas, style, radius, shown = self._canvas, self._style(), self.radius, self._in_view()
        end = Moment(record, int(record.steps[-1]) - 1) if record is not None else None
        points = {name: self.point(name) for name in names}

        def size(name: str, brief: bool) -> Point:
            node = end.record.numbers.get(name) if end else None
            standing = end.standing(node) if end and node is not None else None
            waiting = standing._replace(visited=False) if standing else None
            texts = [t for t in (_title(name), self._figures(end, name, waiting, brief)) if t]
            return max(
                (canvas.width_of(t, style) + 12 for t in texts), default=0
            ), 1.5 * style.size * len(texts)

        for brief in (False, True):
            sizes = {name: found for name in names if (found := size(name, brief))[0]}
            if len(names) > _MOST_PLACED or len(shown) > _MOST_SMOOTH:
                below = ((n, points[n], w, h) for n in names for w, h in [size(n, True)] if w)
                return _Labels(
                    {n: Box(x - w / 2, y + radius + 2, w, h) for n, (x, y), w, h in below}, True
                )
            edges = [piece for index in shown for piece in pairwise(self._on_screen(index))]
            tags = (box for _, box in self._weights(canvas, shown).values())
            boxes, covered = place_labels(sizes, points, radius, edges, tags, self.camera.box)
            if covered <= _COVERED * len(sizes):
                break
        return _Labels(boxes, brief)

    def _draw_label(
        self,
        canvas: Canvas,
        sight: Sight,
        name: str,
        standing: Standing | None,
        box: Box,
        brief: bool,
    ) -> None:
        """Its name if that is too long to stand inside it, and its figures."""
        style, title = self._style(), _title(name)
        words = self._figures(sight.moment, name, standing, brief)
        head, rest = (
            box.cut_top(1.5 * style.size * bool(title))
            if words
            else (box.centred(h=1.5 * style.size), box)
        )
        if title:
            canvas.rect(
                head.centred(canvas.width_of(title, style) + 4, head.h - 4),
                theme.faded(theme.PANEL, 0.8),
                4,
            )
            canvas.text(title, head.inset(-4, 0), style, theme.TEXT, "centre")
        if words and standing and not standing.visited:
            look = look_of(standing, standing.node == sight.upcoming)
            draw_tag(canvas, rest.centred(canvas.width_of(words, style) + 12), words, look, style)
        elif words:
            canvas.text(
                words,
                rest.inset(-20, 0),
                style,
                theme.ACCENT if standing else theme.FAINT,
                "centre",
            )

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


def _title(name: str) -> str:
    """Nothing for a name that fits inside its vertex."""
    return "" if len(name) <= 3 else name[:27] + "…" * (len(name) > 27)
