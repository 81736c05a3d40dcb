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
    """How hard to search one position."""

    scale: float  # the size of the search, as a multiple of the game's short search
    seconds: float  # after which it is cut short
    seed: int = 0


class HintSteps(NamedTuple):
    """A hint in three sentences, each of which gives away more."""

    idea: str
    place: str
    move: str


class MoveGrader(ABC):
    """Grades moves and gives hints in one position, knowing only what its player could.

    It is pickled and sent to the worker process.
    """

    exact: ClassVar[bool] = False  # whether a longer search could not change a verdict
    checking_share: ClassVar[float] = 0  # the share of a review's time that is kept for `checking`

    def prepare(self) -> None:  # noqa: B027
        """Load any kernels, so that the time of a review is not spent on that."""

    @abstractmethod
    def judging(self, move: Any, effort: Effort) -> Thinking[Verdict]:
        """Search the position, and return the verdict on a move."""

    @abstractmethod
    def hinting(self, effort: Effort) -> Thinking[HintSteps]:
        """Search the position, and return a hint in three steps."""

    def checking(self, move: Any, verdict: Verdict) -> Thinking[Verdict]:
        """Return a verdict that blames a move, corrected by whatever can be proved about it."""
        yield from ()
        return verdict

    def is_contested(self, verdict: Verdict) -> bool:
        """Return whether a move that looks sound deserves a long search too, if there is time."""
        return False

    def luck(self, move: Any) -> float:
        """Return the chance that the mover gained by what a move drew, over the average draw."""
        return 0


class Player(NamedTuple):
    name: str
    level: str | None = None  # None for a person

    @property
    def whose(self) -> str:
        """The player's name as a possessive, or "Your"."""
        return "Your" if self.name.lower() == "you" else f"{self.name}’s"


class GameResult(NamedTuple):
    """How a game ended."""

    words: str
    shares: tuple[float, ...]  # each seat's share of the win


class Judge(ABC, Generic[G]):
    """Tells the coach about one match: who moved, which moves to grade, and how it ended."""

    has_luck: ClassVar[bool] = False
    perfect_information: ClassVar[bool] = True  # whether every player sees all
    unit: ClassVar[str] = ""  # what a puzzle counts. A game has none, as it counts chances
    replayable: ClassVar[bool] = True  # whether a position can be played again, with Try again
    kernels: str | None = None  # the module that its graders need compiled

    def __init__(self, match: G) -> None:
        self.match = match

    @property
    @abstractmethod
    def players(self) -> list[Player]: ...

    @abstractmethod
    def seat_at(self, node: AnyNode) -> int:
        """Return the seat that is to move at a node."""

    @abstractmethod
    def grader(self, node: AnyNode) -> MoveGrader:
        """Return the grader for moves from a node's position."""

    @abstractmethod
    def decision(self, node: AnyNode) -> Any:
        """Return the move that led here, as a `MoveGrader` takes it, or None if it has no grade."""

    @abstractmethod
    def result(self, node: AnyNode) -> GameResult | None:
        """Return how the game ended at a node, or None if it is not over there."""

    @abstractmethod
    def describe_when(self, node: AnyNode) -> str:
        """Return words for when the move to a node was made, such as "in round 17"."""

    @abstractmethod
    def describe_aftermath(self, line: Line, node: AnyNode) -> str:
        """Return words for what came of a move that was not the best.

        This is the only part of a verdict that may use hindsight.
        """

    def main_line(self) -> list[AnyNode]:
        """Return the line that counts as the game, from its start."""
        return self.match.line_as_played()

    def number_moves(self, line: Line) -> dict[AnyNode, int]:
        """Return the number that people would give each move of a line."""
        return {node: node.depth for node in line[1:]}

    def decisions(self, line: Line) -> list[AnyNode]:
        """Return the nodes of a line whose moves can be graded."""
        return [node for node in line[1:] if self.decision(node) is not None]

    def mover(self, node: AnyNode) -> int:
        """Return the seat that made the move to a node."""
        return self.seat_at(node.parent or node)

    def is_a_persons_turn(self, node: AnyNode) -> bool:
        """Return whether a person is to move at a node, in a game that is played here.

        That is never so in a study, or in the companion.
        """
        return self.replayable and not (self.players[self.seat_at(node)].level or self.result(node))

    def practice_setup(self) -> Any:
        """Return the set-up, as JSON, of a match in which to practise this one's positions."""
        return self.match.write_setup()

    def exports(self) -> list[Export]:
        """Return the file formats that My games can export besides a save."""
        return []

    def hidden_seats(self, line: Line) -> list[int]:
        """Return the seats whose moves must not be reviewed yet, since that would show cards."""
        return []

    def coaching_objection(self, node: AnyNode) -> str | None:
        """Return why there may be no coaching at a node, or None if there may."""
        return None

    def better_move(self, node: AnyNode) -> Any:
        """Return the move that a node's verdict prefers, or None if it has no legal one."""
        if node.parent and node.verdict and node.verdict.better is not None:
            with suppress(BadInput, IllegalMove):
                return self.read_better(node.parent, node.verdict.better)
        return None

    def read_better(self, node: AnyNode, written: Any) -> Any:
        """Read a verdict's better move, and check that it is legal, as a save can be edited.

        Raises `BadInput` or `IllegalMove`.
        """
        move = self.match.read_move(node.state, written)
        self.match.execute(node.state, move)
        return move


AnyJudge = Judge[Any]
