"""What one player may know, and which moves that allows. Advisors and bots get nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from solvers.errors import IllegalMove
from solvers.ttr.rules.board import Board, City, Route, Ticket, trains_in
from solvers.ttr.rules.cards import (
    GREY,
    LOCOMOTIVE,
    Cards,
    add,
    describe,
    payments,
    subtract,
    total,
)
from solvers.ttr.rules.moves import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    Keep,
    Move,
    Pass,
    PayTunnel,
    Phase,
    TakeCard,
    Withdraw,
)
from solvers.ttr.rules.prices import Price, cards_of_one_colour, price_of
from solvers.ttr.rules.tunnels import Tunnel
from solvers.wording import counted


@dataclass(frozen=True)
class Seen:
    """What everyone knows of one player. `cards` is None when nobody has counted their hand."""

    routes: tuple[Route, ...] = ()
    cards: int | None = None
    known_cards: Cards = field(default_factory=dict)  # seen to be taken, and not yet spent
    tickets: int = 0  # how many they hold
    stations: tuple[City, ...] = ()
    tickets_counted: bool = field(default=True, compare=False)  # if not, `tickets` is a guess


@dataclass(frozen=True)
class View:
    """A position as the player in one seat knows it. `hand` is None if the cards were not given."""

    board: Board
    players: tuple[Seen, ...]
    seat: int
    phase: Phase
    hand: Cards | None
    tickets: tuple[Ticket, ...]
    offered: tuple[Ticket, ...]
    keep_at_least: int
    face_up: tuple[str, ...]
    deck: int  # how many cards are left in it
    discards: Cards
    ticket_deck: int  # how many tickets are left in it
    turns_left: int | None  # in the last round: this turn and those after it
    tunnel: Tunnel | None = None  # the attempt that awaits a decision, in the tunnel phase
    borrowed: tuple[Route, ...] = ()  # opponents' routes that the advisor has its stations use

    @property
    def routes(self) -> tuple[Route, ...]:
        """The routes that this seat owns."""
        return self.players[self.seat].routes

    @property
    def network(self) -> tuple[Route, ...]:
        """The routes that count for this seat's tickets: its own, and any that it borrows."""
        return self.routes + self.borrowed

    @property
    def stations_left(self) -> int:
        """How many stations this seat can still build."""
        return self.board.stations - len(self.players[self.seat].stations)

    @property
    def station_price(self) -> int:
        """How many cards of one colour this seat's next station costs."""
        return len(self.players[self.seat].stations) + 1

    @cached_property
    def station_owners(self) -> dict[City, int]:
        """The seat that has a station in each city that holds one."""
        return {city: seat for seat, player in enumerate(self.players) for city in player.stations}

    @cached_property
    def trains(self) -> int:
        """How many trains this seat has left."""
        return self.trains_of(self.seat)

    @property
    def can_draw(self) -> bool:
        """Whether the deck or the discards hold a card."""
        return self.deck + total(self.discards) > 0

    @cached_property
    def owners(self) -> dict[Route, int]:
        """The seat that owns each claimed route."""
        return {route: seat for seat, player in enumerate(self.players) for route in player.routes}

    @cached_property
    def open_routes(self) -> tuple[Route, ...]:
        """The routes that are not taken or closed to this seat, whether or not it can pay."""
        return self.routes_open_to(self.seat)

    @property
    def doubles_close(self) -> bool:
        """Whether claiming one half of a double route closes the other to everyone."""
        return len(self.players) < self.board.rules.players_for_doubles

    def trains_of(self, seat: int) -> int:
        """Count the trains that a seat has left."""
        return self.board.trains - trains_in(self.players[seat].routes)

    def routes_open_to(self, seat: int) -> tuple[Route, ...]:
        """List the routes that are not taken or closed to a seat, whether or not it can pay."""
        closing = self.owners if self.doubles_close else self.players[seat].routes
        closed = {route.cities for route in closing}
        return tuple(
            route
            for route in self.board.routes
            if route not in self.owners and route.cities not in closed
        )

    def obstacle(self, route: Route) -> str | None:
        """Return why this seat cannot claim the route, in words, or None if it can."""
        if route in self.owners:
            return "that route is " + ("yours" if route in self.routes else "taken") + " already"
        if route not in self.open_routes:
            if any(mine.cities == route.cities for mine in self.routes):
                return "nobody may own both halves of a double route"
            return f"with {len(self.players)} players, only one half of a double route is used"
        if route.length > self.trains:
            return f"it takes {counted(route.length, 'train')}, and you have {self.trains} left"
        if self.payments(route):
            return None
        hand = self.hand or {}
        price = self.price(route)
        words = f"it takes {price}, and you hold {price.held_in(hand)}"
        if route.ferry:
            words += f": you lack {price.lacking(hand)}"
        if price.barter:
            words += f", and too few other cards to give {price.barter} for each"
        elif not price.takes_wild and hand.get(LOCOMOTIVE):
            words += "; locomotives count only on tunnels and ferries"
        return words

    def price(self, route: Route) -> Price:
        """Return what a route costs under this board's rules."""
        return price_of(route, self.board.rules)

    def payments(self, route: Route) -> list[dict[str, int]]:
        """List the ways to pay for a route, the fewest locomotives first.

        Where any few cards may replace one, those ways come last, each with one choice of cards.
        """
        return self.price(route).payments(self.hand or {})

    def station_payments(self) -> list[dict[str, int]]:
        """List the ways to pay for the next station, the fewest locomotives first."""
        return payments(self.hand or {}, GREY, self.station_price) if self.stations_left else []

    def station_obstacle(self, city: City) -> str | None:
        """Return why this seat cannot build a station in the city, in words, or None if it can."""
        if not self.stations_left:
            return "you have no station left" if self.board.stations else "this map has no stations"
        if city in self.station_owners:
            return f"{city} has a station already"
        if city not in self.board.cities:
            return f"{city} is not on this map"
        if not self.station_payments():
            return f"this station takes {cards_of_one_colour(self.station_price)}"
        return None

    def legal_moves(self) -> list[Move]:
        """List every legal move. Each way to pay for a route is a move of its own."""
        return list(self._moves()) or [Pass()]

    def check(self, move: Move) -> None:
        """Raise `IllegalMove`, naming the rule, unless the move is legal."""
        if reason := self.objection(move):
            raise IllegalMove(reason)

    def objection(self, move: Move) -> str | None:
        """Return the rule that the move breaks, in words, or None if the move is legal."""
        if not isinstance(move, Move):
            return "that is not a move; `read_move` makes one from JSON"
        if self.phase is Phase.KEEP_TICKETS:
            return self._keep_objection(move)
        if self.tunnel:
            return self._tunnel_objection(self.tunnel, move)
        if self.phase is Phase.SECOND_CARD and not isinstance(move, TakeCard | DrawCard | Pass):
            return "you have taken one card, so take a second"
        match move:
            case Claim(route, pay):
                return self.obstacle(route) or self._payment_objection(route, pay)
            case BuildStation(city, pay):
                return self.station_obstacle(city) or self._station_payment_objection(pay)
            case PayTunnel() | Withdraw():
                return "no tunnel is being built"
            case TakeCard(card) if card not in self.face_up:
                return f"no {card} card is face up"
            case TakeCard(card, int(slot)) if slot < 0 or self.face_up[slot:][:1] != (card,):
                return f"the {card} card is not in that place"
            case TakeCard(card) if self.phase is Phase.SECOND_CARD:
                wild = card == LOCOMOTIVE and self.board.rules.wild_is_whole_draw
                return "a face-up locomotive cannot be your second card" if wild else None
            case TakeCard() | DrawCard() if not self.can_draw:
                return "no cards can be drawn while the deck and the discards are empty"
            case DrawTickets() if not self.ticket_deck:
                return "no tickets are left"
            case Keep():
                return "no tickets are on offer"
            case Pass() if any(self._moves()):
                return "you may pass only when you have no other move"
        return None

    def _moves(self) -> Iterator[Move]:
        """Yield every legal move other than `Pass`."""
        if self.phase is Phase.KEEP_TICKETS:
            for count in range(self.keep_at_least, len(self.offered) + 1):
                yield from map(Keep, combinations(self.offered, count))
            return
        if self.tunnel:
            yield from map(PayTunnel, self.tunnel.payments(self.hand or {}))
            yield Withdraw()
            return
        draws: list[Move] = [*map(TakeCard, dict.fromkeys(self.face_up)), DrawCard(), DrawTickets()]
        yield from (move for move in draws if not self.objection(move))
        if self.phase is Phase.TURN:
            for route in self.open_routes:
                if route.length <= self.trains:
                    for pay in self.payments(route):
                        yield Claim(route, pay)
            for pay in self.station_payments():
                free = (city for city in self.board.cities if city not in self.station_owners)
                yield from (BuildStation(city, pay) for city in free)

    def _tunnel_objection(self, tunnel: Tunnel, move: Move) -> str | None:
        if isinstance(move, PayTunnel) and _without_zeros(move.pay) in tunnel.payments(
            self.hand or {}
        ):
            return None
        if isinstance(move, Withdraw):
            return None
        return f"pay {describe({tunnel.colour: tunnel.extra})} more for the tunnel, or withdraw"

    def _keep_objection(self, move: Move) -> str | None:
        if not isinstance(move, Keep):
            return "first choose which tickets to keep"
        if len(set(move.tickets)) < len(move.tickets):
            return "a ticket can be kept only once"
        if not set(move.tickets) <= set(self.offered):
            return "only tickets on offer can be kept"
        if len(move.tickets) < self.keep_at_least:
            return f"keep at least {counted(self.keep_at_least, 'ticket')}"
        return None

    def _station_payment_objection(self, pay: Cards) -> str | None:
        if _without_zeros(pay) in self.station_payments():
            return None
        return f"pay {cards_of_one_colour(self.station_price)} that you hold"

    def _payment_objection(self, route: Route, pay: Cards) -> str | None:
        paid = _without_zeros(pay)
        price = self.price(route)
        # `add` drops what is no kind of card, so the comparison catches an unknown name.
        if not price.read(paid) or paid != add(paid, {}) or min(paid.values()) < 0:
            return f"it takes {price}, not {describe(paid)}"
        return f"you do not hold {describe(paid)}" if subtract(paid, self.hand or {}) else None


def describe_price(route: Route) -> str:
    """Return a route's price in words, such as "4 pink cards"."""
    return str(price_of(route))


def _without_zeros(pay: Cards) -> dict[str, int]:
    return {card: count for card, count in pay.items() if count}
