"""Tells the coach how to grade the spider's moves, and how to hint at the best one."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from game.coach.judge import Thinking
from game.coach.puzzle import Continuation, PuzzleHint, PuzzleJudge, PuzzleSolver, offset_words
from game.shell.history import AnyNode
from game.spider.match import RESTART, VERBS, SpiderMatch
from solvers.spider import Maze
from solvers.spider.formats import KERNELS, backend_for_maze, needs_kernels
from solvers.spider.maze import DOWN, LETTERS, NAMES, UP
from solvers.wording import counted, sentence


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

    def hinting(self, position: int, came_from: int | None, quick: bool) -> Thinking[PuzzleHint]:
        """Return the hint. Its spot is a place, with the direction of any ladder or hole there."""
        maze = self._maze
        path = yield from self._finding_path(position)
        if not path:
            return PuzzleHint.no_way("The spout cannot be reached.")
        walk = list(takewhile(lambda direction: direction not in (UP, DOWN), path))
        onward = path[len(walk) :]
        spot = maze.place(reduce(maze.step, walk, position))
        title, idea, thing = _idea(onward)
        if maze.step(position, path[0]) == came_from:
            title, idea = "Turn back", f"Take back your last move. {idea}"
        _, row, column = maze.place(position)
        where = offset_words(spot[2] - column, spot[1] - row)
        run = len(list(takewhile(lambda direction: direction == path[0], walk))) or 1
        words = VERBS[path[0]] + (f", {run} chambers" if run > 1 else "")
        steps = idea, f"The {thing} is in the gold ring, {where}.", sentence(words)
        return PuzzleHint.of(title, steps, (spot, next(iter(onward), None)), LETTERS[path[0]] * run)

    def _finding_path(self, cell: int) -> Thinking[list[int] | None]:
        """Find the directions of a shortest path from a cell, or None if there is no path."""
        maze = replace(self._maze, start=self._maze.place(cell))
        letters = yield from backend_for_maze(maze).shortest_path(maze)
        return None if letters is None else [LETTERS.index(each) for each in letters.decode()]


def _idea(onward: list[int]) -> tuple[str, str, str]:
    """Return a hint's title and idea, and the thing to make for, from the moves that follow it."""
    if not onward:
        return "Stay on this level", "The spout can be reached without a ladder or a hole.", "spout"
    if onward[0] == DOWN:
        title = "Go down first" if UP in onward else "Go down"
        return title, "The best way leaves this level through a hole.", "hole"
    idea = "The best way leaves this level by a ladder"
    if drops := onward.count(DOWN):
        return "Climb, for now", f"{idea}, but has {counted(drops, 'drop')} to come.", "ladder"
    return "Onward and upward", f"{idea}, and never comes down again.", "ladder"


class SpiderJudge(PuzzleJudge[SpiderMatch]):
    """Grades a climb by its number of moves."""

    def __init__(self, match: SpiderMatch) -> None:
        super().__init__(match)
        self.kernels = KERNELS if needs_kernels(match.maze) else None

    def came_from(self, node: AnyNode) -> int | None:
        return node.state.before.cell if node.state.before else None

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
