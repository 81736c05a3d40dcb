"""One puzzle of the course: its position, the player's tries, and its hints."""

from game.levels.progress_store import Aid, ProgressStore
from game.shell.controller import Host, Status
from game.shell.sounds import Sound
from game.ttr.controller import TtrController
from game.ttr.geometry import Target
from game.ttr.learn.lesson import Lesson
from game.ttr.match import PlayerColour, Seat, Setup, TtrMatch
from game.ui import theme
from solvers.ttr import Claim, Keep, Move, read_move
from solvers.ttr.advice.characters import CHARACTERS
from solvers.ttr.advice.phrases import move_title
from solvers.ttr.course.puzzles import ABOUT, Puzzle, Theme, counts_as, puzzles
from solvers.wording import percent

_HINT_STEPS = 3  # the idea, the place, the move


def title_of(puzzle: Puzzle) -> str:
    """Return a puzzle's theme with its number in that theme, such as "Blocking 3"."""
    same_theme = [each for each in puzzles() if each.theme is puzzle.theme]
    return f"{puzzle.theme} {same_theme.index(puzzle) + 1}"


class PuzzleMatch(TtrMatch):
    """A puzzle's game, replayed up to its decision. The person has the seat that is to move."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        opponent = Seat(CHARACTERS[puzzle.opponent].name, PlayerColour.RED, puzzle.opponent)
        seats = [opponent]
        seats.insert(puzzle.position().seat, Seat("You", PlayerColour.BLUE, None))
        super().__init__(Setup(tuple(seats), puzzle.seed, puzzle.map))
        for move in puzzle.moves:
            self.play(self.read_move(self.state, move))


class PuzzleController(TtrController):
    """Compares each move that is tried with the puzzle's answer, and never makes it."""

    def __init__(self, host: Host, match: PuzzleMatch) -> None:
        self.puzzle = match.puzzle
        self.answer = read_move(self.puzzle.answer, match.state.view())
        self.progress = ProgressStore(match.game, host.notify)
        self.aid = Aid.UNAIDED  # what the right answer would now earn
        self.hint_steps = 0
        self.wrong: Move | None = None  # the last move that was tried in vain
        self.solved = False
        super().__init__(host, match)

    @property
    def advises_payments(self) -> bool:
        return False

    @property
    def hinted_move(self) -> Move | None:
        is_shown = self.solved or self.hint_steps == _HINT_STEPS
        return self.answer if is_shown else super().hinted_move

    @property
    def pointed_out(self) -> dict[Target, str]:
        """The route to pay for, and at the hint's second step whatever that names."""
        if self.hinted_move:
            return {}
        marks: dict[Target, str] = {}
        if self.hint_steps == 2:
            place = self.puzzle.place
            routes = {str(route): route for route in self.public.open_routes if str(route) in place}
            cities = [city for city in self.layout.places if city in place]
            marks = dict.fromkeys(routes.values() or cities, "Look here")
        if self.puzzle.theme is Theme.PAYING and isinstance(self.answer, Claim):
            marks[self.answer.route] = "Pay for this"
        return marks

    def objection(self, move: Move) -> str | None:
        """Return why a move cannot be tried. A puzzle on paying allows only its own route."""
        answer = self.answer
        is_about_paying = self.puzzle.theme is Theme.PAYING
        cities = move.route.cities if isinstance(move, Claim) else None
        if is_about_paying and isinstance(answer, Claim) and cities != answer.route.cities:
            return f"this puzzle asks how to pay for {answer.route}"
        return super().objection(move)

    def hint(self) -> None:
        """Show the next step of the hint."""
        self.hint_steps = min(_HINT_STEPS, self.hint_steps + 1)
        self.aid = Aid.HINTED
        self.wrong = None

    def mark(self, move: Move) -> None:
        """Mark a move that has been tried as right or wrong."""
        if self.solved:
            self.host.notify("This puzzle is solved.")
        elif counts_as(move, self.answer, self.puzzle.theme):
            self.solved = True
            self.progress.note(self.puzzle.key, self.aid)
            self.host.sound(Sound.WIN)
        else:
            self.wrong = move
            self.aid = Aid.HINTED if self.hint_steps else Aid.RETRIED
            self.host.sound(Sound.REFUSAL)

    def subtitle(self) -> str:
        return title_of(self.puzzle)

    def status(self) -> Status:
        return Status("Solved", theme.BEST) if self.solved else Status(self._task())

    def lesson(self) -> Lesson:
        """Return what the puzzle says now: its task, a hint, or what came of the last try."""
        puzzle = self.puzzle
        answer = move_title(self.answer, with_payment=True)
        best, other = percent(puzzle.chance), percent(puzzle.next_chance)
        if self.solved:
            figures = f"{answer}: about {best} to win, against {other} for the next best."
            return Lesson("Solved", puzzle.theme, puzzle.why, figures)
        if self.wrong:
            tried = move_title(self.wrong, with_payment=puzzle.theme is Theme.PAYING)
            words = (
                f"You tried “{tried}”. Your chance of winning would be about {other} at most, "
                f"against {best} with the best move."
            )
            return Lesson("Not yet", puzzle.theme, words, "Try again, or ask for a hint.")
        if self.hint_steps == _HINT_STEPS:
            return Lesson("The move", puzzle.theme, puzzle.why, f"{answer}.")
        if self.hint_steps == 2:
            return Lesson("The place", puzzle.theme, puzzle.idea, puzzle.place)
        if self.hint_steps:
            return Lesson("The idea", puzzle.theme, puzzle.idea, f"{self._task()}.")
        return Lesson("Puzzle", puzzle.theme, ABOUT[puzzle.theme], f"{self._task()}.")

    def _task(self) -> str:
        if isinstance(self.answer, Keep):
            return "Choose the tickets to keep"
        if self.puzzle.theme is Theme.PAYING and isinstance(self.answer, Claim):
            return f"Claim {self.answer.route} with the right cards"
        return (
            "Find the best move of your last turn"
            if self.public.turns_left
            else "Find the best move"
        )
