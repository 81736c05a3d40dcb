"""The text on the board: city names, and ticket pins and notes placed where they hide least."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.ttr.geometry import CITY_RADIUS, Geometry, Target
from game.ttr.match import PlayerColour
from game.ttr.views import art
from game.ui import shapes, text, theme
from game.ui.backdrop import Viewport
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point, between
from game.ui.theme import Colour
from solvers.ttr import Route
from solvers.ttr.rules.board import City

DONE, LOST = "check", "x"  # the icons that stand on a pin in place of a letter
_LABEL_SIZE = 12
_SMALLEST_LABEL = 10
_PIN = "M0 -3L-8.3 -15.4A10 10 0 1 1 8.3 -15.4Z"
_PIN_HEAD = 21  # from a pin's point to the centre of its head
_PIN_TILTS = range(-180, 180, 20)  # the angles to try, in degrees
# The cost of hiding a unit of area: of text or a city, of a busy route, and of any other route.
_WORDS = 12.0
_PIECES = 2.0
_SLOTS = 0.5
_OFF_BOARD = 1e5  # the cost of a place that is not wholly on the board
_TABS = 20  # how far the players' tabs hang over the board


class Pin(NamedTuple):
    """A map pin on one of a ticket's two cities."""

    city: City
    mark: str  # the ticket's letter, or `DONE` or `LOST`
    ink: Colour


class NoteKind(Enum):
    """How a note is drawn: as a speech bubble, a number in a circle, or a warning sign."""

    CALLOUT = auto()
    NUMBER = auto()
    THREAT = auto()
    BLOCK = auto()


class Note(NamedTuple):
    """A few words or a sign, placed beside a route or a city."""

    target: Target
    words: str = ""
    kind: NoteKind = NoteKind.CALLOUT
    fill: Colour = art.GOLD
    ink: Colour = art.INK


def player_callout(target: Target, words: str, player_colour: PlayerColour) -> Note:
    """Return a callout about a player, written in that player's colour."""
    return Note(target, words, fill="#FFFFFF", ink=art.dark_ink(player_colour))


def size_of(canvas: Canvas, note: Note) -> tuple[float, float]:
    """Return the width and height that a note needs."""
    if note.kind is NoteKind.CALLOUT:
        return canvas.width_of(note.words, theme.CAPTION_BOLD) + 18, 22
    return 20, 20


def draw_note(canvas: Canvas, box: Box, note: Note, point: Point) -> None:
    """Draw a note in a box. A callout also gets a line to `point`."""
    if note.kind is NoteKind.CALLOUT:
        canvas.stroke([box.centre, point], note.ink, 1.5)
        canvas.circle(point, 3, note.ink)
        canvas.rect(box, note.fill, 11, note.ink)
    elif note.kind is NoteKind.NUMBER:
        canvas.circle(box.centre, 9.5, note.fill, note.ink)
    else:
        draw_sign(canvas, box, note.kind)
    canvas.text(note.words, box, theme.CAPTION_BOLD, note.ink, "centre")


def draw_sign(canvas: Canvas, box: Box, kind: NoteKind) -> None:
    """Draw the sign of a threat, which is a triangle, or else the round sign of a block."""
    if kind is NoteKind.THREAT:
        corners = [(0, -8.5), (9.5, 8), (-9.5, 8)]
        shape = shapes.polygon(corners, fill="#FF8A80", stroke="#7A1410", width=1.3)
        shape += shapes.path("M0 -2.5v4.5M0 5.2v.1", stroke="#4A0A08", width=2)
    else:
        shape = shapes.circle((0, 0), 9.3, fill="#8FEAF5", stroke="#14505A", width=1.3)
        shape += shapes.path("M-4.5 0h9", stroke="#0E3038", width=2.6)
    canvas.shape(shape, Box(-10.5, -10.5, 21, 21), box)


class _Placer:
    """Finds places for pins and notes, from what lies on the board and the cost of hiding it."""

    def __init__(self, board: Box, taken: Sequence[tuple[Box, float]]) -> None:
        self._board = board
        self._taken = np.array([(b.x, b.y, b.right, b.bottom, cost) for b, cost in taken])

    def take(self, options: Sequence[tuple[Box, float]]) -> int:
        """Return the index of the cheapest place, and mark it as taken.

        Each option is a box with a cost of its own, to which the cost of what it hides is
        added.
        """
        boxes = np.array([(b.x, b.y, b.right, b.bottom, _WORDS) for b, _ in options])
        low = np.maximum(boxes[:, None, :2], self._taken[:, :2])
        high = np.minimum(boxes[:, None, 2:4], self._taken[:, 2:4])
        hidden = np.maximum(0, high - low).prod(2) @ self._taken[:, 4]
        own = [
            cost if box == box.kept_inside(self._board) else cost + _OFF_BOARD
            for box, cost in options
        ]
        best = int(np.argmin(hidden + own))
        self._taken = np.vstack([self._taken, boxes[best]])
        return best


@lru_cache(maxsize=2)
def text_layer(
    layout: Geometry,
    frame: Viewport,
    busy: frozenset[Route],
    pins: tuple[Pin, ...],
    notes: tuple[Note, ...],
) -> pygame.Surface:
    """Return a transparent picture of the city names, pins and notes.

    `busy` has the routes that the pins and notes should try hardest not to hide.
    """
    canvas = Canvas(pygame.Surface(frame.size, pygame.SRCALPHA), frame.density)
    scale = frame.scale / frame.density

    def spot(point: Point) -> Point:
        x, y = frame.pixel(point)
        return x / frame.density, y / frame.density

    inks = {pin.city: pin.ink for pin in reversed(pins) if pin.mark not in (DONE, LOST)}
    taken = [(box, _WORDS) for box in _write_names(canvas, layout, frame, inks)]
    side = 2 * CITY_RADIUS * scale
    taken += [(Box.around(spot(at), side, side), _WORDS) for at in layout.places.values()]
    for route, track in layout.tracks.items():
        cost = _PIECES if route in busy else _SLOTS
        taken += [(Box.around(spot(c.centre), 22 * scale, 22 * scale), cost) for c in track.cars]
    room = _Placer(canvas.box, [*taken, (canvas.box.cut_top(_TABS)[0], _WORDS)])
    for pin in pins:
        if canvas.box.contains(point := spot(layout.places[pin.city])):
            _place_pin(canvas, room, point, pin, max(0.82, min(1.25, scale)))
    for note in notes:
        cars = layout.tracks[note.target].cars if isinstance(note.target, Route) else ()
        points = [spot(layout.spot_of(note.target)), *(spot(car.centre) for car in cars[1:-1])]
        if canvas.box.contains(points[0]):
            _place_note(canvas, room, points, note, 9 * scale)
    return canvas.surface


def _write_names(
    canvas: Canvas, layout: Geometry, frame: Viewport, inks: dict[City, Colour]
) -> list[Box]:
    """Draw every city's name, in bold if it has a colour in `inks`, and return their boxes."""
    size = max(round(_SMALLEST_LABEL * frame.density), round(_LABEL_SIZE * frame.scale))
    oversize = max(0.0, 1 - _LABEL_SIZE * frame.scale / size)  # small boards keep readable names
    boxes = []
    for city, (lines, (dx, dy)) in layout.labels.items():
        x, y = frame.pixel((layout.places[city][0] + dx, layout.places[city][1] + dy))
        face, ink = ("Inter-Bold", inks[city]) if city in inks else ("Inter-SemiBold", "#43362A")
        words = [text.haloed(each, face, size, ink, "#F4E9CD") for each in lines]
        if abs(dx) > 15:  # a name beside its city grows away from it
            x += max(each.width for each in words) * oversize / (2 if dx > 0 else -2)
        for index, each in enumerate(words):
            middle = y + (index - (len(words) - 1) / 2) * size * 1.1
            area = each.get_rect(center=(round(x), round(middle)))
            canvas.surface.blit(each, area)
            boxes.append(Box(*(n / frame.density for n in area)).inset(1, 3))
    return boxes


def _place_pin(canvas: Canvas, room: _Placer, point: Point, pin: Pin, scale: float) -> None:
    """Draw a pin on a city, leaning away from the city's name and its other pins."""
    heads = [_toward(point, tilt - 90, _PIN_HEAD * scale, _PIN_HEAD * scale) for tilt in _PIN_TILTS]
    boxes = [Box.around(head, 19 * scale, 19 * scale) for head in heads]
    best = room.take([(box, 3 * abs(tilt)) for box, tilt in zip(boxes, _PIN_TILTS, strict=True)])
    shape = shapes.path(_PIN, fill=pin.ink, stroke="#FFFFFF", width=1.6)
    around = Box.around(point, 68 * scale, 68 * scale)
    canvas.shape(shapes.placed(shape, degrees=_PIN_TILTS[best]), Box(-34, -34, 68, 68), around)
    draw_mark(canvas, boxes[best], pin.mark, round(12 * scale))


def draw_mark(canvas: Canvas, box: Box, mark: str, size: int) -> None:
    """Draw a ticket's letter in white, or the icon of a ticket that is done or lost."""
    if mark in (DONE, LOST):
        canvas.icon(mark, box.centre, "#FFFFFF", size + 2)
    else:
        canvas.text(mark, box.inset(-4), theme.TextStyle("Inter-Bold", size), "#FFFFFF", "centre")


def _place_note(
    canvas: Canvas, room: _Placer, points: list[Point], note: Note, clear: float
) -> None:
    """Draw a note where it hides least, at least `clear` away from the point it belongs to."""
    width, height = size_of(canvas, note)
    gaps = (8, 22, 40) if note.kind is NoteKind.CALLOUT else (0,)
    places = [
        (_toward(point, degrees, width / 2 + clear + gap, height / 2 + clear + gap), point, gap)
        for point in points[: 1 if note.kind is NoteKind.CALLOUT else None]
        for degrees in range(0, 360, 20)
        for gap in gaps
    ]
    options = [
        (Box.around(centre, width, height), 14 * gap + math.dist(point, points[0]))
        for centre, point, gap in places
    ]
    best = room.take(options)
    centre, point, _ = places[best]
    if note.kind is NoteKind.CALLOUT:  # its line stays clear too
        room.take([(Box.around(between(point, centre, 0.3), 18, 18), 0)])
    draw_note(canvas, options[best][0], note, point)


def _toward(point: Point, degrees: float, across: float, down: float) -> Point:
    """Return the point at an angle on the ellipse around `point` with these two radii."""
    angle = math.radians(degrees)
    return point[0] + across * math.cos(angle), point[1] + down * math.sin(angle)
