"""The marks of a grade and of luck, which look the same on every board."""

from game.shell.verdict import Grade
from game.ui import shapes, theme
from game.ui.canvas import Canvas
from game.ui.layout import Box, Point

MARKED = Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER
COLOURS = dict(zip(Grade, ("#4FD1A1", "#A9DDC9", "#F0E07A", "#FF9F45", "#FF6B60"), strict=True))


def signed(chance: float) -> str:
    """Return a change in the chance of winning as a percentage with its sign.

    >>> signed(0.2), signed(-0.034), signed(-0.001)
    ('+20%', '−3%', '0%')
    """
    return f"{chance:+.0%}".replace("-", "−") if round(100 * chance) else "0%"


def draw_grade(
    canvas: Canvas, centre: Point, grade: Grade, radius: float = 9, plain: bool = False
) -> None:
    """Draw a grade's coloured badge, with its sign or icon unless it is `plain`."""
    canvas.circle(centre, radius, COLOURS[grade], theme.INK)
    if plain:
        return
    if grade.sign:
        style = theme.TextStyle("Inter-Bold", round(radius * 1.2))
        canvas.text(grade.sign, Box.around(centre, 3 * radius, 20), style, theme.INK, "centre")
    else:
        canvas.icon("star" if grade is Grade.BEST else "check", centre, theme.INK, radius * 1.2)


def draw_luck(canvas: Canvas, centre: Point) -> None:
    """Draw the small die that marks a lucky or unlucky draw."""
    corners = [(0, -8), (8, 0), (0, 8), (-8, 0)]
    die = shapes.polygon(corners, fill=theme.PANEL, stroke=theme.FRONTIER, width=1.5)
    pips = "".join(shapes.circle((x, 0), 1.1, fill=theme.FRONTIER) for x in (-3.5, 0, 3.5))
    canvas.shape(die + pips, Box(-10, -10, 20, 20), Box.around(centre, 20, 20))
