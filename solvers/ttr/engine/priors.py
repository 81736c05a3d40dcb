"""What to expect of a move before it is played out.

Early in a game, a tenth of a second's simulations are mostly noise. But where the planner errs it
errs alike from game to game, so its values are corrected by what many long simulations showed.
"""

from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from solvers.ttr.engine.style import Traits
from solvers.ttr.planner.ranking import Ranking
from solvers.ttr.rules.cards import GREY, LOCOMOTIVE
from solvers.ttr.rules.moves import Claim, DrawCard, Keep, Move, TakeCard
from solvers.ttr.rules.ruleset import USUAL
from solvers.ttr.rules.scoring import ticket_points
from solvers.ttr.rules.view import View

STUDIED = -7.0  # points behind the planner's first move, down to which the traits were fitted
WORST = -14.0  # beyond this the planner's values only say "bad"
_FAITH = 0.7  # in the correction, since it was learned against the policy and not real players
_LATE_TURNS = 16
_NO_TRAITS = Traits(*[0.0] * len(Traits._fields))


def priors(view: View, ranking: Ranking, liked: Container[Move]) -> NDArray[np.float64]:
    """Each move's points against the first's. `liked` is what the policy would play."""
    top = max(ranked.value for ranked in ranking.moves)
    values = np.array([max(WORST, ranked.value - top) for ranked in ranking.moves])
    if not view.turns_left and not view.tunnel:
        learned = traits(view, ranking, liked) @ np.array(Traits())
        learned += np.minimum(0, values - STUDIED)
        studied = [isinstance(m.move, Claim | TakeCard | DrawCard | Keep) for m in ranking.moves]
        learned -= learned[values.argmax()]
        values += _FAITH * (learned - values) * studied * studied[values.argmax()]
    relative: NDArray[np.float64] = values - values[0]
    return relative


def traits(view: View, ranking: Ranking, liked: Container[Move]) -> NDArray[np.float64]:
    """A row of `Traits` for each move."""
    late, top = lateness(view), max(ranked.value for ranked in ranking.moves)
    core = {route.cities for route in ranking.campaign.core}
    planned = {route.cities for route in ranking.campaign.routes}
    mine = {city for route in view.routes for city in route.cities}
    theirs = {c for route, seat in view.owners.items() if seat != view.seat for c in route.cities}
    rows = []
    for move, _, value in ranking.moves:
        value = max(STUDIED, value - top)
        if isinstance(move, Keep):
            row = _NO_TRAITS._replace(
                keep_value=value,
                keep_liked=move in liked,
                keep_count=len(move.tickets),
                keep_points=ticket_points(move.tickets),
            )
        else:
            row = _NO_TRAITS._replace(
                value=value,
                value_late=value * late,
                liked_late=(move in liked) * late,
                blind_late=(move == DrawCard()) * late,
                locomotive=move == TakeCard(LOCOMOTIVE),
            )
        if isinstance(move, Claim):
            cities = move.route.cities
            row = row._replace(
                claimed=1,
                claimed_late=late,
                claimed_value=value,
                core=cities in core,
                core_late=(cities in core) * late,
                planned=cities in planned,
                length=move.route.length,
                wild=move.pay.get(LOCOMOTIVE, 0) - move.route.ferry,
                contested=len(theirs.intersection(cities)),
                joined=len(mine.intersection(cities)),
                grey=move.route.colour == GREY,
            )
        rows.append(row)
    return np.array(rows, float)


def lateness(view: View) -> float:
    """0 for the first half of a game, then rising to 1."""
    return max(0.0, 1 - turns_left(view) / _LATE_TURNS)


def turns_left(view: View) -> float:
    """Roughly how many turns each player still has."""
    if view.turns_left:
        return (view.turns_left - 1) / len(view.players)

    def turns(seat: int) -> float:
        cards, to_lay = view.players[seat].cards, view.trains_of(seat) - USUAL.last_round_trains
        return (
            1
            + to_lay / 4.5
            + max(0, to_lay - (USUAL.starting_cards if cards is None else cards)) / 2
        )

    return max(1.0, min(map(turns, range(len(view.players)))))
