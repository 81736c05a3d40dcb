"""What fills the window, what it may ask of the app, and what a game gives the shell."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from game.shell.match import AnyMatch
from game.shell.sounds import Sound
from game.shell.speaker import Speaker
from game.shell.storage.autosave import Autosaves, Slot
from game.shell.storage.disk import Disk
from game.shell.storage.settings import Settings
from game.shell.worker import Worker
from game.ui.controls import Action, Ui
from game.ui.layout import Box


class App(Protocol):
    """The window, as scenes see it. `window/loop.py` is the real thing."""

    games: Sequence[Game]
    ui: Ui
    worker: Worker
    disk: Disk
    autosaves: Autosaves
    settings: Settings
    speaker: Speaker
    scene: Scene
    dialogs: list[Scene]
    resume: Action | None  # goes back to the game behind a new one's set-up

    def show_menu(self) -> None: ...
    def start(self, game: Game, **options: Any) -> None: ...
    def play(self, game: Game, match: AnyMatch, slot: Slot | None = None) -> None: ...
    def show_dialog(self, dialog: Scene) -> None: ...
    def close_dialog(self, dialog: Scene) -> None: ...
    def next_seed(self) -> int: ...
    def change_settings(self, **changes: Any) -> None: ...
    def notify(self, words: str) -> None: ...
    def sound(self, sound: Sound) -> None: ...


class Scene(ABC):
    hides_scene = False  # of a dialog: whether nothing behind it need be drawn
    is_detour = False  # of a table: whether Back returns to the game from which it was started

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Draw everything, and add the controls. Set `ui.stale` to be called again."""

    def shown(self) -> None:  # noqa: B027
        """The scene has come on screen."""

    def leave(self) -> None:  # noqa: B027
        """Another scene is about to come, or the window to close."""

    def update(self, seconds: float) -> None:  # noqa: B027 (a still scene has nothing to do)
        """Let time pass. Time stands still while a dialog is open."""


@dataclass(frozen=True)
class Reader:
    """A kind of file, other than a save, that a game opens."""

    recognises: Callable[[str, str], bool]  # by the beginning of its text, and its suffix
    read: Callable[[bytes, Path], AnyMatch]  # raises BadInput
    max_bytes: int
    suffixes: tuple[str, ...] = ()  # that make a file its own, whatever the text looks like
    # As `read`, with the answers to the questions of an `Ambiguous` that it has raised.
    read_answered: Callable[[bytes, Path, Mapping[str, Any]], AnyMatch] | None = None


@dataclass(frozen=True)
class Game:
    """One entry in the list of games."""

    key: str
    title: str
    icon: str
    blurb: str
    method: str  # how its solver searches, in a word or two
    rules: Mapping[str, str]  # paragraphs by heading
    keys: Mapping[str, str]  # what each key does, beyond the keys that all games share
    preview: Callable[[], Callable[[Ui, Box], None]] | None  # for the menu; None keeps it off
    start: Callable[..., Scene]  # a new game, from the app, the game and any options
    read_setup: Callable[[Any], AnyMatch]  # raises BadInput
    scene: Callable[[App, Game, Any], Scene]  # the scene for a match
    start_label: str = "New game"
    introduction: tuple[str, ...] = ()  # the aim, how to move, and what the solver offers
    readers: tuple[Reader, ...] = ()
    kernels: tuple[str, ...] = ()  # modules to compile on a first run
