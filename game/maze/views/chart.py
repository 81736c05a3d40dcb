"""The chart of an evaluation, for the window and for a picture file."""

import io

import pygame

from game.maze.wording import format_cost
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box
from solvers.maze import Algorithm
from solvers.maze.evaluation import Evaluation
from solvers.maze.methods import RACERS

ABOUT = "Open cells visited by the end of each search"


def draw_chart(canvas: Canvas, box: Box, evaluation: Evaluation) -> list[Box]:
    """Draw a bar for each searcher on each maze, and return the box of each maze's column."""
    legend, box = box.cut_right(236, 16)
    numbers, box = box.cut_bottom(18)
    axis, plot = box.cut_top(6)[1].cut_left(34, 8)
    for percent in (0, 50, 100):
        y = plot.bottom - plot.h * percent / 100
        canvas.fill(Box(plot.x, y, plot.w, 1), theme.LINE)
        canvas.text(f"{percent}%", Box(axis.x, y - 8, axis.w, 16), theme.TINY, theme.FAINT, "right")
    columns = plot.columns(len(evaluation.trials))
    label_every = 1 + int(26 / columns[0].w)  # A label needs 26 units of width.
    for number, (trial, column) in enumerate(zip(evaluation.trials, columns, strict=True), 1):
        bars = column.centred(min(column.w * 0.76, 72)).columns(3, min(2, column.w / 20))
        for algorithm, bar in zip(RACERS, bars, strict=True):
            height = max(1, bar.h * trial.figures[algorithm].percent / 100)
            canvas.rect(bar.cut_bottom(height)[0], _colour(algorithm), 2)
        if number % label_every == 0:
            label = Box.around((column.centre[0], numbers.centre[1] + 2), 40, 16)
            canvas.text(str(number), label, theme.TINY, theme.FAINT, "centre")
    _draw_legend(canvas, legend.centred(h=min(legend.h, 130)), evaluation)
    return columns


def chart_png(evaluation: Evaluation, title: str) -> bytes:
    """Return an evaluation's chart, under this title, as the bytes of a PNG file."""
    pygame.font.init()
    canvas = Canvas(pygame.Surface((1800, 840)), scale=2)
    canvas.fill(canvas.box, theme.PANEL)
    head, rest = canvas.box.inset(20).cut_top(24)
    canvas.text(title, head, theme.TITLE)
    about, rest = rest.cut_top(20, 14)
    canvas.text(ABOUT, about, theme.BODY, theme.SOFT)
    draw_chart(canvas, rest, evaluation)
    file = io.BytesIO()
    pygame.image.save(canvas.surface, file, "chart.png")
    return file.getvalue()


def _colour(algorithm: Algorithm) -> theme.Colour:
    greys = {
        Algorithm.STACK: theme.either("#6F7F9B", "#9AA7BD"),
        Algorithm.QUEUE: theme.either("#C4CEDE", "#414D62"),
    }
    return greys.get(algorithm, theme.BEST)


def _draw_legend(canvas: Canvas, box: Box, evaluation: Evaluation) -> None:
    """Draw each searcher's colour, with its mean share of cells visited and its mean length."""
    head, box = box.cut_top(20)

    def cells(row: Box) -> list[Box]:
        return row.cut_left(76)[1].columns(2)

    for words, cell in zip(("Mean visited", "Mean length"), cells(head), strict=True):
        canvas.text(words, cell, theme.TINY, theme.FAINT, "right")
    for algorithm, row in zip(RACERS, box.rows(3), strict=True):
        mean = evaluation.mean(algorithm)
        swatch, name = row.cut_left(12, 8)
        canvas.rect(swatch.centred(h=12), _colour(algorithm), 3)
        canvas.text(algorithm.title(), name, theme.CONTROL)
        visited, length = cells(row)
        ink = theme.GOLD_TEXT if algorithm is Algorithm.HEAP else theme.TEXT
        canvas.text(f"{mean.percent:.1f}%", visited, theme.COUNTER, ink, "right")
        canvas.text(format_cost(mean.cost), length, theme.BODY, theme.SOFT, "right")
