"""The lab's entry for a game's problem or a trace. The menu's card leads to the graphs."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from game.lab.match import LabMatch
from game.lab.scene import ProblemScene, StageMaker
from game.shell.controller import OpenInLab
from game.shell.scene import App, Game, Reader, Scene
from solvers.lab import posthoc
from solvers.lab.problems.base import Problem

TITLE, ICON = "Search lab", "waypoints"
RULES = {
    "Reading a search": (
        "g is the cost of the way by which a node was reached, h an estimate of the cost that is "
        "left, and f their sum. Solid nodes have been visited, ringed ones wait on the frontier, "
        "and an arrow leads from each to its parent. Gold is next."
    ),
    "Five searches": (
        "They differ in what leaves the frontier next. DFS takes the newest node, BFS the oldest, "
        "Dijkstra the lowest g, Greedy the lowest h, and A* the lowest f. Ties, above the "
        "frontier, says which of several equals goes first."
    ),
    "The heuristic": (
        "It is admissible if it is never too high, and then A* finds a best path. It is consistent "
        "if along no edge it falls by more than the edge costs, and then A* never needs to reopen "
        "a visited node. Click the verdict beside it to see where it fails."
    ),
    "Stepping": (
        "Step by a line of the pseudocode, by an expansion, or by a layer: all the expansions of "
        "equal f, g or h, or of equal depth. Click a node for its story."
    ),
    "Race, quiz and present": (
        "Race sets up to four searches side by side, an expansion at a time. Quiz me stops the "
        "search and asks what comes next. Present enlarges the words for a projector."
    ),
    "Your own search": (
        "Open plays a trace in Posthoc’s format beside the right search, and points at its first "
        "wrong step. Save writes this search as a trace, or its steps as a table."
    ),
}
KEYS = {
    "1 to 5": "Choose the algorithm",
    "Arrows, Enter": "Choose a node, its story",
    "S": "Step by line, expansion, layer",
    "R": "Add a search to the race",
    "Q": "Quiz me",
    "P": "Present",
}


def _is_trace(head: str, _: str) -> bool:
    """By its version, or by a list of events, in JSON or in YAML."""
    version = r"""["']?version["']?\s*:\s*["']?1\.\d\.\d"""
    as_json = rf'\{{.*({version}|"(events|eventList)"\s*:\s*\[)'
    as_yaml = rf"((#[^\n]*|---)\s+)*({version}|(events|views|pivot):\s*(\n|\[))"
    return bool(re.match(f"{as_json}|{as_yaml}", head, re.DOTALL))


def _start(app: App, game: Game, question: OpenInLab | None = None) -> Scene:
    if not question:
        graphs = next(each for each in app.games if each.title == TITLE and each.preview)
        return graphs.start(app, graphs)
    return game.scene(app, game, LabMatch(question.title, question.problem, (question.method,)))


def lab_for(stages: Mapping[type[Problem[Any]], StageMaker]) -> Game:
    """`stages` has how each kind of problem is drawn."""
    return Game(
        key=LabMatch.game,
        title=TITLE,
        icon=ICON,
        blurb="",
        method="",
        rules=RULES,
        keys=KEYS,
        preview=None,
        start=_start,
        read_setup=LabMatch.from_setup,
        scene=partial(ProblemScene, stages=stages),
        readers=(Reader(_is_trace, LabMatch.from_file, posthoc.MAX_FILE_BYTES, (".yaml", ".yml")),),
    )
