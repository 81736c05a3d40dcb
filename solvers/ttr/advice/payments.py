"""Choosing the cards to pay for a route or a station. The policy rates only one way for each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from solvers.ttr.advice.plan_details import cards_short, view_after
from solvers.ttr.engine.simulator import Option, Simulator
from solvers.ttr.planner.plan import cards_needed
from solvers.ttr.rules.board import Route
from solvers.ttr.rules.cards import LOCOMOTIVE, Cards, subtract, total
from solvers.ttr.rules.moves import BuildStation, Claim
from solvers.ttr.rules.view import View

_WINS_A_POINT = 0.003  # the lead tells two payments apart with less noise than the chance does
_LOGITS_A_WIN = 100  # a payment that loses 1% of the chance is as unlikely as a logit less
_SEARCHED_PAYMENTS = 3  # the most for one route
_SEARCHED_LOSS = 0.05  # a payment that seems to lose more is not searched


class PaymentAdvice(NamedTuple):
    """The ways to pay, best first, and the cards that the player's other routes can do without."""

    ways: Sequence[Cards]
    advised: Cards | None  # the first way, unless another is as good
    spare: Cards  # no locomotive is spare


def with_payments(view: View, options: Sequence[Option], count: int) -> list[Option]:
    """Return the options, with the first `count` paid in the ways that the value likes best.

    A move's best payment keeps its place and its logit. Any that are nearly as good follow it.
    """
    weighed = [each for option in options[:count] for each in _payments_by_value(view, option)]
    return [*weighed, *options[count:]]


def _payments_by_value(view: View, option: Option) -> list[Option]:
    """Return an option once for each payment that is worth a search, the best first."""
    move = option.move
    if not isinstance(move, Claim | BuildStation) or view.turns_left:
        return [option]
    moves = [move, *(replace(move, pay=pay) for pay in _thrifty(view, move) if pay != move.pay)]
    if len(moves) == 1:
        return [option]
    worths = _worths_after(view, moves)
    losses = sorted((max(worths) - worth, index) for index, worth in enumerate(worths))
    return [
        option._replace(move=moves[index], logit=option.logit - _LOGITS_A_WIN * loss)
        for loss, index in losses[:_SEARCHED_PAYMENTS]
        if loss <= _SEARCHED_LOSS
    ]


def _thrifty(view: View, move: Claim | BuildStation) -> list[dict[str, int]]:
    """Return the payments that spend no locomotive where a card of their colour would do.

    The cards that a tunnel will turn up make it another matter, so its claim keeps its payment.
    """
    if isinstance(move, BuildStation):
        ways = view.station_payments()
    elif move.route.tunnel:
        return []
    else:
        ways = view.payments(move.route)
    if not view.board.rules.wild_on_plain_routes:  # a locomotive may be the less useful card
        return ways
    hand = view.hand or {}
    least = min(way.get(LOCOMOTIVE, 0) for way in ways)

    def is_thrifty(way: Cards) -> bool:
        colours = way.keys() - {LOCOMOTIVE}
        uses_up_its_colour = any(way[colour] == hand[colour] for colour in colours)
        return uses_up_its_colour or way.get(LOCOMOTIVE, 0) == least

    return list(filter(is_thrifty, ways))


def _worths_after(view: View, moves: Sequence[Claim | BuildStation]) -> list[float]:
    """Return the value's opinion of the position after each payment for one move, in chances."""
    simulator = Simulator(view_after(view, moves[0]))
    worths = []
    for move in moves:
        simulator.set_hand(subtract(view.hand or {}, move.pay))
        chance, lead = simulator.value()
        worths.append(chance + _WINS_A_POINT * lead)
    return worths


def advise_payment(
    view: View, ways: Sequence[Cards], routes: Sequence[Route], hinted: Cards | None = None
) -> PaymentAdvice:
    """Order some ways to pay by the cards that they leave for other routes, with no search.

    A `hinted` way goes first, whatever it leaves.
    """
    hand = view.hand or {}

    def harm(pay: Cards) -> tuple[int, int]:
        short = cards_short(routes, subtract(hand, pay), view.board.rules)
        return short + pay.get(LOCOMOTIVE, 0), total(cards_needed(routes, subtract(hand, pay)))

    ordered = sorted(ways, key=harm)
    advised = ordered[0] if all(harm(ordered[0]) < harm(way) for way in ordered[1:]) else None
    if hinted:
        advised = hinted
        ordered = [hinted, *(way for way in ordered if way != hinted)]
    return PaymentAdvice(ordered, advised, _spare_cards(hand, routes))


def _spare_cards(hand: Cards, routes: Sequence[Route]) -> dict[str, int]:
    """Return how many of each colour could be spent without leaving some routes shorter of cards.

    Each colour is counted on its own, so two of them may not both be spare.
    """
    lacking = total(cards_needed(routes, hand))

    def is_spare(card: str, count: int) -> bool:
        return total(cards_needed(routes, subtract(hand, {card: count}))) == lacking

    return {
        card: sum(is_spare(card, count) for count in range(1, held + 1))
        for card, held in hand.items()
        if card != LOCOMOTIVE
    }
