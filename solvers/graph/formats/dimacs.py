"""The graphs of the DIMACS and PACE challenges, whose vertices are numbered from 1."""

import re

from solvers.errors import BadInput, quoted
from solvers.files import each_line, whole_number
from solvers.graph.formats import builder
from solvers.graph.formats.builder import Builder, check_edge_lines

MAX_VERTICES = 2 * builder.MAX_EDGES  # that a file may promise

_COMMON_ARC = re.compile(r"a ([1-9][0-9]{,8}+) ([1-9][0-9]{,8}+) ([0-9]++)")
_TWO_WAY = "edge", "edges", "col", "tw", "ds", "td"


def read_dimacs(text: str, graph: Builder) -> None:
    """`p sp VERTICES ARCS` and `a FROM TO WEIGHT`; or `p edge` and `e A B`, which go both ways."""
    promised, number, graph.typed = -1, 1, False

    def vertex(word: str) -> str:
        if 0 < (index := whole_number(word)) <= graph.numbered:
            return str(index)
        raise BadInput(f"the vertex {index} is not among the 1 to {graph.numbered} promised")

    def read(line: str) -> None:
        nonlocal promised
        if (arc := _COMMON_ARC.fullmatch(line)) and int(arc[1]) <= graph.numbered >= int(arc[2]):
            graph.add_edge(number, arc[1], arc[2], arc[3])
            return
        kind, *words = (f"e {line}" if line[0].isdigit() else line.lower()).split()  # PACE has no e
        if kind in ("a", "e") and 2 <= len(words) <= 3 and promised >= 0:
            graph.add_edge(number, vertex(words[0]), vertex(words[1]), "".join(words[2:]))
        elif kind[0] in "c#%":
            return
        elif kind == "p" and len(words) == 3 and promised < 0:
            graph.numbered, promised = (max(0, whole_number(word)) for word in words[1:])
            if graph.numbered > MAX_VERTICES:
                raise BadInput(f"it holds more than the limit of {MAX_VERTICES:,} vertices")
            builder.check_edge_count(promised)
            graph.directed = words[0] not in _TWO_WAY
        elif promised < 0:
            raise BadInput(f'expected "p sp VERTICES ARCS", but found {quoted(line)}')
        elif kind == "v" and len(words) == 3:
            graph.annotate(vertex(words[0]), {"x": words[1], "y": words[2]})
        elif kind != "n":
            raise BadInput(f'expected "a FROM TO WEIGHT", but found {quoted(line)}')

    check_edge_lines(text, r"[aeAE0-9]")
    for number, line in each_line(text):
        try:
            read(line)
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
    # Files of two-way edges often count each one twice.
    if len(graph) < promised and (graph.directed or 2 * len(graph) != promised):
        held = f"{len(graph):,} of the {promised:,} edges promised"
        raise BadInput(f"line {number}: the file ends after {held}")
