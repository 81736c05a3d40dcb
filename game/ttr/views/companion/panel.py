"""The companion's side panel: who gets the next route, the advisor, and the tickets."""

from functools import partial

from game.ttr.companion.controller import Companion
from game.ttr.views.panels import results, side
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.widgets import Look
from solvers.ttr import Outcome
from solvers.wording import listed

_ABOUT = (
    "Choose a player above, then click the routes that they claim. Click a route again to clear "
    "it. Undo takes back any entry."
)


def draw_panel(ui: Ui, box: Box, game: Companion) -> None:
    canvas, view, seat = ui.canvas, game.ledger.view, game.chosen_seat
    widgets.panel(canvas, box)
    rest = box.inset(theme.GUTTER)
    if game.outcome:
        _draw_score(ui, rest, game, game.outcome)
        return
    rest = side.draw_players(ui, rest, game, view, seat, "Click to give them routes")
    if not view.offered:  # while tickets are on offer, the digits tick those
        for index in range(len(view.players)):
            ui.shortcut(str(index + 1), partial(game.show_seat, index))
    row, rest = rest.cut_top(4)[1].cut_top(28)
    _seat_details(ui, row.inset(8, 0), game, seat)
    row, rest = rest.cut_bottom(32, 4)
    offer, kept, score = row.columns(3, 4)
    small = partial(widgets.button, ui, style=theme.CAPTION_BOLD)
    look = Look.PLAIN if view.tickets or view.offered else Look.MAIN
    tip = "Enter the tickets that you were offered"
    small(offer, "Offered…", game.edit_offer, look=look, key="O", tip=tip)
    tip = "Enter or correct the tickets that you hold"
    small(kept, "Tickets…", partial(game.edit_tickets, view.seat), key="T", tip=tip)
    small(score, "Score", game.toggle_scoring, key="F", tip="The final score")
    side.draw_advice(ui, rest, game, view, "Help", partial(_about, ui))


def _draw_score(ui: Ui, rest: Box, game: Companion, outcome: Outcome) -> None:
    canvas, seat = ui.canvas, game.chosen_seat
    ui.shortcut("Esc", game.toggle_scoring)
    if missing := [game.match.seats[each].name for each in game.unrevealed]:
        title, rest = rest.cut_top(44)
        canvas.text("The score so far", title, theme.FIGURE, align="centre")
        words = f"Tickets are still to be entered for {listed(missing)}."
        rest = rest.cut_top(canvas.paragraph(words, rest, theme.BODY, align="centre"), 14)[1]
    else:
        rest = results.draw_verdict(ui, rest, game, outcome)
    row, rest = rest.cut_top(theme.BUTTON, 8)
    enter, back = row.columns(2, 6)
    edit, tip = partial(game.edit_tickets, seat), f"Enter {game.whose(seat, 'your')} tickets"
    widgets.button(ui, enter, "Enter tickets", edit, look=Look.MAIN, key="T", tip=tip)
    widgets.button(ui, back, "Back to the table", game.toggle_scoring, key="F")
    rest = results.draw_tickets(ui, rest, game, outcome)
    words = "Choose each player in the table below, and enter the tickets that they show."
    canvas.paragraph(words, rest.inset(8), theme.CAPTION, theme.FAINT)


def _about(ui: Ui, box: Box) -> None:
    ui.canvas.paragraph(_ABOUT, box.inset(8, 4), theme.BODY)


def _seat_details(ui: Ui, box: Box, game: Companion, seat: int) -> None:
    """An opponent's counts sharpen the advice, but may be left as they are."""
    view = game.ledger.view
    if seat == view.seat:
        last = view.turns_left is not None
        widgets.switch(ui, box, "This is my last turn", last, game.mark_last_turn)
        return
    player, (left, right) = view.players[seat], box.columns(2, 10)
    cards = view.board.rules.starting_cards if player.cards is None else player.cards
    _stepper(ui, left, game, "Cards?" if player.cards is None else "Cards", cards)
    _stepper(ui, right, game, "Tickets", player.tickets)


def _stepper(ui: Ui, box: Box, game: Companion, name: str, value: int) -> None:
    more, box = box.cut_right(26)
    figure, box = box.cut_right(26)
    fewer, box = box.cut_right(26)
    things, none = name.lower().rstrip("?"), None if value else "They have none"
    down, up = (partial(game.count_held, things, value + step) for step in (-1, 1))
    ui.canvas.text(name, box, theme.CAPTION, theme.SOFT)
    widgets.button(ui, fewer, "", down, icon="minus", tip=f"Fewer {things}", disabled=none)
    ui.canvas.text(str(value), figure, theme.STRONG, align="centre")
    widgets.button(ui, more, "", up, icon="plus", tip=f"More {things}")
