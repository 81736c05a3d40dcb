"""What side panels share: the count against the best, the hint, and the result."""

from collections.abc import Callable
from typing import Any

from game.shell.controller import Controller
from game.shell.views import actions
from game.ui import theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Action, Ui
from game.ui.scroll import Column
from game.ui.widgets import ButtonStyle
from solvers.jobs import Work

_ROUNDING = 1e-6


def draw_score(
    canvas: Canvas,
    column: Column,
    title: str,
    count: float,
    best: float | None,
    onward: float | None,
    arrived: bool,
    write: Callable[[float], str] = "{:,}".format,
) -> None:
    """Draw a puzzle's count so far against the best possible, with a bar.

    `onward` is the least still needed, if that is known and may be shown.
    """
    widgets.heading(canvas, column.take(24).inset(8, 0), title)
    row = column.take(46).inset(8, 0)
    used = canvas.text(write(count), row, theme.BIG_FIGURE)
    if best is not None:
        words = row.cut_left(used + 10)[1].moved(0, 7)
        canvas.text(f"of {write(best)} at best", words, theme.PROSE, theme.SOFT)
    bar = column.take(8, 12).inset(8, 0)
    over = best is not None and count > best + _ROUNDING
    widgets.progress(canvas, bar, count / best if best else 0, theme.BEST if over else theme.TEXT)
    if best is not None and onward is not None:
        extra = count + onward - best
        if extra > _ROUNDING:
            label = f"{write(extra)} over" if arrived else f"On course for +{write(extra)}"
            colour = theme.GOLD_TEXT
        else:
            label = "Perfect" if arrived else "On a best path"
            colour = theme.GOOD
        widgets.chip(canvas, (row.right, row.y - 12), label, colour)


def draw_hint(
    ui: Ui,
    column: Column,
    on: bool,
    toggle: Action,
    advice: tuple[str, str] | Work,
    play: Action | None,
    look: ButtonStyle = ButtonStyle.PLAIN,
) -> None:
    """Draw the Hint button, or while `on`, the advice and a button that plays it.

    `advice` is a title and a reason, or the progress of the search for them.
    """
    canvas = ui.canvas
    if not on:
        box = column.take(theme.BUTTON, 8)
        tip = "Show the best next move"
        actions.show_hints(ui, box, toggle, tip, look)
        return
    box = column.take(112, 8)
    canvas.rect(box, theme.GOLD_PANEL, border=theme.BEST)
    bottom, words = box.inset(9).cut_bottom(30)
    close, head = words.cut_top(22)[0].cut_right(22, 2)
    if isinstance(advice, Work):
        widgets.working(ui, box.inset(9).centred(h=36), *advice)
    else:
        icon, head = head.cut_left(20, 6)
        canvas.icon("lightbulb", icon.centre, theme.GOLD_TEXT)
        canvas.text(advice[0], head, theme.ROW_TITLE)
        canvas.paragraph(advice[1], words.cut_left(26)[1].moved(0, 25), theme.CAPTION)
    if play:
        widgets.button(ui, bottom, "Play this move", play, look=look, key="P", name="Play hint")
    actions.hide_hints(ui, close, toggle)


def draw_result(
    ui: Ui, column: Column, icon: str, title: str, again: tuple[str, Action], won: bool = True
) -> None:
    """Draw a finished game's result. `again` is the label and action of the button below it."""
    ui.canvas.icon(icon, column.take(56).centre, theme.GOLD_TEXT if won else theme.SOFT, 38)
    column.y += ui.canvas.paragraph(title, column.take(0), theme.FIGURE, theme.TEXT, "centre") + 12
    actions.play_on(ui, column.take(40, 12), *again)


def draw_review_offer(ui: Ui, column: Column, controller: Controller[Any]) -> None:
    """Draw the Review button under a solved puzzle's result, and say if hints were used."""
    actions.review(ui, column.take(theme.BUTTON, 8), controller.review)
    if controller.match.is_aided(controller.match.node):
        ui.canvas.text("Solved with hints", column.take(20, 8), theme.BODY, theme.SOFT, "centre")


def draw_note(
    canvas: Canvas,
    column: Column,
    words: str,
    colour: theme.Colour,
    style: theme.TextStyle = theme.BODY,
) -> None:
    """Draw a paragraph in a side panel's column."""
    column.y += canvas.paragraph(words, column.take(0).inset(8, 0), style, colour) + 12
