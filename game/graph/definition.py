"""The `Game` value of a graph in the search lab, and how a graph file is recognised."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.graph.match import GraphMatch
from game.lab.definition import TITLE
from game.shell.opening import Opened
from game.shell.scene import Game, Reader, Screens
from solvers.files import MEGABYTE, about_file, read_bytes
from solvers.graph.formats import SUFFIXES, evident_format
from solvers.graph.formats.lists import first_lines

_MAX_FILE_BYTES = 4 * MEGABYTE
_COLON_EDGE = re.compile(r"[^:{]+:\s*[^\s/:]")  # such as "A:B", but neither a URL nor JSON
_HASH_COLON_EDGE = re.compile(r"#[^\s:]+:[^\s/:]")  # such as "#1:#2", which is no comment
_LISTED_EDGE = re.compile(r"[^\s,]+[\s,]+[^\s,]+([\s,]+[-\d.]+)?")  # such as "A B" or "A,B,4"


def _is_graph(head: str, _: str) -> bool:
    """Return whether the start of a file looks like a graph in any format that can be read."""
    lines = first_lines(head)
    has_colons = (lines and _COLON_EDGE.match(lines[0])) or _HASH_COLON_EDGE.match(head)
    is_edge_list = len(lines) > 1 and all(map(_LISTED_EDGE.fullmatch, lines))
    return bool(has_colons or is_edge_list or evident_format(head))


def open_graph(path: str, choices: Mapping[str, Any]) -> Opened:
    """Open a file as a graph, whatever it seems to be. `choices` are as in `from_file`."""
    with about_file(path):
        match = GraphMatch.from_file(read_bytes(path, _MAX_FILE_BYTES), Path(path), choices)
    return Opened(GAME, match)


def _load_screens() -> Screens:
    from game.graph.screens import SCREENS

    return SCREENS


GAME = Game(
    key=GraphMatch.game,
    title=TITLE,
    short_title="Graph",
    read_setup=GraphMatch.from_setup,
    load_screens=_load_screens,
    readers=(
        Reader(
            _is_graph, GraphMatch.from_file, _MAX_FILE_BYTES, tuple(SUFFIXES), GraphMatch.from_file
        ),
    ),
)
