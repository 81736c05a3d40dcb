"""Tune the simulator by self-play, and print new defaults for `solvers/ttr/style.py`.

    python -m benchmarks.tune_expert style --minutes 10
    python -m benchmarks.tune_expert clues
    python -m benchmarks.tune_expert traits --minutes 4

`style` is an evolution strategy. Pairs of opposite nudges play the same deals against a pool of
earlier and varied styles, at tables of two and of four, and the style moves toward the better.
`clues` stops games at random, and fits the weights under which each player's true tickets are
likeliest among all that differ by one ticket.
`traits` plays the planner against itself, simulates its better moves at length, and fits the
results to the moves' traits by least squares.
"""

import argparse
import random
import time
from dataclasses import replace
from itertools import count

import numpy as np

from solvers.ttr import DrawTickets, Phase, View, new_game
from solvers.ttr.advice.bots import HARD
from solvers.ttr.engine import rollouts
from solvers.ttr.engine.priors import STUDIED, traits
from solvers.ttr.engine.records import CLUES, KEEPING, NOTHING, STYLE
from solvers.ttr.engine.rollouts import PLAY, POSITION, World
from solvers.ttr.engine.simulator import Simulator, varied_styles
from solvers.ttr.engine.style import Clues, Style, Traits
from solvers.ttr.planner.ranking import Ranking, rank_moves
from solvers.ttr.rules.limits import MAX_TICKETS
from solvers.ttr.rules.view import Seen

PAIRS, DEALS, POOL = 24, 60, 16
NUDGE, RATE = 0.3, 0.09  # of a weight's usual size
CLOSE_GAME = 25  # points; a larger margin counts for little more than this


def empty_table(players: int) -> World:
    """A position in which nothing has been dealt yet."""
    view = replace(
        new_game(players, 0).view(),
        players=(Seen(cards=4),) * players,
        hand=None,
        offered=(),
        face_up=(),
        phase=Phase.TURN,
    )
    world = Simulator(view, 0).world
    world.games["opening"], world.games["phase"] = True, KEEPING
    return world


def result(world: World, style: np.ndarray, pool: np.ndarray, seed: int, deals: int) -> float:
    """From -1 for heavy losses to 1 for clear wins."""
    world.games["chance"][POSITION], world.players["style"][POSITION] = seed, tuple(style)
    world.games["seat"][POSITION] = seed % len(world.beliefs)
    margins, counts = np.zeros((deals, 1)), np.zeros((len(world.beliefs), MAX_TICKETS), np.int64)
    rollouts.compare(world, pool, np.full((2, 4), NOTHING, np.int64), counts, margins)
    return float(np.tanh(margins / CLOSE_GAME).mean())


def tune_style(minutes: float, seed: int) -> Style:
    chance, tables = np.random.default_rng(seed), [empty_table(n) for n in (2, 2, 2, 4)]
    start = np.array(Style())
    style, pool, sizes = start, np.resize(varied_styles(), POOL), np.maximum(abs(start), 0.5)
    sizes[[Style._fields.index(name) for name in ("claim", "block", "draw")]] = 2
    began, momentum = time.monotonic(), np.zeros_like(start)
    for generation in count():
        if (elapsed := (time.monotonic() - began) / 60 / minutes) >= 1:
            break
        slope = np.zeros_like(style)
        for pair in range(PAIRS):
            nudge, deal = chance.normal(size=len(style)), int(chance.integers(1 << 60))
            up, down = (
                result(tables[pair % len(tables)], style + step * sizes * nudge, pool, deal, DEALS)
                for step in (NUDGE, -NUDGE)
            )
            slope += (up - down) * nudge
        momentum = 0.6 * momentum + 0.4 * slope / slope.std()
        style = style + RATE * (1.05 - elapsed) * sizes * momentum
        if generation % 4 == 0:
            varied = style + sizes * chance.normal(size=len(style)) * chance.choice([0, 0.2])
            pool[chance.integers(2, POOL)] = tuple(varied)
        if generation % 25 == 0:
            gain = result(tables[0], style, np.array([tuple(start)], STYLE), generation, 2000)
            print(f"{elapsed:.0%}: {gain:+.3f} against the first style", flush=True)
    return Style(*style.round(2).tolist())


def tune_clues(games: int, seed: int) -> Clues:
    chance, tables, cases = np.random.default_rng(seed), [empty_table(n) for n in (2, 2, 4)], []
    for game in range(games):
        world = tables[game % len(tables)]
        rollouts.deal(world, varied_styles())
        decisions = int(chance.integers(4, 62)) * len(world.beliefs)
        rollouts.play_on(world, np.full(4, NOTHING, np.int64), decisions)
        index = int(chance.integers(world.players[PLAY, 1]["ticket_count"]))
        clues = np.zeros((MAX_TICKETS + 1, CLUES))
        cases.append(clues[: rollouts.clues_of_swaps(world, 1, index, clues)] - clues[0])
    weights = np.zeros(CLUES)
    for _ in range(16):  # Newton's method on the likelihood of a choice among each case's rows
        slope, curve, surprise = np.zeros(CLUES), np.eye(CLUES), 0.0
        for case in cases:
            odds = np.exp(np.minimum(case @ weights, 50))
            odds /= odds.sum()
            mean = odds @ case
            slope -= mean
            curve += (case.T * odds) @ case - np.outer(mean, mean)
            surprise -= np.log(odds[0])
        weights += np.clip(np.linalg.solve(curve, slope), -0.5, 0.5) / 2
        print(f"as unsure as among {np.exp(surprise / len(cases)):.1f} tickets", flush=True)
    return Clues(*weights.round(3).tolist())


def study(view: View, ranking: Ranking, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The traits of the better moves, and how they fare; both against their mean."""
    near = [m for m in ranking.moves if m.value > ranking.moves[0].value + STUDIED]
    near[4:] = random.Random(seed).sample(near[4:], min(3, len(near[4:])))
    ranking = ranking._replace(moves=tuple(m for m in near if m.move != DrawTickets()))
    plan = ((), ()) if view.offered else (ranking.campaign.core, ranking.campaign.extras)
    simulator, moves = Simulator(view, seed, *plan), [ranked.move for ranked in ranking.moves]
    rows = traits(view, ranking, simulator.liked(moves))
    squashed = np.tanh(simulator.margins(moves, 70) / 40).mean(0) * 55  # back to about points
    return rows - rows.mean(0), squashed - squashed.mean()


def tune_traits(minutes: float, seed: int) -> Traits:
    end, studies = time.monotonic() + 60 * minutes, list[tuple[np.ndarray, np.ndarray]]()
    for game in count(1_000_000 * seed):
        state = new_game(2, game)
        while not state.over:
            view = state.view()
            ranking = rank_moves(view, HARD)
            wanted = view.offered or state.turn // 2 % 2  # neighbouring turns teach the same
            if wanted and not view.turns_left and ranking.moves[0].move != DrawTickets():
                studies.append(study(view, ranking, len(studies)))
            state = state.play(ranking.moves[0].move)
        if time.monotonic() > end:
            break
    rows, results = (np.concatenate(column) for column in zip(*studies, strict=True))
    weights = np.linalg.solve(rows.T @ rows + 3 * np.eye(rows.shape[1]), rows.T @ results)
    return Traits(*weights.round(2).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["style", "clues", "traits"])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--games", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.what == "style":
        print(tune_style(options.minutes, options.seed))
    elif options.what == "traits":
        print(tune_traits(options.minutes, options.seed))
    else:
        print(tune_clues(options.games, options.seed))


if __name__ == "__main__":
    main()
