"""What a game gives the shell, and what fills the window."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.shell.match import Match
from game.ui.controls import Ui
from game.ui.layout import Box

if TYPE_CHECKING:
    from game.shell.app import App
    from game.shell.table import Table


class Scene(ABC):
    hides_scene = False  # of a dialog: whether nothing behind it need be drawn

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Draw everything, and add the controls. Set `ui.stale` to be called again."""

    def shown(self) -> None:  # noqa: B027
        """The scene has come on screen."""

    def update(self, seconds: float) -> None:  # noqa: B027 (a still scene has nothing to do)
        """Let time pass. Time stands still while a dialog is open."""


@dataclass(frozen=True)
class Reader:
    """A kind of file, other than a save, that a game opens."""

    recognises: Callable[[str, str], bool]  # by the beginning of its text, and its suffix
    read: Callable[[bytes, Path], Match[Any, Any]]  # raises BadInput
    max_bytes: int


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
    read_setup: Callable[[Any], Match[Any, Any]]  # raises BadInput
    table: Callable[[App, Game, Any], Table[Any]]  # the scene for a match
    introduction: tuple[str, ...] = ()  # the aim, how to move, and what the solver offers
    readers: tuple[Reader, ...] = ()
    kernels: tuple[str, ...] = ()  # modules to compile on a first run
