"""The graph viewer's entry. It opens files, and has no card on the menu."""

import re

from game.graph.match import GraphMatch
from game.graph.scene import GraphTable
from game.shell.scene import Game, Reader
from game.shell.window.menu import Menu
from solvers.files import MEGABYTE

_RULES = {
    "Watch a search": (
        "Click one vertex, then another. The number in a vertex is the cost of the way by which "
        "the search reached it. Change the algorithm on the right to compare."
    ),
    "The file": "It has one edge a line: A:B, A:B:weight or A:B:weight:label.",
}


def _is_edge_list(head: str, _: str) -> bool:
    lines = [line for line in head.splitlines() if line.strip() and line.split()[0] != "#"]
    return bool(lines and re.match(r"[^:{]+:\s*[^\s/:]", lines[0]))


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
    readers=(Reader(_is_edge_list, GraphMatch.from_file, 4 * MEGABYTE),),
)
