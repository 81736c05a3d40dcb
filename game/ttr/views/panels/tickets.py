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
                control.tip = "Click to watch the search for its shortest path"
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
    widgets.main_button(ui, row, label, keep, name="Keep", disabled=why)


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
    _standing(canvas, body, game, report, row.h == TALL and not offered)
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


def _standing(canvas: Canvas, box: Box, game: AnyDesk, report: TicketReport, bar: bool) -> None:
    """The caption describes the path that is drawn when the ticket is pointed at."""
    counsel, ticket = game.counsel, report.ticket
    planned, path = counsel.planned_path(ticket), counsel.path_of(ticket)
    to_claim = [route for route in path if counsel.view and route not in counsel.view.owners]
    if report.status is Status.DONE:
        draw_verdict(canvas, box, "Complete", good=True)
    elif not game.hints_allowed:
        canvas.text("Not joined yet", box, theme.CAPTION, _BROWN)
    elif not path:
        draw_verdict(canvas, box, "Impossible: cut off", good=False)
    elif report.status is Status.IMPOSSIBLE and not planned:
        draw_verdict(canvas, box, f"Impossible: needs {trains_in(to_claim)} trains", good=False)
    elif counsel.on and counsel.advice and ticket in counsel.advice.give_up:
        draw_verdict(canvas, box, "The plan gives it up", good=False)
    else:
        work = f"{counted(trains_in(to_claim), 'train')}, {counted(len(to_claim), 'route')}"
        words = f"{'Plan' if planned else 'Shortest'}: {work if to_claim else 'by a station'}"
        if bar and (room := box.w - canvas.width_of(words, theme.CAPTION) - theme.GUTTER) > 30:
            track, box = box.cut_left(min(room, max(30, box.w - 182)), theme.GUTTER)
            built = 1 - trains_in(to_claim) / trains_in(path)
            widgets.progress(canvas, track.centred(h=6), built, _GREEN, "#CDBA8E")
        canvas.text(words, box, theme.CAPTION, _BROWN)
