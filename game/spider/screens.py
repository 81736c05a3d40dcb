"""The Itsy-Bitsy Spider in the window: its help, its card on the menu, and its scenes."""

from itertools import accumulate

from game.shell.scene import App, Game, Scene, Screens
from game.spider.contents import BoardContents, ChamberTimelines, hops_of, region_around
from game.spider.match import SpiderMatch
from game.spider.scene import SpiderScene
from game.spider.views import painter
from game.spider.views.diagram import SpiderDiagram
from game.spider.views.palette import current_palette
from game.spider.views.renderer import SpiderRenderer
from game.ui import shapes
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab import SpiderProblem
from solvers.spider import built_in_mazes, solve
from solvers.spider.maze import LETTERS

_INTRODUCTION = (
    "Take the spider from the drain to the spout, through a box of chambers on several levels. "
    "Often the way up leads down first.",
    "Click a chamber or use the arrows. U climbs where there is a white arrow, and D drops "
    "through a black hole.",
    "Hint shows the next moves, and Watch floods the maze with a search.",
)
_RULES = {
    "The aim": (
        "Take the spider from the drain to the water spout in as few moves as you can. The puzzle, "
        "and the first maze, are Robert Abbott’s, from his book Mad Mazes."
    ),
    "Moving": (
        "A move goes to the next chamber: north, east, south or west where there is no wall, down "
        "through a black hole, or up where a white arrow shows an opening above. Click a chamber "
        "to walk to it, its arrow to climb, or the spider to drop."
    ),
    "The two views": (
        "The left view shows the levels pulled apart, level 0 lowest. Click one to see it from "
        "above. In a large maze, both views show the part around the spider. The wheel zooms the "
        "view from above, and a drag moves it. Over the left view, the wheel changes the level."
    ),
    "The search": (
        "Each chamber is a vertex, and each opening an edge. Watch floods it from the spider. "
        "Each chamber remembers the move that led into it, so the path is read backward from the "
        "spout. Then the spider walks it."
    ),
}
_KEYS = {
    "Arrows": "Move",
    "U, D": "Climb up, down",
    "PageUp, PageDown": "Look at another level",
    "H, P": "Hint, play the hint",
    "W": "Watch the search",
    "1 to 3": "BFS, DFS, A*",
    "R": "Restart",
    "L": "Choose a maze",
}


class _Preview:
    """Draws the menu's picture: Abbott's maze in the exploded view, with its shortest path."""

    def __init__(self) -> None:
        maze = next(iter(built_in_mazes().values()))
        directions = map(LETTERS.index, solve(maze) or "")
        cells = list(accumulate(directions, maze.step, initial=maze.cell(maze.start)))
        region = region_around(maze, maze.start, None)
        chambers = ChamberTimelines(maze, region, None).at(0)
        for index, place in enumerate(map(maze.place, cells)):
            chambers[place] = chambers[place]._replace(shade=index / len(cells))
        self._contents = BoardContents(region, chambers, hops_of(maze, region, cells))
        self._spider = painter.ExplodedView(region).point(maze.place(cells[11]))
        self._camera = Camera(Box(-135, -305, 440, 180), 1)
        self._backdrop = Backdrop(painter.paint_exploded)

    def __call__(self, ui: Ui, box: Box) -> None:
        self._camera.box = box
        palette = current_palette()
        ui.canvas.fill(box, palette.ground)
        self._backdrop.draw(ui, box, self._camera.view, (self._contents, palette))
        spider = Box.around(self._camera.to_screen(self._spider), 46, 46)
        ui.canvas.shape(shapes.placed(painter.spider(), degrees=180), painter.SPIDER_VIEW, spider)


def _start(app: App, game: Game) -> Scene:
    """Return the scene of a new game, on the first built-in maze."""
    title, maze = next(iter(built_in_mazes().items()))
    return SpiderScene(app, game, SpiderMatch(maze, title))


SCREENS = Screens(
    icon="box",
    tagline="Climb a maze to the water spout.",
    method="BFS",
    introduction=_INTRODUCTION,
    rules=_RULES,
    keys=_KEYS,
    preview=_Preview,
    start=_start,
    scene=SpiderScene,
    diagram=SpiderDiagram,
    renderers={SpiderProblem: SpiderRenderer},
)
