"""Measuring, shortening, wrapping and rendering text. Sizes here are in pixels."""

import re
from bisect import bisect_right
from contextlib import suppress
from functools import lru_cache

import pygame

import assets
from game.ui.theme import Colour

_LONGEST_LINE = 400  # characters; more than any window shows
_ELLIPSIS = "…"
# Inter has no Korean, Japanese or Chinese, so a line with any is set in one of the system's fonts.
_NOTO = "Noto Sans CJK JP", "Noto Sans CJK SC"
_BORROWED = {
    re.compile("[\uac00-\ud7af]"): (*_NOTO, "Apple SD Gothic Neo", "Malgun Gothic"),
    re.compile("[\u3040-\u30ff]"): (*_NOTO, "Hiragino Sans", "Yu Gothic", "MS Gothic"),
    re.compile("[\u3400-\u9fff]"): (*_NOTO[::-1], "PingFang SC", "Heiti SC", "Microsoft YaHei"),
}


def _font_for(text: str, face: str, size: int) -> pygame.font.Font:
    families = next((names for script, names in _BORROWED.items() if script.search(text)), ())
    return _font(face, size, families)


@lru_cache(maxsize=128)
def _font(face: str, size: int, families: tuple[str, ...]) -> pygame.font.Font:
    with suppress(OSError, pygame.error):
        if families and (path := pygame.font.match_font(families, bold="Bold" in face)):
            return pygame.font.Font(path, max(1, size))
    return pygame.font.Font(assets.ROOT / "fonts" / f"{face}.otf", max(1, size))


@lru_cache(maxsize=8192)
def measure(text: str, face: str, size: int) -> int:
    return _font_for(text, face, size).size(_safe(text))[0]


@lru_cache(maxsize=2048)
def render(text: str, face: str, size: int, colour: Colour) -> pygame.Surface:
    if not measure(text, face, size):  # SDL refuses text that has no width
        return pygame.Surface((0, 0), pygame.SRCALPHA)
    return _font_for(text, face, size).render(_safe(text), True, colour)


@lru_cache(maxsize=512)
def haloed(text: str, face: str, size: int, colour: Colour, halo: Colour) -> pygame.Surface:
    """Text with a pale rim, so that it stays readable over a map."""
    rim, radius = render(text, face, size, halo), max(1, round(size / 7))
    picture = pygame.Surface(rim.get_rect().inflate(2 * radius, 2 * radius).size, pygame.SRCALPHA)
    reach = range(-radius, radius + 1)
    inner, outer = radius**2 / 2, radius**2 + 1
    spots = [(x, y) for x in reach for y in reach if inner <= x * x + y * y <= outer]
    picture.fblits([(rim, (radius + x, radius + y)) for x, y in spots])
    picture.blit(render(text, face, size, colour), (radius, radius))
    return picture


@lru_cache(maxsize=2048)
def fitted(text: str, face: str, size: int, colour: Colour, width: int) -> pygame.Surface:
    """The text, cut short with an ellipsis if it is too wide."""
    if measure(text, face, size) > width:
        room = width - measure(_ELLIPSIS, face, size)
        text = text[: _fitting(text, face, size, room)].rstrip() + _ELLIPSIS
    return render(text, face, size, colour)


@lru_cache(maxsize=2048)
def wrapped(text: str, face: str, size: int, width: int) -> tuple[str, ...]:
    """The lines of a paragraph. A word that is too long for a line, such as a path, is broken."""
    lines = []
    for rest in text.split("\n"):
        while (count := max(1, _fitting(rest, face, size, width))) < len(rest):
            space = rest.rfind(" ", 1, count + 1)
            cut = space if space > 0 else count
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return tuple(lines)


def _fitting(text: str, face: str, size: int, width: int) -> int:
    """How many characters fit, by bisection."""
    if len(text) <= _LONGEST_LINE and measure(text, face, size) <= width:
        return len(text)
    parts = [text[:count] for count in range(1, min(len(text), _LONGEST_LINE) + 1)]
    return bisect_right(parts, width, key=lambda p: _font_for(p, face, size).size(_safe(p))[0])


def _safe(text: str) -> str:
    """SDL cannot take a null or half a surrogate pair, and file names may hold either."""
    text = text[:_LONGEST_LINE]
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
