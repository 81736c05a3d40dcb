"""The list of games, and opening the window on one of them."""

import os
import signal
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pygame

from game.catalogue import KINDS
from game.coach.library.scene import my_games
from game.coach.views.diagram import DiagramMaker
from game.graph.entry import SEARCH_LAB, open_graph
from game.graph.views.stage import GraphStage
from game.hex.entry import HEX
from game.hex.views.diagram import HexDiagram
from game.lab.entry import lab_for
from game.lab.scene import StageMaker
from game.maze.entry import HEAP_MAZE
from game.maze.views.diagram import MazeDiagram
from game.maze.views.stage import MazeStage
from game.planks.entry import PLANK_SWAMP
from game.planks.views.diagram import PlanksDiagram
from game.planks.views.stage import PlanksStage
from game.progress import working
from game.shell.dialogs import files
from game.shell.opening import Opened, open_match
from game.shell.window.display import start_display
from game.shell.window.loop import Window
from game.spider.entry import SPIDER
from game.spider.views.diagram import SpiderDiagram
from game.spider.views.stage import SpiderStage
from game.ttr.entry import TICKET_TO_RIDE
from game.ttr.views.diagram import TtrDiagram
from solvers.errors import Ambiguous, BadInput
from solvers.files import STANDARD_STREAM
from solvers.lab import GraphProblem, MazeProblem, PlanksProblem, SpiderProblem
from solvers.lab.problems.base import Problem
from solvers.notes import collecting

GAMES = (TICKET_TO_RIDE, HEX, HEAP_MAZE, SPIDER, PLANK_SWAMP)
_STAGES: dict[type[Problem[Any]], StageMaker] = {
    GraphProblem: GraphStage.of,
    MazeProblem: MazeStage,
    SpiderProblem: SpiderStage,
    PlanksProblem: PlanksStage,
}
_DIAGRAMS: dict[str, DiagramMaker] = {
    TICKET_TO_RIDE.key: TtrDiagram,
    HEX.key: HexDiagram,
    HEAP_MAZE.key: MazeDiagram,
    SPIDER.key: SpiderDiagram,
    PLANK_SWAMP.key: PlanksDiagram,
}
# The lab is first, since a trace holds another game's file.
SCENES = (lab_for(_STAGES), *GAMES, SEARCH_LAB, my_games(KINDS, _DIAGRAMS))

_NO_DISPLAY = (
    "no display was found, so no window can open; "
    '"frontier --help" lists the commands that need none'
)


def launch(
    game_key: str | None,
    file: str | None,
    seed: int | None,
    graph_choices: Mapping[str, Any] | None = None,
    **options: Any,
) -> None:
    """Run the window until it is closed. Raises `BadInput` before it opens.

    With any `graph_choices`, the file is a graph. The window asks about one with two readings.
    """
    given = {name: value for name, value in (graph_choices or {}).items() if value is not None}
    opened = doubt = None

    def read(answers: Mapping[str, Any]) -> Opened:
        assert file is not None
        return (
            open_graph(file, given | dict(answers)) if given else open_match(file, SCENES, answers)
        )

    try:
        with (
            working("Reading") if file not in (None, STANDARD_STREAM) else nullcontext(),
            collecting() as notes,
        ):
            opened = None if file is None else read({})
    except Ambiguous as error:
        if file == STANDARD_STREAM or not error.questions:
            raise
        doubt = error
    try:
        _require_display()
    except BadInput as error:
        raise doubt or error from None
    app = Window(SCENES, seed)

    def stop(*_: object) -> None:
        app.running = False

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    try:
        if opened:
            app.play(*opened)
            files.tell_notes(app, notes)
        elif doubt:
            files.ask_about(app, Path(str(file)).name, doubt, read, lambda found: app.play(*found))
        elif game_key:
            app.start(next(game for game in GAMES if game.key == game_key), **options)
        app.run()
    finally:
        app.close()


def _require_display() -> None:
    try:
        start_display()
    except pygame.error as error:
        raise BadInput(f"{_NO_DISPLAY} ({error})") from None
    # With no display, SDL quietly falls back on a window that nobody can see.
    unseen = pygame.display.get_driver() in ("offscreen", "dummy")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        raise BadInput(_NO_DISPLAY)
