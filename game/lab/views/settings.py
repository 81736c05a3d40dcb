"""The bar of choices: the algorithm, its heuristic and weight, and race, quiz and present."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.lab.controller import LabController
from game.lab.match import MAX_LANES
from game.lab.views.options import Options, dropdown
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from solvers.lab import Algorithm, Method, Ties
from solvers.lab.words import TIES, amount

Game = LabController[Any]
HEIGHT = 52
_MAX_WEIGHT, _ROOMY = 5, 1380
_ABOUT = {
    Algorithm.DFS: "Depth first: the newest node next. It finds some path",
    Algorithm.BFS: "Breadth first: the oldest node next. It finds the fewest edges",
    Algorithm.DIJKSTRA: "The lowest g next. It finds the least cost, if no edge is negative",
    Algorithm.GREEDY: "The lowest h next. It is quick, and may be far from the best",
    Algorithm.A_STAR: "The lowest g + h next. It finds the least cost, if h is never too high",
}
_ABOUT_TIES = {
    Ties.NAME: "A before B, as textbooks have it; on a grid, as in reading",
    Ties.OLDEST: "The node that has waited longest; of neighbours, the first",
    Ties.NEWEST: "The node that joined last; of neighbours, the last",
    Ties.LOWEST_H: "The node that seems nearest the goal; then the oldest",
}
_REOPEN = "Reopen visited nodes"


def draw_settings(ui: Ui, box: Box, game: Game, last: Callable[[Ui, Box], None] | None) -> None:
    """`last` draws a button of the scene's own, at the right."""
    widgets.panel(ui.canvas, box)
    rest, roomy = box.inset(10, 9), box.w >= _ROOMY
    if last:
        cell, rest = rest.cut_right(76, 6)
        last(ui, cell)
    full = f"A race has up to {MAX_LANES} searches" if len(game.lanes) == MAX_LANES else None
    lone = None if game.match.problem else "There is no problem to search"
    for label, icon, key, action, on, why in (
        ("Present", "presentation", "P", partial(setattr, game, "presenting", True), False, None),
        (
            "Quiz me",
            "graduation-cap",
            "Q",
            partial(game.set_quiz, not game.quiz),
            game.quiz,
            game.quiz_objection,
        ),
        ("Race", "columns-2", "R", game.add_lane, False, full or lone),
    ):
        cell, rest = rest.cut_right(
            widgets.button_width(ui.canvas, label, True) if roomy else 38, 6
        )
        look = widgets.Look.ON if on else widgets.Look.PLAIN
        widgets.button(
            ui, cell, label * roomy, action, icon=icon, look=look, key=key, tip=label, disabled=why
        )
    if not (method := game.method):
        words = (
            "This is the trace, as its file has it."
            + " Click its rival to change that one." * game.racing
        )
        ui.canvas.text(words, rest.inset(6, 0), theme.BODY, theme.SOFT)
        return
    cell, rest = rest.cut_left(300 if roomy else 266, 12)
    names, tips = (
        {a: a.value for a in Algorithm},
        {a: f"{_ABOUT[a]}  ({n})" for n, a in enumerate(Algorithm, 1)},
    )
    widgets.choice(
        ui, cell, "Algorithm", names, method.algorithm, lambda a: game.amend(algorithm=a), tips
    )
    for number, algorithm in enumerate(Algorithm, 1):
        ui.shortcut(str(number), partial(game.amend, algorithm=algorithm))
    _draw_heuristic(ui, rest, game, method, roomy)


def _draw_heuristic(ui: Ui, box: Box, game: Game, method: Method, roomy: bool) -> None:
    canvas, problem = ui.canvas, game.match.problem
    if not problem:
        return
    if not method.informed:
        canvas.text(_ABOUT[method.algorithm] + ".", box, theme.BODY, theme.SOFT)
        return
    if roomy:
        label, box = box.cut_left(64)
        canvas.text("Heuristic", label, theme.BODY, theme.SOFT)
    cell, box = box.cut_left(158, 6)
    known = problem.heuristics
    title = known[method.heuristic or next(iter(known))].title
    options: list[tuple[str, str, Action]] = [
        (about.title, about.about, partial(game.amend, heuristic=name))
        for name, about in known.items()
    ]
    if method.key == "f" and not problem.has_negative_edge:
        about = "For a cheaper way, as an inconsistent h needs"
        options.append((_REOPEN, about, partial(game.amend, reopen=not method.reopen)))
    question = Options("Heuristic", cell, options, [title] + [_REOPEN] * method.reopen)
    dropdown(ui, cell, "Heuristic", title, partial(game.host.ask, question), None)
    cell, box = box.cut_left(184, 6)
    if verdict := game.heuristic_verdict:
        toggle = partial(setattr, game, "doubting", not game.doubting)
        widgets.quiet_button(ui, cell, "", toggle, name="HeuristicCheck", tip=verdict.words)
        (icon, words), ink = cell.cut_left(28), theme.GOOD if verdict.good else theme.BAD
        canvas.icon("circle-check" if verdict.good else "circle-x", icon.centre, ink, 16)
        canvas.text(verdict.title, words, theme.STRONG, ink)
    elif game.jobs.truth.work:
        widgets.working(ui, cell.inset(6, 3), "Checking", None)
    if method.key == "f":
        figure, track = box._replace(w=min(box.w, 230)).cut_right(62, 4)
        share = min(1, method.weight / _MAX_WEIGHT)
        widgets.slider(
            ui,
            track,
            "Weight",
            share,
            lambda to: game.slide_weight(round(to * _MAX_WEIGHT, 1)),
            0.1 / _MAX_WEIGHT,
        )
        ui.cover("About the weight", figure, "The weight: f = g + weight × h")
        canvas.text(f"{amount(method.weight)} × h", figure, theme.STRONG)


def draw_ties(ui: Ui, box: Box, game: Game, method: Method) -> None:
    options = [
        (TIES[ties], about, partial(game.amend, ties=ties)) for ties, about in _ABOUT_TIES.items()
    ]
    title = TIES[method.ties]
    question = Options(
        "Among equals" if method.key else "Among a node’s neighbours", box, options, [title]
    )
    dropdown(ui, box, "Ties", f"Ties: {title.lower()}", partial(game.host.ask, question), None)
