"""The course: which exercise is open, the learner's moves, the replies, and the hints."""

from enum import IntEnum
from typing import NamedTuple, Protocol

from game.hex.layout import Layout
from game.hex.match import HexMatch, Player, Setup
from game.levels.progress_store import RESULTS, Aid, ProgressStore
from game.shell.controller import Status
from game.shell.job import Job
from game.shell.sounds import Sound
from game.shell.worker import Worker
from game.ui import theme
from game.ui.arrow_keys import step_within
from solvers.hex import Cell, Place, Position, SetUp, Stone, Swap, name_of
from solvers.hex.advisor import KERNELS
from solvers.hex.course.exercises import CourseExercise, Unit, grades, lessons
from solvers.hex.course.hints import Hint, hinting
from solvers.hex.course.replies import WinWithoutIdea, answering

_PAUSE = 0.45  # seconds before the reply, so that it can be followed


class CourseHost(Protocol):
    """What the course asks of the window."""

    @property
    def worker(self) -> Worker: ...
    def notify(self, words: str) -> None: ...
    def sound(self, sound: Sound) -> None: ...


class Step(IntEnum):
    """How much of a hint is on show."""

    NONE, IDEA, PLACE, MOVE = range(4)


class NumberedExercise(NamedTuple):
    """An exercise, and where it stands in the course."""

    exercise: CourseExercise
    unit: Unit
    number: int  # its place in the unit, from 1

    @property
    def title(self) -> str:
        """The exercise's name: its lesson's title, or for a puzzle its grade and its number."""
        return self.unit.title if self.exercise.words else f"{self.unit.title} {self.number}"


def numbered_exercises(*units: Unit) -> list[NumberedExercise]:
    """Return the exercises of these lessons or grades in order, each with its number."""
    return [
        NumberedExercise(each, unit, n)
        for unit in units
        for n, each in enumerate(unit.exercises, 1)
    ]


class Attempt:
    """One visit to an exercise. Its hints and mistakes still count after a restart."""

    def __init__(self, host: CourseHost, progress: ProgressStore, item: NumberedExercise) -> None:
        self._host = host
        self._progress = progress
        self.item = item
        self.exercise = item.exercise
        self.layout = Layout(item.exercise.size)
        self.cursor_cell: Cell = (self.exercise.size // 2,) * 2  # what the arrow keys have chosen
        self.reply = Job(host.worker, answering, kernels=KERNELS, doing="Checking")
        self.hinting = Job(host.worker, hinting, kernels=KERNELS, doing="Checking")
        self.positions = [self.exercise.position]  # the start, and the position after each move
        self.moves: list[Place | Swap] = []
        self.result = Aid.UNAIDED  # what a win would earn
        self.mistake: int | None = None  # the number of moves before the one that lost
        self.refused_win: Place | Swap | None = None  # a winning move that has just been taken back
        self.step = Step.NONE
        self.over = False
        self._waited = 0.0  # the seconds since the position changed

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def acting(self) -> bool:
        """Whether the learner is to move."""
        return not self.over and self.position.to_move is self.exercise.learner

    @property
    def solved(self) -> bool:
        return self.over and self.moves[-1].colour is self.exercise.learner

    @property
    def may_swap(self) -> bool:
        return self.acting and self.exercise.may_swap(self.position)

    @property
    def hint(self) -> Hint | None:
        return self.hinting.answer if self.step else None

    def move_at(self, cell: Cell) -> Place | Swap | None:
        """Return the move that choosing this cell would make, or None if it would make none."""
        if self.position[cell]:
            return Swap(self.exercise.learner) if self.may_swap else None
        return Place(self.exercise.learner, cell) if self.acting else None

    def choose(self, cell: Cell | None) -> None:
        if cell and (move := self.move_at(cell)):
            self.play(move)
        elif cell and self.acting:
            self._host.notify(f"{name_of(cell)} is already taken.")
            self._host.sound(Sound.REFUSAL)

    def move_cursor(self, arrow: str) -> None:
        self.cursor_cell = step_within(
            self.cursor_cell, arrow, self.exercise.size, self.exercise.size
        )

    def play(self, move: Place | Swap) -> None:
        """Make a move for either side, and then store the result or ask for the reply."""
        self.positions.append(self.position.play(move))
        self.moves.append(move)
        self._changed()
        if self.solved:
            self._progress.note(self.exercise.key, self.result)
        elif not self.acting and not self.over:
            self.reply.want(self.exercise, self.positions[-2], move)
        sound = Sound.SWAP if isinstance(move, Swap) else Sound.STONE
        self._host.sound(Sound.WIN if self.solved else sound)

    def take_back(self) -> None:
        """Go back to before the move that lost, or else to before the learner's last move."""
        self._return_to((len(self.moves) - 1) // 2 * 2 if self.mistake is None else self.mistake)

    def restart(self) -> None:
        self._return_to(0)

    def ask_for_hint(self) -> None:
        """Show one more step of the hint."""
        self.step = Step(min(self.step + 1, Step.MOVE))
        self.hinting.want(self.position, self.exercise)

    def update(self, seconds: float) -> bool:
        """Let time pass and play any reply that is due. Return whether a move was answered."""
        self._waited += seconds
        if self.hint:
            self.result = Aid.HINTED
        reply = self.reply.answer
        if not reply or self._waited < _PAUSE:
            return False
        if isinstance(reply, WinWithoutIdea):
            self._return_to(len(self.moves) - 1)
            self.refused_win = reply.move
            self._host.sound(Sound.REFUSAL)
            return True
        if reply.refutes and self.mistake is None:
            self.mistake = len(self.moves) - 1
            self.result = Aid.HINTED if self.result is Aid.HINTED else Aid.RETRIED
        self.play(Place(self.position.to_move, reply.cell))
        return True

    def leave(self) -> None:
        """Cancel the jobs for the reply and the hint."""
        self.reply.cancel()
        self.hinting.cancel()

    def as_study(self) -> HexMatch:
        """Return a study of the line just played, which shows the exercise's position."""
        start = self.positions[0]
        swap = self.exercise.swap
        match = HexMatch(Setup(Player("Black"), Player("White"), start.size, swap, studying=True))
        stones = [Place(c, cell) for c in (Stone.BLACK, Stone.WHITE) for cell in start.cells(c)]
        match.play(stones[0] if swap else SetUp(tuple(stones), start.to_move))
        for move in self.moves:
            match.play(move)
        match.follow(match.line[1])
        return match

    def status(self) -> Status:
        opponent = self.exercise.learner.other.name.title()
        if self.solved:
            return Status(RESULTS[self.result], theme.BEST)
        if self.mistake is not None:
            return Status(f"{opponent} wins from here", theme.BAD)
        if self.refused_win:
            return Status("Use the lesson’s idea", theme.BEST)
        if not self.acting:
            work = self.reply.work
            return Status(work.words if work else "Checking", theme.ACCENT, busy=True)
        return Status(
            "Still winning: go on" if self.moves else f"{self.exercise.to_move.title()} to win"
        )

    def _return_to(self, count: int) -> None:
        """Take back all but the first `count` moves."""
        del self.moves[count:], self.positions[count + 1 :]
        self.mistake = None
        self._changed()

    def _changed(self) -> None:
        self.leave()
        self.step = Step.NONE
        self._waited = 0.0
        self.refused_win = None
        self.over = bool(self.moves) and self.exercise.is_won(self.position)


class Course:
    """The list of lessons and puzzles, what has been solved, and the exercise that is open."""

    def __init__(self, host: CourseHost) -> None:
        self._host = host
        self.progress = ProgressStore(HexMatch.game, host.notify)
        self.lessons = lessons()
        self.grades = grades()
        self.items = numbered_exercises(*self.lessons, *self.grades)
        self.attempt: Attempt | None = None

    def unsolved(self, *units: Unit) -> list[NumberedExercise]:
        return [
            item for item in numbered_exercises(*units) if not self.progress.best(item.exercise.key)
        ]

    def open(self, item: NumberedExercise | None) -> None:
        """Start an attempt at an exercise, or with None go back to the list."""
        if self.attempt:
            self.attempt.leave()
        self.attempt = Attempt(self._host, self.progress, item) if item else None

    def go_on(self) -> None:
        """Open the next exercise, or after the last one go back to the list."""
        place = self.items.index(self.attempt.item) + 1 if self.attempt else 0
        self.open(self.items[place] if place < len(self.items) else None)

    def status(self) -> Status:
        learned = sum(not self.unsolved(lesson) for lesson in self.lessons)
        count = len(numbered_exercises(*self.grades))
        solved = count - len(self.unsolved(*self.grades))
        return Status(f"{learned} of {len(self.lessons)} lessons, {solved} of {count} puzzles")
