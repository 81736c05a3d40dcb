"""`frontier graph`: searches on a graph file."""

import unicodedata
from collections.abc import Callable
from functools import partial
from itertools import islice

import click

from game.cli import common, tracing
from game.cli.common import NO_SOLUTION, print_json, print_table, reading
from game.progress import working
from solvers.errors import located, printable, unknown
from solvers.files import source_name
from solvers.graph import AnnotatedGraph, dijkstra, formats
from solvers.graph.algorithms import Algorithm, traced, traced_path
from solvers.graph.search import greedy_path
from solvers.wording import counted, number

_SEARCHES = {"dfs": Algorithm.DFS, "bfs": Algorithm.BFS, "dijkstra": Algorithm.DIJKSTRA}
_INFORMED = ("astar", "greedy")
_ABOUT_SEARCHES = (
    "dfs finds any path, bfs the fewest edges, and dijkstra (the default) the least cost. "
    "astar and greedy are guided by the file's h values or positions."
)
_ESTIMATES = {
    "h": "h was the file's own.",
    "positions": "h was the distance to the goal, at the least that any edge pays for distance.",
    "zero": "h was 0, since the file gives neither h nor a position for every vertex.",
}
_MOST_OFFERED = 2000  # vertices among which to look for the one that was meant


def _file_options(command: Callable[..., None]) -> Callable[..., None]:
    about = "Edges lead one way only, unless the file itself says which."
    directed = click.option("--directed", is_flag=True, help=about)
    return common.format_option(directed(common.seedless_options(command)))


@click.group()
def graph() -> None:
    """Search a graph file.

    It is CSV, an edge list, DOT, GraphML or DIMACS, or it has one edge a line: A:B, A:B:weight or
    A:B:weight:label.
    """


@graph.command()
@click.argument("file")
@click.argument("start", metavar="FROM")
@click.argument("goal", metavar="TO")
@common.choice_option("--algorithm", [*_SEARCHES, *_INFORMED], "dijkstra", _ABOUT_SEARCHES)
@tracing.trace_option
@_file_options
def path(
    file: str,
    start: str,
    goal: str,
    algorithm: str,
    trace: str | None,
    format: str | None,
    directed: bool,
    as_json: bool,
) -> None:
    """Find a path between two vertices."""
    tracing.check(trace, file)
    read = _read(file, format, directed, allow_negative=algorithm not in ("dijkstra", "astar"))
    edges, start, goal = read.graph, _vertex(read, start, file), _vertex(read, goal, file)
    with working("Searching"):
        if algorithm == "greedy":
            steps, found = traced(partial(greedy_path, edges, start, goal, read.estimate(goal)))
        elif algorithm == "astar":
            steps, found = traced_path(edges, start, goal, Algorithm.A_STAR, read.estimate(goal))
        else:
            steps, found = traced_path(edges, start, goal, _SEARCHES[algorithm])
    if trace:
        from solvers.lab import transcripts

        tracing.write(trace, transcripts.of_graph(read, start, goal, algorithm, steps.order()))
    if as_json:
        vertices, cost = (found.vertices, found.cost) if found else (None, None)
        print_json({"path": vertices, "cost": cost, "visited": len(steps)})
    elif found:
        print(printable(" -> ".join(found.vertices)))
        length = counted(len(found.edges), "edge")
        print(f"Cost {number(found.cost)} over {length}; visited {len(steps):,} of {len(edges):,}.")
    else:
        print(printable(f"No path from {start} to {goal}; visited {len(steps):,}."))
    if algorithm in _INFORMED and not as_json:
        print(_ESTIMATES[read.estimate_from])
    if not found:
        raise click.exceptions.Exit(NO_SOLUTION)


@graph.command()
@click.argument("file")
@click.argument("start", metavar="FROM")
@_file_options
def distances(file: str, start: str, format: str | None, directed: bool, as_json: bool) -> None:
    """List the least cost to each vertex within reach."""
    read = _read(file, format, directed, allow_negative=False)
    with working("Searching"):
        costs = dijkstra(read.graph, _vertex(read, start, file))
    if as_json:
        print_json(costs)
    else:
        print_table(["Vertex", "Cost"], costs.items())


@graph.command()
@click.argument("file")
@_file_options
def dot(file: str, format: str | None, directed: bool, as_json: bool) -> None:
    """Write the graph for Graphviz."""
    read = _read(file, format, directed, allow_negative=True)
    with working("Writing"):
        source = read.graph.to_dot()
    if as_json:
        print_json(source)
    else:
        print(source, end="")


def _read(file: str, format: str | None, directed: bool, allow_negative: bool) -> AnnotatedGraph:
    with reading(file, formats.MAX_FILE_BYTES, formats.graph_text) as text:
        format = format or formats.format_of(text, file)
        return formats.load_graph(text, format, directed=directed, allow_negative=allow_negative)


def _vertex(read: AnnotatedGraph, typed: str, file: str) -> str:
    """The vertex with this name; or the only one with this label, or that differs just in case."""
    typed = unicodedata.normalize("NFC", typed)
    for name in (typed, typed.strip()):
        if name in read.graph:
            return name
    folded = name.casefold()
    for alike in (
        [vertex for vertex, label in read.labels.items() if label == name],
        [vertex for vertex in read.graph if vertex.casefold() == folded],
        [vertex for vertex, label in read.labels.items() if label.casefold() == folded],
    ):
        if len(alike) == 1:
            return alike[0]
    with located(source_name(file)):
        raise unknown("vertex", name, islice(read.graph, _MOST_OFFERED), cutoff=0.6)
