"""The ranked moves and the plan."""

from functools import partial

from game.ttr.counsel import Aim
from game.ttr.desk import AnyDesk
from game.ttr.views import art
from game.ttr.views.panels.parts import note, pointing
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from game.ui.widgets import Look
from solvers.ttr import Advice, BuildStation, Claim, Hint, Keep, Move, View
from solvers.ttr.advice.phrases import move_title, threat_cost
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import trains_in
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE, Cards, describe
from solvers.wording import counted, listed

_MOVES_SHOWN, _THREATS_SHOWN = 6, 5
_ABOUT_GOLD = (
    "These moves build the routes in gold, for the most points. Plan has the shortest way."
)
_ABOUT_CHANCES = (
    "The hidden cards and tickets are dealt many times, and each move is played to the end on the "
    "same deals. Under each chance is the lead in points that you can expect."
)
_AIM_TIPS = {
    Aim.FEWEST_TRAINS: "The smallest network that joins all your tickets together",
    Aim.MOST_POINTS: "What the hints build toward: long routes score more for each turn",
}


def draw_moves(ui: Ui, box: Box, game: AnyDesk) -> None:
    counsel = game.counsel
    if game.hints_wait:
        note(ui, box, game.hints_wait)
    elif not counsel.hints:
        _waiting(ui, box, counsel.progress)
    else:
        with scrolling(ui, box, f"Hints {game.match.cursor}") as column:
            _simulation_note(ui, column, game)
            for rank, hint in enumerate(counsel.hints[:_MOVES_SHOWN]):
                _hint_row(ui, column, game, rank, hint)
            row = column.take(0).inset(8, 0)
            column.y += ui.canvas.paragraph(_ABOUT_GOLD, row, theme.CAPTION, theme.FAINT)


def draw_plan(ui: Ui, box: Box, game: AnyDesk, view: View) -> None:
    canvas, counsel = ui.canvas, game.counsel
    if not counsel.advice:
        _waiting(ui, box, counsel.progress)
        return
    routes = counsel.planned_routes(counsel.aim)
    with scrolling(ui, box, "Plan") as column:
        aims, change = {aim: aim.value for aim in Aim}, partial(setattr, counsel, "aim")
        widgets.choice(ui, column.take(30, 8), "Aim", aims, counsel.aim, change, _AIM_TIPS)
        words = _plan_summary(view, counsel.advice, counsel.aim, len(routes), trains_in(routes))
        column.y += canvas.paragraph(words, column.take(0).inset(8, 0), theme.BODY, theme.TEXT) + 4
        show = partial(setattr, counsel, "show_plan")
        row = column.take(28, 2).inset(8, 0)
        widgets.switch(ui, row, "Show the plan on the map", counsel.show_plan, show)
        if routes:
            widgets.heading(canvas, column.take(24).inset(8, 0), "Cards still needed")
            _cards(ui, column, cards_needed(routes, view.hand or {}))
        threats = counsel.advice.plan.threats if counsel.aim is Aim.FEWEST_TRAINS else ()
        if threats:
            widgets.heading(canvas, column.take(24).inset(8, 0), "Costliest to lose")
        for threat in threats[:_THREATS_SHOWN]:
            row, cost = column.take(24), threat_cost(threat)
            name = f"Threat: {threat.route}"
            if ui.add(Control(name, row, tip=f"{threat.route}: {cost}", hand=False)).lit:
                canvas.rect(row, theme.RAISED, 6)
                pointing(ui).route = threat.route
            used = canvas.text(cost, row.inset(8, 0), theme.CAPTION, theme.BAD, "right")
            canvas.text(str(threat.route), row.inset(8, 0).cut_right(used + 6)[1], theme.CAPTION)


def _simulation_note(ui: Ui, column: Column, game: AnyDesk) -> None:
    advice, progress = game.counsel.advice, game.counsel.progress
    games = advice.rollouts if advice else 0
    if games or progress:
        row = column.take(18, 4).inset(8, 0)
        ui.cover("Games played out", row, _ABOUT_CHANCES)
        if progress:
            mark, row = row.cut_right(14, 6)
            widgets.spinner(ui, mark.centre, size=13)
        words = f"Chance to win, over {games:,} games" if games else f"{progress}…"
        ui.canvas.text(words, row, theme.TINY, theme.FAINT)


def _hint_row(ui: Ui, column: Column, game: AnyDesk, rank: int, hint: Hint) -> None:
    canvas, counsel = ui.canvas, game.counsel
    chosen, title, width = hint is counsel.chosen, _title(hint.move, game.view), column.w - 48
    width -= 47 * (hint.win_chance is not None)
    why = hint.why
    if isinstance(hint.move, Claim | BuildStation) and chosen and game.view and game.view.hand:
        why += f" Pay {describe(hint.move.pay)}."
    title_height = canvas.height_of(title, theme.STRONG, width)
    why_width = column.w - 48 if title_height > 30 else width  # if it starts below the figures
    height = title_height + canvas.height_of(why, theme.CAPTION, why_width) + 20
    row = column.take(height + (38 if chosen else 0), 6)
    if hint.move == counsel.picked and ui.revealer and ui.memory.get("Picked") != (hint.move, rank):
        ui.memory["Picked"] = hint.move, rank  # the simulations may move it down the list
        ui.revealer(row)
        ui.animate()
    feel = ui.add(Control(f"Hint {rank + 1}", row, partial(setattr, counsel, "picked", hint.move)))
    if feel.lit and isinstance(hint.move, Claim) and not chosen:
        pointing(ui).route = hint.move.route
    fill = theme.GOLD_PANEL if chosen else theme.HOVERED if feel.hovered else theme.RAISED
    canvas.rect(row, fill, border=theme.GOLD if chosen else None)
    badge = Box(row.x + 10, row.y + 8, 20, 20)
    canvas.circle(badge.centre, 10, theme.SELECTED if rank else theme.GOLD)
    canvas.text(str(rank + 1), badge, theme.SECTION, theme.TEXT if rank else theme.INK, "centre")
    words = Box(row.x + 38, row.y + 9, width, 0)
    canvas.paragraph(title, words, theme.STRONG, theme.TEXT)
    canvas.paragraph(why, words.moved(0, title_height + 2)._replace(w=why_width), theme.CAPTION)
    if hint.win_chance is not None and hint.margin is not None:
        chance, margin = Box(row.right - 50, row.y + 8, 40, 36).rows(2)
        ink = theme.TEXT if rank else theme.GOLD
        canvas.text(f"{hint.win_chance:.0%}", chance, theme.ROW_TITLE, ink, "right")
        lead = f"{round(hint.margin):+} pts".replace("-", "−")
        canvas.text(lead, margin, theme.TINY, theme.FAINT, "right")
    widgets.focus_ring(canvas, row, feel)
    if chosen:
        _hint_buttons(ui, row.inset(9).cut_bottom(30)[0], game, hint.move)


def _title(move: Move, view: View | None) -> str:
    """The offer is listed below, so a choice of tickets is named by its shorter side."""
    if isinstance(move, Keep) and view:
        left = [str(ticket) for ticket in view.offered if ticket not in move.tickets]
        if len(left) < len(move.tickets) > 1:
            return f"Keep all but {listed(left)}" if left else "Keep them all"
    return move_title(move)


def _hint_buttons(ui: Ui, box: Box, game: AnyDesk, move: Move) -> None:
    if ticket := game.counsel.ticket_behind_hint():
        eye, box = box.cut_right(84, 6)
        tip = f"Watch the search for {ticket}"
        widgets.button(ui, eye, "Watch", game.counsel.watch_hint, icon="eye", key="W", tip=tip)
    label = "Keep these" if isinstance(move, Keep) else "Play this move"
    if isinstance(move, Claim):
        label = f"Claim for {counted(move.route.points, 'point')}"
    play = partial(game.attempt, move)
    why = None if game.acting else "A bot holds this seat"
    if game.counsel.settling:
        label, why = "Weighing…", "The moves are being played out"
    widgets.button(ui, box, label, play, look=Look.MAIN, key="P", name="Play hint", disabled=why)


def _plan_summary(view: View, advice: Advice, aim: Aim, routes: int, trains: int) -> str:
    if not routes:
        return "No ticket needs another route." if view.tickets else "Keep some tickets first."
    size = f"{counted(trains, 'train')} on {counted(routes, 'route')}; {view.trains} are left."
    if aim is Aim.MOST_POINTS:
        return size
    exact = "No plan takes fewer." if advice.plan.exact else "This is an estimate."
    return f"{size} {'That is not enough for them all.' if trains > view.trains else exact}"


def _cards(ui: Ui, column: Column, needed: Cards) -> None:
    if not needed:
        row = column.take(22, 4).inset(8, 0)
        ui.canvas.text("You hold them all.", row, theme.CAPTION, theme.GOOD)
    kinds = list(needed)
    for first in range(0, len(kinds), 5):
        cells = column.take(24, 4).inset(8, 0).columns(5, 4)
        for colour, cell in zip(kinds[first : first + 5], cells, strict=False):
            kind = "of any one colour a route" if colour == GREY else colour
            ui.cover(f"Needed: {colour}", cell, f"{needed[colour]} {kind}. Locomotives fill any")
            _card_chip(ui.canvas, cell, colour, needed[colour])


def _card_chip(canvas: Canvas, cell: Box, colour: str, count: int) -> None:
    ground = GREY if colour == LOCOMOTIVE else colour
    ink = art.ink_on(ground)
    canvas.rect(cell, art.CARD_COLOURS[ground], 6)
    if colour in (GREY, LOCOMOTIVE):
        words = f"{count} {'any' if colour == GREY else 'wild'}"
        canvas.text(words, cell, theme.CAPTION_BOLD, ink, "centre")
        return
    mark, figure = cell.inset(4, 0).columns(2)
    canvas.shape(art.symbol(colour, ink), Box(-6, -6, 12, 12), mark.centred(18, 18))
    canvas.text(str(count), figure, theme.STRONG, ink, "centre")


def _waiting(ui: Ui, box: Box, progress: str | None) -> None:
    if progress:
        widgets.spinner(ui, (box.centre[0], box.y + 56))
    note(ui, box, f"{progress}…" if progress else "There is no advice. Press H twice to retry.")
