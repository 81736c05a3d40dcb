"""The search lab: any search on any of Frontier's problems, traced step by step.

>>> problem = GraphProblem([("S", "A", 1), ("A", "T", 1), ("S", "T", 5)], "S", "T")
>>> trace = search(problem, Method(Algorithm.BFS))
>>> trace.path(), trace.cost
(['S', 'T'], 5.0)
>>> search(problem).path()
['S', 'A', 'T']
"""

from solvers.graph.problem import GraphProblem
from solvers.lab.posthoc import read_trace, save_trace
from solvers.lab.recorder import Recorder
from solvers.lab.scoring import Counterexample, HeuristicScore, LevelScore, score_heuristic
from solvers.maze.problem import MazeProblem
from solvers.planks.problem import PlanksProblem
from solvers.search.loop import Entry
from solvers.search.method import Algorithm, Duplicates, Method, Ties
from solvers.search.trace import Trace
from solvers.search.tracing import search
from solvers.spider.problem import SpiderProblem

__all__ = [
    "Algorithm",
    "Counterexample",
    "Duplicates",
    "Entry",
    "GraphProblem",
    "HeuristicScore",
    "LevelScore",
    "MazeProblem",
    "Method",
    "PlanksProblem",
    "Recorder",
    "SpiderProblem",
    "Ties",
    "Trace",
    "read_trace",
    "save_trace",
    "score_heuristic",
    "search",
]
