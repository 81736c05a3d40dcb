"""The kernels as machine code. Importing this imports Numba."""

import numpy as np

from solvers.kernels import compiled_copy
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

kernels = compiled_copy(
    [scoring, table, network, survey, campaign, actions, observation, dealing, playouts],
    entries=["set_up", "survey_slot", "make_plan", "observe_plan", "assess", "evaluate", "compare"],
)


def warm_up() -> None:
    world = world_of(view := new_game().view(), shipped_network())
    kernels.set_up(world, *owners_of(view))
    kernels.assess(world, POSITION, True)
    kernels.evaluate(world)
    no_actions, no_seeds = np.zeros((0, 7), np.int64), np.zeros((0, STREAMS), np.int64)
    kernels.compare(world, no_actions, no_seeds, 1, np.zeros((0, 0, 2)), np.zeros((0, 0, 0, 2)))
