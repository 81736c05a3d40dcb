"""A small picture of a real search on an example."""

from collections.abc import Callable

from game.graph.examples import Example
from game.graph.views.stage import GraphStage
from game.lab.views.stage import Sight
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.lab import GraphProblem, search
from solvers.lab.moment import Grain, Moment, stops


def preview_of(example: Example, expansions: int = -1) -> Callable[[Ui, Box], None]:
    page = example.pages[0]
    problem = GraphProblem(example.drawing, page.start, page.goal)
    record, stage = search(problem, page.methods[0]), GraphStage(example.drawing, plain=True)
    sight = Sight(Moment(record, int(stops(record, Grain.EXPANSION)[expansions])))

    def draw(ui: Ui, box: Box) -> None:
        stage.camera.box = box
        with ui.canvas.clipped(box):
            stage.draw(ui, sight)

    return draw
