"""Why a move is good, and why it beats the next best. Each clause is a fact of the position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice

from solvers.ttr.advice.outlook import Outlook, cards_short, claimed_by
from solvers.ttr.advice.rivals import Block
from solvers.ttr.engine import features as f
from solvers.ttr.engine.simulator import Option
from solvers.ttr.planner.paths import with_loans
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
from solvers.ttr.rules.view import Seen, View, cost_of
from solvers.wording import counted, listed, sentence


class Reasons:
    """Words for the moves of one position, all in terms of the one plan that is advised."""

    def __init__(self, view: View, outlook: Outlook, blocks: Sequence[Block]) -> None:
        self._view, self.outlook, self._hand = view, outlook, view.hand or {}
        self._blocks = {
            track: block
            for block in reversed(blocks)
            for track in (
                view.board.between(*block.route.cities) if view.doubles_close else [block.route]
            )
        }
        self._rules = view.board.rules
        self._short = partial(cards_short, rules=self._rules)
        self._network = with_loans(view).network
        self._done = completed(self._network, view.tickets)
        self._planned = outlook.campaign.routes
        self._lacking = cards_needed(self._planned, self._hand)

    def why(self, option: Option, runner_up: Option | None = None, close: bool = False) -> str:
        """What speaks for a move; and given the next best, what that lacks, or that it is close."""
        words = sentence(self._merit(option))
        if self._view.hand is None and isinstance(option.move, Claim):
            return f"If you hold {cost_of(option.move.route)}: {words[0].lower()}{words[1:]}"
        contrast = runner_up and self._contrast(option, runner_up)
        contrast = contrast or "the next move is about as good" * close
        return f"{words} {sentence(contrast)}" if contrast else words

    def _merit(self, option: Option) -> str:
        view, move = self._view, option.move
        if claim := claimed_by(view, move):
            facts = list(islice(self._route_facts(*claim, option), 2))
            words = (
                f"it {' and '.join(facts)}" if len(facts[0]) < 40 else f"it {', and '.join(facts)}"
            )
            if isinstance(move, Claim) and move.route.tunnel and view.hand is not None:
                words += self._tunnel_words(move)
            return f"on your last turn, {words}" if view.turns_left else words
        match move:
            case TakeCard() | DrawCard() if view.turns_left:
                return "it risks nothing on your last turn"
            case TakeCard(card):
                return self._card_merit(card)
            case DrawCard():
                return self._deck_merit()
            case DrawTickets():
                held, most = len(view.tickets), self._most_tickets
                race = f"; for the Globetrotter bonus, you hold {held} to an opponent’s {most}"
                return self._tickets_merit() + race * bool(self._globetrotter(held, 2))
            case Keep(tickets):
                race = self._globetrotter(len(view.tickets), len(tickets))
                return self._keep_merit(tickets, option) + f". That {race}" * bool(race)
            case BuildStation(city):
                return self._station_merit(city)
            case Withdraw() if view.tunnel and view.tunnel.payments(self._hand):
                price = total(view.tunnel.pay) + view.tunnel.extra
                return f"you keep the {price} cards that it would cost"
            case Withdraw():
                return "you cannot pay the extra cards, so you take yours back"
        return "no card, route or ticket can be taken"

    # Routes

    def _finished_by(self, route: Route) -> list[Ticket]:
        joined = completed((*self._network, route), self._view.tickets)
        return [ticket for ticket in joined if ticket not in self._done]

    def _in_core(self, route: Route) -> Route | None:
        """The track that the core has between the same cities."""
        return next((r for r in self.outlook.campaign.core if r.cities == route.cities), None)

    def _route_facts(self, route: Route, pay: Cards, option: Option) -> Iterator[str]:
        """The weightiest first."""
        view, step = self._view, self._in_core(route)
        served = [ticket for ticket, path in self.outlook.paths.items() if step in path]
        if finished := self._finished_by(route):
            yield f"completes {_tickets(finished)} (worth {ticket_points(finished)})"
            if race := self._globetrotter(len(self._done), len(finished), "completed ticket"):
                yield race
        elif served:
            yield f"is on your way for {_tickets(served)}"
        if step and not view.turns_left and not finished:
            if (detour := self.outlook.detours[step]) is None:
                yield "has no way round it"
            elif detour and step.length == route.length:
                yield f"avoids a detour of {counted(detour, 'more train')}"
        if block := self._blocks.get(route):
            yield f"blocks the shortest way for {block.ticket}, an opponent’s likely ticket"
        elif option.features[f.BRIDGE] and option.features[f.DETOUR]:
            yield "cuts the shortest way between two parts of an opponent’s network"
        if self._starts_last_round(route):
            held = max((p.cards or 0 for p in self._rivals), default=0)
            yield "starts the last round" + f" while an opponent holds {held} cards" * (held > 3)
        before, after = (longest_path(r).trains for r in (view.routes, (*view.routes, route)))
        rival = max((longest_path(player.routes).trains for player in self._rivals), default=0)
        matters = self._rules.longest_path_bonus and after > max(before, route.length)
        if matters and before <= rival < after and view.turns_left:
            yield f"gives you the longest path, {after} trains against {rival}"
        yield f"scores {counted(route.points, 'point')}"
        if matters:
            yield f"takes your longest path from {before} to {after} trains"
        core, rest = self.outlook.campaign.core, subtract(self._hand, pay)
        unharmed = self._short(core, rest) == self._short(core, self._hand)
        if core and unharmed and not view.turns_left:
            yield "spends only cards that your tickets do not need"

    def _globetrotter(self, had: int, more: int, noun: str = "ticket") -> str:
        """Where more tickets catch up with the opponents', or pass them. They may fail one."""
        bonus, most = self._rules.most_tickets_bonus, self._most_tickets
        if not (bonus and most and had <= most <= had + more + 1):
            return ""
        race = f"makes {counted(had + more, noun)} for the Globetrotter bonus of {bonus}"
        return f"{race}, where no opponent holds more than {most}"

    @cached_property
    def _most_tickets(self) -> int:
        """That any opponent holds, or 0 if that is not known."""
        known = all(rival.tickets_counted for rival in self._rivals)
        return max((rival.tickets for rival in self._rivals), default=0) * known

    def _starts_last_round(self, route: Route) -> bool:
        left = self._view.trains - route.length
        return left <= self._rules.last_round_trains and not self._view.turns_left

    @cached_property
    def _rivals(self) -> list[Seen]:
        return [seen for seat, seen in enumerate(self._view.players) if seat != self._view.seat]

    def _tunnel_words(self, claim: Claim) -> str:
        turned = self._rules.tunnel_cards
        chance = Tunnel(claim.route, claim.pay).chance(self._hand, self._odds, turned)
        return f"; your spare cards get through the tunnel {min(chance, 0.99):.0%} of the time" * (
            chance < 0.999
        )

    def _station_merit(self, city: str) -> str:
        foreign = (r for r, seat in self._view.owners.items() if seat != self._view.seat)
        for route in (route for route in foreign if city in route.cities):
            if finished := self._finished_by(route):
                return f"it lends you {route}, which completes {_tickets(finished)}"
            if served := [t for t, path in self.outlook.paths.items() if route in path]:
                return f"it lends you {route}, which is on your way for {_tickets(served)}"
        return f"it lends you any one opponent’s route at {city}"

    # Cards

    @cached_property
    def _odds(self) -> dict[str, float]:
        """Of the next card from the deck, counting all that have been seen."""
        view = self._view
        seen = Counter(self._hand) + Counter(view.face_up) + Counter(view.discards)
        unseen = Counter(FULL_DECK) - sum((Counter(p.known_cards) for p in self._rivals), seen)
        unseen = unseen or Counter(view.discards) or Counter(FULL_DECK)
        return {card: unseen[card] / unseen.total() for card in FULL_DECK}

    def _helps(self, card: str) -> bool:
        """Whether the plan lacks fewer cards with this one."""
        more = add(self._hand, {card: 1})
        return self._short(self._planned, more) < self._short(self._planned, self._hand)

    def _card_merit(self, card: str) -> str:
        held, more = self._hand.get(card, 0), add(self._hand, {card: 1})
        for route in self._planned:
            price = self._view.price(route)
            if price.payments(more) and not price.payments(self._hand):
                return f"with it you can pay for {route}, which is in your plan"
        if card == LOCOMOTIVE:
            if LOCOMOTIVE in self._lacking:
                return f"your planned ferries lack {counted(self._lacking[card], LOCOMOTIVE)}"
            if not self._rules.wild_on_plain_routes:
                return "it stands for any colour on a tunnel or a ferry"
            short = self._short(self._planned, self._hand)
            return (
                f"it stands for any of the {counted(short, 'card')} that your plan lacks"
                if short > 1
                else "it stands for any colour"
            )
        if card in self._lacking:
            routes = [str(route) for route in self._planned if route.colour == card]
            names = listed(routes[:2] + ["more"] * (len(routes) > 2))
            return f"you need {self._lacking[card]} more {card} for {names}"
        greys = [route for route in self._planned if route.colour == GREY]
        gives = f"it gives you a set of {held + 1} {card}" if held else f"it starts a set of {card}"
        if greys and self._helps(card):
            spare = held + 1 - sum(r.length - r.ferry for r in self._planned if r.colour == card)
            goal = min(greys, key=lambda route: (route.length < spare, abs(route.length - spare)))
            return f"it gives you {spare} spare {card}, toward the grey route {goal}"
        if (shown := max((p.known_cards.get(card, 0) for p in self._rivals), default=0)) > 1:
            return f"{gives}, and keeps it from an opponent who has taken {shown}"
        return gives

    def _deck_merit(self) -> str:
        share = sum(n for card, n in self._odds.items() if card in (*self._lacking, LOCOMOTIVE))
        kind = "are locomotives or colours that your plan lacks"
        if self._view.hand is None or share == self._odds[LOCOMOTIVE]:
            share, kind = self._odds[LOCOMOTIVE], "are locomotives"
        return f"{share:.0%} of the unseen cards {kind}, and nobody sees which you get"

    # Tickets

    def _tickets_merit(self) -> str:
        view, core = self._view, self.outlook.campaign.core
        board = view.board
        unseen = [t for t in board.tickets if t not in view.tickets and t not in board.long_tickets]
        joined = len(completed((*self._network, *core), unseen))
        fit = f"{joined} of the {len(unseen)} other tickets"
        if view.turns_left:
            return f"a ticket that is complete scores at once, and your routes join {fit}"
        spare = f"you have {counted(view.trains - trains_in(core), 'train')} that no ticket needs"
        return spare + f", and your {'plan joins' if core else 'routes join'} {fit}" * (joined > 0)

    def _keep_merit(self, tickets: Sequence[Ticket], option: Option) -> str:
        points, trains = counted(ticket_points(tickets), "point"), _keep_trains(option)
        worth = f"{'they are' if tickets[1:] else 'it is'} worth {points}"
        if len(completed(self._network, tickets)) == len(tickets):
            return f"{worth}, which your routes have already earned"
        if (lost := round(option.features[f.LOST_POINTS])) > 0:
            return f"{worth}, but the plan would fail {counted(lost, 'point')} of tickets"
        growth = f"grows by {counted(trains, 'train')}" if trains > 0 else "takes no more trains"
        if not self._view.tickets:
            return f"{worth}, for {counted(trains, 'train')}"
        return f"{worth}, and the plan for your tickets {growth}"

    # Against the next best

    def _contrast(self, best: Option, other: Option) -> str | None:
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
                barter = any(view.price(route).barter for route in self._planned)
                return f"your plan has no use for the {card} card" + " but to barter it" * barter
            case TakeCard(card) if isinstance(best.move, DrawCard):
                return f"the {card} card would show the others what you collect"
            case TakeCard(card) if isinstance(best.move, TakeCard):
                return self._card_contrast(best.move.card, card)
            case DrawCard() if isinstance(best.move, TakeCard):
                kinds = dict.fromkeys((best.move.card, LOCOMOTIVE))
                share = sum(map(self._odds.__getitem__, kinds))
                return f"only {share:.0%} of the unseen cards are {' or '.join(kinds)} cards"
            case DrawTickets() if view.turns_left:
                return "new tickets would be a gamble, as you must keep one"
            case DrawTickets() if unfinished := len(view.tickets) - len(self._done):
                return f"new tickets would come on top of {unfinished} unfinished"
            case DrawTickets():
                return f"new tickets would have to fit {counted(view.trains, 'train')}"
            case BuildStation():
                return f"a station would cost {counted(self._rules.station_points, 'point')}"
            case Withdraw():
                return "withdrawing would lose the turn"
        return None

    def _card_contrast(self, card: str, other: str) -> str | None:
        shown, lacking = self._view.face_up.count, self._lacking
        if card == LOCOMOTIVE and self._rules.wild_on_plain_routes:
            return f"the {other} card fits only its own colour and grey"
        if other not in lacking:
            return f"the {other} card would help only with a grey route" * (card in lacking)
        if lacking[other] < lacking.get(card, 0):
            return f"you lack only {lacking[other]} {other}"
        if self._odds[card] < self._odds[other]:
            return f"fewer {card} cards than {other} are still unseen"
        return (
            f"{shown(other)} {other} cards are face up, so those can wait"
            if shown(other) > shown(card)
            else None
        )

    def _drawing_contrast(self, best: Move) -> str:
        if not self._short(self.outlook.campaign.core, self._hand) and self.outlook.campaign.core:
            return "you already hold the cards for your tickets"
        if claimed_by(self._view, best):
            return "drawing would leave it open to the others for another round"
        held = total(self._hand)
        return f"you hold {held} cards already" * (held > 2 * self._rules.starting_cards)

    def _claim_contrast(self, best: Move, route: Route, pay: Cards) -> str | None:
        view, step, own = self._view, self._in_core(route), claimed_by(self._view, best)
        wild = pay.get(LOCOMOTIVE, 0) - route.ferry
        if own and own[0].cities == route.cities:
            return f"the other track would spend {describe(pay)}"
        if view.turns_left:
            finished = self._finished_by(route)
            if finished:
                return f"{route} would score {route.points}, and complete {_tickets(finished)}"
            alike = own and own[0].points <= route.points and not self._finished_by(own[0])
            return None if alike else f"{route} would score {route.points}, and complete no ticket"
        if wild > (own[1].get(LOCOMOTIVE, 0) if own else 0):
            return f"claiming {route} now would spend {counted(wild, LOCOMOTIVE)}"
        if self._starts_last_round(route) and not (own and self._starts_last_round(own[0])):
            return f"claiming {route} would start the last round"
        if not step:
            return f"no ticket of the plan needs {route}, which would spend {describe(pay)}"
        detour, mine = self.outlook.detours[step], own and self._in_core(own[0])
        risk = self.outlook.detours[mine] if mine else 3
        if detour is not None and (risk is None or detour < risk):
            way_round = f"only {counted(detour, 'more train')}" if detour else "no more trains"
            return f"{route} can wait, as the way round it takes {way_round}"
        if own and route.points < own[0].points:
            return f"{route} would score only {route.points}"
        if own and self._finished_by(own[0]) and not self._finished_by(route):
            return f"{route} would complete no ticket yet"
        if own:
            blocks = own[0] in self._blocks and route not in self._blocks
            return f"{route} would spend {describe(pay)}" + ", and block nobody" * blocks
        return f"claiming {route} now would show the others your way"

    def _keep_contrast(
        self, best: Option, other: Option, kept: Sequence[Ticket], instead: Sequence[Ticket]
    ) -> str | None:
        added, left = [t for t in instead if t not in kept], [t for t in kept if t not in instead]
        more = _keep_trains(other) - _keep_trains(best)
        points = ticket_points(added) - ticket_points(left)
        if other.features[f.LOST_POINTS] > best.features[f.LOST_POINTS] and added:
            return f"with {_tickets(added)}, the plan would lack the trains or the time for all"
        if best.features[f.LOST_POINTS] or other.features[f.LOST_POINTS]:
            mine, theirs = (
                round(each[f.COMPLETES] + each[f.KEPT_POINTS] - each[f.LOST_POINTS])
                for each in (best.features, other.features)
            )
            less = f"the other choice would leave the plan {counted(mine - theirs, 'point')} poorer"
            return less if theirs < mine else None
        if not added:
            saving = counted(-more, "train") if more < 0 else "no trains"
            return f"leaving {_tickets(left)} would give up {-points} points to save {saving}"
        change = f"keeping {_tickets(added)} {'instead' if left else 'too'}"
        if more > 0:
            gain = counted(points, "more point") if points > 0 else "no more points"
            return f"{change} would take {counted(more, 'more train')}, for {gain}"
        return f"{change} would be worth {counted(-points, 'point')} less" if points < 0 else None


def _keep_trains(option: Option) -> int:
    """The trains that a choice of tickets adds to the plan."""
    return round(4 * option.features[f.LENGTH])


def _tickets(tickets: Sequence[Ticket]) -> str:
    return listed(list(map(str, tickets))) if len(tickets) < 3 else f"{len(tickets)} tickets"
