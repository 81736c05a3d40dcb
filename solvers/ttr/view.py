"""What one player may know, and which moves that allows. Advisors and bots get nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from solvers.errors import IllegalMove
from solvers.ttr.board import Board, Route, Ticket, trains_in
from solvers.ttr.cards import CARDS, COLOURS, GREY, LOCOMOTIVE, Cards, describe, payments, total
from solvers.ttr.moves import Claim, DrawCard, DrawTickets, Keep, Move, Pass, Phase, TakeCard
from solvers.wording import counted

PLAYERS_FOR_DOUBLES = 4  # with fewer, claiming one half of a double closes the other


@dataclass(frozen=True)
class Seen:
    """A player as everyone sees them. `cards` is None when nobody has counted."""

    routes: tuple[Route, ...] = ()
    cards: int | None = None
    known_cards: Cards = field(default_factory=dict)
    tickets: int = 0


@dataclass(frozen=True)
class View:
    """A position from one seat. `hand` is None when the cards were not given."""

    board: Board
    players: tuple[Seen, ...]
    seat: int
    phase: Phase
    hand: Cards | None
    tickets: tuple[Ticket, ...]
    offered: tuple[Ticket, ...]
    keep_at_least: int
    face_up: tuple[str, ...]
    deck: int
    discards: Cards
    ticket_deck: int
    turns_left: int | None

    @property
    def routes(self) -> tuple[Route, ...]:
        return self.players[self.seat].routes

    @cached_property
    def trains(self) -> int:
        return self.trains_of(self.seat)

    @property
    def can_draw(self) -> bool:
        return self.deck + total(self.discards) > 0

    @cached_property
    def owners(self) -> dict[Route, int]:
        return {route: seat for seat, player in enumerate(self.players) for route in player.routes}

    @cached_property
    def open_routes(self) -> tuple[Route, ...]:
        """The routes that this seat may still claim, given the cards and the trains."""
        return self.routes_open_to(self.seat)

    @property
    def doubles_close(self) -> bool:
        return len(self.players) < PLAYERS_FOR_DOUBLES

    def trains_of(self, seat: int) -> int:
        return self.board.trains - trains_in(self.players[seat].routes)

    def routes_open_to(self, seat: int) -> tuple[Route, ...]:
        closing = self.owners if self.doubles_close else self.players[seat].routes
        closed = {route.cities for route in closing}
        return tuple(
            route
            for route in self.board.routes
            if route not in self.owners and route.cities not in closed
        )

    def obstacle(self, route: Route) -> str | None:
        """Why this seat's trains and cards cannot claim the route, or None if they can."""
        if route in self.owners:
            return "that route is " + ("yours" if route in self.routes else "taken") + " already"
        if route not in self.open_routes:
            if any(mine.cities == route.cities for mine in self.routes):
                return "nobody may own both halves of a double route"
            return "with two or three players, only one half of a double route is used"
        if route.length > self.trains:
            return f"it takes {counted(route.length, 'train')}, and you have {self.trains} left"
        hand = self.hand or {}
        if not payments(hand, route.colour, route.length):
            colour = route.colour
            if colour == GREY:
                colour = max(COLOURS, key=lambda card: hand.get(card, 0))
            useful = {card: hand.get(card, 0) for card in (colour, LOCOMOTIVE)}
            held = describe(useful) if total(useful) else "none"
            best = " at best" if route.colour == GREY and total(useful) else ""
            return f"it takes {cost_of(route)}, and you hold {held}{best}"
        return None

    def legal_moves(self) -> list[Move]:
        """Every legal move, with each way of paying as a move of its own."""
        return list(self._moves()) or [Pass()]

    def check(self, move: Move) -> None:
        """Raise `IllegalMove`, naming the rule, unless the move is legal."""
        if reason := self.objection(move):
            raise IllegalMove(reason)

    def objection(self, move: Move) -> str | None:
        """The rule that the move breaks, or None."""
        if self.phase is Phase.KEEP_TICKETS:
            return self._keep_objection(move)
        if self.phase is Phase.SECOND_CARD and not isinstance(move, TakeCard | DrawCard | Pass):
            return "you have taken one card, so take a second"
        match move:
            case Claim(route, pay):
                return self.obstacle(route) or self._payment_objection(route, pay)
            case TakeCard(card) if card not in self.face_up:
                return f"no {card} card is face up"
            case TakeCard(card, int(slot)) if slot < 0 or self.face_up[slot:][:1] != (card,):
                return f"the {card} card is not in that place"
            case TakeCard(card) if self.phase is Phase.SECOND_CARD:
                wild = card == LOCOMOTIVE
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
        if self.phase is Phase.KEEP_TICKETS:
            for count in range(self.keep_at_least, len(self.offered) + 1):
                yield from map(Keep, combinations(self.offered, count))
            return
        draws: list[Move] = [*map(TakeCard, dict.fromkeys(self.face_up)), DrawCard(), DrawTickets()]
        yield from (move for move in draws if not self.objection(move))
        if self.phase is Phase.TURN:
            for route in self.open_routes:
                if route.length <= self.trains:
                    for pay in payments(self.hand or {}, route.colour, route.length):
                        yield Claim(route, pay)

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

    def _payment_objection(self, route: Route, pay: Cards) -> str | None:
        paid = {card: count for card, count in pay.items() if count}
        if paid in payments(self.hand or {}, route.colour, route.length):
            return None
        if paid in payments(dict.fromkeys(CARDS, route.length), route.colour, route.length):
            return f"you do not hold {describe(paid)}"
        return f"it takes {cost_of(route)}, not {describe(paid)}"


def cost_of(route: Route) -> str:
    """A route's price in words, such as "4 pink cards"."""
    if route.colour != GREY:
        return counted(route.length, f"{route.colour} card")
    return f"{route.length} cards of one colour" if route.length > 1 else "1 card of any colour"
