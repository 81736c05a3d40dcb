"""Labels of a key or two for routes and cities, so that the keyboard can choose any at once."""

import math
from collections.abc import Sequence
from itertools import product

from game.ttr.geometry import Target
from solvers.graph import UGraph, dijkstra
from solvers.ttr import Route, View

_KEYS = "ABCDEFGHJKLNPQRSTUVWXYZ23456789"  # M mutes, and I and O look like digits
_HOME = ""  # an extra vertex, joined to every city that the player has reached


def labelled(targets: Sequence[Target]) -> dict[str, Target]:
    """Return the targets by label, with one-key labels for as many of the first as possible.

    No label is the start of another.

    >>> labels = list(labelled(range(100)))
    >>> labels[0], labels[27], labels[28]
    ('A', '6', '7A')
    """
    singles = len(_KEYS) - max(0, math.ceil((len(targets) - len(_KEYS)) / (len(_KEYS) - 1)))
    pairs = map("".join, product(_KEYS[singles:], _KEYS))
    return dict(zip([*_KEYS[:singles], *pairs], targets, strict=False))


def likely_routes(view: View, seat: int) -> list[Route]:
    """Return the routes open to a seat, the likeliest to be claimed first.

    Those near the seat's own routes come first, and those that you cannot pay for come last. A
    double route whose halves are alike is listed once.
    """
    graph = UGraph(route.cities for route in view.board.routes)
    graph.add_vertex(_HOME)
    for route in view.players[seat].routes:
        for city in route.cities:
            graph.add_edge(_HOME, city, 0)
    steps = dijkstra(graph, _HOME)
    # By cities and colour.
    routes = {route[:3]: route for route in reversed(view.routes_open_to(seat))}

    def rank(route: Route) -> tuple[bool, float, int]:
        unpaid = seat == view.seat and not view.payments(route)
        return unpaid, sum(steps.get(city, len(graph)) for city in route.cities), -route.length

    return sorted(routes.values(), key=rank)
