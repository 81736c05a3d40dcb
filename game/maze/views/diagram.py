"""Draws the maze for the coach: a move in a review, and a game's thumbnail."""

from typing import Any

import numpy as np

from game.coach.views.diagram import Thumbnail
from game.coach.views.trail import MAX_STEPS, TrailDiagram
from game.lab.views.grid import GridRenderer
from game.lab.views.renderer import SearchDisplay
from game.maze.judge import MazeJudge
from game.maze.layout import middle, suits_scenery
from game.maze.match import MazeMatch
from game.maze.views.renderer import MazeRenderer
from game.maze.views.scenery import art
from game.maze.views.scenery.garden import Garden, Scenery
from game.maze.views.scenery.settings import SETTINGS
from game.shell.history import AnyNode
from game.ui import shapes, theme
from game.ui.controls import Ui
from game.ui.layout import Box, Point
from solvers.lab import MazeProblem

_THUMBNAIL_SIZE = 41, 25  # the cells across and down that a thumbnail shows around the explorer


class _GardenRenderer(MazeRenderer):
    """Draws a level as scenery, so that a review tells its hedges from its stone."""

    def __init__(self, problem: MazeProblem) -> None:
        super().__init__(problem)
        self._garden = Garden(self.camera)
        self._scenery = Scenery(problem.maze, SETTINGS[0], dimmed=True)

    def draw(self, ui: Ui, display: SearchDisplay) -> None:
        self._garden.draw_scenery(ui, self._scenery)
        self._garden.draw(ui.canvas, art.FLAG, self._scenery.maze.goal)


class MazeDiagram(TrailDiagram[MazeJudge]):
    """The coach's pictures of a walk through the maze."""

    def __init__(self, match: MazeMatch) -> None:
        super().__init__(MazeJudge(match))

    def puzzle_at(self, node: AnyNode) -> object:
        return node.state.maze

    def renderer_for(self, puzzle: Any) -> GridRenderer:
        scenic = puzzle.stone and suits_scenery(puzzle)
        return (_GardenRenderer if scenic else MazeRenderer)(MazeProblem(puzzle))

    def way_between(self, renderer: GridRenderer, before: Any, after: Any) -> list[Point]:
        if after.cleared == before.cleared:
            return super().way_between(renderer, before, after)
        return [middle(before.trail.cell), middle(after.cleared[-1])]

    def trail(self, renderer: GridRenderer | None, state: Any) -> list[Point]:
        places: list[Point] = []
        link = state.trail
        while link and len(places) < MAX_STEPS:
            places.append((link.cell[0] + 0.5, link.cell[1] + 0.5))
            link = link.before
        return places[::-1]

    def thumbnail(self, node: AnyNode) -> Thumbnail:
        maze = node.state.maze
        trail = self.trail(None, node.state)
        whole = Box(0, 0, maze.width, maze.height)
        view = Box.around(trail[-1], *_THUMBNAIL_SIZE).kept_inside(whole).overlap(whole)
        left, top = int(view.x), int(view.y)
        walls = np.argwhere(
            maze.costs()[top : top + _THUMBNAIL_SIZE[1] + 1, left : left + _THUMBNAIL_SIZE[0] + 1]
            == 0
        )
        shape = shapes.path(
            "".join(f"M{left + x} {top + y}h1v1h-1z" for y, x in walls), fill="#47546B"
        )
        shape += shapes.line(trail, stroke=theme.GOLD, width=0.8)
        return Thumbnail(
            shape + shapes.circle(trail[-1], 1, fill=theme.Fixed.CURRENT), view, "#141B28"
        )
