"""The picture of the board, in three layers: terrain, highlights, then tracks and names."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from game.ttr.geometry import CITY_RADIUS, Geometry
from game.ttr.match import Livery, Pieces
from game.ttr.tracks import Arc
from game.ttr.views import art
from game.ttr.views.board.terrain import terrain, to_pixels
from game.ui import shapes, text, theme
from game.ui.backdrop import Frame, blit_between_frames
from game.ui.shapes import Shape, circle, line, placed
from solvers.ttr import Route, Ticket

PLAN = "#FFDE8A"
_LABEL_SIZE, _SMALLEST_LABEL = 12, 10
_LONG_GAP = 38  # between a city and its track, from which a line shows where the track leads


class Marks(NamedTuple):
    pieces: Pieces = Pieces()
    searched: frozenset[Route] = frozenset()  # the tree that a search has grown
    plan: frozenset[Route] = frozenset()
    best: frozenset[Route] = frozenset()
    pointed: Route | None = None
    goals: frozenset[tuple[Ticket, Livery]] = frozenset()


def paint(layout: Geometry, frame: Frame, marks: Marks) -> pygame.Surface:
    picture = pygame.Surface(frame.size, 0, 32)
    blit_between_frames(picture, terrain(layout, frame))
    if highlights := _highlights(layout, marks):
        blit_between_frames(picture, shapes.render(highlights, frame.view, frame.size))
    blit_between_frames(picture, _tracks_and_names(layout, frame, marks.pieces))
    if marks.goals:
        blit_between_frames(picture, shapes.render(_goals(layout, marks), frame.view, frame.size))
    return picture


def _goals(layout: Geometry, marks: Marks) -> Shape:
    """A dotted flight between the cities of each ticket."""
    shape = ""
    for ticket, livery in sorted(marks.goals):
        arc, ink = Arc(layout.places[ticket.a], layout.places[ticket.b], 0.12), art.LIVERIES[livery]
        for along in range(22, int(arc.length) - 16, 13):
            shape += circle(arc.point(along), 4.4, fill=ink, stroke=art.CREAM, width=1.5)
        for end in (arc.a, arc.b):
            shape += circle(end, 13, stroke=art.CREAM, width=7)
            shape += circle(end, 13, stroke=ink, width=4)
    return shape


def train(layout: Geometry, route: Route, livery: Livery, behind: float = 0) -> Shape:
    """A route's train, which may still be some cars short of its place."""
    track, ink = layout.tracks[route], theme.mix(art.LIVERIES[livery], theme.BLACK, 0.3)
    cars = track.train(behind)
    shapes = [art.train_car(car, livery, car is cars[-1]) for car in cars]
    if shapes:  # the last car fades in as it leaves the city
        shapes[0] = placed(shapes[0], opacity=1 - behind % 1)
    return line(track.whole, stroke=ink, width=2.6) + "".join(shapes)


def _highlights(layout: Geometry, marks: Marks) -> Shape:
    def band(routes: Iterable[Route], *strokes: tuple[theme.Colour, float]) -> Shape:
        curves = [layout.tracks[route].whole for route in sorted(routes)]
        return "".join(line(c, stroke=ink, width=width) for ink, width in strokes for c in curves)

    shape = band(marks.searched, (theme.VISITED_EARLY, 19), (theme.VISITED_LATE, 16.5))
    shape += band(marks.plan, ("#FFA80030", 30), (theme.GOLD_DARK, 24), (PLAN, 22))
    glow = ("#FF9D0028", 38), ("#FF9D0050", 30), ("#7A4700", 26), (theme.BEST, 22)
    shape += band(marks.best, *glow)
    ready = [layout.tracks[route].curve for route in sorted(marks.pieces.affordable - marks.best)]
    shape += "".join(line(curve, stroke="#2AA87A90", width=18.5) for curve in ready)
    shape += "".join(line(curve, stroke="#E9FFF4", width=15) for curve in ready)
    if marks.pointed:
        curve = layout.tracks[marks.pointed].curve
        shape += line(curve, stroke=theme.INK, width=22) + line(curve, stroke=theme.WHITE, width=19)
    return shape


@lru_cache(maxsize=2)
def _tracks_and_names(layout: Geometry, frame: Frame, pieces: Pieces) -> pygame.Surface:
    owners = dict(pieces.trains)
    shape = "".join(
        _slots(layout, route, route in pieces.affordable, route in pieces.closed)
        for route in layout.tracks
        if route not in owners
    )
    shape += "".join(train(layout, *each) for each in sorted(pieces.trains))
    shape += _cities(layout)
    shape += "".join(
        placed(art.station(livery), layout.places[city]) for city, livery in sorted(pieces.stations)
    )
    picture = shapes.render(shape, frame.view, frame.size)
    _write_names(picture, layout, frame)
    return picture


@cache
def _slots(layout: Geometry, route: Route, affordable: bool, closed: bool) -> Shape:
    track = layout.tracks[route]
    gaps = [ends for ends in (track.whole[:2], track.whole[-2:]) if math.dist(*ends) > _LONG_GAP]
    slots = "".join(line(ends, stroke=art.COAST, width=1.2) for ends in gaps)
    for index, car in enumerate(track.cars):
        slots += art.slot(car, route.colour, affordable, route.tunnel, index < route.ferry)
    return placed(slots, opacity=0.22) if closed else slots


@cache
def _cities(layout: Geometry) -> Shape:
    city = circle((0.6, 1.4), CITY_RADIUS + 1.6, fill="#2B211840")
    city += circle((0, 0), CITY_RADIUS - 0.5, fill=art.CREAM, stroke=theme.INK, width=2)
    city += circle((0, 0), 3.2, fill="#B5642A")
    return "".join(placed(city, at) for at in layout.places.values())


def _write_names(picture: pygame.Surface, layout: Geometry, frame: Frame) -> None:
    size = max(_SMALLEST_LABEL, round(_LABEL_SIZE * frame.scale))
    oversize = max(0.0, 1 - _LABEL_SIZE * frame.scale / size)  # small boards keep readable names
    for city, (lines, (dx, dy)) in layout.labels.items():
        x, y = to_pixels(frame, (layout.places[city][0] + dx, layout.places[city][1] + dy))
        words = [text.haloed(each, "Inter-Bold", size, theme.INK, "#F4E9CD") for each in lines]
        if abs(dx) > 15:  # a name beside its city grows away from it
            x += max(each.width for each in words) * oversize / (2 if dx > 0 else -2)
        for index, each in enumerate(words):
            middle = y + (index - (len(words) - 1) / 2) * size * 1.1
            picture.blit(each, each.get_rect(center=(round(x), round(middle))))
