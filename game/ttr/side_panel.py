"""The panel beside the board: the players, then the log or the advisor, then the tickets."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.ttr import advisor_panel, art, results, tickets
from game.ttr.counsel import Tab
from game.ttr.log import draw_log
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.widgets import Look
from solvers.ttr import Pass, View
from solvers.ttr.board import trains_in
from solvers.ttr.cards import total
from solvers.ttr.scoring import route_points
from solvers.wording import counted

if TYPE_CHECKING:
    from game.ttr.scene import TtrTable

_LOW_ON_TRAINS = 8
_PACES = {1: "1×", 3: "3×", 12: "12×"}


def draw_side_panel(ui: Ui, box: Box, table: TtrTable) -> None:
    canvas, view = ui.canvas, table.view
    widgets.panel(canvas, box)
    rest = box.inset(theme.GUTTER)
    if table.outcome:
        rest = results.draw_summary(ui, rest, table, table.outcome)
    else:
        rest = _players(ui, rest, table)
    divider, rest = rest.cut_top(13)
    widgets.rule(canvas, divider.inset(8, 0))
    if not table.match.people and not table.outcome:
        row, rest = rest.cut_top(32, theme.GUTTER)
        _spectating(ui, row, table)
    if view and table.acting and table.must_pass:
        row, rest = rest.cut_top(theme.BUTTON, theme.GUTTER)
        widgets.button(ui, row, "Pass", partial(table.attempt, Pass()), look=Look.MAIN, key="Enter")
    if view:
        lower, rest = rest.cut_bottom(_ticket_height(table, view, rest.h), 4)
        _advisor_or_log(ui, rest, table, view)
        tickets.draw_tickets(ui, lower, table, view)
    else:
        _log(ui, rest, table)


def _ticket_height(table: TtrTable, view: View, room: float) -> float:
    """Tall tickets while there is room, then short ones, then a list that scrolls."""
    most = room - (min(270, room * 0.52) if table.counsel.on else 130)
    tall, short = (tickets.wanted_height(view, row) for row in (tickets.TALL, tickets.SHORT))
    offer = short - len(view.tickets) * (tickets.SHORT + tickets.GAP)
    least = offer + (tickets.SHORT + tickets.GAP) * 1.5  # so that the list can be scrolled
    return tall if tall <= most else min(short, max(most, least))


def _players(ui: Ui, box: Box, table: TtrTable) -> Box:
    canvas, match, state = ui.canvas, table.match, table.match.state
    head, box = box.cut_top(24)

    def figures(row: Box) -> list[Box]:
        return row.inset(8, 0).cut_right(129)[0].columns(3)

    if state.turns_left:
        canvas.text("LAST ROUND", head.inset(8, 0), theme.SECTION, theme.BAD)
    else:
        widgets.heading(canvas, head.inset(8, 0), "Players")
    for title, cell in zip(("Trains", "Cards", "Points"), figures(head), strict=True):
        canvas.text(title, cell, theme.TINY, theme.FAINT, "right")
    for index, (seat, player) in enumerate(zip(match.seats, state.players, strict=True)):
        row, box = box.cut_top(34 if canvas.box.h >= 800 else 27)
        kind = f"{seat.bot} bot" if seat.bot else "person"
        tip = (
            f"{seat.name}, {kind}: {counted(len(player.tickets), 'ticket')}. Points are for routes"
        )
        control = Control(f"Player {index + 1}", row, tip=tip, focusable=False, hand=False)
        if not match.people:
            control.click = partial(table.show_seat, index)
            control.focusable = control.hand = True
            control.tip += ". Click to see their cards"
        widgets.focus_ring(canvas, row, ui.add(control))
        if index == table.active_seat:
            canvas.rect(row, theme.HOVERED)
        chip, name = row.inset(6, 0).cut_left(42, 8)
        table.spots[f"seat {index}"] = chip
        art.draw_livery(canvas, chip, seat.colour)
        canvas.text(seat.name, name.cut_right(112)[1], theme.ROW_TITLE)
        trains, cards, points = figures(row)
        left = state.board.trains - trains_in(player.routes)
        ink = theme.BAD if left <= _LOW_ON_TRAINS else theme.SOFT
        canvas.text(str(left), trains, theme.BODY, ink, "right")
        canvas.text(str(total(player.hand)), cards, theme.BODY, theme.SOFT, "right")
        canvas.text(str(route_points(player.routes)), points, theme.COUNTER, align="right")
    return box


def _spectating(ui: Ui, box: Box, table: TtrTable) -> None:
    left, right = box.columns(2, theme.GUTTER)
    label, icon = ("Resume", "play") if table.paused else ("Pause", "pause")
    toggle = partial(setattr, table, "paused", not table.paused)
    widgets.button(ui, left, label, toggle, icon=icon, key="Enter", name="Pause the bots")
    widgets.choice(ui, right, "Pace", _PACES, table.pace, partial(setattr, table, "pace"))


def _advisor_or_log(ui: Ui, box: Box, table: TtrTable, view: View) -> None:
    counsel = table.counsel
    head, box = box.cut_top(32, 6)
    if not counsel.on:
        widgets.button(
            ui,
            head,
            "Hint",
            counsel.toggle,
            icon="lightbulb",
            look=Look.PLAIN if view.offered or table.must_pass else Look.MAIN,
            key="H",
            tip="Show the best moves and the plan",
            disabled=None if table.hints_allowed else "Hints are off for this game",
        )
        _log(ui, box, table)
        return
    close, head = head.cut_right(32, 4)
    tabs = {tab: tab.value for tab in Tab}
    widgets.choice(ui, head, "Advisor", tabs, counsel.tab, partial(setattr, counsel, "tab"))
    widgets.button(
        ui, close, "", counsel.toggle, icon="x", look=Look.QUIET, key="H", tip="Hide hints"
    )
    if counsel.tab is Tab.LOG:
        _log(ui, box, table)
    else:
        draw = advisor_panel.draw_moves if counsel.tab is Tab.MOVES else advisor_panel.draw_plan
        draw(ui, box, table, view)


def _log(ui: Ui, box: Box, table: TtrTable) -> None:
    table.pointing.route = draw_log(ui, box, table.match, table.log) or table.pointing.route
