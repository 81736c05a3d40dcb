"""A key or two for each route or city, so that the keyboard can name it at once."""

import math
from collections.abc import Sequence
from itertools import product

from game.ttr.geometry import Target
from solvers.graph import UGraph, dijkstra
from solvers.ttr import Route, View

_KEYS = "ABCDEFGHJKLNPQRSTUVWXYZ23456789"  # M mutes, and I and O look like digits
_HOME = ""  # a vertex beside all the cities that a player has reached


def labelled(targets: Sequence[Target]) -> dict[str, Target]:
    """As many of the first as can have one key get one. No label begins another.

    >>> labels = list(labelled(range(100)))
    >>> labels[0], labels[27], labels[28]
    ('A', '6', '7A')
    """
    singles = len(_KEYS) - max(0, math.ceil((len(targets) - len(_KEYS)) / (len(_KEYS) - 1)))
    pairs = map("".join, product(_KEYS[singles:], _KEYS))
    return dict(zip([*_KEYS[:singles], *pairs], targets, strict=False))


def likely_routes(view: View, seat: int) -> list[Route]:
    """Those open to a seat, the nearest to its own first. Of alike halves, one is enough."""
    graph = UGraph(route.cities for route in view.board.routes)
    graph.add_vertex(_HOME)
    for route in view.players[seat].routes:
        for city in route.cities:
            graph.add_edge(_HOME, city, 0)
    steps = dijkstra(graph, _HOME)
    routes = {route[:3]: route for route in reversed(view.routes_open_to(seat))}

    def rank(route: Route) -> tuple[bool, float, int]:
        unpaid = seat == view.seat and not view.payments(route)
        return unpaid, sum(steps.get(city, len(graph)) for city in route.cities), -route.length

    return sorted(routes.values(), key=rank)
