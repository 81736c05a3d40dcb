"""Train the Ticket to Ride networks by self-play. `training/README.md` has the recipe.

    python -m training.ttr.train FOLDER --seed 1

The policy learns by proximal policy optimisation against a league. Then it is frozen, and the value
and the belief go on learning from games of the policy against itself.
A run resumes from its folder.
"""

import argparse
import io
import random
import sys
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from solvers.files import write_atomically
from solvers.ttr.engine.features import IS_TICKETS
from solvers.ttr.engine.network import MARGIN_UNIT
from solvers.ttr.engine.records import NETWORK, Records
from solvers.ttr.engine.world import network_record
from training.ttr.boards import random_table
from training.ttr.model import Model
from training.ttr.self_play import HABITS, Games, empty_games, lambda_returns, play_games, seats_of

DECISIONS, BATCH = 40_000, 3000  # in a round, and in a step
_GAMES_A_TABLE, _PAST_SELVES, _SNAPSHOT_ROUNDS = 8, 8, 50
_POLICY_RATE, _VALUE_RATE, _CLIP = 4e-4, 8e-4, 0.2
_ENTROPY = 0.025, 0.008  # its weight falls from one to the other
_BARRIER = 0.002  # keeps every action in use, and above all drawing tickets, which pays only later
_AVERAGED_ROUNDS = 20  # the weights that are saved are a moving average
_MIXED_TABLES, _PAST_SHARE = 0.5, 0.25  # of the tables; and of the guests at those
_SAMPLERS = 2
_ADVANTAGE_DECAY, _VALUE_DECAY = 0.8, 0.85
_WINS_A_POINT = 0.015  # what the policy is paid for its lead, besides the win
_EXPLORATION = 0.02  # the share of loose moves while the value alone learns


def collect(networks: Records, games: Games, seed: tuple[int, int], league: bool) -> int:
    """Fill `games`, and return how many were played."""
    chance, numbers = random.Random(repr(seed)), np.random.default_rng(seed)
    temperature, games.filled[:] = 1.0 if league else 0.05, 0

    def seating(players: int) -> Records:
        seats = [(0, "none", temperature)] * players
        if league and chance.random() < _MIXED_TABLES:
            for seat in chance.sample(range(players), players // 2):
                past = chance.randrange(len(networks)) * (chance.random() < _PAST_SHARE)
                seats[seat] = past, "none" if past else chance.choice(list(HABITS)), 0.5
        return seats_of(*seats)

    played = 0
    while games.filled[0] < DECISIONS:
        board, players = random_table(chance)
        seatings = np.stack([seating(players) for _ in range(_GAMES_A_TABLE)])
        results = play_games(board, networks, seatings, games, numbers, _EXPLORATION * (not league))
        played += len(results)
        if len(results) < len(seatings):
            break
    return played


def value_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    chance = binary_cross_entropy_with_logits(outputs[:, 0], targets[:, 0])
    return chance + smooth_l1_loss(outputs[:, 1], targets[:, 1] / MARGIN_UNIT)


def learn(model: Model, optimiser: Any, games: Games, entropy: float | None) -> dict[str, float]:
    """One pass over the games. With no weight for the entropy, the policy is left as it is."""
    decisions = games.decisions[: games.filled[0]]
    column = {name: torch.from_numpy(decisions[name].copy()) for name in decisions.dtype.names}
    states, actions = (
        torch.from_numpy(games.states[: len(decisions)]),
        torch.from_numpy(games.actions),
    )
    clues, held = torch.from_numpy(games.clues), torch.from_numpy(games.held)
    with torch.no_grad():
        chosen = actions[column["first_action"] + column["chosen"]]
        seen = model.critic_inputs(states, chosen, column["rival"])
        outputs = model.critic(seen)
        values = torch.stack([outputs[:, 0].sigmoid(), outputs[:, 1] * MARGIN_UNIT], 1)
    targets, returns = torch.zeros_like(values), torch.zeros_like(values)
    lambda_returns(decisions, values.numpy(), _VALUE_DECAY, targets.numpy())
    lambda_returns(decisions, values.numpy(), _ADVANTAGE_DECAY, returns.numpy())
    advantages = (returns - values) @ torch.tensor([1, _WINS_A_POINT])
    advantages = (advantages - advantages.mean()) / advantages.std()
    figures: dict[str, float] = {}
    usable = torch.nonzero(column["learner"] & ~column["explored"])[:, 0]
    batches = usable[torch.randperm(len(usable))].tensor_split(max(1, len(usable) // BATCH))
    for rows in batches:
        pure = rows[column["pure"][rows]]
        losses = {
            "critic": value_loss(model.critic(seen[rows]), targets[rows]),
            "value": value_loss(model.value(states[pure]), targets[pure]),
            "belief": binary_cross_entropy_with_logits(model.belief(clues[rows]), held[rows]),
        }
        if entropy is not None:
            counts = column["actions"][rows]
            owners, starts = torch.repeat_interleave(counts), counts.cumsum(0) - counts
            places = (column["first_action"][rows] - starts)[owners] + torch.arange(len(owners))
            logits = model.logits(states[rows], actions[places], owners)
            top = torch.segment_reduce(logits.detach(), "max", lengths=counts)
            logits = logits - top[owners]
            logs = logits - torch.zeros(len(rows)).index_add(0, owners, logits.exp()).log()[owners]
            ratio = (logs[starts + column["chosen"][rows]] - column["log_chance"][rows]).exp()
            gains = ratio * advantages[rows], ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantages[rows]
            spread = -(logs.exp() * logs).sum() / len(rows)
            losses["policy"] = -torch.minimum(*gains).mean() - entropy * spread
            floor = 1 / counts[owners] + actions[places, IS_TICKETS]
            losses["policy"] -= _BARRIER * (floor * logs).sum() / len(rows)
            figures["entropy"] = spread.item()
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        optimiser.step()
        for name, loss in losses.items():
            figures[name] = figures.get(name, 0) + loss.item() / len(batches)
    return figures


def save(path: Path, arrays: dict[str, Any]) -> None:
    np.savez(file := io.BytesIO(), **arrays)
    write_atomically(path, file.getvalue())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="the folder of a run to go on from")
    parser.add_argument("--rounds", type=int, default=1300)
    parser.add_argument("--value-rounds", type=int, default=250)
    options = parser.parse_args()
    folder, rounds, last = options.folder, options.rounds, options.rounds + options.value_rounds
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    sys.setswitchinterval(0.0005)  # neither thread should wait long for the other's Python
    model, buffers = Model(), [empty_games(DECISIONS + 5000) for _ in range(_SAMPLERS + 1)]
    model.register_buffer("progress", torch.zeros(3, dtype=torch.float64))  # rounds, games, seconds

    def league() -> Records:
        past = sorted(folder.glob("round-*.npz"))
        members = model.layers(), *map(np.load, past[:: len(past) // _PAST_SELVES + 1])
        return np.array(list(map(network_record, members)), NETWORK)

    def load(path: Path) -> None:
        model.load_state_dict({k: torch.from_numpy(v) for k, v in np.load(path).items()})

    if (checkpoint := folder / "model.npz").exists():
        load(checkpoint)
    elif options.start:
        load(options.start / checkpoint.name)
        model.progress.zero_()
    else:
        collect(league(), games := buffers[0], (options.seed, last), True)
        samples = zip((games.states, games.actions, games.clues), games.filled, strict=True)
        model.standardise(*(torch.from_numpy(array[:count]) for array, count in samples))
    if not checkpoint.exists():
        save(folder / "round-00000.npz", model.layers())
    groups: list[dict[str, Any]] = [{"params": [], "rate": r} for r in (_POLICY_RATE, _VALUE_RATE)]
    for name, parameter in model.named_parameters():
        groups[any(part in name for part in ("value", "critic", "belief"))]["params"].append(
            parameter
        )
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.99), fused=True)
    networks, average, first = league(), model.layers(), int(model.progress[0])
    with ThreadPoolExecutor(_SAMPLERS) as pool:  # later rounds are played while this one is learned

        def begin(number: int) -> Future[int]:
            networks[0] = network_record(model.layers())
            games, seed = buffers[number % len(buffers)], (options.seed, number)
            return pool.submit(collect, networks.copy(), games, seed, number < rounds)

        playing = deque(map(begin, range(first, first + _SAMPLERS)))
        for number in range(first, last):
            began, played = time.perf_counter(), playing.popleft().result()
            playing.append(begin(number + _SAMPLERS))
            done = number / rounds if number < rounds else (number - rounds) / options.value_rounds
            for group in optimiser.param_groups:
                group["lr"] = group["rate"] * (1.02 - done) * min(1, (number - first + 1) / 4)
            entropy = float(np.interp(done, (0, 1), _ENTROPY)) if number < rounds else None
            figures = learn(model, optimiser, buffers[number % len(buffers)], entropy)
            for name, layer in model.layers().items():
                average[name] += (layer - average[name]) / _AVERAGED_ROUNDS
            model.progress += torch.tensor([1, played, time.perf_counter() - began])
            if (number + 1) % _SNAPSHOT_ROUNDS == 0 or number + 1 == last:
                save(checkpoint, {k: v.numpy() for k, v in model.state_dict().items()})
                save(folder / "network.npz", average)
                if number < rounds:
                    save(folder / f"round-{number + 1:05}.npz", average)
                networks = league()
                words = ", ".join(f"{name} {figure:.3f}" for name, figure in figures.items())
                print(
                    f"Rounds, games, seconds {model.progress.int().tolist()}: {words}", flush=True
                )


if __name__ == "__main__":
    main()
