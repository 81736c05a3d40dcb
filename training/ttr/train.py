"""Train the Ticket to Ride networks by self-play. `training/README.md` has the recipe.

    python -m training.ttr.train FOLDER --seed 1

The policy learns by proximal policy optimisation against a league. Then it is frozen, and the other
networks go on learning from games in which it plays its first choice.
A run resumes from its folder.
"""

import argparse
import io
import random
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss, softplus

from solvers.files import write_atomically
from solvers.ttr.engine.features import IS_TICKETS
from solvers.ttr.engine.network import MARGIN_UNIT
from solvers.ttr.engine.records import NETWORK, Records
from solvers.ttr.engine.world import network_record
from training.ttr.boards import random_table
from training.ttr.model import Model
from training.ttr.self_play import (
    HABITS,
    Games,
    League,
    empty_games,
    lambda_returns,
    play_games,
    seats_of,
)

DECISIONS, STEPS = 20_000, 12  # in a round
_GAMES_A_TABLE, _PAST_SELVES, _SNAPSHOT_ROUNDS = 8, 8, 25
_POLICY_RATE, _VALUE_RATE = 4e-4, 8e-4
_AVERAGED_ROUNDS = 15  # the weights that are saved are a moving average
_MIXED_TABLES, _PAST_SHARE = 0.4, 0.25  # of the tables; and of the guests at those
_CLIP, _ENTROPY = 0.2, (0.025, 0.008)  # the entropy's weight falls from one to the other
_BARRIER = 0.002  # keeps every action in use, and above all drawing tickets, which pays only later
_DECAY = 0.8  # TD's λ
_WINS_A_POINT = 0.015  # what the policy is paid for its lead, besides the win
_LOOSE_SHARE = 0.05  # of the moves, once the policy is frozen


def collect(
    networks: Records, games: Games, seed: tuple[int, int], frozen: bool, each: int = _GAMES_A_TABLE
) -> int:
    """Fill `games`, and return how many were played."""
    chance, numbers = random.Random(repr(seed)), np.random.default_rng(seed)

    def seating(players: int) -> Records:
        seats = [(0, "none", 0.0 if frozen else 1.0)] * players
        if chance.random() < _MIXED_TABLES:
            for seat in chance.sample(range(players), players // 2):
                past = chance.randrange(len(networks)) * (chance.random() < _PAST_SHARE)
                seats[seat] = past, "none" if past else chance.choice(list(HABITS)), 0.3
        return seats_of(*seats)

    played, games.filled[:] = 0, 0
    while games.filled[0] < DECISIONS:
        board, players = random_table(chance)
        seatings = np.stack([seating(players) for _ in range(each)])
        league = League(networks, seatings, _LOOSE_SHARE * frozen)
        played += (finished := len(play_games(board, league, games, numbers)))
        if finished < each:  # there is no more room
            break
    return played


def value_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    chance = binary_cross_entropy_with_logits(outputs[:, 0], targets[:, 0])
    return chance + smooth_l1_loss(outputs[:, 1], targets[:, 1] / MARGIN_UNIT)


def policy_loss(model: Model, batch: dict[str, Tensor], actions: Tensor, entropy: float) -> Tensor:
    counts, advantages = batch["actions"], batch["advantage"]
    owners, starts = torch.repeat_interleave(counts), counts.cumsum(0) - counts
    actions = actions[(batch["first_action"] - starts)[owners] + torch.arange(len(owners))]
    logits = model.logits(batch["state"], actions, owners)
    logits = logits - torch.segment_reduce(logits.detach(), "max", lengths=counts)[owners]
    logs = logits - torch.zeros(len(counts)).index_add(0, owners, logits.exp()).log()[owners]
    ratio = (logs[starts + batch["chosen"]] - batch["log_chance"]).exp()
    gains = torch.minimum(ratio * advantages, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantages)
    floor = _BARRIER * (1 / counts[owners] + actions[:, IS_TICKETS])
    return ((entropy * logs.exp() - floor) * logs).sum() / len(counts) - gains.mean()


def learn(model: Model, optimiser: Any, games: Games, entropy: float | None) -> dict[str, float]:
    """One pass over the games. With no weight for the entropy, the policy is left as it is."""
    decisions, actions, holdings = games.used()
    columns = {name: torch.from_numpy(decisions[name].copy()) for name in decisions.dtype.names}
    with torch.no_grad():
        outputs = model.run("value", columns["state"]) + model.run("critic", columns["state"])
        values = torch.stack([outputs[:, 0].sigmoid(), outputs[:, 1] * MARGIN_UNIT], 1)
    columns["target"] = torch.zeros_like(values)
    lambda_returns(decisions, values.numpy(), _DECAY, columns["target"].numpy())
    advantages = (columns["target"] - values) @ torch.tensor([1, _WINS_A_POINT])
    columns["advantage"] = (advantages - advantages.mean()) / advantages.std()
    usable = torch.nonzero(columns["learner"] & ~columns["explored"])[:, 0]
    figures: dict[str, float] = {}
    steps = (torch.randperm(len(each)).tensor_split(STEPS) for each in (usable, holdings))
    for rows, pairs in zip(*steps, strict=True):
        batch = {name: column[usable[rows]] for name, column in columns.items()}
        pure, target, public = batch["pure"], batch["target"], model.run("value", batch["state"])
        belief = model.run("belief", batch["clues"])[:, 0]
        real, dealt = model.run("holding", torch.from_numpy(holdings)[pairs])[..., 0].T
        losses = {
            "value": value_loss(public[pure], target[pure]),
            "critic": value_loss(public.detach() + model.run("critic", batch["state"]), target),
            "belief": binary_cross_entropy_with_logits(belief, batch["held"]),
            "holding": softplus(dealt - real).mean(),  # which of the two is real?
        }
        if entropy is not None:
            losses["policy"] = policy_loss(model, batch, torch.from_numpy(actions), entropy)
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        optimiser.step()
        for name, loss in losses.items():
            figures[name] = figures.get(name, 0) + loss.item() / STEPS
    return figures


def save(path: Path, arrays: dict[str, Any]) -> None:
    np.savez(file := io.BytesIO(), **arrays)
    write_atomically(path, file.getvalue())


def starting_model(weights: Path | None, games: Games, seed: int) -> Model:
    """Its inputs are standardised on a round of its own games, each at another table."""
    model = Model()
    layers = dict(np.load(weights)) if weights else {"taste": model.layers()["taste"]}
    model.take(layers)
    collect(np.array([network_record(model.layers())], NETWORK), games, (seed, 2**31), True, 1)
    decisions, actions, holdings = games.used()
    seen = decisions["state"], actions, decisions["clues"], holdings[:, 0]
    model.standardise(*(torch.from_numpy(each.copy()) for each in seen))
    model.take(layers)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--rounds", type=int, default=2600)
    parser.add_argument("--value-rounds", type=int, default=1000, help="then, with a fixed policy")
    options = parser.parse_args()
    folder, rounds, last = options.folder, options.rounds, options.rounds + options.value_rounds
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    past, games = sorted(folder.glob("round-*.npz")), empty_games(DECISIONS + 5000)
    model = starting_model(past[-1] if past else options.start, games, options.seed)
    first, average = int(past[-1].stem.removeprefix("round-")) if past else 0, model.layers()
    if not past:
        save(start := folder / "round-00000.npz", average)
        past.append(start)
    groups: list[dict[str, Any]] = [{"params": [], "rate": r} for r in (_POLICY_RATE, _VALUE_RATE)]
    for name, parameter in model.named_parameters():
        groups[name.startswith(("value", "critic", "belief", "holding"))]["params"].append(
            parameter
        )
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.99), fused=True)
    played, sums = 0, dict[str, float]()
    for number in range(first, last):
        members = model.layers(), *map(np.load, past[:: len(past) // _PAST_SELVES + 1])
        networks = np.array(list(map(network_record, members)), NETWORK)
        played += collect(networks, games, (options.seed, number), frozen=number >= rounds)
        left = 1 - number / rounds if number < rounds else 0, 1.02 - number / last
        for group, share in zip(optimiser.param_groups, left, strict=True):
            group["lr"] = group["rate"] * share * min(1, (number - first + 1) / 4)
        entropy = float(np.interp(number, (0, rounds), _ENTROPY)) if number < rounds else None
        for name, loss in learn(model, optimiser, games, entropy).items():
            sums[name] = sums.get(name, 0) + loss / _SNAPSHOT_ROUNDS
        for name, layer in model.layers().items():
            average[name] += (layer - average[name]) / _AVERAGED_ROUNDS
        if (number + 1) % _SNAPSHOT_ROUNDS == 0 or number + 1 == last:
            past.append(folder / f"round-{number + 1:05}.npz")
            save(past[-1], average)
            words = ", ".join(f"{name} {loss:.3f}" for name, loss in sums.items())
            print(
                f"Round {number + 1}, {played} games, {time.process_time():.0f} s: {words}",
                flush=True,
            )
            sums.clear()


if __name__ == "__main__":
    main()
