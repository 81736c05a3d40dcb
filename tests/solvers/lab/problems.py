"""Seeded problems, and a plain search to hold the lab's to."""

import random

from solvers.graph.drawing import DrawnEdge, DrawnVertex, GraphDrawing
from solvers.lab import Algorithm, GraphProblem, Method

LOOPS = [each for each in Algorithm if Method(each).is_basic]  # those with a single frontier


def random_graph(seed, lightest=1):
    """Small weights and estimates, so that ties and inconsistent estimates are common."""
    chance = random.Random(seed)
    names = chance.sample("ABCDEFGHIJKLMNOPQRSTUVWXYZ", chance.randint(2, 22))
    vertices = (
        DrawnVertex(n, chance.random(), chance.random(), chance.randint(0, 7)) for n in names
    )
    edges = (DrawnEdge(*chance.choices(names, k=2), chance.randint(lightest, 5)) for _ in 3 * names)
    drawing = GraphDrawing(tuple(vertices), tuple(edges), lightest < 0 or chance.random() < 0.5)
    return GraphProblem(drawing, names[0], names[-1])


def plain_search(problem, method):
    """With a list for a frontier. Yields it in order, the costs and the parents, at each change."""
    kind, ties = method.algorithm, method.ties
    estimate = problem.heuristic(method.heuristic)
    weight = method.weight if kind == "A*" else 1
    g, parent, waiting, visited = {problem.start: 0}, {}, [problem.start], set()

    def tie(node):
        return {"name": problem.rank(problem.id_of(node)), "lowest-h": estimate(node)}.get(ties, 0)

    def key(node):
        h = weight * estimate(node)
        return round({"Dijkstra": g[node], "Greedy": h}.get(kind, g[node] + h), 9), round(
            tie(node), 9
        )

    def in_order():
        if kind in ("DFS", "BFS"):
            return waiting[::-1] if kind == "DFS" else list(waiting)
        return sorted(waiting[::-1] if ties == "newest" else waiting, key=key)

    yield in_order(), dict(g), dict(parent)
    while waiting:
        waiting.remove(node := in_order()[0])
        visited.add(node)
        yield in_order(), dict(g), dict(parent)
        if problem.is_goal(node):
            return
        edges = sorted(problem.neighbours(node), key=lambda edge: round(tie(edge[0]), 9))
        backward = kind in ("DFS", "BFS") and (kind == "DFS") != (ties == "newest")
        for other, cost in edges[::-1] if backward else edges:
            cheaper = other not in g or g[node] + cost < g[other] - 1e-9
            is_open = other not in visited or (kind == "A*" and method.reopen)
            if {"DFS": is_open, "BFS": other not in g}.get(kind, cheaper and is_open):
                g[other], parent[other] = g[node] + cost, node
                waiting[:] = [*(each for each in waiting if each != other), other]
                visited.discard(other)
                yield in_order(), dict(g), dict(parent)
