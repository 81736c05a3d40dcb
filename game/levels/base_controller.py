"""What every puzzle's controller does alike: hints in steps, results, and changing the level."""

from abc import abstractmethod
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from game.coach.puzzle import PuzzleHint, PuzzleJudge
from game.coach.stepped_hint import SteppedHint
from game.levels.match import AnyPuzzleMatch
from game.levels.packs import PackLevel
from game.levels.progress_store import Aid, Best, ProgressStore
from game.shell.controller import Controller, Host

G = TypeVar("G", bound=AnyPuzzleMatch)


class OpenLevels(NamedTuple):
    """A request for the list of levels, or with `sandbox`, for a new match in the sandbox."""

    sandbox: bool = False


class PuzzleController(Controller[G]):
    """The controller of a puzzle. A subclass says what the attempt has cost, and what is best."""

    def __init__(self, host: Host, match: G, judge: PuzzleJudge[G]) -> None:
        super().__init__(host, match)
        self.judge = judge
        self.hint: SteppedHint | None = None  # the hint in steps, while it is open

    @property
    @abstractmethod
    def solved_cost(self) -> float | None:
        """The least cost from the puzzle's start by its solver, once that is known."""

    @property
    @abstractmethod
    def showing_way(self) -> bool:
        """Whether the whole way is being shown."""

    @abstractmethod
    def toggle_way(self) -> None:
        """Show the whole way from wherever the player goes, or stop showing it."""

    @property
    def spent(self) -> float:
        """The cost of the attempt so far."""
        return self.judge.spent_at(self.match.node)

    @property
    def best(self) -> float | None:
        """The least cost from the puzzle's start, or None if that is unknown or impossible."""
        level = self.match.built_in
        return level.best if level else self.solved_cost

    @property
    def earns_result(self) -> bool:
        """Whether a solution that ends here is the player's own."""
        return True

    @cached_property
    def progress(self) -> ProgressStore:
        """The player's best results.

        They are read on first use, since a notice about the file would be lost as the scene starts.
        """
        return ProgressStore(self.match.game, self.host.notify)

    @property
    def record(self) -> Best | None:
        """The player's best result on this puzzle, if any."""
        key = self.match.progress_key
        return self.progress.best(key) if key else None

    def refresh(self, move: Any = None) -> None:
        """Close any hint in steps, and store the result if this move has solved the puzzle."""
        self.close_hint()
        match = self.match
        solved = move is not None and self.finished and self.judge.is_puzzle_move(match.node)
        if solved and self.earns_result and (key := match.progress_key):
            aid = Aid.HINTED if match.is_aided(match.node) else Aid.UNAIDED
            self.progress.note(key, aid, round(self.spent))
        super().refresh(move)

    # Hints

    @property
    def advice(self) -> PuzzleHint | None:
        """What the open hint says, once that has been found."""
        steps = self.hint.steps if self.hint else None
        return steps if isinstance(steps, PuzzleHint) else None

    @property
    def hinted_spot(self) -> Any:
        """The place that the open hint points to, once its second step has been asked for."""
        return self.advice.spot if self.hint and self.hint.step and self.advice else None

    def advance_hint(self) -> None:
        """Open a hint, or go on to its next step."""
        self.note_help()
        if self.hint:
            self.hint.advance()
        else:
            self.hint = SteppedHint(self.host.worker, self.judge, self.match.node, self.show_way)

    def close_hint(self) -> None:
        if self.hint:
            self.hint.close()
            self.hint = None

    def play_hint(self) -> None:
        """Make the move that the open hint names."""
        if self.advice and self.advice.play is not None:
            self.play(self.match.read_move(self.match.state, self.advice.play))

    def show_way(self) -> None:
        """Close any hint in steps, and show the whole way."""
        self.note_help()
        self.close_hint()
        if not self.showing_way:
            self.toggle_way()

    def note_help(self) -> None:
        """Mark the match as hinted, unless its puzzle has already been solved here."""
        if not self.finished and self.match.note_hint() and self.match.length:
            self.host.autosave()

    # Other levels

    @property
    def next_level(self) -> PackLevel[Any] | None:
        """The built-in level after this one, or None if this is the last or is not built in."""
        level = self.match.built_in
        return self.match.levels.after(level) if level else None

    def open_level(self, level: PackLevel[Any]) -> None:
        self.host.open(self.match.for_puzzle(level.puzzle))

    def open_next_level(self) -> None:
        """Open the next built-in level, or the list of levels if there is none."""
        if level := self.next_level:
            self.open_level(level)
        else:
            self.open_levels()

    def open_levels(self) -> None:
        self.host.ask(OpenLevels())

    def open_sandbox(self) -> None:
        self.host.ask(OpenLevels(sandbox=True))


AnyPuzzleController = PuzzleController[Any]
