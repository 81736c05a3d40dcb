"""Draws the spider's maze for the coach: a move in a review, and a game's thumbnail."""

from itertools import product
from typing import Any

from game.coach.views.diagram import Thumbnail
from game.coach.views.trail import MAX_STEPS, TrailDiagram
from game.lab.views.grid import GridRenderer
from game.shell.history import AnyNode
from game.spider.judge import SpiderJudge
from game.spider.match import SpiderMatch
from game.spider.views.renderer import SpiderRenderer
from game.ui import shapes, theme
from game.ui.layout import Box, Point
from solvers.lab import SpiderProblem
from solvers.spider.maze import BITS, EAST, SOUTH
from solvers.spider.problem import MAX_CHAMBERS

_THUMBNAIL_SIZE = 16, 10  # the chambers across and down that a thumbnail shows around the spider


class SpiderDiagram(TrailDiagram[SpiderJudge]):
    """The coach's pictures of a climb through the maze."""

    def __init__(self, match: SpiderMatch) -> None:
        super().__init__(SpiderJudge(match))

    def puzzle_at(self, node: AnyNode) -> object:
        return self.judge.match.maze

    def renderer_for(self, puzzle: Any) -> GridRenderer | None:
        return SpiderRenderer(SpiderProblem(puzzle)) if len(puzzle) <= MAX_CHAMBERS else None

    def trail(self, renderer: GridRenderer, state: Any) -> list[Point]:
        return list(map(renderer.problem.place, state.last_cells(MAX_STEPS)))

    def thumbnail(self, node: AnyNode) -> Thumbnail:
        """Return a thumbnail of the walls around the spider, on its own level."""
        maze = self.judge.match.maze
        level, row, column = maze.place(node.state.cell)
        whole = Box(0, 0, maze.size[2], maze.size[1])
        view = Box.around((column, row), *_THUMBNAIL_SIZE).kept_inside(whole).overlap(whole)
        walls = ""
        for y, x in product(
            range(int(view.y), int(view.bottom)), range(int(view.x), int(view.right))
        ):
            exits = maze.exits.item(maze.cell((level, y, x)))
            if not exits & BITS[EAST]:
                walls += f"M{x + 1} {y}v1"
            if not exits & BITS[SOUTH]:
                walls += f"M{x} {y + 1}h1"
        shape = shapes.path(walls, stroke="#8292A9", width=0.12)
        shape += shapes.rect(whole, stroke="#8292A9", width=0.12)
        spider = shapes.circle((column + 0.5, row + 0.5), 0.36, fill=theme.Fixed.CURRENT)
        return Thumbnail(shape + spider, view.inset(-0.4), "#141B28")
