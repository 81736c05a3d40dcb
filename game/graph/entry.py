"""The graph viewer's entry. It opens files, and has no card on the menu."""

import re
from pathlib import Path

from game.graph.match import GraphMatch
from game.graph.scene import GraphTable
from game.shell.opening import Opened
from game.shell.scene import Game, Reader
from game.shell.window.menu import Menu
from solvers.errors import located
from solvers.files import MEGABYTE, read_bytes, source_name
from solvers.graph.formats import SUFFIXES, evident_format
from solvers.graph.formats.lists import first_lines

_MAX_FILE_BYTES = 4 * MEGABYTE
_RULES = {
    "Watch a search": (
        "Click one vertex, then another. The number in a vertex is the cost of the way by which "
        "the search reached it. Change the algorithm on the right to compare."
    ),
    "The file": (
        "It is CSV, an edge list, DOT, GraphML or DIMACS, or it has one edge a line: A:B, "
        "A:B:weight or A:B:weight:label."
    ),
}


def _is_graph(head: str, _: str) -> bool:
    lines = first_lines(head)
    colons = lines and re.match(r"[^:{]+:\s*[^\s/:]", lines[0])
    pairs = lines[1:] and all(
        re.fullmatch(r"[^\s,]+[\s,]+[^\s,]+([\s,]+[-\d.]+)?", n) for n in lines
    )
    return bool(colons or pairs or re.match(r"#[^\s:]+:[^\s/:]", head) or evident_format(head))


def open_graph(path: str, format: str) -> Opened:
    """Open a file as a graph in that format, whatever its name and its look."""
    with located(source_name(path)):
        match = GraphMatch.from_file(read_bytes(path, _MAX_FILE_BYTES), Path(path), format)
    return Opened(GRAPH_VIEWER, match)


GRAPH_VIEWER = Game(
    key=GraphMatch.game,
    title="Graph",
    icon="waypoints",
    blurb="Watch a search on any graph file.",
    method="DFS · BFS · Dijkstra",
    rules=_RULES,
    keys={"Arrows, Enter": "Choose a vertex, pick it", "D": "One-way edges"},
    preview=None,
    start=lambda app, _: Menu(app),
    read_setup=GraphMatch.from_setup,
    table=GraphTable,
    readers=(Reader(_is_graph, GraphMatch.from_file, _MAX_FILE_BYTES, tuple(SUFFIXES)),),
)
