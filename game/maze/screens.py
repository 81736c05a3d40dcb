"""The heap maze in the window: its help, its card on the menu, and its scenes."""

from functools import cache

from game.maze.dialogs import generated_match
from game.maze.scene import MazeScene
from game.maze.views.diagram import MazeDiagram
from game.maze.views.picture import BoardContents, draw_maze, path_lines
from game.maze.views.renderer import MazeRenderer
from game.shell.scene import App, Game, Scene, Screens
from game.ui.camera import Camera
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.jobs import finish
from solvers.lab import MazeProblem
from solvers.maze import Algorithm, Style, new_maze, shotgun
from solvers.maze.watch import watching

_INTRODUCTION = (
    "Take the explorer to the flag by the shortest way that you can find.",
    "Walk with the arrows, or click along a corridor. Shotgun knocks out walls, which opens short "
    "cuts.",
    "Watch races a Stack, a Queue and a Heap side by side. Fire the shotgun a few times, "
    "and see the Heap pull ahead.",
)
_RULES = {
    "Walk": (
        "Take the explorer to the flag. A step costs 1, or the number on costly ground, and √2 "
        "times that if it is diagonal. At the goal, your trail is compared with the best one."
    ),
    "One loop, three searches": (
        "A search sets out from where your walk began. "
        "It keeps a frontier of trails that it has found but not yet followed. A Stack hands "
        "back the newest, so it dives deep. A Queue hands back the oldest, so it spreads out and "
        "finds the fewest steps. The Heap hands back the most promising: that is A*."
    ),
    "g, h and f": (
        "g is what a trail has cost so far. h estimates the rest, as if there were no walls. A* "
        "orders its heap by f = g + h, Dijkstra by g alone and Greedy by h alone. Point at a cell "
        "to see all three. Why? opens the search lab, which shows each step’s code and heap."
    ),
    "The shotgun": (
        "A new maze has one way through, so no searcher can be clever. Each shot takes a tenth "
        "of the inner walls. The more open the maze, the better h guesses, and the less A* visits."
    ),
    "Edit": (
        "Draw walls and costly ground, or drag the explorer or the flag, and the finished search "
        "updates. Open reads maze text and Moving AI maps, and Save can write maze text."
    ),
}
_KEYS = {
    "Arrows": "Walk",
    "Y, U, B, N": "Walk diagonally",
    "D": "Allow diagonals",
    "S": "Shotgun",
    "H, P": "Hint, play the hint",
    "W": "Watch a race",
    "1 to 5": "Watch one searcher",
    "R": "Restart",
    "E": "Edit",
    "V": "Evaluate",
}


@cache
def _preview_contents() -> BoardContents:
    """Return the searched maze on the menu's card, which is the same at every visit."""
    first = new_maze(45, 25, seed=6)
    maze = shotgun(shotgun(first))
    (search,) = finish(watching(maze, [Algorithm.HEAP], False))
    return BoardContents(maze, first, True, search, len(search), path_lines(search.solution))


class _Preview:
    """Draws the menu's picture: a real search, cropped to fill the card."""

    def __init__(self) -> None:
        self._contents = _preview_contents()
        maze = self._contents.maze
        self._camera = Camera(Box(0, 0, maze.width, maze.height), most_zoom=9)

    def __call__(self, ui: Ui, box: Box) -> None:
        self._camera.cover(box)
        draw_maze(ui.canvas, self._camera, self._contents)


def _start(app: App, game: Game) -> Scene:
    """Return the scene of a new game, on a random maze of the default size."""
    seed = app.next_seed()
    return MazeScene(app, game, generated_match(new_maze(seed=seed), seed, Style.BACKTRACKER))


SCREENS = Screens(
    icon="grid-3x3",
    tagline="Blast the walls, then race three searches.",
    method="A* · BFS · DFS",
    introduction=_INTRODUCTION,
    rules=_RULES,
    keys=_KEYS,
    preview=_Preview,
    start=_start,
    scene=MazeScene,
    diagram=MazeDiagram,
    renderers={MazeProblem: MazeRenderer},
)
