"""The flat engine's speed beside OpenSpiel's, and the strong one on positions with known answers.

python -m benchmarks.hex_engines [--positions solved_positions.json] [--openings openings.json]
"""

import argparse
import json
import time
from pathlib import Path
from statistics import median

from benchmarks.maze import peer
from solvers import Limit
from solvers.hex import Engine, Position, advise, name_of

ROUNDS = 5
SIMULATIONS = 13_000  # OpenSpiel's, in each round


def speeds() -> None:
    """Print the flat engine's fills a second, and OpenSpiel's if it is installed."""
    spiel = peer("pyspiel")
    ours, theirs = [], []
    for seed in range(ROUNDS):
        analysis = advise(Position.empty(), Limit(seconds=1), engine=Engine.FLAT, threads=1)
        ours.append(analysis.playouts / analysis.seconds)
        if spiel:
            game = spiel.load_game("hex(board_size=11)")
            rollouts = spiel.RandomRolloutEvaluator(1, seed)
            bot = spiel.MCTSBot(game, rollouts, 2.0, SIMULATIONS, 1000, True, seed, False)
            start = time.perf_counter()
            bot.step(game.new_initial_state())
            theirs.append(SIMULATIONS / (time.perf_counter() - start))
    beside = (
        f"; OpenSpiel {median(theirs):,.0f}, {median(ours) / median(theirs):.0f}x" if theirs else ""
    )
    print(f"flat: {median(ours):,.0f} fills a second{beside}")


def known_answers(title: str, cases: list[tuple[Position, list[str]]]) -> None:
    """Print in how many positions the engine chooses a known winning move, and proves the win."""
    right = proved = 0
    for position, winning in cases:
        analysis = advise(position, Limit(seconds=2), threads=1)
        right += name_of(analysis.moves[0].cell) in winning
        proved += analysis.proven == "win"
    print(f"{title}: a winning move in {right} of {len(cases)}, and a proof in {proved}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=Path)
    parser.add_argument("--openings", type=Path)
    options = parser.parse_args()
    speeds()
    if options.positions:
        rows = json.loads(options.positions.read_text())
        known_answers(
            "positions",
            [(Position.empty(r["size"]).after(*r["moves"]), r["winning"]) for r in rows],
        )
    if options.openings:
        sizes = json.loads(options.openings.read_text())
        known_answers(
            "openings", [(Position.empty(int(size)), cells) for size, cells in sizes.items()]
        )
    if not (options.positions and options.openings):
        print("skipped some known answers: give --positions and --openings")


if __name__ == "__main__":
    main()
