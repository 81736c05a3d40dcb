import random
from functools import cache
from itertools import combinations

import networkx as nx
import pytest

from solvers.ttr import Holding, Route, score
from solvers.ttr.rules.longest_path import longest_path
from tests.solvers.ttr.tables import USA, chain, route

MIDDLE = {"Denver", "Omaha", "Kansas City", "Oklahoma City", "Helena", "Duluth", "Santa Fe"}


def longest_by_euler(routes):
    """Return the longest path's length, by trying every set of routes for an Euler path."""
    subsets = (s for size in range(1, len(routes) + 1) for s in combinations(routes, size))
    lines = (s for s in subsets if nx.has_eulerian_path(nx.Graph([r.cities for r in s])))
    return max(sum(r.length for r in line) for line in lines)


@pytest.mark.parametrize("seed", range(15))
def test_the_longest_path_matches_brute_force(seed):
    tangle = sorted({r.cities: r for r in USA.routes if set(r.cities) <= MIDDLE}.values())
    routes = random.Random(seed).sample(tangle, 4 + seed % 6)
    line = longest_path(routes)
    assert line.trains == longest_by_euler(routes)
    assert len(set(line.routes)) == len(line.routes)
    assert all({*line.cities[i : i + 2]} == {*r.cities} for i, r in enumerate(line.routes))


def longest_on(edges):
    routes = [Route(*sorted((str(a), str(b))), "grey", n, i) for i, (a, b, n) in enumerate(edges)]
    line = longest_path(routes)
    assert len(set(line.routes)) == len(line.routes)
    assert all({*line.cities[i : i + 2]} == {*r.cities} for i, r in enumerate(line.routes))
    return line.trains


@pytest.mark.parametrize("seed", range(24))
def test_the_longest_path_through_a_dense_network_matches_trying_every_line(seed):
    chance = random.Random(seed)
    pairs = chance.sample(list(combinations("ABCDEF", 2)), 11)
    for part in ("PQR", "XYZ")[: seed % 3]:  # loops that hang by one route, or two
        pairs += [*combinations(part, 2), (chance.choice("ABCDEFP".strip(part)), part[0])]
    if seed % 2:
        pairs.append(("A", "Q"))
    edges = [(a, b, chance.randint(1, 4)) for a, b in pairs]

    @cache
    def onward(city, used):
        steps = ((i, *edge) for i, edge in enumerate(edges) if city in edge and not used >> i & 1)
        return max(
            (n + onward(a if b == city else b, used | 1 << i) for i, a, b, n in steps), default=0
        )

    assert longest_on(edges) == max(onward(city, 0) for city in "ABCDEFPQRXYZ")


def with_triangles(graph, count):
    for n in range(count):
        graph.add_edges_from([(n, f"a{n}"), *combinations((f"a{n}", f"b{n}", f"c{n}"), 2)])
    return graph


@pytest.mark.parametrize(
    ("graph", "trains"),
    [
        (nx.complete_graph(10), 45 - 4),  # eight of the ten odd cities lose a route
        (nx.ladder_graph(15), 43 - 12),
        (nx.complete_bipartite_graph(5, 9), 45 - 7),  # seven of the nine must each lose one
        (nx.LCF_graph(30, [-13, -9, 7, -7, 9, 13], 5), 45 - 14),
        (with_triangles(nx.complete_graph(7), 3), 21 - 1 + 2 * 4),
        (with_triangles(nx.complete_bipartite_graph(5, 5), 5), 25 - 5 + 2 * 4),
    ],
)
def test_the_longest_path_on_the_hardest_tables(graph, trains):
    assert longest_on([(a, b, 1) for a, b in graph.edges]) == trains


def test_the_longest_path_may_pass_a_city_twice():
    loop = chain("Denver", "Omaha", "Kansas City", "Denver")
    assert longest_path(loop).trains == 9
    assert longest_path(loop + chain("Helena", "Denver", "Phoenix")).trains == 18


def test_tickets_are_joined_through_branches():
    branches = chain("Helena", "Denver", "Phoenix") + chain("Denver", "Santa Fe", "El Paso")
    branches += chain("Phoenix", "Los Angeles")
    tickets = [USA.ticket(*t) for t in [("Denver", "El Paso"), ("Helena", "LA"), ("Seattle", "LA")]]
    (result,) = score([Holding(branches, tickets)]).scores
    assert (result.route_points, result.ticket_points, result.bonus) == (25, 4 + 8 - 9, 10)


def test_a_tie_for_the_longest_path_gives_both_the_bonus_and_a_full_tie_is_shared():
    rows = [[route("Denver", "Helena")], [route("Denver", "Omaha")], []]
    outcome = score([Holding(routes, []) for routes in rows])
    assert ([each.total for each in outcome.scores], outcome.winners) == ([17, 17, 0], (0, 1))


def test_a_tie_goes_to_completed_tickets_and_then_to_the_bonus():
    ticketed = Holding(chain("Denver", "Santa Fe", "El Paso"), [USA.ticket("Denver", "El Paso")])
    plain = Holding(chain("Helena", "Salt Lake City") + chain("Chicago", "Duluth"), [])
    long = Holding(chain("Seattle", "Helena"), [USA.ticket("Seattle", "New York")])
    outcome = score([plain, ticketed, long])
    assert ([each.total for each in outcome.scores], outcome.winners) == ([8, 8, 3], (1,))
    apart = chain("Helena", "Omaha") + chain("Denver", "Phoenix") + chain("Duluth", "Chicago")
    outcome = score([Holding(apart + chain("Dallas", "Houston"), []), Holding(long.routes, [])])
    assert ([each.total for each in outcome.scores], outcome.winners) == ([25, 25], (1,))
