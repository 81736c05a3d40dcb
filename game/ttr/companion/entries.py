"""What can be entered about a table: what a player did, or a correction. None means unknown."""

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


class _Entry(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="entry", tag=str.lower):
    pass


class Deed(_Entry, frozen=True):
    """A turn, or a part of one."""

    seat: SeatNumber


class Took(Deed, frozen=True):
    """A face-up card. Its slot is unknown until a card is `Turned` up there."""

    slot: Slot
    card: str


class Drew(Deed, frozen=True):
    """One card from the deck."""

    card: str | None = None


class Claimed(Deed, frozen=True):
    """`extra` counts the cards paid beyond the route's length, if `pay` does not list them all."""

    route: Route
    pay: Pay | None = None
    extra: Count = 0


class Tried(Deed, frozen=True):
    """Your attempt on a tunnel, for which so many of the turned cards matched."""

    route: Route
    pay: Pay
    matches: Annotated[int, msgspec.Meta(ge=1, le=10)]


class Withdrew(Deed, frozen=True):
    """From a tunnel."""

    route: Route


class Built(Deed, frozen=True):
    """A station."""

    city: City
    pay: Pay | None = None


class Offered(Deed, frozen=True):
    """The tickets that you must choose among."""

    tickets: tuple[Ticket, ...]


class Kept(Deed, frozen=True):
    """Some tickets, which are named only if they are yours."""

    count: Count
    tickets: tuple[Ticket, ...] = ()


class Missed(Deed, frozen=True):
    """A turn, or the rest of one, that nobody entered. It counts as a draw from the deck."""


class Turned(_Entry, frozen=True):
    """A card from the deck, face up."""

    slot: Slot
    card: str


class Correction(_Entry, frozen=True):
    """How something stands, whatever led to it. It takes no turn and costs no cards."""


class Hand(Correction, frozen=True):
    cards: Pay | None


class Shown(Correction, frozen=True):
    slot: Slot
    card: str | None


class Placed(Correction, frozen=True):
    route: Route
    owner: SeatNumber | None


class Sited(Correction, frozen=True):
    city: City
    owner: SeatNumber | None


class Counted(Correction, frozen=True):
    seat: SeatNumber
    things: Literal["cards", "tickets"]
    count: Count


class Holds(Correction, frozen=True):
    """All of a player's tickets. Any that another held are taken from them."""

    seat: SeatNumber
    tickets: tuple[Ticket, ...]


class Next(Correction, frozen=True):
    """Whose turn it is, and in the last round how many turns are left. The first starts play."""

    seat: SeatNumber
    turns_left: Annotated[int, msgspec.Meta(ge=0, le=MAX_PLAYERS)] | None = None


class Stood(Correction, frozen=True):
    """A whole position, as a file gives it, and as the saves of format 1 hold every entry."""

    position: dict[str, Any]
    revealed: list[Names]
    tracks: list[list[int]]  # a name does not tell the halves of a grey double apart


Entry = (Took | Drew | Claimed | Tried | Withdrew | Built | Offered | Kept | Missed | Turned) | (
    Hand | Shown | Placed | Sited | Counted | Holds | Next | Stood
)


class Edit(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that one click enters, and so one step of undo.

    The entries go at the end, or take the place of the range that it `replaces`.
    """

    entries: tuple[Entry, ...]
    replaces: tuple[int, int] | None = None
