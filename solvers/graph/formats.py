"""Reading a graph from an edge list."""

import re

from solvers.errors import BadInput, quoted
from solvers.files import MEGABYTE, numbered_lines
from solvers.graph.graph import Graph, UGraph

MAX_FILE_BYTES = 32 * MEGABYTE
MAX_EDGES = 1_000_000
MAX_WEIGHT = 10**15

_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


def parse_graph(text: str, *, directed: bool = False, allow_negative: bool = True) -> Graph[str]:
    r"""Read one edge a line: `A:B`, `A:B:weight` or `A:B:weight:label`. Raises `BadInput`.

    >>> parse_graph("Mill:Pond\nPond:Inn:2.5:towpath").edges()[1]
    Edge(source='Pond', target='Inn', weight=2.5, label='towpath')
    """
    lines = [(n, line) for n, line in numbered_lines(text) if line.split()[0] != "#"]
    if not lines:
        raise BadInput("it holds no edges; write one a line, as A:B or A:B:weight")
    if len(lines) > MAX_EDGES:
        raise BadInput(f"it holds more than the limit of {MAX_EDGES:,} edges")
    graph: Graph[str] = Graph() if directed else UGraph()
    for number, line in lines:
        try:
            edge = graph.add_edge(*_parse_edge(line))
            if edge.weight < 0 and not allow_negative:
                raise BadInput(f"the weight {edge.weight} is negative, which Dijkstra cannot take")
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
    return graph


def _parse_edge(line: str) -> tuple[str, str, float, str | None]:
    if ":" not in line:
        raise BadInput(f"{quoted(line)} is not an edge; write A:B, A:B:weight or A:B:weight:label")
    source, target, weight, label = [*map(str.strip, line.split(":", 3)), "", ""][:4]
    if not source or not target:
        raise BadInput(f"{quoted(line)} lacks a vertex name")
    return source, target, _parse_weight(weight) if weight else 1, label or None


def _parse_weight(text: str) -> float:
    if not _NUMBER.fullmatch(text):
        raise BadInput(f"the weight {quoted(text)} is not a number such as 3 or 2.5")
    weight = float(text)
    if abs(weight) > MAX_WEIGHT:
        raise BadInput(f"the weight {quoted(text)} is beyond the limit of {MAX_WEIGHT:.0e}")
    return int(weight) if weight.is_integer() else weight
