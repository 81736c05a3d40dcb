"""The companion's side panel: the advisor or the log, and the tickets; or the score."""

from functools import partial
from typing import Literal

from game.ttr.companion.controller import CompanionController
from game.ttr.companion.entries import SetCount
from game.ttr.jobs import Tab
from game.ttr.views import art
from game.ttr.views.companion.log import draw_log
from game.ttr.views.panels import results, side
from game.ttr.views.panels.parts import fit_text
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.widgets import ButtonStyle
from solvers.ttr import Outcome


def draw_panel(ui: Ui, box: Box, game: CompanionController) -> None:
    """Draw the companion's side panel: the advice and tickets, or the score while it is shown."""
    widgets.panel(ui.canvas, box)
    rest = box.inset(theme.GUTTER)
    if game.outcome:
        _draw_score(ui, rest, game, game.outcome)
        return
    row, rest = rest.cut_top(30)
    correct, score = row.columns(2, 6)
    look = ButtonStyle.ON if game.correcting else ButtonStyle.PLAIN
    tip = "Set routes, cards and tickets freely, with no turns"
    toggle = game.toggle_correcting
    widgets.slim_button(ui, correct, "Correct", toggle, icon="pencil", look=look, key="E", tip=tip)
    tip = "Score the table as it stands"
    widgets.slim_button(ui, score, "Score", game.toggle_scoring, icon="trophy", key="F", tip=tip)
    if game.correcting:
        row, rest = rest.cut_top(6)[1].cut_top(48)
        _draw_counts(ui, row.inset(4, 0), game)
    elif game.jobs.hints_on and game.jobs.tab is not Tab.LOG and game.mover != game.table.you:
        row, rest = rest.cut_top(6)[1].cut_top(14)
        words = "The advice is as if it were your turn now"
        ui.canvas.text(words, row, theme.CAPTION, theme.GOLD_TEXT, "centre")
    side.draw_advice(ui, rest, game, game.table.view, "Log", partial(draw_log, ui, game=game))
    if game.correcting:
        for seat in range(len(game.match.seats)):
            ui.shortcut(str(seat + 1), partial(game.show_seat, seat))


def _draw_counts(ui: Ui, box: Box, game: CompanionController) -> None:
    """Draw the buttons that correct how many cards and tickets the chosen player holds."""
    head, row = box.cut_top(20)
    player = game.table.view.players[game.mover]
    (left, right) = row.columns(2, 10)
    if game.holds_cards:
        words = "Correct your hand below, or click another player to correct them."
        ui.canvas.paragraph(words, box.inset(4), theme.CAPTION, theme.FAINT)
        return
    widgets.heading(ui.canvas, head, f"{game.whose(game.mover)} counts")
    _stepper(ui, left, game, "cards", player.cards)
    if game.mover != game.table.you:
        _stepper(ui, right, game, "tickets", player.tickets)


def _stepper(
    ui: Ui,
    box: Box,
    game: CompanionController,
    things: Literal["cards", "tickets"],
    count: int | None,
) -> None:
    """Draw the mover's count of cards or tickets, between buttons for one fewer and one more."""
    more, box = box.cut_right(26)
    figure, box = box.cut_right(26)
    fewer, box = box.cut_right(26)
    value = game.match.board.rules.starting_cards if count is None else count
    down, up = (partial(game.enter, SetCount(game.mover, things, value + n)) for n in (-1, 1))
    none = None if value else "They have none"
    ui.canvas.text(things.title(), box, theme.CAPTION, theme.SOFT)
    widgets.button(ui, fewer, "", down, icon="minus", tip=f"Fewer {things}", disabled=none)
    ui.canvas.text("?" if count is None else str(count), figure, theme.STRONG, align="centre")
    widgets.button(ui, more, "", up, icon="plus", tip=f"More {things}")


def _draw_score(ui: Ui, rest: Box, game: CompanionController, outcome: Outcome) -> None:
    """Draw the winner, a button to enter each player's tickets, and the chosen one's tickets."""
    canvas = ui.canvas
    table = game.table
    missing = game.unrevealed
    row, rest = rest.cut_bottom(theme.BUTTON, theme.GUTTER)
    widgets.button(ui, row, "Back to the table", game.toggle_scoring, key="F")
    ui.shortcut("Esc", game.toggle_scoring)
    if missing:
        title, rest = rest.cut_top(44)
        canvas.text("Show the tickets", title, theme.FIGURE, align="centre")
        for key in ("T", "Enter"):
            ui.shortcut(key, partial(game.edit_tickets, missing[0]))
    else:
        rest = results.draw_winner(ui, rest, game, outcome)
    for seat, player in enumerate(table.view.players):
        row, rest = rest.cut_top(32, 4)
        cell, row = row.cut_right(104, 6)
        chip, name = row.cut_left(42, 8)
        art.draw_player_badge(canvas, chip, game.match.player_colours[seat])
        fit_text(canvas, table.names[seat], name, theme.ROW_TITLE, theme.TEXT)
        label = f"{len(table.tickets_of(seat))} of {player.tickets} tickets"
        widgets.slim_button(
            ui,
            cell,
            label if table.tickets_of(seat) else "Enter tickets",
            partial(game.edit_tickets, seat),
            look=ButtonStyle.MAIN if missing[:1] == [seat] else ButtonStyle.PLAIN,
            key=str(seat + 1),
            tip=f"Enter {game.whose(seat, 'your')} tickets",
            name=f"Tickets of player {seat + 1}",
        )
    results.draw_tickets(ui, rest._replace(h=rest.h + 110), game, outcome)
