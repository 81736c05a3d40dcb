"""Drawing on the window in layout units, which a scale turns into pixels."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import pairwise
from math import hypot
from typing import Any, Literal

import pygame

import assets
from game.ui import shapes, text, theme
from game.ui.layout import Box, Point
from game.ui.shapes import Shape, Size
from game.ui.theme import RADIUS, Colour, OptionalColour, TextStyle

Align = Literal["left", "centre", "right"]
PixelRect = tuple[int, int, int, int]  # in pixels, and hashable, which a `pygame.Rect` is not
_ICON_VIEW = Box(0, 0, 24, 24)
_SMALL_RECT = 16_000  # pixels, up to which one cached picture is quicker than its eleven pieces


class Canvas:
    """Draws shapes, pictures and text on a pygame surface, in units of layout."""

    def __init__(self, surface: pygame.Surface, scale: float = 1) -> None:
        self._surface = surface
        self.scale = scale  # pixels for each unit of layout
        self.box = self.clip = Box(0, 0, surface.width / scale, surface.height / scale)

    @property
    def surface(self) -> pygame.Surface:
        """The pygame surface, for drawing what no method here can.

        A frame of the window that uses it is repainted whole.
        """
        return self._surface

    def _paint(self, area: PixelRect, painter: Callable[..., object], *details: Hashable) -> None:
        """Call `painter(surface, area, *details)`, which must change no pixel outside the area.

        All drawing passes through here, so that a subclass can record it instead.
        """
        painter(self._surface, area, *details)

    def _clip_to(self, area: pygame.Rect) -> None:
        self._surface.set_clip(area)

    def part(self, draw: Callable[..., object], *details: Hashable) -> None:
        """Call `draw(canvas, *details)`, unless the window can reuse that call from its last frame.

        So `draw` may depend only on its details and the theme.
        """
        draw(self, *details)

    def pixels(self, box: Box) -> pygame.Rect:
        """Return the rectangle of pixels that a box covers."""
        x, y, w, h = box
        scale = self.scale
        left, top = round(x * scale), round(y * scale)
        w, h = round((x + w) * scale) - left, round((y + h) * scale) - top
        return pygame.Rect(left, top, w if w > 0 else 0, h if h > 0 else 0)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        """Confine all drawing to the box during the block."""
        outer = self.clip
        self.clip = outer.overlap(box)
        self._clip_to(self.pixels(self.clip))
        try:
            yield
        finally:
            self.clip = outer
            self._clip_to(self.pixels(outer))

    def fill(self, box: Box, colour: Colour) -> None:
        area = self.pixels(box)
        if min(box.w, box.h) >= 1:  # or a hairline could vanish between two pixels
            area.size = max(1, area.w), max(1, area.h)
        self._paint(_area(area), _fill, colour)

    def rect(
        self,
        box: Box,
        fill: OptionalColour,
        radius: float = RADIUS,
        border: OptionalColour = None,
        width: float = 1,
    ) -> None:
        """Draw a rounded rectangle, with a fill, a border of this `width`, or both."""
        area = self.pixels(box)
        if area.w < 1 or area.h < 1 or not (fill or border):
            return
        edge = max(1, round(width * self.scale)) if border else 0
        corner = min(max(round(radius * self.scale), edge), area.w // 2, area.h // 2)
        if area.w * area.h <= _SMALL_RECT:
            self._paint(_area(area), _blit, _small_rect(area.size, fill, corner, border, edge))
        else:
            self._paint(_area(area), _draw_rect, fill, corner, border, edge)

    def round_off(self, box: Box, radius: float, ground: Colour) -> None:
        """Round the corners of what has been drawn in a box, by painting `ground` over them."""
        area = self.pixels(box)
        corner = round(radius * self.scale)
        d = 2 * corner
        hole = f"M0 {corner}a{corner} {corner} 0 0 0 {d} 0a{corner} {corner} 0 0 0 -{d} 0z"
        mask = shapes.path(f"M-1 -1h{d + 2}v{d + 2}h-{d + 2}z{hole}", fill=ground)
        corners = shapes.sprite(mask, Box(0, 0, d, d), (d, d))
        for x, from_x in ((area.left, 0), (area.right - corner, corner)):
            for y, from_y in ((area.top, 0), (area.bottom - corner, corner)):
                self._paint(
                    (x, y, corner, corner), _blit, corners, (from_x, from_y, corner, corner)
                )

    def shape(self, shape: Shape, view: Box, box: Box) -> None:
        """Draw the part of a shape inside `view` so that it fills `box`. It is cached by size."""
        size = round(box.w * self.scale), round(box.h * self.scale)
        self.blit(shapes.sprite(shape, view, size), box.centre)

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: OptionalColour,
        border: OptionalColour = None,
        width: float = 1,
    ) -> None:
        self.blit(self.disc(radius, fill, border, width), centre)

    def disc(
        self, radius: float, fill: OptionalColour, border: OptionalColour = None, width: float = 1
    ) -> pygame.Surface:
        """Return a cached picture of a circle, for a caller that draws many alike."""
        return _disc(round(2 * radius * self.scale), fill, border, round(width * self.scale, 1))

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """Draw a thick, smooth line with round joints. It is quick enough to use in every frame."""
        if not points:
            return
        scale = self.scale
        spots = tuple([(round(x * scale), round(y * scale)) for x, y in points])
        xs, ys = zip(*spots, strict=True)
        reach = int(width * scale) + 3
        left, top = min(xs) - reach, min(ys) - reach
        area = left, top, max(xs) + reach - left, max(ys) + reach - top
        self._paint(area, _stroke, spots, colour, width * scale)

    def icon(self, name: str, centre: Point, colour: Colour, size: float = 17) -> None:
        self.shape(_icon(name, colour), _ICON_VIEW, Box.around(centre, size, size))

    def blit(self, picture: pygame.Surface, centre: Point) -> None:
        """Draw a picture, centred on a point."""
        x, y = centre[0] * self.scale, centre[1] * self.scale
        self.put(picture, (round(x - picture.width / 2), round(y - picture.height / 2)))

    def put(self, picture: pygame.Surface, corner: tuple[int, int] = (0, 0)) -> None:
        """Draw a picture with its top left at `corner`, which is in pixels.

        Repainting knows a picture by its identity, so the picture must never be changed afterwards.
        """
        self._paint((*corner, *picture.size), _blit, picture)

    def stretch(self, picture: pygame.Surface, part: pygame.Rect, area: pygame.Rect) -> None:
        """Draw a part of a picture, roughly scaled to fill an area of pixels."""
        self._paint(_area(area), _stretch, picture, _area(part))

    def text(
        self,
        words: str,
        box: Box,
        style: TextStyle,
        colour: OptionalColour = None,
        align: Align = "left",
    ) -> float:
        """Draw one line of text, and return its width.

        It is centred in the box's height, and cut short with an ellipsis if it is too wide.
        """
        x, y, w, h = box
        scale = self.scale
        left = round(x * scale)
        room = round(w * scale)
        picture = text.fitted(
            words, style.face, round(style.size * scale), colour or theme.TEXT, room + 1
        )
        width, height = picture.size
        if align != "left":
            left += room - width if align == "right" else (room - width + 1) // 2
        self._paint((left, round((y + h / 2) * scale - height / 2), width, height), _blit, picture)
        return width / scale

    def paragraph(
        self,
        words: str,
        box: Box,
        style: TextStyle,
        colour: OptionalColour = None,
        align: Align = "left",
    ) -> float:
        """Draw wrapped text from the top of the box down, and return its height."""
        lines = self.lines(words, style, box.w)
        height = style.line_height
        top, bottom = self.clip.y, self.clip.bottom
        for index, line in enumerate(lines):
            y = box.y + index * height
            if top - height < y < bottom:
                self.text(line, Box(box.x, y, box.w, height), style, colour or theme.SOFT, align)
        return len(lines) * height

    def lines(self, words: str, style: TextStyle, width: float) -> tuple[str, ...]:
        """Return the lines into which a text wraps at this width."""
        return text.wrapped(words, *self._font(style), int(width * self.scale))

    def height_of(self, words: str, style: TextStyle, width: float) -> float:
        """Return the height of a text when it is wrapped at this width."""
        return len(self.lines(words, style, width)) * style.line_height

    def width_of(self, words: str, style: TextStyle) -> float:
        return text.measure(words, *self._font(style)) / self.scale

    def carets(self, words: str, style: TextStyle) -> list[float]:
        """Return how far from the left a caret stands at each index of a line of text.

        In Arabic or Hebrew, the first is on the right.
        """
        return [x / self.scale for x in text.carets(words, *self._font(style))]

    def _font(self, style: TextStyle) -> tuple[str, int]:
        return style.face, round(style.size * self.scale)


def opaque_part(area: PixelRect, painter: object, details: tuple[Any, ...]) -> pygame.Rect:
    """Return the rectangle in which one drawing call is opaque, and so hides all beneath it."""
    if painter is _blit:
        picture = details[0]
        clear = picture.get_masks()[3] or picture.get_colorkey() or picture.get_alpha() != 255
        return pygame.Rect((0, 0, 0, 0) if clear else area)
    if painter in (_fill, _draw_rect) and details[0] and theme.is_opaque(details[0]):
        corner = details[1] if painter is _draw_rect else 0
        return pygame.Rect(area).inflate(-2 * corner, 0)
    return pygame.Rect(0, 0, 0, 0)


def clips_badly(painter: object) -> bool:
    """Return whether a painter draws wrongly when it is clipped, as pygame's smooth lines do."""
    return painter is _stroke


def _area(rect: pygame.Rect) -> PixelRect:
    return rect.x, rect.y, rect.w, rect.h


def _blit(
    surface: pygame.Surface, area: PixelRect, picture: pygame.Surface, part: PixelRect | None = None
) -> None:
    surface.blit(picture, area, part)


def _stretch(
    surface: pygame.Surface, area: PixelRect, picture: pygame.Surface, part: PixelRect
) -> None:
    piece = picture.subsurface(part)
    surface.blit(piece if part[2:] == area[2:] else pygame.transform.scale(piece, area[2:]), area)


def _stroke(
    surface: pygame.Surface, _: PixelRect, spots: Sequence[Size], colour: Colour, width: float
) -> None:
    thick = max(1, round(width))
    half = thick // 2
    ink = pygame.Color(colour)
    for (x1, y1), (x2, y2) in pairwise(spots):
        if x1 == x2:
            pygame.draw.rect(surface, ink, (x1 - half, min(y1, y2), thick, abs(y2 - y1) + 1))
        elif y1 == y2:
            pygame.draw.rect(surface, ink, (min(x1, x2), y1 - half, abs(x2 - x1) + 1, thick))
        else:
            slant = hypot(x2 - x1, y2 - y1) / max(abs(x2 - x1), abs(y2 - y1))
            wide = round(width * slant)  # pygame measures it along an axis
            pygame.draw.aaline(surface, ink, (x1, y1), (x2, y2), max(1, wide))
    if thick > 2:
        joint = _disc(thick, colour, None, 1)
        surface.fblits([(joint, (x - half - 1, y - half - 1)) for x, y in spots])


def _fill(surface: pygame.Surface, whole: PixelRect, colour: Colour) -> None:
    area = surface.get_clip().clip(whole)
    if theme.is_opaque(colour):
        surface.fill(colour, area)
    elif area:
        tile = _tile(colour)
        for y in range(area.top, area.bottom, tile.height):
            for x in range(area.left, area.right, tile.width):
                surface.blit(tile, (x, y), (0, 0, area.right - x, area.bottom - y))


def _draw_rect(
    surface: pygame.Surface,
    area: PixelRect,
    fill: OptionalColour,
    corner: int,
    border: OptionalColour,
    edge: int,
) -> None:
    """Draw a rounded rectangle, as four smooth corners from a cache and plain fills between."""
    x, y, w, h = area
    if corner:
        rounded = _corners(corner, fill, border, edge)
        for left, from_x in ((x, 0), (x + w - corner, corner + 2)):
            for top, from_y in ((y, 0), (y + h - corner, corner + 2)):
                surface.blit(rounded, (left, top), (from_x, from_y, corner, corner))
    across, down = w - 2 * corner, h - 2 * corner
    strips = [
        (fill, x + corner, y, across, corner),
        (fill, x, y + corner, w, down),
        (fill, x + corner, y + h - corner, across, corner),
        (border, x + corner, y, across, edge),
        (border, x + corner, y + h - edge, across, edge),
        (border, x, y + corner, edge, down),
        (border, x + w - edge, y + corner, edge, down),
    ]
    for colour, left, top, width, height in strips:
        if colour and width > 0 and height > 0:
            _fill(surface, (left, top, width, height), colour)


@lru_cache(maxsize=1024)
def _small_rect(
    size: Size, fill: OptionalColour, corner: int, border: OptionalColour, edge: int
) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    _draw_rect(picture, (0, 0, *size), fill, corner, border, edge)
    return picture


@lru_cache(maxsize=512)
def _corners(
    radius: int, fill: OptionalColour, border: OptionalColour, edge: int
) -> pygame.Surface:
    """Return a picture of a tiny rounded square, from which any rectangle's corners are copied."""
    side = 2 * radius + 2
    box = Box(0, 0, side, side)
    shape = shapes.rect(box, radius, fill=fill) if fill else ""
    if border:
        shape += shapes.rect(box.inset(edge / 2), radius - edge / 2, stroke=border, width=edge)
    return shapes.render(shape, box, (side, side))


@lru_cache(maxsize=1024)
def _disc(side: int, fill: OptionalColour, border: OptionalColour, width: float) -> pygame.Surface:
    radius = max(1, side) / 2
    shape = shapes.circle((0, 0), radius - (width / 2 if border else 0), fill=fill) if fill else ""
    if border:
        shape += shapes.circle((0, 0), radius - width / 2, stroke=border, width=width)
    return shapes.render(shape, Box.around((0, 0), side + 2, side + 2), (side + 2, side + 2))


@lru_cache(maxsize=64)
def _tile(colour: Colour) -> pygame.Surface:
    """Return a tile of a translucent colour, for blitting, since `Surface.fill` cannot blend."""
    tile = pygame.Surface((512, 128), pygame.SRCALPHA)
    tile.fill(colour)
    return tile


@cache
def _icon(name: str, colour: Colour) -> Shape:
    document = (assets.ROOT / "icons" / f"{name}.svg").read_text("utf-8")
    strokes = document[document.index(">") + 1 :].replace("</svg>", "")
    return f'<g stroke="{colour}" stroke-width="2">{strokes.replace("currentColor", colour)}</g>'
