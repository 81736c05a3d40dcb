"""An edge, a vertex and a label. Each reads only its arguments, so it can be a `Canvas.part`."""

import math
from enum import Enum, auto
from typing import NamedTuple

from game.graph.views.curves import short_of
from game.lab.views.stage import Look, bold, draw_head, draw_tag
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point
from game.ui.theme import Coat, Type

READABLE = 9  # the radius from which words are drawn


class Head(Enum):
    """Where an edge has its arrowhead."""

    NONE, AT_START, AT_END = auto(), auto(), auto()


class Roles(NamedTuple):
    reached: bool
    current: bool
    start: bool
    goal: bool


def title_of(name: str) -> str:
    """Nothing for a name that fits inside its vertex."""
    return "" if len(name) <= 3 else name[:27] + "…" * (len(name) > 27)


def draw_edge(
    canvas: Canvas, curve: tuple[Point, ...], ink: Coat, head: Head, radius: float
) -> None:
    thick = max(1.0, min(2.0, radius / 10))
    width = thick * (1 if not ink else 2.8 if ink == theme.BEST else 1.9)
    colour = ink or theme.mix(theme.LINE, theme.FAINT, 0.45)
    if head is Head.NONE:
        canvas.stroke(curve, colour, width)
        return
    curve, size = curve[::-1] if head is Head.AT_START else curve, round(2.6 * width + 3 * thick)
    canvas.stroke(short_of(curve, radius + size * 0.8), colour, width)
    (x, y), (to_x, to_y) = short_of(curve, radius + 1)[-1], curve[-1]
    draw_head(canvas, (x, y), math.degrees(math.atan2(to_y - y, to_x - x)), colour, size)


def draw_vertex(
    canvas: Canvas, name: str, at: Point, radius: float, look: Look, roles: Roles
) -> None:
    edge = max(1.0, min(3.5, radius / 7))
    if roles.current:
        canvas.circle(at, radius + 2 * edge, theme.PANEL, theme.CURRENT, edge)
    canvas.circle(at, radius, look.fill, look.ring, edge if roles.reached else edge * 0.6)
    if radius >= READABLE and not title_of(name):
        style = bold(radius * (1.05, 1.05, 0.85, 0.66)[len(name)])
        canvas.text(name, Box.around(at, 3 * radius, radius), style, look.ink, "centre")
    inside, small = title_of(name) and not (roles.start and roles.goal), max(7, radius * 0.42)
    for wanted, icon, side in ((roles.start, "house", -1), (roles.goal, "flag", 1)):
        if wanted:
            badge = at if inside else (at[0] + side * radius * 0.8, at[1] + radius * 0.8)
            canvas.circle(badge, small, theme.GOOD)
            canvas.icon(icon, badge, theme.PANEL, small * 1.3)


def draw_label(
    canvas: Canvas, box: Box, title: str, figures: str, style: Type, tag: Look | None, reached: bool
) -> None:
    """The figures of a vertex that waits are on a `tag`."""
    line = 1.5 * style.size
    head, rest = box.cut_top(line * bool(title)) if figures else (box.centred(h=line), box)
    if title:
        ground = head.centred(canvas.width_of(title, style) + 4, head.h - 4)
        canvas.rect(ground, theme.faded(theme.PANEL, 0.8), 4)
        canvas.text(title, head.inset(-4, 0), style, theme.TEXT, "centre")
    if figures and tag:
        draw_tag(canvas, rest.centred(canvas.width_of(figures, style) + 12), figures, tag, style)
    elif figures:
        ink = theme.ACCENT if reached else theme.FAINT
        canvas.text(figures, rest.inset(-20, 0), style, ink, "centre")
