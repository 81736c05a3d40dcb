"""Telling who has won by a search for a path between Black's edges."""

from solvers.graph import Trace, UGraph
from solvers.graph.search import find_path
from solvers.hex.rules import Position, Stone, neighbours
from solvers.hex.winner.step import NORTH, SOUTH, WHITE_HAS_WON, Step, vertex_name
from solvers.search.method import Algorithm
from solvers.wording import counted, listed


def path_search_steps(position: Position) -> list[Step]:
    """Search breadth first from the north edge, along black stones, for the south edge."""
    own = dict.fromkeys([NORTH, *position.cells(Stone.BLACK), SOUTH])
    around = neighbours(position.size)
    graph = UGraph((a, b) for a in own for b in around[a] if b in own and a < b)
    for vertex in own:
        graph.add_vertex(vertex)
    trace = Trace()
    path = find_path(graph, NORTH, SOUTH, Algorithm.BFS, trace=trace).path

    words = "The search begins with the north edge in its queue, and follows only Black’s stones."
    steps = [Step(words, (), {}, queue=(NORTH,))]
    for count in range(1, len(trace) + 1):
        now = trace.at(count)
        assert now.current is not None
        name = vertex_name(now.current)
        added = [vertex_name(each) for each in now.frontier if each not in steps[-1].queue]
        adds = listed(added) if added else "nothing new"
        words = f"{name} leaves the front of the queue, and adds {adds}."
        steps.append(
            Step(words, tuple(now.visited), now.came_from, (now.current,), tuple(now.frontier))
        )
    last = steps[-1]
    if not path:
        words = f"The queue is empty, and South has not been reached. {WHITE_HAS_WON}"
        return [*steps, last._replace(words=words, picked=(), winner=Stone.WHITE)]
    chain = path.vertices[1:-1]
    words = (
        f"South leaves the queue, so Black has won, by a chain of {counted(len(chain), 'stone')}."
    )
    return [*steps[:-1], last._replace(words=words, winner=Stone.BLACK, chain=chain)]
