"""The longest continuous path through a player's routes.

By Euler's theorem, some routes make one line exactly when they are connected and at most two
cities have an odd number of them. So the search takes or leaves each route in turn. It is A*, and
its estimate is the same problem without the need to be connected.

border: the cities that have both decided and undecided routes. The choices so far matter only
        through them, so the routes come in an order that keeps the border small.
odd:    the cities of the border with an odd number of routes taken.
ends:   how many more cities may leave the border odd.
pieces: the cities of the border that the routes taken join, a set for each piece.

Sets of cities and of routes are bit masks.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from solvers.graph.union_find import UnionFind
from solvers.ttr.rules.board import City, Route, trains_in

_FEW_LOOPS = 5  # with no more loops than this, searching is quicker than preparing the search


class Line(NamedTuple):
    """A continuous path: its routes in order, and the cities along them, both ends included."""

    routes: tuple[Route, ...]
    cities: tuple[City, ...]

    @property
    def trains(self) -> int:
        """The length of the path, in trains."""
        return trains_in(self.routes)


class _Step(NamedTuple):
    """One route for the search to take or leave, with its cities as bit masks."""

    route: Route
    cities: int
    leaving: int  # those of its cities that have no later route


def longest_path(routes: Sequence[Route]) -> Line:
    """Return the continuous path with the most trains.

    It may pass a city again, but not a route.
    """
    return _longest(tuple(routes))


@lru_cache(maxsize=256)  # the advisor asks about the same holdings again and again
def _longest(routes: tuple[Route, ...]) -> Line:
    lines = (_euler_path(_best_routes(network)) for network in _components(routes))
    return max(lines, key=lambda line: line.trains, default=Line((), ()))


def _components(routes: Sequence[Route]) -> list[list[Route]]:
    """Group the routes into their connected components."""
    joined = UnionFind(route.cities for route in routes)
    networks = defaultdict(list)
    for route in routes:
        networks[joined.find(route.a)].append(route)
    return list(networks.values())


def _best_routes(network: list[Route]) -> list[Route]:
    """Return the routes of the longest path through one connected network, in any order.

    The search's estimate would count loops that lie beyond a bridge without crossing it. So the
    smaller side is solved first, and the bridge then stands for the best line that it leads to.
    """
    cities = sorted({city for route in network for city in route.cities})
    if len(network) - len(cities) < _FEW_LOOPS:
        return _search(_steps(network, cities[0]))
    for bridge in network:
        sides = sorted(_components([route for route in network if route != bridge]), key=len)
        if len(sides) == 2 and len(sides[0]) > 1:
            far, near = sides
            # This copy of the bridge is so long that the far side's best line must include it.
            needed = bridge._replace(length=trains_in(far) + 1)
            tail = [bridge, *(r for r in _best_routes([needed, *far]) if r != needed)]
            stub = bridge._replace(length=trains_in(tail))
            best = [r for s in _best_routes([*near, stub]) for r in (tail if s == stub else [s])]
            return max(best, _best_routes(far), key=trains_in)
    return _search(min((_steps(network, first) for first in cities), key=_effort))


def _effort(steps: Sequence[_Step]) -> int:
    """Estimate the work of searching the routes in this order, from the sizes of its borders."""
    border = effort = 0
    for _, cities, leaving in steps:
        border = (border | cities) & ~leaving
        effort += 1 << border.bit_count()
    return effort


def _steps(routes: Sequence[Route], first: City) -> list[_Step]:
    """Return the routes in an order that keeps the border small, beginning at the city `first`.

    It adds one city at a time, with its routes to the earlier ones. The next city is the one that
    leaves the smallest border, and then the fewest routes across it.
    """
    near: dict[City, set[City]] = defaultdict(set)
    for route in routes:
        near[route.a].add(route.b)
        near[route.b].add(route.a)
    place: dict[City, int] = {}
    waiting = {city: len(others) for city, others in near.items()}  # neighbours with no place yet

    def growth(city: City) -> tuple[bool, int, int]:
        """Return a sort key that is least for the city whose addition grows the border least."""
        earlier = [other for other in near[city] if other in place]
        finished = sum(waiting[other] == 1 for other in earlier)
        return not earlier, bool(waiting[city]) - finished, waiting[city] - len(earlier)

    while len(place) < len(near):
        city = min((city for city in near if city not in place), key=growth) if place else first
        place[city] = len(place)
        for other in near[city]:
            waiting[other] -= 1
    steps = []
    later = 0  # the cities of the routes that come after this one
    for route in sorted(routes, key=lambda r: sorted((-place[r.a], -place[r.b]))):
        cities = 1 << place[route.a] | 1 << place[route.b]
        steps.append(_Step(route, cities, cities & ~later))
        later |= cities
    return steps[::-1]


def _search(steps: Sequence[_Step]) -> list[Route]:
    """Return the routes of the longest path, by A* over taking or leaving each step's route."""

    @cache
    def estimate(index: int, odd: int, ends: int) -> float:
        """Return the most trains that the routes from `index` on could add, connected or not."""
        if ends < 0 or index == len(steps):
            return -math.inf if ends < 0 else 0
        route, cities, leaving = steps[index]
        left = estimate(index + 1, odd & ~leaving, ends - (odd & leaving).bit_count())
        odd ^= cities
        taken = estimate(index + 1, odd & ~leaving, ends - (odd & leaving).bit_count())
        return max(left, taken + route.length)

    # An entry is: the most trains possible and the routes decided, both negated so that the best
    # and then the furthest comes first; the trains and the routes taken; `odd`, `ends`, `pieces`.
    frontier: list[tuple[float, int, int, int, int, int, frozenset[int]]]
    frontier = [(0, 0, 0, 0, 0, 2, frozenset())]
    seen = set()
    while True:
        _, minus_index, trains, chosen, odd, ends, pieces = heapq.heappop(frontier)
        if 0 in pieces:  # the only piece has left the border, so the line is complete
            estimate.cache_clear()  # it refers to itself, so it would outlive the search
            return [step.route for index, step in enumerate(steps) if chosen >> index & 1]
        index = -minus_index
        if index == len(steps) or (index, odd, ends, pieces) in seen:
            continue
        seen.add((index, odd, ends, pieces))
        route, cities, leaving = steps[index]
        touched = {piece for piece in pieces if piece & cities}
        merged = pieces - touched | {sum(touched) | cities}
        for take, new_odd, new_pieces in (0, odd, pieces), (1, odd ^ cities, merged):
            new_trains = trains + take * route.length
            state = new_odd & ~leaving, ends - (new_odd & leaving).bit_count()
            rest = frozenset(piece & ~leaving for piece in new_pieces)
            most = estimate(index + 1, *state)
            if 0 in rest:  # a piece has left the border: it is the whole line, or there is none
                most = min(most, 0) if len(new_pieces) == 1 else -math.inf
            if most >= 0:
                rank = -new_trains - most, minus_index - 1
                heapq.heappush(frontier, (*rank, new_trains, chosen | take << index, *state, rest))


def _euler_path(routes: list[Route]) -> Line:
    """Order the routes into one line, by Hierholzer's algorithm.

    They must be connected, with at most two cities that have an odd number of them.
    """
    exits: dict[City, list[tuple[int, City]]] = defaultdict(list)
    for index, route in enumerate(routes):
        exits[route.a].append((index, route.b))
        exits[route.b].append((index, route.a))
    start = next((city for city, leaving in exits.items() if len(leaving) % 2), routes[0].a)
    stack: list[tuple[City, Route | None]] = [(start, None)]
    walked = []
    used = set()
    while stack:
        if leaving := exits[stack[-1][0]]:
            index, onward = leaving.pop()
            if index not in used:
                used.add(index)
                stack.append((onward, routes[index]))
        else:
            walked.append(stack.pop())
    return Line(tuple(route for _, route in walked if route), tuple(city for city, _ in walked))
