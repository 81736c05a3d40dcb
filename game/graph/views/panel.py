"""The side panel: the choice of search, and its frontier or its path."""

from game.graph.controller import GraphController
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.graph.algorithms import Algorithm
from solvers.wording import counted, number

_ABOUT = {
    Algorithm.DFS: "Depth first: the newest vertex next. It finds some path.",
    Algorithm.BFS: "Breadth first: the oldest vertex next. It finds the fewest edges.",
    Algorithm.DIJKSTRA: "The nearest vertex next. It finds the least total weight.",
}
_MOST_LISTED = 60


def draw_panel(ui: Ui, box: Box, game: GraphController) -> None:
    canvas, algorithm, directed = ui.canvas, game.match.state.algorithm, game.match.state.directed
    widgets.panel(canvas, box)
    row, box = box.inset(theme.PADDING).cut_top(32, 8)
    options = {each: each.value for each in _ABOUT}
    widgets.choice(ui, row, "Algorithm", options, algorithm, lambda a: game.amend(algorithm=a))
    row, box = box.cut_top(40)
    canvas.paragraph(_ABOUT[algorithm], row, theme.CAPTION)
    row, box = box.cut_top(30, 8)
    widgets.switch(ui, row, "Edges go one way", directed, lambda d: game.amend(directed=d), key="D")
    if not game.answer:
        return
    moment, path = game.answer.trace.at(game.playback.step), game.answer.path
    title, aside, listed = "Frontier", "", list(moment.frontier.items())
    if path and game.playback.finished:
        title, aside = "Path", f"{counted(len(path.edges), 'edge')}, cost {number(path.cost)}"
        listed = [(vertex, moment.visited.get(vertex, path.cost)) for vertex in path.vertices]
    head, box = box.cut_top(26)
    widgets.heading(canvas, head, title, aside)
    with scrolling(ui, box, title) as column:
        for vertex, cost in listed[:_MOST_LISTED]:
            row = column.take(24)
            used = canvas.text(number(cost), row, theme.BODY, theme.SOFT, "right")
            canvas.text(vertex, row.cut_right(used + 8)[1], theme.BODY)
        if len(listed) > _MOST_LISTED:
            more = f"and {len(listed) - _MOST_LISTED:,} more"
            canvas.text(more, column.take(24), theme.BODY, theme.FAINT)
