"""One game from its set-up on. A game gives the rules and the notation, and gets a history."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import msgspec

from game.shell.history import A, History, M, Node, S
from solvers.errors import IllegalMove

LIBRARY = "library"  # the screen of My games, practice and progress
LAB = "lab"  # the game that shows the other games' searches
MAX_MOVES = 500_000  # in all lines together, since a save with more would not open


class Match(History[S, M, A], ABC):
    game: ClassVar[str]
    max_moves: ClassVar[int] = MAX_MOVES  # in one line
    label = ""  # the name that a person has given it
    hinted = False  # whether a hint has been asked for

    @abstractmethod
    def execute(self, state: S, move: M) -> S:
        """The next state, leaving this one as it is. Raises `IllegalMove`."""

    @abstractmethod
    def write_setup(self) -> Any:
        """A JSON value from which the first state can be made again."""

    def write_move(self, move: M) -> Any:
        """A JSON value. Two moves that are written alike are the same move."""
        return msgspec.to_builtins(move)

    @abstractmethod
    def read_move(self, state: S, value: Any) -> M:
        """The move that `write_move` wrote, as made in this state. Raises `BadInput`."""

    @abstractmethod
    def describe(self, state: S, move: M) -> str:
        """A few words by which anyone at the table may know a move made in this state."""

    @abstractmethod
    def summary(self) -> str:
        """A few words for the menu."""

    def note_hint(self) -> bool:
        """True if it is the first. One for a second try leaves the game as played unmarked."""
        first = not (self.hinted or self.ending)
        self.hinted |= first
        return first

    def is_aided(self, node: Node[S, M, A]) -> bool:
        """Whether it was reached with hints, or on a second try after a review."""
        return self.hinted or self.ending not in (None, node)

    def pauses_at(self, state: S) -> bool:
        """Whether undo and redo stop here, as they do wherever a person has to decide."""
        return True

    def return_objection(self, cursor: int) -> str | None:
        """Why the game may not go back to this earlier point of its line."""
        return None

    def child(self, parent: Node[S, M, A], move: M) -> Node[S, M, A]:
        """Where a move leads. That is a new node, unless the move has been made there before."""
        written = self.write_move(move)
        for child in parent.children:
            if child.written == written:
                return child
        return self.extend(parent, move, written)

    def extend(self, parent: Node[S, M, A], move: M, written: Any) -> Node[S, M, A]:
        """A new node for the move. Raises `IllegalMove`."""
        if parent.depth >= self.max_moves:
            raise IllegalMove(f"a game holds at most {self.max_moves:,} moves")
        if self.size >= MAX_MOVES:
            raise IllegalMove(f"a game holds at most {MAX_MOVES:,} moves, with its other lines")
        return self.add(parent, move, written, self.execute(parent.state, move))

    def restore(self, parent: Node[S, M, A], written: Any) -> Node[S, M, A]:
        """Where a move of a save leads. Raises `BadInput` or `IllegalMove`."""
        return self.child(parent, self.read_move(parent.state, written))

    def play(self, move: M) -> None:
        self.follow(self.child(self.node, move))

    def undo_objection(self) -> str | None:
        target = self._undo_target()
        return "There is nothing to undo" if target is None else self.return_objection(target)

    def redo_objection(self) -> str | None:
        return "There is nothing to redo" if self.at_end else None

    def undo(self) -> None:
        if (target := self._undo_target()) is not None and not self.return_objection(target):
            self.cursor = target

    def redo(self) -> None:
        later = range(self.cursor + 1, self.length)
        self.cursor = next((i for i in later if self.pauses_at(self.line[i].state)), self.length)

    def _undo_target(self) -> int | None:
        earlier = reversed(range(self.cursor))
        return next((index for index in earlier if self.pauses_at(self.line[index].state)), None)


AnyMatch = Match[Any, Any, Any]
