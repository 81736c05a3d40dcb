"""What side panels share: a finished game's result, and a paragraph."""

from game.shell.views import actions
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import Action, Ui
from game.ui.scroll import Column


def draw_result(
    ui: Ui, column: Column, icon: str, title: str, again: tuple[str, Action], won: bool = True
) -> None:
    """Draw a finished game's result. `again` is the label and action of the button below it."""
    ui.canvas.icon(icon, column.take(56).centre, theme.GOLD_TEXT if won else theme.SOFT, 38)
    column.y += ui.canvas.paragraph(title, column.take(0), theme.FIGURE, theme.TEXT, "centre") + 12
    actions.play_on(ui, column.take(40, 12), *again)


def draw_note(
    canvas: Canvas,
    column: Column,
    words: str,
    colour: theme.Colour,
    style: theme.TextStyle = theme.BODY,
) -> None:
    """Draw a paragraph in a side panel's column."""
    column.y += canvas.paragraph(words, column.take(0).inset(8, 0), style, colour) + 12
