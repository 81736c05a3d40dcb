"""Games among a league, recorded for learning.

A seat is played by the learner, by one of its past selves, or by the learner with a habit: a bias
on some features that makes it a hoarder, a cutter, a rusher or a ticket hunter.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from solvers.kernels import kernel, subroutine
from solvers.ttr.engine import compiled  # noqa: F401 (it lets kernels call the engine)
from solvers.ttr.engine import features as f
from solvers.ttr.engine import records as r
from solvers.ttr.engine.dealing import deal, observe_holding
from solvers.ttr.engine.network import rate_actions, remember
from solvers.ttr.engine.observation import observe
from solvers.ttr.engine.playouts import as_action
from solvers.ttr.engine.records import DEAL, NOTHING, POSITION, Record, Records, World
from solvers.ttr.engine.scoring import final_scores, result
from solvers.ttr.engine.table import MODULUS, is_over, play, random_share
from solvers.ttr.engine.world import empty_world
from solvers.ttr.rules.board import Board

Array = Any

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
# Loose moves show the value the positions that a search will ask about. They favour drawing
# tickets, which the policy seldom does.
_LOOSE_TEMPERATURE, _LOOSE_TICKETS = 3.0, 4.0
_HOLDING_SHARE = 0.3  # of the decisions

SEAT = np.dtype(
    [("network", np.int64), ("temperature", np.float64), ("habit", np.float32, r.ACTION_FEATURES)],
    align=True,
)
DECISION = np.dtype(
    [
        *((name, np.int64) for name in ("first_action", "actions", "chosen")),
        ("next", np.int64),  # the same seat's next decision, or NOTHING at the end of the game
        *((name, np.float32) for name in ("log_chance", "won", "lead", "held")),
        ("learner", np.bool_),
        ("pure", np.bool_),  # whether every seat is the learner
        ("explored", np.bool_),  # whether any seat made a loose move before this one's next
        ("state", np.float32, r.CRITIC_FEATURES),
        ("clues", np.float32, r.TICKET_FEATURES),  # to one ticket, which the seat `held` or not
    ],
    align=True,
)


class Games(NamedTuple):
    """Arrays that grow from the front, and how far each is `filled`."""

    decisions: Records
    actions: Array
    holdings: Array  # pairs: a real one, and one that was dealt in its place
    filled: Array

    def used(self) -> tuple[Records, Array, Array]:
        decisions, actions, holdings = self.filled
        return self.decisions[:decisions], self.actions[:actions], self.holdings[:holdings]


class League(NamedTuple):
    networks: Records  # the learner's is the first
    seatings: Records  # a row for each game
    loose_share: float  # of the moves


def empty_games(decisions: int) -> Games:
    room = decisions + 4 * _LONGEST_GAME
    return Games(
        np.zeros(room, DECISION),
        np.zeros((room * _ACTIONS_A_DECISION, r.ACTION_FEATURES), np.float32),
        np.zeros((room, 2, r.HOLDING_FEATURES), np.float32),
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


def play_games(board: Board, league: League, games: Games, chance: np.random.Generator) -> Array:
    """One game for each seating, while there is room. Returns each seat's win and lead."""
    count, players = league.seatings.shape
    world = empty_world(board, players, league.networks[0], slots=1)
    guessed = world._replace(games=world.games.copy())
    seeds = chance.integers(1, MODULUS, (count, r.STREAMS))
    results, latest = np.zeros((count, players, 2)), np.zeros(players, np.int64)
    return results[: play_all(world, guessed, league, seeds, games, latest, results)]


@kernel
def play_all(
    world: World,
    guessed: World,
    league: League,
    seeds: Array,
    games: Games,
    latest: Array,
    results: Array,
) -> int:
    board, game, plan, choice = world.board, world.games[DEAL], world.plan, world.choice
    for number in range(len(seeds)):
        start, seats = games.filled[0], league.seatings[number]
        room = len(games.decisions) - start, len(games.actions) - games.filled[1]
        if room[0] < _LONGEST_GAME or room[1] < _LONGEST_GAME * 4 * _ACTIONS_A_DECISION:
            return number
        deal(world, seeds[number], 0)
        every, pure = number % 8 == 0, True  # now and then, so that useless claims are known too
        for seat in range(board.players):
            latest[seat] = NOTHING
            pure &= _is_learner(seats[seat])
        while not is_over(board, game) and games.filled[0] < start + _LONGEST_GAME:
            seat = game.seat
            log_chance = _decide(world, league.networks, seats[seat], every)
            if games.filled[1] + choice.count > len(games.actions):
                break
            usual = choice.chosen
            if _roll(game) < league.loose_share:
                _sample(game, choice, _LOOSE_TEMPERATURE, _LOOSE_TICKETS)
            remember(game, choice)
            decision = _record(games, world, latest[seat])
            decision.log_chance, decision.pure = log_chance, pure
            decision.learner, latest[seat] = _is_learner(seats[seat]), games.filled[0] - 1
            for other in range(board.players):
                if choice.chosen != usual and latest[other] != NOTHING:
                    games.decisions[latest[other]].explored = True
            if not game.opening and _roll(game) < _HOLDING_SHARE:
                _record_holding(games, world, guessed)
            play(board, game, plan, as_action(choice.actions[choice.chosen]))
        final_scores(board, game, plan)
        for seat in range(board.players):
            won, lead = result(board, plan, seat)
            results[number, seat, 0], results[number, seat, 1] = won, lead
            if latest[seat] != NOTHING:
                games.decisions[latest[seat]].won, games.decisions[latest[seat]].lead = won, lead
    return len(seeds)


@subroutine
def _roll(game: Record) -> float:
    return float(random_share(game, r.DEALING_STREAM))


@subroutine
def _is_learner(seat: Record) -> bool:
    for column in range(r.ACTION_FEATURES):
        if seat.habit[column]:
            return False
    return bool(seat.network == 0)


@subroutine
def _decide(world: World, networks: Records, seat: Record, every: bool) -> float:
    board, games, surveys, network, plan, choice = world
    observe(board, games[DEAL], surveys, network, plan, choice, every)
    rate_actions(networks[seat.network], choice)
    for action in range(choice.count):
        for column in range(r.ACTION_FEATURES):
            choice.logits[action] += seat.habit[column] * choice.features[action][column]
    return _sample(games[DEAL], choice, max(1e-6, seat.temperature), 0.0)


@subroutine
def _sample(game: Record, choice: Record, temperature: float, for_tickets: float) -> float:
    """Choose from the softmax of the logits, by Gumbel's trick. Returns the log of the chance."""
    best, top, total = -math.inf, -math.inf, 0.0
    for action in range(choice.count):
        choice.logits[action] += for_tickets * choice.features[action][f.IS_TICKETS]
        top = max(top, choice.logits[action])
    for action in range(choice.count):
        logit = (choice.logits[action] - top) / temperature
        total += math.exp(logit)
        score = logit - math.log(-math.log(_roll(game)))
        if score > best:
            best = score
            choice.chosen = action
    return float((choice.logits[choice.chosen] - top) / temperature - math.log(total))


@subroutine
def _copy(source: Array, target: Array) -> None:
    for index in range(min(len(source), len(target))):
        target[index] = source[index]


@subroutine
def _record(games: Games, world: World, previous: int) -> Record:
    game, choice, decision = world.games[DEAL], world.choice, games.decisions[games.filled[0]]
    decision.first_action, decision.actions = games.filled[1], choice.count
    for action in range(choice.count):
        _copy(choice.features[action], games.actions[games.filled[1] + action])
    games.filled[1] += choice.count
    decision.chosen, decision.next, decision.explored = choice.chosen, NOTHING, False
    if previous != NOTHING:
        games.decisions[previous].next = games.filled[0]
    games.filled[0] += 1
    _copy(choice.state, decision.state)
    for column in range(r.DECISION_FEATURES):
        decision.state[r.STATE_FEATURES + column] = game.latest[choice.leader][column]
    ticket, decision.held = int(_roll(game) * world.board.tickets), 0
    for place in range(game.ticket_count[game.seat]):
        decision.held += game.tickets[game.seat][place] == ticket
    _copy(world.surveys[game.seat][world.plan.slots[game.seat]].clues[ticket], decision.clues)
    return decision


@subroutine
def _record_holding(games: Games, world: World, guessed: World) -> None:
    """An opponent's real holding, and the one that the seat to move would deal to it."""
    board, game, pair = world.board, world.games[DEAL], games.holdings[games.filled[2]]
    seat = (game.seat + 1 + int(_roll(game) * (board.players - 1))) % board.players
    guessed.games[POSITION] = game
    _hide(board, guessed.games[POSITION])
    deal(guessed, game.streams, 0)
    for row in range(2):
        observe_holding(world, guessed.games[DEAL] if row else game, seat)
        _copy(world.choice.state, pair[row])
    games.filled[2] += 1


@subroutine
def _hide(board: Record, game: Record) -> None:
    """Put back in the decks all that the seat to move cannot see."""
    for seat in range(board.players):
        for card in range(r.KINDS if seat != game.seat else 0):
            game.deck[card] += game.hand[seat][card] - game.known[seat][card]
            game.hand[seat][card] = game.known[seat][card]
    count = 0
    for ticket in range(board.tickets):
        seen = False
        for index in range(game.ticket_count[game.seat]):
            seen |= game.tickets[game.seat][index] == ticket
        for index in range(game.offer_count[game.seat]):
            seen |= game.offer[game.seat][index] == ticket
        game.ticket_deck[count] = ticket
        count += not seen
    game.ticket_deck[count] = NOTHING


@kernel
def lambda_returns(decisions: Records, values: Array, decay: float, returns: Array) -> None:
    """TD(λ) targets for the chance and the lead. None looks past a loose move."""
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
