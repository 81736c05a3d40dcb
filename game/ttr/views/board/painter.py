"""The picture of the board, in layers: terrain, highlights, slots, trains, then the words."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame

from game.ttr.geometry import CITY_RADIUS, Geometry
from game.ttr.match import Pieces, PlayerColour
from game.ttr.tracks import Arc
from game.ttr.views import art
from game.ttr.views.board.notes import Note, Pin, text_layer
from game.ttr.views.board.terrain import terrain
from game.ui import shapes, theme
from game.ui.backdrop import Viewport, blit_between_frames
from game.ui.layout import Point, between
from game.ui.shapes import Shape, circle, line, placed
from solvers.ttr import Route, Ticket

_LONG_GAP = 38  # a track that starts this far from its city is joined to it by a line
_DASH = 8.0  # the length of a dash and the gap after it


class Marks(NamedTuple):
    """All that is painted on the map: the pieces, the highlighted routes, pins and notes."""

    pieces: Pieces = Pieces()
    searched: frozenset[Route] = frozenset()  # the tree that a search has grown
    plan: frozenset[Route] = frozenset()  # the plan's routes that a ticket needs
    spare: frozenset[Route] = frozenset()  # the plan's routes that are only for points
    best: frozenset[Route] = frozenset()  # routes that glow, such as a hinted claim or a path
    last: frozenset[Route] = frozenset()  # routes claimed in the other players' last turns
    pointed: Route | None = None  # the route under the mouse or the cursor
    rival_tickets: frozenset[tuple[Ticket, PlayerColour]] = (
        frozenset()
    )  # the rivals' likely tickets
    hinted_tickets: frozenset[Ticket] = frozenset()  # the tickets that the watched hint is for
    pins: tuple[Pin, ...] = ()
    notes: tuple[Note, ...] = ()


def paint(layout: Geometry, frame: Viewport, marks: Marks) -> pygame.Surface:
    """Return the picture of the part of the board in `frame`, with its marks."""
    picture = pygame.Surface(frame.size, 0, 32)
    pieces = marks.pieces
    blit_between_frames(picture, terrain(layout, frame))
    if highlights := _highlights(layout, marks):
        blit_between_frames(picture, shapes.render(highlights, frame.view, frame.size))
    bold = marks.plan | marks.spare | marks.best
    owned = frozenset(route for route, _ in pieces.trains)
    blit_between_frames(picture, _free_slots(layout, frame, owned, bold - owned, pieces.closed))
    standing = Pieces(pieces.trains, stations=pieces.stations)
    blit_between_frames(picture, _trains(layout, frame, standing))
    if marks.rival_tickets or marks.hinted_tickets:
        blit_between_frames(
            picture, shapes.render(_ticket_arcs(layout, marks), frame.view, frame.size)
        )
    blit_between_frames(picture, text_layer(layout, frame, owned | bold, marks.pins, marks.notes))
    return picture


def _ticket_arcs(layout: Geometry, marks: Marks) -> Shape:
    """Return a dotted arc between the cities of each ticket that the marks show."""
    flights = [
        (ticket, art.PLAYER_COLOURS[player_colour], art.CREAM)
        for ticket, player_colour in sorted(marks.rival_tickets)
    ]
    shape = ""
    for ticket, ink, rim in flights + [
        (aim, art.GOLD, art.INK) for aim in sorted(marks.hinted_tickets)
    ]:
        arc = Arc(layout.places[ticket.a], layout.places[ticket.b], 0.12)
        for along in range(22, int(arc.length) - 16, 13):
            shape += circle(arc.point(along), 4.4, fill=ink, stroke=rim, width=1.5)
        for end in (arc.a, arc.b):
            shape += circle(end, 13, stroke=rim, width=7) + circle(end, 13, stroke=ink, width=4)
    return shape


def train(layout: Geometry, route: Route, player_colour: PlayerColour, behind: float = 0) -> Shape:
    """Return the shape of a route's train, `behind` car lengths short of its place."""
    track = layout.tracks[route]
    ink = theme.mix(art.PLAYER_COLOURS[player_colour], theme.BLACK, 0.3)
    cars = track.train(behind)
    shapes = [art.train_car(car, player_colour, car is cars[-1]) for car in cars]
    if shapes:  # the last car fades in as it leaves the city
        shapes[0] = placed(shapes[0], opacity=1 - behind % 1)
    return line(track.whole, stroke=ink, width=2.6) + "".join(shapes)


_standing_train = cache(train)


def _highlights(layout: Geometry, marks: Marks) -> Shape:
    """Return the coloured bands that lie under the marked routes."""

    def band(routes: Iterable[Route], *strokes: tuple[theme.Colour, float]) -> Shape:
        """Return lines along the routes, once for each colour and width."""
        curves = [layout.tracks[route].whole for route in sorted(routes)]
        return "".join(line(c, stroke=ink, width=width) for ink, width in strokes for c in curves)

    shape = ""
    owners = dict(marks.pieces.trains)
    for route in sorted(marks.last & owners.keys()):
        ink = art.dark_ink(owners[route])
        shape += band([route], ("#FFFFFF70", 38), (ink, 29), ("#FFFFFF", 26))
    shape += band(marks.searched, (theme.Fixed.VISITED_EARLY, 19), (theme.Fixed.VISITED_LATE, 16.5))
    spare = sorted(marks.spare - marks.best)
    shape += band(spare, (art.SPARE, 20))
    for dash in (dash for route in spare for dash in _dashes(layout.tracks[route].whole, 10)):
        shape += line(dash, stroke=art.GOLD_EDGE, width=1.7)
    shape += band(marks.plan, (art.GOLD_EDGE, 23), (art.GOLD, 20.5))
    glow = ("#FF9D0030", 42), ("#FF9D0058", 33), ("#7A4700", 26), (art.GOLD, 23)
    shape += band(marks.best, *glow)
    ready = sorted(marks.pieces.affordable - marks.best - marks.plan - marks.spare)
    for ink, width in (("#4DAF88", 16), ("#E4F6E6", 13.8)):
        shape += "".join(line(layout.tracks[r].curve, stroke=ink, width=width) for r in ready)
    if marks.pointed:
        curve = layout.tracks[marks.pointed].curve
        shape += line(curve, stroke=theme.INK, width=22) + line(curve, stroke=theme.WHITE, width=19)
    return shape


def _dashes(points: tuple[Point, ...], aside: float) -> Iterator[tuple[Point, Point]]:
    """Yield the ends of dashes along both sides of a line. SDL's own dashes smear on a curve."""
    along = 0.0
    for a, b in pairwise(points):
        length = math.dist(a, b) or 1e-6
        x, y = (a[1] - b[1]) * aside / length, (b[0] - a[0]) * aside / length
        while along < length:
            (x1, y1), (x2, y2) = (between(a, b, (along + n) / length) for n in (0, _DASH * 0.45))
            yield from (((x1 + s * x, y1 + s * y), (x2 + s * x, y2 + s * y)) for s in (1, -1))
            along += _DASH
        along -= length


@lru_cache(maxsize=2)
def _free_slots(
    layout: Geometry,
    frame: Viewport,
    owned: frozenset[Route],
    bold: frozenset[Route],
    closed: frozenset[Route],
) -> pygame.Surface:
    """Return a picture of the slots of every unclaimed route."""
    free = (route for route in layout.tracks if route not in owned)
    shape = "".join(_slots(layout, route, route in bold, route in closed) for route in free)
    return shapes.render(shape, frame.view, frame.size)


@lru_cache(maxsize=2)
def _trains(layout: Geometry, frame: Viewport, pieces: Pieces) -> pygame.Surface:
    """Return a picture of the trains, the cities and the stations."""
    back_to_front = sorted(pieces.trains, key=lambda each: layout.tracks[each[0]].middle[::-1])
    shape = "".join(_standing_train(layout, *each) for each in back_to_front) + _cities(layout)
    shape += "".join(
        placed(art.station(player_colour), layout.places[city])
        for city, player_colour in sorted(pieces.stations)
    )
    return shapes.render(shape, frame.view, frame.size)


@cache
def _slots(layout: Geometry, route: Route, bold: bool, closed: bool) -> Shape:
    """Return the shape of one route's empty slots, faint if the route is closed."""
    track = layout.tracks[route]
    gaps = [ends for ends in (track.whole[:2], track.whole[-2:]) if math.dist(*ends) > _LONG_GAP]
    slots = "".join(line(ends, stroke=art.COAST, width=1.2) for ends in gaps)
    for index, car in enumerate(track.cars):
        slots += art.slot(car, route.colour, bold, route.tunnel, index < route.ferry)
    return placed(slots, opacity=0.3) if closed else slots


@cache
def _cities(layout: Geometry) -> Shape:
    """Return the shape of the dots of all the cities."""
    city = circle((0.6, 1.4), CITY_RADIUS + 1.6, fill="#2B211840")
    city += circle((0, 0), CITY_RADIUS - 0.5, fill=art.CREAM, stroke=theme.INK, width=2)
    city += circle((0, 0), 3.2, fill="#B5642A")
    return "".join(placed(city, at) for at in layout.places.values())
