"""The base class of every game's match."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import msgspec

from game.shell.history import A, History, M, Node, S
from solvers.errors import IllegalMove

LIBRARY = "library"  # the key of the screen with My games, Practice and Progress
LAB = "lab"  # the key of the search lab
MAX_MOVES = 500_000  # in all lines together, since a save with more would not open


class Match(History[S, M, A], ABC):
    """One game from its set-up on. A subclass gives the rules and the notation of moves."""

    game: ClassVar[str]  # the key of its `Game`
    max_moves: ClassVar[int] = MAX_MOVES  # in one line
    label = ""  # the name that a person has given it
    hinted = False  # whether a hint has been asked for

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

    def note_hint(self) -> bool:
        """Mark the match as played with hints, and return whether that is a change.

        A hint during Try again leaves the game that was first played unmarked.
        """
        first = not (self.hinted or self.ending)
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
        self.follow(self.child(self.node, move))

    def undo_objection(self) -> str | None:
        """Return why undo is not possible now, or None if it is."""
        target = self._undo_target()
        return "There is nothing to undo" if target is None else self.return_objection(target)

    def redo_objection(self) -> str | None:
        """Return why redo is not possible now, or None if it is."""
        return "There is nothing to redo" if self.at_end else None

    def undo(self) -> None:
        if (target := self._undo_target()) is not None and not self.return_objection(target):
            self.cursor = target

    def redo(self) -> None:
        later = range(self.cursor + 1, self.length)
        self.cursor = next((i for i in later if self.pauses_at(self.line[i].state)), self.length)

    def _undo_target(self) -> int | None:
        """Return the index in the line that undo would go to, or None."""
        earlier = reversed(range(self.cursor))
        return next((index for index in earlier if self.pauses_at(self.line[index].state)), None)


AnyMatch = Match[Any, Any, Any]
