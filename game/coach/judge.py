"""All that a game supplies to the coach, apart from pictures: its judgement and its words."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from game.shell.controller import Export
from game.shell.history import AnyNode
from game.shell.match import AnyMatch
from game.shell.verdict import Verdict
from solvers.errors import BadInput, IllegalMove

G = TypeVar("G", bound=AnyMatch)
T = TypeVar("T")
Thinking = Generator[Any, None, T]  # what it yields only lets other jobs have their turn
Line = Sequence[AnyNode]


class Effort(NamedTuple):
    """How hard to look at one position: so many glances' worth, unless time runs out."""

    glances: float
    seconds: float
    seed: int = 0


class HintSteps(NamedTuple):
    """A hint, of which each part gives away more."""

    idea: str
    place: str
    move: str


class MoveGrader(ABC):
    """A position, as its player could know it. It travels to the worker process."""

    exact: ClassVar[bool] = False  # whether a longer look could not change a verdict
    checking_share: ClassVar[float] = 0  # of a review's time, that is kept for `checking`

    def prepare(self) -> None:  # noqa: B027
        """Load kernels, before any clock starts."""

    @abstractmethod
    def judging(self, move: Any, effort: Effort) -> Thinking[Verdict]: ...

    @abstractmethod
    def hinting(self, effort: Effort) -> Thinking[HintSteps]: ...

    def checking(self, move: Any, verdict: Verdict) -> Thinking[Verdict]:
        """Return a verdict that finds fault, corrected by whatever can be proved about it."""
        yield from ()
        return verdict

    def is_contested(self, verdict: Verdict) -> bool:
        """Whether a move that looks sound deserves a long look too, if there is time."""
        return False

    def luck(self, move: Any) -> float:
        """The chance that the mover gained by what the move turned up, over the average draw."""
        return 0


class Player(NamedTuple):
    name: str
    level: str | None = None  # None for a person

    @property
    def whose(self) -> str:
        return "Your" if self.name.lower() == "you" else f"{self.name}’s"


class Result(NamedTuple):
    words: str
    shares: tuple[float, ...]  # of the win, by seat


class Judge(ABC, Generic[G]):
    has_luck: ClassVar[bool] = False
    is_open: ClassVar[bool] = True  # whether every player sees all
    unit: ClassVar[str] = ""  # what a puzzle counts. A game has none, as it counts chances
    replayable: ClassVar[bool] = True  # whether a position can be played again at the table
    kernels: str | None = None

    def __init__(self, match: G) -> None:
        self.match = match

    @property
    @abstractmethod
    def players(self) -> list[Player]: ...

    @abstractmethod
    def seat_at(self, node: AnyNode) -> int:
        """Who is to move there."""

    @abstractmethod
    def grader(self, node: AnyNode) -> MoveGrader: ...

    @abstractmethod
    def decision(self, node: AnyNode) -> Any:
        """Return the move that led here, as a `MoveGrader` takes it, or None if it has no grade."""

    @abstractmethod
    def result(self, node: AnyNode) -> Result | None:
        """If the game is over there."""

    @abstractmethod
    def when(self, node: AnyNode) -> str:
        """Of the move that led to this node, such as "in round 17"."""

    @abstractmethod
    def followed(self, line: Line, node: AnyNode) -> str:
        """What came of a move that was not the best. Only this may use hindsight."""

    def main_line(self) -> list[AnyNode]:
        return self.match.line_as_played()

    def number_moves(self, line: Line) -> dict[AnyNode, int]:
        return {node: node.depth for node in line[1:]}

    def decisions(self, line: Line) -> list[AnyNode]:
        return [node for node in line[1:] if self.decision(node) is not None]

    def mover(self, node: AnyNode) -> int:
        return self.seat_at(node.parent or node)

    def is_a_persons_turn(self, node: AnyNode) -> bool:
        """In a game that is being played here, and not studied or copied from a table."""
        return self.replayable and not (self.players[self.seat_at(node)].level or self.result(node))

    def practice_setup(self) -> Any:
        return self.match.write_setup()

    def exports(self) -> list[Export]:
        """The kinds of file besides a save."""
        return []

    def secrets(self, line: Line) -> list[int]:
        """The seats whose moves the window must not review yet, since that would show cards."""
        return []

    def ban(self, node: AnyNode) -> str | None:
        """Why there may be no coaching at this point of the game."""
        return None

    def better(self, node: AnyNode) -> Any:
        """The move that the verdict prefers. A save can be edited, so it is checked."""
        if node.parent and node.verdict and node.verdict.better is not None:
            with suppress(BadInput, IllegalMove):
                return self.read_better(node.parent, node.verdict.better)
        return None

    def read_better(self, node: AnyNode, written: Any) -> Any:
        move = self.match.read_move(node.state, written)
        self.match.execute(node.state, move)
        return move


AnyJudge = Judge[Any]
