"""The tickets in hand and on offer."""

from functools import partial

from game.ttr.desk import AnyDesk
from game.ttr.views import art
from game.ttr.views.panels.parts import heading, pointing
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from game.ui.widgets import Look
from solvers.ttr import Keep, Status, Ticket, TicketReport, View
from solvers.ttr.rules.board import trains_in
from solvers.wording import counted, sentence

HEAD, TALL, SHORT, GAP = 26, 58, 39, 4
_BROWN, _GREEN, _RED = "#5F4D30", "#17663F", "#A32A22"


def wanted_height(view: View, row: float) -> float:
    offer = HEAD + theme.BUTTON + 3 * GAP if view.offered else 0
    held = HEAD if view.tickets else 0
    return offer + held + (len(view.offered) + len(view.tickets)) * (row + GAP)


def draw_tickets(ui: Ui, box: Box, game: AnyDesk, view: View) -> None:
    height = TALL if wanted_height(view, TALL) <= box.h else SHORT
    if view.offered and game.acting:
        offer = HEAD + len(view.offered) * (height + GAP) + theme.BUTTON + 2 * GAP
        top, box = box.cut_top(offer, GAP)
        _offer(ui, top, game, view, height)
    if not view.tickets or box.h < HEAD + 20:
        return
    reports = [game.counsel.reports[ticket] for ticket in view.tickets]
    done = sum(report.status is Status.DONE for report in reports)
    title = f"{game.whose(view.seat)} tickets"
    box = heading(ui, box, HEAD, title, f"{done} of {len(reports)} done")
    with scrolling(ui, box, "Tickets in hand") as column:
        for report in sorted(reports, key=lambda report: report.status is Status.DONE):
            ticket, row = report.ticket, column.take(height, GAP)
            control = Control(f"Ticket: {ticket}", row, hand=game.hints_allowed)
            if game.hints_allowed:
                control.click = partial(game.counsel.watch_ticket, ticket)
                control.tip = "Click to watch the search for its path"
            _ticket_row(ui, row, game, ticket, control)


def _offer(ui: Ui, box: Box, game: AnyDesk, view: View, height: float) -> None:
    head, box = box.cut_top(HEAD)
    ui.canvas.text("CHOOSE TICKETS", head.inset(8, 0), theme.SECTION, theme.GOLD)
    aside = f"Keep at least {view.keep_at_least}"
    ui.canvas.text(aside, head.inset(8, 0), theme.CAPTION, theme.SOFT, "right")
    for number, ticket in enumerate(view.offered, 1):
        row, box = box.cut_top(height, GAP)
        toggle = partial(game.toggle_ticket, ticket)
        ui.shortcut(str(number), toggle)
        control = Control(f"Offer {number}", row, toggle)
        _ticket_row(ui, row, game, ticket, control)
    move = Keep(tuple(ticket for ticket in view.offered if ticket in game.keeping))
    label, why = f"Keep {counted(len(move.tickets), 'ticket')}", None
    if objection := view.objection(move):
        label, why = f"Tick {view.keep_at_least} or more to keep", sentence(objection)
    row = box.moved(0, GAP / 2).cut_top(theme.BUTTON)[0]
    keep = partial(game.attempt, move)
    widgets.button(ui, row, label, keep, look=Look.MAIN, key="Enter", name="Keep", disabled=why)


def _ticket_row(ui: Ui, row: Box, game: AnyDesk, ticket: Ticket, control: Control) -> None:
    """One that is on offer has a box to tick."""
    report = game.counsel.reports[ticket]
    ticked = ticket in game.keeping
    offered = game.view is not None and ticket in game.view.offered
    canvas, feel = ui.canvas, ui.add(control)
    if feel.lit:
        pointing(ui).ticket = ticket
    body = draw_ticket(canvas, row, ticket, feel.lit, 30 if offered else 0)
    if offered:
        tick = Box(row.x + 10, row.centre[1] - 10, 20, 20)
        canvas.rect(tick, _GREEN if ticked else art.CREAM, 5, _GREEN if ticked else _BROWN, 1.5)
        if ticked:
            canvas.icon("check", tick.centre, theme.WHITE, 15)
    _standing(canvas, body, report, game.hints_allowed, row.h == TALL and not offered)
    if ticket == game.counsel.watched:
        canvas.rect(row, None, theme.RADIUS, theme.ACCENT, 3)
    widgets.focus_ring(canvas, row, feel)


def draw_ticket(canvas: Canvas, row: Box, ticket: Ticket, lit: bool, indent: float = 0) -> Box:
    """The paper, its cities and its points. Returns the room for a second line."""
    canvas.rect(row, art.CREAM if lit else art.PARCHMENT)
    tall = row.h == TALL
    stub, body = row.cut_right(52 if tall else 42)
    for y in range(int(row.y) + 8, int(row.bottom) - 8, 6):
        canvas.fill(Box(stub.x - 0.5, y, 1, 3), "#A8926A")
    with canvas.clipped(row):
        for edge in (row.y, row.bottom):
            canvas.circle((stub.x, edge), 4.5, theme.PANEL)
    if tall:
        word, stub = stub.inset(0, 6).cut_bottom(16)
        canvas.text("points", word, theme.TINY, _BROWN, "centre")
    style = theme.FIGURE if tall else theme.TITLE
    canvas.text(str(ticket.points), stub, style, theme.INK, "centre")
    title, second = body.inset(10, 7 if tall else 3).cut_left(indent)[1].rows(2)
    fits = canvas.width_of(str(ticket), theme.ROW_TITLE) <= title.w
    style = theme.ROW_TITLE if tall and fits else theme.CAPTION_BOLD
    canvas.text(str(ticket), title, style, theme.INK)
    return second


def draw_verdict(canvas: Canvas, box: Box, words: str, good: bool) -> None:
    icon, box = box.cut_left(14, 5)
    canvas.icon("circle-check" if good else "circle-x", icon.centre, _GREEN if good else _RED, 14)
    canvas.text(words, box, theme.CAPTION_BOLD, _GREEN if good else _RED)


def _standing(canvas: Canvas, box: Box, report: TicketReport, advised: bool, bar: bool) -> None:
    trains, routes = report.trains_needed, report.routes_needed
    if report.status is Status.DONE:
        draw_verdict(canvas, box, "Complete", good=True)
    elif not advised:
        canvas.text("Not joined yet", box, theme.CAPTION, _BROWN)
    elif trains is None or routes is None:
        draw_verdict(canvas, box, "Impossible: cut off", good=False)
    elif report.status is Status.IMPOSSIBLE:
        draw_verdict(canvas, box, f"Impossible: needs {trains} trains", good=False)
    else:
        # The fewest routes may be by another way than the fewest trains.
        words = f"At least {counted(trains, 'train')}, {counted(routes, 'route')}"
        if bar:
            track, box = box.cut_left(max(30, box.w - 172), theme.GUTTER)
            built = 1 - trains / trains_in(report.path)
            widgets.progress(canvas, track.centred(h=6), built, art.LIVERIES["teal"], "#CDBA8E")
        canvas.text(words, box, theme.CAPTION, _BROWN)
