"""Grid mazes: making them, and searching them five ways.

>>> maze = shotgun(new_maze(31, 31, seed=1))
>>> heap, queue = solve(maze), solve(maze, Algorithm.QUEUE)
>>> heap.cost == queue.cost, heap.visited < queue.visited
(True, True)
"""

from solvers.maze.evaluation import Evaluation, Figures, Trial, evaluate
from solvers.maze.formats import Scenario, parse_maze, parse_scenarios, write_maze
from solvers.maze.generate import Style, new_maze, shotgun
from solvers.maze.grid import Maze
from solvers.maze.jumps import JumpFinder, ScenarioRun, run_scenarios
from solvers.maze.methods import Algorithm
from solvers.maze.solver import Pathfinder, Solution, solve

__all__ = [
    "Algorithm",
    "Evaluation",
    "Figures",
    "JumpFinder",
    "Maze",
    "Pathfinder",
    "Scenario",
    "ScenarioRun",
    "Solution",
    "Style",
    "Trial",
    "evaluate",
    "new_maze",
    "parse_maze",
    "parse_scenarios",
    "run_scenarios",
    "shotgun",
    "solve",
    "write_maze",
]
