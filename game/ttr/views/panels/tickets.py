"""The panel of the tickets in hand and on offer."""

from functools import partial

from game.ttr.base_controller import AnyTtrController
from game.ttr.final_scoring import ticket_path
from game.ttr.views import art
from game.ttr.views.board.notes import DONE, LOST
from game.ttr.views.panels import ticket_card
from game.ttr.views.panels.parts import heading, hover
from game.ttr.views.panels.ticket_card import TicketFace
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.ttr import Keep, Status, Ticket, View
from solvers.ttr.advice.plan_details import station_needs
from solvers.ttr.rules.board import trains_in
from solvers.wording import counted, sentence

HEAD = 26  # the height of a heading
_UNTICKED = "#635A75"


def height_of(game: AnyTtrController, view: View, most: float) -> float:
    """Return the height for the tickets, which should not be much more than `most`.

    They are cards while there is room, then strips, then a list that scrolls. An offer is
    always shown whole.
    """
    cards, strips = (_wanted_height(game, view, form) for form in (True, False))
    offer = _offer_height(view, False) if view.offered and game.acting else 0
    step = ticket_card.STRIP + ticket_card.GAP
    whole_strips = HEAD + max(2, round((most - HEAD) / step)) * step
    return cards if cards <= most else min(strips, max(whole_strips, offer))


def draw_tickets(ui: Ui, box: Box, game: AnyTtrController, view: View) -> None:
    """Draw any tickets on offer, then those in hand, with the completed ones last."""
    cards = _wanted_height(game, view, True) <= box.h
    reports = game.jobs.reports
    done = [ticket for ticket in view.tickets if reports[ticket].status is Status.DONE]
    title = f"{game.whose(view.seat)} tickets", f"{len(done)} of {len(view.tickets)} done"
    offering = bool(view.offered) and game.acting
    if not offering and view.tickets:
        box = heading(ui, box, HEAD, *title)
    with scrolling(ui, box, f"Tickets in hand {len(view.offered)}") as column:
        if offering:
            _offer(ui, column, game, view, cards)
        if offering and view.tickets:
            heading(ui, column.take(HEAD), HEAD, *title)
        held = sorted(view.tickets, key=done.__contains__)
        room = column.take(ticket_card.height_of(len(held), cards))
        for ticket, cell in zip(held, ticket_card.places(room, len(held), cards), strict=True):
            control = Control(f"Ticket: {ticket}", cell, hand=game.hints_allowed)
            if game.hints_allowed:
                control.click = partial(game.jobs.watch_ticket, ticket)
                control.tip = "Click to watch the search for its shortest path."
            _ticket(ui, cell, game, view, ticket, control)


def mark_of(game: AnyTtrController, ticket: Ticket) -> tuple[str, theme.Colour]:
    """Return the letter or icon that marks a ticket and its pins, and their colour."""
    status = game.jobs.reports[ticket].status
    letter = game.jobs.letter_of(ticket)
    if game.view and ticket in game.view.offered:
        return letter, art.VIOLET if ticket in game.ticked_tickets else _UNTICKED
    if status is Status.DONE:
        return DONE, art.GREEN
    hopeless = status is Status.IMPOSSIBLE and not game.jobs.planned_path(ticket)
    return letter, art.RED if hopeless and game.hints_allowed else art.VIOLET


def final_face(game: AnyTtrController, seat: int, ticket: Ticket, done: bool) -> TicketFace:
    """Return what is printed on a ticket at the end of the game, when it is done or failed."""
    player_colour = game.match.seats[seat].colour
    if not (done and game.outcome):
        return TicketFace(ticket, LOST, art.RED, player_colour, "Failed", "Failed", points_sign="−")
    own = sorted(route for route, owner in game.pieces.trains if owner == player_colour)
    way = ticket_path(game.match.board, (*own, *game.outcome.scores[seat].borrowed), ticket)
    return TicketFace(ticket, DONE, art.GREEN, player_colour, "Done", "Done", way, points_sign="+")


def _wanted_height(game: AnyTtrController, view: View, cards: bool) -> float:
    """Return the height that shows every held and offered ticket, as cards or as strips."""
    offer = _offer_height(view, cards) if view.offered and game.acting else 0
    return offer + (HEAD + ticket_card.height_of(len(view.tickets), cards) if view.tickets else 0)


def _offer_height(view: View, cards: bool) -> float:
    """Return the height of the tickets on offer, with their heading and button."""
    return HEAD + ticket_card.height_of(len(view.offered), cards) + theme.BUTTON + 6


def _offer(ui: Ui, column: Column, game: AnyTtrController, view: View, cards: bool) -> None:
    """Draw the offered tickets with a box to tick on each, and the button that keeps them."""
    canvas = ui.canvas
    count = len(view.offered)
    head = column.take(HEAD).inset(8, 0)
    canvas.text("CHOOSE TICKETS", head, theme.SECTION, theme.GOLD_TEXT)
    canvas.text(f"Keep at least {view.keep_at_least}", head, theme.CAPTION, theme.SOFT, "right")
    cells = ticket_card.places(column.take(ticket_card.height_of(count, cards), 2), count, cards)
    for number, (ticket, cell) in enumerate(zip(view.offered, cells, strict=True), 1):
        toggle = partial(game.toggle_ticket, ticket)
        ticked = ticket in game.ticked_tickets
        ui.shortcut(str(number), toggle)
        tip = f"Click to {'leave' if ticked else 'keep'} it  ({number})"
        chart = _ticket(
            ui, cell, game, view, ticket, Control(f"Offer {number}", cell, toggle, tip=tip)
        )
        tick = Box(chart.x, chart.bottom - 18, 18, 18)
        canvas.rect(tick, art.VIOLET if ticked else art.CREAM, 4, art.VIOLET, 1.5)
        if ticked:
            canvas.icon("check", tick.centre, art.CREAM, 14)
            canvas.rect(cell, None, 6, art.VIOLET, 2.5)
    move = Keep(tuple(ticket for ticket in view.offered if ticket in game.ticked_tickets))
    label = f"Keep {counted(len(move.tickets), 'ticket')}"
    why = None
    if objection := view.objection(move):
        label = f"Tick {view.keep_at_least} or more to keep"
        why = sentence(objection)
    row = column.take(theme.BUTTON, 4)
    keep = partial(game.attempt, move)
    widgets.main_button(ui, row, label, keep, name="Keep", disabled=why)


def _ticket(
    ui: Ui, cell: Box, game: AnyTtrController, view: View, ticket: Ticket, control: Control
) -> Box:
    """Draw a ticket and add its control, and return the box of its small map."""
    face = _face(game, view, ticket)
    control.tip = f"{face.state}. {control.tip}"
    control_state = ui.add(control)
    if control_state.highlighted:
        hover(ui).ticket = ticket
    if not cell.overlap(ui.canvas.clip).h:
        return cell
    chart = ticket_card.draw_ticket(ui.canvas, cell, game.layout, face, control_state.highlighted)
    if ticket == game.jobs.watched:
        ui.canvas.rect(cell, None, 6, theme.ACCENT, 3)
    widgets.focus_ring(ui.canvas, cell, control_state, 6)
    return chart


def _face(game: AnyTtrController, view: View, ticket: Ticket) -> TicketFace:
    """Return what a ticket shows during play: its status, and its built and unbuilt routes."""
    jobs = game.jobs
    status = game.jobs.reports[ticket].status
    planned = jobs.planned_path(ticket)
    path = jobs.path_of(ticket)
    built = tuple(route for route in path if route in view.owners)
    to_build = tuple(route for route in path if route not in view.owners)
    trains = counted(trains_in(to_build), "train")
    routes = counted(len(to_build), "route")
    face = partial(TicketFace, ticket, *mark_of(game, ticket), game.match.seats[view.seat].colour)
    if status is Status.DONE:
        return face("Done", "Done", built, points_sign="+")
    if not game.hints_allowed:
        return face("Not joined yet", "Open")
    if not path:
        return face("Impossible: cut off", "Cut off")
    if status is Status.IMPOSSIBLE and not planned:
        return face(f"Impossible: needs {trains}", "Too far", built, to_build)
    if jobs.hints and jobs.advice and ticket in jobs.advice.give_up:
        return face("The plan gives it up", "Given up", built, to_build)
    if (report := jobs.reports[ticket]).stations_needed and not planned:
        return face(f"Needs {station_needs(report)}", "Station", built, to_build)
    if not to_build:
        return face("Plan: by a station", "Station", built)
    words = f"{'Plan' if planned else 'Shortest'}: {trains}, {routes}"
    return face(words, trains if ticket in view.offered else routes, built, to_build)
