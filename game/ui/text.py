"""Measuring, shortening, wrapping and rendering text. Sizes here are in pixels."""

from bisect import bisect_right
from functools import lru_cache

import pygame

from game.ui.theme import Colour
from game.ui.typesetting.runs import JOINERS, Run, runs
from game.ui.typesetting.scripts import LATIN, font

_LONGEST_LINE = 400  # characters; more than any window shows
_ELLIPSIS = "…"


@lru_cache(maxsize=8192)
def measure(text: str, face: str, size: int) -> int:
    """Return the width of one line of text."""
    return _width(text, face, size)


@lru_cache(maxsize=2048)
def render(text: str, face: str, size: int, colour: Colour) -> pygame.Surface:
    """Return a picture of one line of text.

    A run in a system font stands on Inter's baseline, with equal room added above and below.
    """
    usual = font(face, size, LATIN, False)
    pictures = []
    for run in runs(_safe(text)):
        own = _font_of(run, face, size)
        if own.size(run.text)[0]:  # SDL refuses to render what has no width
            pictures.append((own.render(run.text, True, colour), own))
    if len(pictures) == 1 and pictures[0][1] is usual:
        return pictures[0][0]
    placed = [(picture, usual.get_ascent() - own.get_ascent()) for picture, own in pictures]
    height = usual.get_height()
    x = 0
    room = max((max(0, -y, y + picture.height - height) for picture, y in placed), default=0)
    line = pygame.Surface((measure(text, face, size), height + 2 * room), pygame.SRCALPHA)
    for picture, y in placed:
        line.blit(picture, (x, room + y))
        x += picture.width
    return line


@lru_cache(maxsize=16)
def carets(text: str, face: str, size: int) -> tuple[int, ...]:
    """Return how far from the left the caret stands before each character, and after the last."""
    places = [0] * (len(text) + 1)
    x = 0
    for run in runs(_safe(text)):
        own = _font_of(run, face, size)
        whole = own.size(run.text)[0]
        for count in range(1 if run.start else 0, len(run.text) + 1):
            part = min(whole, own.size(run.text[:count])[0])
            places[run.start + count] = x + (whole - part if run.backward else part)
        x += whole
    return (*places[: _LONGEST_LINE + 1], *[x] * (len(text) - _LONGEST_LINE))


@lru_cache(maxsize=512)
def haloed(text: str, face: str, size: int, colour: Colour, halo: Colour) -> pygame.Surface:
    """Return a picture of text with an outline in the `halo` colour, to be read over a map."""
    rim = render(text, face, size, halo)
    radius = max(1, round(size / 7))
    picture = pygame.Surface(rim.get_rect().inflate(2 * radius, 2 * radius).size, pygame.SRCALPHA)
    reach = range(-radius, radius + 1)
    inner, outer = radius**2 / 2, radius**2 + 1
    spots = [(x, y) for x in reach for y in reach if inner <= x * x + y * y <= outer]
    picture.fblits([(rim, (radius + x, radius + y)) for x, y in spots])
    picture.blit(render(text, face, size, colour), (radius, radius))
    return picture


@lru_cache(maxsize=2048)
def fitted(text: str, face: str, size: int, colour: Colour, width: int) -> pygame.Surface:
    """Return a picture of the text, cut short with an ellipsis if it is wider than `width`."""
    if measure(text, face, size) > width:
        room = width - measure(_ELLIPSIS, face, size)
        text = text[: _fitting(text, face, size, room)].rstrip() + _ELLIPSIS
    return render(text, face, size, colour)


@lru_cache(maxsize=2048)
def wrapped(text: str, face: str, size: int, width: int) -> tuple[str, ...]:
    """Wrap the text into lines. A word that is too long for a line, such as a path, is broken."""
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
    """Return how many of the text's first characters fit in the width."""
    if len(text) <= _LONGEST_LINE and measure(text, face, size) <= width:
        return len(text)
    parts = [text[:count] for count in range(1, min(len(text), _LONGEST_LINE) + 1)]
    return bisect_right(parts, width, key=lambda part: _width(part, face, size))


def _width(text: str, face: str, size: int) -> int:
    return sum(_font_of(run, face, size).size(run.text)[0] for run in runs(_safe(text)))


def _font_of(run: Run, face: str, size: int) -> pygame.font.Font:
    return font(face, size, run.script, run.backward)


def is_drawn(character: str) -> bool:
    """Return whether a character can be shown: it is printable, or a zero-width joiner."""
    return character.isprintable() or character in JOINERS


def _safe(text: str) -> str:
    """Return the text cut to a drawable length, with a space for each unprintable character.

    SDL cannot take a null or half a surrogate pair, and file names may hold either.
    """
    text = text[:_LONGEST_LINE]
    return text if text.isprintable() else "".join(c if is_drawn(c) else " " for c in text)
