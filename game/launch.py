"""Opening the window on the menu, a game or a file."""

import os
import signal
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pygame

from game.catalogue import GAME_KEYS, all_games
from game.coach.library.scene import MY_GAMES
from game.graph.definition import open_graph
from game.progress_line import working
from game.shell.dialogs import files
from game.shell.opening import Opened, open_match
from game.shell.window.display import start_display
from game.shell.window.loop import Window
from solvers.errors import Ambiguous, BadInput
from solvers.files import STANDARD_STREAM
from solvers.notes import collecting

GAMES = tuple(all_games()[key] for key in GAME_KEYS)
WINDOW_GAMES = (*all_games().values(), MY_GAMES)  # all that the window can open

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
    """Open the window on a file, a game or the menu, and run it until it is closed.

    Bad input raises `BadInput` before the window opens. With any `graph_choices`, the file is read
    as a graph. If a file can be read in two ways, the window asks which is meant.
    """
    given = {name: value for name, value in (graph_choices or {}).items() if value is not None}
    opened = ambiguity = None

    def read(answers: Mapping[str, Any]) -> Opened:
        assert file is not None
        if given:
            return open_graph(file, given | dict(answers))
        return open_match(file, WINDOW_GAMES, answers)

    try:
        with (
            working("Reading") if file not in (None, STANDARD_STREAM) else nullcontext(),
            collecting() as notes,
        ):
            opened = None if file is None else read({})
    except Ambiguous as error:
        if file == STANDARD_STREAM or not error.questions:
            raise
        ambiguity = error
    try:
        _require_display()
    except BadInput as error:
        raise ambiguity or error from None
    app = Window(WINDOW_GAMES, seed)

    def stop(*_: object) -> None:
        app.running = False

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    try:
        if opened:
            app.play(*opened)
            files.tell_notes(app, notes)
        elif ambiguity:
            files.ask_about(
                app, Path(str(file)).name, ambiguity, read, lambda found: app.play(*found)
            )
        elif game_key:
            app.start(all_games()[game_key], **options)
        app.run()
    finally:
        app.close()


def _require_display() -> None:
    """Start the display, or raise `BadInput` if no window could be seen."""
    try:
        start_display()
    except pygame.error as error:
        raise BadInput(f"{_NO_DISPLAY} ({error})") from None
    # With no display, SDL quietly falls back on a window that nobody can see.
    unseen = pygame.display.get_driver() in ("offscreen", "dummy")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        raise BadInput(_NO_DISPLAY)
