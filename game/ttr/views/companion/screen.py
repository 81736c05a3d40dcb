"""The layout of the companion's screen."""

from dataclasses import replace

from game.ttr.companion.controller import CompanionController
from game.ttr.companion.prompts import next_prompt
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.board.interaction import draw_board
from game.ttr.views.companion.bar import draw_bar, draw_labels
from game.ttr.views.companion.panel import draw_panel
from game.ttr.views.companion.tray import draw_replacements, draw_tray
from game.ttr.views.panels import players
from game.ttr.views.panels.results import draw_scores
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box


def draw_companion(
    ui: Ui, main: Box, side: Box, game: CompanionController, board: BoardView
) -> None:
    """Draw the companion's whole screen. What asks for keys is drawn last, so that it gets them."""
    if game.outcome:
        below, room = main.cut_bottom(52 + 26 * len(game.match.seats), theme.GUTTER)
        winners = () if game.unrevealed else game.outcome.winners
        draw_scores(ui, below, game, replace(game.outcome, winners=winners))
        draw_panel(ui, side, game)
        draw_board(ui, room, game, board)
        return
    seats, room = main.cut_top(players.HEIGHT, 6)
    tray, room = room.cut_bottom(112 if ui.canvas.box.h >= 840 else 92, 6)
    bar, room = room.cut_bottom(50, 6)
    click = "Click to correct them." if game.correcting else "Click if it is their turn."
    lit = game.chosen if game.table.turn is None and not game.correcting else game.mover
    players.draw_seats(ui, seats, game, game.table.view, lit, click)
    slots = draw_tray(ui, tray, game)
    draw_panel(ui, side, game)
    box = draw_board(ui, room, game, board)
    players.draw_last_draws(ui, seats, game)
    prompt = next_prompt(game)
    draw_bar(ui, bar, game, prompt)
    draw_labels(ui, box, game, board)
    if not prompt.pick:  # two sets of colours at once would be confusing
        draw_replacements(ui, slots, game)
