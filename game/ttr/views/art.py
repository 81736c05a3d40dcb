"""The shapes of slots, trains, stations and cards.

For those who cannot tell colours apart, each card colour has its own symbol, and each player's
trains have their own shape of window.
"""

import math
from functools import cache, lru_cache

from game.ttr.match import PlayerColour
from game.ttr.tracks import CAR_WIDTH, Car
from game.ttr.views import rolling_stock
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.shapes import Shape, circle, path, placed, polygon, rect
from game.ui.theme import BLACK, WHITE, Colour, mix
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE

PARCHMENT = "#EBDBB8"
SEA = "#9EC0C0"
COAST = "#8F8467"
CREAM = "#FFF6E0"
# The map and the tickets are paper in any theme, so they have inks of their own.
INK = "#2B2118"
BROWN = "#6B5637"
VIOLET = "#5B34B5"
GREEN = "#0B7A55"
RED = "#B3261E"
GOLD = "#FFC53D"
GOLD_EDGE = "#9A6200"
SPARE = "#FFEFB8"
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
PLAYER_COLOURS: dict[PlayerColour, Colour] = {
    PlayerColour.BLUE: "#1663D6",
    PlayerColour.RED: "#D6221F",
    PlayerColour.GREEN: "#12913F",
    PlayerColour.YELLOW: "#FFD60A",
    PlayerColour.BLACK: "#3A3B43",
}
DECK, TICKETS = "deck", "tickets"  # the two kinds of card back
BACKS = {DECK: ("#2C3F6E", "#E9E2CF"), TICKETS: ("#E6D4AA", "#4A3820")}  # each has its fill and ink

_ROCK = "#3A2F25"
_LIGHT_INK = ("red", "green", "blue", "black")  # the card colours that need white ink
_RAINBOW = "#F0564E", "#F79A3A", "#F7DC55", "#62B85E", "#4C93DB", "#9B6BD6"
_TRAIN_HEIGHT = 0.94  # trains are flattened to this share, so that two fit on a double route
_NAMED_FROM = 66  # the least height of a card that has room for its name
_HEART = "M0 3.2C-5 -0.6 -2.4 -4.4 0 -1.6C2.4 -4.4 5 -0.6 0 3.2z"


def ink_on(colour: str) -> Colour:
    """Return an ink that can be read on a card of this colour."""
    return WHITE if colour in _LIGHT_INK else mix(CARD_COLOURS[colour], BLACK, 0.62)


@cache
def symbol(colour: str, ink: Colour) -> Shape:
    """Return a card colour's symbol, about seven units wide and centred on the origin."""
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
        LOCOMOTIVE: placed(rolling_stock.silhouette(ink, ink), scale=0.32),
    }.get(colour, "")


def slot(
    car: Car, colour: str, bold: bool = False, tunnel: bool = False, ferry: bool = False
) -> Shape:
    """Return the shape of one empty slot of a route, faded unless it is `bold`.

    A tunnel's slot has a toothed rim, and a ferry's shows the locomotive that it needs.
    """
    fading = 0 if bold or colour in ("white", GREY) else 0.4
    fill = mix(CARD_COLOURS[colour], PARCHMENT, fading)
    edge = mix(fill, BLACK, 0.62 if bold else 0.24)
    rock = _ROCK if bold else mix(_ROCK, PARCHMENT, 0.36)
    box = Box.around((0, 0), car.length, CAR_WIDTH)
    body = rect(box, 2, fill=fill, stroke=edge, width=1.1 if bold else 0.7)
    if tunnel:
        teeth = (
            Box.around((car.length * n / 4.4, 0), car.length / 8, CAR_WIDTH + 4.6)
            for n in (-1.5, -0.5, 0.5, 1.5)
        )
        rim = rect(box.inset(-0.9), 2, fill=rock) + "".join(rect(t, fill=rock) for t in teeth)
        body = rim + body
    if ferry:
        upright = (car.degrees + 90) % 180 - 90
        ink = WHITE if colour == "black" else _ROCK
        mark = placed(rolling_stock.silhouette(ink, ink), car.centre, upright, scale=0.46)
    else:
        ink = ink_on(colour) if bold else mix(fill, BLACK, 0.5)
        mark = placed(symbol(colour, ink), car.centre, scale=1 if bold else 0.9)
    return placed(body, car.centre, car.degrees) + mark


def station(player_colour: PlayerColour) -> Shape:
    """Return the shape of a player's station: a little house, centred on the origin."""
    walls = [(0, -10), (9.5, -2), (7, -2), (7, 8), (-7, 8), (-7, -2), (-9.5, -2)]
    house = polygon(walls, fill=CREAM, stroke=theme.INK, width=4.6)
    house += polygon(walls, fill=PLAYER_COLOURS[player_colour], stroke=CREAM, width=2)
    return house + rect(Box(-2, 1, 4, 7), fill=CREAM)


def dark_ink(player_colour: PlayerColour) -> Colour:
    """Return a player's colour, darkened enough for a line or a word on the map."""
    return mix(
        PLAYER_COLOURS[player_colour], BLACK, 0.45 if player_colour == PlayerColour.YELLOW else 0.15
    )


def ink_on_player_colour(player_colour: PlayerColour) -> Colour:
    """Return an ink that can be read on a player's colour."""
    return "#4A3500" if player_colour == PlayerColour.YELLOW else CREAM


def train_car(car: Car, player_colour: PlayerColour, leading: bool) -> Shape:
    """Return the shape of a coach with its shadow, or of an engine if it is `leading`.

    Its wheels are down if the car points rightward.
    """
    stretch = (car.length + 2) / rolling_stock.LENGTH
    size = f'<g transform="scale({stretch:.3f} {_TRAIN_HEIGHT})">'
    shadow = rect(Box(-14.5, -5, 29, 13), 5, fill="#2B211848")
    shadow = placed(f"{size}{shadow}</g>", (1, 2), car.degrees)
    body = placed(f"{size}{_vehicle(player_colour, leading)}</g>", degrees=car.degrees)
    return placed(shadow + body, car.centre)


def draw_player_badge(
    canvas: Canvas, box: Box, player_colour: PlayerColour, height: float = 22
) -> None:
    """Draw a player's badge: an engine in their colour, on a scrap of parchment."""
    chip = box.centred(min(box.w, 42), height)
    canvas.rect(chip, PARCHMENT, 6)
    scale = min(chip.w / 38, height / 24)
    picture = chip.centred(36 * scale, 22 * scale)
    canvas.shape(_vehicle(player_colour, True), Box(-17.5, -11.8, 36, 22), picture)


def draw_card(canvas: Canvas, box: Box, card: str) -> None:
    """Draw a train card or a deck's back, in a box of any shape. A tall card shows its name."""
    width, height = round(box.w), round(box.h)
    canvas.shape(_card(card, width, height), Box(0, 0, width, height), box.centred(width, height))
    if card in (DECK, TICKETS):
        icon = "train-front" if card == DECK else "ticket"
        canvas.icon(icon, box.centre, BACKS[card][1], round(min(width, height) * 0.45))
    elif height >= _NAMED_FROM:
        name, ink = ("Wild", WHITE) if card == LOCOMOTIVE else (card.title(), ink_on(card))
        style = theme.TextStyle("Inter-SemiBold", min(12, width // 4.2))
        canvas.text(name, box.cut_bottom(0.27 * height)[0], style, ink, "centre")


def draw_empty_card(canvas: Canvas, box: Box, card: str = "") -> None:
    """Draw the outline of an empty place for a card, with the card's symbol if one is given."""
    canvas.rect(box, theme.WINDOW, 6, theme.LINE)
    ink = mix(CARD_COLOURS.get(card, theme.SOFT), theme.FAINT, 0.5)
    side = min(22, box.w)
    canvas.shape(symbol(card, ink), Box(-6, -6, 12, 12), box.centred(side, side))


@cache
def _vehicle(player_colour: PlayerColour, leading: bool) -> Shape:
    """Return a player's engine or coach. Each player's windows have a shape of their own."""
    ink = ink_on_player_colour(player_colour)
    window = {
        PlayerColour.BLUE: rect(Box(-2.5, -1.9, 5, 3.8), 0.6, fill=ink),
        PlayerColour.RED: circle((0, 0), 2.3, fill=ink),
        PlayerColour.GREEN: rect(Box(-4, -1.2, 8, 2.4), fill=ink),  # these join into a stripe
        PlayerColour.YELLOW: polygon([(-3, 2), (-0.4, -2.2), (3, -2.2), (0.4, 2)], fill=ink),
        PlayerColour.BLACK: polygon([(-3, 2.1), (0, -2.5), (3, 2.1)], fill=ink),
    }[player_colour]
    return (rolling_stock.engine if leading else rolling_stock.coach)(
        PLAYER_COLOURS[player_colour], window
    )


@lru_cache(maxsize=256)
def _card(card: str, width: int, height: int) -> Shape:
    """Return the shape of a card's face or a deck's back, without any words."""
    box = Box(0, 0, width, height)
    corner = min(6, width / 6)
    if card in BACKS:
        fill, ink = BACKS[card]
        trim = rect(box.inset(corner * 0.6), 3, stroke=mix(fill, ink, 0.4), width=1)
        return rect(box, corner, fill=fill) + trim
    wild = card == LOCOMOTIVE
    fill, ink = (CREAM, "#1C1A22") if wild else (CARD_COLOURS[card], ink_on(card))
    stops = _RAINBOW if wild else (mix(fill, WHITE, 0.08), mix(fill, BLACK, 0.1))
    face = _shaded(box, corner, stops)
    if width < 24:
        mark = symbol(card, ink)
        return face + placed(mark, box.centre, scale=width / 11)
    face += rect(box.inset(3), corner - 2, stroke=theme.faded(WHITE if wild else ink, 0.3), width=1)
    scale = min(width / 70, height / 80)
    ground = width / 2, height * (0.72 if height >= _NAMED_FROM else 0.86)
    if wild:
        return face + placed(rolling_stock.steaming_engine(ink, CREAM), ground, scale=scale)
    mark = placed(symbol(card, ink), (4 + 9 * scale, 4 + 9 * scale), scale=0.5 + 1.1 * scale)
    return face + mark + placed(rolling_stock.goods_wagon(card, ink, fill), ground, scale=scale)


def _shaded(box: Box, corner: float, colours: tuple[Colour, ...]) -> Shape:
    """Return a rounded box whose colours blend from top to bottom."""
    stops = "".join(
        f'<stop offset="{index / (len(colours) - 1):.2f}" stop-color="{colour}"/>'
        for index, colour in enumerate(colours)
    )
    shade = f'<linearGradient id="shade" x1="0%" y1="0%" x2="0%" y2="100%">{stops}</linearGradient>'
    size = f'width="{box.w}" height="{box.h}" rx="{corner}"'
    return f'<defs>{shade}</defs><rect {size} fill="url(#shade)"/>'
