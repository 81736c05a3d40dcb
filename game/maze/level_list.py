"""Choosing a level of the maze, a walk in the dark, or the sandbox."""

from functools import lru_cache, partial

import numpy as np

from game.levels.level_list import LevelList, Offer
from game.levels.packs import PackLevel
from game.maze.levels import LEVELS
from game.maze.match import MazeMatch
from game.maze.views.scenery.settings import SETTINGS, Setting
from game.ui import shapes
from game.ui.layout import Box
from solvers.maze import Maze
from solvers.maze.grid import PLAIN
from solvers.maze.shots.solver import Puzzle
from solvers.wording import counted


class MazeLevelList(LevelList):
    match_type = MazeMatch

    def thumbnail(self, level: PackLevel[Puzzle]) -> tuple[shapes.Shape, Box]:
        return _thumbnail(level.puzzle.maze, SETTINGS[list(LEVELS.packs).index(level.pack)])

    def describe(self, level: PackLevel[Puzzle]) -> str:
        return counted(level.puzzle.shots, "shot") if level.puzzle.shots else "On foot"

    def offers(self) -> list[Offer]:
        sandbox = partial(self.app.start, self._game, sandbox=True)
        return [
            Offer("In the dark", "See only what you have explored", "moon", "K", self._go_dark),
            Offer("Sandbox", "Blast, draw and race mazes of any size", "shuffle", "X", sandbox),
        ]

    def _go_dark(self) -> None:
        self.app.play(self._game, MazeMatch.in_the_dark(self.app.next_seed()))


@lru_cache(maxsize=64)
def _thumbnail(maze: Maze, setting: Setting) -> tuple[shapes.Shape, Box]:
    """Return a small drawing of a level for its card, and the box that the drawing fills."""
    whole = Box(0, 0, maze.width, maze.height)
    side = max(whole.w, whole.h) + 1
    view = whole.centred(side, side)
    shape = shapes.rect(view, side / 10, fill=setting.lawn) + shapes.rect(whole, fill=setting.path)
    for cells, colour in (
        (maze.hedges(), setting.leaves[0]),
        (maze.stones(), setting.mortar),
        (maze.costs() > PLAIN, setting.water),
    ):
        shape += shapes.path(
            "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(cells)), fill=colour
        )
    for (x, y), colour in ((maze.start, "#FFFFFF"), (maze.goal, "#E5484D")):
        shape += shapes.circle((x + 0.5, y + 0.5), 0.7, fill=colour)
    return shapes.placed(shape, scale=100), Box(*(100 * n for n in view))
