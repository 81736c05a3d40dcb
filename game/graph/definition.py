"""A graph in the search lab, as the shell, the coach, the lab and the commands know it."""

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
