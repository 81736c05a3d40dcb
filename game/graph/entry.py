"""The search lab's card on the menu, and the graph files that it opens."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from game.graph.examples import EXAMPLES
from game.graph.gallery import Gallery
from game.graph.match import GraphMatch
from game.graph.scene import GraphScene
from game.graph.views.preview import preview_of
from game.lab import entry as lab
from game.shell.opening import Opened
from game.shell.scene import Game, Reader
from game.ui.controls import Ui
from game.ui.layout import Box
from solvers.files import MEGABYTE, about_file, read_bytes
from solvers.graph.formats import SUFFIXES, evident_format
from solvers.graph.formats.lists import first_lines

_MAX_FILE_BYTES = 4 * MEGABYTE
_RULES = {
    "Your own graph": (
        "Edit draws or changes a graph. Open reads CSV, edge lists, DOT, GraphML and DIMACS, or "
        "one edge a line: A:B, A:B:weight or A:B:weight:label."
    ),
}
_KEYS = {
    "N, B": "The guide’s next page, back",
    "E": "Edit the graph",
    "A, J, Delete": "Add a vertex, join it, remove",
    "Ctrl+arrows": "Move the vertex",
}


def _is_graph(head: str, _: str) -> bool:
    lines = first_lines(head)
    colons = lines and re.match(r"[^:{]+:\s*[^\s/:]", lines[0])
    pairs = lines[1:] and all(
        re.fullmatch(r"[^\s,]+[\s,]+[^\s,]+([\s,]+[-\d.]+)?", n) for n in lines
    )
    return bool(colons or pairs or re.match(r"#[^\s:]+:[^\s/:]", head) or evident_format(head))


def open_graph(path: str, choices: Mapping[str, Any]) -> Opened:
    """Open a file as a graph, whatever its name and its look. `choices` are as in `from_file`."""
    with about_file(path):
        match = GraphMatch.from_file(read_bytes(path, _MAX_FILE_BYTES), Path(path), choices)
    return Opened(SEARCH_LAB, match)


def _preview() -> Callable[[Ui, Box], None]:
    return preview_of(EXAMPLES["dijkstra"], expansions=4)


SEARCH_LAB = Game(
    key=GraphMatch.game,
    title=lab.TITLE,
    icon=lab.ICON,
    blurb="See why a search takes each step.",
    method="Learn",
    rules=lab.RULES | _RULES,
    keys=lab.KEYS | _KEYS,
    preview=_preview,
    start=Gallery,
    start_label="Examples",
    read_setup=GraphMatch.from_setup,
    scene=GraphScene,
    readers=(
        Reader(
            _is_graph, GraphMatch.from_file, _MAX_FILE_BYTES, tuple(SUFFIXES), GraphMatch.from_file
        ),
    ),
)
