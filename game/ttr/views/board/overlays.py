"""Panels that lie over the board: a tunnel's price, completed tickets, and the cover."""

from collections.abc import Sequence
from functools import partial

from game.ttr.controller import TtrController
from game.ttr.views import art
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.widgets import ButtonStyle
from solvers.ttr import Move, PayTunnel, Ticket, Tunnel, View, Withdraw
from solvers.ttr.rules.cards import LOCOMOTIVE, describe
from solvers.wording import counted


def draw_tunnel(ui: Ui, board: Box, game: TtrController, view: View, tunnel: Tunnel) -> None:
    """Draw the cards turned up for a tunnel, with buttons to pay more or withdraw.

    The panel keeps to the half of the board that the tunnel is not in.
    """
    canvas = ui.canvas
    ways = tunnel.payments(view.hand or {})
    x, _ = game.camera.to_screen(game.layout.spot_of(tunnel.route))
    left, right = board.columns(2)
    half = right if x < board.centre[0] else left
    box = half.centred(330, 208 + (len(ways) + 1) * (theme.BUTTON + 6))
    ui.cover("Tunnel", box)
    canvas.rect(box, theme.PANEL, 14, theme.SELECTED)
    title, rest = box.inset(20).cut_top(24, 10)
    canvas.text(f"Tunnel: {tunnel.route}", title, theme.COUNTER, align="centre")
    row, rest = rest.cut_top(76, 12)
    cells = row.centred(76 * len(tunnel.turned) - 10).columns(len(tunnel.turned), 10)
    for card, cell in zip(tunnel.turned, cells, strict=True):
        art.draw_card(canvas, cell, card)
        if card in (tunnel.colour, LOCOMOTIVE):
            canvas.rect(cell.inset(-3), None, 9, theme.BAD, 2)
        else:
            canvas.rect(cell, theme.faded(theme.PANEL, 0.55), 7)
    words = f"It costs {counted(tunnel.extra, 'more card')}, on top of {describe(tunnel.pay)}."
    if not ways:
        words += " You lack them."
    note, rest = rest.cut_top(46)
    canvas.paragraph(words, note, theme.BODY, align="centre")
    answers: dict[Move, str] = {PayTunnel(pay): f"Pay {describe(pay)}" for pay in ways}
    answers[Withdraw()] = "Take my cards back"
    for index, (move, label) in enumerate(answers.items()):
        row, rest = rest.cut_top(theme.BUTTON, 6)
        look, key = (ButtonStyle.PLAIN, str(index + 1)) if index else (ButtonStyle.MAIN, "Enter")
        widgets.button(ui, row, label, partial(game.attempt, move), look=look, key=key)


def draw_completed_banners(canvas: Canvas, board: Box, tickets: Sequence[Ticket]) -> None:
    """Draw a banner for each ticket that has just been completed."""
    for index, ticket in enumerate(tickets):
        words = f"Ticket complete: {ticket}, +{ticket.points}"
        width = canvas.width_of(words, theme.TITLE) + 68
        box = Box.around((board.centre[0], board.bottom - 44 - 52 * index), width, 44)
        canvas.rect(box, art.GREEN, 22, art.CREAM, 2)
        icon, rest = box.inset(16, 0).cut_left(24, 8)
        canvas.icon("circle-check", icon.centre, art.CREAM, 22)
        canvas.text(words, rest, theme.TITLE, art.CREAM)


def draw_cover(ui: Ui, board: Box, game: TtrController) -> None:
    """Draw the panel that names the next person, with the button that shows their cards."""
    canvas = ui.canvas
    seat = game.match.mover
    canvas.rect(board, "#0E131B66", theme.PANEL_RADIUS)
    box = board.centred(400, 196)
    ui.cover("Cover", box)
    canvas.rect(box, theme.PANEL, 14, theme.SELECTED)
    chip, rest = box.inset(24).cut_top(24, 8)
    art.draw_player_badge(canvas, chip, seat.colour)
    title, rest = rest.cut_top(30)
    canvas.text(f"Next: {seat.name}", title, theme.FIGURE, align="centre")
    words = "Cards, tickets and hints are hidden until the others look away."
    canvas.paragraph(words, rest.inset(30, 2), theme.BODY, align="centre")
    reveal = partial(game.show_seat, game.match.state.seat)
    row = rest.cut_bottom(theme.BUTTON)[0].centred(220)
    widgets.main_button(ui, row, "Show my cards", reveal, icon="eye")
