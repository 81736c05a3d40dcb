"""Makes levels in which the tempting shot is the wrong one.

Random gardens are played by two greedy players, and the one kept is that in which the better of
them falls furthest short of the best. All choices are made from costs, which no tie can change, so
a seed gives the same level everywhere.
"""

from collections.abc import Generator, Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from solvers.jobs import Work
from solvers.maze.generate import corridors
from solvers.maze.grid import PLAIN, STEPS, WALL, Cell, Maze
from solvers.maze.methods import METHODS, Algorithm
from solvers.maze.problem import MazeProblem
from solvers.maze.shots.solver import Puzzle, solve
from solvers.search.loop import Strategy, expansions
from solvers.stable_random import StableRandom

_LOOPS = 0.04  # the share of the walls between rooms that are opened, to give a choice of ways
_WINDING = 1.6  # the best way is at least so many times as dear as a straight one
_PUDDLE_COSTS = (3, 3, 5)


class Recipe(NamedTuple):
    """The kind of level to make."""

    across: int  # rooms, each of which takes two cells
    down: int
    shots: int
    stone: float  # roughly the share of the inner walls that are stone
    puddles: int
    tries: int  # how many gardens to choose from


class _Shot(NamedTuple):
    """A shot from one cell through a hedge, and the least cost of walking on from that hedge."""

    onward: float
    hedge: Cell


_DAILY = Recipe(8, 6, 3, 0.45, 7, 12)


def designing_daily(day: str) -> Generator[Work, None, Puzzle]:
    """Make the puzzle of a day, from its ISO date. It is the same on every computer."""
    return designing(_DAILY, f"maze {day}")


def designing(recipe: Recipe, seed: str) -> Generator[Work, None, Puzzle]:
    """Return the hardest of some random levels that need all their shots for the least cost.

    A level whose best way is nearly straight does not count. It goes on past the recipe's number
    of tries until greed falls short in one.
    """
    rng = StableRandom(seed)
    chosen = None
    record = 0.0
    tries = 0
    while not chosen or tries < recipe.tries:
        yield Work("Planting a garden", min(1, tries / recipe.tries))
        puzzle = Puzzle(garden(recipe, rng), recipe.shots)
        best = solve(*puzzle).cost or 0
        (x1, y1), (x2, y2) = puzzle.maze.start, puzzle.maze.goal
        if best < _WINDING * (abs(x2 - x1) + abs(y2 - y1)):
            continue
        tries += 1
        shortfall = greedy_cost(puzzle, best + record) - best
        if shortfall > record and solve(puzzle.maze, puzzle.shots - 1).cost != best:
            chosen, record = puzzle, shortfall
    return chosen


def garden(recipe: Recipe, rng: StableRandom) -> Maze:
    """Return a random maze inside a stone wall, with a way from one side to the other."""
    costs = corridors(recipe.across, recipe.down, rng)
    height, width = costs.shape
    inner = [(x, y) for y in range(1, height - 1) for x in range(1, width - 1)]
    stones = np.ones(costs.shape, bool)
    stones[1:-1, 1:-1] = False
    for x, y in inner:
        if (x + y) % 2 and rng.random() < _LOOPS:
            costs[y, x] = PLAIN
    for x, y in inner:  # Stone is laid in short stretches, outward from a corner between rooms.
        if x % 2 == y % 2 == 0 and rng.random() < recipe.stone / 2:
            stones[y - 1 : y + 2, x] = stones[y, x - 1 : x + 2] = True
    ends = [(x, 2 * rng.randrange(recipe.down) + 1) for x in rng.shuffled((1, width - 2))]
    paths = [(x, y) for x, y in inner if costs[y, x] != WALL and (x, y) not in ends]
    for x, y in rng.shuffled(paths)[: recipe.puddles]:
        costs[y, x] = rng.choice(_PUDDLE_COSTS)
    return Maze.from_costs(costs, *ends).with_stones(stones)


def greedy_cost(puzzle: Puzzle, enough: float = 0) -> float:
    """Return the cost of the better greedy player's way. The maze must be passable on foot.

    The eager player fires as soon as a hedge beside him shortens his walk. The thoughtful one finds
    the single shot that saves most, fires it, and looks again. With one shot he is perfect, so he
    is then left out. He is also left out if the eager player's cost is no more than `enough`.
    """
    eager = _eager_cost(*puzzle)
    return min(eager, _thoughtful_cost(*puzzle)) if puzzle.shots > 1 and eager > enough else eager


def _eager_cost(maze: Maze, shots: int) -> float:
    cell = maze.start
    spent = 0
    to_goal = _costs_to_goal(maze)
    while cell != maze.goal:
        shot = min(_shots_from(maze, cell, to_goal), default=None) if shots else None
        if shot and PLAIN + shot.onward < to_goal[cell]:
            maze = maze.painted([shot.hedge], PLAIN)
            to_goal = _costs_to_goal(maze)
            shots -= 1
            cell = shot.hedge
        else:
            _, cell = min((maze.cost(c) + to_goal[c], c) for c in maze.neighbours(cell))
        spent += maze.cost(cell)
    return spent


def _thoughtful_cost(maze: Maze, shots: int) -> float:
    """Return the cost of the best walk after each shot in turn is chosen as if it were the last."""
    for _ in range(shots):
        to_goal = _costs_to_goal(maze)
        options = [
            (cost + PLAIN + shot.onward, shot.hedge)
            for cell, cost in _costs_from(maze, maze.start).items()
            for shot in _shots_from(maze, cell, to_goal)
        ]
        if options:
            maze = maze.painted([min(options)[1]], PLAIN)
    return _costs_to_goal(maze)[maze.start]


def _shots_from(maze: Maze, cell: Cell, to_goal: dict[Cell, float]) -> Iterator[_Shot]:
    """Yield a shot at each hedge beside a cell."""
    for dx, dy in STEPS[:4]:
        hedge = cell[0] + dx, cell[1] + dy
        if maze.is_hedge(hedge):
            beyond = maze.neighbours(hedge)
            yield _Shot(min(maze.cost(c) + to_goal.get(c, inf) for c in beyond), hedge)


class _Everywhere(MazeProblem):
    """A search that has no goal, and so visits every cell within reach."""

    exact = True

    def is_goal(self, node: Cell) -> bool:
        return False


def _costs_from(maze: Maze, start: Cell) -> dict[Cell, float]:
    """Return the least cost of walking from a cell to each that can be reached."""
    problem = _Everywhere(maze)
    problem.start = start
    steps = expansions(Strategy(problem, METHODS[Algorithm.DIJKSTRA]))
    return {entry.node: entry.g for entry, _ in steps}


def _costs_to_goal(maze: Maze) -> dict[Cell, float]:
    """Return the least cost of walking to the goal. The way back pays for the other end's cell."""
    back = _costs_from(maze, maze.goal)
    return {cell: cost - maze.cost(cell) + maze.cost(maze.goal) for cell, cost in back.items()}
