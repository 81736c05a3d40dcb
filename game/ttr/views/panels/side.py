"""The panel beside the board: the players, then the log or the advisor, then the tickets."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from game.shell.views import actions
from game.ttr.counsel import Tab
from game.ttr.log import draw_log
from game.ttr.views import art
from game.ttr.views.panels import advisor as advisor_panel
from game.ttr.views.panels import results, tickets
from game.ttr.views.panels.rivals import draw_rivals
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.widgets import Look
from solvers.ttr import Outcome, Pass, View
from solvers.ttr.rules.scoring import route_points
from solvers.wording import counted

if TYPE_CHECKING:
    from game.ttr.desk import Desk
    from game.ttr.scene import TtrTable

_LOW_ON_TRAINS = 8
_PACES = {1: "1×", 3: "3×", 12: "12×"}


def draw_side_panel(ui: Ui, box: Box, table: TtrTable) -> None:
    view, log = table.view, partial(_log, ui, table)
    widgets.panel(ui.canvas, box)
    rest = box.inset(theme.GUTTER)
    if table.outcome:
        _game_over(ui, rest, table, table.outcome)
        return
    click = None if table.match.people else "Click to see their cards"
    rest = draw_players(ui, rest, table, table.public, table.active_seat, click)
    if not table.match.people:
        row, rest = rest.cut_top(6)[1].cut_top(32)
        _spectating(ui, row, table)
    if view and table.acting and table.must_pass:
        row, rest = rest.cut_top(6)[1].cut_top(theme.BUTTON)
        widgets.button(ui, row, "Pass", partial(table.attempt, Pass()), look=Look.MAIN, key="Enter")
    if view:
        draw_advice(ui, rest, table, view, "Log", log)
    else:
        log(_below_rule(ui, rest))


def draw_advice(
    ui: Ui, box: Box, table: Desk[Any], view: View, last_tab: str, other: Callable[[Box], None]
) -> None:
    """The advisor above the tickets. `other` draws the last tab, and stands in for hints."""
    box = _below_rule(ui, box)
    lower, box = box.cut_bottom(_ticket_height(table, view, box.h), 4)
    _advisor(ui, box, table, view, last_tab, other)
    tickets.draw_tickets(ui, lower, table, view)


def _below_rule(ui: Ui, box: Box) -> Box:
    divider, rest = box.cut_top(13)
    widgets.rule(ui.canvas, divider.inset(8, 0))
    return rest


def _game_over(ui: Ui, box: Box, table: TtrTable, outcome: Outcome) -> None:
    review, seat = table.review, table.shown_seat or 0
    row, box = results.draw_verdict(ui, box, table, outcome).cut_top(theme.BUTTON, theme.GUTTER)
    again, look_back = row.columns(2, 6)
    actions.play_on(ui, again, "New game", table.new_game)
    widgets.button(
        ui,
        look_back,
        "Review",
        review.close if review.open else table.begin_review,
        icon="chart-line",
        look=Look.ON if review.open else Look.PLAIN,
        key="V",
        tip="Graph the chance of winning, and find the costliest moves",
    )
    if review.open:
        ui.shortcut("Esc", review.close)
        review.draw(ui, box, table.whose(seat))
    else:
        _log(ui, table, _below_rule(ui, results.draw_tickets(ui, box, table, outcome)))


def _ticket_height(table: Desk[Any], view: View, room: float) -> float:
    """Tall tickets while there is room, then short ones, then a list that scrolls."""
    most = room - (min(270, room * 0.52) if table.counsel.on else 130)
    tall, short = (tickets.wanted_height(view, row) for row in (tickets.TALL, tickets.SHORT))
    offer = short - len(view.tickets) * (tickets.SHORT + tickets.GAP)
    least = offer + (tickets.SHORT + tickets.GAP) * 1.5  # so that the list can be scrolled
    return tall if tall <= most else min(short, max(most, least))


def draw_players(
    ui: Ui, box: Box, table: Desk[Any], view: View, lit: int, click: str | None
) -> Box:
    """What everyone can see of them. `click` says what choosing one does, if anything."""
    canvas, match = ui.canvas, table.match
    head, box = box.cut_top(24)

    def figures(row: Box) -> list[Box]:
        return row.inset(8, 0).cut_right(129)[0].columns(3)

    if view.turns_left:
        canvas.text("LAST ROUND", head.inset(8, 0), theme.SECTION, theme.BAD)
    else:
        widgets.heading(canvas, head.inset(8, 0), "Players")
    for title, cell in zip(("Trains", "Cards", "Points"), figures(head), strict=True):
        canvas.text(title, cell, theme.TINY, theme.FAINT, "right")
    for index, (seat, player) in enumerate(zip(match.seats, view.players, strict=True)):
        row, box = box.cut_top(34 if canvas.box.h >= 800 else 27)
        kind = f"{seat.bot} bot" if seat.bot else "person"
        tip = f"{seat.name}, {kind}: {counted(player.tickets, 'ticket')}. Points are for routes"
        control = Control(f"Player {index + 1}", row, tip=tip, focusable=False, hand=False)
        if click:
            control.click = partial(table.show_seat, index)
            control.focusable = control.hand = True
            control.tip += f". {click}"
        widgets.focus_ring(canvas, row, ui.add(control))
        if index == lit:
            canvas.rect(row, theme.HOVERED, border=theme.ACCENT if match.setup.companion else None)
        chip, name = row.inset(6, 0).cut_left(42, 8)
        table.spots[f"seat {index}"] = chip
        art.draw_livery(canvas, chip, seat.colour)
        canvas.text(seat.name, name.cut_right(112)[1], theme.ROW_TITLE)
        trains, cards, points = figures(row)
        left = view.trains_of(index)
        ink = theme.BAD if left <= _LOW_ON_TRAINS else theme.SOFT
        canvas.text(str(left), trains, theme.BODY, ink, "right")
        held = "?" if player.cards is None else str(player.cards)
        canvas.text(held, cards, theme.BODY, theme.SOFT, "right")
        canvas.text(str(route_points(player.routes)), points, theme.COUNTER, align="right")
    return box


def _spectating(ui: Ui, box: Box, table: TtrTable) -> None:
    left, right = box.columns(2, theme.GUTTER)
    label, icon = ("Resume", "play") if table.paused else ("Pause", "pause")
    toggle = partial(setattr, table, "paused", not table.paused)
    widgets.button(ui, left, label, toggle, icon=icon, key="Enter", name="Pause the bots")
    widgets.choice(ui, right, "Pace", _PACES, table.pace, partial(setattr, table, "pace"))


def _advisor(
    ui: Ui, box: Box, table: Desk[Any], view: View, last_tab: str, other: Callable[[Box], None]
) -> None:
    counsel = table.counsel
    head, box = box.cut_top(32, 6)
    if not counsel.on:
        look = Look.PLAIN if view.offered or view.tunnel or not view.can_draw else Look.MAIN
        off = None if table.hints_allowed else "Hints are off for this game"
        actions.show_hints(ui, head, counsel.toggle, "Show the best moves and the plan", look, off)
        other(box)
        return
    close, head = head.cut_right(32, 4)
    tabs = {tab: tab.value for tab in Tab} | {Tab.LOG: last_tab}
    widgets.choice(ui, head, "Advisor", tabs, counsel.tab, partial(setattr, counsel, "tab"))
    actions.hide_hints(ui, close, counsel.toggle)
    if counsel.tab is Tab.LOG:
        other(box)
    elif counsel.tab is Tab.RIVALS:
        draw_rivals(ui, box, table, view)
    else:
        draw = advisor_panel.draw_moves if counsel.tab is Tab.MOVES else advisor_panel.draw_plan
        draw(ui, box, table, view)


def _log(ui: Ui, table: TtrTable, box: Box) -> None:
    table.pointing.route = draw_log(ui, box, table.match, table.log) or table.pointing.route
