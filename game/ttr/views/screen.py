"""The layout of a game's screen."""

from game.ttr.controller import TtrController
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.board.interaction import draw_board
from game.ttr.views.board.overlays import draw_cover, draw_tunnel
from game.ttr.views.panels import players
from game.ttr.views.panels.results import draw_scores
from game.ttr.views.panels.side import draw_side_panel
from game.ttr.views.panels.tray import draw_tray
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box


def draw_game(ui: Ui, main: Box, side: Box, game: TtrController, board: BoardView) -> None:
    """Draw a game's whole screen. The board comes after the panels, to show what they point at."""
    seats, rest = main.cut_top(players.HEIGHT, 6)
    if game.outcome:
        below, room = main.cut_bottom(52 + 26 * len(game.match.seats), theme.GUTTER)
        draw_scores(ui, below, game, game.outcome)
    else:
        click = "" if game.match.people else "Click for the hand."
        players.draw_seats(ui, seats, game, game.public, game.active_seat, click)
        below, room = rest.cut_bottom(136 if ui.canvas.box.h >= 840 else 106, theme.GUTTER)
        draw_tray(ui, below, game)
    draw_side_panel(ui, side, game)
    box = draw_board(ui, room, game, board)
    players.draw_last_draws(ui, seats, game)
    if game.can_hurry and not game.hurrying:
        players.draw_hurry(ui, box, game.hurry)
    if game.covered:
        draw_cover(ui, box, game)
    elif game.view and game.view.tunnel and game.acting:
        draw_tunnel(ui, box, game, game.view, game.view.tunnel)
