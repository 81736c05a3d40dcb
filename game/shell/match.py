"""One game from its set-up on: the moves, and undo and redo. No game writes these itself."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

S = TypeVar("S")
M = TypeVar("M")


class Match(ABC, Generic[S, M]):
    """`states[i]` is the position before `moves[i]`. Moves from `cursor` on have been undone."""

    game: ClassVar[str]

    def __init__(self, start: S) -> None:
        self.states = [start]
        self.moves: list[M] = []
        self.written_moves: list[Any] = []  # kept as they come, so that an autosave is quick
        self.cursor = 0

    @abstractmethod
    def execute(self, state: S, move: M) -> S:
        """The next state, leaving this one as it is. Raises `IllegalMove`."""

    @abstractmethod
    def write_setup(self) -> Any:
        """A JSON value from which the first state can be made again."""

    @abstractmethod
    def write_move(self, move: M) -> Any: ...

    @abstractmethod
    def read_move(self, value: Any) -> M:
        """The move that `write_move` wrote, for the present state. Raises `BadInput`."""

    @abstractmethod
    def summary(self) -> str:
        """A few words for the menu."""

    def pauses_at(self, state: S) -> bool:
        """Whether undo and redo stop here, as they do wherever a person has to decide."""
        return True

    @property
    def state(self) -> S:
        return self.states[self.cursor]

    def play(self, move: M) -> None:
        after = self.execute(self.state, move)
        self.states[self.cursor + 1 :] = [after]
        self.moves[self.cursor :] = [move]
        self.written_moves[self.cursor :] = [self.write_move(move)]
        self.cursor += 1

    def undo_target(self) -> int | None:
        earlier = reversed(range(self.cursor))
        return next((index for index in earlier if self.pauses_at(self.states[index])), None)

    def undo_objection(self) -> str | None:
        return "There is nothing to undo" if self.undo_target() is None else None

    def redo_objection(self) -> str | None:
        return "There is nothing to redo" if self.cursor == len(self.moves) else None

    def undo(self) -> None:
        if (target := self.undo_target()) is not None and not self.undo_objection():
            self.cursor = target

    def redo(self) -> None:
        later = range(self.cursor + 1, len(self.moves))
        self.cursor = next((i for i in later if self.pauses_at(self.states[i])), len(self.moves))
