"""Where the parts stand. The board is drawn last, to show what is pointed at in the panels."""

from collections.abc import Callable
from functools import partial

from game.ttr.companion.controller import Companion
from game.ttr.controller import TtrController
from game.ttr.desk import AnyDesk
from game.ttr.views.board.marks import BoardView
from game.ttr.views.board.overlays import draw_cover, draw_tunnel
from game.ttr.views.board.play import draw_board
from game.ttr.views.companion.panel import draw_panel
from game.ttr.views.companion.tray import draw_entries
from game.ttr.views.panels import players
from game.ttr.views.panels.results import draw_scores
from game.ttr.views.panels.side import draw_side_panel
from game.ttr.views.panels.tray import draw_tray
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box


def draw_game(ui: Ui, main: Box, side: Box, game: TtrController, board: BoardView) -> None:
    seats, rest = main.cut_top(players.HEIGHT, 6)
    if game.outcome:
        below, room = main.cut_bottom(52 + 26 * len(game.match.seats), theme.GUTTER)
        draw_scores(ui, below, game, game.outcome)
    else:
        players.draw_seats(ui, seats, game)
        below, room = rest.cut_bottom(136 if ui.canvas.box.h >= 840 else 106, theme.GUTTER)
        draw_tray(ui, below, game)
    draw_side_panel(ui, side, game)
    box = draw_board(ui, room, game, board)
    players.draw_last_draws(ui, seats, game)
    if game.covered:
        draw_cover(ui, box, game)
    elif game.view and game.view.tunnel and game.acting:
        draw_tunnel(ui, box, game, game.view, game.view.tunnel)


def draw_companion(ui: Ui, main: Box, side: Box, game: Companion, board: BoardView) -> None:
    room = _draw_below(ui, main, game, partial(draw_entries, ui, game=game))
    draw_panel(ui, side, game)
    draw_board(ui, room, game, board)


def _draw_below(ui: Ui, main: Box, game: AnyDesk, tray: Callable[[Box], None]) -> Box:
    """The tray, or at the end the scores. Returns the room for the board."""
    height = 96 if main.w > 900 else 80
    if game.outcome:
        below, room = main.cut_bottom(height + theme.GUTTER + theme.PLAYBACK_BAR, theme.GUTTER)
        draw_scores(ui, below, game, game.outcome)
    else:
        below, room = main.cut_bottom(height, theme.GUTTER)
        tray(below)
    return room
