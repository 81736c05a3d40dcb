"""What either engine has to say about a position."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from solvers.hex.rules import Cell, name_of

MAX_CANDIDATES = 4  # how many moves are shown, each with its line
# A win rate is reliable after this many visits, or this share of the most visited move's visits.
_ENOUGH_VISITS = 50
_ENOUGH_SHARE = 0.1


class Proof(StrEnum):
    """A result with best play, for the player to move."""

    WIN = "win"
    LOSS = "loss"


class Candidate(NamedTuple):
    """A move, with what the search found out about it."""

    cell: Cell
    win_rate: float
    visits: int
    prior: float = 0.0  # how likely it looked before any search
    line: tuple[Cell, ...] = ()  # the expected play from this move on. Only the best few have one
    proved: bool = False  # whether the win rate, then 0 or 1, is proved


@dataclass(frozen=True)
class Analysis:
    """The ranked moves, none in a finished game. Rates and proofs are for the player to move."""

    moves: tuple[Candidate, ...]  # best first
    playouts: int = 0
    seconds: float = 0.0
    proven: Proof | None = None
    line: tuple[Cell, ...] = ()  # the expected play, from the best move on
    depth: int = 0  # the most moves that the search looked ahead

    @property
    def win_rate(self) -> float:
        """The chance of winning with the best move: 1 or 0 once the result is proved."""
        return float(self.proven is Proof.WIN) if self.proven else self.moves[0].win_rate

    def is_reliable(self, move: Candidate) -> bool:
        """Return whether a move's win rate is worth showing: it is proved, or has enough visits.

        The best move's always is.
        """
        if move == self.moves[0] or move.proved:
            return True
        most = max(other.visits for other in self.moves)
        return move.visits >= min(_ENOUGH_VISITS, _ENOUGH_SHARE * most)

    def to_json(self) -> dict[str, Any]:
        """Return the answer of `hex advise --json`."""
        moves = [
            {"cell": name_of(m.cell), "win_rate": m.win_rate, "visits": m.visits}
            | {"reliable": self.is_reliable(m)}
            for m in self.moves
        ]
        figures = {"playouts": self.playouts, "seconds": self.seconds, "proven": self.proven}
        return {"moves": moves, **figures, "line": list(map(name_of, self.line))}
