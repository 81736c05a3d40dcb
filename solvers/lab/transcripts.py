"""The games' own solvers as records. Each keeps only the order of its expansions, for speed."""

import operator
import statistics
from collections.abc import Generator, Iterable, Sequence
from itertools import chain, islice
from typing import Any

from msgspec.structs import replace

from solvers import graph, maze, planks
from solvers.errors import LimitReached
from solvers.jobs import Work, finish
from solvers.lab.method import Algorithm, Method, Ties
from solvers.lab.problems.base import Problem
from solvers.lab.problems.graph import GraphProblem
from solvers.lab.problems.maze import METHODS, MazeProblem
from solvers.lab.problems.planks import PlanksProblem
from solvers.lab.problems.spider import SpiderProblem
from solvers.lab.record import MAX_ROWS, TOO_LARGE, Record
from solvers.lab.search import always, as_cheap, following, never
from solvers.spider import watch

Recording = Generator[Work, None, Record]

_GRAPH_SEARCHES = {
    "dfs": (Method(Algorithm.DFS, ties=Ties.NEWEST), always),
    "bfs": (Method(Algorithm.BFS, ties=Ties.OLDEST), never),
    "dijkstra": (Method(Algorithm.DIJKSTRA, ties=Ties.OLDEST), operator.lt),
    "astar": (Method(Algorithm.A_STAR, ties=Ties.LOWEST_H), operator.lt),
    "greedy": (Method(Algorithm.GREEDY, ties=Ties.OLDEST), never),
}
_SAMPLED = 2000  # nodes
_ESTIMATES = {"h": "own", "positions": "straight", "zero": "zero"}


def check_size(expansions: int, degrees: Iterable[int]) -> None:
    """Refuse a search that would outgrow a record, by the edges that leave a sample of its nodes.

    Finding that out by recording it would take ten seconds.
    """
    if expansions * (1 + statistics.fmean(list(degrees) or [0])) > MAX_ROWS:
        raise LimitReached(TOO_LARGE)


def _degrees(problem: Problem[Any], nodes: Iterable[Any]) -> Iterable[int]:
    return (len(list(problem.neighbours(node))) for node in nodes)


def _sample(items: Any) -> Any:
    return items[:: len(items) // _SAMPLED + 1]


def of_graph(
    read: graph.AnnotatedGraph, start: str, goal: str, algorithm: str, order: Sequence[str]
) -> Recording:
    check_size(len(order), (len(read.graph.neighbours(vertex)) for vertex in _sample(order)))
    method, replaces = _GRAPH_SEARCHES[algorithm]
    method = replace(method, heuristic=_ESTIMATES[read.estimate_from])
    estimate = read.estimate(goal) if method.informed else None
    return following(GraphProblem(read, start, goal), method, order, replaces, estimate)


def of_maze(
    problem: MazeProblem, searcher: maze.Algorithm, heuristic: str | None, weight: float, order: Any
) -> Recording:
    """`order` has a row of (x, y) for each cell."""
    check_size(len(order), _degrees(problem, map(tuple, _sample(order).tolist())))
    method = replace(METHODS[searcher], heuristic=heuristic, weight=weight)
    newest = searcher in (maze.Algorithm.STACK, maze.Algorithm.GREEDY)
    replaces = always if newest else as_cheap if method.key else never
    return following(
        problem, method, (order[:, 1] * problem.maze.width + order[:, 0]).tolist(), replaces
    )


def of_spider(problem: SpiderProblem) -> Recording:
    """Breadth first, as the solver is. Its answer is as long, though it may be another path."""
    box = problem.maze
    last = finish(watch.recording(box, box.cell(problem.start), watch.Algorithm.BFS))
    sample = map(box.place, _sample(last.order).tolist())
    check_size(last.first + len(last.order), _degrees(problem, sample))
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
    if engine:
        check_size(engine.expanded, _degrees(problem, islice(engine.expansions(), _SAMPLED // 10)))
    solved = [problem.start] * problem.is_goal(problem.start)
    states = chain(engine.expansions(), (engine.path() or [])[-1:]) if engine else solved
    return following(problem, method, map(problem.id_of, states))
