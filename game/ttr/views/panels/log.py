"""The panel that shows the log of a game."""

from game.ttr.controller import TtrController
from game.ttr.views import art
from game.ttr.views.panels.parts import hover
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling


def draw_log(ui: Ui, box: Box, game: TtrController) -> None:
    """Draw the log's lines, newest first. Pointing at a claim shows its route on the board."""
    canvas = ui.canvas
    match = game.match
    with scrolling(ui, box, "Log") as column:
        if not game.log:
            row = column.take(24)
            canvas.text("Each move will be listed here.", row, theme.CAPTION, theme.FAINT)
        for age, (words, seat, route) in enumerate(reversed(game.log)):
            row = column.take(canvas.height_of(words, theme.BODY, column.w - 26) + 8)
            if row.bottom < box.y or row.y > box.bottom:
                continue
            if route and ui.cover(f"Log entry {age}", row).hovered:
                canvas.rect(row, theme.RAISED, 6)
                hover(ui).route = route
            ink = theme.TEXT if age < len(match.seats) else theme.FAINT
            if seat is not None:
                colour = art.PLAYER_COLOURS[match.seats[seat].colour]
                rim = theme.either(art.PARCHMENT, art.BROWN)
                canvas.circle((row.x + 11, row.y + 13), 5.5, colour, rim, 1)
            words_box = Box(row.x + 24, row.y + 4, column.w - 26, 0)
            canvas.paragraph(words, words_box, theme.BODY, theme.GOLD_TEXT if seat is None else ink)
