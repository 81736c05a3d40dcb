"""A game's description, the scenes that fill the window, and what those may ask of the app.

Commands and the worker use `Game` too, so nothing here imports pygame, except for type checking.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from game.coach.judge import AnyJudge
    from game.coach.views.diagram import AnyDiagram
    from game.lab.views.renderer import ProblemRenderer
    from game.players.people import People, Person
    from game.players.views.portraits import Portrait
    from game.shell.match import AnyMatch
    from game.shell.sounds import Sound
    from game.shell.speaker import Speaker
    from game.shell.storage.autosave import Autosaves, Slot
    from game.shell.storage.disk import Disk
    from game.shell.storage.settings import Settings
    from game.shell.worker import Worker
    from game.ui.controls import Action, Ui
    from game.ui.layout import Box
    from solvers.opponents import Opponent


class App(Protocol):
    """All that a scene may ask of the window. `window/loop.py` implements it."""

    games: Sequence[Game]
    ui: Ui
    worker: Worker
    disk: Disk
    autosaves: Autosaves
    settings: Settings
    people: People
    speaker: Speaker
    scene: Scene
    dialogs: list[Scene]
    resume: Action | None  # what the top bar's Back does; with None, it shows Menu

    @property
    def person(self) -> Person:
        """The person who is playing, whose games and progress are shown."""

    def switch_person(self, id: str, then: Action) -> None:
        """Leave the scene, let another person play, and call `then`, which must show a scene."""

    def show_menu(self) -> None: ...
    def start(self, game: Game, **options: Any) -> None:
        """Show a game's first scene, which is usually the set-up of a new match."""

    def play(self, game: Game, match: AnyMatch, slot: Slot | None = None) -> None:
        """Show the scene of a match, which autosaves in `slot` if one is given."""

    def show_dialog(self, dialog: Scene) -> None: ...
    def close_dialog(self, dialog: Scene) -> None: ...
    def next_seed(self) -> int:
        """Return a seed for a new game: first the command line's, if any, then random ones."""

    def change_settings(self, **changes: Any) -> None: ...
    def notify(self, words: str) -> None: ...
    def withdraw(self, words: str) -> None:
        """Take down the notice, if it still says just these words."""

    def sound(self, sound: Sound) -> None: ...


class Scene(ABC):
    """Something that the window draws: a whole screen, or a dialog in front of one."""

    hides_scene = False  # set by a dialog if nothing behind it need be drawn
    is_detour = False  # set by a match's scene if Back returns to the match that opened it
    has_lessons = False  # set if it is the game's lessons, which the introduction need not offer
    notice_top: float = 0  # a notice stays below this, so that it covers none of the scene's words

    def __init__(self, app: App) -> None:
        self.app = app

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Draw everything, and add the controls. Set `ui.stale` to be called again."""

    def shown(self) -> None:  # noqa: B027
        """Do whatever is needed once the scene has come on screen."""

    def leave(self) -> None:  # noqa: B027
        """Keep any unsaved work, as another scene is about to come or the window to close."""

    def update(self, seconds: float) -> None:  # noqa: B027 (a still scene has nothing to do)
        """Advance the scene by so many seconds. This is not called while a dialog covers it."""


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
class MenuLink:
    """A further way into a game, such as its lessons, which is a button on its card in the menu."""

    label: str
    icon: str
    follow: Callable[[App, Game], object]


@dataclass(frozen=True)
class Screens:
    """The part of a game's description that only the window needs: its help, scenes and art."""

    icon: str
    rules: Mapping[str, str]  # the paragraphs of its help, by heading
    keys: Mapping[str, str]  # what each key does, beyond the keys that all games share
    start: Callable[..., Scene]  # makes a new game's scene from the app, the game and any options
    scene: Callable[[App, Game, Any], Scene]  # makes the scene of a match
    introduction: tuple[str, ...] = ()  # the aim, how to move, and what the solver offers
    lessons: MenuLink | None = None  # what the introduction offers to someone who is new
    # For its card on the menu. Without a preview it has none.
    preview: Callable[[], Callable[[Ui, Box], None]] | None = None
    tagline: str = ""
    badge: str = ""  # a word or two beside its title, such as "2 players"
    start_label: str = "New game"
    links: tuple[MenuLink, ...] = ()
    diagram: Callable[[Any], AnyDiagram] | None = None  # draws a match's moves for the coach
    portraits: Mapping[str, Portrait] = field(default_factory=dict)  # of its opponents, by id
    # Draws a search in the lab, by the class of its problem.
    renderers: Mapping[type, Callable[[Any], ProblemRenderer]] = field(default_factory=dict)


@dataclass(frozen=True)
class Game:
    """All that the shell, the coach, the lab and the commands know about a game."""

    key: str  # in saves, in commands, and as the name of its package
    title: str
    short_title: str
    read_setup: Callable[[Any], AnyMatch]  # starts a match from a save. Raises `BadInput`
    load_screens: Callable[[], Screens]  # a function, because it imports pygame
    readers: tuple[Reader, ...] = ()
    judge: Callable[[Any], AnyJudge] | None = None  # grades a match's moves
    opponents: Callable[[], tuple[Opponent, ...]] = tuple  # its characters, the weakest first
    levels: Mapping[Any, str] = field(default_factory=dict)  # the id of each level's character
    kernels: tuple[str, ...] = ()  # the modules to compile on a first run

    @property
    def screens(self) -> Screens:
        return self.load_screens()

    def with_screens(self, **changes: Any) -> Game:
        """Return a copy in which some fields of the screens differ, such as one map's help."""
        changed = replace(self.screens, **changes)
        return replace(self, load_screens=lambda: changed)
