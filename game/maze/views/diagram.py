"""Draws the maze for the coach: a move in a review, and a game's thumbnail."""

from typing import Any

import numpy as np

from game.coach.views.diagram import Thumbnail
from game.coach.views.trail import MAX_STEPS, TrailDiagram
from game.lab.views.grid import GridRenderer
from game.maze.judge import MazeJudge
from game.maze.match import MazeMatch
from game.maze.views.renderer import MazeRenderer
from game.shell.history import AnyNode
from game.ui import shapes, theme
from game.ui.layout import Box, Point
from solvers.lab import MazeProblem

_THUMBNAIL_SIZE = 41, 25  # the cells across and down that a thumbnail shows around the explorer


class MazeDiagram(TrailDiagram[MazeJudge]):
    """The coach's pictures of a walk through the maze."""

    def __init__(self, match: MazeMatch) -> None:
        super().__init__(MazeJudge(match))

    def puzzle_at(self, node: AnyNode) -> object:
        return node.state.maze

    def renderer_for(self, puzzle: Any) -> GridRenderer:
        return MazeRenderer(MazeProblem(puzzle))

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
