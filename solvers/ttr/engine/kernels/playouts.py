"""The kernels that Python calls: setting up a position, rating it, and playing on from it."""

import numpy as np
from numpy.typing import NDArray

from solvers.ttr.engine import records as r
from solvers.ttr.engine.inputs import FIGURES, Figure
from solvers.ttr.engine.kernels.dealing import deal
from solvers.ttr.engine.kernels.network import foresee, remember_decision, value
from solvers.ttr.engine.kernels.observation import decide
from solvers.ttr.engine.kernels.rules import is_over, place_route, place_station, play
from solvers.ttr.engine.kernels.scoring import final_figures
from solvers.ttr.engine.record_types import Vector
from solvers.ttr.engine.records import (
    DEAL,
    PLAY,
    POSITION,
    Action,
    BoardData,
    Candidate,
    Decision,
    GameData,
    Workspace,
)

# A playout's result has each `Figure`, and then these two.
VALUE_CHANCE = FIGURES  # the chance by the value alone, without the critic
IS_SCORED = FIGURES + 1  # whether the game was played to its end
RESULT_FIGURES = FIGURES + 2
# What is counted of each seat's claims of each route
CLAIM_FIGURES = 2
CLAIM_COUNT, CLAIM_DELAY = range(CLAIM_FIGURES)

_MAX_DECISIONS = 1500  # no game takes so many
# The Metropolis steps for each opponent's holding, at the start of a game and at its end
_FIRST_REDRAWS = 6
_LAST_REDRAWS = 36


def set_up(workspace: Workspace, owners: Vector[int], station_owners: Vector[int]) -> None:
    """Place the position's routes and stations, given the owner of each route and of each city."""
    board, game = workspace.board, workspace.games[POSITION]
    for route in range(len(owners)):
        if owners[route] != r.NOBODY:
            place_route(board, game, workspace.plan, owners[route], route)
    for city in range(len(station_owners)):
        if station_owners[city] != r.NOBODY:
            place_station(board, game, station_owners[city], city)


def assess(workspace: Workspace, row: int, every_claim: bool) -> None:
    """Fill the workspace's plan and decision for the seat to move in one of its games."""
    decide(workspace, workspace.games[row], every_claim)


def evaluate(workspace: Workspace) -> tuple[float, float]:
    """Return the chance of winning and the final lead in the game that was last assessed."""
    return value(workspace.weights, workspace.decision)


def compare(
    workspace: Workspace,
    candidates: Vector[Candidate],
    seeds: NDArray[np.int64],
    turns: int,
    results: NDArray[np.float64],
    claims: NDArray[np.float64],
    joined: NDArray[np.float64],
) -> None:
    """Play out every candidate on the same deals, one for each row of seeds.

    Each playout fills `results[deal, candidate]`, and adds to `claims[candidate]`.
    `joined[candidate, ticket]` counts those after which the seat had completed that ticket, or
    still meant to.
    """
    board, games, _, _, plan, _ = workspace
    seat, game = games[POSITION].seat, games[PLAY]
    redraws = _redraws_for(board, games[POSITION])
    for row in range(len(seeds)):
        deal(workspace, seeds[row], redraws)
        for index in range(len(candidates)):
            games[PLAY] = games[DEAL]
            play_out(workspace, candidates[index], turns, results[row, index], claims[index])
            for place in range(min(game.ticket_count[seat], r.MASKED_TICKETS)):
                ticket = game.tickets[seat][place]
                if is_over(board, game):
                    joined[index, ticket] += plan.completed_mask >> place & 1
                else:
                    joined[index, ticket] += plan.is_planned[ticket]


def play_out(
    workspace: Workspace,
    candidate: Candidate,
    turns: int,
    result: NDArray[np.float64],
    claims: NDArray[np.float64],
) -> None:
    """Make a move in the game at PLAY, and let the policy play on for `turns` of the seat's turns.

    The networks then fill the `result`. But once the last round has begun, the game is finished and
    scored. `claims[seat, route]` counts the claims up to the seat's next turn but one, and adds
    up how many decisions later they came.
    """
    board, games, _, weights, plan, decision = workspace
    game = games[PLAY]
    seat = game.seat
    action, follow_up = candidate.action, candidate.follow_up
    turns_begun = 0  # by the seat, since the move
    for step in range(_MAX_DECISIONS):
        if step and action.kind == r.CLAIM and turns_begun < 2:
            claim = claims[game.seat, action.target]
            claim[CLAIM_COUNT] += 1
            claim[CLAIM_DELAY] += step
        play(board, game, plan, action)
        if is_over(board, game):
            final_figures(board, game, plan, seat, result)
            result[VALUE_CHANCE] = result[Figure.WIN]
            result[IS_SCORED] = 1
            return
        is_own_turn = game.seat == seat and game.phase == r.TURN
        follows_up = is_own_turn and turns_begun == 0 and follow_up.kind != r.NOTHING
        decide(workspace, game, follows_up)
        if follows_up:
            _choose_if_listed(decision, follow_up)
        action = decision.actions[decision.chosen]
        remember_decision(game, decision)
        turns_begun += is_own_turn
        if turns_begun == turns and game.turns_left < 0:
            result[VALUE_CHANCE] = foresee(weights, game, decision, result)
            result[IS_SCORED] = 0
            return


def _redraws_for(board: BoardData, game: GameData) -> int:
    """Return the Metropolis steps for each opponent: more as its routes come to tell more."""
    progress = 0.0
    for seat in range(board.player_count):
        progress = max(progress, 1 - game.trains[seat] / board.trains)
    more = (_LAST_REDRAWS - _FIRST_REDRAWS) * progress**2 / (board.player_count - 1)
    return int(_FIRST_REDRAWS + more)


def _choose_if_listed(decision: Decision, wanted: Action) -> None:
    """Choose the listed action that has this kind and target, whatever it pays, if there is one."""
    for index in range(decision.action_count):
        action = decision.actions[index]
        if action.kind == wanted.kind and action.target == wanted.target:
            decision.chosen = index
