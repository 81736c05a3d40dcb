"""The whole game in figures: each player's accuracy, losses and luck, and what decided it."""

from functools import partial

from game.coach.puzzle import amount
from game.coach.review import Review
from game.coach.totals import net, what_decided
from game.coach.views.badges import signed
from game.coach.views.diagram import AnyDiagram
from game.ui import theme, widgets
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.wording import percent

_COLUMN = 62
_HEAD = 30
_BALANCE = 92
_TIPS = {
    "Accuracy": "The share of best moves, leaving out those that made no difference",
    "Moves": "The chance of winning that the moves gave up, all added together",
    "Extra": "How much longer the moves made the solution",
    "Luck": "The chance gained by draws, and by how the hidden cards and tickets lay",
}
_PARTS = {
    "Start": "Each player’s chance before the deal",
    "Moves, net": "The opponents’ losses, less this player’s",
    "Draws, net": "This player’s luck in the cards and tickets drawn, less the opponents’",
    "Unforeseen": "How the hidden cards and tickets lay, and the engine’s own error",
}


def height_of(ui: Ui, review: Review) -> float:
    """Return the height that `draw_summary` needs."""
    balance = _BALANCE if _can_weigh_luck(review) else 0
    return 12 + _HEAD + _row_height(ui, review) * len(review.seats) + balance


def _row_height(ui: Ui, review: Review) -> float:
    return 30 if ui.canvas.box.h >= 800 or len(review.seats) < 3 else 22


def _can_weigh_luck(review: Review) -> bool:
    """Return whether the result can be split into luck and skill."""
    return bool(review.has_luck and review.result)


def draw_summary(ui: Ui, box: Box, review: Review, diagram: AnyDiagram) -> None:
    """Draw the table of each player's accuracy, losses and luck."""
    canvas = ui.canvas
    judge = review.judge
    widgets.panel(canvas, box)
    head, box = box.inset(8, 6).cut_top(_HEAD)
    names = ["Accuracy", "Extra" if judge.unit else "Moves"]
    if review.has_luck:
        names.append("Luck")
    cells, title = head.inset(6, 0).cut_right(_COLUMN * len(names))
    widgets.heading(canvas, title, "So far" if review.work else "Whole game")
    for name, cell in zip(names, cells.columns(len(names)), strict=True):
        canvas.text(name, cell, theme.CAPTION, theme.FAINT, "right")
        ui.cover(f"About {name}", cell, _TIPS[name])
    for seat in review.seats:
        row, box = box.cut_top(_row_height(ui, review))
        own = review.totals[seat]
        name = judge.players[seat].name
        if len(review.seats) > 1:
            tip = "Follow this player’s moves"
            control_state = ui.add(
                Control(f"Follow seat {seat + 1}", row, partial(review.follow, seat), tip=tip)
            )
            canvas.rect(row, theme.RAISED if seat == review.seat or control_state.hovered else None)
            widgets.focus_ring(canvas, row, control_state)
        cells, title = row.inset(6, 0).cut_right(_COLUMN * len(names))
        chip, title = title.cut_left(32, 6)
        diagram.draw_player(canvas, chip, seat)
        canvas.text(name, title._replace(w=title.w + 18), theme.STRONG)
        loss = amount(own.loss, "").split()[0] if judge.unit else signed(-own.loss)
        accuracy = "–" if own.accuracy is None else percent(own.accuracy)
        lost = loss, theme.SOFT if loss in ("0", "0%") else theme.BAD
        figures = (accuracy, theme.TEXT), lost, (signed(own.luck), theme.FRONTIER)
        for (words, ink), cell in zip(figures, cells.columns(len(names)), strict=False):
            canvas.text(words, cell, theme.ROW_TITLE, ink, "right")
    if _can_weigh_luck(review):
        _draw_luck_and_skill(ui, box.inset(0, 3).moved(0, 2), review)


def _draw_luck_and_skill(ui: Ui, box: Box, review: Review) -> None:
    """Draw how moves, draws and the unforeseen lead from an even start to the result."""
    canvas = ui.canvas
    totals = review.totals
    seat = review.seat
    canvas.rect(box, theme.WINDOW, 10)
    if review.work or not review.result:
        canvas.text(
            "Luck and skill are weighed at the end.", box, theme.BODY, theme.FAINT, "centre"
        )
        return
    moves = net([-each.loss for each in totals], seat)
    draws = net([each.drawn for each in totals], seat)
    rest = net([each.unforeseen for each in totals], seat)
    start = 1 / len(totals)
    end = review.result.shares[seat]
    title, box = box.inset(10, 6).cut_top(22, 4)
    canvas.text(what_decided(moves, draws, rest, end - start), title, theme.ROW_TITLE)
    # Rounded so that the figures on show add up too.
    shown = [round(part, 2) for part in (start, moves, draws)]
    figures = {
        "Start": (f"{start:.0%}", theme.TEXT),
        "Moves, net": (signed(moves), theme.BAD if moves < 0 else theme.GOOD),
        "Draws, net": (signed(draws), theme.FRONTIER),
        "Unforeseen": (signed(round(end, 2) - sum(shown)), theme.FRONTIER),
        "Result": (f"{end:.0%}", theme.TEXT),
    }
    widths = {name: canvas.width_of(name, theme.TINY) for name in figures}
    spare = (box.w - sum(widths.values())) / len(figures)
    for name, (figure, ink) in figures.items():
        cell, box = box.cut_left(widths[name] + spare)
        top, bottom = cell.inset(-8, 3).cut_top(24)
        canvas.text(figure, top, theme.COUNTER, ink, "centre")
        canvas.text(name, bottom, theme.TINY, theme.FAINT, "centre")
        ui.cover(f"Part: {name}", cell, _PARTS.get(name, ""))
