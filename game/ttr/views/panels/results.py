"""The final scoring, while it goes on and when it is done."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.ttr.base_controller import AnyTtrController
from game.ttr.final_scoring import FinalScoring, StepKind
from game.ttr.views import art
from game.ttr.views.panels import ticket_card, tickets
from game.ttr.views.panels.parts import fit_text, heading, hover
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import keep_in_view, scrolling
from solvers.ttr import Board, Outcome, Score, Ticket
from solvers.wording import counted

_NAME_WIDTH = 210
_TURNING = 0.4  # the share of a ticket's step in which it is turned over


def draw_scores(ui: Ui, box: Box, game: AnyTtrController, outcome: Outcome) -> None:
    """Draw the table of scores, with the winner first once the final scoring is over.

    A click on a row shows that player's longest path and tickets.
    """
    canvas = ui.canvas
    final_scoring = game.final_scoring
    widgets.panel(canvas, box)
    head, body = box.inset(theme.GUTTER, 6).cut_top(22)
    scores = final_scoring.scores if final_scoring else outcome.scores
    totals = [
        final_scoring.total(n) if final_scoring else each.total for n, each in enumerate(scores)
    ]
    titles = [*_breakdown(game.match.board, scores[0]), "Total"]

    def cells(row: Box) -> list[Box]:
        return row.inset(12, 0).cut_left(_NAME_WIDTH)[1].columns(len(titles))

    widgets.heading(canvas, head.inset(8, 0), "Score")
    for title, cell in zip(titles, cells(head), strict=True):
        fit_text(canvas, title, cell, theme.TINY, theme.FAINT, "right")
    winners = () if final_scoring else outcome.winners
    seats = list(range(len(scores)))
    if not final_scoring:
        seats.sort(key=lambda seat: (seat not in winners, -totals[seat]))
    most = max(1, *totals, *(each.total for each in outcome.scores))
    rows = body.cut_top(min(body.h, 36 * len(seats)))[0].rows(len(seats), 2)
    for seat, row in zip(seats, rows, strict=True):
        player = game.match.seats[seat]
        if not final_scoring:
            show = partial(game.show_seat, seat)
            tip = "Show this player’s longest path and tickets"
            widgets.focus_ring(
                canvas, row, ui.add(Control(f"Score {seat + 1}", row, show, tip=tip))
            )
        tint = theme.mix(theme.RAISED, art.PLAYER_COLOURS[player.colour], 0.2)
        canvas.rect(row._replace(w=max(54, (row.w - 64) * totals[seat] / most)), tint)
        if seat == game.shown_seat and not (
            final_scoring and final_scoring.step.kind is StepKind.ROUTES
        ):
            canvas.rect(row, None, border=theme.ACCENT)
        chip, name = row.inset(6, 0).cut_left(42, 10)
        art.draw_player_badge(canvas, chip, player.colour, min(22, row.h - 4))
        used = fit_text(canvas, player.name, name.cut_left(140)[0], theme.ROW_TITLE, theme.TEXT)
        if seat in winners:
            canvas.icon("trophy", (name.x + used + 16, row.centre[1]), theme.GOLD_TEXT, 15)
        *parts, last = cells(row)
        breakdown = _breakdown(game.match.board, scores[seat]).values()
        for (words, ink), cell in zip(breakdown, parts, strict=True):
            canvas.text(words, cell, theme.BODY, ink, "right")
        figure = _signed(round(totals[seat])).lstrip("+")
        canvas.text(
            figure, last, theme.TITLE, theme.GOLD_TEXT if seat in winners else theme.TEXT, "right"
        )


def draw_winner(ui: Ui, box: Box, game: AnyTtrController, outcome: Outcome) -> Box:
    """Draw the winner's name and points, and return the room that is left below."""
    best = outcome.scores[outcome.winners[0]].total
    tied = sum(score.total == best for score in outcome.scores) > len(outcome.winners)
    words = f"with {counted(best, 'point')}" + (", on the tie-break" if tied else "")
    return _announce(ui.canvas, box, "trophy", game.winner_words(outcome), words)


def draw_scoring_step(
    ui: Ui, box: Box, game: AnyTtrController, outcome: Outcome, final_scoring: FinalScoring
) -> None:
    """Draw the final scoring's present step: what it counts, and that player's tickets."""
    kind, seat, score, ticket, _ = final_scoring.step
    name = game.match.seats[seat].name
    gain = _signed(final_scoring.gain)
    trains = counted(score.longest_path.trains, "train")
    done = len(score.completed)
    icon, title, words = {
        StepKind.ROUTES: (
            "flag",
            "The game is over",
            "The routes are scored. Now for the tickets.",
        ),
        StepKind.TICKET: ("ticket", name, f"{ticket}: {gain}"),
        StepKind.STATIONS: ("house", name, f"Unused stations: {gain}"),
        StepKind.PATH: ("route", name, f"The longest path, of {trains}: {gain}"),
        StepKind.GLOBETROTTER: (
            "star",
            name,
            f"Globetrotter, with {counted(done, 'ticket')}: {gain}",
        ),
    }[kind]
    box = _announce(ui.canvas, box, icon, title, words)
    if kind is not StepKind.ROUTES:
        _draw_held(ui, box, game, seat, final_scoring.held, score, final_scoring)


def draw_tickets(ui: Ui, box: Box, game: AnyTtrController, outcome: Outcome) -> Box:
    """Draw the chosen player's tickets as done or failed, and return the room that is left."""
    seat = game.shown_seat or 0
    score = outcome.scores[seat]
    held = score.completed + score.failed
    most = box.h - tickets.HEAD - 110
    height = ticket_card.height_of(len(held), ticket_card.height_of(len(held), True) <= most)
    listing, rest = box.cut_top(tickets.HEAD + min(height, most))
    _draw_held(ui, listing, game, seat, held, score, None)
    return rest


def _draw_held(
    ui: Ui,
    box: Box,
    game: AnyTtrController,
    seat: int,
    held: Sequence[Ticket],
    score: Score,
    final_scoring: FinalScoring | None,
) -> None:
    """Draw a seat's tickets, with those that the score does not count yet face down."""
    canvas = ui.canvas
    box = heading(ui, box, tickets.HEAD, f"{game.whose(seat)} tickets")
    cards = ticket_card.height_of(len(held), True) <= box.h
    with scrolling(ui, box, f"Final tickets {seat}") as column:
        room = column.take(ticket_card.height_of(len(held), cards))
        for ticket, cell in zip(held, ticket_card.places(room, len(held), cards), strict=True):
            lit = (
                not final_scoring
                and ui.add(Control(f"Ticket: {ticket}", cell, hand=False)).highlighted
            )
            if lit:
                hover(ui).ticket = ticket
            turned = float(ticket in score.completed + score.failed)
            if final_scoring and ticket == final_scoring.step.ticket:
                turned = min(1.0, final_scoring.share / _TURNING)
                keep_in_view(ui, "Turned ticket", ticket, cell)
            if turned < 0.5:
                art.draw_card(canvas, cell, art.TICKETS)
            else:
                face = tickets.final_face(game, seat, ticket, ticket in score.completed)
                ticket_card.draw_ticket(canvas, cell, game.layout, face, lit)
            if 0 < turned < 1:
                _squeeze(canvas, cell, abs(1 - 2 * turned))


def _squeeze(canvas: Canvas, box: Box, share: float) -> None:
    """Squeeze what has been drawn in the box to `share` of its size, like a card being turned."""
    if area := canvas.pixels(box.overlap(canvas.clip)):
        size = (area.w * share, area.h) if box.h > box.w else (area.w, area.h * share)
        picture = pygame.transform.smoothscale(canvas.surface.subsurface(area), size)
        canvas.fill(box, theme.PANEL)
        canvas.surface.blit(picture, picture.get_rect(center=area.center))


def _announce(canvas: Canvas, box: Box, icon: str, title: str, words: str) -> Box:
    """Draw a large icon, a title and a line of words, and return the room that is left below."""
    mark, box = box.cut_top(52)
    canvas.icon(icon, mark.moved(0, 4).centre, theme.GOLD_TEXT, 34)
    style = theme.FIGURE._replace(size=27 if len(title) < 20 else 22)
    box = box.cut_top(canvas.paragraph(title, box, style, theme.TEXT, "centre"))[1]
    row, box = box.cut_top(22, 10)
    fit_text(canvas, words, row, theme.PROSE._replace(size=16), theme.SOFT, "centre")
    return box


def _breakdown(board: Board, score: Score) -> dict[str, tuple[str, theme.Colour]]:
    """Return a score's text and colour by column title, for the columns that this board has."""

    def cell(points: int, aside: int = 0) -> tuple[str, theme.Colour]:
        """Return the text and colour of some points, with any count `aside` in brackets."""
        words = _signed(points) if points else "0"
        if aside:
            words += f" ({aside})"
        if not points:
            return words, theme.FAINT
        return words, theme.GOOD if points > 0 else theme.BAD

    parts = {
        "Routes": (str(score.route_points), theme.TEXT),
        "Tickets done": cell(sum(t.points for t in score.completed), len(score.completed)),
        "Tickets failed": cell(-sum(t.points for t in score.failed), len(score.failed)),
    }
    if board.stations:
        parts["Stations"] = cell(score.station_points or 0)
    if board.rules.longest_path_bonus:
        parts["Longest path"] = cell(score.bonus - score.globetrotter, score.longest_path.trains)
    if board.rules.most_tickets_bonus:
        parts["Globetrotter"] = cell(score.globetrotter)
    return parts


def _signed(points: int) -> str:
    """Return a number with a plus sign or a true minus sign."""
    return f"{points:+}".replace("-", "−")
