"""Why a move is good, and why it beats the next best. Each clause is a fact of the position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice

from solvers.ttr.advice.opponents import Block
from solvers.ttr.advice.plan_details import PlanDetails, cards_short, claimed_by
from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.kernels.actions import TRAINS_A_KEEP_UNIT
from solvers.ttr.engine.simulator import Option
from solvers.ttr.planner.paths import with_borrowed_routes
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import Route, Ticket, trains_in
from solvers.ttr.rules.cards import (
    FULL_DECK,
    GREY,
    LOCOMOTIVE,
    Cards,
    add,
    describe,
    subtract,
    total,
)
from solvers.ttr.rules.longest_path import longest_path
from solvers.ttr.rules.moves import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    Keep,
    Move,
    TakeCard,
    Withdraw,
)
from solvers.ttr.rules.scoring import completed, ticket_points
from solvers.ttr.rules.tunnels import Tunnel
from solvers.ttr.rules.view import Seen, View, describe_price
from solvers.wording import counted, listed, sentence

_LONG_PHRASE = 40  # the characters from which a phrase is followed by a comma
_LARGE_HAND = 4  # the cards from which an opponent's hand is worth mentioning at the game's end
_SHORT_DETOUR = 3  # a route can wait if the way round it takes fewer further trains


class Explainer:
    """Explains the moves of one position, all in terms of the one plan that is advised."""

    def __init__(self, view: View, details: PlanDetails, blocks: Sequence[Block]) -> None:
        self.details = details
        self._view = view
        self._hand = view.hand or {}
        self._blocks: dict[Route, Block] = {}  # the costliest that a claim of each track makes
        for block in blocks:
            tracks = view.board.between(*block.route.cities)
            for track in tracks if view.doubles_close else [block.route]:
                self._blocks.setdefault(track, block)
        self._rules = view.board.rules
        self._cards_short = partial(cards_short, rules=self._rules)
        self._network = with_borrowed_routes(view).network
        self._completed = completed(self._network, view.tickets)
        self._planned = details.build_plan.routes
        self._lacking = cards_needed(self._planned, self._hand)

    def why(self, option: Option, runner_up: Option | None = None, close: bool = False) -> str:
        """Return sentences that say why a move is good.

        Given the `runner_up`, they also say what that lacks; or failing that, that it is `close`.
        """
        words = sentence(self._reason(option))
        if self._view.hand is None and isinstance(option.move, Claim):
            return f"If you hold {describe_price(option.move.route)}: {words[0].lower()}{words[1:]}"
        contrast = self._contrast(option, runner_up) if runner_up else None
        if close and not contrast:
            contrast = "the next move is about as good"
        return f"{words} {sentence(contrast)}" if contrast else words

    def _reason(self, option: Option) -> str:
        """Return a clause that says what speaks for a move."""
        view, move = self._view, option.move
        if claim := claimed_by(view, move):
            facts = list(islice(self._route_facts(*claim, option), 2))
            joiner = " and " if len(facts[0]) < _LONG_PHRASE else ", and "
            words = f"it {joiner.join(facts)}"
            if isinstance(move, Claim) and move.route.tunnel and view.hand is not None:
                words += self._tunnel_words(move)
            return f"on your last turn, {words}" if view.turns_left else words
        match move:
            case TakeCard() | DrawCard() if view.turns_left:
                return "it risks nothing on your last turn"
            case TakeCard(card):
                return self._card_reason(card)
            case DrawCard():
                return self._deck_reason()
            case DrawTickets():
                words = self._tickets_reason()
                held, most = len(view.tickets), self._most_tickets
                if self._bonus_words(held, 2):
                    words += (
                        f"; for the Globetrotter bonus, you hold {held} to an opponent’s {most}"
                    )
                return words
            case Keep(tickets):
                race = self._bonus_words(len(view.tickets), len(tickets))
                words = self._keep_reason(tickets, option)
                return f"{words}. That {race}" if race else words
            case BuildStation(city):
                return self._station_reason(city)
            case Withdraw() if view.tunnel and view.tunnel.payments(self._hand):
                price = total(view.tunnel.pay) + view.tunnel.extra
                return f"you keep the {price} cards that it would cost"
            case Withdraw():
                return "you cannot pay the extra cards, so you take yours back"
        return "no card, route or ticket can be taken"

    # Routes

    def _finished_by(self, route: Route) -> list[Ticket]:
        """Return the seat's tickets that a route would complete."""
        joined = completed((*self._network, route), self._view.tickets)
        return [ticket for ticket in joined if ticket not in self._completed]

    def _required_track(self, route: Route) -> Route | None:
        """Return the track between this route's cities that the tickets need, if any."""
        return next((r for r in self.details.build_plan.required if r.cities == route.cities), None)

    def _route_facts(self, route: Route, pay: Cards, option: Option) -> Iterator[str]:
        """Yield what a claim achieves, as phrases that follow "it", the most important first."""
        view = self._view
        step = self._required_track(route)
        served = [ticket for ticket, path in self.details.paths.items() if step in path]
        if finished := self._finished_by(route):
            yield f"completes {_ticket_words(finished)} (worth {ticket_points(finished)})"
            if race := self._bonus_words(len(self._completed), len(finished), "completed ticket"):
                yield race
        elif served:
            yield f"is on your way for {_ticket_words(served)}"
        if step and not view.turns_left and not finished:
            if (detour := self.details.detours[step]) is None:
                yield "has no way round it"
            elif detour and step.length == route.length:
                yield f"avoids a detour of {counted(detour, 'more train')}"
        if block := self._blocks.get(route):
            yield f"blocks the shortest way for {block.ticket}, an opponent’s likely ticket"
        elif (
            option.inputs[ActionInput.OPPONENT_LINK] and option.inputs[ActionInput.OPPONENT_DETOUR]
        ):
            yield "cuts the shortest way between two parts of an opponent’s network"
        if self._starts_last_round(route):
            held = max((p.cards or 0 for p in self._opponents), default=0)
            if held >= _LARGE_HAND:
                yield f"starts the last round while an opponent holds {held} cards"
            else:
                yield "starts the last round"
        before, after = (longest_path(r).trains for r in (view.routes, (*view.routes, route)))
        rival = max((longest_path(player.routes).trains for player in self._opponents), default=0)
        matters = self._rules.longest_path_bonus and after > max(before, route.length)
        if matters and before <= rival < after and view.turns_left:
            yield f"gives you the longest path, {after} trains against {rival}"
        yield f"scores {counted(route.points, 'point')}"
        if matters:
            yield f"takes your longest path from {before} to {after} trains"
        required = self.details.build_plan.required
        rest = subtract(self._hand, pay)
        unharmed = self._cards_short(required, rest) == self._cards_short(required, self._hand)
        if required and unharmed and not view.turns_left:
            yield "spends only cards that your tickets do not need"

    def _bonus_words(self, had: int, more: int, noun: str = "ticket") -> str:
        """Return a phrase on the bonus for the most tickets, or "" unless `more` tickets matter.

        They matter if they pass the opponents' count or come within one, since those may fail one.
        """
        bonus = self._rules.most_tickets_bonus
        most = self._most_tickets
        if not (bonus and most and had <= most <= had + more + 1):
            return ""
        race = f"makes {counted(had + more, noun)} for the Globetrotter bonus of {bonus}"
        return f"{race}, where no opponent holds more than {most}"

    @cached_property
    def _most_tickets(self) -> int:
        """The most tickets that any opponent holds, or 0 if that is not known."""
        if not all(opponent.tickets_counted for opponent in self._opponents):
            return 0
        return max((opponent.tickets for opponent in self._opponents), default=0)

    def _starts_last_round(self, route: Route) -> bool:
        left = self._view.trains - route.length
        return left <= self._rules.last_round_trains and not self._view.turns_left

    @cached_property
    def _opponents(self) -> list[Seen]:
        return [seen for seat, seen in enumerate(self._view.players) if seat != self._view.seat]

    def _tunnel_words(self, claim: Claim) -> str:
        """Return a clause on the chance of affording a tunnel, or "" if that is all but sure."""
        turned = self._rules.tunnel_cards
        chance = Tunnel(claim.route, claim.pay).chance(self._hand, self._card_chances, turned)
        if chance >= 0.999:
            return ""
        return f"; your spare cards get through the tunnel {min(chance, 0.99):.0%} of the time"

    def _station_reason(self, city: str) -> str:
        """Return a clause that says which route a station would borrow, and for which tickets."""
        foreign = (r for r, seat in self._view.owners.items() if seat != self._view.seat)
        for route in (route for route in foreign if city in route.cities):
            if finished := self._finished_by(route):
                return f"it lends you {route}, which completes {_ticket_words(finished)}"
            if served := [t for t, path in self.details.paths.items() if route in path]:
                return f"it lends you {route}, which is on your way for {_ticket_words(served)}"
        return f"it lends you any one opponent’s route at {city}"

    # Cards

    @cached_property
    def _card_chances(self) -> dict[str, float]:
        """The chance of each kind of card from the deck, given all that the seat has seen."""
        view = self._view
        seen = Counter(self._hand) + Counter(view.face_up) + Counter(view.discards)
        unseen = Counter(FULL_DECK) - sum((Counter(p.known_cards) for p in self._opponents), seen)
        unseen = unseen or Counter(view.discards) or Counter(FULL_DECK)
        return {card: unseen[card] / unseen.total() for card in FULL_DECK}

    def _helps(self, card: str) -> bool:
        """Return whether one more card of this kind leaves the plan fewer to find."""
        more = add(self._hand, {card: 1})
        return self._cards_short(self._planned, more) < self._cards_short(self._planned, self._hand)

    def _card_reason(self, card: str) -> str:
        """Return a clause that says what a face-up card is good for."""
        held = self._hand.get(card, 0)
        more = add(self._hand, {card: 1})
        for route in self._planned:
            price = self._view.price(route)
            if price.payments(more) and not price.payments(self._hand):
                return f"with it you can pay for {route}, which is in your plan"
        if card == LOCOMOTIVE:
            if LOCOMOTIVE in self._lacking:
                return f"your planned ferries lack {counted(self._lacking[card], LOCOMOTIVE)}"
            if not self._rules.wild_on_plain_routes:
                return "it stands for any colour on a tunnel or a ferry"
            short = self._cards_short(self._planned, self._hand)
            if short > 1:
                return f"it stands for any of the {counted(short, 'card')} that your plan lacks"
            return "it stands for any colour"
        if card in self._lacking:
            routes = [str(route) for route in self._planned if route.colour == card]
            names = listed([*routes[:2], "more"] if len(routes) > 2 else routes)
            return f"you need {self._lacking[card]} more {card} for {names}"
        greys = [route for route in self._planned if route.colour == GREY]
        gives = f"it gives you a set of {held + 1} {card}" if held else f"it starts a set of {card}"
        if greys and self._helps(card):
            spare = held + 1 - sum(r.length - r.ferry for r in self._planned if r.colour == card)
            goal = min(greys, key=lambda route: (route.length < spare, abs(route.length - spare)))
            return f"it gives you {spare} spare {card}, toward the grey route {goal}"
        shown = max((p.known_cards.get(card, 0) for p in self._opponents), default=0)
        if shown > 1:
            return f"{gives}, and keeps it from an opponent who has taken {shown}"
        return gives

    def _deck_reason(self) -> str:
        """Return a clause that says how likely a card from the deck is to help."""
        share = sum(
            n for card, n in self._card_chances.items() if card in (*self._lacking, LOCOMOTIVE)
        )
        kind = "are locomotives or colours that your plan lacks"
        if self._view.hand is None or share == self._card_chances[LOCOMOTIVE]:
            share = self._card_chances[LOCOMOTIVE]
            kind = "are locomotives"
        return f"{share:.0%} of the unseen cards {kind}, and nobody sees which you get"

    # Tickets

    def _tickets_reason(self) -> str:
        """Return a clause that says why it is a good time to draw tickets."""
        view = self._view
        required = self.details.build_plan.required
        board = view.board
        unseen = [t for t in board.tickets if t not in view.tickets and t not in board.long_tickets]
        joined = len(completed((*self._network, *required), unseen))
        fit = f"{joined} of the {len(unseen)} other tickets"
        if view.turns_left:
            return f"a ticket that is complete scores at once, and your routes join {fit}"
        spare = (
            f"you have {counted(view.trains - trains_in(required), 'train')} that no ticket needs"
        )
        if not joined:
            return spare
        return f"{spare}, and your {'plan joins' if required else 'routes join'} {fit}"

    def _keep_reason(self, tickets: Sequence[Ticket], option: Option) -> str:
        """Return a clause that says what some tickets are worth, and what they cost the plan."""
        points = counted(ticket_points(tickets), "point")
        trains = _trains_added(option)
        worth = f"{'they are' if tickets[1:] else 'it is'} worth {points}"
        if len(completed(self._network, tickets)) == len(tickets):
            return f"{worth}, which your routes have already earned"
        if (lost := round(option.inputs[ActionInput.LOST_POINTS])) > 0:
            return f"{worth}, but the plan would fail {counted(lost, 'point')} of tickets"
        growth = f"grows by {counted(trains, 'train')}" if trains > 0 else "takes no more trains"
        if not self._view.tickets:
            return f"{worth}, for {counted(trains, 'train')}"
        return f"{worth}, and the plan for your tickets {growth}"

    # Against the next best

    def _contrast(self, best: Option, other: Option) -> str | None:
        """Return a clause on how another move falls short of the best, or None if none applies."""
        view, move = self._view, other.move
        if claim := claimed_by(view, move):
            return self._claim_contrast(best.move, *claim)
        match move:
            case Keep(tickets) if isinstance(best.move, Keep):
                return self._keep_contrast(best, other, best.move.tickets, tickets)
            case TakeCard() | DrawCard() if view.turns_left:
                return "cards score nothing now" if claimed_by(view, best.move) else None
            case TakeCard() | DrawCard() if not isinstance(best.move, TakeCard | DrawCard):
                return self._drawing_contrast(best.move)
            case TakeCard(card) if card == LOCOMOTIVE and self._rules.wild_is_whole_draw:
                return "the face-up locomotive would be your only card this turn"
            case TakeCard(card) if card == LOCOMOTIVE and not self._rules.wild_on_plain_routes:
                return "the locomotive would count only on a tunnel or a ferry"
            case TakeCard(card) if not self._helps(card):
                words = f"your plan has no use for the {card} card"
                can_barter = any(view.price(route).barter for route in self._planned)
                return f"{words} but to barter it" if can_barter else words
            case TakeCard(card) if isinstance(best.move, DrawCard):
                return f"the {card} card would show the others what you collect"
            case TakeCard(card) if isinstance(best.move, TakeCard):
                return self._card_contrast(best.move.card, card)
            case DrawCard() if isinstance(best.move, TakeCard):
                kinds = dict.fromkeys((best.move.card, LOCOMOTIVE))
                share = sum(map(self._card_chances.__getitem__, kinds))
                return f"only {share:.0%} of the unseen cards are {' or '.join(kinds)} cards"
            case DrawTickets() if view.turns_left:
                return "new tickets would be a gamble, as you must keep one"
            case DrawTickets() if unfinished := len(view.tickets) - len(self._completed):
                return f"new tickets would come on top of {unfinished} unfinished"
            case DrawTickets():
                return f"new tickets would have to fit {counted(view.trains, 'train')}"
            case BuildStation():
                return f"a station would cost {counted(self._rules.station_points, 'point')}"
            case Withdraw():
                return "withdrawing would lose the turn"
        return None

    def _card_contrast(self, card: str, other: str) -> str | None:
        """Return a clause on why one face-up card beats another, or None."""
        lacking = self._lacking
        if card == LOCOMOTIVE and self._rules.wild_on_plain_routes:
            return f"the {other} card fits only its own colour and grey"
        if other not in lacking:
            return (
                f"the {other} card would help only with a grey route" if card in lacking else None
            )
        if lacking[other] < lacking.get(card, 0):
            return f"you lack only {lacking[other]} {other}"
        if self._card_chances[card] < self._card_chances[other]:
            return f"fewer {card} cards than {other} are still unseen"
        face_up = self._view.face_up
        if face_up.count(other) > face_up.count(card):
            return f"{face_up.count(other)} {other} cards are face up, so those can wait"
        return None

    def _drawing_contrast(self, best: Move) -> str | None:
        """Return a clause on how taking cards falls short of the best move, or None."""
        required = self.details.build_plan.required
        if required and not self._cards_short(required, self._hand):
            return "you already hold the cards for your tickets"
        if claimed_by(self._view, best):
            return "drawing would leave it open to the others for another round"
        held = total(self._hand)
        return f"you hold {held} cards already" if held > 2 * self._rules.starting_cards else None

    def _claim_contrast(self, best: Move, route: Route, pay: Cards) -> str | None:
        """Return a clause on how a claim falls short of the best move, or None."""
        view = self._view
        best_route, best_pay = claimed_by(view, best) or (None, {})
        if best_route and best_route.cities == route.cities:
            return f"the other track would spend {describe(pay)}"
        finished = self._finished_by(route)
        best_finishes = best_route is not None and bool(self._finished_by(best_route))
        if view.turns_left:
            if finished:
                return f"{route} would score {route.points}, and complete {_ticket_words(finished)}"
            if best_route and best_route.points <= route.points and not best_finishes:
                return None
            return f"{route} would score {route.points}, and complete no ticket"
        wild = pay.get(LOCOMOTIVE, 0) - route.ferry
        if wild > best_pay.get(LOCOMOTIVE, 0):
            return f"claiming {route} now would spend {counted(wild, LOCOMOTIVE)}"
        best_ends_game = best_route is not None and self._starts_last_round(best_route)
        if self._starts_last_round(route) and not best_ends_game:
            return f"claiming {route} would start the last round"
        step = self._required_track(route)
        if not step:
            return f"no ticket of the plan needs {route}, which would spend {describe(pay)}"
        detour = self.details.detours[step]
        best_step = self._required_track(best_route) if best_route else None
        best_detour = self.details.detours[best_step] if best_step else _SHORT_DETOUR
        if detour is not None and (best_detour is None or detour < best_detour):
            way_round = f"only {counted(detour, 'more train')}" if detour else "no more trains"
            return f"{route} can wait, as the way round it takes {way_round}"
        if not best_route:
            return f"claiming {route} now would show the others your way"
        if route.points < best_route.points:
            return f"{route} would score only {route.points}"
        if best_finishes and not finished:
            return f"{route} would complete no ticket yet"
        if best_route in self._blocks and route not in self._blocks:
            return f"{route} would spend {describe(pay)}, and block nobody"
        return f"{route} would spend {describe(pay)}"

    def _keep_contrast(
        self, best: Option, other: Option, kept: Sequence[Ticket], instead: Sequence[Ticket]
    ) -> str | None:
        """Return a clause on why the tickets `kept` beat those `instead`, or None."""
        added = [ticket for ticket in instead if ticket not in kept]
        left = [ticket for ticket in kept if ticket not in instead]
        more = _trains_added(other) - _trains_added(best)
        points = ticket_points(added) - ticket_points(left)
        if other.inputs[ActionInput.LOST_POINTS] > best.inputs[ActionInput.LOST_POINTS] and added:
            return (
                f"with {_ticket_words(added)}, the plan would lack the trains or the time for all"
            )
        if best.inputs[ActionInput.LOST_POINTS] or other.inputs[ActionInput.LOST_POINTS]:
            poorer_by = _points_added(best) - _points_added(other)
            if poorer_by <= 0:
                return None
            return f"the other choice would leave the plan {counted(poorer_by, 'point')} poorer"
        if not added:
            saving = counted(-more, "train") if more < 0 else "no trains"
            return f"leaving {_ticket_words(left)} would give up {-points} points to save {saving}"
        change = f"keeping {_ticket_words(added)} {'instead' if left else 'too'}"
        if more > 0:
            gain = counted(points, "more point") if points > 0 else "no more points"
            return f"{change} would take {counted(more, 'more train')}, for {gain}"
        return f"{change} would be worth {counted(-points, 'point')} less" if points < 0 else None


def _trains_added(option: Option) -> int:
    """Return the trains that a choice of tickets adds to the plan."""
    return round(TRAINS_A_KEEP_UNIT * option.inputs[ActionInput.LENGTH])


def _points_added(option: Option) -> int:
    """Return the points that a choice of tickets adds to the plan, less those that it loses."""
    gained = option.inputs[ActionInput.COMPLETED_POINTS] + option.inputs[ActionInput.PLANNED_POINTS]
    return round(gained - option.inputs[ActionInput.LOST_POINTS])


def _ticket_words(tickets: Sequence[Ticket]) -> str:
    """Return the names of one or two tickets, or the count of more."""
    return listed(list(map(str, tickets))) if len(tickets) < 3 else f"{len(tickets)} tickets"
