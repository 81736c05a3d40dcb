"""Putting a hint's reason together: what the move does, what the clock says, and why it is best."""

from collections.abc import Sequence

from solvers.ttr.advice.opponents import Block
from solvers.ttr.advice.plan_details import claimed_by, plan_after
from solvers.ttr.advice.ranking import unpaid
from solvers.ttr.advice.reasons import cards, routes, tickets, timing
from solvers.ttr.advice.reasons.causes import cause_words
from solvers.ttr.advice.reasons.contrasts import contrast_words
from solvers.ttr.advice.reasons.facts import Facts, ticket_words
from solvers.ttr.engine.estimates import Estimate
from solvers.ttr.engine.simulator import Option
from solvers.ttr.rules import moves
from solvers.ttr.rules.cards import LOCOMOTIVE, describe, total
from solvers.ttr.rules.moves import Move
from solvers.ttr.rules.view import View, describe_price
from solvers.wording import sentence

_ENOUGH_DEALS = 8  # with fewer, a forecast is not quoted


class Explainer:
    """Explains the moves of one position, all in terms of the plan that follows the best one."""

    def __init__(self, view: View, best: Move, blocks: Sequence[Block]) -> None:
        self.facts = Facts(view, best, plan_after(view, best), blocks)
        self.details = self.facts.details

    def why(self, option: Option) -> str:
        """Return a sentence that says what speaks for any move."""
        words = self._merit(option)
        if self.facts.view.hand is None and isinstance(option.move, moves.Claim):
            words = f"if you hold {describe_price(option.move.route)}: {words}"
        return sentence(words)

    def why_best(self, best: Estimate, other: Estimate | None = None, close: bool = False) -> str:
        """Return sentences on the best move: what it does, its timing, and why it beats another.

        If the other is `close`, they are compared only where the search tells them apart.
        """
        facts = self.facts
        clock = timing.hurry_words(facts) or timing.long_way_words(facts)
        if not clock and isinstance(facts.best, moves.TakeCard | moves.DrawCard):
            clock = timing.building_words(facts, best)
        comparison = self._comparison(best, other, close) if other else ""
        return " ".join([self.why(best.option), *map(sentence, filter(None, (comparison, clock)))])

    def _comparison(self, best: Estimate, other: Estimate, close: bool) -> str:
        """Return a clause on why the best move beats another, or ""."""
        facts = self.facts
        if facts.view.hand is None and isinstance(best.option.move, moves.Claim):
            return ""
        contrast = contrast_words(facts, best.option, other.option)
        # The points of a last turn, and the cards that a payment leaves, can simply be counted.
        is_payment = unpaid(best.option.move) == unpaid(other.option.move)
        if contrast and (facts.view.turns_left or is_payment):
            return contrast
        if best.forecast and other.forecast and min(best.deals, other.deals) >= _ENOUGH_DEALS:
            instead = self._doing(other.option.move)
            if cause := cause_words(facts, best.forecast, other.forecast, instead):
                return cause
        return "" if close else contrast

    def _merit(self, option: Option) -> str:
        """Return a clause that says what speaks for a move."""
        facts, view = self.facts, self.facts.view
        if claim := claimed_by(view, option.move):
            return routes.claim_reason(facts, *claim, option)
        match option.move:
            case moves.TakeCard() | moves.DrawCard() if view.turns_left:
                return "it risks nothing on your last turn"
            case moves.TakeCard(card):
                return cards.card_reason(facts, card)
            case moves.DrawCard():
                return cards.deck_reason(facts)
            case moves.DrawTickets():
                return tickets.draw_reason(facts)
            case moves.Keep(kept):
                return tickets.keep_reason(facts, kept, option)
            case moves.BuildStation(city):
                return routes.station_reason(facts, city)
            case moves.Withdraw() if view.tunnel and view.tunnel.payments(facts.hand):
                price = total(view.tunnel.pay) + view.tunnel.extra
                return f"you keep the {price} cards that it would cost"
            case moves.Withdraw():
                return "you cannot pay the extra cards, so you take yours back"
        return "no card, route or ticket can be taken"

    def _doing(self, move: Move) -> str:
        """Return a phrase for making a move other than the best, such as "drawing tickets"."""
        best = self.facts.best
        match move:
            case moves.Claim(route, pay):
                is_same_way = isinstance(best, moves.Claim) and best.route.cities == route.cities
                return f"paying {describe(pay)}" if is_same_way else f"claiming {route}"
            case moves.TakeCard(card):
                return "the face-up locomotive" if card == LOCOMOTIVE else f"the {card} card"
            case moves.DrawCard():
                return "a card from the deck"
            case moves.DrawTickets():
                return "drawing tickets"
            case moves.Keep(kept) if isinstance(best, moves.Keep):
                added = [ticket for ticket in kept if ticket not in best.tickets]
                left = [ticket for ticket in best.tickets if ticket not in kept]
                if not added:
                    return f"leaving {ticket_words(left)}"
                return f"keeping {ticket_words(added)} {'instead' if left else 'too'}"
            case moves.BuildStation(city, pay):
                is_same_city = isinstance(best, moves.BuildStation) and best.city == city
                return f"paying {describe(pay)}" if is_same_city else f"a station in {city}"
            case moves.PayTunnel(pay):
                return f"paying {describe(pay)} more"
        return "withdrawing" if move == moves.Withdraw() else "passing"
