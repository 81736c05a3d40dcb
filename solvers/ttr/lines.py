"""The longest continuous path through a player's routes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from solvers.graph import UGraph, UnionFind, dijkstra_path
from solvers.ttr.board import City, Route, trains_in

_FEW_LOOPS = 7  # up to here, trying every line is quick

_Exits = dict[City, list[tuple[int, City, Route]]]  # a route's bit, its far end, and itself


class Line(NamedTuple):
    """A continuous path: its routes in order, and the cities along them, both ends included."""

    routes: tuple[Route, ...]
    cities: tuple[City, ...]

    @property
    def trains(self) -> int:
        return trains_in(self.routes)


def longest_path(routes: Sequence[Route]) -> Line:
    """The line with the most trains. It may pass a city again, but not a route."""
    lines = (_longest_in(network) for network in _networks(routes))
    return max(lines, key=lambda line: line.trains, default=Line((), ()))


def _networks(routes: Sequence[Route]) -> list[list[Route]]:
    joined, networks = UnionFind(route.cities for route in routes), defaultdict(list)
    for route in routes:
        networks[joined.find(route.a)].append(route)
    return list(networks.values())


def _longest_in(routes: list[Route]) -> Line:
    exits = _exits(routes)
    # A line that cannot be extended ends at cities with an odd number of routes. A network with no
    # such city is one loop, which can begin anywhere.
    odd = [city for city, leaving in exits.items() if len(leaving) % 2]
    if len(odd) <= 2:
        return _through_all(routes)
    if len(routes) - len(exits) < _FEW_LOOPS:
        return _searched(exits, odd, trains_in(routes))
    # Only own maps are this dense. No line beats what is left when the fewest trains are taken
    # away that leave two odd cities; and if that is still in one piece, a line covers it.
    spare = _cheapest_pairing(routes, odd)
    rest = [route for route in routes if route not in spare]
    if len(_networks(rest)) == 1:
        return _through_all(rest)
    return _searched(exits, odd, trains_in(rest))


def _exits(routes: Sequence[Route]) -> _Exits:
    exits: _Exits = defaultdict(list)
    for index, route in enumerate(routes):
        exits[route.a].append((1 << index, route.b, route))
        exits[route.b].append((1 << index, route.a, route))
    return exits


def _through_all(routes: list[Route]) -> Line:
    """Hierholzer's walk over every route of a network with at most two odd cities."""
    exits, used = _exits(routes), 0
    start = next((city for city, leaving in exits.items() if len(leaving) % 2), routes[0].a)
    stack: list[tuple[City, Route | None]] = [(start, None)]
    walked = []
    while stack:
        if leaving := exits[stack[-1][0]]:
            bit, onward, route = leaving.pop()
            if not used & bit:
                used |= bit
                stack.append((onward, route))
        else:
            walked.append(stack.pop())
    return Line(tuple(route for _, route in walked if route), tuple(city for city, _ in walked))


def _searched(exits: _Exits, starts: list[City], bound: int) -> Line:
    """Try every line, but stop at one with `bound` trains."""
    best: tuple[int, Line] = 0, Line((), ())
    seen: set[tuple[City, int]] = set()

    def extend(cities: tuple[City, ...], routes: tuple[Route, ...], used: int, trains: int) -> None:
        nonlocal best
        if trains > best[0]:
            best = trains, Line(routes, cities)
        for bit, onward, route in exits[cities[-1]]:
            if not used & bit and best[0] < bound and (onward, used | bit) not in seen:
                seen.add((onward, used | bit))
                extend((*cities, onward), (*routes, route), used | bit, trains + route.length)

    for start in starts:
        extend((start,), (), 0, 0)
    return best[1]


def _cheapest_pairing(routes: list[Route], odd: list[City]) -> set[Route]:
    """The routes on shortest paths that pair off all but two of the odd cities."""
    graph: UGraph[City] = UGraph()
    for route in routes:
        graph.add_edge(route.a, route.b, route.length, route)
    paths = {pair: dijkstra_path(graph, *pair) for pair in combinations(odd, 2)}

    @cache
    def pair_off(cities: tuple[City, ...], ends: int) -> tuple[float, frozenset[Route]]:
        return min(choices(cities, ends), key=lambda choice: choice[0], default=(0, frozenset()))

    def choices(cities: tuple[City, ...], ends: int) -> Iterator[tuple[float, frozenset[Route]]]:
        if cities and ends:
            yield pair_off(cities[1:], ends - 1)
        for index, partner in enumerate(cities[1:], 1):
            if len(cities) - 2 >= ends:
                path = paths[cities[0], partner]
                cost, taken = pair_off(cities[1:index] + cities[index + 1 :], ends)
                yield cost + path.cost, taken ^ {edge.label for edge in path.edges}

    return set(pair_off(tuple(odd), 2)[1])
