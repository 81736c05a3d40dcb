"""How one ticket is drawn: as an upright card where there is room, or else as a strip."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.ttr.geometry import Geometry
from game.ttr.match import PlayerColour
from game.ttr.views import art
from game.ttr.views.board.notes import draw_mark
from game.ttr.views.board.terrain import land
from game.ttr.views.panels.parts import fit_text
from game.ui import shapes, theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.shapes import Size, circle, line
from game.ui.theme import Colour
from solvers.ttr import Route, Ticket

CARD = 146  # the height of a ticket as an upright card
STRIP = 40  # the height of a ticket as a strip
GAP = 4  # between tickets
_ACROSS = 3  # upright cards in a row
_PAPER = "#F5EAD0"
_PERFORATION = "#B8A67E"
_NAME = theme.TextStyle("Inter-Bold", 13)


class TicketFace(NamedTuple):
    """All that is printed on one ticket."""

    ticket: Ticket
    mark: str  # its letter or icon, as on its pins
    ink: Colour
    player_colour: PlayerColour
    state: str  # its status in words, for a strip
    brief: str  # its status in a word or two, for an upright card
    built: tuple[Route, ...] = ()  # the routes of its path that are claimed
    to_build: tuple[Route, ...] = ()
    points_sign: str = ""  # "+" or "−", once its points are won or lost


def height_of(count: int, cards: bool) -> float:
    """Return the height that `count` tickets need, as upright cards or else as strips."""
    return math.ceil(count / _ACROSS) * (CARD + GAP) if cards else count * (STRIP + GAP)


def places(box: Box, count: int, cards: bool) -> list[Box]:
    """Return a box for each of `count` tickets, as cards or strips, from the top of `box` down."""
    if not cards:
        return [Box(box.x, box.y + n * (STRIP + GAP), box.w, STRIP) for n in range(count)]
    cells = box._replace(h=CARD).columns(_ACROSS, GAP + 1)
    return [cells[n % _ACROSS].moved(0, n // _ACROSS * (CARD + GAP)) for n in range(count)]


def draw_ticket(
    canvas: Canvas, box: Box, layout: Geometry, face: TicketFace, lit: bool = False
) -> Box:
    """Draw a ticket in the form that the box's height allows, and return its small map's box."""
    canvas.rect(box, art.CREAM if lit else _PAPER, 6, theme.either(None, _PERFORATION))
    ticket = face.ticket
    ink = face.ink if face.ink in (art.GREEN, art.RED) else art.BROWN
    if box.h < CARD:
        chart, rest = box.inset(3).cut_left(54, 5)
        badge, rest = rest.cut_left(20, 6)
        stub, rest = rest.cut_right(34, 5)
        title, state = rest.rows(2)
        fit_text(canvas, str(ticket), title, _NAME._replace(size=12), art.INK)
        fit_text(canvas, face.state, state, theme.CAPTION, ink)
        tear = Box(stub.x - 2, box.y, 0, box.h)
    else:
        chart, rest = box.inset(4).cut_top(66, 5)
        badge = Box(chart.right - 19, chart.bottom - 15, 20, 20)
        stub, names = rest.inset(4, 0).cut_bottom(25, 6)
        for city, row in zip(ticket.cities, names.rows(2), strict=True):
            fit_text(canvas, city, row, _NAME, art.INK)
        tear = Box(box.x, stub.y - 3, box.w, 0)
    _perforate(canvas, tear)
    points = f"{face.points_sign}{ticket.points}"
    style = theme.TITLE._replace(face="Inter-Bold")
    figure = ink if face.points_sign else art.INK
    used = fit_text(canvas, points, stub, style, figure, "centre" if box.h < CARD else "right")
    if box.h >= CARD:
        fit_text(canvas, face.brief, stub.cut_right(used + 3)[1], theme.CAPTION_BOLD, ink)
    size = canvas.pixels(chart).size
    canvas.blit(_chart(layout, size, face._replace(state="", brief="")), chart.centre)
    canvas.rect(badge.centred(20, 20), face.ink, 5, _PAPER)
    draw_mark(canvas, badge, face.mark, 12)
    return chart


def _perforate(canvas: Canvas, tear: Box) -> None:
    """Draw a dotted tear line, with a notch at each end, along a box of no width or no height."""
    length = max(tear.w, tear.h)
    view = Box(0, 0, tear.w or 8, tear.h or 8)
    ends = [(0, 4), (length, 4)] if tear.w else [(4, 0), (4, length)]
    shape = line(ends, stroke=_PERFORATION, width=1, dash=(2, 4))
    shape += "".join(circle(end, 3.5, fill=theme.PANEL) for end in ends)
    canvas.shape(shape, view, tear.centred(view.w, view.h))


@lru_cache(maxsize=64)
def _chart(layout: Geometry, size: Size, face: TicketFace) -> pygame.Surface:
    """Return a ticket's small map, with its two cities and its path."""
    view = _view(layout, size)
    picture = _ground(layout, size).copy()
    unit = view.h / 56
    ends = [layout.places[city] for city in face.ticket.cities]
    shape = "" if face.built or face.to_build else line(ends, stroke=art.BROWN, width=0.9 * unit)
    strokes = (
        (face.to_build, art.GOLD_EDGE, 3.6),
        (face.to_build, art.GOLD, 2.2),
        (face.built, art.dark_ink(face.player_colour), 2.4),
    )
    for routes, ink, width in strokes:
        shape += "".join(
            line(layout.tracks[r].whole, stroke=ink, width=width * unit) for r in routes
        )
    shape += "".join(
        circle(at, 4 * unit, fill=face.ink, stroke="#FFFFFF", width=unit) for at in ends
    )
    picture.blit(shapes.render(shape, view, size))
    return picture


@lru_cache(maxsize=8)
def _ground(layout: Geometry, size: Size) -> pygame.Surface:
    """Return a small picture of the map's land and sea."""
    picture = pygame.Surface(size, 0, 32)
    picture.fill(art.SEA)
    picture.blit(shapes.render(land(layout), _view(layout, size), size))
    return picture


def _view(layout: Geometry, size: Size) -> Box:
    """Return the area of the board to show in a picture of this size, so that all of it fits."""
    scale = max(layout.box.w / size[0], layout.box.h / size[1])
    return layout.box.centred(size[0] * scale, size[1] * scale)
