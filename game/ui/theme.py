"""Colours, text styles and sizes. A colour is `#RRGGBB`, or `#RRGGBBAA` if it is translucent."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Colour = str
OptionalColour = Colour | None  # the colour of a fill or a border, or None to leave that out

# These are the dark theme's colours. `use` replaces those that `_LIGHT` names.
WINDOW = "#0E131B"
PANEL = "#171E2A"
RAISED = "#212A3A"
LINE = "#2E394D"
HOVERED = "#2B3649"
SELECTED = "#3A4862"

# Text, from the strongest to the weakest.
TEXT = "#EEF2F8"
SOFT = "#A9B5C8"
FAINT = "#8292A9"
DISABLED = "#566379"

GOOD = "#4FD1A1"
BAD = "#FF8A80"
ACCENT = "#5B93F0"
GOLD = "#FFC53D"
GOLD_DARK = "#B87700"
GOLD_TEXT = GOLD  # gold words on a panel
INK = "#2B2118"  # dark words on gold
GOLD_PANEL = "#2A2A26"  # behind the best move
PINK_PANEL = "#4A2238"  # behind the current step
WHITE = "#FFFFFF"
BLACK = "#000000"

# A search looks the same in every game.
VISITED_EARLY = "#24407F"
VISITED_LATE = "#5B93F0"
FRONTIER = "#8FEAF5"
CURRENT = "#FF5C93"
BEST = GOLD
VISITED = "#3561B8"  # behind the name of a visited node
FRONTIER_PANEL = "#12303A"  # behind the name of a node in the frontier


class Fixed:
    """Colours that are the same in both themes, for marks on a board with its own background."""

    WINDOW = WINDOW
    FAINT = FAINT
    BAD = BAD
    VISITED_EARLY = VISITED_EARLY
    VISITED_LATE = VISITED_LATE
    FRONTIER = FRONTIER
    CURRENT = CURRENT
    BEST = BEST


_LIGHT = {
    "WINDOW": "#E4E9F1",
    "PANEL": "#FFFFFF",
    "RAISED": "#EEF1F6",
    "LINE": "#CBD3DF",
    "HOVERED": "#E0E6EF",
    "SELECTED": "#C3D0E6",
    "TEXT": "#111827",
    "SOFT": "#414D62",
    "FAINT": "#5C697F",
    "DISABLED": "#9AA5B6",
    "GOOD": "#06734D",
    "BAD": "#C22A2A",
    "ACCENT": "#2458B8",
    "GOLD_TEXT": "#855600",
    "GOLD_PANEL": "#FFF1CC",
    "PINK_PANEL": "#FDE3EC",
    "VISITED_EARLY": "#A9C3F0",
    "VISITED_LATE": "#2F62C8",
    "FRONTIER": "#056F7D",
    "CURRENT": "#C91356",
    "BEST": "#EDA600",
    "VISITED": "#234A9F",
    "FRONTIER_PANEL": "#DDF5F9",
}
_DARK = {name: globals()[name] for name in _LIGHT}
_is_light = False


def use(light: bool) -> None:
    """Switch this module's colours to the light theme or the dark one.

    A view must therefore read them as it draws, and keep no copy.
    """
    globals().update(_LIGHT if light else _DARK, _is_light=light)


def either(dark: T, light: T) -> T:
    """Return `dark` or `light` to suit the current theme, for a colour that only one view needs."""
    return light if _is_light else dark


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Decorate a function that reads the colours, caching its last few results for each theme."""
    keep = lru_cache(maxsize=4)(lambda _, *arguments, **named: function(*arguments, **named))
    return wraps(function)(lambda *arguments, **named: keep(_is_light, *arguments, **named))


# Sizes are in units of layout. These three are heights.
TOP_BAR = 48
PLAYBACK_BAR = 56
BUTTON = 36

GUTTER = 8
PANEL_RADIUS = 12
RADIUS = 8
SMALLEST_WINDOW = 1100, 700  # every scene must fit this, and a smaller window scales it down
DEFAULT_WINDOW = 1440, 900


class TextStyle(NamedTuple):
    """A style of text: the name of a font's file, and a size in units of layout."""

    face: str
    size: float

    @property
    def line_height(self) -> int:
        return round(self.size * 1.36)


SECTION = TextStyle("Inter-SemiBold", 11)
TINY = TextStyle("Inter-Regular", 11)
CAPTION = TextStyle("Inter-Regular", 12)
CAPTION_BOLD = TextStyle("Inter-SemiBold", 12)
BODY = TextStyle("Inter-Regular", 13)
CONTROL = TextStyle("Inter-Medium", 13)
STRONG = TextStyle("Inter-SemiBold", 13)
PROSE = TextStyle("Inter-Regular", 14)
ROW_TITLE = TextStyle("Inter-SemiBold", 14)
COUNTER = TextStyle("Inter-SemiBold", 16)
TITLE = TextStyle("Inter-SemiBold", 18)
HEADLINE = TextStyle("Inter-SemiBold", 20)
FIGURE = TextStyle("InterDisplay-Bold", 22)
BIG_FIGURE = TextStyle("InterDisplay-Bold", 38)


@lru_cache(maxsize=1024)
def mix(a: Colour, b: Colour, share: float) -> Colour:
    """Return the colour that lies this share of the way from `a` to `b`.

    >>> mix("#000000", "#FF8000", 0.5)
    '#804000'
    """
    pairs = zip(bytes.fromhex(a[1:7]), bytes.fromhex(b[1:7]), strict=True)
    return "#" + bytes(round(x + (y - x) * share) for x, y in pairs).hex().upper()


def is_opaque(colour: Colour) -> bool:
    """Return whether a colour is written without an alpha channel."""
    return len(colour) <= len("#RRGGBB")


def faded(colour: Colour, opacity: float) -> Colour:
    """Return the colour with an opacity from 0 to 1."""
    return f"{colour[:7]}{round(255 * opacity):02X}"


def side_panel_width(window_width: float) -> int:
    """Return the width of the side panel, which is narrower in a small window."""
    return 312 if window_width >= 1280 else 288
