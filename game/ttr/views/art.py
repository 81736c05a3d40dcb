"""Slots, trains and cards as shapes. Every colour has a symbol too, and every player a pattern."""

import math
from functools import cache

from game.ttr.match import Livery
from game.ttr.tracks import CAR_WIDTH, Car
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.shapes import Shape, circle, line, path, placed, polygon, rect
from game.ui.theme import BLACK, WHITE, Colour, mix
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE

PARCHMENT, SEA, COAST, CREAM = "#EBDBB8", "#9EC0C0", "#8F8467", "#FFF6E0"
CARD_COLOURS = {
    "red": "#E0524A",
    "orange": "#F08F35",
    "yellow": "#F7DC55",
    "green": "#5FAE5B",
    "blue": "#4C93DB",
    "pink": "#E88CC4",
    "white": "#FFFDF6",
    "black": "#45434A",
    GREY: "#CFC7B6",
}
HAND_ORDER = (*(colour for colour in CARD_COLOURS if colour != GREY), LOCOMOTIVE)
LIVERIES: dict[Livery, Colour] = {
    "teal": "#087F83",
    "violet": "#7638C9",
    "wine": "#8C1D33",
    "navy": "#15285A",
    "brown": "#6B4A12",
}
CARD_VIEW = Box(0, 0, 52, 60)
DECK, TICKETS = "deck", "tickets"  # the two kinds of card back

_ROCK = "#3A2F25"
_LIGHT_INK = ("red", "green", "blue", "black")
_HEART = "M0 3.2C-5 -0.6 -2.4 -4.4 0 -1.6C2.4 -4.4 5 -0.6 0 3.2z"


def ink_on(colour: str) -> Colour:
    return WHITE if colour in _LIGHT_INK else mix(CARD_COLOURS[colour], BLACK, 0.62)


@cache
def symbol(colour: str, ink: Colour) -> Shape:
    """About seven units wide, around the origin."""
    star = [
        (r * math.sin(i * math.pi / 5), 0.3 - r * math.cos(i * math.pi / 5))
        for i, r in enumerate([3.8, 1.6] * 5)
    ]
    return {
        "red": circle((-2.6, 0), 1.9, fill=ink) + circle((2.6, 0), 1.9, fill=ink),
        "orange": polygon([(0, -3.1), (3.3, 2.7), (-3.3, 2.7)], fill=ink),
        "yellow": polygon(star, fill=ink),
        "green": rect(Box(-3.1, -1, 6.2, 2), fill=ink) + rect(Box(-1, -3.1, 2, 6.2), fill=ink),
        "blue": polygon([(0, -3.4), (3.4, 0), (0, 3.4), (-3.4, 0)], fill=ink),
        "pink": path(_HEART, fill=ink),
        "white": circle((0, 0), 2.4, stroke=ink, width=1.2),
        "black": rect(Box(-2.3, -2.3, 4.6, 4.6), fill=ink),
        LOCOMOTIVE: placed(_engine(ink), scale=0.32),
    }.get(colour, "")


def slot(
    car: Car, colour: str, bold: bool = False, tunnel: bool = False, ferry: bool = False
) -> Shape:
    """A tunnel's slots have a toothed rim, and a ferry's show the locomotives that they need."""
    fill = CARD_COLOURS[colour]
    edge = mix(fill, BLACK, 0.7 if bold else 0.36)
    box = Box.around((0, 0), car.length, CAR_WIDTH)
    body = rect(box, 2, fill=fill, stroke=edge, width=1.2 if bold else 0.8)
    if tunnel:
        teeth = (
            Box.around((car.length * n / 4.4, 0), car.length / 8, CAR_WIDTH + 4.6)
            for n in (-1.5, -0.5, 0.5, 1.5)
        )
        rim = rect(box.inset(-0.9), 2, fill=_ROCK) + "".join(rect(t, fill=_ROCK) for t in teeth)
        body = rim + body
    if ferry:
        upright = (car.degrees + 90) % 180 - 90
        mark = placed(_engine(_ROCK), car.centre, upright, scale=0.36)
    else:
        mark = placed(symbol(colour, ink_on(colour)), car.centre)
    return placed(body, car.centre, car.degrees) + mark


def station(livery: Livery) -> Shape:
    """A little house, around the origin."""
    walls = [(0, -10), (9.5, -2), (7, -2), (7, 8), (-7, 8), (-7, -2), (-9.5, -2)]
    house = polygon(walls, fill=CREAM, stroke=theme.INK, width=4.6)
    house += polygon(walls, fill=LIVERIES[livery], stroke=CREAM, width=2)
    return house + rect(Box(-2, 1, 4, 7), fill=CREAM)


def train(car: Car, livery: Livery) -> Shape:
    colour, box = LIVERIES[livery], Box.around((0, 0), car.length + 0.6, CAR_WIDTH + 1.6)
    shadow = placed(rect(box.inset(-1.3), 4.5, fill="#2B211860"), degrees=car.degrees)
    body = rect(box.inset(-0.9), 4, fill=CREAM)
    body += rect(box, 3.2, fill=colour, stroke=mix(colour, BLACK, 0.5), width=1)
    body += rect(box.inset(2, 1.4), 2, fill=mix(colour, WHITE, 0.1)) + _windows(livery)
    return placed(placed(shadow, (0.8, 1.7)) + placed(body, degrees=car.degrees), car.centre)


def draw_livery(canvas: Canvas, box: Box, livery: Livery) -> None:
    """A player's train on a scrap of the map."""
    canvas.rect(box.centred(42, 22), PARCHMENT, 6)
    canvas.shape(_sample_train(livery), Box.around((0, 0), 42, 22), box.centred(42, 22))


def draw_card(canvas: Canvas, box: Box, card: str) -> None:
    canvas.shape(_card(card), CARD_VIEW, box)
    if card in (DECK, TICKETS):
        icon, ink = ("train-front", "#E3D3AC") if card == DECK else ("ticket", "#5A4526")
        canvas.icon(icon, (box.centre[0], box.y + box.h * 0.36), ink, round(box.w * 0.36))


def draw_empty_card(canvas: Canvas, box: Box, card: str = "") -> None:
    canvas.rect(box, "#131A25", 6, "#262F3F")
    canvas.shape(symbol(card, "#4A566B"), Box(-6, -6, 12, 12), box.centred(22, 22))


@cache
def _sample_train(livery: Livery) -> Shape:
    return train(Car((0, -0.4), 0, 30), livery)


@cache
def _card(card: str) -> Shape:
    if card in (DECK, TICKETS):
        fill, trim = ("#2C3F6E", "#7C86A0") if card == DECK else ("#E6D4AA", "#A8926A")
        return rect(CARD_VIEW, 6, fill=fill) + rect(CARD_VIEW.inset(4), 3, stroke=trim, width=1)
    if card == LOCOMOTIVE:
        face = rect(CARD_VIEW.cut_top(20)[0], 6, fill=CARD_COLOURS["red"])
        face += rect(CARD_VIEW.cut_bottom(20)[0], 6, fill="#9B6BD6")
        for index, band in enumerate(("orange", "yellow", "green", "blue"), 1):
            face += rect(Box(0, 10 * index, 52, 10 + (index < 4)), fill=CARD_COLOURS[band])
        return face + circle((26, 33), 20, fill=CREAM) + placed(_engine("#26242B"), (26, 33))
    fill, ink = CARD_COLOURS[card], ink_on(card)
    face = rect(CARD_VIEW, 6, fill=mix(fill, BLACK, 0.1))
    face += rect(CARD_VIEW.cut_top(55)[0], 6, fill=fill)
    face += rect(CARD_VIEW.inset(0.5), 5.5, stroke=mix(fill, WHITE, 0.3), width=1)
    return (
        face + placed(symbol(card, ink), (12, 12), scale=1.6) + placed(_wagon(ink, fill), (26, 38))
    )


def _wagon(ink: Colour, ground: Colour) -> Shape:
    shape = rect(Box(-19, -12, 38, 3), 1.5, fill=ink) + rect(Box(-17, -8, 34, 14), 1.5, fill=ink)
    shape += "".join(rect(Box(x, -5.5, 5, 5.5), 1, fill=ground) for x in (-13.6, -6.2, 1.2, 8.6))
    for x in (-10, 10):
        shape += circle((x, 8), 4.4, fill=ground) + circle((x, 8), 3.3, fill=ink)
    return shape + line([(-20, 12.6), (20, 12.6)], stroke=theme.faded(ink, 0.5), width=1)


def _engine(ink: Colour) -> Shape:
    outline = "M-15 -12h14v2.5h-1.5v5h4v-2.5h3v2.5h3l-1.5 -7h6l-1.5 7q4 1 4 5v2l3 5h-31v-17h-0.5z"
    wheels = (
        circle((-8, 8), 5, fill=ink) + circle((2, 10), 3, fill=ink) + circle((9, 10), 3, fill=ink)
    )
    return path(outline + "M-11.5 -8v5h6v-5z", fill=ink) + wheels


def _windows(livery: Livery) -> Shape:
    match livery:
        case "teal":
            return "".join(rect(Box(x - 1.8, -1.8, 3.6, 3.6), fill=CREAM) for x in (-9, -3, 3, 9))
        case "violet":
            return "".join(circle((x, 0), 2.1, fill=CREAM) for x in (-7.5, 0, 7.5))
        case "wine":
            return line([(-9.5, 0), (9.5, 0)], stroke=CREAM, width=2.2)
        case "navy":
            slashes = ([(x - 1.8, 2.6), (x + 1.8, -2.6)] for x in (-7, 0, 7))
            return "".join(line(slash, stroke=CREAM, width=2) for slash in slashes)
        case "brown":
            zigzag = [(x * 3.3, 2.2 if x % 2 else -2.2) for x in range(-3, 4)]
            return line(zigzag, stroke=CREAM, width=1.6)
