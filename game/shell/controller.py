"""A game's state and actions, without pixels. Views draw a controller, and call its methods."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from game.shell.history import Node
from game.shell.match import AnyMatch
from game.shell.playback import Playback, Readout
from game.shell.sounds import Sound
from game.shell.storage.settings import Settings
from game.shell.worker import Worker
from game.ui import theme
from solvers.errors import IllegalMove
from solvers.lab import Method
from solvers.search.problem import StoredProblem
from solvers.wording import sentence

G = TypeVar("G", bound=AnyMatch)


class Status(NamedTuple):
    words: str
    colour: theme.Coat = None  # green, unless given
    busy: bool = False


class Export(NamedTuple):
    """A kind of file that can be saved."""

    suffix: str
    label: str
    make: Callable[[], bytes]
    report: bool = False  # whether it is a table that may replace only one with the same heading


class Confirm(NamedTuple):
    """A question: whether to go ahead. `verb` stands on the button that does."""

    title: str
    words: str
    verb: str
    action: Callable[[], object]


class NextGame:
    """A question: what to play next."""


class OpenReview:
    """A question for the coach: how the game was played."""


class OpenInLab(NamedTuple):
    """A problem for the search lab, with the search to begin with."""

    title: str
    problem: StoredProblem[Any]
    method: Method


class Host(Protocol):
    """All that a controller may ask of the window. A test can stand in for it."""

    @property
    def worker(self) -> Worker: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def asking(self) -> bool:
        """Whether a dialog is open, so that the computer must not move."""

    def notify(self, words: str) -> None: ...
    def sound(self, sound: Sound) -> None: ...
    def copy(self, text: str, done: str) -> None: ...
    def redraw(self) -> None: ...
    def autosave(self) -> None: ...
    def open(self, match: AnyMatch) -> None:
        """Leave this match for another of the same game."""

    def ask(self, question: object) -> None:
        """Open the dialog for a question, which is a plain value such as `Confirm`."""


class Controller(ABC, Generic[G]):
    def __init__(self, host: Host, match: G) -> None:
        self.host, self.match = host, match
        self.playback = Playback()
        self.withheld: Callable[[Any], bool] = lambda _: False  # whether a tutor stops a move

    @abstractmethod
    def changed(self, move: Any) -> None:
        """The state has changed by this move, or by a jump in the history if it is None."""

    @abstractmethod
    def subtitle(self) -> str: ...

    @abstractmethod
    def status(self) -> Status:
        """What the person should do, or what they are waiting for."""

    @abstractmethod
    def readout(self) -> Readout | None:
        """What the playback bar says. With None, the board has its room."""

    @property
    def finished(self) -> bool:
        """Whether the game has been won, or the puzzle solved."""
        return False

    @property
    def may_move(self) -> bool:
        """Whether the person at the screen is the one who is to move."""
        return True

    def sound_of(self, move: Any) -> Sound:
        return Sound.PLACE

    def exports(self) -> list[Export]:
        """The kinds of file that Save offers besides Frontier's own."""
        return []

    def lab_question(self) -> Callable[[], OpenInLab] | None:
        """How to put what is on the table to the search lab. That may raise `BadInput`."""
        return None

    def new_game(self) -> None:
        self.host.ask(NextGame())

    def review(self) -> None:
        self.host.ask(OpenReview())

    def commit_draft(self) -> None:
        """Make a move of any edit that is still under way."""

    def leave(self) -> None:
        """The match is about to leave the screen, so keep all that has been built in it."""
        self.commit_draft()

    def play(self, move: Any) -> bool:
        """Make the move, or say which rule it breaks."""
        self.commit_draft()
        if self.withheld(move):
            return False
        finished = self.finished
        try:
            self.match.play(move)
        except IllegalMove as error:
            self.refuse(str(error))
            return False
        self.refresh(move)
        self.host.sound(Sound.FINISH if self.finished and not finished else self.sound_of(move))
        return True

    def refuse(self, rule: str) -> None:
        self.host.notify(sentence(rule))
        self.host.sound(Sound.REFUSAL)

    def undo(self) -> None:
        self.commit_draft()
        self.match.undo()
        self.refresh()

    def redo(self) -> None:
        self.commit_draft()
        self.match.redo()
        self.refresh()

    def go_to(self, node: Node[Any, Any, Any]) -> None:
        """Show any position of the history, on this line or another."""
        self.commit_draft()
        if objection := self.match.return_objection(self.match.fork_of(node).depth):
            self.refuse(objection)
        elif node is not self.match.node:
            self.match.follow(node)
            self.refresh()

    def refresh(self, move: Any = None) -> None:
        """Call this after any change to the match."""
        self.host.autosave()  # first, so that a fault in showing the move cannot lose it
        self.changed(move)
        self.host.redraw()

    def update(self, seconds: float) -> None:
        """Let time pass."""
        if self.playback.advance(seconds):
            self.host.redraw()
