"""The final screen."""

from functools import partial

from game.ttr.desk import AnyDesk
from game.ttr.views import art
from game.ttr.views.panels import tickets
from game.ttr.views.panels.parts import heading, pointing
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.ttr import Outcome, Score, Ticket
from solvers.wording import counted

_PARTS = "Routes", "Tickets joined", "Tickets failed", "Longest path", "Bonus"


def draw_scores(ui: Ui, box: Box, game: AnyDesk, outcome: Outcome) -> None:
    """A row for each player, the winner first. Choosing one draws their longest path."""
    canvas = ui.canvas
    widgets.panel(canvas, box)
    head, body = box.inset(theme.GUTTER, 6).cut_top(22)
    titles = [*_PARTS, "Stations", "Total"] if game.match.board.stations else [*_PARTS, "Total"]

    def cells(row: Box) -> list[Box]:
        return row.inset(12, 0).cut_left(190)[1].columns(len(titles))

    widgets.heading(canvas, head.inset(8, 0), "Score")
    for title, cell in zip(titles, cells(head), strict=True):
        canvas.text(title, cell, theme.TINY, theme.FAINT, "right")
    seats = sorted(
        range(len(outcome.scores)),
        key=lambda seat: (seat not in outcome.winners, -outcome.scores[seat].total),
    )
    for seat, row in zip(seats, body.rows(max(3, len(seats)), 1), strict=False):
        show, tip = partial(game.show_seat, seat), "Show their longest path and tickets"
        feel = ui.add(Control(f"Score {seat + 1}", row, show, tip=tip))
        if seat == game.shown_seat or feel.hovered:
            canvas.rect(row, theme.HOVERED if seat == game.shown_seat else theme.RAISED)
        chip, name = row.inset(6, 0).cut_left(42, 10)
        art.draw_livery(canvas, chip, game.match.seats[seat].colour)
        used = canvas.text(game.match.seats[seat].name, name.cut_left(130)[0], theme.ROW_TITLE)
        won = seat in outcome.winners
        if won:
            canvas.icon("trophy", (name.x + used + 16, row.centre[1]), theme.GOLD, 15)
        *parts, last = cells(row)
        for (words, ink), cell in zip(_breakdown(outcome.scores[seat]), parts, strict=True):
            canvas.text(words, cell, theme.BODY, ink, "right")
        figure = _signed(outcome.scores[seat].total).lstrip("+")
        canvas.text(figure, last, theme.TITLE, theme.GOLD if won else theme.TEXT, "right")
        widgets.focus_ring(canvas, row, feel)


def draw_verdict(ui: Ui, box: Box, game: AnyDesk, outcome: Outcome) -> Box:
    """The winner. Returns the room that is left."""
    canvas = ui.canvas
    trophy, box = box.cut_top(52)
    canvas.icon("trophy", trophy.moved(0, 4).centre, theme.GOLD, 34)
    words = game.verdict(outcome)
    box = box.cut_top(canvas.paragraph(words, box, theme.FIGURE, theme.TEXT, "centre"))[1]
    points, box = box.cut_top(20, 10)
    best = outcome.scores[outcome.winners[0]].total
    tied = sum(score.total == best for score in outcome.scores) > len(outcome.winners)
    words = f"with {counted(best, 'point')}" + (", on the tie-break" if tied else "")
    canvas.text(words, points, theme.BODY, theme.SOFT, "centre")
    return box


def draw_tickets(ui: Ui, box: Box, game: AnyDesk, outcome: Outcome) -> Box:
    """The chosen player's tickets. Returns the room that is left."""
    canvas, seat = ui.canvas, game.shown_seat or 0
    box = heading(ui, box, tickets.HEAD, f"{game.whose(seat)} tickets")
    score = outcome.scores[seat]
    held = score.completed + score.failed
    listing, box = box.cut_top(min(len(held) * (tickets.SHORT + tickets.GAP), box.h - 120))
    with scrolling(ui, listing, "Final tickets") as column:
        for ticket in held:
            row = column.take(tickets.SHORT, tickets.GAP)
            lit = ui.add(Control(f"Ticket: {ticket}", row, hand=False)).lit
            if lit:
                pointing(ui).ticket = ticket
            done = ticket in score.completed
            line = tickets.draw_ticket(canvas, row, ticket, lit)
            tickets.draw_verdict(canvas, line, "Complete" if done else "Failed", done)
    return box


def _breakdown(score: Score) -> list[tuple[str, theme.Colour]]:
    def tally(held: tuple[Ticket, ...], sign: int, ink: theme.Colour) -> tuple[str, theme.Colour]:
        points = sign * sum(ticket.points for ticket in held)
        return (f"{_signed(points)} ({len(held)})", ink) if held else ("0", theme.FAINT)

    return [
        (str(score.route_points), theme.TEXT),
        tally(score.completed, 1, theme.GOOD),
        tally(score.failed, -1, theme.BAD),
        (counted(score.longest_path.trains, "train"), theme.SOFT),
        (_signed(score.bonus), theme.GOOD) if score.bonus else ("0", theme.FAINT),
        *([] if score.station_points is None else [(_signed(score.station_points), theme.TEXT)]),
    ]


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")
