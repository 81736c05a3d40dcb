"""Ranking the moves of a seat's last turn, where each playout ends in a real score.

Each option's logit is then the points that it gains. A move that gains fewer can be better only as
a block or as a gamble, so a few of each kind are played on every deal. Any other move's result is
that of the best sure move on the same deal, less the difference in points.
"""

from collections.abc import Sequence

import numpy as np

from solvers.ttr.engine.estimates import GAIN_A_POINT, Estimate, Estimator
from solvers.ttr.engine.inputs import FIGURES, ActionInput, Figure
from solvers.ttr.engine.simulator import Floats, Option, Playouts
from solvers.ttr.rules.moves import Claim, DrawTickets, Move
from solvers.ttr.rules.view import View

_EACH_KIND = 3  # the most sure moves, blocks and gambles that are played out


class LastTurnTally(Estimator):
    """The mean result of each move of a last turn, over deals that all the moves share."""

    def __init__(self, view: View, options: Sequence[Option], chance: float) -> None:
        super().__init__(view, options, chance)
        self.contenders = len(options)
        by_points = sorted(range(len(options)), key=lambda index: -options[index].logit)
        gambles = [index for index in by_points if _is_gamble(options[index].move)]
        sure = [index for index in by_points if index not in gambles]
        blocks = []
        if view.turns_left != 1:  # an opponent has a turn to come
            blocks = sorted(sure, key=lambda index: -options[index].inputs[ActionInput.HARM])
        tickets = [index for index in gambles if options[index].move == DrawTickets()]
        self._shortlist = sure[:_EACH_KIND] + blocks[:_EACH_KIND] + gambles[:_EACH_KIND] + tickets
        points = np.array([option.logit for option in options])
        self._points_behind = (points[self._shortlist[0]] - points).round(1)
        self._results: list[Floats] = []  # each by deal, move and `Figure`

    def candidates(self, must_try: int | None) -> list[int]:
        """Return the shortlist. Its first move stays first, as the others are measured from it."""
        first, *others = self._shortlist
        return list(dict.fromkeys([first, first if must_try is None else must_try, *others]))

    def add(self, batch: list[int], playouts: Playouts) -> None:
        super().add(batch, playouts)
        played = playouts.results[:, :, :FIGURES]
        results = np.repeat(played[:, :1], len(self._options), axis=1)
        leads = results[:, :, Figure.LEAD] - self._points_behind
        wins = results[:, :, Figure.WIN]
        results[:, :, Figure.WIN] = np.where(self._points_behind, np.heaviside(leads, 0.5), wins)
        results[:, :, Figure.LEAD] = leads
        results[:, batch] = played
        self._results.append(results)

    def fit(self) -> None:
        """Do nothing, since the shortlist does not depend on the results."""

    def _estimates(self) -> list[Estimate]:
        results = np.concatenate(self._results)
        means = results.mean(0)
        leads = means[:, Figure.LEAD]
        richest = int(np.lexsort((-leads, self._deals == 0))[0])
        errors = (results - results[:, [richest]]).std(0) / np.sqrt(len(results))
        # Taking an error off keeps one lucky deal from outweighing points that are sure.
        worths = means[:, Figure.WIN] - errors[:, Figure.WIN] + GAIN_A_POINT * leads
        best = int(np.lexsort((-worths, self._deals == 0))[0])
        chances = np.minimum(means[:, Figure.WIN], means[best, Figure.WIN])
        order = np.lexsort((-leads, -chances, np.arange(len(leads)) != best))
        return [
            self._estimate(
                index,
                chances[index],
                leads[index],
                errors[index, Figure.WIN],
                means[index],
                errors[index],
            )
            for index in order.tolist()
        ]


def _is_gamble(move: Move) -> bool:
    """Return whether a move's points depend on the cards or the tickets that come up."""
    return isinstance(move, DrawTickets) or (isinstance(move, Claim) and move.route.tunnel)
