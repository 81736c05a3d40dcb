"""Tells the coach how to grade a walk through the maze, and how to hint at the best one."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import msgspec

from game.coach.judge import Thinking
from game.coach.puzzle import Continuation, PuzzleHint, PuzzleJudge, PuzzleSolver
from game.maze.hints import hint_for
from game.maze.match import Fire, MazeMatch, Walk, describe_step
from game.shell.history import AnyNode
from solvers.jobs import finish
from solvers.maze import Maze, Pathfinder, Solution, watch
from solvers.maze.grid import PLAIN, STRAIGHT, Cell
from solvers.maze.shots.solver import Puzzle, cells_of, hedges_on
from solvers.maze.solver import KERNELS, needs_kernels


class _Position(NamedTuple):
    """Where the explorer stands, and the hedges that his aimed shots have cleared."""

    cell: Cell
    cleared: tuple[Cell, ...] = ()


class _Solver(PuzzleSolver):
    """The exact solver of one maze, as the coach asks it."""

    unit = "step"

    def __init__(self, puzzle: Puzzle, diagonal: bool) -> None:
        super().__init__(_Position(puzzle.maze.start))
        self._puzzle = puzzle
        self._diagonal = diagonal
        self._finder: Pathfinder | None = None

    def solving(self, position: _Position) -> Thinking[Iterable[tuple[_Position, Continuation]]]:
        maze, shots = self._left_at(position)
        yield
        if self._puzzle.shots:
            found = yield from watch.hinting(maze, self._diagonal, shots)
        else:
            self._finder = self._finder or Pathfinder(self._puzzle.maze)
            found = self._finder.solve(start=position.cell, diagonal=self._diagonal)
        path = cells_of(found)
        hedges = hedges_on(maze, path) if shots else []
        opened = maze.painted(hedges, PLAIN)
        units = sum(opened.step_units(*step) for step in pairwise(path))  # from here to the goal
        continuations = []
        for cell, after in pairwise(path):
            for move in (Fire(after), Walk([after])) if after in hedges else (Walk([after]),):
                onward = units / STRAIGHT, describe_step(move, cell), msgspec.to_builtins(move)
                continuations.append((position, Continuation(*onward)))
                if isinstance(move, Fire):
                    position = _Position(cell, (*position.cleared, after))
            position = _Position(after, position.cleared)
            units -= opened.step_units(cell, after)
        return [*continuations, (position, Continuation(0))] if path else []

    def hinting(
        self, position: _Position, came_from: Cell | None, quick: bool
    ) -> Thinking[PuzzleHint]:
        def solve(maze: Maze, shots: int) -> Solution:
            return finish(
                (watch.hinting_quickly if quick else watch.hinting)(maze, self._diagonal, shots)
            )

        yield
        return hint_for(*self._left_at(position), came_from, solve)

    def _left_at(self, position: _Position) -> Puzzle:
        """Return the puzzle that remains at a position, with the explorer at its start."""
        maze, shots = self._puzzle
        maze = replace(maze.painted(position.cleared, PLAIN), start=position.cell)
        return Puzzle(maze, shots - len(position.cleared))


class MazeJudge(PuzzleJudge[MazeMatch]):
    """Grades a walk by its cost in steps. A cell that costs 5 counts as five steps."""

    unit = _Solver.unit

    def __init__(self, match: MazeMatch) -> None:
        super().__init__(match)
        self.kernels = KERNELS if needs_kernels(match.start.maze) else None

    def position_at(self, node: AnyNode) -> _Position:
        return _Position(node.state.trail.cell, node.state.cleared)

    def came_from(self, node: AnyNode) -> Cell | None:
        before = node.state.trail.before
        return before.cell if before else None

    def puzzle_at(self, node: AnyNode) -> Hashable:
        return id(node.state.puzzle.maze), node.state.puzzle.shots, node.state.diagonal

    def new_solver(self, node: AnyNode) -> PuzzleSolver:
        return _Solver(node.state.puzzle, node.state.diagonal)

    def spent_at(self, node: AnyNode) -> float:
        return float(node.state.trail.units / STRAIGHT)

    def is_solved(self, node: AnyNode) -> bool:
        return bool(node.state.arrived)

    def is_puzzle_move(self, node: AnyNode) -> bool:
        return isinstance(node.move, Walk | Fire)
