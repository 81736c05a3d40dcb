"""Engines, coaches and goods wagons, seen from the side and heading right."""

from game.ui.layout import Box
from game.ui.shapes import Shape, circle, line, path, placed, rect
from game.ui.theme import BLACK, WHITE, Colour, mix

LENGTH = 30  # the length of an engine or a coach, each of which is centred on the origin
_ENGINE = (
    "M-14.5 4V-7H-15.5V-9.4H-4V-7H-5V-4.6H-1.5Q-1.5 -7.4 .8 -7.4Q3 -7.4 3 -4.6H7V-7L5.8 -10H12"
    "L10.8 -7V-4.6Q14 -4.4 14 -.5V2L16.4 6H11V4Z"
)
_ENGINE_WHEELS = ((-9, 4.4), 4), ((-0.6, 4.4), 4), ((7.5, 5.6), 2.8)
_COACH = "M-14 4V-5H-15Q-14.5 -8.2 -10 -8.2H10Q14.5 -8.2 15 -5H14V4Z"
_ROOF = "M-14 -5.2Q-13.4 -7.6 -10 -7.6H10Q13.4 -7.6 14 -5.2Z"
_IRON = "#1B1714"
_HUB = "#E5DCC8"


def engine(colour: Colour, window: Shape) -> Shape:
    """Return the shape of a steam engine in this colour, with the given window in its cab."""
    shape = path(_ENGINE, fill=colour, stroke=mix(colour, BLACK, 0.66), width=1)
    shape += path("M-3.5 -2.8H10.5M-14.5 -8.3H-5", stroke=mix(colour, WHITE, 0.55), width=1)
    shape += placed(window, (-9.8, -3.5))
    return shape + "".join(_wheel(*wheel) for wheel in _ENGINE_WHEELS)


def coach(colour: Colour, window: Shape) -> Shape:
    """Return the shape of a coach in this colour, with three of the given window."""
    shape = path(_COACH, fill=colour, stroke=mix(colour, BLACK, 0.66), width=1)
    shape += path(_ROOF, fill=mix(colour, WHITE, 0.42))
    shape += "".join(placed(window, (x, -1.4)) for x in (-7.9, 0, 7.9))
    return shape + _wheel((-8.3, 5.2), 3.2) + _wheel((8.3, 5.2), 3.2)


def silhouette(ink: Colour, ground: Colour) -> Shape:
    """Return the shape of an engine in one ink, with its details cut out in `ground`."""
    shape = path(_ENGINE, fill=ink) + rect(Box(-12.2, -5.8, 4.8, 4.2), 0.8, fill=ground)
    for centre, radius in _ENGINE_WHEELS:
        shape += circle(centre, radius, fill=ink, stroke=ground, width=0.7)
        shape += circle(centre, 0.3 * radius, fill=ground)
    return shape


def steaming_engine(ink: Colour, ground: Colour) -> Shape:
    """Return the picture for a locomotive card: an engine with smoke, standing on the origin."""
    puffs = ((12, -38), 3), ((5, -41), 3.8), ((-4, -42), 3)
    smoke = placed("".join(circle(*puff, fill=ink) for puff in puffs), opacity=0.45)
    return placed(silhouette(ink, ground), (-1, -15.5), scale=1.8) + smoke + _rail(ink)


def goods_wagon(colour: str, ink: Colour, ground: Colour) -> Shape:
    """Return the wagon for a card of this colour, 60 units long and standing on the origin."""
    solids, marks = _WAGONS[colour]
    shape = path(solids, fill=ink) + path(marks, stroke=ground, width=1.3)
    if windows := _WINDOWS.get(colour):
        shape += path(windows, fill=ground)
    shape += rect(Box(-29, -11.5, 58, 3), 1, fill=ink)
    for x in (-21, -12.5, 12.5, 21):
        shape += circle((x, -4.2), 4.2, fill=ink, stroke=ground, width=1)
        shape += circle((x, -4.2), 1.2, fill=ground)
    return shape + _rail(ink)


def _wheel(centre: tuple[float, float], radius: float) -> Shape:
    return circle(centre, 0.7 * radius, fill=_HUB, stroke=_IRON, width=0.6 * radius)


def _rail(ink: Colour) -> Shape:
    return placed(line([(-30, 1), (30, 1)], stroke=ink, width=1.2), opacity=0.55)


def _ribs(xs: range, top: float, height: float) -> str:
    """Return an SVG path of upright lines, one at each of `xs`."""
    return "".join(f"M{x} {top}v{height}" for x in xs)


# The body of each wagon, and the lines that are drawn on it.
_WAGONS = {
    "red": (  # a boxcar
        "M-26 -9V-31H-28V-34.5H28V-31H26V-9Z",
        "M-9 -29H9V-12H-9ZL9 -12M9 -29L-9 -12M-15 -29v17M-21 -29v17M15 -29v17M21 -29v17",
    ),
    "orange": (  # a hopper
        "M-28 -33H28V-25L26 -23V-10H24V-21L14 -11H9L5 -5H-5L-9 -11H-14L-24 -21V-10H-26V-23"
        "L-28 -25Z",
        "M-14 -29V-17M-5 -29V-14M5 -29V-14M14 -29V-17",
    ),
    "yellow": (  # a tanker
        "M-18 -32H-5V-36H-7V-38.5H7V-36H5V-32H18a10 10 0 0 1 0 20V-9H12V-12H-12V-9H-18V-12"
        "a10 10 0 0 1 0 -20Z",
        "M-15 -31V-13M15 -31V-13M-3 -29V-13M3 -29V-13M-3 -26H3M-3 -21H3M-3 -16H3",
    ),
    "green": (  # timber
        "M-24 -18.5h48a3 3 0 0 1 0 6h-48a3 3 0 0 1 0 -6ZM-22 -25.5h45a3 3 0 0 1 0 6h-45"
        "a3 3 0 0 1 0 -6ZM-19 -32.5h37a3 3 0 0 1 0 6h-37a3 3 0 0 1 0 -6Z"
        "M-16 -37h2v4.5h-2ZM12 -37h2v4.5h-2Z",
        "M-16.8 -33v21M-13.2 -33v21M11.2 -33v21M14.8 -33v21M23 -15.5h1M22 -22.5h1M17.5 -29.5h1",
    ),
    "blue": (  # a passenger car
        "M-28 -9V-27Q-28 -32 -21 -32H-18V-35.5H18V-32H21Q28 -32 28 -27V-9Z",
        "M-24 -15H24",
    ),
    "pink": (  # a caboose
        "M-27 -31H-8V-38.4H-10V-41H10V-38.4H8V-31H14V-37H17V-31H27V-10H25.4V-28H19V-9H-19V-28"
        "H-25.4V-10H-27Z",
        "M-15 -14H15",
    ),
    "white": (  # crates
        "M-27 -23h26v11h-26ZM1 -23h26v11h-26ZM-14 -35.5h28v11h-28Z",
        _ribs(range(-22, -5, 4), -20.5, 6)
        + _ribs(range(6, 23, 4), -20.5, 6)
        + _ribs(range(-8, 9, 4), -33, 6),
    ),
    "black": (  # coal
        "M-24 -25l4 -5l4 1l4 -5l5 1l5 -4l6 3l4 -1l5 4l5 0l6 6ZM-28 -23.5H28L26 -9H-26Z",
        _ribs(range(-15, 16, 10), -21, 8),
    ),
}
_WINDOWS = {
    "blue": "".join(f"M{x - 3.5} -27h7v8h-7Z" for x in range(-20, 21, 10)),
    "pink": "M-13 -25h8v8h-8ZM5 -25h8v8h-8ZM-5 -37h4v4h-4ZM1 -37h4v4h-4Z",
}
