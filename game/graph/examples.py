"""The guided examples. A test holds every figure in them to the real searches."""

from typing import NamedTuple

from solvers.graph.drawing import DrawnEdge, DrawnVertex, GraphDrawing
from solvers.lab import Algorithm, Method, Ties

DFS = Method(Algorithm.DFS)
BFS = Method(Algorithm.BFS)
DIJKSTRA = Method(Algorithm.DIJKSTRA)
GREEDY = Method(Algorithm.GREEDY)
A_STAR = Method(Algorithm.A_STAR)


class GuidePage(NamedTuple):
    """One page of an example's guide: its text, and the searches that it shows."""

    words: str
    methods: tuple[Method, ...]
    start: str = "S"
    goal: str = "T"
    marked: tuple[str, ...] = ()  # edges to pick out, each as its two one-letter ends


class Example(NamedTuple):
    """A graph that teaches one point about searching, with the guide that explains it."""

    title: str
    tagline: str
    drawing: GraphDrawing
    pages: tuple[GuidePage, ...]


def _parse_drawing(vertices: str, edges: str, directed: bool = False) -> GraphDrawing:
    """Make a graph from vertices such as "S 0 14 8, A 18 4", and edges such as "SA4 AB9".

    A vertex is its name, x and y in tens, and perhaps h. An edge is its two ends and its weight.
    """
    rows = [vertex.split() for vertex in vertices.split(",")]
    return GraphDrawing(
        tuple(DrawnVertex(n, 10 * float(x), 10 * float(y), *map(float, h)) for n, x, y, *h in rows),
        tuple(DrawnEdge(edge[0], edge[1], int(edge[2:])) for edge in edges.split()),
        directed,
    )


def _street_grid(width: int, height: int, goal: tuple[int, int]) -> GraphDrawing:
    """Make a grid of vertices such as c3, with edges of 1. h counts the blocks to the goal."""
    names = {(x, y): f"{'abcdefg'[x]}{y + 1}" for x in range(width) for y in range(height)}
    vertices = []
    edges = []
    for (x, y), name in names.items():
        blocks = abs(x - goal[0]) + abs(y - goal[1])
        vertices.append(DrawnVertex(name, 100 * x, 100 * y, blocks))
        edges += [DrawnEdge(name, names[to]) for to in ((x + 1, y), (x, y + 1)) if to in names]
    return GraphDrawing(tuple(vertices), tuple(edges))


EXAMPLES = {
    "dijkstra": Example(
        "Dijkstra, step by step",
        "The nearest node goes next, and a cheaper way replaces a dearer one.",
        _parse_drawing(
            "S 0 15, A 13 3, B 14 27, C 29 14, D 32 30, E 43 2, T 55 17",
            "SA2 SB5 AB2 AC7 BC3 BD6 AE9 CD2 CE3 CT8 DT3 ET4",
        ),
        (
            GuidePage(
                "Step on with the . key, and watch B. It joins the frontier at 5, straight "
                "from S. Then A offers a way that costs 4.",
                (DIJKSTRA,),
            ),
            GuidePage(
                "T is first reached at 15, but the search goes on, since a cheaper way may still "
                "come. Only when T leaves the frontier is its cost sure: 12.",
                (DIJKSTRA,),
            ),
        ),
    ),
    "dfs": Example(
        "DFS takes the long way",
        "A stack follows one trail as far as it goes.",
        _parse_drawing(
            "S 0 24, A 2 9, B 15 0, C 31 0, D 44 9, T 46 24, X 23 24",
            "SA1 AB1 BC1 CD1 DT1 SX1 XT1",
        ),
        (
            GuidePage(
                "DFS puts A and X on its stack, and takes A. All that it finds next goes on top, "
                "so X waits to the end. Its path has 5 edges.",
                (DFS,),
            ),
            GuidePage(
                "BFS uses a queue, so X has its turn before B. It meets T by a path of 2 edges, "
                "the fewest possible.",
                (DFS, BFS),
            ),
        ),
    ),
    "bfs": Example(
        "BFS is wrong on weights",
        "The fewest edges are not the least cost.",
        _parse_drawing(
            "S 0 12, M 25 0, T 50 12, A 11 27, B 25 30, C 39 27", "SM9 MT9 SA2 AB2 BC2 CT2"
        ),
        (
            GuidePage(
                "BFS takes nodes in the order in which it found them, and never looks at a "
                "weight. It reaches T through M, for 18.",
                (BFS,),
            ),
            GuidePage(
                "Dijkstra leaves M waiting at 9, follows the light edges, and pays 8. The two "
                "agree only if all edges weigh the same.",
                (BFS, DIJKSTRA),
            ),
        ),
    ),
    "greedy": Example(
        "Greedy is fooled",
        "What looks near the goal may be dear to reach.",
        _parse_drawing(
            "S 0 14 8, A 18 4 4, B 37 4 2, T 54 14 0, C 14 27 8, D 36 28 5",
            "SA4 AB9 BT9 SC3 CD4 DT5",
        ),
        (
            GuidePage(
                "Greedy looks only at h, never at what a way has cost. A seems nearer than C, "
                "and B nearer still, so it pays 22.",
                (GREEDY,),
            ),
            GuidePage(
                "A* adds the cost so far. B’s f is 15, so it turns back to C, and pays 12. Both "
                "used the same h.",
                (GREEDY, A_STAR),
            ),
        ),
    ),
    "a-star": Example(
        "A* looks at less",
        "An estimate points the search at the goal.",
        _street_grid(7, 5, (6, 2)),
        (
            GuidePage(
                "Dijkstra spreads out alike in every direction, and expands 29 nodes to go 4 "
                "blocks. Step by layer to see its rings.",
                (DIJKSTRA,),
                "c3",
                "g3",
            ),
            GuidePage(
                "Here h counts the blocks to the goal. A step away from it raises f by 2, so A* "
                "expands only 5 nodes, for a path that is as good.",
                (DIJKSTRA, A_STAR),
                "c3",
                "g3",
            ),
        ),
    ),
    "ties": Example(
        "Ties decide the work",
        "With a perfect estimate, A* may still look everywhere.",
        _street_grid(6, 4, (5, 3)),
        (
            GuidePage(
                "Every node lies on a best path, so every f is 8. Taking the oldest of the "
                "equals, A* expands all 24 nodes.",
                (Method(ties=Ties.OLDEST),),
                "a1",
                "f4",
            ),
            GuidePage(
                "Taking the lowest h among equals, it runs straight on and expands 9. Either path "
                "costs 8.",
                (Method(ties=Ties.OLDEST), Method(ties=Ties.LOWEST_H)),
                "a1",
                "f4",
            ),
        ),
    ),
    "too-high": Example(
        "An estimate that is too high",
        "One bad h hides the best path.",
        _parse_drawing("S 0 14 4, A 24 0 9, B 24 28 4, T 48 14 0", "SA2 AT3 SB3 BT5"),
        (
            GuidePage(
                "A is only 3 from the goal, but its h says 9. So it waits at f = 11, and T leaves "
                "the frontier first, at 8. The best path costs 5.",
                (A_STAR,),
            ),
            GuidePage(
                "With a weight of 0.3, no estimate is too high, and A* finds the best path. Raise "
                "the weight to see where it goes wrong.",
                (Method(weight=0.3),),
            ),
        ),
    ),
    "inconsistent": Example(
        "Admissible, but not consistent",
        "Why A* may have to visit a node twice.",
        _parse_drawing(
            "S 0 14 2, A 16 0 7, B 16 28 1, C 32 14 1, T 54 14 0", "SA2 SB1 AC1 BC4 CT6", True
        ),
        (
            GuidePage(
                "No h is too high, but h falls by 6 from A to C, along an edge of 1. So C is "
                "visited by the worse way first, and must be reopened. The path costs 9.",
                (A_STAR,),
            ),
            GuidePage(
                "On the right, visited nodes are never reopened. That is safe only with a "
                "consistent h, and here it pays 11.",
                (A_STAR, Method(reopen=False)),
            ),
        ),
    ),
    "negative": Example(
        "Dijkstra and a negative edge",
        "A visited node is no longer sure.",
        _parse_drawing("S 0 12, A 26 0, B 22 27, T 50 12", "SA2 SB5 BA-4 AT4", True),
        (
            GuidePage(
                "Dijkstra visits A at 2, trusting that a way can only grow dearer. But through B "
                "it costs 1, and that comes too late: it pays 6, and the best is 5.",
                (DIJKSTRA,),
            ),
        ),
    ),
    "deepening": Example(
        "Iterative deepening",
        "Depth first, again and again, with a higher bound each time.",
        _parse_drawing(
            "S 0 15 7, A 15 2 6, B 15 28 5, C 32 2 3, D 32 28 4, T 50 15 0",
            "SA2 SB3 AB2 AC4 BD2 CD2 CT3 DT6",
        ),
        (
            GuidePage(
                "IDDFS searches to depth 0, then 1, and so on. It visits S in every round, and "
                "finds a path of the fewest edges in 13 visits.",
                (Method(Algorithm.IDDFS),),
            ),
            GuidePage(
                "IDA* bounds f in place of the depth. Each bound is the lowest f that the last "
                "round cut off, so its path has the least cost: 9.",
                (Method(Algorithm.IDA_STAR),),
            ),
        ),
    ),
    "both-ends": Example(
        "Searching from both ends",
        "The first meeting is not always the best.",
        _parse_drawing("S 0 14, M 25 0, T 50 14, A 15 28, B 35 28", "SM5 MT5 SA3 AB3 BT3"),
        (
            GuidePage(
                "The two sides meet at M first, for 10. But their lowest g add up to only 6, so "
                "the search goes on, and finds 9.",
                (Method(Algorithm.BIDIRECTIONAL),),
            ),
        ),
    ),
    "steiner": Example(
        "A Steiner tree shares track",
        "Separate shortest paths are not the cheapest network.",
        _parse_drawing("A 20 0, B 0 32, C 40 32, H 20 21", "AB7 AC7 BC7 AH4 BH4 CH4"),
        (
            GuidePage(
                "A must be joined to both B and C. The shortest path to B is the direct edge, at "
                "7.",
                (DIJKSTRA,),
                "A",
                "B",
            ),
            GuidePage(
                "So is the shortest path to C. Together the two cost 14.",
                (DIJKSTRA,),
                "A",
                "C",
                ("AB", "AC"),
            ),
            GuidePage(
                "H lies on neither path, but a tree through it costs 12, since both use the edge "
                "from A. Ticket to Ride’s plan joins tickets this way.",
                (DIJKSTRA,),
                "A",
                "C",
                ("AH", "BH", "CH"),
            ),
        ),
    ),
}
