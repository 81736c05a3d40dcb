"""The plank puzzle: its rules, optimal solutions from any position, and new levels.

>>> level = built_in_puzzles()[1].level
>>> solution = solve(level)
>>> solution.moves, level.replay(solution.actions).at == level.goal
(1, True)
"""

from solvers.planks.estimates import Estimate, PatternEstimate, estimate
from solvers.planks.formats import (
    Puzzle,
    built_in_puzzles,
    read_actions,
    read_level,
    write_actions,
    write_level,
)
from solvers.planks.generate import new_level
from solvers.planks.rules import Action, Level, State, Verb
from solvers.planks.solver import Cost, Player, Solution, solve
from solvers.search.method import Algorithm

__all__ = [
    "Action",
    "Algorithm",
    "Cost",
    "Estimate",
    "Level",
    "PatternEstimate",
    "Player",
    "Puzzle",
    "Solution",
    "State",
    "Verb",
    "built_in_puzzles",
    "estimate",
    "new_level",
    "read_actions",
    "read_level",
    "solve",
    "write_actions",
    "write_level",
]
