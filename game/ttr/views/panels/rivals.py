"""The advisor's Rivals tab: the tickets that the opponents probably hold."""

from game.ttr.base_controller import AnyTtrController
from game.ttr.match import PlayerColour
from game.ttr.views import art
from game.ttr.views.panels.parts import draw_placeholder, fit_text, hover
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.ttr import Ticket, View
from solvers.wording import counted, percent

_LISTED = 4  # how many tickets are listed for each opponent
_DRAWN_FROM = 0.25  # the least chance of a ticket that is drawn on the map
_ABOUT = "Guessed from their routes alone. Those above one in four are drawn on the map."


def draw_rivals(ui: Ui, box: Box, game: AnyTtrController, view: View) -> None:
    """Draw each opponent's likeliest tickets, with a bar for the chance of each."""
    canvas = ui.canvas
    rival_tickets = game.jobs.rival_tickets
    if game.jobs.guess.failure:
        draw_placeholder(ui, box, "Their tickets could not be guessed.")
        return
    if rival_tickets is None:
        widgets.working(ui, box.inset(8).cut_top(24)[0], game.jobs.progress or "Starting", None)
        return
    with scrolling(ui, box, "Rivals") as column:
        column.y += canvas.paragraph(_ABOUT, column.take(0).inset(8, 0), theme.CAPTION) + 6
        for seat, chances in rival_tickets.items():
            player = view.players[seat]
            who = game.match.seats[seat]
            held = counted(player.tickets, "ticket")
            widgets.heading(canvas, column.take(26).inset(8, 0), who.name, held)
            if not player.routes:
                row = column.take(22).inset(8, 0)
                canvas.text("No routes yet, so nothing to go by.", row, theme.CAPTION, theme.FAINT)
                continue
            for ticket, chance in list(chances.items())[: _LISTED if player.tickets else 0]:
                row = column.take(30)
                tip = f"{ticket}: {counted(ticket.points, 'point')}"
                if ui.add(
                    Control(f"Goal {seat + 1}: {ticket}", row, tip=tip, hand=False)
                ).highlighted:
                    canvas.rect(row, theme.RAISED, 6)
                    hover(ui).ticket = ticket
                words, bar = row.inset(8, 2).cut_top(19)
                used = canvas.text(percent(chance), words, theme.CAPTION_BOLD, align="right")
                fit_text(canvas, str(ticket), words.cut_right(used + 6)[1], theme.BODY, theme.TEXT)
                player_colour = art.PLAYER_COLOURS[who.colour]
                ink = theme.either(theme.mix(player_colour, theme.WHITE, 0.35), player_colour)
                widgets.progress(canvas, bar.cut_top(4)[0], chance, ink)


def rival_tickets_on_map(
    game: AnyTtrController, view: View
) -> frozenset[tuple[Ticket, PlayerColour]]:
    """Return the rivals' tickets that are likely enough to draw, each with its player's colour."""
    return frozenset(
        (ticket, game.match.seats[seat].colour)
        for seat, chances in (game.jobs.rival_tickets or {}).items()
        for ticket, chance in list(chances.items())[:_LISTED]
        if chance >= _DRAWN_FROM and view.players[seat].routes
    )
