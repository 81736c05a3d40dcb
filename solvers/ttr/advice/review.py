"""Looking back at one decision: what the move gave up, and how lucky its draw was."""

import random
from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from solvers.jobs import Limit
from solvers.ttr.advice.calibration import calibrated
from solvers.ttr.advice.payments import with_payments
from solvers.ttr.engine.estimates import Estimate, Ranking
from solvers.ttr.engine.search import searching
from solvers.ttr.engine.simulator import Option, Simulator
from solvers.ttr.rules.moves import Claim, DrawCard, DrawTickets, Keep, Move, TakeCard
from solvers.ttr.rules.state import State
from solvers.ttr.rules.view import View

_ALTERNATIVES = 7  # the moves that the played one is compared with
_HURRIED_ALTERNATIVES = 2
_HURRIED_SECONDS = 0.015  # in less time, not every move could be tried even twice
_MOVES_WITH_PAYMENTS = 3  # the favourites for which other payments are weighed
_SLIGHT_LOSS = 0.01  # a smaller loss is not worth a second search
_TICKET_DRAWS = 10  # that are sampled to judge the luck of a real one


class MoveComparison(NamedTuple):
    """How a move that was played compares with the best."""

    played: Estimate
    best: Estimate
    chance: float  # of winning, with the best move
    loss: float  # of that chance, by the played move
    forced: bool = False  # whether there was no other move


def comparing(
    view: View, move: Move, limit: Limit, seed: int
) -> Generator[Ranking, None, MoveComparison]:
    """Search a move beside the policy's favourites, and return how far it is behind the best."""
    simulator = Simulator(view)
    options = simulator.unchecked_options()
    played = _option_for(move, options)
    is_hurried = (limit.seconds or 1) < _HURRIED_SECONDS
    count = _HURRIED_ALTERNATIVES if is_hurried else _ALTERNATIVES
    favourites = list(islice((o for o in options if not view.objection(o.move)), count + 1))
    favourites = with_payments(view, favourites, 0 if is_hurried else _MOVES_WITH_PAYMENTS)
    others = [option for option in favourites if not _is_same(option.move, move)][:count]
    unsearched = Estimate(played)
    if not others:
        return MoveComparison(unsearched, unsearched, simulator.value()[0], 0, forced=True)
    search = searching(view, [played, *others], limit, seed=seed, thorough=True, must_try=0)
    estimates = calibrated((yield from search), view).moves
    own = next(estimate for estimate in estimates if estimate.option is played)
    if own.win_chance is None:  # there was no time for a single deal
        return MoveComparison(unsearched, unsearched, simulator.value()[0], 0)
    best = estimates[0]
    chance = best.win_chance or 0
    loss = chance - own.win_chance
    can_wait = isinstance(best.option.move, Claim | DrawTickets) and not view.turns_left
    if loss >= _SLIGHT_LOSS and can_wait:
        loss = min(loss, (yield from _cost_of_waiting(view, played, best.option, limit, seed + 1)))
    return MoveComparison(own, best, chance, round(loss, 4))


def _cost_of_waiting(
    view: View, played: Option, best: Option, limit: Limit, seed: int
) -> Generator[Ranking, None, float]:
    """Return the chance lost by making the best move a turn later, after the played one.

    In a playout the policy might never make the best move, though a person still could.
    """
    waiting = played._replace(follow_up=best.move, logit=best.logit)
    half = Limit(limit.seconds and limit.seconds / 2, limit.playouts and limit.playouts // 2)
    ranking = yield from searching(view, [waiting, best], half, seed=seed, thorough=True)
    at_once = next(each.win_chance for each in ranking.moves if each.option is best)
    later = next(each.win_chance for each in ranking.moves if each.option is waiting)
    return 1 if at_once is None or later is None else max(0, at_once - later)


def _option_for(move: Move, options: list[Option]) -> Option:
    """Return a move with the policy's rating of it, or else of a claim between the same cities.

    The policy rates one payment for each route, and only the stations that could serve a ticket.
    Any other move gets its lowest logit.
    """
    for option in options:
        if _is_same(option.move, move):
            return option._replace(move=move)
    if isinstance(move, Claim):
        for option in options:
            if isinstance(option.move, Claim) and option.move.route.cities == move.route.cities:
                return option._replace(move=move)
    return Option(move, min((option.logit for option in options), default=0))


def _is_same(one: Move, other: Move) -> bool:
    """Return whether two moves are equal but for a choice of twin track or the order of tickets."""
    if isinstance(one, Claim) and isinstance(other, Claim):
        return (one.route[:3], one.pay) == (other.route[:3], other.pay)
    if isinstance(one, Keep) and isinstance(other, Keep):
        return set(one.tickets) == set(other.tickets)
    return one == other


def luck_of(state: State, move: Move, unseen_tickets: int) -> float:
    """Return the chance of winning that a move's draw gave, less the mean over all possible draws.

    That averages 0 however wrong the value network is. `unseen_tickets` is the number at the top of
    their deck that nobody has seen and put back.
    """
    draws = list(_possible_draws(state, move, unseen_tickets))
    if not draws:
        return 0
    mean = sum(weight * _chance_after(other, move) for other, weight in draws)
    return _chance_after(state, move) - mean


def _possible_draws(state: State, move: Move, unseen_tickets: int) -> Iterator[tuple[State, float]]:
    """Yield states in which the deck that a move draws from is reshuffled, each with a weight."""
    rng = random.Random(state.turn)
    if isinstance(move, DrawTickets):
        unseen, rest = state.ticket_deck[:unseen_tickets], state.ticket_deck[unseen_tickets:]
        for _ in range(_TICKET_DRAWS):
            deck = (*rng.sample(unseen, len(unseen)), *rest)
            yield replace(state, ticket_deck=deck), 1 / _TICKET_DRAWS
    elif isinstance(move, DrawCard | TakeCard) or (isinstance(move, Claim) and move.route.tunnel):
        for top, count in Counter(state.piles.deck).items():
            cards = rng.sample(state.piles.deck, len(state.piles.deck))
            cards.remove(top)
            piles = replace(state.piles, deck=(top, *cards))
            yield replace(state, piles=piles), count / len(state.piles.deck)


def _chance_after(state: State, move: Move) -> float:
    """Return the mover's chance of winning after a move, as seen by whoever can use the draw."""
    mover = state.seat
    after = state.play(move)
    if after.over:
        return 0  # a last draw changes nothing
    if isinstance(move, DrawTickets):
        after = after.play(Simulator(after.view()).options()[0].move)
    seat = after.seat if isinstance(move, TakeCard) else mover
    chance = Simulator(after.view(seat)).value()[0]
    return chance if seat == mover else (1 - chance) / (len(state.players) - 1)
