"""Tells the coach how to grade a walk through the maze, and how to hint at the best one."""

from collections.abc import Hashable, Iterable
from itertools import pairwise

from game.coach.judge import Thinking
from game.coach.puzzle import Continuation, PuzzleJudge, PuzzleSolver
from game.maze.match import MazeMatch, Walk
from game.shell.history import AnyNode
from solvers.maze import Maze, Pathfinder
from solvers.maze.grid import STRAIGHT, Cell
from solvers.maze.solver import KERNELS, needs_kernels

_AHEAD = 8  # how many cells of the best path a hint takes its direction from


class _Solver(PuzzleSolver):
    """The exact solver of one maze, as the coach asks it."""

    unit = "step"

    def __init__(self, maze: Maze, diagonal: bool) -> None:
        super().__init__(maze.start)
        self._maze = maze
        self._diagonal = diagonal
        self._finder: Pathfinder | None = None

    def solving(self, position: Cell) -> Thinking[Iterable[tuple[Cell, Continuation]]]:
        yield
        path = self._path(position)
        units = 0  # the cost from the cell in hand to the goal
        continuations = [(end, Continuation(0)) for end in path[-1:]]
        for after, cell in pairwise(reversed(path)):
            units += self._maze.step_units(cell, after)
            move = {"type": "walk", "cells": [after]}
            continuations.append(
                (cell, Continuation(units / STRAIGHT, "walk to {}, {}".format(*after), move))
            )
        return continuations

    def hinting(self, position: Cell, onward: Continuation) -> Thinking[tuple[str, str]]:
        yield
        path = self._path(position)
        x, y = position
        ahead_x, ahead_y = path[:_AHEAD][-1]
        goal_x, goal_y = self._maze.goal
        nearer = abs(goal_x - ahead_x) + abs(goal_y - ahead_y) < abs(goal_x - x) + abs(goal_y - y)
        idea = "closes in on the goal" if nearer else "begins by getting no nearer to the goal"
        heading = ""
        if ahead_y != y:
            heading += "north" if ahead_y < y else "south"
        if ahead_x != x:
            heading += "west" if ahead_x < x else "east"
        return f"The best way {idea}.", f"Its first few steps take you {heading or 'nowhere'}."

    def _path(self, start: Cell) -> list[Cell]:
        """List the cells of a cheapest path from here to the goal, or none if it is cut off."""
        self._finder = self._finder or Pathfinder(self._maze)
        path = self._finder.solve(start=start, diagonal=self._diagonal).path
        return [] if path is None else [(x, y) for x, y in path.tolist()]


class MazeJudge(PuzzleJudge[MazeMatch]):
    """Grades a walk by its cost in steps. A cell that costs 5 counts as five steps."""

    unit = _Solver.unit

    def __init__(self, match: MazeMatch) -> None:
        super().__init__(match)
        self.kernels = KERNELS if needs_kernels(match.start.maze) else None

    def position_at(self, node: AnyNode) -> Cell:
        cell: Cell = node.state.trail.cell
        return cell

    def puzzle_at(self, node: AnyNode) -> Hashable:
        return id(node.state.maze), node.state.diagonal

    def new_solver(self, node: AnyNode) -> PuzzleSolver:
        return _Solver(node.state.maze, node.state.diagonal)

    def spent_at(self, node: AnyNode) -> float:
        return float(node.state.trail.units / STRAIGHT)

    def is_solved(self, node: AnyNode) -> bool:
        return bool(node.state.arrived)

    def is_puzzle_move(self, node: AnyNode) -> bool:
        return isinstance(node.move, Walk)
