"""The Itsy-Bitsy Spider: shortest paths through a box of chambers.

>>> maze = built_in_mazes()["The small example"]
>>> solve(maze)
'USDSEENUUWDDNEUWUWSSEE'
>>> check(maze, "U D " + solve(maze)).reason
'24 moves, 2 longer than the shortest, 22'
"""

from solvers.spider.formats import MazeFile, built_in_mazes, parse_mazes, write_mazes
from solvers.spider.generate import new_maze
from solvers.spider.maze import Maze
from solvers.spider.solver import AnswerCheck, check, solve

__all__ = [
    "AnswerCheck",
    "Maze",
    "MazeFile",
    "built_in_mazes",
    "check",
    "new_maze",
    "parse_mazes",
    "solve",
    "write_mazes",
]
