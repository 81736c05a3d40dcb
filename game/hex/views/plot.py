"""The graph of Black's win rate over a game, which can be scrubbed."""

from game.coach.views.badges import draw_grade
from game.coach.views.chart import draw_axis, draw_curve
from game.hex.controller import HexController
from game.hex.jobs import findings_of
from game.hex.views.moves import wheel_steps
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.wording import percent

_BADGES_FROM = 12  # with fewer pixels than this for each move, a grade is only a dot


def draw_graph(ui: Ui, box: Box, game: HexController) -> None:
    canvas = ui.canvas
    line = game.match.line
    cursor = game.match.cursor
    last = game.match.length
    values = {node.depth: findings_of(node).value for node in line}
    rates = {depth: value.black_rate for depth, value in values.items() if value}
    head, box = box.inset(8, 0).cut_top(24, 6)
    here = percent(rates[cursor]) if cursor in rates else ""
    widgets.heading(canvas, head, "Black’s win rate", here)
    plot = draw_axis(canvas, box.cut_bottom(10)[1].cut_right(4)[1])
    pitch = plot.w / max(1, last)
    points = {n: (plot.x + pitch * n, plot.bottom - plot.h * rate) for n, rate in rates.items()}
    canvas.fill(Box(plot.x + pitch * cursor - 0.5, plot.y, 1, plot.h), theme.CURRENT)
    draw_curve(canvas, plot, list(points.values()), plot.centre[1])
    if cursor in points:
        canvas.circle(points[cursor], 5, theme.WHITE, theme.CURRENT, 2.5)
    for index, point in points.items():
        if grade := game.jobs.grade(line[index]):
            plain = pitch < _BADGES_FROM and index != cursor
            draw_grade(canvas, point, grade, 4 if plain else 8, plain)

    def seek(index: int) -> None:
        game.go_to_move(max(0, min(last, index)))

    control = widgets.scrubber(
        "Graph", plot, plot, lambda share: seek(round(share * last)), lambda way: seek(cursor + way)
    )
    control.wheel = wheel_steps(ui, game)
    widgets.focus_ring(canvas, plot.inset(-4), ui.add(control))
