"""The decisions that a player can make."""

from dataclasses import dataclass, field
from enum import StrEnum

from solvers.ttr.rules.board import City, Route, Ticket
from solvers.ttr.rules.cards import Cards


class Phase(StrEnum):
    """What the seat to move has to decide."""

    TURN = "turn"
    SECOND_CARD = "second-card"
    KEEP_TICKETS = "keep-tickets"
    TUNNEL = "tunnel"


@dataclass(frozen=True)
class Claim:
    """Claim a route with these cards, or attempt it if it is a tunnel."""

    route: Route
    pay: Cards = field(hash=False)


@dataclass(frozen=True)
class TakeCard:
    """Take a face-up card. `slot` says which of several of one kind, and by default the first."""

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
    """Keep these of the tickets on offer."""

    tickets: tuple[Ticket, ...]


@dataclass(frozen=True)
class Pass:
    """Do nothing, which is allowed only when nothing else is."""


@dataclass(frozen=True)
class BuildStation:
    """Build a station in a city, for these cards."""

    city: City
    pay: Cards = field(hash=False)


@dataclass(frozen=True)
class PayTunnel:
    """Pay the extra cards that a tunnel has turned out to cost."""

    pay: Cards = field(hash=False)


@dataclass(frozen=True)
class Withdraw:
    """Take back the cards offered for a tunnel, which ends the turn."""


Move = Claim | TakeCard | DrawCard | DrawTickets | Keep | Pass | BuildStation | PayTunnel | Withdraw
