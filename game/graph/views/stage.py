"""A graph, and a search on it."""

import math
from collections import defaultdict
from statistics import median

import pygame

from game.graph.views.curves import RADIUS, curves_of, distance_to, middle, open_sides, short_of
from game.lab.views.stage import (
    Look,
    Sight,
    Stage,
    bold,
    draw_head,
    draw_marks,
    draw_tag,
    figures,
    key_of,
    look_of,
)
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
from solvers.lab.record import NONE, Kind
from solvers.lab.words import amount

_SMALLEST, _MARGIN = (560, 340), (80, 50)
_READABLE, _MOST_SMOOTH = 9, 500  # the radius from which words are drawn; and a count of edges


class GraphStage(Stage):
    """A `plain` one has no figures."""

    def __init__(self, drawing: Drawing, plain: bool = False) -> None:
        self.fits, self._plain = not drawing.too_large, plain
        self.camera = Camera(Box(0, 0, 1, 1), 2)
        self._drawing: Drawing | None = None
        self._editing, self._size = False, 1.0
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
        """In the editor the page only ever grows, so that the graph stays under the pointer."""
        self.start, self.goal, self._marked = start, goal, marked
        if drawing is self._drawing and editing == self._editing:
            return
        self._drawing, self.drawing, self.places = drawing, drawing, drawing.places
        self.curves, self._sides = curves_of(drawing), open_sides(drawing)
        spans = [math.dist(curve[0], curve[-1]) for curve in self.curves]
        self._spacing = min(1.5 * SPACING, median([n for n in spans if n] or [SPACING]))
        self._weighted = any(link.weight != 1 for link in drawing.links)
        self._between: dict[tuple[str, str], list[int]] = defaultdict(list)  # the lightest first
        for index, link in sorted(enumerate(drawing.links), key=lambda each: each[1].weight):
            self._between[link.source, link.target].append(index)
            self._between[link.target, link.source] += [index] * (not drawing.directed)
        if not (
            editing and self._editing and all(map(self.camera.view.contains, self.places.values()))
        ):
            xs, ys = zip(*(self.places.values() or [(0, 0)]), strict=True)
            x, y = (RADIUS * 2.2,) * 2 if self._plain else _MARGIN
            box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
            box = box.inset(-x - SPACING / 2 * editing, -y - SPACING / 2 * editing)
            least = (0, 0) if self._plain else [side * (1 + editing / 2) for side in _SMALLEST]
            if self.camera.zoom == 1 or not (editing and self._editing):
                self.camera.world = box.centred(max(box.w, least[0]), max(box.h, least[1]))
                self.camera.most_zoom = max(2.0, self.camera.world.w / 300)
        self._editing = editing

    @property
    def radius(self) -> float:
        """A small picture has larger vertices, while they have room."""
        room = self._spacing * self.camera.scale
        least = min(13.0 * self._size, 0.24 * room)
        return max(3.0, least, min(30.0 * self._size, 0.145 * room * self._size))

    @property
    def _is_crowded(self) -> bool:
        return self._spacing * self.camera.scale < 105 * self._size

    def point(self, name: str) -> Point:
        return self.camera.to_screen(self.places[name])

    def node_at(self, point: Point) -> str | None:
        spot, reach = self.camera.to_world(point), (self.radius + 5) / self.camera.scale
        away, name = min(
            ((math.dist(spot, at), v) for v, at in self.places.items()), default=(math.inf, "")
        )
        return name if away <= reach else None

    def edge_at(self, point: Point) -> int | None:
        spot = self.camera.to_world(point)
        away, index = min(
            ((distance_to(c, spot), n) for n, c in enumerate(self.curves)), default=(math.inf, 0)
        )
        return index if away <= 11 / self.camera.scale else None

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
        canvas, moment, view = ui.canvas, sight.moment, self.camera.view.inset(-SPACING)
        numbers, self._size = moment.record.numbers if moment else {}, (1 + sight.size) / 2
        seen = {name: at for name, at in self.places.items() if view.contains(at)}
        standings = {
            name: standing
            for name in self.places
            if moment and name in numbers and (standing := moment.standing(numbers[name]))
        }
        inks = self._draw_edges(canvas, sight, standings)
        worded = self.radius >= _READABLE and not self._plain
        if worded:
            self._draw_weights(canvas, inks, sight.size, view)
        for name in seen:
            self._draw_vertex(canvas, sight, name, standings.get(name))
        for name in seen if worded else ():
            self._draw_label(canvas, sight, name, standings.get(name))

    def draw_edge(self, canvas: Canvas, index: int, colour: str, width: float) -> None:
        canvas.stroke(list(map(self.camera.to_screen, self.curves[index])), colour, width)

    def _draw_edges(
        self, canvas: Canvas, sight: Sight, standings: dict[str, Standing]
    ) -> dict[int, str]:
        """Returns the colour of each edge that is picked out."""
        moment, thick = sight.moment, max(1.0, min(2.0, self.radius / 10))
        toward: dict[int, str] = {}  # of each edge of the search tree: its end at the parent
        inks: dict[int, str] = {}
        if moment:
            ids = moment.record.ids
            way = set(moment.record.way.tolist()) if moment.ended else set()
            for name, each in standings.items():
                for index in (
                    self._between[str(ids[each.parent]), name][:1] if each.parent != NONE else ()
                ):
                    toward[index] = str(ids[each.parent])
                    inks[index] = theme.BEST if each.node in way else theme.VISITED_LATE
            inks |= dict.fromkeys(self._in_hand(moment, sight.by_line), theme.CURRENT)
        for pair in self._marked:
            for index in self._between[pair[0], pair[1]][:1]:
                self.draw_edge(canvas, index, theme.mix(theme.PANEL, theme.GOOD, 0.5), 9 * thick)
        faint, at = theme.mix(theme.LINE, theme.FAINT, 0.45), self.camera.to_screen
        smooth, scale = len(self.curves) <= _MOST_SMOOTH, canvas.scale
        for index in (
            sorted(range(len(self.curves)), key=inks.__contains__)
            if smooth
            else range(len(self.curves))
        ):
            curve, ink, link = (
                list(map(at, self.curves[index])),
                inks.get(index, faint),
                self.drawing.links[index],
            )
            width = thick * (1 if index not in inks else 2.8 if ink == theme.BEST else 1.9)
            if not smooth and self.radius < _READABLE:
                pixels = [(x * scale, y * scale) for x, y in curve]
                pygame.draw.lines(canvas.surface, ink, False, pixels, round(width))
                continue
            backward = not self.drawing.directed and toward.get(index) == link.source
            pointed = self.drawing.directed or (index in toward and ink != theme.BEST)
            curve, size = curve[::-1] if backward else curve, round(2.6 * width + 3 * thick)
            canvas.stroke(
                short_of(curve, self.radius + size * 0.8) if pointed else curve, ink, width
            )
            if pointed:
                *_, tip = short_of(curve, self.radius + 1)
                turn = math.atan2(curve[-1][1] - tip[1], curve[-1][0] - tip[0])
                draw_head(canvas, tip, math.degrees(turn), ink, size)
        return inks

    def _in_hand(self, moment: Moment, by_line: bool) -> list[int]:
        """The edge that is being looked at; or those by which the last expansion changed a way."""
        record = moment.record
        rows = [moment.row] if by_line else list(map(record.row, moment.expansion))
        rows = [r for r in rows if r.source != NONE and (by_line or Kind.NEW < r.kind < Kind.TAKEN)]
        pairs = (
            (str(record.ids[record.row(r.source).node]), str(record.ids[r.node])) for r in rows
        )
        return [index for pair in pairs for index in self._between[pair][:1]]

    def _draw_weights(self, canvas: Canvas, inks: dict[int, str], size: float, view: Box) -> None:
        style = bold(max(10, min(16, self.radius * 0.7)) * size)
        for index, link in enumerate(self.drawing.links):
            shown = amount(link.weight) * (self._weighted or self._editing)
            if (words := f"{(link.label or '')[:24]} {shown}".strip()) and view.contains(
                at := middle(self.curves[index])
            ):
                look = Look(
                    theme.PANEL,
                    inks.get(index, theme.LINE),
                    theme.TEXT if index in inks else theme.SOFT,
                )
                width = max(1.6 * style.size, canvas.width_of(words, style) + 10)
                draw_tag(
                    canvas,
                    Box.around(self.camera.to_screen(at), width, 1.6 * style.size),
                    words,
                    look,
                    style,
                )

    def _draw_vertex(
        self, canvas: Canvas, sight: Sight, name: str, standing: Standing | None
    ) -> None:
        at, radius, moment = self.point(name), self.radius, sight.moment
        look = look_of(standing, bool(standing and standing.node == sight.upcoming))
        edge = max(1.0, min(3.5, radius / 7))
        if standing and moment and standing.node == moment.current and not moment.ended:
            canvas.circle(at, radius + 2 * edge, theme.PANEL, theme.CURRENT, edge)
        canvas.circle(at, radius, look.fill, look.ring, edge if standing else edge * 0.6)
        if self._fits_inside(name):
            style = bold(radius * (1.05, 0.85, 0.66)[len(name) - 1])
            canvas.text(name, Box.around(at, 3 * radius, radius), style, look.ink, "centre")
        for end, icon in ((self.start, "house"), (self.goal, "flag")):
            if name == end:
                x, y = self._sides[name]
                badge, small = (
                    (at[0] + y * radius * 1.05, at[1] - x * radius * 1.05),
                    max(7, radius * 0.42),
                )
                canvas.circle(badge, small, theme.GOOD)
                canvas.icon(icon, badge, theme.PANEL, small * 1.3)
        draw_marks(canvas, sight, name, at, radius)

    def _fits_inside(self, name: str) -> bool:
        return 0 < len(name) <= 3 and self.radius >= _READABLE

    def _draw_label(
        self, canvas: Canvas, sight: Sight, name: str, standing: Standing | None
    ) -> None:
        """In the widest gap between its edges: a vertex's name if that is long, and its figures."""
        words, moment = self._figures(sight, name, standing), sight.moment
        style = bold(max(10, min(17, self.radius * 0.72)) * sight.size)
        title = "" if self._fits_inside(name) else name[:27] + "…" * (len(name) > 27)
        widths = [canvas.width_of(text, style) + 12 for text in (title, words)]
        line, (x, y), (dx, dy) = 1.6 * style.size, self.point(name), self._sides[name]
        width, height = max(widths), line * (bool(title) + bool(words))
        reach = self.radius + 5 + min(width / 2 / (abs(dx) or 1e-9), height / 2 / (abs(dy) or 1e-9))
        box = Box.around((x + dx * reach, y + dy * reach), width, height)
        if self.camera.box.contains((x, y)):
            box = box.kept_inside(self.camera.box)
        if title:
            head, box = box.cut_top(line)
            canvas.rect(head.centred(widths[0] - 6, line - 6), theme.faded(theme.PANEL, 0.8), 4)
            canvas.text(title, head, style, theme.TEXT, "centre")
        if words and standing and not standing.visited and moment:
            look = look_of(standing, standing.node == sight.upcoming)
            draw_tag(canvas, box.centred(widths[1]), words, look, style)
        elif words:
            canvas.text(words, box, style, theme.ACCENT if standing else theme.FAINT, "centre")

    def _figures(self, sight: Sight, name: str, standing: Standing | None) -> str:
        moment = sight.moment
        if moment and standing:
            return figures(standing, key_of(moment), brief=self._is_crowded)
        method = moment.record.method if moment else None
        own = not moment or (method and method.informed and method.heuristic in (None, "own"))
        h = (
            next(vertex.h for vertex in self.drawing.vertices if vertex.name == name)
            if own
            else None
        )
        return "" if h is None or (moment and self._is_crowded) else f"h = {amount(h)}"
