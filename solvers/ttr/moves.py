"""The decisions that a player can make."""

from dataclasses import dataclass, field
from enum import StrEnum

from solvers.ttr.board import Route, Ticket
from solvers.ttr.cards import Cards


class Phase(StrEnum):
    TURN = "turn"
    SECOND_CARD = "second-card"
    KEEP_TICKETS = "keep-tickets"


@dataclass(frozen=True)
class Claim:
    route: Route
    pay: Cards = field(hash=False)


@dataclass(frozen=True)
class TakeCard:
    """Take a face-up card. `slot` says which of several alike; without it, the first."""

    card: str
    slot: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class DrawCard:
    """Take the top card of the deck, unseen."""


@dataclass(frozen=True)
class DrawTickets:
    """Look at the next three tickets. A `Keep` follows."""


@dataclass(frozen=True)
class Keep:
    tickets: tuple[Ticket, ...]


@dataclass(frozen=True)
class Pass:
    """Do nothing, which is allowed only when nothing else is."""


Move = Claim | TakeCard | DrawCard | DrawTickets | Keep | Pass
