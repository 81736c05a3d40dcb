"""The longest continuous path through a player's routes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from solvers.graph import UGraph, UnionFind, dijkstra, dijkstra_path
from solvers.ttr.rules.board import City, Route, trains_in

_FEW_LOOPS = 7  # up to here, trying every line is quick
_PAIRINGS_TRIED = 12

Pair = tuple[City, City]
_Exits = dict[City, list[tuple[int, City, Route]]]  # a route's bit, its far end, and itself


class Line(NamedTuple):
    """A continuous path: its routes in order, and the cities along them, both ends included."""

    routes: tuple[Route, ...]
    cities: tuple[City, ...]

    @property
    def trains(self) -> int:
        """Its length."""
        return trains_in(self.routes)


def longest_path(routes: Sequence[Route]) -> Line:
    """The line with the most trains. It may pass a city again, but not a route."""
    return _longest(tuple(routes))


@lru_cache(maxsize=256)  # the advisor asks about the same holdings again and again
def _longest(routes: tuple[Route, ...]) -> Line:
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
    for spare in _cheapest_pairings(routes, odd):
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


def _cheapest_pairings(routes: list[Route], odd: list[City]) -> Iterator[set[Route]]:
    """Some of the lightest sets of paths that pair off all but two of the odd cities."""
    graph: UGraph[City] = UGraph()
    for route in routes:
        graph.add_edge(route.a, route.b, route.length, route)
    apart = {city: dijkstra(graph, city) for city in odd}
    failed: dict[tuple[tuple[City, ...], int], float] = {}

    def pairings(cities: tuple[City, ...], ends: int, budget: float) -> Iterator[list[Pair]]:
        if len(cities) <= ends:
            yield []
            return
        nearest = sorted(min(apart[a][b] for b in cities if b != a) for a in cities)
        if (
            sum(nearest[: len(cities) - ends]) > 2 * budget
            or failed.get((cities, ends), -1) >= budget
        ):
            return
        first, *others = cities
        found = False
        for partner in sorted(others, key=apart[first].__getitem__):
            if (left := budget - apart[first][partner]) >= 0:
                for pairs in pairings(tuple(c for c in others if c != partner), ends, left):
                    found = True
                    yield [(first, partner), *pairs]
        for pairs in pairings(tuple(others), ends - 1, budget) if ends else ():
            found = True
            yield pairs
        if not found:
            failed[cities, ends] = budget

    for budget in count():
        lightest = list(islice(pairings(tuple(odd), 2, budget), _PAIRINGS_TRIED))
        for pairs in lightest:
            yield {edge.label for pair in pairs for edge in dijkstra_path(graph, *pair).edges}
        if lightest:
            return
