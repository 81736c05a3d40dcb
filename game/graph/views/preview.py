"""A small picture of a real search on an example."""

from collections.abc import Callable

from game.graph.examples import Example
from game.graph.views.renderer import GraphRenderer
from game.lab.views.renderer import SearchDisplay
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab import GraphProblem, search
from solvers.lab.moment import Moment, StepSize, stopping_steps


def preview_of(example: Example, expansions: int = -1) -> Callable[[Ui, Box], None]:
    """Return a function that draws an example's first search, after so many expansions or all."""
    page = example.pages[0]
    trace = search(GraphProblem(example.drawing, page.start, page.goal), page.methods[0])
    step = int(stopping_steps(trace, StepSize.EXPANSION)[expansions])
    display = SearchDisplay(Moment(trace, step))
    renderer = GraphRenderer(example.drawing, thumbnail=True)

    def draw(ui: Ui, box: Box) -> None:
        renderer.camera.box = box
        with ui.canvas.clipped(box):
            renderer.draw(ui, display)

    return draw
