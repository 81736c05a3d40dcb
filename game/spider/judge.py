"""The spider's maze before the coach."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from game.coach.judge import Thinking
from game.coach.puzzle import Guide, PuzzleJudge, Way
from game.shell.history import AnyNode
from game.spider.match import RESTART, SpiderMatch
from solvers.spider import Maze
from solvers.spider.formats import KERNELS, backend_for_maze
from solvers.spider.maze import DOWN, LETTERS, NAMES, UP


class _Guide(Guide):
    def __init__(self, maze: Maze) -> None:
        super().__init__(maze.cell(maze.start))
        self._maze = maze

    def solving(self, position: int) -> Thinking[Iterable[tuple[int, Way]]]:
        if (path := (yield from self._path(position))) is None:
            return []
        ways = []
        for made, way in enumerate(path):
            ways.append((position, Way(len(path) - made, NAMES[way], LETTERS[way])))
            position = self._maze.step(position, way)
        return [*ways, (position, Way(0))]

    def hinting(self, position: int, way: Way) -> Thinking[tuple[str, str]]:
        for step in (yield from self._path(position)) or ():
            if step in (UP, DOWN):
                _, row, column = self._maze.place(position)
                place = f"It leaves this level at row {row}, column {column}."
                return f"The best way next takes you a level {NAMES[step]}.", place
            position = self._maze.step(position, step)
        _, row, column = self._maze.goal
        return "The best way stays on this level.", f"Make for row {row}, column {column}."

    def _path(self, cell: int) -> Thinking[list[int] | None]:
        maze = replace(self._maze, start=self._maze.place(cell))
        letters = yield from backend_for_maze(maze).shortest_path(maze)
        return None if letters is None else [LETTERS.index(each) for each in letters.decode()]


class SpiderJudge(PuzzleJudge[SpiderMatch]):
    kernels = KERNELS

    def position_at(self, node: AnyNode) -> int:
        return int(node.state.cell)

    def puzzle_at(self, node: AnyNode) -> Hashable:
        return None

    def new_guide(self, node: AnyNode) -> Guide:
        return _Guide(self.match.maze)

    def spent_at(self, node: AnyNode) -> float:
        return int(node.state.moves)

    def is_solved(self, node: AnyNode) -> bool:
        return bool(node.state.cell == self.match.goal)

    def is_stride(self, node: AnyNode) -> bool:
        return node.move != RESTART
