"""The lab's bar of settings: the algorithm, its heuristic and weight, Race, Quiz me and Present."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from game.lab.controller import AnyLabController
from game.lab.match import MAX_LANES
from game.lab.views.options import Option, Options, dropdown
from game.ui import theme, widgets
from game.ui.controls import Action, Ui
from game.ui.layout import Box
from solvers.costs import amount
from solvers.lab import Algorithm, Method, Ties
from solvers.lab.explanations import TIE_TITLES
from solvers.search.method import DESCRIPTIONS, Container
from solvers.search.problem import StoredProblem
from solvers.wording import sentence

HEIGHT = 52
_MAX_WEIGHT = 5  # on the slider
_WIDE_FROM = 1380  # the width of a bar that has room for all its labels
_ROOM_FOR_VERDICT = 1230  # the width of a bar that has room for the words of a heuristic's check
_ON_THE_BAR = 5  # how many algorithms have a place of their own. The rest are in a menu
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
    rest = _draw_algorithms(ui, rest, game, method, is_wide)
    if options := _options_of(game, method):
        cell, rest = rest.cut_left(34, 10)
        ask = partial(game.host.ask, options._replace(beneath=cell))
        look = widgets.ButtonStyle.ON if options.ticked else widgets.ButtonStyle.PLAIN
        widgets.button(ui, cell, "", ask, icon="list", look=look, key="O", tip=options.title)
    problem = game.match.problem
    if not problem:
        return
    if not method.informed:
        clauses = _settings_on(method) or [method.description.about]
        ui.canvas.text(" ".join(map(sentence, clauses)), rest, theme.BODY, theme.SOFT)
        return
    cell, rest = rest.cut_left(158, 6)
    _draw_heuristics(ui, cell, game, method, problem)
    cell, rest = rest.cut_left(184 if box.w >= _ROOM_FOR_VERDICT else 28, 6)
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


def _draw_algorithms(
    ui: Ui, box: Box, game: AnyLabController, method: Method, is_wide: bool
) -> Box:
    """Draw the choice of algorithm, and bind a digit to each. Returns the room that is left."""

    def choose(algorithm: Algorithm) -> None:
        game.change_method(algorithm=algorithm)

    tips = {}
    for number, algorithm in enumerate(Algorithm, 1):
        ui.shortcut(str(number), partial(choose, algorithm))
        tips[algorithm] = f"{DESCRIPTIONS[algorithm].about}  (key {number})"
    on_bar, in_menu = list(Algorithm)[:_ON_THE_BAR], list(Algorithm)[_ON_THE_BAR:]
    cell, box = box.cut_left(280 if is_wide else 256, 4)
    titles = {algorithm: algorithm.value for algorithm in on_bar}
    widgets.choice(ui, cell, "Algorithm", titles, method.algorithm, choose, tips)

    label = str(method.algorithm) if method.algorithm in in_menu else "More"
    cell, box = box.cut_left(ui.canvas.width_of(label, theme.STRONG) + 40, 6)
    options = [(each.value, tips[each], partial(choose, each)) for each in in_menu]
    objections = {each.value: game.objection_to(Method(each)) for each in in_menu}
    disabled = {title: sentence(words) for title, words in objections.items() if words}
    ticked = [label] if method.algorithm in in_menu else []
    menu = Options("More searches", cell, options, ticked, disabled)
    dropdown(ui, cell, menu.title, label, partial(game.host.ask, menu), on=bool(ticked))
    return box


class _Setting(NamedTuple):
    """A switch in the menu of a search's options. It is on when its field of `Method` is False."""

    field: str
    title: str
    about: str
    applies: Callable[[Method], bool]


_SETTINGS = (
    _Setting(
        "stop_at_goal",
        "No goal",
        "Go on until every node that can be reached is visited",
        lambda method: not method.description.needs_goal,
    ),
    _Setting(
        "decrease_key",
        "Duplicate entries",
        "In place of decrease-key, add a node again, and skip its stale entry",
        lambda method: method.container is Container.HEAP,
    ),
    _Setting(
        "remember",
        "Avoid only the current path",
        "As in textbooks: little memory, but a node may be visited very often",
        lambda method: method.deepens,
    ),
)


def _settings_on(method: Method) -> list[str]:
    """List the titles of the options that are switched on, and that the algorithm has."""
    return [s.title for s in _SETTINGS if s.applies(method) and not getattr(method, s.field)]


def _options_of(game: AnyLabController, method: Method) -> Options | None:
    """Return the menu of a search's options, or None if its algorithm has none."""
    options: list[Option] = [
        (title, about, partial(game.change_method, **{field: not getattr(method, field)}))
        for field, title, about, applies in _SETTINGS
        if applies(method)
    ]
    return Options("Options", Box(0, 0, 0, 0), options, _settings_on(method)) if options else None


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
    if method.algorithm is Algorithm.A_STAR and not problem.has_negative_edge:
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
        if words.w > 0:
            ui.canvas.text(check.title, words, theme.STRONG, ink)
    elif game.jobs.check.work:
        widgets.spinner(ui, box.cut_left(28)[0].centre)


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
    heading = "Among equals" if method.container.is_sorted else "Among a node’s neighbours"
    question = Options(heading, box, options, [title])
    dropdown(ui, box, "Ties", f"Ties: {title.lower()}", partial(game.host.ask, question))
