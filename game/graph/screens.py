"""A graph in the search lab in the window: its help, its card on the menu, and its scenes."""

from collections.abc import Callable

from game.graph.examples import EXAMPLES
from game.graph.gallery import Gallery
from game.graph.scene import GraphScene
from game.graph.views.preview import preview_of
from game.graph.views.renderer import GraphRenderer
from game.lab import screens as lab
from game.lab.heap.scene import HeapScene
from game.shell.scene import App, Game, Scene, Screens
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab import GraphProblem

_RULES = {
    "Your own graph": (
        "Edit draws or changes a graph. Open reads CSV, edge lists, DOT, GraphML and DIMACS, or "
        "one edge a line: A:B, A:B:weight or A:B:weight:label."
    ),
}
_KEYS = {
    "N, B": "The guide’s next or previous page",
    "E": "Edit the graph",
    "A, J, Delete": "Add a vertex, join it, remove",
    "Ctrl+arrows": "Move the vertex",
}


def _preview() -> Callable[[Ui, Box], None]:
    """Return the function that draws the lab's picture on the menu."""
    return preview_of(EXAMPLES["dijkstra"], expansions=4)


def _start(app: App, game: Game, heap: bool = False) -> Scene:
    return HeapScene(app, game) if heap else Gallery(app, game)


SCREENS = Screens(
    icon=lab.ICON,
    tagline="See why a search takes each step.",
    badge="Learn",
    rules=lab.RULES | _RULES,
    keys=lab.KEYS | _KEYS,
    preview=_preview,
    start=_start,
    start_label="Examples",
    scene=GraphScene,
    renderers={GraphProblem: GraphRenderer.of},
)
