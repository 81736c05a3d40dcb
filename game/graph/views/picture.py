"""The picture of a graph at one step of a search."""

import math
from collections import defaultdict
from typing import NamedTuple

import pygame

from game.graph.controller import RADIUS
from game.graph.match import SPACING, Answer, GraphMatch
from game.ui import text, theme
from game.ui.backdrop import Frame
from game.ui.layout import Point, between
from game.ui.shapes import Shape, circle, line, placed, polygon
from solvers.graph import Edge, Snapshot
from solvers.wording import number

_EDGE = "#47546B"
_READABLE = 0.42  # the scale from which words are drawn


class Moment(NamedTuple):
    answer: Answer | None
    step: int
    directed: bool


class Picture:
    def __init__(self, match: GraphMatch) -> None:
        self._match = match
        self._weighted = any(edge.weight != 1 for edge in match.edges)
        bundles: dict[frozenset[str], list[Edge[str]]] = defaultdict(list)
        for edge in match.edges:
            bundles[frozenset((edge.source, edge.target))].append(edge)
        self._curves: list[tuple[Edge[str], list[Point]]] = []
        for edges in bundles.values():
            self._curves += [(e, self._curve(e, n, len(edges))) for n, e in enumerate(edges)]

    def paint(self, frame: Frame, moment: Moment) -> pygame.Surface:
        answer = moment.answer
        search = answer.trace.at(moment.step) if answer else Snapshot[str]({}, {}, {}, None)
        path = answer.path if answer and moment.step == len(answer.trace) else None
        best = {(e.source, e.target, e.weight) for e in path.edges} if path else set()
        shape = ""
        for edge, curve in self._curves:
            ways = [(edge.source, edge.target), (edge.target, edge.source)][: 2 - moment.directed]
            grown = any(search.came_from.get(b) == a and b in search.visited for a, b in ways)
            ink, width = (theme.VISITED_LATE, 3.5) if grown else (_EDGE, 2.0)
            if any((*way, edge.weight) in best for way in ways):
                ink, width = theme.BEST, 6
            shape += line(curve, stroke=ink, width=max(width, 1 / frame.scale))
            shape += _arrow(curve, ink) * moment.directed
        order = {vertex: index / len(search.visited) for index, vertex in enumerate(search.visited)}
        for vertex, at in self._match.places.items():
            fill, ring = theme.RAISED, theme.FAINT
            if vertex in order:
                fill = theme.mix(theme.VISITED_EARLY, theme.VISITED_LATE, order[vertex])
                ring = theme.TEXT
            elif vertex in search.frontier:
                fill, ring = "#12303A", theme.FRONTIER
            if vertex == search.current:
                shape += circle(at, RADIUS + 5, fill=theme.CURRENT)
            shape += circle(at, RADIUS, fill=fill, stroke=ring, width=2)
        picture = frame.picture(shape, theme.PANEL)
        if frame.scale >= _READABLE * frame.density:
            self._write(picture, frame, search.frontier | search.visited)
        return picture

    def _write(self, picture: pygame.Surface, frame: Frame, costs: dict[str, float]) -> None:
        def write(words: str, at: Point, size: float, ink: str, halo: str | None) -> None:
            if frame.view.inset(-SPACING).contains(at):
                pixels = frame.text_size(size, 9, 40)
                words = words[:27] + "…" * (len(words) > 27)
                face = words, "Inter-SemiBold", pixels, ink
                label = text.haloed(*face, halo) if halo else text.render(*face)
                x, y = frame.pixel(at)
                picture.blit(label, label.get_rect(center=(round(x), round(y))))

        for edge, curve in self._curves:
            if words := f"{edge.label or ''} {number(edge.weight) * self._weighted}".strip():
                write(words, curve[len(curve) // 2], 11, theme.SOFT, theme.PANEL)
        for vertex, (x, y) in self._match.places.items():
            write(vertex, (x, y + RADIUS + 13), 13, theme.TEXT, theme.PANEL)
            if vertex in costs:
                cost = f"{costs[vertex]:.4g}"
                write(cost, (x, y), 13 if len(cost) < 4 else 10, theme.WHITE, None)

    def _curve(self, edge: Edge[str], index: int, count: int) -> list[Point]:
        """Parallel edges fan out, and a loop rises above its vertex."""
        a, b = self._match.places[edge.source], self._match.places[edge.target]
        if edge.source == edge.target:
            size, turns = RADIUS + 5 * index, (step * math.tau / 24 for step in range(25))
            return [(a[0] + size * math.sin(t), a[1] - size + size * math.cos(t)) for t in turns]
        side = 1 if edge.source < edge.target else -1
        bow = (index - (count - 1) / 2) * min(0.8, 3 / count) * side
        steps = [n / 12 for n in range(13)] if bow else [0, 0.5, 1]
        straight = ((between(a, b, t), bow * t * (1 - t)) for t in steps)
        return [(x + (b[1] - a[1]) * off, y - (b[0] - a[0]) * off) for (x, y), off in straight]


def _arrow(curve: list[Point], ink: str) -> Shape:
    tip = curve[-1]
    x, y = next((p for p in reversed(curve) if math.dist(p, tip) > RADIUS), curve[0])
    head = polygon([(-RADIUS, 0), (-RADIUS - 12, 6), (-RADIUS - 12, -6)], fill=ink)
    return placed(head, tip, math.degrees(math.atan2(tip[1] - y, tip[0] - x)))
