"""Games among a league, recorded for learning.

A seat is played by the learner, by one of its past selves, or by the learner with a habit: a bias
on some features that makes it a hoarder, a cutter, a rusher or a ticket hunter.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from solvers.kernels import kernel
from solvers.ttr.engine import features as f
from solvers.ttr.engine import records as r
from solvers.ttr.engine.compiled import kernels
from solvers.ttr.engine.playouts import DEAL, World
from solvers.ttr.engine.records import NOTHING, Record, Records
from solvers.ttr.engine.table import MODULUS
from solvers.ttr.engine.world import empty_world
from solvers.ttr.rules.board import Board

Array = Any
deal, observe, rate_actions, play = (
    kernels.deal,
    kernels.observe,
    kernels.rate_actions,
    kernels.play,
)
is_over, final_scores, result = kernels.is_over, kernels.final_scores, kernels.result
random_share, as_action = kernels.random_share, kernels.as_action

HABITS = {
    "none": {},
    "hoarder": {f.IS_DRAW: 4.0, f.IS_TICKETS: -3.0},
    "cutter": {f.HARM: 0.8, f.BRIDGE: 3.0, f.DETOUR: 0.3},
    "rusher": {f.LENGTH: 0.7, f.ENDS_GAME: 3.0, f.IS_TICKETS: -4.0, f.KEPT: -2.0},
    "hunter": {f.IS_TICKETS: 4.0, f.KEPT: 2.0, f.IN_CORE: 2.0},
    "lurker": {f.IS_DRAW: 4.0, f.IS_TICKETS: -3.0, f.HARM: 0.5, f.BRIDGE: 6.0, f.DETOUR: 0.6},
    "builder": {f.IN_CORE: 4.0, f.IS_TAKE: 1.5, f.HARM: -0.5},
}
_LONGEST_GAME, _ACTIONS_A_DECISION = 600, 24

SEAT = np.dtype(
    [("network", np.int64), ("temperature", np.float64), ("habit", np.float32, r.ACTION_FEATURES)],
    align=True,
)
DECISION = np.dtype(
    [
        *((name, np.int64) for name in ("first_action", "actions", "chosen")),
        ("next", np.int64),  # the same seat's next decision, or NOTHING at the end of the game
        ("rival", np.int64),  # the strongest opponent's latest decision, or NOTHING
        *((name, np.float32) for name in ("log_chance", "won", "lead")),
        ("learner", np.bool_),
        ("pure", np.bool_),  # whether every seat is the learner
        ("explored", np.bool_),  # whether any seat made a random move before this one's next
    ],
    align=True,
)


class Games(NamedTuple):
    """Arrays that grow from the front. `filled` counts the decisions, actions and tickets."""

    decisions: Records
    states: Array
    actions: Array
    clues: Array
    held: Array
    filled: Array


def empty_games(decisions: int) -> Games:
    room = decisions + 4 * _LONGEST_GAME
    return Games(
        np.zeros(room, DECISION),
        np.zeros((room, r.STATE_FEATURES), np.float32),
        np.zeros((room * _ACTIONS_A_DECISION, r.ACTION_FEATURES), np.float32),
        np.zeros((room, r.TICKET_FEATURES), np.float32),
        np.zeros(room, np.float32),
        np.zeros(3, np.int64),
    )


@cache
def seats_of(*seats: tuple[int, str, float]) -> Records:
    """From each seat's network, habit and temperature."""
    records = np.zeros(len(seats), SEAT)
    for record, (network, habit, temperature) in zip(records, seats, strict=True):
        record["network"], record["temperature"] = network, temperature
        record["habit"][list(HABITS[habit])] = list(HABITS[habit].values())
    return records


def play_games(
    board: Board,
    networks: Records,
    seatings: Records,
    games: Games,
    chance: np.random.Generator,
    exploration: float = 0.0,
) -> Array:
    """One game for each row of seats, while there is room. Returns each seat's win and lead."""
    count, players = seatings.shape
    world = empty_world(board, players, networks[0], slots=1)
    seeds = chance.integers(1, MODULUS, (count, r.STREAMS))
    results, latest = np.zeros((count, players, 2)), np.zeros(players, np.int64)
    played = play_all(world, networks, seatings, seeds, exploration, games, latest, results)
    return results[:played]


@kernel
def play_all(
    world: World,
    networks: Records,
    seatings: Records,
    seeds: Array,
    exploration: float,
    games: Games,
    latest: Array,
    results: Array,
) -> int:
    board, game, plan, choice = world.board, world.games[DEAL], world.plan, world.choice
    for number in range(len(seeds)):
        start, seats = games.filled[0], seatings[number]
        room = len(games.decisions) - start, len(games.actions) - games.filled[1]
        if room[0] < _LONGEST_GAME or room[1] < _LONGEST_GAME * 4 * _ACTIONS_A_DECISION:
            return number
        deal(world, seeds[number])
        every, pure = number % 16 == 0, True  # now and then, so that useless claims are known too
        for seat in range(board.players):
            latest[seat] = NOTHING
            pure &= _is_learner(seats[seat])
        while not is_over(board, game) and games.filled[0] < start + _LONGEST_GAME:
            seat = game.seat
            leader = observe(board, game, world.surveys, world.network, plan, choice, every)
            if games.filled[1] + choice.count > len(games.actions):
                break
            rate_actions(networks[seats[seat].network], choice)
            explores = random_share(game, r.DEALING_STREAM) < exploration
            chosen, log_chance = _sample(game, choice, seats[seat], explores)
            decision = _record(games, choice, chosen, latest[leader], latest[seat])
            decision.log_chance, decision.pure = log_chance, pure
            decision.learner = _is_learner(seats[seat])
            latest[seat] = games.filled[0] - 1
            for other in range(board.players):
                if explores and latest[other] != NOTHING:
                    games.decisions[latest[other]].explored = True
            _record_ticket(games, board, game, world.surveys[seat][0])
            play(board, game, plan, as_action(choice.actions[chosen]))
        final_scores(board, game, plan)
        for seat in range(board.players):
            results[number, seat, 0], results[number, seat, 1] = won, lead = result(
                board, plan, seat
            )
            if latest[seat] != NOTHING:
                games.decisions[latest[seat]].won, games.decisions[latest[seat]].lead = won, lead
    return len(seeds)


@kernel
def _is_learner(seat: Record) -> bool:
    for column in range(r.ACTION_FEATURES):
        if seat.habit[column]:
            return False
    return bool(seat.network == 0)


@kernel
def _sample(game: Record, choice: Record, seat: Record, explores: bool) -> tuple[int, float]:
    """An action from the softmax of the logits, and the logarithm of its chance."""
    best, temperature = -math.inf, 4.0 if explores else seat.temperature
    for action in range(choice.count):
        for column in range(r.ACTION_FEATURES):
            choice.logits[action] += seat.habit[column] * choice.features[action][column]
        best = max(best, choice.logits[action])
    total = 0.0
    for action in range(choice.count):
        choice.logits[action] = math.exp((choice.logits[action] - best) / temperature)
        total += choice.logits[action]
    chosen, rest = 0, total * random_share(game, r.DEALING_STREAM)
    while chosen + 1 < choice.count and rest > choice.logits[chosen]:
        rest -= choice.logits[chosen]
        chosen += 1
    return chosen, math.log(choice.logits[chosen] / total + 1e-30)


@kernel
def _record(games: Games, choice: Record, chosen: int, rival: int, previous: int) -> Record:
    index, first = games.filled[0], games.filled[1]
    decision = games.decisions[index]
    decision.first_action, decision.actions, decision.chosen = first, choice.count, chosen
    decision.rival, decision.next, decision.explored = rival, NOTHING, False
    if previous != NOTHING:
        games.decisions[previous].next = index
    for column in range(r.STATE_FEATURES):
        games.states[index, column] = choice.state[column]
    for action in range(choice.count):
        for column in range(r.ACTION_FEATURES):
            games.actions[first + action, column] = choice.features[action][column]
    games.filled[0] += 1
    games.filled[1] += choice.count
    return decision


@kernel
def _record_ticket(games: Games, board: Record, game: Record, survey: Record) -> None:
    """What the others can see of one ticket, and whether the seat to move holds it."""
    ticket, index = int(random_share(game, r.DEALING_STREAM) * board.tickets), games.filled[2]
    games.held[index] = 0
    for place in range(game.ticket_count[game.seat]):
        games.held[index] += game.tickets[game.seat][place] == ticket
    for column in range(r.TICKET_FEATURES):
        games.clues[index, column] = survey.clues[ticket][column]
    games.filled[2] += 1


@kernel
def lambda_returns(decisions: Records, values: Array, decay: float, returns: Array) -> None:
    """TD(λ) targets for the chance and the lead. None looks past a random move."""
    for index in range(len(decisions) - 1, -1, -1):
        decision = decisions[index]
        for part in range(2):
            if decision.explored:
                returns[index, part] = values[index, part]
            elif decision.next == NOTHING:
                returns[index, part] = decision.lead if part else decision.won
            else:
                later = decay * returns[decision.next, part]
                returns[index, part] = later + (1 - decay) * values[decision.next, part]
