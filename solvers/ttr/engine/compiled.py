"""The kernels as machine code. Importing this imports Numba."""

import numpy as np

from solvers.kernels import kernel, make_subroutines
from solvers.ttr.engine import (
    actions,
    campaign,
    dealing,
    network,
    observation,
    playouts,
    scoring,
    survey,
    table,
)
from solvers.ttr.engine.records import POSITION, STREAMS
from solvers.ttr.engine.world import owners_of, shipped_network, world_of
from solvers.ttr.rules.state import new_game

make_subroutines(scoring, table, network, survey, campaign, actions, observation, dealing, playouts)

# These four have the names that they have in `playouts`, so either module can serve a `Simulator`.
set_up = kernel(playouts.set_up)
assess = kernel(playouts.assess)
evaluate = kernel(playouts.evaluate)
compare = kernel(playouts.compare)


def warm_up() -> None:
    world = world_of(view := new_game().view(), shipped_network())
    set_up(world, *owners_of(view))
    assess(world, POSITION, True)
    evaluate(world)
    no_actions, no_seeds = np.zeros((0, 7), np.int64), np.zeros((0, STREAMS), np.int64)
    compare(world, no_actions, no_seeds, 1, np.zeros((0, 0, 2)), np.zeros((0, 0, 0, 2)))
