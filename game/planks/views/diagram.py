"""Draws the plank swamp for the coach: a move in a review, and a game's thumbnail."""

from game.coach.views.diagram import MoveDiagram, ReviewedMove, Thumbnail, add_zoom, draw_labels
from game.planks.judge import PlanksJudge
from game.planks.layout import CELL, camera_for, world_of
from game.planks.match import ActionSequence, PlanksMatch, stumps_visited
from game.planks.views import scenery
from game.planks.views.swamp import Swamp
from game.shell.history import AnyNode
from game.ui import shapes, theme
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box, Point, between
from solvers.planks import Verb
from solvers.planks.rules import Point as Stump


class PlanksDiagram(MoveDiagram[PlanksJudge]):
    """The coach's pictures of a position in the plank swamp."""

    def __init__(self, match: PlanksMatch) -> None:
        super().__init__(PlanksJudge(match))
        self._swamp = Swamp(match.start.level, camera_for(match.start.level))

    def draw(self, ui: Ui, box: Box, reviewed: ReviewedMove) -> None:
        canvas = ui.canvas
        level = reviewed.before.state.level
        state = reviewed.before.state.state
        if self._swamp.level != level:
            self._swamp = Swamp(level, camera_for(level))
        swamp = self._swamp
        with canvas.clipped(box):
            swamp.draw_scenery(ui, box)
            swamp.draw_pieces(canvas, state.planks)
            played = self._draw_move(canvas, state.at, reviewed.after.move, reviewed.colour)
            better = reviewed.better and self._draw_move(
                canvas, state.at, reviewed.better, theme.GOLD
            )
            swamp.draw_walker(canvas, state.at, state.carried)
            draw_labels(canvas, reviewed, played, better, 22 * swamp.camera.scale)
        add_zoom(ui, box, swamp.camera)

    def thumbnail(self, node: AnyNode) -> Thumbnail:
        level = node.state.level
        state = node.state.state

        def at(stump: Stump) -> Point:
            return stump[0] * CELL, stump[1] * CELL

        shape = "".join(
            shapes.line(map(at, plank), stroke="#F2D9A6", width=34) for plank in state.planks
        )
        shape += "".join(shapes.circle(at(stump), 26, fill="#C9A26B") for stump in level.stumps)
        shape += shapes.circle(at(level.goal), 34, fill=theme.Fixed.FRONTIER)
        shape += shapes.circle(at(state.at), 34, fill=theme.Fixed.CURRENT)
        return Thumbnail(shape, world_of(level), scenery.WATER)

    def _draw_move(
        self, canvas: Canvas, at: Stump, move: ActionSequence | None, colour: theme.Colour
    ) -> Point:
        """Draw a move's walk and its lift or lay, and return where on screen its label belongs."""
        swamp = self._swamp
        actions = move.actions if move else ()
        stumps = stumps_visited(at, actions)
        swamp.draw_route(canvas, stumps, colour, 8)
        if not actions or actions[-1].verb is Verb.WALK:
            swamp.draw_ring(canvas, stumps[-1], colour)
            return swamp.point(stumps[-1])
        swamp.draw_gap(canvas, stumps[-1], actions[-1].far, colour, lit=True)
        return swamp.point(between(stumps[-1], actions[-1].far, 0.5))
