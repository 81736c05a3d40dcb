"""Choosing one of the spider's boxes, or the sandbox."""

from functools import lru_cache, partial

from game.levels.level_list import LevelList, Offer
from game.levels.packs import PackLevel
from game.spider.match import SpiderMatch
from game.spider.views import art
from game.spider.views.palette import BRIGHT
from game.ui import shapes
from game.ui.layout import Box, Point
from solvers.spider import Maze
from solvers.spider.maze import BITS, DOWN
from solvers.wording import counted

_VIEW = Box(0, 0, 100, 100)


class SpiderLevelList(LevelList):
    match_type = SpiderMatch

    def thumbnail(self, level: PackLevel[Maze]) -> tuple[shapes.Shape, Box]:
        return _thumbnail(level.puzzle), _VIEW

    def describe(self, level: PackLevel[Maze]) -> str:
        return counted(level.puzzle.size[0], "level")

    def offers(self) -> list[Offer]:
        sandbox = partial(self.app.start, self._game, sandbox=True)
        return [Offer("Sandbox", "Boxes of any size, and three searches", "shuffle", "X", sandbox)]


@lru_cache(maxsize=64)
def _thumbnail(maze: Maze) -> shapes.Shape:
    """Return a small drawing of a box's floors with their holes, one above the other."""
    levels, rows, columns = maze.size
    spacing = min(26, 84 / levels)

    def point(level: int, row: float, column: float) -> Point:
        top = 50 + (levels / 2 - level - 1) * spacing + 2
        return 28 + 62 * column / columns - 18 * row / rows, top + 0.76 * spacing * row / rows

    shape = shapes.rect(_VIEW, 10, fill=art.BRICKS[0])
    for level in range(levels):
        corners = (0, 0), (0, columns), (rows, columns), (rows, 0)
        outline = [point(level, *corner) for corner in corners]
        shape += shapes.polygon(outline, fill=BRIGHT.floors[0], stroke=BRIGHT.wall, width=1.5)
    for cell, exits in enumerate(maze.exits.tolist()):
        if exits & BITS[DOWN]:
            level, row, column = maze.place(cell)
            shape += shapes.ellipse(point(level, row + 0.5, column + 0.5), 3.6, 1.5, fill=art.HOLE)
    return shape
