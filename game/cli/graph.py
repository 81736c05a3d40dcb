"""`frontier graph`: searches on a graph file."""

import unicodedata
from collections.abc import Callable
from itertools import islice
from typing import Any

import click
from msgspec.structs import replace

from game.cli import common, tracing
from game.cli.common import NO_SOLUTION, print_json, print_table, reading
from game.progress_line import working
from solvers.errors import BadInput, printable, quoted, unknown
from solvers.files import about_file
from solvers.graph import AnnotatedGraph, ReadOptions, dijkstra, formats
from solvers.graph.search import METHODS, find_path, refuses_negative_weights
from solvers.notes import note
from solvers.search.method import DESCRIPTIONS, Algorithm
from solvers.wording import counted, number, sentence

_ABOUT_SEARCHES = "\n\n".join(
    [
        "The default is dijkstra. h is the file's own, or comes from its positions.",
        *(f"{algorithm.flag}: {each.about}." for algorithm, each in DESCRIPTIONS.items()),
    ]
)
_ESTIMATES = {
    "h": "h was the file's own.",
    "positions": "h was the distance to the goal, times the edges' least cost per unit of length.",
    "zero": "h was 0, since the file gives neither h nor a position for every vertex.",
}
_HEURISTICS = {"h": "own", "positions": "straight", "zero": "zero"}  # as the lab names those
_MAX_OFFERED = 2000  # vertices among which to look for the one that was meant


def _file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that say how to read a graph file, and `--json`."""
    about = "Edges lead one way only, unless the file itself says which."
    directed = click.option("--directed", is_flag=True, help=about)
    return common.graph_file_options(directed(common.seedless_options(command)))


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
@common.choice_option("--algorithm", [each.flag for each in Algorithm], "dijkstra", _ABOUT_SEARCHES)
@tracing.trace_option
@_file_options
def path(
    file: str,
    start: str,
    goal: str,
    algorithm: str,
    trace: str | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Find a path between two vertices."""
    tracing.check(trace, file)
    method = METHODS[Algorithm(algorithm)]
    by_id = _read(file, allow_negative=not refuses_negative_weights(method.algorithm), **choices)
    read = by_id.named()
    start = _vertex(by_id, start, file)
    goal = _vertex(by_id, goal, file)
    edges = read.graph
    with working("Searching"):
        estimate = read.estimate(goal) if method.informed else None
        found, order = find_path(edges, start, goal, method.algorithm, estimate)
    if as_json:
        vertices, cost = (found.vertices, found.cost) if found else (None, None)
        print_json({"path": vertices, "cost": cost, "visited": len(order)})
    elif found:
        print(printable(" -> ".join(found.vertices)))
        length = counted(len(found.edges), "edge")
        visits = _visits(order, len(edges))
        print(f"Cost {number(found.cost)} over {length}; {visits}.")
    else:
        print(printable(f"No path from {start} to {goal}; {_visits(order, len(edges))}."))
    if method.informed and not as_json:
        print(_ESTIMATES[read.estimate_from])
    if found and method.key == "f" and (vertex := read.overestimated(goal)):
        paid = number(found.cost)
        warning = f"the h of {quoted(vertex)} is too high, so {paid} may not be the least cost"
        if as_json:
            note(warning)
        else:
            print(sentence(warning))
    if trace:
        from solvers.graph.problem import GraphProblem

        problem = GraphProblem(read, start, goal)
        problem.exact = True  # as the search was
        method = replace(method, heuristic=_HEURISTICS[read.estimate_from])
        tracing.write(trace, problem, method, order, estimate)
    if not found:
        raise click.exceptions.Exit(NO_SOLUTION)


@graph.command()
@click.argument("file")
@click.argument("start", metavar="FROM")
@_file_options
def distances(file: str, start: str, as_json: bool, **choices: Any) -> None:
    """List the least cost to each vertex within reach."""
    read = _read(file, allow_negative=False, **choices)
    with working("Searching"):
        costs = dijkstra(read.named().graph, _vertex(read, start, file))
    if as_json:
        print_json(costs)
    else:
        print_table(["Vertex", "Cost"], costs.items())


@graph.command()
@click.argument("file")
@_file_options
def dot(file: str, as_json: bool, **choices: Any) -> None:
    """Write the graph for Graphviz."""
    read = _read(file, allow_negative=True, **choices)
    with working("Writing"):
        source = read.to_dot()
    if as_json:
        print_json(source)
    else:
        print(source, end="")


def _read(
    file: str, allow_negative: bool, format: str | None, directed: bool, **options: Any
) -> AnnotatedGraph:
    """Load a graph file, as the command's options say."""
    with reading(file, formats.MAX_FILE_BYTES, formats.decode_graph) as text:
        return formats.load_graph(
            text,
            format or formats.format_of(text, file),
            directed=directed,
            allow_negative=allow_negative,
            options=ReadOptions(**options),
        )


def _visits(order: list[str], vertices: int) -> str:
    """Return words for how many vertices were visited, and how many visits were repeats."""
    different = len(set(order))
    words = f"visited {different:,} of {vertices:,}"
    if len(order) > different:
        words += f", with {counted(len(order) - different, 'repeat visit')}"
    return words


def _vertex(read: AnnotatedGraph, typed: str, file: str) -> str:
    """Return the displayed name of the vertex with a typed label or id. Raises `BadInput`.

    Case is ignored, unless two vertices differ only in that.
    """
    typed = unicodedata.normalize("NFC", typed)
    names = read.names
    shown = set(names.values())
    for name in (typed, " ".join(typed.split())):
        if name in shown:
            return name
        if name in read.graph:
            return names.get(name, name)
    folded = name.casefold()
    labelled = [
        v for v, label in read.labels.items() if " ".join(label.split()).casefold() == folded
    ]
    alike = labelled or [vertex for vertex in read.graph if vertex.casefold() == folded]
    if len(alike) == 1:
        return names.get(alike[0], alike[0])
    with about_file(file):
        if alike:
            choices = " or ".join(quoted(names.get(vertex, vertex)) for vertex in alike[:4])
            raise BadInput(f"{quoted(name)} could be {choices}")
        offered = (names.get(vertex, vertex) for vertex in islice(read.graph, _MAX_OFFERED))
        raise unknown("vertex", name, offered, cutoff=0.6)
