"""Drawing one edge, vertex or label. Each reads only its arguments, as `Canvas.part` needs."""

import math
from enum import Enum, auto
from typing import NamedTuple

from game.graph.views.curves import shortened
from game.graph.views.labels import Label
from game.lab.views.renderer import NodeColours, bold, draw_arrowhead, draw_tag
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point
from game.ui.theme import Colour, OptionalColour, TextStyle

TEXT_FROM = 9  # the least radius of a vertex that can hold a name
_NAME_SIZES = 1.05, 1.05, 0.85, 0.66  # in radii, by the length of a name that fits in its vertex
_MAX_LABEL_LENGTH = 27


class Arrowhead(Enum):
    """Where an edge has its arrowhead."""

    NONE = auto()
    AT_START = auto()
    AT_END = auto()


class Roles(NamedTuple):
    """The parts that a vertex plays in a search, each of which changes how it is drawn."""

    reached: bool
    current: bool
    start: bool
    goal: bool


def name_on_label(name: str, radius: float) -> str:
    """Return a vertex's name as its label has it: cut if long, and "" if it fits in the vertex."""
    if len(name) < len(_NAME_SIZES) and radius >= TEXT_FROM:
        return ""
    return shortened_name(name, _MAX_LABEL_LENGTH)


def shortened_name(name: str, length: int) -> str:
    """Return a name's first so many characters and an ellipsis, unless that saves nothing."""
    name = name.replace("\n", " ")
    return name if len(name) <= length + 1 else f"{name[:length].rstrip()}…"


def on_two_lines(name: str) -> str:
    """Return a name broken at the space nearest its middle, if it has one.

    >>> on_two_lines("Rimnicu Vilcea")
    'Rimnicu\\nVilcea'
    """
    spaces = [index for index, character in enumerate(name) if character == " "]
    at = min(spaces, key=lambda index: abs(2 * index - len(name)), default=None)
    return name if at is None else f"{name[:at]}\n{name[at + 1 :]}"


def draw_edge(
    canvas: Canvas, curve: tuple[Point, ...], ink: OptionalColour, head: Arrowhead, radius: float
) -> None:
    """Draw an edge between vertices of this radius. With an `ink`, it is coloured and thicker."""
    thinnest = max(1.0, min(2.0, radius / 10))
    if ink:
        colour = ink
        width = thinnest * (2.8 if ink == theme.BEST else 1.9)
    else:
        colour = theme.mix(theme.LINE, theme.FAINT, 0.45)
        width = thinnest
    if head is Arrowhead.NONE:
        canvas.stroke(curve, colour, width)
        return
    if head is Arrowhead.AT_START:
        curve = curve[::-1]
    head_length = round(2.6 * width + 3 * thinnest)
    canvas.stroke(shortened(curve, radius + head_length * 0.8), colour, width)
    x, y = shortened(curve, radius + 1)[-1]
    to_x, to_y = curve[-1]
    degrees = math.degrees(math.atan2(to_y - y, to_x - x))
    draw_arrowhead(canvas, (x, y), degrees, colour, head_length)


def draw_vertex(
    canvas: Canvas, name: str, at: Point, radius: float, colours: NodeColours, roles: Roles
) -> None:
    """Draw a vertex as a disc, with its name if that is short, and a badge if it is an end."""
    border = max(1.0, min(3.5, radius / 7))
    if roles.current:
        canvas.circle(at, radius + 2 * border, theme.PANEL, theme.CURRENT, border)
    canvas.circle(at, radius, colours.fill, colours.ring, border if roles.reached else border * 0.6)
    holds_name = not name_on_label(name, radius)
    if holds_name:
        style = bold(radius * _NAME_SIZES[len(name)])
        canvas.text(name, Box.around(at, 3 * radius, radius), style, colours.ink, "centre")
    has_room_inside = not holds_name and not (roles.start and roles.goal)
    badge_radius = max(min(7, radius + 1), radius * 0.42)
    for wanted, icon, side in ((roles.start, "house", -1), (roles.goal, "flag", 1)):
        if wanted:
            badge = at if has_room_inside else (at[0] + side * radius * 0.8, at[1] + radius * 0.8)
            canvas.circle(badge, badge_radius, theme.GOOD)
            canvas.icon(icon, badge, theme.PANEL, badge_radius * 1.3)


def draw_label(
    canvas: Canvas,
    label: Label,
    name: str,
    costs: str,
    style: TextStyle,
    tag: NodeColours | None,
    ink: Colour,
) -> None:
    """Draw a vertex's name and its costs, either of which may be empty.

    The costs of a vertex on the frontier are drawn on a `tag` of these colours, and else in `ink`.
    """
    name_box = label.name_box
    rest = label.rest if name else label.box
    ground = theme.faded(theme.PANEL, 0.8)  # so that no edge runs through the text
    if name:
        canvas.rect(name_box.inset(0, 1), ground, 4)
        lines = name.split("\n")
        for line, row in zip(lines, name_box.inset(-4, 0).rows(len(lines)), strict=True):
            canvas.text(line, row, style, theme.TEXT, "centre")
    if costs and tag:
        draw_tag(canvas, rest.centred(canvas.width_of(costs, style) + 10), costs, tag, style)
    elif costs:
        canvas.rect(rest.centred(canvas.width_of(costs, style) + 4, style.size), ground, 4)
        canvas.text(costs, rest.inset(-20, 0), style, ink, "centre")
