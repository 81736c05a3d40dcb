"""A verdict that the search gets wrong is corrected by the solver."""

from collections import Counter

from solvers.hex import Place, Stone
from solvers.hex.review import MoveComparison, checking
from solvers.jobs import finish
from tests.solvers.hex.oracle import random_position, winning_moves


def test_blame_stands_only_for_a_losing_move_beside_one_that_wins():
    seen = Counter()
    for seed in range(60):
        position = random_position(seed, 5, 10)
        mover, winning = position.to_move, winning_moves(position)
        cells = position.cells(Stone.EMPTY)
        played = sorted(cells, key=lambda cell: (cell in winning) != (seed % 3 == 0))[0]
        others = [cell for cell in cells if cell != played]
        better = sorted(others, key=lambda cell: (cell in winning) != (seed % 5 < 2))[0]
        blamed = MoveComparison(Place(mover, better), chance=0.8, loss=0.5)
        found = finish(checking(position, Place(mover, played), blamed))
        seen[played in winning, better in winning, bool(winning)] += 1
        if played in winning or not winning:
            assert found == MoveComparison(Place(mover, played), float(bool(winning)), 0)
            continue
        assert (found.best.cell in winning, found.chance, found.loss) == (True, 1, 1)
        assert found.line[0] in winning_moves(position.play(Place(mover, played)))
    assert len(seen) == 5, seen
