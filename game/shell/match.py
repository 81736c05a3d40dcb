"""The base class of every game's match."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

import msgspec

from game.shell.history import A, History, M, Node, S
from solvers.errors import IllegalMove

LIBRARY = "library"  # the key of the screen with My games, Practice and Progress
LAB = "lab"  # the key of the search lab
MAX_MOVES = 500_000  # in all lines together, since a save with more would not open


class Assist(StrEnum):
    """A kind of help that keeps a game from being fair. Saves store the values."""

    HINTS = "hints"
    TUTOR = "the tutor"
    ANALYSIS = "analysis"
    UNDO = "undo"
    EDITING = "editing"


class Contest(NamedTuple):
    """What a rating needs to know of how a game was set up."""

    deal: str  # the same for every game that begins alike, of which only the first counts
    bots: tuple[str | None, ...]  # the id of each seat's character, or None for a human
    objection: str | None  # why no game that is set up like this is rated


class Match(History[S, M, A], ABC):
    """One game from its set-up on. A subclass gives the rules and the notation of moves."""

    game: ClassVar[str]  # the key of its `Game`
    max_moves: ClassVar[int] = MAX_MOVES  # in one line
    label = ""  # the name that a person has given it
    hinted = False  # whether a hint has been asked for
    helped: tuple[Assist, ...] = ()  # any other help that was used while the game was in play
    persons: tuple[str, ...] = ()  # by seat, the id of each person of this computer, or ""

    @abstractmethod
    def execute(self, state: S, move: M) -> S:
        """Return the state after a move, leaving the old one as it is. Raises `IllegalMove`."""

    @abstractmethod
    def write_setup(self) -> Any:
        """Return a JSON value from which the first state can be made again."""

    def write_move(self, move: M) -> Any:
        """Return a move as a JSON value. Two moves that are written alike are the same move."""
        return msgspec.to_builtins(move)

    @abstractmethod
    def read_move(self, state: S, value: Any) -> M:
        """Return the move that `write_move` wrote, as made in this state. Raises `BadInput`."""

    @abstractmethod
    def describe(self, state: S, move: M) -> str:
        """Return a few words for a move made in this state, which give away nothing hidden."""

    @abstractmethod
    def summary(self) -> str:
        """Return a few words about the match, for the menu and for My games."""

    def contest(self) -> Contest | None:
        """Return how the game was set up, or None unless it is one between players, played here."""
        return None

    def has_ended(self, state: S) -> bool:
        """Return whether a contest is over in a state."""
        return False

    def places(self) -> tuple[int, ...] | None:
        """Return each seat's place at the end of the line, from 0, or None if it is not over."""
        return None

    def person_at(self, seat: int) -> str:
        """Return the id of the person in a seat, or "" for anyone else."""
        return self.persons[seat] if seat < len(self.persons) else ""

    @property
    def in_play(self) -> bool:
        """Whether this is a contest whose result is still open."""
        return not (self.ending or self.has_ended(self.line[-1].state)) and bool(self.contest())

    @property
    def assists(self) -> tuple[Assist, ...]:
        """Every kind of help that the game was played with. A fair game has none."""
        return (Assist.HINTS,) * self.hinted + self.helped

    def note_assist(self, assist: Assist) -> bool:
        """Mark a game in play as helped, for good, and return whether that is a change."""
        first = assist not in self.assists and self.in_play
        self.helped += (assist,) * first
        return first

    def note_hint(self) -> bool:
        """Mark the match as played with hints, and return whether that is a change.

        A hint during Try again, or after a contest's end, leaves the game as played unmarked.
        """
        first = not (self.hinted or self.ending or self.has_ended(self.line[-1].state))
        self.hinted |= first
        return first

    def is_aided(self, node: Node[S, M, A]) -> bool:
        """Return whether a node was reached with hints, or by Try again after a review."""
        return self.hinted or self.ending not in (None, node)

    def pauses_at(self, state: S) -> bool:
        """Return whether undo and redo stop at a state, as they do where a person decides."""
        return True

    def return_objection(self, cursor: int) -> str | None:
        """Return why the game may not go back to this index of its line, or None if it may."""
        return None

    def child(self, parent: Node[S, M, A], move: M) -> Node[S, M, A]:
        """Return the node that a move leads to, adding it unless it was played there before."""
        written = self.write_move(move)
        for child in parent.children:
            if child.written == written:
                return child
        return self.extend(parent, move, written)

    def extend(self, parent: Node[S, M, A], move: M, written: Any) -> Node[S, M, A]:
        """Add a new node for a move, and return it. Raises `IllegalMove`."""
        if parent.depth >= self.max_moves:
            raise IllegalMove(f"a game holds at most {self.max_moves:,} moves")
        if self.size >= MAX_MOVES:
            raise IllegalMove(f"a game holds at most {MAX_MOVES:,} moves, with its other lines")
        return self.add(parent, move, written, self.execute(parent.state, move))

    def restore(self, parent: Node[S, M, A], written: Any) -> Node[S, M, A]:
        """Return the node that a saved move leads to. Raises `BadInput` or `IllegalMove`."""
        return self.child(parent, self.read_move(parent.state, written))

    def play(self, move: M) -> None:
        """Make a move at the cursor. Raises `IllegalMove`."""
        node = self.child(self.node, move)
        if not self.at_end and node is not self.line[node.depth]:
            self.note_assist(Assist.UNDO)
        self.follow(node)

    def undo_objection(self) -> str | None:
        """Return why undo is not possible now, or None if it is."""
        target = self._undo_target()
        return "There is nothing to undo" if target is None else self.return_objection(target)

    def redo_objection(self) -> str | None:
        """Return why redo is not possible now, or None if it is."""
        return "There is nothing to redo" if self.at_end else None

    def undo(self) -> None:
        if (target := self._undo_target()) is not None and not self.return_objection(target):
            self.note_assist(Assist.UNDO)
            self.cursor = target

    def redo(self) -> None:
        later = range(self.cursor + 1, self.length)
        self.cursor = next((i for i in later if self.pauses_at(self.line[i].state)), self.length)

    def _undo_target(self) -> int | None:
        """Return the index in the line that undo would go to, or None."""
        earlier = reversed(range(self.cursor))
        return next((index for index in earlier if self.pauses_at(self.line[index].state)), None)


AnyMatch = Match[Any, Any, Any]
