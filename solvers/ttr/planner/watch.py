"""A search between two cities on today's board, recorded so that it can be watched."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import dist

from solvers.graph import AnnotatedGraph, Snapshot, Trace, UGraph
from solvers.graph.search import find_path
from solvers.search.method import Algorithm, Method
from solvers.ttr.planner.paths import (
    TRAIN,
    by_trains,
    routes_on,
    usable_graph,
    with_borrowed_routes,
)
from solvers.ttr.rules.board import City, Route
from solvers.ttr.rules.view import View

ALGORITHMS = Algorithm.DFS, Algorithm.BFS, Algorithm.DIJKSTRA, Algorithm.A_STAR  # to choose from
Places = Mapping[City, tuple[float, float]]


@dataclass(frozen=True)
class Search:
    """A traced search between two cities. `path` and `cost` are None when the cities are cut off.

    The whole part of a cost in the trace is the trains still needed.
    """

    algorithm: Algorithm
    start: City
    goal: City
    trace: Trace
    path: tuple[Route, ...] | None
    cost: int | None

    @property
    def counts_routes(self) -> bool:
        """Whether the search goes by routes, whatever their lengths, as DFS and BFS do."""
        return not Method(self.algorithm).key

    def at(self, step: int) -> Snapshot[City]:
        """Return the search after so many steps, with each city's distance in what it counts."""
        now: Snapshot[City] = self.trace.at(step)
        if not self.counts_routes:
            return now

        def routes_to(city: City) -> float:
            return 1 + routes_to(now.came_from[city]) if city in now.came_from else 0

        visited, frontier = (
            {c: routes_to(c) for c in each} for each in (now.visited, now.frontier)
        )
        return replace(now, visited=visited, frontier=frontier)


def watch(view: View, start: City, goal: City, algorithm: Algorithm, places: Places) -> Search:
    """Search between two cities. A* estimates from where the cities lie in `places`."""
    # Ties fall as they do in a ticket's report, so that both show the same path.
    view = with_borrowed_routes(view)
    graph = usable_graph(view, lambda route: by_trains(route) / TRAIN)
    trace = Trace()
    path = find_path(graph, start, goal, algorithm, crow_flies(view, goal, places), trace).path
    if path is None:
        return Search(algorithm, start, goal, trace, None, None)
    return Search(algorithm, start, goal, trace, routes_on(path), int(path.cost))


def weighed_graph(view: View, goal: City, places: Places) -> AnnotatedGraph:
    """Return the board as a graph for the lab, with the trains that each link still takes."""
    view, graph = with_borrowed_routes(view), UGraph[City]()
    usable, estimate = (
        usable_graph(view, lambda route: route.length),
        crow_flies(view, goal, places),
    )
    for city in usable:
        graph.add_vertex(city)
    for edge in sorted(usable.edges(), key=lambda edge: edge.weight):
        if not graph.has_edge(edge.source, edge.target):
            graph.add_edge(edge.source, edge.target, edge.weight)
    return AnnotatedGraph(graph, dict(places), {city: estimate(city) for city in graph})


def crow_flies(view: View, goal: City, places: Places) -> Callable[[City], float]:
    """Return a heuristic for the trains from a city to the goal, which is never too high.

    It flies straight, at the most ground that any train on the board covers. Own routes are free,
    so it may also fly to one, ride it, and fly on.
    """
    ground = max(dist(places[r.a], places[r.b]) / r.length for r in view.board.routes)
    free = {route.cities for route in view.network}

    def flight(a: City, b: City) -> float:
        return 0.0 if (min(a, b), max(a, b)) in free else dist(places[a], places[b]) / ground

    stops = {city: flight(city, goal) for pair in sorted(free) for city in pair} | {goal: 0.0}
    settled: dict[City, float] = {}
    while stops:
        nearest = min(stops, key=stops.__getitem__)
        cost = settled[nearest] = stops.pop(nearest)
        stops = {city: min(old, cost + flight(city, nearest)) for city, old in stops.items()}
    return lambda city: min(flight(city, stop) + cost for stop, cost in settled.items())
