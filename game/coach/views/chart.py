"""The review's chart of how the game went, with its mistakes and its lucky draws."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.coach.review import Review
from game.coach.views.badges import MARKED, draw_grade, draw_luck, signed
from game.shell.verdict import MIN_LOSS
from game.ui import shapes, theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.wording import percent

_NOTABLE_LUCK = 0.03  # a draw that changed the chance by less is not marked
_MAX_LUCK = 5  # the most draws that are marked
# A frame has no time to draw more than these.
_MAX_POINTS = 400
_MAX_BADGES = 60


def draw_chart(ui: Ui, box: Box, review: Review) -> None:
    """Draw the chart of the chance of winning, or of a puzzle's extra moves, over the game."""
    canvas = ui.canvas
    judge = review.judge
    widgets.panel(canvas, box)
    head, box = box.inset(14, 6).cut_top(24, 10)
    whose = judge.players[review.seat].whose
    title = f"Extra {judge.unit}s so far" if judge.unit else f"{whose} chance of winning"
    widgets.heading(canvas, _draw_legend(canvas, head, review), title)
    foot, box = box.cut_bottom(14, 11)
    curve = review.curve[:: 1 + len(review.curve) // _MAX_POINTS] + review.curve[-1:]
    top = max(2, 2 * np.ceil(curve[-1].height / 2)) if judge.unit and curve else 1
    plot = draw_axis(canvas, box, lambda n: f"{n * top:,.0f}" if judge.unit else percent(n))
    places, heights = np.array(curve).T if curve else ([0], [0 if judge.unit else 0.5])

    def at(place: float) -> Point:
        """Return the point on screen of the curve, at a place from 0 to 1 along the game."""
        height = float(np.interp(place, places, heights))
        return plot.x + plot.w * place, plot.bottom - plot.h * min(1, height / top)

    x = at(review.places[review.node])[0]
    canvas.rect(Box(x - 8, plot.y - 6, 16, plot.h + 12), theme.faded(theme.CURRENT, 0.25), 6)
    when = judge.describe_when(review.node).partition(" ")[2].removeprefix("the ").capitalize()
    label_box = Box.around((x, foot.centre[1] + 2), canvas.width_of(when, theme.SECTION) + 4, 16)
    canvas.text(when, label_box.kept_inside(foot), theme.SECTION, theme.TEXT, "centre")
    level = plot.bottom if judge.unit else plot.bottom - plot.h / len(judge.players)
    draw_curve(canvas, plot, [at(point.place) for point in curve], level)
    drawn: list[float] = []
    for node, luck in review.lucky_moves[:_MAX_LUCK]:
        x, y = at(review.places[node])
        if abs(luck) >= _NOTABLE_LUCK and all(abs(x - other) > 50 for other in drawn):
            drawn.append(x)
            above = y - 24 if y - plot.y > 26 else y + 24
            canvas.fill(Box(x, min(y, above), 1, 24), theme.faded(theme.FRONTIER, 0.5))
            draw_luck(canvas, (x, above))
            words = Box(x + 12, above - 8, 40, 16).kept_inside(plot.inset(-12))
            canvas.text(signed(luck), words, theme.SECTION, theme.FRONTIER)
    for node in [*review.marked[:_MAX_BADGES], review.node]:
        if verdict := node.verdict:
            point = at(review.places[node])
            mine = judge.mover(node) == review.seat
            if mine or node is review.node:
                draw_grade(canvas, point, verdict.grade, 12 if node is review.node else 9)
            else:
                draw_grade(canvas, point, verdict.grade, 6, plain=True)
    control = widgets.scrubber("Graph", plot.inset(-8), plot, review.show_place, review.step)
    widgets.focus_ring(canvas, plot.inset(-4), ui.add(control))


def draw_axis(canvas: Canvas, box: Box, label: Callable[[float], str] = percent) -> Box:
    """Draw a chart's vertical axis and grid lines, and return the room for its curve.

    `label` turns a share of the height into the words beside a line.
    """
    axis, plot = box.cut_left(34, 8)
    for share in (0, 0.5, 1):
        y = plot.bottom - plot.h * share
        canvas.fill(Box(plot.x, y, plot.w, 1), theme.LINE)
        cell = Box(axis.x - 6, y - 8, axis.w + 6, 16)
        canvas.text(label(share), cell, theme.TINY, theme.FAINT, "right")
    return plot


def draw_curve(canvas: Canvas, plot: Box, points: Sequence[Point], level: float) -> None:
    """Draw a curve through the points, shaded down or up to the height `level`."""
    if points:
        whole = tuple((x, round(y)) for x, y in points)  # so a slight change is not drawn again
        canvas.blit(_curve(whole, level, plot.inset(-2), canvas.scale, theme.ACCENT), plot.centre)


@lru_cache(maxsize=2)
def _curve(
    points: tuple[Point, ...], level: float, view: Box, scale: float, ink: theme.Colour
) -> pygame.Surface:
    """Render a shaded curve as a picture."""
    area = [(points[0][0], level), *points, (points[-1][0], level)]
    shape = shapes.polygon(area, fill=theme.faded(ink, 0.2))
    shape += shapes.line(points, stroke=ink, width=2)
    return shapes.render(shape, view, (round(view.w * scale), round(view.h * scale)))


def _draw_legend(canvas: Canvas, box: Box, review: Review) -> Box:
    """Draw the key to the chart's badges, and return the room that is left."""
    judge = review.judge
    roomy = box.w > 860

    def entry(words: str) -> Point:
        nonlocal box
        cell, box = box.cut_right(canvas.width_of(words, theme.CAPTION) + 25, 12)
        canvas.text(words, cell.cut_left(24)[1], theme.CAPTION, theme.SOFT)
        return cell.x + 9, cell.centre[1]

    if review.has_luck:
        draw_luck(canvas, entry("Luck of the draw" if roomy else "Luck"))
    if len(review.seats) > 1:
        draw_grade(canvas, entry("An opponent’s" if roomy else "Others’"), MARKED[1], 6, plain=True)
    for grade in reversed(MARKED):
        least = f" {100 * MIN_LOSS[grade]:.0f}+" if roomy and not judge.unit else ""
        draw_grade(canvas, entry(grade.title() + least), grade)
    return box
