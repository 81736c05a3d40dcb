"""Self-play in a league, with every decision recorded for learning.

A seat is played by the learner, by one of its past snapshots, or by the learner with a habit: a
bias on some inputs of an action, which makes it play as some kind of person does. At some point of
the game the learner takes over every seat. So the value sees the positions that people get into,
and still learns what good play makes of them.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.kernels import kernel, subroutine
from solvers.ttr.engine import compiled  # noqa: F401 (it lets kernels call the engine)
from solvers.ttr.engine import records as r
from solvers.ttr.engine.inputs import (
    ACTION_INPUTS,
    CRITIC_INPUTS,
    FIGURES,
    HOLDING_INPUTS,
    TICKET_INPUTS,
    ActionInput,
)
from solvers.ttr.engine.kernels.dealing import deal, observe_holding
from solvers.ttr.engine.kernels.network import add_critic_inputs, rate_actions, remember_decision
from solvers.ttr.engine.kernels.observation import decide
from solvers.ttr.engine.kernels.rules import MODULUS, is_over, play, random_fraction
from solvers.ttr.engine.kernels.scoring import final_figures
from solvers.ttr.engine.record_types import Matrix, Stored, Vector, new_records
from solvers.ttr.engine.records import (
    DEAL,
    NOTHING,
    POSITION,
    BoardData,
    Decision,
    GameData,
    Workspace,
)
from solvers.ttr.engine.weights import Weights
from solvers.ttr.engine.workspace import empty_workspace
from solvers.ttr.rules.board import Board
from training.ttr.habits import HABITS

_LONGEST_GAME = 600  # in decisions
_ACTIONS_A_DECISION = 24  # that room is made for, on average
_EVERY_CLAIM_PERIOD = 8  # one game in so many lists useless claims too, so that they are learned
_HOLDING_SHARE = 0.3  # of the decisions, at which an opponent's holding is recorded
# Exploratory moves show the value the positions that a search will ask about. They favour drawing
# tickets, which the policy seldom does.
_EXPLORING_TEMPERATURE = 3.0
_EXPLORING_TICKET_BIAS = 4.0

SAMPLES, ACTIONS, HOLDINGS = range(3)  # the items of `Experience.counts`
REAL, DEALT = range(2)  # the two holdings of a pair


class Agent:
    """Who plays a seat."""

    network: int  # an index into `League.networks`
    temperature: float
    habit: Annotated[Vector[float], Stored(np.float32, ACTION_INPUTS)]


class Sample:
    """One decision, recorded for learning."""

    first_action: int  # the row of `Experience.actions` at which its actions begin
    action_count: int
    chosen: int  # the index among those of the action that was taken
    next: int  # the index of the same seat's next sample, or NOTHING at the end of the game
    log_chance: Annotated[float, Stored(np.float32)]  # that the agent chose as it did
    figures: Annotated[Vector[float], Stored(np.float32, FIGURES)]  # only in a seat's last sample
    is_last_turn: bool  # whether the points decided, and not the policy
    is_learner: bool  # whether the learner decided, with no habit
    all_learners: bool  # whether the learner plays every seat from here on
    explored: bool  # whether any seat made an exploratory move before this seat's next sample
    state_inputs: Annotated[Vector[float], Stored(np.float32, CRITIC_INPUTS)]
    # The inputs of one ticket, chosen at random, and 1 if the seat holds it
    ticket_inputs: Annotated[Vector[float], Stored(np.float32, TICKET_INPUTS)]
    holds_ticket: Annotated[float, Stored(np.float32)]


class Experience(NamedTuple):
    """All that is recorded in a round of games, in arrays that fill from the front."""

    samples: Vector[Sample]
    actions: NDArray[np.float32]  # the inputs of each action that was considered
    holdings: NDArray[np.float32]  # the inputs of pairs: a real holding, and one dealt in its place
    counts: NDArray[np.int64]  # how much of each of those three is filled

    def filled(self) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.float32]]:
        """Return the filled part of the samples, the actions and the holdings."""
        samples, actions, holdings = self.counts
        return np.asarray(self.samples[:samples]), self.actions[:actions], self.holdings[:holdings]


class League(NamedTuple):
    """The players of some games."""

    networks: Vector[Weights]  # the learner's is the first
    seatings: Matrix[Agent]  # a row for each game, with an agent for each seat
    # For each game: the learner takes over once a seat has this share of its trains left, or less.
    takeovers: NDArray[np.float64]
    temperature: float  # the learner's, once it has taken over
    exploring_share: float  # of the moves


class _Scratch(NamedTuple):
    """Memory for the league's loop, which cannot allocate any."""

    guessing: Workspace  # has games of its own, in which hidden holdings are dealt
    learner: Agent
    latest: NDArray[np.int64]  # the index of each seat's last sample


def empty_experience(decisions: int) -> Experience:
    """Return arrays with room for so many decisions, and for the games that run past them."""
    room = decisions + 4 * _LONGEST_GAME
    return Experience(
        new_records(Sample, room),
        np.zeros((room * _ACTIONS_A_DECISION, ACTION_INPUTS), np.float32),
        np.zeros((room, 2, HOLDING_INPUTS), np.float32),
        np.zeros(3, np.int64),
    )


class Player(NamedTuple):
    """A description of who plays a seat."""

    network: int = 0
    habit: str = "none"
    strength: float = 1  # of the habit
    temperature: float = 0


def seating_of(*players: Player) -> NDArray[Any]:
    """Return a row of `League.seatings`."""
    agents = new_records(Agent, len(players))
    for agent, player in zip(agents, players, strict=True):
        agent.network = player.network
        agent.temperature = player.temperature
        for name, bias in HABITS[player.habit].items():
            agent.habit[name] = player.strength * bias
    return np.asarray(agents)


def play_games(
    board: Board, league: League, experience: Experience, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Play a game for each seating while there is room. Return each seat's final `Figure`s."""
    count, players = len(league.seatings), len(league.seatings[0])
    workspace = empty_workspace(board, players, league.networks[0], slots=7)
    scratch = _Scratch(
        guessing=workspace._replace(games=new_records(GameData, len(workspace.games))),
        learner=seating_of(Player(temperature=league.temperature))[0],
        latest=np.zeros(players, np.int64),
    )
    seeds = rng.integers(1, MODULUS, (count, r.STREAMS))
    results = np.zeros((count, players, FIGURES))
    return results[: play_all(workspace, scratch, league, seeds, experience, results)]


@kernel
def play_all(
    workspace: Workspace,
    scratch: _Scratch,
    league: League,
    seeds: NDArray[np.int64],
    experience: Experience,
    results: NDArray[np.float64],
) -> int:
    """Play and record a game for each row of seeds, and return how many there was room for."""
    board, games, _, _, plan, decision = workspace
    game = games[DEAL]
    samples, actions, _, counts = experience
    latest = scratch.latest
    for number in range(len(seeds)):
        start = counts[SAMPLES]
        if len(samples) - start < _LONGEST_GAME:
            return number
        if len(actions) - counts[ACTIONS] < 4 * _LONGEST_GAME * _ACTIONS_A_DECISION:
            return number
        deal(workspace, seeds[number], 0)
        every_claim = number % _EVERY_CLAIM_PERIOD == 0
        for seat in range(board.player_count):
            latest[seat] = NOTHING
        taken_over = False
        while not is_over(board, game) and counts[SAMPLES] < start + _LONGEST_GAME:
            seat = game.seat
            taken_over |= game.trains[seat] <= league.takeovers[number] * board.trains
            agent = scratch.learner if taken_over else league.seatings[number][seat]
            log_chance = _choose(workspace, league.networks, agent, every_claim)
            if counts[ACTIONS] + decision.action_count > len(actions):
                break
            usual = decision.chosen
            if _random(game) < league.exploring_share:
                _sample_action(game, decision, _EXPLORING_TEMPERATURE, _EXPLORING_TICKET_BIAS)
            remember_decision(game, decision)
            latest[seat] = _record_sample(experience, workspace, latest[seat])
            sample = samples[latest[seat]]
            sample.log_chance = log_chance
            sample.is_learner = _is_learner(agent)
            sample.all_learners = taken_over
            for other in range(board.player_count):
                if decision.chosen != usual and latest[other] != NOTHING:
                    samples[latest[other]].explored = True
            action = decision.actions[decision.chosen]
            if not game.is_opening and _random(game) < _HOLDING_SHARE:
                _record_holdings(experience, workspace, scratch.guessing)
            play(board, game, plan, action)
        for seat in range(board.player_count):
            final_figures(board, game, plan, seat, results[number, seat])
            if latest[seat] != NOTHING:
                for figure in range(FIGURES):
                    samples[latest[seat]].figures[figure] = results[number, seat, figure]
    return len(seeds)


@subroutine
def _random(game: GameData) -> float:
    return random_fraction(game, r.DEALING_STREAM)


@subroutine
def _is_learner(agent: Agent) -> bool:
    """Return whether an agent has the learner's network and no habit."""
    for column in range(ACTION_INPUTS):
        if agent.habit[column]:
            return False
    return agent.network == 0


@subroutine
def _choose(
    workspace: Workspace, networks: Vector[Weights], agent: Agent, every_claim: bool
) -> float:
    """Let an agent choose the action of the seat to move, and return the log of its chance."""
    game, decision = workspace.games[DEAL], workspace.decision
    decide(workspace, game, every_claim)
    if game.turns_left > 0:  # anybody can count the points of a last turn
        return 0.0
    if agent.network:  # `decide` has rated the actions with the learner's network
        rate_actions(networks[agent.network], decision)
    habit, logits = agent.habit, decision.logits
    for action in range(decision.action_count):
        inputs = decision.action_inputs[action]
        for column in range(ACTION_INPUTS):
            logits[action] += habit[column] * inputs[column]
    return _sample_action(game, decision, max(1e-6, agent.temperature), 0.0)


@subroutine
def _sample_action(
    game: GameData, decision: Decision, temperature: float, ticket_bias: float
) -> float:
    """Choose an action from the softmax of the logits, and return the log of its chance.

    `ticket_bias` is added to the logit of drawing tickets. The choice uses the Gumbel-max trick.
    """
    logits = decision.logits
    top = -math.inf
    for action in range(decision.action_count):
        logits[action] += ticket_bias * decision.action_inputs[action][ActionInput.IS_TICKETS]
        top = max(top, logits[action])
    best_score = -math.inf
    total = 0.0
    for action in range(decision.action_count):
        logit = (logits[action] - top) / temperature
        total += math.exp(logit)
        score = logit - math.log(-math.log(_random(game)))
        if score > best_score:
            best_score = score
            decision.chosen = action
    return (logits[decision.chosen] - top) / temperature - math.log(total)


@subroutine
def _copy(source: Vector[float], target: Vector[float]) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@subroutine
def _record_sample(experience: Experience, workspace: Workspace, previous: int) -> int:
    """Record the decision just made, after the seat's `previous` sample, and return its index."""
    board, games, analyses, _, plan, decision = workspace
    samples, actions, _, counts = experience
    game = games[DEAL]
    index = int(counts[SAMPLES])
    counts[SAMPLES] += 1
    if previous != NOTHING:
        samples[previous].next = index
    sample = samples[index]
    sample.next = NOTHING
    sample.explored = False
    sample.is_last_turn = game.turns_left > 0
    sample.chosen = decision.chosen
    sample.first_action = counts[ACTIONS]
    sample.action_count = decision.action_count
    for action in range(decision.action_count):
        _copy(decision.action_inputs[action], actions[counts[ACTIONS] + action])
    counts[ACTIONS] += decision.action_count
    add_critic_inputs(game, decision)
    _copy(decision.state_inputs, sample.state_inputs)
    ticket = int(_random(game) * board.ticket_count)
    _copy(analyses[game.seat][plan.slots[game.seat]].ticket_inputs[ticket], sample.ticket_inputs)
    sample.holds_ticket = 0
    for place in range(game.ticket_count[game.seat]):
        if game.tickets[game.seat][place] == ticket:
            sample.holds_ticket = 1
    return index


@subroutine
def _record_holdings(experience: Experience, workspace: Workspace, guessing: Workspace) -> None:
    """Record a random opponent's real holding, and one that the seat to move would deal to it."""
    board, games, analyses, _, plan, _ = workspace
    game = games[DEAL]
    seat = (game.seat + 1 + int(_random(game) * (board.player_count - 1))) % board.player_count
    guessing.games[POSITION] = game
    _hide(board, guessing.games[POSITION])
    deal(guessing, game.streams, 0)
    analysis = analyses[seat][plan.slots[seat]]
    pair = experience.holdings[experience.counts[HOLDINGS]]
    observe_holding(board, game, analysis, plan, pair[REAL], seat)
    observe_holding(board, guessing.games[DEAL], analysis, plan, pair[DEALT], seat)
    experience.counts[HOLDINGS] += 1


@subroutine
def _hide(board: BoardData, game: GameData) -> None:
    """Put back in the decks all the cards and tickets that the seat to move cannot see."""
    for seat in range(board.player_count):
        if seat != game.seat:
            for card in range(r.KINDS):
                game.deck[card] += game.hand[seat][card] - game.known[seat][card]
                game.hand[seat][card] = game.known[seat][card]
    count = 0
    for ticket in range(board.ticket_count):
        is_seen = False
        for index in range(game.ticket_count[game.seat]):
            is_seen |= game.tickets[game.seat][index] == ticket
        for index in range(game.offer_count[game.seat]):
            is_seen |= game.offer[game.seat][index] == ticket
        if not is_seen:
            game.ticket_deck[count] = ticket
            count += 1
    game.ticket_deck[count] = NOTHING


@kernel
def lambda_returns(
    samples: Vector[Sample], values: NDArray[np.float32], decay: float, returns: NDArray[np.float32]
) -> None:
    """Fill in each sample's TD(λ) targets for each `Figure`, with `decay` as λ.

    No target looks past an exploratory move.
    """
    for index in range(len(samples) - 1, -1, -1):
        sample = samples[index]
        for figure in range(FIGURES):
            if sample.explored:
                returns[index, figure] = values[index, figure]
            elif sample.next == NOTHING:
                returns[index, figure] = sample.figures[figure]
            else:
                later = decay * returns[sample.next, figure]
                returns[index, figure] = later + (1 - decay) * values[sample.next, figure]
