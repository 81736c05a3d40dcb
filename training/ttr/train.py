"""Train the Ticket to Ride networks by self-play. `training/README.md` has the recipe.

    python -m training.ttr.train FOLDER --seed 1

The policy learns by proximal policy optimisation against a league. Then it is frozen, and the other
networks go on learning from games in which it plays its first choice.
A run resumes from its folder.
"""

import argparse
import random
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss, softplus

from solvers.ttr.engine.inputs import CHANCE_FIGURES, FIGURES, ActionInput, Figure
from solvers.ttr.engine.kernels.network import POINTS_UNIT
from solvers.ttr.engine.weights import (
    Weights,
    read_arrays,
    read_weights,
    weights_of,
    write_weights,
)
from training.ttr.boards import random_setup
from training.ttr.habits import HABITS
from training.ttr.model import Model
from training.ttr.self_play import (
    REAL,
    SAMPLES,
    Experience,
    League,
    Player,
    empty_experience,
    lambda_returns,
    play_games,
    seating_of,
)
from training.ttr.upgrade import changed_inputs, upgraded

# A round
DECISIONS = 20_000
STEPS = 12  # of the optimiser
_SPARE_DECISIONS = 5000  # room for the games that run past `DECISIONS`
_GAMES_A_SETUP = 8  # that are played on one board with one number of players

# The league
_MIXED_SHARE = 0.55  # of the games, which begin with sparring partners
_SPARRING_SHARE = 0.65  # of the seats of such a game
_SNAPSHOT_SHARE = 0.1  # of the sparring partners; the others are the learner with a habit
_HABIT_STRENGTHS = 0.4, 1.6
_SPARRING_TEMPERATURES = 0.3, 0.3, 1.0, 2.0, 3.0  # the higher, the more careless
_LEAGUE_SNAPSHOTS = 8  # at most
_EXPLORING_SHARE = 0.05  # of the moves, when the learner plays its first choice

# Learning
_POLICY_RATE = 4e-4
_VALUE_RATE = 8e-4  # for all the other networks
_WARM_UP_ROUNDS = 4
_CLIP = 0.2  # PPO's ε
_ENTROPY = 0.025, 0.008  # the entropy's weight falls to the second, or with `--start` is that
_BARRIER = 0.002  # keeps every action in use, and above all drawing tickets, which pays only later
_DECAY = 0.8  # TD's λ
_WINS_A_POINT = 0.015  # the policy's reward for each point of its lead, besides the win
_EXPLAINING_WEIGHT = 0.4  # of each figure that only says where a gain comes from

_IS_CHANCE = torch.tensor([figure in CHANCE_FIGURES for figure in range(FIGURES)])
_FIGURE_WEIGHTS = torch.tensor(
    [1 if each <= Figure.LEAD else _EXPLAINING_WEIGHT for each in Figure]
)

# Saving
_SNAPSHOT_ROUNDS = 25
_AVERAGED_ROUNDS = 15  # the weights that are saved are a moving average


def collect(
    networks: list[Weights],
    experience: Experience,
    seed: tuple[int, int],
    frozen: bool,
    games_a_setup: int = _GAMES_A_SETUP,
) -> int:
    """Refill the experience with a round of games, and return how many were played.

    The first network is the learner's. It samples its moves, unless its policy is `frozen`, when it
    plays its best move or explores.
    """
    rng = random.Random(repr(seed))
    deals = np.random.default_rng(seed)

    temperature = 0.0 if frozen else 1.0
    exploring_share = _EXPLORING_SHARE if frozen else 0.0

    def player() -> Player:
        if rng.random() > _SPARRING_SHARE:
            return Player(temperature=temperature)
        if rng.random() < _SNAPSHOT_SHARE and len(networks) > 1:
            return Player(rng.randrange(1, len(networks)))
        habit = rng.choice(list(HABITS))
        return Player(0, habit, rng.uniform(*_HABIT_STRENGTHS), rng.choice(_SPARRING_TEMPERATURES))

    weights = np.array(networks)
    experience.counts[:] = 0
    played = 0
    while experience.counts[SAMPLES] < DECISIONS:
        board, players = random_setup(rng)
        rows = [seating_of(*(player() for _ in range(players))) for _ in range(games_a_setup)]
        seatings: Any = np.stack(rows)
        takeovers = np.array(
            [rng.random() if rng.random() < _MIXED_SHARE else 1 for _ in rows], float
        )
        league = League(weights, seatings, takeovers, temperature, exploring_share)
        finished = len(play_games(board, league, experience, deals))
        played += finished
        if finished < games_a_setup:  # there is no more room
            break
    return played


def figures_of(outputs: Tensor) -> Tensor:
    """Turn the raw outputs of the value into chances and points."""
    return torch.where(_IS_CHANCE, outputs.sigmoid(), outputs * POINTS_UNIT)


def value_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """Return the cross-entropy of each figure that is a chance, plus the Huber loss of the rest."""
    chances = binary_cross_entropy_with_logits(outputs, targets.clamp(0, 1), reduction="none")
    points = smooth_l1_loss(outputs, targets / POINTS_UNIT, reduction="none")
    return (torch.where(_IS_CHANCE, chances, points) @ _FIGURE_WEIGHTS).mean()


def policy_loss(model: Model, batch: dict[str, Tensor], actions: Tensor, entropy: float) -> Tensor:
    """Return PPO's clipped loss, with a reward for entropy and a barrier against chances near 0."""
    counts, advantages = batch["action_count"], batch["advantage"]
    owners = torch.repeat_interleave(counts)  # the sample to which each action belongs
    starts = counts.cumsum(0) - counts
    actions = actions[(batch["first_action"] - starts)[owners] + torch.arange(len(owners))]
    logits = model.logits(batch["state_inputs"], actions, owners)
    logits = logits - torch.segment_reduce(logits.detach(), "max", lengths=counts)[owners]
    totals = torch.zeros(len(counts)).index_add(0, owners, logits.exp())
    log_chances = logits - totals.log()[owners]
    ratio = (log_chances[starts + batch["chosen"]] - batch["log_chance"]).exp()
    gains = torch.minimum(ratio * advantages, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantages)
    barrier = _BARRIER * (1 / counts[owners] + actions[:, ActionInput.IS_TICKETS])
    penalties = (entropy * log_chances.exp() - barrier) * log_chances
    return penalties.sum() / len(counts) - gains.mean()


def with_targets(model: Model, samples: NDArray[Any]) -> dict[str, Tensor]:
    """Return a tensor for each field of the samples, with their TD(λ) `target` and `advantage`."""
    columns = {name: torch.from_numpy(samples[name].copy()) for name in samples.dtype.names or ()}
    with torch.no_grad():
        states = columns["state_inputs"]
        values = figures_of(model.run("value", states) + model.run("critic", states))
    columns["target"] = torch.zeros_like(values)
    lambda_returns(samples, values.numpy(), _DECAY, columns["target"].numpy())
    advantages = (columns["target"] - values)[:, [Figure.WIN, Figure.LEAD]] @ torch.tensor(
        [1, _WINS_A_POINT]
    )
    columns["advantage"] = (advantages - advantages.mean()) / advantages.std()
    return columns


def learn(
    model: Model, optimiser: Any, experience: Experience, frozen: bool, entropy: float
) -> dict[str, float]:
    """Make one pass over the experience, and return each network's mean loss."""
    samples, actions, holdings = experience.filled()
    columns = with_targets(model, samples)
    sample_batches = torch.randperm(len(samples)).tensor_split(STEPS)
    holding_batches = torch.randperm(len(holdings)).tensor_split(STEPS)

    def batch_of(rows: Tensor, chosen: Tensor) -> dict[str, Tensor]:
        rows = rows[chosen[rows]]
        return {name: column[rows] for name, column in columns.items()}

    mean_losses: dict[str, float] = {}
    for rows, pairs in zip(sample_batches, holding_batches, strict=True):
        batch = batch_of(rows, columns["all_learners"] & ~columns["explored"])
        value = model.run("value", batch["state_inputs"])
        critic = value.detach() + model.run("critic", batch["state_inputs"])
        belief = model.run("belief", columns["ticket_inputs"][rows])[:, 0]
        real, dealt = model.run("holding", torch.from_numpy(holdings)[pairs])[..., 0].T
        losses = {
            "value": value_loss(value, batch["target"]),
            "critic": value_loss(critic, batch["target"]),
            "belief": binary_cross_entropy_with_logits(belief, columns["holds_ticket"][rows]),
            "holding": softplus(dealt - real).mean(),  # the cross-entropy of picking the real one
        }
        if not frozen:
            batch = batch_of(rows, columns["all_learners"] & ~columns["is_last_turn"])
            losses["policy"] = policy_loss(model, batch, torch.from_numpy(actions), entropy)
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        optimiser.step()
        for name, loss in losses.items():
            mean_losses[name] = mean_losses.get(name, 0) + loss.item() / STEPS
    return mean_losses


def starting_model(path: Path | None, experience: Experience, seed: int) -> Model:
    """Return a model with a file's weights, or a new one, standardised on a round of its games."""
    model = Model()
    if path:
        stored = read_arrays(path)
        layers = upgraded(stored)
        added, dropped = changed_inputs(stored)
        if added or dropped:
            print(f"New inputs: {added}. Dropped inputs: {dropped}.")
    else:
        layers = {"policy_linear": model.arrays()["policy_linear"]}
    model.load_arrays(layers)
    no_round = 2**31  # so that no round of the run has the same games
    collect(
        [weights_of(model.arrays())], experience, (seed, no_round), frozen=True, games_a_setup=1
    )
    samples, actions, holdings = experience.filled()
    examples = samples["state_inputs"], actions, samples["ticket_inputs"], holdings[:, REAL]
    model.standardise(*(torch.from_numpy(each.copy()) for each in examples))
    model.load_arrays(layers)
    return model


def new_optimiser(model: Model) -> Any:
    """Return Adam, with one group for the policy's parameters and a second for all the others."""
    parameters = dict(model.named_parameters())
    policy = [each for name, each in parameters.items() if name.startswith("policy")]
    others = [each for name, each in parameters.items() if not name.startswith("policy")]
    return torch.optim.Adam([{"params": policy}, {"params": others}], betas=(0.9, 0.99), fused=True)


def train(folder: Path, seed: int, start: Path | None, policy_rounds: int, rounds: int) -> None:
    """Train up to round `rounds`, from the folder's last snapshot if it has one, or from `start`.

    The policy learns only in the first `policy_rounds`.
    """
    snapshots = sorted(folder.glob("round-*.npz"))
    first = int(snapshots[-1].stem.removeprefix("round-")) if snapshots else 0
    experience = empty_experience(DECISIONS + _SPARE_DECISIONS)
    model = starting_model(snapshots[-1] if snapshots else start, experience, seed)
    average = model.arrays()
    if not snapshots:
        snapshots.append(folder / "round-00000.npz")
        write_weights(snapshots[-1], average)
    optimiser = new_optimiser(model)
    policy_group, others_group = optimiser.param_groups
    played = 0
    mean_losses: dict[str, float] = {}
    for number in range(first, rounds):
        frozen = number >= policy_rounds
        past = snapshots[:: len(snapshots) // _LEAGUE_SNAPSHOTS + 1]
        networks = [weights_of(model.arrays()), *map(read_weights, past)]
        played += collect(networks, experience, (seed, number), frozen)
        warm_up = min(1, (number - first + 1) / _WARM_UP_ROUNDS)
        policy_group["lr"] = 0 if frozen else _POLICY_RATE * (1 - number / policy_rounds) * warm_up
        others_group["lr"] = _VALUE_RATE * (1.02 - number / rounds) * warm_up
        entropy = _ENTROPY[1] if start else float(np.interp(number, (0, policy_rounds), _ENTROPY))
        for name, loss in learn(model, optimiser, experience, frozen, entropy).items():
            mean_losses[name] = mean_losses.get(name, 0) + loss / _SNAPSHOT_ROUNDS
        for name, layer in model.arrays().items():
            average[name] += (layer - average[name]) / _AVERAGED_ROUNDS
        if (number + 1) % _SNAPSHOT_ROUNDS == 0 or number + 1 == rounds:
            snapshots.append(folder / f"round-{number + 1:05}.npz")
            write_weights(snapshots[-1], average)
            losses = ", ".join(f"{name} {loss:.3f}" for name, loss in mean_losses.items())
            seconds = time.process_time()
            print(f"Round {number + 1}, {played} games, {seconds:.0f} s: {losses}", flush=True)
            mean_losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="a file of weights to go on from")
    parser.add_argument("--rounds", type=int, default=2600, help="in which every network learns")
    parser.add_argument("--value-rounds", type=int, default=1000, help="more, with a frozen policy")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    all_rounds = options.rounds + options.value_rounds
    train(options.folder, options.seed, options.start, options.rounds, all_rounds)


if __name__ == "__main__":
    main()
