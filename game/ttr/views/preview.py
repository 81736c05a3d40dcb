"""The picture on the menu: a real search, on a board with a few trains."""

from dataclasses import replace
from itertools import pairwise

from game.ttr.match import pieces_of
from game.ttr.views.art import PLAYER_COLOURS
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.board.painter import Marks
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.search.method import Algorithm
from solvers.ttr import load_board, new_game
from solvers.ttr.planner.watch import watch

# The cities along each player's trains.
_LINES = (
    ("Seattle", "Helena", "Denver", "Santa Fe", "El Paso"),
    ("San Francisco", "Los Angeles", "Phoenix", "El Paso", "Dallas", "Little Rock", "Nashville"),
    ("Vancouver", "Calgary", "Winnipeg", "Duluth", "Sault St. Marie", "Toronto", "Montreal"),
    ("Houston", "New Orleans", "Atlanta", "Raleigh", "Washington"),
)


class Preview:
    """Draws the menu's picture: a finished search from Seattle to Chicago, among some trains."""

    def __init__(self) -> None:
        self._board = BoardView(load_board())
        state = new_game(len(_LINES), seed=0)
        players = tuple(
            replace(player, routes=tuple(state.board.between(*hop)[0] for hop in pairwise(cities)))
            for player, cities in zip(state.players, _LINES, strict=True)
        )
        state = replace(state, players=players)
        places = self._board.layout.places
        search = watch(state.view(), "Seattle", "Chicago", Algorithm.DIJKSTRA, places)
        self._moment = search.trace.at(len(search.trace))
        path = frozenset(search.path or ()) - frozenset(players[0].routes)
        self._marks = Marks(pieces_of(state.view(), PLAYER_COLOURS), best=path)

    def __call__(self, ui: Ui, box: Box) -> None:
        camera = self._board.camera
        camera.box = box
        camera.zoom = max(1.0, box.w / camera.world.w * camera.world.h / box.h)
        camera.pan(0, (camera.view.centre[1] - 0.46 * camera.world.h) * camera.scale)
        with ui.canvas.clipped(box):
            self._board.draw(ui, self._marks)
            if self._board.backdrop.shown:
                self._board.draw_search(ui.canvas, self._moment)
