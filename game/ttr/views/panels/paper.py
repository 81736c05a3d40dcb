"""A ticket as a piece of paper: an upright card where there is room, and otherwise a strip."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from game.ttr.geometry import Geometry
from game.ttr.match import Livery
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

CARD, STRIP, GAP = 146, 40, 4  # the two heights, and the gap between tickets
_ACROSS = 3
_PAPER, _PERFORATION = "#F5EAD0", "#B8A67E"
_NAME = theme.Type("Inter-Bold", 13)


class Face(NamedTuple):
    ticket: Ticket
    mark: str  # as on its pins
    ink: Colour
    livery: Livery
    state: str
    brief: str  # the state, in a word or two
    built: tuple[Route, ...] = ()
    to_build: tuple[Route, ...] = ()
    sign: str = ""  # before its points, once they are won or lost


def height_of(count: int, cards: bool) -> float:
    return -(-count // _ACROSS) * (CARD + GAP) if cards else count * (STRIP + GAP)


def places(box: Box, count: int, cards: bool) -> list[Box]:
    """From the top of the box down."""
    if not cards:
        return [Box(box.x, box.y + n * (STRIP + GAP), box.w, STRIP) for n in range(count)]
    cells = box._replace(h=CARD).columns(_ACROSS, GAP + 1)
    return [cells[n % _ACROSS].moved(0, n // _ACROSS * (CARD + GAP)) for n in range(count)]


def draw_ticket(canvas: Canvas, box: Box, layout: Geometry, face: Face, lit: bool = False) -> Box:
    """Returns where its map is."""
    canvas.rect(box, art.CREAM if lit else _PAPER, 6, theme.either(None, _PERFORATION))
    ticket, ink = face.ticket, face.ink if face.ink in (art.GREEN, art.RED) else art.BROWN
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
    points, style = f"{face.sign}{ticket.points}", theme.TITLE._replace(face="Inter-Bold")
    figure = ink if face.sign else art.INK
    used = fit_text(canvas, points, stub, style, figure, "centre" if box.h < CARD else "right")
    if box.h >= CARD:
        fit_text(canvas, face.brief, stub.cut_right(used + 3)[1], theme.CAPTION_BOLD, ink)
    size = canvas.pixels(chart).size
    canvas.blit(_chart(layout, size, face._replace(state="", brief="")), chart.centre)
    canvas.rect(badge.centred(20, 20), face.ink, 5, _PAPER)
    draw_mark(canvas, badge, face.mark, 12)
    return chart


def _perforate(canvas: Canvas, tear: Box) -> None:
    length = max(tear.w, tear.h)
    view = Box(0, 0, tear.w or 8, tear.h or 8)
    ends = [(0, 4), (length, 4)] if tear.w else [(4, 0), (4, length)]
    shape = line(ends, stroke=_PERFORATION, width=1, dash=(2, 4))
    shape += "".join(circle(end, 3.5, fill=theme.PANEL) for end in ends)
    canvas.shape(shape, view, tear.centred(view.w, view.h))


@lru_cache(maxsize=64)
def _chart(layout: Geometry, size: Size, face: Face) -> pygame.Surface:
    view, picture = _view(layout, size), _ground(layout, size).copy()
    unit, ends = view.h / 56, [layout.places[city] for city in face.ticket.cities]
    shape = "" if face.built or face.to_build else line(ends, stroke=art.BROWN, width=0.9 * unit)
    strokes = (
        (face.to_build, art.GOLD_EDGE, 3.6),
        (face.to_build, art.GOLD, 2.2),
        (face.built, art.dark_ink(face.livery), 2.4),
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
    picture = pygame.Surface(size, 0, 32)
    picture.fill(art.SEA)
    picture.blit(shapes.render(land(layout), _view(layout, size), size))
    return picture


def _view(layout: Geometry, size: Size) -> Box:
    scale = max(layout.box.w / size[0], layout.box.h / size[1])
    return layout.box.centred(size[0] * scale, size[1] * scale)
