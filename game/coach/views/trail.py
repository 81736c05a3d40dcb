"""A walk over a grid of cells, as the two mazes show it in a review."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from game.coach.views.diagram import J, MoveDiagram, ReviewedMove, add_zoom, draw_labels
from game.lab.views.grid import GridRenderer
from game.lab.views.renderer import SearchDisplay
from game.shell.history import AnyNode
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box, Point

MAX_STEPS = 600  # the most steps of the trail that are drawn
_MIN_CELL = 26  # on screen at first, so that two neighbouring moves can be told apart
_NEIGHBOURS = 1.5  # cells apart; any farther, and the step leads to another floor


class TrailDiagram(MoveDiagram[J]):
    """Draws a maze with the trail so far, the move that was made, and any better one."""

    def __init__(self, judge: J) -> None:
        super().__init__(judge)
        self._shown: tuple[AnyNode, GridRenderer] | None = None
        self._renderer = lru_cache(maxsize=1)(self.renderer_for)

    @abstractmethod
    def puzzle_at(self, node: AnyNode) -> object:
        """Return the maze at a node, as `renderer_for` takes it."""

    @abstractmethod
    def renderer_for(self, puzzle: object) -> GridRenderer | None:
        """Return the renderer that draws a maze, or None if the maze is too large to draw."""

    @abstractmethod
    def trail(self, renderer: GridRenderer, state: object) -> list[Point]:
        """Return the last steps of a state's trail, as points on the grid."""

    def way_between(self, renderer: GridRenderer, before: object, after: object) -> list[Point]:
        """Return the points of a move: the later state's trail, from where the walker stood."""
        stood = self.trail(renderer, before)[-1]
        places = self.trail(renderer, after)
        visits = [n for n, place in enumerate(places[:-1]) if place == stood]
        return places[max(visits, default=0) :]

    def draw(self, ui: Ui, box: Box, reviewed: ReviewedMove) -> None:
        canvas = ui.canvas
        before = reviewed.before
        widgets.panel(canvas, box)
        if not (renderer := self._renderer(self.puzzle_at(before))):
            canvas.text(
                "This maze is too large to draw here.", box, theme.PROSE, theme.SOFT, "centre"
            )
            return
        camera = renderer.camera
        trail = self.trail(renderer, before.state)
        camera.box = box
        if self._shown != (before, renderer):
            if not self._shown or self._shown[1] is not renderer:
                camera.zoom_by(max(1, _MIN_CELL / camera.scale))
            camera.reveal(trail[-1])
            self._shown = before, renderer

        def draw_way(places: Sequence[Point], colour: theme.Colour, width: float) -> Point:
            """Draw a path with a dot at its end, and return where that is on screen."""
            for ends in pairwise(places):
                if dist(*ends) < _NEIGHBOURS:
                    canvas.stroke(list(map(camera.to_screen, ends)), colour, width)
            end = camera.to_screen(places[-1])
            canvas.circle(end, 1.3 * width, colour, theme.INK)
            return end

        def onward(state: object) -> list[Point]:
            return self.way_between(renderer, before.state, state)

        width = max(3, min(8, camera.scale / 5))
        with canvas.clipped(box):
            renderer.draw(ui, SearchDisplay(None))
            draw_way(trail, theme.VISITED_LATE, width)
            ink = reviewed.colour if reviewed.grade and reviewed.grade.sign else theme.TEXT
            played = draw_way(onward(reviewed.after.state), ink, width)
            better = None
            if reviewed.better is not None:
                state = self.judge.match.execute(before.state, reviewed.better)
                better = draw_way(onward(state), theme.GOLD, width)
            canvas.circle(camera.to_screen(trail[-1]), 1.6 * width, theme.WHITE, theme.CURRENT, 3)
            draw_labels(canvas, reviewed, played, better, 2 * width)
        add_zoom(ui, box, camera)
