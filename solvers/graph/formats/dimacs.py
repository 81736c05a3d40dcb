"""Reading the graphs of the DIMACS and PACE challenges, whose vertices are numbered from 1."""

import re

from solvers.errors import BadInput, quoted
from solvers.files import each_line, whole_number
from solvers.graph.formats.builder import (
    MAX_EDGES,
    GraphBuilder,
    check_edge_count,
    check_edge_lines,
)

MAX_VERTICES = 2 * MAX_EDGES  # the most that a file's "p" line may promise

_COMMON_ARC = re.compile(r"a ([1-9][0-9]{,8}+) ([1-9][0-9]{,8}+) ([0-9]++)")
_TWO_WAY = "edge", "edges", "col", "tw", "ds", "td"


def read_dimacs(text: str, builder: GraphBuilder) -> None:
    """Read a DIMACS file into the builder.

    It has `p sp VERTICES ARCS` and then `a FROM TO WEIGHT` lines, or `p edge` and then `e A B`
    lines, whose edges lead both ways.
    """
    promised = -1  # the number of edges on the "p" line, once that has been read
    number = 1  # of the line that is being read
    builder.hand_typed = False

    def vertex(word: str) -> str:
        if 0 < (index := whole_number(word)) <= builder.numbered:
            return str(index)
        raise BadInput(f"the vertex {index} is not among the 1 to {builder.numbered} promised")

    def read(line: str) -> None:
        nonlocal promised
        arc = _COMMON_ARC.fullmatch(line)  # a short cut for nearly every line of a large file
        if arc and int(arc[1]) <= builder.numbered and int(arc[2]) <= builder.numbered:
            builder.add_edge(number, arc[1], arc[2], arc[3])
            return
        # PACE writes an edge without its "e".
        kind, *words = (f"e {line}" if line[0].isdigit() else line.lower()).split()
        if kind in ("a", "e") and 2 <= len(words) <= 3 and promised >= 0:
            builder.add_edge(number, vertex(words[0]), vertex(words[1]), "".join(words[2:]))
        elif kind[0] in "c#%":
            return
        elif kind == "p" and len(words) == 3 and promised < 0:
            builder.numbered, promised = (max(0, whole_number(word)) for word in words[1:])
            if builder.numbered > MAX_VERTICES:
                raise BadInput(f"it holds more than the limit of {MAX_VERTICES:,} vertices")
            check_edge_count(promised)
            builder.directed = words[0] not in _TWO_WAY
        elif promised < 0:
            raise BadInput(f'expected "p sp VERTICES ARCS", but found {quoted(line)}')
        elif kind == "v" and len(words) == 3:
            builder.annotate(vertex(words[0]), {"x": words[1], "y": words[2]})
        elif kind != "n":
            raise BadInput(f'expected "a FROM TO WEIGHT", but found {quoted(line)}')

    check_edge_lines(text, r"[aeAE0-9]")
    for number, line in each_line(text):
        try:
            read(line)
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
    # Files of two-way edges often count each one twice.
    if len(builder) < promised and (builder.directed or 2 * len(builder) != promised):
        held = f"{len(builder):,} of the {promised:,} edges promised"
        raise BadInput(f"line {number}: the file ends after {held}")
