"""Looking back at one decision: what the move gave up, and how lucky its draw was."""

import random
from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from solvers.jobs import Limit
from solvers.ttr.advice.calibration import calibrated
from solvers.ttr.engine.records import ACTION_FEATURES
from solvers.ttr.engine.search import searching
from solvers.ttr.engine.simulator import Option, Simulator
from solvers.ttr.rules.moves import Claim, DrawCard, DrawTickets, Keep, Move, TakeCard
from solvers.ttr.rules.state import State
from solvers.ttr.rules.view import View

_MOVES_TRIED, _FEWEST_TRIED, _TICKET_DRAWS = 7, 2, 10
_SLIGHT = 0.01  # a loss
_HURRY = 0.015  # seconds, in which not every move could be tried even twice


class Weighing(NamedTuple):
    played: Option
    best: Option
    chance: float  # of winning, with the best move
    loss: float
    forced: bool = False


def weighing(view: View, move: Move, limit: Limit, seed: int) -> Generator[Any, None, Weighing]:
    """Search the move beside the policy's favourites. It goes first, so it is never dropped."""
    simulator = Simulator(view)
    options = simulator.rated()
    played = _option_for(move, options)
    rivals = (o for o in options if not (_is_same(o.move, move) or view.objection(o.move)))
    hurried = (limit.seconds or 1) < _HURRY
    others = list(islice(rivals, _FEWEST_TRIED if hurried else _MOVES_TRIED))
    if not others:
        return Weighing(played, played, simulator.value()[0], 0, forced=True)
    search = searching(view, limit, seed=seed, thorough=True, options=[played, *others])
    estimates = calibrated((yield from search), view).moves
    own = next(estimate for estimate in estimates if estimate.option is played)
    if own.win_chance is None:  # there was no time for a single deal
        return Weighing(played, played, simulator.value()[0], 0)
    best, chance = estimates[0].option, estimates[0].win_chance or 0
    loss = chance - own.win_chance
    if loss >= _SLIGHT and isinstance(best.move, Claim | DrawTickets):
        loss = min(loss, (yield from _cost_of_waiting(view, played, best, limit, seed + 1)))
    return Weighing(played, best, chance, round(loss, 4))


def _cost_of_waiting(
    view: View, played: Option, best: Option, limit: Limit, seed: int
) -> Generator[Any, None, float]:
    """The policy may never make the better move. If it can wait a turn, only the wait was lost."""
    waiting = played._replace(then=best.move, logit=best.logit)
    half = Limit(limit.seconds and limit.seconds / 2, limit.playouts and limit.playouts // 2)
    search = searching(view, half, seed=seed, thorough=True, options=[waiting, best])
    chances = {each.option is best: each.win_chance for each in (yield from search).moves}
    at_once, later = chances[True], chances[False]
    return 1 if at_once is None or later is None else max(0, at_once - later)


def _option_for(move: Move, options: list[Option]) -> Option:
    """The policy rates one way to pay for each route, and only the stations of its plan."""
    same = (option for option in options if _is_same(option.move, move))
    alike = (
        option
        for option in options
        if isinstance(move, Claim) and isinstance(option.move, Claim)
        if option.move.route.cities == move.route.cities
    )
    unrated = Option(
        move, min((option.logit for option in options), default=0), [0] * ACTION_FEATURES
    )
    return (next(same, None) or next(alike, unrated))._replace(move=move)


def _is_same(one: Move, other: Move) -> bool:
    if isinstance(one, Claim) and isinstance(other, Claim):
        return (one.route[:3], one.pay) == (other.route[:3], other.pay)
    if isinstance(one, Keep) and isinstance(other, Keep):
        return set(one.tickets) == set(other.tickets)
    return one == other


def luck_of(state: State, move: Move, unseen_tickets: int) -> float:
    """The value of what the move turned up, less the mean value of all that it might have.

    That averages 0 however wrong the value is. `unseen_tickets` lie above those put back.
    """
    if not (others := list(_other_draws(state, move, unseen_tickets))):
        return 0
    mean = sum(weight * _worth(other, move) for other, weight in others)
    return _worth(state, move) - mean


def _other_draws(state: State, move: Move, unseen_tickets: int) -> Iterator[tuple[State, float]]:
    chance = random.Random(state.turn)
    if isinstance(move, DrawTickets):
        unseen, rest = state.ticket_deck[:unseen_tickets], state.ticket_deck[unseen_tickets:]
        for _ in range(_TICKET_DRAWS):
            deck = (*chance.sample(unseen, len(unseen)), *rest)
            yield replace(state, ticket_deck=deck), 1 / _TICKET_DRAWS
    elif isinstance(move, DrawCard | TakeCard) or (isinstance(move, Claim) and move.route.tunnel):
        for top, count in Counter(state.piles.deck).items():
            cards = chance.sample(state.piles.deck, len(state.piles.deck))
            cards.remove(top)
            piles = replace(state.piles, deck=(top, *cards))
            yield replace(state, piles=piles), count / len(state.piles.deck)


def _worth(state: State, move: Move) -> float:
    """The mover's chance after the move, as seen by whoever can use what it turned up."""
    mover, after = state.seat, state.play(move)
    if after.over:
        return 0  # a last draw changes nothing
    if isinstance(move, DrawTickets):
        after = after.play(Simulator(after.view()).options()[0].move)
    seat = after.seat if isinstance(move, TakeCard) else mover
    chance = Simulator(after.view(seat)).value()[0]
    return chance if seat == mover else (1 - chance) / (len(state.players) - 1)
