"""What the advisor sees ahead: tickets given up, threats, blocks, and the plan."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.ttr.base_controller import AnyTtrController
from game.ttr.views import art
from game.ttr.views.board.notes import NoteKind, draw_sign
from game.ttr.views.panels.parts import fit_text, hover
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.ttr import Advice, Claim, Keep, Move, Route, View
from solvers.ttr.advice.phrases import block_words, give_up_words, move_title
from solvers.ttr.advice.plan_details import claimed_by
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import trains_in
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE, Cards
from solvers.wording import counted, listed

_BLOCKS_SHOWN = 2
_THREATS_SHOWN = 5
_ABOUT_FEWEST = "Point here to see it. The plan may be longer, since long routes score more"


class RouteWarning(NamedTuple):
    """A route to warn of: one that the plan could lose, or one that would block a rival."""

    kind: NoteKind
    route: Route
    words: str


def draw_paragraph(
    ui: Ui,
    column: Column,
    words: str,
    ink: theme.OptionalColour = None,
    style: theme.TextStyle = theme.BODY,
) -> Box:
    """Draw a paragraph as the column's next row, and return the box that it took."""
    row = column.take(ui.canvas.height_of(words, style, column.w - 12), 6)
    ui.canvas.paragraph(words, row.inset(6, 0), style, ink or theme.SOFT)
    return row


def figure_row(ui: Ui, column: Column, name: str, figure: str, tip: str = "") -> bool:
    """Draw a row with a name and a figure, and return whether it is pointed at."""
    row = column.take(24)
    if lit := ui.add(Control(f"{name}: {figure}", row, tip=tip, hand=False)).highlighted:
        ui.canvas.rect(row, theme.RAISED, 6)
    used = ui.canvas.text(figure, row.inset(6, 0), theme.CAPTION, theme.SOFT, "right")
    fit_text(ui.canvas, name, row.inset(6, 0).cut_right(used + 6)[1], theme.BODY, theme.TEXT)
    return lit


def title_of(game: AnyTtrController, move: Move, brief: bool = False) -> str:
    """Return a move's title, naming several tickets by their letters.

    `brief` is for a row of a list. That shows no payment, so a claim names its colour if the
    halves of a double route differ.
    """
    if isinstance(move, Keep) and game.view and move.tickets[1:]:
        letters = listed(sorted(map(game.jobs.letter_of, move.tickets)))
        return f"Keep {'' if brief else 'tickets '}{letters}"
    if brief and isinstance(move, Claim):
        halves = {half.colour for half in game.match.board.between(*move.route.cities)}
        if len(halves) > 1:
            return f"{move_title(move)}, {move.route.colour}"
    return move_title(move)


def draw_given_up(ui: Ui, column: Column, advice: Advice) -> None:
    """Draw a paragraph for each ticket that the plan gives up, with the reason."""
    for ticket, why in advice.give_up.items():
        draw_paragraph(ui, column, give_up_words(ticket, why), theme.BAD)


def route_warnings(game: AnyTtrController, view: View, advice: Advice) -> list[RouteWarning]:
    """Return warnings of the route that the plan can least spare, and of routes worth blocking."""
    if view.turns_left or not advice.outlook:
        return []
    names = [seat.name for seat in game.match.seats]
    claim = claimed_by(view, advice.moves[0].move)
    wanted = {block.route.cities: block.seat for block in advice.blocks}
    costs = {
        route: view.board.trains if more is None else more
        for route, more in advice.outlook.detours.items()
        if more != 0 and not (claim and claim[0] == route)
    }
    found = []
    for route in sorted(costs, key=lambda r: (r.cities not in wanted, -costs[r]))[:1]:
        if advice.outlook.detours[route] is None:
            words = "There is no way round it"
        else:
            words = f"The way round it takes {counted(costs[route], 'more train')}"
        if route.cities in wanted:
            words += f", and {names[wanted[route.cities]]} probably needs it too"
        found.append(RouteWarning(NoteKind.THREAT, route, f"{words}."))
    # A block that costs a rival just one more train is not worth a turn.
    blocks = [block for block in advice.blocks if block.extra_trains != 1]
    for block in blocks[:_BLOCKS_SHOWN]:
        if all(each.route.cities != block.route.cities for each in found):
            words = block_words(view, block, names).replace(f"needs {block.route}", "needs it", 1)
            found.append(RouteWarning(NoteKind.BLOCK, block.route, words))
    return found


def draw_route_warnings(
    ui: Ui, column: Column, game: AnyTtrController, view: View, advice: Advice
) -> None:
    """Draw a row for each threat and block. Pointing at one shows its route on the board."""
    canvas = ui.canvas
    for index, (kind, route, words) in enumerate(route_warnings(game, view, advice)):
        if not index:
            widgets.rule(canvas, column.take(3, 5).inset(6, 0))
        row = column.take(canvas.height_of(words, theme.BODY, column.w - 42) + 22, 5)
        label, ink = (
            ("Threat: ", theme.BAD) if kind is NoteKind.THREAT else ("Block: ", theme.FRONTIER)
        )
        if ui.add(Control(f"{label}{route}", row, hand=False)).highlighted:
            canvas.rect(row, theme.RAISED, 6)
            hover(ui).route = route
        icon, rest = row.inset(6, 0).cut_left(22, 8)
        draw_sign(canvas, icon._replace(h=22), kind)
        title, rest = rest.cut_top(21)
        used = canvas.text(label, title, theme.ROW_TITLE, ink)
        fit_text(canvas, str(route), title.cut_left(used)[1], theme.PROSE, theme.TEXT)
        canvas.paragraph(words, rest, theme.BODY, theme.SOFT)


def draw_plan(ui: Ui, box: Box, game: AnyTtrController, view: View, advice: Advice) -> None:
    """Draw the Plan tab: its size, the cards still needed, and the routes costliest to lose."""
    canvas = ui.canvas
    jobs = game.jobs
    routes = game.jobs.planned_routes
    detours = advice.outlook.detours if advice.outlook else {}
    with scrolling(ui, box, "Plan") as column:
        draw_paragraph(
            ui, column, _summary(view, routes, [r for r in routes if r in detours]), theme.TEXT
        )
        draw_given_up(ui, column, advice)
        show = partial(setattr, jobs, "show_plan")
        row = column.take(28, 2).inset(6, 0)
        widgets.switch(ui, row, "Show the plan on the map", jobs.show_plan, show)
        if routes:
            widgets.heading(canvas, column.take(24).inset(6, 0), "Cards still needed")
            _cards(ui, column, cards_needed(routes, view.hand or {}))
        costly = [route for route in routes if detours.get(route, 0) != 0]
        if costly:
            widgets.heading(canvas, column.take(24).inset(6, 0), "Costliest to lose")
        costly.sort(key=lambda route: -(detours[route] or view.board.trains))
        for route in costly[:_THREATS_SHOWN]:
            more = detours[route]
            cost = "no way round" if more is None else counted(more, "more train")
            if figure_row(ui, column, str(route), cost):
                hover(ui).route = route
        if advice.plan.routes:
            trains = ("" if advice.plan.exact else "about ") + counted(advice.plan.trains, "train")
            widgets.heading(canvas, column.take(24).inset(6, 0), "For comparison")
            if figure_row(ui, column, "The shortest network", trains, _ABOUT_FEWEST):
                hover(ui).network = advice.plan.routes


def _summary(view: View, routes: Sequence[Route], core: Sequence[Route]) -> str:
    """Return sentences on the plan's size, and on how many of its routes the tickets need."""
    if not routes:
        return "No further route is planned."
    size = f"{counted(trains_in(routes), 'train')} on {counted(len(routes), 'route')}"
    words = f"{size}, with {view.trains} left."
    if not core:
        return f"{words} They are for their points: no ticket needs them."
    rest = "; the rest are for their points" if len(core) < len(routes) else ""
    return f"{words} Your tickets need {counted(len(core), 'route')}{rest}."


def _cards(ui: Ui, column: Column, needed: Cards) -> None:
    """Draw a chip with a count for each colour of card that the plan still needs."""
    if not needed:
        row = column.take(22, 4).inset(6, 0)
        ui.canvas.text("You hold them all.", row, theme.CAPTION, theme.GOOD)
    kinds = list(needed)
    for first in range(0, len(kinds), 5):
        cells = column.take(24, 4).inset(6, 0).columns(5, 4)
        for colour, cell in zip(kinds[first : first + 5], cells, strict=False):
            kind = "for grey routes, each paid in one colour" if colour == GREY else colour
            ui.cover(f"Needed: {colour}", cell, f"{needed[colour]} {kind}")
            _card_chip(ui.canvas, cell, colour, needed[colour])


def _card_chip(canvas: Canvas, cell: Box, colour: str, count: int) -> None:
    """Draw a count of cards on a chip of their colour."""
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
