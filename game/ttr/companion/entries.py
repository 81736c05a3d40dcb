"""The entries that describe a physical game: what a player did, or a correction.

A field that is None is unknown. Saves store the entries, so their tags and fields must not change.
"""

from typing import Annotated, Any, Literal

import msgspec

from solvers.ttr import Route, Ticket
from solvers.ttr.formats.names import Count, Names
from solvers.ttr.rules.board import City
from solvers.ttr.rules.limits import MAX_PLAYERS
from solvers.ttr.rules.piles import DISPLAY_SIZE

SeatNumber = Annotated[int, msgspec.Meta(ge=0, lt=MAX_PLAYERS)]
Slot = Annotated[int, msgspec.Meta(ge=0, lt=DISPLAY_SIZE)]
Pay = dict[str, Count]


class _Entry(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="entry"):
    """The base of all entries. A save names an entry's kind by its tag, in the field "entry"."""


class PlayerAction(_Entry, frozen=True):
    """Something that a player did, as a turn or a part of one."""

    seat: SeatNumber


class TookCard(PlayerAction, frozen=True, tag="took"):
    """A player took a face-up card. Its slot is unknown until a `TurnedUpCard` entry fills it."""

    slot: Slot
    card: str


class DrewCard(PlayerAction, frozen=True, tag="drew"):
    """A player drew one card from the deck."""

    card: str | None = None


class ClaimedRoute(PlayerAction, frozen=True, tag="claimed"):
    """A player claimed a route."""

    route: Route
    pay: Pay | None = None
    extra: Count = 0  # the cards paid beyond the route's length, if `pay` is unknown


class TriedTunnel(PlayerAction, frozen=True, tag="tried"):
    """You offered cards for a tunnel, and `matches` of the cards turned up raised its price."""

    route: Route
    pay: Pay
    matches: Annotated[int, msgspec.Meta(ge=1, le=10)]


class WithdrewFromTunnel(PlayerAction, frozen=True, tag="withdrew"):
    """A player tried a tunnel, and did not pay for it."""

    route: Route


class BuiltStation(PlayerAction, frozen=True, tag="built"):
    """A player built a station."""

    city: City
    pay: Pay | None = None


class OfferedTickets(PlayerAction, frozen=True, tag="offered"):
    """You were dealt or drew these tickets, and must choose among them."""

    tickets: tuple[Ticket, ...]


class KeptTickets(PlayerAction, frozen=True, tag="kept"):
    """A player kept `count` new tickets, which are named only if they are yours."""

    count: Count
    tickets: tuple[Ticket, ...] = ()


class MissedTurn(PlayerAction, frozen=True, tag="missed"):
    """A player had a turn, or the rest of one, that was not entered. It counts as drawing cards."""


class TurnedUpCard(_Entry, frozen=True, tag="turned"):
    """A card from the deck was turned face up in a slot."""

    slot: Slot
    card: str


class Correction(_Entry, frozen=True):
    """A statement of how something stands. It takes no turn and costs no cards."""


class SetHand(Correction, frozen=True, tag="hand"):
    """Sets the cards in your hand."""

    cards: Pay | None


class SetFaceUpCard(Correction, frozen=True, tag="shown"):
    """Sets the card in a face-up slot."""

    slot: Slot
    card: str | None


class SetRouteOwner(Correction, frozen=True, tag="placed"):
    """Sets who owns a route. An owner of None means that nobody does."""

    route: Route
    owner: SeatNumber | None


class SetStationOwner(Correction, frozen=True, tag="sited"):
    """Sets whose station is in a city. An owner of None means that there is no station."""

    city: City
    owner: SeatNumber | None


class SetCount(Correction, frozen=True, tag="counted"):
    """Sets how many cards or tickets a player holds."""

    seat: SeatNumber
    things: Literal["cards", "tickets"]
    count: Count


class SetTickets(Correction, frozen=True, tag="holds"):
    """Sets all of a player's tickets, taking them from any other player who held them."""

    seat: SeatNumber
    tickets: tuple[Ticket, ...]


class SetTurn(Correction, frozen=True, tag="next"):
    """Sets whose turn it is, and the turns left in the last round. The first one starts play."""

    seat: SeatNumber
    turns_left: Annotated[int, msgspec.Meta(ge=0, le=MAX_PLAYERS)] | None = None


class SetPosition(Correction, frozen=True, tag="stood"):
    """Sets the whole position. An opened file gives one, and saves of format 1 hold no others."""

    position: dict[str, Any]
    revealed: list[Names]  # the other players' tickets, by seat
    # Each seat's routes by number, as a name does not tell the halves of a grey double apart.
    tracks: list[list[int]]


Entry = (
    TookCard
    | DrewCard
    | ClaimedRoute
    | TriedTunnel
    | WithdrewFromTunnel
    | BuiltStation
    | OfferedTickets
    | KeptTickets
    | MissedTurn
    | TurnedUpCard
    | SetHand
    | SetFaceUpCard
    | SetRouteOwner
    | SetStationOwner
    | SetCount
    | SetTickets
    | SetTurn
    | SetPosition
)


class Edit(msgspec.Struct, frozen=True, omit_defaults=True):
    """A change to the list of entries, which one click makes and one undo takes back.

    The entries go at the end of the list, or take the place of the range `replaces`.
    """

    entries: tuple[Entry, ...]
    replaces: tuple[int, int] | None = None
