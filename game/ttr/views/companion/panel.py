"""The companion's side panel: who gets the next route, the advisor, and the tickets."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.ttr.views.panels import results
from game.ttr.views.panels import side as side_panel
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.widgets import Look
from solvers.ttr import Outcome
from solvers.wording import listed

if TYPE_CHECKING:
    from game.ttr.companion.scene import Companion

_ABOUT = (
    "Choose a player above, then click the routes that they claim. Click a route again to clear "
    "it. Undo takes back any entry."
)


def draw_panel(ui: Ui, box: Box, scene: Companion) -> None:
    canvas, view, seat = ui.canvas, scene.ledger.view, scene.chosen_seat
    widgets.panel(canvas, box)
    rest = box.inset(theme.GUTTER)
    if scene.outcome:
        _draw_score(ui, rest, scene, scene.outcome)
        return
    rest = side_panel.draw_players(ui, rest, scene, view, seat, "Click to give them routes")
    if not view.offered:  # while tickets are on offer, the digits tick those
        for index in range(len(view.players)):
            ui.shortcut(str(index + 1), partial(scene.show_seat, index))
    row, rest = rest.cut_top(4)[1].cut_top(28)
    _seat_details(ui, row.inset(8, 0), scene, seat)
    row, rest = rest.cut_bottom(32, 4)
    offer, kept, score = row.columns(3, 4)
    small = partial(widgets.button, ui, style=theme.CAPTION_BOLD)
    look = Look.PLAIN if view.tickets or view.offered else Look.MAIN
    tip = "Enter the tickets that you were offered"
    small(offer, "Offered…", scene.edit_offer, look=look, key="O", tip=tip)
    tip = "Enter or correct the tickets that you hold"
    small(kept, "Tickets…", partial(scene.edit_tickets, view.seat), key="T", tip=tip)
    small(score, "Score", scene.toggle_scoring, key="F", tip="The final score")
    side_panel.draw_advice(ui, rest, scene, view, "Help", partial(_about, ui))


def _draw_score(ui: Ui, rest: Box, scene: Companion, outcome: Outcome) -> None:
    canvas, seat = ui.canvas, scene.chosen_seat
    ui.shortcut("Esc", scene.toggle_scoring)
    if missing := [scene.match.seats[each].name for each in scene.unrevealed]:
        title, rest = rest.cut_top(44)
        canvas.text("The score so far", title, theme.FIGURE, align="centre")
        words = f"Tickets are still to be entered for {listed(missing)}."
        rest = rest.cut_top(canvas.paragraph(words, rest, theme.BODY, align="centre"), 14)[1]
    else:
        rest = results.draw_verdict(ui, rest, scene, outcome)
    row, rest = rest.cut_top(theme.BUTTON, 8)
    enter, back = row.columns(2, 6)
    edit, tip = partial(scene.edit_tickets, seat), f"Enter {scene.whose(seat, 'your')} tickets"
    widgets.button(ui, enter, "Enter tickets", edit, look=Look.MAIN, key="T", tip=tip)
    widgets.button(ui, back, "Back to the table", scene.toggle_scoring, key="F")
    rest = results.draw_tickets(ui, rest, scene, outcome)
    words = "Choose each player in the table below, and enter the tickets that they show."
    canvas.paragraph(words, rest.inset(8), theme.CAPTION, theme.FAINT)


def _about(ui: Ui, box: Box) -> None:
    ui.canvas.paragraph(_ABOUT, box.inset(8, 4), theme.BODY)


def _seat_details(ui: Ui, box: Box, scene: Companion, seat: int) -> None:
    """An opponent's counts sharpen the advice, but may be left as they are."""
    ledger, view = scene.ledger, scene.ledger.view
    if seat == view.seat:
        last = view.turns_left is not None

        def change(on: bool) -> None:
            scene.enter(ledger.with_view(turns_left=1 if on else None))

        widgets.switch(ui, box, "This is my last turn", last, change)
        return
    player, (left, right) = view.players[seat], box.columns(2, 10)
    cards = table.match.board.rules.starting_cards if player.cards is None else player.cards

    def count(field: str, number: int) -> None:
        scene.enter(ledger.with_player(seat, **{field: number}))

    _stepper(
        ui, left, "Cards?" if player.cards is None else "Cards", cards, partial(count, "cards")
    )
    _stepper(ui, right, "Tickets", player.tickets, partial(count, "tickets"))


def _stepper(ui: Ui, box: Box, name: str, value: int, change: Callable[[int], object]) -> None:
    more, box = box.cut_right(26)
    figure, box = box.cut_right(26)
    fewer, box = box.cut_right(26)
    things, none = name.lower().rstrip("?"), None if value else "They have none"
    down, up = partial(change, value - 1), partial(change, value + 1)
    ui.canvas.text(name, box, theme.CAPTION, theme.SOFT)
    widgets.button(ui, fewer, "", down, icon="minus", tip=f"Fewer {things}", disabled=none)
    ui.canvas.text(str(value), figure, theme.STRONG, align="centre")
    widgets.button(ui, more, "", up, icon="plus", tip=f"More {things}")
