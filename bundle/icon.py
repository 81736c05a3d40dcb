"""The program's icon: the menu's logo on a tile."""

from pathlib import Path

import pygame
from PIL import Image

from game.shell.window.menu import logo
from game.ui import shapes, theme
from game.ui.layout import Box

_TILE = Box(-36, -36, 72, 72)
_SIDE = 256  # pixels


def write_icons(folder: Path) -> None:
    """Write `frontier.ico` for Windows, and `frontier.png` for a Linux launcher."""
    shape = shapes.rect(_TILE, 15, fill=theme.PANEL) + logo(theme.Fixed.FRONTIER)
    picture = shapes.render(shape, _TILE, (_SIDE, _SIDE))
    image = Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
    image.save(folder / "frontier.ico")
    image.save(folder / "frontier.png")
