"""Tells the coach how to grade the spider's moves, and how to hint at the best one."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from game.coach.judge import Thinking
from game.coach.puzzle import Continuation, PuzzleJudge, PuzzleSolver
from game.shell.history import AnyNode
from game.spider.match import RESTART, SpiderMatch
from solvers.spider import Maze
from solvers.spider.formats import KERNELS, backend_for_maze
from solvers.spider.maze import DOWN, LETTERS, NAMES, UP


class _Solver(PuzzleSolver):
    """The exact solver of one maze, as the coach asks it."""

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze.cell(maze.start))
        self._maze = maze

    def solving(self, position: int) -> Thinking[Iterable[tuple[int, Continuation]]]:
        path = yield from self._finding_path(position)
        if path is None:
            return []
        continuations = []
        for made, direction in enumerate(path):
            continuations.append(
                (position, Continuation(len(path) - made, NAMES[direction], LETTERS[direction]))
            )
            position = self._maze.step(position, direction)
        return [*continuations, (position, Continuation(0))]

    def hinting(self, position: int, onward: Continuation) -> Thinking[tuple[str, str]]:
        path = yield from self._finding_path(position)
        for direction in path or ():
            if direction in (UP, DOWN):
                _, row, column = self._maze.place(position)
                place = f"It leaves this level at row {row}, column {column}."
                return f"The best way next takes you a level {NAMES[direction]}.", place
            position = self._maze.step(position, direction)
        _, row, column = self._maze.goal
        return "The best way stays on this level.", f"Make for row {row}, column {column}."

    def _finding_path(self, cell: int) -> Thinking[list[int] | None]:
        """Find the directions of a shortest path from a cell, or None if there is no path."""
        maze = replace(self._maze, start=self._maze.place(cell))
        letters = yield from backend_for_maze(maze).shortest_path(maze)
        return None if letters is None else [LETTERS.index(each) for each in letters.decode()]


class SpiderJudge(PuzzleJudge[SpiderMatch]):
    """Grades a climb by its number of moves."""

    kernels = KERNELS

    def position_at(self, node: AnyNode) -> int:
        return int(node.state.cell)

    def puzzle_at(self, node: AnyNode) -> Hashable:
        return None

    def new_solver(self, node: AnyNode) -> PuzzleSolver:
        return _Solver(self.match.maze)

    def spent_at(self, node: AnyNode) -> float:
        return int(node.state.moves)

    def is_solved(self, node: AnyNode) -> bool:
        return bool(node.state.cell == self.match.goal)

    def is_puzzle_move(self, node: AnyNode) -> bool:
        return node.move != RESTART
