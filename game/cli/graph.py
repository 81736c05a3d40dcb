"""`frontier graph`: searches on an edge list."""

import unicodedata

import click

from game.cli import common
from game.cli.common import NO_SOLUTION, print_json, print_table, reading
from solvers.errors import printable, unknown
from solvers.graph import Graph, dijkstra, parse_graph
from solvers.graph.algorithms import Algorithm, traced_path
from solvers.graph.formats import MAX_FILE_BYTES
from solvers.wording import counted, number

_SEARCHES = {"dfs": Algorithm.DFS, "bfs": Algorithm.BFS, "dijkstra": Algorithm.DIJKSTRA}
_ABOUT_SEARCHES = (
    "dfs finds any path, bfs the fewest edges, and dijkstra (the default) the least cost."
)
_directed_option = click.option("--directed", is_flag=True, help="A:B leads only from A to B.")


@click.group()
def graph() -> None:
    """Search a graph file.

    The file has one edge a line: A:B, A:B:weight or A:B:weight:label.
    """


@graph.command()
@click.argument("file")
@click.argument("start", metavar="FROM")
@click.argument("goal", metavar="TO")
@common.choice_option("--algorithm", list(_SEARCHES), "dijkstra", _ABOUT_SEARCHES)
@_directed_option
@common.seedless_options
def path(file: str, start: str, goal: str, algorithm: str, directed: bool, as_json: bool) -> None:
    """Find a path between two vertices."""
    with reading(file, MAX_FILE_BYTES) as text:
        edges = parse_graph(text, directed=directed, allow_negative=algorithm != "dijkstra")
        start, goal = _vertex(edges, start), _vertex(edges, goal)
    trace, found = traced_path(edges, start, goal, _SEARCHES[algorithm])
    if as_json:
        vertices, cost = (found.vertices, found.cost) if found else (None, None)
        print_json({"path": vertices, "cost": cost, "visited": len(trace)})
    elif found:
        print(printable(" -> ".join(found.vertices)))
        length = counted(len(found.edges), "edge")
        print(f"Cost {number(found.cost)} over {length}; visited {len(trace):,} of {len(edges):,}.")
    else:
        print(printable(f"No path from {start} to {goal}; visited {len(trace):,}."))
    if not found:
        raise click.exceptions.Exit(NO_SOLUTION)


@graph.command()
@click.argument("file")
@click.argument("start", metavar="FROM")
@_directed_option
@common.seedless_options
def distances(file: str, start: str, directed: bool, as_json: bool) -> None:
    """List the least cost to each vertex within reach."""
    with reading(file, MAX_FILE_BYTES) as text:
        edges = parse_graph(text, directed=directed, allow_negative=False)
        costs = dijkstra(edges, _vertex(edges, start))
    if as_json:
        print_json(costs)
    else:
        print_table(["Vertex", "Cost"], costs.items())


@graph.command()
@click.argument("file")
@_directed_option
@common.seedless_options
def dot(file: str, directed: bool, as_json: bool) -> None:
    """Write the graph for Graphviz."""
    with reading(file, MAX_FILE_BYTES) as text:
        source = parse_graph(text, directed=directed).to_dot()
    if as_json:
        print_json(source)
    else:
        print(source, end="")


def _vertex(edges: Graph[str], name: str) -> str:
    """The vertex with this name, or the only one that differs from it just in case."""
    name = unicodedata.normalize("NFC", name.strip())
    if name in edges:
        return name
    alike = [vertex for vertex in edges if vertex.casefold() == name.casefold()]
    if len(alike) != 1:
        raise unknown("vertex", name, edges, cutoff=0.6)
    return alike[0]
