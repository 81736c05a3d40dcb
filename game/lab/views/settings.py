"""The lab's bar of settings: the algorithm, its heuristic and weight, Race, Quiz me and Present."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.lab.controller import AnyLabController
from game.lab.match import MAX_LANES
from game.lab.views.options import Option, Options, dropdown
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from solvers.lab import Algorithm, Method, Ties
from solvers.lab.explanations import TIE_TITLES, amount
from solvers.search.problem import StoredProblem

HEIGHT = 52
_MAX_WEIGHT = 5  # on the slider
_WIDE_FROM = 1380  # the width of a bar that has room for all its labels
_ABOUT_ALGORITHMS = {
    Algorithm.DFS: "Depth first: the newest node next. It finds some path",
    Algorithm.BFS: "Breadth first: the oldest node next. It finds the fewest edges",
    Algorithm.DIJKSTRA: "The lowest g next. It finds the least cost, if no edge is negative",
    Algorithm.GREEDY: "The lowest h next. It is quick, and may be far from the best",
    Algorithm.A_STAR: "The lowest g + h next. It finds the least cost, if h is never too high",
}
_ABOUT_TIES = {
    Ties.NAME: "A before B, as in textbooks; on a grid, row by row",
    Ties.OLDEST: "The node that has waited longest; of neighbours, the first",
    Ties.NEWEST: "The node that joined last; of neighbours, the last",
    Ties.LOWEST_H: "The node that seems nearest the goal; then the oldest",
}
_REOPEN = "Reopen visited nodes"


def draw_settings(
    ui: Ui, box: Box, game: AnyLabController, draw_last_button: Callable[[Ui, Box], None] | None
) -> None:
    """Draw the bar of settings for the selected lane. A scene may add a button at its right."""
    widgets.panel(ui.canvas, box)
    rest = box.inset(10, 9)
    is_wide = box.w >= _WIDE_FROM
    if draw_last_button:
        cell, rest = rest.cut_right(76, 6)
        draw_last_button(ui, cell)
    rest = _draw_modes(ui, rest, game, is_wide)
    method = game.method
    if not method:
        words = "This is the trace, as its file has it."
        if game.racing:
            words += " Click another search to change that one."
        ui.canvas.text(words, rest.inset(6, 0), theme.BODY, theme.SOFT)
        return
    cell, rest = rest.cut_left(300 if is_wide else 266, 12)
    _draw_algorithms(ui, cell, game, method)
    problem = game.match.problem
    if not problem:
        return
    if not method.informed:
        ui.canvas.text(f"{_ABOUT_ALGORITHMS[method.algorithm]}.", rest, theme.BODY, theme.SOFT)
        return
    if is_wide:
        label, rest = rest.cut_left(64)
        ui.canvas.text("Heuristic", label, theme.BODY, theme.SOFT)
    cell, rest = rest.cut_left(158, 6)
    _draw_heuristics(ui, cell, game, method, problem)
    cell, rest = rest.cut_left(184, 6)
    _draw_heuristic_check(ui, cell, game)
    if method.key == "f":
        _draw_weight(ui, rest, game, method.weight)


def _draw_modes(ui: Ui, box: Box, game: AnyLabController, is_wide: bool) -> Box:
    """Draw the buttons Race, Quiz me and Present at the right. Returns the room that is left."""

    def button(
        label: str, icon: str, key: str, action: Action, why_not: str | None, on: bool = False
    ) -> None:
        nonlocal box
        width = widgets.button_width(ui.canvas, label, True) if is_wide else 38
        cell, box = box.cut_right(width, 6)
        look = widgets.ButtonStyle.ON if on else widgets.ButtonStyle.PLAIN
        shown = label if is_wide else ""
        widgets.button(
            ui, cell, shown, action, icon=icon, look=look, key=key, tip=label, disabled=why_not
        )

    why_no_race = None
    if len(game.lanes) == MAX_LANES:
        why_no_race = f"A race has up to {MAX_LANES} searches"
    elif not game.match.problem:
        why_no_race = "There is no problem to search"
    toggle_quiz = partial(game.set_quiz, not game.quiz)
    button("Present", "presentation", "P", partial(setattr, game, "presenting", True), None)
    button("Quiz me", "graduation-cap", "Q", toggle_quiz, game.why_no_quiz, on=bool(game.quiz))
    button("Race", "columns-2", "R", game.add_lane, why_no_race)
    return box


def _draw_algorithms(ui: Ui, box: Box, game: AnyLabController, method: Method) -> None:
    """Draw the choice among the five algorithms, and bind the keys 1 to 5 to them."""

    def choose(algorithm: Algorithm) -> None:
        game.change_method(algorithm=algorithm)

    keys = {algorithm: str(number) for number, algorithm in enumerate(Algorithm, 1)}
    titles = {algorithm: algorithm.value for algorithm in Algorithm}
    tips = {
        algorithm: f"{_ABOUT_ALGORITHMS[algorithm]}  ({key})" for algorithm, key in keys.items()
    }
    widgets.choice(ui, box, "Algorithm", titles, method.algorithm, choose, tips)
    for algorithm, key in keys.items():
        ui.shortcut(key, partial(choose, algorithm))


def _draw_heuristics(
    ui: Ui, box: Box, game: AnyLabController, method: Method, problem: StoredProblem[Any]
) -> None:
    """Draw the menu of a problem's heuristics. For A*, it also turns reopening on and off."""
    known = problem.heuristics
    title = known[method.heuristic or next(iter(known))].title
    options: list[Option] = [
        (heuristic.title, heuristic.about, partial(game.change_method, heuristic=name))
        for name, heuristic in known.items()
    ]
    if method.key == "f" and not problem.has_negative_edge:
        about = "On finding a cheaper way. An inconsistent h needs this"
        options.append((_REOPEN, about, partial(game.change_method, reopen=not method.reopen)))
    ticked = [title, _REOPEN] if method.reopen else [title]
    question = Options("Heuristic", box, options, ticked)
    dropdown(ui, box, "Heuristic", title, partial(game.host.ask, question))


def _draw_heuristic_check(ui: Ui, box: Box, game: AnyLabController) -> None:
    """Draw the button that says if the heuristic is sound, and that shows or hides the reason."""
    if check := game.heuristic_check:
        toggle = partial(setattr, game, "shows_heuristic_check", not game.shows_heuristic_check)
        widgets.quiet_button(ui, box, "", toggle, name="Verdict", tip=check.words)
        icon, words = box.cut_left(28)
        ink = theme.GOOD if check.good else theme.BAD
        ui.canvas.icon("circle-check" if check.good else "circle-x", icon.centre, ink, 16)
        ui.canvas.text(check.title, words, theme.STRONG, ink)
    elif game.jobs.check.work:
        widgets.working(ui, box.inset(6, 3), "Checking", None)


def _draw_weight(ui: Ui, box: Box, game: AnyLabController, weight: float) -> None:
    """Draw the slider for the weight by which A* multiplies h. It moves in tenths."""

    def slide(share: float) -> None:
        game.slide_weight(round(share * _MAX_WEIGHT, 1))

    label, track = box._replace(w=min(box.w, 230)).cut_right(62, 4)
    widgets.slider(ui, track, "Weight", min(1, weight / _MAX_WEIGHT), slide, 0.1 / _MAX_WEIGHT)
    ui.cover("About the weight", label, "The weight: f = g + weight × h")
    ui.canvas.text(f"{amount(weight)} × h", label, theme.STRONG)


def draw_ties(ui: Ui, box: Box, game: AnyLabController, method: Method) -> None:
    """Draw the menu of the rules for breaking ties."""
    options = [
        (TIE_TITLES[ties], about, partial(game.change_method, ties=ties))
        for ties, about in _ABOUT_TIES.items()
    ]
    title = TIE_TITLES[method.ties]
    heading = "Among equals" if method.key else "Among a node’s neighbours"
    question = Options(heading, box, options, [title])
    dropdown(ui, box, "Ties", f"Ties: {title.lower()}", partial(game.host.ask, question))
