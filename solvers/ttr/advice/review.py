"""Looking back over a game: the chance of winning at each decision, and what each move cost."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from solvers.jobs import Limit, Work, finish
from solvers.ttr.engine.search import Estimate, searching
from solvers.ttr.engine.simulator import Simulator, load_kernels
from solvers.ttr.rules.moves import Claim, Keep, Move
from solvers.ttr.rules.view import View

COSTLY = 0.03  # of the chance of winning; a smaller loss is within the noise
_GLANCE, _SECOND_LOOK = Limit(playouts=300), Limit(playouts=1500)
_MOVES_TRIED = 5


class Judgement(NamedTuple):
    """Of one decision, from what the player could know then."""

    win_chance: float  # with the move that was played
    cost: float  # the chance that the best move would have added
    best: Move


def reviewing(decisions: Sequence[tuple[View, Move]]) -> Generator[Work, None, list[Judgement]]:
    load_kernels()
    judgements = []
    for index, (view, move) in enumerate(decisions):
        yield Work(f"Reviewing decision {index + 1} of {len(decisions)}", index / len(decisions))
        judgement = _judge(view, move, _GLANCE)
        # The best of several noisy estimates is too high, so a costly move is judged afresh.
        judgements.append(
            _judge(view, move, _SECOND_LOOK) if judgement.cost >= COSTLY else judgement
        )
    return judgements


def _judge(view: View, move: Move, limit: Limit) -> Judgement:
    options = Simulator(view).options()
    alike = (option for option in options if _is_alike(option.move, move))
    played = next(alike, options[-1])._replace(move=move)
    tried = [played, *(option for option in options[:_MOVES_TRIED] if option.move != move)]
    search = searching(view, limit, seed=limit.playouts or 0, thorough=True, options=tried)
    estimates = finish(search).moves
    chance = _chance(next(estimate for estimate in estimates if estimate.option is played))
    return Judgement(chance, _chance(estimates[0]) - chance, estimates[0].option.move)


def _is_alike(one: Move, other: Move) -> bool:
    if isinstance(one, Claim) and isinstance(other, Claim):
        return one.route[:3] == other.route[:3]
    if isinstance(one, Keep) and isinstance(other, Keep):
        return set(one.tickets) == set(other.tickets)
    return one == other


def _chance(estimate: Estimate) -> float:
    return estimate.win_chance or 0.0
