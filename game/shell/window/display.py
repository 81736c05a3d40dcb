"""Opening a window that suits the screen, and choosing the scale at which it is drawn.

A scene is laid out in units, and must fit `theme.SMALLEST_WINDOW` of them. The scale turns units
into pixels, so any scene fits a small screen, and is drawn afresh and sharp on a dense one.
"""

import ctypes
import os
import re
from functools import cache

import pygame

from game.ui import theme
from game.ui.shapes import Size

_MIN_SIZE = 1000, 600  # at which the smallest type has 9 pixels
_SURROUND = 40, 80  # for the window's frame, its title bar and a task bar
_DEFAULT_DPI = 96


def start_display() -> None:
    """Start pygame's display. Raises `pygame.error` if there is none."""
    # Otherwise Windows would stretch a blurred picture. Sizes are now in points, as on macOS.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # the system's own list of candidates
    pygame.display.init()
    if pygame.display.get_driver() == "x11":
        # Shared memory shows a frame in 1 ms. OpenGL without a graphics card takes 15.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def open_window(size: Size | None) -> pygame.Window:
    """Open the window, by default at the usual size, or maximised on a smaller desktop."""
    cramped = False
    if not size and pygame.display.get_driver() != "dummy":
        size, cramped = first_size(pygame.display.get_desktop_sizes()[0], density(1))
    size = size or theme.DEFAULT_WINDOW
    window = pygame.Window("Frontier", size, resizable=True, maximized=cramped, allow_high_dpi=True)
    # In points, a dense screen can be smaller still.
    window.minimum_size = min(_MIN_SIZE[0], size[0]), min(_MIN_SIZE[1], size[1])
    return window


def first_size(desktop: Size, density: float) -> tuple[Size, bool]:
    """Return the size at which to open the window, and whether the desktop cut it short.

    >>> first_size((1920, 1080), 1), first_size((1280, 720), 1), first_size((3840, 2160), 2)
    (((1440, 900), False), ((1240, 640), True), ((2880, 1800), False))
    """
    usual = [round(side * density) for side in theme.DEFAULT_WINDOW]
    room = [
        max(1, round(side - bars * density)) for side, bars in zip(desktop, _SURROUND, strict=True)
    ]
    width, height = map(min, usual, room)
    return (width, height), [width, height] != usual


def density(pixel_ratio: float) -> float:
    """Return how much larger than usual the system draws its own interface, in pixels."""
    return _x11_density() if pygame.display.get_driver() == "x11" else pixel_ratio


def interface_scale(size: Size, wish: float = 1.0, density: float = 1.0) -> float:
    """Return the pixels for each unit of layout, in a window of `size` pixels.

    That is the screen's density, or more in a large window, or less where the layout needs the
    room. `wish` multiplies it, for as long as the smallest layout still fits.

    >>> [interface_scale(size) for size in [(1100, 700), (1440, 900), (2560, 1440), (550, 350)]]
    [1.0, 1.0, 1.5, 0.5]
    >>> interface_scale((1440, 900), 1.25), interface_scale((1100, 700), 1.25)
    (1.25, 1.0)
    >>> interface_scale((2560, 1440), density=2), interface_scale((1920, 980), density=1.5)
    (2.0, 1.4)
    """
    usual = min(have / want for have, want in zip(size, theme.DEFAULT_WINDOW, strict=True))
    least = min(have / want for have, want in zip(size, theme.SMALLEST_WINDOW, strict=True))
    grown = int(usual * 8) / 8  # in eighths, so that a slight resize changes nothing
    return max(0.05, min(least, wish * max(density, grown)))


@cache
def _x11_density() -> float:
    """Return the desktop's scale under X11, from Xft.dpi, which SDL ignores."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XResourceManagerString.restype = ctypes.c_char_p
    if not (display := ctypes.c_void_p(x11.XOpenDisplay(None))):
        return 1
    stated = re.search(rb"^Xft\.dpi:\s*(\d+)", x11.XResourceManagerString(display) or b"", re.M)
    x11.XCloseDisplay(display)
    return max(1, min(4, int(stated[1]) / _DEFAULT_DPI)) if stated else 1
