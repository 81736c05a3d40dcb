"""The Itsy-Bitsy Spider in the window: its help, its card on the menu, and its scenes."""

from game.levels.level_list import daily_link
from game.shell.scene import App, Game, Scene, Screens
from game.spider.contents import BoardContents, ChamberTimelines, Region
from game.spider.level_list import SpiderLevelList
from game.spider.match import SpiderMatch
from game.spider.scene import SpiderScene
from game.spider.views import art, painter
from game.spider.views.diagram import SpiderDiagram
from game.spider.views.palette import BRIGHT
from game.spider.views.renderer import SpiderRenderer
from game.ui import shapes
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab import SpiderProblem
from solvers.spider import built_in_mazes, new_maze

_INTRODUCTION = (
    "Take the spider from the drain to the spout, through a box of chambers on several levels. "
    "Often the way up leads down first.",
    "Walk with the arrows, or click a chamber. Click a ladder to climb it, and a hole to drop "
    "through it, or press U and D.",
    "Hint helps in three steps, and Watch floods the box with rain until it finds the spout.",
)
_RULES = {
    "The aim": (
        "Take the spider from the drain to the water spout in as few moves as you can. The puzzle, "
        "and the box that bears his name, are Robert Abbott’s, from his book Mad Mazes."
    ),
    "Moving": (
        "A move goes to the next chamber: north, east, south or west where there is no wall, down "
        "through a hole, or up a ladder. Click a chamber to walk to it, a ladder to climb it, or a "
        "hole to drop through it. The fewest moves earn three stars, and a quarter more two."
    ),
    "The two views": (
        "The left view shows the levels pulled apart, one over another. Click one to see it from "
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
    "U, D": "Climb a ladder, drop",
    "PageUp, PageDown": "Look at another level",
    "H, P": "Hint in steps, play its move",
    "Shift+H": "Show the whole way",
    "W": "Watch the search",
    "1 to 3": "BFS, DFS, A*",
    "R": "Restart",
    "L, X": "Boxes, sandbox",
    "K": "In the sandbox, choose a maze",
}


class _Preview:
    """Draws the menu's picture: the spider on one level of a box, seen from above."""

    def __init__(self) -> None:
        maze = new_maze(3, 3, 7, seed=4)
        region = Region(range(1, 2), range(3), range(7))
        self._contents = BoardContents(region, ChamberTimelines(maze, region, None).at(0))
        self._camera = Camera(painter.top_down_world(region), 1)
        self._backdrop = Backdrop(painter.paint_top_down)

    def __call__(self, ui: Ui, box: Box) -> None:
        camera = self._camera
        camera.cover(box)
        if self._backdrop.shown is None:
            ui.canvas.fill(box, BRIGHT.floors[0])
        self._backdrop.draw(ui, box, camera.view, (self._contents, 1, BRIGHT))
        side = 0.9 * painter.CELL * camera.scale
        spider = shapes.placed(art.spider(), degrees=90)
        ui.canvas.shape(spider, art.VIEW, box.centred(side, side))


def _start(app: App, game: Game, sandbox: bool = False) -> Scene:
    """Return the list of boxes, or the sandbox with Abbott's maze."""
    if not sandbox:
        return SpiderLevelList(app, game)
    title, maze = next(iter(built_in_mazes().items()))
    return SpiderScene(app, game, SpiderMatch(maze, title))


SCREENS = Screens(
    icon="box",
    tagline="Climb a maze to the water spout.",
    badge="30 boxes",
    introduction=_INTRODUCTION,
    rules=_RULES,
    keys=_KEYS,
    preview=_Preview,
    start=_start,
    scene=SpiderScene,
    diagram=SpiderDiagram,
    links=(daily_link(SpiderMatch),),
    renderers={SpiderProblem: SpiderRenderer},
)
