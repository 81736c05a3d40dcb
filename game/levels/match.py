"""The base class of a puzzle's match, which knows which level is being played."""

from abc import abstractmethod
from datetime import date
from typing import Any, ClassVar, Self

from game.levels.days import day_key, day_name
from game.levels.packs import LevelSet, PackLevel
from game.shell.history import A, M, S
from game.shell.match import Match


class PuzzleMatch(Match[S, M, A]):
    """A match on a built-in level, a puzzle of the day, the player's own, or in the sandbox."""

    levels: ClassVar[LevelSet[Any]]
    day: date | None = None  # if it began as the puzzle of a day

    @classmethod
    @abstractmethod
    def for_puzzle(cls, puzzle: Any, day: date | None = None) -> Self:
        """Start a match that is played for stars."""

    @abstractmethod
    def puzzle_at(self, state: S) -> Any:
        """Return the puzzle that a state is an attempt at, as `levels` takes it."""

    @property
    def in_sandbox(self) -> bool:
        """Whether this is free play, which earns no stars and keeps no result."""
        return False

    @property
    def is_daily(self) -> bool:
        """Whether this is the puzzle of a day, and has not been edited."""
        if not self.day or self.in_sandbox:
            return False
        return bool(self.puzzle_at(self.state) == self.puzzle_at(self.start))

    @property
    def built_in(self) -> PackLevel[Any] | None:
        """The built-in level that is being played, or None for any other puzzle."""
        return None if self.in_sandbox else self.levels.find(self.puzzle_at(self.state))

    @property
    def progress_key(self) -> str | None:
        """The key under which a solution is stored, or None in the sandbox."""
        if self.day and self.is_daily:
            return day_key(self.day)
        return None if self.in_sandbox else self.levels.key(self.puzzle_at(self.state))

    @property
    def level_name(self) -> str | None:
        """The level's number, such as "Level 9", or its day, or None if it has neither."""
        if self.day and self.is_daily:
            return day_name(self.day)
        level = self.built_in
        return f"{self.levels.noun} {level.number}" if level else None


AnyPuzzleMatch = PuzzleMatch[Any, Any, Any]
