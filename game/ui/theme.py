"""Colours, type and sizes. A colour is `#RRGGBB`, or `#RRGGBBAA` where it may be see-through."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Colour = str
Coat = Colour | None  # of a fill or a border, which None leaves out

WINDOW, PANEL, RAISED, LINE = "#0E131B", "#171E2A", "#212A3A", "#2E394D"
HOVERED, SELECTED = "#2B3649", "#3A4862"
TEXT, SOFT, FAINT, DISABLED = "#EEF2F8", "#A9B5C8", "#8292A9", "#566379"
GOOD, BAD, ACCENT = "#4FD1A1", "#FF8A80", "#5B93F0"
GOLD, GOLD_DARK, INK = "#FFC53D", "#B87700", "#2B2118"
GOLD_PANEL, PINK_PANEL = "#2A2A26", "#4A2238"  # behind the best move, and the current step
GOLD_TEXT = GOLD  # gold words on a panel
WHITE, BLACK = "#FFFFFF", "#000000"

# A search looks the same in every game.
VISITED_EARLY, VISITED_LATE = "#24407F", "#5B93F0"
FRONTIER, CURRENT, BEST = "#8FEAF5", "#FF5C93", GOLD
VISITED, FRONTIER_PANEL = "#3561B8", "#12303A"  # behind a node's name


class Fixed:
    """For what is drawn on a board with its own ground, and so is the same in both themes."""

    WINDOW, FAINT, BAD = WINDOW, FAINT, BAD
    VISITED_EARLY, VISITED_LATE = VISITED_EARLY, VISITED_LATE
    FRONTIER, CURRENT, BEST = FRONTIER, CURRENT, BEST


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
    """Change the colours above. So a view reads them as it draws, and keeps no copy."""
    globals().update(_LIGHT if light else _DARK, _is_light=light)


def either(dark: T, light: T) -> T:
    """For a colour that only one view needs."""
    return light if _is_light else dark


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Keep the last few results of a function that reads the colours, each with its theme."""
    keep = lru_cache(maxsize=4)(lambda _, *arguments, **named: function(*arguments, **named))
    return wraps(function)(lambda *arguments, **named: keep(_is_light, *arguments, **named))


TOP_BAR, PLAYBACK_BAR, BUTTON = 48, 56, 36
GUTTER = 8
PANEL_RADIUS, RADIUS = 12, 8
# In units of layout. Every scene must fit the first, and a smaller window shows that scaled down.
SMALLEST_WINDOW, DEFAULT_WINDOW = (1100, 700), (1440, 900)


class Type(NamedTuple):
    face: str
    size: float

    @property
    def line_height(self) -> int:
        return round(self.size * 1.36)


SECTION = Type("Inter-SemiBold", 11)
TINY = Type("Inter-Regular", 11)
CAPTION = Type("Inter-Regular", 12)
CAPTION_BOLD = Type("Inter-SemiBold", 12)
BODY = Type("Inter-Regular", 13)
CONTROL = Type("Inter-Medium", 13)
STRONG = Type("Inter-SemiBold", 13)
PROSE = Type("Inter-Regular", 14)
ROW_TITLE = Type("Inter-SemiBold", 14)
COUNTER = Type("Inter-SemiBold", 16)
TITLE = Type("Inter-SemiBold", 18)
HEADLINE = Type("Inter-SemiBold", 20)
FIGURE = Type("InterDisplay-Bold", 22)
BIG_FIGURE = Type("InterDisplay-Bold", 38)


@lru_cache(maxsize=1024)
def mix(a: Colour, b: Colour, share: float) -> Colour:
    """
    >>> mix("#000000", "#FF8000", 0.5)
    '#804000'
    """
    pairs = zip(bytes.fromhex(a[1:7]), bytes.fromhex(b[1:7]), strict=True)
    return "#" + bytes(round(x + (y - x) * share) for x, y in pairs).hex().upper()


def faded(colour: Colour, opacity: float) -> Colour:
    return f"{colour[:7]}{round(255 * opacity):02X}"


def side_panel_width(window_width: float) -> int:
    """The board has priority in a small window."""
    return 312 if window_width >= 1280 else 288
