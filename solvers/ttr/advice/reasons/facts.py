"""What every reason draws on: one position, and the one plan that is advised in it."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from solvers.ttr.advice.opponents import Block, race_clock
from solvers.ttr.advice.plan_details import PlanDetails, cards_short
from solvers.ttr.advice.race import Race, race_of
from solvers.ttr.planner.paths import Network, open_network, with_borrowed_routes
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.cards import FULL_DECK, LOCOMOTIVE, Cards, add
from solvers.ttr.rules.moves import Move
from solvers.ttr.rules.scoring import completed, route_points
from solvers.ttr.rules.view import View
from solvers.wording import listed

_QUICK_TERMINALS = 6  # with more cities to join, a good way will do in place of the shortest
_LONG_WAY = 3  # the further trains from which a plan goes a long way round


class LongWay(NamedTuple):
    """How the plan's routes for its tickets exceed the shortest way to join them."""

    routes: tuple[Route, ...]  # those that the shortest way does without
    trains: int
    points: int


class Facts:
    """A position, with the plan that follows its best move."""

    def __init__(
        self, view: View, best: Move, details: PlanDetails, blocks: Sequence[Block]
    ) -> None:
        self.view = view
        self.best = best
        self.details = details
        self.hand = view.hand or {}
        self.rules = view.board.rules
        self.opponents = [seen for seat, seen in enumerate(view.players) if seat != view.seat]
        self.network = with_borrowed_routes(view).network
        self.completed = completed(self.network, view.tickets)
        self.planned = details.build_plan.routes
        self.required = details.build_plan.required
        self.lacking = cards_needed(self.planned, self.hand)
        self.blocks: dict[Route, Block] = {}  # the costliest that a claim of each track makes
        for block in blocks:
            tracks = view.board.between(*block.route.cities)
            for track in tracks if view.doubles_close else [block.route]:
                self.blocks.setdefault(track, block)
        self._fewest_trains: dict[tuple[Ticket, ...], tuple[Route, ...]] = {}

    @cached_property
    def race(self) -> Race:
        """The plan turn by turn, against the turns that the opponents may leave."""
        return race_of(self.view, self.best, self.details, race_clock(self.view))

    @property
    def gives_up(self) -> bool:
        """Whether the plan leaves any of the seat's tickets unjoined."""
        return any(ticket in self.details.give_up for ticket in self.view.tickets)

    @property
    def joins_all_by_routes(self) -> bool:
        """Whether the plan completes every ticket, and builds no station to do so."""
        return not (self.gives_up or self.details.build_plan.to_borrow)

    @property
    def your_tickets(self) -> str:
        """Words for the tickets that the plan's figures count, which leave out any given up."""
        return "the tickets left in your plan" if self.gives_up else "your tickets"

    @property
    def spare_trains(self) -> int:
        """The trains that the plan does not spend on tickets."""
        return self.view.trains - trains_in(self.required)

    @cached_property
    def card_chances(self) -> dict[str, float]:
        """The chance of each kind of card from the deck, given all that the seat has seen."""
        view = self.view
        seen = Counter(self.hand) + Counter(view.face_up) + Counter(view.discards)
        unseen = Counter(FULL_DECK) - sum((Counter(p.known_cards) for p in self.opponents), seen)
        unseen = unseen or Counter(view.discards) or Counter(FULL_DECK)
        return {card: unseen[card] / unseen.total() for card in FULL_DECK}

    @cached_property
    def most_tickets(self) -> int:
        """The most tickets that any opponent holds, or 0 if that is not known."""
        if not all(opponent.tickets_counted for opponent in self.opponents):
            return 0
        return max((opponent.tickets for opponent in self.opponents), default=0)

    @cached_property
    def long_way(self) -> LongWay | None:
        """What the plan gains by going a long way round, or None if it does not."""
        if self.details.build_plan.to_borrow:
            return None
        shortest = self.short_way(tuple(self.details.paths))
        trains = trains_in(self.required) - trains_in(shortest)
        points = route_points(self.required) - route_points(shortest)
        if trains < _LONG_WAY or points <= trains:
            return None
        direct = {route.cities for route in shortest}
        return LongWay(tuple(r for r in self.required if r.cities not in direct), trains, points)

    def short_way(self, tickets: tuple[Ticket, ...]) -> tuple[Route, ...]:
        """Return routes that join those of the tickets that are not cut off, with few trains."""
        if tickets not in self._fewest_trains:
            self._fewest_trains[tickets] = self._open_network.join(tickets, _QUICK_TERMINALS).routes
        return self._fewest_trains[tickets]

    def detours_without(self, route: Route, tickets: Sequence[Ticket]) -> dict[Ticket, int]:
        """Return how many trains longer each ticket's shortest way would be without a route.

        That is 0 if there would be no way, or there is none now.
        """
        without = open_network(self.view, self.view.seat, self.network, route)
        detours = {}
        for ticket in tickets:
            now, then = self._open_network.trains(*ticket.cities), without.trains(*ticket.cities)
            detours[ticket] = 0 if now is None or then is None else then - now
        return detours

    def is_cut_off(self, ticket: Ticket) -> bool:
        """Return whether no open routes can join a ticket's cities."""
        return not self._open_network.joins(*ticket.cities)

    @cached_property
    def _open_network(self) -> Network:
        return open_network(self.view, self.view.seat, self.network)

    def cards_short(self, routes: Sequence[Route], hand: Cards | None = None) -> int:
        """Return how many more cards some routes need, from the seat's hand or from another."""
        return cards_short(routes, self.hand if hand is None else hand, self.rules)

    def helps(self, card: str) -> bool:
        """Return whether one more card of this kind would serve a planned route."""
        more = cards_needed(self.planned, add(self.hand, {card: 1}))
        return sum(more.values()) < sum(self.lacking.values())

    def is_short_of(self, card: str, routes: Sequence[Route]) -> bool:
        """Return whether some routes could use another such card, once locomotives are counted."""
        return self.cards_short(routes, add(self.hand, {card: 1})) < self.cards_short(routes)

    @cached_property
    def locomotive_helps(self) -> bool:
        """Whether the plan could use another locomotive. Nordic's plain routes take none."""
        return self.is_short_of(LOCOMOTIVE, self.planned)

    def finished_by(self, route: Route) -> list[Ticket]:
        """Return the seat's tickets that a route would complete."""
        joined = completed((*self.network, route), self.view.tickets)
        return [ticket for ticket in joined if ticket not in self.completed]

    def served_by(self, route: Route | None) -> list[Ticket]:
        """Return the tickets whose planned paths use a route."""
        return [ticket for ticket, path in self.details.paths.items() if route in path]

    def required_track(self, route: Route) -> Route | None:
        """Return the track between this route's cities that the tickets need, if any."""
        return next((each for each in self.required if each.cities == route.cities), None)

    def starts_last_round(self, route: Route) -> bool:
        """Return whether claiming a route would start the last round."""
        left = self.view.trains - route.length
        return left <= self.rules.last_round_trains and not self.view.turns_left


def ticket_words(tickets: Sequence[Ticket]) -> str:
    """Return the names of one or two tickets, or the count of more."""
    return listed(list(map(str, tickets))) if len(tickets) < 3 else f"{len(tickets)} tickets"
