"""A game's state and actions, without pixels. Views draw a controller, and call its methods."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from game.players.report import RatingReport
from game.shell.history import Node
from game.shell.match import AnyMatch, Assist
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
    """The message in the top bar. With `busy`, a spinner stands beside it."""

    words: str
    colour: theme.OptionalColour = None  # green, unless given
    busy: bool = False


class Export(NamedTuple):
    """A file format that Save offers, with the function that makes the file's bytes."""

    suffix: str
    label: str
    make: Callable[[], bytes]
    report: bool = False  # if set, it replaces only a CSV file with the same first heading


class Confirm(NamedTuple):
    """A request for a yes-or-no dialog. The button labelled `verb` runs `action`."""

    title: str
    words: str
    verb: str
    action: Callable[[], object]


class NextGame(NamedTuple):
    """A request to open the set-up of a new game, against the opponent with this id if given."""

    opponent: str | None = None


class OpenReview:
    """A request to open the coach's review of the match."""


class OpenInLab(NamedTuple):
    """A problem for the search lab, with the search to begin with."""

    title: str
    problem: StoredProblem[Any]
    method: Method


class Host(Protocol):
    """All that a controller may ask of the window. Tests supply one without pixels."""

    @property
    def worker(self) -> Worker: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def asking(self) -> bool:
        """Whether a dialog is open, so that the computer must not move."""

    def notify(self, words: str) -> None:
        """Show a passing notice."""

    def withdraw(self, words: str) -> None:
        """Take down the notice, if it still says just these words."""

    def sound(self, sound: Sound) -> None: ...
    def copy(self, text: str, done: str) -> None:
        """Put text on the clipboard, and show `done` as a notice."""

    def redraw(self) -> None: ...
    def autosave(self) -> None:
        """Save the match in the background."""

    def open(self, match: AnyMatch) -> None:
        """Leave this match for another of the same game."""

    def ask(self, question: object) -> None:
        """Open the dialog for a question, which is a plain value such as `Confirm`."""


class Controller(ABC, Generic[G]):
    """A match on screen: all state besides its history, and every action on it."""

    def __init__(self, host: Host, match: G) -> None:
        self.host = host
        self.match = match
        self.playback = Playback()
        self.rating_report: RatingReport | None = None  # a rated scene sets it at the game's end
        # The coach sets this to see each move first. It returns True to hold the move back.
        self.intercept_move: Callable[[Any], bool] = lambda _: False
        self._refusal = ""  # the notice of the last action that was not allowed

    @abstractmethod
    def changed(self, move: Any) -> None:
        """React to a new state, reached by this move, or with None by a jump in the history."""

    @abstractmethod
    def subtitle(self) -> str:
        """Return the words that follow the game's title in the top bar."""

    @abstractmethod
    def status(self) -> Status:
        """Return the top bar's message: what the person should do, or is waiting for."""

    @abstractmethod
    def readout(self) -> Readout | None:
        """Return what the playback bar says, or None to hide the bar."""

    @property
    def finished(self) -> bool:
        """Whether the game has been won, or the puzzle solved."""
        return False

    @property
    def may_move(self) -> bool:
        """Whether the person at the screen is the one who is to move."""
        return True

    def sound_of(self, move: Any) -> Sound:
        """Return the sound of the move that has just been made."""
        return Sound.PLACE

    def sound_of_ending(self) -> Sound:
        """Return the sound of the game's end, which has just come."""
        return Sound.WIN

    def exports(self) -> list[Export]:
        """Return the file formats that Save offers besides Frontier's own."""
        return []

    def lab_question(self) -> Callable[[], OpenInLab] | None:
        """Return a function that describes the current search for the lab, or None.

        The function is called only when the lab is opened, and may raise `BadInput`.
        """
        return None

    def new_game(self) -> None:
        self.host.ask(NextGame())

    def new_game_against(self, opponent: str) -> None:
        self.host.ask(NextGame(opponent))

    def note_assist(self, assist: Assist) -> None:
        """Mark a game in play as helped, and save that at once."""
        if self.match.note_assist(assist) and self.match.length:
            self.host.autosave()

    def review(self) -> None:
        """Open the coach's review of the match."""
        self.host.ask(OpenReview())

    def commit_draft(self) -> None:
        """Turn any edit that is still under way into a move."""

    def leave(self) -> None:
        """Keep any unfinished edit, as the match is about to leave the screen."""
        self.commit_draft()

    def play(self, move: Any) -> bool:
        """Make a move, or show which rule it breaks. Return whether it was made.

        A move that the coach holds back is not made now, but may be later.
        """
        self.commit_draft()
        if self.intercept_move(move):
            return False
        finished, is_own = self.finished, self.may_move
        try:
            self.match.play(move)
        except IllegalMove as error:
            self.refuse(str(error))
            return False
        if is_own and self._refusal:  # it spoke of the position that has just been left
            self.host.withdraw(self._refusal)
            self._refusal = ""
        self.refresh(move)
        ended = self.finished and not finished
        self.host.sound(self.sound_of_ending() if ended else self.sound_of(move))
        return True

    def refuse(self, rule: str) -> None:
        """Tell the person, with a notice and a sound, why an action is not allowed."""
        self._refusal = sentence(rule)
        self.host.notify(self._refusal)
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
        """Autosave, call `changed` and redraw. Call this after any change to the match."""
        self.host.autosave()  # first, so that a fault in showing the move cannot lose it
        self.changed(move)
        self.host.redraw()

    def update(self, seconds: float) -> None:
        """Advance the playback, and anything else that moves, by so many seconds."""
        if self.playback.advance(seconds):
            self.host.redraw()
