"""The plank swamp in the window: its help, its card on the menu, and its scenes."""

from game.levels.level_list import daily_link
from game.planks.level_list import PlanksLevelList
from game.planks.match import PlanksMatch
from game.planks.scene import PlanksScene
from game.planks.views.diagram import PlanksDiagram
from game.planks.views.renderer import PlanksRenderer
from game.planks.views.swamp import Swamp
from game.shell.scene import Screens
from game.ui import theme
from game.ui.camera import Camera
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab import PlanksProblem
from solvers.planks import Level

_INTRODUCTION = (
    "Cross the swamp to the diamond. You can walk only on planks, and there are too few, so you "
    "must carry them with you.",
    "Click a stump to walk there, a plank to lift it, and a dashed gap to lay it. A plank must "
    "fit its gap exactly.",
    "Hint helps in three steps from wherever you stand, and Watch shows the computer’s search.",
)
_RULES = {
    "The aim": (
        "Get from home to the diamond, laying as few planks as you can. The swamp is full of "
        "crocodiles, so you can only walk on planks. The puzzle is Andrea Gilbert’s."
    ),
    "Planks": (
        "You can lift a plank when you stand at one of its ends, and walk while you carry it, but "
        "only one at a time. A plank lies north to south or east to west, and must fit exactly "
        "between two stumps. It cannot pass over a stump, cross another plank or lie on one."
    ),
    "The mouse": (
        "Click a stump to walk there, and a dashed gap to lay your plank. Click a plank to lift "
        "it: you will stand at the end that is nearer to your click. Any move can be reversed, so "
        "you are never stuck."
    ),
    "The solver": (
        "Hint and Solve work from wherever you stand, and are always optimal. Watch shows A* try "
        "one arrangement after another. g is the moves made, and h is a number of moves that must "
        "remain; the better h is, the fewer arrangements A* needs. Dijkstra has no h."
    ),
}
_KEYS = {
    "Arrows": "Walk, or lay the plank",
    "Enter": "Lift the plank behind you",
    "Ctrl+arrows": "Lift the plank that way",
    "H, P": "Hint in steps, play its move",
    "Shift+H": "Show the whole way",
    "A": "Solve",
    "W": "Watch the search",
    "R": "Restart",
    "E": "Edit",
    "L": "Choose a level",
}
_STUMPS = frozenset({(0, 2), (1, 2), (1, 1), (3, 2), (5, 1), (4, 3), (5, 2), (6, 2), (4, 0)})
_PICTURED = Level(7, 4, _STUMPS, (((0, 2), (1, 2)), ((1, 2), (3, 2))), (0, 2), (6, 2))


class _Preview:
    """Draws the menu's picture: a small level, with a hint to lay a plank."""

    def __init__(self) -> None:
        self._swamp = Swamp(_PICTURED, Camera(Box(-70, 10, 740, 260), 1), lettered=False)

    def __call__(self, ui: Ui, box: Box) -> None:
        swamp = self._swamp
        canvas = ui.canvas
        with canvas.clipped(box):
            swamp.draw_scenery(ui, box)
            swamp.draw_gap(canvas, (3, 2), (1, 2), theme.Fixed.FRONTIER)
            swamp.draw_gap(canvas, (3, 2), (5, 2), theme.Fixed.BEST, lit=True)
            swamp.draw_arrow(canvas, (3, 2), (5, 2))
            swamp.draw_pieces(canvas, [((0, 2), (1, 2)), ((1, 1), (1, 2))])
            swamp.draw_walker(canvas, (3, 2), 2)


SCREENS = Screens(
    icon="tree-pine",
    tagline="Cross the swamp with too few planks.",
    badge="50 levels",
    introduction=_INTRODUCTION,
    rules=_RULES,
    keys=_KEYS,
    preview=_Preview,
    start=PlanksLevelList,
    links=(daily_link(PlanksMatch),),
    scene=PlanksScene,
    diagram=PlanksDiagram,
    renderers={PlanksProblem: PlanksRenderer},
)
