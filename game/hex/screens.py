"""Hex in the window: its help, its card on the menu, and its scenes."""

from game.hex.course.scene import CourseScene
from game.hex.layout import Layout
from game.hex.portraits import PORTRAITS
from game.hex.scene import HexScene
from game.hex.setup import NewGame
from game.hex.views import art
from game.hex.views.diagram import HexDiagram
from game.hex.views.marks import BoardView
from game.shell.scene import App, Game, MenuLink, Scene, Screens
from game.ui import theme
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.hex import Position, cell_named

_INTRODUCTION = (
    "Black must join the top edge to the bottom with a chain of stones, and White the left to the "
    "right. Exactly one of you will.",
    "Take turns to click an empty cell. Do not build stone by stone: two stones that share two "
    "empty neighbours are as good as joined.",
    "New to Hex? Learn to play has ten short lessons. In a game, Hint suggests a move.",
)
_RULES = {
    "The aim": (
        "Take turns to put a stone on any empty cell. Black wins by joining the top edge to the "
        "bottom, and White the left to the right. A full board always has exactly one winner."
    ),
    "The swap rule": (
        "Going first is a large advantage. With this option, White may answer the first stone by "
        "taking it over, mirrored. So Black does best to open with a move that is only fair."
    ),
    "Opponents": (
        "Each of the computer’s players is a little stronger than the last. A game without hints, "
        "analysis or undo moves your own rating, which then suggests whom to play. Options can "
        "give whoever starts some extra stones, as a handicap."
    ),
    "Bridges": (
        "Two stones that share two empty neighbours cannot be parted: if your opponent takes one "
        "of those cells, take the other. Most of Hex is building bridges, and blocking from afar. "
        "An edge template is a pattern of empty cells that joins a stone to its edge as surely."
    ),
    "The two engines": (
        "Hint runs a tree search, guided by a small learned network. It says when it has a proof. "
        "Watch shows a far simpler idea: fill the board at random many times, and see which "
        "move wins most often."
    ),
    "Study": (
        "In a study nobody replies, and the engine thinks until you stop it. Point at a candidate "
        "to see its line. Links shows bridges, edge templates and where a threat must be met. "
        "Solve proves who wins, on small boards and in endings."
    ),
    "The course": (
        "Ten short lessons, and puzzles in four grades. You play each against the best defence, "
        "and the solver checks every move. A hint gives the idea, then the place, then the move."
    ),
    "Records": (
        "Click a move in the list to go back to it. Playing from there starts a new line, and the "
        "old one is kept. Open reads SGF and Little Golem files, and Save can write SGF."
    ),
}
_KEYS = {
    "Arrows, Enter": "Choose a cell, play it",
    "S": "Swap",
    "H, P": "Hint, play the hint",
    "W, U": "Watch random fills, test one",
    "R": "Restart",
    "E": "Edit",
    "V": "Review",
    "A, C, O": "Study, write a comment, solve",
    "L, T, N, F": "Show links, paths, numbers, heat",
    "X, K": "The swap map, the course",
    "D": "Turn the board",
    "G": "The games of a collection",
    "Ctrl+Up, Ctrl+Down": "Another variation, in a study",
    "1 to 5": "Mark cells, in a study",
    "J, Delete": "Game details, delete a variation",
    "PageUp, PageDown": "The move before, the next",
    "Wheel": "The same in a study; Ctrl zooms",
    "Y": "Accept an offer to resign",
    "Ctrl+C, Ctrl+V": "Copy a link, open one",
}
_PICTURED = ("e5", "f6", "d7", "e6", "c6", "d8", "g5", "e8", "g7", "h5")
_HEAT = {"f7": 0.7, "f5": 0.3, "g6": 1, "h6": 0.4, "d6": 0.1, "e7": 0.5, "f8": 0.2, "h7": 0}


class _Preview:
    """Draws the picture on Hex's card in the menu."""

    def __init__(self) -> None:
        self._view = BoardView(Layout(11))
        self._position = Position.empty().after(*_PICTURED)
        self._view.camera.world = Box.around(self._view.layout.point((4.6, 5.5)), 400, 230)
        self._view.camera.fit()

    def __call__(self, ui: Ui, box: Box) -> None:
        view = self._view
        canvas = ui.canvas
        view.camera.cover(box)
        with canvas.clipped(box):
            view.draw_board(ui, box, lettered=False)
            for name, heat in _HEAT.items():
                view.draw_tint(canvas, [cell_named(name)], theme.mix(art.COOL, art.HOT, heat))
            view.draw_stones(canvas, self._position)
            view.draw_ring(canvas, cell_named("g6"), theme.Fixed.BEST)


def _start(app: App, game: Game, course: bool = False, opponent: str | None = None) -> Scene:
    return CourseScene(app, game) if course else NewGame(app, game, opponent)


_LESSONS = MenuLink(
    "Learn to play", "graduation-cap", lambda app, game: app.start(game, course=True)
)


SCREENS = Screens(
    icon="hexagon",
    tagline="Join your two edges with stones.",
    badge="2 players",
    introduction=_INTRODUCTION,
    rules=_RULES,
    keys=_KEYS,
    preview=_Preview,
    start=_start,
    scene=HexScene,
    diagram=HexDiagram,
    portraits=PORTRAITS,
    lessons=_LESSONS,
    links=(_LESSONS,),
)
