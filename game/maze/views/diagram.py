"""The heap maze in a review."""

from typing import Any

import numpy as np

from game.coach.views.diagram import Sketch
from game.coach.views.trail import MAX_STEPS, TrailDiagram
from game.lab.views.grid import GridStage
from game.maze.judge import MazeJudge
from game.maze.match import MazeMatch
from game.maze.views.stage import MazeStage
from game.shell.history import AnyNode
from game.ui import shapes, theme
from game.ui.layout import Box, Point
from solvers.lab import MazeProblem

_SKETCHED = 41, 25  # cells around the explorer


class MazeDiagram(TrailDiagram[MazeJudge]):
    def __init__(self, match: MazeMatch) -> None:
        super().__init__(MazeJudge(match))

    def puzzle_at(self, node: AnyNode) -> object:
        return node.state.maze

    def stage_for(self, puzzle: Any) -> GridStage:
        return MazeStage(MazeProblem(puzzle))

    def trail(self, stage: GridStage | None, state: Any) -> list[Point]:
        places, footprint = list[Point](), state.trail
        while footprint and len(places) < MAX_STEPS:
            places.append((footprint.cell[0] + 0.5, footprint.cell[1] + 0.5))
            footprint = footprint.before
        return places[::-1]

    def sketch(self, node: AnyNode) -> Sketch:
        maze, trail = node.state.maze, self.trail(None, node.state)
        whole = Box(0, 0, maze.width, maze.height)
        view = Box.around(trail[-1], *_SKETCHED).kept_inside(whole).overlap(whole)
        left, top = int(view.x), int(view.y)
        walls = np.argwhere(
            maze.costs()[top : top + _SKETCHED[1] + 1, left : left + _SKETCHED[0] + 1] == 0
        )
        shape = shapes.path(
            "".join(f"M{left + x} {top + y}h1v1h-1z" for y, x in walls), fill="#47546B"
        )
        shape += shapes.line(trail, stroke=theme.GOLD, width=0.8)
        return Sketch(
            shape + shapes.circle(trail[-1], 1, fill=theme.Fixed.CURRENT), view, "#141B28"
        )
