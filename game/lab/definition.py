"""The `Game` value of the search lab on a game's problem or a trace.

The lab's card on the menu belongs to `game.graph`.
"""

import re

from game.lab.match import HeapTraceMatch, LabMatch
from game.shell.scene import Game, Reader, Screens
from solvers.grader import heap_trace
from solvers.lab import posthoc

TITLE = "Search lab"


def _is_trace(head: str, _: str) -> bool:
    """Return whether a file begins with a trace's version or its events, in JSON or YAML."""
    version = r"""["']?version["']?\s*:\s*["']?1\.\d\.\d"""
    as_json = rf'\{{.*({version}|"(events|eventList)"\s*:\s*\[)'
    as_yaml = rf"((#[^\n]*|---)\s+)*({version}|(events|views|pivot):\s*(\n|\[))"
    return bool(re.match(f"{as_json}|{as_yaml}", head, re.DOTALL))


def _is_heap_trace(head: str, _: str) -> bool:
    return heap_trace.is_heap_trace(head)


def _load_screens() -> Screens:
    from game.lab.screens import SCREENS

    return SCREENS


GAME = Game(
    key=LabMatch.game,
    title=TITLE,
    short_title="Search",
    read_setup=LabMatch.from_setup,
    load_screens=_load_screens,
    readers=(
        Reader(_is_heap_trace, HeapTraceMatch, heap_trace.MAX_FILE_BYTES),
        Reader(_is_trace, LabMatch.from_file, posthoc.MAX_FILE_BYTES, (".yaml", ".yml")),
    ),
)
