"""The swamp in the search lab: one state at a time, with what the heuristic sees in it."""

from functools import lru_cache
from itertools import pairwise

from game.lab.views.renderer import ProblemRenderer, SearchDisplay, bold
from game.planks.layout import camera_for
from game.planks.views.swamp import Swamp
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.costs import amount
from solvers.lab import PlanksProblem
from solvers.lab.moment import Moment
from solvers.planks.estimates import fewest_gaps
from solvers.planks.rules import State, span, walks
from solvers.search.problem import FROM_TRACE, Id
from solvers.wording import counted

_WATER, _STUMP, _PLANK = "#1F5852", "#C9A26B", "#F2D9A6"
_gaps = lru_cache(maxsize=64)(fewest_gaps)


class PlanksRenderer(ProblemRenderer):
    """Draws one state of a search over the planks, since the whole graph has no layout."""

    has_pictures = True

    def __init__(self, problem: PlanksProblem) -> None:
        self._problem = problem
        self.camera = camera_for(problem.level)
        self._swamps: dict[Box, Swamp] = {}  # In a race, each lane keeps its own scenery.

    def node_at(self, point: Point) -> None:
        return None

    def node_toward(self, id: Id | None, arrow: str) -> None:
        return None

    def draw(self, ui: Ui, display: SearchDisplay) -> None:
        canvas = ui.canvas
        level = self._problem.level
        moment = display.moment
        style = bold(13 * display.size)
        caption, box = self.camera.box.cut_bottom(2 * style.line_height, 4)
        if box not in self._swamps:
            newest = dict(list(self._swamps.items())[-3:])
            self._swamps = newest | {box: Swamp(level, self.camera)}
        swamp = self._swamps[box]
        swamp.draw_scenery(ui, box)
        id, role = self._subject(display)
        state = self._problem.start if id is None else self._problem.node_of(id)
        if not state:
            return
        _, gaps = _gaps(level, state)
        for gap in gaps:
            swamp.draw_gap(canvas, *gap, theme.GOLD, lit=True)
        swamp.draw_pieces(canvas, state.planks, diamond=state.at != level.goal)
        for stump in walks(state.planks, state.at):
            swamp.draw_ring(canvas, stump, theme.Fixed.CURRENT)
        swamp.draw_walker(canvas, state.at, 0, won=state.at == level.goal)
        if moment and id is not None and (node := moment.trace.node_with(id)) is not None:
            words = f"{role}{moment.trace.name(node)}. {_explain_h(moment, node, len(gaps))}"
            canvas.paragraph(words, caption.inset(6, 0).cut_right(40)[1], style, theme.TEXT)

    def _subject(self, display: SearchDisplay) -> tuple[Id | None, str]:
        """Return the id of the state to draw, and the words that begin its caption.

        It is the state that the lab's current step is about, unless the person has chosen one.
        """
        moment = display.moment
        picked = display.witness or display.chosen
        if not moment or picked:
            return picked, "State "
        if display.by_line and moment.on_edge:
            return moment.trace.ids[moment.row.node], "The neighbour: "
        if display.upcoming is not None:
            return moment.trace.ids[display.upcoming], "Next: "
        return moment.trace.ids[moment.current or 0], "Last taken: "

    def draw_picture(self, canvas: Canvas, box: Box, id: Id) -> None:
        level = self._problem.level
        state = self._problem.node_of(id) or State((0, 0), frozenset())
        side = min(box.w / level.width, box.h / level.height)
        left, top, _, _ = box.centred(side * (level.width - 1), side * (level.height - 1))

        def at(stump: tuple[int, int]) -> Point:
            return left + side * stump[0], top + side * stump[1]

        canvas.rect(box, _WATER, 5)
        route, gaps = _gaps(level, state) if state.at in level.stumps else ((), ())
        for ends in pairwise(route):
            if span(*ends) in gaps:
                canvas.stroke(list(map(at, ends)), theme.GOLD_DARK, max(1, side / 6))
        for plank in state.planks:
            canvas.stroke(list(map(at, plank)), _PLANK, max(2, side / 3))
        for stump in level.stumps:
            canvas.circle(at(stump), max(1.2, side / 6), _STUMP)
        canvas.circle(at(level.goal), max(2.5, side / 3), theme.Fixed.FRONTIER)
        canvas.circle(at(state.at), max(2.5, side / 3), theme.Fixed.CURRENT)


def _explain_h(moment: Moment, node: int, gaps: int) -> str:
    """Return the sentences that explain a node's h, given the gaps on its best route."""
    method = moment.trace.method
    h = moment.trace.h.item(node)
    if not gaps:
        return "No gap lies between the walker and the diamond." if h == 0 else ""
    words = f"The best way to the diamond has {counted(gaps, 'gap')}, in gold."
    if not method or method.key != "f" or not method.weight or method.heuristic == "zero":
        return words
    if method.heuristic == FROM_TRACE:  # neither the gaps nor the patterns explain that h
        return words
    h /= method.weight
    if h > gaps + 1e-6:
        return f"{words} Simpler puzzles, with only some of the planks, raise h to {amount(h)}."
    return f"{words} Each needs a move, so h = {gaps}."
