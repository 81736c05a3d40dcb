"""The kernels as machine code. Importing this imports Numba."""

import numpy as np

from solvers.kernels import kernel, make_subroutines
from solvers.ttr.engine.kernels import (
    actions,
    dealing,
    last_turn,
    network,
    observation,
    planning,
    playouts,
    rules,
    scoring,
    seat_analysis,
)
from solvers.ttr.engine.record_types import new_records
from solvers.ttr.engine.records import POSITION, STREAMS, Candidate
from solvers.ttr.engine.workspace import owners_of, workspace_of
from solvers.ttr.rules.state import new_game

make_subroutines(
    actions,
    dealing,
    last_turn,
    network,
    observation,
    planning,
    playouts,
    rules,
    scoring,
    seat_analysis,
)

# These keep the names that they have in `playouts`, so that either module can serve a `Simulator`.
set_up = kernel(playouts.set_up)
assess = kernel(playouts.assess)
evaluate = kernel(playouts.evaluate)
compare = kernel(playouts.compare)


def warm_up() -> None:
    """Call each kernel once, which compiles it or loads it from the cache."""
    view = new_game().view()
    workspace = workspace_of(view)
    set_up(workspace, *owners_of(view))
    assess(workspace, POSITION, True)
    evaluate(workspace)
    no_seeds = np.zeros((0, STREAMS), np.int64)
    no_results, no_claims = np.zeros((0, 0, 0)), np.zeros((0, 0, 0, 0))
    compare(
        workspace, new_records(Candidate, 0), no_seeds, 1, no_results, no_claims, np.zeros((0, 0))
    )
