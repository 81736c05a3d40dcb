"""Both themes can be read, and nothing keeps the colours of the one before."""

import ast
from itertools import product
from pathlib import Path

import pygame
import pytest

import game
from game.ui import theme

INKS = "TEXT", "SOFT", "FAINT", "GOOD", "BAD", "ACCENT", "GOLD_TEXT", "FRONTIER", "CURRENT"
GROUNDS = "WINDOW", "PANEL", "RAISED", "GOLD_PANEL"
LIT = "HOVERED", "SELECTED", "PINK_PANEL", "FRONTIER_PANEL"
THEMED = {*theme._LIGHT, "either"}


def luminance(colour):
    """Return a colour's relative luminance, as WCAG 2 defines it."""
    parts = (n / 255 for n in bytes.fromhex(colour[1:]))
    red, green, blue = (n / 12.92 if n <= 0.04045 else ((n + 0.055) / 1.055) ** 2.4 for n in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*names):
    darker, lighter = sorted(luminance(getattr(theme, name)) for name in names)
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("light", [False, True])
def test_every_text_colour_can_be_read_on_the_panels(light):
    theme.use(light)
    pairs = [*product(INKS, GROUNDS), *product(("TEXT", "SOFT"), LIT[:1]), *product(["TEXT"], LIT)]
    assert contrast("BLACK", "WHITE") == pytest.approx(21)
    assert [pair for pair in [*pairs, ("INK", "GOLD")] if contrast(*pair) < 4.5] == []


def run_once(node):
    """Yield the syntax nodes that run on import, or whose result a cache keeps across themes."""
    yield node
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        decorators = " ".join(map(ast.unparse, getattr(node, "decorator_list", ())))
        keeps = "cache" in decorators.replace("theme.cached", "")
        if not keeps or "panel" in [each.arg for each in node.args.args]:  # keyed by a colour
            children = [node.args]
    for child in children:
        yield from run_once(child)


def captured(source):
    """Return the lines of the source that would keep a colour after the theme has changed."""
    return [
        node.lineno
        for node in run_once(ast.parse(source))
        if (isinstance(node, ast.Attribute) and node.attr in THEMED and is_theme(node.value))
        or (isinstance(node, ast.alias) and node.name in theme._LIGHT)
    ]


def is_theme(node):
    return isinstance(node, ast.Name) and node.id == "theme"


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("INK = theme.TEXT", [1]),
        ("from game.ui.theme import TEXT", [1]),
        ("def draw(ink=theme.TEXT): ...", [1]),
        ("class Look(NamedTuple):\n ink: str = theme.either(A, B)", [2]),
        ("@lru_cache(2)\ndef draw(): return theme.TEXT", [2]),
        ("@theme.cached\ndef draw(): return theme.TEXT", []),
        ("INK = theme.Fixed.BAD, theme.GOLD, lambda: theme.TEXT", []),
    ],
)
def test_a_captured_colour_is_found(source, lines):
    assert captured(source) == lines


def test_no_colour_is_captured():
    sources = {path: path.read_text("utf-8") for path in Path(game.__file__).parent.rglob("*.py")}
    found = {path: captured(source) for path, source in sources.items() if "theme" in source}
    assert {path: lines for path, lines in found.items() if lines} == {}


def test_a_board_turns_light_in_mid_game_and_back(driver):
    def board():
        driver.until(lambda: not driver.ui.painting, step=0)
        return driver.screen().subsurface(driver.ui.canvas.pixels(driver.control("Board").box))

    driver.click("New game: Heap Maze")
    driver.click("Sandbox")
    driver.hover((0, 0))
    dark = board().copy()
    driver.press("F2")
    driver.click("Theme: Light")
    driver.press("Esc")
    assert (
        pygame.transform.average_color(dark)[1]
        < 100
        < 170
        < pygame.transform.average_color(board())[1]
    )
    driver.app.change_settings(light=False)
    driver.hover((0, 0))
    assert pygame.image.tobytes(board(), "RGB") == pygame.image.tobytes(dark, "RGB")
