"""A graph of the chance of winning over a game, which can be scrubbed."""

from collections.abc import Callable, Iterable, Mapping

from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.widgets import focus_ring, scrubber


def chance_plot(
    ui: Ui,
    box: Box,
    chances: Mapping[int, float],
    last: int,
    marked: Iterable[int],
    current: int | None,
    go: Callable[[int], object],
) -> None:
    """`chances` are by move, from 0 to `last`. The `marked` moves get a red dot."""
    canvas = ui.canvas
    axis, plot = box.cut_bottom(8)[1].cut_left(22, 6)
    for percent in (0, 50, 100):
        y = plot.bottom - plot.h * percent / 100
        canvas.fill(Box(plot.x, y, plot.w, 1), theme.LINE)
        canvas.text(str(percent), Box(axis.x, y - 8, axis.w, 16), theme.TINY, theme.FAINT, "right")
    points = {
        index: (plot.x + plot.w * index / max(1, last), plot.bottom - plot.h * chance)
        for index, chance in chances.items()
    }
    canvas.stroke(list(points.values()), theme.ACCENT, 2)
    for index in points.keys() & marked:
        canvas.circle(points[index], 4, theme.BAD)
    if current in points:
        canvas.circle(points[current], 5, theme.WHITE, theme.CURRENT, 2.5)

    def seek(index: int) -> None:
        if last >= 0:
            go(max(0, min(last, index)))

    def step(way: int) -> None:
        seek((current or 0) + way)

    control = scrubber("Graph", plot, plot, lambda share: seek(round(share * last)), step)
    focus_ring(canvas, plot.inset(-4), ui.add(control))
