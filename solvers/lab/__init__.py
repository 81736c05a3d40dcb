"""The search lab: any search on any of Frontier's problems, recorded step by step.

>>> problem = GraphProblem([("S", "A", 1), ("A", "T", 1), ("S", "T", 5)], "S", "T")
>>> record = search(problem, Method(Algorithm.BFS))
>>> record.path(), record.cost
(['S', 'T'], 5.0)
>>> search(problem).path()
['S', 'A', 'T']
"""

from solvers.lab.frontiers import Entry
from solvers.lab.method import Algorithm, Method, Ties
from solvers.lab.posthoc import read_trace, save_trace
from solvers.lab.problems.graph import GraphProblem
from solvers.lab.problems.maze import MazeProblem
from solvers.lab.problems.planks import PlanksProblem
from solvers.lab.problems.spider import SpiderProblem
from solvers.lab.recorder import Recorder
from solvers.lab.search import search

__all__ = [
    "Algorithm",
    "Entry",
    "GraphProblem",
    "MazeProblem",
    "Method",
    "PlanksProblem",
    "Recorder",
    "SpiderProblem",
    "Ties",
    "read_trace",
    "save_trace",
    "search",
]
