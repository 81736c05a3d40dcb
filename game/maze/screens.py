"""The heap maze in the window: its help, its card on the menu, and its scenes."""

from game.levels.level_list import daily_link
from game.maze.dialogs import generated_match
from game.maze.level_list import MazeLevelList
from game.maze.match import MazeMatch
from game.maze.scene import MazeScene
from game.maze.views.diagram import MazeDiagram
from game.maze.views.renderer import MazeRenderer, ShotsRenderer
from game.maze.views.scenery import art
from game.maze.views.scenery.garden import Garden, Scenery
from game.maze.views.scenery.settings import SETTINGS
from game.shell.scene import App, Game, Scene, Screens
from game.ui import theme
from game.ui.camera import Camera
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.maze import Style, new_maze, parse_maze
from solvers.maze.problem import MazeProblem, ShotsProblem

_INTRODUCTION = (
    "Take the explorer to the flag in as few steps as you can. A puddle counts as several.",
    "Walk with the arrows, or click along a path. Face a hedge and press S to shoot it away, but "
    "choose well: shots are few, and none clears stone.",
    "Hint helps in three steps, and Watch shows how the computer finds the way. The Sandbox has "
    "mazes of any size to blast, draw and race.",
)
_RULES = {
    "Walk": (
        "Take the explorer to the flag. A step costs 1, or the number on costly ground, and √2 "
        "times that if it is diagonal. At the goal, your trail is compared with the best one."
    ),
    "Aimed shots": (
        "In a level, Shotgun clears the hedge that you face, and so does a click on a hedge beside "
        "you. It takes no step. Stone cannot be shot. The least cost earns three stars, and up to "
        "a quarter more earns two."
    ),
    "In the dark": (
        "You see only the cells beside your trail, and the flag. At the flag, your trail is set "
        "beside those of three searchers, which were just as much in the dark."
    ),
    "One loop, three searches": (
        "A search sets out from where your walk began. "
        "It keeps a frontier of trails that it has found but not yet followed. A Stack hands "
        "back the newest, so it dives deep. A Queue hands back the oldest, so it spreads out and "
        "crosses the fewest squares. The Heap hands back the most promising: that is A*."
    ),
    "g, h and f": (
        "g is what a trail has cost so far. h estimates the rest, as if there were no walls. A* "
        "orders its heap by f = g + h, Dijkstra by g alone and Greedy by h alone. Point at a cell "
        "to see all three. Why? opens the search lab, which shows each step’s code and heap."
    ),
    "The sandbox’s shotgun": (
        "A new maze has one way through, so no searcher can be clever. Each shot takes a tenth "
        "of the inner walls. The more open the maze, the better h guesses, and the less A* visits."
    ),
    "Edit": (
        "Draw hedges, stone and costly ground, set the aimed shots, or drag the explorer or the "
        "flag, and the finished search updates. Open reads maze text and Moving AI maps, and Save "
        "can write maze text."
    ),
}
_KEYS = {
    "Arrows": "Walk",
    "Y, U, B, N": "Walk diagonally",
    "D": "Allow diagonals",
    "S": "Shotgun",
    "H, P": "Hint in steps, play its move",
    "Shift+H": "Show the whole way",
    "K": "In the dark",
    "L, X": "Levels, sandbox",
    "W": "Watch a search or a race",
    "1 to 5": "Watch one searcher",
    "R": "Restart",
    "E": "Edit",
    "V": "Evaluate",
}


_PICTURED = """
    .#...#.X...#.
    .#.#.#.X.#.#.
    ...#...#.#...
    X#.###.X.###.
    .3..S#...#G..
    .###.#.X##.#.
    ...#...X.5.#.
"""


class _Preview:
    """Draws the menu's picture: the explorer taking aim at a hedge."""

    def __init__(self) -> None:
        self._scenery = Scenery(parse_maze(_PICTURED), SETTINGS[0])
        self._garden = Garden(Camera(Box(0, 0.6, 13, 6.3), most_zoom=9))

    def __call__(self, ui: Ui, box: Box) -> None:
        garden = self._garden
        maze = self._scenery.maze
        garden.camera.cover(box)
        with ui.canvas.clipped(box):
            garden.draw_scenery(ui, self._scenery)
            garden.draw(ui.canvas, art.FLAG, maze.goal)
            garden.draw(ui.canvas, art.sights(theme.WHITE), (maze.start[0] + 1, maze.start[1]))
            garden.draw(ui.canvas, art.explorer((1, 0), 0, True), maze.start)


def _start(app: App, game: Game, sandbox: bool = False) -> Scene:
    """Return the list of levels, or the sandbox with a random maze of the default size."""
    if not sandbox:
        return MazeLevelList(app, game)
    seed = app.next_seed()
    return MazeScene(app, game, generated_match(new_maze(seed=seed), seed, Style.BACKTRACKER))


SCREENS = Screens(
    icon="grid-3x3",
    tagline="Shoot a short cut through the hedges.",
    badge="40 levels",
    introduction=_INTRODUCTION,
    rules=_RULES,
    keys=_KEYS,
    preview=_Preview,
    start=_start,
    scene=MazeScene,
    diagram=MazeDiagram,
    renderers={MazeProblem: MazeRenderer, ShotsProblem: ShotsRenderer},
    links=(daily_link(MazeMatch),),
)
