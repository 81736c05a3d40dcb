"""The search lab in the window: its help and its scene."""

from game.lab.heap.scene import HeapTraceScene
from game.lab.match import HeapTraceMatch, LabMatch
from game.lab.scene import ProblemScene
from game.shell.controller import OpenInLab
from game.shell.scene import App, Game, Scene, Screens
from solvers.search.method import DESCRIPTIONS

ICON = "waypoints"
RULES = {
    "Reading a search": (
        "g is the cost of the way by which a node was reached, h an estimate of the cost that is "
        "left, and f their sum. Solid nodes have been visited, ringed ones wait on the frontier, "
        "and an arrow leads from each to its parent. The gold one is next."
    ),
    "The searches": "\n".join(f"{name}. {each.about}." for name, each in DESCRIPTIONS.items()),
    "Their settings": (
        "The Ties menu, above the frontier, says which of several equals goes first. Options lets "
        "a search run with no goal, keep duplicate entries in place of decrease-key, or avoid only "
        "its current path."
    ),
    "The heuristic": (
        "It is admissible if it is never too high, and then A* finds a best path. It is consistent "
        "if along no edge it falls by more than the edge costs, and then A* never needs to reopen "
        "a visited node. Click the verdict beside it to see where it fails."
    ),
    "Stepping": (
        "Step by a line of the pseudocode, by an expansion, or by a layer: all the expansions of "
        "equal f, g or h, or of equal depth. Click a node for its story: each time that it is "
        "reached or taken. Step it, above a heap, goes through its every comparison and swap."
    ),
    "Race, quiz and present": (
        "Race sets up to four searches side by side, an expansion at a time. Quiz me stops the "
        "search and asks what comes next. Present enlarges the words for a projector, and can "
        "show the heap, the table or the tree in the board’s place. The picture button also saves "
        "a PDF of the steps, or a worksheet with its key."
    ),
    "Your own search": (
        "Open plays a trace in Posthoc’s format beside the right search, and points at its first "
        "wrong step. Save writes this search as a trace, or its steps as a table."
    ),
}
KEYS = {
    f"1 to {len(DESCRIPTIONS)}, O": "Choose the algorithm, its options",
    "Arrows, Enter": "Choose a node, show its story",
    "S": "Step by line, expansion, layer",
    "R": "Add a search to the race",
    "H": "Step through the heap",
    "Q, F": "Quiz me, hide f in the quiz",
    "P, V": "Present, choose what is large",
    "PageUp, PageDown": "A clicker’s steps, in a quiz too",
}


def _start(app: App, game: Game, question: OpenInLab | None = None) -> Scene:
    """Return the lab's scene for a game's problem, or if there is none, the gallery of examples."""
    if not question:
        graphs = next(each for each in app.games if each.title == game.title and each is not game)
        return graphs.screens.start(app, graphs)
    return ProblemScene(app, game, LabMatch(question.title, question.problem, (question.method,)))


def _scene(app: App, game: Game, match: LabMatch) -> Scene:
    if isinstance(match, HeapTraceMatch):
        return HeapTraceScene(app, game, match)
    return ProblemScene(app, game, match)


SCREENS = Screens(icon=ICON, rules=RULES, keys=KEYS, start=_start, scene=_scene)
