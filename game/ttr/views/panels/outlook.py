"""What the advisor sees ahead: the race, tickets given up, blocks, and the plan."""

from collections.abc import Sequence
from functools import partial

from game.ttr.desk import AnyDesk
from game.ttr.views import art
from game.ttr.views.panels.parts import pointing
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from game.ui.scroll import Column, scrolling
from solvers.ttr import Advice, Route, View
from solvers.ttr.advice.phrases import block_words, give_up_words, race_words
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import trains_in
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE, Cards
from solvers.wording import counted

_BLOCKS_SHOWN, _THREATS_SHOWN = 2, 5
_ABOUT_FEWEST = "Point here to see it. The plan may be longer, since long routes score more"


def say(ui: Ui, column: Column, words: str, ink: theme.Colour = theme.SOFT) -> Box:
    """A paragraph. Returns the room that it took."""
    row = column.take(ui.canvas.height_of(words, theme.CAPTION, column.w - 16), 6)
    ui.canvas.paragraph(words, row.inset(8, 0), theme.CAPTION, ink)
    return row


def draw_given_up(ui: Ui, column: Column, advice: Advice) -> None:
    for ticket, why in advice.give_up.items():
        say(ui, column, give_up_words(ticket, why), theme.BAD)


def draw_race(ui: Ui, column: Column, game: AnyDesk, view: View, advice: Advice) -> None:
    names = [seat.name for seat in game.match.seats]
    words, pressed = race_words(view, advice, names)
    widgets.heading(ui.canvas, column.take(24).inset(8, 0), "Race")
    row = say(ui, column, words, theme.BAD if pressed else theme.SOFT)
    clocks = (f"{name}: {turns}" for name, turns in zip(names, advice.clock, strict=True) if turns)
    ui.cover(
        "Race", row, "\n".join(["Turns to start the last round, if every card suits", *clocks])
    )
    blocks = [block for block in advice.blocks if block.extra_trains != 1]  # 1 is not worth a turn
    if blocks and not view.turns_left:
        widgets.heading(ui.canvas, column.take(24).inset(8, 0), "Blocks")
        for block in blocks[:_BLOCKS_SHOWN]:
            row = say(ui, column, block_words(view, block, names))
            if ui.add(Control(f"Block: {block.route}", row, hand=False)).lit:
                pointing(ui).route = block.route


def draw_plan(ui: Ui, box: Box, game: AnyDesk, view: View, advice: Advice) -> None:
    canvas, counsel, routes = ui.canvas, game.counsel, game.counsel.planned_routes
    detours = advice.outlook.detours if advice.outlook else {}
    with scrolling(ui, box, "Plan") as column:
        say(ui, column, _summary(view, routes, [r for r in routes if r in detours]), theme.TEXT)
        draw_given_up(ui, column, advice)
        show, row = partial(setattr, counsel, "show_plan"), column.take(28, 2).inset(8, 0)
        widgets.switch(ui, row, "Show the plan on the map", counsel.show_plan, show)
        if routes:
            widgets.heading(canvas, column.take(24).inset(8, 0), "Cards still needed")
            _cards(ui, column, cards_needed(routes, view.hand or {}))
        costly = [route for route in routes if detours.get(route, 0) != 0]
        if costly:
            widgets.heading(canvas, column.take(24).inset(8, 0), "Costliest to lose")
        for route in sorted(costly, key=lambda r: -(detours[r] or view.board.trains))[
            :_THREATS_SHOWN
        ]:
            more = detours[route]
            cost = "no way round" if more is None else counted(more, "more train")
            if _figure_row(ui, column, f"Threat: {route}", str(route), cost, theme.BAD):
                pointing(ui).route = route
        if advice.plan.routes:
            trains = ("" if advice.plan.exact else "about ") + counted(advice.plan.trains, "train")
            widgets.heading(canvas, column.take(24).inset(8, 0), "For comparison")
            if _figure_row(ui, column, _ABOUT_FEWEST, "The shortest network", trains, theme.SOFT):
                pointing(ui).network = advice.plan.routes


def _figure_row(
    ui: Ui, column: Column, tip: str, name: str, figure: str, ink: theme.Colour
) -> bool:
    """True while it is pointed at."""
    row = column.take(24)
    if lit := ui.add(Control(tip, row, tip=tip, hand=False)).lit:
        ui.canvas.rect(row, theme.RAISED, 6)
    used = ui.canvas.text(figure, row.inset(8, 0), theme.CAPTION, ink, "right")
    ui.canvas.text(name, row.inset(8, 0).cut_right(used + 6)[1], theme.CAPTION)
    return lit


def _summary(view: View, routes: Sequence[Route], core: Sequence[Route]) -> str:
    if not routes:
        return "No further route is planned."
    size = f"{counted(trains_in(routes), 'train')} on {counted(len(routes), 'route')}"
    words = f"{size}, with {view.trains} left."
    if not core:
        return f"{words} They are for their points: no ticket needs them."
    rest = "; the rest are for their points" * (len(core) < len(routes))
    return f"{words} Your tickets need {counted(len(core), 'route')}{rest}."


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
