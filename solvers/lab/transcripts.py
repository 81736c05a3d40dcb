"""The games' own solvers as records. Each keeps only the order of its expansions, for speed."""

import operator
from collections.abc import Generator, Iterable
from itertools import chain
from typing import Any

from msgspec.structs import replace

from solvers import graph, maze, planks
from solvers.jobs import Work
from solvers.lab.method import Algorithm, Method, Ties
from solvers.lab.problems.graph import GraphProblem
from solvers.lab.problems.maze import METHODS, MazeProblem
from solvers.lab.problems.planks import PlanksProblem
from solvers.lab.problems.spider import SpiderProblem
from solvers.lab.record import Record
from solvers.lab.search import always, as_cheap, following, never

Recording = Generator[Work, None, Record]

_GRAPH_SEARCHES = {
    "dfs": (Method(Algorithm.DFS, ties=Ties.NEWEST), always),
    "bfs": (Method(Algorithm.BFS, ties=Ties.OLDEST), never),
    "dijkstra": (Method(Algorithm.DIJKSTRA, ties=Ties.OLDEST), operator.lt),
    "astar": (Method(Algorithm.A_STAR, ties=Ties.LOWEST_H), operator.lt),
    "greedy": (Method(Algorithm.GREEDY, ties=Ties.OLDEST), never),
}
_ESTIMATES = {"h": "own", "positions": "straight", "zero": "zero"}


def of_graph(
    read: graph.AnnotatedGraph, start: str, goal: str, algorithm: str, order: Iterable[str]
) -> Recording:
    method, replaces = _GRAPH_SEARCHES[algorithm]
    method = replace(method, heuristic=_ESTIMATES[read.estimate_from])
    estimate = read.estimate(goal) if method.informed else None
    return following(GraphProblem(read, start, goal), method, order, replaces, estimate)


def of_maze(
    problem: MazeProblem, searcher: maze.Algorithm, heuristic: str | None, weight: float, order: Any
) -> Recording:
    """`order` has a row of (x, y) for each cell."""
    method = replace(METHODS[searcher], heuristic=heuristic, weight=weight)
    newest = searcher in (maze.Algorithm.STACK, maze.Algorithm.GREEDY)
    replaces = always if newest else as_cheap if method.key else never
    return following(
        problem, method, (order[:, 1] * problem.maze.width + order[:, 0]).tolist(), replaces
    )


def of_spider(problem: SpiderProblem) -> Recording:
    """Breadth first, as the solver is. Its answer is as long, though it may be another path."""
    return following(problem, Method(Algorithm.BFS, ties=Ties.OLDEST), None)


def of_planks(
    level: planks.Level, cost: planks.Cost, algorithm: planks.Algorithm, engine: Any
) -> Recording:
    """`engine` is None if the answer needed no search."""
    problem = PlanksProblem(level, None, "steps" if cost is planks.Cost.STEPS else "runs")
    informed = algorithm is planks.Algorithm.A_STAR
    method = (
        Method(Algorithm.A_STAR, ties=Ties.LOWEST_H)
        if informed
        else Method(Algorithm.DIJKSTRA, ties=Ties.NEWEST)
    )
    solved = [problem.start] * problem.is_goal(problem.start)
    states = chain(engine.expansions(), (engine.path() or [])[-1:]) if engine else solved
    return following(problem, method, map(problem.id_of, states))
