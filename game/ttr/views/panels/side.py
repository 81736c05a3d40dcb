"""The panel beside the board: the log or the advisor, then the tickets."""

from collections.abc import Callable
from functools import partial

from game.players.views.rating import draw_rating_report
from game.shell.views import actions
from game.ttr.base_controller import AnyTtrController
from game.ttr.controller import TtrController
from game.ttr.jobs import Tab
from game.ttr.views.panels import advisor, results, tickets
from game.ttr.views.panels.log import draw_log
from game.ttr.views.panels.rivals import draw_rivals
from game.ttr.views.portraits import PORTRAITS
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.widgets import ButtonStyle
from solvers.ttr import Outcome, Pass, View

_PACES = {1: "1×", 3: "3×", 12: "12×"}


def draw_side_panel(ui: Ui, box: Box, game: TtrController) -> None:
    """Draw a game's side panel: the advisor or the log above the tickets, or the result."""
    view = game.view
    log = partial(draw_log, ui, game=game)
    height = _ticket_height(game, view, box.h - 36) if view else 0
    if height:
        lower, box = box.cut_bottom(height + 8, theme.GUTTER)
        widgets.panel(ui.canvas, lower)
    widgets.panel(ui.canvas, box)
    rest = box.inset(theme.GUTTER)
    if game.outcome:
        _game_over(ui, rest, game, game.outcome)
        return
    if not game.match.people:
        row, rest = rest.cut_top(32, 6)
        _spectating(ui, row, game)
    if view and game.acting and game.must_pass:
        row, rest = rest.cut_top(theme.BUTTON, 6)
        widgets.main_button(ui, row, "Pass", partial(game.attempt, Pass()))
    if not view:
        log(rest)
        return
    _advisor(ui, rest, game, view, "Log", log)
    if height:
        tickets.draw_tickets(ui, lower.inset(theme.GUTTER, 4), game, view)


def draw_advice(
    ui: Ui,
    box: Box,
    game: AnyTtrController,
    view: View,
    last_tab: str,
    other: Callable[[Box], None],
) -> None:
    """Draw the advisor above the tickets.

    `other` draws the tab named `last_tab`, and fills the advisor's room while hints are off.
    """
    box = _below_rule(ui, box)
    lower, box = box.cut_bottom(_ticket_height(game, view, box.h), 4)
    _advisor(ui, box, game, view, last_tab, other)
    tickets.draw_tickets(ui, lower, game, view)


def _below_rule(ui: Ui, box: Box) -> Box:
    """Draw a dividing line at the top of the box, and return the room below it."""
    divider, rest = box.cut_top(13)
    widgets.rule(ui.canvas, divider.inset(8, 0))
    return rest


def _game_over(ui: Ui, box: Box, game: TtrController, outcome: Outcome) -> None:
    """Draw the final scoring while it runs, then the winner, what to do next and the log."""
    if game.final_scoring:
        row, box = box.cut_bottom(theme.BUTTON, theme.GUTTER)
        results.draw_scoring_step(ui, box, game, outcome, game.final_scoring)
        skip = game.skip_final_scoring
        widgets.button(ui, row, "Skip to the result", skip, icon="skip-forward", key="Space")
        for key, action in {"Enter": skip, "Esc": skip, "V": game.review}.items():
            ui.shortcut(key, action)
        return
    row, box = results.draw_winner(ui, box, game, outcome).cut_top(theme.BUTTON, theme.GUTTER)
    look_back, again, same = row.columns(3, 6)
    actions.review(ui, look_back, game.review, ButtonStyle.MAIN, "V")
    tip = "The same players, with a new deal"
    widgets.button(ui, again, "Rematch", partial(game.play_again, False), key="R", tip=tip)
    tip = f"The same players, and the same order of cards and tickets: seed {game.match.setup.seed}"
    widgets.button(ui, same, "Same deal", partial(game.play_again, True), tip=tip)
    if report := game.rating_report:
        box = box.cut_top(draw_rating_report(ui, box, report, PORTRAITS, game.new_game_against), 4)[
            1
        ]
    draw_log(ui, _below_rule(ui, results.draw_tickets(ui, box, game, outcome)), game)


def _ticket_height(game: AnyTtrController, view: View, room: float) -> float:
    """Return how much of the panel's height `room` the tickets get."""
    above = max(room * 0.6, min(room * 0.76, 620)) if game.jobs.hints_on else room * 0.35
    return tickets.height_of(game, view, room - (min(above, 330) if view.offered else above))


def _spectating(ui: Ui, box: Box, game: TtrController) -> None:
    """Draw the buttons that pause a game between bots and set its pace."""
    left, right = box.columns(2, theme.GUTTER)
    label, icon = ("Resume", "play") if game.paused else ("Pause", "pause")
    toggle = partial(setattr, game, "paused", not game.paused)
    widgets.button(ui, left, label, toggle, icon=icon, key="Enter", name="Pause the bots")
    widgets.choice(ui, right, "Pace", _PACES, game.pace, partial(setattr, game, "pace"))


def _advisor(
    ui: Ui,
    box: Box,
    game: AnyTtrController,
    view: View,
    last_tab: str,
    other: Callable[[Box], None],
) -> None:
    """Draw the advisor's tabs and the open one, or with hints off the Hint button and `other`."""
    jobs = game.jobs
    head, box = box.cut_top(32, 6)
    if not jobs.hints_on:
        look = (
            ButtonStyle.PLAIN
            if view.offered or view.tunnel or not view.can_draw
            else ButtonStyle.MAIN
        )
        off = game.hint_objection
        actions.show_hints(ui, head, jobs.toggle, "Show the best moves and the plan", look, off)
        other(box)
        return
    close, head = head.cut_right(32, 4)
    tabs = {tab: tab.value for tab in Tab} | {Tab.LOG: last_tab}
    widgets.choice(ui, head, "Advisor", tabs, jobs.tab, partial(setattr, jobs, "tab"))
    actions.hide_hints(ui, close, jobs.toggle)
    if jobs.tab is Tab.LOG:
        other(box)
    elif jobs.tab is Tab.RIVALS:
        draw_rivals(ui, box, game, view)
    else:
        advisor.draw_advisor(ui, box, game, view)
