"""Portraits, drawn from a few traits. Each fills a circle of radius 50 about the origin."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from game.players.people import Person
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from game.ui.shapes import Shape, circle, ellipse, path, rect
from game.ui.theme import Colour

_VIEW = Box(-50, -50, 100, 100)
_INK = "#2B2118"
_PERSON_COLOURS = "#2F62C8", "#B23A78", "#12805C", "#B85410", "#7048C4", "#0B7285", "#B3261E"

SKINS = "#F8D5B4", "#EDB98C", "#CE9161", "#A56A3F", "#7A4A2B"  # from light to dark
BLACK_HAIR, BROWN_HAIR, RED_HAIR = "#241E26", "#553520", "#C8722C"
FAIR_HAIR, GREY_HAIR = "#E2B44F", "#E6E8EE"


class Hair(Enum):
    """A haircut. Its value is the outline of the hair behind the head."""

    SHORT = "M-22 2C-28 -36 28 -36 22 2Z"
    BOB = "M-26 14C-33 -39 33 -39 26 14Q0 24 -26 14Z"
    LONG = "M-23 -8C-24 -36 24 -36 23 -8C29 8 31 28 20 31H-20C-31 28 -29 8 -23 -8Z"
    BUN = "M-22 2C-28 -36 28 -36 22 2ZM-10 -33a10 10 0 1 1 20 0a10 10 0 1 1 -20 0Z"
    BUNCHES = (
        "M-22 2C-28 -36 28 -36 22 2ZM-37 -14a9 9 0 1 1 18 0a9 9 0 1 1 -18 0Z"
        "M19 -14a9 9 0 1 1 18 0a9 9 0 1 1 -18 0Z"
    )
    CURLS = (
        "M-22 8a9 9 0 0 1 -5 -15a10 10 0 0 1 5 -17a11 11 0 0 1 14 -9a11 11 0 0 1 16 0"
        "a11 11 0 0 1 14 9a10 10 0 0 1 5 17a9 9 0 0 1 -5 15Z"
    )
    BALD = "M-23 4C-27 -6 -25 -16 -18 -19H18C25 -16 27 -6 23 4Z"


class Hat(Enum):
    PILLBOX = auto()
    PEAKED = auto()
    BRIMMED = auto()
    TOP = auto()
    HELMET = auto()
    BEANIE = auto()
    HEADBAND = auto()
    MORTARBOARD = auto()


class Feature(Enum):
    """Something on the face."""

    GLASSES = auto()
    MOUSTACHE = auto()
    BEARD = auto()
    MASK = auto()
    FRECKLES = auto()


class Portrait(NamedTuple):
    """How a character looks."""

    ground: Colour
    coat: Colour
    skin: Colour
    hair: Hair
    hair_colour: Colour
    hat: Hat | None = None
    hat_colour: Colour = _INK
    features: tuple[Feature, ...] = ()


def draw_portrait(canvas: Canvas, box: Box, portrait: Portrait) -> None:
    """Draw a character in the largest circle that fits the box."""
    side = min(box.w, box.h)
    canvas.shape(_shape(portrait), _VIEW, box.centred(side, side))


def draw_initial(canvas: Canvas, box: Box, person: Person | None) -> None:
    """Draw a person's first letter on a disc of their colour, or with None a guest's disc."""
    radius = min(box.w, box.h) / 2
    colour = _PERSON_COLOURS[(person.number - 1) % len(_PERSON_COLOURS)] if person else "#566379"
    letter = (person.given_name[:1].upper() or str(person.number)) if person else "G"
    canvas.circle(box.centre, radius, colour)
    canvas.text(
        letter, box, theme.TextStyle("Inter-Bold", round(radius * 1.1)), theme.WHITE, "centre"
    )


@cache
def _shape(portrait: Portrait) -> Shape:
    """Return a whole portrait, from the back to the front."""
    skin = portrait.skin
    shade = theme.mix(skin, "#5A2A10", 0.2)
    shape = circle((0, 0), 50, fill=portrait.ground)
    shape += path(portrait.hair.value, fill=portrait.hair_colour)
    shape += path("M-33 37.5C-26 24 26 24 33 37.5A50 50 0 0 1 -33 37.5Z", fill=portrait.coat)
    shape += path("M-11 27.5L0 43L11 27.5Z", fill="#FFFFFF")
    shape += path("M-7 16V27L0 34L7 27V16Z", fill=shade)
    shape += circle((-20.5, 2), 4.5, fill=shade) + circle((20.5, 2), 4.5, fill=shade)
    shape += ellipse((0, -1), 20, 23.5, fill=skin)
    if portrait.hair is not Hair.BALD:
        fringe = "M-21 -3C-25 -34 25 -34 21 -3C19 -9 14 -14 8 -17C0 -12 -14 -13 -21 -3Z"
        shape += path(fringe, fill=portrait.hair_colour)
    shape += _face(portrait, shade)
    return shape + (_hat(portrait.hat, portrait.hat_colour) if portrait.hat else "")


def _face(portrait: Portrait, shade: Colour) -> Shape:
    """Return the eyes, nose and mouth, with any features."""
    features = portrait.features
    hair = portrait.hair_colour
    shape = circle((-12, 8), 4, fill="#F0645A38") + circle((12, 8), 4, fill="#F0645A38")
    if Feature.BEARD in features:
        outline = "M-20 1C-22 38 22 38 20 1C17 10 11 8 0 7.5C-11 8 -17 10 -20 1Z"
        shape += path(outline, fill=hair) + ellipse((0, 13.5), 7.5, 4, fill=portrait.skin)
    if Feature.MASK in features:
        shape += rect(Box(-20.5, -7, 41, 11), 5, fill=_INK)
    for x in (-8, 8):
        if Feature.MASK in features:
            shape += ellipse((x, -1.5), 4.4, 3.3, fill="#FFFFFF")
        else:
            brow = f"M{x - 3.5} -7.5Q{x} -9.5 {x + 3.5} -7.5"
            shape += path(brow, stroke=theme.mix(hair, _INK, 0.35), width=1.4)
        shape += circle((x, -1.5), 2.3, fill=_INK) + circle((x + 0.7, -2.3), 0.7, fill="#FFFFFF")
        if Feature.GLASSES in features:
            shape += circle((x, -1.5), 6.4, fill="#FFFFFF30", stroke=_INK, width=1.5)
        if Feature.FRECKLES in features:
            spots = (1.2 * x, 6), (1.6 * x, 5), (1.5 * x, 8)
            shape += "".join(circle(spot, 0.8, fill="#A5532A") for spot in spots)
    if Feature.GLASSES in features:
        shape += path("M-1.6 -2.5H1.6M-14.4 -2.5L-20 -4M14.4 -2.5L20 -4", stroke=_INK, width=1.5)
    shape += path("M-2 5.5Q0 7.2 2 5.5", stroke=shade, width=1.6)
    shape += path("M-5.5 12.5Q0 17.5 5.5 12.5", stroke="#6E2018", width=1.9)
    if Feature.MOUSTACHE in features:
        whiskers = "M0 8C-5 5 -8 10 -13 9C-11 14 -3 13.5 0 10.5C3 13.5 11 14 13 9C8 10 5 5 0 8Z"
        shape += path(whiskers, fill=theme.mix(hair, _INK, 0.15))
    return shape


def _hat(hat: Hat, colour: Colour) -> Shape:
    dark = theme.mix(colour, "#000000", 0.3)
    gold = "#F5C542"
    match hat:
        case Hat.PILLBOX:
            crown = path("M-20 -15L-22 -35Q0 -42 22 -35L20 -15Q0 -19 -20 -15Z", fill=colour)
            return crown + path("M-19 -19.5Q0 -23.5 19 -19.5", stroke=gold, width=3)
        case Hat.PEAKED:
            crown = path("M-21 -16L-27 -30Q0 -45 27 -30L21 -16Z", fill=colour)
            band = rect(Box(-21.5, -21, 43, 6), 1, fill=dark) + circle((0, -28), 3.6, fill=gold)
            return crown + band + path("M-22 -16H22Q0 -5 -22 -16Z", fill="#1B1C24")
        case Hat.BRIMMED:
            crown = path("M-18 -18C-19 -44 -6 -40 0 -37C6 -40 19 -44 18 -18Z", fill=colour)
            band = path("M-18 -25H18V-17H-18Z", fill=theme.mix(colour, "#000000", 0.55))
            return ellipse((0, -18), 35, 7, fill=dark) + crown + band
        case Hat.TOP:
            crown = path("M-16 -18L-18 -44Q0 -49 18 -44L16 -18Z", fill=colour)
            band = path("M-16.6 -27H16.6V-21H-16.6Z", fill="#C2452F")
            return crown + band + ellipse((0, -18), 29, 4.5, fill=colour)
        case Hat.HELMET:
            dome = path("M-23 -14C-24 -44 24 -44 23 -14Z", fill=colour)
            ridge = rect(Box(-3.5, -39, 7, 22), 3, fill=theme.mix(colour, "#FFFFFF", 0.35))
            return dome + ridge + rect(Box(-27, -17, 54, 5), 2.5, fill=dark)
        case Hat.BEANIE:
            dome = path("M-22 -14C-23 -43 23 -43 22 -14Z", fill=colour)
            bobble = circle((0, -39), 5.5, fill="#FFFFFF")
            return dome + bobble + rect(Box(-23, -20, 46, 8), 4, fill=dark)
        case Hat.HEADBAND:
            return path("M-20 -11Q0 -20 20 -11", stroke=colour, width=5.5)
        case Hat.MORTARBOARD:
            cap = path("M-19 -28H19V-15Q0 -20 -19 -15Z", fill=dark)
            board = path("M-33 -30L0 -41L33 -30L0 -21Z", fill=colour)
            return cap + board + path("M0 -31L27 -28V-14", stroke=gold, width=1.8)
