"""Grid mazes: making them, and searching them five ways.

>>> maze = shotgun(new_maze(31, 31, seed=1))
>>> heap, queue = solve(maze), solve(maze, Algorithm.QUEUE)
>>> heap.cost == queue.cost, heap.visited < queue.visited
(True, True)
"""

from solvers.maze.formats import parse_maze, write_maze
from solvers.maze.generate import Style, new_maze, shotgun
from solvers.maze.grid import Maze
from solvers.maze.jumps import JumpFinder
from solvers.maze.methods import Algorithm
from solvers.maze.solver import Pathfinder, Solution, solve

__all__ = [
    "Algorithm",
    "JumpFinder",
    "Maze",
    "Pathfinder",
    "Solution",
    "Style",
    "new_maze",
    "parse_maze",
    "shotgun",
    "solve",
    "write_maze",
]
